//! The small buttons over the action bar: undo, standing orders, and how an attack is to be made.

use super::controls::{Controls, Technique, Tool};
use super::{PlayerRequest, Session, card};
use crate::battle::queries::skills;
use crate::battle::{CombatantState, Order, View};
use crate::game::commands::Command;
use crate::game::egui::{Button, RichText, Sense, Ui};
use crate::game::shared::Shared;
use crate::game::theme::ACCENT;
use crate::level::Reaction;
use crate::rules::close_combat::Style;

/// A small button with a key.
pub struct KeyButton<'a> {
    command: Command,
    label: &'a str,
    hint: &'a str,
    is_on: bool,
    is_open: bool,
}

impl<'a> KeyButton<'a> {
    pub fn new(command: Command, label: &'a str, hint: &'a str) -> Self {
        Self {
            command,
            label,
            hint,
            is_on: false,
            is_open: true,
        }
    }

    pub fn lit_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    fn open_if(self, is_open: bool) -> Self {
        Self { is_open, ..self }
    }

    pub fn is_clicked(&self, ui: &mut Ui, shared: &Shared) -> bool {
        let key = RichText::new(shared.settings.key_name(self.command))
            .size(11.0)
            .color(ACCENT);
        let button = Button::new((key, RichText::new(self.label).size(13.0)))
            .selected(self.is_on)
            .sense(Sense::CLICK);
        let response = ui.add_enabled(self.is_open, button);
        response
            .on_hover_text(self.hint)
            .on_disabled_hover_text(self.hint)
            .clicked()
    }

    /// Returns whether the button was clicked or its key was pressed.
    fn is_pressed(&self, ui: &mut Ui, shared: &mut Shared) -> bool {
        self.is_clicked(ui, shared) || (self.is_open && shared.input.take(self.command))
    }

    fn toggle(self, ui: &mut Ui, shared: &mut Shared, is_on: &mut bool) {
        *is_on ^= self.lit_if(*is_on).is_pressed(ui, shared);
    }
}

/// Draws the buttons, from right to left.
pub fn show(ui: &mut Ui, shared: &mut Shared, session: &mut Session, controls: &mut Controls) {
    let hint = "Only an order that rolled no die and revealed nothing can be taken back.";
    if KeyButton::new(Command::Undo, "Undo", hint)
        .open_if(session.can_undo())
        .is_pressed(ui, shared)
    {
        session.request(PlayerRequest::Undo);
        controls.disarm();
        controls.cursor = None;
    }
    let Some(me) = session.own_decider().copied() else {
        return;
    };
    let hint = "Where known enemies could attack: broad stripes from where they stand, and thin ones after a move.";
    KeyButton::new(Command::Threats, "Threats", hint).toggle(
        ui,
        shared,
        &mut controls.shows_threats,
    );
    if session.view.rules().defensive_actions {
        standing_orders(ui, shared, session, &me);
    }
    if session.view.question().is_none() {
        manner(ui, shared, &session.view, &me, controls);
    }
}

fn standing_orders(ui: &mut Ui, shared: &mut Shared, session: &mut Session, me: &CombatantState) {
    let view = &session.view;
    let reaction = me.defending.reaction;
    let word = if reaction == Reaction::Ask && view.level().header.fog {
        "Automatic"
    } else {
        reaction.word()
    };
    let others_differ = view
        .standing()
        .any(|other| other.side() == me.side() && other.defending.reaction != reaction);
    let for_all = KeyButton::new(
        Command::SquadOrder,
        "For all",
        "Give the whole squad this standing order.",
    );
    if for_all.open_if(others_differ).is_pressed(ui, shared) {
        session.request(PlayerRequest::SquadReaction(reaction));
    }
    let label = format!("When attacked: {word}");
    if KeyButton::new(
        Command::StandingOrder,
        &label,
        "What this combatant does when it is attacked. Press to change that.",
    )
    .is_pressed(ui, shared)
    {
        let reaction = Reaction::ALL[(reaction as usize + 1) % Reaction::ALL.len()];
        session.request_order(Order::SetReaction {
            who: me.id(),
            reaction,
        });
    }
}

fn manner(
    ui: &mut Ui,
    shared: &mut Shared,
    view: &View,
    me: &CombatantState,
    controls: &mut Controls,
) {
    let hint = "Fight defensively: your attack is worse, and so are attacks on you.";
    KeyButton::new(Command::Defensively, "Defensively", hint).toggle(
        ui,
        shared,
        &mut controls.defensive,
    );
    if controls.tool == Tool::Strike {
        technique(ui, shared, view, me, controls);
    } else if me.boots.uses > 0 {
        let hint = "Spend a use of rocket boots, so that recoil does not throw you.";
        KeyButton::new(Command::Brace, "Brace", hint).toggle(ui, shared, &mut controls.brace);
    }
    if shared.input.take(Command::NextWeapon) {
        let current = controls.weapon.unwrap_or(me.pose.in_hand);
        let weapons = view.weapons_of(me.id());
        let next = weapons
            .cycle()
            .skip_while(|&weapon| weapon != current)
            .nth(1);
        card::pick(controls, view.level(), next.unwrap_or(current));
    }
}

fn technique(
    ui: &mut Ui,
    shared: &mut Shared,
    view: &View,
    me: &CombatantState,
    controls: &mut Controls,
) {
    let weapon = controls.weapon_for(view, me, |weapon| weapon.melee().is_some());
    let skill = skills::with_weapon(view, me, weapon) as u8;
    let is_trained = skills::style(view, me, weapon) != Style::Weapon && skill >= 2;
    let ranks = controls.ranks;
    let (label, most, next) = match controls.technique {
        Technique::Plain => ("Plain strike".into(), 0, Technique::Split),
        Technique::Split => (
            format!("Split {} and {ranks}", skill.saturating_sub(ranks)),
            skill.saturating_sub(1),
            Technique::Guard,
        ),
        Technique::Guard => (format!("Guard {ranks}"), skill, Technique::Plain),
    };
    if most > 0
        && KeyButton::new(Command::Ranks, "Ranks", "Hold back one rank more.")
            .is_pressed(ui, shared)
    {
        controls.ranks = ranks % most + 1;
    }
    let hint = "Splitting and guarding need martial arts, or a kata for this weapon.";
    let is_on = controls.technique != Technique::Plain;
    let button = KeyButton::new(Command::Technique, &label, hint).lit_if(is_on);
    if button.open_if(is_trained).is_pressed(ui, shared) {
        controls.technique = next;
        controls.ranks = skill / 2;
    }
    if !is_trained {
        controls.technique = Technique::Plain;
    }
}
