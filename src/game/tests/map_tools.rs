//! The workbench's `Enter` areas, parameters and copied regions.

use super::Window;
use super::workbench::{DUEL, duel, level, replace};
use crate::game::board::BoardView;
use crate::game::commands::Command;
use crate::grid::{Square, Terrain};

/// The duel, with these fields added to its file.
fn duel_with(fields: &str) -> Window {
    let mut window = duel();
    replace(
        &window,
        &DUEL.replace("sides: [", &format!("{fields}, sides: [")),
    );
    window.until("the file is read again", |window| {
        window.workbench().document.node.items.len() > 7
    });
    window.settle();
    window
}

fn rule(window: &Window, place: usize) -> String {
    window.workbench().document.node.list("house_rules")[place].inline()
}

#[test]
fn an_enter_area_is_drawn_redrawn_and_dragged_on_the_map() {
    let mut window = duel();
    window.click("Enter area");
    window.drag((4, 3), (3, 2));
    assert!(rule(&window, 0).contains("Enter(from: (3, 2), to: (4, 3))") && window.says("Area 1"));
    window.drag((2, 0), (3, 0));
    assert_eq!(level(&window).house_rules.all.len(), 1);
    window.click("Select");
    window.drag((2, 0), (9, 2));
    // It stops at the east edge.
    assert!(
        rule(&window, 0).contains("Enter(from: (8, 2), to: (9, 2))"),
        "{}",
        rule(&window, 0)
    );
}

#[test]
fn a_renamed_parameter_is_renamed_in_its_formulas_and_nowhere_else() {
    let mut window = duel_with(
        r#"parameters: {"heat": 0, "heat_cap": 3}, house_rules: {"warm": On(about: "heat", event: Hit,
            when: "heat < heat_cap and actor.name != 'heat'", then: [Set(parameter: "heat", to: "max(heat,1)+heat"), Say("heat")])}"#,
    );
    window.click("House rules");
    window.type_into("Name 1", "heat_cap");
    window.settle();
    assert!(window.shows("It is still `heat`"));
    window.fill("Name 1", "glow");
    let rule = rule(&window, 0);
    for part in [
        r#"about: "heat""#,
        "glow < heat_cap and actor.name != 'heat'",
        r#"Set(parameter: "glow", to: "max(glow,1)+glow")"#,
        r#"Say("heat")"#,
    ] {
        assert!(rule.contains(part), "{rule}");
    }
    assert!(window.workbench().document.problems.is_empty());
}

#[test]
fn a_half_typed_formula_does_not_shift_the_board() {
    for tab in ["Map", "Playtest"] {
        let mut window = duel();
        window.clicks(&["House rules", "New Change", tab]);
        if tab == "Playtest" {
            window.click("Fields");
        }
        let before = window.resource::<BoardView>().space;
        window.type_into("When", "actor.hp >");
        window.settle();
        assert!(!window.workbench().document.problems.is_empty());
        assert_eq!(window.resource::<BoardView>().space, before, "{tab}");
    }
}

#[test]
fn a_region_is_pasted_with_all_that_is_in_it_and_undone_at_once() {
    let mut window = duel_with(
        r#"objects: [Cargo(at: (0, 1), mass: 33), Cargo(at: (8, 3))], gravity_zones: [(name: "Lift", from: (0, 0), to: (0, 3), g: 0)]"#,
    );
    window.click("Wall");
    window.click_square(1, 0);
    window.click("Copy");
    window.drag((0, 0), (1, 1));
    let before = window.workbench().document.node.clone();
    window.click_square(7, 2);
    let pasted = level(&window);
    assert_eq!(pasted.map.at(Square::new(8, 2)), Terrain::Wall);
    let twin = pasted.combatant(pasted.find_combatant("Ada 2").unwrap());
    assert_eq!((twin.start, twin.side.0), (Square::new(8, 3), 0));
    let objects: Vec<_> = pasted.objects.iter().map(|object| object.start).collect();
    assert_eq!(objects, [Square::new(0, 1), Square::new(7, 3)]);
    let zone = &pasted.zones[1];
    assert_eq!(
        (zone.area.from, zone.area.to),
        (Square::new(7, 2), Square::new(7, 3))
    );
    window.press_with_ctrl(Command::Undo);
    assert_eq!(window.workbench().document.node, before);
}
