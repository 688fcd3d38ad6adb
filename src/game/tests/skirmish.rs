//! The skirmish, the squad builder, deployment and the marks of what has been won.

use tempfile::TempDir;

use super::Window;
use crate::battle::{Order, Seat};
use crate::game::Opening;
use crate::game::board::ShownBoard;
use crate::game::commands::Command;
use crate::game::folders::{Folders, ron_files, store};
use crate::game::screens::skirmish::SkirmishSeries;
use crate::generate::Size;
use crate::grid::Square;
use crate::level::tests::staged;
use crate::level::{CombatantId, SideId, Squad};

impl Window {
    fn skirmish() -> Self {
        let mut window = Self::open(Opening::Menu);
        let ship = &mut window
            .world_mut()
            .resource_mut::<SkirmishSeries>()
            .into_inner()
            .ship;
        ship.seed = 1;
        ship.size = Size::Small;
        window.click("Skirmish");
        window
    }

    fn board_the_ship(&mut self) {
        self.until("a ship is found", |window| {
            window.title().contains("aboard")
        });
        self.settle();
        self.click("Deploy and fight");
    }

    /// The sides of those who are on the board, each once.
    fn sides_shown(&self) -> Vec<u8> {
        let combatants = self
            .resource::<ShownBoard>()
            .contents()
            .into_iter()
            .flat_map(|shown| &shown.combatants);
        let mut sides: Vec<_> = combatants.map(|combatant| combatant.side().0).collect();
        sides.dedup();
        sides
    }

    fn roster(&self) -> Vec<String> {
        let level = self.session().level();
        level
            .combatants
            .iter()
            .map(|combatant| combatant.name.clone())
            .collect()
    }

