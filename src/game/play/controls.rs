//! What the player has chosen so far, and the order that it adds up to.

use bevy::prelude::*;

use super::{PressGuard, Session};
use crate::battle::{CombatantState, Order, View, Waypoints, checks};
use crate::game::board::{BoardCamera, BoardView};
use crate::game::commands::{Command, Input};
use crate::game::egui::Event;
use crate::game::frame::{Egui, frame_seconds};
use crate::game::touch::Touch;
use crate::grid::{Offset, Square};
use crate::level::{CombatantId, RuleId, WeaponId};

/// What pointing at a square means. Even with a tool that needs a target, pointing at an empty square means a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Pointing at an enemy or object makes the strongest attack of the weapon in hand. A door or console is used
    /// instead, unless the goal is to destroy it.
    #[default]
    Move,
    Fire,
    Burst,
    Suppress,
    Throw,
    Strike,
    Overbear,
    Jet,
    Use,
    /// Pointing at anything but the ability's own kind of target means nothing.
    Ability(RuleId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Technique {
    #[default]
    Plain,
    Split,
    Guard,
}

#[derive(Resource, Default)]
pub struct Controls {
    pub tool: Tool,
    /// The weapon or grenade picked from the card.
    pub weapon: Option<WeaponId>,
    pub defensive: bool,
    pub brace: bool,
    pub technique: Technique,
    /// The ranks of skill that are given to a split's second attack, or held back as a guard.
    pub ranks: u8,
    pub cursor: Option<Square>,
    /// The squares that the next walk is to go by way of.
    pub via: Waypoints,
    /// Whether the cursor is following the mouse, rather than staying where a key put it.
    pub by_mouse: bool,
    /// Whether a tap put the cursor where it is.
    pub by_touch: bool,
    pub shows_threats: bool,
    pub shows_more_actions: bool,
    /// The decision that these choices were made for.
    decision: Option<DecisionId>,
    /// Seconds that an arrow key has been held.
    repeat: f32,
    /// Whether an order was confirmed on the board in this frame.
    has_just_confirmed: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct DecisionId {
    who: CombatantId,
    round: i32,
    tick: i32,
    is_under_attack: bool,
}

/// Resets the controls for each new decision.
pub fn follow(
    mut controls: ResMut<Controls>,
    session: Res<Session>,
    mut camera: ResMut<BoardCamera>,
) {
    let view = &session.view;
    controls.cursor = controls
        .cursor
        .filter(|&square| view.map().contains(square));
    let Some(me) = session.own_decider() else {
        return;
    };
    controls.weapon = controls
        .weapon
        .filter(|&weapon| view.weapons_of(me.id()).any(|carried| carried == weapon));
    let decision = Some(DecisionId {
        who: me.id(),
        round: view.round(),
        tick: me.initiative.score,
        is_under_attack: view.defence_question().is_some(),
    });
    if decision != controls.decision {
        controls.disarm();
        controls.decision = decision;
        controls.cursor = None;
        camera.seek(me.at());
    }
}

/// Moves the cursor with the mouse, the arrow keys, or from target to target.
#[expect(clippy::too_many_arguments, reason = "a system lists what it uses")]
pub fn point(
    touch: Res<Touch>,
    mut controls: ResMut<Controls>,
    mut input: ResMut<Input>,
    mut camera: ResMut<BoardCamera>,
    session: Res<Session>,
    board: Res<BoardView>,
    egui: Res<Egui>,
    time: Res<Time<Real>>,
) {
    controls.by_mouse |= egui.input(|input| {
        input
            .events
            .iter()
            .any(|event| matches!(event, Event::PointerMoved(_)))
    });
    controls.by_touch = touch.is_in_use;
    controls.by_mouse &= !touch.is_in_use;
    if controls.by_mouse {
        // The cursor stays when the pointer leaves for a panel, so that the preview can be read and adjusted there.
        controls.cursor = board.hovered.or(controls.cursor);
    }
    let stepped = controls.step_cursor(&mut input, &session.view, frame_seconds(&time));
    if let Some(square) = controls.next_target(&mut input, &session).or(stepped) {
        controls.cursor = Some(square);
        controls.by_mouse = false;
        camera.seek(square);
    }
    if controls.repeat > 0.0 {
        egui.request_repaint();
    }
}

/// Requests the order that is being previewed. A click on any other square only moves the preview there.
pub fn confirm(
    mut controls: ResMut<Controls>,
    mut input: ResMut<Input>,
    mut session: ResMut<Session>,
    guard: Res<PressGuard>,
    board: Res<BoardView>,
    time: Res<Time<Real>>,
) {
    if guard.is_double_click(time.elapsed()) {
        return;
    }
    let clicked = board.hovered.filter(|_| input.take(Command::Select));
    let does_route_matter = session.level().house_rules.reacts_to_routes();
    let is_waypoint = input.take(Command::Via)
        || does_route_matter && clicked.is_some() && input.is_held(Command::Details);
    let waypoint = clicked
        .or(controls.cursor)
        .filter(|_| is_waypoint && session.own_decider().is_some());
    if waypoint.is_some_and(|at| controls.add_waypoint(&session.view, at)) {
        return;
    }
    if clicked.is_some() && clicked != controls.cursor {
        controls.cursor = clicked;
        controls.by_mouse = true;
    } else if (clicked.is_some() || input.take(Command::Confirm))
        && let Some((me, at)) = session.own_decider().zip(controls.cursor)
        && let Some(order) = controls.order_at(&session.view, me, at)
    {
        session.request_order(order);
        controls.has_just_confirmed = true;
    }
}

/// Acts on the host's reply to the order that [`confirm`] requested.
pub fn follow_up(
    mut controls: ResMut<Controls>,
    session: Res<Session>,
    mut guard: ResMut<PressGuard>,
    time: Res<Time<Real>>,
) {
    if !std::mem::take(&mut controls.has_just_confirmed) {
        return;
    }
    if session.last_order_ended_action {
        guard.after_click(time.elapsed());
    }
    if session.refusal.is_none() {
        controls.via = Waypoints::default();
        // After a jet, a use or an ability there may still be a deed to be done, which needs another tool.
        if matches!(controls.tool, Tool::Jet | Tool::Use | Tool::Ability(_)) {
            controls.tool = Tool::Move;
        }
    }
}

impl Controls {
    /// Makes the next walk go by way of a square. Returns false if a walk could not get there.
    pub fn add_waypoint(&mut self, view: &View, at: Square) -> bool {
        let is_reachable = checks::check(
            view,
            Order::Move {
                to: at,
                via: self.via,
            },
        )
        .is_ok();
        let longer = self.via.with(at).ok().filter(|_| is_reachable);
        self.via = longer.unwrap_or(self.via);
        longer.is_some()
    }

    fn step_cursor(&mut self, input: &mut Input, view: &View, seconds: f32) -> Option<Square> {
        /// Seconds before a held key repeats, and between repeats.
        const DELAY: f32 = 0.45;
        const INTERVAL: f32 = 0.07;
        let arrows = [
            (Command::Up, Offset(0, -1)),
            (Command::Down, Offset(0, 1)),
            (Command::Left, Offset(-1, 0)),
            (Command::Right, Offset(1, 0)),
        ];
        let is_holding = arrows.iter().any(|arrow| input.is_held(arrow.0));
        self.repeat = if is_holding {
            self.repeat + seconds
        } else {
            0.0
        };
        let repeats = self.repeat > DELAY;
        if repeats {
            self.repeat -= INTERVAL;
        }
        let home = view.decider().map_or(Square::default(), CombatantState::at);
        let mut stepped = None;
        for (command, step) in arrows {
            if input.take(command) || (repeats && input.is_held(command)) {
                let next = stepped.or(self.cursor).unwrap_or(home) + step;
                stepped = view.map().contains(next).then_some(next).or(stepped);
            }
        }
        stepped
    }

    fn next_target(&self, input: &mut Input, session: &Session) -> Option<Square> {
        let turn = i32::from(input.take(Command::NextTarget))
            - i32::from(input.take(Command::PreviousTarget));
        let targets = self.targets(&session.view, session.own_decider().filter(|_| turn != 0)?);
        let current = targets
            .iter()
            .position(|&square| Some(square) == self.cursor);
        let place = current.map_or(turn.min(0), |place| place as i32 + turn);
        targets
            .get(place.rem_euclid(targets.len().max(1) as i32) as usize)
            .copied()
    }

    /// Selects a tool, and aims it at the likeliest target unless the cursor is on a target already.
    pub fn pick(&mut self, tool: Tool, view: &View, me: &CombatantState) {
        self.tool = tool;
        let targets = self.targets(view, me);
        let is_aimed = self.cursor.is_some_and(|at| targets.contains(&at));
        if !matches!(tool, Tool::Move | Tool::Jet)
            && !is_aimed
            && let Some(&target) = targets.first()
        {
            self.cursor = Some(target);
            self.by_mouse = false;
        }
    }

    /// Cancels whatever attack was being prepared. Returns false if there was none.
    pub fn disarm(&mut self) -> bool {
        let was_armed = self.tool != Tool::Move
            || self.weapon.is_some()
            || self.defensive
            || self.brace
            || !self.via.is_empty()
            || self.shows_more_actions;
        *self = Self {
            // A cursor that a key put on a target is cleared, because confirming would still fire at that target.
            cursor: self.cursor.filter(|_| self.by_mouse),
            by_mouse: self.by_mouse,
            shows_threats: self.shows_threats,
            decision: self.decision,
            ranks: 1,
            ..Self::default()
        };
        was_armed
    }
}
