//! Where a grenade lands, and whom its blast reaches.

use super::context::{Attempt, RuleContext, Surroundings};
use super::dice_rules;
use super::{modifiers, numbers, pushes};
use crate::battle::model::{Attack, Cause, Credit, DamageSource, Mode, Push, PushCause, Target};
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::{Blast, Breach, LandHits, Throw};
use crate::grid::{Offset, Square, Terrain};
use crate::level::house_rules::Roll;
use crate::level::{Body, ObjectId, ObjectKind, WeaponId};
use crate::rules::armour::DamageSpec;
use crate::rules::attack::AttackDice;
use crate::rules::attack::{Hits, Quality};
use crate::rules::range::Flight;
use crate::rules::{Grenade, Modifiers, Number, fragments, range};

impl Throw {
    pub fn new(thrower: &CombatantState, grenade: WeaponId, at: Square) -> Self {
        Self {
            attack: Attack::new(thrower.id(), Target::Square(at), grenade, Mode::Throw),
            at,
        }
    }

    pub fn modifiers(&self, view: &View) -> Modifiers {
        let attempt = self.attempt(view);
        modifiers::with_house_rules(view, &attempt, modifiers::of(view, &attempt))
    }

    pub fn dice(&self, view: &View) -> AttackDice {
        dice_rules::attack_dice(view, self.attempt(view).context())
    }

    pub fn attempt<'a>(&'a self, view: &'a View) -> Attempt<'a> {
        let attacker = &view[self.attack.who];
        Attempt {
            attack: &self.attack,
            attacker,
            target: None,
            surroundings: Surroundings::open(view, attacker.at().distance(self.at)),
        }
    }

    pub fn on_target(&self) -> Blast {
        self.landing_at(self.at)
    }

    pub fn landing_at(&self, at: Square) -> Blast {
        Blast {
            origin: Cause::from(&self.attack),
            grenade: self.attack.weapon,
            at,
            cause: DamageSource::Fragments,
        }
    }

    /// Returns the blast of a throw that has missed, given the `face` that the scatter die shows.
    pub fn scattered(&self, view: &View, face: i32, needed: i32, roll: i32) -> Blast {
        let step = Offset::COMPASS[face as usize - 1];
        let onward = |&here: &Square| {
            Some(here + step).filter(|&next| {
                view.map().in_sight(here, next) && !is_behind_a_pane(view, here, next)
            })
        };
        let squares = fragments::scatter(view.rules(), needed, roll);
        let at = std::iter::successors(Some(self.at), onward)
            .take(squares as usize + 1)
            .last();
        self.landing_at(at.unwrap_or(self.at))
    }
}

impl Blast {
    /// The blast of a canister, or one that a house rule sets off.
    pub fn indirect(credit: Credit, grenade: WeaponId, at: Square, cause: DamageSource) -> Self {
        Self {
            origin: credit.with_grenade(grenade).into(),
            grenade,
            at,
            cause,
        }
    }