    /// Ada and Cy may deploy in the two western columns, and Bo in the two eastern ones.
    fn deploying(fog: bool) -> Self {
        let sets = [
            "sides.Red.deployment=(from: (0, 0), to: (1, 2))",
            "sides.Blue.deployment=(from: (7, 0), to: (8, 2))",
            &format!("fog={fog}"),
        ];
        let red = r#"(name: "Ada", at: (0, 0)), (name: "Cy", at: (0, 2))"#;
        Self::battle(
            staged(&["....#...."; 3], red, r#"(name: "Bo", at: (8, 1))"#, &sets),
            &[],
        )
    }
}

#[test]
fn ticking_fog_keeps_the_ship() {
    let mut window = Window::skirmish();
    window.until("a ship is found", |window| {
        window.title().contains("aboard")
    });
    window.clicks(&["Keep as a level", "OK", "Fog of war"]);
    // It has passed its check under fog already.
    assert!(window.title().contains("aboard"));
    window.click("Keep as a level");
    let kept = ron_files(&window.resource::<Folders>().levels());
    let mut texts: Vec<_> = kept
        .iter()
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    texts.sort_by_key(|text| text.contains("fog: true"));
    assert_eq!(texts[0].replace("fog: false", "fog: true"), texts[1]);
}

#[test]
fn a_rematch_and_the_next_ship_keep_the_squads_and_the_score_counts_each_battle_once() {
    let mut window = Window::skirmish();
    window.board_the_ship();
    window.clicks(&["Ready", "Ready"]);
    let roster = window.roster();
    window.defeat(1);
    window.clicks(&["See the board"]);
    window.press(Command::Cancel);
    assert!(window.shows("Tonight: Red 1, Blue 0"));

    window.clicks(&["Rematch", "Ready", "Ready"]);
    assert_eq!(window.roster(), roster);
    window.press(Command::End);
    window.press(Command::Cancel);
    window.clicks(&["Leave to the menu", "Continue"]);
    window.defeat(0);
    assert!(window.shows("Tonight: Red 1, Blue 1"));

    window.click("Next ship");
    assert!(
        window.shows("Tonight: Red 1, Blue 1")
            && window.resource::<SkirmishSeries>().ship.seed != 1
    );
    window.board_the_ship();
    window.clicks(&["Ready", "Ready"]);
    assert_eq!(window.roster(), roster);
}

#[test]
fn a_squad_is_built_within_its_budget_saved_as_a_file_and_taken_into_battle() {
    let mut window = Window::skirmish();
    window.click("New");
    window.fill("Squad's name", "Night owls");
    window.fill("Name", "Ada");
    let click_priced = |window: &mut Window, name: &str| {
        let is_it = |node: &egui_kittest::kittest::AccessKitNode| {
            node.label().is_some_and(|label| label.starts_with(name))
        };
        egui_kittest::kittest::Queryable::get_by(&window.harness, is_it).click_accesskit();
        window.settle();
    };
    for name in [
        "Officer",
        "Pile driver",
        "Hardsuit",
        "Frag grenade",
        "Quick",
    ] {
        click_priced(&mut window, name);
    }
    window.clicks(&["Copy", "Copy", "Save and use"]);
    assert!(window.shows("over the budget") && !window.file("squads").exists());
    window.clicks(&["Remove", "Remove", "Save and use"]);

    let saved = Squad::open(&window.file("squads/Night-owls.ron")).unwrap();
    assert_eq!(
        saved.members[0].kit_in_words(),
        "Pile driver, Hardsuit, Frag grenade, Quick"
    );
    window.board_the_ship();
    window.clicks(&["Ready", "Ready"]);
    let level = window.session().level();
    let blue: Vec<_> = level
        .members(SideId(1))
        .map(|who| &level.combatant(who).profile.weapons)
        .collect();
    assert_eq!(blue, [&["pile_driver"]]);
}

#[test]
fn the_builder_asks_before_losing_changes_and_never_overwrites_a_file_with_comments() {
    let text = include_str!("../../../tests/samples/squad-v1.ron");
    let mut window = Window::open(Opening::Menu);
    store(&window.file("squads/Sample.ron"), text).unwrap();
    store(&window.file("squads/broken.ron"), "Squad(").unwrap();
    let sample = Squad::open(&window.file("squads/Sample.ron")).unwrap();
    window.world_mut().resource_mut::<SkirmishSeries>().players[1].squad = sample;
    window.click("Skirmish");
    assert!(window.shows("broken.ron cannot be used"));
    window.clicks(&[
        "Change",
        "Remove",
        "Cancel",
        "Keep building",
        "Save and use",
    ]);
    assert_eq!(
        std::fs::read_to_string(window.file("squads/Sample.ron")).unwrap(),
        text
    );
    assert_eq!(
        Squad::open(&window.file("squads/Sample-2.ron"))
            .unwrap()
            .names(),
        ["Eli"]
    );
}

#[test]
fn each_side_deploys_in_its_own_area_by_mouse_or_by_keys() {
    let mut window = Window::deploying(false);
    window.click_square(3, 1);
    window.click_square(1, 1);
    assert_eq!(window.sides_shown(), [0, 1]);
    window.press(Command::End);
    window.wait();
    for key in [Command::Left, Command::Up, Command::Confirm, Command::End] {
        window.press(key);
    }
    assert_eq!(
        [0, 1, 2].map(|who| window.combatant(who).at()),
        [(1, 1), (0, 2), (7, 0)].map(Square::from)
    );
}

#[test]
fn under_fog_nobody_sees_another_side_deploy_and_a_double_press_does_not_lift_the_curtain() {
    let mut window = Window::deploying(true);
    for side in [0, 1] {
        assert!(window.title().contains("hand over") && window.sides_shown().is_empty());
        window.wait();
        window.press(Command::Confirm);
        assert_eq!(window.sides_shown(), [side]);
        window.wait();
        for key in [Command::End, Command::Confirm, Command::Confirm] {
            window.tap(key);
        }
    }
    window.settle();
    assert!(window.session().handover.is_some());
}

#[test]
fn the_battle_list_marks_the_strongest_computer_that_has_been_beaten() {
    let mut window = Window::open(Opening::Menu);
    window.click("New battle");
    let battles = [
        ("Reference Deck", "Normal", 0, "Reference Deck"),
        ("Reference Deck", "Normal", 1, "Reference Deck ★ Normal"),
        (
            "Reference Deck ★ Normal",
            "Easy",
            1,
            "Reference Deck ★ Normal",
        ),
    ];
    for (before, player, loser, after) in battles {
        window.clicks(&[before, player, "Play"]);
        window.defeat(loser);
        window.click("Other battles");
        assert!(window.shows(after) && window.shows("★") == after.contains('★'));
    }
}

#[test]
fn wins_of_version_1_are_marked_and_a_file_that_cannot_be_read_is_left_alone() {
    let home = TempDir::new().unwrap();
    let sample = include_str!("../../../tests/samples/victories-v1.ron");
    store(&home.path().join("victories.ron"), sample).unwrap();
    let mut window = Window::open_in(home, Opening::Menu);
    window.click("New battle");
    assert!(window.shows("Billiard Deck ★ Hard"));
    window.clicks(&["Back", "Voyage"]);
    assert!(window.shows("won on Hard"));

    let level = staged(
        &["..."],
        r#"(name: "Ada", at: (0, 0))"#,
        r#"(name: "Bo", at: (2, 0))"#,
        &[],
    );
    let mut window = Window::seated(level, &[], &[Seat::Person, Seat::Rush]);
    store(&window.file("victories.ron"), "(vers").unwrap();
    let order = Order::RefereeHp {
        who: CombatantId(1),
        hp: 0,
    };
    window.as_owner(move |play| play.referee(order));
    window.wait();
    assert!(window.shows("wins are not being marked"));
    assert_eq!(
        std::fs::read_to_string(window.file("victories.ron")).unwrap(),
        "(vers"
    );
}

#[test]
fn the_workbench_starts_from_a_generated_ship_and_shows_points_as_it_is_edited() {
    let mut window = Window::open(Opening::Menu);
    window.clicks(&["Workbench", "Generated ship"]);
    window.until("the ship is opened", |window| {
        window.title().contains("workbench")
    });
    window.settle();
    let level = window.workbench().document.level().clone();
    let before = level.points(SideId(0)).total;
    assert!(window.shows(&format!("{} {before} pts", level.sides[0].name)));
    let last = level
        .combatant(level.members(SideId(0)).last().unwrap())
        .start;
    window.click("Erase");
    window.click_square(last.x, last.y);
    let after = window.workbench().document.level().points(SideId(0)).total;
    assert!(after < before && window.shows(&format!("{} {after} pts", level.sides[0].name)));
    window.click("Deploy area");
    window.drag((4, 5), (9, 7));
    let area = window.workbench().document.level().sides[0]
        .deployment
        .unwrap();
    assert_eq!([area.from, area.to], [Square::new(4, 5), Square::new(9, 7)]);
}

#[test]
fn under_fog_a_shared_deployment_area_gives_no_sign_of_a_rival_and_nobody_starts_on_another() {
    let sets = [
        "fog=true",
        "sides.Red.deployment=(from: (0, 0), to: (8, 1))",
        "sides.Blue.deployment=(from: (0, 0), to: (8, 1))",
    ];
    let (ada, bo) = (
        r#"(name: "Ada", at: (0, 0))"#,
        r#"(name: "Bo", at: (8, 1))"#,
    );
    let level = staged(&["....#...."; 2], ada, bo, &sets);
    let (red, blue) = (CombatantId(0), CombatantId(1));
    let choices = |level: &crate::level::Level| {
        let squares = level.map.squares();
        squares
            .filter(|&square| level.can_deploy_on(SideId(1), square))
            .count()
    };
    assert_eq!(choices(&level), 16);

    let mut window = Window::battle(level, &[]);
    for _ in [red, blue] {
        window.wait();
        window.press(Command::Confirm);
        window.wait();
        window.click_square(2, 0);
        window.click("Ready");
    }
    let [first, second] = [red, blue].map(|who| window.session().level().combatant(who).start);
    assert!([first, second].contains(&Square::new(2, 0)) && first.distance(second) == 1);
}
