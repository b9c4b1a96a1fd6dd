use crate::*;
use bevy_gizmos::{config::DefaultGizmoConfigGroup, prelude::*};

/// The ends of the lines that one frame draws.
fn lines(app: &mut App) -> Vec<Vec3> {
    app.update();
    let handles = app.world().resource::<bevy_gizmos::GizmoHandles>().handles();
    let Some(handle) = handles.values().flatten().next() else { return Vec::new() };
    let assets = app.world().resource::<bevy_asset::Assets<GizmoAsset>>();
    assets.get(handle).unwrap().buffer().list_positions.clone()
}

#[test]
fn outlines_are_drawn_in_pixels_around_the_interpolated_transform() {
    let mut app = app_with(weightless().pixels_per_meter(10.0).origin(Position::new(500.0, 0.0)));
    app.add_plugins(bevy_asset::AssetPlugin::default());
    bevy_asset::AssetApp::init_asset::<GizmoAsset>(&mut app)
        .init_resource::<bevy_gizmos::GizmoHandles>()
        .init_gizmo_group::<DefaultGizmoConfigGroup>();
    let entity = spawn(&mut app, (RigidBody::new(BodyDef::dynamic().linear_velocity([64.0, 0.0])), slab()));
    assert_eq!(lines(&mut app), []);

    app.init_resource::<DebugGizmos>().insert_resource(TimeUpdateStrategy::ManualDuration(STEP / 2));
    let ends = lines(&mut app);
    let center = transform(&mut app, entity).translation;
    assert_eq!((center.x, ends.len()), (5.0, 8));
    for end in ends {
        assert_eq!((end - center).abs(), Vec3::new(100.0, 5.0, 0.0));
    }
}
