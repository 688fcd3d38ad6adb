//! Random rule sets, and what house rules give away under fog. `tests/cli` has each rule by itself.

use super::{BLUE, Match, RED, assert_sound, events, give, saved_and_resumed};
use crate::battle::Shock;
use crate::battle::queries::parameters;
use crate::battle::save::validity;
use crate::battle::{Battle, BattleEvent, DamageSource, Mode, Order, PushCause, Seat, json, words};
use crate::level::tests::{Chance, for_seeds, load, scripts, staged};
use crate::level::{CombatantId, SideId};

#[test]
fn soak_of_random_rule_sets() {
    for_seeds(400, |seed| {
        let mut game = Match::on(load(&scripts::level(seed), &[]), seed);
        let mut chance = Chance::new(seed);
        let level = game.battle.level().clone();
        for _ in 0..150 {
            assert_sound(&game.battle.view_for(None));
            let whole = game.battle.whole();
            if game.battle.is_in_mid_order() {
                // A save in the middle of an order holds the state from before it.
                if chance.one_in(10) {
                    assert_eq!(
                        saved_and_resumed(&game.battle).digest(),
                        game.battle.digest()
                    );
                }
            } else {
                assert!(validity::view_of(whole.state.clone(), whole).is_some());
            }
            if chance.one_in(20) {
                let who = CombatantId(chance.below(level.combatants.len()) as u16);
                let to = chance.pick(&Vec::from_iter(level.map.squares()));
                let _ = game.battle.order(chance.pick(&[
                    Order::RefereeMove { who, to },
                    Order::RefereeHp { who, hp: to.x },
                ]));
            } else if game.step().is_none() {
                break;
            }
        }
        assert_eq!(
            saved_and_resumed(&game.battle).digest(),
            game.battle.digest()
        );
        words::report(&game.battle);
        assert!(
            level
                .house_rules
                .all
                .iter()
                .all(|rule| !rule.description().contains("who:"))
        );
        for event in level
            .side_ids()
            .flat_map(|side| events(&game.battle, Some(side)))
        {
            json::event(&level, &event);
            words::plain(&level, &event);
        }
    });
}

#[test]
fn every_round_ends_whatever_the_rules_and_the_answers() {
    for_seeds(150, |seed| {
        let level = load(&scripts::level(seed), &["round_limit=2"]);
        let mut game = Match::new(Battle::seeded(level, seed), vec![Seat::Random; 4]);
        game.play(200_000);
        assert!(game.battle.outcome().is_some());
    });
}

#[test]
fn expert_plays_any_rule_set_legally() {
    for_seeds(16, |seed| {
        let battle = Battle::seeded(load(&scripts::level(4 * (seed / 4)), &[]), seed);
        let mut game = Match::new(battle, vec![Seat::Expert; 4]);
        game.play(8);
        assert_sound(&game.battle.view_for(None));
    });
}

#[test]
fn a_formula_s_words_are_those_of_the_json() {
    use {Mode::*, PushCause as Push};
    fn check<T: serde::Serialize + Copy>(all: &[T], label: fn(T) -> &'static str) {
        for &one in all {
            assert_eq!(serde_json::json!(one), label(one));
        }
    }
    check(DamageSource::ALL, DamageSource::label);
    check(
        &[Shot, Burst, Suppression, Throw, Strike, Split, Overbear],
        Mode::label,
    );
    check(
        &[
            Shock::Wound,
            Shock::Knockdown,
            Shock::Blast,
            Shock::Suppression,
            Shock::HouseRule,
        ],
        Shock::label,
    );
    let pushes = [
        Push::Recoil,
        Push::Blast,
        Push::Overbear,
        Push::Impact,
        Push::Collision,
        Push::Jet,
        Push::Breach,
        Push::HouseRule,
        Push::Drift,
    ];
    check(&pushes, PushCause::label);
}

/// Ed and Fay, of Blue, are behind a wall. Ed's first action is the third.
fn walled(ed: &str, rules: &str) -> Battle {
    let red = r#"(name: "Ada", at: (0, 0))"#;
    let blue = format!(
        r#"(name: "Ed", at: (4, 0), xyber: 1, {ed}), (name: "Fay", at: (5, 0), reserve: "r")"#
    );
    let rules = format!("house_rules={{{rules}}}");
    let sets = ["fog=true", r#"parameters={"seen": 0}"#, &rules];
    let mut battle = Battle::seeded(staged(&["..#...."], red, &blue, &sets), 0);
    give(&mut battle, "End, End, End");
    battle
}

#[test]
fn what_rules_do_out_of_sight_makes_no_difference_to_a_side() {
    let rules = r#""secret": On(event: ActionStart, when: "actor.has('spy')", once: true, then: [
            Tag(who: Actor, tag: "marked"), Hurt(who: Actor, damage: 1), Set(parameter: "seen", to: 5), Say("Psst."), Arrive("r")]),
        "remote": On(event: RoundStart, each: Target, when: "target.has('spy')", then: [Resupply(who: Target)]),
        "slow": Change(number: ActionCost, when: "actor.has('spy')", add: 1)"#;
    let [spy, plain] = [r#"tags: ["spy"]"#, r#"tags: ["spy2"]"#].map(|tags| walled(tags, rules));
    let known = |battle: &Battle, side: SideId| {
        let view = battle.view_for(Some(side));
        let values: Vec<_> = parameters::all(&view).map(|(_, value)| value).collect();
        let dice_aside = events(battle, Some(side))
            .into_iter()
            .filter(|event| !matches!(event, BattleEvent::Initiative(_)));
        (
            values,
            parameters::is_spent(&view, crate::level::RuleId(0)),
            dice_aside.collect::<Vec<_>>(),
        )
    };
    assert_eq!(known(&spy, RED), known(&plain, RED));
    assert_ne!(known(&spy, BLUE), known(&plain, BLUE));
    assert_eq!(known(&spy, BLUE).0, [crate::rules::Decimal::whole(5)]);
}

#[test]
fn a_team_shares_its_sight() {
    let text = r#"Level(version: 1, name: "Teams", fog: true, map: ["..#...."], sides: [
        (name: "Red", team: "T", combatants: [(name: "Ada", at: (0, 0))]),
        (name: "Blue", combatants: [(name: "Ed", at: (4, 0))]),
        (name: "Green", team: "T", combatants: [(name: "Gil", at: (6, 0))])])"#;
    let seen = |sets: &[&str]| {
        Battle::seeded(load(text, sets), 0)
            .view_for(Some(RED))
            .combatants()
            .count()
    };
    assert_eq!(seen(&[]), 3);
    assert_eq!(seen(&["sides.Green.team=None"]), 1);
}
