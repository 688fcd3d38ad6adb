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
    /// There is an actor, and also a target, object or square to measure its distance to.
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
    /// The formula can read a square that is entered, chosen or aimed at.
    Square,
    /// The formula can read what an action was spent on.
    Action,
    /// The formula belongs to an `On` rule.
    Trigger,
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

    /// Besides these, an action can be spent on an attack in one of the [`Scope::MODES`], or on an ability.
    pub const DEEDS: &[&str] = &[
        "reload",
        "aim",
        "use",
        "jet",
        "total_defence",
        "drop_prone",
        "spot",
        "call_out",
        "hide",
        "defence",
        "nothing",
    ];
    pub const TERRAINS: &[&str] = &["floor", "wall", "crate", "dark", "void", "object", "pane"];

    pub fn new(title: impl Into<String>, parts: &[Part]) -> Self {
        Self {
            title: title.into(),
            parts: parts.into(),
            causes: Self::FALLS,
        }
    }

    pub fn of_number(number: Number) -> Self {
        use Part::*;
        let parts: &[Part] = match number {
            Number::Needed | Number::Critical | Number::Recoil => {
                &[Target, Object, Weapon, Attack, Aim]
            }
            Number::Hits | Number::Damage => &[Target, Object, Weapon, Attack, Aim, Success],
            Number::Fragments => &[Target, Object, Weapon, Attack],
            Number::Push => &[Target, Object, Weapon, Attack, Cause],
            Number::Stun => &[Target, Weapon, Attack, Cause],
            Number::Resist | Number::Spot => &[Target],
            Number::ActionCost => &[Action],
            Number::Initiative | Number::Speed | Number::Dodge | Number::Nerve => &[],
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
            Event::ActionStart | Event::Enter => &[Actor],
            Event::ActionEnd => &[Actor, Action],
            Event::BeforeStep | Event::Step => &[Actor, Square],
            Event::Attack => &[Actor, Target, Object, Square, Weapon, Attack, Aim],
            Event::Ability => &[Actor, Target, Object, Square, Action],
            Event::Hit => &[
                Actor, Target, Object, Weapon, Attack, Aim, Roll, Success, Wound,
            ],
            Event::Miss => &[Actor, Target, Object, Weapon, Attack, Aim, Roll],
            Event::Out | Event::WouldFall => &[Actor, Target, Weapon, Cause],
            Event::Collision => &[Actor, Target, Object],
            Event::Use => &[Actor, Object],
            Event::Destroyed => &[Actor, Object, Weapon, Cause],
        };
        Self::new(format!("the event `{}`", event.word()), parts).with(Trigger)
    }

    pub fn with(mut self, part: Part) -> Self {
        self.parts.push(part);
        self
    }

    pub fn has(&self, part: Part) -> bool {
        match part {
            Part::Battle => true,
            Part::Pair => {
                self.has(Part::Actor)
                    && [Part::Target, Part::Object, Part::Square]
                        .into_iter()
                        .any(|part| self.has(part))
            }
            _ => self.parts.contains(&part),
        }
    }
}
