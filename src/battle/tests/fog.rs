//! What a side can learn under fog, and what it cannot.

use super::{ADA, Match, RED, any_order, events, give};
use crate::battle::events::{LostSight, Moved, Sighted};
use crate::battle::queries::{movement, sight, track};
use crate::battle::{Battle, BattleEvent, Order, Seat, SightCache, View};
use crate::battle::{checks, preview};
use crate::grid::Square;
use crate::level::CombatantId;
use crate::level::tests::{Chance, for_seeds, random, staged};

const ED: CombatantId = CombatantId(1);

/// All the state that a view holds, and what the window and the computer work out from it.
fn facts(view: &View) -> String {
    format!(
        "{:?}",
        (
            view,
            SightCache::default().of_side(view),
            track::upcoming(view, 50),
            movement::moves(view)
        )
    )
}

fn markers(view: &View) -> Vec<LostSight> {
    sight::last_seen(view).collect()
}

#[test]
fn an_unseen_enemy_s_place_kit_and_health_make_no_difference() {
    for_seeds(60, |seed| {
        let mut chance = Chance::new(seed);
        // A random field, and beyond a wall the cell in which Gus waits.
        let mut field = random::map(&mut chance, 8, 6);
        for (x, y) in [(0, 0), (0, 5), (7, 1), (6, 4)] {
            field[y][x] = b'.';
        }
        let rows: Vec<_> = field
            .iter()
            .map(|row| format!("{}#.:", str::from_utf8(row).unwrap()))
            .collect();
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        let red = r#"(name: "Ada", at: (0, 0), template: "rifleman"), (name: "Bo", at: (0, 5), template: "breacher")"#;
        let sets = [
            "fog=true",
            chance.pick(&["gravity=0", "gravity=1"]),
            r#"rules.initiative_dice="2d10""#,
        ];
        let seat = chance.pick(&[
            Seat::Expert,
            Seat::Tactical,
            Seat::Recruit,
            Seat::Rush,
            Seat::Random,
        ]);
        let goal = r#"sides.Red.goals=[Kill("Gus")]"#;
        let sets = [&sets[..], &[goal][..chance.below(2)]].concat();
        let twins = [
            r#"at: (9, 0), hp: 5, weapons: ["laser"], armour: "powersuit""#,
            r#"at: (10, 5), hp: 90, weapons: ["knife", "omega"], grenades: ["frag"], size: 8"#,
        ];
        let [mut a, mut b] = twins.map(|gus| {
            let blue = format!(
                r#"(name: "Ed", at: (7, 1), template: "gunner"), (name: "Fay", at: (6, 4), template: "scout"),
                   (name: "Gus", {gus})"#
            );
            Match::new(Battle::seeded(staged(&rows, red, &blue, &sets), seed), vec![seat, Seat::Rush])
        });
        for _ in 0..80 {
            let one = a.battle.view_for(Some(RED));
            let other = b.battle.view_for(Some(RED));
            assert_eq!(facts(&one), facts(&other));
            let bytes =
                |game: &Match| serde_json::to_vec(&game.battle.knowledge(Some(RED))).unwrap();
            assert!(bytes(&a) == bytes(&b));
            let Some(decider) = a.battle.view().decider().copied() else {
                break;
            };
            if decider.side() == RED {
                assert_eq!(a.choice(), b.choice());
                for order in (0..10).map(|_| any_order(&mut chance, &one)) {
                    let preview = |view: &View| {
                        checks::check(view, order)
                            .map(|plan| (preview::forecast(view, &plan), plan))
                    };
                    assert_eq!(preview(&one), preview(&other));
                }
            }
            let order = if decider.id() == CombatantId(4) {
                Order::End
            } else {
                a.choice().unwrap()
            };
            assert_eq!(
                (a.battle.order(order), b.battle.order(order)),
                (Ok(()), Ok(()))
            );
        }
        assert_eq!(events(&a.battle, Some(RED)), events(&b.battle, Some(RED)));
    });
}

#[test]
fn a_side_sees_just_those_in_its_sight_and_darkness_aside_all_of_them() {
    for_seeds(100, |seed| {
        let mut game = Match::on(
            crate::level::tests::load(&random::level(seed), &["fog=true"]),
            seed,
        );
        for _ in 0..80 {
            let all = game.battle.view_for(None);
            let view = game.battle.view();
            let Some(side) = view.side else { break };
            assert_eq!(view.question(), None, "under fog, Ask answers by itself");
            for enemy in all.enemies_of(side) {
                let watchers =
                    all.party(|f| f.side() == side && all.map().in_sight(f.at(), enemy.at()));
                let plain = watchers
                    .iter()
                    .any(|watcher| !sight::conceals(&all, enemy.at(), watcher.at()));
                let shown = view.combatant(enemy.id()).is_some();
                assert!(
                    if shown { !watchers.is_empty() } else { !plain },
                    "{enemy:?}"
                );
            }
            game.step();
        }
    });
}

