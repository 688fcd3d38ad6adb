//! Tests the reader against RON's grammar, with the `ron` crate as the reference.

use ron::value::Value;

use super::{Chance, for_seeds, mutated};
use crate::level::{Node, Shape};
use crate::rules::Decimal;

fn digits(chance: &mut Chance, alphabet: &str, most: usize) -> String {
    let alphabet: Vec<_> = alphabet.chars().collect();
    let digit = |_| {
        format!(
            "{}{}",
            chance.pick(&alphabet),
            chance.pick(&["", "", "", "_"])
        )
    };
    (0..most).map(digit).collect()
}

fn number(chance: &mut Chance) -> String {
    let sign = chance.pick(&["", "", "+", "-"]);
    let length = 1 + chance.below(2);
    let whole = digits(chance, "0123456789", length);
    let fraction = digits(chance, "0123456789", length);
    if chance.one_in(2) {
        let (prefix, alphabet) = chance.pick(&[
            ("", "0123456789"),
            ("0b", "01"),
            ("0o", "0157"),
            ("0x", "09aeF"),
        ]);
        let suffix = chance.pick(&[
            "",
            "",
            "i16",
            "i32",
            "i64",
            if sign == "-" { "" } else { "u8" },
        ]);
        return format!("{sign}{prefix}{}{suffix}", digits(chance, alphabet, length));
    }
    let body = chance.pick(&[
        format!("{whole}.{fraction}"),
        format!("{whole}."),
        format!(".{fraction}"),
        whole,
    ]);
    format!(
        "{sign}{body}{}{}",
        chance.pick(&["", "", "e2", "E-3", "e+_1"]),
        chance.pick(&["", "", "f32", "f64"])
    )
}

fn text(chance: &mut Chance) -> String {
    const PARTS: [&str; 13] = [
        "a",
        "é",
        " ",
        "0.5",
        "//",
        "/*",
        "(",
        "\\n",
        "\\\"",
        "\\'",
        "\\x41",
        "\\u{540d}",
        "\\\n   ",
    ];
    let body: String = (0..chance.below(5)).map(|_| chance.pick(&PARTS)).collect();
    let fence = "#".repeat(chance.pick(&[1, 2, 12]));
    if chance.one_in(4) {
        format!("r{fence}\"{body}\"{fence}")
    } else {
        format!("\"{body}\"")
    }
}

fn blank(chance: &mut Chance) -> &'static str {
    chance.pick(&[
        "",
        "",
        " ",
        "\n",
        "\t",
        "\u{b}",
        "\u{85}",
        "\u{2028}",
        "\u{200e}",
        " // 1. \"\n",
        "/* /* ' */ */",
    ])
}

fn value(chance: &mut Chance, depth: usize) -> String {
    let items = |chance: &mut Chance, label: fn(usize) -> String| {
        let count = 1 + chance.below(3);
        let item = |place| {
            format!(
                "{}{}{}",
                blank(chance),
                label(place),
                value(chance, depth + 1)
            )
        };
        let items: Vec<_> = (0..count).map(item).collect();
        items.join(",") + chance.pick(&["", ","]) + blank(chance)
    };
    let value = match chance.below(if depth < 3 { 10 } else { 5 }) {
        0 | 1 => number(chance),
        2 | 3 => text(chance),
        4 => chance
            .pick(&["true", "false", "None", "b'a'", "b'\\x14'", "[]", "{}"])
            .into(),
        5 => format!("[{}]", items(chance, |_| String::new())),
        6 => format!(
            "({}, {})",
            value(chance, depth + 1),
            items(chance, |_| String::new())
        ),
        7 => format!(
            "{{{}}}",
            items(chance, |place| format!("\"\\x6b{place}\" :"))
        ),
        8 => format!("Some{}({})", blank(chance), value(chance, depth + 1)),
        _ => {
            let name = chance.pick(&["", "Gun", "r#Gun", "Gun "]);
            format!(
                "{name}({})",
                items(chance, |place| format!(
                    "{}k{place}:",
                    ["", "r#"][place % 2]
                ))
            )
        }
    };
    format!("{}{value}{}", blank(chance), blank(chance))
}

/// Returns whether a node matches the value that the reference read.
fn agrees(node: &Node, reference: &Value) -> bool {
    match reference {
        Value::Option(Some(inner)) => agrees(node, inner),
        Value::Option(None) => node.text == "None",
        Value::Bool(flag) => node.text == flag.to_string(),
        Value::String(text) => node.shape == Shape::Text && node.text == *text,
        Value::Number(number) => Decimal::parse(&node.text).is_some_and(|read| {
            let expected = number.into_f64();
            (read.0 as f64 / 1e6 - expected).abs() <= 1e-6 * expected.abs()
        }),
        Value::Seq(items) => {
            items.len() == node.items.len()
                && node.items.iter().zip(items).all(|(a, b)| agrees(a, b))
        }
        Value::Map(fields) => {
            let matches = |item: &Node| {
                fields
                    .get(&Value::String(item.key.clone()))
                    .is_some_and(|b| agrees(item, b))
            };
            fields.len() == node.items.len() && node.items.iter().all(matches)
        }
        _ => false,
    }
}

#[test]
fn whatever_the_grammar_allows_is_read_as_the_reference_reads_it() {
    for_seeds(4000, |seed| {
        let mut chance = Chance::new(seed);
        let attribute = chance.pick(&[
            "",
            "",
            "#![enable(implicit_some)]",
            "# ! [ enable (implicit_some,) ]\n",
        ]);
        let text = format!("{attribute}{}", value(&mut chance, 0));
        let reference: Value =
            ron::from_str(&text).unwrap_or_else(|error| panic!("{error}: {text}"));
        let node = Node::parse(&text).unwrap_or_else(|problem| panic!("{}: {text}", problem.cause));
        assert!(agrees(&node, &reference), "{text}\n{}", node.inline());
        assert!(
            agrees(&Node::parse(&node.to_ron()).unwrap(), &reference),
            "{text}"
        );
    });
}

#[test]
fn a_number_that_the_reference_refuses_has_no_value() {
    for_seeds(2000, |seed| {
        let mut chance = Chance::new(seed);
        let sound = number(&mut chance);
        let text = mutated(&mut chance, &sound);
        let number = Node::parse(&text)
            .ok()
            .filter(|node| node.shape == Shape::Number);
        // The first release took underscores anywhere among the digits, and levels keep loading.
        if number.is_some_and(|node| Decimal::parse(&node.text).is_some())
            && !text.contains(['_', '/'])
        {
            assert!(ron::from_str::<Value>(&text).is_ok(), "{text}");
        }
    });
}

#[test]
fn what_only_the_first_release_s_parser_allowed_still_reads() {
    let node = Node::parse("#![type = \"a\\\\b\"]\n(name: \"Zo\\xeb\")").unwrap();
    assert_eq!(node.text_of("name"), "Zoë");
}
