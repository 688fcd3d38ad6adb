//! Opens OpenGL or WebGL for Bevy's renderer.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::RenderCreation;
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{
    Backends, DeviceDescriptor, Instance, InstanceDescriptor, RequestAdapterOptions, SurfaceTarget,
};

/// Opens OpenGL on the window's display. Bevy itself would open it without naming the display, and then could not draw
/// to a window. A browser must give its canvas, because WebGL has no adapter without one.
pub fn open(
    app: &App,
    canvas: Option<SurfaceTarget>,
    will_do: fn(&wgpu::Adapter) -> bool,
) -> Option<RenderCreation> {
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
    let surface = canvas.and_then(|canvas| instance.create_surface(canvas).ok());
    let options = RequestAdapterOptions {
        compatible_surface: surface.as_ref(),
        ..default()
    };
    let adapter = block_on(instance.request_adapter(&options))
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
