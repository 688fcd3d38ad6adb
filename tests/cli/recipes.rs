//! Reads the recipes of docs/cookbook.md, and plays them.

use crate::program::{Folder, Log, Reply};
use crate::scene::Scene;

pub const COOKBOOK: &str = include_str!("../../docs/cookbook.md");

pub fn headings() -> impl Iterator<Item = &'static str> {
    COOKBOOK.lines().filter_map(|line| line.strip_prefix("## "))
}

/// The text under one heading's `ron` fence.
pub struct Recipe(pub &'static str);

pub fn recipe(heading: &str) -> Recipe {
    let section = COOKBOOK
        .split("\n## ")
        .find(|section| section.lines().next() == Some(heading))
        .unwrap_or_else(|| panic!("the cookbook has no recipe {heading:?}"));
    let blocks: Vec<_> = section.split("```ron").skip(1).collect();
    assert_eq!(blocks.len(), 1, "{heading} has one example");
    Recipe(blocks[0].split("```").next().unwrap())
}

pub fn run(folder: &Folder, flags: &str, orders: &[&str], dice: &[i64]) -> Reply {
    folder.write_orders(orders);
    let faces: Vec<_> = dice.iter().map(i64::to_string).collect();
    folder.call(&format!(
        "run level.ron {flags} --orders orders.ron --json --dice {}",
        faces.join(",")
    ))
}

impl Recipe {
    /// Lays a pack over a scene. `dice` follow the first initiative: 20 for Ada and 5 for the rest.
    pub fn run_over(&self, scene: &Scene, orders: &[&str], dice: &[i64]) -> Reply {
        let folder = scene.folder();
        folder.write("pack.ron", self.0);
        let others = scene.text().matches("reaction:").count() - 1;
        let dice = [&[10, 10], &[2, 3].repeat(others)[..], &[1], dice].concat();
        run(&folder, "--with pack.ron", orders, &dice)
    }

    #[track_caller]
    pub fn over(&self, scene: &Scene, orders: &[&str], dice: &[i64]) -> Log {
        self.run_over(scene, orders, dice).log()
    }

    /// Plays a level. `dice` begin with the first initiative.
    #[track_caller]
    pub fn play(&self, orders: &[&str], dice: &[i64]) -> Log {
        run(&Folder::with_level(self.0), "", orders, dice).log()
    }
}

/// Each stun die is a 1, and is not rolled.
pub fn duel() -> Scene {
    Scene::duel().with("rules", "stun_die: 1")
}

pub fn set_hp(who: &str, hp: i64) -> String {
    format!("RefereeHp(who: {who:?}, hp: {hp})")
}
