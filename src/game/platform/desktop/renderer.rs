//! Bevy's renderer, with OpenGL for machines whose GPU has no Vulkan.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{Backends, DeviceDescriptor, DeviceType, Instance, InstanceDescriptor};

use super::ending;

/// Takes the place of `RenderPlugin`, after the event loop has been made.
pub fn plugin(app: &mut App) {
    let native = Backends::from_env().unwrap_or(Backends::all()) & Backends::PRIMARY;
    let probe = Instance::new(InstanceDescriptor {
        backends: native,
        ..InstanceDescriptor::new_without_display_handle()
    });
    let adapters = block_on(probe.enumerate_adapters(native));
    // OpenGL is hidden from Bevy here, because Bevy would prefer it to a software Vulkan and then fail to draw with it.
    let native = || {
        RenderCreation::from(WgpuSettings {
            backends: Some(native),
            ..default()
        })
    };
    let render_creation = if adapters.iter().any(is_hardware) {
        native()
    } else if adapters.is_empty() {
        opengl(app, |_| true).unwrap_or_else(|| ending::cannot_open(ending::NO_ADAPTER))
    } else {
        opengl(app, is_hardware).unwrap_or_else(native)
    };
    // Frames are drawn only when something asks for one, so each frame must be complete.
    app.add_plugins(RenderPlugin {
        render_creation,
        synchronous_pipeline_compilation: true,
        ..default()
    });
}

fn is_hardware(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type != DeviceType::Cpu
}

/// Opens OpenGL on the window's display. Bevy itself would open it without naming the display, and then could not draw
/// to a window.
fn opengl(app: &App, will_do: fn(&wgpu::Adapter) -> bool) -> Option<RenderCreation> {
    let display = Box::new(
        app.world()
            .get_resource::<DisplayHandleWrapper>()?
            .0
            .clone(),
    );
    let instance = Instance::new(InstanceDescriptor {
        backends: Backends::GL,
        ..InstanceDescriptor::new_with_display_handle(display)
    });
    let adapter = block_on(instance.request_adapter(&default()))
        .ok()
        .filter(will_do)?;
    let wanted = DeviceDescriptor {
        required_limits: adapter.limits(),
        ..default()
    };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
