//! The Fields panel: picks something in the level, and shows its form.

use super::document::Document;
use super::house_rules::HouseRulesPanel;
use super::{edits, fields, goals};
use crate::battle::Battle;
use crate::game::egui::{CollapsingHeader, DragValue, RichText, ScrollArea, TextEdit, Ui};
use crate::game::folders::Folders;
use crate::game::theme::{ACCENT, TEXT};
use crate::game::widgets::{choose, note};
use crate::level::sheet::{self, Row, Subject, WEAPON_KINDS};
use crate::level::{Node, Shape, display_name};
use crate::rules::Decimal;
use crate::rules::field::CatalogueSection;

pub struct Inspector {
    pub open: bool,
    pub subject: Subject,
    search: String,
    only_changed: bool,
    house_rules: HouseRulesPanel,
    /// The subject's rows, with the revision and subject that they were read for.
    rows: (Option<(u64, Subject)>, Vec<Row>),
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            open: true,
            subject: Subject::Header,
            search: String::new(),
            only_changed: false,
            house_rules: HouseRulesPanel::default(),
            rows: (None, Vec::new()),
        }
    }
}

/// Lists everything of the same kind as `subject`, with its name.
fn siblings(node: &Node, subject: &Subject) -> Vec<(Subject, String)> {
    let listed = |key, make: fn(usize) -> Subject| {
        node.list(key)
            .iter()
            .enumerate()
            .map(|(place, item)| (make(place), item.text_of("name").into()))
            .collect()
    };
    match subject {
        Subject::Header | Subject::Rules | Subject::HouseRule(_) => Vec::new(),
        Subject::Entry(shelf, _) => sheet::titled(node, *shelf)
            .map(|(id, title)| (Subject::Entry(*shelf, id), title))
            .collect(),
        Subject::Zone(_) => listed("gravity_zones", Subject::Zone),
        Subject::Object(_) => sheet::objects(node)
            .into_iter()
            .map(|(name, subject)| (subject, name))
            .collect(),
        Subject::Side(_) => listed("sides", Subject::Side),
        Subject::Combatant(..) => sheet::combatants(node)
            .into_iter()
            .map(|(name, subject)| (subject, name))
            .collect(),
    }
}

impl Inspector {
    pub fn is_typing_a_formula(&self, ctx: &crate::game::egui::Context) -> bool {
        self.house_rules.typing.has_focus(ctx)
    }

