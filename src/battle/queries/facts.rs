//! The value that each name in a formula has in a battle.

use super::context::RuleContext;
use super::{legality, parameters, placement, sight, weapons};
use crate::battle::model::{Attack, Details, Mode};
use crate::battle::state::{CombatantState, View};
use crate::grid::Square;
use crate::level::RuleId;
use crate::level::formula::{
    BoolName, CombatantNumber, FormulaContext, Fraction, NumberName, Role, TextName,
};
use crate::level::formula::{Guard, State};
use crate::level::house_rules::{Forbiddable, OrderName, WeaponChoice};

/// Looks up the names in a formula, for one context in one view.
pub struct FormulaScope<'a> {
    pub view: &'a View,
    pub context: &'a RuleContext<'a>,
    /// For a `Change` rule, this is the number as the earlier rules have left it.
    pub value: Option<i32>,
    /// If this is false, every name that depends on a position is unknown.
    pub is_placed: bool,
    /// In a `Forbid` rule, `can_attack` ignores what is forbidden, since it would otherwise depend on itself.
    pub is_in_forbid: bool,
}

impl<'a> FormulaScope<'a> {
    pub fn new(view: &'a View, context: &'a RuleContext<'a>) -> Self {
        Self {
            view,
            context,
            value: None,
            is_placed: true,
            is_in_forbid: false,
        }
    }

    #[inline]
    fn person(&self, role: Role) -> Option<&'a CombatantState> {
        self.context.person(role)
    }

    /// Returns the actor's square, and the square of the target, the object or the chosen square.
    #[inline(never)]
    fn ends(&self) -> Option<(Square, Square)> {
        let object = || Some(self.view.object_states()[self.context.details.object?.index()].at);
        Some((
            self.context.actor?.at(),
            self.context
                .target
                .map(CombatantState::at)
                .or_else(object)
                .or(self.context.details.square)?,
        ))
    }

    // The costly look-ups are never inlined, so that reading any other name stays cheap.
    #[inline(never)]
    fn count_near(&self, me: &CombatantState, radius: i32, friends: bool) -> i32 {
        let view = self.view;
        let is_near = |other: &&CombatantState| {
            other.id() != me.id()
                && other.at().distance(me.at()) <= radius
                && view.map().in_sight(me.at(), other.at())
        };
        if friends {
            return view.friends_of(me.side()).filter(is_near).count() as i32;
        }
        let near = view.opponents_of(me.side()).filter(is_near);
        near.filter(|enemy| sight::knows(view, me, enemy)).count() as i32
    }

    #[inline(never)]
    fn is_braced(&self) -> Option<bool> {
        Some(weapons::is_braced(
            self.view,
            self.context.actor?,
            self.ends()?.1,
            self.context.details.boots,
        ))
    }

    #[inline(never)]
    fn is_in_cover(&self) -> Option<bool> {
        let line = self
            .view
            .map()
            .sightline(self.context.actor?.at(), self.context.target?.at());
        Some(line.target_has_cover())
    }

    #[inline(never)]
    fn loaded(&self, me: &CombatantState) -> i32 {
        let stock = |gun| weapons::stock(self.view, me, gun).ok();
        weapons::first_gun(self.view, me.id())
            .and_then(stock)
            .map_or(0, |stock| stock.loaded)
    }

    /// Whether a friend of the actor has the target in sight from its far side.
    fn is_flanked(&self) -> Option<bool> {
        let (me, target) = (self.context.actor?, self.context.target?);
        let ours = me.at() - target.at();
        let flanks = |friend: &CombatantState| {
            let theirs = friend.at() - target.at();
            ours.0 * theirs.0 + ours.1 * theirs.1 < 0 && sight::sees(self.view, friend, target)
        };
        Some(self.view.friends_of(me.side()).any(flanks))
    }

    /// Looks up the tests that are costly or seldom used.
    #[inline(never)]
    fn rarer_truth(&self, name: &BoolName) -> Option<bool> {
        let view = self.view;
        Some(match *name {
            BoolName::HasFrom(role, tag, giver) => {
                let giver = Some(self.person(giver)?.id());
                let tags = view.tags_of(self.person(role)?.id());
                tags.iter().any(|held| held.tag == tag && held.by == giver)
            }
            BoolName::Out(role) => self.person(role)?.health.out,
            BoolName::Sees(role, other) => {
                sight::sees(view, self.person(role)?, self.person(other)?)
            }
            BoolName::CanAttack(role, other) => {
                let (me, other) = (self.person(role)?, self.person(other)?);
                let mut attacks =
                    legality::attacks_for_rule(view, me, other, WeaponChoice::Usual, false);
                attacks.any(|attack| {
                    self.is_in_forbid
                        || rule_forbidding_attack(view, &attack, me, Some(other)).is_none()
                })
            }
            BoolName::InArea(role, area) => area.contains(self.person(role)?.at()),
            BoolName::Carries(role, weapon) => weapons::carries(view, self.person(role)?, weapon),
            BoolName::Flanked => self.is_flanked()?,
            BoolName::SquareIsFree => placement::is_free(view, self.context.details.square?),
            _ => self.context.details.by_rule,
        })
    }

    #[inline(always)]
    fn of_person(&self, me: &CombatantState, number: CombatantNumber) -> Fraction {
        let view = self.view;
        Fraction::whole(match number {
            CombatantNumber::Trait(place) => return view.spec(me).traits[place],
            CombatantNumber::Gravity => return view.board().gravity(me.at()).into(),
            CombatantNumber::Hp => me.health.hp,
            CombatantNumber::X => me.at().x,
            CombatantNumber::Y => me.at().y,
            CombatantNumber::Drift => me.drift.per_round.steps(),
            CombatantNumber::Moved => me.posture.walked,
            CombatantNumber::Loaded => self.loaded(me),
            CombatantNumber::Ticks => me.initiative.score,
            CombatantNumber::Integrity => me.health.integrity,
            CombatantNumber::Counter(counter) => view.counter(me.id(), counter),
            CombatantNumber::FriendsWithin(radius) => self.count_near(me, radius, true),
            CombatantNumber::EnemiesWithin(radius) => self.count_near(me, radius, false),
        })
    }
}

