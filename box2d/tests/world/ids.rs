//! Ids that are stale, or from elsewhere.

use crate::support::*;
use box2d::*;

use std::hash::{BuildHasher, RandomState};

#[test]
fn ids_are_small_and_worlds_are_shareable() {
    fn shareable<T: Send + Sync>() {}
    shareable::<(World, Events, Snapshot, Recording, Replay, History)>();
    let sizes =
        [size_of::<Option<BodyId>>(), size_of::<Option<ShapeId>>(), size_of::<Option<JointId<RevoluteJoint>>>()];
    assert_eq!(sizes, [8; 3]);
}

#[test]
fn a_stale_id_stays_stale_after_the_engines_generation_wraps() {
    let mut world = space();
    let stale = world.create_body(&BodyDef::fixed()).unwrap();
    let mut live = stale;
    for _ in 0..65_536 {
        world.destroy_body(live).unwrap();
        live = world.create_body(&BodyDef::fixed()).unwrap();
    }
    assert_eq!(world.body(stale).unwrap_err(), Error::StaleId("body"));
    // SAFETY: this call takes any id.
    assert!(unsafe { sys::b2Body_IsValid(world.body(live).unwrap().raw()) });
}

#[test]
fn an_id_of_a_dropped_world_means_nothing_to_the_next() {
    let foreign = space().add(fixed(0.0, 0.0), disc(1.0));
    let mut world = space();
    let own = world.add(fixed(0.0, 0.0), disc(1.0));
    assert_eq!(world.destroy_body(foreign).unwrap_err(), Error::ForeignId("body"));
    assert!(world.create_shape(foreign, &ShapeDef::new(), disc(1.0)).is_err());
    assert!(world.body(own).is_ok());
    let hasher = RandomState::new();
    assert_eq!(hasher.hash_one(own), hasher.hash_one(foreign));
}

#[test]
fn worlds_in_one_id_space_issue_the_same_ids() {
    let first = || World::new(&WorldDef::new().id_space(5)).unwrap().add(fixed(0.0, 0.0), disc(1.0));
    assert_eq!(first(), first());
    assert_eq!(BodyId::from_bits(first().to_bits()), Some(first()));
    assert_eq!(BodyId::from_bits(0), None);
}

#[test]
fn destroying_a_body_retires_all_that_was_on_it() {
    let mut world = space();
    let (body, shape) = world.add_with(dynamic(0.0, 0.0), ShapeDef::new(), disc(1.0));
    let other = world.add(fixed(5.0, 0.0), disc(1.0));
    let chain = world.create_chain(body, &ChainDef::open(&[Vec2::ZERO, Vec2::X])).unwrap();
    let edge = world.chain(chain).unwrap().segments()[0];
    let joint = world.create_joint(&RevoluteJointDef::new(body, other)).unwrap();
    let field = world.add_gravity_field(GravityField::constant(body, 1.0)).unwrap();
    assert_eq!(world.body(body).unwrap().chains(), [chain]);
    world.destroy_body(body).unwrap();
    assert!(world.shape(shape).is_err() && world.shape(edge).is_err() && world.chain(chain).is_err());
    assert!(world.joint(joint).is_err() && world.gravity_field(field).is_err() && world.destroy_body(body).is_err());
    assert!(world.body(other).unwrap().joints().is_empty());
}
