//! Generates random rules that act, ask and roll. Many of them set one another off.

use super::Chance;
use super::formulas::Formulas;
use crate::level::Node;
use crate::level::formula::{Part, Scope};
use crate::level::house_rules::{Cost, OrderName, Roll, TargetKind, scope_of};

pub fn rule(chance: &mut Chance) -> String {
    let (head, has_effects) = match chance.below(8) {
        0 => (
            format!(
                "Forbid(order: [{:?}, {:?}]",
                chance.pick(OrderName::ALL),
                chance.pick(OrderName::ALL)
            ),
            false,
        ),
        1 => {
            let dice = chance.pick(&[
                "explode: true",
                r#"roll: "3d6""#,
                r#"roll: "2d100kl1""#,
                r#"roll: "2d4!kh1-3""#,
                "roll: 7",
            ]);
            (
                format!("Dice(of: {:?}, {dice}", chance.pick(Roll::ALL)),
                false,
            )
        }
        2 | 3 => {
            let limit = chance.pick(&["uses: 2", "cooldown: 2", "chance: 60", "quiet: true"]);
            let (cost, target) = (chance.pick(Cost::ALL), chance.pick(TargetKind::ALL));
            (
                format!(
                    "Ability(cost: {cost:?}, target: {target:?}, range: {}, {limit}",
                    chance.between(0, 6)
                ),
                true,
            )
        }
        _ => {
            let event = chance.pick(&[
                "BeforeStep",
                "Step",
                "Step",
                "Attack",
                "WouldFall",
                "Miss",
                "Hit",
                "Out",
                "Ability",
                "ActionStart",
                "ActionEnd",
            ]);
            let each = chance.pick(&["None", "None", "Actor", "Target", "Fallen"]);
            let extra = chance.pick(&[
                "ask: Actor",
                "ask: Actor",
                "once: true",
                "secret: true",
                "quiet: true",
                "chance: 70",
            ]);
            (format!("On(event: {event}, each: {each}, {extra}"), true)
        }
    };
    let scope = scope_of(&Node::parse(&format!("{head})")).unwrap()).unwrap();
    let effects: Vec<_> = (0..chance.between(1, 3))
        .map(|_| effect(chance, &scope, &head))
        .collect();
    let depth = chance.below(2);
    let when = if chance.one_in(2) {
        "true".into()
    } else {
        Formulas { chance, scope }.test(depth)
    };
    let then = if has_effects {
        format!(", then: [{}]", effects.join(", "))
    } else {
        String::new()
    };
    format!("{head}, when: {when:?}{then})")
}

fn effect(chance: &mut Chance, scope: &Scope, head: &str) -> String {
    let other = if scope.has(Part::Target) {
        "Target"
    } else {
        r#"Named("C0")"#
    };
    let [who, second] = chance.pick(&[["Actor", other], [other, "Actor"]]);
    let spot = match head {
        _ if head.contains("event: Step") => "Behind",
        _ if head.contains("target: Square") || head.contains("target: Object") => "Target",
        _ => second,
    };
    match chance.below(14) {
        0..=2 => format!(
            "Attack(by: {who}, at: {second}, {})",
            chance.pick(&["add: -20", "burst: true", "weapon: Melee"])
        ),
        3 if head.contains("event: Miss") => "Reroll".into(),
        3 => "Halt".into(),
        4 => format!(
            r#"Count(who: {who}, counter: "n", {}: "1d4 - 2")"#,
            chance.pick(&["add", "set"])
        ),
        5 => format!("Revive(who: {who}, hp: 4)"),
        6 => format!("Place(who: {who}, at: {spot})"),
        7 => format!(
            r#"Give(who: {who}, weapon: "{}")"#,
            chance.pick(&["thompson", "frag", "sabre"])
        ),
        8 => format!("Take(who: {who}, by: {})", chance.pick(&[second, "None"])),
        9 => format!(
            "Push(who: {who}, squares: 2, away_from: {spot}, grounded: {})",
            chance.one_in(2)
        ),
        10 => format!(r#"Tag(who: {who}, tag: "hot", by: {second})"#),
        11 => format!(r#"Hurt(who: {who}, damage: "2d6! + round")"#),
        12 => format!("Heal(who: {who}, hp: 3)"),
        _ if scope.has(Part::Object) => "Push(who: Object, squares: 3, grounded: true)".into(),
        _ => format!("KnockDown(who: {who})"),
    }
}
