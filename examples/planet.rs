//! A planet 10,000 km from the origin: boxes land on it and fall asleep, and a satellite keeps its orbit.

use box2d::*;

const RADIUS: f32 = 20.0;
const STRENGTH: f64 = 4000.0;
const ORBIT: f32 = 40.0;
const SATELLITE: u64 = 1;

fn main() -> Result<()> {
    let center = Position::new(1.0e7, -1.0e7);
    let mut world = World::new(&WorldDef::new().gravity(Vec2::ZERO))?;
    let planet = world.create_body(&BodyDef::fixed().position(center))?;
    world.create_shape(planet, &ShapeDef::new(), Circle::new(RADIUS)?)?;
    world.add_gravity_field(GravityField::inverse_square(planet, STRENGTH))?;

    for i in 0..12 {
        let up = Rotation::from_radians(i as f32 * 0.5);
        let def = BodyDef::dynamic().position(center + up.x_axis() * (RADIUS + 2.0 + i as f32 * 0.5)).rotation(up);
        let cargo = world.create_body(&def)?;
        // Without rolling resistance a box rocks on a circle for ever.
        world.create_shape(cargo, &ShapeDef::new().rolling_resistance(0.1), Polygon::from_half_extents(0.5, 0.5)?)?;
    }
    let speed = (STRENGTH as f32 / ORBIT).sqrt();
    let def = BodyDef::dynamic().position(center + [ORBIT, 0.0]).linear_velocity([0.0, speed]).tag(SATELLITE);
    let satellite = world.create_body(&def)?;
    world.create_shape(satellite, &ShapeDef::new(), Circle::new(0.25)?)?;

    let others = QueryFilter::new().exclude_body(planet);
    for second in (20..=100).step_by(20) {
        (0..20 * 60).for_each(|_| world.step(1.0 / 60.0, 4));
        let landed = world.overlap_shape_all(center, Circle::new(RADIUS + 0.5)?, others).len();
        print!("{second:3} s: {landed} boxes have landed, {} bodies are awake", world.awake_body_count());

        // A radar beam, from above the boxes towards where the satellite should be.
        let up = (world.body(satellite)?.position() - center).normalize_or_zero();
        if let Some(echo) = world.cast_ray_closest(center + up * (RADIUS + 5.0), up * ORBIT, others) {
            let tag = world.shape(echo.shape)?.tagged().body_tag;
            print!("; the body tagged {tag} echoes from {:.3} m", echo.point.distance(center));
        }
        println!();
    }
    Ok(())
}
