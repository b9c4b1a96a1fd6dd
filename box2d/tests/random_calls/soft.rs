//! Calls on soft bodies. The other calls find their parts among the bodies, shapes and joints.

use crate::dice::Dice;
use box2d::*;

fn def(d: &mut Dice) -> SoftBodyDef {
    let kinds = [SoftBodyDef::balloon, SoftBodyDef::jelly, SoftBodyDef::rope, SoftBodyDef::cloth];
    let def = d.pick(&kinds)(&d.outline(2.0, 8)).position(d.position());
    some_of!(d, 3, def;
        rotation(d.rotation()), linear_velocity(d.vector(20.0)), gravity_scale(d.signed(2.0)), spacing(d.pick(&[0.7, 2.0, 0.0])),
        density(d.amount(4.0)), hertz(d.amount(30.0)), damping_ratio(d.amount(2.0)), thickness(d.amount(0.3)),
        elastic_limit(d.amount(0.3)), tear_force(d.amount(100.0)), surface(ShapeDef::new().material(d.material())), tag(d.tag()),
    )
}

pub fn call(world: &mut World, d: &mut Dice) -> Result<()> {
    let all: Vec<_> = SoftBody::all(world).collect();
    if all.len() <= d.below(3) {
        return SoftBody::new(world, &def(d)).map(drop);
    }
    let soft = d.pick(&all);
    one_of!(d;
        soft.destroy(world)?,
        soft.pin(world, d.below(6), d.body(world))?,
        soft.pin(world, d.below(6), d.body(world))?,
        (soft.interpolated(world, d.amount(1.0))?, soft.edges(world)?, soft.triangles(world)?, SoftBody::of(world, d.body(world))),
    );
    Ok(())
}
