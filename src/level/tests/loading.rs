//! Tests that the built-in files load, and that a valid level survives being written and reread.

use super::{Chance, for_seeds, load, random, reference, staged};
use crate::level::{Level, Node, Source, sheet};
use crate::rules::field::CatalogueSection;

#[test]
fn every_built_in_level_loads() {
    let levels: Vec<_> = Source::built_in()
        .map(|source| load(&source.text, &[]))
        .collect();
    assert!(!levels.is_empty());
}

#[test]
fn every_catalogue_entry_can_be_used() {
    for shelf in CatalogueSection::ALL {
        for id in sheet::ids(&Node::default(), shelf) {
            let kit = match shelf {
                CatalogueSection::Weapons | CatalogueSection::Grenades => {
                    format!("{}: [{id:?}]", shelf.key())
                }
                CatalogueSection::Armour => format!("armour: {id:?}"),
                CatalogueSection::Templates => format!("template: {id:?}"),
            };
            // A level's own entries are checked more closely than built-in ones, and `--set` copies one in.
            let field = if shelf == CatalogueSection::Templates {
                "hp"
            } else {
                "cost"
            };
            let copy = format!("{}.{id}.{field}=7", shelf.key());
            let ada = format!(r#"(name: "Ada", at: (0, 0), {kit})"#);
            let level = staged(&[".."], &ada, r#"(name: "Ed", at: (1, 0))"#, &[&copy]);
            let ada = &level.combatants[0];
            assert_eq!(
                ada.carried.len() > 1,
                !ada.profile.weapons.is_empty() || shelf == CatalogueSection::Grenades,
                "{id}"
            );
            assert_eq!(ada.armour.is_some(), ada.profile.armour.is_some(), "{id}");
        }
    }
}

#[test]
fn a_level_survives_printing_and_tidying() {
    for_seeds(100, |seed| {
        let text = random::level(seed);
        let level = load(&text, &[]);
        let mut document = Node::parse(&text).unwrap();
        assert_eq!(Node::parse(&document.to_ron()).unwrap(), document);
        sheet::tidy(&mut document);
        let tidied = document.to_ron();
        assert!(load(&tidied, &[]) == level, "{text}\nbecame\n{tidied}");
        sheet::tidy(&mut document);
        assert_eq!(document.to_ron(), tidied);
    });
}

#[test]
fn a_level_spelt_out_needs_no_catalogue() {
    for_seeds(100, |seed| {
        let level = load(&random::level(seed), &[]);
        let (again, problems) =
            Level::read_spelt_out(&Node::parse(&level.spelt_out().inline()).unwrap());
        assert!(problems.is_empty(), "{problems:?}");
        assert!(again == *level, "{}", random::level(seed));
    });
}

#[test]
fn a_comment_stays_by_what_it_speaks_of_and_text_is_never_one() {
    let text = r##"// top
(
    a: r#"//"(("#, // beside /* a
    // above b
    b: "\"/*", /* nested /* twice */ here */
    // c: 3,
)
// end
"##;
    let written = text.replace(r##"r#"//"(("#"##, r#""//\"((""#);
    assert_eq!(Node::parse(text).unwrap().to_ron(), written);
}

#[test]
fn comments_are_kept_wherever_they_stand() {
    let text = reference().text.replace(
        "Bands)",
        "Bands, hipshot_range: Some(3)), gravity: 1, fog: false",
    );
    let text = text
        .split_once('\n')
        .unwrap()
        .1
        .replace("armour: {", "armour: {\"rag\": (pv: 0, integrity: 0),");
    let text = text.replace("templates: {", "templates: {\"plain\": (),");
    let level = load(&text, &[]);
    let mut quoted = false;
    let mut gaps = vec![0, text.len()];
    for (place, symbol) in text.char_indices() {
        quoted ^= symbol == '"';
        if !quoted && "()[]{},:".contains(symbol) {
            gaps.extend([place, place + 1]);
        }
    }
    gaps.sort_by(|a, b| b.cmp(a));
    for_seeds(20, |seed| {
        let mut chance = Chance::new(seed);
        let mut commented = text.clone();
        let mut notes = Vec::new();
        for (number, &gap) in gaps.iter().enumerate() {
            if chance.one_in(4) {
                let note = format!("note {number}.");
                let forms = [
                    format!("// {note}\n"),
                    format!("\n// {note}\n"),
                    format!("/* {note}\n*/"),
                ];
                commented.insert_str(gap, &chance.pick(&forms));
                notes.push((note, gap));
            }
        }
        let mut document = Node::parse(&commented).unwrap();
        sheet::tidy(&mut document);
        let written = document.to_ron();
        for (note, gap) in notes {
            assert_eq!(
                written.matches(&note).count(),
                1,
                "after {:?}",
                &text[gap.saturating_sub(20)..gap]
            );
        }
        assert!(load(&written, &[]) == level);
    });
}
