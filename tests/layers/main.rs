//! Holds the source to its layers: a module uses only the modules below it, and no files use one another in a cycle.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use imports::{Module, uses_by_module};

/// Each line is a layer, and the lowest is first. A module may use those on earlier lines, and no others.
/// `docs/architecture.md` says what each one holds.
const CRATE: &[&[&str]] = &[
    &["exit_status", "files", "jobs", "sealed", "wording", "grid"],
    &["rules"],
    &["level"],
    &["battle", "table"],
    &["ai"],
    &["host", "solver", "lab"],
    &["generate"],
    &["tournament", "voyage"],
    &["share"],
    &["online"],
    &["server"],
    &["game"],
    &["cli", "bench"],
];

const BATTLE: &[&[&str]] = &[
    &["engine", "model"],
    &["events"],
    &["steps"],
    &["state"],
    &["queries"],
    &["mechanics"],
    &["checks"],
    &["out_of_turn", "proposals"],
    &["schedule", "snapshot"],
    &["copy"],
    &["world"],
    &["fork", "undo", "save", "parked"],
    &["preview"],
    &["words"],
    &["json"],
];

type Uses = BTreeMap<Module, BTreeSet<Module>>;

static USES: LazyLock<Uses> = LazyLock::new(uses_by_module);

/// Describes each use, among the modules inside `parent`, that does not go down a layer.
fn uses_against_the_layers(uses: &Uses, parent: &[&str], layers: &[&[&str]]) -> Vec<String> {
    let child = |module: &Module| {
        let is_inside = module
            .iter()
            .zip(parent)
            .all(|(name, wanted)| name == wanted);
        module.get(parent.len()).filter(|_| is_inside).cloned()
    };
    let layer = |name: &str| {
        let layer = layers.iter().position(|layer| layer.contains(&name));
        layer.unwrap_or_else(|| panic!("`{name}` needs a place in the layers"))
    };
    let pairs = uses
        .iter()
        .flat_map(|(user, used)| used.iter().map(move |used| (user, used)));
    pairs
        .filter(|(user, used)| match (child(user), child(used)) {
            (Some(user), Some(used)) => user != used && layer(&user) <= layer(&used),
            _ => false,
        })
        .map(|(user, used)| format!("{} uses {}", user.join("::"), used.join("::")))
        .collect()
}

/// The modules that are in a cycle, or between two cycles.
fn in_cycles(mut uses: Uses) -> Vec<String> {
    loop {
        let before = uses.clone();
        uses.retain(|module, used| {
            used.iter().any(|used| before.contains_key(used))
                && before.values().any(|used| used.contains(module))
        });
        if uses.len() == before.len() {
            return uses.keys().map(|module| module.join("::")).collect();
        }
    }
}

#[test]
fn the_crate_s_modules_use_only_those_below_them() {
    assert_eq!(uses_against_the_layers(&USES, &[], CRATE), [""; 0]);
}

#[test]
fn the_battle_s_modules_use_only_those_below_them() {
    assert_eq!(uses_against_the_layers(&USES, &["battle"], BATTLE), [""; 0]);
}

#[test]
fn the_engine_uses_nothing_else_of_the_crate() {
    let is_engine = |module: &Module| module.starts_with(&["battle".into(), "engine".into()]);
    let uses = &*USES;
    let used: Vec<_> = uses
        .iter()
        .filter(|(user, _)| is_engine(user))
        .flat_map(|(_, used)| used)
        .collect();
    assert!(
        !used.is_empty() && used.iter().all(|used| is_engine(used)),
        "{used:?}"
    );
}

#[test]
fn no_files_use_one_another_in_a_cycle() {
    assert_eq!(in_cycles(USES.clone()), [""; 0]);
}

#[test]
fn a_use_that_goes_up_a_layer_is_found() {
    let module = |path: &str| path.split("::").map(String::from).collect::<Module>();
    let mut uses = USES.clone();
    // Walking names `View` only by way of a re-export, so this also shows that those are followed.
    assert!(uses[&module("battle::mechanics::walking")].contains(&module("battle::state::view")));
    (uses.entry(module("battle::state::view")).or_default())
        .insert(module("battle::mechanics::walking"));
    assert_eq!(
        uses_against_the_layers(&uses, &["battle"], BATTLE),
        ["battle::state::view uses battle::mechanics::walking"]
    );
    assert!(in_cycles(uses).contains(&"battle::mechanics::walking".into()));
}
