//! Pan, zoom and shake, and where the board lies in the window.

use bevy::camera::ScalingMode;
use bevy::prelude::*;

use super::contents::ShownBoard;
use super::coordinates::{centre, square_at};
use super::picture::to_world;
use crate::game::commands::{Command, Input};
use crate::game::egui::{self, Order, Popup, Pos2, Sense, Ui};
use crate::game::frame::{Egui, Phase, frame_seconds};
use crate::game::settings::Settings;
use crate::grid::{Area, Map, Square};

/// The limits on the width of a square, in points.
const SMALLEST_SQUARE: f32 = 12.0;
const LARGEST_SQUARE: f32 = 128.0;
const LARGEST_FITTED_SQUARE: f32 = 72.0;

/// Where the player, or the battle, has asked to look.
#[derive(Resource, Default)]
pub struct BoardCamera {
    /// The width of a square, or `None` to fit the map to the space.
    zoom: Option<f32>,
    /// The place on the map that is to be in the middle of the space.
    centre: Vec2,
    /// A square that must be brought into view.
    sought: Option<Square>,
    /// Where the camera is at present, as it moves towards that place.
    now: Option<CameraPose>,
    /// Whether the camera shows the whole map, however small that makes it, and cannot be steered.
    pub is_overview: bool,
    /// An area to zoom in on. While it is set, it overrides the other fields.
    pub close_up: Option<Rect>,
    /// How far the camera shakes, in squares.
    shake: f32,
}

#[derive(Clone, Copy, PartialEq)]
struct CameraPose {
    centre: Vec2,
    square: f32,
}

impl BoardCamera {
    pub fn overview() -> Self {
        Self {
            is_overview: true,
            ..default()
        }
    }

    pub fn seek(&mut self, square: Square) {
        self.sought = Some(square);
    }

    pub fn shake(&mut self, squares: f32) {
        self.shake = self.shake.max(squares);
    }

    /// Keeps the map in view, and returns where the camera should be.
    fn settle(&mut self, space: Vec2, map: Vec2, pixels_per_point: f32) -> CameraPose {
        if let Some(area) = self.close_up {
            let square = (space / area.size()).min_element();
            return CameraPose {
                centre: area.center(),
                square: square.clamp(SMALLEST_SQUARE, LARGEST_FITTED_SQUARE),
            };
        }
        let smallest = if self.is_overview {
            1.0
        } else {
            SMALLEST_SQUARE
        };
        // Half a square is left for the heads of those on the top row.
        let fitted = (space / (map + vec2(0.2, 1.0)))
            .min_element()
            .clamp(smallest, LARGEST_FITTED_SQUARE);
        // Whole pixels keep the tiles crisp.
        let square = (self.zoom.unwrap_or(fitted) * pixels_per_point)
            .floor()
            .max(1.0)
            / pixels_per_point;
        let half = space / square / 2.0;
        if let Some(sought) = self.sought.take() {
            let slack = (half - 2.5).max(Vec2::ZERO);
            self.centre = self
                .centre
                .clamp(centre(sought) - slack, centre(sought) + slack);
        }
        let overshoot = if self.zoom.is_some() { 3.0 } else { 0.0 };
        let margin = (half - overshoot).clamp(Vec2::ZERO, map / 2.0);
        self.centre = self.centre.clamp(margin, map - margin);
        CameraPose {
            centre: self.centre,
            square,
        }
    }
}

/// Where the board was last drawn, in egui's points.
#[derive(Resource)]
pub struct BoardView {
    pub space: egui::Rect,
    /// The map's top left corner.
    pub corner: Pos2,
    /// The width of a square.
    pub square: f32,
    pub hovered: Option<Square>,
    is_claimed: bool,
    is_showing: bool,
}

impl Default for BoardView {
    fn default() -> Self {
        Self {
            space: egui::Rect::ZERO,
            corner: Pos2::ZERO,
            square: 1.0,
            hovered: None,
            is_claimed: false,
            is_showing: false,
        }
    }
}

impl BoardView {
    pub fn is_showing(&self) -> bool {
        self.is_showing
    }

    pub(super) fn claim(&mut self, ui: &mut Ui) {
        self.space = ui.available_rect_before_wrap();
        ui.allocate_rect(self.space, Sense::hover());
        self.is_claimed = true;
    }

    pub(super) fn take_claim(&mut self) -> bool {
        self.is_showing = std::mem::take(&mut self.is_claimed);
        self.is_showing
    }

    pub fn to_screen(&self, place: Vec2) -> Pos2 {
        self.corner + egui::vec2(place.x, place.y) * self.square
    }

    pub fn to_board(&self, point: Pos2) -> Vec2 {
        from_egui(point - self.corner) / self.square
    }

    /// Returns the part of the map that is on screen.
    pub fn showing(&self, map: &Map) -> Area {
        let [from, to] =
            [self.space.min, self.space.max].map(|corner| square_at(self.to_board(corner)));
        Area { from, to }.within(map.area())
    }

    /// Returns the pointer's position, if it is on the board and no panel lies over it.
    fn pointer(&self, ctx: &egui::Context) -> Option<Pos2> {
        // This position outlasts a finger for the frame in which it is lifted.
        let pointer = ctx.pointer_interact_pos()?;
        let is_under_panel = ctx
            .layer_id_at(pointer)
            .is_some_and(|layer| layer.order != Order::Background);
        let is_busy = Popup::is_any_open(ctx) || ctx.egui_is_using_pointer();
        (self.is_showing && self.space.contains(pointer) && !is_under_panel && !is_busy)
            .then_some(pointer)
    }
}

