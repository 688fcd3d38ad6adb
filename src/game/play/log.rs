//! The combat log. Only the rows on screen are laid out, so its length costs next to nothing.

use std::ops::Range;

use bevy::prelude::Resource;

use super::Session;
use crate::battle::{BattleEvent, Entry, words};
use crate::game::egui::text::{LayoutJob, TextFormat};
use crate::game::egui::{
    Rect, ScrollArea, Sense, Shape, Stroke, TextEdit, Ui, WidgetInfo, WidgetType, pos2, vec2,
};
use crate::game::theme::{self, ACCENT, DIM, Faded, RAISED, TEXT};
use crate::game::widgets::{choose, section};
use crate::grid::Square;
use crate::level::{Level, SideId};

#[derive(Clone, Copy, Default, PartialEq)]
enum Filter {
    /// This filter has a row for each action. Every other filter has a row for each event.
    #[default]
    Actions,
    Everything,
    Attacks,
    Side(SideId),
}

impl Filter {
    fn passes(self, level: &Level, event: &BattleEvent) -> bool {
        match self {
            Self::Everything | Self::Actions => true,
            Self::Attacks => is_about_attacks(event),
            Self::Side(side) => event
                .subject()
                .is_some_and(|who| level.combatant(who).side == side),
        }
    }
}

/// Returns whether the Attacks filter shows an event. It shows the start of each round too, as a heading.
fn is_about_attacks(event: &BattleEvent) -> bool {
    match event {
        BattleEvent::Round(_)
        | BattleEvent::Attack(_)
        | BattleEvent::Evaded(_)
        | BattleEvent::Unseen(_)
        | BattleEvent::Suppression(_)
        | BattleEvent::Throw(_)
        | BattleEvent::Collision(_)
        | BattleEvent::Destroyed(_)
        | BattleEvent::Damage(_)
        | BattleEvent::Out(_) => true,
        BattleEvent::Deed(_)
        | BattleEvent::Initiative(_)
        | BattleEvent::Opening(_)
        | BattleEvent::Activation(_)
        | BattleEvent::Stun(_)
        | BattleEvent::Move(_)
        | BattleEvent::Knockdown(_)
        | BattleEvent::ArmourWrecked(_)
        | BattleEvent::Heal(_)
        | BattleEvent::Reload(_)
        | BattleEvent::Stray(_)
        | BattleEvent::Resupply(_)
        | BattleEvent::Unload(_)
        | BattleEvent::Nerve(_)
        | BattleEvent::Blast(_)
        | BattleEvent::Smoke(_)
        | BattleEvent::SmokeCleared(_)
        | BattleEvent::Push(_)
        | BattleEvent::Resist(_)
        | BattleEvent::StandingOrder(_)
        | BattleEvent::Dodge(_)
        | BattleEvent::Dive(_)
        | BattleEvent::Spot(_)
        | BattleEvent::Jet(_)
        | BattleEvent::Door(_)
        | BattleEvent::Use(_)
        | BattleEvent::Breach(_)
        | BattleEvent::Sighted(_)
        | BattleEvent::LostSight(_)
        | BattleEvent::Tag(_)
        | BattleEvent::Untag(_)
        | BattleEvent::Hold(_)
        | BattleEvent::Goal(_)
        | BattleEvent::Escape(_)
        | BattleEvent::Over(_)
        | BattleEvent::Arrive(_)
        | BattleEvent::HouseRule(_)
        | BattleEvent::Chance(_)
        | BattleEvent::Change(_)
        | BattleEvent::Set(_)
        | BattleEvent::Say(_)
        | BattleEvent::Gravity(_)
        | BattleEvent::Terrain(_)
        | BattleEvent::Runaway(_)
        | BattleEvent::Decline(_)
        | BattleEvent::StandingAnswer(_)
        | BattleEvent::Dice(_)
        | BattleEvent::Roll(_)
        | BattleEvent::Count(_)
        | BattleEvent::Ability(_)
        | BattleEvent::Halt(_)
        | BattleEvent::Revive(_)
        | BattleEvent::Place(_)
        | BattleEvent::Give(_)
        | BattleEvent::Take(_)
        | BattleEvent::RefereeMove(_)
        | BattleEvent::RefereeHp(_) => false,
    }
}