/// Returns the first rule that forbids an order. It is here, beside the names, because `can_attack` depends on it.
pub fn rule_forbidding(view: &View, order: Forbiddable, context: &RuleContext) -> Option<RuleId> {
    let reading = FormulaScope {
        is_in_forbid: true,
        ..FormulaScope::new(view, context)
    };
    let mut rules = view.level().house_rules.forbids.iter();
    let found = rules
        .find(|forbid| forbid.orders.contains(&order) && forbid.when.holds(&reading) == Some(true));
    found.map(|forbid| forbid.rule)
}

pub fn rule_forbidding_attack(
    view: &View,
    attack: &Attack,
    attacker: &CombatantState,
    target: Option<&CombatantState>,
) -> Option<RuleId> {
    let context = RuleContext {
        target,
        details: Details::of_attack(attack),
        ..RuleContext::of(attacker)
    };
    rule_forbidding(view, Forbiddable::Order(order_of(attack.mode)), &context)
}

/// Returns the name under which a kind of attack is forbidden.
pub fn order_of(mode: Mode) -> OrderName {
    match mode {
        Mode::Shot => OrderName::Shot,
        Mode::Burst => OrderName::Burst,
        Mode::Suppression => OrderName::Suppress,
        Mode::Throw => OrderName::Throw,
        Mode::Strike | Mode::Split => OrderName::Strike,
        Mode::Overbear => OrderName::Overbear,
    }
}

/// Whether a rule with this guard is sure not to apply. `person` returns the combatant that has a given role.
#[inline(always)]
pub fn rules_out<'a>(
    view: &View,
    guard: Option<Guard>,
    person: impl FnOnce(Role) -> Option<&'a CombatantState>,
) -> bool {
    guard.is_some_and(|Guard { role, state }| {
        person(role).is_some_and(|person| !is_in(view, state, person))
    })
}

