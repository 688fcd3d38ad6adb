//! These tests play voyages stage by stage. Referee orders decide the battles whose results matter.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::autopilot::Autopilot;
use super::news::{LootKind, Tone};
use super::script::Scene;
use super::{Difficulty, Injury, Market, Script, Stage, Voyage};
use crate::battle::{Battle, Effort, Order, Seat};
use crate::level::squad::{Gear, Member};
use crate::level::tests::{Chance, for_seeds, mutated};
use crate::level::{SideId, Source, Squad};
use crate::rules::DiceRoller;

const PILOT: Autopilot = Autopilot {
    seat: Seat::Tactical,
    effort: Effort::MODEST,
};

/// Starts a voyage of two legs, on which every win pays 10 scrap. Ada and Bo are deckhands with 50 hit points.
fn short_voyage(deaths: i32, events: &str) -> Voyage {
    short_voyage_with(&format!("deaths: {deaths}"), events)
}

fn short_voyage_with(terms: &str, events: &str) -> Voyage {
    let reward = |risk| format!(r#""{risk}": (name: "Cash", risk: {risk}, gives: [Scrap(10)]),"#);
    let text = format!(
        r#"Voyage(version: 1, name: "Short", scrap: 5, legs: [200, 200], difficulties: (normal: ({terms}, reprieves: 1)),
            rewards: {{{}}}, events: {{{events}}},
            finale: Level(version: 1, name: "End", map: ["........", "........"], sides: [
                (name: "Crew", combatants: [(name: "Stand-in", at: (0, 0))]), (name: "Foe", combatants: [(name: "Ada", at: (7, 0))])]))"#,
        ["Light", "Even", "Heavy"].map(reward).concat()
    );
    let script =
        Script::read(&Source::new("short", &text)).unwrap_or_else(|problems| panic!("{problems}"));
    let crew = Squad {
        name: "Pair".into(),
        about: String::new(),
        members: ["Ada", "Bo"]
            .map(|name| Member::plain(name, "deckhand", "mule"))
            .into(),
    };
    let mut voyage = Voyage::begin(script.into(), &crew, Difficulty::Normal, false, 1);
    for stop in voyage.chart.legs.iter_mut().flatten() {
        stop.mission = crate::generate::Mission::Brawl;
    }
    voyage
}

/// Plays the next battle by setting the party's hit points, and then putting the enemy out if `is_won` is true.
fn fight(voyage: &mut Voyage, hit_points: &[i32], is_won: bool) {
    voyage.board(1);
    let level = Arc::new(voyage.level(1).unwrap());
    let mut battle = Battle::seeded(level.clone(), 0);
    let party = level.members(SideId(0)).zip(hit_points.iter().copied());
    for (who, hp) in party.chain(
        level
            .members(SideId(1))
            .filter(|_| is_won)
            .map(|who| (who, 0)),
    ) {
        battle.order(Order::RefereeHp { who, hp }).unwrap();
    }
    voyage.debrief(&battle);
}

fn starting_hit_points(voyage: &Voyage) -> Vec<i32> {
    let level = voyage.level(1).unwrap();
    level
        .members(SideId(0))
        .map(|who| level.combatant(who).profile.hp)
        .collect()
}

#[test]
fn a_win_brings_its_reward_salvage_and_experience_and_a_third_of_each_wound_lasts() {
    let mut voyage = short_voyage(0, "");
    fight(&mut voyage, &[20, 0], true);
    assert_eq!((voyage.scrap, voyage.hold.len(), voyage.leg()), (15, 1, 1));
    assert!(voyage.crew.iter().all(|hand| hand.experience == 2));
    assert_eq!(starting_hit_points(&voyage), [50 - 30 / 3, 50 - 50 / 3]);
}

