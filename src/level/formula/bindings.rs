//! Lists every built-in name as a formula spells it, with what it refers to.

use std::sync::LazyLock;

use super::names::{BoolName, CombatantNumber, NumberName, Role, TextName};
use super::scope::Part;
use crate::level::model::Profile;
use crate::rules::field::{Described, Field, Kind};
use crate::rules::{Grenade, Gun, Melee, Shell};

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
    Count(Role),
    Sees(Role),
    CanAttack(Role),
    InArea(Role),
    Carries(Role),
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
    add("target.flanked", Part::Target, Truth(BoolName::Flanked));
    add("action", Part::Action, Text(TextName::Action));
    add("by_rule", Part::Trigger, Truth(BoolName::ByRule));
    add("square.x", Part::Square, Number(NumberName::SquareX));
    add("square.y", Part::Square, Number(NumberName::SquareY));
    add(
        "square.gravity",
        Part::Square,
        Number(NumberName::SquareGravity),
    );
    add(
        "square.terrain",
        Part::Square,
        Text(TextName::SquareTerrain),
    );
    add("square.free", Part::Square, Truth(BoolName::SquareIsFree));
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
        add("loaded", number(CombatantNumber::Loaded));
        add("ticks", number(CombatantNumber::Ticks));
        add("integrity", number(CombatantNumber::Integrity));
        add("out", Truth(BoolName::Out(role)));
        add("terrain", Text(TextName::Terrain(role)));
        add("count", Call(Function::Count(role)));
        add("sees", Call(Function::Sees(role)));
        add("can_attack", Call(Function::CanAttack(role)));
        add("in_area", Call(Function::InArea(role)));
        add("carries", Call(Function::Carries(role)));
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
