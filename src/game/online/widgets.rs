//! Small pieces that the screens of matches and playtests share.

use crate::battle::words::{capitalised, with_full_stop};
use crate::game::egui::{Label, RichText, Ui};
use crate::game::os;
use crate::game::theme::DIM;
use crate::online::SeatStatus;

/// Turns a server's reason into a sentence.
pub fn sentence(reason: impl ToString) -> String {
    with_full_stop(capitalised(reason.to_string()))
}

/// Shows a link, with a button that copies it.
pub fn link_row(ui: &mut Ui, button: &str, link: &str) {
    ui.horizontal(|ui| {
        if ui.button(button).clicked() {
            ui.ctx().copy_text(link.into());
        }
        ui.add(Label::new(RichText::new(link).monospace().size(11.0).color(DIM)).truncate());
    });
}

/// Offers to notify the player of their turns, where that is possible.
pub fn notify_button(ui: &mut Ui) {
    let hint = "Have the browser tell you of your turn while this tab is in the background.";
    if let Some(ask) = os::ASK_TO_NOTIFY
        && ui.button("Notify me").on_hover_text(hint).clicked()
    {
        ask();
    }
}

/// Says how a match ended, or returns `None` if it has not.
pub fn result(status: &SeatStatus) -> Option<String> {
    let resigned = status.players.iter().filter(|player| player.resigned);
    let resignations: String = resigned
        .map(|player| format!("{} resigned. ", player.side))
        .collect();
    let winners = match &status.winners[..] {
        [] => "Nobody won.".into(),
        winners => format!("{} won.", winners.join(" and ")),
    };
    status.over.then_some(resignations + &winners)
}
