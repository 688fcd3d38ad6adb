//! A rule with no `about` is described in a sentence.

use super::{changes, for_seeds, load, reference, scripts};

#[test]
fn a_rule_is_read_out_in_words() {
    for (rule, sentence) in [
        (
            r#"Change(number: Stun, when: "not target.prone and round > 2", add: -3)"#,
            "The time lost to a stun falls by 3 if the target is not prone and the round is over 2.",
        ),
        (
            r#"On(event: Step, chance: 30, then: [KnockDown(who: Actor)])"#,
            "After each step of a walk: the walker is knocked down, with a chance of 30 in 100.",
        ),
        (
            r#"Ability(cost: Move, target: Friend, range: 2, uses: 1, then: [Heal(who: Target, hp: "1d6 + actor.cool")])"#,
            "It can be used as a move on a friend within 2 squares, at most 1 time a battle: the target is healed by 1d6 plus the user's cool.",
        ),
    ] {
        let level = reference()
            .load(&changes(&[&format!("house_rules.rule={rule}")]))
            .unwrap();
        assert_eq!(level.house_rules.all[0].description(), sentence);
    }
}

#[test]
fn no_description_of_a_random_rule_holds_code() {
    for_seeds(200, |seed| {
        for rule in &load(&scripts::level(seed), &[]).house_rules.all {
            let sentence = rule.description();
            for code in ["actor.", "target.has", "who:", "==", "[", "  "] {
                assert!(!sentence.contains(code), "{sentence}");
            }
        }
    });
}
