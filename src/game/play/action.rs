//! One button of the action bar.

use super::controls::Tool;
use crate::battle::{Order, Refusal};
use crate::game::art::Cell;
use crate::game::commands::Command;

#[derive(Clone, Copy)]
pub enum Effect {
    Pick(Tool),
    Give(Order),
}

pub struct Action {
    pub command: Command,
    pub icon: Cell,
    pub label: String,
    pub help: String,
    pub effect: Effect,
    pub refusal: Option<Refusal>,
    /// The position of the action's button on the bar. With `None`, the button is under More.
    pub place: Option<usize>,
}
