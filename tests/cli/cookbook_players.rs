//! With each recipe that gives a side something to use, the computer does no worse than without it.

use crate::program::Folder;
use crate::recipes::{headings, recipe};

const GAMES: u32 = 600;
/// The difference between two win rates of this many battles has a standard error of 3 points.
const ALLOWANCE: f64 = 0.05;

/// Returns a pack in which only the side called `user` has the recipe's mechanic, if the recipe leaves it a choice.
fn only_for(user: &str, pack: &str) -> Option<String> {
    let is_user = format!("actor.side == '{user}'");
    let ids = pack
        .lines()
        .filter_map(|line| line.trim().split_once(": Ability("));
    let abilities: Vec<_> = ids
        .filter(|(id, _)| *id != r#""break_free""#)
        .map(|(id, _)| format!("Ability({id})"))
        .collect();
    let denial = format!(
        r#"house_rules: {{"denial": Forbid(order: [{}], when: "not ({is_user})"),"#,
        abilities.join(", ")
    );
    let changed = match abilities.is_empty() {
        true => pack.replace(
            "BattleStart, each: Actor,",
            &format!(r#"BattleStart, each: Actor, when: "{is_user}","#),
        ),
        false => pack.replace("house_rules: {", &denial),
    };
    let changed = changed.replace("actor.has('medic')", &is_user);
    (changed != pack && pack.contains("Pack(")).then_some(changed)
}

#[test]
fn a_side_that_may_use_a_recipe_does_no_worse_than_one_that_may_not() {
    for (level, user) in [("reference", "Red"), ("billiards", "Day shift")] {
        let folder = Folder::new();
        let win_rate = |flags: &str| {
            let sim = folder
                .call(&format!("sim {level} --games {GAMES} --json {flags}"))
                .json();
            sim["sides"][0]["win_rate"].as_f64().unwrap()
        };
        let without = win_rate("");
        let packs: Vec<_> = headings()
            .filter_map(|name| Some((name, only_for(user, recipe(name).0)?)))
            .collect();
        assert!(packs.len() >= 9);
        for (name, pack) in packs {
            folder.write("pack.ron", &pack);
            let with = win_rate("--with pack.ron");
            assert!(
                with >= without - ALLOWANCE,
                "{name} on {level}: {without} to {with}"
            );
        }
    }
}
