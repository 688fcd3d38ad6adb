//! The form for one house rule.

use super::document::Document;
use super::formula_field::{self, FormulaEdit};
use super::{edits, fields};
use crate::game::egui::{DragValue, Id, Label, RichText, Ui};
use crate::game::widgets::{choose, section};
use crate::grid::Area;
use crate::level::formula::{Part, Role};
use crate::level::house_rules::{EFFECTS, Event, scope_of};
use crate::level::{HouseRules, Node, Problem, Shape};
use crate::rules::{Decimal, Number};

pub struct RuleForm<'a> {
    pub document: &'a Document,
    pub typing: &'a mut FormulaEdit,
    /// A copy of the rule, which the form changes.
    pub rule: &'a mut Node,
}

fn word(key: &str, word: impl ToString) -> Node {
    Node::scalar(Shape::Word, word).keyed(key)
}

fn line<R>(ui: &mut Ui, title: &str, hint: &str, contents: impl FnOnce(&mut Ui, Id) -> R) -> R {
    let row = |ui: &mut Ui| {
        let label = ui
            .add_sized([58.0, 20.0], Label::new(RichText::new(title).size(13.0)))
            .on_hover_text(hint);
        ui.vertical(|ui| contents(ui, label.id)).inner
    };
    ui.push_id(title, |ui| ui.horizontal_top(row).inner).inner
}

