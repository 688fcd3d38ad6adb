//! Tests the reader with seeded typos, and with input far past the limits.

use super::{Chance, for_seeds, reference};
use crate::level::{Node, Source, sheet};
use crate::rules::{Decimal, Dice, parse_faces};

const NUMBERS: [&str; 14] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "-1",
    "99",
    "255",
    "1000",
    "32767",
    "2147483647",
    "-2147483648",
    "1e9",
    "0.5",
];
const SCRAPS: [&str; 22] = [
    "(", ")", "[", "]", "{", "}", ",", ":", "\"", "\n", ".", "é", "名", "\t", "//", "None", "null",
    "true", "()", "[]", "\"\"", "\\",
];

/// Returns the text with one to three typos in it.
pub fn mutated(chance: &mut Chance, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..chance.pick(&[1, 1, 2, 3]) {
        let [at, other] = [(); 2].map(|()| text.floor_char_boundary(chance.below(text.len() + 1)));
        let run = |from: usize, within: fn(char) -> bool| {
            let start = text[from..]
                .find(within)
                .map_or(text.len(), |skipped| from + skipped);
            start
                ..text[start..]
                    .find(|c| !within(c))
                    .map_or(text.len(), |length| start + length)
        };
        let word: fn(char) -> bool = |c| c.is_alphabetic() || c == '_';
        let (range, new) = match chance.below(8) {
            0..=3 => (
                run(at, |c| c.is_ascii_digit()),
                chance.pick(&NUMBERS).to_owned(),
            ),
            4 => (run(at, word), text[run(other, word)].to_owned()),
            5 => (run(at, word), chance.pick(&SCRAPS).to_owned()),
            6 => (at..at, chance.pick(&SCRAPS).to_owned()),
            _ => (
                at..text.floor_char_boundary(at + chance.below(30)),
                String::new(),
            ),
        };
        text.replace_range(range, &new);
    }
    text
}

#[test]
fn whatever_parses_can_be_tidied_and_printed_without_changing_whether_it_loads() {
    let text = reference().text;
    for_seeds(300, |seed| {
        let source = Source::new("test", &mutated(&mut Chance::new(seed), &text));
        let (before, Ok(mut document)) = (source.load(&[]), source.parse()) else {
            return;
        };
        assert_eq!(
            Node::parse(&document.to_ron()).unwrap().inline(),
            document.inline()
        );
        sheet::tidy(&mut document);
        let after = Source::new("test", &document.to_ron()).load(&[]);
        assert!(before.is_err() || before == after, "{}", source.text);
    });
}

#[test]
fn dice_and_numbers_that_are_read_print_as_themselves() {
    for_seeds(2000, |seed| {
        let mut chance = Chance::new(seed);
        let sound = chance.pick(&["2d8", "1d6+2", "20d100-1000", "5", "9.5", "-8e2", "7,8,21"]);
        let text = mutated(&mut chance, sound);
        if let Ok(dice) = text.parse::<Dice>() {
            assert!(
                dice.count <= 20 && (1..=100).contains(&dice.faces),
                "{text}"
            );
            assert_eq!(dice.to_string().parse(), Ok(dice), "{text}");
        }
        if let Some(number) = Decimal::parse(&text) {
            assert_eq!(Decimal::parse(&number.to_string()), Some(number), "{text}");
        }
        assert!(
            parse_faces(&text).is_err() || !text.contains(char::is_alphabetic),
            "{text}"
        );
    });
}

#[test]
fn deep_nesting_is_refused_and_does_not_overflow_the_stack() {
    for (open, close) in [
        ("[", "]"),
        ("(", ")"),
        ("Some(", ")"),
        ("(a:", ")"),
        ("{\"a\":", "}"),
        ("A(", ")"),
    ] {
        let text = format!(
            "Level(rules: {}1{})",
            open.repeat(100_000),
            close.repeat(100_000)
        );
        assert!(Source::new("test", &text).load(&[]).is_err());
    }
}

#[test]
fn a_list_that_fills_the_file_is_refused_by_its_limit() {
    let text = format!("Level(rules: (range_bands: [{}]))", "1,".repeat(500_000));
    let problems = Source::new("test", &text)
        .load(&[])
        .unwrap_err()
        .to_string();
    assert!(problems.contains("the limit is 150000"), "{problems}");
}
