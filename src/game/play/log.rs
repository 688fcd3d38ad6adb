//! The combat log. Only the rows on screen are laid out, so its length costs next to nothing.

use bevy::prelude::Resource;

use super::Session;
use crate::battle::{BattleEvent, words};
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
    /// All but the bookkeeping of turns.
    #[default]
    Story,
    Everything,
    Attacks,
    Side(SideId),
}

impl Filter {
    fn passes(self, level: &Level, event: &BattleEvent) -> bool {
        use BattleEvent::*;
        match self {
            Self::Everything => true,
            Self::Story => !words::is_bookkeeping(event),
            Self::Attacks => matches!(
                event,
                Round(_)
                    | Attack(_)
                    | Evaded(_)
                    | Unseen(_)
                    | Suppression(_)
                    | Throw(_)
                    | Collision(_)
                    | Destroyed(_)
                    | Damage(_)
                    | Out(_)
            ),
            Self::Side(side) => event
                .subject()
                .is_some_and(|who| level.combatant(who).side == side),
        }
    }
}

struct Row {
    entry: usize,
    /// A guess until the row has been on screen.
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
    /// How many entries have been sifted into `rows`, and for which edition, filter and search.
    sifted: (usize, (u64, Filter, String)),
}

impl Log {
    /// With `jumps`, returns the step of an entry whose moment was asked for.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, jumps: bool) -> Option<usize> {
        let level = session.view.level();
        let entries = session.log();
        section(ui, "Combat log");
        ui.horizontal(|ui| {
            let kinds = [
                (Filter::Story, "Story"),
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
        self.sift(session);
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
                        let entry = &entries[row.entry];
                        let guess = row.height;
                        let place = Rect::from_min_size(origin + vec2(0.0, y), vec2(width, 0.0));
                        match row.show(ui, level, &entry.event, place, jumps) {
                            Touch::None => {}
                            Touch::Pointed => {
                                self.pointed = words::places(level, &entries[..=row.entry])
                            }
                            Touch::Jump => moment = Some(entry.step),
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

    fn sift(&mut self, session: &Session) {
        let level = session.view.level();
        let entries = session.log();
        let terms = (
            session.edition,
            self.filter,
            self.search.trim().to_lowercase(),
        );
        if terms != self.sifted.1 || entries.len() < self.sifted.0 {
            self.rows.clear();
            self.sifted = (0, terms);
        }
        let (done, (_, filter, sought)) = &mut self.sifted;
        for (entry, event) in entries
            .iter()
            .map(|entry| &entry.event)
            .enumerate()
            .skip(*done)
        {
            if filter.passes(level, event)
                && (sought.is_empty()
                    || [words::plain, words::sentence]
                        .iter()
                        .any(|tell| tell(level, event).to_lowercase().contains(&*sought)))
            {
                self.rows.push(Row {
                    entry,
                    height: 34.0,
                    open: false,
                });
            }
        }
        *done = entries.len();
    }
}

/// What the pointer is doing to a row.
enum Touch {
    None,
    Pointed,
    /// Its moment was asked for.
    Jump,
}

impl Row {
    fn show(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        event: &BattleEvent,
        place: Rect,
        jumps: bool,
    ) -> Touch {
        let side = event
            .subject()
            .map(|who| theme::side_colour(level.combatant(who).side));
        let heading = matches!(event, BattleEvent::Round(_) | BattleEvent::Over(_));
        let sentence = words::plain(level, event);
        let in_figures = Some(words::sentence(level, event)).filter(|full| *full != sentence);
        let details: Vec<_> = in_figures
            .into_iter()
            .chain(words::details(level, event))
            .collect();
        let mut job = LayoutJob::default();
        job.wrap.max_width = place.width() - if jumps { 32.0 } else { 14.0 };
        let ink = if heading {
            ACCENT
        } else {
            side.map_or(DIM, |colour| colour.lerp_to_gamma(TEXT, 0.55))
        };
        job.append(
            &sentence,
            0.0,
            TextFormat::simple(theme::font(if heading { 14.5 } else { 12.5 }), ink),
        );
        for line in details.iter().filter(|_| self.open) {
            job.append(
                &format!("\n{line}"),
                0.0,
                TextFormat::simple(theme::font(12.0), DIM),
            );
        }
        let galley = ui.painter().layout_job(job);
        self.height = galley.size().y + if heading { 11.0 } else { 5.0 };
        let rect = place.with_max_y(place.top() + self.height);
        let response = ui.interact(rect, ui.id().with(self.entry), Sense::CLICK);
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
        match (details.is_empty(), side) {
            (false, _) => {
                painter.add(Shape::convex_polygon(
                    corners.map(|corner| mark + corner).to_vec(),
                    side.unwrap_or(DIM),
                    Stroke::NONE,
                ));
            }
            (true, Some(colour)) => {
                painter.circle_filled(mark, 1.8, colour);
            }
            (true, None) => {}
        }
        painter.galley(
            pos2(
                rect.left() + if heading { 0.0 } else { 13.0 },
                rect.bottom() - galley.size().y - 2.5,
            ),
            galley,
            ink,
        );
        self.open ^= response.clicked() && !details.is_empty();
        if !pointed {
            return Touch::None;
        }
        if !jumps {
            return Touch::Pointed;
        }
        let corner = Rect::from_min_size(rect.right_top() - vec2(20.0, 0.0), vec2(20.0, 19.0));
        let jump = ui
            .interact(corner, ui.id().with((self.entry, "jump")), Sense::CLICK)
            .on_hover_text("Go to this moment");
        ui.painter().text(
            corner.center(),
            crate::game::egui::Align2::CENTER_CENTER,
            "go",
            theme::font(12.0),
            ACCENT,
        );
        if jump.clicked() {
            Touch::Jump
        } else {
            Touch::Pointed
        }
    }
}
