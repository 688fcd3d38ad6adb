//! The bar of actions under the board, and the line of prompts and options above it.

use super::actions::{self, Action, Effect};
use super::controls::{Controls, Technique, Tool};
use super::{Session, defending};
use crate::battle::{Fighter, Order, Pace, Seat, words};
use crate::game::commands::Command;
use crate::game::egui::{
    Align, Align2, Button, Label, Layout, RichText, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    WidgetType, vec2,
};
use crate::game::shared::Shared;
use crate::game::theme::{self, ACCENT, BAD, DIM, Faded, HOVERED, RAISED, TEXT};
use crate::level::Reaction;
use crate::rules::close_combat::Style;

const HEIGHT: f32 = 78.0;

pub fn show(ui: &mut Ui, shared: &mut Shared, session: &mut Session, controls: &mut Controls) {
    ui.set_height(HEIGHT);
    let me = session.mine().copied();
    let mut order = None;
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 22.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let why = "Only an order that rolled no die and revealed nothing can be taken back.";
            if option(
                ui,
                shared,
                Command::Undo,
                "Undo",
                false,
                (!session.can_undo()).then_some(why),
            ) {
                session.undo();
            } else if let Some(me) = &me {
                order = options(ui, shared, session, me, controls);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                prompt(ui, shared, session, controls)
            });
        },
    );
    let view = &session.view;
    match (session.mine().copied(), view.question()) {
        (Some(me), Some(&question)) => {
            order = defending::choices(ui, shared, view, &me, question).or(order)
        }
        // The last action's buttons stay, greyed, so that the bar does not flicker between decisions.
        (me, _) => {
            let shown = me
                .or(view.decider().copied())
                .or(view.fighters().next().copied());
            let actions = shown
                .map(|shown| actions::all(view, &shown, controls))
                .unwrap_or_default();
            let width =
                ((ui.available_width() + 4.0) / actions.len() as f32 - 4.0).clamp(20.0, 96.0);
            let chosen = ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                actions
                    .iter()
                    .filter(|action| button(ui, shared, action, width, controls.tool, me.is_some()))
                    .last()
            });
            match chosen.inner.zip(me) {
                Some((
                    Action {
                        refusal: Some(refusal),
                        ..
                    },
                    _,
                )) => session.complaint = Some(*refusal),
                Some((
                    &Action {
                        effect: Effect::Give(given),
                        ..
                    },
                    _,
                )) => order = Some(given),
                Some((
                    &Action {
                        effect: Effect::Pick(tool),
                        ..
                    },
                    me,
                )) => {
                    controls.tool = tool;
                    // The pointer may already be on the enemy that the player means.
                    let on_enemy = controls
                        .cursor
                        .and_then(|at| view.occupant(at))
                        .is_some_and(|other| other.side() != me.side());
                    if let Some(&target) = controls
                        .targets(view, &me)
                        .first()
                        .filter(|_| tool != Tool::Move && !on_enemy)
                    {
                        controls.cursor = Some(target);
                        controls.by_mouse = false;
                    }
                    session.complaint = None;
                }
                None => {}
            }
        }
    }
    if let Some(order) = order {
        session.order(order);
    }
}

/// True if it was pressed, open or not, so that a closed one can say why.
fn button(
    ui: &mut Ui,
    shared: &mut Shared,
    action: &Action,
    width: f32,
    tool: Tool,
    ours: bool,
) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 50.0), Sense::CLICK);
    let open = ours && action.refusal.is_none();
    let picked = open && matches!(action.effect, Effect::Pick(picks) if picks == tool);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, open, action.label));
    let painter = ui.painter_at(rect);
    let key = shared.settings.key_name(action.command);
    let fill = if open && (picked || response.hovered()) {
        HOVERED
    } else {
        RAISED.faded(if open { 1.0 } else { 0.45 })
    };
    painter.rect(
        rect,
        5.0,
        fill,
        if picked {
            Stroke::new(1.5, ACCENT)
        } else {
            Stroke::NONE
        },
        StrokeKind::Inside,
    );
    let ink = if picked {
        ACCENT
    } else if open {
        TEXT
    } else {
        DIM.faded(0.5)
    };
    shared.art.paint(
        &painter,
        action.icon,
        rect.center_top() + vec2(if key.len() > 2 { 9.0 } else { 0.0 }, 19.0),
        24.0,
        0.0,
        ink,
    );
    painter.text(
        rect.center_bottom() - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        action.label,
        theme::font((width / 4.6).min(12.5).floor()),
        ink,
    );
    painter.text(
        rect.left_top() + vec2(4.0, 2.0),
        Align2::LEFT_TOP,
        key,
        theme::font(10.5),
        if open { ACCENT } else { ink },
    );
    let response = response.on_hover_ui(|ui| {
        ui.set_max_width(280.0);
        ui.label(&action.help);
        match action.refusal {
            _ if !ours => ui.colored_label(ACCENT, "Not now: it is not your decision."),
            Some(refusal) => ui.colored_label(ACCENT, format!("Not now: {refusal}.")),
            None => return,
        };
    });
    response.clicked() || (ours && shared.input.take(action.command))
}

/// A small button with a key. `closed` is why it cannot be used.
pub fn option(
    ui: &mut Ui,
    shared: &mut Shared,
    command: Command,
    label: &str,
    on: bool,
    closed: Option<&str>,
) -> bool {
    let key = RichText::new(shared.settings.key_name(command))
        .size(11.0)
        .color(ACCENT);
    let button = Button::new((key, RichText::new(label).size(13.0)))
        .selected(on)
        .sense(Sense::CLICK);
    let response = ui
        .add_enabled(closed.is_none(), button)
        .on_disabled_hover_text(closed.unwrap_or(""));
    response.clicked() || (closed.is_none() && shared.input.take(command))
}

