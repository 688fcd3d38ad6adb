//! Tests `--set`, and the tidying of a document that is being edited.

use super::{Chance, changes, load, random, reference};
use crate::level::{Node, sheet};
use crate::rules::Rules;
use crate::rules::field::{CatalogueSection, Described};

#[test]
fn set_reaches_every_rule_and_changes_no_other() {
    let text = reference().text;
    let defaults = Rules::default().settings();
    let mut chance = Chance::new(0);
    for (index, field) in Rules::FIELDS.iter().enumerate() {
        let usual = Node::setting(field, &defaults[index]).inline();
        let mut values = std::iter::repeat_with(|| random::value(&mut chance, field).unwrap());
        let value = values.find(|value| *value != usual).unwrap();
        let change = format!("rules.{}={value}", field.name);
        let no_katas = "templates.breacher.katas=[]";
        let mut settings = load(&text, &[&change, no_katas]).rules.settings();
        assert_eq!(Node::setting(field, &settings[index]).inline(), value);
        settings[index] = defaults[index].clone();
        assert_eq!(settings, defaults, "{change}");
    }
}

#[test]
fn set_on_one_skill_keeps_the_template_s_others() {
    let level = load(&reference().text, &["combatants.Ada.skills.rifle=9"]);
    let skills =
        |who: usize| ["rifle", "throwing"].map(|skill| level.combatants[who].profile.skill(skill));
    assert_eq!([skills(0), skills(3)], [[9, 2], [4, 2]]);
}

#[test]
fn a_wrong_path_gets_a_suggestion() {
    let cases = [
        ("rules.leftover_dice=false", "leftover_die"),
        ("rule.cover=0", "rules"),
        ("weapons.g3a4.recoil=30", "g3a3"),
        ("combatants.Ada.mas=55", "mass"),
        ("weapons.beehive.point_blank.pne=1", "pen"),
    ];
    for (wrong, right) in cases {
        let problems = reference()
            .load(&changes(&[wrong]))
            .unwrap_err()
            .to_string();
        assert!(
            problems.contains(&format!("did you mean `{right}`")),
            "{problems}"
        );
    }
}

#[test]
fn tidying_leaves_a_mistake_for_its_author_to_mend() {
    for mistake in [
        r#"weapons: "g3a3""#,
        "grenades: [frag]",
        r#"skills: {"rifle": 400}"#,
        "hp: -1",
    ] {
        let text = format!(r#"Level(sides: [(combatants: [(name: "Ada", {mistake})])])"#);
        let mut document = Node::parse(&text).unwrap();
        sheet::tidy(&mut document);
        assert!(document.inline().contains(mistake), "{}", document.inline());
    }
    for mistake in ["raduis: 4", "push: -1"] {
        let mut document = Node::default();
        let entry = sheet::Subject::Entry(CatalogueSection::Grenades, "flashbang".into())
            .node_mut(&mut document);
        entry
            .unwrap()
            .items
            .extend(Node::parse(&format!("({mistake})")).unwrap().items);
        sheet::tidy(&mut document);
        assert!(document.inline().contains(mistake), "{}", document.inline());
    }
}
