//! What `Snapshot::differences` says of two worlds.

use crate::support::*;
use box2d::*;

struct Game {
    world: World,
    wheel: BodyId,
    hinge: JointId<RevoluteJoint>,
    hero: Character,
    pond: WaterId,
}

/// Each has an id space of its own.
fn game() -> Game {
    let mut world = earth();
    let ground = world.add(fixed(0.0, -0.5), plank(50.0, 0.5));
    (0..5).for_each(|level| _ = world.add(dynamic(0.0, 0.5 + f64::from(level)), square(0.5)));
    let (wheel, _) = world.add_with(dynamic(9.0, 3.0).tag(7), ShapeDef::new().tag(8), disc(1.0));
    let hinge = world.create_joint(&RevoluteJointDef::new(ground, wheel).tag(9).break_force(1e6)).unwrap();
    let def = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.1], 0.3).unwrap()).position(at(-9.0, 0.0));
    let hero = Character::new(&mut world, &def).unwrap();
    let pond = world.add_water(Water::new(at(30.0, 0.0), square(2.0))).unwrap();
    world.run(10);
    Game { world, wheel, hinge, hero, pond }
}

fn differences_after(change: impl FnOnce(&mut Game) -> Result<()>) -> Vec<String> {
    let (ours, mut theirs) = (game(), game());
    change(&mut theirs).unwrap();
    ours.world.snapshot().differences(&theirs.world.snapshot()).iter().map(Difference::to_string).collect()
}

#[test]
fn one_change_is_one_line_with_the_id_the_tag_the_field_and_both_values() {
    type Change = fn(&mut Game) -> Result<()>;
    let cases: [(Change, &str); 9] = [
        (|it| it.world.body_mut(it.wheel).map(|mut body| body.set_tag(70)), "body 6v1 (tag 7): `tag` is 7 against 70"),
        (|it| it.world.body_mut(it.wheel)?.set_name("rim"), r#"body 6v1 (tag 7): `name` is "" against "rim""#),
        (
            |it| it.world.shape_mut(it.world.body(it.wheel)?.shapes()[0]).map(|mut shape| shape.set_friction(0.5)),
            "shape 6v1 (tag 8): `friction` is 0.6 against 0.5",
        ),
        (
            |it| it.world.joint_mut(it.hinge).map(|mut joint| joint.set_motor_speed(2.0)),
            "joint 0v1 (tag 9): `speed` is 0.0 against 2.0",
        ),
        (
            |it| it.world.joint_mut(it.hinge).map(|mut joint| joint.set_break_force(5.0)),
            "joint 0v1 (tag 9): `break_limits` is (1000000.0, 0.0) against (5.0, 0.0)",
        ),
        (|it| it.world.destroy_joint(it.hinge), "joint 0v1 (tag 9): `exists` is true against false"),
        (
            |it| it.world.create_body(&fixed(0.0, 0.0).tag(3)).map(drop),
            "body 8v1 (tag 3): `exists` is false against true",
        ),
        (
            |it| it.world.set_water(it.pond, it.world.water(it.pond)?.density(2.0)),
            "water 0v1: `density` is 1.0 against 2.0",
        ),
        (
            |it| {
                it.world.set_hit_threshold(2.0);
                Ok(())
            },
            "the world: `hit_threshold` is 0.0 against 2.0",
        ),
    ];
    assert_eq!(differences_after(|_| Ok(())), [""; 0]);
    for (change, line) in cases {
        assert_eq!(differences_after(change), [line]);
    }
}

#[test]
fn a_desync_names_only_the_bodies_that_differ() -> Result<()> {
    let (mut ours, mut theirs) = (game(), game());
    theirs.world.body_mut(theirs.wheel)?.apply_angular_impulse(1e-3);
    theirs.hero.move_and_slide(&mut theirs.world, [1.0, 0.0], DT)?;
    ours.world.run(1);
    theirs.world.run(1);
    let differences = ours.world.snapshot().differences(&theirs.world.snapshot());
    let has = |body, field| differences.iter().any(|it| (it.object, it.field) == (DifferingObject::Body(body), field));
    assert!(has(ours.wheel, "angular_velocity") && has(ours.hero.body(), "position"));
    let expected = [ours.wheel, ours.hero.body()].map(DifferingObject::Body);
    assert!(differences.iter().all(|it| expected.contains(&it.object) || it.tag == Some(9)), "{differences:#?}");
    Ok(())
}
