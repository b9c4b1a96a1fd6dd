//! Random commands on entities leave the same world as spawning the final entities afresh.

use crate::{characters::hero, *};
use box2d::{AnyJoint, ChainDef, GearJointDef, PrismaticJointDef, RevoluteJointDef};
use fastrand::Rng;

/// What an entity was given, for the components that cannot be copied from it.
#[derive(Clone)]
struct Known {
    entity: Entity,
    /// Its ends, and which kind it is.
    joint: Option<([Entity; 2], u8)>,
}

fn joint(([a, b], kind): ([Entity; 2], u8)) -> Joint {
    match kind {
        0 => Joint::gear(a, b, |a, b| GearJointDef::new(a, b, 2.0)),
        1 => Joint::new(a, b, PrismaticJointDef::new),
        _ => Joint::new(a, b, RevoluteJointDef::new),
    }
}

fn any_collider(random: &mut Rng) -> Collider {
    let corners = [[0.0, 0.0], [2.0, 0.0], [0.0, 1.0]].map(box2d::Vec2::from);
    match random.u8(..6) {
        0 => Collider::circle(0.2 + random.f32()),
        1 => Collider::capsule(0.3, 1.0).with(ShapeDef::new().sensor(true)),
        2 => Collider::chain(ChainDef::open(&corners)),
        3 => Collider::compound(ShapeDef::new().density(2.0), [-1.0, 1.0].map(|x| Circle::at([x, 0.3], 0.4).unwrap())),
        4 => Collider::new(ShapeDef::new(), Polygon::new(&corners).unwrap()),
        _ => Collider::rectangle(1.0, 0.2 + random.f32()),
    }
}

fn any_body(random: &mut Rng) -> RigidBody {
    let def = [BodyDef::fixed, BodyDef::kinematic, BodyDef::dynamic][random.usize(..3)]();
    let locks = box2d::MotionLocks { rotation: random.bool(), ..Default::default() };
    RigidBody::new(def.linear_damping(random.f32()).motion_locks(locks))
}

fn change_transform(transform: &mut Transform, random: &mut Rng) {
    let size = 0.8 + 0.4 * random.f32();
    match random.u8(..6) {
        0 => transform.translation = Vec3::new(random.f32(), random.f32(), 0.0) * 100.0,
        1 => transform.translation.x += random.f32(),
        2 => transform.rotate_z(3.0 * random.f32() * random.f32()),
        3 => transform.rotate_local_y(PI),
        4 => transform.scale.y *= -1.0,
        _ => transform.scale = Vec3::new(size, size, 1.0),
    }
}

fn command(app: &mut App, known: &mut Vec<Known>, random: &mut Rng) {
    let world = app.world_mut();
    known.retain(|it| world.get_entity(it.entity).is_ok());
    if known.len() < 8 {
        let entity = world.spawn((at(100.0 * random.f32(), 0.0), any_collider(random))).id();
        return known.push(Known { entity, joint: None });
    }
    let [index, second] = [(); 2].map(|()| random.usize(..known.len()));
    let (target, other) = (known[index].entity, known[second].entity);
    let is_above_other =
        std::iter::successors(Some(other), |&it| Some(world.get::<ChildOf>(it)?.0)).any(|it| it == target);
    let mut entity = world.entity_mut(target);
    match random.u8(..24) {
        0..3 => _ = entity.insert(any_body(random)),
        3 => _ = entity.remove::<RigidBody>(),
        4 | 5 => _ = entity.insert(any_collider(random)),
        6 => _ = entity.remove::<Collider>(),
        7 | 8 if !is_above_other => _ = entity.insert(ChildOf(other)),
        9 => _ = entity.remove::<ChildOf>(),
        10 => _ = entity.insert(Disabled),
        11 | 12 => _ = entity.remove::<Disabled>(),
        13..16 => _ = entity.insert(joint(*known[index].joint.insert(([other, target], random.u8(1..3))))),
        16 if random.bool() => known[index].joint = entity.take::<Joint>().and(None),
        16 | 23 => {
            let mut hinges = known.iter().filter(|it| it.joint.is_some_and(|(_, kind)| kind > 0)).map(|it| it.entity);
            let ends = [hinges.next(), hinges.next_back()].map(|end| end.unwrap_or(other));
            entity.insert(joint(*known[index].joint.insert((ends, 0))));
        }
        17 => entity.despawn(),
        18 if known[index].joint.is_none() => {
            let clone = entity.clone_and_spawn_with_opt_out(|cloner| _ = cloner.deny::<Children>());
            known.push(Known { entity: clone, joint: None });
        }
        19 if random.bool() => _ = entity.insert(hero()),
        19 => _ = entity.remove::<CharacterController>(),
        _ => change_transform(&mut entity.get_mut().unwrap(), random),
    }
}

