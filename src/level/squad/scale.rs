//! Scales a squad to another budget while keeping its style.

use super::armoury::ARMOURY;
use super::member::Member;
use super::prices::{PRICES, Prices};
use super::roster::Squad;
use crate::rules::DiceRoller;

/// Makes one small change to a member, and returns false if the change is not possible.
type Step = fn(&mut Member) -> bool;

fn shift(number: &mut i32, by: i32, limit: i32) -> bool {
    let has_room = *number != limit;
    *number += if has_room { by } else { 0 };
    has_room
}

/// Each downgrade is exhausted before the next is tried, so what gives a squad its style is removed
/// last.
const DOWNGRADES: [Step; 5] = [
    |member| shift(&mut member.toughness, -1, 0),
    |member| shift(&mut member.skill, -1, Member::LEAST_SKILL),
    |member| member.grenades.pop().is_some() | shift(&mut member.throwing, -1, 0),
    |member| member.perks.pop().is_some(),
    |member| member.armour.take().is_some(),
];

const UPGRADES: [Step; 4] = [
    |member| {
        member.skill < Member::default().skill && shift(&mut member.skill, 1, Member::MOST_SKILL)
    },
    |member| shift(&mut member.toughness, 1, Member::MOST_TOUGHNESS),
    |member| shift(&mut member.skill, 1, Member::MOST_SKILL),
    // Training alone cannot bring a full squad of cheap members up to a large budget.
    |member| member.armour.replace("vest".into()).is_none(),
];

impl Squad {
    /// Returns the squad as it plays on a budget. A ready-made squad is scaled, and any other is
    /// unchanged. The error is a message for the user.
    pub fn for_budget(&self, points: i32) -> Result<Self, String> {
        match self.points() {
            _ if Self::ready_made().contains(self) => Ok(self.scaled_to(points, &PRICES)),
            cost if cost > points => Err(format!(
                "{} costs {cost} points, and the limit is {points}",
                self.name
            )),
            _ => Ok(self.clone()),
        }
    }

    /// Returns the same squad with new names and faces, and adds the names to `taken`.
    pub fn with_fresh_names(&self, dice: &mut DiceRoller, taken: &mut Vec<String>) -> Self {
        let mut squad = self.clone();
        for member in &mut squad.members {
            let names: Vec<_> = taken.iter().map(String::as_str).collect();
            member.name = ARMOURY.fresh_name(dice, &names);
            member.portrait = None;
            taken.push(member.name.clone());
        }
        squad
    }

    /// Fits the squad to a budget by changing the number and quality of its members. The result
    /// exceeds `points` only if a single unequipped member does.
    pub fn scaled_to(&self, points: i32, prices: &Prices) -> Self {
        let mut squad = self.clone();
        let mut dice = DiceRoller::new(self.name.bytes().map(u64::from).sum());
        let size = self.members.len();
        let cost = prices.of_squad(self);
        let wanted = (size as i32 * points + cost / 2) / cost;
        let wanted = (wanted as usize).clamp(1, Self::MAX_MEMBERS);
        while squad.members.len() > wanted {
            // The most expensive members go first, which leaves points to spend on the rest. The
            // leader stays.
            let most_expensive = (1..squad.members.len())
                .max_by_key(|&place| prices.of_member(&squad.members[place]));
            squad.members.remove(most_expensive.unwrap_or_default());
        }
        // The leader is the last to be copied.
        for model in self
            .members
            .iter()
            .cycle()
            .skip(1)
            .take(wanted.saturating_sub(size))
        {
            squad.members.push(Member {
                name: ARMOURY.fresh_name(&mut dice, &squad.names()),
                portrait: None,
                ..model.clone()
            });
        }
        squad.trim_to(points, prices);
        squad
    }

    /// Downgrades the squad until it is within `points`, and then spends what is left on training
    /// and armour.
    pub fn trim_to(&mut self, points: i32, prices: &Prices) {
        for downgrade in DOWNGRADES {
            self.apply_round_robin(downgrade, |before, _| prices.of_squad(before) > points);
        }
        while prices.of_squad(self) > points && self.members.len() > 1 {
            self.members.pop();
        }
        for upgrade in UPGRADES {
            self.apply_round_robin(upgrade, |before, after| {
                prices.of_squad(before) < points && prices.of_squad(after) <= points
            });
        }
    }

    /// Applies a step to each member in turn, until no member has a possible step that `is_wanted`
    /// accepts.
    fn apply_round_robin(&mut self, step: Step, is_wanted: impl Fn(&Self, &Self) -> bool) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for place in (0..self.members.len()).rev() {
                let mut after = self.clone();
                if step(&mut after.members[place]) && is_wanted(self, &after) {
                    *self = after;
                    has_changed = true;
                }
            }
        }
    }
}
