//! The preview of all that an order sets in motion, against what the order then does.

use std::sync::Mutex;

use super::previews::trial;
use super::{Match, any_order, orders};
use crate::battle::events::Thrown;
use crate::battle::{Battle, BattleEvent, Link, Order, Plan};
use crate::battle::{checks, preview};
use crate::level::Reaction;
use crate::level::tests::{Chance, for_seeds, load, random, staged};

/// Up to the drifts of any next round.
fn links(events: &[BattleEvent]) -> Vec<Link> {
    let this_round = events
        .iter()
        .take_while(|event| !matches!(event, BattleEvent::Round(_)));
    this_round.filter_map(Link::of).collect()
}

#[test]
fn whatever_an_order_sets_in_motion_is_a_branch_of_its_preview() {
    let all = Mutex::new(Vec::new());
    for_seeds(160, |seed| {
        let mut level = (*load(&random::tame(seed), &["fog=false", "gravity=0"])).clone();
        if level.has_physics() {
            level.rules.switch_momentum(true);
        }
        for combatant in &mut level.combatants {
            combatant.profile.reaction = Reaction::Never;
        }
        let mut game = Match::on(level.into(), seed);
        let mut chance = Chance::new(seed);
        for _ in 0..40 {
            game.play(usize::from(chance.one_in(3)));
            let view = game.battle.view().clone();
            let has_chain = |plan: &Plan| match plan {
                Plan::Attack(attack) => !attack.mode.is_strike(),
                plan => matches!(plan, Plan::Jet(_)) || preview::forecast(&view, plan).is_some(),
            };
            let planned =
                |order: Order| Some((order, checks::check(&view, order).ok().filter(has_chain)?));
            let Some((order, plan)) = (0..50).find_map(|_| planned(any_order(&mut chance, &view)))
            else {
                continue;
            };
            let shown = preview::consequences(&view, &plan);
            let total: f64 = shown.branches.iter().map(|branch| branch.chance).sum();
            assert!((total - 1.0).abs() < 1e-6, "{order:?}: {total}");

            let events = trial(&mut game.battle, order);
            let scatters = |event: &_| matches!(event, BattleEvent::Throw(Thrown { at, lands, .. }) if at != lands);
            if shown.samples.is_none() && !events.iter().any(scatters) {
                let happened = links(&events);
                let was_shown = shown.branches.iter().any(|branch| branch.links == happened);
                assert!(
                    was_shown,
                    "{order:?}\n{happened:#?}\n{:#?}",
                    shown.branches[0]
                );
                all.lock().unwrap().extend(happened);
            }
        }
    });
    let all = all.into_inner().unwrap();
    let count = |is_kind: fn(&Link) -> bool| all.iter().filter(|link| is_kind(link)).count();
    assert!(count(|link| matches!(link, Link::Collision(_))) > 100);
    assert!(count(|link| matches!(link, Link::Breach(_))) > 5);
    assert!(count(|link| matches!(link, Link::Blast(_))) > 100);
}

#[test]
fn each_branch_comes_as_often_as_its_preview_says() {
    const BATTLES: u64 = 4000;
    let sets = [
        "gravity=0",
        "rules.impact_push=true",
        "rules.collisions=true",
        r#"objects=[Cargo(at: (6, 0), mass: 30), Canister(at: (9, 0), grenade: "frag"), Pane(at: (11, 0))]"#,
    ];
    let ada = r#"(name: "Ada", at: (3, 0), weapons: ["mule"], skills: {"smg": 6})"#;
    let level = staged(
        &["............"],
        ada,
        r#"(name: "Ed", at: (8, 0), hp: 20)"#,
        &sets,
    );
    let order = orders(
        &level,
        r#"Fire(target: "Cargo 1", weapon: "mule", burst: true)"#,
    )[0];
    let mut battle = Battle::seeded(level, 0);
    let shown = preview::consequences(battle.view(), &checks::check(battle.view(), order).unwrap());
    assert!(shown.samples.is_none() && shown.branches.len() > 10);

    let mut counts = vec![0; shown.branches.len()];
    for seed in 0..BATTLES {
        battle.reseed(seed);
        let happened = links(&trial(&mut battle, order));
        counts[shown
            .branches
            .iter()
            .position(|branch| branch.links == happened)
            .unwrap()] += 1;
    }
    for (branch, count) in shown.branches.iter().zip(counts) {
        let expected = branch.chance * BATTLES as f64;
        // Four standard errors, and a little more for the rarest.
        assert!(
            (f64::from(count) - expected).abs() < 4.0 * expected.sqrt() + 2.0,
            "{count} for {branch:?}"
        );
    }
}