struct Row {
    entries: Range<usize>,
    text: String,
    /// The height is a guess until the row has been on screen.
    height: f32,
    open: bool,
}

#[derive(Resource, Default)]
pub struct Log {
    /// Where the entry under the pointer happened.
    pub pointed: Vec<Square>,
    filter: Filter,
    search: String,
    rows: Vec<Row>,
    /// The index at which the last filtered action or event begins.
    last_action: usize,
    /// How many entries have been filtered into `rows`, and for which generation, filter and search.
    filtered: (usize, (u64, Filter, String)),
}

impl Log {
    /// Draws the log. With `jumps`, each row has a button to go to its moment, and the step of a clicked row is
    /// returned.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, jumps: bool) -> Option<usize> {
        let level = session.view.level();
        let entries = session.log();
        section(ui, "Combat log");
        ui.horizontal(|ui| {
            let kinds = [
                (Filter::Actions, "Actions"),
                (Filter::Everything, "Everything"),
                (Filter::Attacks, "Attacks"),
            ];
            let sides = level
                .side_ids()
                .map(|side| (Filter::Side(side), level.side(side).name.clone()));
            ui.allocate_ui(vec2(100.0, 22.0), |ui| {
                choose(
                    ui,
                    "log filter",
                    96.0,
                    &mut self.filter,
                    kinds
                        .map(|(filter, name)| (filter, name.into()))
                        .into_iter()
                        .chain(sides),
                )
            });
            ui.add(
                TextEdit::singleline(&mut self.search)
                    .hint_text("Search")
                    .char_limit(60)
                    .desired_width(ui.available_width()),
            );
        });
        self.filter_rows(session);
        let mut moment = None;
        ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true)
            .animated(false)
            .show_viewport(ui, |ui, viewport| {
                let origin = ui.max_rect().min;
                let width = ui.available_width() - 6.0;
                let mut y = 0.0;
                for row in &mut self.rows {
                    if y + row.height >= viewport.top() - 40.0 && y <= viewport.bottom() + 40.0 {
                        let guess = row.height;
                        let place = Rect::from_min_size(origin + vec2(0.0, y), vec2(width, 0.0));
                        let own = &entries[row.entries.clone()];
                        let chief = row.entries.start + chief_entry(own);
                        match row.show(ui, level, own, place, jumps) {
                            RowInteraction::None => {}
                            RowInteraction::Pointed => {
                                self.pointed = words::places(level, &entries[..=chief])
                            }
                            RowInteraction::Jump => moment = Some(entries[chief].step),
                        }
                        if row.height != guess {
                            ui.ctx().request_repaint();
                        }
                    }
                    y += row.height;
                }
                ui.set_height(y);
            });
        moment
    }

    fn filter_rows(&mut self, session: &Session) {
        let level = session.view.level();
        let entries = session.log();
        let terms = (
            session.generation,
            self.filter,
            self.search.trim().to_lowercase(),
        );
        if terms != self.filtered.1 || entries.len() < self.filtered.0 {
            self.rows.clear();
            self.last_action = 0;
            self.filtered = (0, terms);
        }
        let (done, (_, filter, sought)) = &mut self.filtered;
        if entries.len() == *done {
            return;
        }
        // The last action may have gained events since it was filtered.
        let unfinished = self
            .rows
            .pop_if(|row| row.entries.start >= self.last_action);
        let mut start = self.last_action;
        while start < entries.len() {
            let is_action = *filter == Filter::Actions;
            let length = if is_action {
                words::action_length(&entries[start..])
            } else {
                1
            };
            let own = &entries[start..start + length];
            let mut text = match own {
                [only] if !is_action || is_heading(&only.event) => words::plain(level, &only.event),
                _ => words::action_summary(level, own),
            };
            for sentence in (start..start + length)
                .filter_map(|last| words::lost_goal(level, &entries[..=last]))
            {
                text += &format!(" {sentence}");
            }
            let is_sought = |line: &String| line.to_lowercase().contains(&*sought);
            if !text.is_empty()
                && filter.passes(level, &own[0].event)
                && (is_sought(&text) || dice_of(level, own).iter().any(is_sought))
            {
                self.rows.push(Row {
                    entries: start..start + length,
                    text,
                    height: 34.0,
                    open: unfinished
                        .as_ref()
                        .is_some_and(|row| row.open && row.entries.start == start),
                });
            }
            self.last_action = start;
            start += length;
        }
        *done = entries.len();
    }
}

