use crate::*;

fn flying(app: &mut App) -> Entity {
    spawn(app, (RigidBody::new(BodyDef::dynamic().linear_velocity([8.0, 0.0])), ball()))
}

fn time(app: &mut App) -> Mut<'_, PhysicsTime> {
    app.world_mut().resource_mut()
}

#[derive(Resource)]
struct Menu;

#[test]
fn paused_bodies_stand_still_and_never_go_back() {
    let pauses: [fn(&mut App, bool); 2] = [
        |app, is_paused| time(app).set_paused(is_paused),
        |app, is_paused| {
            if is_paused { _ = app.insert_resource(Menu) } else { _ = app.world_mut().remove_resource::<Menu>() }
        },
    ];
    for pause in pauses {
        at_each_rate(weightless(), |app, _| {
            app.configure_sets(FixedPostUpdate, PhysicsSystems::Step.run_if(not(resource_exists::<Menu>)));
            let (entity, mut drawn) = (flying(app), Vec::new());
            for frame in 0..60 {
                pause(app, (20..40).contains(&frame));
                app.update();
                drawn.push(transform(app, entity).translation.x);
            }
            assert!(drawn.is_sorted() && drawn[23] == drawn[39] && drawn[39] < drawn[45], "{drawn:?}");
        });
    }
}

#[test]
fn single_steps_are_counted_and_forces_do_not_pile_up() {
    at_each_rate(weightless(), |app, rate| {
        let entity = spawn(app, (dynamic(), slab()));
        time(app).set_paused(true);
        app.add_systems(FixedUpdate, move |mut physics: ResMut<Physics>| {
            physics.body_of_mut(entity).unwrap().apply_force([20.0 * 64.0, 0.0])
        });
        run(app, rate);
        (0..3).for_each(|_| time(app).step_once());
        run(app, rate);
        assert_eq!(physics(app).tick(), 3);
        assert!((velocity(app, entity).x - 3.0).abs() < 1e-4);
    });
}

#[test]
fn speed_scales_the_time_of_the_physics_alone() {
    for (speed, steps) in [(0.0, 0), (0.25, 64), (2.5, 192)] {
        at_each_rate(weightless(), |app, rate| {
            let entity = flying(app);
            time(app).set_speed(speed);
            run(app, rate);
            assert!((position(app, entity).x as f32 - 8.0 * speed).abs() < 1e-3);
            assert_eq!((physics(app).tick(), app.world().resource::<Time<Fixed>>().elapsed().as_secs()), (steps, 1));
        });
    }
}

#[test]
fn in_another_schedule_each_frame_is_a_step() {
    for plugin in [weightless().in_schedule(Update), weightless().in_schedule(PostUpdate)] {
        at_each_rate(plugin, |app, rate| {
            let (entity, before) = (flying(app), physics(app).tick());
            run(app, rate);
            assert_eq!(physics(app).tick() - before, u64::from(rate));
            assert!((get::<GlobalTransform>(app, entity).translation().x - 8.0).abs() < 1e-3);
        });
    }
}
