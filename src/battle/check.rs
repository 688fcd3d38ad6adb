//! Decides whether an order can be given, changing nothing and using only what its side knows.

use super::defence::dive_squares;
use super::volley::Engagement;
use super::{Attack, Board, Deed, Defence, Fighter, Magazine, Mode, Order, Pace, Question, Refusal, View};
use crate::grid::Square;
use crate::level::{ArmId, CombatantId, Reaction};
use crate::rules::close_combat::{self, Style};
use crate::rules::range::{self, Flight};
use crate::rules::{Gun, autofire};

/// A legal order, with what the check worked out.
#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    Walk {
        path: Vec<Square>,
        pace: Pace,
        squares: i32,
    },
    Deed(Deed),
    Reload(ArmId),
    Attack(Attack),
    /// The attack's `target` stands for nobody; each one caught is attacked in turn.
    Suppress(Attack, Square),
    Throw {
        grenade: ArmId,
        at: Square,
        defensive: bool,
    },
    Answer(Question, Defence),
    SetReaction(CombatantId, Reaction),
}

fn ensure(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Fighter {
    pub fn can_walk(&self) -> Result<(), Refusal> {
        ensure(self.stance.pace == Pace::Still, Refusal::AlreadyMoved)?;
        ensure(!self.is_drifting(), Refusal::Drifting)?;
        ensure(!self.stance.prone, Refusal::Prone)
    }
}

impl View {
    pub fn check(&self, order: Order) -> Result<Plan, Refusal> {
        ensure(self.outcome.is_none(), Refusal::Over)?;
        let me = self.decider().filter(|me| self.side.is_none_or(|side| side == me.side()));
        let me = me.ok_or(Refusal::NotYourDecision)?;
        match (order, self.question) {
            (Order::SetReaction { who, reaction }, _) => {
                ensure(self.fighter(who).is_some_and(|f| f.side() == me.side()), Refusal::NotYours)?;
                Ok(Plan::SetReaction(who, reaction))
            }
            (_, Some(question)) => Ok(Plan::Answer(question, self.check_answer(me, question, order)?)),
            (Order::Dodge | Order::Dive { .. } | Order::Resist | Order::Decline, None) => {
                Err(Refusal::NotAttacked)
            }
            (Order::Move { to }, None) => self.check_walk(me, to),
            (Order::StandUp | Order::DigIn | Order::Boots, None) => check_recovery(me, order).map(Plan::Deed),
            (Order::End, None) => Ok(Plan::Deed(Deed::Nothing)),
            (Order::Overbear { target, defensive }, None) => {
                let run_up =
                    close_combat::run_up(&self.level().rules, self.level().combatant(me.id()).profile.speed);
                ensure(me.stance.walked >= run_up, Refusal::NoRunUp(run_up))?;
                self.check_target(
                    me,
                    Attack { defensive, ..Attack::new(me.id(), target, ArmId::UNARMED, Mode::Overbear) },
                )
            }
            _ if me.stance.pace == Pace::Sprint => Err(Refusal::Sprinted),
            _ => self.check_deed(me, order),
        }
    }

    fn check_answer(&self, me: &Fighter, question: Question, order: Order) -> Result<Defence, Refusal> {
        let known = self.fighter(question.attack.who).is_some_and(|attacker| self.knows(me.at(), attacker));
        match (order, question.resist_needed) {
            (Order::Decline | Order::End, _) => Ok(Defence::Decline),
            (Order::Resist, Some(_)) => Ok(Defence::Resist),
            (_, Some(_)) => Err(Refusal::MustResist),
            (Order::Dodge, None) => ensure(known, Refusal::UnknownAttacker).map(|()| Defence::Dodge),
            (Order::Spot, None) => ensure(!known, Refusal::KnownAttacker).map(|()| Defence::Spot),
            (Order::CallOut, None) => Ok(Defence::CallOut),
            (Order::Dive { to }, None) => {
                ensure(dive_squares(self, me).any(|square| square == to), Refusal::BadDive)
                    .map(|()| Defence::Dive(to))
            }
            (_, None) => Err(Refusal::MustDefend),
        }
    }

    fn check_walk(&self, me: &Fighter, to: Square) -> Result<Plan, Refusal> {
        let (level, costs) = (self.level(), self.level().rules.walk_costs());
        me.can_walk()?;
        ensure(level.map.at(to).is_walkable(), Refusal::NoFooting)?;
        ensure(self.occupant(to).is_none(), Refusal::Occupied)?;
        let walk =
            level.map.walk(costs, me.at(), to, self.walking_budget(me), |square| self.blocks(me, square));
        let (cost, path) = walk.ok_or(Refusal::TooFar)?;
        let squares = costs.squares(cost);
        Ok(Plan::Walk {
            path,
            pace: Pace::covering(&level.rules, level.combatant(me.id()).profile.speed, squares),
            squares,
        })
    }

    fn check_deed(&self, me: &Fighter, order: Order) -> Result<Plan, Refusal> {
        let (level, rules) = (self.level(), &self.level().rules);
        let deed = |holds, otherwise, deed| ensure(holds, otherwise).map(|()| Plan::Deed(deed));
        match order {
            Order::Fire { target, weapon, burst, boots, defensive } => {
                let mode = if burst { Mode::Burst } else { Mode::Shot };
                let attack = Attack { boots, defensive, ..Attack::new(me.id(), target, weapon, mode) };
                self.check_target(me, self.check_gun(me, attack)?.0)
            }
            Order::Suppress { weapon, at, boots, defensive } => {
                let attack =
                    Attack { boots, defensive, ..Attack::new(me.id(), me.id(), weapon, Mode::Suppression) };
                let (attack, gun) = self.check_gun(me, attack)?;
                ensure(at != me.at(), Refusal::OutOfRange)?;
                self.check_square(me, at, range::farthest(rules, gun.range, Flight::Burst))?;
                Ok(Plan::Suppress(attack, at))
            }
            Order::Throw { grenade, at, defensive } => {
                let left = self.stock(me, grenade).is_ok_and(|stock| stock.loaded > 0);
                ensure(left && level.arm(grenade).grenade().is_some(), Refusal::NoGrenade)?;
                self.check_square(me, at, range::farthest(rules, rules.throw_range, Flight::Thrown))?;
                Ok(Plan::Throw { grenade, at, defensive })
            }
            Order::Strike { target, weapon, split, guard, defensive } => {
                self.stock(me, weapon)?;
                ensure(level.arm(weapon).melee().is_some(), Refusal::NotMelee)?;
                ensure(split == 0 || guard == 0, Refusal::SplitAndGuard)?;
                let held_back = i32::from(split.max(guard));
                ensure(held_back == 0 || self.arena.style(me, weapon) != Style::Weapon, Refusal::NoKata)?;
                ensure(
                    held_back + i32::from(split > 0) <= self.arena.skill_with(me, weapon),
                    Refusal::TooFewRanks,
                )?;
                let mode = if split > 0 { Mode::Split } else { Mode::Strike };
                self.check_target(
                    me,
                    Attack { held_back, defensive, ..Attack::new(me.id(), target, weapon, mode) },
                )
            }
            Order::Reload { weapon } => {
                let stock = self.stock(me, weapon)?;
                ensure(
                    stock.loaded < level.arm(weapon).gun().ok_or(Refusal::NotAGun)?.magazine,
                    Refusal::Full,
                )?;
                ensure(stock.spares > 0, Refusal::NoSpares).map(|()| Plan::Reload(weapon))
            }
            Order::Aim => {
                ensure(
                    level.combatant(me.id()).carried.iter().any(|c| level.arm(c.arm).gun().is_some()),
                    Refusal::NotAGun,
                )?;
                deed(me.stance.aim < rules.aim_limit, Refusal::FullyAimed, Deed::Aim)
            }
            Order::DropProne => deed(!me.stance.prone, Refusal::AlreadyProne, Deed::DropProne),
            Order::Hide => {
                deed(level.map.at(me.at()) == crate::grid::Terrain::Dark, Refusal::NotDark, Deed::Hide)
            }
            Order::TotalDefence => Ok(Plan::Deed(Deed::TotalDefence)),
            Order::Spot => Ok(Plan::Deed(Deed::Spot)),
            Order::CallOut => Ok(Plan::Deed(Deed::CallOut)),
            _ => Err(Refusal::NotAttacked),
        }
    }

    fn stock(&self, me: &Fighter, arm: ArmId) -> Result<Magazine, Refusal> {
        self.level()
            .combatant(me.id())
            .carries(arm)
            .map(|carried| self.magazine(carried))
            .ok_or(Refusal::NotCarried)
    }

    /// Fills in how many rounds the attack fires.
    fn check_gun(&self, me: &Fighter, attack: Attack) -> Result<(Attack, &Gun), Refusal> {
        let loaded = self.stock(me, attack.arm)?.loaded;
        let gun = self.level().arm(attack.arm).gun().ok_or(Refusal::NotAGun)?;
        ensure(gun.burst > 1 || !attack.mode.is_autofire(), Refusal::NoBurst)?;
        ensure(loaded > 0, Refusal::Empty)?;
        ensure(me.stance.boots > 0 || !attack.boots, Refusal::NoBoots)?;
        let rounds = match attack.mode.is_autofire() {
            true => {
                autofire::burst_rounds(&self.level().rules, gun.burst, loaded).ok_or(Refusal::TooFewRounds)?
            }
            false => 1,
        };
        Ok((Attack { rounds, ..attack }, gun))
    }

    fn check_target(&self, me: &Fighter, attack: Attack) -> Result<Plan, Refusal> {
        let target = self.fighter(attack.target).ok_or(Refusal::OutOfSight)?;
        ensure(target.side() != me.side(), Refusal::NotAnEnemy)?;
        ensure(!target.vitals.out, Refusal::TargetOut)?;
        Engagement::new(&attack, me, target).volley(self)?;
        ensure(self.knows(me.at(), target), Refusal::Unknown).map(|()| Plan::Attack(attack))
    }

    fn check_square(&self, me: &Fighter, at: Square, farthest: i32) -> Result<(), Refusal> {
        ensure(self.level().map.in_sight(me.at(), at), Refusal::OutOfSight)?;
        ensure(me.at().distance(at) <= farthest, Refusal::OutOfRange)
    }
}

fn check_recovery(me: &Fighter, order: Order) -> Result<Deed, Refusal> {
    if order == Order::StandUp {
        ensure(me.stance.prone, Refusal::NotProne)?;
    } else {
        ensure(me.is_drifting(), Refusal::NotDrifting)?;
    }
    if order == Order::Boots {
        return ensure(me.stance.boots > 0, Refusal::NoBoots).map(|()| Deed::Boots);
    }
    ensure(me.stance.pace == Pace::Still, Refusal::AlreadyMoved)?;
    Ok(if order == Order::StandUp { Deed::StandUp } else { Deed::DigIn })
}
