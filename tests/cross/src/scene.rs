//! The scene. All that it does follows from the world's state, so a snapshot is enough to resume it.

use box2d::*;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use xxhash_rust::xxh64::xxh64;

const TICKS: u64 = 240;
const DT: f32 = 1.0 / 60.0;
const SITE: Position = Position::new(if DOUBLE_PRECISION { 1.0e6 } else { 100.0 }, 0.0);
/// The tag of the sensor that destroys debris.
const DRAIN: u64 = 1;
/// The tag of the shapes that rain down.
const DEBRIS: u64 = 2;

/// How often each of the four callbacks has run.
static CALLS: [AtomicU32; 4] = [const { AtomicU32::new(0) }; 4];

pub fn callbacks() -> Callbacks {
    fn counted<T>(callback: usize, answer: T) -> T {
        CALLS[callback].fetch_add(1, Relaxed);
        answer
    }
    Callbacks::new()
        .filter(|pair| counted(0, pair.a().body_tag != pair.b().body_tag))
        .pre_solve(|contact| counted(1, contact.normal().x < 0.95))
        .friction(|pair| counted(2, 0.5 * (pair.a().friction + pair.b().friction)))
        .restitution(|pair| counted(3, 0.5 * (pair.a().restitution + pair.b().restitution)))
}

fn add(world: &mut World, body: BodyDef, at: [f32; 2], shape: ShapeDef, form: impl Into<Geometry>) -> Result<BodyId> {
    let body = world.create_body(&body.position(SITE + at))?;
    world.create_shape(body, &shape, form)?;
    Ok(body)
}

fn add_box(world: &mut World, at: [f32; 2]) -> Result<BodyId> {
    add(world, BodyDef::dynamic(), at, ShapeDef::new(), Polygon::from_half_extents(0.4, 0.4)?)
}

pub fn build(upstream_step: bool) -> Result<(World, Character)> {
    let workers = std::env::var("WORKERS").map_or(2, |count| count.parse().expect("a number of workers"));
    let mut world = World::new(&WorldDef::new().upstream_step(upstream_step).workers(workers).id_space(1))?;
    world.set_callbacks(callbacks())?;
    world.add_gravity_field(GravityField::inverse_square(SITE + [5.0, -20.0], 500.0))?;

    let ground = world.create_body(&BodyDef::fixed().position(SITE))?;
    let bowl = [[60.0, 30.0], [50.0, 0.0], [-30.0, 0.0], [-40.0, 3.0], [-60.0, 30.0]].map(Vec2::from);
    world.create_chain(ground, &ChainDef::open(&bowl))?;
    let sensor = ShapeDef::new().sensor(true);
    world.create_shape(ground, &sensor, Circle::at([0.0, 3.0], 8.0)?)?;
    world.create_shape(ground, &sensor.tag(DRAIN), Circle::at([10.0, 2.0], 3.0)?)?;

    for row in 0..12 {
        for column in row..12 {
            add_box(&mut world, [column as f32 * 0.82 - row as f32 * 0.41 - 5.0, 0.4 + row as f32 * 0.8])?;
        }
    }
    add_joints(&mut world, ground)?;
    if !upstream_step {
        add_machines(&mut world, ground)?;
        add_convoy(&mut world)?;
    }
    let hero = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.3], 0.3)?).position(SITE + [-8.0, 0.5]);
    let hero = Character::new(&mut world, &hero)?;
    Ok((world, hero))
}

/// A welded ship with a sensor, which is shot at in flight. In double precision it crosses from one cell to the next.
fn add_convoy(world: &mut World) -> Result<()> {
    let flight = Vec2::new(if DOUBLE_PRECISION { 9000.0 } else { 900.0 }, 50.0);
    let flying = |velocity: [f32; 2]| BodyDef::dynamic().linear_velocity(flight + Vec2::from(velocity));
    let (plain, block) = (ShapeDef::new().restitution(0.3), Polygon::from_half_extents(0.5, 0.5)?);
    let bow = add(world, flying([0.0; 2]), [3e4, 500.0], plain.clone(), block)?;
    let stern = add(world, flying([0.0; 2]), [3e4 - 1.0, 500.0], plain.clone(), block)?;
    world.create_joint(&WeldJointDef::new(bow, stern))?;
    world.create_shape(bow, &ShapeDef::new().sensor(true), Circle::new(2.0)?)?;
    for shot in (1..8).map(|shot| shot as f32) {
        add(world, flying([0.0, 200.0]), [3e4 - 0.1 * shot, 500.0 - 60.0 * shot], plain.clone(), Circle::new(0.05)?)?;
    }
    Ok(())
}

