//! Taking orders back.

use crate::battle::events::Mark;
use crate::battle::model::{Order, Refusal};
use crate::battle::queries::sight;
use crate::battle::queries::sight_cache::SightCache;
use crate::battle::snapshot::Snapshot;
use crate::battle::state::View;
use crate::battle::steps::Plan;
use crate::battle::world::Battle;
use crate::grid::{Area, Square, Terrain};

/// The orders that can still be taken back.
#[derive(Default)]
pub struct Undo {
    /// If this is set, as in a playtest, any order can be taken back, and rolls the same dice when it is repeated.
    pub any: bool,
    points: Vec<(Snapshot, Mark)>,
    sight: SightCache,
}

impl Undo {
    const DEPTH: usize = 1000;

    pub fn is_possible(&self) -> bool {
        !self.points.is_empty()
    }

    /// Gives a player's order. It can be taken back afterwards, unless it rolled a die or revealed something.
    pub fn order(&mut self, battle: &mut Battle, order: Order) -> Result<(), Refusal> {
        let view = battle.view().clone();
        let scouts = self.scouts(&view, &battle.check(order)?);
        let before = battle.snapshot();
        let mark = battle.history().mark();
        battle.order(order)?;
        let has_revealed = view.level().header.fog && (scouts || shows_more(battle.view(), &view));
        let has_rolled = battle.dice().rolled() != before.hidden.dice.rolled();
        let secrets = |view: &View| view.state.rule_variables.truth.revealed.len();
        let has_sprung_a_secret = secrets(battle.view()) > secrets(&view);
        if self.any || !(has_revealed || has_rolled || has_sprung_a_secret) {
            self.points
                .drain(..self.points.len().saturating_sub(Self::DEPTH));
            self.points.push((before, mark));
        } else {
            self.points.clear();
        }
        Ok(())
    }

    /// Does the same as [`Undo::order`], for an order that is taken back together with the one before it.
    pub fn further_order(&mut self, battle: &mut Battle, order: Order) -> Result<(), Refusal> {
        self.order(battle, order)?;
        self.points.pop();
        Ok(())
    }

    /// Whether a plan would show something under fog, even if only that a room is empty.
    fn scouts(&mut self, view: &View, plan: &Plan) -> bool {
        let Some(seen) = self.sight.of_side(view) else {
            return false;
        };
        match plan {
            // An attack that rolls no die has either shown that a dark area is empty or been evaded by a dive, and its
            // recoil may move the shooter to where it sees more. A jet, an ability and opening a door may do that too.
            Plan::Spot(_)
            | Plan::Choose(_)
            | Plan::Suppress(_)
            | Plan::Attack(_)
            | Plan::AttackObject(_)
            | Plan::Jet(_)
            | Plan::UseAbility(_)
            | Plan::UseDoor(_) => true,
            Plan::Walk(walk) => walk.path.iter().any(|&step| {
                let mut squares = self.sight.of_square(view.map(), step).iter().zip(&seen);
                sees_into_dark(view, step) || squares.any(|(&now, &before)| now && !before)
            }),
            // These either roll a die or show nothing new.
            Plan::Pass(_)
            | Plan::StandUp(_)
            | Plan::DropProne(_)
            | Plan::DigIn(_)
            | Plan::UseBoots(_)
            | Plan::Throw(_)
            | Plan::TakeAim(_)
            | Plan::Reload(_)
            | Plan::TotalDefence(_)
            | Plan::SetReaction(_)
            | Plan::StandingAnswerSet(_)
            | Plan::Answer(_)
            | Plan::CallOut(_)
            | Plan::Hide(_)
            | Plan::UseConsole(_)
            | Plan::RefereeMove(_)
            | Plan::RefereeHp(_) => false,
        }
    }

    /// Gives the computer's order. That reveals the computer's choice, so earlier orders can no longer be taken back,
    /// except in a playtest.
    #[cfg(feature = "game")]
    pub fn computer_order(&mut self, battle: &mut Battle, order: Order) -> Result<(), Refusal> {
        if !self.any {
            self.points.clear();
        }
        battle.order(order)
    }

    /// Makes every order so far final.
    #[cfg(not(target_family = "wasm"))]
    pub fn forget(&mut self) {
        self.points.clear();
    }

    pub fn take_back(&mut self, battle: &mut Battle) -> bool {
        self.points
            .pop()
            .inspect(|(snapshot, mark)| battle.rewind(snapshot, mark))
            .is_some()
    }
}

fn sees_into_dark(view: &View, from: Square) -> bool {
    let is_seen_into =
        |square| view.map().at(square) == Terrain::Dark && !sight::conceals(view, square, from);
    view.map().has_darkness()
        && Area::around(from, view.rules().dark_sight)
            .squares()
            .any(is_seen_into)
}

/// Whether the later view belongs to another side, or shows someone or something that the earlier view did not.
fn shows_more(after: &View, before: &View) -> bool {
    let glimpsed = sight::last_seen(after)
        .filter(|marker| !sight::last_seen(before).any(|known| known == *marker));
    let mut met = after
        .combatants()
        .map(|combatant| combatant.id())
        .chain(glimpsed.map(|marker| marker.who));
    after.side != before.side
        || after.object_states() != before.object_states()
        || !after.board().has_same_terrain_and_gravity(before.board())
        || met.any(|who| before.combatant(who).is_none())
        || after
            .clouds()
            .any(|cloud| !before.clouds().any(|known| known == cloud))
}
