//! Dragging a body with a pointer.

mod support;

use box2d::*;
use support::{ball, run, sites};

fn holding(site: Position) -> Result<(World, Drag)> {
    let mut world = World::new(&WorldDef::new())?;
    ball(&mut world, BodyDef::dynamic().position(site).awake(false), 0.5)?;
    let drag = Drag::pick(&mut world, site + [0.0, 0.25], QueryFilter::default())?.unwrap();
    Ok((world, drag))
}

#[test]
fn the_gripped_point_follows_the_pointer_even_after_a_rest() -> Result<()> {
    for site in sites() {
        let (mut world, drag) = holding(site)?;
        for pointer in [site + [3.125, 2.0], site + [-1.0, 0.3]] {
            assert!(drag.move_to(&mut world, pointer));
            run(&mut world, 600);
            let body = world.body(drag.body())?;
            assert!(body.world_point([0.0, 0.25]).distance(pointer) < 0.02);
            assert!(!body.is_awake());
        }
        drag.release(&mut world);
        assert_eq!((world.bodies().count(), world.joints().count()), (1, 0));
        run(&mut world, 60);
        assert!((world.body(drag.body())?.position() - site).y < -4.0);
    }
    Ok(())
}

#[test]
fn picking_takes_the_lightest_dynamic_body_that_is_really_there() -> Result<()> {
    for site in sites() {
        let mut world = World::new(&WorldDef::new())?;
        let wall = ball(&mut world, BodyDef::fixed().position(site), 9.0)?;
        let large = ball(&mut world, BodyDef::dynamic().position(site), 2.0)?;
        let small = ball(&mut world, BodyDef::dynamic().position(site), 0.1)?;
        for (offset, expected) in [(0.07, Some(small)), (0.08, Some(large)), (1.5, None)] {
            let drag = Drag::pick(&mut world, site + [offset, offset], QueryFilter::default())?;
            assert_eq!(drag.map(Drag::body), expected);
        }
        let hash = world.state_hash();
        assert!(Drag::grab(&mut world, wall, site).is_err());
        assert!(Drag::grab(&mut world, small, site + [9e4, 0.0]).is_err());
        assert!(Drag::pick(&mut world, Position::new(f64::NAN, 0.0), QueryFilter::default()).is_err());
        assert_eq!(world.state_hash(), hash);
    }
    Ok(())
}

#[test]
fn a_drag_outlives_its_body_and_leaves_nothing_behind() -> Result<()> {
    let (mut world, drag) = holding(Position::ORIGIN)?;
    assert!(drag.move_to(&mut world, Position::new(1e30, 0.0)));
    run(&mut world, 2);
    world.destroy_body(drag.body())?;
    assert!(!drag.move_to(&mut world, Position::ORIGIN));
    assert_eq!(world.bodies().count(), 0);
    drag.release(&mut world);
    Ok(())
}

#[test]
fn a_drag_resumes_from_a_snapshot() -> Result<()> {
    for site in sites() {
        let (mut world, drag) = holding(site)?;
        let snapshot = world.snapshot();
        let mut play = || {
            world.restore(&snapshot).unwrap();
            for tick in 0..30 {
                assert!(drag.move_to(&mut world, site + [0.1 * tick as f32, 1.0]));
                run(&mut world, 1);
            }
            drag.release(&mut world);
            world.state_hash()
        };
        assert_eq!(play(), play());
    }
    Ok(())
}

#[test]
fn a_drag_from_an_undone_future_touches_nothing() -> Result<()> {
    let mut world = World::new(&WorldDef::new())?;
    let body = ball(&mut world, BodyDef::dynamic(), 0.5)?;
    let before = world.snapshot();
    let drag = Drag::grab(&mut world, body, Position::ORIGIN)?;
    world.restore(&before)?;
    let post = world.create_body(&BodyDef::fixed())?;
    assert_eq!(world.create_joint(&MotorJointDef::new(post, body))?, drag.joint());
    let hash = world.state_hash();
    assert!(!drag.move_to(&mut world, Position::new(1.0, 1.0)));
    drag.release(&mut world);
    assert_eq!(world.state_hash(), hash);
    Ok(())
}

#[test]
fn a_drag_is_taken_up_again_from_a_file() -> Result<()> {
    let (mut world, drag) = holding(Position::ORIGIN)?;
    let post = world.create_body(&BodyDef::fixed())?;
    world.create_joint(&MotorJointDef::new(post, drag.body()))?;
    assert_eq!(Drag::all(&world), [drag]);
    let from_snapshot = World::from_snapshot(&Snapshot::parse(&world.snapshot().to_bytes())?)?;
    for mut loaded in [from_snapshot, World::from_scene(&world.to_scene())?.0] {
        let [drag] = Drag::all(&loaded)[..] else { panic!("one drag was saved") };
        assert!(drag.move_to(&mut loaded, Position::new(2.0, 3.0)));
        run(&mut loaded, 120);
        assert!(loaded.body(drag.body())?.world_point([0.0, 0.25]).distance(Position::new(2.0, 3.0)) < 0.02);
        drag.release(&mut loaded);
        assert_eq!((Drag::all(&loaded), loaded.joints().count()), (vec![], 1));
    }
    Ok(())
}
