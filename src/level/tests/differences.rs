//! Tests the descriptions of how levels differ, and the list of fields that can be varied.

use super::load;
#[cfg(feature = "game")]
use super::reference;
#[cfg(feature = "game")]
use crate::level::Override;
use crate::level::Source;
#[cfg(feature = "game")]
use crate::level::paths::{Values, owners};
#[cfg(feature = "game")]
use crate::rules::Decimal;

const DECK: &str = r#"Level(
    version: 1, name: "Deck", map: ["......", "......"],
    gravity_zones: [(name: "Lock", from: (0, 0), to: (1, 1), g: 0)],
    objects: [Cargo(at: (3, 0), name: "Piano")],
    parameters: {"heat": 2},
    house_rules: {"slow": Change(number: Speed, add: -1), "hot": Change(number: Damage, add: "heat")},
    sides: [
        (name: "Red", goals: [All([Survive(rounds: 3), Hold(from: (2, 0), to: (2, 1), rounds: 2)])],
            combatants: [(name: "Ada", at: (0, 0), template: "rifleman", hp: 30)]),
        (name: "Blue", combatants: [(name: "Bo", at: (5, 1), skills: {"rifle": 1})]),
    ],
)"#;

#[test]
fn each_kind_of_change_is_told_in_words() {
    for (change, told) in [
        ("fog=true", "The level's fog goes from false to true."),
        (
            r#"map=["....#.", "....#."]"#,
            "Floor becomes wall at (4, 0), (4, 1).",
        ),
        (
            r#"map=["......", "......", "......"]"#,
            "The map goes from 6 × 2 to 6 × 3.",
        ),
        (
            "gravity_zones.Lock.g=0.5",
            "Zone Lock: gravity goes from 0 to 0.5.",
        ),
        (
            "gravity_zones=[]",
            "Zone Lock, of 0 g from (0, 0) to (1, 1), is removed.",
        ),
        (
            "objects.Piano.at.1=1",
            "Object Piano: square goes from (3, 0) to (3, 1).",
        ),
        (
            "rules.leftover_die=false",
            "Rule: leftover die goes from true to false.",
        ),
        (
            "weapons.g3a3.recoil=10",
            "Weapon g3a3: recoil goes from 40 to 10.",
        ),
        (
            "combatants.Ada.hp=31",
            "Combatant Ada: hit points go from 30 to 31.",
        ),
        (
            "combatants.Bo.skills.rifle=2",
            "Combatant Bo: skills rifle goes from 1 to 2.",
        ),
        ("parameters.heat=3", "Parameter heat: it goes from 2 to 3."),
        (
            "house_rules.slow.add=-2",
            "House rule slow: add goes from -1 to -2.",
        ),
        (
            "house_rules.slow.enabled=false",
            "House rule slow: enabled goes from true to false.",
        ),
        (
            r#"house_rules={"hot": Change(number: Damage, add: "heat"), "slow": Change(number: Speed, add: -1)}"#,
            "The house rules are listed in another order.",
        ),
        (
            "sides.Blue.goals=[Survive(rounds: 4)]",
            "Side Blue: goals go from [] to [Survive(rounds: 4)].",
        ),
    ] {
        assert_eq!(load(DECK, &[]).differences(&load(DECK, &[change])), [told]);
    }
}

#[test]
fn a_level_that_is_only_written_otherwise_is_the_same() {
    let commented = DECK.replace("add: -1", "/* a little */ add: -1");
    let spelt = load(
        &commented,
        &[
            "fog=false",
            "weapons.g3a3.recoil=40",
            "house_rules.slow.enabled=true",
        ],
    );
    assert!(load(DECK, &[]).differences(&spelt).is_empty());
    assert_eq!(load(DECK, &[]).fingerprint(), spelt.fingerprint());
}

#[test]
fn a_path_reaches_a_goal_by_its_place_or_its_kind() {
    let wanted = load(&DECK.replace("rounds: 2", "rounds: 5"), &[]);
    for path in ["0.1", "All.Hold", "0.Hold"] {
        assert_eq!(
            load(DECK, &[&format!("sides.Red.goals.{path}.rounds=5")]),
            wanted,
            "{path}"
        );
    }
    for (change, cause) in [
        ("sides.Red.goals.1.rounds=5", "numbered from 0 to 0"),
        ("goals.Red.0.rounds=5", "a goal belongs to its side"),
        ("sides.Blue.goals.0.rounds=5", "`goals` is empty"),
    ] {
        let problems = Source::new("deck", DECK)
            .load(&[change.parse().unwrap()])
            .unwrap_err();
        assert!(problems.to_string().contains(cause), "{problems}");
    }
}

#[test]
#[cfg(feature = "game")]
fn every_field_that_is_offered_takes_its_own_value_and_shows_another_as_a_difference() {
    let boarding = Source::built_in()
        .find(|source| source.label == "boarding")
        .unwrap();
    let mut paths = Vec::new();
    for source in [Source::new("deck", DECK), reference(), boarding] {
        let (level, document) = source.load_document(&[], &[]).unwrap();
        let fields = owners(&document, &level)
            .into_iter()
            .flat_map(|owner| owner.fields);
        for (place, field) in fields.enumerate() {
            paths.push(field.path.clone());
            let Values::Numbers { now, limits, .. } = field.values else {
                continue;
            };
            if place % 3 != 0 && source.label != "deck" {
                continue;
            }
            let with = |value: Decimal| {
                let change = Override {
                    path: field.path.clone(),
                    value: value.to_string(),
                };
                source
                    .read_changed(document.clone(), &[change])
                    .map(|(level, _)| level)
            };
            let same = with(now).unwrap_or_else(|problems| panic!("{problems}"));
            let other = Decimal(now.0 + Decimal::SCALE).min(limits[1]);
            if let Some(changed) = with(other).ok().filter(|changed| *changed != same) {
                assert!(!same.differences(&changed).is_empty(), "{}", field.path);
            }
        }
    }
    for path in [
        "sides.Red.goals.0.1.rounds",
        "house_rules.slow.add",
        "house_rules.cut_gravity.then.0.g",
        "parameters.heat",
        "objects.Piano.mass",
        "gravity_zones.Lock.g",
        "weapons.g3a3.recoil",
        "fog",
    ] {
        assert!(paths.contains(&path.into()), "{path}");
    }
}