/// Laid out from the right.
fn options(
    ui: &mut Ui,
    shared: &mut Shared,
    session: &Session,
    me: &Fighter,
    controls: &mut Controls,
) -> Option<Order> {
    let view = &session.view;
    let level = session.view.level();
    let reaction = me.defending.reaction;
    let combatant = level.combatant(me.id());
    let word = if reaction == Reaction::Ask && level.header.fog {
        "Ask (automatic)"
    } else {
        reaction.word()
    };
    let cycled = option(
        ui,
        shared,
        Command::StandingOrder,
        &format!("When attacked: {word}"),
        false,
        None,
    );
    let next = Reaction::ALL[(reaction as usize + 1) % Reaction::ALL.len()];
    if view.question().is_none() {
        controls.defensive ^= option(
            ui,
            shared,
            Command::Defensively,
            "Fight defensively",
            controls.defensive,
            None,
        );
        if me.boots.uses > 0 && controls.tool != Tool::Strike {
            controls.brace ^= option(
                ui,
                shared,
                Command::Brace,
                "Brace with boots",
                controls.brace,
                None,
            );
        }
        if controls.tool == Tool::Strike {
            technique(ui, shared, session, me, controls);
        }
        if shared.input.take(Command::NextWeapon) {
            let current = controls.arm.unwrap_or(me.pose.in_hand);
            let mut arms = combatant
                .carried
                .iter()
                .map(|carried| carried.arm)
                .cycle()
                .skip_while(|&arm| arm != current);
            super::card::pick(controls, level, arms.nth(1).unwrap_or(current));
        }
    }
    cycled.then_some(Order::SetReaction {
        who: me.id(),
        reaction: next,
    })
}

fn technique(
    ui: &mut Ui,
    shared: &mut Shared,
    session: &Session,
    me: &Fighter,
    controls: &mut Controls,
) {
    let view = &session.view;
    let weapon = controls.arm_for(view, me, |arm| arm.melee().is_some());
    let skill = view.skill_with(me, weapon) as u8;
    let trained = view.style(me, weapon) != Style::Weapon && skill >= 2;
    let (label, most, next) = match controls.technique {
        Technique::Plain => ("Plain strike".into(), 0, Technique::Split),
        Technique::Split => (
            format!(
                "Split {} and {}",
                skill.saturating_sub(controls.ranks),
                controls.ranks
            ),
            skill.saturating_sub(1),
            Technique::Guard,
        ),
        Technique::Guard => (format!("Guard {}", controls.ranks), skill, Technique::Plain),
    };
    if most > 0 && option(ui, shared, Command::Ranks, "Ranks", false, None) {
        controls.ranks = controls.ranks % most + 1;
    }
    let closed = (!trained)
        .then_some("Splitting and guarding need martial arts, or a kata for this weapon.");
    if option(
        ui,
        shared,
        Command::Technique,
        &label,
        controls.technique != Technique::Plain,
        closed,
    ) {
        controls.technique = next;
        controls.ranks = skill / 2;
    }
    if !trained {
        controls.technique = Technique::Plain;
    }
}

/// Always says whose decision it is.
fn prompt(ui: &mut Ui, shared: &Shared, session: &Session, controls: &Controls) {
    let view = &session.view;
    let level = session.view.level();
    let Some(who) = view.decider() else {
        ui.label(
            view.outcome()
                .map_or("Someone unseen is acting".into(), |outcome| {
                    words::outcome(level, outcome)
                }),
        );
        return;
    };
    let name = format!(
        "{} · {}",
        level.combatant(who.id()).name,
        level.side(who.side()).name
    );
    ui.label(
        RichText::new(name)
            .size(16.0)
            .color(theme::side_colour(who.side())),
    );
    let end = shared.settings.key_name(Command::End);
    let (text, colour) = match (session.complaint, view.question()) {
        (Some(refusal), _) => (format!("{}.", words::capitalised(refusal)), BAD),
        _ if session.playback.is_busy() => (format!("{end} or a click skips."), DIM),
        _ if session.held && session.seat(who.side()) != Seat::Person => {
            ("The timeline has the next order.".into(), DIM)
        }
        _ if session.seat(who.side()) != Seat::Person => ("The computer decides.".into(), DIM),
        (None, Some(&question)) => (defending::prompt(view, question), ACCENT),
        _ if controls.tool == Tool::Throw => ("Click the square to throw at.".into(), TEXT),
        _ if controls.tool == Tool::Suppress => ("Click the square to suppress.".into(), TEXT),
        _ if who.posture.pace == Pace::Sprint => (
            format!("Sprinted: Overbear someone, or press {end} to end the action."),
            TEXT,
        ),
        _ if who.can_walk().is_ok() => (
            "Click a square to move, or an enemy to attack.".into(),
            TEXT,
        ),
        _ if who.posture.pace == Pace::Still && who.is_drifting() => (
            "Drifting: dig in to stop, or attack as you go.".into(),
            TEXT,
        ),
        _ if who.posture.pace == Pace::Still => {
            ("Prone: stand up to walk, or attack from here.".into(), TEXT)
        }
        _ => (
            format!("Now one deed: click an enemy, pick below, or press {end}."),
            TEXT,
        ),
    };
    ui.add(Label::new(RichText::new(text).color(colour)).truncate());
}
