//! What the window keeps of servers, matches and playtests, and the widgets that their screens share.

mod bookmark;
mod match_file;
mod playtest_file;
mod server_form;
pub mod widgets;

pub use self::match_file::MatchFile;
pub use self::playtest_file::PlaytestFile;
pub use self::server_form::ServerForm;
