//! Small pieces that several panels use.

use super::egui::{
    Align2, Atom, Button, Color32, ComboBox, Context, Id, Modal, Painter, Popup, Rect, Response,
    RichText, Sense, Shape, Stroke, TextStyle, TextWrapMode, Ui, Vec2, WidgetInfo, WidgetText,
    WidgetType, vec2,
};
use super::theme::{self, ACCENT, DIM, Faded, SPACE, TEXT};
use crate::battle::Seat;
use crate::game::art::{Art, Cell, looks};
use crate::level::{CombatantId, Level, Portrait, SideId};
use crate::rules::odds::Odds;

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .size(11.5)
            .color(DIM)
            .extra_letter_spacing(1.2),
    );
}

pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).size(12.5).color(DIM))
}

pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        sliver if sliver > 1e-9 && sliver < 0.5 => "<1%".into(),
        nearly if (99.5..100.0 - 1e-9).contains(&nearly) => ">99%".into(),
        percent => format!("{:.0}%", percent.max(0.0)),
    }
}

/// Words an attack's result, such as "12.5 damage · 30% out".
pub fn damage_and_kill(odds: &Odds) -> String {
    let about = crate::battle::words::about(odds);
    format!(
        "{about}{:.1} damage · {about}{} out",
        odds.mean_damage(),
        percent(odds.kill)
    )
}

/// Draws a side's shape in its colour, as tall as a line of text.
pub fn emblem(ui: &mut Ui, side: SideId) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    ui.painter().add(Shape::convex_polygon(
        theme::side_shape(side, rect.center(), 5.0),
        theme::side_colour(side),
        Stroke::NONE,
    ));
}

pub fn paint_portrait(painter: &Painter, art: &Art, level: &Level, who: CombatantId, rect: Rect) {
    let colour = theme::side_colour(level.combatant(who).side);
    paint_face(painter, art, looks::portrait(level, who), colour, rect);
}

pub fn paint_face(painter: &Painter, art: &Art, face: Portrait, colour: Color32, rect: Rect) {
    painter.rect_filled(rect.shrink(1.0), 4.0, SPACE.lerp_to_gamma(colour, 0.3));
    art.paint_trimmed(painter, Cell::portrait(face), rect.shrink(1.0), colour);
}

pub fn portrait(ui: &mut Ui, art: &Art, level: &Level, who: CombatantId, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(width), Sense::hover());
    paint_portrait(ui.painter(), art, level, who, rect);
    response
}

pub fn meter(ui: &mut Ui, label: &str, value: i32, most: i32, colour: Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(
            WidgetType::Label,
            true,
            format!("{label}: {value} of {most}"),
        )
    });
    let filled = Rect::from_min_size(
        rect.min,
        vec2(
            rect.width() * value as f32 / most.max(1) as f32,
            rect.height(),
        ),
    );
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3.0, SPACE);
    painter.rect_filled(filled, 3.0, colour.faded(0.38));
    let figures = painter.text(
        rect.right_center() - vec2(6.0, 0.0),
        Align2::RIGHT_CENTER,
        format!("{value} / {most}"),
        theme::font(12.5),
        TEXT,
    );
    // A long label is made smaller, so that it does not run into the figures.
    let room = (figures.left() - rect.left() - 10.0).max(1.0);
    let width = painter
        .layout_no_wrap(label.into(), theme::font(12.5), TEXT)
        .size()
        .x;
    let size = (12.5 * room / width.max(room)).max(8.0);
    let font = theme::font((2.0 * size).floor() / 2.0);
    painter.text(
        rect.left_center() + vec2(6.0, 0.0),
        Align2::LEFT_CENTER,
        label,
        font,
        TEXT,
    );
}

pub fn menu_button(ui: &mut Ui, label: &str) -> Response {
    ui.add_sized([240.0, 36.0], Button::new(RichText::new(label).size(17.0)))
}

/// Makes this the button that Enter presses, until the keyboard focus moves to another.
pub fn leading(response: Response) -> Response {
    if response.enabled()
        && response.ctx.memory(|memory| {
            memory.focused().is_none() && memory.allows_interaction(response.layer_id)
        })
    {
        response.request_focus();
    }
    response
}

fn centred(text: RichText) -> (Atom<'static>, RichText, Atom<'static>) {
    (Atom::grow(), text, Atom::grow())
}

pub fn main_button(ui: &mut Ui, label: &str) -> Response {
    let button = Button::new(centred(RichText::new(label).size(16.0).color(SPACE)))
        .fill(ACCENT)
        .min_size(vec2(110.0, 32.0));
    ui.add(button)
}

pub fn side_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(centred(RichText::new(label).size(16.0))).min_size(vec2(90.0, 32.0)))
}

/// Draws a modal dialog over everything else.
pub fn dialog<R>(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let modal = Modal::new(Id::new(title))
        .frame(theme::card())
        .backdrop_color(SPACE.faded(0.7));
    let shown = modal.show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.0));
        ui.heading(title);
        ui.add_space(6.0);
        contents(ui)
    });
    raise_open_popup(ctx);
    shown.inner
}

