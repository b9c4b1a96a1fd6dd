//! Calls on bodies, shapes and chains.

use crate::{dice::Dice, watch::trace};
use box2d::*;

pub fn create_body(world: &mut World, d: &mut Dice) -> Result<()> {
    trace("create_body");
    let def = some_of!(d, 6, BodyDef::new(d.body_kind()).position(d.position()).rotation(d.rotation()).tag(d.tag());
        linear_velocity(d.vector(30.0)), angular_velocity(d.signed(10.0)), linear_damping(d.amount(5.0)),
        angular_damping(d.amount(5.0)), gravity_scale(d.amount(2.0)), sleep_threshold(d.amount(5.0)),
        motion_locks(d.locks()), sleep(d.flip()), awake(false), bullet(true), enabled(d.flip()), fast_rotation(true),
        contact_recycling(false), name(d.name()),
    );
    if d.mostly() { world.create_body(&def) } else { world.spawn(&def, &shape_def(d), d.geometry()?) }.map(drop)
}

fn shape_def(d: &mut Dice) -> ShapeDef {
    let def = ShapeDef::new().tag(d.tag()).contact_events(d.flip()).hit_events(d.flip());
    some_of!(d, 8, def;
        density(d.amount(5.0)), material(d.material()), friction(d.amount(1.0)), restitution(d.amount(1.0)),
        rolling_resistance(d.amount(0.5)), tangent_speed(d.signed(2.0)), filter(d.filter()), sensor(true),
        visible_to_sensors(d.flip()), custom_filter(true), pre_solve(true), one_way(d.direction()),
        find_contacts(false), color(d.rng.u32(..)),
    )
}

pub fn create_shape(world: &mut World, d: &mut Dice) -> Result<()> {
    let (body, def) = (d.body(world), shape_def(d));
    if d.mostly() {
        trace("create_shape");
        return world.create_shape(body, &def, d.geometry()?).map(drop);
    }
    trace("create_shapes");
    let geometries = (0..d.below(4)).map(|_| d.geometry()).collect::<Result<Vec<_>>>()?;
    world.create_shapes(body, &def, geometries).map(drop)
}

pub fn create_chain(world: &mut World, d: &mut Dice) -> Result<()> {
    trace("create_chain");
    let (points, closed) = (d.outline(5.0, 6), d.flip());
    let edges = points.len().saturating_sub(usize::from(!closed || d.wild()));
    let def = some_of!(d, 4, if closed { ChainDef::closed(&points) } else { ChainDef::open(&points) };
        ghosts(d.vector(6.0), d.vector(6.0)), material(d.material()), friction(d.amount(1.0)),
        materials(&(0..edges).map(|_| d.material()).collect::<Vec<_>>()), restitution(d.amount(1.0)),
        filter(d.filter()), visible_to_sensors(d.flip()), contact_events(true), hit_events(true), tag(d.tag()),
        transformed(d.frame()), scaled(d.vector(2.0)),
    );
    world.create_chain(d.body(world), &def).map(drop)
}

/// Enough bodies and contacts for the solver's wide paths, and for several workers to share.
pub fn create_pile(world: &mut World, d: &mut Dice) -> Result<()> {
    for index in 0..80 {
        let place = d.site + [(index % 20) as f32 * 0.5 - 5.0, (index / 20) as f32 * 0.5 - 3.75];
        let body = world.create_body(&BodyDef::dynamic().position(place))?;
        world.create_shape(body, &ShapeDef::new(), Polygon::from_half_extents(0.25, 0.25)?)?;
    }
    world.set_workers(d.count(1, 4));
    Ok(())
}

