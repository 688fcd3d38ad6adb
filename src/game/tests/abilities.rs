//! Abilities, reactions, choices and routes, as a player meets them in the window.

use super::Window;
use crate::battle::Order;
use crate::game::art::Pattern;
use crate::game::commands::Command;
use crate::grid::Square;
use crate::level::tests::load;

/// Ada acts first, and needs 75 for a shot at Bo. A wall hides the bottom row from Bo.
const DUEL: &str = r#"Level(
    version: 1, name: "Duel",
    map: ["..........", "..........", "...#######", ".........."],
    rules: (initiative_dice: "25"),
    weapons: {"smg": Gun(skill: "smg", accuracy: 55, range: 10, magazine: 28, damage: "1")},
    templates: {"gunner": (weapons: ["smg"], skills: {"smg": 5}, reaction: Never, hp: 20)},
    sides: [
        (name: "Red", combatants: [(name: "Ada", at: (1, 1), xyber: 15, template: "gunner")]),
        (name: "Blue", combatants: [(name: "Bo", at: (6, 1), template: "gunner")]),
    ],
)"#;

const BO_WATCHES: &str = r#""begin": On(event: BattleStart, quiet: true, then: [Tag(who: Named("Bo"), tag: "watching")]),
    "snap_shot": On(event: Step, each: Target, when: "target.has('watching') and target.can_attack(actor)",
        then: [Untag(who: Target, tag: "watching"), Attack(by: Target, at: Actor)])"#;

const LUCK: &str = r#""luck": On(event: Miss, ask: Actor, then: [Reroll])"#;

fn duel(rules: &str, dice: &[u32]) -> Window {
    let mut window = Window::battle(load(DUEL, &[&format!("house_rules={{{rules}}}")]), &[]);
    enter_dice(&mut window, dice);
    window
}

fn enter_dice(window: &mut Window, dice: &[u32]) {
    let dice = dice.to_vec();
    window.as_owner(move |play| play.host.enter_dice(&dice));
}

#[test]
fn an_ability_is_used_by_its_button_or_its_key_and_its_counter_is_on_the_card() {
    let rule =
        r#""focus": Ability(cost: Free, then: [Count(who: Actor, counter: "charge", add: 2)])"#;
    let mut window = duel(rule, &[]);
    window.click("Focus");
    assert!(window.shows("Charge 2"));
    // A free ability can be used only once in an action.
    window.press(Command::FirstAbility);
    assert_eq!(window.orders().len(), 1);
    window.press(Command::End);
    window.press(Command::FirstAbility);
    assert!(window.shows("Charge 4"));
}

#[test]
fn an_ability_with_a_target_is_previewed_and_then_used_on_what_is_clicked() {
    let rule = r#""zap": Ability(target: Enemy, range: 5, chance: 60, then: [Hurt(who: Target, damage: 3)])"#;
    let mut window = duel(rule, &[60]);
    window.press(Command::FirstAbility);
    assert!(window.shows("to use Zap on Bo."));
    window.point(6, 1);
    window.until("the chance is shown", |window| window.says("Works 60%"));
    window.click_square(6, 1);
    assert_eq!(window.combatant(1).health.hp, 17);
}

#[test]
fn a_forbidden_order_is_refused_with_the_rule_s_reason() {
    let rule = r#""truce": Forbid(order: [Shot, Burst], about: "There is a truce.")"#;
    let mut window = duel(rule, &[]);
    window.press(Command::Fire);
    assert!(window.shows("There is a truce"));
    window.click_square(6, 1);
    assert_eq!(window.orders(), []);
}

#[test]
fn a_choice_is_answered_once_or_for_good() {
    let mut window = duel(LUCK, &[99, 1]);
    window.click_square(6, 1);
    assert!(window.shows("Do you accept Luck"));
    window.press(Command::TakeHit);
    assert_eq!(window.combatant(1).health.hp, 20);

    let mut window = duel(LUCK, &[99, 70]);
    window.click_square(6, 1);
    window.click("Always accept");
    assert_eq!(window.combatant(1).health.hp, 19);
    enter_dice(&mut window, &[99, 70]);
    window.click_square(6, 1);
    assert_eq!(window.combatant(1).health.hp, 18);
}

#[test]
fn watched_squares_are_marked_and_a_walk_s_preview_names_what_it_sets_off() {
    let mut window = duel(BO_WATCHES, &[99]);
    assert!(window.has_pattern(Pattern::Pinstripes, 2, 1));
    assert!(!window.has_pattern(Pattern::Pinstripes, 4, 3));
    window.point(2, 1);
    window.until("the preview names the rule", |window| {
        window.shows("It sets off Snap shot.") || window.says("It sets off Snap shot.")
    });
    window.click_square(2, 1);
    assert!(!window.has_pattern(Pattern::Pinstripes, 3, 1));
}

#[test]
fn a_secret_area_is_not_marked_and_an_open_one_is() {
    let mine = |is_secret: bool| {
        let rule = format!(
            r#""mine": On(event: Enter(from: (3, 0), to: (3, 0)), secret: {is_secret}, then: [Hurt(who: Actor, damage: 3)])"#
        );
        let window = duel(&rule, &[]);
        [
            window.has_pattern(Pattern::Pinstripes, 3, 0),
            window.shows("Mine"),
        ]
    };
    assert_eq!([mine(false), mine(true)], [[true; 2], [false; 2]]);
}

#[test]
fn a_waypoint_takes_a_walk_round_a_hazard() {
    let fire = r#""fire": On(event: Enter(from: (2, 1), to: (2, 1)), then: [Hurt(who: Actor, damage: 3)])"#;
    let mut window = duel(fire, &[]);
    window.point(2, 0);
    window.press(Command::Via);
    window.click_square(3, 1);
    assert!(matches!(window.orders()[..], [Order::Move { via, .. }] if !via.is_empty()));
    let ada = window.combatant(0);
    assert_eq!((ada.at(), ada.health.hp), (Square::new(3, 1), 20));
}
