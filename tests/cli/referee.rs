//! The referee's hand.

use serde_json::json;

use crate::scene::*;

#[test]
fn the_referee_moves_anyone_to_any_free_square_at_no_cost() {
    let nearer = r#"RefereeMove(who: "Bo", to: (11, 6))"#;
    let log = Scene::duel().play(&[nearer], &[]);
    assert_eq!(
        (log.at("Bo"), &log.of("Ada")["initiative"]),
        ((11, 6), &json!(20))
    );
    assert_eq!(Scene::duel().needed(&[nearer, FIRE]), 90);
    let far = [
        r#"RefereeMove(who: "Ada", to: (90, 0))"#,
        "Move(to: (91, 0))",
    ];
    assert_eq!(Scene::duel().play(&far, &[]).at("Ada"), (91, 0));
    for (to, reason) in [
        ("(10, 6)", "standing there"),
        ("(0, 0)", "nobody can stand"),
        ("(500, -1)", "nobody can stand"),
    ] {
        let order = format!(r#"RefereeMove(who: "Bo", to: {to})"#);
        Scene::duel()
            .terrain('#', &[(0, 0)])
            .refuses(&[&order], &[], reason);
    }
}

#[test]
fn the_referee_sets_hit_points_without_stun_and_none_puts_someone_out() {
    let set = |hp: i64| format!(r#"RefereeHp(who: "Bo", hp: {hp})"#);
    let log = Scene::duel().play(&[&set(3)], &[]);
    assert_eq!([&log.of("Bo")["hp"], &log.of("Bo")["initiative"]], [3, 5]);
    assert_eq!(
        Scene::duel().play(&[&set(3), &set(30)], &[]).of("Bo")["hp"],
        30
    );
    assert_eq!(Scene::duel().play(&[&set(0)], &[]).state["winner"], "Red");
    Scene::duel().refuses(&[&set(31)], &[], "0 to 30");
    Scene::duel().refuses(&[&set(-1)], &[], "0 to 30");
    let three = Scene::duel().join("Blue", "Cy", (12, 0));
    three.refuses(&[&set(0), &set(5)], &[], "not on the board");
}
