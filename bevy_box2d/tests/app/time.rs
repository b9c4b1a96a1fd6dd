use crate::*;

fn throw(app: &mut App) -> Entity {
    spawn(app, (flying(8.0, 0.0), ball()))
}

fn time(app: &mut App) -> Mut<'_, PhysicsTime> {
    app.world_mut().resource_mut()
}

#[derive(Resource)]
struct Menu;

const PAUSES: [fn(&mut App, bool); 2] = [
    |app, is_paused| time(app).set_paused(is_paused),
    |app, is_paused| {
        if is_paused { _ = app.insert_resource(Menu) } else { _ = app.world_mut().remove_resource::<Menu>() }
    },
];

fn stop_for_the_menu(app: &mut App) {
    app.configure_sets(FixedPostUpdate, PhysicsSystems::Step.run_if(not(resource_exists::<Menu>)));
}

#[test]
fn paused_bodies_stand_still_and_never_go_back() {
    for pause in PAUSES {
        at_each_rate(weightless(), |app, _| {
            stop_for_the_menu(app);
            let (entity, mut drawn) = (throw(app), Vec::new());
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
            let entity = throw(app);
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
            let (entity, before) = (throw(app), physics(app).tick());
            run(app, rate);
            assert_eq!(physics(app).tick() - before, u64::from(rate));
            assert!((get::<GlobalTransform>(app, entity).translation().x - 8.0).abs() < 1e-3);
        });
    }
}

/// A hinge that reports the weight of the block that hangs from it.
fn creaking_hinge(app: &mut App, break_force: f32) {
    let (hook, load) = (spawn(app, fixed()), spawn(app, (dynamic(), block(), Force::linear(Vec2::Y * -40.0))));
    let def = move |a, b| box2d::RevoluteJointDef::new(a, b).force_threshold(1.0).break_force(break_force);
    spawn(app, Joint::new(hook, load, def));
}

#[derive(Resource, Default)]
struct Overloads(usize);

fn count_overloads(app: &mut App) {
    let count = |physics: Res<Physics>, mut seen: ResMut<Overloads>| seen.0 += physics.events().joints().len();
    app.init_resource::<Overloads>().add_systems(FixedPostUpdate, count.after(PhysicsSystems::Step));
}

#[test]
fn a_pause_keeps_no_force_and_repeats_no_event() {
    for pause in PAUSES {
        at_each_pace(weightless(), |app, rate, speed| {
            stop_for_the_menu(app);
            creaking_hinge(app, f32::MAX);
            count_overloads(app);
            let entity = spawn(app, (dynamic(), block(), at(0.0, 9.0)));
            app.add_systems(FixedUpdate, move |mut physics: ResMut<Physics>| {
                physics.body_of_mut(entity).unwrap().apply_force([4.0 * 64.0, 0.0])
            });
            for (is_paused, frames) in [(false, 5), (true, rate), (false, 5)] {
                pause(app, is_paused);
                run(app, frames);
            }
            let steps = physics(app).tick();
            assert_near(velocity(app, entity).x, steps as f32 * speed / speed.ceil(), 1e-3);
            assert_eq!(app.world().resource::<Overloads>().0 as u64, steps);
        });
    }
}

#[test]
fn forces_do_not_pile_up_while_the_games_own_time_stands_still() {
    let mut app = app_with(weightless());
    let entity = spawn(&mut app, (dynamic(), block()));
    app.add_systems(Update, move |mut physics: ResMut<Physics>| {
        physics.body_of_mut(entity).unwrap().apply_force([4.0 * 64.0, 0.0])
    });
    app.world_mut().resource_mut::<Time<bevy_time::Virtual>>().pause();
    run(&mut app, 50);
    app.world_mut().resource_mut::<Time<bevy_time::Virtual>>().unpause();
    run(&mut app, 2);
    assert!((1.0..=2.0).contains(&velocity(&mut app, entity).x));
}

#[test]
fn a_force_and_a_wind_through_physics_last_for_the_whole_tick() {
    at_each_pace(weightless(), |app, rate, speed| {
        let pushed = spawn(app, (dynamic(), block()));
        let blown = spawn(app, (dynamic(), disc(ShapeDef::new().density(4.0 / PI)), at(0.0, 9.0)));
        app.add_systems(FixedUpdate, move |mut physics: ResMut<Physics>| {
            physics.body_of_mut(pushed).unwrap().apply_force([8.0, 0.0]);
            physics.body_of_mut(pushed).unwrap().apply_torque(8.0);
            let sail = physics.shape_id(blown).unwrap();
            physics.shape_mut(sail).unwrap().apply_wind([1.0, 0.0], 1.0, 0.0);
        });
        run(app, rate);
        assert_near(velocity(app, pushed).x, 2.0 * speed, 1e-3);
        assert_near(physics(app).body_of(pushed).unwrap().angular_velocity(), 3.0 * speed, 1e-3);
        // The drag equation, for 1 kg that is 1 m wide.
        assert_near(velocity(app, blown).x, 1.0 - 1.0 / (1.0 + 0.5 * 1.225 * speed), 5e-3);
    });
}

#[test]
fn a_joint_that_breaks_in_any_step_of_a_tick_is_reported() {
    at_each_pace(weightless(), |app, _, _| {
        creaking_hinge(app, 10.0);
        count_overloads(app);
        run(app, 9);
        assert_eq!((app.world().resource::<Overloads>().0, physics(app).joints().count()), (1, 0));
    });
}

#[test]
fn a_target_is_never_overshot() {
    at_each_pace(weightless(), |app, rate, _| {
        let lift = spawn(app, (RigidBody::new(BodyDef::kinematic()), block()));
        app.add_systems(FixedUpdate, move |mut physics: ResMut<Physics>, time: Res<Time>| {
            let mut body = physics.body_of_mut(lift).unwrap();
            assert!(body.position().y < 0.5001 && body.rotation().radians() < 0.1001);
            let target = box2d::WorldTransform::new(Position::new(0.0, 0.5), box2d::Rotation::from_radians(0.1));
            body.set_target_transform(target, time.delta_secs());
        });
        run(app, rate / 2);
        assert_near(position(app, lift).y, 0.5, 1e-3);
    });
}

#[test]
fn drawing_is_even_at_every_speed() {
    at_each_pace(weightless(), |app, rate, speed| {
        // Its centre of mass is 2 m from its origin.
        let entity = spawn(app, (dynamic(), children![(ball(), at(2.0, 0.0))]));
        insert(app, entity, Velocity { linear: Vec2::X * 5.0, angular: 3.0 });
        let center = |app: &App| get::<Transform>(app, entity).transform_point(Vec3::X * 2.0);
        run(app, 5);
        for _ in 0..rate {
            let (before, heading) = (center(app), get::<Transform>(app, entity).right().truncate());
            app.update();
            assert!((center(app) - before).abs_diff_eq(Vec3::X * 5.0 * speed / rate as f32, 1e-3));
            assert_near(heading.angle_to(transform(app, entity).right().truncate()), 3.0 * speed / rate as f32, 1e-3);
        }
    });
}
