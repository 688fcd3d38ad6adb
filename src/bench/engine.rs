//! Benchmarks of the lab, the largest level, and exact odds.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::workloads::{largest, load, memory, reference, spread, tiled, timed};
use crate::ai::Computer;
use crate::battle::{Battle, CombatantState, Effort, Order, Seat};
use crate::battle::{checks, preview};
use crate::lab::{LevelSetup, Progress, Study};
use crate::level::{Level, ObjectId, Pack, Source};

/// House rules are timed over this many battles.
const BATTLES: u64 = 1500;

struct Timing {
    ms: f64,
    actions: f64,
}

/// Times a study of a level, and returns the best of three runs.
fn study(name: &str, level: &Arc<Level>, games: u64, threads: usize) -> Timing {
    let study = Study {
        versions: vec![LevelSetup {
            level: level.clone(),
            seats: Vec::new(),
            abstention: None,
        }],
        keeps_heat: true,
        measures: Vec::new(),
        effort: Effort::default(),
        first_seed: 0,
        games,
        threads: NonZeroUsize::new(threads),
    };
    let run = |_| {
        let (findings, ms) = timed(|| study.run(&Progress::default()));
        let tally = &findings.tallies[0];
        (ms, tally.actions as f64, tally.digest)
    };
    let (ms, actions, digest) = (0..3)
        .map(run)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .expect("three runs");
    println!(
        "{name}, {games} battles, {threads} threads: {:.2} s, {:.0} actions a second, digest {digest:016x}",
        ms / 1e3,
        actions / ms * 1e3
    );
    Timing { ms, actions }
}

pub fn lab() {
    let level = load(&reference(), &[]);
    let one = study("reference", &level, 10_000, 1);
    let two = study("reference", &level, 10_000, 2);
    println!(
        "two threads are {:.2} times as fast as one; peak memory {}",
        one.ms / two.ms,
        memory("VmHWM")
    );
    let tenfold = study(
        "ten times the combatants and area",
        &load(&tiled(120, 32, 10), &[]),
        40,
        1,
    );
    println!(
        "one action costs {:.1} times as much there",
        (tenfold.ms / tenfold.actions) / (one.ms / one.actions)
    );
}

/// Compares the cost of the same battles with some house rules and with none.
pub fn house_rules() {
    let ten_rules = Source::new("ten_rules", include_str!("../../benches/ten_rules.ron"));
    let overwatch = Source::new(
        "overwatch",
        include_str!("../../assets/packs/overwatch.ron"),
    );
    let luck = Source::new("luck", include_str!("../../assets/packs/luck.ron"));
    let heat = Source::new("heat", include_str!("../../assets/packs/heat.ron"));
    let spacers = Source::new("spacers", include_str!("../../assets/packs/spacers.ron"));
    for (level, pack) in [
        ("reference", &ten_rules),
        ("billiards", &ten_rules),
        ("reference", &overwatch),
        ("reference", &luck),
        ("reference", &heat),
        ("billiards", &spacers),
    ] {
        let source = Source::built_in()
            .find(|source| source.label == level)
            .expect("it is built in");
        let layer = crate::level::Layer::Pack(Pack::read(pack.clone()).expect("it is a pack"));
        let ruled = source.load_and_warn(&[layer], &[]).expect("it fits").level;
        let levels = [
            ("no rules", load(&source, &[])),
            (&*pack.label, ruled.into()),
        ];
        let [plain, ruled] = levels.each_ref().map(|(name, loaded)| {
            let timing = study(&format!("{level}, {name}"), loaded, BATTLES, 1);
            timing.ms / timing.actions
        });
        let [plain_orders, ruled_orders] =
            levels.map(|(_, loaded)| ms_to_replay_an_action(&loaded));
        println!(
            "an action costs {:.2} times as much, or {:.2} times if the computer took no longer to choose",
            ruled / plain,
            1.0 + (ruled_orders - plain_orders) / plain
        );
    }
}

/// Times the orders of `tactical`'s battles without the choosing of them, as the best of three runs.
fn ms_to_replay_an_action(level: &Arc<Level>) -> f64 {
    let mut battle = Battle::without_history(level.clone());
    let mut computer = Computer::new(battle.view(), Effort::default());
    let mut actions = 0;
    let record = |seed| {
        battle.reseed(seed);
        let mut orders = Vec::new();
        while battle.outcome().is_none() {
            let order = computer.decide(Seat::Tactical, battle.view(), seed);
            battle
                .order(order)
                .expect("the computer gives legal orders");
            orders.push(order);
        }
        actions += battle.actions();
        (seed, orders)
    };
    let battles: Vec<_> = (0..BATTLES).map(record).collect();
    let mut replay = || {
        for (seed, orders) in &battles {
            battle.reseed(*seed);
            for &order in orders {
                battle.order(order).expect("the battle goes as before");
            }
        }
    };
    let best = (0..3)
        .map(|_| timed(&mut replay).1)
        .fold(f64::MAX, f64::min);
    best / actions as f64
}

