//! Spreads the start of the game over several frames, so that the page is never held up for long.
//!
//! Bevy would run the start-up systems, prepare every schedule and start the renderer all in its first frame.

use bevy::app::MainScheduleOrder;
use bevy::core_pipeline::tonemapping::prepare_view_tonemapping_pipelines;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleCleanupPolicy, ScheduleLabel};
use bevy::prelude::*;
use bevy::render::{Render, RenderApp, RenderScheduleOrder};
use bevy::time::TimeReceiver;
use bevy::window::RequestRedraw;
use web_time::{Duration, Instant};

/// A frame whose update takes longer than this, as when a screen first opens, is drawn in a task of its own.
const LONG_UPDATE: Duration = Duration::from_millis(35);

/// One piece of the start is done in each frame. This resource is removed after the last.
#[derive(Resource)]
struct Staging {
    /// The pieces that are left, with the next one last.
    left: Vec<Stage>,
    /// The schedules of an ordinary frame, which Bevy does not run until the pieces are done.
    main: Vec<InternedScheduleLabel>,
    render: Vec<InternedScheduleLabel>,
}

#[derive(Resource)]
struct FrameStart(Instant);

#[derive(Clone, Copy)]
enum Stage {
    /// The frame is left to Bevy, which finishes its plugins.
    Wait,
    PrepareMain(InternedScheduleLabel),
    RunMain(InternedScheduleLabel),
    /// The first extraction also starts the renderer.
    ExtractWithoutCameras,
    PrepareRender,
    /// With no camera, this runs the renderer's systems for the first time but builds no shader.
    RunRender,
    Extract,
}

/// This must be added after every other plugin, because those may add schedules to the frame.
pub fn plugin(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    let main = std::mem::take(&mut order.labels);
    let startup = std::mem::take(&mut order.startup_labels);
    let first_frame = main
        .iter()
        .flat_map(|&label| [Stage::PrepareMain(label), Stage::RunMain(label)]);
    let stages = [Stage::Wait]
        .into_iter()
        .chain(startup.into_iter().map(Stage::RunMain))
        .chain(first_frame)
        .chain([
            Stage::ExtractWithoutCameras,
            Stage::PrepareRender,
            Stage::RunRender,
            Stage::Extract,
        ]);
    let left = stages.rev().collect();

    let renderer = app.sub_app_mut(RenderApp);
    let render = std::mem::take(
        &mut renderer
            .world_mut()
            .resource_mut::<RenderScheduleOrder>()
            .labels,
    );
    let mut extract = renderer
        .take_extract()
        .expect("the renderer extracts each frame");
    renderer.set_extract(move |main, render| {
        if main.contains_resource::<Staging>() {
            next_stage(main, render, &mut extract);
        } else {
            extract(main, render);
            if main.resource::<FrameStart>().0.elapsed() > LONG_UPDATE {
                postpone_drawing(main, render);
            }
        }
    });
    app.insert_resource(Staging { left, main, render })
        .insert_resource(FrameStart(Instant::now()))
        .add_systems(First, |mut start: ResMut<FrameStart>| {
            start.0 = Instant::now()
        });
}

/// Leaves the drawing of the frame that has just been extracted to the page's next task.
fn postpone_drawing(main: &mut World, render: &mut World) {
    let staging = Staging {
        left: Vec::new(),
        main: std::mem::take(&mut main.resource_mut::<MainScheduleOrder>().labels),
        render: std::mem::take(&mut render.resource_mut::<RenderScheduleOrder>().labels),
    };
    main.insert_resource(staging);
    main.write_message(RequestRedraw);
}

/// Bevy would build a tone-mapping shader, which is slow, though the camera never uses it.
fn drop_tonemapping(render: &mut World) {
    render.schedule_scope(Render, |world, schedule| {
        let policy = ScheduleCleanupPolicy::RemoveSystemsOnly;
        schedule
            .remove_systems_in_set(prepare_view_tonemapping_pipelines, world, policy)
            .expect("Bevy prepares tone mapping in this schedule");
    });
}

fn set_cameras_active(main: &mut World, is_active: bool) {
    for mut camera in main.query::<&mut Camera>().iter_mut(main) {
        camera.is_active = is_active;
    }
}

fn next_stage(main: &mut World, render: &mut World, extract: impl FnOnce(&mut World, &mut World)) {
    let prepare = |world: &mut World, label| {
        // A schedule that is missing needs no preparing, and one that is faulty says so when it runs.
        _ = world.try_schedule_scope(label, |world, schedule| _ = schedule.initialize(world));
    };
    match main.resource_mut::<Staging>().left.pop() {
        Some(Stage::Wait) => {}
        Some(Stage::PrepareMain(label)) => prepare(main, label),
        Some(Stage::RunMain(label)) => _ = main.try_run_schedule(label),
        Some(Stage::ExtractWithoutCameras) => {
            set_cameras_active(main, false);
            extract(main, render);
            set_cameras_active(main, true);
        }
        Some(Stage::RunRender) => render.run_schedule(Render),
        Some(Stage::Extract) => extract(main, render),
        Some(Stage::PrepareRender) => {
            drop_tonemapping(render);
            prepare(render, Render.intern());
        }
        // The renderer now draws the frame that was extracted, and every later frame is an ordinary one.
        None => {
            let staging = main
                .remove_resource::<Staging>()
                .expect("the start is being staged");
            main.resource_mut::<MainScheduleOrder>().labels = staging.main;
            render.resource_mut::<RenderScheduleOrder>().labels = staging.render;
        }
    }
    // The renderer sends the time of each frame, and panics if nothing has taken the earlier ones.
    _ = main.resource::<TimeReceiver>().0.try_recv();
    main.write_message(RequestRedraw);
}
