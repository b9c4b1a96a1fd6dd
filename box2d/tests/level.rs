//! Tile grids into chains, and outlines into convex polygons.

use box2d::*;
use std::cell::Cell;

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }
}

fn edges(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// Positive for a loop that runs counter-clockwise.
fn area(outline: &[Vec2]) -> f32 {
    edges(outline).map(|(a, b)| (a - outline[0]).cross(b - outline[0]) / 2.0).sum()
}

/// How many times a loop runs counter-clockwise around a point.
fn winding(outline: &[Vec2], point: Vec2) -> i32 {
    let crossing = |(a, b): (Vec2, Vec2)| match (a.y <= point.y, b.y <= point.y, (b - a).cross(point - a) > 0.0) {
        (true, false, true) => 1,
        (false, true, false) => -1,
        _ => 0,
    };
    edges(outline).map(crossing).sum()
}

fn build(chains: Vec<ChainDef>) -> World {
    let mut world = World::new(&WorldDef::new()).unwrap();
    let ground = world.create_body(&BodyDef::fixed()).unwrap();
    chains.iter().for_each(|chain| _ = world.create_chain(ground, chain).unwrap());
    world
}

fn drawn(rows: &[&str]) -> World {
    let solid = |x: usize, y: usize| rows[rows.len() - 1 - y].as_bytes()[x] == b'#';
    build(level::tile_chains(rows[0].len(), rows.len(), 1.0, solid).unwrap())
}

fn loops(world: &World) -> Vec<Vec<Vec2>> {
    world.chains().map(|chain| chain.points()).collect()
}

#[test]
fn a_cast_onto_the_seam_between_two_tiles_has_an_upright_normal() -> Result<()> {
    let world = drawn(&["####"]);
    for outline in [Geometry::from(Circle::new(0.25)?), Polygon::from_half_extents(0.25, 0.25)?.into()] {
        let hit = world.cast_shape_closest(Position::new(2.0, 3.0), outline, [0.0, -4.0], QueryFilter::new()).unwrap();
        assert!((hit.normal - Vec2::Y).length() < 1e-6, "{hit:?}");
    }
    Ok(())
}

#[test]
fn a_box_slides_over_tiles_without_snagging() -> Result<()> {
    let mut world = drawn(&[&"#".repeat(30), &"#.".repeat(15)]);
    let puck = world.create_body(&BodyDef::dynamic().position(Position::new(1.0, 2.4)).linear_velocity([9.0, 0.0]))?;
    world.create_shape(puck, &ShapeDef::new().friction(0.0), Polygon::from_half_extents(0.4, 0.4)?)?;
    (0..180).for_each(|_| world.step(1.0 / 60.0, 4));
    assert!((world.body(puck)?.linear_velocity() - Vec2::new(9.0, 0.0)).length() < 1e-3);
    Ok(())
}

#[test]
fn holes_islands_and_diagonal_touches_get_their_own_loops() {
    let areas = |rows: &[&str]| loops(&drawn(rows)).iter().map(|points| area(points)).collect::<Vec<_>>();
    assert_eq!(areas(&["#####", "#...#", "#.#.#", "#...#", "#####"]), [25.0, 1.0, -9.0]);
    assert_eq!(areas(&["#.", ".#"]), [1.0, 1.0]);
    assert_eq!(areas(&["##.", "#.#", "###"]), [7.0]);
    assert_eq!(areas(&["..", ".."]), [0.0f32; 0]);
    assert_eq!(level::tile_chains(0, 0, 1.0, |_, _| true), Ok(Vec::new()));
}

#[test]
fn random_grids_are_outlined_exactly() {
    let mut random = Random(1);
    for _ in 0..200 {
        let (width, height, fill) = (1 + random.below(12), 1 + random.below(12), 1 + random.below(9));
        let tiles: Vec<bool> = (0..width * height).map(|_| random.below(10) < fill).collect();
        let loops = loops(&build(level::tile_chains(width, height, 0.5, |x, y| tiles[y * width + x]).unwrap()));
        for (i, &solid) in tiles.iter().enumerate() {
            let center = Vec2::new((i % width) as f32 + 0.5, (i / width) as f32 + 0.5) * 0.5;
            assert_eq!(loops.iter().map(|points| winding(points, center)).sum::<i32>(), i32::from(solid));
        }
        for points in &loops {
            let sides: Vec<Vec2> = edges(points).map(|(a, b)| b - a).collect();
            assert!(edges(&sides).all(|(a, b)| a.dot(b) == 0.0), "a seam in {points:?}");
        }
    }
}

#[test]
fn a_million_tiles_are_each_asked_about_once() {
    let asked = Cell::new(0);
    let count = |solid: fn(usize, usize) -> bool| {
        level::tile_chains(1000, 1000, 1.0, |x, y| (asked.set(asked.get() + 1), solid(x, y)).1).unwrap().len()
    };
    assert_eq!(count(|x, y| (x + y) % 2 == 0), 500_000);
    assert_eq!(count(|x, y| x == 0 || y % 2 == 0), 1);
    assert_eq!(asked.get(), 2_000_000);
}

#[test]
fn unusable_grids_are_refused_before_a_tile_is_read() {
    let refusal =
        |width, height, size| level::tile_chains(width, height, size, |_, _| panic!()).unwrap_err().to_string();
    assert!(refusal(2, 2, 0.0).contains("tile_size") && refusal(2, 2, f32::NAN).contains("tile_size"));
    assert!(refusal(usize::MAX, usize::MAX, 1.0).contains("too many tiles"));
    assert!(refusal(60_000, 1, 1.0).contains("across") && refusal(usize::MAX, 0, 1.0).contains("across"));
}

#[cfg(feature = "decompose")]
mod outlines {
    use super::*;

    #[test]
    fn a_long_comb_is_filled() {
        let tooth = |x: f32| [[x, 1.0], [x, 3.0 + x], [x + 0.5, 3.0 + x], [x + 0.5, 1.0]].map(Vec2::from);
        let mut comb: Vec<_> = (0..300).flat_map(|i| tooth(i as f32)).collect();
        comb.extend([Vec2::new(300.0, 0.0), Vec2::new(-1.0, 0.0)]);
        assert!(assert_filled(&comb) >= 300);
    }

    fn points(pairs: &[[i32; 2]]) -> Vec<Vec2> {
        pairs.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).collect()
    }

    /// The pieces have the outline's area, and cover each sample inside it once and none outside.
    #[track_caller]
    fn assert_filled(outline: &[Vec2]) -> usize {
        let pieces = level::decompose(outline).unwrap_or_else(|error| panic!("{error}: {outline:?}"));
        let covered: f32 = pieces.iter().map(|piece| area(piece.vertices())).sum();
        assert!((covered / area(outline).abs() - 1.0).abs() < 1e-3, "{covered} m² for {outline:?}");
        let bounds = outline.iter().map(|&point| Aabb::new(point, point)).reduce(Aabb::union).unwrap();
        let size = bounds.upper - bounds.lower;
        for i in 0..100 {
            let (x, y) = ((i % 10) as f32 + 0.4142, (i / 10) as f32 + 0.7321);
            let sample = bounds.lower + Vec2::new(size.x * x, size.y * y) * 0.1;
            let layers: i32 = pieces.iter().map(|piece| winding(piece.vertices(), sample)).sum();
            assert_eq!(layers, winding(outline, sample).abs(), "at {sample:?} in {outline:?}");
        }
        pieces.len()
    }

    #[test]
    fn a_clockwise_concave_outline_with_a_repeat_and_points_in_line() {
        let outline = points(&[[0, 0], [0, 2], [0, 4], [1, 4], [1, 4], [1, 1], [4, 1], [4, 0], [0, 0]]);
        assert!(Polygon::new(&outline).unwrap_err().to_string().contains("concave"));
        assert_eq!(assert_filled(&outline), 2);
    }

    #[test]
    fn a_convex_outline_is_cut_only_if_it_has_too_many_corners() {
        let disc = |corners: usize| -> Vec<Vec2> {
            let corner = |i| std::f32::consts::TAU * i as f32 / corners as f32;
            (0..corners).map(corner).map(|angle| Vec2::new(angle.cos(), angle.sin()) * 20.0).collect()
        };
        assert_eq!([3, 8, 9].map(|corners| assert_filled(&disc(corners))), [1, 1, 2]);
        assert_filled(&disc(limits::MAX_OUTLINE_POINTS));
    }

    #[test]
    fn an_outline_may_touch_itself() {
        let pinch = [[0, 0], [2, 2], [4, 0], [4, 4], [2, 2], [0, 4]];
        let notch_to_the_floor = [[0, 0], [4, 0], [4, 4], [2, 0], [0, 4]];
        let keyhole = [[0, 0], [6, 0], [6, 6], [0, 6], [0, 0], [2, 2], [2, 4], [4, 4], [4, 2], [2, 2]];
        let whisker = [[0, 0], [4, 0], [9, 0], [4, 0], [4, 4]];
        for outline in [&pinch[..], &notch_to_the_floor, &keyhole, &whisker] {
            assert_filled(&points(outline));
        }
    }

    #[test]
    fn an_outline_that_crosses_itself_says_where() {
        let between_corners = [[0, 0], [6, 4], [6, 0], [0, 4]];
        let at_a_corner = [[0, 0], [3, 2], [6, 5], [6, 0], [3, 2], [0, 5]];
        let corner_on_an_edge = [[0, 2], [6, 2], [6, 5], [3, 2], [0, 0]];
        for outline in [&between_corners[..], &at_a_corner, &corner_on_an_edge] {
            let error = level::decompose(&points(outline)).unwrap_err();
            assert_eq!(error.to_string(), "`outline` crosses itself at (3.0, 2.0)");
        }
    }

    #[test]
    fn unusable_outlines_are_refused() {
        let refusal = |outline: &[Vec2]| level::decompose(outline).unwrap_err().to_string();
        for flat in [&[][..], &[[1, 1]], &[[1, 1]; 5], &[[0, 0], [1, 1]], &[[0, 0], [1, 1], [3, 3], [2, 2]]] {
            assert!(refusal(&points(flat)).contains("no area"));
        }
        assert!(refusal(&[Vec2::ZERO, Vec2::X, Vec2::new(0.0, f32::NAN)]).contains("NaN"));
        assert!(refusal(&vec![Vec2::ZERO; limits::MAX_OUTLINE_POINTS + 1]).contains("too many"));
    }

    #[test]
    fn random_stars_are_filled() {
        let mut random = Random(2);
        for _ in 0..300 {
            let (corners, scale) = (3 + random.below(40), [0.01, 1.0, 100.0][random.below(3)]);
            let center = Vec2::new(random.below(100) as f32, -30.0);
            let mut corner = |i: usize| {
                let direction = Rotation::from_radians(std::f32::consts::TAU * i as f32 / corners as f32).x_axis();
                (center + direction * (5 + random.below(50)) as f32) * scale
            };
            let mut outline: Vec<Vec2> = (0..corners).map(&mut corner).collect();
            let i = random.below(corners - 1);
            outline.splice(i + 1..i + 1, [outline[i], outline[i].lerp(outline[i + 1], 0.5)]);
            if random.below(2) == 0 {
                outline.reverse();
            }
            assert_filled(&outline);
        }
    }

    /// On a small grid, corners and edges often coincide.
    #[test]
    fn random_scribbles_are_filled_or_refused() {
        let (mut random, mut filled) = (Random(3), 0);
        for _ in 0..3000 {
            let corners = 3 + random.below(7);
            let outline: Vec<_> = (0..corners).map(|_| [(); 2].map(|()| random.below(4) as i32)).collect();
            match level::decompose(&points(&outline)).map_err(|error| error.to_string()) {
                Ok(_) => filled += assert_filled(&points(&outline)).min(1),
                Err(error) => assert!(error.contains("crosses") || area(&points(&outline)) == 0.0, "{error}"),
            }
        }
        assert!((500..2500).contains(&filled), "{filled}");
    }
}
