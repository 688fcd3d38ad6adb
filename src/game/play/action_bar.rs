//! The bar under the board: a line of prompts and options, over the buttons of the usual actions.

use bevy::prelude::*;

use super::action::{Action, Effect};
use super::actions;
use super::controls::{Controls, Tool};
use super::defending::DefenceOdds;
use super::guard::PressGuard;
use super::{Session, abilities, choosing, defending, markers, options, prompt};
use crate::battle::{Order, View};
use crate::game::art::Cell;
use crate::game::commands::Command;
use crate::game::egui::text::{LayoutJob, TextWrapping};
use crate::game::egui::{
    self, Align, Align2, Area, Id, Layout, Panel, Response, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, vec2,
};
use crate::game::frame::RootUi;
use crate::game::shared::Shared;
use crate::game::sound::{PlaySound, Sound};
use crate::game::theme::{self, ACCENT, DIM, Faded, HOVERED, RAISED, TEXT};
use crate::level::WeaponId;

const HEIGHT: f32 = 78.0;
const BUTTON: egui::Vec2 = vec2(84.0, 50.0);
const GAP: f32 = 4.0;
/// The width of the corner that holds the legend or Skip. No order's button is ever placed there, so a late click on
/// Skip gives no order.
const CORNER_WIDTH: f32 = 192.0;

/// The last decision's actions. They stay on the bar, greyed, so that the bar does not flicker between decisions.
#[derive(Default)]
pub struct ActionCache {
    actions: Vec<Action>,
    subject: Option<ActionsKey>,
    generation: u64,
}

/// Everything that the list of actions depends on.
#[derive(Clone, Copy, PartialEq)]
struct ActionsKey {
    revision: u64,
    tool: Tool,
    weapon: Option<WeaponId>,
    brace: bool,
}

impl ActionCache {
    fn update(&mut self, session: &Session, controls: &Controls) {
        // After a cut, the cached actions might be another side's.
        if std::mem::replace(&mut self.generation, session.generation) != session.generation {
            self.actions.clear();
        }
        let Some(me) = session
            .own_decider()
            .filter(|_| session.view.question().is_none())
        else {
            return;
        };
        let subject = ActionsKey {
            revision: session.revision,
            tool: controls.tool,
            weapon: controls.weapon,
            brace: controls.brace,
        };
        if self.subject.replace(subject) != Some(subject) {
            self.actions = actions::all(&session.view, me, controls);
        }
    }
}

pub fn show(
    mut ui: ResMut<RootUi>,
    mut shared: Shared,
    mut session: ResMut<Session>,
    mut controls: ResMut<Controls>,
    mut guard: ResMut<PressGuard>,
    mut cache: Local<ActionCache>,
    mut odds: Local<DefenceOdds>,
) {
    let shared = &mut shared;
    Panel::bottom("actions")
        .frame(theme::panel())
        .show(&mut ui, |ui| {
            ui.set_height(HEIGHT);
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), 22.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    options::show(ui, shared, &mut session, &mut controls);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        prompt::show(ui, shared, &session, &controls, &guard)
                    });
                },
            );
            cache.update(&session, &controls);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                corner(ui, shared, &mut session);
                if let Some(choice) = session.own_decider().and(session.view.choice()) {
                    for order in choosing::buttons(ui, shared, &session.view, choice) {
                        session.request_order(order);
                    }
                    return;
                }
                if let Some(me) = session
                    .own_decider()
                    .filter(|_| session.view.question().is_none())
                    && shared.input.take(Command::NextAbility)
                    && let Some(tool) = abilities::next_tool(&session.view, me, controls.tool)
                {
                    controls.pick(tool, &session.view, me);
                }
                let order = match session.own_decider().zip(session.view.defence_question()) {
                    Some((me, &question)) => {
                        defending::choices(ui, shared, &session, me, question, &mut odds)
                    }
                    None => {
                        let chosen = choose(
                            ui,
                            shared,
                            &session.view,
                            &cache.actions,
                            &mut controls,
                            session.own_decider().is_some(),
                        );
                        chosen.and_then(|action| {
                            activate(action, shared, &mut session, &mut controls)
                        })
                    }
                };
                match order {
                    Some(Order::End) if guard.absorbs_end() => {}
                    Some(Order::End) => {
                        session.request_order(Order::End);
                        guard.after_end();
                    }
                    Some(order) => session.request_order(order),
                    None => {}
                }
            });
        });
}

fn corner(ui: &mut Ui, shared: &mut Shared, session: &mut Session) {
    ui.allocate_ui(vec2(CORNER_WIDTH, BUTTON.y), |ui| {
        ui.set_width(CORNER_WIDTH);
        if session.playback.is_busy() {
            let look = ButtonLook {
                command: Command::Skip,
                icon: Cell::SKIP,
                label: "Skip",
                is_open: true,
                is_picked: false,
            };
            if button(ui, shared, look, BUTTON.x).clicked() {
                session.skip();
                ui.ctx().request_repaint();
            }
        } else if session
            .own_decider()
            .is_some_and(|me| me.can_walk().is_ok())
            && session.view.question().is_none()
        {
            markers::legend(ui, &shared.art, &session.view);
        }
    });
}

