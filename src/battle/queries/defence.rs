//! What each defence does to the chance of being hit, and which one a standing order takes.

use super::attacks::Engagement;
use super::context::RuleContext;
use super::{dice_rules, forbidden, initiative, numbers, sight, skills};
use crate::battle::model::{Attack, Defence, DefenceQuestion};
use crate::battle::state::{CombatantState, View};
use crate::grid::Square;
use crate::level::Reaction;
use crate::level::house_rules::Roll;
use crate::rules::attack::degrees;
use crate::rules::{Dice, Number, Rules};

pub fn dodge_degrees(rules: &Rules, needed: i32, roll: i32) -> i32 {
    if roll <= needed {
        degrees(rules, needed, roll)
    } else {
        0
    }
}

pub fn dodge_dice(view: &View, defender: &CombatantState) -> Dice {
    dice_rules::dice(view, Roll::Dodge, RuleContext::of(defender), Dice::D100)
}

pub fn dodge_needed(view: &View, defender: &CombatantState) -> i32 {
    let rules = view.rules();
    let combatant = view.spec(defender);
    let needed = rules.dodge_base
        + rules.dodge_per_agility * combatant.profile.agility
        + rules.dodge_per_acrobatics
            * skills::effective(view, defender, combatant.skills.acrobatics);
    numbers::adjusted(view, Number::Dodge, RuleContext::of(defender), needed)
}

pub fn nerve_needed(view: &View, victim: &CombatantState) -> i32 {
    let rules = view.rules();
    let profile = &view.spec(victim).profile;
    let needed = rules.nerve_base + rules.nerve_per_point * (profile.cool + profile.experience);
    numbers::adjusted(view, Number::Nerve, RuleContext::of(victim), needed)
}

/// Returns the number needed to spot a hidden combatant. If `hidden` is `None`, it is the number for one that has not
/// fired.
pub fn spot_needed(view: &View, spotter: &CombatantState, hidden: Option<&CombatantState>) -> i32 {
    let rules = view.rules();
    // A combatant that fired in this round or the last is easier to spot.
    let last_fired = hidden.and_then(|hidden| hidden.muzzle_flash.round);
    let has_fired_lately = last_fired.is_some_and(|round| round >= view.round() - 1);
    let needed = rules.spot_base
        + rules.spot_per_perception * view.spec(spotter).skills.perception
        + i32::from(has_fired_lately) * rules.spot_muzzle_flash;
    numbers::adjusted(
        view,
        Number::Spot,
        RuleContext {
            target: hidden,
            ..RuleContext::of(spotter)
        },
        needed,
    )
}

/// Returns the squares that a dive can end on: the defender's own, unless it is already prone, and each free adjacent
/// square, unless it is drifting.
pub fn dive_squares(view: &View, defender: &CombatantState) -> impl Iterator<Item = Square> {
    let here = defender.at();
    let can_push_off = !defender.is_drifting();
    let beside = view.map().steps(here).map(move |step| here + step);
    let free = beside.filter(move |&square| can_push_off && view.occupant(square).is_none());
    (!defender.posture.prone)
        .then_some(here)
        .into_iter()
        .chain(free)
}

/// Returns the defence that the defender takes without being asked, or `None` if its player must choose. Under fog,
/// nobody is asked.
pub fn by_standing_order(
    view: &View,
    &DefenceQuestion {
        defender,
        attack,
        resist_needed,
    }: &DefenceQuestion,
) -> Option<Defence> {
    let target = &view[defender];
    let can_ask = !view.level().header.fog;
    if let Some(needed) = resist_needed {
        let resists = match target.defending.reaction {
            _ if !view.rules().defensive_actions => needed > 0,
            Reaction::Ask if can_ask => return None,
            Reaction::Ask => needed > 0,
            reaction => reaction != Reaction::Never,
        };
        return Some(if resists {
            Defence::Resist
        } else {
            Defence::Decline
        });
    }
    let engagement = Engagement::new(&attack, &view[attack.who], target);
    let is_known = sight::knows(view, target, engagement.attacker);
    let choice = match target.defending.reaction {
        _ if !initiative::can_react(view, target) => None,
        Reaction::Never => None,
        Reaction::Dodge => is_known.then_some(Defence::Dodge),
        Reaction::Dive if is_known => engagement.dive_for_cover(view),
        // The defender does not know where its attacker is, so it cannot dive towards cover.
        Reaction::Dive => (!target.posture.prone).then_some(Defence::Dive(target.at())),
        Reaction::Ask if can_ask => return None,
        Reaction::Ask if !is_known => Some(Defence::Spot),
        Reaction::Ask => engagement.best_defence(view),
    };
    let is_allowed =
        |&defence: &Defence| forbidden::against_defence(view, target, defence).is_none();
    Some(choice.filter(is_allowed).unwrap_or(Defence::Decline))
}

