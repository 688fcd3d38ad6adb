//! What the board shows.

use egui_kittest::kittest::Queryable;

use super::Window;
use super::battle::{ADA, BO, duel};
use crate::battle::queries::movement;
use crate::game::art::{Cell, Pattern};
use crate::game::board::figures::Figure;
use crate::game::board::labels::{Label, LabelRect};
use crate::game::board::{BoardView, Picture, Texture, centre};
use crate::game::commands::Command;
use crate::game::egui::vec2;
use crate::game::settings::Settings;
use crate::grid::Square;
use crate::level::Source;
use crate::level::tests::{load, staged};

impl Window {
    pub fn says(&self, text: &str) -> bool {
        self.all::<Label>().iter().any(|label| label.text == text)
    }

    pub fn pictures(&self, texture: Texture) -> Vec<Picture> {
        let mut pictures: Vec<_> = self.all::<Picture>().into_iter().copied().collect();
        pictures.retain(|picture| picture.texture == texture && picture.opacity > 0.0);
        pictures
    }

    pub fn has_icon(&self, cell: Cell, x: i32, y: i32) -> bool {
        let icons = self.pictures(Texture::Cell(cell));
        icons
            .iter()
            .any(|icon| icon.at == centre(Square::new(x, y)))
    }

    pub fn has_pattern(&self, pattern: Pattern, x: i32, y: i32) -> bool {
        let covers = |fill: &Picture| {
            let from_middle = (centre(Square::new(x, y)) - fill.at).abs();
            from_middle.cmplt(fill.size / 2.0).all()
        };
        self.pictures(Texture::Pattern(pattern)).iter().any(covers)
    }
}

#[test]
fn each_gait_has_a_shape_of_its_own() {
    let window = duel(&[], &[]);
    assert!(window.has_icon(Cell::DISC, 3, 1));
    assert!(window.has_icon(Cell::CHEVRON, 1, 1));
    assert!(window.has_icon(Cell::CHEVRONS, 0, 1));
}

#[test]
fn a_recoil_whose_drift_ends_in_the_void_is_marked_before_the_order_and_after() {
    let deck = ["~...........", "~...........", "~..........."];
    let mut window = Window::battle(staged(&deck, ADA, BO, &["gravity=0"]), &[]).with_details();
    window.point(8, 1);
    // The recoil of 3 leaves Ada at (1, 1).
    window.until("the doom is shown", |window| {
        window.shows("Ada drifts into the void next round")
    });
    assert!(window.has_icon(Cell::SKULL, 0, 1));
    window.press(Command::Select);
    window.point(5, 0);
    assert!(window.says("next round: drifts into the void"));
}

#[test]
fn the_odds_against_the_best_defence_show_unless_the_target_never_defends() {
    for (reaction, is_shown) in [("Ask", true), ("Never", false)] {
        let order = format!("combatants.Bo.reaction={reaction}");
        let mut window = duel(&[&order, "combatants.Bo.agility=1"], &[]).with_details();
        window.press(Command::Fire);
        assert_eq!(window.says("61% if it dives"), is_shown);
    }
}

#[test]
fn one_key_shows_the_squares_under_threat() {
    let deck = ["......#.....", "......#.....", "............"];
    let sets = [
        r#"combatants.Bo.weapons=["pistol"]"#,
        "combatants.Bo.speed=0",
    ];
    let mut window = Window::battle(staged(&deck, ADA, BO, &sets), &[]);
    assert!(!window.has_pattern(Pattern::Stripes, 10, 1));
    window.press(Command::Threats);
    window.until("the threats show", |window| {
        window.has_pattern(Pattern::Stripes, 10, 1)
    });
    assert!(!window.has_pattern(Pattern::Stripes, 5, 0));
}

#[test]
fn the_log_says_it_plainly_and_shows_the_place_of_a_line_that_is_pointed_at() {
    let mut window = duel(&[], &[]);
    window.click_square(2, 1);
    assert!(window.shows("Ada runs 2 west") && !window.shows("(2, 1)"));
    assert!(!window.has_icon(Cell::RING, 2, 1));
    window.harness.get_by_label_contains("Ada runs").click();
    window.settle();
    assert!(window.has_icon(Cell::RING, 4, 1) && window.has_icon(Cell::RING, 2, 1));
    assert!(window.shows("(2, 1)"));
}

#[test]
fn a_scorch_mark_stays_though_its_blast_was_skipped() {
    let mut window = duel(&[], &[1, 1]);
    window.press(Command::Throw);
    window.tap(Command::Confirm);
    window.tap(Command::Skip);
    window.harness.run_steps(100);
    assert!(window.has_icon(Cell::SCORCH, 8, 1));
}

#[test]
fn with_reduced_motion_nothing_flies_and_the_board_keeps_still() {
    for is_reduced in [false, true] {
        let mut window = duel(&[], &[]);
        window.world_mut().resource_mut::<Settings>().reduced_motion = is_reduced;
        window.point(8, 1);
        let corner = window.resource::<BoardView>().corner;
        window.tap(Command::Select);
        let mut has_casings = false;
        let mut has_shaken = false;
        while window.is_animating() {
            window.harness.step();
            has_casings |= !window.pictures(Texture::Cell(Cell::CASING)).is_empty();
            has_shaken |= window.resource::<BoardView>().corner != corner;
        }
        assert_eq!([has_casings, has_shaken], [!is_reduced; 2]);
    }
}

#[test]
fn no_label_covers_a_figure_or_another_label_or_leaves_the_board() {
    let mut checked = 0;
    for source in Source::built_in() {
        let mut window = Window::battle(load(&source.text, &["fog=false"]), &[]);
        for size in [vec2(1280.0, 720.0), vec2(3840.0, 2160.0)] {
            window.resize(size);
            let moves = movement::moves(&window.session().view);
            for end in moves.iter().step_by(7) {
                window.point(end.to.x, end.to.y);
                let board = window.resource::<BoardView>();
                let figures = window.all::<Figure>();
                let mut taken: Vec<_> = figures.iter().map(|it| it.screen_rect(board)).collect();
                for plate in window.all::<LabelRect>().iter().filter_map(|plate| plate.0) {
                    assert!(board.space.contains_rect(plate), "{}", source.label);
                    assert!(
                        !taken.iter().any(|other| other.intersects(plate)),
                        "{}",
                        source.label
                    );
                    taken.push(plate);
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 200, "only {checked} labels were tried");
}