/// A press raises the dialog under it, and the release raises the popup that it opens. If both come in one frame, as
/// they do with a quick tap, egui keeps the old order of the two, and the popup can open behind the dialog.
fn raise_open_popup(ctx: &Context) {
    for layer in ctx.memory(|memory| memory.areas().visible_layer_ids()) {
        if Popup::is_id_open(ctx, layer.id) {
            ctx.move_to_top(layer);
        }
    }
}

/// Asks a question in a dialog, and returns the index of the answer that was chosen. The first answer is the main
/// button.
pub fn ask(ctx: &Context, title: &str, text: &str, answers: &[&str]) -> Option<usize> {
    dialog(ctx, title, 480.0, |ui| {
        ui.label(text);
        ui.add_space(8.0);
        let button = |ui: &mut Ui, place: usize| {
            if place == 0 {
                main_button(ui, answers[0])
            } else {
                side_button(ui, answers[place])
            }
        };
        ui.horizontal(|ui| {
            (0..answers.len())
                .filter(|&place| button(ui, place).clicked())
                .last()
        })
        .inner
    })
}

/// Draws a small button for something that cannot be undone. It needs a second click, on the text `confirmation`.
pub fn careful_button(ui: &mut Ui, label: &str, confirmation: &str) -> bool {
    let menu = Popup::menu(&ui.small_button(label)).show(|ui| ui.button(confirmation).clicked());
    menu.is_some_and(|menu| menu.inner)
}

/// Draws a drop-down list, and returns whether the choice has just changed.
pub fn choose<T: PartialEq>(
    ui: &mut Ui,
    id: &str,
    width: f32,
    chosen: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) -> bool {
    let choices: Vec<_> = choices.into_iter().collect();
    let current = choices
        .iter()
        .find(|choice| choice.0 == *chosen)
        .map_or("", |choice| &choice.1)
        .to_owned();
    let list = ComboBox::from_id_salt(id)
        .width(width)
        .height(400.0)
        .truncate()
        .selected_text(current);
    let pick = |ui: &mut Ui| {
        choices
            .into_iter()
            .map(|(value, label)| ui.selectable_value(chosen, value, label).changed())
            .filter(|&c| c)
            .count()
    };
    list.show_ui(ui, pick)
        .inner
        .is_some_and(|changes| changes > 0)
}

/// Someone who can play a side, as the window offers it.
pub struct Player {
    pub seat: Seat,
    pub label: &'static str,
    pub hint: &'static str,
}

impl Player {
    pub fn of(seat: Seat) -> Self {
        let (label, hint) = match seat {
            Seat::Person => ("Person", "You, or a friend at this screen."),
            Seat::Recruit => (
                "Easy",
                "The computer makes a beginner's mistakes. The lab and the command line call this player recruit.",
            ),
            Seat::Tactical => (
                "Normal",
                "The computer takes cover and picks its shots. The lab and the command line call this player tactical.",
            ),
            Seat::Expert => (
                "Hard",
                "The computer plays ahead before it chooses. The lab and the command line call this player expert.",
            ),
            Seat::Rush => ("Rush", "The computer closes in and fires."),
            Seat::Random => ("Random", "The computer gives any legal order."),
        };
        Self { seat, label, hint }
    }

    /// Returns the label, followed by the lab's name for this player if that differs, as in "Normal (tactical)".
    fn both_names(&self) -> String {
        if self.label.eq_ignore_ascii_case(self.seat.name()) {
            self.label.into()
        } else {
            format!("{} ({})", self.label, self.seat.name())
        }
    }

    pub fn all() -> [Self; 6] {
        use Seat::*;
        [Person, Recruit, Tactical, Expert, Rush, Random].map(Self::of)
    }
}

/// Draws a compact chooser of who plays each side. With `people`, it offers a person as well as the computer players.
pub fn seat_choosers(ui: &mut Ui, level: &Level, seats: &mut Vec<Seat>, people: bool) {
    const WIDEST_NAME: f32 = 120.0;
    let list_width = if people { 80.0 } else { 140.0 };
    seats.resize(
        level.sides.len(),
        if people { Seat::Person } else { Seat::Tactical },
    );
    for (side, seat) in level
        .side_ids()
        .zip(seats)
        .filter(|&(side, _)| !level.is_neutral(side))
    {
        let name = WidgetText::from(&level.side(side).name)
            .color(theme::side_colour(side))
            .into_galley(
                ui,
                Some(TextWrapMode::Truncate),
                WIDEST_NAME,
                TextStyle::Body,
            );
        // A drop-down list never moves to the next row by itself, so it would be cut off.
        let width = name.size().x + ui.spacing().item_spacing.x + list_width;
        if ui.available_size_before_wrap().x < width {
            ui.end_row();
            ui.set_row_height(ui.spacing().interact_size.y);
        }
        ui.label(name);
        let offered = Player::all()
            .into_iter()
            .filter(|player| people || player.seat != Seat::Person)
            .map(|player| {
                (
                    player.seat,
                    if people {
                        player.label.to_owned()
                    } else {
                        player.both_names()
                    },
                )
            });
        choose(ui, &format!("seat {}", side.0), list_width, seat, offered);
    }
}