pub fn limits() {
    let source = largest();
    for fog in ["fog=false", "fog=true"] {
        let (mut battle, ms) = timed(|| Battle::seeded(load(&source, &[fog]), 0));
        println!(
            "256 × 256 with {} combatants, {fog}: loads in {ms:.0} ms",
            battle.level().combatants.len()
        );
        let mut computer = Computer::new(battle.view(), Effort::default());
        let decide = |_| {
            timed(|| {
                battle
                    .order(computer.decide(Seat::Tactical, battle.view(), 0))
                    .expect("it is legal")
            })
            .1
        };
        println!(
            "  a decision, with its resolution: {}",
            spread((0..2000).map(decide).collect())
        );
    }
}

pub fn odds() {
    let worst = [
        r#"weapons.g3a3.damage="20d100""#,
        "weapons.g3a3.burst=50",
        "weapons.g3a3.magazine=50",
        "weapons.g3a3.recoil=1",
        "combatants.Eli.hp=10000",
    ];
    for (name, sets, runs) in [
        ("a burst of 10", &[][..], 200),
        ("50 rounds of 20d100 against 10,000 hit points", &worst, 1),
    ] {
        let level = load(
            &reference(),
            &[&["combatants.Eli.at=(6, 12)"], sets].concat(),
        );
        let [shooter, target] =
            ["Di", "Eli"].map(|name| level.find_combatant(name).expect("in the level"));
        let view = Battle::without_history(level.clone())
            .view()
            .with_active(&CombatantState::fresh(&level, shooter));
        let order = Order::fire(
            target,
            level.find_weapon("g3a3", false).expect("in the level"),
            true,
        );
        let preview = || {
            checks::check(&view, order)
                .ok()
                .and_then(|plan| {
                    preview::forecast(&view, &plan).and(preview::odds(&view, &plan, target))
                })
                .expect("it is legal")
        };
        let (results, times): (Vec<_>, _) = (0..runs).map(|_| timed(preview)).unzip();
        println!(
            "{name}: {}; mean damage {:.3}",
            spread(times),
            results[0].mean_damage()
        );
    }
}

/// Times one shot that sets off every canister in a level that is full of objects.
pub fn chains() {
    let canister = |n| {
        format!(
            r#"Canister(at: ({}, {}), grenade: "frag")"#,
            8 + n / 32,
            n % 32
        )
    };
    let mixed = |n| {
        if n % 2 == 0 {
            canister(n)
        } else {
            format!("Cargo(at: ({}, {}), mass: 20)", 8 + n / 32, n % 32)
        }
    };
    let fields: [(&str, &dyn Fn(usize) -> String); 2] =
        [("canisters", &canister), ("canisters among cargo", &mixed)];
    for (name, object) in fields {
        for fog in [false, true] {
            let objects: Vec<_> = (0..Level::MAX_OBJECTS).map(object).collect();
            let text = format!(
                r#"Level(version: 1, name: "Chain", gravity: 0, fog: {fog}, map: {:?}, objects: [{}],
                rules: (impact_push: true, collisions: true), sides: [
                (name: "Red", combatants: [(name: "Ada", at: (0, 0), xyber: 50, weapons: ["pistol"])]),
                (name: "Blue", combatants: [(name: "Bo", at: (63, 0))])])"#,
                vec![".".repeat(64); 32],
                objects.join(", ")
            );
            let level = load(&Source::new("chain", &text), &[]);
            let order = Order::fire(
                ObjectId(0),
                level.find_weapon("pistol", false).expect("it is built in"),
                false,
            );
            let resolve = |seed| {
                let mut battle = Battle::seeded(level.clone(), seed);
                battle.enter_dice(&[1]);
                let ms = timed(|| battle.order(order).expect("it is legal")).1;
                (Level::MAX_OBJECTS - battle.whole().objects().count(), ms)
            };
            let (gone, times): (Vec<_>, _) = (0..20).map(resolve).unzip();
            println!(
                "{name}, fog {fog}, {} destroyed: {}",
                gone[0],
                spread(times)
            );
        }
    }
}
