//! The terrain, as layers of a `bevy_ecs_tilemap`, and the sky behind it.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::contents::ShownBoard;
use super::picture::to_world;
use super::{BoardView, Depth, tiling};
use crate::game::art;
use crate::game::frame::{Egui, Phase};
use crate::grid::{Map, Square};
use crate::level::{Level, Theme};

type Pick = fn(&Level, &Map, Square) -> Option<u8>;

#[derive(Component)]
struct Layer(Pick);

/// The settings that the current tilemaps were made for.
#[derive(Clone, Copy, PartialEq)]
struct Layout {
    theme: Theme,
    cell_size: u32,
    size: UVec2,
}

#[derive(Component)]
#[require(Sprite)]
struct Sky(Option<Theme>);

/// The tile sheets that have been needed so far. The renderer keeps its own copy of each one for ever.
#[derive(Resource, Default)]
pub struct TileSheets(Vec<TileSheet>);

#[derive(Clone)]
pub struct TileSheet {
    pub theme: Theme,
    pub cell_size: u32,
    pub image: Handle<Image>,
}

impl TileSheets {
    /// Returns the sheet that is wanted or, while that is being downloaded, the closest one at hand.
    pub fn get(&mut self, images: &mut Assets<Image>, theme: Theme, cell_size: u32) -> TileSheet {
        let (plain_theme, plain_size) = art::STAND_IN_TILES;
        self.find_or_add(images, theme, cell_size, || art::tiles(theme, cell_size))
            .or_else(|| self.0.iter().rfind(|sheet| sheet.theme == theme).cloned())
            .or_else(|| {
                self.find_or_add(images, plain_theme, plain_size, || {
                    Some(art::stand_in_tiles())
                })
            })
            .expect("the stand-in is always at hand")
    }

    fn find_or_add(
        &mut self,
        images: &mut Assets<Image>,
        theme: Theme,
        cell_size: u32,
        load: impl FnOnce() -> Option<Image>,
    ) -> Option<TileSheet> {
        let is_it = |sheet: &&TileSheet| (sheet.theme, sheet.cell_size) == (theme, cell_size);
        if !self.0.iter().any(|sheet| is_it(&sheet)) {
            self.0.push(TileSheet {
                theme,
                cell_size,
                image: images.add(load()?),
            });
        }
        self.0.iter().find(is_it).cloned()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<TileSheets>()
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Sky(None));
        })
        .add_systems(
            Update,
            ((spawn_layers, lay_tiles).chain(), place_sky).in_set(Phase::Stage),
        );
}

/// How far the building of the layers has got.
#[derive(Default)]
struct Progress {
    layout: Option<Layout>,
    /// A new sheet takes the renderer a few frames to prepare.
    frames_to_settle: u8,
}

#[expect(clippy::too_many_arguments, reason = "a system lists what it uses")]
fn spawn_layers(
    mut commands: Commands,
    shown: Res<ShownBoard>,
    view: Res<BoardView>,
    egui: Res<Egui>,
    mut sheets: ResMut<TileSheets>,
    mut images: ResMut<Assets<Image>>,
    mut layers: Query<(Entity, &mut Visibility), With<Layer>>,
    mut progress: Local<Progress>,
) {
    for (_, mut visibility) in &mut layers {
        visibility.set_if_neq(shown.visibility());
    }
    let Some(shown) = shown.contents() else {
        return;
    };
    let map = shown.board.map().deck();
    let cell_size = art::cell_size_for(view.square * egui.pixels_per_point());
    let sheet = sheets.get(&mut images, shown.board.level().header.theme, cell_size);
    let layout = Layout {
        theme: sheet.theme,
        cell_size: sheet.cell_size,
        size: uvec2(map.width() as u32, map.height() as u32),
    };
    if progress.layout.replace(layout) != Some(layout) {
        progress.frames_to_settle = 4;
        for (layer, _) in &layers {
            commands.entity(layer).despawn();
        }

        let picks: [(Depth, Pick); 3] = [
            (Depth::Terrain, |_, map, square| {
                Some(tiling::terrain(map, square))
            }),
            (Depth::Props, tiling::prop),
            (Depth::Shadows, |_, map, square| tiling::shadow(map, square)),
        ];
        for (depth, pick) in picks {
            commands.spawn((Layer(pick), tilemap(layout, sheet.image.clone(), depth)));
        }
    }
    if progress.frames_to_settle > 0 {
        progress.frames_to_settle -= 1;
        egui.request_repaint();
    }
}

