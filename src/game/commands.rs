//! Everything that a key or mouse button can ask for.

use bevy::prelude::{KeyCode, Reflect, Resource};
use leafwing_input_manager::Actionlike;
use serde::{Deserialize, Serialize};

macro_rules! commands {
    ($($name:ident $key:ident $label:literal,)+) => {
        #[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Command {
            $($name,)+
            /// The left mouse button.
            Select,
            /// The right or middle mouse button.
            Drag,
            /// Ctrl+S.
            Save,
            #[actionlike(Axis)]
            Wheel,
        }

        impl Command {
            /// The commands that a player can bind to any key, each with its default key and its label.
            pub const KEYED: &[(Self, KeyCode, &str)] = &[$((Self::$name, crate::game::os::default_key(KeyCode::$key), $label),)+];
        }
    };
}

commands! {
    Move Digit1 "Move",
    Fire Digit2 "Fire",
    Burst Digit3 "Burst",
    Suppress Digit4 "Suppress",
    Throw Digit5 "Throw",
    Strike Digit6 "Strike",
    Overbear Digit7 "Overbear",
    Jet Digit8 "Jet",
    Use Digit9 "Use a door or console",
    FirstAbility KeyJ "First ability",
    SecondAbility BracketLeft "Second ability",
    ThirdAbility BracketRight "Third ability",
    NextAbility Slash "Pick the next ability",
    Via Semicolon "Walk by way of this square",
    Aim KeyA "Aim",
    Reload KeyR "Reload",
    Defend KeyT "Total defence",
    Prone KeyP "Drop prone or stand up",
    DigIn KeyG "Dig in",
    Boots KeyB "Stop a drift with boots",
    Spot KeyS "Spot",
    CallOut KeyC "Call out",
    Hide KeyH "Hide",
    End Space "End the action",
    Skip Tab "Skip an animation or replay",
    TakeHit KeyN "Do not defend, or decline",
    Dodge KeyD "Dodge, resist or accept",
    Dive KeyV "Dive",
    NextWeapon KeyW "Next weapon",
    Defensively KeyF "Fight defensively",
    Brace KeyX "Brace with boots",
    Technique KeyK "Plain, split or guarded strike",
    Ranks KeyL "Ranks to hold back",
    StandingOrder KeyO "Standing order",
    SquadOrder KeyU "Standing order for the squad",
    Threats KeyI "Show threatened squares",
    Details ShiftLeft "Show all details, while held",
    Retry Backspace "Try a trick shot again",
    More KeyM "More actions",
    NextTarget KeyE "Next target",
    PreviousTarget KeyQ "Previous target",
    Up ArrowUp "Cursor up",
    Down ArrowDown "Cursor down",
    Left ArrowLeft "Cursor left",
    Right ArrowRight "Cursor right",
    Confirm Enter "Confirm",
    Cancel Escape "Cancel or pause",
    Undo KeyZ "Undo",
    Redo KeyY "Redo an edit, with Ctrl",
    ZoomIn Equal "Zoom in",
    ZoomOut Minus "Zoom out",
    Fit Digit0 "Fit the board",
    StepBack Comma "Timeline: step back",
    StepOn Period "Timeline: step on",
    Help F1 "Help",
    Playtest F5 "Start or leave a playtest",
}

/// A key as it is printed on a keyboard.
pub fn key_name(key: KeyCode) -> String {
    let name = format!("{key:?}");
    let symbols = [
        ("Equal", "+"),
        ("Minus", "-"),
        ("Comma", ","),
        ("Period", "."),
        ("BracketLeft", "["),
        ("BracketRight", "]"),
        ("Slash", "/"),
        ("Semicolon", ";"),
        ("Escape", "Esc"),
        ("ShiftLeft", "Shift"),
    ];
    let symbol = symbols
        .into_iter()
        .find(|symbol| symbol.0 == name)
        .map(|symbol| symbol.1);
    symbol
        .or_else(|| {
            ["Key", "Digit", "Arrow"]
                .iter()
                .find_map(|prefix| name.strip_prefix(prefix))
        })
        .unwrap_or(&name)
        .into()
}

/// What the player has asked for since the last frame.
#[derive(Resource, Default)]
pub struct Input {
    pub pressed: Vec<Command>,
    pub held: Vec<Command>,
    /// How many notches the mouse wheel has turned away from the player.
    pub wheel: f32,
    /// Any key that went down, whether or not it is bound. The settings dialog reads it to choose a binding.
    pub key: Option<KeyCode>,
    /// Whether Ctrl or another such key is held.
    pub is_shortcut: bool,
    pub close_requested: bool,
    pub is_unfocused: bool,
    /// Whether the mouse pointer is hidden, so that it must not point at anything on the board.
    pub is_pointer_hidden: bool,
    /// Whether a dialog or menu lies over the screen.
    pub is_covered: bool,
}

impl Input {
    /// Returns whether a command was given, and consumes it so that only the first caller sees it.
    pub fn take(&mut self, command: Command) -> bool {
        let before = self.pressed.len();
        self.pressed.retain(|&pressed| pressed != command);
        self.pressed.len() < before
    }

    /// Hides every key and click from the systems that run later in the frame.
    pub fn cover(&mut self) {
        *self = Self {
            close_requested: self.close_requested,
            is_unfocused: self.is_unfocused,
            is_covered: true,
            ..Self::default()
        };
    }

    pub fn is_held(&self, command: Command) -> bool {
        self.held.contains(&command)
    }
}
