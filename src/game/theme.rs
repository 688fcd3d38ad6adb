//! The one theme of every panel.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use super::egui::{
    Color32, Context, CornerRadius, FontId, Frame, Pos2, Stroke, TextStyle, Theme, Vec2, vec2,
};
use crate::level::SideId;

pub const SPACE: Color32 = Color32::from_rgb(7, 11, 20);
pub const PANEL: Color32 = Color32::from_rgb(14, 21, 35);
pub const RAISED: Color32 = Color32::from_rgb(27, 39, 60);
pub const HOVERED: Color32 = Color32::from_rgb(40, 58, 88);
pub const EDGE: Color32 = Color32::from_rgb(47, 66, 97);
pub const TEXT: Color32 = Color32::from_rgb(224, 233, 246);
pub const DIM: Color32 = Color32::from_rgb(146, 163, 190);
/// The colour of anything that a house rule does.
pub const RULE: Color32 = Color32::from_rgb(222, 170, 255);
pub const ACCENT: Color32 = Color32::from_rgb(255, 176, 84);
pub const GOOD: Color32 = Color32::from_rgb(112, 226, 170);
pub const BAD: Color32 = Color32::from_rgb(255, 104, 104);
pub const WEIGHTLESS: Color32 = Color32::from_rgb(176, 140, 255);
pub const SMOKE: Color32 = Color32::from_rgb(205, 213, 224);
pub const LOW_GRAVITY: Color32 = Color32::from_rgb(90, 210, 215);

pub trait Faded {
    fn faded(self, opacity: f32) -> Self;
}

impl Faded for Color32 {
    /// Fades a colour. Bevy blends in linear light, where egui's own fading turns a tint into a shadow. So this returns
    /// the colour that looks as an ordinary blend would, over something as dark as the deck.
    fn faded(self, opacity: f32) -> Self {
        const DECK: [f32; 3] = [0.07, 0.11, 0.18];
        let opacity = opacity.clamp(0.0, 1.0);
        let gamma = 2.2;
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            let behind = DECK[channel] * (1.0 - opacity);
            let blended = (f32::from(self[channel]) / 255.0 * opacity + behind).powf(gamma);
            (255.0 * (blended - behind.powf(gamma)).max(0.0).powf(gamma.recip())).round() as u8
        });
        let alpha = (255.0 * (1.0 - (1.0 - opacity).powf(gamma))).round() as u8;
        Self::from_rgba_premultiplied(red, green, blue, alpha)
    }
}

pub fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn side_colour(side: SideId) -> Color32 {
    rgb(side.colour())
}

/// The outline that marks a side.
pub fn side_shape(side: SideId, centre: Pos2, radius: f32) -> Vec<Pos2> {
    let up = -FRAC_PI_2;
    let shapes = [
        (24, 0.0, 1.0),
        (4, FRAC_PI_4, 1.25),
        (3, up, 1.3),
        (4, 0.0, 1.2),
        (6, 0.0, 1.1),
        (3, -up, 1.3),
        (5, up, 1.12),
        (6, up, 1.1),
    ];
    let (corners, turn, stretch) = shapes[side.index() % shapes.len()];
    (0..corners)
        .map(|corner| {
            centre + Vec2::angled(turn + TAU * corner as f32 / corners as f32) * radius * stretch
        })
        .collect()
}

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(8)
}

/// A box that floats over a screen.
pub fn card() -> Frame {
    Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.0, EDGE))
        .corner_radius(8)
        .inner_margin(16)
}

pub fn install(ctx: &Context) {
    super::os::borrow_missing_letters(ctx);
    ctx.set_theme(Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 12.0),
            (TextStyle::Heading, 22.0),
        ];
        style
            .text_styles
            .extend(sizes.map(|(text, size)| (text, font(size))));
        style
            .text_styles
            .insert(TextStyle::Monospace, FontId::monospace(12.5));
        style.spacing.item_spacing = vec2(7.0, 5.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.scroll = super::egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.15;
        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = SPACE;
        visuals.faint_bg_color = Color32::from_rgb(19, 28, 45);
        visuals.weak_text_color = Some(DIM.lerp_to_gamma(PANEL, 0.4));
        visuals.window_stroke = Stroke::new(1.0, EDGE);
        visuals.selection.bg_fill = Color32::from_rgb(104, 68, 28);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 226, 186));
        // A blinking cursor would keep the window redrawing for ever.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        for (state, fill, edge) in [
            (&mut widgets.noninteractive, PANEL, EDGE),
            (&mut widgets.inactive, RAISED, RAISED),
            (&mut widgets.hovered, HOVERED, DIM),
            (&mut widgets.active, HOVERED, ACCENT),
            (&mut widgets.open, HOVERED, EDGE),
        ] {
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
            state.bg_stroke = Stroke::new(1.0, edge);
            state.fg_stroke.color = TEXT;
            state.corner_radius = CornerRadius::same(4);
        }
    });
}
