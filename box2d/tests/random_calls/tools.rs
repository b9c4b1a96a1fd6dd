//! What needs no world: collision functions, the dynamic tree, the driver and the viewport.

use crate::dice::Dice;
use box2d::collision::{self, Sweep};
use box2d::*;
use std::{ops::ControlFlow, time::Duration};

fn sweep(d: &mut Dice) -> Sweep {
    Sweep::new(Transform::new(d.vector(4.0), d.rotation()), d.frame()).local_center(d.vector(0.5))
}

pub fn collide(_: &mut World, d: &mut Dice) -> Result<()> {
    let (a, b) = (d.geometry()?, d.geometry()?);
    one_of!(d;
        collision::distance(a, d.frame(), b, d.frame()),
        collision::segment_distance([d.vector(2.0), d.vector(2.0)], [d.vector(2.0), d.vector(2.0)]),
        collision::cast_shape(a, d.frame(), b, d.frame(), d.vector(5.0)),
        collision::time_of_impact(a, sweep(d), b, sweep(d)),
        collision::manifold(a, d.frame(), b, d.frame()).map(|manifold| manifold.points().len()),
        sweep(d).at(d.amount(1.0)),
        (a.mass_data(d.amount(5.0)), a.bounds(d.frame()), a.contains(d.vector(1.0))),
        a.cast_ray(d.vector(2.0), d.vector(4.0)),
        collision::manifold(a.scaled(d.vector(2.0))?, d.frame(), b, d.frame()).map(|manifold| manifold.points().len()),
    );
    Ok(())
}

pub fn keep_time(_: &mut World, d: &mut Dice) -> Result<()> {
    let duration = |d: &mut Dice| Duration::try_from_secs_f32(d.number(0.01, 0.1)).unwrap_or(Duration::MAX);
    let mut driver = Driver::new(d.count(30, 240) as u32)?;
    for _ in 0..4 {
        one_of!(d;
            driver.set_time_scale(d.amount(4.0).into()),
            driver.set_max_frame(duration(d)),
            driver.set_paused(d.flip()),
            driver.set_hertz(d.count(30, 240) as u32)?,
            driver.single_step(),
        );
        driver.advance(duration(d));
        driver.next_tick();
        assert!((0.0..=1.0).contains(&driver.alpha()));
    }
    let viewport = Viewport::new(d.position(), d.number(1.0, 50.0), [d.number(1.0, 800.0), 600.0])?.y_down(d.flip());
    one_of!(d; viewport.to_screen(d.position()), viewport.to_world(d.vector(800.0)), viewport.visible());
    Ok(())
}

/// A tree, and a plain list of what it should hold.
#[derive(Default)]
pub struct Tree {
    tree: DynamicTree,
    live: Vec<ProxyId>,
    ever: Vec<ProxyId>,
}

impl Tree {
    pub fn call(&mut self, d: &mut Dice) -> Result<()> {
        let Self { tree, live, ever } = self;
        if live.is_empty() || d.one_in(4) {
            let id = tree.create_proxy(d.aabb(), d.bits(), d.tag())?;
            live.push(id);
            ever.push(id);
        }
        let foreign = || DynamicTree::new().create_proxy(Aabb::default(), 1, 0);
        let id = if d.wild() { foreign()? } else { d.pick(ever) };
        assert_eq!(tree.tag(id).is_ok() && tree.category_bits(id).is_ok(), live.contains(&id));
        let mut answers = d.clone();
        let mut clip = |_, _| match answers.cast() {
            Cast::Continue => TreeCast::Continue,
            Cast::Clip => TreeCast::ClipTo(answers.amount(1.0)),
            Cast::Stop => TreeCast::Stop,
        };
        one_of!(d;
            tree.destroy_proxy(id).map(|()| live.retain(|other| *other != id))?,
            tree.move_proxy(id, d.aabb())?,
            tree.enlarge_proxy(id, d.aabb())?,
            tree.set_category_bits(id, d.bits())?,
            tree.rebuild(),
            tree.rebuild_enlarged(),
            (tree.height(), tree.area_ratio(), tree.root_bounds(), tree.byte_count()),
            tree.overlap(d.aabb(), d.bits(), |_, _| d.flow()),
            tree.cast_ray(d.vector(4.0), d.vector(8.0), d.bits(), &mut clip),
            tree.cast_box(d.aabb(), d.vector(8.0), d.bits(), &mut clip),
        );

        let (area, mut found) = (d.aabb(), Vec::new());
        tree.overlap_all(area, |id, _| {
            found.push(id);
            ControlFlow::Continue(())
        });
        found.sort();
        let expected = live.iter().copied().filter(|id| tree.bounds(*id).unwrap().overlaps(area));
        assert_eq!((tree.len(), found), (live.len(), expected.collect()));
        Ok(())
    }
}