impl Engagement<'_> {
    /// Returns the chance of a hit if the target answers with this defence. The target must know its attacker.
    pub fn chance_against(self, view: &View, defence: Defence) -> f64 {
        let mut chance = 0.0;
        self.for_each_result_of(view, defence, |weight, engagement| {
            let volley = engagement.volley(view);
            chance += weight * volley.map_or(0.0, |volley| volley.chance(view.rules()));
        });
        chance
    }

    /// Calls `visit` with each version of the attack that a defence can lead to, and the chance of that version.
    pub fn for_each_result_of(
        self,
        view: &View,
        defence: Defence,
        mut visit: impl FnMut(f64, Engagement),
    ) {
        match defence {
            Defence::Dodge => {
                let needed = dodge_needed(view, self.target);
                let totals = view.rules().totals_of(dodge_dice(view, self.target));
                let rolls: Vec<_> = totals
                    .filter(|&(_, chance)| chance > 0.0)
                    .map(|(roll, chance)| (dodge_degrees(view.rules(), needed, roll), chance))
                    .collect();
                for alike in rolls.chunk_by(|a, b| a.0 == b.0) {
                    let attack = Attack {
                        dodged: alike[0].0,
                        ..*self.attack
                    };
                    let weight = alike.iter().map(|&(_, chance)| chance).sum();
                    visit(weight, Engagement::new(&attack, self.attacker, self.target));
                }
            }
            Defence::Dive(to) => {
                let mut dived = self.target.placed(to);
                dived.posture.prone = true;
                visit(1.0, Engagement::new(self.attack, self.attacker, &dived));
            }
            _ => visit(1.0, self),
        }
    }

    /// The answer that leaves the least chance of a hit, for a target that knows its attacker.
    pub fn best_defence(self, view: &View) -> Option<Defence> {
        let dives = dive_squares(view, self.target).map(Defence::Dive);
        self.safest(
            view,
            [Defence::Decline, Defence::Dodge].into_iter().chain(dives),
        )
    }

    /// Returns the dive that a standing order takes: to the best cover or out of reach, or else on the defender's own
    /// square.
    fn dive_for_cover(self, view: &View) -> Option<Defence> {
        let from = self.attacker.at();
        let shelters = |&square: &Square| {
            let line = view.map().sightline(from, square);
            let is_out_of_reach = !self.attack.mode.is_gunfire() && from.distance(square) > 1;
            square == self.target.at()
                || !line.is_clear()
                || line.target_has_cover()
                || is_out_of_reach
        };
        self.safest(
            view,
            dive_squares(view, self.target)
                .filter(shelters)
                .map(Defence::Dive),
        )
    }

    /// The first of `choices` that no rule forbids, and that leaves the least chance of a hit.
    pub fn safest(self, view: &View, choices: impl Iterator<Item = Defence>) -> Option<Defence> {
        /// Chances closer than this differ only by rounding.
        const SAME: f64 = 1e-9;
        let mut best = None;
        let mut least = f64::INFINITY;
        for defence in
            choices.filter(|&it| forbidden::against_defence(view, self.target, it).is_none())
        {
            let chance = self.chance_against(view, defence);
            if chance < least - SAME {
                best = Some(defence);
                least = chance;
            }
        }
        best
    }
}
