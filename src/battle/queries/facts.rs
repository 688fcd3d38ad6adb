//! The value that each name in a formula has in a battle.

use super::context::RuleContext;
use super::{parameters, sight, weapons};
use crate::battle::state::{CombatantState, View};
use crate::grid::Square;
use crate::level::formula::{
    BoolName, CombatantNumber, FormulaContext, Fraction, NumberName, Role, TextName,
};
use crate::level::formula::{Guard, State};

/// Looks up the names in a formula, for one context in one view.
pub struct FormulaScope<'a> {
    pub view: &'a View,
    pub context: &'a RuleContext<'a>,
    /// For a `Change` rule, this is the number as the earlier rules have left it.
    pub value: Option<i32>,
    /// If this is false, every name that depends on a position is unknown.
    pub is_placed: bool,
}

impl<'a> FormulaScope<'a> {
    pub fn new(view: &'a View, context: &'a RuleContext<'a>) -> Self {
        Self {
            view,
            context,
            value: None,
            is_placed: true,
        }
    }

    #[inline]
    fn person(&self, role: Role) -> Option<&'a CombatantState> {
        self.context.person(role)
    }

    /// Returns the actor's square, and the square of the target or, if there is none, of the object.
    #[inline(never)]
    fn ends(&self) -> Option<(Square, Square)> {
        let object = || Some(self.view.object_states()[self.context.details.object?.index()].at);
        Some((
            self.context.actor?.at(),
            self.context
                .target
                .map(CombatantState::at)
                .or_else(object)?,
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
            CombatantNumber::FriendsWithin(radius) => self.count_near(me, radius, true),
            CombatantNumber::EnemiesWithin(radius) => self.count_near(me, radius, false),
        })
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
        })
    }

    fn text(&self, name: TextName) -> Option<&str> {
        let level = self.view.level();
        let details = &self.context.details;
        Some(match name {
            TextName::Mode => details.mode?.label(),
            TextName::Cause => details.cause?,
            TextName::ObjectName => level.name_of(details.object?),
            TextName::WeaponId => &level.weapon(details.weapon?).id,
            TextName::Name(role) => level.name_of(self.person(role)?.id()),
            TextName::Side(role) => &level.side(self.person(role)?.side()).name,
        })
    }
}
