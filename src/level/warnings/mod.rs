//! What lets a level load, but is unlikely to be what its designer meant.

mod combined_goals;
mod foreknown;
mod goals;
mod house_rules;
mod skills;
mod triggers;

use super::{Level, Node, Problem, Problems};

impl Level {
    /// `document` is the one that this level was read from, with no problems.
    pub fn warnings(&self, document: &Node) -> Vec<Problem> {
        let mut warnings = goals::warnings(self, document);
        warnings.extend(namesake_zones(document));
        warnings.extend(skills::misspelt(self, document));
        warnings.extend(skills::lacking(self, document));
        warnings.extend(house_rules::warnings(self, document));
        warnings.extend(triggers::warnings(self, document));
        warnings.truncate(Problems::MOST);
        warnings
    }
}

fn namesake_zones(document: &Node) -> impl Iterator<Item = Problem> {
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
