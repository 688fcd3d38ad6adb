//! Keeps a `bevy_ecs_tilemap` showing the terrain that the shell has asked for.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_ecs_tilemap::prelude::*;
use bevy_egui::EguiPostUpdateSet;

use super::HostedShell;
use crate::game::art::{CELL_SIZES, TILE_SHEETS, decode, sheet_for};
use crate::game::board::{PlacedTerrain, tiling};
use crate::grid::{Map, Square};

#[derive(Resource)]
struct TileSheets([Handle<Image>; 3]);

/// On the tilemaps of the terrain and of its shadows: the map and the sheet that they were laid from.
#[derive(Component)]
struct Layer {
    map: Map,
    sheet: usize,
}

pub fn plugin(app: &mut App) {
    app.add_plugins(TilemapPlugin)
        .add_systems(
            Startup,
            |mut commands: Commands, mut images: ResMut<Assets<Image>>| {
                commands
                    .insert_resource(TileSheets(TILE_SHEETS.map(|png| images.add(decode(png)))));
            },
        )
        .add_systems(
            PostUpdate,
            (lay, place)
                .chain()
                .after(EguiPostUpdateSet::EndPass)
                .before(TransformSystems::Propagate),
        );
}

fn wanted(hosted: &HostedShell) -> Option<&PlacedTerrain> {
    hosted.shell.as_ref()?.shared.deck.as_ref()
}

fn lay(
    mut commands: Commands,
    hosted: NonSend<HostedShell>,
    sheets: Res<TileSheets>,
    mut layers: Query<(Entity, &mut Layer, &TileStorage)>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut settling: Local<u8>,
) {
    if *settling > 0 {
        *settling -= 1;
        redraw.write(RequestRedraw);
    }
    let Some(deck) = wanted(&hosted) else { return };
    let map = &deck.map;
    let sheet = sheet_for(deck.square);
    let current = |layer: &Layer| layer.sheet == sheet && layer.map.has_same_terrain(map);
    if layers
        .iter()
        .next()
        .is_some_and(|(_, layer, _)| current(layer))
    {
        // The same map is the quickest to compare next time.
        for (_, mut layer, _) in layers.iter_mut() {
            layer.map = map.clone();
        }
        return;
    }
    for (entity, _, storage) in &layers {
        for &entity in storage.iter().flatten().chain([&entity]) {
            commands.entity(entity).despawn();
        }
    }
    let pickers: [fn(&Map, Square) -> Option<u8>; 2] = [
        |map, square| Some(tiling::terrain(map, square)),
        tiling::shadow,
    ];
    for (depth, pick) in pickers.into_iter().enumerate() {
        let size = TilemapSize::new(map.width() as u32, map.height() as u32);
        let tilemap = commands
            .spawn(Layer {
                map: map.clone(),
                sheet,
            })
            .id();
        let mut storage = TileStorage::empty(size);
        for (square, index) in map
            .squares()
            .filter_map(|square| Some((square, pick(map, square)?)))
        {
            // A tilemap counts rows from the bottom.
            let position = TilePos::new(square.x as u32, size.y - 1 - square.y as u32);
            let tile = TileBundle {
                position,
                tilemap_id: TilemapId(tilemap),
                texture_index: TileTextureIndex(index.into()),
                ..default()
            };
            storage.set(&position, commands.spawn(tile).id());
        }
        let tile_size = TilemapTileSize::new(CELL_SIZES[sheet], CELL_SIZES[sheet]);
        commands.entity(tilemap).insert(TilemapBundle {
            grid_size: tile_size.into(),
            size,
            storage,
            texture: TilemapTexture::Single(sheets.0[sheet].clone()),
            tile_size,
            anchor: TilemapAnchor::TopLeft,
            transform: Transform::from_xyz(0.0, 0.0, depth as f32),
            ..default()
        });
    }
    // A new sheet takes the renderer a few frames to prepare.
    *settling = 4;
    redraw.write(RequestRedraw);
}

fn place(
    hosted: NonSend<HostedShell>,
    window: Single<&Window>,
    mut layers: Query<(&Layer, &mut Transform, &mut Visibility)>,
) {
    for (layer, mut transform, mut visibility) in &mut layers {
        let deck = wanted(&hosted);
        visibility.set_if_neq(if deck.is_some() {
            Visibility::Visible
        } else {
            Visibility::Hidden
        });
        let Some(deck) = deck else { continue };
        let pixel = 1.0 / window.scale_factor();
        let x = deck.corner.x * pixel - window.width() / 2.0;
        let y = window.height() / 2.0 - deck.corner.y * pixel;
        let scale = deck.square * pixel / CELL_SIZES[layer.sheet];
        transform.set_if_neq(
            Transform::from_xyz(x, y, transform.translation.z)
                .with_scale(Vec3::new(scale, scale, 1.0)),
        );
    }
}
