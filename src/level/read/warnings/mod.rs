//! Finds things that do not stop a level from loading, but that its designer probably did not
//! intend.

mod combined_goals;
mod goals;
mod house_rules;
mod skills;
mod static_facts;
mod triggers;

use crate::level::document::{Node, Problem, Problems};
use crate::level::model::Level;

impl Level {
    /// Returns the level's warnings. The level must have been read from `document` with no
    /// problems.
    pub fn warnings(&self, document: &Node) -> Vec<Problem> {
        let mut warnings = goals::warnings(self, document);
        warnings.extend(duplicate_zone_names(document));
        warnings.extend(skills::misspelt_skills(self, document));
        warnings.extend(skills::missing_skills(self, document));
        warnings.extend(house_rules::warnings(self, document));
        warnings.extend(triggers::warnings(self, document));
        warnings.truncate(Problems::MOST);
        warnings
    }
}

fn duplicate_zone_names(document: &Node) -> impl Iterator<Item = Problem> {
    let zones = document.list("gravity_zones");
    zones.iter().enumerate().filter_map(|(place, zone)| {
        let name = zone.get("name")?;
        let is_taken = zones[..place]
            .iter()
            .any(|earlier| earlier.text_of("name") == name.text);
        let cause = format!(
            "two gravity zones are called `{}`, so --set can reach only one",
            name.text
        );
        is_taken.then(|| Problem::warning(&name.origin, cause))
    })
}
