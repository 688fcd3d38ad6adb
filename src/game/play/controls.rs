//! What the player has chosen so far, and the order that it adds up to.

use bevy::prelude::*;

use super::{PressGuard, Session, jets};
use crate::battle::{Fighter, Order, View};
use crate::game::board::{BoardCamera, BoardView};
use crate::game::commands::{Command, Input};
use crate::game::egui::Event;
use crate::game::frame::{Egui, frame_seconds};
use crate::grid::{Offset, Square};
use crate::level::{Arm, ArmId, Body, CombatantId, Goal, ObjectId, SideId};

/// Returns whether a side's team currently has the goal of destroying an object, or `None` if no side has that goal.
fn is_ours_to_destroy(view: &View, side: SideId, object: ObjectId) -> Option<bool> {
    view.open_goals()
        .filter(|open| open.goal == Goal::Destroy(object))
        .map(|open| view.level().are_friends(open.side, side))
        .max()
}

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
    pub arm: Option<ArmId>,
    pub defensive: bool,
    pub brace: bool,
    pub technique: Technique,
    /// The ranks of skill that are given to a split's second attack, or held back as a guard.
    pub ranks: u8,
    pub cursor: Option<Square>,
    /// Whether the cursor is following the mouse, rather than staying where a key put it.
    pub by_mouse: bool,
    pub shows_threats: bool,
    pub shows_more_actions: bool,
    /// The decision that these choices were made for.
    moment: Option<Moment>,
    /// Seconds that an arrow key has been held.
    repeat: f32,
    /// Whether an order was confirmed on the board in this frame.
    has_just_confirmed: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Moment {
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
    controls.arm = controls
        .arm
        .filter(|&arm| view.combatant(me).carries(arm).is_some());
    let moment = Some(Moment {
        who: me.id(),
        round: view.round(),
        tick: me.initiative.score,
        is_under_attack: view.question().is_some(),
    });
    if moment != controls.moment {
        controls.disarm();
        controls.moment = moment;
        controls.cursor = None;
        camera.seek(me.at());
    }
}

/// Moves the cursor with the mouse, the arrow keys, or from target to target.
pub fn point(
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
    // After a jet or a use there is still a deed to be done, which needs another tool.
    if matches!(controls.tool, Tool::Jet | Tool::Use) && session.refusal.is_none() {
        controls.tool = Tool::Move;
    }
}

