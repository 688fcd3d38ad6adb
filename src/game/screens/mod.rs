//! The screens and dialogs around a battle.

mod autosave;
mod battle;
mod browser;
mod closing;
mod help;
mod picker;
mod save_card;
mod settings;
mod title;

pub use battle::BattleScreen;
pub use browser::{Browser, Purpose};
pub use help::Help;
pub use picker::Picker;
pub use settings::SettingsScreen;
pub use title::title;
