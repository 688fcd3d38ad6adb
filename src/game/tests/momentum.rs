//! Jets, chains and objects, from the window.

use super::Window;
use super::battle::{ADA, BO, HALL};
use crate::battle::{Order, Seat};
use crate::game::Opening;
use crate::game::art::Cell;
use crate::game::board::Texture;
use crate::game::board::pieces::Piece;
use crate::game::commands::Command;
use crate::grid::{Offset, Square};
use crate::level::ObjectId;
use crate::level::tests::staged;

/// Ada, at (4, 1), has a rifle of which 10 rounds push her 3 squares, and one hit pushes 8 kg 4 squares.
fn weightless(sets: &[&str], dice: &[u32]) -> Window {
    let rules = [
        "gravity=0",
        "rules.impact_push=true",
        "rules.collisions=true",
        "rules.jets=true",
    ];
    Window::battle(staged(&HALL, ADA, BO, &[&rules, sets].concat()), dice)
}

fn rounds_of(orders: &[Order]) -> Option<(Offset, u8)> {
    match orders {
        &[
            Order::Jet {
                direction, rounds, ..
            },
            ..,
        ] => Some((direction, rounds)),
        _ => None,
    }
}

#[test]
fn a_jet_lands_where_it_is_pointed_with_the_fewest_rounds_and_leaves_the_deed() {
    let mut window = weightless(&[], &[]);
    window.click("Jet");
    window.click_square(2, 1);
    // A round is worth 0.38 of a square, so it takes 6 to go 2.
    assert_eq!(rounds_of(&window.orders()), Some((Offset(-1, 0), 6)));
    assert_eq!(window.combatant(0).at(), Square::new(2, 1));
    window.click_square(8, 1);
    assert!(matches!(window.orders()[1], Order::Fire { .. }));
}

#[test]
fn pointing_a_jet_at_someone_rams_as_hard_as_it_can_by_keys_alone() {
    let mut window = weightless(&["combatants.Bo.at=(6, 1)"], &[]).with_details();
    window.press(Command::Jet);
    window.press(Command::NextTarget);
    window.until("the ram is shown", |window| {
        window.shows("Ada hits Bo: Bo takes 2d4")
    });
    assert!(window.says("2d4") && window.shows("Pushes Bo 2 east"));
    window.press(Command::Confirm);
    assert_eq!(rounds_of(&window.orders()), Some((Offset(1, 0), 8)));
    assert_eq!(window.combatant(1).at(), Square::new(8, 1));
}

#[test]
fn a_diagonal_jet_is_counted_in_steps() {
    let deck = ["........"; 4];
    let sets = ["gravity=0", "rules.jets=true", "combatants.Bo.at=(0, 0)"];
    let mut window = Window::battle(staged(&deck, ADA, BO, &sets), &[]);
    window.press(Command::Jet);
    window.click_square(6, 3);
    assert_eq!(window.combatant(0).at(), Square::new(6, 3));
}

#[test]
fn a_square_that_no_jet_reaches_gives_no_order() {
    let mut window = weightless(&[], &[]);
    window.press(Command::Jet);
    window.click_square(0, 1);
    window.click_square(6, 0);
    assert!(window.says("No jet reaches here"));
    assert_eq!(window.orders(), []);
}

#[test]
fn a_shot_at_cargo_shows_the_whole_chain_with_its_chance_and_the_piece_follows() {
    let mut window = weightless(
        &["objects=[Cargo(at: (6, 1), mass: 8, hp: 900)]"],
        &[1, 20, 1, 1, 1, 1, 1, 1],
    )
    .with_details();
    window.point(6, 1);
    window.press(Command::Fire);
    // Accuracy 45, skill 16, short range 20 and kick -9.
    let line = "Cargo 1 hits Bo: Cargo 1 takes 3d4, Bo takes 3d4 · 72%";
    window.until("the chain is shown", |window| window.shows(line));
    assert!(window.has_icon(Cell::LIGHT_CARGO, 7, 1) && window.shows("Pushes Cargo 1 by 1 east"));
    window.press(Command::Confirm);
    assert_eq!(
        window.all::<Piece>()[0].place(),
        crate::game::board::centre(Square::new(7, 1))
    );
}

#[test]
fn the_keys_pass_over_an_object_that_only_the_enemy_must_destroy() {
    let red = r#"sides.Red.goals=[Destroy("Core")]"#;
    let blue = r#"sides.Blue.goals=[Destroy("Core")]"#;
    for (goals, shot) in [(vec![red], 0), (vec![blue], 1), (vec![red, blue], 0)] {
        let objects = r#"objects=[Console(at: (3, 1), name: "Core", hp: 900), Cargo(at: (1, 0))]"#;
        let mut window = weightless(&[vec![objects], goals].concat(), &[]);
        // The first target is Bo, and the second the nearest object.
        window.press(Command::Fire);
        window.press(Command::NextTarget);
        window.press(Command::Confirm);
        let orders = window.orders();
        assert!(
            matches!(orders[0], Order::Fire { target, .. } if target == ObjectId(shot).into()),
            "{orders:?}"
        );
    }
}

