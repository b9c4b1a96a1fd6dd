//! Shapes lie where Tiled draws them. A pixel is 0.1 m here.

use super::map_files::load_among;
use super::maps::{DIAGONAL, assert_bounds};
use super::support::*;
use box2d::level::{MapDef, TiledLevel};
use box2d::*;

/// Cells are 40 by 20 pixels. Tile 1 is bare and has a class. Tile 2 has a bar of 10 by 2 along its top.
fn load(world: &mut World, map: &str, set: &str, layers: &str) -> TiledLevel {
    let text = format!(
        r#"<map {map} width="3" height="3" tilewidth="40" tileheight="20"><tileset firstgid="1" tilewidth="10" tileheight="10" {set}
        <tile id="0" type="Rock"/><tile id="1"><objectgroup><object width="10" height="2"/></objectgroup></tile></tileset>{layers}</map>"#
    );
    load_among(world, text, &MapDef::new().metres_per_pixel(0.1), &[]).unwrap()
}

fn layer(gids: [u32; 9]) -> String {
    format!("<layer name='collision'><data encoding='csv'>{}</data></layer>", gids.map(|gid| gid.to_string()).join(","))
}

#[test]
fn the_cells_of_every_orientation_fit_without_seams() -> Result<()> {
    // With a cell's area, and the middles of the second and the fourth cell.
    for (map, area, middles) in [
        ("orientation='orthogonal'", 8.0, [[6.0, -1.0], [2.0, -3.0]]),
        ("orientation='oblique' skewx='10'", 8.0, [[6.5, -1.0], [3.5, -3.0]]),
        ("orientation='isometric'", 4.0, [[8.0, -2.0], [4.0, -2.0]]),
        ("orientation='staggered' staggeraxis='y' staggerindex='odd'", 4.0, [[6.0, -1.0], [4.0, -2.0]]),
        ("orientation='staggered' staggeraxis='x' staggerindex='even'", 4.0, [[4.0, -1.0], [2.0, -4.0]]),
        (
            "orientation='hexagonal' hexsidelength='10' staggeraxis='y' staggerindex='even'",
            6.0,
            [[8.0, -1.0], [2.0, -2.5]],
        ),
        (
            "orientation='hexagonal' hexsidelength='20' staggeraxis='x' staggerindex='odd'",
            6.0,
            [[5.0, -2.0], [2.0, -3.0]],
        ),
    ] {
        let mut world = earth();
        let level = load(&mut world, map, "tilerendersize='grid'>", &layer([1; 9]));
        let region = level.layers[0].terrain.as_ref().unwrap().region(&world)?;
        assert!(region.outlines().len() == 1 && (region.area() - 9.0 * area).abs() < 0.01, "{map}: {}", region.area());
        let found = &level.layers[0].tiles[0].positions;
        assert!(
            [1, 3].into_iter().zip(middles).all(|(cell, [x, y])| found[cell].distance(at(x, y)) < 1e-5),
            "{map}: {found:?}"
        );
        assert!(middles.iter().all(|&[x, y]| region.contains([x as f32, y as f32])), "{map}");
    }
    Ok(())
}

#[test]
fn a_tile_is_fitted_offset_and_turned_in_its_cell() {
    let hexagonal = "orientation='hexagonal' hexsidelength='10' staggeraxis='y' staggerindex='odd'";
    for (map, set, flips, bounds) in [
        ("", "><tileoffset x='2'/>", 0, [0.2, -1.2, 1.2, -1.0]),
        ("", "tilerendersize='grid'>", 0, [0.0, -0.4, 4.0, 0.0]),
        ("", "tilerendersize='grid' fillmode='preserve-aspect-fit'>", 0, [1.0, -0.4, 3.0, 0.0]),
        // The stretched tile is turned as a whole, and keeps its lower left corner.
        ("", "tilerendersize='grid'>", DIAGONAL, [0.0, -2.0, 0.4, 2.0]),
        // 60° and 120° make half a turn.
        (hexagonal, ">", DIAGONAL | 1 << 28, [0.0, -2.0, 1.0, -1.8]),
        // The bar runs down the upper right side of the tile's diamond.
        (
            "orientation='isometric'",
            "><grid orientation='isometric' width='20' height='10'/>",
            0,
            [4.8, -1.6, 6.0, -1.0],
        ),
    ] {
        let mut world = earth();
        let level = load(&mut world, map, set, &layer([2 | flips, 0, 0, 0, 0, 0, 0, 0, 0]));
        assert_bounds(&world, level.layers[0].terrain.as_ref().map(|it| it.body()), bounds);
    }
}

#[test]
fn an_object_is_fitted_turned_and_projected() {
    let diagonal = format!("gid='{}' y='30' width='10' height='10'", 2 | DIAGONAL);
    for (map, set, object, bounds) in [
        ("", "fillmode='preserve-aspect-fit'>", "gid='2' y='30' width='50' height='10'", [2.0, -2.2, 3.0, -2.0]),
        ("", ">", &diagonal, [0.0, -3.0, 0.2, -2.0]),
        ("", "objectalignment='topright'>", "gid='2' y='30'", [-1.0, -3.2, 0.0, -3.0]),
        ("orientation='isometric'", ">", "x='20' width='20' height='20'", [6.0, -3.0, 10.0, -1.0]),
        ("orientation='isometric'", ">", "gid='2' x='20' y='20'", [5.5, -1.2, 6.5, -1.0]),
        ("orientation='oblique' skewx='10'", ">", "y='20' width='40' height='20'", [1.0, -4.0, 6.0, -2.0]),
    ] {
        let mut world = earth();
        let level = load(&mut world, map, set, &format!("<objectgroup><object {object}/></objectgroup>"));
        assert_bounds(&world, level.layers[0].objects[0].body, bounds);
    }
}

#[test]
fn a_large_ellipse_is_true_to_half_a_pixel() {
    let mut world = earth();
    load(
        &mut world,
        "",
        ">",
        "<objectgroup><object x='-3000' width='6000' height='2000'><ellipse/></object></objectgroup>",
    );
    for x in (-250..250).map(f64::from) {
        let hit = world.cast_ray_closest(at(x, 1.0), [0.0, -200.0], all()).unwrap();
        assert_near(hit.point.y, 100.0 * ((1.0 - x * x / 9e4).sqrt() - 1.0), 0.05);
    }
}

#[test]
fn random_tiles_of_two_materials_are_solid_just_where_they_lie() -> Result<()> {
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rows: Vec<Vec<u32>> =
            (0..12).map(|_| (0..12).map(|_| [0, 0, 1, 1, 3][random.usize(..5)]).collect()).collect();
        (1..12).for_each(|row| {
            if random.bool() {
                rows[row] = rows[row - 1].clone()
            }
        });
        let mut world = earth();
        let level = super::maps::load(
            &mut world,
            &super::maps::tiles("", &rows.iter().map(Vec::as_slice).collect::<Vec<_>>()),
        )?;
        for (x, y) in (0..12).flat_map(|x| (0..12).map(move |y| (x, y))) {
            let middle = at(x as f64 + 0.5, -0.5 - y as f64);
            assert_eq!(
                level.layers[0].terrain.as_ref().unwrap().is_solid(&world, middle)?,
                rows[y][x] != 0,
                "seed {seed}"
            );
            if let Some(floor) = world.cast_ray_closest(middle, [0.0, -0.6], all()) {
                assert_eq!(world.shape(floor.shape)?.friction() == 0.0, rows[y + 1][x] == 3, "seed {seed}");
            }
        }
    }
    Ok(())
}
