//! The list of effects in the form for an `On` rule or an ability.

use super::form::RuleForm;
use crate::game::egui::{Id, Ui};
use crate::game::widgets::{choose, section};
use crate::game::workbench::fields;
use crate::game::workbench::formula_field::FormulaEdit;
use crate::level::formula::Part;
use crate::level::house_rules::{EFFECTS, scope_of};
use crate::level::{HouseRules, Node, Shape};

impl RuleForm<'_> {
    pub(super) fn effects(&mut self, ui: &mut Ui) {
        section(ui, "Then");
        let mut names = self.names();
        names.extend(["Actor", "Target", "Named(", "Behind", "Melee"].map(String::from));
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
