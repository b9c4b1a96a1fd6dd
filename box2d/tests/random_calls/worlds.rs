//! Calls on the world as a whole.

use crate::dice::{Dice, Sabotage};
use crate::game::{Effect::Writes, Game, Tally};
use crate::{audit, watch};
use box2d::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

fn tuning(d: &mut Dice) -> ContactTuning {
    ContactTuning { hertz: d.amount(60.0), damping_ratio: d.amount(10.0), push_speed: d.amount(5.0) }
}

pub fn def(d: &mut Dice) -> WorldDef {
    let mut room = Capacity::default();
    [room.fixed_bodies, room.moving_bodies, room.fixed_shapes, room.moving_shapes, room.contacts] =
        [(); 5].map(|()| d.count(0, 40));
    some_of!(d, 6, WorldDef::new().workers(d.workers());
        gravity(d.vector(10.0)), sleep(d.flip()), continuous(d.flip()), max_linear_speed(d.number(5.0, 500.0)),
        restitution_threshold(d.amount(2.0)), hit_threshold(d.amount(2.0)), contact_tuning(tuning(d)),
        contact_softening(d.flip()), capacity(room),
    )
    .upstream_step(d.one_in(4))
}

pub fn step(world: &mut World, d: &mut Dice) -> Result<()> {
    let (dt, sub_steps) = (d.dt(), d.sub_steps());
    watch::trace("step");
    world.step(dt, sub_steps);
    Ok(())
}

/// Leaves the world alone for long enough that bodies fall asleep.
pub fn settle(game: &mut Game, tally: &mut Tally) {
    for _ in 0..25 {
        game.attempt(Writes, tally, step);
    }
}

pub fn set(world: &mut World, d: &mut Dice) -> Result<()> {
    one_of!(d;
        world.set_gravity([d.signed(1.0), d.number(-12.0, 0.0)]),
        world.set_workers(d.workers()),
        world.set_contact_tuning(tuning(d)),
        world.set_sleep_enabled(d.mostly()),
        world.set_continuous_enabled(d.mostly()),
        world.set_warm_starting_enabled(d.mostly()),
        world.set_speculative_enabled(d.mostly()),
        world.set_max_linear_speed(d.number(5.0, 500.0)),
        world.set_restitution_threshold(d.amount(2.0)),
        world.set_hit_threshold(d.amount(2.0)),
        world.set_contact_recycle_distance(d.amount(0.1)),
        world.rebuild_fixed_tree(),
        world.hold_inputs(d.amount(0.1)).apply(world),
    );
    Ok(())
}

pub fn read(world: &mut World, d: &mut Dice) -> Result<()> {
    one_of!(d;
        (world.counters(), world.profile(), world.peak_capacity(), world.workers(), world.id_space()),
        (world.is_contact_softening_enabled(), world.is_sleep_enabled(), world.is_continuous_enabled()),
        (world.is_warm_starting_enabled(), world.is_speculative_enabled(), format!("{world:?}")),
        world.motion_hash(),
        (world.untagged_hash(), world.pose_revision(), world.bodies().map(|body| body.role()).last()),
        world.bounds(d.position()),
        world.gravity_at(d.position()),
        world.gravity_field(d.field(world))?,
        world.events().contact_begins().iter().map(|event| world.contact(event.contact)).collect::<Vec<_>>(),
        world.events().contact_ends().iter().map(|event| world.contact(event.contact)).collect::<Vec<_>>(),
        World::new(&def(d))?.step(d.dt(), d.sub_steps()),
    );
    Ok(())
}

pub fn change_fields(world: &mut World, d: &mut Dice) -> Result<()> {
    let center = if d.flip() { d.position().into() } else { FieldCenter::Carried(d.body(world), d.vector(1.0)) };
    let law = d.pick(&[GravityField::inverse_square as fn(FieldCenter, f64) -> _, GravityField::constant]);
    let field = some_of!(d, 2, law(center, d.signed(8.0).into());
        core_radius(d.number(0.1, 1.0).into()), range(d.amount(8.0).into()),
    );
    one_of!(d;
        world.add_gravity_field(field)?,
        world.set_gravity_field(d.field(world), field)?,
        world.remove_gravity_field(d.field(world))?,
    );
    Ok(())
}

pub fn explode(world: &mut World, d: &mut Dice) -> Result<()> {
    watch::trace("explode");
    let explosion = Explosion::new(d.position(), d.amount(3.0), d.signed(5.0));
    let explosion =
        some_of!(d, 2, explosion; falloff(d.amount(2.0)), mask(d.bits()), blocked_by(d.query_filter(world)));
    world.explode(&explosion);
    Ok(())
}

/// Callbacks whose answers depend on their arguments alone, as replays and copies need.
pub fn callbacks(d: &mut Dice) -> Callbacks {
    some_of!(d, 2, Callbacks::new();
        filter(|pair: &ShapePair| pair.transform_a().is_valid() && (pair.a().tag ^ pair.b().body_tag) % 3 != 1),
        pre_solve(|touch: &PreSolve| touch.normal().y < 0.9 || touch.point().x < touch.transform_b().position.x),
        friction(|pair: &MaterialPair| pair.a().friction.min(pair.b().friction)),
        restitution(|pair: &MaterialPair| pair.a().restitution.min(pair.b().restitution)),
    )
}

/// A step whose callbacks panic, or mix a number that is refused, still ends and leaves the world whole.
pub fn step_with_panicking_callbacks(game: &mut Game, tally: &mut Tally) {
    watch::trace("step with panicking callbacks");
    let Game { world, dice: d, .. } = game;
    let (patience, bad_number) = (AtomicUsize::new(d.below(4)), d.one_in(4));
    let fuse = std::sync::Arc::new(move || patience.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok());
    let [a, b, c, e] = [(); 4].map(|()| fuse.clone());
    let panicking = Callbacks::new()
        .filter(move |_| a() || std::panic::panic_any(Sabotage))
        .pre_solve(move |_| b() || std::panic::panic_any(Sabotage))
        .friction(move |_| if c() || bad_number { 0.5 } else { std::panic::panic_any(Sabotage) })
        .restitution(move |_| if e() || !bad_number { 0.0 } else { f32::NAN });

    // Which worker meets the panic is a matter of timing, so with several the sequence goes on from before it.
    let (usual, before) = (world.callbacks().clone(), (world.workers() > 1).then(|| world.snapshot()));
    let tick = world.tick();
    let installed = catch_unwind(AssertUnwindSafe(|| world.set_callbacks(panicking).unwrap()));
    let stepped = catch_unwind(AssertUnwindSafe(|| world.step(1.0 / 60.0, 4)));
    for panic in [installed, stepped].into_iter().filter_map(|outcome| outcome.err()) {
        let refused = panic.downcast_ref::<String>().is_some_and(|text| text.starts_with("`mixed restitution`"));
        assert!(refused || panic.is::<Sabotage>(), "{}", watch::last_panic());
        tally.callback_panics += 1;
    }
    tally.calls += 1;
    assert_eq!(world.tick(), tick + 1);
    world.set_callbacks(usual).unwrap();
    audit::events(world, tally);
    if let Some(before) = before {
        audit::tables(world);
        world.restore(&before).unwrap();
    }
}
