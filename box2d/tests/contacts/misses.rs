//! Shapes that do not meet do not affect each other, and give no event.

use crate::*;

#[test]
fn what_clears_a_corner_goes_on_undisturbed_and_unreported() {
    for outline in [Geometry::from(disc(0.25)), square(0.25).into()] {
        for (speed, clearance, restitution) in
            [(5.0, 0.005, 0.0), (5.0, 0.01, 1.0), (0.5, 0.005, 0.0), (60.0, 0.002, 0.5)]
        {
            for (start, brick) in
                (0..40).flat_map(|start| [BodyDef::fixed(), BodyDef::dynamic()].map(|brick| (start, brick)))
            {
                let mut world = space();
                world.add_with(
                    brick.position(at(0.0, -0.5)),
                    ShapeDef::new().contact_events(true).hit_events(true),
                    square(0.5),
                );
                let place = dynamic(-1.0 - f64::from(speed * DT) * f64::from(start) / 40.0, 0.25 + clearance);
                let body = world
                    .add_with(place.linear_velocity([speed, 0.0]), ShapeDef::new().restitution(restitution), outline)
                    .0;
                while world.place(body).x < 1.0 {
                    world.run(1);
                    assert_eq!(
                        velocity(&world, body),
                        Vec2::new(speed, 0.0),
                        "{outline:?} at {speed} m/s from start {start}: {:?}",
                        world.place(body)
                    );
                    let events = world.events();
                    assert!(
                        events.contact_begins().is_empty() && events.hits().is_empty(),
                        "{outline:?} at {speed} m/s from start {start}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_begin_and_a_hit_come_in_the_step_of_the_impact() {
    for (start, restitution) in (0..20).flat_map(|start| [(start, 0.0), (start, 0.8)]) {
        let mut world = space();
        world.floor();
        let (height, events) =
            (0.1 + 0.005 * f64::from(start) + 0.001, slippery(restitution).contact_events(true).hit_events(true));
        let ball = world.add_with(dynamic(0.0, 0.25 + height).linear_velocity([1.0, -6.0]), events, disc(0.25)).0;
        world.run((height / 0.1) as usize);
        assert!(world.events().contact_begins().is_empty() && world.events().hits().is_empty());
        world.run(1);
        let events = world.events();
        let ([_], [hit]) = (events.contact_begins(), events.hits()) else { panic!("{events:?} from start {start}") };
        assert_near(hit.speed, 6.0, 1e-3);
        assert!(hit.point.distance(at(height / 6.0, 0.0)) < 0.02);
        assert_near(velocity(&world, ball).y, 6.0 * f64::from(restitution), 0.01);
        let ends = (0..2).map(|_| {
            world.run(1);
            world.events().contact_ends().len()
        });
        assert_eq!(ends.sum::<usize>(), usize::from(restitution > 0.0));
    }
}
