//! Where a combatant wants to be, from its side's goals and its enemies'.

use super::Planner;
use super::tables::APART;
use super::weights::*;
use crate::ai::routes::{Field, Routes};
use crate::battle::Fighter;
use crate::grid::{Area, Map, Square};
use crate::level::{Goal, SideId};

pub struct Objective {
    field: Field,
    /// The worth of each unit of walking cost saved.
    pull: f32,
    site: Option<Site>,
    /// The worth of each hit point that the decider risks.
    pub caution: f32,
    /// The hit points taken to be at risk on the brink of the void.
    pub vertigo: f32,
    /// The hit points taken to be at risk in the light, from enemies that may be out of view.
    pub glare: f32,
    /// Whether to fire just to travel.
    pub urgent: bool,
}

/// An area that a goal makes worth going to.
#[derive(Clone, Copy)]
struct Site {
    area: Area,
    /// The worth of each square gained towards it.
    pull: f32,
    /// How much more it is worth to stand in it.
    prize: f32,
}

/// How the decider feels about the enemy.
struct Temper {
    caution: f32,
    /// The worth of each square gained towards it.
    pull: f32,
}

impl Objective {
    /// The most that a walk of this cost can gain.
    pub fn worth_of_walk(&self, cost: i32) -> f32 {
        self.pull * cost as f32
    }

    #[inline]
    pub fn worth(&self, map: &Map, square: Square) -> f32 {
        /// Where no walk leads there, a greater cost would lose the other terms to rounding.
        const MOST_COST: u16 = 8000;
        let prize = self
            .site
            .filter(|site| site.area.contains(square))
            .map_or(0.0, |site| site.prize);
        prize - self.pull * f32::from(self.field[map.index(square)].min(MOST_COST))
    }
}

impl Planner<'_> {
    pub fn objective(&mut self, routes: &mut Routes) -> Objective {
        let view = self.view;
        let temper = self.temper();
        let site = self.best_site(routes);
        let field = match (site, self.mark()) {
            (Some(site), _) => routes.way_to_area(site.area),
            (None, Some(mark)) => routes.way_to_square(mark.at()),
            (None, None) => routes.hunt(view, self.me, self.seed),
        };
        let pull = site.map_or(temper.pull, |site| site.pull);
        Objective {
            field,
            pull: pull / view.rules().step_cost as f32,
            urgent: pull >= URGENT_PULL,
            site,
            // A fixture, such as a turret or a practice target, does not duck.
            caution: if view.speed(self.me) == 0 {
                0.0
            } else {
                temper.caution
            },
            vertigo: self.fear_of_the_brink(),
            glare: if view.level().header.fog && view.map().has_darkness() {
                GLARE
            } else {
                0.0
            },
        }
    }

    fn temper(&mut self) -> Temper {
        let level = self.view.level();
        let rounds_spent =
            (self.view.round() - 1) as f32 / level.header.round_limit.min(PATIENT_ROUNDS) as f32;
        let close = self.potential(1).max(self.potential(APART));
        // Someone who is far deadlier close up gains little by waiting at a distance.
        let eagerness = (EAGERNESS_PER_HP
            * (close - SHOTS_FROM_AFAR * self.potential(AFAR_SQUARES)))
        .clamp(0.0, 1.0);
        let mut temper = Temper {
            caution: CAUTION * (1.0 - rounds_spent).max(0.0) / (1.0 + EAGER_BOLDNESS * eagerness),
            pull: ENEMY_PULL + ENEMY_PULL_SHARE * close + eagerness,
        };
        for (side, goal) in level.goals() {
            temper = match (goal, side == self.me.side()) {
                (Goal::Kill(mark), false) if mark == self.me.id() => Temper {
                    caution: MARK_CAUTION * CAUTION,
                    pull: MARK_PULL * temper.pull,
                },
                (Goal::Survive { .. }, true) => Temper {
                    caution: SURVIVOR_CAUTION * CAUTION,
                    pull: 0.0,
                },
                (Goal::Survive { .. }, false) => Temper {
                    caution: HUNTER_CAUTION * temper.caution,
                    pull: HUNTER_PULL * temper.pull,
                },
                _ => temper,
            };
        }
        temper
    }

    /// The first mark of its side that is in view.
    fn mark(&self) -> Option<&Fighter> {
        self.view
            .level()
            .side(self.me.side())
            .goals
            .iter()
            .find_map(|goal| match *goal {
                Goal::Kill(mark) => self.view.fighter(mark),
                _ => None,
            })
    }

    /// The site that pulls hardest, of those that can be walked to.
    fn best_site(&self, routes: &mut Routes) -> Option<Site> {
        let view = self.view;
        let mut best: Option<Site> = None;
        for (place, (side, goal)) in view.level().goals().enumerate() {
            let Some(site) = self.site(side, goal, view.held()[place]) else {
                continue;
            };
            let pulls_harder = best.is_none_or(|best| site.pull > best.pull);
            if pulls_harder
                && routes.way_to_area(site.area)[view.map().index(self.me.at())] != u16::MAX
            {
                best = Some(site);
            }
        }
        best
    }

    fn site(&self, side: SideId, goal: Goal, held: i32) -> Option<Site> {
        let area = goal.area()?;
        match (goal, side == self.me.side()) {
            (Goal::Reach(_), true) => Some(Site {
                area,
                pull: REACH_PULL,
                prize: REACH_PRIZE,
            }),
            (Goal::Hold { .. }, true) => Some(Site {
                area,
                pull: HOLD_PULL,
                prize: HOLD_PRIZE * (1 + held) as f32,
            }),
            (Goal::Hold { rounds, .. }, false) if held > 0 => {
                let pull = CONTEST_PULL + CONTEST_URGENCY * held as f32 / rounds as f32;
                Some(Site {
                    area,
                    pull,
                    prize: CONTEST_PRIZE,
                })
            }
            _ => self.foes.is_empty().then_some(Site {
                area,
                pull: AMBUSH_PULL,
                prize: 0.0,
            }),
        }
    }
}
