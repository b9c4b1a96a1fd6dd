//! What a server and its clients do to their worlds.

use crate::support::*;
use box2d::*;

fn tower(site: Position) -> (World, Vec<BodyId>) {
    let mut world = World::new(&WorldDef::new().id_space(1)).unwrap();
    world.add(BodyDef::fixed().position(site + [0.0, -0.5]), plank(50.0, 0.5));
    let crate_at = |level: u8| BodyDef::dynamic().position(site + [0.0, 0.5 + f32::from(level)]);
    let crates =
        (0..4).map(|level| world.add_with(crate_at(level), ShapeDef::new().contact_events(true), square(0.5)).0);
    let crates = crates.collect();
    (world, crates)
}

fn nudge(world: &mut World, id: BodyId, by: [f32; 2]) {
    let state = world.body(id).unwrap().state();
    world.body_mut(id).unwrap().set_state(BodyState { position: state.position + by, ..state });
}

#[test]
fn a_correction_moves_what_is_drawn_by_no_more_than_itself() -> Result<()> {
    for site in sites() {
        let mut world = space();
        let def = BodyDef::dynamic().position(site).linear_velocity([60.0, 0.0]).angular_velocity(20.0);
        let shell = world.add(def, square(0.5));
        world.run(3);
        let drawn = |world: &World| [0.0, 0.5, 1.0].map(|alpha| world.body(shell).unwrap().interpolated(alpha));
        let before = drawn(&world);
        nudge(&mut world, shell, [0.0, 0.001]);
        for (before, after) in before.into_iter().zip(drawn(&world)) {
            assert_near(after.position.distance(before.position + [0.0, 0.001]), 0.0, 2e-4);
            assert_near(after.rotation.radians(), before.rotation.radians().into(), 1e-5);
        }
    }
    Ok(())
}

#[test]
fn a_correction_keeps_contacts_and_sleep_and_leaves_joined_bodies() -> Result<()> {
    let (mut world, crates) = tower(Position::ORIGIN);
    world.run(5);
    nudge(&mut world, crates[1], [0.001, 0.0]);
    world.run(1);
    assert!(world.events().contact_ends().is_empty() && world.events().contact_begins().is_empty());
    world.run(120);
    let hash = world.state_hash();
    nudge(&mut world, crates[1], [0.0, 0.0]);
    assert_eq!(world.state_hash(), hash);
    nudge(&mut world, crates[1], [0.001, 0.0]);
    world.run(1);
    assert_eq!(world.awake_body_count(), 0);

    let [chassis, wheel] = [10.0, 11.0].map(|x| world.add(dynamic(x, 5.0), disc(0.4)));
    world.create_joint(&RevoluteJointDef::new(chassis, wheel))?;
    nudge(&mut world, chassis, [2.0, 0.0]);
    world.step(0.0, 1);
    assert_eq!(world.place(wheel), at(11.0, 5.0));
    Ok(())
}

#[test]
fn a_client_that_gets_only_what_has_changed_has_the_servers_states() -> Result<()> {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let ((mut server, mut crates), (mut client, _)) = (tower(Position::ORIGIN), tower(Position::ORIGIN));
        for world in [&mut server, &mut client] {
            crates.push(world.add(fixed(9.0, 0.5), square(0.5)));
        }
        let (mut told, mut quiet_rounds) = (0, 0);
        for round in 0..40 {
            let mut body = server.body_mut(crates[random.usize(..5)])?;
            match random.u8(..12) {
                0 => body.apply_impulse([1.0, 3.0]),
                1 => body.set_transform(at(20.0 * random.f64(), 0.6), Rotation::IDENTITY),
                2 => body.set_enabled(!body.is_enabled()),
                3 => body.set_awake(random.bool()),
                _ => {}
            }
            server.run(random.usize(..60));
            let news: Vec<_> = server.bodies_changed_since(told).map(|body| (body.id(), body.state())).collect();
            let news: Vec<(BodyId, BodyState)> = postcard::from_bytes(&postcard::to_allocvec(&news).unwrap()).unwrap();
            (told, quiet_rounds) = (server.tick(), quiet_rounds + usize::from(news.is_empty()));
            news.into_iter().try_for_each(|(id, state)| client.body_mut(id).map(|mut body| body.set_state(state)))?;
            for body in server.bodies() {
                let (right, found) = (body.state(), client.body(body.id())?.state());
                // The client takes no steps here, so it groups sleepers in another way.
                assert_eq!(
                    (found.position, found.is_enabled),
                    (right.position, right.is_enabled),
                    "seed {seed}, round {round}"
                );
            }
        }
        assert!(quiet_rounds > 0, "seed {seed}");
    }
    Ok(())
}

