//! Shapes that start inside each other.

use crate::support::*;
use box2d::*;

#[test]
fn a_body_that_slides_inside_a_wall_comes_out_by_its_near_face() {
    for geometry in [Geometry::from(disc(0.1)), square(0.1).into()] {
        for (depth, speed, rate) in [(0.03, 0.0, 60), (0.25, 0.0, 60), (0.6, 5.0, 30), (0.25, 20.0, 240)] {
            let mut world = earth();
            world.add(fixed(2.0, 0.0), plank(2.0, 100.0));
            let start = dynamic(depth - 0.1, 0.0).linear_velocity([0.0, speed]);
            let (body, _) = world.add_with(start, ShapeDef::new().friction(0.0), geometry);
            run_for(&mut world, 1.0, rate);
            let x = world.place(body).x;
            assert!((-1.0..-0.09).contains(&x), "{depth} m deep at {rate} Hz, it ends at {x} m");
        }
    }
}
