//! Tests formulas without a battle: their arithmetic, their errors and arbitrary input.

use super::*;
use crate::level::house_rules::{EFFECTS, Event};
use crate::level::tests::formulas::Formulas;
use crate::level::tests::{Chance, changes, for_seeds, load, mutated, reference};
use crate::level::{Level, Node, Pack, Source};
use crate::rules::{Decimal, Number};

/// Every number is 7, every condition is true, and there is no target.
struct Sevens;

impl FormulaContext for Sevens {
    fn number(&self, name: &NumberName) -> Option<Fraction> {
        (!matches!(name, NumberName::Of(Role::Target, _))).then_some(Fraction::whole(7))
    }

    fn truth(&self, _: &BoolName) -> Option<bool> {
        Some(true)
    }

    fn text(&self, _: TextName) -> Option<&str> {
        Some("burst")
    }
}

fn compiled<T>(compile: impl FnOnce(&mut Compiler) -> T) -> T {
    static LEVEL: std::sync::LazyLock<std::sync::Arc<Level>> =
        std::sync::LazyLock::new(|| load(&reference().text, &[]));
    compile(&mut Compiler {
        level: &LEVEL,
        vocabulary: &mut SymbolTable {
            parameters: vec!["p".into()],
            ..SymbolTable::default()
        },
        scope: &Scope::of_number(Number::Damage),
        may_roll: false,
        given: &GivenNames {
            tags: Vec::from([]),
            ..GivenNames::default()
        },
        reads: FormulaInputs::default(),
        warnings: Vec::new(),
    })
}

fn holds(formula: &str) -> Option<bool> {
    compiled(|compiler| compiler.test(formula))
        .unwrap()
        .holds(&Sevens)
}

#[test]
fn arithmetic_is_exact_and_binds_as_at_school() {
    for formula in [
        "2 + 3 * 4 == 14",
        "(2 + 3) * 4 == 20",
        "10 - 4 - 3 == 3",
        "24 / 4 / 2 == 3",
        "0.1 + 0.2 == 0.3",
        "10 / 3 * 3 == 10",
        "-2 * -3 == 6",
        "7 % 3 == 1 and -1 % 3 == 2 and 5.5 % 2 == 1.5",
        "5 / 0 == 0 and 5 % 0 == 0",
        "floor(-0.5) == -1 and floor(2.9) == 2 and abs(-3) == 3",
        "min(3, 1, 2) == 1 and max(1, value) == 7",
        "if(value > 6, 'a', 'b') == 'a'",
        "not 1 > 2",
        "true or false and false",
        "not (not true and false)",
        "actor.moved and actor.moved == 7 and actor.moved == true",
        "mode != 'shot'",
        "999999999999 * 999999999999 > 999999999999",
    ] {
        assert_eq!(holds(formula), Some(true), "{formula}");
    }
    assert_eq!(Fraction::from(Decimal(-1_500_000)).whole_within(-9, 9), -2);
}

#[test]
fn what_is_absent_leaves_no_answer_unless_the_rest_decides() {
    assert_eq!(holds("target.hp > 1"), None);
    assert_eq!(holds("not target.hp > 1"), None);
    assert_eq!(holds("target.hp > 1 and true"), None);
    assert_eq!(holds("target.hp > 1 and false"), Some(false));
    assert_eq!(holds("target.hp > 1 or true"), Some(true));
}

#[test]
fn a_fault_is_marked_where_it_is_and_named() {
    for (formula, marked, cause) in [
        (
            "target.driftng",
            "target.driftng",
            "did you mean `target.drifting`?",
        ),
        ("hp > 3", "hp", "did you mean `actor.hp`?"),
        ("1 < actor.prone", "actor.prone", "where a number is needed"),
        (
            "value + 1",
            "value + 1",
            "where a test that is true or false is needed",
        ),
        ("roll > 3", "roll", "the number `Damage` has no `roll`"),
        ("mode == 'brust'", "'brust'", "did you mean `burst`?"),
        (
            "actor.skill('rifel') > 1",
            "'rifel'",
            "did you mean `rifle`?",
        ),
        ("true && false", "&", "write `and`"),
        ("value = 3", "=", "write `==`"),
        ("mode == ‘burst’", "‘", "plain single quotes"),
        ("2d6 > 3", "2d6", "rolls no dice"),
        ("(true", "(", "never closed"),
        ("true and", "", "ends too soon"),
        ("min(1) > 0", "min(1)", "min(a, b)"),
    ] {
        let fault = compiled(|compiler| compiler.test(formula)).unwrap_err();
        assert_eq!(&formula[fault.span], marked, "{formula}");
        assert!(fault.cause.contains(cause), "{formula}: {}", fault.cause);
    }
}