/// Numbers that are accepted, and that the next step is likely to overflow on.
pub fn overload(world: &mut World, d: &mut Dice) -> Result<()> {
    if d.wildness == 0 {
        return Ok(());
    }
    let huge = d.pick(&[1e9, 1e15, 1e19, 1e30, f32::MAX]);
    let (id, push) = (d.body(world), d.pick(&[Vec2::X, -Vec2::Y, Vec2::new(1.0, 1.0)]) * huge);
    one_of!(d;
        (world.body_mut(id)?.set_linear_velocity(push), world.set_max_linear_speed(huge)),
        world.body_mut(id)?.set_angular_velocity(huge),
        world.body_mut(id)?.apply_impulse_at(push, d.site),
        world.body_mut(id)?.apply_force_at(push, d.site),
        world.body_mut(id)?.set_gravity_scale(huge),
        world.body_mut(id)?.set_mass_data(MassData { mass: 1e-30, center: Vec2::ZERO, inertia: huge }),
        world.shape_mut(d.shape(world))?.set_restitution(huge),
        world.joint_mut(d.joint::<AnyJoint>(world))?.set_constraint_tuning(huge, huge),
    );
    Ok(())
}

pub fn destroy(world: &mut World, d: &mut Dice) -> Result<()> {
    one_of!(d;
        world.destroy_body(d.body(world))?,
        world.destroy_body(d.body(world))?,
        world.destroy_shape(d.shape(world))?,
        world.destroy_shapes(&[d.shape(world), d.shape(world)])?,
        world.destroy_chain(d.chain(world))?,
        world.destroy_joint(d.joint::<AnyJoint>(world))?,
    );
    Ok(())
}

pub fn move_shapes(world: &mut World, d: &mut Dice) -> Result<()> {
    let shapes =
        if d.flip() { world.body(d.body(world))?.shapes() } else { (0..d.below(3)).map(|_| d.shape(world)).collect() };
    one_of!(d; world.move_shapes(&shapes, d.body(world))?, world.split_off(&shapes)?);
    Ok(())
}

pub fn set_body(world: &mut World, d: &mut Dice) -> Result<()> {
    let mut body = world.body_mut(d.body(world))?;
    one_of!(d;
        body.set_tag(d.tag()),
        body.set_state(BodyState { position: d.position(), rotation: d.rotation(), is_awake: d.flip(), ..body.state() }),
        body.arrive(d.position()),
        body.set_state(BodyState { is_dropping: d.flip(), carrier: Some(body.transform()), ..body.state() }),
        body.set_state(BodyState { linear_velocity: d.vector(9.0), is_enabled: d.mostly(), ..body.state() }),
        body.set_name(d.name())?,
        body.set_kind(d.body_kind()),
        body.set_kind(d.pick(&[BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic])),
        body.set_transform(d.position(), d.rotation()),
        body.set_target_transform(WorldTransform::new(d.position(), d.rotation()), d.amount(2.0)),
        body.set_linear_velocity(d.vector(60.0)),
        body.set_angular_velocity(d.signed(20.0)),
        body.apply_force(d.vector(50.0)),
        body.apply_force_at(d.vector(50.0), d.position()),
        body.apply_torque(d.signed(20.0)),
        body.clear_forces(),
        body.apply_impulse(d.vector(5.0)),
        body.apply_impulse_at(d.vector(5.0), d.position()),
        body.apply_angular_impulse(d.signed(2.0)),
        body.reset_mass(),
        body.set_awake(false),
        body.set_awake(d.flip()),
        body.wake_touching(),
        body.set_sleep_enabled(d.mostly()),
        body.set_bullet(d.flip()),
        body.set_contact_events(d.flip()),
        body.set_hit_events(d.flip()),
        body.set_linear_damping(d.amount(5.0)),
        body.set_angular_damping(d.amount(5.0)),
        body.set_gravity_scale(d.signed(2.0)),
        body.set_sleep_threshold(d.amount(5.0)),
        body.set_mass_data(MassData { mass: d.amount(5.0), center: d.vector(0.5), inertia: d.amount(5.0) }),
        body.set_motion_locks(d.locks()),
        body.set_enabled(true),
        body.set_enabled(d.flip()),
        body.set_contact_recycling_enabled(d.flip()),
        body.drop_through(),
    );
    Ok(())
}