#[test]
fn a_character_that_replays_its_inputs_ends_where_steps_took_it_and_pushes_nothing() -> Result<()> {
    for site in sites() {
        let (mut world, _) = tower(site + [40.0, 0.0]);
        world.add(BodyDef::fixed().position(site + [2.0, 0.0]).rotation(Rotation::from_radians(0.4)), plank(1.5, 0.2));
        world.add(BodyDef::fixed().position(site + [6.0, 2.0]), plank(0.2, 2.0));
        let def = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.1], 0.3)?).position(site + [0.0, 0.01]);
        let hero = Character::new(&mut world, &def)?;
        let velocity = |tick, last: &Movement| [5.0, if tick == 20 { 4.0 } else { last.velocity.y - 20.0 * DT }];
        world.run(1);
        let (start, mut last, mut path) = (world.body(hero.body())?.state(), Movement::default(), Vec::new());
        for tick in 0..90 {
            last = hero.move_and_slide(&mut world, velocity(tick, &last), DT)?;
            world.run(1);
            path.push((world.place(hero.body()), last.ground.is_some()));
        }
        let (drawn, tick) = (world.body(hero.body())?.interpolated(0.5).position, world.tick());
        let light = world.add(BodyDef::dynamic().position(site + [-2.0, 0.5]), square(0.5));

        world.body_mut(hero.body())?.set_state(start);
        last = Movement::default();
        for (tick, &(place, is_grounded)) in path.iter().enumerate() {
            last = hero.replay_move(&mut world, velocity(tick, &last), DT)?;
            assert!(
                world.place(hero.body()).distance(place) < 0.005 && last.ground.is_some() == is_grounded,
                "tick {tick}"
            );
        }
        assert_near(world.body(hero.body())?.interpolated(0.5).position.distance(drawn), 0.0, 0.005);
        world.body_mut(hero.body())?.set_state(start);
        (0..60).try_for_each(|_| hero.replay_move(&mut world, [-5.0, -1.0], DT).map(drop))?;
        assert_eq!((world.tick(), world.body(light)?.linear_velocity()), (tick, Vec2::ZERO));
    }
    Ok(())
}

#[test]
fn every_shot_at_what_a_client_drew_hits_even_if_the_target_is_gone() -> Result<()> {
    for site in sites() {
        let (mut world, mut random) = (space(), fastrand::Rng::with_seed(1));
        let runners = [0u8, 1, 2, 3].map(|lane| {
            let def = BodyDef::dynamic().position(site + [0.0, 3.0 * f32::from(lane)]).angular_velocity(9.0);
            world.add(def.linear_velocity([10.0 + 20.0 * f32::from(lane), 0.0]), plank(1.0, 0.05))
        });
        let (mut history, mut shots) = (History::new(30)?, Vec::new());
        for tick in 0..25 {
            history.save(&world);
            world.run(1);
            for runner in runners {
                let alpha = random.f32();
                shots.push((tick, alpha, runner, world.body(runner)?.interpolated(alpha).transform_point([0.9, 0.0])));
            }
        }
        history.save(&world);
        world.destroy_body(runners[0])?;
        let mut preview = Preview::new()?;
        random.shuffle(&mut shots);
        for (tick, alpha, runner, tip) in shots {
            let seen = preview.look_back(&history, tick, alpha)?;
            let hit = seen.cast_ray_closest(tip + [0.0, 1.0], [0.0, -1.0], all()).map(|hit| hit.shape);
            let found = seen.overlap_point_all(tip, all());
            assert!(found == seen.body(runner)?.shapes() && hit.is_none_or(|it| it == found[0]), "{tick}, {alpha}");
        }
        assert!(preview.look_back(&history, 25, 0.0).is_ok());
        assert!(preview.look_back(&history, 25, 0.5).unwrap_err().to_string().contains("tick 26"));
    }
    Ok(())
}

fn hero_at(world: &mut World, place: Position) -> Character {
    let def = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.1], 0.3).unwrap());
    Character::new(world, &def.position(place)).unwrap()
}

