//! Provides the SVG canvas, colours and font that the charts and maps share.

use maud::{Markup, PreEscaped};
use plotters::prelude::*;

pub const PANEL: RGBColor = RGBColor(14, 21, 35);
pub const EDGE: RGBColor = RGBColor(47, 66, 97);
pub const TEXT: RGBColor = RGBColor(224, 233, 246);
pub const DIM: RGBColor = RGBColor(146, 163, 190);
pub const ACCENT: RGBColor = RGBColor(255, 176, 84);

pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;

pub type DrawResult = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub fn rgb([red, green, blue]: [u8; 3]) -> RGBColor {
    RGBColor(red, green, blue)
}

pub fn font(colour: &RGBColor) -> TextStyle<'static> {
    let mut style = TextStyle::from(("sans-serif", 16).into_font());
    style.color = colour.to_backend_color();
    style
}

pub fn svg(size: (u32, u32), draw: impl FnOnce(&Canvas) -> DrawResult) -> Markup {
    let mut text = String::new();
    let canvas = SVGBackend::with_string(&mut text, size).into_drawing_area();
    draw(&canvas)
        .and_then(|()| canvas.present())
        .expect("drawing into a string cannot fail");
    drop(canvas);
    PreEscaped(text)
}
