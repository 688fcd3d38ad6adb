//! What is painted on the deck: gravity, goals and fog.

use bevy::prelude::*;

use super::contents::{Contents, ShownBoard, Source};
use super::coordinates::centre;
use super::labels::{Label, Side};
use super::picture::to_world;
use super::tiles::TileSheets;
use super::tiling::{self, speckle};
use super::{Depth, Markers, Pen, Picture, Stroke};
use crate::battle::Board;
use crate::game::art::{Cell, Pattern};
use crate::game::details::Details;
use crate::game::egui::Color32;
use crate::game::frame::Phase;
use crate::game::pace::AmbientClock;
use crate::game::settings::Quality;
use crate::game::theme::{self, ACCENT, DIM, LOW_GRAVITY, TEXT, WEIGHTLESS};
use crate::grid::{Area, Square, Terrain};
use crate::level::{Goal, Level, SideId};
use crate::rules::{Decimal, Rules};

pub fn plugin(app: &mut App) {
    let is_new = || resource_changed::<ShownBoard>.or_else(resource_changed::<Quality>);
    let spawn = (
        spawn_goal_props.run_if(is_new().or_else(is_goal_art_awaited)),
        spawn_dust.run_if(is_new()),
    );
    app.add_systems(Update, spawn.in_set(Phase::Stage))
        .add_systems(
            Update,
            (mark_deck, name_zones, mark_fog, animate_dust).in_set(Phase::Act),
        );
}

pub fn gravity_colour(rules: &Rules, g: Decimal) -> Color32 {
    match g {
        _ if rules.is_microgravity(g) => WEIGHTLESS,
        _ if g < rules.low_gravity => LOW_GRAVITY,
        _ if g > rules.low_gravity => ACCENT,
        _ => DIM,
    }
}

/// Returns whether the ground has changed since the last call.
fn has_new_ground(last: &mut Option<Board>, board: &Board) -> bool {
    let is_new = last
        .as_ref()
        .is_none_or(|last| !last.has_same_terrain_and_gravity(board));
    if is_new {
        *last = Some(board.clone());
    }
    is_new
}

fn mark_deck(shown: Res<ShownBoard>, mut markers: Markers, mut last: Local<Option<Board>>) {
    let Some(shown) = shown.contents() else {
        return;
    };
    markers.lay_if(
        has_new_ground(&mut last, &shown.board),
        Depth::Gravity,
        |pen| {
            gravity(pen, shown);
            goals(pen, &shown.board);
        },
    );
}

/// Draws the gravity zones. They have no border, because one would be mistaken for the edge of a move.
fn gravity(pen: &mut Pen, shown: &Contents) {
    let board = &shown.board;
    let rules = &board.level().rules;
    let map = board.map().deck();
    let washes = [
        (WEIGHTLESS, Pattern::Bubbles, 0.3),
        (LOW_GRAVITY, Pattern::Dashes, 0.09),
        (ACCENT, Pattern::Dashes, 0.1),
    ];
    for (colour, pattern, opacity) in washes {
        let is_inside = |square| {
            matches!(map.at(square), Terrain::Floor | Terrain::Dark)
                && gravity_colour(rules, board.gravity(square)) == colour
        };
        pen.region(map.area(), is_inside, pattern, colour, opacity);
    }
}

/// Labels the zones. In a battle the names would compete with the figures, so they appear only when the details are
/// shown.
fn name_zones(shown: Res<ShownBoard>, details: Res<Details>, mut markers: Markers) {
    let is_wanted =
        |contents: &&Contents| details.are_shown() || matches!(contents.source, Source::Level(_));
    if let Some(contents) = shown.contents().filter(is_wanted) {
        markers.lay_if(shown.is_changed(), Depth::Gravity, |pen| {
            zone_names(pen, contents)
        });
    }
}

