//! Queries, movers and debug drawing.

use crate::{dice::Dice, watch::trace};
use box2d::*;
use std::ops::ControlFlow;

pub fn ask_world(world: &mut World, d: &mut Dice) -> Result<()> {
    let (origin, filter) = (d.position(), d.query_filter(world));
    let live = |shape| assert!(world.shape(shape).is_ok(), "a query found {shape:?}, which does not exist");
    let mut answers = d.clone();
    let mut found = |shape| {
        live(shape);
        answers.flow()
    };
    let mut answers = d.clone();
    let mut hit = |hit: CastHit| {
        live(hit.shape);
        // A query may be made from inside another.
        world.overlap_point_all(origin, filter).into_iter().for_each(live);
        answers.cast()
    };
    one_of!(d;
        world.overlap_aabb(origin, d.aabb(), filter, &mut found),
        world.overlap_shape(origin, d.geometry()?, filter, &mut found),
        world.overlap_point(origin, filter, &mut found),
        world.overlap_aabb_all(origin, d.aabb(), filter),
        world.overlap_shape_all(origin, d.geometry()?, filter),
        world.cast_ray(origin, d.vector(10.0), filter, &mut hit),
        world.cast_ray_closest(origin, d.vector(10.0), filter),
        world.cast_ray_closest_where(origin, d.vector(10.0), filter, |shape| found(shape.id()).is_continue()),
        world.cast_shape_closest_where(origin, d.geometry()?, d.vector(9.0), filter, |it| found(it.id()).is_continue()),
        world.nearest_shape(origin, d.amount(10.0), filter).map(|near| live(near.shape)),
        world.nearest_shape_where(origin, d.amount(10.0), filter, |shape| found(shape.id()).is_continue()),
        world.cast_ray_all(origin, d.vector(10.0), filter),
        world.cast_shape(origin, d.geometry()?, d.vector(10.0), filter, &mut hit),
        world.cast_shape_closest(origin, d.geometry()?, d.vector(10.0), filter),
        world.cast_shape_all(origin, d.geometry()?, d.vector(10.0), filter),
    );
    Ok(())
}

pub fn move_capsule(world: &mut World, d: &mut Dice) -> Result<()> {
    trace("move_capsule");
    let (origin, mover, filter) = (d.position(), d.capsule()?, d.query_filter(world));
    let mut planes = vec![CollisionPlane::new(d.direction(), d.signed(1.0))];
    (planes[0].push_limit, planes[0].push) = (d.amount(1.0), d.signed(1.0));
    world.collide_mover(origin, mover, filter, |hit| -> ControlFlow<()> {
        planes.push(hit.into());
        d.flow()
    });
    solve_planes(d.vector(1.0), &mut planes);
    clip_velocity(d.vector(5.0), &planes);
    world.cast_mover(origin, mover, d.vector(5.0), filter);
    Ok(())
}

struct Canvas<'a>(&'a mut Dice);

impl DebugDraw for Canvas<'_> {
    fn line(&mut self, _: Vec2, _: Vec2, _: Color) {
        if self.0.wildness != 0 && self.0.one_in(300) {
            self.0.sabotage();
        }
    }
}

pub fn draw(world: &mut World, d: &mut Dice) -> Result<()> {
    trace("debug_draw");
    let options = some_of!(d, 2, DrawOptions::new();
        view(d.aabb()), alpha(d.amount(1.0)), force_scale(d.amount(1.0)), joint_scale(d.amount(1.0)), shapes(false),
        chain_normals(true), joints(true), joint_extras(true), bounds(true), mass(true), body_names(true),
        islands(true), graph_colors(true), contacts(true), contacts_on_a(true), contact_features(true),
        contact_normals(true), contact_forces(true), friction_forces(true),
    );
    world.debug_draw(d.position(), &options, &mut Canvas(d));
    Ok(())
}