/// Carries out a press of an action's button. Returns the order that it gives, unless it only picks a tool.
fn activate(
    action: &Action,
    shared: &mut Shared,
    session: &mut Session,
    controls: &mut Controls,
) -> Option<Order> {
    let me = *session.own_decider()?;
    controls.shows_more_actions = false;
    session.refusal = action.refusal;
    shared.egui.request_repaint();
    match (action.refusal, action.effect) {
        (Some(_), _) => {
            shared.commands.write_message(PlaySound::new(Sound::Refuse));
        }
        (None, Effect::Pick(tool)) => controls.pick(tool, &session.view, &me),
        (None, Effect::Give(order)) => return Some(order),
    }
    None
}

/// Returns the action whose button or key was pressed. A disabled action is returned too, so that the player can be
/// told why it is refused.
fn choose<'a>(
    ui: &mut Ui,
    shared: &mut Shared,
    view: &View,
    actions: &'a [Action],
    controls: &mut Controls,
    ours: bool,
) -> Option<&'a Action> {
    let (end, others) = actions.split_last()?;
    let (mut on_bar, rest): (Vec<_>, Vec<_>) =
        others.iter().partition(|action| action.place.is_some());
    on_bar.sort_by_key(|action| action.place);
    let width = (ui.available_width() / (on_bar.len() + 2) as f32 - GAP).clamp(20.0, BUTTON.x);
    let mut chosen = actions
        .iter()
        .find(|action| ours && shared.input.take(action.command));
    let tool = controls.tool;
    let mut offer = |ui: &mut Ui, shared: &Shared, action: &'a Action| {
        if action_button(ui, shared, view, action, width, tool, ours) {
            chosen = Some(action);
        }
    };
    for action in on_bar {
        offer(ui, shared, action);
    }
    let is_picked = ours && controls.shows_more_actions;
    let look = ButtonLook {
        command: Command::More,
        icon: Cell::MORE,
        label: "More",
        is_open: ours,
        is_picked,
    };
    let more = button(ui, shared, look, width);
    controls.shows_more_actions =
        ours && is_picked ^ (more.clicked() || shared.input.take(Command::More));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        offer(ui, shared, end)
    });
    if controls.shows_more_actions {
        let area = Area::new(Id::new("more actions"))
            .order(egui::Order::Foreground)
            .pivot(Align2::RIGHT_BOTTOM);
        area.fixed_pos(more.rect.right_top() - vec2(0.0, 6.0))
            .show(ui.ctx(), |ui| {
                theme::card().inner_margin(8).show(ui, |ui| {
                    ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
                    for row in rest.chunks(4) {
                        ui.horizontal(|ui| row.iter().for_each(|action| offer(ui, shared, action)));
                    }
                });
            });
    }
    chosen
}

fn action_button(
    ui: &mut Ui,
    shared: &Shared,
    view: &View,
    action: &Action,
    width: f32,
    tool: Tool,
    ours: bool,
) -> bool {
    let is_open = ours && action.refusal.is_none();
    let is_picked = is_open && matches!(action.effect, Effect::Pick(picks) if picks == tool);
    let look = ButtonLook {
        command: action.command,
        icon: action.icon,
        label: &action.label,
        is_open,
        is_picked,
    };
    let response = button(ui, shared, look, width).on_hover_ui(|ui| {
        ui.set_max_width(280.0);
        ui.label(&action.help);
        match action.refusal {
            _ if !ours => ui.colored_label(ACCENT, "Not now: it is not your decision."),
            Some(refusal) => ui.colored_label(
                ACCENT,
                format!("Not now: {}.", refusal.in_words(view.level())),
            ),
            None => return,
        };
    });
    response.clicked()
}

struct ButtonLook<'a> {
    command: Command,
    icon: Cell,
    label: &'a str,
    is_open: bool,
    is_picked: bool,
}

fn button(ui: &mut Ui, shared: &Shared, look: ButtonLook, width: f32) -> Response {
    let ButtonLook {
        command,
        icon,
        label,
        is_open,
        is_picked,
    } = look;
    let (rect, response) = ui.allocate_exact_size(vec2(width, BUTTON.y), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_open, label));
    let (fill, ink) = match (is_open, is_picked) {
        (false, _) => (RAISED.faded(0.45), DIM.faded(0.5)),
        (true, true) => (HOVERED, ACCENT),
        (true, false) if response.hovered() => (HOVERED, TEXT),
        (true, false) => (RAISED, TEXT),
    };
    let edge = if is_picked {
        Stroke::new(1.5, ACCENT)
    } else {
        Stroke::NONE
    };
    let painter = ui.painter_at(rect);
    painter.rect(rect, 5.0, fill, edge, StrokeKind::Inside);
    let key = shared.settings.key_name(command);
    let clear_of_key = if key.len() > 2 { 6.0 } else { 0.0 };
    let icon_rect = egui::Rect::from_center_size(
        rect.center_top() + vec2(clear_of_key, 19.0),
        egui::Vec2::splat(24.0),
    );
    shared.art.paint(&painter, icon, icon_rect, ink);
    let font = theme::font((width / 4.6).min(12.5).floor());
    // An ability's name may be too long for its button.
    let mut name = LayoutJob::simple_singleline(label.into(), font, ink);
    name.wrap = TextWrapping::truncate_at_width(width - 4.0);
    let name = painter.layout_job(name);
    let corner = rect.center_bottom() - vec2(name.size().x / 2.0, name.size().y + 3.0);
    painter.galley(corner, name, ink);
    let key_ink = if is_open { ACCENT } else { ink };
    painter.text(
        rect.left_top() + vec2(4.0, 2.0),
        Align2::LEFT_TOP,
        key,
        theme::font(10.5),
        key_ink,
    );
    response
}
