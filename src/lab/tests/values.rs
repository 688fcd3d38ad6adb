//! These tests cover the values that `--vary` produces.

use crate::lab::{Values, VariedField, sweep};
use crate::rules::Decimal;

#[test]
fn a_sweep_includes_both_ends_and_steps_exactly() {
    let values = |range: &str, step: &str| {
        let mut field: VariedField = format!("gravity={range}").parse().unwrap();
        if let Values::Range { step: own, .. } = &mut field.values {
            *own = Decimal::parse(step);
        }
        let changes = sweep::axes(&[field]).ok()?.remove(0);
        Some(
            changes
                .into_iter()
                .map(|change| change.value)
                .collect::<Vec<_>>()
                .join(" "),
        )
    };
    assert_eq!(values("-1..2", "").unwrap(), "-1 0 1 2");
    assert_eq!(values("60..20", "20").unwrap(), "60 40 20");
    assert_eq!(values("0..0.3", "0.1").unwrap(), "0 0.1 0.2 0.3");
    assert_eq!(
        values("0..0.5", "").unwrap(),
        "0 0.05 0.1 0.15 0.2 0.25 0.3 0.35 0.4 0.45 0.5"
    );
    assert_eq!(values("20..60", "15").unwrap(), "20 35 50 60");
    assert_eq!(values("60..20", "100").unwrap(), "60 20");
    for ambiguous in ["gravity=1...3", "gravity=1....3", "gravity=1...=3"] {
        assert!(
            ambiguous
                .parse::<VariedField>()
                .unwrap_err()
                .contains("three dots"),
            "{ambiguous}"
        );
    }
    assert_eq!(values("4..4", "").unwrap(), "4");
    assert_eq!(
        [
            values("0..101", ""),
            values("0..1", "0"),
            values("0..1", "-1")
        ],
        [None, None, None]
    );
}

#[test]
fn a_list_is_split_only_at_its_own_commas() {
    for (text, wanted) in [
        ("false, true", &["false", "true"][..]),
        ("(1, 2),(3,4),", &["(1, 2)", "(3, 4)"]),
        (r#""a,b","wait..""#, &[r#""a,b""#, r#""wait..""#]),
    ] {
        let wanted = wanted.iter().map(ToString::to_string).collect();
        assert_eq!(text.parse(), Ok(Values::List(wanted)));
    }
    for unclear in ["", "5", "0,5..1,5", "1..2,3", "2d6,3d6", "1],[2", "a..b"] {
        assert!(unclear.parse::<Values>().is_err(), "{unclear}");
    }
}
