//! What depends on the date or on a ship, and a server for the window's tests.

use std::sync::Arc;

use serde_json::json;

use super::action::{Action, Giver};
use super::follower::{Follower, ReplyTo};
use super::lobby;
use super::match_state::Match;
use super::room::Room;
use super::seat_view::SeatView;
use super::store::{Role, SeatRow, Store};
use super::terms::{Scenario, Terms};
use super::turn_clock::TurnClock;
use crate::ai::Computer;
use crate::battle::{Battle, Effort, Order, ParkedBattle, Seat};
use crate::generate::{DraftRecipe, Options};
use crate::level::tests::{for_seeds, random, scripts};
use crate::level::{KnownLevel, RuleId, SideId, Source, Squad};
use crate::online::{Refused, ShipTerms};

const RED: SideId = SideId(0);
const BLUE: SideId = SideId(1);

/// Starts a server that runs until the tests end, and returns its address.
#[cfg(feature = "game")]
pub fn serve(folder: &std::path::Path, url: Option<&str>) -> String {
    let options = super::Options {
        listen: "127.0.0.1:0".into(),
        data: folder.into(),
        site: None,
        url: url.map(|url| url.parse().unwrap()),
        max_matches: 100,
        test_dice: None,
    };
    let server = super::Server::open(options).unwrap();
    let address = server.address.to_string();
    std::thread::spawn(|| server.run());
    address
}

fn between_people(scenario: Scenario, pace: &str) -> Result<Match, Refused> {
    let request = json!({"seats": {"Red": "person", "Blue": "person"}, "pace": pace});
    let (terms, _) = Terms::new(
        &serde_json::from_value(request).unwrap(),
        scenario,
        None,
        1.into(),
    )?;
    Match::new(terms, 0)
}

fn ship(change: impl Fn(&mut serde_json::Value)) -> Scenario {
    let recipe = DraftRecipe::from(Options::usual(3).specification().first_draft());
    let sides = json!([{"name": "Red", "team": 1}, {"name": "Blue", "team": 2}]);
    let mut terms = json!({"recipe": recipe, "sides": sides, "fog": false});
    change(&mut terms);
    Scenario::Ship(serde_json::from_value::<ShipTerms>(terms).unwrap())
}

#[test]
fn a_side_is_abandoned_once_the_match_has_waited_long_enough_for_it() {
    for (pace, patience) in [("live", 600), ("slow", 259_200)] {
        let duel = Scenario::Level(include_str!("../../tests/duel.ron").into());
        let mut game = between_people(duel, pace).unwrap();
        game.apply(&Action::Join(BLUE), 0).unwrap();
        assert!(
            !game.is_abandoned(BLUE, 1_000_000),
            "it is Red that keeps the match waiting"
        );
        game.apply(&Action::Order(Order::End, Giver::Person), 1000)
            .unwrap();
        assert_eq!(
            [999, 1000].map(|time| game.is_abandoned(BLUE, time + patience)),
            [false, true]
        );
    }
}

#[test]
fn the_clock_runs_on_while_another_side_waits_even_with_only_the_status() {
    for (waiting, runs_on) in [(BLUE, true), (RED, false)] {
        let folder = tempfile::tempdir().unwrap();
        let store = Arc::new(Store::open(folder.path()).unwrap());
        let duel = Scenario::Level(include_str!("../../tests/duel.ron").into());
        let terms = Terms {
            clock: Some(60),
            ..between_people(duel, "live").unwrap().terms
        };
        let match_id = store.add_match(&terms, 0, &[]).unwrap();
        let mut room = Room::new(match_id, store);
        room.commit(&Action::Join(RED)).unwrap();
        let (outbox, _inbox) = tokio::sync::mpsc::channel(8);
        let seat = SeatRow {
            match_id,
            side: waiting,
            role: Role::Claimed,
        };
        let follower = Follower::new(Default::default(), seat, ReplyTo { id: 1, outbox }, true);
        room.followers.push(follower);
        room.note_absences(true);
        assert_eq!(room.clock.timed_side(), runs_on.then_some(RED));
    }
}

