//! Where a combatant wants to be, and what it will risk to get there.

use smallvec::SmallVec;

use super::clock::Clock;
use super::kit::Prospects;
use super::planner::Planner;
use super::sites::Site;
use super::weights::*;
use crate::ai::routes::{Field, NO_WAY, Routes};
use crate::ai::{hunt, obstacles, unsearched};
use crate::battle::Fighter;
use crate::grid::{Area, Map, Square};

pub struct Objective {
    pub field: Field,
    /// The field's cost where the decider stands.
    cost_here: f32,
    /// The worth of each unit of walking cost saved.
    pub pull: f32,
    pub site: Option<Site>,
    /// The worth of each hit point that the decider risks.
    pub caution: f32,
}

/// How the decider feels about the enemy.
pub struct Temper {
    caution: f32,
    /// The worth of each square gained towards it.
    pull: f32,
}

impl Temper {
    /// For a choice in which the enemy's fire and nearness hardly count.
    pub const CALM: Self = Self {
        caution: 0.0,
        pull: CALM_PULL,
    };
}

impl Objective {
    /// How much better a square is than the decider's own, leaving any prize for that one aside.
    #[inline]
    pub fn worth(&self, map: &Map, square: Square) -> f32 {
        self.prize(square) + self.gain(map, square)
    }

    #[inline]
    pub fn gain(&self, map: &Map, square: Square) -> f32 {
        self.pull * (self.cost_here - f32::from(self.field[map.index(square)]))
    }

    #[inline]
    pub fn prize(&self, square: Square) -> f32 {
        match self.site {
            Some(site) if site.area.contains(square) => site.prize,
            _ => 0.0,
        }
    }

    /// Whether getting there wins the battle, or saves it.
    pub fn is_race(&self) -> bool {
        self.site
            .is_some_and(|site| site.is_urgent() && site.prize >= DECISIVE)
    }

    pub fn is_urgent(&self) -> bool {
        self.site.is_some_and(Site::is_urgent)
    }
}