fn spawn_afresh(from: &App, known: &[Known], app: &mut App) -> Vec<Entity> {
    let copies: Vec<_> = known.iter().map(|_| spawn(app, ())).collect();
    let stand_in = spawn(app, ());
    let copy_of = |entity| known.iter().position(|it| it.entity == entity).map_or(stand_in, |index| copies[index]);
    for (known, &copy) in known.iter().zip(&copies) {
        let (original, mut copy) = (from.world().entity(known.entity), app.world_mut().entity_mut(copy));
        macro_rules! copy {
            ($($type:ty),*) => {$(original.get::<$type>().map(|it| copy.insert(it.clone()));)*};
        }
        copy!(Transform, RigidBody, CharacterController, Collider, Disabled);
        original.get::<ChildOf>().map(|parent| copy.insert(ChildOf(copy_of(parent.0))));
        known.joint.map(|(ends, kind)| copy.insert(joint((ends.map(copy_of), kind))));
    }
    copies
}

/// For each entity, the words and the numbers that tell its objects.
fn describe(app: &mut App, entities: &[Entity]) -> Vec<(String, Vec<f32>)> {
    let disabled: Vec<_> = entities.iter().map(|&it| app.world().entity(it).contains::<Disabled>()).collect();
    let physics = physics(app);
    let number = |tag: u64| entities.iter().position(|it| it.to_bits() == tag).expect("an object has no entity");
    let mut all = vec![(String::new(), Vec::new()); entities.len()];
    for body in physics.bodies() {
        let (words, numbers) = &mut all[number(body.tag())];
        *words +=
            &format!("{:?} {:?} {} {}", body.kind(), body.motion_locks(), body.is_enabled(), body.linear_damping());
        let (place, mass) = (body.position() - Position::ORIGIN, body.mass_data());
        numbers.extend([place.x, place.y, body.rotation().cos(), body.rotation().sin()]);
        // The mass that the engine lends to a body with none depends on its past.
        if body.shapes().iter().any(|&id| physics.shape(id).unwrap().mass_data().mass > 0.0) {
            numbers.extend([mass.mass, mass.center.x, mass.center.y, mass.inertia]);
        }
    }
    let bounds_of = |shape: &box2d::Shape<&box2d::World>| {
        shape.geometry().bounds(physics.body(shape.body()).unwrap().transform().relative_to(Position::ORIGIN))
    };
    let mut shapes: Vec<_> = physics.shapes().map(|shape| (bounds_of(&shape), shape)).collect();
    shapes.sort_by_key(|(bounds, _)| (1e4 * bounds.center().dot([1.0, 0.37].into())) as i64);
    for (bounds, shape) in shapes {
        let (words, numbers) = &mut all[number(shape.tag())];
        *words += &format!(", shape on {} {}", number(shape.tagged().body_tag), shape.is_sensor());
        numbers.extend([bounds.lower.x, bounds.lower.y, bounds.upper.x, bounds.upper.y]);
    }
    for joint in physics.joints() {
        let (index, ends) = (number(joint.tag()), [joint.body_a(), joint.body_b()].map(|it| physics.body(it).unwrap()));
        assert_eq!(physics.joint_id::<AnyJoint>(entities[index]), Some(joint.id()));
        match joint.kind() {
            // A disabled joint may wait in the world for its bodies, and its gear with it.
            _ if disabled[index] => assert!(ends.iter().any(|body| !body.is_enabled())),
            box2d::JointKind::Gear => {
                let geared = joint.downcast::<box2d::GearJoint>().unwrap().joints();
                if geared.iter().all(|&id| !disabled[number(physics.joint(id).unwrap().tag())]) {
                    all[index].0 += ", gear";
                }
            }
            kind => all[index].0 += &format!(", {kind:?} {:?}", ends.map(|body| number(body.tag()))),
        }
    }
    all
}

#[test]
fn random_commands_leave_the_world_that_their_entities_make_afresh() {
    // Time stands still, since what a body has done is no part of its components. Some joints are refused.
    let still_app = || {
        let mut app = app_with(weightless().pixels_per_meter(10.0));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.insert_resource(bevy_ecs::error::FallbackErrorHandler(|error, _| {
            assert!(error.to_string().starts_with("the Joint of"), "{error}")
        }));
        app
    };
    let mut seen = String::new();
    for seed in 0..80 {
        let (mut app, mut known, random) = (still_app(), Vec::new(), &mut Rng::with_seed(seed));
        for _ in 0..120 {
            command(&mut app, &mut known, random);
            run(&mut app, (random.u8(..4) == 0).into());
        }
        app.update();
        known.retain(|it| app.world().get_entity(it.entity).is_ok());
        let mut fresh = still_app();
        let copies = spawn_afresh(&app, &known, &mut fresh);
        fresh.update();

        let entities: Vec<_> = known.iter().map(|it| it.entity).collect();
        for (index, (found, right)) in
            describe(&mut app, &entities).iter().zip(describe(&mut fresh, &copies)).enumerate()
        {
            let is_near = |(a, b): (&f32, &f32)| (a - b).abs() <= 1e-3 * (1.0 + b.abs());
            let is_same = found.0 == right.0 && found.1.iter().zip(&right.1).all(is_near);
            assert!(is_same, "seed {seed}, entity {index}:\n{found:?}\n{right:?}");
            seen += &right.0;
        }
    }
    assert!(["gear", "Revolute", "Dynamic", "Fixed", "shape on"].iter().all(|word| seen.contains(word)));
}