fn duel(map: &[&str], ed: &str, sets: &[&str]) -> Battle {
    let ada = r#"(name: "Ada", at: (0, 0), weapons: ["pistol"])"#;
    let ed = format!(r#"(name: "Ed", at: {ed}, hp: 999)"#);
    Battle::seeded(staged(map, ada, &ed, &[&["fog=true"], sets].concat()), 0)
}

#[test]
fn an_enemy_leaves_a_marker_where_it_was_last_in_sight() {
    let mut battle = duel(&[".....", "####.", "####.", "####."], "(3, 0)", &[]);
    give(&mut battle, "End, End, Move(to: (4, 3))");
    let view = battle.view_for(Some(RED));
    let at = Square::new(4, 0);
    assert_eq!(view.combatant(ED), None);
    assert_eq!(markers(&view), [LostSight { who: ED, at }]);
    let log = events(&battle, Some(RED));
    assert!(matches!(&log[log.len() - 2], BattleEvent::Move(Moved { path, .. }) if **path == [at]));
    assert_eq!(
        log.last(),
        Some(&BattleEvent::LostSight(LostSight { who: ED, at }))
    );
    give(&mut battle, "End, Move(to: (4, 0))");
    let view = battle.view_for(Some(RED));
    assert_eq!(
        (
            view.combatant(ED).map(|ed| ed.at()),
            sight::last_seen(&view).count()
        ),
        (Some(Square::new(4, 3)), 0)
    );
}

#[test]
fn a_walk_into_an_unseen_enemy_is_allowed_and_stops_short() {
    for to in ["(4, 0)", "(5, 0)"] {
        let mut battle = duel(&["....:."], "(4, 0)", &[]);
        assert_eq!(battle.view().combatant(ED), None);
        give(&mut battle, &format!("Move(to: {to})"));
        let ada = battle.view().combatant(ADA).unwrap();
        assert_eq!((ada.at(), ada.posture.walked), (Square::new(3, 0), 3));
        assert!(
            events(&battle, Some(RED)).contains(&BattleEvent::Sighted(Sighted {
                who: ED,
                at: Square::new(4, 0)
            }))
        );
    }
}

#[test]
fn ask_takes_the_best_defence_by_itself() {
    let mut battle = duel(&["......", "####.#", "####.#"], "(4, 0)", &[]);
    give(&mut battle, r#"Fire(target: "Ed", weapon: "pistol")"#);
    let ed = *battle.view_for(None).combatant(ED).unwrap();
    assert_eq!(
        (ed.at(), ed.health.hp, ed.initiative.score),
        (Square::new(4, 1), 999, 15)
    );
}

/// Two corridors, joined by a doorway that shows one square of each to the other.
const DOORWAY: [&str; 4] = [".......", "###.###", "###.###", "......."];

#[test]
fn an_enemy_glimpsed_on_one_square_of_its_run_is_in_the_log() {
    let mut battle = duel(&DOORWAY, "(1, 3)", &["combatants.Ada.at=(3, 0)"]);
    let at = Square::new(3, 3);
    for (run, times) in [
        ("End, End, Move(to: (5, 3))", 1),
        ("End, End, Move(to: (1, 3))", 2),
    ] {
        give(&mut battle, run);
        let log = events(&battle, Some(RED));
        assert_eq!(
            markers(&battle.view_for(Some(RED))),
            [LostSight { who: ED, at }]
        );
        assert!(log.ends_with(&[
            BattleEvent::Sighted(Sighted { who: ED, at }),
            BattleEvent::LostSight(LostSight { who: ED, at })
        ]));
        assert_eq!(
            log.iter()
                .filter(|event| matches!(event, BattleEvent::Sighted(_)))
                .count(),
            times
        );
    }
}

#[test]
fn every_marker_has_its_line_in_the_log() {
    for_seeds(100, |seed| {
        let mut game = Match::on(
            crate::level::tests::load(&random::level(seed), &["fog=true"]),
            seed,
        );
        for _ in 0..80 {
            game.step();
            for side in game.battle.level().side_ids() {
                let log = events(&game.battle, Some(side));
                for LostSight { who, at } in markers(&game.battle.view_for(Some(side))) {
                    let is_sighting = |event: &&BattleEvent| {
                        matches!(event, BattleEvent::Sighted(_) | BattleEvent::LostSight(_))
                    };
                    let last = log
                        .iter()
                        .filter(is_sighting)
                        .rfind(|event| event.subject() == Some(who));
                    assert_eq!(last, Some(&BattleEvent::LostSight(LostSight { who, at })));
                }
            }
        }
    });
}
