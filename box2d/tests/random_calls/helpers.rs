//! The helpers for games: characters, dragging, reaching, the sweep, levels and scenes.

use crate::dice::Dice;
use box2d::*;

pub fn create(world: &mut World, d: &mut Dice) -> Result<()> {
    let def = some_of!(d, 3, CharacterDef::new(d.capsule()?).position(d.position());
        rotation(d.rotation()), filter(d.filter()), tag(d.tag()), max_slope(d.amount(1.5)), step_height(d.amount(1.0)),
        snap_distance(d.amount(1.0)), push_force(d.amount(200.0)), mass(d.amount(5.0)),
        top_down(d.flip()), knockback(d.flip()), custom_filter(d.flip()),
    );
    let (body, pointer, filter) = (d.body(world), d.position(), d.query_filter(world));
    one_of!(d;
        d.character = Some(Character::new(world, &def)?),
        d.character = Some(Character::from_body(world, d.character.map_or(body, |it| it.body()), &def)?),
        d.drag = Some(Drag::grab(world, body, pointer)?),
        d.drag = Drag::pick(world, pointer, filter)?.or(d.drag),
        d.drag = Drag::all(world).pop().or(d.drag),
        d.drag.map(|drag| drag.release(world)),
    );
    Ok(())
}

pub fn steer(world: &mut World, d: &mut Dice) -> Result<()> {
    let (character, drag) = (d.character, d.drag);
    let mut walk = |d: &mut Dice| character.map(|it| it.move_and_slide(world, d.vector(10.0), d.dt())).transpose();
    one_of!(d;
        walk(d)?,
        walk(d)?,
        walk(d)?,
        character.map(|character| character.drop_through(world)),
        character.map(|character| character.has_room(world, d.capsule()?)).transpose()?,
        character.map(|it| it.attach_rope(world, d.body(world), d.position(), d.amount(5.0))).transpose()?,
        reach(world, d)?,
        drag.map(|drag| drag.move_to(world, d.position())),
        world.body_mut(d.body(world))?.set_role([BodyRole::Plain, BodyRole::Character, BodyRole::DragHand][d.count(0, 2) % 3]),
        world.body_mut(d.body(world))?.extend_drop(d.vector(2.0)),
        world.body_mut(d.body(world))?.end_drop(),
        world.body(d.body(world))?.dropping_through(),
        world.ask_filter(d.shape(world), d.shape(world))?,
        world.ask_pre_solve(d.shape(world), d.shape(world), d.position(), d.direction())?,
        character.map(|it| it.replay_move(world, d.vector(10.0), d.dt())).transpose()?,
        {
            let mut state = world.body(d.body(world))?.character_state();
            (state.ground, state.ground_point, state.load) = (Some(d.body(world)), d.vector(2.0), d.signed(100.0));
            world.body_mut(d.body(world))?.finish_move(d.vector(10.0), state)
        },
    );
    Ok(())
}

/// Mostly along joints that do form a chain.
fn reach(world: &mut World, d: &mut Dice) -> Result<()> {
    let last =
        if d.flip() { d.joint::<RevoluteJoint>(world).untyped() } else { d.joint::<PrismaticJoint>(world).untyped() };
    let (mut joints, mut base) = (vec![last], world.joint(last)?.body_a());
    let tip = if d.wild() { d.body(world) } else { world.joint(last)?.body_b() };
    while let Some(id) = world.body(base)?.joints().into_iter().find(|id| !joints.contains(id)).filter(|_| d.flip()) {
        let joint = world.joint(id)?;
        base = if joint.body_a() == base { joint.body_b() } else { joint.body_a() };
        joints.insert(0, id);
    }
    let reach = world.reach(&joints, tip, d.vector(2.0), d.position())?;
    assert!(reach.values().iter().all(|value| value.is_finite()), "{reach:?}");
    reach.set_targets(world)
}

