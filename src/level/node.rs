//! A RON document as an editable tree that remembers comments and where each part came from.

use std::ops::Range;
use std::sync::Arc;

use super::Source;
use crate::grid::{Area, Square};
use crate::rules::field::{Described, Field, Kind, Setting};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    Number,
    Text,
    /// A bare identifier: `true`, `None`, `Bands`.
    Word,
    List,
    Map,
    Tuple,
    #[default]
    Record,
}

#[derive(Clone, Debug, Default)]
pub enum Origin {
    /// Made by the program or the workbench.
    #[default]
    Made,
    /// Bytes of the file's text.
    File(Range<usize>),
    /// Bytes of the text of a pack that was laid over it.
    Pack(Arc<Source>, Range<usize>),
    /// A `--set` argument.
    Override(Arc<str>),
}

/// Where something came from is no part of what it says.
impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comments {
    pub above: Vec<String>,
    pub beside: Vec<String>,
    /// After the last item, before the closing bracket.
    pub within: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// Its name in the record or map that holds it.
    pub key: String,
    pub shape: Shape,
    /// A scalar's text, or the name in front of a record or tuple.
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

    /// The `from` and `to` fields of a rectangle.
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

    /// A name and one value in brackets, as in `Kill("Mara")`.
    pub fn wrapping(name: &str, value: Self) -> Self {
        Self {
            text: name.into(),
            ..Self::group(Shape::Tuple, [value])
        }
    }

    /// The fields that must be written for `value` to be read over `base`.
    pub fn differing_fields<T: Described>(value: &T, base: &T) -> Vec<Self> {
        let fields = T::FIELDS.iter().zip(value.settings()).zip(base.settings());
        fields
            .filter(|((field, own), usual)| field.required || own != usual)
            .map(|((field, own), _)| Self::setting(field, &own))
            .collect()
    }

    /// For a part of one file that is to go into another.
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

    /// The items of a field, or none if it is absent.
    pub fn list(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], |list| &list.items)
    }

    /// Its items, or those of the list that is all it holds, as in `All([a, b])`.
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

    /// Its text as a name. A line break that was pasted in with it is dropped, or becomes a space between words.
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

    /// Its `name` field, on one line.
    pub fn name(&self) -> String {
        self.get("name").map(Self::one_line).unwrap_or_default()
    }

    /// The text of a field, or nothing if it is absent.
    pub fn text_of(&self, key: &str) -> &str {
        self.get(key).map_or("", |field| &field.text)
    }

    /// The field called `key`, which is added as an empty group if it is absent.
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

    /// Adds a keyed node, or replaces the one with its key and inherits the comments around that.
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
