//! Shows a scenario's announcements across the top of the board, for long enough to be read.

use bevy::prelude::*;

use super::stage::{EffectStage, TransientEffect};
use crate::battle::{BattleEvent, words};
use crate::game::board::BoardView;
use crate::game::egui::{self, LayerId, Stroke, StrokeKind};
use crate::game::frame::{Egui, Phase};
use crate::game::play::{EventBegan, Session};
use crate::game::theme::{self, Faded, RULE, SPACE, TEXT};

const LEAST_SECONDS: f32 = 2.5;
const SECONDS_A_LETTER: f32 = 0.05;
/// If there are more announcements at once, only the latest are shown. The log has them all.
const MOST_SHOWN: usize = 3;

#[derive(Component)]
#[require(TransientEffect)]
struct Announcement {
    text: String,
    /// A serial number, which counts up through the battle.
    order: u64,
    seconds_left: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, announce.in_set(EffectStage::Spawn))
        .add_systems(Update, show.in_set(Phase::Store));
}

fn announce(
    mut commands: Commands,
    mut events: MessageReader<EventBegan>,
    session: Res<Session>,
    mut count: Local<u64>,
) {
    use BattleEvent::{Goal, Gravity, Runaway, Say};
    for began in events
        .read()
        .filter(|began| matches!(began.event, Say(_) | Gravity(_) | Goal(_) | Runaway(_)))
    {
        let text = words::plain(session.view.level(), &began.event);
        let seconds_left = LEAST_SECONDS + SECONDS_A_LETTER * text.chars().count() as f32;
        *count += 1;
        commands.spawn(Announcement {
            text,
            order: *count,
            seconds_left,
        });
    }
}

fn show(
    mut commands: Commands,
    egui: Res<Egui>,
    time: Res<Time>,
    view: Res<BoardView>,
    mut all: Query<(Entity, &mut Announcement)>,
) {
    const PADDING: egui::Vec2 = egui::vec2(12.0, 6.0);
    let painter = egui
        .layer_painter(LayerId::background())
        .with_clip_rect(view.space);
    let mut all: Vec<_> = all.iter_mut().collect();
    all.sort_by_key(|(_, announcement)| announcement.order);
    let hidden = all.len().saturating_sub(MOST_SHOWN);
    let mut top = view.space.top() + 10.0;
    for (place, (entity, mut announcement)) in all.into_iter().enumerate() {
        egui.request_repaint();
        announcement.seconds_left -= time.delta_secs();
        if place < hidden || announcement.seconds_left <= 0.0 {
            commands.entity(entity).try_despawn();
            continue;
        }
        let opacity = (3.0 * announcement.seconds_left).min(1.0);
        let colour = TEXT.faded(opacity);
        let text = painter.layout(
            announcement.text.clone(),
            theme::font(16.0),
            colour,
            0.8 * view.space.width(),
        );
        let size = text.size() + 2.0 * PADDING;
        let plate =
            egui::Rect::from_min_size(egui::pos2(view.space.center().x - size.x / 2.0, top), size);
        painter.rect(
            plate,
            4.0,
            SPACE.faded(0.92 * opacity),
            Stroke::new(1.0, RULE.faded(opacity)),
            StrokeKind::Inside,
        );
        painter.galley(plate.min + PADDING, text, colour);
        top = plate.bottom() + 4.0;
    }
}
