//! What a player who has not asked for the details can read from the screen.

use super::Window;
use super::battle::{ADA, BO, HALL, duel};
use crate::battle::{Order, Seat};
use crate::game::art::{Cell, looks};
use crate::game::board::Texture;
use crate::game::board::labels::Label;
use crate::game::commands::{Command, Input};
use crate::game::egui::Shape;
use crate::level::tests::{load, staged};
use crate::level::{Portrait, Source, Squad};

const MOMENTUM: [&str; 3] = [
    "gravity=0",
    "rules.impact_push=true",
    "rules.collisions=true",
];
/// Every hit of Ada's rifle then does exactly 10 damage.
const FLAT_DAMAGE: [&str; 2] = [r#"weapons.g3a3.damage="10""#, "weapons.g3a3.bonus=0"];

impl Window {
    fn labels(&self) -> Vec<String> {
        let mut labels: Vec<_> = self
            .all::<Label>()
            .iter()
            .map(|label| label.text.clone())
            .collect();
        labels.sort();
        labels
    }

    fn await_label(&mut self, text: &str) {
        self.until(text, |window| window.says(text));
        self.settle();
    }
}

#[test]
fn a_shot_has_one_label_beside_the_actor_s_name_and_the_details_are_a_key_away() {
    let mut window = duel(&FLAT_DAMAGE, &[]);
    window.press(Command::Fire);
    // Accuracy 45, skill 16 and short range 20.
    window.await_label("Hit 81% · About 10 damage");
    assert_eq!(window.labels(), ["Ada's turn", "Hit 81% · About 10 damage"]);
    assert!(window.shows("Fire one shot at Bo") && !window.shows("needed on d100"));
    window.harness.state_mut().input = Input {
        held: vec![Command::Details],
        ..Input::default()
    };
    window.harness.step();
    assert!(window.shows("needed on d100") && window.shows("+45"));
    window.settle();
    assert!(!window.shows("needed on d100"));
}

#[test]
fn the_one_label_counts_the_likely_defence() {
    // Lying prone is -20, and any hit takes all of Bo's hit points.
    for (reaction, label) in [
        ("Never", "Hit 81% · Out 81%"),
        ("Dive", "Hit 61% · Out 61%"),
    ] {
        let order = format!("combatants.Bo.reaction={reaction}");
        let mut window = duel(
            &[&FLAT_DAMAGE[..], &["combatants.Bo.hp=10", &order]].concat(),
            &[],
        );
        window.press(Command::Fire);
        window.await_label(label);
    }
}

#[test]
fn the_one_label_counts_the_void() {
    let deck = [".........~"; 3];
    let sets = [&MOMENTUM[..], &["combatants.Bo.mass=8"]].concat();
    let mut window = Window::battle(staged(&deck, ADA, BO, &sets), &[]);
    window.press(Command::Fire);
    // The kick is -9, and one hit pushes 8 kg 4 squares.
    window.await_label("Hit 72% · Out 72%");
}

#[test]
fn a_kick_into_a_friend_is_a_warning_in_words() {
    let squad = format!(r#"{ADA}, (name: "Mabel", at: (3, 1), hp: 90)"#);
    let sets = [
        &MOMENTUM[..],
        &[r#"rules.collision_damage="4""#, "combatants.Ada.at=(5, 1)"],
    ]
    .concat();
    let mut window = Window::battle(staged(&HALL, &squad, BO, &sets), &[]);
    window.point(8, 1);
    // The kick of 3 has 2 squares left to go.
    window.await_label("⚠ Rams Mabel, about 8 damage");
    assert!(window.shows("Your own side! Rams Mabel"));
    assert!(window.shows("Ada slams into Mabel."));
}

#[test]
fn a_kick_into_a_friend_does_not_hide_the_shove_of_a_likely_miss() {
    let squad = format!(r#"{ADA}, (name: "Mabel", at: (3, 1), hp: 90)"#);
    let sets = [
        &MOMENTUM[..],
        &[
            "combatants.Ada.at=(5, 1)",
            "combatants.Bo.mass=16",
            "weapons.g3a3.accuracy=0",
        ],
    ]
    .concat();
    let mut window = Window::battle(staged(&HALL, &squad, BO, &sets), &[]);
    window.point(8, 1);
    window.until("the preview is shown", |window| {
        window.shows("On a hit, Bo is shoved")
    });
    assert!(window.shows("Mabel is shoved") && !window.shows("On a hit, Mabel"));
}

#[test]
fn a_goal_is_worded_for_the_reader_and_its_object_looks_the_part() {
    for (wrecker, label, terms) in [
        ("Red", "Destroy Core", "You also win if you destroy Core."),
        ("Blue", "Defend Core", "They also win if they destroy Core."),
    ] {
        let goal = format!(r#"sides.{wrecker}.goals=[Destroy("Core")]"#);
        let window = duel(
            &[
                r#"objects=[Console(at: (0, 0), name: "Core", hp: 90)]"#,
                &goal,
            ],
            &[],
        );
        assert!(window.says(label) && window.shows(terms) && window.shows("Core: 90 of 90"));
        assert_eq!(window.pictures(Texture::Cell(Cell::REACTOR)).len(), 1);
    }
}

#[test]
fn under_fog_an_enemy_s_count_and_its_banner_show_only_while_its_holder_is_in_sight() {
    for (deck, is_in_sight) in [("............", true), ("......#.....", false)] {
        let sets = [
            "fog=true",
            "sides.Blue.goals=[Hold(from: (8, 1), to: (8, 1), rounds: 3)]",
            "combatants.Bo.speed=0",
        ];
        let mut window = Window::seated(
            staged(&[deck; 3], ADA, BO, &sets),
            &[],
            &[Seat::Person, Seat::Tactical],
        );
        assert!(!window.shows("can win"));
        while window.session().view.round() < 2 || window.session().own_decider().is_none() {
            window.as_owner(|play| {
                let (session, host) = (&mut *play.session, &mut **play.host);
                session.request_order(Order::End);
                session.send_requests(host);
            });
            window.settle();
        }
        assert_eq!(window.shows("Rounds held: 1 of 3"), is_in_sight);
        assert_eq!(
            window.shows("Blue can win next round by holding the control area."),
            is_in_sight
        );
    }
}

#[test]
fn the_heading_counts_to_the_round_that_ends_the_battle() {
    assert!(!duel(&[], &[]).shows("of 20"));
    assert!(duel(&["sides.Blue.goals=[Survive(rounds: 8)]"], &[]).shows("Round 1 of 8"));
}

#[test]
fn the_log_has_one_entry_for_an_action_and_it_gives_the_damage() {
    let mut window = duel(&FLAT_DAMAGE, &[1, 50]);
    window.click_square(5, 1);
    window.press(Command::Fire);
    window.press(Command::Confirm);
    assert!(window.shows("Ada steps 1 east. Ada fires at Bo: 1 hit. Bo takes 10 damage."));
    assert!(!window.shows("reels"));
}

#[test]
fn a_weapon_s_card_says_how_far_it_shoves_and_kicks() {
    // Ten rounds of 7.6 N·s move 80 kg 3.8 squares. A shove is rounded to the nearest, and a kick down.
    assert!(duel(&MOMENTUM, &[]).shows("Shoves up to 4 squares, and a burst kicks you back 3."));
}

#[test]
fn no_words_are_cut_short_in_any_built_in_battle() {
    fn cut_short(shape: &Shape) -> Vec<String> {
        match shape {
            Shape::Text(text) if text.galley.elided => vec![text.galley.text().into()],
            Shape::Vec(shapes) => shapes.iter().flat_map(cut_short).collect(),
            _ => Vec::new(),
        }
    }
    for source in Source::built_in() {
        let window = Window::battle(load(&source.text, &["fog=false"]), &[]);
        let shapes = &window.harness.output().shapes;
        assert!(shapes.len() > 50);
        let cut: Vec<_> = shapes
            .iter()
            .flat_map(|clipped| cut_short(&clipped.shape))
            .collect();
        assert!(cut.is_empty(), "{}: {cut:?}", source.label);
    }
}

#[test]
fn one_name_has_one_face_in_everything_that_is_built_in() {
    let mut faces = Vec::new();
    for source in Source::built_in()
        .chain(Source::lessons())
        .chain(Source::trick_shots())
    {
        let level = load(&source.text, &[]);
        faces.extend(
            level
                .combatant_ids()
                .map(|who| (level.name_of(who).to_owned(), looks::portrait(&level, who))),
        );
    }
    let members = Squad::ready_made().iter().flat_map(|squad| &squad.members);
    faces.extend(members.map(|member| (member.name.clone(), member.face())));
    // A machine or a creature that shares a person's name is someone else.
    faces.retain(|(_, face)| (*face as usize) < Portrait::Mask as usize);
    faces.sort_by_key(|(name, face)| (name.clone(), *face as usize));
    faces.dedup();
    let two_faced: Vec<_> = faces
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|faces| faces.len() > 1)
        .collect();
    assert!(two_faced.is_empty(), "{two_faced:?}");
}

#[test]
fn a_figure_wears_the_head_of_its_portrait() {
    let window = duel(&["combatants.Ada.portrait=Turban"], &[]);
    let [head, _] = Cell::head(Portrait::Turban);
    assert_eq!(window.pictures(Texture::Cell(head)).len(), 1);
}
