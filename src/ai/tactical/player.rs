//! Keeps the caches between decisions, and sets up each decision.

use super::attention::Attention;
use super::best_choice::{BestChoice, Choice};
use super::estimates::estimator::Estimator;
use super::goals::neutrals::hostile_neutrals;
use super::head_count::HeadCount;
use super::house_rules::survey;
use super::order_selector::{OrderSelector, forced_order};
use super::plan::{Aim, Plans, Stage};
use super::scorers::deeds::DeedScorer;
use super::scorers::jets::JetScorer;
use super::scorers::move_search::MoveSearch;
use super::situation::Situation;
use super::stages;
use super::tables::level_tables::{LastingTables, LevelTables};
use crate::ai::abstention::{Abstention, TacticFilter, is_forbidden};
use crate::ai::rng;
use crate::ai::routes::Routes;
use crate::battle::queries::weapons;
use crate::battle::{CombatantState, Order, View};
use crate::level::SideId;

/// The `tactical` player, which holds everything that it has cached about a level.
pub struct Tactical {
    routes: Routes,
    tables: LevelTables,
    pub abstention: Option<Abstention>,
    pub plans: Plans,
}

impl Tactical {
    pub fn new(view: &View) -> Self {
        Self::with_tables(view, LastingTables::new(view))
    }

    /// Creates a second player for a battle under the same rules. The two share their damage
    /// tables, which are the slowest to compute.
    pub fn with_shared_tables(&self, view: &View) -> Self {
        Self {
            abstention: self.abstention,
            plans: self.plans.clone(),
            ..Self::with_tables(view, self.tables.lasting.clone())
        }
    }

    fn with_tables(view: &View, lasting: LastingTables) -> Self {
        Self {
            routes: Routes::new(view),
            tables: LevelTables::new(view, lasting),
            abstention: None,
            plans: Plans::default(),
        }
    }

    pub fn tactic_filter_for<'a>(&self, view: &'a View, me: &CombatantState) -> TacticFilter<'a> {
        let own = self
            .abstention
            .filter(|abstention| abstention.side == me.side());
        TacticFilter {
            tactic: own.map(|abstention| abstention.from),
            view,
        }
    }

    /// Rebuilds any cached data that a change to the board or to anyone's weapons has made out of date.
    fn refresh_caches(&mut self, view: &View) {
        let has_same_weapons =
            |who| weapons::carried(view, who) == weapons::carried(&self.tables.initial_view, who);
        let level = view.level();
        if self.tables.board.has_same_terrain_and_gravity(view.board())
            && (!level.house_rules.can.change_weapons
                || level.combatant_ids().all(has_same_weapons))
        {
            return;
        }
        self.tables = LevelTables::new(view, self.tables.lasting.clone());
        if !self.routes.map().has_same_terrain(view.map().deck()) {
            self.routes = Routes::new(view);
        }
    }

    pub fn routes(&mut self, view: &View) -> &mut Routes {
        self.refresh_caches(view);
        &mut self.routes
    }

    pub fn stage(&mut self, view: &View, side: SideId) -> Stage {
        self.refresh_caches(view);
        stages::stage_of(view, side, self.tables.rules(), &mut self.routes)
    }

    pub fn possible_aims(&self, view: &View, side: SideId) -> Vec<Aim> {
        stages::possible_aims(view, side, self.tables.rules())
    }

    pub fn decide(
        &mut self,
        view: &View,
        me: &CombatantState,
        attention: Attention,
        seed: u64,
    ) -> Order {
        if let Some(order) = forced_order(view, me) {
            return order;
        }
        let order = self.in_situation(view, me, attention, seed, |estimator, routes| {
            let mut choices = BestChoice::new(
                rng::for_decision(seed, view, me),
                estimator.situation.tactic_filter,
            );
            OrderSelector::new(estimator).select(routes, &mut choices)
        });
        if is_forbidden(view, order) {
            Order::End
        } else {
            order
        }
    }

    /// Lists every walk and every deed that the player scores, with the best first. The scores of
    /// walks cannot be compared with those of deeds.
    pub fn rank(&mut self, view: &View, me: &CombatantState, seed: u64) -> Ranking {
        self.in_situation(view, me, Attention::FULL, seed, |estimator, routes| {
            let situation = estimator.situation;
            let [mut walks, mut deeds] = [(); 2].map(|()| {
                BestChoice::keeping_all(rng::for_decision(seed, view, me), situation.tactic_filter)
            });
            if view.question().is_none() {
                DeedScorer::new(estimator).score_deeds(routes, &mut deeds);
                if situation.can_move() {
                    MoveSearch::new(estimator).score_moves(routes, &mut walks);
                }
                JetScorer::new(situation).score_rams(&mut deeds);
            }
            Ranking {
                walks: walks.ranked(),
                deeds: deeds.ranked(),
                foes: situation.foes.iter().map(|foe| *foe.combatant).collect(),
            }
        })
    }

    /// Gathers the facts of one decision, and hands them to `score`.
    #[inline(always)]
    fn in_situation<T>(
        &mut self,
        view: &View,
        me: &CombatantState,
        attention: Attention,
        seed: u64,
        score: impl FnOnce(&Estimator, &mut Routes) -> T,
    ) -> T {
        self.refresh_caches(view);
        let tactic_filter = self.tactic_filter_for(view, me);
        let Self {
            routes,
            tables,
            plans,
            ..
        } = self;
        let mut head_count = HeadCount::new(view, me, tables.info(me.id()));
        let neutrals = if tables.has_neutrals {
            hostile_neutrals(view, me, tables, routes)
        } else {
            Default::default()
        };
        head_count.enemies_in_view.extend_from_slice(&neutrals);
        let mut situation = Situation::new(
            view,
            me,
            tables,
            &head_count,
            attention,
            tactic_filter,
            seed,
        );
        for neutral in neutrals {
            situation.values.add_hostile(neutral);
        }
        if let Some(Some(plan)) = plans.get(me.side().index()) {
            let advice = plan.advice_at(&stages::stage_of(view, me.side(), tables.rules(), routes));
            if let Some(Aim::Attack(body)) = advice.aim
                && let Some(target) = body.combatant()
            {
                situation.values.put_first(target);
            }
            situation.advice = Some(advice);
        }
        situation.rank_enemies(routes);
        survey::add_rule_scores(&mut situation);
        score(&Estimator::new(&situation), routes)
    }
}

/// The scored choices of one decision, for a player that means to try several.
pub struct Ranking {
    /// The walks ignore enemies in the way, so the rules may refuse some of them.
    pub walks: Vec<Choice>,
    pub deeds: Vec<Choice>,
    /// These are the few enemies that matter most to the decision.
    pub foes: Vec<CombatantState>,
}
