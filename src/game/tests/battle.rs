//! Playing a battle from its panels.

use egui_kittest::kittest::Queryable;

use super::Window;
use crate::battle::{BattleEvent, Guarding, Mode, Order, Seat};
use crate::game::Opening;
use crate::game::commands::Command;
use crate::grid::{Offset, Square};
use crate::host::Replay;
use crate::level::CombatantId;
use crate::level::tests::staged;

pub const HALL: [&str; 3] = ["............", "............", "............"];
pub const ADA: &str = r#"(name: "Ada", at: (4, 1), weapons: ["g3a3"], grenades: ["frag"], skills: {"rifle": 4, "martial_arts": 6})"#;
pub const BO: &str = r#"(name: "Bo", at: (8, 1), hp: 900, reaction: Never)"#;

pub fn duel(sets: &[&str], dice: &[u32]) -> Window {
    Window::battle(staged(&HALL, ADA, BO, sets), dice)
}

#[test]
fn the_preview_gives_the_needed_number_with_each_modifier() {
    let mut window = duel(&[], &[]).with_details();
    window.point(8, 1);
    window.until("the odds are shown", |window| window.shows("% out"));
    // Accuracy 45, skill 16 and short range 20.
    assert!(
        ["81%", "+45", "+16", "+20", "burst of 10"]
            .iter()
            .all(|text| window.shows(text))
    );
}

#[test]
fn a_burst_in_microgravity_throws_the_shooter_who_then_digs_in() {
    let mut window = duel(&["gravity=0"], &[]).with_details();
    window.point(8, 1);
    window.until("the recoil is shown", |window| {
        window.shows("Pushes Ada 3 west")
    });
    window.press(Command::Select);
    assert_eq!(
        (
            window.combatant(0).at(),
            window.combatant(0).drift.per_round
        ),
        (Square::new(1, 1), Offset(-3, 0))
    );
    assert!(window.shows("Ada is kicked back 3 west"));
    window.click("Dig in");
    assert!(!window.combatant(0).is_drifting());
}

#[test]
fn a_click_never_gives_an_order_other_than_the_one_previewed() {
    let mut window = duel(&[], &[]);
    window.point(3, 1);
    window.press(Command::Throw);
    window.press(Command::Select);
    assert!(
        window.orders().is_empty(),
        "the preview had jumped to Bo, and the mouse had not"
    );
    window.press(Command::Select);
    assert!(matches!(window.orders()[..], [Order::Throw { at, .. }] if at == Square::new(3, 1)));
}

#[test]
fn a_waiting_battle_asks_for_no_frames() {
    let mut window = duel(&["gravity=0"], &[]).with_details();
    window.point(8, 1);
    window.until("the odds are shown", |window| window.shows("% out"));
    window.harness.run_steps(200);
    assert!(
        !window.harness.ctx.has_requested_repaint(),
        "{:?}",
        window.harness.ctx.repaint_causes()
    );
}

