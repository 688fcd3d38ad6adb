//! What the player has chosen so far, and the order that it adds up to.

use super::Session;
use crate::battle::{Fighter, Order, View};
use crate::game::board::{BoardCamera, Canvas};
use crate::game::commands::Command;
use crate::game::egui::{Event, Ui};
use crate::game::shared::Shared;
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

#[derive(Default)]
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

impl Controls {
    /// Starts afresh for each new decision.
    pub fn follow(&mut self, session: &Session, camera: &mut BoardCamera) {
        let view = &session.view;
        self.cursor = self.cursor.filter(|&square| view.map().contains(square));
        let Some(me) = session.mine() else { return };
        self.arm = self
            .arm
            .filter(|&arm| view.level().combatant(me.id()).carries(arm).is_some());
        let moment = Some(Moment {
            who: me.id(),
            round: view.round(),
            tick: me.initiative.score,
            is_under_attack: view.question().is_some(),
        });
        if moment != self.moment {
            *self = Self {
                moment,
                ranks: 1,
                by_mouse: self.by_mouse,
                ..Self::default()
            };
            camera.seek(me.at());
        }
    }

    /// Moves the cursor with the mouse, the arrow keys, or from target to target.
    pub fn point(
        &mut self,
        ui: &Ui,
        shared: &mut Shared,
        session: &Session,
        canvas: &Canvas,
        camera: &mut BoardCamera,
    ) {
        let before = self.cursor;
        let view = &session.view;
        self.by_mouse |= ui.input(|input| {
            input
                .events
                .iter()
                .any(|event| matches!(event, Event::PointerMoved(_)))
        });
        if self.by_mouse {
            // Kept when the pointer leaves for a panel, so that the preview can be read and adjusted there.
            self.cursor = canvas.hovered.or(self.cursor);
        }
        let home = view.decider().map_or(Square::default(), Fighter::at);
        let arrows = [
            (Command::Up, Offset(0, -1)),
            (Command::Down, Offset(0, 1)),
            (Command::Left, Offset(-1, 0)),
            (Command::Right, Offset(1, 0)),
        ];
        let holding = arrows.iter().any(|arrow| shared.input.is_held(arrow.0));
        self.repeat = if holding {
            self.repeat + shared.elapsed
        } else {
            0.0
        };
        let repeats = self.repeat > 0.45;
        self.repeat -= if repeats { 0.07 } else { 0.0 };
        let mut keyed = None;
        for (command, step) in arrows {
            if shared.input.take(command) || (repeats && shared.input.is_held(command)) {
                keyed = Some(keyed.or(self.cursor).unwrap_or(home) + step)
                    .filter(|&next| view.map().contains(next))
                    .or(keyed);
            }
        }
        let turn = i32::from(shared.input.take(Command::NextTarget))
            - i32::from(shared.input.take(Command::PreviousTarget));
        if let Some(me) = session.mine().filter(|_| turn != 0) {
            let targets = self.targets(view, me);
            let place = targets
                .iter()
                .position(|&square| Some(square) == self.cursor)
                .map_or(turn.min(0), |place| place as i32 + turn);
            keyed = targets
                .get(place.rem_euclid(targets.len().max(1) as i32) as usize)
                .copied();
        }
        if let Some(square) = keyed {
            self.cursor = keyed;
            self.by_mouse = false;
            camera.seek(square);
        }
        if holding || self.cursor != before {
            ui.ctx().request_repaint();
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

    /// Gives the order that is being previewed. A click anywhere else only brings the preview there.
    pub fn confirm(&mut self, session: &mut Session, clicked: Option<Square>) {
        if clicked.is_some() && clicked != self.cursor {
            return (self.cursor, self.by_mouse) = (clicked, true);
        }
        if let Some(order) = session
            .mine()
            .zip(self.cursor)
            .and_then(|(me, at)| self.order_at(&session.view, me, at))
        {
            session.order(order);
        }
    }

    /// False if there was nothing to cancel.
    pub fn cancel(&mut self) -> bool {
        std::mem::take(&mut self.tool) != Tool::Move
    }
}
