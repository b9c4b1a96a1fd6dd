use crate::*;
use bevy_asset::{AssetPath, LoadFromPath, UntypedHandle};
use bevy_ecs::reflect::{AppTypeRegistry, ReflectComponent};
use bevy_reflect::GetPath;
use bevy_world_serialization::{DynamicWorldBuilder, serde::WorldDeserializer};
use box2d::{ChainDef, RevoluteJointDef};
use serde::de::DeserializeSeed;

/// Written by the first release with reflection. It is never to be written again.
const FIXTURE: &str = include_str!("../fixtures/playground_v1.scn.ron");

struct NoAssets;

impl LoadFromPath for NoAssets {
    fn load_from_path_erased(&mut self, _: std::any::TypeId, path: AssetPath<'static>) -> UntypedHandle {
        unreachable!("{path}")
    }
}

fn scene_app() -> App {
    let mut app = app();
    app.register_type::<Transform>().register_type::<ChildOf>().register_type::<Children>();
    app
}

fn playground(app: &mut App) -> Vec<Entity> {
    let floor = Collider::chain(ChainDef::open(&[[20.0, 0.0], [-20.0, 0.0]].map(box2d::Vec2::from)));
    let ground = spawn(app, (fixed(), floor));
    let pendulum =
        spawn(app, (dynamic(), at(2.0, 5.0), Velocity::linear(Vec2::Y), Force::linear(Vec2::X), Touching::default()));
    let bob =
        spawn(app, (disc(ShapeDef::new().density(3.0)), at(0.5, 0.0).with_scale(Vec3::splat(2.0)), ChildOf(pendulum)));
    let hinge = Joint::new(pendulum, ground, |a, b| {
        RevoluteJointDef::new(b, a).anchor(Position::new(0.0, 5.0)).limits(-1.0, 0.2)
    });
    vec![
        ground,
        pendulum,
        bob,
        spawn(app, hinge),
        spawn(app, (characters::hero(), at(-5.0, 3.0), Velocity::linear(Vec2::X))),
    ]
}

fn save(app: &App, entities: Vec<Entity>) -> Result<String> {
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let scene = DynamicWorldBuilder::from_world(app.world(), &registry).extract_entities(entities.into_iter()).build();
    Ok(scene.serialize(&registry)?)
}

fn load(text: &str) -> Result<App> {
    let mut app = scene_app();
    // So that no entity keeps its id.
    (0..7).for_each(|_| _ = spawn(&mut app, ()));
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let reader = WorldDeserializer { type_registry: &registry.read(), load_from_path: &mut NoAssets };
    reader
        .deserialize(&mut ron::Deserializer::from_str(text)?)?
        .write_to_world(app.world_mut(), &mut Default::default())?;
    Ok(app)
}

/// Where the bodies are after two seconds, from left to right.
fn outcome(app: &mut App) -> Vec<Position> {
    run(app, 128);
    let mut places: Vec<_> = physics(app).bodies().map(|body| body.position()).collect();
    places.sort_by(|a, b| a.x.total_cmp(&b.x));
    places
}

#[test]
fn a_scene_plays_as_the_entities_that_it_was_saved_from() -> Result {
    let mut app = scene_app();
    let entities = playground(&mut app);
    let text = save(&app, entities)?;
    let expected = outcome(&mut app);
    // The pendulum hangs at its limit of one radian.
    assert!(expected[2].distance(Position::new(2.0 * 1f64.cos(), 5.0 - 2.0 * 1f64.sin())) < 0.02, "{expected:?}");
    for text in [&text, FIXTURE] {
        let found = outcome(&mut load(text)?);
        assert!(found.len() == 3 && found.iter().zip(&expected).all(|(a, &b)| a.distance(b) < 1e-3), "{found:?}");
    }
    Ok(())
}

#[test]
fn a_sensor_of_version_one_keeps_its_weight() -> Result {
    for (version, right) in [(1, 1.0), (2, 0.0)] {
        let mut app = scene_app();
        let sensor = Collider::new(ShapeDef::new().sensor(true), Circle::new(1.0)?);
        let entity = spawn(&mut app, (dynamic(), sensor));
        let mut app = load(&save(&app, vec![entity])?.replace("version: 2", &format!("version: {version}")))?;
        app.update();
        assert_eq!(physics(&mut app).shapes().map(|shape| shape.density()).collect::<Vec<_>>(), [right]);
    }
    Ok(())
}

#[test]
fn a_newer_scene_is_refused_by_its_version() {
    let error = load(&FIXTURE.replace("version: 1", "version: 3")).unwrap_err();
    assert!(error.to_string().contains("`version` is 3"), "{error}");
}

#[test]
fn an_inspector_can_change_a_velocity() {
    let mut app = app_with(weightless());
    let entity = spawn(&mut app, (dynamic(), ball(), Velocity::default()));
    app.update();
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let reflect =
        registry.read().get_with_short_type_path("Velocity").unwrap().data::<ReflectComponent>().unwrap().clone();
    *reflect.reflect_mut(app.world_mut().entity_mut(entity)).unwrap().path_mut::<f32>("linear.x").unwrap() = 3.0;
    app.update();
    assert_eq!(velocity(&mut app, entity), Vec2::X * 3.0);
}

#[test]
fn a_collider_of_version_one_is_scaled_only_if_its_scene_says_so() -> Result {
    let bob_mass = |app: &mut App| {
        app.update();
        physics(app).bodies().map(|body| body.mass()).fold(0.0, f32::max)
    };
    assert_near(bob_mass(&mut load(FIXTURE)?), 3.0 * PI, 1e-4);
    let mut unscaled = load(&FIXTURE.replace("\"bevy_box2d::FollowScale\": (),", ""))?;
    let all = unscaled.world_mut().query_filtered::<Entity, With<Transform>>().iter(unscaled.world()).collect();
    let mut saved_again = load(&save(&unscaled, all)?)?;
    for app in [&mut unscaled, &mut saved_again] {
        assert_near(bob_mass(app), 3.0 * PI / 4.0, 1e-4);
    }
    Ok(())
}

#[test]
fn a_gear_goes_through_a_scene() -> Result {
    let mut app = scene_app();
    let (.., entities) = joints::gearbox(&mut app);
    let mut app = load(&save(&app, entities)?)?;
    run(&mut app, 9);
    let slowest = physics(&mut app).bodies().map(|body| body.angular_velocity()).fold(0.0, f32::min);
    assert_near(slowest, -1.5, 1e-3);
    Ok(())
}
