//! Playing a battle from its panels.

use egui_kittest::kittest::Queryable;

use super::Window;
use crate::battle::{Battle, BattleEvent, Fighter, Guarding, Mode, Order, Save, Seat, Table};
use crate::game::Opening;
use crate::game::commands::Command;
use crate::game::play::coach::Lesson;
use crate::game::shell::Screen;
use crate::grid::{Offset, Square};
use crate::level::tests::{load, staged};
use crate::level::{CombatantId, SideId, Source};

const HALL: [&str; 3] = ["............", "............", "............"];
const ADA: &str = r#"(name: "Ada", at: (4, 1), weapons: ["g3a3"], grenades: ["frag"], skills: {"rifle": 4, "martial_arts": 6})"#;
const BO: &str = r#"(name: "Bo", at: (8, 1), hp: 900, reaction: Never)"#;

fn duel(sets: &[&str], dice: &[u32]) -> Window {
    Window::battle(staged(&HALL, ADA, BO, sets), dice)
}

fn fighter(window: &Window, place: u16) -> Fighter {
    *window
        .session()
        .battle
        .view_for(None)
        .fighter(CombatantId(place))
        .unwrap()
}

fn orders(window: &Window) -> Vec<Order> {
    window
        .session()
        .battle
        .history()
        .steps
        .iter()
        .map(|step| step.order)
        .collect()
}

#[test]
fn the_preview_gives_the_needed_number_with_each_modifier() {
    let mut window = duel(&[], &[]);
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
    let mut window = duel(&["gravity=0"], &[]);
    window.point(8, 1);
    window.settle();
    assert!(window.shows("Pushes Ada 3 west"));
    window.press(Command::Select);
    assert_eq!(
        (
            fighter(&window, 0).at(),
            fighter(&window, 0).drift.per_round
        ),
        (Square::new(1, 1), Offset(-3, 0))
    );
    assert!(window.shows("Recoil pushes Ada 3 west"));
    window.click("Dig in");
    assert!(!fighter(&window, 0).is_drifting());
}

#[test]
fn a_click_never_gives_an_order_other_than_the_one_previewed() {
    let mut window = duel(&[], &[]);
    window.point(3, 1);
    window.press(Command::Throw);
    window.press(Command::Select);
    assert!(
        orders(&window).is_empty(),
        "the preview had jumped to Bo, and the mouse had not"
    );
    window.press(Command::Select);
    assert!(matches!(orders(&window)[..], [Order::Throw { at, .. }] if at == Square::new(3, 1)));
}