fn zone_names(pen: &mut Pen, shown: &Contents) {
    let board = &shown.board;
    let rules = &board.level().rules;
    let map = board.map().deck();
    for zone in &shown.zones {
        let is_of_zone =
            |square: &Square| map.at(*square).is_walkable() && board.gravity(*square) == zone.g;
        let squares = || zone.area.within(map.area()).squares().filter(is_of_zone);
        // The name goes on the outer side, where it cannot be mistaken for the name of a room nearer the middle.
        let is_southern = 2 * zone.area.from.y >= map.height();
        let (corner, outward) = match is_southern {
            true => (squares().min_by_key(|square| -square.y), 1.0),
            false => (squares().next(), -1.0),
        };
        let text = format!("{} · {} g", zone.name, zone.g);
        let at = centre(corner.unwrap_or(zone.area.from)) + vec2(1.0, outward);
        pen.label(Label::new(at, Side::On, text, gravity_colour(rules, zone.g)).minor());
    }
}

fn middle(area: Area) -> Vec2 {
    centre(area.from).midpoint(centre(area.to))
}

fn goals(pen: &mut Pen, board: &Board) {
    let mut drawn = Vec::new();
    for (side, goal) in board.level().goals() {
        let Some(area) = goal.area() else { continue };
        // Sides that share an area get one border each, nested.
        let sharers = drawn.iter().filter(|&&other| other == area).count();
        drawn.push(area);
        let rect = Rect::from_corners(centre(area.from), centre(area.to));
        let Rect { min, max } = rect.inflate((0.47 - 0.09 * sharers as f32).max(0.1));
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y), min];
        pen.path(corners, Stroke::thin(theme::side_colour(side)));
        if sharers == 0 {
            pen.fill(area, Pattern::Solid, TEXT, 0.05);
            let name = if matches!(goal, Goal::Reach(_) | Goal::Escape { .. }) {
                "Escape area"
            } else {
                "Control area"
            };
            pen.label(Label::new(middle(area).with_y(rect.max.y), Side::Below, name, TEXT).minor());
        }
    }
}

/// Marks the objects that goals name, so that a player can see before a battle which consoles matter.
pub fn goal_objects(pen: &mut Pen, level: &Level) {
    let mut objects: Vec<_> = level
        .goals()
        .filter_map(|(_, goal)| match goal {
            Goal::Use(object) | Goal::Destroy(object) => Some(object),
            _ => None,
        })
        .collect();
    objects.sort();
    objects.dedup();
    for object in objects.into_iter().map(|id| level.object(id)) {
        pen.frame(Area::around(object.start, 0), Stroke::thin(TEXT));
        pen.label_below(object.start, &object.name, TEXT);
    }
}

/// Draws the border of each side's deployment area, and fills in the floor that `active` may use.
pub fn deployment_areas(pen: &mut Pen, level: &Level, active: Option<SideId>) {
    let others = level.side_ids().filter(|&side| Some(side) != active);
    for side in others.chain(active) {
        let Some(area) = level.side(side).deployment else {
            continue;
        };
        let colour = theme::side_colour(side);
        let is_floor = |square| level.map.at(square).is_walkable();
        if Some(side) == active {
            pen.region(
                area,
                |square| level.can_deploy_on(side, square),
                Pattern::Solid,
                colour,
                0.16,
            );
            pen.outline(area, is_floor, Stroke::bold(colour));
        } else {
            pen.outline(area, is_floor, Stroke::thin(colour).dashed());
        }
    }
}

/// The hatch or command table in the middle of a goal's area.
#[derive(Component)]
struct GoalProp {
    has_stand_in_art: bool,
}

fn is_goal_art_awaited(props: Query<&GoalProp>) -> bool {
    props.iter().any(|prop| prop.has_stand_in_art)
}

