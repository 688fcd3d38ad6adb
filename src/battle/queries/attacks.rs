//! Works an attack out into a [`Volley`]. The real roll, previews, odds and the computer all use these functions.

use super::context::{Attempt, RuleContext, Surroundings};
use super::{legality, modifiers, numbers, pushes, volleys, weapons};
use crate::battle::model::{Attack, Mode, Push, PushCause, Refusal, ensure};
use crate::battle::state::{CombatantState, Party, View};
use crate::grid::{Square, Terrain};
use crate::level::ObjectId;
use crate::rules::attack::{AttackAdjuster, Volley};
use crate::rules::range::{Bracket, Flight};
use crate::rules::{Number, Reason, close_combat, range};

/// An attack between two combatants, in either their real states or supposed ones.
#[derive(Clone, Copy)]
pub struct Engagement<'a> {
    pub attack: &'a Attack,
    pub attacker: &'a CombatantState,
    pub target: &'a CombatantState,
    /// Where the weapon points: the target's square, or the square aimed at.
    pub towards: Square,
}

impl<'a> Engagement<'a> {
    pub fn new(
        attack: &'a Attack,
        attacker: &'a CombatantState,
        target: &'a CombatantState,
    ) -> Self {
        Self {
            attack,
            attacker,
            target,
            towards: target.at(),
        }
    }

    /// The attack between its two combatants as they stand. Returns `None` unless the view has both.
    pub fn in_view(view: &'a View, attack: &'a Attack) -> Option<Self> {
        Some(Self::new(
            attack,
            view.combatant(attack.who)?,
            view.combatant(attack.target.combatant()?)?,
        ))
    }

    /// Works out how the two positions affect the attack. Returns a refusal if the target is out of sight or reach.
    pub fn surroundings(self, view: &View) -> Result<Surroundings, Refusal> {
        let Self {
            attack,
            attacker,
            target,
            towards,
        } = self;
        let line = view.map().sightline(attacker.at(), target.at());
        ensure(line.is_clear(), Refusal::OutOfSight)?;
        let others = view.standing().filter(|other| other.id() != target.id());
        Ok(Surroundings {
            cover: line.target_has_cover(),
            crowded: is_crowded(view, attacker, others.chain([target])),
            ..surroundings_of(view, attack, attacker, target.at(), towards)?
        })
    }

    pub fn volley(self, view: &View) -> Result<Volley, Refusal> {
        self.volley_in(view, self.surroundings(view)?)
            .ok_or(Refusal::NotMelee)
    }

    /// Works out the attack in the given surroundings, wherever the two combatants really stand. Returns `None` if the
    /// weapon cannot make this kind of attack.
    pub fn volley_in(self, view: &View, surroundings: Surroundings) -> Option<Volley> {
        let attempt = self.attempt(surroundings);
        volleys::of(view, &attempt, modifiers::of(view, &attempt))
    }

    pub fn attempt(self, surroundings: Surroundings) -> Attempt<'a> {
        Attempt {
            attack: self.attack,
            attacker: self.attacker,
            target: Some(self.target),
            surroundings,
        }
    }

    /// Returns the adjuster that applies the house rules to this attack's hits and damage. See [`numbers::adjusting`].
    pub fn adjust(self, view: &'a View) -> impl AttackAdjuster + 'a {
        numbers::adjusting(
            view,
            RuleContext::in_attack(self.attack, self.attacker, self.target),
        )
    }

    /// Returns the number that the target of an Overbear needs in order to stay on its feet. `margin` is the attack's
    /// needed number less its roll.
    pub fn resist_needed(self, view: &View, margin: i32) -> i32 {
        let defender = &view.spec(self.target).profile;
        let size_advantage = defender.size - view.spec(self.attacker).profile.size;
        let needed =
            close_combat::resist_needed(view.rules(), defender.agility, margin, size_advantage);
        numbers::adjusted(
            view,
            Number::Resist,
            RuleContext::between(self.target, self.attacker),
            needed,
        )
    }

    /// The push on a target whom an Overbear knocks down.
    pub fn overbear_push(self, view: &View) -> Option<Push> {
        let direction = self.attacker.at().direction(self.target.at());
        let context = RuleContext::in_attack(self.attack, self.attacker, self.target);
        let vector = pushes::vector(
            view,
            context,
            PushCause::Overbear,
            direction,
            view.rules().overbear_push,
        );
        Push::along(self.target.id(), vector, PushCause::Overbear, *self.attack)
    }
}

