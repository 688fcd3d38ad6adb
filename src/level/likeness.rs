//! `like`: a catalogue entry that gives only what differs from another.

use super::problem::find;
use super::{Node, Problem, Shape};
use crate::rules::field::CatalogueSection;

const LONGEST_CHAIN: usize = 8;

/// The entries of one section that a level can be like.
#[derive(Clone, Copy)]
pub struct Shelf<'a> {
    pub section: CatalogueSection,
    pub level: &'a Node,
    pub built_in: &'a Node,
}

impl Shelf<'_> {
    /// An entry with all that it takes from the one that it is like.
    pub fn spelt_out(self, entry: &Node) -> Result<Node, Problem> {
        self.spell_out(entry, LONGEST_CHAIN)
    }

    /// What an entry is like, spelt out. `None` if it is like nothing, or nothing sound.
    pub fn model_of(self, entry: &Node) -> Option<Node> {
        self.model(entry, entry.get("like")?, LONGEST_CHAIN).ok()
    }

    fn spell_out(self, entry: &Node, steps_left: usize) -> Result<Node, Problem> {
        let Some(like) = entry.get("like").filter(|_| entry.shape == Shape::Record) else {
            return Ok(entry.clone());
        };
        let model = self.model(entry, like, steps_left)?;
        if !entry.text.is_empty() && !model.text.is_empty() && entry.text != model.text {
            let cause = format!(
                "`{}` is a {}, so what is like it is one too",
                like.text, model.text
            );
            return Err(Problem::new(entry.origin.clone(), cause));
        }
        let mut whole = Node {
            text: model.text,
            ..entry.clone()
        };
        whole.remove("like");
        for mut field in model
            .items
            .into_iter()
            .filter(|field| entry.get(&field.key).is_none())
        {
            // Whatever turns out to be wrong with it is told here.
            field.visit_mut(&mut |part| {
                part.origin = like.origin.clone();
                part.key_origin = like.origin.clone();
            });
            whole.items.push(field);
        }
        Ok(whole)
    }

    /// An entry that is like its own id is like the built-in one that it replaces.
    fn model(self, entry: &Node, like: &Node, steps_left: usize) -> Result<Node, Problem> {
        let fail = |cause: String| Problem::new(like.origin.clone(), cause);
        if like.shape != Shape::Text {
            return Err(fail("`like` must be an id in quotes".into()));
        }
        let steps_left = steps_left.checked_sub(1).ok_or_else(|| {
            fail(format!("`like` must lead to a whole entry within {LONGEST_CHAIN} steps, and not go round in a circle"))
        })?;
        let key = self.section.key();
        let others = self
            .level
            .list(key)
            .iter()
            .filter(|other| other.key != entry.key);
        let models: Vec<_> = others.chain(self.built_in.list(key)).collect();
        let ids = models.iter().map(|model| &*model.key);
        let place = find(self.section.noun(), &like.text, ids).map_err(fail)?;
        self.spell_out(models[place], steps_left)
            .map_err(|problem| fail(problem.cause))
    }
}