#[test]
fn the_longest_and_deepest_formulas_are_read_and_no_more() {
    let is_read = |formula: String| {
        compiled(|compiler| compiler.quantity(&formula))
            .is_ok_and(|sum| sum.value(&Sevens).is_some())
    };
    let bracketed = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert!(is_read(bracketed(20)) && !is_read(bracketed(21)));
    assert!(is_read("-".repeat(499) + "1") && !is_read("-".repeat(500) + "1"));
    assert!(is_read("1+".repeat(249) + "11"));
}

#[test]
fn fuzz_formulas() {
    for_seeds(2000, |seed| {
        let chance = &mut Chance::new(seed);
        let sound = Formulas {
            chance,
            scope: Scope::of_number(Number::Damage),
        }
        .number(3);
        let compile = |formula: &str| compiled(|compiler| compiler.quantity(formula));
        assert!(sound.len() > 500 || compile(&sound).is_ok(), "{sound}");
        for formula in [mutated(chance, &sound), sound] {
            match compile(&formula) {
                Ok(number) => drop(number.value(&Sevens)),
                Err(fault) => assert!(formula.get(fault.span).is_some(), "{formula}"),
            }
        }
    });
}

#[test]
fn each_effect_as_it_is_shown_to_designers_loads() {
    let level = r#"Level(version: 1, name: "All", map: ["....", "....", "...."], parameters: {"count": 0},
        gravity_zones: [(name: "Deck", from: (0, 0), to: (1, 1), g: 1)], objects: [Door(at: (3, 2))],
        sides: [(name: "Red", combatants: [(name: "A", at: (0, 0))]),
            (name: "Blue", combatants: [(name: "B", at: (1, 0), reserve: "relief")])])"#;
    let rule = format!(
        "house_rules.all=On(event: Miss, then: [{}])",
        EFFECTS.join(", ")
    );
    let level = Source::new("test", level).load(&changes(&[&rule])).unwrap();
    assert_eq!(
        level.house_rules.on_rules(Event::Miss)[0].then.len(),
        EFFECTS.len()
    );
    assert_eq!(
        Level::read_spelt_out(&Node::parse(&level.spelt_out().inline()).unwrap())
            .0
            .house_rules,
        level.house_rules
    );
}

#[test]
fn the_built_in_packs_fit_every_built_in_level_alone_and_together() {
    let packs: Vec<_> = Pack::built_in().map(crate::level::Layer::Pack).collect();
    assert!(packs.len() >= 6);
    for source in Source::built_in() {
        let own = source.load_and_warn(&[], &[]).unwrap().warnings;
        for chosen in packs.chunks(1).chain([&packs[..]]) {
            let loaded = source
                .load_and_warn(chosen, &[])
                .unwrap_or_else(|problems| panic!("{problems}"));
            assert_eq!(loaded.warnings, own, "{:?} on {}", chosen[0], source.label);
        }
    }
}

#[test]
fn a_guard_is_a_state_without_which_the_test_is_false() {
    use super::{Role, State};
    let guard = |when: &str| {
        let rule = format!(r#"house_rules.it=Change(number: Needed, when: "{when}", add: 1)"#);
        let red = r#"(name: "Ada", at: (0, 0), hp: 30)"#;
        let blue = r#"(name: "Ed", at: (2, 0), hp: 41)"#;
        let level = crate::level::tests::staged(&["..."], red, blue, &[&rule]);
        let guard = level.house_rules.changes(crate::rules::Number::Needed)[0].guard;
        guard.map(|guard| (guard.role, guard.state))
    };
    assert_eq!(
        guard("distance > 2 and target.prone"),
        Some((Role::Target, State::Prone))
    );
    assert_eq!(
        guard("actor.hp * 4 <= actor.max_hp"),
        Some((Role::Actor, State::HpAtMost(10)))
    );
    assert_eq!(
        guard("round > 1 and target.hp < 5"),
        Some((Role::Target, State::HpAtMost(4)))
    );
    for unguarded in [
        "not actor.prone",
        "actor.prone or round > 1",
        "actor.hp < 5 or round > 1",
        "actor.hp > 5",
        "actor.hp < target.hp",
    ] {
        assert_eq!(guard(unguarded), None, "{unguarded}");
    }
}
