//! Defines which names a formula can read for each number and each event.

use crate::level::model::house_rules::Event;
use crate::rules::Number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// Every formula has this part.
    Battle,
    Value,
    Actor,
    Target,
    Object,
    Weapon,
    /// There is an actor, and also a target or object to measure its distance to.
    Pair,
    /// The formula can read how an attack is made.
    Attack,
    /// The formula can read the attacker's aim, which is already spent by the time that anything is
    /// pushed.
    Aim,
    /// The formula can read how well the attack hit.
    Success,
    Roll,
    Wound,
    Cause,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scope {
    /// Names the scope in messages, as in "the event `Hit`".
    pub title: String,
    parts: Vec<Part>,
    /// Lists the values that `cause` can have.
    pub causes: &'static [&'static str],
}

impl Scope {
    pub const MODES: &[&str] = &[
        "shot",
        "burst",
        "suppression",
        "throw",
        "strike",
        "split",
        "overbear",
    ];
    pub const FALLS: &[&str] = &[
        "shot",
        "burst",
        "suppression",
        "flechettes",
        "fragments",
        "strike",
        "void",
        "collision",
        "canister",
        "house_rule",
    ];
    pub const PUSHES: &[&str] = &[
        "recoil",
        "blast",
        "overbear",
        "impact",
        "collision",
        "jet",
        "breach",
        "house_rule",
    ];
    pub const SHOCKS: &[&str] = &["wound", "knockdown", "blast", "suppression", "house_rule"];

    pub fn of_number(number: Number) -> Self {
        use Part::*;
        let parts: &[Part] = match number {
            Number::Needed => &[Target, Object, Weapon, Attack, Aim],
            Number::Hits | Number::Damage => &[Target, Object, Weapon, Attack, Aim, Success],
            Number::Fragments => &[Target, Object, Weapon, Attack],
            Number::Push => &[Target, Object, Weapon, Attack, Cause],
            Number::Stun => &[Target, Weapon, Attack, Cause],
            Number::Resist | Number::Spot => &[Target],
            Number::Initiative
            | Number::Speed
            | Number::ActionCost
            | Number::Dodge
            | Number::Nerve => &[],
        };
        Self {
            title: format!("the number `{}`", number.word()),
            parts: [&[Value, Actor], parts].concat(),
            causes: if number == Number::Push {
                Self::PUSHES
            } else {
                Self::SHOCKS
            },
        }
    }

    pub fn of_event(event: Event) -> Self {
        use Part::*;
        let parts: &[Part] = match event {
            Event::BattleStart | Event::RoundStart | Event::RoundEnd => &[],
            Event::ActionStart | Event::ActionEnd | Event::Enter => &[Actor],
            Event::Hit => &[
                Actor, Target, Object, Weapon, Attack, Aim, Roll, Success, Wound,
            ],
            Event::Miss => &[Actor, Target, Object, Weapon, Attack, Aim, Roll],
            Event::Out => &[Actor, Target, Weapon, Cause],
            Event::Collision => &[Actor, Target, Object],
            Event::Use => &[Actor, Object],
            Event::Destroyed => &[Actor, Object, Weapon, Cause],
        };
        Self {
            title: format!("the event `{}`", event.word()),
            parts: parts.into(),
            causes: Self::FALLS,
        }
    }

    pub fn with(mut self, part: Part) -> Self {
        self.parts.push(part);
        self
    }

    pub fn has(&self, part: Part) -> bool {
        match part {
            Part::Battle => true,
            Part::Pair => {
                self.has(Part::Actor) && (self.has(Part::Target) || self.has(Part::Object))
            }
            _ => self.parts.contains(&part),
        }
    }
}