#[test]
fn a_wound_is_healed_by_scrap_or_by_missing_a_battle_but_someone_must_go() {
    let mut voyage = short_voyage(0, "");
    fight(&mut voyage, &[20, 0], true);
    voyage.patch_up(0);
    assert_eq!((voyage.scrap, voyage.crew[0].wounds), (15 - 10 / 2, 0));
    voyage.toggle_rest(1);
    voyage.toggle_rest(0);
    assert_eq!(starting_hit_points(&voyage), [50]);
    fight(&mut voyage, &[50], true);
    assert_eq!(starting_hit_points(&voyage), [50, 50]);
    assert_eq!(
        voyage
            .crew
            .iter()
            .map(|hand| hand.experience)
            .collect::<Vec<_>>(),
        [4, 2]
    );
}

#[test]
fn only_the_fallen_are_injured_and_only_surgery_cures_them() {
    let mut voyage = short_voyage_with("deaths: 0, injuries: 100", "");
    fight(&mut voyage, &[20, 0], true);
    let injuries = |voyage: &Voyage| [0, 1].map(|hand| voyage.crew[hand].injuries.len());
    assert_eq!(injuries(&voyage), [0, 1]);
    let news = voyage.news.clone().unwrap();
    let tones: Vec<_> = news.fates.iter().map(|fate| fate.tone).collect();
    assert_eq!(tones, [Tone::Wounded, Tone::Injured]);
    assert!(matches!(
        [&news.loot[0].kind, &news.loot[1].kind],
        [LootKind::Gear(_), LootKind::Scrap]
    ));
    voyage.patch_up(1);
    voyage.toggle_rest(1);
    fight(&mut voyage, &[40], true);
    voyage.scrap = Voyage::SURGERY - 1;
    voyage.cure_injury(1);
    assert_eq!(injuries(&voyage), [0, 1]);
    voyage.scrap = Voyage::SURGERY;
    voyage.cure_injury(0);
    voyage.cure_injury(1);
    assert_eq!((injuries(&voyage), voyage.scrap), ([0, 0], 0));
}

#[test]
fn each_injury_weakens_its_bearer_in_the_next_battle() {
    let mut voyage = short_voyage(0, "");
    let figures = |voyage: &Voyage| {
        let level = voyage.level(1).unwrap();
        let of = |who| {
            let profile = &level.combatant(who).profile;
            [
                profile.speed,
                profile.skills["smg"],
                profile.hp,
                profile.action_cost,
            ]
        };
        level.members(SideId(0)).map(of).collect::<Vec<_>>()
    };
    let whole = figures(&voyage);
    voyage.crew[1].injuries = Injury::iter().collect();
    let [speed, skill, hp, action_cost] = whole[1];
    assert_eq!(
        figures(&voyage),
        [whole[0], [speed - 2, skill - 3, hp - 10, action_cost + 4]]
    );
    assert_eq!(voyage.crew[1].hp(), hp - 10);
}

#[test]
fn an_event_has_the_picture_that_it_names_or_else_that_of_its_id() {
    let event = |id, picture| {
        format!(
            r#""{id}": (title: "T", text: "T", {picture} choices: [(label: "Go", says: "S")]),"#
        )
    };
    let events = [
        event("comet", "picture: Flare,"),
        event("hot_hulk", ""),
        event("other", ""),
    ];
    let voyage = short_voyage(0, &events.concat());
    let pictures: Vec<_> = voyage
        .script
        .events
        .values()
        .map(|event| event.picture)
        .collect();
    assert_eq!(pictures, [Scene::Flare, Scene::HotHulk, Scene::Space]);
}

#[test]
fn the_sample_of_version_2_opens_with_its_injuries_and_its_debrief() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/samples/voyage-v2.voyage"
    );
    let mut voyage = Voyage::read(&Source::read(path.as_ref()).unwrap()).unwrap();
    assert!(voyage.crew.iter().any(|hand| !hand.injuries.is_empty()));
    let news = voyage.news.take().unwrap();
    assert!(news.picture.is_some() && news.fates.iter().any(|fate| fate.tone == Tone::Injured));
    PILOT.sail(&mut voyage).unwrap();
    assert!(voyage.is_over());
}

