//! Defensive actions, and what each does to the chance of being hit.

use super::volley::Engagement;
use super::{Arena, Attack, Board, Fighter, Order};
use crate::grid::Square;
use crate::rules::attack::degrees;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defence {
    Decline,
    Dodge,
    Dive(Square),
    Spot,
    CallOut,
    Resist,
}

impl From<Defence> for Order {
    fn from(defence: Defence) -> Self {
        match defence {
            Defence::Decline => Self::Decline,
            Defence::Dodge => Self::Dodge,
            Defence::Dive(to) => Self::Dive { to },
            Defence::Spot => Self::Spot,
            Defence::CallOut => Self::CallOut,
            Defence::Resist => Self::Resist,
        }
    }
}

impl Arena {
    pub fn dodge_needed(&self, defender: &Fighter) -> i32 {
        let (rules, combatant) = (&self.level.rules, self.level.combatant(defender.id()));
        rules.dodge_base
            + rules.dodge_per_agility * combatant.profile.agility
            + rules.dodge_per_acrobatics * self.skill(defender, combatant.skills.acrobatics)
    }

    pub fn spot_needed(&self, spotter: &Fighter, hidden: &Fighter, round: i32) -> i32 {
        let (rules, perception) = (&self.level.rules, self.level.combatant(spotter.id()).skills.perception);
        let flash = hidden.stance.fired_in_round.is_some_and(|fired| fired >= round - 1);
        rules.spot_base
            + rules.spot_per_perception * perception
            + if flash { rules.spot_muzzle_flash } else { 0 }
    }
}

/// Where a dive can end: here, unless already prone, and then each free adjacent square.
pub fn dive_squares(board: &impl Board, defender: &Fighter) -> impl Iterator<Item = Square> {
    let (here, drifting) = (defender.at(), defender.is_drifting());
    let beside = board.level().map.steps(here).map(move |step| here + step);
    let free = beside.filter(move |&square| !drifting && board.occupant(square).is_none());
    (!defender.stance.prone).then_some(here).into_iter().chain(free)
}

impl Engagement<'_> {
    /// The chance of a hit if the target, who knows its attacker, answers in this way.
    pub fn chance_against(self, board: &impl Board, defence: Defence) -> f64 {
        let rules = &board.level().rules;
        let chance = |attack: &Attack, target: &Fighter| {
            Engagement::new(attack, self.attacker, target)
                .volley(board)
                .map_or(0.0, |volley| volley.chance(rules))
        };
        match defence {
            Defence::Dodge => {
                let needed = board.arena().dodge_needed(self.target);
                let dodged = |roll| if roll <= needed { degrees(rules, needed, roll) } else { 0 };
                let rolls: [i32; 100] = std::array::from_fn(|roll| dodged(roll as i32 + 1));
                let alike = rolls.chunk_by(|a, b| a == b);
                alike
                    .map(|run| {
                        run.len() as f64 / 100.0
                            * chance(&Attack { dodged: run[0], ..*self.attack }, self.target)
                    })
                    .sum()
            }
            Defence::Dive(to) => {
                let mut dived = *self.target;
                (dived.motion.at, dived.stance.prone) = (to, true);
                chance(self.attack, &dived)
            }
            _ => chance(self.attack, self.target),
        }
    }

    /// The dive that a standing order takes: to the best cover or out of reach, and otherwise straight down.
    pub fn dive_for_cover(self, board: &impl Board) -> Option<Defence> {
        let from = self.attacker.at();
        let shelters = |&square: &Square| {
            let line = board.level().map.sightline(from, square);
            let out_of_reach = !self.attack.mode.is_gunfire() && from.distance(square) > 1;
            square == self.target.at() || !line.is_clear() || line.target_has_cover() || out_of_reach
        };
        self.safest(board, dive_squares(board, self.target).filter(shelters).map(Defence::Dive))
    }

    /// The first of `choices` that leaves the least chance of a hit.
    pub fn safest(self, board: &impl Board, choices: impl Iterator<Item = Defence>) -> Option<Defence> {
        let weighed = choices.map(|defence| (self.chance_against(board, defence), defence));
        weighed
            .reduce(|best, next| if next.0 < best.0 - 1e-9 { next } else { best })
            .map(|(_, defence)| defence)
    }
}