fn tilemap(layout: Layout, sheet: Handle<Image>, depth: Depth) -> TilemapBundle {
    let size = TilemapSize::from(layout.size);
    let pixels = layout.cell_size as f32;
    let tile_size = TilemapTileSize::new(pixels, pixels);
    TilemapBundle {
        grid_size: tile_size.into(),
        size,
        storage: TileStorage::empty(size),
        texture: TilemapTexture::Single(sheet),
        tile_size,
        anchor: TilemapAnchor::TopLeft,
        transform: Transform::from_xyz(0.0, 0.0, depth.z()).with_scale(vec3(
            1.0 / pixels,
            1.0 / pixels,
            1.0,
        )),
        ..default()
    }
}

/// Changes only the tiles that differ, so that painting on a large map stays quick.
fn lay_tiles(
    mut commands: Commands,
    shown: Res<ShownBoard>,
    mut layers: Query<(Entity, Ref<Layer>, &mut TileStorage)>,
    mut tiles: Query<&mut TileTextureIndex>,
    mut laid: Local<Option<crate::battle::Board>>,
) {
    let Some(shown) = shown.contents() else {
        return;
    };
    let level = shown.board.level();
    let map = shown.board.map().deck();
    let is_laid = laid
        .as_ref()
        .is_some_and(|laid| laid.has_same_terrain_and_gravity(&shown.board));
    for (entity, layer, mut storage) in &mut layers {
        if is_laid && !layer.is_added() {
            continue;
        }
        for square in map.squares() {
            // A tilemap counts rows from the bottom.
            let position = TilePos::new(square.x as u32, (map.height() - 1 - square.y) as u32);
            let wanted = layer.0(level, map, square).map(|index| TileTextureIndex(index.into()));
            match (storage.get(&position), wanted) {
                (Some(tile), Some(wanted)) => {
                    if let Ok(mut index) = tiles.get_mut(tile) {
                        index.set_if_neq(wanted);
                    }
                }
                (Some(tile), None) => {
                    commands.entity(tile).despawn();
                    storage.remove(&position);
                }
                (None, Some(texture_index)) => {
                    let tile = TileBundle {
                        position,
                        tilemap_id: TilemapId(entity),
                        texture_index,
                        ..default()
                    };
                    storage.set(&position, commands.spawn((tile, TileOf(entity))).id());
                }
                (None, None) => {}
            }
        }
    }
    if !is_laid {
        *laid = Some(shown.board.clone());
    }
}

/// Despawns a tile with its layer. Tiles are not the layer's children, because children are visited in every frame.
#[derive(Component)]
#[relationship(relationship_target = Tiles)]
struct TileOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = TileOf, linked_spawn)]
struct Tiles(bevy::ecs::entity::EntityHashSet);

/// Places the sky. It fills only the board's space, since every pixel is costly for a software renderer.
fn place_sky(
    shown: Res<ShownBoard>,
    view: Res<BoardView>,
    mut images: ResMut<Assets<Image>>,
    sky: Single<(&mut Sky, &mut Sprite, &mut Transform, &mut Visibility)>,
) {
    let (mut sky, mut sprite, mut transform, mut visibility) = sky.into_inner();
    let wanted = shown.visibility();
    let Some(shown) = shown.contents() else {
        visibility.set_if_neq(wanted);
        return;
    };
    let theme = shown.board.level().header.theme;
    if sky.0 != Some(theme)
        && let Some(picture) = art::sky(theme)
    {
        sky.0 = Some(theme);
        sprite.image = images.add(picture);
    }
    // A sprite that has no picture yet would be plain white.
    visibility.set_if_neq(if sky.0.is_some() {
        wanted
    } else {
        Visibility::Hidden
    });
    let space = Rect::from_corners(view.to_board(view.space.min), view.to_board(view.space.max));
    let whole = images.get(&sprite.image).map_or(Vec2::ONE, Image::size_f32);
    let size = space.size().max(Vec2::splat(0.01));
    sprite.rect = Some(Rect::from_center_size(
        whole / 2.0,
        size * (whole / size).min_element(),
    ));
    sprite.custom_size = Some(size);
    transform.translation = to_world(space.center(), Depth::Sky.z());
}
