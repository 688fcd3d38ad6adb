//! `docs/fields.md` is made from the fields' own descriptions.

use std::fmt::Write;

use crate::level::Node;
use crate::level::model::{Allegiance, Header};
use crate::level::sheet::{OBJECT_KINDS, defaults, entry_fields, object_fields};
use crate::level::squad::Member;
use crate::rules::field::{CatalogueSection, Kind};
use crate::rules::{Rules, Slug};

fn page() -> String {
    let mut page = String::from(
        "# Fields\n\nEvery field that a level, `--set` or the workbench can set. [The level format](levels.md) says where each goes.\n\
         This page is made from the code: after changing a field, run `DRIFTFIRE_BLESS=1 cargo test --lib reference`.\n",
    );
    let weapon = |kind| entry_fields(CatalogueSection::Weapons, kind);
    let parts = [
        ("The level", defaults::<Header>()),
        (
            "Combatants and templates",
            entry_fields(CatalogueSection::Templates, ""),
        ),
        (
            "A side, besides `name`, `goals` and `combatants`",
            defaults::<Allegiance>(),
        ),
        ("`Gun`", weapon("Gun")),
        (
            "`Shotgun`, besides the fields of `Gun`",
            weapon("Shotgun").split_off(weapon("Gun").len()),
        ),
        ("A shotgun's `point_blank`", defaults::<Slug>()),
        ("`Melee`", weapon("Melee")),
        ("`Modified`", weapon("Modified")),
        ("Armour", entry_fields(CatalogueSection::Armour, "")),
        ("Grenades", entry_fields(CatalogueSection::Grenades, "")),
        ("`rules`", defaults::<Rules>()),
        ("A member of a squad", defaults::<Member>()),
    ];
    let objects = OBJECT_KINDS.map(|kind| {
        (
            format!("`{kind}`, besides `at` and `name`"),
            object_fields(kind),
        )
    });
    let mut parts = Vec::from(parts.map(|(title, fields)| (title.to_owned(), fields)));
    parts.splice(2..2, objects);
    for (title, fields) in parts {
        writeln!(page, "\n## {title}").unwrap();
        for section in fields.chunk_by(|a, b| a.0.section == b.0.section) {
            if !section[0].0.section.is_empty() {
                writeln!(page, "\n### {}", section[0].0.section).unwrap();
            }
            page += "\n| Field | Default | Unit | Limits | Meaning |\n|---|---|---|---|---|\n";
            for (field, default) in section {
                let default = if field.required {
                    "required".into()
                } else {
                    format!("`{}`", Node::setting(field, default).inline())
                };
                let limits = if field.kind == Kind::Dice {
                    "dice".into()
                } else {
                    field.kind.limits()
                };
                let limits = limits.trim_start_matches("a whole number from ");
                writeln!(
                    page,
                    "| `{}` | {default} | {} | {limits} | {} |",
                    field.name, field.unit, field.help
                )
                .unwrap();
            }
        }
    }
    page
}

#[test]
fn the_reference_lists_every_field_as_it_is_described() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/fields.md");
    if std::env::var_os("DRIFTFIRE_BLESS").is_some() {
        std::fs::write(path, page()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page(),
        "docs/fields.md is stale; run with DRIFTFIRE_BLESS=1"
    );
}
