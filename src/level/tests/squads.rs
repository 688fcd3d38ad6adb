//! Tests squads, their prices and deployment.

use std::collections::BTreeSet;

use super::{Chance, for_seeds, mutated, reference, staged};
use crate::grid::Square;
use crate::level::squad::{ARMOURY, Item, Member, PRICES, Prices};
use crate::level::{CombatantId, Layer, Level, SideId, Source, Squad};
use crate::rules::DiceRoller;

fn random_squad(seed: u64) -> Squad {
    let mut dice = DiceRoller::new(seed);
    let size = dice.within(1..=Squad::MAX_MEMBERS as i32);
    Squad {
        name: "\"Quoted\" \\ squad".into(),
        about: String::new(),
        members: (0..size)
            .map(|place| Member::random(&mut dice, &format!("Zoë {place}")))
            .collect(),
    }
}

fn as_red(squad: &Squad) -> Level {
    let layer = Layer::Squad {
        side: "Red".into(),
        squad: squad.clone(),
    };
    let loaded = reference()
        .load_and_warn(&[layer], &[])
        .unwrap_or_else(|problems| panic!("{problems}"));
    assert_eq!(loaded.warnings.reports(), [""; 0]);
    loaded.level
}

#[test]
fn everything_on_offer_has_a_price_and_nothing_else_has() {
    assert_eq!(
        PRICES.0.keys().cloned().collect::<BTreeSet<_>>(),
        BTreeSet::from_iter(Item::all())
    );
    assert!(
        ARMOURY
            .roles
            .iter()
            .all(|role| PRICES.of_body(&role.profile) >= 10)
    );
}

#[test]
fn the_ready_made_squads_cost_the_same_and_between_them_use_every_role_and_all_the_gear() {
    let squads = Squad::ready_made();
    assert!(squads.len() >= 8);
    for squad in squads {
        assert_eq!(squad.points(), Squad::USUAL_POINTS, "{}", squad.name);
    }
    let members = || squads.iter().flat_map(|squad| &squad.members);
    for role in &ARMOURY.roles {
        assert!(
            members().any(|member| member.role == role.id),
            "{}",
            role.id
        );
    }
    for gear in ARMOURY.gear() {
        assert!(
            members().flat_map(Member::gear).any(|own| own == gear),
            "{gear:?}"
        );
    }
}

#[test]
fn a_member_costs_the_sum_of_its_parts_with_the_cheaper_weapon_at_a_quarter_and_extra_over_110() {
    let weapon = |id: &str| Item::Weapon(id.into());
    let prices = [
        (Item::Body, 10.0),
        (Item::HitPoint, 0.5),
        (Item::WeaponSkill, 3.0),
        (Item::ElitePoint, 0.5),
        (weapon("mule"), 8.0),
        (weapon("laser"), 40.0),
        (Item::Grenade("frag".into()), 7.0),
        (Item::Perk("quick".into()), 20.0),
    ];
    let member = Member {
        weapons: vec!["mule".into(), "laser".into()],
        grenades: vec!["frag".into(); 2],
        perks: vec!["quick".into()],
        skill: 9,
        toughness: 20,
        ..Member::plain("Ada", "deckhand", "")
    };
    // A deckhand's 50 hit points are 20 over a plain body's, and skill is counted from 5.
    let sum = 10 + 40 / 2 + 4 * 3 + 40 + 8 / 4 + 2 * 7 + 20;
    assert_eq!(
        Prices(prices.into()).of_member(&member),
        sum + (sum - 110) / 2
    );
}

#[test]
fn any_squad_survives_its_file_and_is_worth_the_same_in_a_level() {
    for_seeds(40, |seed| {
        let squad = random_squad(seed);
        assert_eq!(
            Squad::read(&Source::new("squad", &squad.to_node().to_ron())),
            Ok(squad.clone())
        );
        let level = as_red(&squad);
        let profiles: Vec<_> = level
            .members(SideId(0))
            .map(|who| level.combatant(who).profile.clone())
            .collect();
        assert_eq!(
            profiles,
            squad
                .members
                .iter()
                .map(Member::profile)
                .collect::<Vec<_>>()
        );
        let points = level.points(SideId(0));
        assert_eq!((points.total, points.is_rough), (squad.points(), false));
    });
}