pub fn read_body(world: &mut World, d: &mut Dice) -> Result<()> {
    let body = world.body(d.body(world))?;
    one_of!(d;
        (body.interpolated(d.amount(1.0)), body.world_point(d.vector(2.0)), body.local_point(d.position())),
        (body.world_vector(d.vector(2.0)), body.local_vector(d.vector(2.0)), body.bounds(d.position())),
        (body.velocity_at(d.position()), body.velocity_at_local(d.vector(2.0))),
        (body.mass(), body.inertia(), body.center_of_mass(), body.motion_locks(), format!("{body:?}")),
        (body.is_sleep_enabled(), body.is_bullet(), body.is_fast_rotation_enabled()),
        (body.is_contact_recycling_enabled(), body.contacts(), body.def()),
    );
    Ok(())
}

pub fn set_shape(world: &mut World, d: &mut Dice) -> Result<()> {
    let mut shape = world.shape_mut(d.shape(world))?;
    one_of!(d;
        shape.set_tag(d.tag()),
        shape.set_geometry(d.geometry()?)?,
        shape.set_geometry(d.geometry()?)?,
        shape.set_density(d.amount(5.0)),
        shape.set_material(d.material()),
        shape.set_friction(d.amount(1.0)),
        shape.set_restitution(d.amount(1.0)),
        shape.set_contact_events(d.flip()),
        shape.set_hit_events(d.flip()),
        shape.set_filter(if d.flip() { d.filter() } else { Filter::default() }),
        shape.set_pre_solve(d.flip()),
        shape.set_one_way(d.flip().then(|| d.direction())),
        shape.set_sensing(d.flip()),
        shape.set_visible_to_sensors(d.flip()),
        shape.apply_wind(d.vector(10.0), d.amount(1.0), d.signed(1.0)),
    );
    Ok(())
}

pub fn read_shape(world: &mut World, d: &mut Dice) -> Result<()> {
    let shape = world.shape(d.shape(world))?;
    one_of!(d;
        (shape.bounds(d.position()), shape.mass_data(), shape.contacts(), shape.visitors(), format!("{shape:?}")),
        (shape.has_contact_events(), shape.has_hit_events(), shape.has_custom_filter(), shape.has_pre_solve()),
        (shape.is_sensing(), shape.is_visible_to_sensors(), shape.friction(), shape.restitution(), shape.def()),
        shape.contains(d.position()),
        shape.closest_point(d.position()),
        shape.cast_ray(d.position(), d.vector(8.0)),
        shape.cast_shape(d.position(), d.geometry()?, d.vector(8.0)),
        shape.overlaps(d.position(), d.geometry()?),
    );
    Ok(())
}

pub fn set_chain(world: &mut World, d: &mut Dice) -> Result<()> {
    let mut chain = world.chain_mut(d.chain(world))?;
    one_of!(d; chain.set_material(d.material()), chain.set_filter(d.filter()), chain.set_tag(d.tag()));
    Ok(())
}

/// Now and then a dense crowd with sensors and joints comes and goes, which is paired in bands and leaves tables to trim.
pub fn pass_crowd(world: &mut World, d: &mut Dice) -> Result<()> {
    let needs = limits::MAX_POSITION - 200.0;
    if !d.one_in(64) || d.wildness > 0 || d.site.x.abs() > needs {
        return Ok(());
    }
    let mut crowd: Vec<BodyId> = Vec::new();
    for index in 0..1600 {
        let place = d.site + [(index % 40) as f32 * 0.2 - 4.0, (index / 40) as f32 * 0.2];
        let body = BodyDef::dynamic().position(place).linear_velocity([9.0 * d.rng.f32(), 0.0]);
        let body = world.spawn(&body, &ShapeDef::new().sensor(d.one_in(4)), Circle::new(0.1)?)?;
        if let Some(&last) = crowd.last().filter(|_| d.mostly()) {
            world.create_joint(&FilterJointDef::new(last, body))?;
        }
        crowd.push(body);
    }
    (0..3).for_each(|_| world.step(1.0 / 60.0, 1));
    // A shuffle would draw other numbers on a 32-bit target.
    crowd.sort_by_cached_key(|_| d.rng.u32(..));
    for &body in &crowd[d.below(3)..] {
        world.destroy_body(body)?;
    }
    d.old_ids.extend(crowd[..4].iter().map(|body| body.to_bits()));
    (0..2).for_each(|_| world.step(1.0 / 60.0, 1));
    Ok(())
}
