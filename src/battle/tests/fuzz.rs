//! Levels, changes, orders and saves with slips in them. Whatever loads must play.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use twox_hash::XxHash64;

use super::{Match, assert_sound, events};
use crate::battle::{Battle, PlayerSetup, Save, Seat, json, read_orders, words};
use crate::level::tests::{Chance, for_seeds, load, mutated, random, reference};
use crate::level::{Level, Source};

/// Counts the inputs with slips that were taken and those that were refused. A fuzz test needs plenty of both.
#[derive(Default)]
struct Verdicts([AtomicU32; 2]);

impl Verdicts {
    fn note<T, E>(&self, result: Result<T, E>) -> Result<T, E> {
        self.0[usize::from(result.is_ok())].fetch_add(1, Relaxed);
        result
    }

    #[track_caller]
    fn assert_mixed(self) {
        let [refused, taken] = self.0.map(AtomicU32::into_inner);
        assert!(
            20 * refused.min(taken) >= refused + taken,
            "{taken} taken and {refused} refused"
        );
    }
}

fn play(level: Level, seed: u64) {
    let mut game = Match::on(level.into(), seed);
    game.play(40);
    assert_sound(&game.battle.view_for(None));
    let save = Save::read(&Source::new(
        "test",
        &Save::text(&game.battle, &PlayerSetup::default()),
    ));
    assert_eq!(save.unwrap().battle.digest(), game.battle.digest());
}

#[test]
fn fuzz_levels() {
    let verdicts = Verdicts::default();
    for_seeds(400, |seed| {
        let text = mutated(&mut Chance::new(seed), &random::level(seed));
        match verdicts.note(Source::new("test", &text).load(&[])) {
            Ok(level) => play(level, seed),
            Err(problems) => assert!(
                problems.to_string().contains("test:"),
                "no line is given: {problems}"
            ),
        }
    });
    verdicts.assert_mixed();
}

#[test]
fn fuzz_set() {
    const SOUND: [&str; 10] = [
        "rules.degree_width=10",
        "rules.range_bands=[3, 5, 10, 15]",
        "weapons.g3a3.recoil=30",
        r#"weapons.beehive.point_blank.damage="2d6+1""#,
        r#"weapons.g3a3=Modified(base: "carbine", bands: 1)"#,
        "combatants.Ada.at=(3, 3)",
        "combatants.Cy.skills.blade=7",
        "templates.gunner.mass=55",
        "gravity_zones.Hub.g=0.1",
        "sides.Red.goals=[Survive(rounds: 2)]",
    ];
    let source = reference();
    for change in SOUND {
        source.load(&[change.parse().unwrap()]).unwrap();
    }
    let verdicts = Verdicts::default();
    for_seeds(300, |seed| {
        let mut chance = Chance::new(seed);
        let sound = chance.pick(&SOUND);
        let Ok(change) = mutated(&mut chance, sound).parse() else {
            return;
        };
        if let Ok(level) = verdicts.note(source.load(&[change])) {
            play(level, seed);
        }
    });
    verdicts.assert_mixed();
}

#[test]
fn fuzz_orders() {
    for_seeds(40, |seed| {
        let mut game = Match::random(seed);
        let mut chance = Chance::new(seed);
        game.play(20);
        let level = game.battle.level().clone();
        let named: Vec<_> = game
            .battle
            .history()
            .steps
            .iter()
            .map(|step| step.order.named(&level))
            .collect();
        let text = ron::to_string(&named).unwrap();
        assert_eq!(read_orders(&Source::new("test", &text)), Ok(named));
        for _ in 0..20 {
            game.battle.reseed(seed);
            let orders =
                read_orders(&Source::new("test", &mutated(&mut chance, &text))).unwrap_or_default();
            for order in orders
                .into_iter()
                .filter_map(|order| order.resolve(&level).ok())
            {
                let _ = game.battle.order(order);
                assert_sound(&game.battle.view_for(None));
            }
        }
    });
}

/// The checksum is made to match, as a tool that edits saves would make it, so that the slip gets past it.
#[test]
fn fuzz_saves() {
    let sealed = |line: &str| {
        let checksum = XxHash64::oneshot(0, line.trim().as_bytes());
        let text = format!("{{\"driftfire_save\":3,\"checksum\":\"{checksum:016x}\"}}\n{line}\n");
        Save::read(&Source::new("test", &text))
    };
    let verdicts = Verdicts::default();
    for_seeds(20, |seed| {
        let mut game = Match::on(load(&random::tame(seed), &[]), seed);
        let mut chance = Chance::new(seed);
        game.play(chance.below(20));
        let text = Save::text(&game.battle, &PlayerSetup::default());
        let line = text.lines().nth(1).unwrap();
        let (level, rest) = line.split_at(line.find("\"table\":").unwrap());
        assert_eq!(sealed(line).unwrap().battle.digest(), game.battle.digest());
        for _ in 0..25 {
            let line = format!("{level}{}", mutated(&mut chance, rest));
            if let Ok(save) = verdicts.note(sealed(&line)) {
                show(&save.battle);
                let mut game = Match::new(
                    save.battle,
                    vec![chance.pick(&[Seat::Random, Seat::Tactical]); 4],
                );
                game.play(30);
                show(&game.battle);
            }
        }
    });
    verdicts.assert_mixed();
}

fn show(battle: &Battle) {
    let level = battle.level();
    words::report(battle);
    json::state(battle);
    for step in battle.history().steps.iter() {
        step.order.named(level);
    }
    for event in level.side_ids().flat_map(|side| events(battle, Some(side))) {
        json::event(level, &event);
    }
}
