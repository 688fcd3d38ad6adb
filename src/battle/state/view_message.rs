//! Serialises a whole [`View`], with its level, for a background job.

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::board::Board;
use super::house_rules::Cascade;
use super::view::View;
use super::whole::State;
use crate::level::{Level, SideId};

#[derive(Serialize, Deserialize)]
struct ViewMessage<'a> {
    #[serde(with = "crate::level::as_text")]
    level: Arc<Level>,
    side: Option<SideId>,
    state: Cow<'a, State>,
    /// A state is serialised without this, although a view in the middle of an order may have one.
    cascade: Cascade,
}

thread_local! {
    /// The board of the view that was read last. The next view can usually reuse its sightlines.
    static LAST_BOARD: RefCell<Option<Board>> = const { RefCell::new(None) };
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let message = ViewMessage {
            level: self.board().level().clone(),
            side: self.side,
            state: Cow::Borrowed(&self.state),
            cascade: self.state.cascade,
        };
        message.serialize(serializer)
    }
}

/// The state is not checked against the level, so this is only for text that the same program wrote.
impl<'de> Deserialize<'de> for View {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let message = ViewMessage::deserialize(deserializer)?;
        let state = State {
            cascade: message.cascade,
            ..message.state.into_owned()
        };
        let board = (LAST_BOARD.take())
            .filter(|board| Arc::ptr_eq(board.level(), &message.level))
            .unwrap_or_else(|| Board::new(message.level));
        let mut view = Self::new(state, board);
        view.side = message.side;
        LAST_BOARD.set(Some(view.board().clone()));
        Ok(view)
    }
}
