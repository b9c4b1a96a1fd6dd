//! The kinds of call, and a world that takes them.

use crate::dice::{Dice, Sabotage};
use crate::{audit, bodies, helpers, joints, queries, tools, watch, worlds};
use Effect::{Reads, Writes};
use box2d::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    Writes,
}

/// How often a kind of call is made, what it may do to the world, and the function that makes it.
type Call = (usize, Effect, fn(&mut World, &mut Dice) -> Result<()>);

const CALLS: &[Call] = &[
    (28, Writes, worlds::step),
    (3, Writes, worlds::set),
    (2, Writes, worlds::change_fields),
    (2, Writes, crate::water::call),
    (1, Writes, crate::soft::call),
    (1, Writes, worlds::explode),
    (10, Writes, bodies::create_body),
    (20, Writes, bodies::create_shape),
    (2, Writes, bodies::create_chain),
    (8, Writes, bodies::destroy),
    (1, Writes, bodies::pass_crowd),
    (3, Writes, bodies::move_shapes),
    (30, Writes, bodies::set_body),
    (14, Writes, bodies::set_shape),
    (1, Writes, bodies::set_chain),
    (7, Writes, joints::create),
    (12, Writes, joints::set),
    (2, Writes, helpers::create),
    (5, Writes, helpers::steer),
    (2, Writes, bodies::overload),
    (1, Writes, helpers::reload_scene),
    (1, Reads, helpers::sweep),
    (1, Reads, helpers::build_level),
    (2, Writes, helpers::edit_terrain),
    (2, Reads, worlds::read),
    (5, Reads, bodies::read_body),
    (5, Reads, bodies::read_shape),
    (4, Reads, joints::read),
    (10, Reads, queries::ask_world),
    (2, Reads, queries::move_capsule),
    (1, Reads, queries::draw),
    (4, Reads, tools::collide),
    (1, Reads, tools::keep_time),
];

/// What the run has done, to show that it reaches more than refusals.
#[derive(Debug, Default)]
pub struct Tally {
    pub calls: u64,
    pub errors: u64,
    pub refusals: u64,
    pub callback_panics: u64,
    pub touches: u64,
    pub sensings: u64,
    pub sleeps: u64,
    pub out_of_range: u64,
    pub copies: u64,
    pub replayed_ticks: u64,
}

/// A world, and all that decides which calls it gets next.
pub struct Game {
    pub world: World,
    pub dice: Dice,
    /// One call in this many may have wild arguments.
    pub calm: usize,
}

impl Dice {
    pub fn call(&mut self) -> &'static Call {
        let mut left = self.below(CALLS.iter().map(|call| call.0).sum());
        CALLS.iter().find(|call| left.checked_sub(call.0).map(|rest| left = rest).is_none()).unwrap()
    }
}

impl Game {
    pub fn new(seed: u64) -> Self {
        let mut stranger = World::new(&WorldDef::new().id_space(1)).unwrap();
        let old_ids = (0..32).map(|_| stranger.create_body(&BodyDef::fixed()).unwrap().to_bits()).collect();
        let rng = fastrand::Rng::with_seed(seed);
        let mut dice = Dice { rng, wildness: 0, site: Position::ORIGIN, old_ids, character: None, drag: None };
        dice.site.x = dice.pick(&[0.0, 0.0, 0.0, 0.01, -0.999_95]) * limits::MAX_POSITION;
        let mut world = World::new(&worlds::def(&mut dice).id_space(2)).unwrap();
        let ground = world.create_body(&BodyDef::fixed().position(dice.site + [0.0, -5.0])).unwrap();
        world.create_shape(ground, &ShapeDef::new(), Polygon::from_half_extents(40.0, 1.0).unwrap()).unwrap();
        Self { world, calm: dice.pick(&[2, 4, 10, 50, 1000]), dice }
    }

    pub fn play(&mut self, calls: usize, tally: &mut Tally) {
        for _ in 0..calls {
            let (_, effect, call) = self.dice.call();
            self.attempt(*effect, tally, call);
        }
    }

    /// Makes one call, and holds it to the rules for refusals.
    pub fn attempt(
        &mut self,
        effect: Effect,
        tally: &mut Tally,
        call: impl FnOnce(&mut World, &mut Dice) -> Result<()>,
    ) {
        let Self { world, dice, calm } = self;
        let wild = dice.one_in(*calm);
        dice.wildness = if wild { dice.pick(&[1, 2, 4, 12]) } else { 0 };
        // Hashing costs more than most calls, so ordinary ones are only sampled.
        let (tick, hash) = (world.tick(), (wild || dice.one_in(10)).then(|| world.state_hash()));
        let outcome = catch_unwind(AssertUnwindSafe(|| call(world, dice)));
        dice.wildness = 0;
        tally.calls += 1;
        match &outcome {
            Ok(Ok(())) => {}
            Ok(Err(_)) => tally.errors += 1,
            Err(panic) if panic.is::<Sabotage>() => tally.callback_panics += 1,
            Err(_) => {
                // A refusal names the argument, and blames the caller's line.
                let message = watch::last_panic();
                let refusal =
                    message.contains("random_calls") && message.contains(":\n`") && !message.contains("\n  left");
                assert!(refusal && (wild || message.contains("`upstream_step`")), "{message}");
                tally.refusals += 1;
            }
        }
        if let Some(assertion) = watch::broken_assertion() {
            panic!("{assertion}");
        }
        if let Some(hash) = hash.filter(|_| effect == Reads || !matches!(outcome, Ok(Ok(())))) {
            assert_eq!(world.state_hash(), hash, "a read or a refused call changed the world");
        }
        if world.tick() == tick + 1 {
            audit::events(world, tally);
        }
    }
}
