use super::{rectangle, support::*};
use box2d::level::{FillRule, Region};
use box2d::*;

fn area_of(pieces: &[Polygon]) -> f64 {
    pieces.iter().map(|&piece| f64::from(Geometry::from(piece).mass_data(1.0).mass)).sum()
}

fn ring(radius: f32, points: usize, stride: usize) -> Vec<Vec2> {
    let turn = |index| std::f32::consts::TAU * (index * stride) as f32 / points as f32;
    (0..points).map(|index| Vec2::new(turn(index).cos(), turn(index).sin()) * radius).collect()
}

#[test]
fn pieces_fill_an_outline_with_holes() -> Result<()> {
    let moved = |outline: Vec<Vec2>, x: f32| outline.into_iter().map(|point| point + Vec2::new(x, 0.0)).collect();
    let outlines =
        [ring(10.0, 4, 1), moved(ring(2.0, 4, 1), -4.0), moved(ring(3.0, 4, 3), 4.0), moved(ring(1.0, 4, 1), 4.0)];
    // A diamond's area is twice the square of its radius. The last is an island in a hole.
    for (rule, area) in [(FillRule::EvenOdd, 200.0 - 8.0 - 18.0 + 2.0), (FillRule::NonZero, 200.0 - 18.0 + 2.0)] {
        let region = Region::from_outlines(&outlines, rule)?;
        assert_near(region.area(), area, 1e-2);
        assert_near(area_of(&region.pieces()?), area, 1e-2);
        assert_eq!(
            [[-4.0, 0.0], [4.0, 0.0], [6.0, 0.0]].map(|it| region.contains(it)),
            [rule == FillRule::NonZero, true, false]
        );
    }
    Ok(())
}

#[test]
fn the_fill_rule_decides_the_middle_of_a_star() -> Result<()> {
    let [whole, hollow] =
        [FillRule::NonZero, FillRule::EvenOdd].map(|rule| Region::from_outlines([ring(1.0, 5, 2)], rule).unwrap());
    // The pentagon in the middle has a radius of 1 / φ².
    let middle = 2.5 * 0.381_966_f64.powi(2) * 72f64.to_radians().sin();
    assert_near(area_of(&whole.pieces()?), 1.122_57, 1e-3);
    assert_near(area_of(&hollow.pieces()?), 1.122_57 - middle, 1e-3);
    Ok(())
}

#[test]
fn scribbles_are_filled_as_a_count_of_crossings_says() -> Result<()> {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let size = [1.0, 30.0, 2000.0][seed as usize % 3];
        let mut point = || Vec2::new(random.f32(), random.f32()) * size;
        let outline: Vec<_> = (0..25).map(|_| point()).collect();
        let region = Region::from_outlines([&outline], FillRule::EvenOdd)?;
        assert_near(area_of(&region.pieces()?) / region.area(), 1.0, if size == 1.0 { 5e-3 } else { 1e-3 });
        let crosses = |probe: Vec2, a: Vec2, b: Vec2| {
            (a.y > probe.y) != (b.y > probe.y) && ((b - a).cross(probe - a) > 0.0) == (b.y > a.y)
        };
        let is_inside =
            |probe| (0..25).filter(|&it| crosses(probe, outline[it], outline[(it + 1) % 25])).count() % 2 == 1;
        let wrong = (0..200).map(|_| point()).filter(|&probe| region.contains(probe) != is_inside(probe)).count();
        assert!(wrong <= 1, "seed {seed}: {wrong} points are on the wrong side");
    }
    Ok(())
}

#[test]
fn round_shapes_keep_their_area() -> Result<()> {
    let pi = std::f64::consts::PI;
    assert_near(Region::from_geometry(disc(2.0))?.area(), 4.0 * pi, 0.04);
    assert_near(Region::from_geometry(Capsule::new([-3.0, 1.0], [1.0, 4.0], 1.0)?)?.area(), 10.0 + pi, 0.03);
    assert_near(Region::from_geometry(square(1.0).rounded(0.5)?)?.area(), 8.0 + pi / 4.0, 0.02);
    assert_eq!(Region::from_geometry(square(1.0))?.area(), 4.0);
    assert!(Region::from_geometry(Segment::new([0.0, 0.0], [1.0, 1.0])?)?.is_empty());
    Ok(())
}

#[test]
fn tiles_of_any_size_become_one_outline() -> Result<()> {
    let (full, slope) = (Region::unit_square(), Region::new(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]].map(Vec2::from))?);
    for size in [0.1, 0.3, 1.0, 7.7] {
        let wedge = Region::from_tiles(50, 50, size, |x, y| (y <= x).then_some(if y == x { &slope } else { &full }))?;
        assert_eq!(wedge.outlines().iter().map(Vec::len).collect::<Vec<_>>(), [3]);
        assert_near(wedge.area() / f64::from(size * size), 1250.0, 0.1);
        assert_eq!(wedge.chains().len(), 1);
    }
    Ok(())
}

#[test]
fn regions_combine_and_move() -> Result<()> {
    let (a, b) = (rectangle([0.0, 0.0], [2.0, 2.0]), rectangle([1.0, 1.0], [4.0, 2.0]));
    assert_eq!([Region::union([&a, &b]), a.difference(&b), a.intersection(&b)].map(|it| it.area()), [6.0, 3.0, 1.0]);
    let turned = b.transformed(Transform::new([10.0, 0.0], Rotation::from_direction(Vec2::Y).unwrap()))?;
    assert!(turned.contains([8.5, 3.9]) && !turned.contains([9.5, 3.9]));
    Ok(())
}

#[test]
fn bad_regions_are_refused_by_name() {
    let message = |result: Result<Region>| result.unwrap_err().to_string();
    assert!(message(Region::new(&[Vec2::ZERO, Vec2::X, Vec2::new(f32::NAN, 1.0)])).contains("(NaN, 1.0)"));
    assert!(
        message(Region::unit_square().transformed(Transform::from_translation([6e4, 0.0]))).contains("within ±50000")
    );
    assert!(message(Region::from_tiles(1, 1, 0.0, |_, _| None)).contains("`tile_size`"));
    assert!(message(Region::from_tiles(1 << 20, 1 << 20, 1.0, |_, _| None)).contains("tiles"));
}

#[test]
fn a_comb_of_many_teeth_has_its_area_whichever_way_it_lies() -> Result<()> {
    let teeth = (0..=40_000).map(|at| Vec2::new((at % 2) as f32 * 4.0, at as f32 / 8.0));
    let tall: Vec<_> = teeth.chain([Vec2::new(-1.0, 5000.0), Vec2::new(-1.0, 0.0)]).collect();
    for (comb, inside) in [(tall.iter().map(|it| it.perp()).collect(), [-100.0, -0.5]), (tall, [-0.5, 100.0])] {
        let region = Region::new(&comb)?;
        assert!(region.area() == 5000.0 * 3.0 && region.contains(inside));
    }
    Ok(())
}
