//! What the decider's best attack could do to someone, were the two in the open.

use super::exchange::{Matchup, greater, lesser};
use super::kit::Prospects;
use super::planner::Planner;
use super::tables::APART;
use super::weights::*;
use crate::battle::{Fighter, Mode, Surroundings};

impl<'a> Planner<'a> {
    /// Roughly the hit points that the decider's best attack would take from this far off, in the open.
    pub fn potential(&self, target: &Fighter, distance: i32) -> f32 {
        self.best_in_the_open(target, distance, |matchup| {
            self.bend_in_the_open(matchup, self.me, target, distance)
        })
    }

    #[inline(always)]
    fn best_in_the_open(
        &self,
        target: &Fighter,
        distance: i32,
        bend: impl Fn(&mut Matchup<'a>),
    ) -> f32 {
        let mut best = 0.0;
        for technique in self.techniques() {
            if technique.mode() != Mode::Suppression && technique.reaches(distance) {
                // A burst that is cut short is taken to be whole.
                let mut matchup = self.matchup_at_scale(technique, technique.blows(), target);
                bend(&mut matchup);
                best = greater(best, matchup.estimate(distance, 0));
            }
        }
        best
    }

    pub fn prospects(&self, target: &Fighter) -> Prospects {
        let loaded = self.kit.techniques.iter().fold(0, |bits, technique| {
            bits << 1 | u64::from(self.can_use(technique))
        });
        let mut known = self.kit.prospects[self.tables.armour_of(target)].borrow_mut();
        let prospects = match known.iter().find(|(known_for, _)| *known_for == loaded) {
            Some(&(_, prospects)) => prospects,
            None => {
                if known.is_full() {
                    known.clear();
                }
                let prospects = self.find_prospects(target);
                known.push((loaded, prospects));
                prospects
            }
        };
        let hp = target.health.hp as f32;
        Prospects {
            close: lesser(prospects.close, hp),
            afar: lesser(prospects.afar, hp),
        }
    }

    /// Against the toughest that might wear such armour, so that the answer serves for all who do.
    #[cold]
    fn find_prospects(&self, wearer: &Fighter) -> Prospects {
        let target = &self.tables.toughest_like(wearer);
        // As the battle began, so that it is the same whenever it is worked out.
        let opening = &self.tables.opening;
        let potential = |distance| {
            self.best_in_the_open(target, distance, |matchup| {
                let open = Surroundings::open(opening, distance);
                *matchup = matchup.bent_at(opening, &opening[self.me.id()], target, open, 0);
            })
        };
        Prospects {
            close: greater(potential(1), potential(APART)),
            afar: potential(AFAR_SQUARES),
        }
    }

    /// Whether anything that the decider has, or could reload, would get through or wear armour down.
    pub fn can_harm(&self, target: &Fighter) -> bool {
        self.kit.techniques.iter().any(|technique| {
            let tables = self.tables.yields_of(technique, target);
            technique.could_be_loaded(self.magazines)
                && tables.iter().any(|table| !table.bite.is_harmless())
        }) || (self.tables.is_bent && self.potential(target, 1) > 0.0)
    }
}
