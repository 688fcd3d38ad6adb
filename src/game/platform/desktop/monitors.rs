//! Keeps the window open when its monitor is unplugged or switched off.

use bevy::prelude::*;
use bevy::window::OnMonitor;

/// Bevy 0.19 makes a window belong to its monitor, and despawns the two together. Nothing here needs that link.
pub fn plugin(app: &mut App) {
    app.add_observer(|link: On<Insert, OnMonitor>, mut commands: Commands| {
        commands.entity(link.entity).try_remove::<OnMonitor>();
    });
}

#[cfg(test)]
mod tests {
    use bevy::window::Monitor;

    use super::*;

    fn quits_when_its_monitor_goes(mut app: App) -> bool {
        app.add_plugins(WindowPlugin::default()).update();
        let world = app.world_mut();
        let monitor = world.spawn(Monitor {
            name: None,
            physical_height: 720,
            physical_width: 1280,
            physical_position: IVec2::ZERO,
            refresh_rate_millihertz: None,
            scale_factor: 1.0,
            video_modes: Vec::new(),
        });
        let monitor = monitor.id();
        let mut windows = world.query_filtered::<Entity, With<Window>>();
        let window = windows.single(world).unwrap();
        world.entity_mut(window).insert(OnMonitor(monitor));
        app.update();
        app.world_mut().despawn(monitor);
        app.update();
        app.should_exit().is_some()
    }

    #[test]
    fn the_window_outlasts_its_monitor() {
        assert!(
            quits_when_its_monitor_goes(App::new()),
            "Bevy no longer needs this plugin"
        );
        let mut app = App::new();
        app.add_plugins(plugin);
        assert!(!quits_when_its_monitor_goes(app));
    }
}