    pub fn inspect(&mut self, subject: Subject) {
        self.subject = subject;
        self.open = true;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        folders: &Folders,
        playtest: Option<&Battle>,
    ) {
        ui.horizontal_wrapped(|ui| self.kinds(ui, document));
        ui.separator();
        if let Subject::HouseRule(chosen) = &mut self.subject {
            let panel = |ui: &mut Ui| {
                self.house_rules
                    .show(ui, document, chosen, folders, playtest)
            };
            ScrollArea::vertical()
                .id_salt("house rules")
                .auto_shrink(false)
                .show(ui, panel);
            return;
        }
        let others = siblings(&document.node, &self.subject);
        if let Some(first) = others.first() {
            if !others.iter().any(|other| other.0 == self.subject) {
                self.subject = first.0.clone();
            }
            ui.horizontal(|ui| {
                choose(ui, "subject", 190.0, &mut self.subject, others);
                self.removal(ui, document);
            });
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.push_id(format!("{:?}", self.subject), |ui| {
                self.particulars(ui, document);
                self.form(ui, document);
            });
        });
    }

    fn kinds(&mut self, ui: &mut Ui, document: &Document) {
        ui.spacing_mut().item_spacing.x = 2.0;
        // A weapon that someone carries is the likeliest to be wanted.
        let carried = document
            .level()
            .combatants
            .iter()
            .flat_map(|combatant| &combatant.profile.weapons)
            .next();
        let entry = |shelf| Subject::Entry(shelf, carried.cloned().unwrap_or_default());
        let kinds = [
            (
                if document.is_pack() { "Pack" } else { "Level" },
                Subject::Header,
            ),
            ("Rules", Subject::Rules),
            ("Combatants", Subject::Combatant(0, 0)),
            ("Sides", Subject::Side(0)),
            ("Zones", Subject::Zone(0)),
            ("Objects", Subject::Object(0)),
            ("Weapons", entry(CatalogueSection::Weapons)),
            ("Armour", entry(CatalogueSection::Armour)),
            ("Grenades", entry(CatalogueSection::Grenades)),
            ("Templates", entry(CatalogueSection::Templates)),
            ("House rules", Subject::HouseRule(0)),
        ];
        let is_on_the_board = |kind: &Subject| {
            matches!(
                kind,
                Subject::Combatant(..) | Subject::Side(_) | Subject::Zone(_) | Subject::Object(_)
            )
        };
        for (label, kind) in kinds {
            if document.is_pack() && is_on_the_board(&kind) {
                continue;
            }
            let current = match (&kind, &self.subject) {
                (Subject::Entry(a, _), Subject::Entry(b, _)) => a == b,
                (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
            };
            if ui
                .selectable_label(current, RichText::new(label).size(13.0))
                .clicked()
                && !current
            {
                self.subject = kind;
            }
        }
    }

    fn removal(&mut self, ui: &mut Ui, document: &mut Document) {
        let restores =
            matches!(&self.subject, Subject::Entry(shelf, id) if sheet::is_built_in(*shelf, id));
        if ui
            .button(if restores { "Reset all" } else { "Remove" })
            .clicked()
        {
            document.edit(None, |node| drop(edits::remove(node, &self.subject)));
        }
    }

    /// Draws the controls that a subject has besides its described fields.
    fn particulars(&mut self, ui: &mut Ui, document: &mut Document) {
        let subject = self.subject.clone();
        let Some(node) = subject
            .node(&document.node)
            .filter(|_| !matches!(subject, Subject::Header | Subject::Rules))
            .cloned()
        else {
            match subject {
                Subject::Zone(_) => drop(note(
                    ui,
                    "Drag one out with the Gravity tool on the Map tab.",
                )),
                Subject::Object(_) => {
                    drop(note(ui, "Place one with the object tools on the Map tab."))
                }
                _ => {}
            }
            return;
        };
        if let Subject::Entry(shelf, _) = subject {
            return self.entry_buttons(ui, document, shelf, &node);
        }
        let renamed = ui.horizontal(|ui| {
            let label = ui.label("Name");
            fields::typed(ui, label.id, &edits::name_of(&document.node, &subject), 60)
        });
        if let Some(name) = renamed.inner.filter(|name| !name.trim().is_empty()) {
            document.edit(Some("rename"), |level| {
                edits::rename(level, &subject, &name)
            });
        }
        let mut put = |field: Node| {
            document.edit(Some(&field.key.clone()), |level| {
                if let Some(node) = subject.node_mut(level) {
                    node.put(field.clone());
                }
            })
        };
        for key in ["at", "from", "to"] {
            let Some(mut square) = node.get(key).and_then(sheet::square) else {
                continue;
            };
            let moved = ui.horizontal(|ui| {
                ui.label(display_name(key));
                [&mut square.x, &mut square.y].map(|number| {
                    ui.add(
                        DragValue::new(number)
                            .range(0..=255)
                            .clamp_existing_to_range(false)
                            .speed(0.1),
                    )
                    .changed()
                })
            });
            if moved.inner.contains(&true) {
                put(Node::square(square).keyed(key));
            }
        }
        if let Some(mut g) = Decimal::parse(node.text_of("g")).map(Decimal::to_f64) {
            let drag = |ui: &mut Ui| {
                let label = ui.label("Zone's gravity");
                let field = DragValue::new(&mut g)
                    .range(0.0..=10.0)
                    .speed(0.01)
                    .suffix(" g");
                ui.add(field).labelled_by(label.id).changed()
            };
            if ui.horizontal(drag).inner {
                put(Node::number(Decimal::nearest(g)).keyed("g"));
            }
        }
        match subject {
            Subject::Side(side) => goals::form(ui, document, side, &node),
            Subject::Combatant(side, _) => self.allegiance(ui, document, side, &node),
            _ => {}
        }
    }

    fn entry_buttons(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        shelf: CatalogueSection,
        entry: &Node,
    ) {
        let mut made = None;
        ui.horizontal_wrapped(|ui| {
            note(ui, format!("{} \"{}\"", entry.text, entry.key));
            made = ui
                .small_button("Copy")
                .clicked()
                .then_some(("", Some(entry)));
            for kind in if shelf == CatalogueSection::Weapons {
                &WEAPON_KINDS[..]
            } else {
                &[""]
            } {
                made = ui
                    .small_button(format!("New {}", kind.to_lowercase()).trim_end())
                    .clicked()
                    .then_some((*kind, None))
                    .or(made);
            }
        });
        if let Some((kind, model)) = made {
            document.edit(None, |level| {
                self.subject = Subject::Entry(shelf, edits::add_entry(level, shelf, kind, model))
            });
        }
    }

    fn allegiance(&mut self, ui: &mut Ui, document: &mut Document, side: usize, combatant: &Node) {
        let mut joins = Subject::Side(side);
        let mut template = combatant.text_of("template").to_owned();
        ui.horizontal(|ui| {
            let sides = siblings(&document.node, &joins);
            if choose(ui, "side", 120.0, &mut joins, sides) {
                document.edit(None, |level| {
                    let moved = edits::remove(level, &self.subject);
                    if let (Some(list), Subject::Side(side)) = (
                        joins
                            .node_mut(level)
                            .map(|side| side.entry("combatants", Shape::List)),
                        &joins,
                    ) {
                        self.subject = Subject::Combatant(*side, list.items.len());
                        list.items.extend(moved);
                    }
                });
            }
            let templates = sheet::titled(&document.node, CatalogueSection::Templates);
            if choose(
                ui,
                "template",
                140.0,
                &mut template,
                [(String::new(), "No template".into())]
                    .into_iter()
                    .chain(templates),
            ) {
                document.edit(None, |level| match self.subject.node_mut(level) {
                    Some(node) if template.is_empty() => node.remove("template"),
                    Some(node) => node.put(Node::text(&template).keyed("template")),
                    None => {}
                });
            }
        });
    }

    fn form(&mut self, ui: &mut Ui, document: &mut Document) {
        let wanted = Some((document.revision, self.subject.clone()));
        if self.rows.0 != wanted {
            let exists =
                self.subject == Subject::Rules || self.subject.node(&document.node).is_some();
            self.rows = (
                wanted,
                if exists {
                    document.rows(&self.subject)
                } else {
                    Vec::new()
                },
            );
        }
        let is_rules = self.subject == Subject::Rules;
        if is_rules {
            ui.horizontal(|ui| {
                ui.add(
                    TextEdit::singleline(&mut self.search)
                        .hint_text("Search the rules")
                        .desired_width(170.0),
                );
                ui.checkbox(&mut self.only_changed, "Changed");
            });
        }
        let differs = |row: &Row| {
            row.default
                .as_ref()
                .is_some_and(|default| *default != row.value)
        };
        let sought = self.search.trim().to_lowercase();
        let narrowed = is_rules && (self.only_changed || !sought.is_empty());
        let matches = |row: &&Row| {
            let text = || {
                format!(
                    "{} {} {}",
                    row.field.name,
                    display_name(row.field.name),
                    row.field.help
                )
                .to_lowercase()
            };
            !narrowed || ((differs(row) || !self.only_changed) && text().contains(&sought))
        };
        let mut change = None;
        for rows in self
            .rows
            .1
            .chunk_by(|a, b| a.field.section == b.field.section)
        {
            let mut form = |ui: &mut Ui| {
                for row in rows.iter().filter(matches) {
                    change = fields::row(ui, document, row)
                        .map(|value| (row, value))
                        .or(change.take());
                }
            };
            match rows[0].field.section {
                title if title.is_empty() || narrowed => form(ui),
                title => {
                    let heading = RichText::new(title).color(if rows.iter().any(differs) {
                        ACCENT
                    } else {
                        TEXT
                    });
                    CollapsingHeader::new(heading)
                        .default_open(title == "Kit")
                        .show_unindented(ui, form);
                }
            }
        }
        if let Some((row, value)) = change {
            document.edit(Some(row.field.name), |level| {
                self.subject.set(level, row, &value)
            });
            ui.ctx().request_repaint();
        }
    }
}
