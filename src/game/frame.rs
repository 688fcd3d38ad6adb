//! The order of a frame, and what every frame begins and ends with.

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

use super::commands::{Command, Input};
use super::egui::{Context, LayerId, Ui, UiBuilder};
use super::theme;

/// The phases of a frame, in order. They all run in `Update`, and so within one pass of egui.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Begin,
    /// Notices, dialogs and menus get the input first, and then hide it from the screen with [`Input::cover`].
    Notices,
    Dialogs,
    Menus,
    /// The battle goes on, and its events become messages.
    Advance,
    /// The pointer and keys act on the board, as it was last drawn.
    Point,
    /// The screen draws its own panels. A battle's panels come next, and take the space that is left.
    ScreenPanels,
    PlayPanels,
    /// The camera is aimed at what the board is to show.
    Camera,
    /// The board's entities are brought up to date with what the board is to show.
    Stage,
    /// Events move figures, and set off effects and sounds. Markers are laid.
    Act,
    /// Entities are given their sprites, and labels are given their positions.
    Draw,
    /// Work is saved, since this frame may be the last.
    Store,
    End,
}

/// The egui context. The window draws a frame only when something calls `request_repaint` on it.
#[derive(Resource, Clone, Deref)]
pub struct Egui(pub Context);

impl Egui {
    /// Returns a function that asks for a frame, from any thread.
    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let context = self.0.clone();
        move || context.request_repaint()
    }
}

/// The part of the window that no panel has taken yet.
#[derive(Resource, Deref, DerefMut)]
pub struct RootUi(Ui);

#[derive(Resource, Default)]
pub struct WindowTitle(pub String);

pub fn plugin(app: &mut App) {
    use Phase::*;
    theme::install(app.world().resource::<Egui>());
    let phases = (
        Begin,
        Notices,
        Dialogs,
        Menus,
        Advance,
        Point,
        ScreenPanels,
        PlayPanels,
        Camera,
        Stage,
        Act,
        Draw,
        Store,
        End,
    );
    app.init_resource::<Input>()
        .init_resource::<WindowTitle>()
        // The systems are short and nearly all share egui, so threads would cost more than they gave.
        .edit_schedule(Update, |update| {
            update.set_executor(SingleThreadedExecutor::new());
        })
        .configure_sets(Update, phases.chain())
        .add_systems(Update, (open_root, yield_to_egui).in_set(Begin))
        .add_systems(Update, finish.in_set(End));
}

fn open_root(mut commands: Commands, egui: Res<Egui>) {
    let whole = UiBuilder::new()
        .layer_id(LayerId::background())
        .max_rect(egui.viewport_rect());
    commands.insert_resource(RootUi(Ui::new(egui.0.clone(), "window".into(), whole)));
}

/// Drops the commands of keys that are typing into a field or operating a focused button.
fn yield_to_egui(egui: Res<Egui>, mut input: ResMut<Input>, mut was_typing: Local<bool>) {
    use Command::*;
    let is_typing = egui.text_edit_focused();
    let has_focus = egui.memory(|memory| memory.focused().is_some());
    let is_ours = |command: &Command| match command {
        Select | Drag | Save => true,
        Confirm | End | Up | Down | Left | Right if has_focus => false,
        // The key that ends a field's editing belongs to the field too.
        _ => !is_typing && !*was_typing,
    };
    input.pressed.retain(is_ours);
    input.held.retain(is_ours);
    *was_typing = is_typing;
    if !input.pressed.is_empty() {
        egui.request_repaint();
    }
}

/// Quits if the window was asked to close. A screen with unsaved work has already consumed that request by now.
fn finish(mut commands: Commands, mut input: ResMut<Input>, mut exit: MessageWriter<AppExit>) {
    if std::mem::take(&mut *input).close_requested {
        exit.write(AppExit::Success);
    }
    commands.remove_resource::<RootUi>();
}

/// The most time that can pass in one frame, so that nothing jumps after the window has been idle.
pub const LONGEST_FRAME: Duration = Duration::from_millis(125);

/// Returns the real seconds that have passed since the last frame.
pub fn frame_seconds(time: &Time<Real>) -> f32 {
    time.delta().min(LONGEST_FRAME).as_secs_f32()
}