impl Controls {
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
        let home = view.decider().map_or(Square::default(), Fighter::at);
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
    pub fn pick(&mut self, tool: Tool, view: &View, me: &Fighter) {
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

    /// Lists the squares that the tool is likely to be meant for: enemies that it can attack, then objects, and then
    /// other enemies. Within each group the nearest is first. An object that the side has to guard is not offered for
    /// attack.
    pub fn targets(&self, view: &View, me: &Fighter) -> Vec<Square> {
        if self.tool == Tool::Jet {
            return jets::squares(view, me, self.jet_gun(view, me));
        }
        let is_legal = |at: Square| {
            self.order_at(view, me, at)
                .is_some_and(|order| view.check(order).is_ok())
        };
        let enemies = view
            .enemies_of(me.side())
            .filter(|_| self.tool != Tool::Use);
        let enemies = enemies.map(|enemy| (if is_legal(enemy.at()) { 0 } else { 2 }, enemy.at()));
        let is_guarded = |object| is_ours_to_destroy(view, me.side(), object) == Some(false);
        let objects = view
            .objects()
            .filter(|&(id, state)| self.tool == Tool::Use || !(state.open || is_guarded(id)));
        let objects = objects
            .map(|(_, state)| state.at)
            .filter(|&at| is_legal(at));
        let mut ranked: Vec<_> = enemies.chain(objects.map(|at| (1, at))).collect();
        ranked.sort_by_key(|&(rank, at)| (rank, at.distance(me.at())));
        ranked.into_iter().map(|(_, at)| at).collect()
    }

    /// Returns the picked weapon if it suits, or else the one in hand if that suits, or else the first suitable one
    /// that is carried.
    pub fn arm_for(&self, view: &View, me: &Fighter, suits: impl Fn(&Arm) -> bool) -> ArmId {
        let level = view.level();
        let carried = level.combatant(me.id()).carried.iter();
        let stocked = carried
            .filter(|c| level.arm(c.arm).grenade().is_none() || view.magazine(c).loaded > 0)
            .map(|c| c.arm);
        self.arm
            .into_iter()
            .chain([me.pose.in_hand])
            .chain(stocked)
            .find(|&arm| suits(level.arm(arm)))
            .unwrap_or(me.pose.in_hand)
    }

    pub fn gun(&self, view: &View, me: &Fighter) -> ArmId {
        self.arm_for(view, me, |arm| arm.gun().is_some())
    }

    /// Returns the gun in hand, unless only another gun could make a jet.
    pub fn jet_gun(&self, view: &View, me: &Fighter) -> ArmId {
        let gun = self.gun(view, me);
        let carried = view.combatant(me).carried.iter().map(|carried| carried.arm);
        [gun]
            .into_iter()
            .chain(carried)
            .find(|&arm| view.longest_jet(me, arm).is_ok())
            .unwrap_or(gun)
    }

    /// Returns the attack that a tool makes on a square. `target` is whatever is on that square.
    pub fn attack(&self, tool: Tool, view: &View, me: &Fighter, at: Square, target: Body) -> Order {
        let boots = self.brace;
        let defensive = self.defensive;
        let weapon = self.gun(view, me);
        let ranks = |technique| {
            if self.technique == technique {
                self.ranks
            } else {
                0
            }
        };
        match tool {
            Tool::Fire | Tool::Burst => Order::Fire {
                target,
                weapon,
                burst: tool == Tool::Burst,
                boots,
                defensive,
            },
            Tool::Suppress => Order::Suppress {
                weapon,
                at,
                boots,
                defensive,
            },
            Tool::Throw => Order::Throw {
                grenade: self.arm_for(view, me, |arm| arm.grenade().is_some()),
                at,
                defensive,
            },
            Tool::Overbear => Order::Overbear {
                target: target.combatant().unwrap_or(me.id()),
                defensive,
            },
            Tool::Strike => {
                let weapon = self.arm_for(view, me, |arm| arm.melee().is_some());
                Order::Strike {
                    target,
                    weapon,
                    split: ranks(Technique::Split),
                    guard: ranks(Technique::Guard),
                    defensive,
                }
            }
            Tool::Move | Tool::Jet | Tool::Use => {
                let armed = view
                    .level()
                    .arm(self.arm.unwrap_or(me.pose.in_hand))
                    .gun()
                    .is_some();
                let tools = if armed {
                    [Tool::Burst, Tool::Fire, Tool::Strike, Tool::Overbear]
                } else {
                    [Tool::Strike, Tool::Overbear, Tool::Burst, Tool::Fire]
                };
                let orders = tools.map(|tool| self.attack(tool, view, me, at, target));
                orders
                    .into_iter()
                    .find(|&order| view.check(order).is_ok())
                    .unwrap_or(orders[usize::from(armed)])
            }
        }
    }

    /// Returns the order that confirming on a square would give, whether or not it is legal.
    pub fn order_at(&self, view: &View, me: &Fighter, at: Square) -> Option<Order> {
        if let Some(question) = view.question() {
            return (question.resist_needed.is_none() && at.distance(me.at()) <= 1)
                .then_some(Order::Dive { to: at });
        }
        let attack = |target: Body| Some(self.attack(self.tool, view, me, at, target));
        let is_to_use = |object| {
            view.level().object(object).is_usable()
                && is_ours_to_destroy(view, me.side(), object) != Some(true)
        };
        match (self.tool, view.body_at(at)) {
            (Tool::Suppress | Tool::Throw, _) => attack(me.id().into()),
            (Tool::Jet, _) => {
                jets::towards(view, me, self.jet_gun(view, me), at).map(|jet| jet.order())
            }
            (Tool::Use, _) => view.object_at(at).map(|object| Order::Use { object }),
            (_, Some(Body::Combatant(other))) if view.are_friends(&view[other], me) => None,
            (Tool::Move, Some(Body::Object(_))) if view.map().at(at).is_walkable() => {
                Some(Order::Move { to: at })
            }
            (Tool::Move, Some(Body::Object(object))) if is_to_use(object) => {
                Some(Order::Use { object })
            }
            (_, Some(target)) => attack(target),
            (_, None) => view
                .map()
                .at(at)
                .is_walkable()
                .then_some(Order::Move { to: at }),
        }
    }

    /// Cancels whatever attack was being prepared. Returns false if there was none.
    pub fn disarm(&mut self) -> bool {
        let was_armed = self.tool != Tool::Move
            || self.arm.is_some()
            || self.defensive
            || self.brace
            || self.shows_more_actions;
        *self = Self {
            // A cursor that a key put on a target is cleared, because confirming would still fire at that target.
            cursor: self.cursor.filter(|_| self.by_mouse),
            by_mouse: self.by_mouse,
            shows_threats: self.shows_threats,
            moment: self.moment,
            ranks: 1,
            ..Self::default()
        };
        was_armed
    }
}
