use crate::*;
use box2d::{Capsule, CharacterDef};

#[derive(Component)]
struct Ghost;

#[derive(Resource)]
struct IsOpen(bool);

#[test]
fn the_filter_reads_components_for_bodies_and_characters() {
    let plugin = Box2dPlugin::new(WorldDef::new().workers(2));
    let mut app = app_with(plugin.filter(|ecs, a, b, _| [a, b].iter().all(|it| ecs.get::<Ghost>(it.body).is_none())));
    let floor = Collider::new(ShapeDef::new().custom_filter(true), Polygon::from_half_extents(10.0, 0.5).unwrap());
    spawn(&mut app, (fixed(), floor));
    let person = CharacterController::new(CharacterDef::new(Capsule::new([0.0, 0.0], [0.0, 1.0], 0.3).unwrap()));
    let all = [
        spawn(&mut app, (dynamic(), ball(), at(-6.0, 2.0))),
        spawn(&mut app, (dynamic(), ball(), at(-2.0, 2.0), Ghost)),
        spawn(&mut app, (person.clone(), at(2.0, 2.0))),
        spawn(&mut app, (person, at(6.0, 2.0), Ghost)),
    ];
    run(&mut app, 100);
    assert_eq!(all.map(|entity| position(&mut app, entity).y > 0.0), [true, false, true, false]);
}

#[test]
fn pre_solve_reads_a_resource_in_each_step() {
    let mut app = app_with(Box2dPlugin::default().pre_solve(|ecs, _, _, _| !ecs.resource::<IsOpen>().0));
    spawn(app.insert_resource(IsOpen(false)), (fixed(), slab()));
    let entity = spawn(&mut app, (dynamic(), disc(ShapeDef::new().pre_solve(true)), at(0.0, 1.0)));
    run(&mut app, 20);
    assert!(position(&mut app, entity).y > 0.99);
    run(app.insert_resource(IsOpen(true)), 64);
    assert!(position(&mut app, entity).y < -3.0);
}

#[test]
fn a_hook_that_panics_leaves_the_ecs_in_place() {
    let mut app = app_with(Box2dPlugin::default().filter(|_, _, _, _| panic!("in a hook")));
    let entity = spawn(&mut app, (dynamic(), disc(ShapeDef::new().custom_filter(true))));
    spawn(&mut app, (fixed(), slab()));
    let step = std::panic::AssertUnwindSafe(|| app.world_mut().run_schedule(FixedPostUpdate));
    assert!(std::panic::catch_unwind(step).is_err());
    assert!(app.world().get::<RigidBody>(entity).is_some());
}
