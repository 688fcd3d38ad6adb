//! Bevy's renderer, with OpenGL for machines that have no Vulkan.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
use bevy::render::settings::RenderCreation;
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{Backends, DeviceDescriptor, Instance, InstanceDescriptor};

/// Takes the place of `RenderPlugin`, after the event loop has been made.
pub fn plugin(app: &mut App) {
    let native = Backends::from_env().unwrap_or(Backends::all()) & Backends::PRIMARY;
    let probe = Instance::new(InstanceDescriptor {
        backends: native,
        ..InstanceDescriptor::new_without_display_handle()
    });
    let has_native = !block_on(probe.enumerate_adapters(native)).is_empty();
    let render_creation =
        if has_native { RenderCreation::default() } else { opengl(app).expect("no graphics adapter") };
    // Frames are drawn only when something asks for one, so each must be whole.
    app.add_plugins(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
}

/// Left to itself, Bevy opens OpenGL without naming the display, and then cannot draw to a window.
fn opengl(app: &App) -> Option<RenderCreation> {
    let display = Box::new(app.world().get_resource::<DisplayHandleWrapper>()?.0.clone());
    let instance = Instance::new(InstanceDescriptor {
        backends: Backends::GL,
        ..InstanceDescriptor::new_with_display_handle(display)
    });
    let adapter = block_on(instance.request_adapter(&default())).ok()?;
    let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