#[test]
fn a_click_attacks_a_console_only_if_the_goal_is_to_destroy_it() {
    for (wrecker, is_attacked) in [("Red", true), ("Blue", false)] {
        let objects = r#"objects=[Console(at: (3, 1), name: "Core", hp: 900)]"#;
        let goal = format!(r#"sides.{wrecker}.goals=[Destroy("Core")]"#);
        let mut window = weightless(&[objects, &goal], &[]);
        window.click_square(3, 1);
        let order = window.orders()[0];
        assert_eq!(
            matches!(order, Order::Fire { .. }),
            is_attacked,
            "{order:?}"
        );
        assert_eq!(
            matches!(order, Order::Use { .. }),
            !is_attacked,
            "{order:?}"
        );
    }
}

#[test]
fn a_broken_object_is_told_of_in_plain_words() {
    let mut window = weightless(&["objects=[Cargo(at: (6, 1), hp: 1)]"], &[1, 20, 1, 1]);
    window.point(6, 1);
    window.press(Command::Fire);
    window.press(Command::Confirm);
    assert!(window.shows("Cargo 1 takes 1 damage and is destroyed") && !window.shows("0 left"));
}

#[test]
fn a_click_opens_a_door_and_the_use_tool_closes_it_in_a_later_action() {
    let mut window = weightless(&["objects=[Door(at: (3, 1))]"], &[]);
    let is_drawn = |window: &Window, cell| !window.pictures(Texture::Cell(cell)).is_empty();
    window.click_square(3, 1);
    assert!(is_drawn(&window, Cell::OPEN_DOOR) && !is_drawn(&window, Cell::DOOR));
    window.press(Command::Use);
    assert!(window.shows("A door has been used in this action"));
    window.press(Command::End);
    window.press(Command::Use);
    window.press(Command::Confirm);
    let door = Order::Use {
        object: ObjectId(0),
    };
    assert_eq!(window.orders(), [door, Order::End, door]);
    assert!(is_drawn(&window, Cell::DOOR));
}

#[test]
fn under_fog_a_piece_is_drawn_as_it_was_last_seen() {
    let deck = [".....#......", ".....#......", ".....#......"];
    let bo = r#"(name: "Bo", at: (8, 1), xyber: 20)"#;
    let level = staged(
        &deck,
        r#"(name: "Ada", at: (1, 1))"#,
        bo,
        &["fog=true", "objects=[Door(at: (9, 1))]"],
    );
    let mut battle = crate::battle::Battle::seeded(level, 1);
    battle
        .order(Order::Use {
            object: ObjectId(0),
        })
        .unwrap();
    let table = crate::battle::PlayerSetup {
        seats: vec![Seat::Person, Seat::Rush],
        ..Default::default()
    };
    let window = Window::open(Opening::Battle(
        Box::new(crate::battle::Save { battle, table }),
        "level".into(),
    ));
    assert!(window.host().battle().whole().object_states()[0].open);
    assert!(!window.all::<Piece>()[0].state.open);
}

#[test]
fn set_up_switches_momentum_on_for_any_level_and_a_new_battle_is_offered_first() {
    for (clicks, is_on) in [
        (&["Reference Deck"][..], false),
        (&["Reference Deck", "Momentum rules"], true),
        (&[], true),
    ] {
        let mut window = Window::open(Opening::Menu).with_details();
        for label in [&["New battle"], clicks, &["Play"]].concat() {
            window.click(label);
        }
        assert_eq!(
            window.session().level().rules.has_all_momentum(),
            is_on,
            "{clicks:?}"
        );
    }
}

fn deck_duel() -> Window {
    let sets = [
        r#"rules=(like: "deck", opening_move: false, initiative_dice: "15", stun_die: 1, flesh_stun: 9, serious_stun: 9)"#,
        "gravity=0",
    ];
    let ada = r#"(name: "Ada", at: (1, 1), weapons: ["thumper"], skills: {"smg": 9})"#;
    let bo = r#"(name: "Bo", at: (6, 1), hp: 500)"#;
    Window::battle(staged(&["............"; 3], ada, bo, &sets), &[])
}

#[test]
fn the_bar_s_buttons_keep_their_places_whatever_is_open() {
    let places = |window: &Window| {
        let verbs = [
            "Move", "Jet", "Fire", "Burst", "Strike", "Defend", "Reload", "Dig in",
        ];
        verbs.map(|verb| window.widget(verb).rect())
    };
    let mut window = deck_duel();
    let before = places(&window);
    window.click_square(2, 1);
    assert_eq!(window.combatant(0).at(), Square::new(2, 1));
    assert_eq!(places(&window), before);
    assert!(!window.shows("When attacked"));
}

#[test]
fn an_action_lost_to_a_wound_stays_on_the_track() {
    let mut window = deck_duel();
    assert!(!window.shows("Bo lost an action"));
    window.press(Command::Fire);
    window.click_square(6, 1);
    assert!(window.shows("Bo lost an action: wounded"));
}
