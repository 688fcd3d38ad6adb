//! Under a rule that makes a poor deed strong, the computer uses it more.

use crate::battle::tests::Match;
use crate::battle::{Battle, Order, Seat};
use crate::level::tests::staged;

/// Returns the share of Red's orders that pass a test, when both sides have a carbine and a knife
/// and start a short way apart.
fn share(seat: Seat, rule: Option<&str>, test: fn(&Order) -> bool) -> f32 {
    let kit = r#"weapons: ["carbine", "knife"], skills: {"rifle": 4, "blade": 4}, hp: 60, reaction: Never"#;
    let red = format!(r#"(name: "Ada", at: (1, 1), {kit})"#);
    let blue = format!(r#"(name: "Ed", at: (4, 1), {kit})"#);
    let rule = rule.map(|rule| format!("house_rules.it={rule}"));
    let sets: Vec<_> = [r#"rules.initiative_dice="2d10""#, "combatants.Ada.xyber=0"]
        .into_iter()
        .chain(rule.as_deref())
        .collect();
    let level = staged(&["............"; 3], &red, &blue, &sets);
    let mut game = Match::new(Battle::seeded(level, 0), vec![seat, Seat::Rush]);
    let mut orders = Vec::new();
    for seed in 0..12 {
        game.battle.reseed(seed);
        while let Some(side) = game.battle.view().side {
            orders.extend(game.step().filter(|_| side.0 == 0));
        }
    }
    orders.iter().filter(|order| test(order)).count() as f32 / orders.len() as f32
}

#[track_caller]
fn assert_used_more(seat: Seat, rule: &str, test: fn(&Order) -> bool) {
    let [without, with] = [None, Some(rule)].map(|rule| share(seat, rule, test));
    println!("{seat:?}, {rule}: {without:.2} to {with:.2}");
    assert!(
        with > 2.0 * without + 0.1,
        "{seat:?}, {rule}: {without} to {with}"
    );
}

fn is_strike(order: &Order) -> bool {
    matches!(order, Order::Strike { .. })
}

fn is_suppression(order: &Order) -> bool {
    matches!(order, Order::Suppress { .. })
}

#[test]
fn both_take_up_a_deed_that_a_change_makes_strong() {
    for seat in [Seat::Tactical, Seat::Expert] {
        assert_used_more(
            seat,
            r#"Change(number: Damage, when: "weapon.id == 'knife'", add: 80)"#,
            is_strike,
        );
        assert_used_more(
            seat,
            r#"Change(number: Needed, add: "if(mode == 'suppression', 60, -80)")"#,
            is_suppression,
        );
    }
}

#[test]
fn tactical_weighs_hits_aim_and_where_a_rule_applies() {
    let weighs = |rule, test| assert_used_more(Seat::Tactical, rule, test);
    weighs(
        r#"Change(number: Hits, when: "weapon.id == 'carbine'", set: 0)"#,
        is_strike,
    );
    weighs(
        r#"Change(number: Damage, set: "if(actor.aim > 0, 50, 1)")"#,
        |order| *order == Order::Aim,
    );
    weighs(
        r#"Change(number: Needed, add: "if(actor.moved > 0, 60, -100)")"#,
        |order| matches!(order, Order::Move { .. }),
    );
}

#[test]
fn both_find_a_deed_that_an_on_rule_makes_strong() {
    let rule =
        r#"On(event: Miss, when: "mode == 'suppression'", then: [Hurt(who: Target, damage: 60)])"#;
    for seat in [Seat::Tactical, Seat::Expert] {
        assert_used_more(seat, rule, is_suppression);
    }
}

#[test]
fn an_ability_is_used_only_if_it_helps() {
    let is_ability = |order: &Order| matches!(order, Order::Ability { .. });
    let share_with = |victim| {
        let rule =
            format!("Ability(target: Enemy, range: 9, then: [Hurt(who: {victim}, damage: 30)])");
        share(Seat::Tactical, Some(&rule), is_ability)
    };
    assert!(share_with("Target") > 0.3);
    assert_eq!(share_with("Actor"), 0.0);
}

#[test]
fn under_fog_a_harmful_choice_is_declined_in_advance() {
    let rule = "house_rules.it=On(event: ActionStart, each: Target, ask: Target, then: [Hurt(who: Target, damage: 1)])";
    let level = staged(
        &[".#."],
        r#"(name: "Ada", at: (0, 0))"#,
        r#"(name: "Ed", at: (2, 0))"#,
        &[rule, "fog=true"],
    );
    let mut game = Match::new(Battle::seeded(level, 0), vec![Seat::Tactical; 2]);
    let mut health_after = |orders| {
        game.play(orders);
        game.battle
            .whole()
            .combatants()
            .map(|it| it.health.hp)
            .collect::<Vec<_>>()
    };
    assert_eq!(health_after(20), health_after(40));
}