#[test]
fn a_squad_is_secret_until_the_battle_begins() {
    let told = |squad: &Squad| {
        let mut game = between_people(ship(|_| {}), "live").unwrap();
        game.apply(&Action::Squad(BLUE, squad.to_node().inline()), 0)
            .unwrap();
        let seat = SeatRow {
            match_id: 1,
            side: RED,
            role: Role::Claimed,
        };
        let view = SeatView {
            game: &game,
            clock: &TurnClock::default(),
            seat,
        };
        let level = lobby::final_level(&game.terms, &game.players).unwrap();
        assert_eq!(level.members(BLUE).count(), squad.members.len());
        (view.look(0), view.level().unwrap())
    };
    let squads = Squad::ready_made();
    assert!(squads.iter().all(|squad| told(squad) == told(&squads[0])));
}

#[test]
fn a_ship_that_no_skirmish_could_have_is_not_drawn() {
    for (path, wrong) in [
        ("/recipe/number", json!(4_000_000_000_u32)),
        ("/recipe/specification/teams", json!([900, 900])),
        ("/recipe/specification/points", json!(-1)),
        ("/recipe/extra_hp", json!([])),
        ("/sides/1/team", json!(1)),
        ("/sides/1/name", json!("two\nlines")),
    ] {
        let scenario = ship(|terms| *terms.pointer_mut(path).unwrap() = wrong.clone());
        assert_eq!(
            between_people(scenario, "live").err().map(|why| why.status),
            Some(Refused::ILLEGAL),
            "{path}"
        );
    }
}

#[test]
fn a_level_without_its_secrets_has_the_same_ids() {
    for_seeds(100, |seed| {
        let text = if seed % 2 == 0 {
            random::level(seed)
        } else {
            scripts::level(seed)
        };
        let level = Source::new("random", &text).load(&[]).unwrap();
        let rules = &level.house_rules;
        let is_on_rule = |rule: &RuleId| rules.rule(*rule).written.text == "On";
        let hidden: Vec<_> = (0..rules.all.len() as u16)
            .step_by(2)
            .map(RuleId)
            .filter(is_on_rule)
            .collect();
        let known = KnownLevel::new(&level, level.rivals(RED), &hidden)
            .read()
            .expect("it is a level");
        assert_eq!(
            known.house_rules.rule_messages.len(),
            rules.rule_messages.len()
        );
        for (id, rule) in rules.enabled_rules().filter(|(id, _)| !hidden.contains(id)) {
            let [mine, theirs] = [rule, known.house_rules.rule(id)].map(|rule| {
                let effects = format!("{:?}", rule.effects);
                Vec::from_iter(
                    ["TagId(", "CounterId(", "MessageId("]
                        .iter()
                        .flat_map(|id| effects.split(id).skip(1).map(|rest| rest[..2].to_owned())),
                )
            });
            assert_eq!(mine, theirs);
        }
        assert!(
            level
                .members(RED)
                .all(|who| known.combatant(who).start == level.combatant(who).start)
        );
    });
}

#[test]
fn a_battle_that_is_parked_after_every_order_plays_the_same() {
    for_seeds(20, |seed| {
        let text = if seed % 2 == 0 {
            random::level(seed)
        } else {
            scripts::level(seed)
        };
        let level = Arc::new(Source::new("random", &text).load(&[]).unwrap());
        let [mut kept, mut parked] = [(); 2].map(|()| Battle::seeded(level.clone(), seed));
        let mut computer = Computer::new(kept.view(), Effort::default());
        while kept.outcome().is_none() && kept.history().steps.len() < 60 {
            let order = computer.decide(Seat::Random, kept.view(), seed);
            parked = ParkedBattle::new(&parked).resume();
            assert_eq!(parked.view(), kept.view());
            assert_eq!(parked.order(order), kept.order(order));
        }
        assert_eq!(parked.history(), kept.history());
    });
}
