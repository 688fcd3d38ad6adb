//! Represents a RON document as an editable tree that keeps its comments and the origin of each
//! value.

use std::ops::Range;
use std::sync::Arc;

use super::source::Source;
use crate::grid::{Area, Square};
use crate::rules::field::{Described, Field, Kind, Setting};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    Number,
    Text,
    /// A word is a bare identifier, such as `true`, `None` or `Bands`.
    Word,
    List,
    Map,
    Tuple,
    #[default]
    Record,
}

#[derive(Clone, Debug, Default)]
pub enum Origin {
    /// The program or the workbench created the value.
    #[default]
    Made,
    /// The value is at these bytes of the file's text.
    File(Range<usize>),
    /// The value is at these bytes of a pack that was applied to the level.
    Pack(Arc<Source>, Range<usize>),
    /// The value came from this `--set` argument.
    Override(Arc<str>),
}

/// All origins are equal, so that comparing nodes compares only their contents.
impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comments {
    pub above: Vec<String>,
    pub beside: Vec<String>,
    /// These comments come after the last item and before the closing bracket.
    pub within: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// This is the node's name in the record or map that holds it.
    pub key: String,
    pub shape: Shape,
    /// Holds a scalar's text, or the name in front of a record or tuple.
    pub text: String,
    pub items: Vec<Node>,
    pub comments: Comments,
    pub origin: Origin,
    pub key_origin: Origin,
}

impl Node {
    pub fn scalar(shape: Shape, text: impl ToString) -> Self {
        Self {
            shape,
            text: text.to_string(),
            ..Self::default()
        }
    }

    pub fn text(text: impl ToString) -> Self {
        Self::scalar(Shape::Text, text)
    }

    pub fn number(number: impl ToString) -> Self {
        Self::scalar(Shape::Number, number)
    }

    pub fn group(shape: Shape, items: impl IntoIterator<Item = Self>) -> Self {
        Self {
            shape,
            items: items.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn record(name: &str, fields: impl IntoIterator<Item = Self>) -> Self {
        Self {
            text: name.into(),
            ..Self::group(Shape::Record, fields)
        }
    }

    pub fn square(square: Square) -> Self {
        Self::group(Shape::Tuple, [square.x, square.y].map(Self::number))
    }

    /// Returns the `from` and `to` fields of a rectangle.
    pub fn corners(area: Area) -> [Self; 2] {
        [
            Self::square(area.from).keyed("from"),
            Self::square(area.to).keyed("to"),
        ]
    }

    pub fn area(area: Area) -> Self {
        Self::record("", Self::corners(area))
    }

    pub fn list_of(items: impl IntoIterator<Item = Self>) -> Self {
        Self::group(Shape::List, items)
    }

    /// Builds a named tuple with one value, such as `Kill("Mara")`.
    pub fn wrapping(name: &str, value: Self) -> Self {
        Self {
            text: name.into(),
            ..Self::group(Shape::Tuple, [value])
        }
    }

    /// Returns the fields that a file must give to produce `value` when its defaults come from
    /// `base`.
    pub fn differing_fields<T: Described>(value: &T, base: &T) -> Vec<Self> {
        let fields = T::FIELDS.iter().zip(value.settings()).zip(base.settings());
        fields
            .filter(|((field, own), usual)| field.required || own != usual)
            .map(|((field, own), _)| Self::setting(field, &own))
            .collect()
    }

    /// Clears origins and comments, so that a node from one file can go into another.
    pub fn without_origins(mut self) -> Self {
        self.visit_mut(&mut |node| {
            node.origin = Origin::Made;
            node.key_origin = Origin::Made;
            node.comments = Comments::default();
        });
        self
    }

    pub fn setting(field: &Field, setting: &Setting) -> Self {
        let node = match setting {
            Setting::Unset => Self::scalar(Shape::Word, "None"),
            Setting::Whole(number) => Self::number(number),
            Setting::Decimal(number) => Self::number(number),
            Setting::Flag(flag) => Self::scalar(Shape::Word, flag),
            Setting::Word(word) => Self::scalar(Shape::Word, word),
            Setting::Dice(dice) => Self::text(dice),
            Setting::Text(text) => Self::text(text),
            Setting::Numbers(numbers) => Self::group(Shape::List, numbers.iter().map(Self::number)),
            Setting::Ids(ids) => Self::group(Shape::List, ids.iter().map(Self::text)),
            Setting::Skills(skills) => Self::group(
                Shape::Map,
                skills
                    .iter()
                    .map(|(skill, level)| Self::number(level).keyed(skill)),
            ),
            Setting::Record(settings) => {
                let fields = if let Kind::Record(fields) = field.kind {
                    fields
                } else {
                    &[]
                };
                Self::record(
                    "",
                    fields
                        .iter()
                        .zip(settings)
                        .map(|(field, setting)| Self::setting(field, setting)),
                )
            }
        };
        node.keyed(field.name)
    }

    pub fn keyed(self, key: &str) -> Self {
        Self {
            key: key.into(),
            ..self
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.items.iter().find(|item| item.key == key)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.items.iter_mut().find(|item| item.key == key)
    }

    /// Returns the items of a field, or an empty slice if the field is absent.
    pub fn list(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], |list| &list.items)
    }

    /// Returns the node's items. If it only wraps a list, as `All([a, b])` does, returns the items
    /// of that list.
    pub fn parts(&self) -> &[Self] {
        match &self.items[..] {
            [list] if self.shape == Shape::Tuple && list.shape == Shape::List => &list.items,
            items => items,
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Self] {
        if std::ptr::eq(self.parts(), &self.items[..]) {
            &mut self.items
        } else {
            &mut self.items[0].items
        }
    }

    /// Returns the node's text for use as a name. A pasted line break is dropped, or becomes a
    /// space between words.
    pub fn one_line(&self) -> String {
        if !self.text.contains('\n') {
            return self.text.clone();
        }
        let lines = self
            .text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join(" ")
    }

    /// Returns the node's `name` field on one line.
    pub fn name(&self) -> String {
        self.get("name").map(Self::one_line).unwrap_or_default()
    }

    /// Returns the text of a field, or an empty string if the field is absent.
    pub fn text_of(&self, key: &str) -> &str {
        self.get(key).map_or("", |field| &field.text)
    }

    /// Returns the field called `key`, first adding it as an empty group if it is absent.
    pub fn entry(&mut self, key: &str, shape: Shape) -> &mut Self {
        let place = self
            .items
            .iter()
            .position(|item| item.key == key)
            .unwrap_or_else(|| {
                self.items.push(Self::group(shape, []).keyed(key));
                self.items.len() - 1
            });
        &mut self.items[place]
    }

    /// Adds a keyed node. If one with that key exists, the new node replaces it and keeps its
    /// comments.
    pub fn put(&mut self, mut node: Self) {
        let old = self.entry(&node.key, node.shape);
        node.comments.above.append(&mut old.comments.above);
        node.comments.beside.append(&mut old.comments.beside);
        *old = node;
    }

    pub fn remove(&mut self, key: &str) {
        self.items.retain(|item| item.key != key);
    }

    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        for item in &mut self.items {
            item.visit_mut(visit);
        }
    }

    pub fn comment_count(&self) -> usize {
        let Comments {
            above,
            beside,
            within,
        } = &self.comments;
        above.len()
            + beside.len()
            + within.len()
            + self.items.iter().map(Self::comment_count).sum::<usize>()
    }
}