pub fn sweep(world: &mut World, d: &mut Dice) -> Result<()> {
    crate::watch::trace("sweep_bodies");
    world.sweep_bodies(d.body(world), d.body(world)).map(drop)
}

/// Whatever the level helpers return, a world accepts.
pub fn build_level(_: &mut World, d: &mut Dice) -> Result<()> {
    crate::watch::trace("build_level");
    let mut world = World::new(&WorldDef::new())?;
    let (body, tiles) = (world.create_body(&BodyDef::fixed())?, d.tag());
    let solid = |x, y| tiles >> (8 * y + x) & 1 == 1u64;
    for chain in level::tile_chains(d.count(0, 8), d.count(0, 8), d.number(0.1, 2.0), solid)? {
        world.create_chain(body, &chain).unwrap();
    }
    Ok(())
}

/// Whichever body it is taken for, and whatever other calls have done to its edges.
pub fn edit_terrain(world: &mut World, d: &mut Dice) -> Result<()> {
    use level::{FillRule, Region, Terrain};
    crate::watch::trace("edit_terrain");
    let region = match d.flip() {
        true => Region::from_geometry(d.geometry()?)?,
        false => {
            Region::from_outlines([d.outline(3.0, 9), d.outline(2.0, 5)], FillRule::EvenOdd)?.transformed(d.frame())?
        }
    };
    let loose_edge =
        world.shapes().find(|it| matches!(it.geometry(), Geometry::ChainSegment(_)) && it.chain().is_none());
    let Some(body) = loose_edge.map(|edge| edge.body()) else {
        return Terrain::new(world, d.position(), &ShapeDef::new(), &region).map(drop);
    };
    let terrain = Terrain::from_body(world, body, &ShapeDef::new().filter(d.filter()))?;
    let place = if d.flip() { d.position() } else { world.body(body)?.position() + d.vector(3.0) };
    one_of!(d;
        terrain.carve(world, place, &region)?,
        terrain.fill(world, place, &region)?,
        terrain.is_solid(world, place)?,
        (terrain.region(world)?.pieces()?, region.chains()),
        Region::union([&region, &terrain.region(world)?]).intersection(&Region::unit_square()).outlines(),
        Region::from_tiles(d.below(4), d.below(4), d.amount(2.0), |x, y| (x != y).then_some(&region))?.pieces()?,
    );
    Ok(())
}

/// Any world can be saved as a scene, and that scene loads.
pub fn reload_scene(world: &mut World, d: &mut Dice) -> Result<()> {
    crate::watch::trace("reload_scene");
    let census = |world: &World| [world.bodies().count(), world.shapes().count(), world.joints().count()];
    let (scene, before) = (world.to_scene(), census(world));
    if before[1] < 20 && d.flip() {
        world.add_scene(&scene).unwrap();
        assert_eq!(census(world), before.map(|count| 2 * count));
    } else if d.flip() {
        let (mut bodies, origin) = ([(); 3].map(|()| d.body(world)).to_vec(), d.position());
        bodies.dedup();
        if d.flip() {
            let (half, far) = (d.vector(5.0), d.position());
            let (lower, upper) =
                (origin + Vec2::new(-half.x.abs(), -half.y.abs()), if d.flip() { origin } else { far });
            bodies = if d.flip() { world.bodies_in(lower, upper)? } else { world.bodies_joined_to(bodies[0])? };
            assert!(bodies.is_sorted_by(|a, b| a < b));
        }
        let chunk = world.scene_of(&bodies, origin)?;
        let made = world.add_scene_at(&chunk, if d.flip() { origin } else { d.position() });
        assert!(made.is_ok() || census(world) == before, "a refused scene left something behind");
        made?;
        bodies.into_iter().try_for_each(|body| world.destroy_body(body))?;
    } else {
        let (copy, _) = World::from_scene(&scene).unwrap();
        assert_eq!(census(&copy), before);
        crate::audit::tables(&copy);
    }
    Ok(())
}
