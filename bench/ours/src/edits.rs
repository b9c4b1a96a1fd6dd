//! Edits of many things at once, to show how their time grows.

use box2d::*;
use std::time::Instant;

/// Prints the seconds that the edit called `name` takes for `count` things.
pub fn run(name: &str, count: usize) -> Result<()> {
    let mut world = World::new(&WorldDef::new())?;
    let mut edit = prepare(&mut world, name, count)?;
    let start = Instant::now();
    edit(&mut world)?;
    println!("time {:e}", start.elapsed().as_secs_f64());
    Ok(())
}

pub type Edit = Box<dyn FnMut(&mut World) -> Result<()>>;

pub fn each<T: Copy + 'static>(items: Vec<T>, edit: fn(&mut World, T) -> Result<()>) -> Edit {
    Box::new(move |world| items.iter().try_for_each(|&item| edit(world, item)))
}

pub fn ball_at(world: &mut World, x: usize) -> Result<BodyId> {
    world.spawn(&BodyDef::dynamic().position(Position::new(x as f64, 0.3)), &ShapeDef::new(), Circle::new(0.3)?)
}

/// Lets a ball fall asleep on every tenth metre of the ground.
fn scatter_balls(world: &mut World, metres: usize) -> Result<()> {
    (0..metres).step_by(10).try_for_each(|x| ball_at(world, x).map(drop))?;
    (0..40).for_each(|_| world.step(bench::DT, bench::SUB_STEPS));
    Ok(())
}

fn prepare(world: &mut World, name: &str, count: usize) -> Result<Edit> {
    let ground = world.create_body(&BodyDef::fixed())?;
    let line: Vec<_> = (0..=count).rev().map(|x| Vec2::new(x as f32, 0.0)).collect();
    let tiles = || (0..count).flat_map(|x| Circle::at([x as f32, -0.5], 0.5));
    Ok(match name {
        "destroy chains, oldest first" | "destroy chains, shuffled" => {
            let chains = line.windows(2).map(|edge| world.create_chain(ground, &ChainDef::open(edge)));
            let mut chains = chains.collect::<Result<Vec<_>>>()?;
            if name.ends_with("shuffled") {
                chains.sort_by_key(|id| id.to_bits().reverse_bits());
            }
            each(chains, World::destroy_chain)
        }
        "destroy a chain under balls" | "refilter a chain under balls" | "resurface a chain under balls" => {
            let chain = vec![world.create_chain(ground, &ChainDef::open(&line))?];
            scatter_balls(world, count)?;
            match name.split(' ').next() {
                Some("destroy") => each(chain, World::destroy_chain),
                Some("refilter") => each(chain, |w, id| w.chain_mut(id).map(|mut it| it.set_filter(Filter::new(1, 1)))),
                _ => each(chain, |world, id| {
                    let mut ice = Material::default();
                    ice.friction = 0.0;
                    world.chain_mut(id).map(|mut chain| chain.set_material(ice))
                }),
            }
        }
        "destroy tiles under balls, one by one" => {
            let tiles = world.create_shapes(ground, &ShapeDef::new(), tiles())?;
            scatter_balls(world, count)?;
            each(tiles, World::destroy_shape)
        }
        "teleport a body of tiles" => {
            world.create_shapes(ground, &ShapeDef::new(), tiles())?;
            scatter_balls(world, count)?;
            each(vec![ground], |world, id| {
                world.body_mut(id).map(|mut body| body.set_transform(Position::new(0.0, -9.0), Rotation::IDENTITY))
            })
        }
        "drop bodies through ledges" => {
            world.create_shapes(ground, &ShapeDef::new().one_way(Vec2::Y), tiles())?;
            let mut balls = (0..count).map(|x| ball_at(world, x)).collect::<Result<Vec<_>>>()?;
            balls.reverse();
            each(balls, |world, id| world.body_mut(id).map(|mut body| assert!(body.drop_through())))
        }
        "add and remove shapes of a dynamic body" => {
            let (ship, tiles) = (world.create_body(&BodyDef::dynamic())?, tiles().collect::<Vec<_>>());
            Box::new(move |world| {
                let shapes = world.create_shapes(ship, &ShapeDef::new(), tiles.iter().copied())?;
                world.destroy_shapes(&shapes)
            })
        }
        "join bodies into a rope" => {
            let balls = (0..count).map(|x| ball_at(world, x)).collect::<Result<Vec<_>>>()?;
            let links = balls.windows(2).map(|pair| (pair[0], pair[1])).collect();
            each(links, |world, (a, b)| world.create_joint(&DistanceJointDef::new(a, b)).map(drop))
        }
        "decompose a comb of half as many points" => {
            let tooth = |x: f32| [[x, 0.1], [x, 1.0 + x], [x + 0.1, 1.0 + x], [x + 0.1, 0.1]].map(Vec2::from);
            let mut comb: Vec<_> = (0..count / 8 - 1).flat_map(|i| tooth(0.2 * i as f32)).collect();
            comb.extend([Vec2::new(0.2 * (count / 8) as f32, 0.0), Vec2::new(-0.1, 0.0)]);
            Box::new(move |_| level::decompose(&comb).map(drop))
        }
        _ => crate::loads::prepare(world, name, count)?,
    })
}
