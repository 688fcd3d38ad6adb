//! Bevy's renderer, with OpenGL for machines whose GPU has no Vulkan.

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use wgpu::{Backends, DeviceType, Instance, InstanceDescriptor};

use super::ending;
use crate::game::platform::opengl;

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
        opengl::open(app, None, |_| true).unwrap_or_else(|| ending::cannot_open(ending::NO_ADAPTER))
    } else {
        opengl::open(app, None, is_hardware).unwrap_or_else(native)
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