#[test]
fn a_character_replays_its_walk_and_jump_on_a_lift_wherever_that_now_is() -> Result<()> {
    let rides = [[0.0, 2.0], [0.0, 9.0], [0.0, -5.0], [40.0, 0.0]];
    let orders: [&[usize]; 3] = [&[0], &[0, 1], &[1, 0]];
    for (velocity, order, jump) in rides
        .into_iter()
        .flat_map(|it| orders.map(|order| (it, order)))
        .flat_map(|(velocity, order)| [15, 25, 99].map(|jump| (velocity, order, jump)))
    {
        let mut world = earth();
        let lift = world.add(BodyDef::kinematic().linear_velocity(velocity), plank(3.0, 0.1));
        let hero = hero_at(&mut world, Position::new(-1.0, 0.11));
        let (mut last, mut inputs, mut states) = (Movement::default(), Vec::new(), Vec::new());
        for tick in 0..32 {
            states.push([hero.body(), lift].map(|id| (id, world.body(id).unwrap().state())));
            inputs.push([2.0, if tick == jump { 4.0 } else { last.velocity.y - 10.0 * DT }]);
            last = hero.move_and_slide(&mut world, inputs[tick], DT)?;
            world.run(1);
        }
        let aboard = |world: &World| world.place(hero.body()) - world.place(lift);
        let wanted = aboard(&world);

        for (id, state) in order.iter().map(|&index| states[20][index]) {
            world.body_mut(id)?.set_state(state);
        }
        for &input in &inputs[20..] {
            last = hero.replay_move(&mut world, input, DT)?;
        }
        assert!((aboard(&world) - wanted).length() < 0.005, "{velocity:?}, {order:?}, {jump}: {:?}", aboard(&world));
        assert_eq!(last.ground.is_some(), jump == 99);
        world.run(5);
        assert!(jump != 99 || (aboard(&world) - wanted).length() < 0.005);
    }
    Ok(())
}

#[test]
fn a_state_says_whether_a_character_is_dropping_through_a_ledge() -> Result<()> {
    let mut server = World::new(&WorldDef::new().id_space(1))?;
    server.add_with(BodyDef::fixed(), ShapeDef::new().one_way([0.0, 1.0]), plank(5.0, 0.1));
    let hero = hero_at(&mut server, Position::new(0.0, 0.11));
    let mut client = World::from_snapshot(&server.snapshot())?;
    let mut states = vec![server.body(hero.body())?.state()];
    server.body_mut(hero.body())?.drop_through();
    for _ in 0..4 {
        states.push(server.body(hero.body())?.state());
        hero.move_and_slide(&mut server, [0.0, -1.0], DT)?;
        server.run(1);
    }
    for &state in states.iter().rev() {
        client.body_mut(hero.body())?.set_state(state);
        (0..60).try_for_each(|_| hero.replay_move(&mut client, [0.0, -1.0], DT).map(drop))?;
        let fall = if state == states[0] { 0.0 } else { 1.0 };
        assert_near(client.place(hero.body()).y, state.position.y - fall, 0.01);
    }
    Ok(())
}

#[test]
fn a_crate_that_was_given_a_characters_state_falls_again_with_its_own() -> Result<()> {
    let mut world = earth();
    let (hero, crate_) = (hero_at(&mut world, Position::new(9.0, 0.0)), world.add(BodyDef::dynamic(), square(0.5)));
    for state in [hero.body(), crate_].map(|id| world.body(id).unwrap().state()) {
        world.body_mut(crate_)?.set_state(state);
    }
    assert_eq!(world.body(crate_)?.state().character, None);
    world.run(60);
    assert_near(world.place(crate_).y, -5.0, 0.05);
    Ok(())
}

#[test]
fn a_disabled_body_has_changed_once_its_centre_has_moved() -> Result<()> {
    let mut world = space();
    let wheel = world.add(BodyDef::dynamic().angular_velocity(3.0), square(0.5));
    world.body_mut(wheel)?.set_enabled(false);
    world.run(3);
    world.create_shape(wheel, &ShapeDef::new(), Capsule::new([0.0, 0.0], [3.0, 0.0], 0.3)?)?;
    assert_eq!(world.bodies_changed_since(3).count(), 1);
    Ok(())
}
