//! The look of smoke.

use bevy::prelude::*;

use super::coordinates::centre;
use super::labels::{Label, Side};
use super::tiling::wobble;
use super::{Depth, Pen, Picture};
use crate::battle;
use crate::battle::events::SmokeCleared;
use crate::game::art::{Cell, Pattern};
use crate::game::frame::{Egui, Phase};
use crate::game::pace::AmbientClock;
use crate::game::settings::Settings;
use crate::game::theme::SMOKE;
use crate::grid::Square;

const PUFFS_PER_SQUARE: i32 = 2;
const SECONDS_TO_SPREAD: f32 = 0.5;

#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Cloud {
    spread: battle::Cloud,
    /// This goes from 0 to 1 as the cloud spreads, and back to 0 as it clears.
    grown: f32,
    pub is_clearing: bool,
}

#[derive(Component)]
struct Puff {
    square: Square,
    number: i32,
}

impl Cloud {
    pub fn bundle(spread: battle::Cloud, grown: f32) -> impl Bundle {
        let puffs: Vec<_> = (spread.squares.iter())
            .flat_map(|&square| {
                (0..PUFFS_PER_SQUARE).map(move |number| (Puff { square, number }, Picture::HIDDEN))
            })
            .collect();
        (
            Self {
                spread,
                grown,
                is_clearing: false,
            },
            Children::spawn(puffs),
        )
    }

    pub fn is(&self, spread: &battle::Cloud) -> bool {
        self.spread == *spread
    }

    pub fn is_named_by(&self, cleared: &SmokeCleared) -> bool {
        self.spread.at == cleared.at && self.spread.last_round == cleared.last_round
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, animate_clouds.in_set(Phase::Act));
}

fn animate_clouds(
    mut commands: Commands,
    time: Res<Time>,
    ambient_clock: Res<AmbientClock>,
    settings: Res<Settings>,
    egui: Res<Egui>,
    mut clouds: Query<(Entity, &mut Cloud, &Children)>,
    mut puffs: Query<(&Puff, &mut Picture)>,
) {
    let step = if settings.reduced_motion {
        1.0
    } else {
        time.delta_secs() / SECONDS_TO_SPREAD
    };
    for (entity, mut cloud, children) in &mut clouds {
        cloud.grown = (cloud.grown + if cloud.is_clearing { -step } else { step }).min(1.0);
        if cloud.grown < 0.0 {
            commands.entity(entity).despawn();
        }
        if cloud.grown < 1.0 {
            egui.request_repaint();
        }
        let source = centre(cloud.spread.at);
        let mut puffs = puffs.iter_many_mut(children);
        while let Some((&Puff { square, number }, mut picture)) = puffs.fetch_next() {
            let phase = wobble(square.x * PUFFS_PER_SQUARE + number, square.y);
            let turn =
                phase * 9.0 + number as f32 * 3.0 + ambient_clock.seconds * 0.4 * phase.signum();
            let home = centre(square) + Vec2::from_angle(turn) * 0.22;
            let puff = Picture::new(
                Cell::PUFF,
                source.lerp(home, cloud.grown.max(0.0).sqrt()),
                1.35 + 0.25 * phase,
            );
            picture.set_if_neq(
                puff.turned(turn)
                    .tinted(SMOKE)
                    .faded(0.3 * cloud.grown)
                    .at_depth(Depth::Smoke),
            );
        }
    }
}

/// Marks exactly which squares a cloud covers, and says how long it will stay.
pub fn mark(pen: &mut Pen, cloud: &battle::Cloud, round: i32) {
    for &square in cloud.squares.iter() {
        pen.fill(
            crate::grid::Area::around(square, 0),
            Pattern::Solid,
            SMOKE,
            0.07,
        );
    }
    let foot = cloud
        .squares
        .iter()
        .rfind(|square| square.x == cloud.at.x)
        .unwrap_or(&cloud.at);
    let text = match cloud.last_round - round {
        0 => "smoke · clears after this round".into(),
        _ => format!("smoke · clears after round {}", cloud.last_round),
    };
    pen.label(Label::new(centre(*foot), Side::Below, text, SMOKE).minor());
}