fn add_joints(world: &mut World, ground: BodyId) -> Result<()> {
    let mut link = ground;
    for x in (15..45).map(|x| x as f32) {
        let next = add_box(world, [x + 0.5, 12.0])?;
        world.create_joint(&RevoluteJointDef::new(link, next).anchor(SITE + [x, 12.0]))?;
        link = next;
    }

    let place = |index: usize| [1.5 * index as f32 - 18.0, 3.0];
    let at = |index| SITE + place(index);
    let b = (0..6).map(|index| add_box(world, place(index))).collect::<Result<Vec<_>>>()?;
    world.create_joint(&RevoluteJointDef::new(ground, b[0]).anchor(at(0)).motor(3.0, 500.0))?;
    world.create_joint(&DistanceJointDef::new(b[0], b[1]).anchors(at(0), at(1)).spring(3.0, 0.2))?;
    world.create_joint(&WeldJointDef::new(b[1], b[2]).anchor(at(2)).angular_spring(4.0, 0.5))?;
    world.create_joint(&PrismaticJointDef::new(b[2], b[3]).anchor(at(3)).axis([1.0, 0.0]).limits(-0.3, 0.5))?;
    world.create_joint(&WheelJointDef::new(b[3], b[4]).anchor(at(4)).axis([0.0, 1.0]).motor(-5.0, 5.0))?;
    world.create_joint(&MotorJointDef::new(ground, b[5]).linear_motor([0.5, 0.5], 50.0).angular_motor(1.0, 5.0))?;
    world.create_joint(&FilterJointDef::new(b[4], b[5]))?;
    Ok(())
}

/// What only the default step has.
fn add_machines(world: &mut World, ground: BodyId) -> Result<()> {
    let place = |index: usize| [1.5 * index as f32, 14.0];
    let at = |index| SITE + place(index);
    let b = (0..7).map(|index| add_box(world, place(index))).collect::<Result<Vec<_>>>()?;
    let shoulder = world.create_joint(&RevoluteJointDef::new(ground, b[0]).servo(0.0, 2.0, 900.0))?;
    let elbow =
        world.create_joint(&RevoluteJointDef::new(b[0], b[1]).anchor(at(1) + [-0.7, 0.0]).servo(0.0, 2.0, 300.0))?;
    world.reach(&[shoulder, elbow], b[1], Vec2::ZERO, at(0) + [-0.5, 0.9])?.set_targets(world)?;
    let rack = world.create_joint(&PrismaticJointDef::new(ground, b[2]).axis([0.0, 1.0]).stiffness(5.0, 0.5))?;
    world.create_joint(&GearJointDef::new(shoulder, rack, 2.0))?;
    world.create_joint(&PulleyJointDef::new(b[3], b[4]).over(at(3) + [0.0, 5.0], at(4) + [1.0, 5.0]).ratio(1.5))?;
    world.create_joint(&DistanceJointDef::new(b[4], b[5]).winch(-0.2, 50.0).break_force(60.0))?;
    world.create_joint(&FrictionJointDef::new(ground, b[6]).max_force(1.0).max_side_force(9.0).max_torque(0.1))?;
    Ok(())
}

fn rain(world: &mut World) -> Result<()> {
    let tick = world.tick();
    let form: Geometry = match tick % 3 {
        0 => Circle::new(0.3)?.into(),
        1 => Capsule::new([-0.3, 0.0], [0.3, 0.0], 0.2)?.into(),
        _ => Polygon::from_half_extents(0.3, 0.2)?.rounded(0.05)?.into(),
    };
    let body = BodyDef::dynamic().rotation(Rotation::from_radians(tick as f32)).linear_velocity([1.0, -30.0]);
    let shape = ShapeDef::new().restitution(0.4).rolling_resistance(0.1).custom_filter(true).pre_solve(true);
    let at = [(tick * 7 % 31) as f32 - 12.0, 20.0];
    add(world, body.bullet(tick.is_multiple_of(5)).tag(tick % 7), at, shape.tag(DEBRIS), form).map(drop)
}

/// Plays from the world's tick to the scene's end.
pub fn play(world: &mut World, hero: Character, mut before_tick: impl FnMut(&World)) -> Result<()> {
    let (mut drained, mut pushed) = (0, 0);
    while world.tick() < TICKS {
        before_tick(world);
        rain(world)?;
        let walk = [8.0, if world.tick() % 60 < 8 { 6.0 } else { -4.0 }];
        let touches = hero.move_and_slide(world, walk, DT)?.touches;
        pushed += touches.iter().filter(|touch| touch.velocity != Vec2::ZERO).count();
        world.step(DT, 4);
        for touch in world.events().sensor_begins() {
            if touch.sensor.tag == DRAIN && touch.visitor.tag == DEBRIS {
                world.destroy_body(touch.visitor.body)?;
                drained += 1;
            }
        }
        if let Some(hit) = world.cast_ray_closest(SITE + [-20.0, 1.0], [40.0, 0.5], QueryFilter::default()) {
            let body = world.shape(hit.shape)?.body();
            world.body_mut(body)?.apply_force(hit.normal * -20.0);
        }
    }
    // A recording ends with its last step.
    world.step(DT, 4);
    assert!(drained > 0, "the sensor saw nothing");
    assert!(pushed > 0, "the character met nothing that moves");
    assert!(CALLS.iter().all(|calls| calls.swap(0, Relaxed) > 0), "a callback never ran");
    Ok(())
}

/// The engine prints its debug labels with libc, which on WebAssembly is ours.
pub fn label_hash(world: &mut World) -> u64 {
    struct Labels(String);
    impl DebugDraw for Labels {
        fn line(&mut self, _: Vec2, _: Vec2, _: Color) {}
        fn text(&mut self, _: Vec2, text: &str, _: Color) {
            self.0 += text;
        }
    }
    let mut labels = Labels(String::new());
    world.debug_draw(SITE, &DrawOptions::new().joints(true).joint_extras(true).mass(true), &mut labels);
    assert!(labels.0.contains("deg") && labels.0.contains("t = "), "labels are missing");
    xxh64(labels.0.as_bytes(), 0)
}
