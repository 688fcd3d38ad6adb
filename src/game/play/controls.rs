//! What the player has chosen so far, and the order that it adds up to.

use bevy::prelude::*;

use super::Session;
use crate::battle::{Fighter, Order, View};
use crate::game::board::{BoardCamera, BoardView};
use crate::game::commands::{Command, Input};
use crate::game::egui::Event;
use crate::game::frame::Egui;
use crate::game::pace::frame_seconds;
use crate::grid::{Offset, Square};
use crate::level::{Arm, ArmId, CombatantId};

/// What pointing at a square means. With any but `Suppress` and `Throw`, an empty square is a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// On an enemy, the fullest attack of the weapon in hand.
    #[default]
    Move,
    Fire,
    Burst,
    Suppress,
    Throw,
    Strike,
    Overbear,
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
    /// For a split's second attack, or as guard.
    pub ranks: u8,
    pub cursor: Option<Square>,
    /// Whether the cursor is following the mouse, rather than where a key put it.
    pub by_mouse: bool,
    pub shows_threats: bool,
    pub shows_more_actions: bool,
    /// When the choices were made.
    moment: Option<Moment>,
    /// Seconds that an arrow key has been held.
    repeat: f32,
}

#[derive(Clone, Copy, PartialEq)]
struct Moment {
    who: CombatantId,
    round: i32,
    tick: i32,
    is_under_attack: bool,
}

/// Starts afresh for each new decision.
pub fn follow(
    mut controls: ResMut<Controls>,
    session: Res<Session>,
    mut camera: ResMut<BoardCamera>,
) {
    let view = &session.view;
    controls.cursor = controls
        .cursor
        .filter(|&square| view.map().contains(square));
    let Some(me) = session.mine() else { return };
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
        // Kept when the pointer leaves for a panel, so that the preview can be read and adjusted there.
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

/// Gives the order that is being previewed. A click anywhere else only brings the preview there.
pub fn confirm(
    mut controls: ResMut<Controls>,
    mut input: ResMut<Input>,
    mut session: ResMut<Session>,
    board: Res<BoardView>,
) {
    let clicked = board.hovered.filter(|_| input.take(Command::Select));
    if clicked.is_some() && clicked != controls.cursor {
        controls.cursor = clicked;
        controls.by_mouse = true;
    } else if (clicked.is_some() || input.take(Command::Confirm))
        && let Some((me, at)) = session.mine().zip(controls.cursor)
        && let Some(order) = controls.order_at(&session.view, me, at)
    {
        session.order(order);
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
        let targets = self.targets(&session.view, session.mine().filter(|_| turn != 0)?);
        let current = targets
            .iter()
            .position(|&square| Some(square) == self.cursor);
        let place = current.map_or(turn.min(0), |place| place as i32 + turn);
        targets
            .get(place.rem_euclid(targets.len().max(1) as i32) as usize)
            .copied()
    }

    /// Takes up a tool, and aims it at the likeliest enemy unless the cursor is on one already.
    pub fn pick(&mut self, tool: Tool, view: &View, me: &Fighter) {
        self.tool = tool;
        let pointed = self.cursor.and_then(|at| view.occupant(at));
        let is_on_enemy = pointed.is_some_and(|other| other.side() != me.side());
        if tool != Tool::Move
            && !is_on_enemy
            && let Some(&target) = self.targets(view, me).first()
        {
            self.cursor = Some(target);
            self.by_mouse = false;
        }
    }

    /// The enemies' squares: those that can be attacked first, and the nearest first.
    pub fn targets(&self, view: &View, me: &Fighter) -> Vec<Square> {
        let mut squares: Vec<_> = view.enemies_of(me.side()).map(Fighter::at).collect();
        squares.sort_by_cached_key(|&at| {
            (
                self.order_at(view, me, at)
                    .is_none_or(|order| view.check(order).is_err()),
                at.distance(me.at()),
            )
        });
        squares
    }

    /// The picked arm if it suits, or else the one in hand, or else the first carried that does.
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

    /// The attack that a tool makes on a square. `target` is whoever is there.
    pub fn attack(
        &self,
        tool: Tool,
        view: &View,
        me: &Fighter,
        at: Square,
        target: CombatantId,
    ) -> Order {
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
            Tool::Overbear => Order::Overbear { target, defensive },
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
            Tool::Move => {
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

    /// What confirming on a square would order, legal or not.
    pub fn order_at(&self, view: &View, me: &Fighter, at: Square) -> Option<Order> {
        if let Some(question) = view.question() {
            return (question.resist_needed.is_none() && at.distance(me.at()) <= 1)
                .then_some(Order::Dive { to: at });
        }
        match (self.tool, view.occupant(at)) {
            (Tool::Suppress | Tool::Throw, _) => {
                Some(self.attack(self.tool, view, me, at, me.id()))
            }
            (_, Some(other)) => (other.side() != me.side())
                .then(|| self.attack(self.tool, view, me, at, other.id())),
            (_, None) => view
                .map()
                .at(at)
                .is_walkable()
                .then_some(Order::Move { to: at }),
        }
    }

    /// Puts down whatever attack was being made ready. False if none was.
    pub fn disarm(&mut self) -> bool {
        let was_armed = self.tool != Tool::Move
            || self.arm.is_some()
            || self.defensive
            || self.brace
            || self.shows_more_actions;
        *self = Self {
            // A cursor that a key put on a target would still fire at it.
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
