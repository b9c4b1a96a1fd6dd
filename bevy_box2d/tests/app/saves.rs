//! A snapshot and a level that is spawned again make a saved game.

use crate::{characters::hero, *};
use box2d::{AnyJoint, ChainDef, RevoluteJointDef, Snapshot};

struct Level {
    root: Entity,
    coins: [Entity; 3],
    movers: Vec<Entity>,
    joints: [Entity; 2],
}

fn level(app: &mut App) -> Level {
    let root = spawn(app, at(0.0, 0.0));
    let floor = ChainDef::open(&[[30.0, 0.0], [0.0, 0.0], [-30.0, 0.0]].map(box2d::Vec2::from));
    let floor = spawn(app, (fixed(), Collider::chain(floor), ChildOf(root)));
    let coins = [-9.0, -7.0, -5.0].map(|x| spawn(app, (disc(ShapeDef::new().sensor(true)), at(x, 1.0), ChildOf(root))));
    let mut movers = vec![spawn(app, (hero(), at(-12.0, 9.0), Velocity::linear(Vec2::X * 2.0), ChildOf(root)))];
    for index in 0..6 {
        let (place, heard) =
            (at(0.1 * index as f32, 0.5 + 1.5 * index as f32), disc(ShapeDef::new().contact_events(true)));
        movers.push(spawn(app, (dynamic(), Velocity::linear(Vec2::X * 0.1), place, ChildOf(root), children![heard])));
    }
    let joints = [(5, 1.0), (6, f32::MAX)].map(|(index, strength)| {
        let def = move |a, b| RevoluteJointDef::new(a, b).anchor(Position::new(3.0, 9.0)).break_force(strength);
        spawn(app, (Joint::new(floor, movers[index], def), ChildOf(root)))
    });
    Level { root, coins, movers, joints }
}

/// The bits of the world and of the movers' transforms, and the number of each kind of event, after two more seconds.
fn play_on(app: &mut App, level: &Level) -> (u64, Vec<Transform>, [usize; 2]) {
    app.world_mut().resource_mut::<Messages<ContactBegan>>().clear();
    app.world_mut().resource_mut::<Messages<ContactEnded>>().clear();
    let (began, ended) = (read::<ContactBegan>(app), read::<ContactEnded>(app));
    run(app, 128);
    assert_eq!(level.joints.map(|it| physics(app).joint_id::<AnyJoint>(it).is_some()), [false, true]);
    let transforms = level.movers.iter().map(|&it| get(app, it)).collect();
    (physics(app).untagged_hash(), transforms, [began(app).len(), ended(app).len()])
}

/// A game in its second try of the level, so that its ids are in no order.
fn game_under_way() -> (App, Level) {
    let mut app = app();
    let first = level(&mut app);
    app.update();
    app.world_mut().despawn(first.root);
    let level = level(&mut app);
    run(&mut app, 40);
    (app, level)
}

#[test]
fn a_saved_game_goes_on_bit_for_bit_in_a_level_that_is_spawned_again() -> Result {
    let (mut original, played) = game_under_way();
    let file = physics(&mut original).snapshot().to_bytes();
    let expected = play_on(&mut original, &played);
    assert!(expected.2[0] > 0 && expected.2[1] > 0);

    // Whether the old level is there, whether the snapshot comes before the new one, and how many frames lie between.
    for (has_old, is_first, frames) in
        [(false, false, 0), (false, false, 9), (true, false, 0), (true, false, 9), (true, true, 0)]
    {
        let (mut app, old) = has_old.then(game_under_way).map_or_else(|| (app(), None), |(app, old)| (app, Some(old)));
        if is_first {
            physics(&mut app).restore(&Snapshot::parse(&file)?)?;
        }
        old.inspect(|old| _ = app.world_mut().despawn(old.root));
        let level = level(&mut app);
        run(&mut app, frames);
        if !is_first {
            physics(&mut app).restore(&Snapshot::parse(&file)?)?;
        }
        assert_eq!(play_on(&mut app, &level), expected);
    }
    Ok(())
}

#[test]
fn entities_and_objects_that_only_one_side_has_disturb_no_others() -> Result {
    let (mut original, played) = game_under_way();
    original.world_mut().despawn(played.coins[0]);
    spawn(&mut original, (dynamic(), block(), at(20.0, 5.0)));
    original.update();
    let snapshot = physics(&mut original).snapshot();

    let mut app = app();
    let level = level(&mut app);
    app.update();
    physics(&mut app).restore(&snapshot)?;
    for (&now, &then) in level.movers.iter().zip(&played.movers) {
        assert_eq!(position(&mut app, now), position(&mut original, then));
    }
    app.update();
    for (coin, x) in level.coins.into_iter().zip([-9.0, -7.0, -5.0]) {
        let found = physics(&mut app).parts_at(Position::new(x, 1.0), QueryFilter::new().sensors(true));
        assert_eq!(found.iter().map(|part| part.collider).collect::<Vec<_>>(), [coin]);
    }
    assert!(!covers(&mut app, 20.0, 5.0));
    Ok(())
}

#[test]
fn a_snapshot_of_the_bare_world_is_refused_if_its_entities_are_gone() {
    let (mut app, old) = game_under_way();
    let bare = box2d::World::snapshot(&physics(&mut app));
    app.update();
    physics(&mut app).restore(&bare).unwrap();
    assert_eq!(physics(&mut app).tick(), bare.tick());

    app.world_mut().despawn(old.root);
    level(&mut app);
    app.update();
    let before = physics(&mut app).state_hash();
    assert!(physics(&mut app).restore(&bare).unwrap_err().to_string().contains("has no body for"));
    assert_eq!(physics(&mut app).state_hash(), before);
}

#[test]
fn damaged_entities_in_a_snapshot_are_refused_or_do_no_harm() {
    let (mut app, _) = game_under_way();
    let whole = physics(&mut app).snapshot();
    let (bytes, random) = (whole.attachment(), &mut fastrand::Rng::with_seed(1));
    let with = |bytes: &[u8]| {
        let mut snapshot = whole.clone();
        snapshot.attach(bytes.to_vec());
        snapshot
    };
    let before = physics(&mut app).state_hash();
    for length in (8..bytes.len()).step_by(7) {
        assert!(physics(&mut app).restore(&with(&bytes[..length])).is_err());
    }
    assert_eq!(physics(&mut app).state_hash(), before);
    for _ in 0..300 {
        let mut changed = bytes.to_vec();
        changed[random.usize(..bytes.len())] ^= 1 << random.u8(..8);
        physics(&mut app).restore(&with(&changed)).ok();
        errors_in(&mut app, 2);
    }
    physics(&mut app).restore(&whole).unwrap();
    assert_eq!(errors_in(&mut app, 2), [""; 0]);
}
