//! The preview of a throw.

use std::collections::BTreeMap;

use super::{Forecast, Ghost, Victim};
use crate::battle::mechanics::gravity::Push;
use crate::battle::mechanics::grenades::{Blast, Throw};
use crate::battle::{Engagement, Fighter, Stop, View};
use crate::grid::{Offset, Square};
use crate::level::CombatantId;
use crate::rules::attack;
use crate::rules::odds::{Damage, Odds, Run};

pub fn forecast(view: &View, throw: &Throw) -> Forecast {
    let modifiers = throw.modifiers(view);
    let needed = attack::needed(view.rules(), modifiers.total());
    let blast = throw.on_target();
    let grenade = blast.grenade(view);
    let victim = |fighter: &Fighter| {
        let fragments = blast
            .fragments(view, fighter)
            .filter(|&fragments| fragments > 0 || grenade.has_shock())?;
        Some(Victim {
            who: fighter.id(),
            volley: None,
            fragments: Some(fragments),
        })
    };
    Forecast {
        modifiers,
        needed: Some(needed),
        chance: attack::chance(view.rules(), needed),
        victims: view.standing().filter_map(victim).collect(),
        bystanders: Vec::new(),
        ghosts: ghosts(view, blast, &[]),
    }
}

/// Where a blast leaves those whom it pushes, if it has put out the `fallen`.
fn ghosts(view: &View, blast: Blast, fallen: &[CombatantId]) -> Vec<Ghost> {
    let alive = view
        .standing()
        .filter(|fighter| !fallen.contains(&fighter.id()));
    let mut places: BTreeMap<_, _> = alive.map(|fighter| (fighter.id(), fighter.at())).collect();
    let follow = |Push { who, vector, .. }| {
        let from = places.remove(&who)?;
        let slide = view.board().slide_among(from, vector, |square| {
            places.values().any(|&place| place == square)
        });
        if slide.stop != Some(Stop::Void) {
            places.insert(who, slide.to);
        }
        Some(Ghost {
            who,
            slide,
            drift: view[who].drift_after(vector, slide),
        })
    };
    blast.pushes(view).filter_map(follow).collect()
}

pub fn odds(view: &View, throw: &Throw, target: &Fighter) -> Odds {
    let mut odds = Odds::default();
    for (at, chance) in landings(view, throw) {
        let blast = Blast {
            attack: throw.attack,
            at,
        };
        let fragments = blast.fragments(view, target);
        let damage = shrapnel(view, blast, target);
        odds.add(chance, fragments.unwrap_or(0) as usize, &damage);
        if fragments.is_some() {
            let survives = chance * (1.0 - damage.kill());
            odds.kill += survives * chance_of_void(view, blast, target);
            if blast.grenade(view).knockdown && target.can_be_knocked_down() {
                odds.knockdown += survives;
            }
        }
    }
    odds
}

/// Each square that the grenade can come down on, with its chance.
fn landings(view: &View, throw: &Throw) -> impl Iterator<Item = (Square, f64)> {
    const FACES: i32 = Offset::COMPASS.len() as i32;
    let needed = attack::needed(view.rules(), throw.modifiers(view).total());
    let mut ways = BTreeMap::<Square, i32>::new();
    for roll in 1..=100 {
        let is_hit = attack::is_hit(view.rules(), needed, roll);
        for face in 1..=FACES {
            let at = if is_hit {
                throw.at
            } else {
                throw.scattered(view, face, needed, roll).at
            };
            *ways.entry(at).or_default() += 1;
        }
    }
    ways.into_iter()
        .map(|(at, ways)| (at, f64::from(ways) / f64::from(100 * FACES)))
}

fn shrapnel(view: &View, blast: Blast, target: &Fighter) -> Damage {
    let adjust = Engagement::new(&blast.attack, &view[blast.attack.who], target).adjust(view);
    let before = view.unhurt(target);
    let mut after = before.clone();
    let run = Run::plain([(blast.fragments(view, target).unwrap_or(0), 1.0)]);
    run.land(
        view.rules(),
        &blast.grenade(view).harm(),
        &adjust,
        &before,
        |_, _, damage| after = damage.clone(),
    );
    after
}

/// Someone whom a blast may put out, and so clear out of the way.
struct PossibleCasualty {
    who: CombatantId,
    distance: i32,
    chance_to_fall: f64,
}

/// The chance that a blast pushes a survivor into void, which depends on who is left to be in the way.
fn chance_of_void(view: &View, blast: Blast, target: &Fighter) -> f64 {
    /// Each doubles the cases. Any beyond the nearest of them are taken to survive.
    const MOST_IN_DOUBT: usize = 10;
    let unhindered = view
        .board()
        .slide_among(target.at(), blast.push_on(view, target), |_| false);
    if unhindered.stop != Some(Stop::Void) {
        return 0.0;
    }
    let others = view
        .standing()
        .filter(|other| other.id() != target.id() && blast.reaches(view, other.at()));
    let doubt = |other: &Fighter| PossibleCasualty {
        who: other.id(),
        distance: other.at().distance(target.at()),
        chance_to_fall: shrapnel(view, blast, other).kill(),
    };
    let mut in_doubt: Vec<_> = others
        .map(doubt)
        .filter(|other| other.chance_to_fall > 0.0)
        .collect();
    in_doubt.sort_by_key(|other| other.distance);
    in_doubt.truncate(MOST_IN_DOUBT);
    // `falls` has a bit for each of them.
    let chance_of_case = |falls: usize| {
        let mut chance = 1.0;
        let mut fallen = Vec::new();
        for (bit, other) in in_doubt.iter().enumerate() {
            if falls >> bit & 1 == 1 {
                chance *= other.chance_to_fall;
                fallen.push(other.who);
            } else {
                chance *= 1.0 - other.chance_to_fall;
            }
        }
        let is_lost =
            |ghost: &Ghost| ghost.who == target.id() && ghost.slide.stop == Some(Stop::Void);
        if ghosts(view, blast, &fallen).iter().any(is_lost) {
            chance
        } else {
            0.0
        }
    };
    (0..1 << in_doubt.len()).map(chance_of_case).sum()
}
