//! Two apps that do the same must get the same bits, whatever else differs between them.

use crate::*;
use box2d::RevoluteJointDef;

#[derive(Component)]
struct Local;

/// A heap of chained balls that are kicked, steered and moved. `is_marked` chooses those with one more component.
fn play(app: &mut App, is_marked: fn(usize) -> bool) -> u64 {
    spawn(app, (fixed(), slab()));
    let balls: Vec<_> = (0..12).map(|index| spawn(app, at(0.1 * (index % 3) as f32, 1.0 + index as f32))).collect();
    for (index, &entity) in balls.iter().enumerate() {
        if is_marked(index) {
            insert(app, entity, Local);
        }
    }
    for pair in balls.chunks(2) {
        let joint =
            spawn(app, Joint::new(pair[0], pair[1], |a, b| RevoluteJointDef::new(a, b).local_anchor_a([0.0, 1.0])));
        if app.world().get::<Local>(pair[0]).is_some() {
            insert(app, joint, Local);
        }
    }
    app.update();
    for &entity in &balls {
        insert(app, entity, (dynamic(), ball(), Velocity::default(), Impulse::default()));
    }
    app.add_systems(FixedUpdate, |physics: Res<Physics>, mut balls: Query<(&mut Velocity, &mut Impulse)>| {
        for (mut velocity, mut impulse) in &mut balls {
            match physics.tick() {
                300 => velocity.linear.y = 3.0,
                600 => impulse.linear.y = 2.0,
                _ => {}
            }
        }
    });
    run(app, 650);
    physics(app).untagged_hash()
}

#[test]
fn other_components_and_entities_change_no_bit() {
    let expected = play(&mut app(), |_| false);
    assert_eq!(play(&mut app(), |index| index == 0), expected);
    assert_eq!(play(&mut app(), |index| index % 3 == 1), expected);
    let mut crowded = app();
    spawn(&mut crowded, Local);
    assert_eq!(play(&mut crowded, |_| false), expected);

    physics(&mut crowded).set_gravity([0.0, -9.0]);
    assert_ne!(physics(&mut crowded).untagged_hash(), expected);
}

#[test]
fn a_tilt_does_not_rest_on_the_platforms_sine() {
    for degrees in 0..360 {
        let angle = (degrees as f32).to_radians();
        let tilt = Quat::from_rotation_z(angle);
        assert_eq!((tilt.z, tilt.w), libm::sincosf(angle / 2.0), "at {degrees}°");
    }
}
