//! Defines every name that a formula can use, and what it refers to.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::fraction::Fraction;
use super::scope::{Part, Scope};
use super::syntax::is_letter;
use crate::level::model::{Profile, WeaponSpec, WeaponSpecKind};
use crate::rules::field::{Described, Field, Kind, Setting, choice};
use crate::rules::{Decimal, Grenade, Gun, Melee, Shell};

choice!(Role { Actor, Target });

impl Role {
    pub fn part(self) -> Part {
        match self {
            Self::Actor => Part::Actor,
            Self::Target => Part::Target,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TagId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParameterId(pub u16);

#[derive(Clone, Debug, PartialEq)]
pub enum NumberName {
    Value,
    Round,
    Distance,
    Degrees,
    Hits,
    Roll,
    Damage,
    Aim,
    ObjectHp,
    Parameter(ParameterId),
    /// Holds a field's value for each weapon, indexed by the weapon's id.
    OfWeapon(Arc<[Fraction]>),
    Of(Role, CombatantNumber),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CombatantNumber {
    Hp,
    X,
    Y,
    Gravity,
    Drift,
    Moved,
    /// Indexes the combatant's `traits`.
    Trait(usize),
    FriendsWithin(i32),
    EnemiesWithin(i32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum BoolName {
    Critical,
    Friends,
    Braced,
    InCover,
    Prone(Role),
    Drifting(Role),
    Has(Role, TagId),
    /// Holds whether each weapon has a tag, indexed by the weapon's id.
    WeaponHas(Arc<[bool]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextName {
    Mode,
    Cause,
    ObjectName,
    WeaponId,
    Name(Role),
    Side(Role),
}

/// Names a stat of a combatant that no battle changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Trait {
    Field(&'static str),
    Skill(String),
}

impl Trait {
    pub fn of(&self, profile: &Profile) -> Fraction {
        match self {
            Self::Field(name) => number_in(profile, name).unwrap_or(Fraction::ZERO),
            Self::Skill(skill) => Fraction::whole(profile.skill(skill)),
        }
    }
}

/// Records which inputs some formulas read, among those that can differ between a forecast and the
/// real event.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FormulaInputs {
    pub hp: bool,
    /// A formula reads a combatant's position, or how it got there.
    pub place: bool,
    pub degrees: bool,
    pub critical: bool,
    pub hits: bool,
    pub aim: bool,
    pub mode: bool,
    pub object: bool,
    /// A formula reads something other than the attacker's own stats, its weapon, and how the
    /// attack is made and rolled.
    pub situation: bool,
}

impl std::ops::BitOr for FormulaInputs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            hp: self.hp | other.hp,
            place: self.place | other.place,
            degrees: self.degrees | other.degrees,
            critical: self.critical | other.critical,
            hits: self.hits | other.hits,
            aim: self.aim | other.aim,
            mode: self.mode | other.mode,
            object: self.object | other.object,
            situation: self.situation | other.situation,
        }
    }
}

impl NumberName {
    pub fn depends_on_position(&self) -> bool {
        use CombatantNumber::*;
        matches!(
            self,
            Self::Distance
                | Self::Of(
                    _,
                    X | Y | Gravity | Moved | FriendsWithin(_) | EnemiesWithin(_)
                )
        )
    }
}

impl BoolName {
    pub fn depends_on_position(&self) -> bool {
        matches!(self, Self::Braced | Self::InCover)
    }
}

#[derive(Clone)]
pub(super) enum Binding {
    Number(NumberName),
    Truth(BoolName),
    Text(TextName),
    Constant(bool),
    Field(Role, &'static str),
    WeaponField(&'static str),
    Function(Function),
}

#[derive(Clone, Copy)]
pub(super) enum Function {
    Min,
    Max,
    Abs,
    Floor,
    If,
    Skill(Role),
    Has(Role),
    WeaponHas,
    FriendsWithin(Role),
    EnemiesWithin(Role),
}

pub(super) struct Name {
    pub spelling: String,
    /// The name is available only in a scope that has this part.
    pub needs: Part,
    pub binding: Binding,
}

pub(super) static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| {
    use Binding::{Constant, Function as Call, Number, Text, Truth};
    let mut names = Vec::new();
    let mut add = |spelling: &str, needs, binding| {
        if names.iter().all(|name: &Name| name.spelling != spelling) {
            names.push(Name {
                spelling: spelling.into(),
                needs,
                binding,
            });
        }
    };
    add("value", Part::Value, Number(NumberName::Value));
    add("round", Part::Battle, Number(NumberName::Round));
    add("distance", Part::Pair, Number(NumberName::Distance));
    add("friends", Part::Pair, Truth(BoolName::Friends));
    add("mode", Part::Attack, Text(TextName::Mode));
    add("degrees", Part::Success, Number(NumberName::Degrees));
    add("hits", Part::Success, Number(NumberName::Hits));
    add("critical", Part::Success, Truth(BoolName::Critical));
    add("roll", Part::Roll, Number(NumberName::Roll));
    add("damage", Part::Wound, Number(NumberName::Damage));
    add("cause", Part::Cause, Text(TextName::Cause));
    add("actor.braced", Part::Attack, Truth(BoolName::Braced));
    add("actor.aim", Part::Aim, Number(NumberName::Aim));
    add("target.in_cover", Part::Attack, Truth(BoolName::InCover));
    for &role in Role::ALL {
        let whose = role.word().to_lowercase();
        let mut add = |name: &str, binding| add(&format!("{whose}.{name}"), role.part(), binding);
        let number = |number| Number(NumberName::Of(role, number));
        add("hp", number(CombatantNumber::Hp));
        add("max_hp", Binding::Field(role, "hp"));
        add("x", number(CombatantNumber::X));
        add("y", number(CombatantNumber::Y));
        add("gravity", number(CombatantNumber::Gravity));
        add("drift", number(CombatantNumber::Drift));
        add("moved", number(CombatantNumber::Moved));
        add("prone", Truth(BoolName::Prone(role)));
        add("drifting", Truth(BoolName::Drifting(role)));
        add("name", Text(TextName::Name(role)));
        add("side", Text(TextName::Side(role)));
        add("skill", Call(Function::Skill(role)));
        add("has", Call(Function::Has(role)));
        add("friends_within", Call(Function::FriendsWithin(role)));
        add("enemies_within", Call(Function::EnemiesWithin(role)));
        for field in numbers(Profile::FIELDS) {
            add(field, Binding::Field(role, field));
        }
    }
    add("weapon.id", Part::Weapon, Text(TextName::WeaponId));
    add("weapon.has", Part::Weapon, Call(Function::WeaponHas));
    let kinds = [Gun::FIELDS, Shell::FIELDS, Melee::FIELDS, Grenade::FIELDS];
    for field in kinds.into_iter().flat_map(numbers) {
        add(
            &format!("weapon.{field}"),
            Part::Weapon,
            Binding::WeaponField(field),
        );
    }
    add("object.name", Part::Object, Text(TextName::ObjectName));
    add("object.hp", Part::Object, Number(NumberName::ObjectHp));
    add("min", Part::Battle, Call(Function::Min));
    add("max", Part::Battle, Call(Function::Max));
    add("abs", Part::Battle, Call(Function::Abs));
    add("floor", Part::Battle, Call(Function::Floor));
    add("if", Part::Battle, Call(Function::If));
    add("true", Part::Battle, Constant(true));
    add("false", Part::Battle, Constant(false));
    names
});

fn numbers(fields: &'static [Field]) -> impl Iterator<Item = &'static str> {
    let is_number =
        |field: &&Field| matches!(field.kind, Kind::Whole(..) | Kind::Decimal(..) | Kind::Band);
    fields.iter().filter(is_number).map(|field| field.name)
}

fn number_in<T: Described>(entry: &T, name: &str) -> Option<Fraction> {
    let place = T::FIELDS.iter().position(|field| field.name == name)?;
    match entry.settings()[place] {
        Setting::Whole(number) => Some(Fraction::whole(number)),
        Setting::Decimal(number) => Some(Decimal::into(number)),
        _ => None,
    }
}

/// Returns a numeric field of a weapon, or 0 if its kind of weapon has no such field.
pub(super) fn weapon_stat(weapon: &WeaponSpec, name: &str) -> Fraction {
    let number = match &weapon.kind {
        WeaponSpecKind::Gun(gun, shell) => {
            number_in(gun, name).or_else(|| number_in(shell.as_ref()?, name))
        }
        WeaponSpecKind::Melee(melee) => number_in(melee, name),
        WeaponSpecKind::Grenade(grenade) => number_in(grenade, name),
    };
    number.unwrap_or(Fraction::ZERO)
}

/// Holds the names that one level adds. Each id is an index into one of these lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SymbolTable {
    pub parameters: Vec<String>,
    pub tags: Vec<String>,
    /// Lists the fixed stats that at least one formula reads.
    pub traits: Vec<Trait>,
}

impl SymbolTable {
    /// A parameter cannot have one of these names. It shadows any other built-in name, so that
    /// later releases can add names safely.
    const RESERVED: [&str; 15] = [
        "actor", "target", "weapon", "object", "value", "distance", "round", "mode", "degrees",
        "hits", "and", "or", "not", "true", "false",
    ];

    pub fn check_parameter_name(name: &str) -> Result<(), String> {
        let is_word =
            name.chars().all(is_letter) && name.starts_with(|c: char| !c.is_ascii_digit());
        match name {
            _ if Self::RESERVED.contains(&name) => Err(format!(
                "formulas have their own `{name}`; give the parameter another name"
            )),
            _ if !is_word => {
                Err("a parameter's name is letters, digits and `_`, with no digit first".into())
            }
            _ => Ok(()),
        }
    }

    pub fn tag(&mut self, tag: &str) -> TagId {
        TagId(find_or_push(&mut self.tags, tag.into()) as u16)
    }

    pub(super) fn add_trait(&mut self, wanted: Trait) -> CombatantNumber {
        CombatantNumber::Trait(find_or_push(&mut self.traits, wanted))
    }

    /// Returns every name that a formula can use in this scope. A function's name ends in its
    /// opening bracket.
    pub fn names_in(&self, scope: &Scope) -> impl Iterator<Item = String> {
        let spelt = |name: &Name| match name.binding {
            Binding::Function(_) => format!("{}(", name.spelling),
            _ => name.spelling.clone(),
        };
        let built_in = NAMES.iter().filter(|name| scope.has(name.needs));
        self.parameters.iter().cloned().chain(built_in.map(spelt))
    }
}

fn find_or_push<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter()
        .position(|known| *known == item)
        .unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        })
}
