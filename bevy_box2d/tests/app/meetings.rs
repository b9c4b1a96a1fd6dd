//! An event is about two colliders, whatever shapes lie behind them.

use crate::{characters::hero, *};
use box2d::ChainDef;

fn heard() -> ShapeDef {
    ShapeDef::new().contact_events(true).hit_events(true)
}

/// How many contacts have begun and ended.
fn count_contacts(app: &mut App) -> impl Fn(&App) -> [usize; 2] + use<> {
    let (began, ended) = (read::<ContactBegan>(app), read::<ContactEnded>(app));
    move |app| [began(app).len(), ended(app).len()]
}

#[test]
fn what_slides_or_rolls_along_a_chain_meets_it_once() {
    for outline in
        [box2d::Geometry::from(Polygon::from_half_extents(0.3, 0.5).unwrap()), Circle::new(0.5).unwrap().into()]
    {
        at_each_pace(Box2dPlugin::default(), |app, _, _| {
            let points: Vec<_> = (-1..=10).rev().map(|x| box2d::Vec2::new(x as f32, 0.0)).collect();
            spawn(app, (fixed(), Collider::chain(ChainDef::open(&points).friction(0.0))));
            spawn(app, (flying(5.0, 0.0), Collider::new(heard(), outline), at(0.0, 0.5)));
            let (contacts, hits) = (count_contacts(app), read::<ContactHit>(app));
            run_for(app, 1.7);
            assert_eq!(contacts(app), [1, 0]);
            assert!(hits(app).len() <= 1, "{:?}", hits(app));
            run_for(app, 1.0);
            assert_eq!(contacts(app), [1, 1]);
        });
    }
}

#[test]
fn a_compound_enters_leaves_and_hits_once() {
    at_each_pace(Box2dPlugin::default(), |app, _, _| {
        let parts = [[-1.0, 0.0], [1.0, 0.0], [0.0, 0.7]].map(|center| Circle::at(center, 0.5).unwrap());
        let upright = RigidBody::new(BodyDef::dynamic().motion_locks(box2d::MotionLocks::ROTATION));
        spawn(app, (upright, Collider::compound(heard(), parts), at(0.0, 6.0)));
        let gate = Collider::new(ShapeDef::new().sensor(true), Polygon::from_half_extents(5.0, 0.2).unwrap());
        spawn(app, (fixed(), gate, at(0.0, 4.0)));
        spawn(app, (fixed(), slab()));
        let (entered, exited) = (read::<SensorEntered>(app), read::<SensorExited>(app));
        let (hits, contacts) = (read::<ContactHit>(app), count_contacts(app));
        run_for(app, 1.5);
        let landings = hits(app).iter().filter(|hit| hit.speed > 1.0).count();
        assert_eq!(([entered(app).len(), exited(app).len(), landings], contacts(app)), ([1; 3], [1, 0]));
    });
}

#[test]
fn a_collider_that_is_moved_or_inserted_again_in_each_frame_keeps_touching() {
    let changes: [fn(&mut App, Entity); 2] =
        [|app, foot| transform(app, foot).translation.x += 0.001, |app, foot| insert(app, foot, disc(heard()))];
    for change in changes {
        at_each_pace(Box2dPlugin::default(), |app, rate, _| {
            spawn(app, (fixed(), slab()));
            let body = spawn(app, (dynamic(), at(0.0, 1.0)));
            let (foot, contacts) = (spawn(app, (disc(heard()), ChildOf(body))), count_contacts(app));
            for _ in 0..rate {
                change(app, foot);
                app.update();
            }
            assert_eq!(contacts(app), [1, 0]);
            app.world_mut().despawn(foot);
            run(app, 5);
            assert_eq!(contacts(app), [1, 1]);
        });
    }
}

#[test]
fn a_character_meets_fixed_spikes_and_leaves_them() {
    at_each_pace(Box2dPlugin::default(), |app, _, _| {
        spawn(app, (fixed(), slab(), at(0.0, -0.5)));
        let spikes = Collider::new(heard(), Polygon::from_half_extents(0.5, 2.0).unwrap());
        let (spikes, entity) = (spawn(app, (fixed(), spikes, at(2.0, 0.0))), spawn(app, hero()));
        let (began, ended, hits) = (read::<ContactBegan>(app), read::<ContactEnded>(app), read::<ContactHit>(app));
        for (speed, ends) in [(3.0, 0), (3.0, 0), (-3.0, 1)] {
            app.world_mut().get_mut::<Velocity>(entity).unwrap().linear.x = speed;
            run_for(app, 0.7);
            assert_eq!([began(app).len(), hits(app).len(), ended(app).len()], [1, 1, ends]);
        }
        let hit = hits(app)[0];
        assert_eq!([began(app)[0].own.body, began(app)[0].other.body, hit.own.body], [entity, spikes, entity]);
        assert!(hit.normal.abs_diff_eq(Vec2::X, 1e-4) && (hit.speed - 3.0).abs() < 1e-3, "{hit:?}");
    });
}

#[test]
fn a_character_meets_a_crate_once() {
    at_each_rate(Box2dPlugin::default(), |app, rate| {
        spawn(app, (dynamic(), Collider::new(heard(), Polygon::from_half_extents(2.0, 0.5).unwrap())));
        spawn(app, (fixed(), slab(), at(0.0, -1.0)));
        let (entity, began) = (spawn(app, (hero(), at(0.0, 1.0))), read::<ContactBegan>(app));
        run(app, rate);
        assert_eq!(began(app).iter().filter(|it| [it.own.body, it.other.body].contains(&entity)).count(), 1);
    });
}
