//! Resolves `like`, which lets a catalogue entry inherit from another and give only the fields that
//! differ.

use crate::level::document::{Node, Problem, Shape, find};
use crate::rules::field::CatalogueSection;

const MAX_CHAIN_LENGTH: usize = 8;

/// Looks up the entries of one catalogue section that a level's entries can inherit from.
#[derive(Clone, Copy)]
pub struct EntryResolver<'a> {
    pub section: CatalogueSection,
    pub level: &'a Node,
    pub built_in: &'a Node,
}

impl EntryResolver<'_> {
    /// Returns an entry with all its inherited fields filled in.
    pub fn resolve(self, entry: &Node) -> Result<Node, Problem> {
        self.resolve_within(entry, MAX_CHAIN_LENGTH)
    }

    /// Returns the resolved entry that this one inherits from, or `None` if it has no valid parent.
    pub fn parent_of(self, entry: &Node) -> Option<Node> {
        self.parent(entry, entry.get("like")?, MAX_CHAIN_LENGTH)
            .ok()
    }

    fn resolve_within(self, entry: &Node, steps_left: usize) -> Result<Node, Problem> {
        let Some(like) = entry.get("like").filter(|_| entry.shape == Shape::Record) else {
            return Ok(entry.clone());
        };
        let parent = self.parent(entry, like, steps_left)?;
        if !entry.text.is_empty() && !parent.text.is_empty() && entry.text != parent.text {
            let cause = format!(
                "`{}` is a {}, so what is like it is one too",
                like.text, parent.text
            );
            return Err(Problem::new(entry.origin.clone(), cause));
        }
        let mut whole = Node {
            text: parent.text,
            ..entry.clone()
        };
        whole.remove("like");
        for mut field in parent
            .items
            .into_iter()
            .filter(|field| entry.get(&field.key).is_none())
        {
            // Any problem with an inherited field is reported at the `like` that brought it in.
            field.visit_mut(&mut |part| {
                part.origin = like.origin.clone();
                part.key_origin = like.origin.clone();
            });
            whole.items.push(field);
        }
        Ok(whole)
    }

    /// An entry whose `like` is its own id inherits from the built-in entry that it replaces.
    fn parent(self, entry: &Node, like: &Node, steps_left: usize) -> Result<Node, Problem> {
        let fail = |cause: String| Problem::new(like.origin.clone(), cause);
        if like.shape != Shape::Text {
            return Err(fail("`like` must be an id in quotes".into()));
        }
        let steps_left = steps_left.checked_sub(1).ok_or_else(|| {
            fail(format!("`like` must lead to a whole entry within {MAX_CHAIN_LENGTH} steps, and not go round in a circle"))
        })?;
        let key = self.section.key();
        let others = self
            .level
            .list(key)
            .iter()
            .filter(|other| other.key != entry.key);
        let parents: Vec<_> = others.chain(self.built_in.list(key)).collect();
        let ids = parents.iter().map(|parent| &*parent.key);
        let place = find(self.section.noun(), &like.text, ids).map_err(fail)?;
        self.resolve_within(parents[place], steps_left)
            .map_err(|problem| fail(problem.cause))
    }
}
