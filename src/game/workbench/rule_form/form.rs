//! The fields that the form for a house rule is made of.

use crate::game::egui::{DragValue, Id, Label, RichText, Ui};
use crate::game::widgets::choose;
use crate::game::workbench::document::Document;
use crate::game::workbench::fields;
use crate::game::workbench::formula_field::{self, FormulaEdit};
use crate::level::house_rules::scope_of;
use crate::level::{Node, Problem, Shape};
use crate::rules::Decimal;

pub struct RuleForm<'a> {
    pub document: &'a Document,
    pub typing: &'a mut FormulaEdit,
    /// A copy of the rule, which the form changes.
    pub rule: &'a mut Node,
}

pub(super) fn word(key: &str, word: impl ToString) -> Node {
    Node::scalar(Shape::Word, word).keyed(key)
}

pub(super) fn line<R>(
    ui: &mut Ui,
    title: &str,
    hint: &str,
    contents: impl FnOnce(&mut Ui, Id) -> R,
) -> R {
    let row = |ui: &mut Ui| {
        let label = ui
            .add_sized([58.0, 20.0], Label::new(RichText::new(title).size(13.0)))
            .on_hover_text(hint);
        ui.vertical(|ui| contents(ui, label.id)).inner
    };
    ui.push_id(title, |ui| ui.horizontal_top(row).inner).inner
}

impl RuleForm<'_> {
    pub(super) fn words(&mut self, ui: &mut Ui, key: &str, title: &str, hint: &str, most: usize) {
        match line(ui, title, hint, |ui, label| {
            fields::typed(ui, label, self.rule.text_of(key), most)
        }) {
            Some(text) if text.trim().is_empty() => self.rule.remove(key),
            Some(text) => self.rule.put(Node::text(text).keyed(key)),
            None => {}
        }
    }

    /// Draws a list of words, and returns the one that was picked if it differs from the current one.
    pub(super) fn pick(
        &self,
        ui: &mut Ui,
        key: &str,
        title: &str,
        hint: &str,
        words: impl Iterator<Item = &'static str>,
    ) -> Option<&'static str> {
        let words: Vec<_> = words.collect();
        // A field that is left out has the first of its words.
        let written = words.iter().find(|&&word| word == self.rule.text_of(key));
        let usual = words.first().filter(|_| self.rule.get(key).is_none());
        let mut picked = written.or(usual).copied().unwrap_or("");
        let choices = words
            .into_iter()
            .map(|word| (word, if word.is_empty() { "No" } else { word }.to_owned()));
        line(ui, title, hint, |ui, _| {
            choose(ui, key, 150.0, &mut picked, choices)
        })
        .then_some(picked)
    }

    /// Draws a list of the words that a field can hold. If `words` has an empty one, it leaves the field out.
    pub(super) fn one_of(
        &mut self,
        ui: &mut Ui,
        key: &str,
        title: &str,
        hint: &str,
        words: impl Iterator<Item = &'static str>,
    ) {
        match self.pick(ui, key, title, hint, words) {
            Some("") => self.rule.remove(key),
            Some(picked) => self.rule.put(word(key, picked)),
            None => {}
        }
    }

    /// Draws a field that is false unless it is given.
    pub(super) fn flag(&mut self, ui: &mut Ui, key: &str, label: &str) {
        let mut is_set = self.rule.text_of(key) == "true";
        match (ui.checkbox(&mut is_set, label).changed(), is_set) {
            (true, true) => self.rule.put(word(key, true)),
            (true, false) => self.rule.remove(key),
            _ => {}
        }
    }

    /// Draws a whole number, which is left out of the rule while it has its `usual` value.
    pub(super) fn whole(&mut self, ui: &mut Ui, key: &str, title: &str, hint: &str, usual: i32) {
        let mut number = self.rule.text_of(key).parse().unwrap_or(usual);
        let field = |ui: &mut Ui, label| {
            let drag = DragValue::new(&mut number)
                .range(0..=512)
                .clamp_existing_to_range(false)
                .speed(0.1);
            ui.add(drag).labelled_by(label).changed()
        };
        match line(ui, title, hint, field) {
            true if number == usual => self.rule.remove(key),
            true => self.rule.put(Node::number(number).keyed(key)),
            false => {}
        }
    }

    /// Lists all the names that the rule's formulas can use.
    pub(super) fn names(&self) -> Vec<String> {
        let vocabulary = &self.document.level().house_rules.vocabulary;
        scope_of(self.rule)
            .map(|scope| vocabulary.names_in(&scope).collect())
            .unwrap_or_default()
    }

    pub(super) fn formula(&mut self, ui: &mut Ui, key: &str, title: &str, blank: &str) {
        let names = self.names();
        let hint = "A formula. Begin a name, and those that fit are offered.";
        let typed = line(ui, title, hint, |ui, label| {
            let typed = self
                .typing
                .field(ui, label, self.rule.text_of(key), blank, &names);
            self.rule.get(key).inspect(|node| self.faults_in(ui, node));
            typed
        });
        match typed {
            Some(text) if text.trim().is_empty() => self.rule.remove(key),
            Some(text) if key != "when" && Decimal::parse(&text).is_some() => {
                self.rule.put(Node::number(text).keyed(key))
            }
            Some(text) => self.rule.put(Node::text(text).keyed(key)),
            None => {}
        }
    }

    /// Shows the faults of a formula, or of the formulas in an effect.
    pub(super) fn faults_in(&self, ui: &mut Ui, node: &Node) {
        let texts = || {
            [node]
                .into_iter()
                .chain(&node.items)
                .filter(|part| part.shape == Shape::Text)
        };
        for (problem, cause) in problems_of(self.document, self.rule) {
            if problem
                .formula
                .as_ref()
                .is_some_and(|(formula, _)| texts().any(|part| part.text == *formula))
            {
                formula_field::fault(ui, problem, cause);
            }
        }
    }
}

/// Lists the problems of one rule, each with its cause but without the rule's id in front.
pub fn problems_of<'a>(
    document: &'a Document,
    rule: &Node,
) -> impl Iterator<Item = (&'a Problem, &'a str)> + use<'a> {
    let lead = format!("{}: ", rule.key);
    document
        .problems
        .iter()
        .filter_map(move |problem| Some((problem, problem.cause.strip_prefix(&lead)?)))
}
