//! Works an attack out into a [`Volley`]. The roll, previews, odds and the computer all come through here.

use super::{Attack, Mode};
use crate::battle::check::ensure;
use crate::battle::numbers::{Case, Details, Number};
use crate::battle::{Fighter, Refusal, View};
use crate::grid::{Square, Terrain};
use crate::level::{Body, ObjectId};
use crate::rules::attack::{Adjust, Quality, Volley};
use crate::rules::range::{self, Flight};
use crate::rules::{Decimal, Modifiers, Reason};

/// All that the places of attacker and target do to an attack.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub distance: i32,
    pub cover: bool,
    /// Whether the target is on a dark square.
    pub dark: bool,
    /// Whether a prone attacker has an enemy next to it.
    pub crowded: bool,
    pub braced: bool,
    /// Where the attacker is.
    pub g: Decimal,
}

impl Surroundings {
    /// Lit, open ground, under gravity that spoils nothing.
    pub fn open(view: &View, distance: i32) -> Self {
        Self {
            distance,
            cover: false,
            dark: false,
            crowded: false,
            braced: false,
            g: view.rules().low_gravity,
        }
    }

    /// Of an attack on what stands `at` a square in sight, with the weapon pointing `towards` one.
    #[inline(always)]
    fn of(
        view: &View,
        attack: &Attack,
        attacker: &Fighter,
        at: Square,
        towards: Square,
    ) -> Result<Self, Refusal> {
        let from = attacker.at();
        let gun = view.level().arm(attack.arm).gun();
        let farthest = gun.map_or(1, |gun| {
            range::farthest(view.rules(), gun.range, Flight::Single)
        });
        if from.distance(towards) > farthest {
            return Err(if gun.is_some() {
                Refusal::OutOfRange
            } else {
                Refusal::NotAdjacent
            });
        }
        Ok(Self {
            // Suppression can catch someone just past the gun's reach.
            distance: from.distance(at).min(farthest),
            cover: false,
            dark: view.map().deck().at(at) == Terrain::Dark,
            crowded: false,
            braced: view.is_braced(attacker, towards, attack.boots),
            g: view.board().gravity(from),
        })
    }
}

/// What a mechanic is shown, so that it can add its modifiers.
pub struct Attempt<'a> {
    pub attack: &'a Attack,
    pub attacker: &'a Fighter,
    /// `None` for a throw, or an attack on an object.
    pub target: Option<&'a Fighter>,
    pub surroundings: Surroundings,
}

impl Attempt<'_> {
    #[inline]
    pub fn case(&self) -> Case<'_> {
        Case {
            actor: Some(self.attacker),
            target: self.target,
            surroundings: Some(&self.surroundings),
            details: Details {
                object: self.attack.object,
                ..Details::of(self.attack)
            },
        }
    }
    /// The attacker, if its wounds and its move count against it. They do not in an Overbear.
    pub fn hindered_attacker(&self) -> Option<&Fighter> {
        (self.attack.mode != Mode::Overbear).then_some(self.attacker)
    }
}

pub type AddModifiers = fn(&View, &Attempt, &mut Modifiers);

/// Says what an attack with these modifiers delivers, or `None` if it is not this mechanic's kind of attack.
pub type MakeVolley = fn(&View, &Attempt, Modifiers) -> Option<Volley>;

impl View {
    /// The parts of any attack's needed number, from every mechanic but the house rules.
    pub fn modifiers(&self, attempt: &Attempt) -> Modifiers {
        let mut modifiers = Modifiers::default();
        for add in &self.registry.modifiers {
            add(self, attempt, &mut modifiers);
        }
        modifiers
    }

    /// The house rules come last, since they may read or replace the total.
    #[inline(always)]
    pub fn with_house_rules(&self, attempt: &Attempt, mut modifiers: Modifiers) -> Modifiers {
        if !self.level().house_rules.changes(Number::Needed).is_empty() {
            modifiers.add(
                Reason::HouseRules,
                self.house_modifier(attempt, modifiers.total()),
            );
        }
        modifiers
    }

    /// What they add to this total.
    pub fn house_modifier(&self, attempt: &Attempt, total: i32) -> i32 {
        // A lone shell's modifiers leave out the even accuracy that any other attack's begin with.
        let needed = total + i32::from(self.is_one_shell(attempt)) * self.rules().even_accuracy;
        self.changed(Number::Needed, &attempt.case(), needed) - needed
    }

    #[inline(always)]
    fn make_volley(&self, attempt: &Attempt, modifiers: Modifiers) -> Option<Volley> {
        let modifiers = self.with_house_rules(attempt, modifiers);
        let mut makers = self.registry.volleys.iter();
        makers.find_map(|make| make(self, attempt, modifiers))
    }

