//! Works an attack out into a [`Volley`]. The roll, previews, odds and the computer all come through here.

use super::{Attack, Mode};
use crate::battle::numbers::{Case, Number};
use crate::battle::{Fighter, Refusal, View};
use crate::grid::{Square, Terrain};
use crate::rules::attack::{Adjust, Quality, Volley};
use crate::rules::range::{self, Flight};
use crate::rules::{Decimal, Modifiers};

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
}

/// What a mechanic is shown, so that it can add its modifiers.
pub struct Attempt<'a> {
    pub attack: &'a Attack,
    pub attacker: &'a Fighter,
    /// `None` for a throw.
    pub target: Option<&'a Fighter>,
    pub surroundings: Surroundings,
}

impl Attempt<'_> {
    /// The attacker, if its wounds and its move count against it. They do not in an Overbear.
    pub fn hindered_attacker(&self) -> Option<&Fighter> {
        (self.attack.mode != Mode::Overbear).then_some(self.attacker)
    }
}

pub type AddModifiers = fn(&View, &Attempt, &mut Modifiers);

/// Says what an attack with these modifiers delivers, or `None` if it is not this mechanic's kind of attack.
pub type MakeVolley = fn(&View, &Attempt, Modifiers) -> Option<Volley>;

impl View {
    /// The parts of any attack's needed number, from every mechanic.
    pub fn modifiers(&self, attempt: &Attempt) -> Modifiers {
        let mut modifiers = Modifiers::default();
        for add in &self.registry.modifiers {
            add(self, attempt, &mut modifiers);
        }
        modifiers
    }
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
        let from = self.attacker.at();
        let line = view.map().sightline(from, self.target.at());
        if !line.is_clear() {
            return Err(Refusal::OutOfSight);
        }
        let gun = view.level().arm(self.attack.arm).gun();
        let farthest = gun.map_or(1, |gun| {
            range::farthest(view.rules(), gun.range, Flight::Single)
        });
        if from.distance(self.towards) > farthest {
            return Err(if gun.is_some() {
                Refusal::OutOfRange
            } else {
                Refusal::NotAdjacent
            });
        }
        Ok(Surroundings {
            // Suppression can catch someone just past the gun's reach.
            distance: from.distance(self.target.at()).min(farthest),
            cover: line.target_has_cover(),
            dark: view.map().at(self.target.at()) == Terrain::Dark,
            crowded: self.is_crowded(view),
            braced: view.is_braced(self.attacker, self.towards, self.attack.boots),
            g: view.board().gravity(from),
        })
    }

    fn is_crowded(self, view: &View) -> bool {
        let me = self.attacker;
        let crowds = |other: &Fighter| {
            other.side() != me.side()
                && other.at().distance(me.at()) <= 1
                && view.map().in_sight(me.at(), other.at())
        };
        let mut others = view
            .standing()
            .filter(|other| other.id() != self.target.id());
        me.posture.prone && (crowds(self.target) || others.any(crowds))
    }

    pub fn volley(self, view: &View) -> Result<Volley, Refusal> {
        self.volley_in(view, self.surroundings(view)?)
            .ok_or(Refusal::NotMelee)
    }

    /// The attack in given surroundings, wherever the two really stand. `None` if its arm cannot make it.
    pub fn volley_in(self, view: &View, surroundings: Surroundings) -> Option<Volley> {
        let attempt = self.attempt(surroundings);
        let modifiers = view.modifiers(&attempt);
        view.registry
            .volleys
            .iter()
            .find_map(|make| make(view, &attempt, modifiers))
    }

    pub fn attempt(self, surroundings: Surroundings) -> Attempt<'a> {
        Attempt {
            attack: self.attack,
            attacker: self.attacker,
            target: Some(self.target),
            surroundings,
        }
    }

    /// Lets the rules' arithmetic pass this attack's hits and damage through every mechanic.
    pub fn adjust(self, view: &'a View) -> impl Adjust + 'a {
        Adjustments {
            view,
            case: Case::in_attack(self.attack, self.attacker, self.target),
        }
    }
}

struct Adjustments<'a> {
    view: &'a View,
    case: Case<'a>,
}

impl Adjust for Adjustments<'_> {
    fn hits(&self, hits: i32) -> i32 {
        self.view.number(Number::Hits, self.case, hits)
    }

    fn damage(&self, damage: i32, quality: Quality) -> i32 {
        self.view.number(
            Number::Damage,
            Case {
                degrees: quality.degrees,
                ..self.case
            },
            damage,
        )
    }
}