#[test]
fn the_dead_stay_dead_and_a_voyage_with_nobody_left_is_lost() {
    let mut voyage = short_voyage(100, "");
    fight(&mut voyage, &[0, 50], true);
    assert_eq!(
        (&*voyage.dead[0].member.name, &*voyage.crew[0].member.name),
        ("Ada", "Bo")
    );
    fight(&mut voyage, &[0], false);
    assert_eq!((voyage.stage, voyage.reprieves), (Stage::Lost, 0));
}

#[test]
fn a_retreat_pays_nothing_and_one_defeat_too_many_ends_the_voyage() {
    let mut voyage = short_voyage(0, "");
    let before = voyage.enemy_points(1, 1);
    fight(&mut voyage, &[], false);
    assert_eq!(voyage.enemy_points(1, 1), before * 85 / 100);
    assert_eq!(
        (&voyage.stage, voyage.scrap, voyage.leg()),
        (&Stage::Port, 5, 1)
    );
    fight(&mut voyage, &[], false);
    assert_eq!(voyage.stage, Stage::Lost);
}

#[test]
fn the_finale_is_tried_again_until_it_is_won_even_with_a_namesake_aboard() {
    let mut voyage = short_voyage(0, "");
    fight(&mut voyage, &[], true);
    fight(&mut voyage, &[], true);
    fight(&mut voyage, &[20], false);
    assert!(voyage.is_at_finale() && voyage.is_in_port());
    assert_eq!(starting_hit_points(&voyage), [40, 50]);
    fight(&mut voyage, &[], true);
    assert_eq!(voyage.stage, Stage::Won);
}

#[test]
fn four_experience_earns_one_promotion_which_counts_in_the_next_battle() {
    let mut voyage = short_voyage(0, "");
    fight(&mut voyage, &[], true);
    assert_eq!(voyage.promotions(0), []);
    fight(&mut voyage, &[], true);
    let perk = voyage.promotions(0).remove(0);
    voyage.promote(0, &perk);
    voyage.promote(0, &perk);
    let rules = voyage.level(1).unwrap().house_rules.all;
    assert_eq!(
        rules.iter().map(|rule| &rule.name).collect::<Vec<_>>(),
        [&perk.name()]
    );
    assert_eq!(
        (
            voyage.crew[0].member.perks.len(),
            voyage.promotions(0).len()
        ),
        (1, 0)
    );
}

#[test]
fn gear_changes_hands_without_being_lost_and_nothing_is_bought_on_credit() {
    let mut voyage = short_voyage(0, "");
    let laser = Gear::Weapon("laser".into());
    voyage.market.gear = vec![laser.clone()];
    voyage.buy(0);
    voyage.hire();
    assert_eq!(
        (voyage.hold.len(), voyage.crew.len(), voyage.scrap),
        (0, 2, 5)
    );
    voyage.scrap = Market::price(&laser);
    voyage.buy(0);
    voyage.equip(1, 0);
    assert_eq!(
        (voyage.scrap, &voyage.crew[1].member.weapons[0]),
        (0, &"laser".to_owned())
    );
    assert_eq!(voyage.hold, [Gear::Weapon("mule".into())]);
}

#[test]
fn an_event_comes_once_refuses_what_cannot_be_paid_for_and_its_alarm_lasts_one_battle() {
    let mut voyage = short_voyage(
        0,
        r#""toll": (title: "Toll", text: "Pay.", choices: [
            (label: "Pay", says: "Paid.", gives: [Scrap(-16)]), (label: "Run", says: "Ran.", gives: [Alarm(50), Recruit("drone")])])"#,
    );
    let calm = voyage.enemy_points(1, 1);
    fight(&mut voyage, &[], true);
    voyage.choose(0);
    assert_eq!(
        (&voyage.stage, voyage.scrap),
        (&Stage::Event("toll".into()), 15)
    );
    voyage.choose(1);
    assert_eq!(
        (voyage.enemy_points(1, 1), &*voyage.crew[2].member.role),
        (calm * 3 / 2, "drone")
    );
    fight(&mut voyage, &[], true);
    assert!(voyage.is_in_port());
    assert_eq!(
        voyage
            .level(1)
            .unwrap()
            .combatants
            .last()
            .unwrap()
            .profile
            .hp,
        30
    );
}

