//! Adds Bevy's renderer in steps that are each too short to hold up the page.

use bevy::core_pipeline::CorePipelinePlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::sprite_render::SpriteRenderPlugin;
use wasm_bindgen::prelude::*;
use wgpu::SurfaceTarget;
use wgpu::naga::front::wgsl;
use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::web_sys::HtmlCanvasElement;

use crate::game::platform::opengl;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    fn element(id: &str) -> HtmlCanvasElement;
}

/// A browser compiles each function when it is first called, and optimises it once it has run for a while. The first
/// five steps make it do that for the code that reads shaders, which would otherwise take a fifth of a second at once.
pub const STEPS: [fn(&mut App); 8] = [
    warm_up_regexes,
    warm_up_regexes,
    warm_up_regexes,
    warm_up_shader_parser,
    |_| _ = Shader::from_wgsl(SAMPLE_SHADER, "sample"),
    add_renderer,
    |app| _ = app.add_plugins(CorePipelinePlugin),
    |app| _ = app.add_plugins(SpriteRenderPlugin),
];

const SAMPLE_SHADER: &str = "
    struct Tint { colour: vec4<f32> }
    @group(0) @binding(0) var<uniform> tint: Tint;
    @group(0) @binding(1) var picture: texture_2d<f32>;
    @group(0) @binding(2) var smoothing: sampler;
    @fragment fn fragment(@location(0) at: vec2<f32>) -> @location(0) vec4<f32> {
        let colour = textureSample(picture, smoothing, at);
        if colour.a < 0.5 { return max(colour, vec4(0.0)); }
        return colour * tint.colour;
    }";

/// Bevy compiles fourteen patterns like this one when it is given its first shader.
fn warm_up_regexes(_: &mut App) {
    regex::Regex::new(r"^\s*#\s*(\w+)\s*(\w+)?").expect("the pattern is valid");
}

fn warm_up_shader_parser(_: &mut App) {
    let module = wgsl::parse_str(SAMPLE_SHADER).expect("the sample can be parsed");
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
    validator.validate(&module).expect("the sample is valid");
}

/// Bevy would open WebGL itself as soon as this task ended, and would fail, because only `App::run` gives it the canvas.
fn add_renderer(app: &mut App) {
    let canvas = SurfaceTarget::Canvas(element("game"));
    let render_creation =
        opengl::open(app, Some(canvas), |_| true).expect("WebGL2 could not be opened");
    app.add_plugins(RenderPlugin {
        render_creation,
        ..default()
    });
}