/// Works out the surroundings of an attack, except for cover and crowding. The target is on the square `at`, which must
/// be in sight, and the weapon points at the square `towards`.
#[inline(always)]
fn surroundings_of(
    view: &View,
    attack: &Attack,
    attacker: &CombatantState,
    at: Square,
    towards: Square,
) -> Result<Surroundings, Refusal> {
    let from = attacker.at();
    let farthest = legality::check_reach(view, attack.weapon, from, towards)?;
    Ok(Surroundings {
        // Suppression can catch someone just past the gun's reach.
        distance: from.distance(at).min(farthest),
        cover: false,
        dark: view.map().deck().at(at) == Terrain::Dark,
        crowded: false,
        braced: weapons::is_braced(view, attacker, towards, attack.boots),
        g: view.board().gravity(from),
    })
}

/// Whether the attacker is prone and has an enemy from `others` next to it.
fn is_crowded<'a>(
    view: &View,
    me: &CombatantState,
    mut others: impl Iterator<Item = &'a CombatantState>,
) -> bool {
    let crowds = |other: &CombatantState| {
        !view.are_friends(me, other)
            && other.at().distance(me.at()) <= 1
            && view.map().in_sight(me.at(), other.at())
    };
    me.posture.prone && others.any(crowds)
}

/// Does the same as [`Engagement::volley`], for an attack on an object.
pub fn volley_at(
    view: &View,
    attack: &Attack,
    attacker: &CombatantState,
    object: ObjectId,
) -> Result<Volley, Refusal> {
    let rules = view.rules();
    let state = view.object(object).ok_or(Refusal::ObjectGone)?;
    ensure(
        view.map().is_object_in_sight(attacker.at(), state.at),
        Refusal::OutOfSight,
    )?;
    let surroundings = Surroundings {
        crowded: is_crowded(view, attacker, view.standing()),
        ..surroundings_of(view, attack, attacker, state.at, state.at)?
    };
    let attempt = Attempt {
        attack,
        attacker,
        target: None,
        surroundings,
    };
    let has_cover = view
        .map()
        .blast_line(attacker.at(), state.at)
        .target_has_cover();
    let mut modifiers = modifiers::of(view, &attempt);
    modifiers.add(
        Reason::Size,
        modifiers::size_modifier(rules, rules.object_size),
    );
    modifiers.add_if(has_cover, Reason::Cover, rules.cover);
    modifiers.add_if(
        state.is_drifting(),
        Reason::TargetDrifting,
        rules.drifting_target,
    );
    volleys::of(view, &attempt, modifiers).ok_or(Refusal::NotMelee)
}

/// Returns every other standing combatant that is within `radius` of a square and in the shooter's sight.
pub fn in_line_of_fire(
    view: &View,
    shooter: &CombatantState,
    centre: Square,
    radius: i32,
) -> Party {
    view.party(|other| {
        other.id() != shooter.id()
            && other.at().distance(centre) <= radius
            && view.map().in_sight(shooter.at(), other.at())
    })
}

/// Returns the combatants that suppressing fire at this square would catch, including friends.
pub fn caught_by_suppression(view: &View, shooter: &CombatantState, at: Square) -> Party {
    in_line_of_fire(view, shooter, at, view.rules().suppression_radius)
}

/// Returns the combatants that a shotgun's stray flechettes could reach.
#[inline]
pub fn bystanders(
    view: &View,
    Engagement {
        attack,
        attacker,
        target,
        ..
    }: Engagement,
) -> Party {
    let rules = view.rules();
    let weapon = view.level().weapon(attack.weapon);
    let radius = match attack.mode {
        Mode::Shot => rules.shell_bystanders,
        Mode::Burst => rules.burst_bystanders,
        _ => return Party::new(),
    };
    let distance = attacker.at().distance(target.at());
    let has_spread =
        |range| range::at(rules, range, Flight::Single, distance).bracket > Bracket::Short;
    if weapon.shell().is_none() || !weapon.gun().is_some_and(|gun| has_spread(gun.range)) {
        return Party::new();
    }
    let mut party = in_line_of_fire(view, attacker, target.at(), radius);
    party.retain(|combatant| combatant.id() != target.id());
    party
}