fn is_heading(event: &BattleEvent) -> bool {
    matches!(event, BattleEvent::Round(_) | BattleEvent::Over(_))
}

/// Returns the index of the entry that represents a row, which is its last deed.
fn chief_entry(entries: &[Entry]) -> usize {
    let deed = entries
        .iter()
        .rposition(|entry| words::is_told_in_summary(&entry.event));
    deed.unwrap_or(entries.len() - 1)
}

/// Returns the lines that an opened row shows: each event in full, with its dice.
fn dice_of(level: &Level, entries: &[Entry]) -> Vec<String> {
    let events = entries.iter().map(|entry| &entry.event);
    let lines = events
        .filter(|event| !is_heading(event) && !words::is_bookkeeping(event))
        .flat_map(|event| {
            let dice = words::details(level, event)
                .into_iter()
                .map(|line| format!("   {line}"));
            [words::sentence(level, event)].into_iter().chain(dice)
        });
    lines.collect()
}

/// What the pointer is doing to a row.
enum RowInteraction {
    None,
    Pointed,
    /// The player asked to go to the row's moment.
    Jump,
}

impl Row {
    fn show(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        entries: &[Entry],
        place: Rect,
        jumps: bool,
    ) -> RowInteraction {
        let actor = entries.iter().find_map(|entry| entry.event.subject());
        let side = actor.map(|who| theme::side_colour(level.combatant(who).side));
        let heading = is_heading(&entries[0].event);
        let details = if self.open {
            dice_of(level, entries)
        } else {
            Vec::new()
        };
        let mut job = LayoutJob::default();
        job.wrap.max_width = place.width() - if jumps { 32.0 } else { 14.0 };
        let ink = if heading {
            ACCENT
        } else {
            side.map_or(DIM, |colour| colour.lerp_to_gamma(TEXT, 0.55))
        };
        job.append(
            &self.text,
            0.0,
            TextFormat::simple(theme::font(if heading { 14.5 } else { 12.5 }), ink),
        );
        for line in &details {
            job.append(
                &format!("\n{line}"),
                0.0,
                TextFormat::simple(theme::font(12.0), DIM),
            );
        }
        let galley = ui.painter().layout_job(job);
        self.height = galley.size().y + if heading { 11.0 } else { 5.0 };
        let rect = place.with_max_y(place.top() + self.height);
        let response = ui.interact(rect, ui.id().with(self.entries.start), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, galley.text()));
        let painter = ui.painter();
        let mark = rect.left_top() + vec2(4.5, 10.0);
        let pointed = ui.rect_contains_pointer(rect.with_max_y(rect.bottom() - 0.5));
        if pointed || self.open {
            painter.rect_filled(rect, 3.0, RAISED.faded(0.7));
        }
        let corners = if self.open {
            [vec2(-4.0, -3.0), vec2(4.0, -3.0), vec2(0.0, 4.0)]
        } else {
            [vec2(-3.0, -4.0), vec2(4.0, 0.0), vec2(-3.0, 4.0)]
        };
        if !heading {
            let triangle = corners.map(|corner| mark + corner).to_vec();
            painter.add(Shape::convex_polygon(
                triangle,
                side.unwrap_or(DIM),
                Stroke::NONE,
            ));
        }
        painter.galley(
            pos2(
                rect.left() + if heading { 0.0 } else { 13.0 },
                rect.bottom() - galley.size().y - 2.5,
            ),
            galley,
            ink,
        );
        self.open ^= response.clicked() && !heading;
        if !pointed {
            return RowInteraction::None;
        }
        if !jumps {
            return RowInteraction::Pointed;
        }
        let corner = Rect::from_min_size(rect.right_top() - vec2(20.0, 0.0), vec2(20.0, 19.0));
        let jump = ui
            .interact(
                corner,
                ui.id().with((self.entries.start, "jump")),
                Sense::CLICK,
            )
            .on_hover_text("Go to this moment");
        ui.painter().text(
            corner.center(),
            crate::game::egui::Align2::CENTER_CENTER,
            "go",
            theme::font(12.0),
            ACCENT,
        );
        if jump.clicked() {
            RowInteraction::Jump
        } else {
            RowInteraction::Pointed
        }
    }
}
