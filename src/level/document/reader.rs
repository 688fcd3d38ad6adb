//! Reads typed values out of nodes. It records each problem and carries on, so that all can be
//! reported at once.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::node::{Node, Origin, Shape};
use super::problem::{Problem, Problems, Severity};
use super::text::{MAX_NAME, excerpt, is_control_character, suggestion};
use crate::grid::{Area, Map, Square};
use crate::rules::Decimal;
use crate::rules::field::{Described, Field, Kind, Setting};

#[derive(Default)]
pub struct Reader {
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// Names the thing whose fields are being read. It is put in front of each message.
    pub subject: String,
    /// A muted reader spends no time on problems. It is used to read something again whose problems
    /// are reported elsewhere.
    muted: bool,
}

pub fn names(fields: &'static [Field]) -> impl Iterator<Item = &'static str> + Clone {
    fields.iter().map(|field| field.name)
}

impl Reader {
    pub fn muted() -> Self {
        Self {
            muted: true,
            ..Self::default()
        }
    }

    pub fn is_full(&self) -> bool {
        self.muted || self.problems.len() >= Problems::MOST
    }

    pub fn report(&mut self, origin: &Origin, cause: impl AsRef<str>) {
        self.report_at(origin, None, cause);
    }

    pub fn report_at(&mut self, origin: &Origin, square: Option<Square>, cause: impl AsRef<str>) {
        if !self.is_full() {
            self.problems.push(Problem {
                square,
                ..self.problem(origin, cause.as_ref())
            });
        }
    }

    fn problem(&self, origin: &Origin, cause: &str) -> Problem {
        let gap = if self.subject.is_empty() { "" } else { ": " };
        Problem::new(
            origin.clone(),
            format!("{}{gap}{cause}", excerpt(&self.subject)),
        )
    }

    pub fn report_in_formula(&mut self, formula: &Node, span: Range<usize>, cause: &str) {
        if !self.is_full() {
            let problem = self.problem(&formula.origin, cause);
            self.problems.push(problem.within(formula, span));
        }
    }

    pub fn warn_in_formula(&mut self, formula: &Node, span: Range<usize>, cause: &str) {
        let warning = Problem {
            severity: Severity::Warning,
            ..self.problem(&formula.origin, cause)
        };
        self.warnings.push(warning.within(formula, span));
    }

    /// Reads a name and looks it up with `find`, reporting any failure.
    pub fn look_up<T>(
        &mut self,
        node: &Node,
        field: &str,
        find: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let name = self.name(node, field)?;
        find(&name)
            .map_err(|cause| self.report(&node.origin, cause))
            .ok()
    }

    /// Checks that an entry of a map has a key that can serve as a name.
    pub fn key(&mut self, entry: &Node) -> Option<String> {
        self.name(
            &Node {
                origin: entry.key_origin.clone(),
                ..Node::text(&entry.key)
            },
            "id",
        )
    }

    fn report_wrong_value<T>(&mut self, node: &Node, name: &str, wanted: &str) -> Option<T> {
        if self.is_full() {
            return None;
        }
        self.report(
            &node.origin,
            format!(
                "`{}` must be {wanted}, not {}",
                excerpt(name),
                excerpt(&node.inline())
            ),
        );
        None
    }

    /// Checks that a node is a record with only the `known` fields, each at most once.
    pub fn record<'a>(
        &mut self,
        node: &Node,
        what: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> bool {
        if node.shape != Shape::Record {
            self.report(
                &node.origin,
                format!("{what} is written as (field: value, …)"),
            );
            return false;
        }
        for field in &node.items {
            if self.is_full() {
                return true;
            }
            if !known.clone().any(|name| name == field.key) {
                let hint = suggestion(&field.key, known.clone());
                self.report(
                    &field.key_origin,
                    format!("{what} has no field `{}`{hint}", excerpt(&field.key)),
                );
            }
        }
        self.distinct_keys(node);
        true
    }

    fn distinct_keys(&mut self, node: &Node) {
        let mut seen = BTreeSet::new();
        for item in node.items.iter().filter(|item| !seen.insert(&item.key)) {
            self.report(
                &item.key_origin,
                format!("`{}` is given twice", excerpt(&item.key)),
            );
        }
    }

    pub fn required<'a>(&mut self, record: &'a Node, name: &str) -> Option<&'a Node> {
        let field = record.get(name);
        if field.is_none() {
            self.report(&record.origin, format!("the field `{name}` is missing"));
        }
        field
    }

    /// Returns the items of a list or map. The slice is empty if the node is absent, has the wrong
    /// shape or has more than `most` items.
    pub fn items<'a>(&mut self, node: Option<&'a Node>, shape: Shape, most: usize) -> &'a [Node] {
        let Some(node) = node else { return &[] };
        if node.shape != shape {
            let wanted = if shape == Shape::Map {
                "a map, {\"id\": …}"
            } else {
                "a list, […]"
            };
            return self
                .report_wrong_value(node, &node.key, wanted)
                .unwrap_or_default();
        }
        if node.items.len() > most {
            self.report(
                &node.origin,
                format!(
                    "`{}` has {} entries; the limit is {most}",
                    node.key,
                    node.items.len()
                ),
            );
            return &[];
        }
        if shape == Shape::Map {
            self.distinct_keys(node);
        }
        &node.items
    }

    /// Takes each described field from the record, or else from `base`.
    pub fn described<T: Described>(&mut self, record: &Node, base: &T) -> T {
        T::from_settings(self.settings(record, T::FIELDS, base.settings()))
    }

    pub fn settings(
        &mut self,
        record: &Node,
        fields: &[Field],
        mut base: Vec<Setting>,
    ) -> Vec<Setting> {
        for (field, setting) in fields.iter().zip(&mut base) {
            let node = if field.required {
                self.required(record, field.name)
            } else {
                record.get(field.name)
            };
            if let Some(given) = node.and_then(|node| self.setting(node, field)) {
                *setting = given;
            }
        }
        base
    }

    /// Checks a value's kind and limits. The catalogue checks separately that an id exists.
    pub fn setting(&mut self, node: &Node, field: &Field) -> Option<Setting> {
        let word = (node.shape == Shape::Word).then_some(node.text.as_str());
        if field.optional && word == Some("None") {
            return Some(Setting::Unset);
        }
        match field.kind {
            Kind::Whole(min, max) => self.whole(node, field.name, min, max).map(Setting::Whole),
            Kind::Band => self
                .whole(node, field.name, 1, Kind::MAX_BAND)
                .map(Setting::Whole),
            Kind::Decimal(..) => self
                .decimal(node, field.name, field.kind)
                .map(Setting::Decimal),
            Kind::Flag => match word.and_then(|word| word.parse().ok()) {
                Some(flag) => Some(Setting::Flag(flag)),
                None => self.report_wrong_value(node, field.name, &field.kind.limits()),
            },
            Kind::Choice(words) => match (word, words.iter().find(|&&known| Some(known) == word)) {
                (_, Some(known)) => Some(Setting::Word(known)),
                (Some(word), None) => {
                    let hint = suggestion(word, words.iter().copied());
                    self.report(
                        &node.origin,
                        format!("`{}` cannot be `{}`{hint}", field.name, excerpt(word)),
                    );
                    None
                }
                _ => self.report_wrong_value(
                    node,
                    field.name,
                    &format!("{}, without quotes", field.kind.limits()),
                ),
            },
            Kind::Dice if matches!(node.shape, Shape::Text | Shape::Number) => (number(node)
                .map_or(node.text.clone(), |flat| flat.to_string())
                .parse()
                .map(Setting::Dice))
            .map_err(|error| self.report(&node.origin, format!("`{}`: {error}", field.name)))
            .ok(),
            Kind::Dice => self.report_wrong_value(node, field.name, &field.kind.limits()),
            Kind::Text(most) => self.text(node, field.name, most).map(Setting::Text),
            Kind::Id(_) => self.name(node, field.name).map(Setting::Text),
            Kind::Ids(_) | Kind::Tags => {
                let items = self.items(Some(node), Shape::List, Kind::MAX_IDS);
                Some(Setting::Ids(
                    items
                        .iter()
                        .filter_map(|id| self.name(id, field.name))
                        .collect(),
                ))
            }
            Kind::Bands => self.bands(node, field).map(Setting::Numbers),
            Kind::Skills => {
                let skills = self.items(Some(node), Shape::Map, 64).iter();
                let levels = skills.filter_map(|s| {
                    Some((s.key.clone(), self.whole(s, &s.key, 0, Kind::MAX_SKILL)?))
                });
                Some(Setting::Skills(levels.collect::<BTreeMap<_, _>>()))
            }
            Kind::Record(fields) => {
                (self.record(node, &format!("`{}`", field.name), names(fields))).then(|| {
                    Setting::Record(self.settings(node, fields, vec![Setting::Unset; fields.len()]))
                })
            }
        }
    }

    fn bands(&mut self, node: &Node, field: &Field) -> Option<Vec<i32>> {
        let bands: Option<Vec<_>> = node
            .items
            .iter()
            .map(|band| number(band)?.as_whole())
            .collect();
        let fit = |bands: &Vec<i32>| {
            node.shape == Shape::List
                && (1..=Kind::MAX_IDS).contains(&bands.len())
                && bands.is_sorted_by(|a, b| a < b)
                && bands.iter().all(|band| (1..=Kind::MAX_BAND).contains(band))
        };
        bands
            .filter(fit)
            .or_else(|| self.report_wrong_value(node, field.name, &field.kind.limits()))
    }

    pub fn whole(&mut self, node: &Node, name: &str, min: i32, max: i32) -> Option<i32> {
        (number(node)
            .and_then(Decimal::as_whole)
            .filter(|n| (min..=max).contains(n)))
        .or_else(|| self.report_wrong_value(node, name, &Kind::Whole(min, max).limits()))
    }

    pub fn decimal(&mut self, node: &Node, name: &str, kind: Kind) -> Option<Decimal> {
        let Kind::Decimal(min, max) = kind else {
            return None;
        };
        (number(node)
            .filter(|n| (Decimal::thousandths(min)..=Decimal::thousandths(max)).contains(n)))
        .or_else(|| {
            self.report_wrong_value(
                node,
                name,
                &format!("{}, to at most six places", kind.limits()),
            )
        })
    }

    /// Reads text of up to `most` characters. Text whose limit is longer than a name's may have
    /// line breaks and tabs. No text may hold other control characters.
    pub fn text(&mut self, node: &Node, name: &str, most: usize) -> Option<String> {
        if node.shape != Shape::Text || node.text.chars().count() > most {
            return self.report_wrong_value(node, name, &Kind::Text(most).limits());
        }
        let prose = most > MAX_NAME;
        if node
            .text
            .chars()
            .any(|c| is_control_character(c) && c != '\n' && !(prose && c == '\t'))
        {
            return self.report_wrong_value(node, name, "plain text with no control characters");
        }
        match prose {
            true => Some(
                node.text
                    .trim_end()
                    .lines()
                    .map(str::trim_end)
                    .collect::<Vec<_>>()
                    .join("\n"),
            ),
            false if node.text.trim().is_empty() => {
                self.report_wrong_value(node, name, "some text")
            }
            false => Some(node.one_line()),
        }
    }

    pub fn name(&mut self, node: &Node, name: &str) -> Option<String> {
        self.text(node, name, MAX_NAME)
    }

    /// Reads a square and checks that it is on the map. `map` is `None` when the map itself is
    /// invalid.
    pub fn square(&mut self, node: &Node, map: Option<&Map>) -> Option<Square> {
        let Some(square) = square(node) else {
            return self.report_wrong_value(node, &node.key, "a square, such as (3, 4)");
        };
        if let Some(map) = map.filter(|map| !map.contains(square)) {
            let last = map.area().to;
            self.report(
                &node.origin,
                format!("{square} is off the map, which runs from (0, 0) to {last}"),
            );
        }
        map?.contains(square).then_some(square)
    }

    pub fn area(&mut self, record: &Node, map: Option<&Map>) -> Option<Area> {
        let [from, to] = ["from", "to"].map(|name| {
            self.required(record, name)
                .and_then(|n| self.square(n, map))
        });
        Some(Area::between(from?, to?))
    }
}

fn number(node: &Node) -> Option<Decimal> {
    (node.shape == Shape::Number)
        .then(|| Decimal::parse(&node.text))
        .flatten()
}

/// Reads a square without checking that it is on the map.
pub fn square(node: &Node) -> Option<Square> {
    let coordinate = |node| i16::try_from(number(node)?.as_whole()?).ok();
    match node.items.as_slice() {
        [x, y] if node.shape == Shape::Tuple && node.text.is_empty() => {
            Some((coordinate(x)?, coordinate(y)?).into())
        }
        _ => None,
    }
}