impl RuleForm<'_> {
    /// Draws the form. `taken` are the ids of all the rules.
    pub fn show(mut self, ui: &mut Ui, taken: &[String]) {
        let id = line(
            ui,
            "Id",
            "Its key in the file, and in --set.",
            |ui, label| fields::typed(ui, label, &self.rule.key, 60),
        );
        self.words(
            ui,
            "name",
            "Name",
            "What players see; made from the id if left out.",
            60,
        );
        self.words(
            ui,
            "about",
            "About",
            "What it does, in words for players.",
            400,
        );
        if self.rule.text == "Change" {
            self.change(ui);
        } else {
            self.trigger(ui);
        }
        for (problem, cause) in
            problems_of(self.document, self.rule).filter(|(problem, _)| problem.formula.is_none())
        {
            formula_field::fault(ui, problem, cause);
        }
        if let Some(id) = id.filter(|id| !id.trim().is_empty() && !taken.contains(id)) {
            self.rule.key = id;
        }
    }

    fn words(&mut self, ui: &mut Ui, key: &str, title: &str, hint: &str, most: usize) {
        match line(ui, title, hint, |ui, label| {
            fields::typed(ui, label, self.rule.text_of(key), most)
        }) {
            Some(text) if text.trim().is_empty() => self.rule.remove(key),
            Some(text) => self.rule.put(Node::text(text).keyed(key)),
            None => {}
        }
    }

    /// Draws a list of words, and returns the one that was picked if it differs from the current one.
    fn pick(
        &self,
        ui: &mut Ui,
        key: &str,
        title: &str,
        hint: &str,
        words: impl Iterator<Item = &'static str>,
    ) -> Option<&'static str> {
        let words: Vec<_> = words.collect();
        let mut picked = words
            .iter()
            .copied()
            .find(|&word| word == self.rule.text_of(key))
            .unwrap_or("");
        let choices = words
            .into_iter()
            .map(|word| (word, if word.is_empty() { "No" } else { word }.to_owned()));
        line(ui, title, hint, |ui, _| {
            choose(ui, key, 150.0, &mut picked, choices)
        })
        .then_some(picked)
    }

    fn change(&mut self, ui: &mut Ui) {
        if let Some(number) = self.pick(
            ui,
            "number",
            "Number",
            "What it changes.",
            Number::ALL.iter().map(|number| number.word()),
        ) {
            self.rule.put(word("number", number));
        }
        self.formula(ui, "when", "When", "always");
        let old = if self.rule.get("set").is_some() {
            "set"
        } else {
            "add"
        };
        let mut new = old;
        line(ui, "How", "`value` is the number so far.", |ui, _| {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut new, "add", "Add to it");
                ui.selectable_value(&mut new, "set", "Set it");
            })
        });
        if let Some(amount) = self.rule.get_mut(old) {
            amount.key = new.into();
        }
        self.formula(ui, new, "Amount", "a number or a formula");
    }

    fn trigger(&mut self, ui: &mut Ui) {
        match self.pick(
            ui,
            "event",
            "Event",
            "What sets it off.",
            Event::ALL.iter().map(|event| event.word()),
        ) {
            Some("Enter") => self.rule.put(
                Node::record("Enter", Node::corners(Area::around((1, 1).into(), 0))).keyed("event"),
            ),
            Some(event) => self.rule.put(word("event", event)),
            None => {}
        }
        if let Some(event) = self.rule.get_mut("event") {
            corners(ui, event);
        }
        let roles = [""]
            .into_iter()
            .chain(Role::ALL.iter().map(|role| role.word()));
        match self.pick(
            ui,
            "each",
            "Each",
            "Tries it once for everyone standing, in this role.",
            roles,
        ) {
            Some("") => self.rule.remove("each"),
            Some(role) => self.rule.put(word("each", role)),
            None => {}
        }
        self.formula(ui, "when", "When", "always");
        self.formula(ui, "chance", "Chance", "certain");
        let mut once = self.rule.text_of("once") == "true";
        match (ui.checkbox(&mut once, "Once a battle").changed(), once) {
            (true, true) => self.rule.put(word("once", true)),
            (true, false) => self.rule.remove("once"),
            _ => {}
        }
        self.effects(ui);
    }

    /// Lists all the names that the rule's formulas can use.
    fn names(&self) -> Vec<String> {
        let vocabulary = &self.document.level().house_rules.vocabulary;
        scope_of(self.rule)
            .map(|scope| vocabulary.names_in(&scope).collect())
            .unwrap_or_default()
    }

    fn formula(&mut self, ui: &mut Ui, key: &str, title: &str, blank: &str) {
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
    fn faults_in(&self, ui: &mut Ui, node: &Node) {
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

    fn effects(&mut self, ui: &mut Ui) {
        section(ui, "Then");
        let mut names = self.names();
        names.extend(["Actor", "Target", "Named("].map(String::from));
        let mut effects = self.rule.list("then").to_vec();
        let mut removed = None;
        for (place, effect) in effects.iter_mut().enumerate() {
            let row = |ui: &mut Ui| {
                removed = fields::removal(ui).then_some(place).or(removed);
                let label = ui.label(format!("{}.", place + 1));
                ui.vertical(|ui| self.effect(ui, label.id, effect, &names));
            };
            ui.push_id(("effect", place), |ui| ui.horizontal_top(row));
        }
        if let Some(place) = removed {
            effects.remove(place);
            *self.typing = FormulaEdit::default();
        }
        let mut added = None;
        let kinds = EFFECTS.map(|model| {
            (
                Some(model),
                model.split('(').next().unwrap_or(model).to_owned(),
            )
        });
        if effects.len() < HouseRules::MAX_EFFECTS {
            choose(
                ui,
                "effect",
                140.0,
                &mut added,
                [(None, "Add an effect…".into())].into_iter().chain(kinds),
            );
        }
        effects.extend(added.and_then(|model| self.fitted(model)));
        if effects != self.rule.list("then") {
            self.rule.entry("then", Shape::List).items = effects;
        }
    }

    fn effect(&mut self, ui: &mut Ui, label: Id, effect: &mut Node, names: &[String]) {
        let written = match effect.shape {
            Shape::Text => effect.text.clone(),
            _ => effect.inline(),
        };
        if let Some(typed) = self.typing.field(ui, label, &written, "", names) {
            // Text that is not yet valid RON is kept as text. It then counts as a problem of the level, and saving does
            // not lose it.
            let parsed = Node::parse(&typed)
                .ok()
                .filter(|node| node.shape != Shape::Text);
            *effect = Node {
                comments: std::mem::take(&mut effect.comments),
                ..parsed.unwrap_or_else(|| Node::text(typed))
            };
        }
        self.faults_in(ui, effect);
    }

    /// Adapts an example effect, so that it names things that this rule and this level have.
    fn fitted(&self, model: &str) -> Option<Node> {
        let level = self.document.level();
        let scope = scope_of(self.rule)?;
        let someone = match (scope.has(Part::Target), scope.has(Part::Actor)) {
            (true, _) => "Target".into(),
            (_, true) => "Actor".into(),
            _ => format!("Named({:?})", level.combatants.first()?.name),
        };
        let model = model.replace("Target", &someone);
        let mut model = if scope.has(Part::Actor) {
            model
        } else {
            model.replace("Actor", &someone)
        };
        let names = [
            ("\"count\"", level.house_rules.vocabulary.parameters.first()),
            ("\"Deck\"", level.zones.first().map(|zone| &zone.name)),
            ("\"Red\"", level.sides.first().map(|side| &side.name)),
            (
                "\"Door 1\"",
                level
                    .objects
                    .iter()
                    .find(|object| object.door().is_some())
                    .map(|door| &door.name),
            ),
            (
                "\"relief\"",
                level
                    .combatants
                    .iter()
                    .find_map(|combatant| combatant.profile.reserve.as_ref()),
            ),
        ];
        for (placeholder, name) in names {
            model = name.map_or(model.clone(), |name| {
                model.replace(placeholder, &format!("{name:?}"))
            });
        }
        let mut effect = Node::parse(&model).ok()?;
        if effect.text == "Set" {
            effect.put(Node::text(format!("{} + 1", effect.text_of("parameter"))).keyed("to"));
        }
        Some(effect)
    }
}

/// Draws the fields for the rectangle of an `Enter` event.
fn corners(ui: &mut Ui, event: &mut Node) {
    let Some(before) = edits::area_of(event) else {
        return;
    };
    let mut area = before;
    line(ui, "Area", "From one corner to the other.", |ui, _| {
        ui.horizontal(|ui| {
            for number in [
                &mut area.from.x,
                &mut area.from.y,
                &mut area.to.x,
                &mut area.to.y,
            ] {
                ui.add(DragValue::new(number).range(0..=255).speed(0.1));
            }
        })
    });
    if area != before {
        Node::corners(area)
            .into_iter()
            .for_each(|corner| event.put(corner));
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