#[test]
fn a_waiting_battle_asks_for_no_frames() {
    let mut window = duel(&["gravity=0"], &[]);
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
    let mut window = duel(&[r#"combatants.Bo.armour="powersuit""#], &[]);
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
    assert!(orders(&window).is_empty());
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
    assert!(orders(&window).is_empty());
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
        target: CombatantId(1),
        weapon: crate::level::ArmId::UNARMED,
        split: 4,
        guard: 0,
        defensive: true,
    };
    assert_eq!(
        orders(&window),
        [
            Order::Move {
                to: Square::new(5, 1)
            },
            strike
        ]
    );
}

#[test]
fn every_deed_on_the_bar_can_be_given() {
    let dark = ["............", "....:.......", "............"];
    let mut window = Window::battle(
        staged(&dark, ADA, BO, &["combatants.Ada.action_cost=1"]),
        &[],
    );
    for label in ["Aim", "Spot", "Call out", "Hide", "Defend"] {
        window.click(label);
    }
    window.click("Suppress");
    window.click_square(8, 0);
    for label in ["Reload", "Prone", "Stand", "End", "Throw"] {
        window.click(label);
    }
    window.click_square(11, 1);
    let kinds: Vec<_> = orders(&window)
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
    assert_eq!(fighter(&window, 0).defending.guarding, Guarding::No);
}

#[test]
fn the_defender_is_asked_with_what_each_choice_costs() {
    let mut window = duel(&["combatants.Bo.reaction=Ask"], &[]);
    window.press(Command::Fire);
    window.press(Command::Confirm);
    assert!(
        window.shows("Ada is firing at you")
            && window.shows("free · hit 81%")
            && window.shows("10 ticks · prone · hit 61%")
    );
    window.click_square(8, 2);
    assert_eq!(
        (fighter(&window, 1).at(), fighter(&window, 1).posture.prone),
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
    assert_eq!(fighter(&window, 0).at(), Square::new(4, 1));
    window.click_square(8, 1);
    window.press(Command::Undo);
    assert_eq!(orders(&window).len(), 1);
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
fn under_fog_a_curtain_falls_between_people_and_a_recap_follows() {
    let rooms = [".....#......", ".....#......", ".....#......"];
    let mut window = Window::battle(
        staged(
            &rooms,
            ADA,
            BO,
            &["fog=true", "combatants.Ada.action_cost=30"],
        ),
        &[1],
    );
    assert!(window.shell().shared.deck.is_none());
    window.wait();
    window.press(Command::End);
    window.wait();
    assert!(window.shows("Ada") && !window.shows("Bo "));
    window.press(Command::Aim);
    assert_eq!(
        (
            window.session().handover,
            window.shell().shared.deck.is_none()
        ),
        (Some(SideId(1)), true)
    );
    window.wait();
    window.press(Command::End);
    assert!(window.session().view.fighter(CombatantId(0)).is_none() && !window.shows("Ada"));
    assert_eq!(orders(&window), [Order::Aim]);
}

#[test]
fn the_closing_screen_offers_a_rematch_with_the_sides_swapped() {
    let level = staged(&HALL, ADA, BO, &["combatants.Bo.hp=1"]);
    let table = Table {
        seats: vec![Seat::Person, Seat::Random],
        ..Table::default()
    };
    let save = Save {
        battle: Battle::new(level, 1, &[1, 10]).unwrap(),
        table,
    };
    let mut window = Window::open(Opening::Battle(Box::new(save), "level".into()));
    window.click_square(8, 1);
    assert!(window.shows("Victory") && window.shows("Red wins as the last side standing"));
    window.click("Swap sides");
    assert_eq!(window.session().table.seats, [Seat::Random, Seat::Person]);
}

#[test]
fn a_battle_left_for_the_menu_continues_where_it_was() {
    let mut window = duel(&[], &[]);
    window.click_square(8, 1);
    let digest = window.session().battle.digest();
    window.press(Command::Cancel);
    window.click("Leave to the menu");
    let mut window = window.restart(Opening::Menu);
    window.click("Continue");
    assert_eq!(window.session().battle.digest(), digest);
}

#[test]
fn the_tutorial_counts_lessons_done_out_of_order_and_lets_any_be_skipped() {
    let source = Source::built_in()
        .find(|source| source.label == "tutorial")
        .unwrap();
    let mut window = Window::battle(load(&source.text, &[]), &[]);
    let lesson = |window: &Window| match &window.shell().screen {
        Screen::Battle(battle) => battle.coach.as_ref().unwrap().lesson(&battle.play),
        _ => unreachable!(),
    };
    assert_eq!(lesson(&window), Lesson::Moving);
    let view = &window.session().view;
    let beside_crate = |square: Square| {
        square
            .neighbours()
            .any(|next| view.map().at(next).symbol() == '+')
    };
    let cover = view
        .moves()
        .into_iter()
        .map(|end| end.to)
        .find(|&to| beside_crate(to) && view.map().at(to).symbol() == '.')
        .unwrap();
    window.click_square(cover.x, cover.y);
    assert_eq!(lesson(&window), Lesson::Track);
    window.click("Skip lesson");
    assert_eq!(lesson(&window), Lesson::Burst);
}