#[test]
fn two_players_each_command_their_own_side_of_one_team() {
    let script = Arc::new(Script::built_in().next().unwrap());
    let mut voyage = Voyage::begin(script, &Squad::ready_made()[1], Difficulty::Easy, true, 3);
    for leg in [0, voyage.chart.legs.len()] {
        voyage.course.resize(
            leg,
            super::Visit {
                lane: 1,
                is_won: true,
            },
        );
        let level = voyage.level(1).unwrap();
        assert_eq!(
            voyage.seats(&level, Seat::Person),
            [Seat::Person, Seat::Person, Seat::Tactical]
        );
        assert!(level.are_friends(SideId(0), SideId(1)));
        for (place, hand) in voyage.crew.iter().enumerate() {
            let combatant = level.combatant(voyage.combatant(&level, place).unwrap());
            assert_eq!(
                (&combatant.name, combatant.side.index()),
                (&hand.member.name, place % 2)
            );
        }
    }
}

#[test]
fn a_voyage_that_is_stored_and_read_at_every_step_goes_as_one_that_is_not() {
    let script = Arc::new(Script::built_in().next().unwrap());
    for_seeds(4, |seed| {
        let mut dice = DiceRoller::new(seed);
        let crew = dice.pick(Squad::ready_made());
        let mut voyage = Voyage::begin(
            script.clone(),
            crew,
            *dice.pick(Difficulty::ALL),
            dice.chance(50),
            seed,
        );
        while !voyage.is_over() {
            let mut resumed = Voyage::read(&Source::new("voyage", &voyage.text())).unwrap();
            PILOT.step(&mut resumed, &mut dice.clone()).unwrap();
            PILOT.step(&mut voyage, &mut dice).unwrap();
            assert_eq!(resumed.text(), voyage.text());
        }
    });
}

#[test]
fn a_cut_altered_or_newer_file_is_refused_with_the_reason() {
    let text = short_voyage(0, "").text();
    let fault = |text: &str| Voyage::read(&Source::new("mine.voyage", text)).unwrap_err();
    assert!(fault(&text[..text.len() / 2]).contains("mine.voyage is a damaged voyage"));
    assert!(fault(&text.replace("\"scrap\":5", "\"scrap\":500")).contains("altered"));
    assert!(fault(&text.replace("voyage\":2", "voyage\":3")).contains("needs a newer Driftfire"));
    assert!(Voyage::read(&Source::new("mine.voyage", &text.replace('\n', "\r\n"))).is_ok());
}

#[test]
fn a_damaged_script_never_panics() {
    let text = include_str!("../../assets/voyages/long_haul.ron");
    for_seeds(100, |seed| {
        match Script::read(&Source::new(
            "script",
            &mutated(&mut Chance::new(seed), text),
        )) {
            Ok(script) => {
                let voyage = Voyage::begin(
                    script.into(),
                    &Squad::ready_made()[0],
                    Difficulty::Hard,
                    false,
                    seed,
                );
                assert_eq!(
                    Voyage::read(&Source::new("voyage", &voyage.text()))
                        .unwrap()
                        .chart,
                    voyage.chart
                );
            }
            Err(problems) => assert!(problems.to_string().contains("script")),
        }
    });
}

#[test]
fn the_sample_of_version_1_opens_in_mid_battle_and_can_be_played_to_its_end() {
    let mut voyage = Voyage::read(&Source::new(
        "sample",
        include_str!("../../tests/samples/voyage-v1.voyage"),
    ))
    .unwrap();
    let Stage::Aboard {
        save: Some(save), ..
    } = &voyage.stage
    else {
        panic!("it was saved in a battle");
    };
    let battle = crate::battle::Save::read(&Source::new("sample", save))
        .unwrap()
        .battle;
    assert!(voyage.leg() > 0 && battle.outcome().is_none());
    voyage.debrief(&battle);
    PILOT.sail(&mut voyage).unwrap();
    assert!(voyage.is_over());
}
