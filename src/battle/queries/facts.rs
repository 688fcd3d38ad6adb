//! What each name of a formula is, in a battle.

use super::context::Case;
use super::{parameters, sight, weapons};
use crate::battle::state::{Fighter, View};
use crate::grid::Square;
use crate::level::formula::{Facts, Fraction, NumberName, PersonNumber, Role, TextName, TruthName};
use crate::level::formula::{Guard, State};

/// A case, as one view has it.
pub struct Reading<'a> {
    pub view: &'a View,
    pub case: &'a Case<'a>,
    /// The number so far, for a `Change`.
    pub value: Option<i32>,
    /// With this off, where anyone stands is unknown.
    pub is_placed: bool,
}

impl<'a> Reading<'a> {
    pub fn new(view: &'a View, case: &'a Case<'a>) -> Self {
        Self {
            view,
            case,
            value: None,
            is_placed: true,
        }
    }

    #[inline]
    fn person(&self, role: Role) -> Option<&'a Fighter> {
        self.case.person(role)
    }

    /// Where the actor is, and its target or else its object.
    #[inline(never)]
    fn ends(&self) -> Option<(Square, Square)> {
        let object = || Some(self.view.object_states()[self.case.details.object?.index()].at);
        Some((
            self.case.actor?.at(),
            self.case.target.map(Fighter::at).or_else(object)?,
        ))
    }

    // What takes real work is kept out of line, so that reading anything else stays cheap.
    #[inline(never)]
    fn count_near(&self, me: &Fighter, radius: i32, friends: bool) -> i32 {
        let view = self.view;
        let is_near = |other: &&Fighter| {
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
            self.case.actor?,
            self.ends()?.1,
            self.case.details.boots,
        ))
    }

    #[inline(never)]
    fn is_in_cover(&self) -> Option<bool> {
        let line = self
            .view
            .map()
            .sightline(self.case.actor?.at(), self.case.target?.at());
        Some(line.target_has_cover())
    }

    #[inline(always)]
    fn of_person(&self, me: &Fighter, number: PersonNumber) -> Fraction {
        let view = self.view;
        Fraction::whole(match number {
            PersonNumber::Trait(place) => return view.combatant(me).traits[place],
            PersonNumber::Gravity => return view.board().gravity(me.at()).into(),
            PersonNumber::Hp => me.health.hp,
            PersonNumber::X => me.at().x,
            PersonNumber::Y => me.at().y,
            PersonNumber::Drift => me.drift.per_round.steps(),
            PersonNumber::Moved => me.posture.walked,
            PersonNumber::FriendsWithin(radius) => self.count_near(me, radius, true),
            PersonNumber::EnemiesWithin(radius) => self.count_near(me, radius, false),
        })
    }
}

/// Whether a rule with this guard is sure not to apply. `person` finds who has a role.
#[inline(always)]
pub fn rules_out<'a>(
    view: &View,
    guard: Option<Guard>,
    person: impl FnOnce(Role) -> Option<&'a Fighter>,
) -> bool {
    guard.is_some_and(|Guard { role, state }| {
        person(role).is_some_and(|person| !is_in(view, state, person))
    })
}

#[inline(always)]
fn is_in(view: &View, state: State, person: &Fighter) -> bool {
    match state {
        State::Prone => person.posture.prone,
        State::Drifting => person.is_drifting(),
        State::Tagged(tag) => view.has_tag(person.id(), tag),
        State::HpAtMost(limit) => person.health.hp <= limit,
    }
}

impl Facts for Reading<'_> {
    #[inline(always)]
    fn number(&self, name: &NumberName) -> Option<Fraction> {
        if !self.is_placed && name.is_of_place() {
            return None;
        }
        let details = &self.case.details;
        Some(Fraction::whole(match *name {
            NumberName::Of(role, number) => {
                return Some(self.of_person(self.person(role)?, number));
            }
            NumberName::OfWeapon(ref by_arm) => return Some(by_arm[details.weapon?.index()]),
            NumberName::Parameter(parameter) => {
                return Some(parameters::value(self.view, parameter).into());
            }
            NumberName::Value => self.value?,
            NumberName::Round => self.view.round(),
            NumberName::Distance => match self.case.surroundings {
                Some(around) => around.distance,
                None => self.ends().map(|(from, to)| from.distance(to))?,
            },
            NumberName::Degrees => details.quality?.degrees.unwrap_or(0),
            NumberName::Hits => details.hits?,
            NumberName::Roll => details.roll?,
            NumberName::Damage => details.damage?,
            NumberName::Aim if details.mode?.is_gunfire() => self.case.actor?.aim.actions,
            NumberName::Aim => 0,
            NumberName::ObjectHp => self.view.hp_of(details.object?.into()),
        }))
    }

    #[inline]
    fn truth(&self, name: &TruthName) -> Option<bool> {
        if !self.is_placed && name.is_of_place() {
            return None;
        }
        let Case {
            actor,
            target,
            surroundings,
            details,
        } = self.case;
        let view = self.view;
        Some(match (name, surroundings) {
            (TruthName::Prone(role), _) => is_in(view, State::Prone, self.person(*role)?),
            (TruthName::Drifting(role), _) => is_in(view, State::Drifting, self.person(*role)?),
            (TruthName::Has(role, tag), _) => is_in(view, State::Tagged(*tag), self.person(*role)?),
            (TruthName::WeaponHas(by_arm), _) => by_arm[details.weapon?.index()],
            (TruthName::Critical, _) => details.quality?.critical,
            (TruthName::Friends, _) => view.are_friends((*actor)?, (*target)?),
            (TruthName::Braced, Some(around)) => around.braced,
            (TruthName::Braced, None) => return self.is_braced(),
            (TruthName::InCover, Some(around)) => target.map(|_| around.cover)?,
            (TruthName::InCover, None) => return self.is_in_cover(),
        })
    }

    fn text(&self, name: TextName) -> Option<&str> {
        let level = self.view.level();
        let details = &self.case.details;
        Some(match name {
            TextName::Mode => details.mode?.label(),
            TextName::Cause => details.cause?,
            TextName::ObjectName => level.name_of(details.object?),
            TextName::WeaponId => &level.arm(details.weapon?).id,
            TextName::Name(role) => level.name_of(self.person(role)?.id()),
            TextName::Side(role) => &level.side(self.person(role)?.side()).name,
        })
    }
}