#[test]
fn the_preview_warns_of_armour_that_nothing_gets_through() {
    let mut window = duel(&[r#"combatants.Bo.armour="powersuit""#], &[]).with_details();
    window.point(8, 1);
    window.until("the odds are known", |window| {
        window.shows("burst of 10") && !window.shows("Working out")
    });
    assert!(window.shows("No damage can get through."));
}

#[test]
fn a_closed_action_says_why_and_gives_no_order() {
    let mut window = duel(&[], &[]);
    window.press(Command::Reload);
    assert!(window.shows("The magazine is full."));
    assert!(window.orders().is_empty());
}

#[test]
fn a_click_on_a_panel_never_reaches_the_board_and_typing_gives_no_command() {
    let mut window = duel(&[], &[]);
    window.point(5, 1);
    window.widget("Bare hands").hover();
    window.harness.step();
    window.press(Command::Select);
    window
        .harness
        .get_by_role(crate::game::egui::accesskit::Role::TextInput)
        .focus();
    window.harness.step();
    window.press(Command::Aim);
    assert!(window.orders().is_empty());
}

#[test]
fn the_keyboard_alone_moves_strikes_and_splits() {
    let mut window = duel(&["combatants.Bo.at=(6, 1)"], &[]);
    for command in [
        Command::Right,
        Command::Confirm,
        Command::Defensively,
        Command::Strike,
        Command::Technique,
        Command::Ranks,
        Command::Confirm,
    ] {
        window.press(command);
    }
    let strike = Order::Strike {
        target: CombatantId(1).into(),
        weapon: crate::level::WeaponId::UNARMED,
        split: 4,
        guard: 0,
        defensive: true,
    };
    assert_eq!(window.orders(), [Order::walk(Square::new(5, 1)), strike]);
}

#[test]
fn every_deed_can_be_given_with_the_mouse_alone() {
    let dark = ["............", "....:.......", "............"];
    let mut window = Window::battle(
        staged(&dark, ADA, BO, &["combatants.Ada.action_cost=1"]),
        &[],
    );
    let choose = |window: &mut Window, label| {
        if !window.has_button(label) {
            window.click("More");
        }
        window.click(label);
    };
    for label in ["Aim", "Spot", "Call out", "Hide", "Defend", "Suppress"] {
        choose(&mut window, label);
    }
    window.click_square(8, 0);
    for label in ["Reload", "Prone", "Stand", "End", "Throw"] {
        choose(&mut window, label);
    }
    window.click_square(11, 1);
    let kinds: Vec<_> = window
        .orders()
        .iter()
        .map(|order| format!("{order:?}").split(' ').next().unwrap().to_owned())
        .collect();
    assert_eq!(
        kinds,
        [
            "Aim",
            "Spot",
            "CallOut",
            "Hide",
            "TotalDefence",
            "Suppress",
            "Reload",
            "DropProne",
            "StandUp",
            "End",
            "Throw"
        ]
    );
    assert_eq!(window.combatant(0).defending.guarding, Guarding::No);
}

#[test]
fn the_defender_is_asked_with_the_cost_and_the_harm_of_each_choice() {
    let sets = [
        "combatants.Bo.reaction=Ask",
        "combatants.Bo.hp=10",
        r#"weapons.g3a3.damage="10""#,
        "weapons.g3a3.bonus=0",
    ];
    let mut window = duel(&sets, &[]);
    window.press(Command::Fire);
    window.press(Command::Confirm);
    window.until("the odds are known", |window| window.shows("% out"));
    // Any hit takes all of Bo's 10 hit points, and lying prone is -20.
    for text in [
        "Ada is firing at you",
        "free\nhit 81% · 8.1 damage · 81% out",
        "10 ticks\nhit 61% · 6.1 damage · 61% out",
    ] {
        assert!(window.shows(text), "{text}");
    }
    window.click_square(8, 2);
    assert_eq!(
        (window.combatant(1).at(), window.combatant(1).posture.prone),
        (Square::new(8, 2), true)
    );
}

#[test]
fn an_overbear_follows_a_run_and_can_be_resisted() {
    let mut window = duel(&["combatants.Bo.reaction=Ask"], &[1, 70, 1]);
    window.click_square(7, 1);
    window.press(Command::Overbear);
    window.press(Command::Confirm);
    // Needed 74 and rolled 70, against agility 5.
    assert!(window.shows("46% to stay up"));
    window.press(Command::Dodge);
    assert!(window.shows("Bo resists, and stays up"));
    assert!(window.session().log().iter().any(
        |entry| matches!(&entry.event, BattleEvent::Attack(roll) if roll.mode == Mode::Overbear)
    ));
}

#[test]
fn a_move_can_be_undone_but_a_shot_cannot() {
    let mut window = duel(&[], &[]);
    window.click_square(5, 1);
    window.press(Command::Undo);
    assert_eq!(window.combatant(0).at(), Square::new(4, 1));
    window.click_square(8, 1);
    window.press(Command::Undo);
    assert_eq!(window.orders().len(), 1);
}

#[test]
fn a_log_entry_opens_to_show_its_dice() {
    let mut window = duel(&[], &[1, 99]);
    window.click_square(8, 1);
    assert!(!window.shows("needed 81, rolled 99"));
    window.harness.get_by_label_contains("a miss").click();
    window.settle();
    assert!(window.shows("needed 81, rolled 99"));
}

#[test]
fn a_victory_shows_the_last_blow_and_who_did_what_and_then_offers_a_rematch() {
    let level = staged(&HALL, ADA, BO, &["combatants.Bo.hp=1"]);
    let mut window = Window::seated(level, &[1, 10], &[Seat::Person, Seat::Random]);
    window.point(8, 1);
    window.tap(Command::Select);
    window.until("the last blow is shown again", |window| {
        window.session().replay == Some(Replay::LastBlow)
    });
    assert!(!window.shows("Victory") && !window.title().contains("wins"));
    assert!(!window.session().view[CombatantId(1)].health.out);
    window.settle();
    for text in [
        "Victory",
        "Red wins as the last side standing",
        "put Bo out",
        "Kills",
    ] {
        assert!(window.shows(text), "{text}");
    }
    window.click("Swap sides");
    assert_eq!(window.session().table().seats, [Seat::Random, Seat::Person]);
}

#[test]
fn a_battle_left_for_the_menu_continues_where_it_was() {
    let mut window = duel(&[], &[]);
    window.click_square(8, 1);
    let digest = window.host().battle().digest();
    window.press(Command::Cancel);
    window.click("Leave to the menu");
    let mut window = window.restart(Opening::Menu);
    window.click("Continue");
    assert_eq!(window.host().battle().digest(), digest);
}