fn spawn_goal_props(
    mut commands: Commands,
    shown: Res<ShownBoard>,
    mut sheets: ResMut<TileSheets>,
    mut images: ResMut<Assets<Image>>,
    pieces: Query<Entity, With<GoalProp>>,
) {
    const SHARPEST: u32 = 128;
    for piece in pieces {
        commands.entity(piece).despawn();
    }
    let Some(shown) = shown.contents() else {
        return;
    };
    let level = shown.board.level();
    for (_, goal) in level.goals() {
        let Some(area) = goal.area() else { continue };
        let tile = u32::from(if matches!(goal, Goal::Reach(_) | Goal::Escape { .. }) {
            tiling::HATCH
        } else {
            tiling::COMMAND_TABLE
        });
        let sheet = sheets.get(&mut images, level.header.theme, SHARPEST);
        let corner = uvec2(tile % 8, tile / 8) * sheet.cell_size;
        let width = (centre(area.to) - centre(area.from) + 1.0)
            .min_element()
            .min(2.0);
        let sprite = Sprite {
            image: sheet.image,
            rect: Some(
                URect::from_corners(corner, corner + sheet.cell_size)
                    .as_rect()
                    .inflate(-1.0),
            ),
            custom_size: Some(Vec2::splat(width * 0.9)),
            ..default()
        };
        commands.spawn((
            GoalProp {
                has_stand_in_art: sheet.cell_size != SHARPEST,
            },
            sprite,
            Transform::from_translation(to_world(middle(area), Depth::Goals.z())),
        ));
    }
}

fn mark_fog(shown: Res<ShownBoard>, mut markers: Markers) {
    let Some(contents) = shown.contents() else {
        return;
    };
    let Some(in_sight) = &contents.in_sight else {
        return;
    };
    let map = contents.board.map();
    let is_seen = |square| map.contains(square) && in_sight[map.index(square)];
    let is_fogged = |square: Square| match map.at(square) {
        // A wall is never in sight itself, so it is shown if the floor beside it is.
        Terrain::Wall => !square.neighbours().any(is_seen),
        Terrain::Void => false,
        _ => !is_seen(square),
    };
    markers.lay_if(shown.is_changed(), Depth::Fog, |pen| {
        pen.region(
            map.area(),
            is_fogged,
            Pattern::Fog,
            Color32::from_rgb(215, 228, 255),
            1.0,
        );
    });
}

/// A speck of dust that hangs in weightless air.
#[derive(Component)]
struct DustParticle(Square);

fn spawn_dust(
    mut commands: Commands,
    shown: Res<ShownBoard>,
    quality: Res<Quality>,
    motes: Query<Entity, With<DustParticle>>,
    mut last: Local<Option<Board>>,
) {
    const MOST: usize = 300;
    let board = shown
        .contents()
        .map(|shown| &shown.board)
        .filter(|_| *quality == Quality::Rich);
    if board.is_some_and(|board| !has_new_ground(&mut last, board)) {
        return;
    }
    for mote in motes {
        commands.entity(mote).despawn();
    }
    let Some(board) = board else {
        *last = None;
        return;
    };
    let map = board.map().deck();
    let has_mote = |&square: &Square| {
        speckle(square).is_multiple_of(3)
            && map.at(square).is_walkable()
            && board.is_weightless(square)
    };
    for square in map.squares().filter(has_mote).take(MOST) {
        let picture = Picture::new(Cell::GLOW, centre(square), 0.2).tinted(WEIGHTLESS);
        commands.spawn((DustParticle(square), picture.at_depth(Depth::Gravity)));
    }
}

fn animate_dust(ambient_clock: Res<AmbientClock>, mut motes: Query<(&DustParticle, &mut Picture)>) {
    for (&DustParticle(square), mut picture) in &mut motes {
        let phase = (speckle(square) % 628) as f32 / 10.0;
        let time = ambient_clock.seconds;
        picture.at = centre(square)
            + vec2((phase + time * 0.7).sin(), (phase * 1.7 + time * 0.5).cos()) * 0.4;
    }
}
