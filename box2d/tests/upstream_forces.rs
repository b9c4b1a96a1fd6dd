//! With upstream's step, blasts, wind and water give the bits of the last release that had no other step.
#![cfg(feature = "double-precision")]

mod support;

use box2d::*;
use support::*;

#[test]
fn blasts_wind_and_water_keep_their_bits() -> Result<()> {
    let (mut world, mut rng) = (World::new(&WorldDef::new().upstream_step(true))?, fastrand::Rng::with_seed(7));
    let mut signed = |most: f32| most * (2.0 * rng.f32() - 1.0);
    world.floor();
    world.add(fixed(0.0, 3.0), Polygon::from_half_extents(0.1, 2.0)?);
    world.add_water(Water::new(at(5.0, 1.0), square(4.0)).current([1.0, 0.0]))?;
    let rod = Capsule::new([-0.5, 0.0], [0.5, 0.2], 0.1)?;
    for index in 0..40 {
        let def = dynamic(signed(9.0).into(), f64::from(6.0 + signed(4.0))).linear_velocity([signed(40.0), 0.0]);
        let density = [1.0, 0.01, 0.3][index % 3];
        let body = world.add_with(def, ShapeDef::new().density(density), square(0.3)).0;
        let def = ShapeDef::new().density(density).sensor(index % 5 == 0).filter(Filter::new(1, index as u64 % 4));
        world.create_shape(body, &def, [Geometry::from(rod), disc(0.4).into()][index % 2])?;
    }
    let shapes: Vec<_> = world.shapes().map(|shape| shape.id()).collect();
    for tick in 0..120 {
        let blast =
            Explosion::new(at(signed(8.0).into(), 2.0), 0.2 + signed(3.0).abs(), 0.1).falloff(signed(2.0).abs());
        world.explode(&if tick % 2 == 0 { blast } else { blast.blocked_by(all().only_kind(BodyKind::Fixed)) });
        world.shape_mut(shapes[tick % shapes.len()])?.apply_wind([signed(3.0), 0.0], 0.5, 0.5);
        world.run(1);
    }
    assert_eq!(world.motion_hash(), 17183724935688253356);
    Ok(())
}