fn from_egui(vector: egui::Vec2) -> Vec2 {
    vec2(vector.x, vector.y)
}

/// A system that reads [`BoardView::hovered`] in [`Phase::Point`] must run after this set.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hover;

pub fn plugin(app: &mut App) {
    app.init_resource::<BoardCamera>()
        .init_resource::<BoardView>()
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((Camera2d, Msaa::Off));
        })
        .add_systems(Update, (hover, steer).in_set(Hover).in_set(Phase::Point))
        .add_systems(Update, (aim, project).chain().in_set(Phase::Camera));
}

fn hover(egui: Res<Egui>, input: Res<Input>, shown: Res<ShownBoard>, mut view: ResMut<BoardView>) {
    let square = view
        .pointer(&egui)
        .filter(|_| !input.is_pointer_hidden)
        .map(|pointer| square_at(view.to_board(pointer)));
    view.hovered = square.filter(|&square| {
        shown
            .contents()
            .is_some_and(|shown| shown.board.map().contains(square))
    });
}

fn steer(
    egui: Res<Egui>,
    view: Res<BoardView>,
    mut input: ResMut<Input>,
    mut camera: ResMut<BoardCamera>,
) {
    if camera.is_overview || !view.is_showing {
        return;
    }
    let pointer = view.pointer(&egui);
    let size = camera.zoom.unwrap_or(view.square);
    let keys = f32::from(input.take(Command::ZoomIn)) - f32::from(input.take(Command::ZoomOut));
    let notches = keys + pointer.map_or(0.0, |_| input.wheel.clamp(-5.0, 5.0));
    let pinch = egui
        .multi_touch()
        .filter(|pinch| !input.is_covered && view.space.contains(pinch.start_pos));
    let factor = 1.2_f32.powf(notches) * pinch.map_or(1.0, |pinch| pinch.zoom_delta);
    if factor != 1.0 {
        let zoomed = (size * factor).clamp(SMALLEST_SQUARE, LARGEST_SQUARE);
        // The square under the pointer stays under it during a zoom.
        let anchor = pinch
            .map(|pinch| pinch.center_pos)
            .or(pointer.filter(|_| keys == 0.0))
            .unwrap_or(view.space.center());
        let anchor = from_egui(anchor - view.space.center());
        camera.centre += anchor / size - anchor / zoomed;
        camera.zoom = Some(zoomed);
        camera.now = None;
    }

    let is_dragging = input.is_held(Command::Drag) && !input.pressed.contains(&Command::Drag);
    let dragged = match pinch {
        Some(pinch) => from_egui(pinch.translation_delta),
        None if is_dragging && pointer.is_some() => {
            from_egui(egui.input(|input| input.pointer.delta()))
        }
        None => Vec2::ZERO,
    };
    if dragged != Vec2::ZERO {
        let size = *camera.zoom.get_or_insert(size);
        camera.centre -= dragged / size;
        camera.now = None;
    }
    if input.take(Command::Fit) {
        camera.zoom = None;
    }
}

pub(super) fn aim(
    egui: Res<Egui>,
    shown: Res<ShownBoard>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut camera: ResMut<BoardCamera>,
    mut view: ResMut<BoardView>,
) {
    /// How quickly the camera approaches its goal, and how quickly a shake dies away.
    const EASING_RATE: f32 = 9.0;
    let Some(shown) = shown.contents() else {
        camera.now = None;
        return;
    };
    let map = shown.board.map();
    let scale = egui.pixels_per_point();
    let space = from_egui(view.space.size()).max(Vec2::ONE);
    let goal = camera.settle(space, vec2(map.width() as f32, map.height() as f32), scale);
    let left = (-EASING_RATE * frame_seconds(&time)).exp();
    let eased = camera
        .now
        .filter(|_| !settings.reduced_motion && !camera.is_overview)
        .map(|now| CameraPose {
            centre: goal.centre.lerp(now.centre, left),
            square: goal.square.lerp(now.square, left),
        });
    let is_far = |shot: &CameraPose| {
        shot.centre.distance(goal.centre) > 0.03 || (shot.square - goal.square).abs() > 0.1
    };
    let shot = eased.filter(is_far).unwrap_or(goal);
    camera.now = Some(shot);
    if settings.reduced_motion || camera.shake < 0.01 {
        camera.shake = 0.0;
    }
    let jolt = Vec2::from_angle(time.elapsed_secs_wrapped() * 97.0) * camera.shake;
    camera.shake *= left;
    if shot != goal || jolt != Vec2::ZERO {
        egui.request_repaint();
    }
    let offset = (shot.centre + jolt) * shot.square;
    view.corner = ((view.space.center() - egui::vec2(offset.x, offset.y)) * scale).round() / scale;
    view.square = shot.square;
}

/// Positions Bevy's camera, which covers the whole window, including the parts under the panels.
fn project(
    egui: Res<Egui>,
    view: Res<BoardView>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    let window = egui.viewport_rect();
    let Vec2 {
        x: width,
        y: height,
    } = (from_egui(window.size()) / view.square).max(Vec2::ONE);
    transform.translation = to_world(view.to_board(window.center()), 0.0);
    if let Projection::Orthographic(flat) = &mut *projection {
        flat.scaling_mode = ScalingMode::Fixed { width, height };
    }
}
