use crate::*;

/// The events that observers have heard, in order.
#[derive(Resource)]
struct Heard<E: Send + Sync + 'static>(Vec<E>);

fn listen<E: EntityEvent + Copy>(app: &mut App, entities: &[Entity]) {
    app.insert_resource(Heard::<E>(Vec::new()));
    for &entity in entities {
        app.world_mut().entity_mut(entity).observe(|event: On<E>, mut heard: ResMut<Heard<E>>| heard.0.push(*event));
    }
}

fn heard<E: EntityEvent + Copy>(app: &App) -> Vec<E> {
    app.world().resource::<Heard<E>>().0.clone()
}

fn hearers<E: EntityEvent + Copy>(app: &App) -> Vec<Entity> {
    heard::<E>(app).iter().map(E::event_target).collect()
}

/// A floor, and above it a foot on a player in a team.
fn scene(app: &mut App) -> [Entity; 4] {
    let floor = spawn(app, (fixed(), slab()));
    let team = spawn(app, Transform::IDENTITY);
    let player = spawn(app, (dynamic(), at(0.0, 3.0), ChildOf(team)));
    let foot = spawn(app, (disc(ShapeDef::new().contact_events(true).hit_events(true)), ChildOf(player)));
    [floor, team, player, foot]
}

#[test]
fn contacts_rise_from_both_sides() {
    let mut app = app();
    let all @ [floor, team, player, foot] = scene(&mut app);
    listen::<ContactBegan>(&mut app, &all);
    listen::<ContactHit>(&mut app, &[floor, team]);
    run(&mut app, 64);
    assert_eq!(hearers::<ContactBegan>(&app), [floor, foot, player, team]);
    let last = heard::<ContactBegan>(&app)[3];
    assert_eq!((last.own.collider, last.own.body, last.other.collider), (foot, player, floor));

    let [on_floor, on_team] = heard::<ContactHit>(&app)[..] else { panic!("each side hears one hit") };
    assert_eq!((on_floor.entity, on_floor.normal, on_team.normal), (floor, Vec2::Y, Vec2::NEG_Y));
    assert!((on_team.speed - 40_f32.sqrt()).abs() < 0.2);
}

#[test]
fn an_observer_can_stop_an_event() {
    let mut app = app();
    let all @ [floor, _, player, foot] = scene(&mut app);
    listen::<ContactBegan>(&mut app, &all);
    app.world_mut().entity_mut(player).observe(|mut event: On<ContactBegan>| event.propagate(false));
    run(&mut app, 64);
    assert_eq!(hearers::<ContactBegan>(&app), [floor, foot, player]);
}

#[test]
fn a_despawned_collider_ends_its_contact() {
    let mut app = app();
    let all @ [floor, team, player, foot] = scene(&mut app);
    listen::<ContactEnded>(&mut app, &all);
    run(&mut app, 64);
    app.world_mut().despawn(foot);
    app.update();
    assert_eq!(hearers::<ContactEnded>(&app), [floor, player, team]);
    assert_eq!(heard::<ContactEnded>(&app)[0].other.collider, foot);
}

#[test]
fn sensors_and_visitors_hear_once_however_many_steps_a_frame_has() {
    let mut app = app();
    let level = spawn(&mut app, fixed());
    let gate = spawn(&mut app, (disc(ShapeDef::new().sensor(true)), ChildOf(level)));
    let visitor = spawn(&mut app, (dynamic(), ball(), at(0.0, 2.0)));
    listen::<SensorEntered>(&mut app, &[level, gate, visitor]);
    listen::<SensorExited>(&mut app, &[level, gate, visitor]);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP * 10));
    run(&mut app, 10);
    assert_eq!(hearers::<SensorEntered>(&app), [gate, level, visitor]);
    assert_eq!(hearers::<SensorExited>(&app), [gate, level, visitor]);
    let event = heard::<SensorExited>(&app)[2];
    assert_eq!((event.sensor.collider, event.sensor.body, event.visitor.body), (gate, level, visitor));
}

#[test]
fn a_coin_that_two_reach_in_one_step_is_collected_once() {
    let mut app = app();
    let coin = spawn(&mut app, (fixed(), disc(ShapeDef::new().sensor(true))));
    listen::<SensorEntered>(&mut app, &[coin]);
    let collect = |event: On<SensorEntered>, mut commands: Commands| commands.entity(event.entity).despawn();
    app.world_mut().entity_mut(coin).observe(collect);
    for x in [-0.6, 0.6] {
        spawn(&mut app, (dynamic(), ball(), at(x, 2.0)));
    }
    run(&mut app, 64);
    assert_eq!(hearers::<SensorEntered>(&app), [coin]);
    assert_eq!(physics(&mut app).bodies().count(), 2);
}

#[test]
fn each_event_is_one_message_too() {
    at_each_rate(Box2dPlugin::default(), |app, rate| {
        let [floor, _, player, foot] = scene(app);
        let gate = spawn(app, (fixed(), disc(ShapeDef::new().sensor(true)), at(0.0, 2.2)));
        let (began, hits, ended) = (read::<ContactBegan>(app), read::<ContactHit>(app), read::<ContactEnded>(app));
        let (entered, exited) = (read::<SensorEntered>(app), read::<SensorExited>(app));
        run(app, rate);
        app.world_mut().despawn(player);
        run(app, 5);
        assert_eq!(
            [began(app).len(), hits(app).len(), ended(app).len(), entered(app).len(), exited(app).len()],
            [1; 5]
        );
        assert_eq!((ended(app)[0].own.collider, ended(app)[0].other.collider), (floor, foot));
        assert_eq!((entered(app)[0].sensor.body, entered(app)[0].visitor.body), (gate, player));
    });
}
