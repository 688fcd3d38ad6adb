//! The canvas of a web page. `web/site/page.js` is the page's side of this.

mod renderer;
mod staged_start;

use bevy::app::PluginGroupBuilder;
use bevy::core_pipeline::CorePipelinePlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::sprite_render::SpriteRenderPlugin;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use wasm_bindgen::prelude::*;

use super::build_step::BuildStep;
use crate::game::frame::{Phase, WindowTitle};
use crate::game::screens::receive::Received;

mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./page.js")]
    extern "C" {
        /// Tells the player that the game has stopped, and why.
        pub fn fail(cause: &str);
        #[wasm_bindgen(js_name = setWaker)]
        pub fn set_waker(wake: JsValue);
        #[wasm_bindgen(js_name = showGame)]
        pub fn show_game();
        #[wasm_bindgen(js_name = setTitle)]
        pub fn set_title(title: &str);
        pub async fn sleep(milliseconds: f64);

        /// A link from the address bar, or a file that the player has imported.
        pub type Arrival;
        #[wasm_bindgen(js_name = takeReceived)]
        pub fn take_received() -> Option<Arrival>;
        #[wasm_bindgen(method, getter)]
        pub fn name(this: &Arrival) -> String;
        #[wasm_bindgen(method, getter)]
        pub fn bytes(this: &Arrival) -> Vec<u8>;
    }
}

pub use self::js::show_game as first_picture_drawn;
pub use self::renderer::STEPS as RENDERER_STEPS;
pub use self::staged_start::plugin as finish;

pub fn window() -> Window {
    Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    }
}

pub fn adjust(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins
        .disable::<bevy::app::PanicHandlerPlugin>()
        .disable::<RenderPlugin>()
        .disable::<CorePipelinePlugin>()
        .disable::<SpriteRenderPlugin>()
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, let_page_wake_game)
        .add_systems(Update, pass_on_arrivals.before(Phase::Begin))
        .add_systems(
            Update,
            (|title: Res<WindowTitle>| js::set_title(&title.0)).after(Phase::End),
        )
        .insert_resource(RenderErrorHandler(|error, _, _| {
            js::fail(&format!(
                "the picture could not be drawn ({:?}: {})",
                error.ty, error.description
            ));
            RenderErrorPolicy::StopRendering
        }));
}

/// Returns at once. Each step is a task of its own, and then the browser runs the frames.
pub fn build_and_run(steps: Vec<BuildStep>) -> Result<(), String> {
    std::panic::set_hook(Box::new(|panic| js::fail(&panic.to_string())));
    wasm_bindgen_futures::spawn_local(async {
        let mut app = App::new();
        for step in steps {
            js::sleep(0.0).await;
            step(&mut app);
        }
        js::sleep(0.0).await;
        app.run();
    });
    Ok(())
}

fn pass_on_arrivals(mut received: MessageWriter<Received>) {
    while let Some(arrival) = js::take_received() {
        received.write(Received {
            name: arrival.name(),
            bytes: arrival.bytes(),
        });
    }
}

fn let_page_wake_game(proxy: Res<EventLoopProxyWrapper>) {
    let proxy = (**proxy).clone();
    // Sending fails only if the game has stopped.
    let wake = move || _ = proxy.send_event(WinitUserEvent::WakeUp);
    js::set_waker(Closure::<dyn Fn()>::new(wake).into_js_value());
}