#[inline(always)]
fn is_in(view: &View, state: State, person: &CombatantState) -> bool {
    match state {
        State::Prone => person.posture.prone,
        State::Drifting => person.is_drifting(),
        State::Tagged(tag) => view.has_tag(person.id(), tag),
        State::HpAtMost(limit) => person.health.hp <= limit,
    }
}

impl FormulaContext for FormulaScope<'_> {
    #[inline(always)]
    fn number(&self, name: &NumberName) -> Option<Fraction> {
        if !self.is_placed && name.depends_on_position() {
            return None;
        }
        let details = &self.context.details;
        Some(Fraction::whole(match *name {
            NumberName::Of(role, number) => {
                return Some(self.of_person(self.person(role)?, number));
            }
            NumberName::OfWeapon(ref by_weapon) => return Some(by_weapon[details.weapon?.index()]),
            NumberName::Parameter(parameter) => {
                return Some(parameters::value(self.view, parameter).into());
            }
            NumberName::Value => self.value?,
            NumberName::Round => self.view.round(),
            NumberName::Distance => match self.context.surroundings {
                Some(around) => around.distance,
                None => self.ends().map(|(from, to)| from.distance(to))?,
            },
            NumberName::Degrees => details.quality?.degrees.unwrap_or(0),
            NumberName::Hits => details.hits?,
            NumberName::Roll => details.roll?,
            NumberName::Damage => details.damage?,
            NumberName::Aim if details.mode?.is_gunfire() => self.context.actor?.aim.actions,
            NumberName::Aim => 0,
            NumberName::ObjectHp => self.view.hp_of(details.object?.into()),
            NumberName::SquareX => details.square?.x,
            NumberName::SquareY => details.square?.y,
            NumberName::SquareGravity => {
                return Some(self.view.board().gravity(details.square?).into());
            }
        }))
    }

    #[inline]
    fn truth(&self, name: &BoolName) -> Option<bool> {
        if !self.is_placed && name.depends_on_position() {
            return None;
        }
        let RuleContext {
            actor,
            target,
            surroundings,
            details,
        } = self.context;
        let view = self.view;
        Some(match (name, surroundings) {
            (BoolName::Prone(role), _) => is_in(view, State::Prone, self.person(*role)?),
            (BoolName::Drifting(role), _) => is_in(view, State::Drifting, self.person(*role)?),
            (BoolName::Has(role, tag), _) => is_in(view, State::Tagged(*tag), self.person(*role)?),
            (BoolName::WeaponHas(by_weapon), _) => by_weapon[details.weapon?.index()],
            (BoolName::Critical, _) => details.quality?.critical,
            (BoolName::Friends, _) => view.are_friends((*actor)?, (*target)?),
            (BoolName::Braced, Some(around)) => around.braced,
            (BoolName::Braced, None) => return self.is_braced(),
            (BoolName::InCover, Some(around)) => target.map(|_| around.cover)?,
            (BoolName::InCover, None) => return self.is_in_cover(),
            (
                BoolName::HasFrom(..)
                | BoolName::Out(_)
                | BoolName::Sees(..)
                | BoolName::CanAttack(..)
                | BoolName::InArea(..)
                | BoolName::Carries(..)
                | BoolName::Flanked
                | BoolName::SquareIsFree
                | BoolName::ByRule,
                _,
            ) => return self.rarer_truth(name),
        })
    }

    fn text(&self, name: TextName) -> Option<&str> {
        if !self.is_placed && name.depends_on_position() {
            return None;
        }
        let level = self.view.level();
        let details = &self.context.details;
        // Formulas call dark floor 'dark'.
        let terrain = |square| self.view.map().at(square).name().trim_end_matches(" floor");
        Some(match name {
            TextName::Terrain(role) => terrain(self.person(role)?.at()),
            TextName::SquareTerrain => terrain(details.square?),
            TextName::Action => details.action?.label(level),
            TextName::Mode => details.mode?.label(),
            TextName::Cause => details.cause?,
            TextName::ObjectName => level.name_of(details.object?),
            TextName::WeaponId => &level.weapon(details.weapon?).id,
            TextName::Name(role) => level.name_of(self.person(role)?.id()),
            TextName::Side(role) => &level.side(self.person(role)?.side()).name,
        })
    }
}