impl Planner<'_> {
    pub fn objective(&self, site: Option<Site>, temper: Temper, routes: &mut Routes) -> Objective {
        let view = self.view;
        let leading_site = site.filter(|site| site.pull > 0.0 || site.prize >= DECISIVE);
        let goal = match leading_site {
            Some(site) => self.spoiler(site, routes).unwrap_or(site.area),
            None => Area::around(self.quarry(routes), 0),
        };
        let is_urgent = site.is_some_and(Site::is_urgent);
        let field = self.open_way(goal, is_urgent, routes);
        let pull = leading_site.map_or(temper.pull, |site| site.pull);
        Objective {
            cost_here: field[view.map().index(self.me.at())].into(),
            field,
            pull: pull / view.rules().step_cost as f32,
            site,
            caution: temper.caution,
        }
    }

    /// As [`Objective::caution`], for someone in no hurry to close.
    pub fn caution(&self, clock: Clock) -> f32 {
        // A fixture does not duck.
        if !self.attention.to_danger || self.speed == 0 {
            0.0
        } else if self.stakes.is_untouchable(self.me) && self.stakes.friends > 1 {
            MARK_CAUTION
        } else if clock.is_on_our_side {
            SURVIVOR_CAUTION
        } else {
            CAUTION * clock.patience()
        }
    }

    /// Their worths, which are nothing with no foe in view.
    pub fn prospects_against_nearest(&self) -> Prospects {
        self.foes.first().map_or(Prospects::default(), |foe| {
            let Prospects { close, afar } = self.prospects(foe.fighter);
            Prospects {
                close: close * foe.weight,
                afar: afar * foe.weight,
            }
        })
    }

    pub fn temper(&self, Prospects { close, afar }: Prospects) -> Temper {
        let clock = self.clock();
        let caution = self.caution(clock);
        if clock.is_on_our_side {
            return Temper { caution, pull: 0.0 };
        }
        if self.stakes.is_untouchable(self.me) && self.stakes.friends > 1 {
            let pull = MARK_PULL * (1.0 - clock.patience());
            return Temper { caution, pull };
        }

        // Someone who is far deadlier close up gains little by waiting at a distance.
        let eagerness = (EAGERNESS_PER_HP * (close - SHOTS_FROM_AFAR * afar)).clamp(0.0, 1.0);
        let impatience = IMPATIENT_PULL * (1.0 - clock.patience());
        Temper {
            caution: caution / (1.0 + EAGER_BOLDNESS * eagerness),
            pull: ENEMY_PULL + ENEMY_PULL_SHARE * close + eagerness + impatience,
        }
    }

    /// The square to make for: the side's mark before other enemies, and those before a search.
    fn quarry(&self, routes: &mut Routes) -> Square {
        let me = self.me;
        // Otherwise everyone's opening move would close on whoever had happened to make one first.
        let view = match (me.initiative.is_opening_move, self.view.level().header.fog) {
            (false, _) => self.view,
            (true, false) => &self.tables.opening,
            (true, true) => {
                let all = self.view.map().area();
                return unsearched::next(self.view, me, all, routes, self.seed).unwrap_or(me.at());
            }
        };
        let is_prey = |enemy: &Fighter| !self.stakes.is_untouchable(enemy) && self.can_harm(enemy);
        let is_prized =
            |enemy: &Fighter| self.stakes.bounty(enemy) >= PRIZED_SHARE * self.stakes.win;
        let is_any_prized = self.foes.iter().any(|foe| is_prized(foe.fighter));
        is_any_prized
            .then(|| {
                hunt::quarry(view, me, routes, self.seed, |enemy| {
                    is_prized(enemy) && is_prey(enemy)
                })
            })
            .flatten()
            .or_else(|| hunt::quarry(view, me, routes, self.seed, is_prey))
            .or_else(|| unsearched::next(view, me, view.map().area(), routes, self.seed))
            // Its friends may wear the armour down, and meanwhile it can draw fire.
            .or_else(|| hunt::quarry(view, me, routes, self.seed, |_| true))
            .unwrap_or(me.at())
    }

    /// For someone who stands in the area that it must hold: where an enemy is, or may be, spoiling that.
    fn spoiler(&self, site: Site, routes: &mut Routes) -> Option<Area> {
        let view = self.view;
        let me = self.me;
        if !site.is_to_hold || !site.area.contains(me.at()) {
            return None;
        }
        let square = hunt::quarry(view, me, routes, self.seed, |enemy| {
            site.area.contains(enemy.at())
        })
        .or_else(|| unsearched::next(view, me, site.area, routes, self.seed))?;
        Some(Area::around(square, 0))
    }

    /// The way to a goal, round any enemies that bar it and will not move. In a hurry, that is any enemy.
    fn open_way(&self, goal: Area, is_urgent: bool, routes: &mut Routes) -> Field {
        let view = self.view;
        let stride = self.stride();
        let mut direct = routes.way_to(goal, stride).clone();
        if self.tables.has_physics {
            direct = obstacles::detour(view, self.me, goal, &direct, routes).unwrap_or(direct);
        }
        if !is_urgent && !self.tables.may_have_fixtures {
            return direct;
        }
        let is_blocker = |enemy: &&&Fighter| is_urgent || view.speed(enemy) == 0;
        let mut blockers = self.enemies.iter().filter(is_blocker).peekable();
        if blockers.peek().is_none() {
            return direct;
        }
        let blockers: SmallVec<[Square; 8]> = blockers.map(|enemy| enemy.at()).collect();
        if leads_past(view.map().deck(), &direct, self.me.at(), &blockers) {
            return direct;
        }
        let detour = routes.way_round(goal, stride, |square| {
            blockers.contains(&square) || obstacles::is_barred(view, square)
        });
        if detour[view.map().index(self.me.at())] == NO_WAY {
            direct
        } else {
            detour
        }
    }
}

/// Whether going downhill on a field gets beside its goal without stepping on a blocker.
fn leads_past(map: &Map, field: &Field, from: Square, blockers: &[Square]) -> bool {
    let cost = |square: &Square| field[map.index(*square)];
    let mut here = from;
    while cost(&here) > 0 {
        let beside = map.steps(here).map(|step| here + step);
        let open = beside.filter(|next| cost(next) == 0 || !blockers.contains(next));
        match open.min_by_key(cost) {
            Some(next) if cost(&next) < cost(&here) => here = next,
            _ => return false,
        }
    }
    true
}