    pub fn grenade<'a>(&self, view: &'a View) -> &'a Grenade {
        view.level()
            .weapon(self.grenade)
            .grenade()
            .expect("the order was checked")
    }

    pub fn reaches(&self, view: &View, square: Square) -> bool {
        is_in_blast(view, self.at, self.grenade(view).radius, square)
    }

    /// How many fragments hit `victim`, or `None` if the blast does not reach it.
    pub fn fragments(&self, view: &View, victim: &CombatantState) -> Option<i32> {
        if !self.reaches(view, victim.at()) {
            return None;
        }
        let size = view.spec(victim).profile.size;
        let is_sheltered = victim.posture.prone
            || view
                .map()
                .blast_line(self.at, victim.at())
                .target_has_cover();
        let count = self.grenade(view).fragments_on(
            view.rules(),
            size,
            self.at.distance(victim.at()),
            is_sheltered,
        );
        let context = RuleContext {
            target: Some(victim),
            ..RuleContext::of_harm(view, self.origin, victim.id().into())
        };
        Some(numbers::adjusted(view, Number::Fragments, context, count))
    }

    /// Returns each object that the blast's fragments hit, with the number of fragments.
    pub fn fragments_on_objects(&self, view: &View) -> Vec<(Body, i32)> {
        let rules = view.rules();
        let map = view.map();
        let grenade = self.grenade(view);

        let is_reached = |at: Square| {
            self.at.distance(at) <= grenade.radius
                && map.has_clear_line_to_object(self.at, at)
                && !(rules.sealed_panes && map.is_sealed_off(self.at, at))
        };
        let fragments = |object: Body, at: Square| {
            let has_cover = map.blast_line(self.at, at).target_has_cover();
            let count =
                grenade.fragments_on(rules, rules.object_size, self.at.distance(at), has_cover);
            numbers::adjusted(
                view,
                Number::Fragments,
                RuleContext::of_harm(view, self.origin, object),
                count,
            )
        };
        view.objects()
            .filter(|(_, state)| state.hp > 0 && is_reached(state.at))
            .map(|(id, state)| (id.into(), fragments(id.into(), state.at)))
            .filter(|&(_, fragments)| fragments > 0)
            .collect()
    }

    /// Returns the push that the blast gives a body on this square. The square must be within the blast.
    pub fn push_on(&self, view: &View, who: Body, at: Square) -> Option<Push> {
        let squares = self.grenade(view).push_at(self.at.distance(at));

        let squares = (at != self.at && view.board().is_weightless(at)).then(|| {
            pushes::push_length(
                view,
                RuleContext::of_harm(view, self.origin, who),
                PushCause::Blast,
                squares,
            )
        })?;
        Push::along(
            who,
            self.at.direction(at) * squares,
            PushCause::Blast,
            self.origin.credit(),
        )
    }

    /// Returns the blast's pushes in the order that they are resolved, which is the farthest body first.
    pub fn pushes(&self, view: &View) -> impl Iterator<Item = Push> {
        let is_reached = |&(_, at): &(Body, Square)| self.reaches(view, at);
        let mut victims: Vec<_> = view.loose_bodies().filter(is_reached).collect();
        victims.sort_by_key(|&(_, at)| -self.at.distance(at));
        victims
            .into_iter()
            .filter_map(|(who, at)| self.push_on(view, who, at))
    }

    /// Returns what each fragment does to a body.
    pub fn harm_to(&self, view: &View, who: Body) -> DamageSpec {
        let usual = self.grenade(view).harm();
        let context = RuleContext::of_harm(view, self.origin, who);
        DamageSpec {
            damage: dice_rules::dice(view, Roll::Damage, context, usual.damage),
            ..usual
        }
    }

    /// Returns the step in which this many of the blast's fragments hit a body.
    pub fn hits(&self, view: &View, who: Body, fragments: i32) -> LandHits {
        LandHits {
            who,
            origin: self.origin,
            cause: self.cause,
            harm: self.harm_to(view, who),
            hits: Hits::from_elem(Quality::PLAIN, fragments as usize),
            roll: None,
        }
    }
}

/// Whether an unbroken pane keeps a grenade, its blast or its smoke from a square. That happens only under the rule
/// `sealed_panes`.
pub fn is_behind_a_pane(view: &View, from: Square, to: Square) -> bool {
    let map = view.map();
    view.rules().sealed_panes && (map.at(to) == Terrain::Pane || map.is_sealed_off(from, to))
}

/// Whether the blast of a grenade or a canister reaches a square.
pub fn is_in_blast(view: &View, centre: Square, radius: i32, square: Square) -> bool {
    view.map().is_in_blast(centre, radius, square) && !is_behind_a_pane(view, centre, square)
}

pub fn blast_squares(view: &View, centre: Square, radius: i32) -> impl Iterator<Item = Square> {
    let open = view.map().blast_squares(centre, radius);
    open.filter(move |&square| !is_behind_a_pane(view, centre, square))
}

/// Returns the farthest that a grenade can be thrown, in squares.
pub fn longest_throw(view: &View) -> i32 {
    range::farthest(view.rules(), view.rules().throw_range, Flight::Thrown)
}

/// What a destroyed object sets off.
pub enum DestructionEffect {
    Blast(Blast),
    Breach(Breach),
}

/// Returns the blast or breach that a destroyed object sets off on its square, if there is one.
pub fn destruction_effect(
    view: &View,
    object: ObjectId,
    credit: Credit,
) -> Option<DestructionEffect> {
    let at = view.object_states()[object.index()].at;
    match view.level().object(object).kind {
        ObjectKind::Canister(_, weapon) => Some(DestructionEffect::Blast(Blast::indirect(
            credit,
            weapon,
            at,
            DamageSource::Canister,
        ))),
        ObjectKind::Pane(_) => Some(DestructionEffect::Breach(Breach { object, at, credit })),
        _ => None,
    }
}