#[test]
fn a_damaged_squad_file_never_panics() {
    for_seeds(400, |seed| {
        let text = mutated(
            &mut Chance::new(seed),
            &random_squad(seed).to_node().to_ron(),
        );
        match Squad::read(&Source::new("squad", &text)) {
            Ok(squad) => assert!(as_red(&squad).members(SideId(0)).count() == squad.members.len()),
            Err(problems) => assert!(problems.to_string().contains("squad")),
        }
    });
}

#[test]
fn a_scaled_squad_comes_close_to_its_points_and_never_passes_them() {
    for squad in Squad::ready_made() {
        assert_eq!(&squad.scaled_to(Squad::USUAL_POINTS, &PRICES), squad);
        for points in Squad::BUDGETS.step_by(50) {
            let scaled = squad.scaled_to(points, &PRICES);
            // With only one or two members, the steps between squads are large.
            let least = if points < 300 {
                points / 2
            } else {
                points * 9 / 10
            };
            assert!(
                (least..=points).contains(&scaled.points()),
                "{} at {points}: {}",
                squad.name,
                scaled.points()
            );
            assert_eq!(
                Squad::read(&Source::new("squad", &scaled.to_node().to_ron())),
                Ok(scaled)
            );
        }
    }
}

#[test]
fn a_sides_points_follow_edits_to_its_bodies_and_to_gear_that_has_no_listed_price() {
    let red = |sets: &[&str]| {
        reference()
            .load(&super::changes(sets))
            .unwrap()
            .points(SideId(0))
    };
    let usual = red(&[]);
    assert!(usual.is_rough, "the G3A3 is not in the armoury");
    let gain = red(&["combatants.Ada.hp=30"]).total - red(&["combatants.Ada.hp=10"]).total;
    let listed = 20.0 * PRICES.of(&Item::HitPoint);
    let most = listed * (1.0 + PRICES.of(&Item::ElitePoint));
    assert!((listed - 1.0..=most + 1.0).contains(&gain.into()), "{gain}");
    assert!(red(&["weapons.g3a3.damage=\"4d8\""]).total > usual.total);
    assert!(red(&["armour.vest.pv=1"]).total < usual.total);
}

#[test]
fn someone_is_deployed_only_on_free_floor_of_its_area_and_changes_places_with_a_friend() {
    let red = r#"(name: "Ada", at: (0, 0)), (name: "Cy", at: (1, 0)), (name: "Di", at: (5, 1))"#;
    let sets = [
        "sides.Red.deployment=(from: (0, 0), to: (3, 1))",
        "objects=[Cargo(at: (1, 1))]",
    ];
    let mut level = (*staged(
        &["..#...", "......"],
        red,
        r#"(name: "Bo", at: (3, 0))"#,
        &sets,
    ))
    .clone();
    let [ada, cy, di] = [0, 1, 2].map(CombatantId);
    for (x, y) in [(2, 0), (1, 1), (3, 0), (4, 0)] {
        assert!(!level.deploy(ada, Square::new(x, y)), "({x}, {y})");
    }
    assert!(
        !level.deploy(di, Square::new(0, 1)),
        "Di starts outside the area"
    );
    assert!(level.deploy(ada, Square::new(3, 1)) && level.deploy(cy, Square::new(3, 1)));
    assert_eq!(
        [ada, cy].map(|who| level.combatant(who).start),
        [Square::new(1, 0), Square::new(3, 1)]
    );
    assert_eq!(
        Level::read_spelt_out(&level.spelt_out()).0.sides,
        level.sides
    );
}