    /// As [`Engagement::volley`], for an attack on an object.
    pub fn volley_at(
        &self,
        attack: &Attack,
        attacker: &Fighter,
        object: ObjectId,
    ) -> Result<Volley, Refusal> {
        let rules = self.rules();
        let state = self.object(object).ok_or(Refusal::ObjectGone)?;
        ensure(
            self.map().is_object_in_sight(attacker.at(), state.at),
            Refusal::OutOfSight,
        )?;
        let surroundings = Surroundings {
            crowded: is_crowded(self, attacker, self.standing()),
            ..Surroundings::of(self, attack, attacker, state.at, state.at)?
        };
        let attempt = Attempt {
            attack,
            attacker,
            target: None,
            surroundings,
        };
        let has_cover = self
            .map()
            .blast_line(attacker.at(), state.at)
            .target_has_cover();
        let mut modifiers = self.modifiers(&attempt);
        modifiers.add(Reason::Size, super::size_modifier(rules, rules.object_size));
        modifiers.add_if(has_cover, Reason::Cover, rules.cover);
        modifiers.add_if(
            state.is_drifting(),
            Reason::TargetDrifting,
            rules.drifting_target,
        );
        self.make_volley(&attempt, modifiers)
            .ok_or(Refusal::NotMelee)
    }

    /// As [`View::adjusting`], for any victim where it stands.
    #[inline]
    pub fn adjustments<'a>(&'a self, attack: &Attack, victim: Body) -> impl Adjust + use<'a> {
        self.adjusting(self.case(attack, victim))
    }

    /// Lets the rules' arithmetic pass the hits and damage of a case through every mechanic.
    #[inline]
    pub fn adjusting<'a>(&'a self, case: Case<'a>) -> impl Adjust + use<'a> {
        Adjustments { view: self, case }
    }
}

/// Whether a prone attacker has one of these next to it as an enemy.
fn is_crowded<'a>(
    view: &View,
    me: &Fighter,
    mut others: impl Iterator<Item = &'a Fighter>,
) -> bool {
    let crowds = |other: &Fighter| {
        !view.are_friends(me, other)
            && other.at().distance(me.at()) <= 1
            && view.map().in_sight(me.at(), other.at())
    };
    me.posture.prone && others.any(crowds)
}

/// An attack between two combatants as they stand, or as they might.
#[derive(Clone, Copy)]
pub struct Engagement<'a> {
    pub attack: &'a Attack,
    pub attacker: &'a Fighter,
    pub target: &'a Fighter,
    /// Where the weapon points: the target's square, or the square aimed at.
    pub towards: Square,
}

impl<'a> Engagement<'a> {
    pub fn new(attack: &'a Attack, attacker: &'a Fighter, target: &'a Fighter) -> Self {
        Self {
            attack,
            attacker,
            target,
            towards: target.at(),
        }
    }

    /// Refused if the target is out of sight or reach.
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
            ..Surroundings::of(view, attack, attacker, target.at(), towards)?
        })
    }

    pub fn volley(self, view: &View) -> Result<Volley, Refusal> {
        self.volley_in(view, self.surroundings(view)?)
            .ok_or(Refusal::NotMelee)
    }

    /// The attack in given surroundings, wherever the two really stand. `None` if its arm cannot make it.
    pub fn volley_in(self, view: &View, surroundings: Surroundings) -> Option<Volley> {
        let attempt = self.attempt(surroundings);
        view.make_volley(&attempt, view.modifiers(&attempt))
    }

    pub fn attempt(self, surroundings: Surroundings) -> Attempt<'a> {
        Attempt {
            attack: self.attack,
            attacker: self.attacker,
            target: Some(self.target),
            surroundings,
        }
    }

    /// As [`View::adjusting`].
    pub fn adjust(self, view: &'a View) -> impl Adjust + 'a {
        view.adjusting(Case::in_attack(self.attack, self.attacker, self.target))
    }
}

#[derive(Clone, Copy)]
struct Adjustments<'a> {
    view: &'a View,
    case: Case<'a>,
}

impl Adjust for Adjustments<'_> {
    #[inline]
    fn hits(&self, hits: i32, fired: i32, first: Quality) -> i32 {
        let details = Details {
            hits: Some(hits),
            fired: Some(fired),
            quality: Some(first),
            ..self.case.details
        };
        self.view.number(
            Number::Hits,
            Case {
                details,
                ..self.case
            },
            hits,
        )
    }

    #[inline]
    fn damage(&self, damage: i32, quality: Quality) -> i32 {
        let details = Details {
            quality: Some(quality),
            ..self.case.details
        };
        self.view.number(
            Number::Damage,
            Case {
                details,
                ..self.case
            },
            damage,
        )
    }

    fn counts_hits(&self) -> bool {
        self.view.level().house_rules.reads(&[Number::Damage]).hits
    }

    #[inline]
    fn with_hits(mut self, hits: usize) -> Self {
        self.case.details.hits = Some(hits as i32);
        self
    }
}
