//! Collision without a world, and the tree of boxes.

mod support;

use box2d::collision::{self, Sweep, TimeOfImpact};
use box2d::*;
use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_2;
use std::ops::ControlFlow;
use support::panic_of;

fn at(x: f32, y: f32) -> Transform {
    Transform::from_translation([x, y])
}

/// A frame that is moved and turned, so that a result left in A's frame shows.
fn stage() -> Transform {
    Transform::new([7.0, -3.0], Rotation::from_radians(2.0))
}

#[track_caller]
fn near(value: Vec2, expected: Vec2) {
    assert!((value - expected).length() < 0.02, "{value:?} is not {expected:?}");
}

#[test]
fn distance_gives_the_closest_points_in_the_common_frame() -> Result<()> {
    let square = Polygon::from_half_extents(1.0, 1.0)?;
    let gap = collision::distance(square, stage(), Circle::new(0.5)?, stage() * at(4.0, 0.25));
    assert!((gap.distance - 2.5).abs() < 1e-4);
    near(gap.point_a, stage().transform_point([1.0, 0.25]));
    near(gap.point_b, stage().transform_point([3.5, 0.25]));
    near(gap.normal, stage().rotation.x_axis());
    assert_eq!(collision::distance(square, stage(), square, stage() * at(1.0, 0.0)).distance, 0.0);

    let gap = collision::segment_distance([[0.0, 0.0], [4.0, 0.0]], [[1.0, 5.0], [1.0, 2.0]]);
    assert_eq!((gap.distance, gap.fraction_a, gap.fraction_b), (2.0, 0.25, 1.0));
    assert_eq!((gap.point_a, gap.point_b), (Vec2::X, Vec2::new(1.0, 2.0)));
    Ok(())
}

#[test]
fn a_cast_shape_stops_at_the_surface() -> Result<()> {
    let (square, ball) = (Polygon::from_half_extents(1.0, 1.0)?, Circle::new(0.5)?);
    let cast =
        |x, y| collision::cast_shape(square, stage(), ball, stage() * at(x, y), stage().rotation.x_axis() * -10.0);
    let hit = cast(6.5, 0.0).unwrap();
    assert!((hit.fraction - 0.5).abs() < 1e-3);
    near(hit.point, stage().transform_point([1.0, 0.0]));
    near(hit.normal, stage().rotation.x_axis());
    assert_eq!(cast(6.5, 2.0), None);
    assert_eq!(cast(0.0, 0.0).map(|hit| (hit.fraction, hit.normal)), Some((0.0, Vec2::ZERO)));
    Ok(())
}

#[test]
fn time_of_impact_sees_a_turning_bar() -> Result<()> {
    let (bar, ball) = (Capsule::new([0.0, 0.0], [4.0, 0.0], 0.05)?, Circle::new(0.05)?);
    let swing = Sweep::new(Transform::IDENTITY, Transform::new(Vec2::ZERO, Rotation::from_radians(FRAC_PI_2)));
    let against = |x, y| collision::time_of_impact(bar, swing, ball, Sweep::new(at(x, y), at(x, y)));
    let TimeOfImpact::Hit(hit) = against(2.0, 2.0) else { panic!("the bar should hit") };
    assert!((0.46..0.5).contains(&hit.fraction), "{hit:?}");
    assert!(collision::distance(bar, swing.at(hit.fraction), ball, at(2.0, 2.0)).distance < 0.005);
    assert!(hit.normal.dot(Vec2::new(-1.0, 1.0)) > 1.4);
    assert_eq!(against(4.0, 4.0), TimeOfImpact::Separated);
    assert_eq!(against(2.0, 0.0), TimeOfImpact::Overlapped);
    Ok(())
}

#[test]
fn a_sweep_through_half_a_turn_has_a_pose_midway() {
    let flipped = Transform::new([2.0, 0.0], Rotation::from_direction([-1.0, 0.0]).unwrap());
    assert_eq!(Sweep::new(Transform::IDENTITY, flipped).at(0.5), at(1.0, 0.0));
}

#[test]
fn every_pair_has_a_manifold_in_either_order() -> Result<()> {
    // Each has its top at y = 0.5, and each solid one its bottom at y = -0.5.
    let line = Segment::new([1.0, 0.5], [-1.0, 0.5])?;
    let solids: [Geometry; 3] = [
        Circle::new(0.5)?.into(),
        Capsule::new([-0.5, 0.0], [0.5, 0.0], 0.5)?.into(),
        Polygon::from_half_extents(0.5, 0.5)?.into(),
    ];
    let lines: [Geometry; 2] = [line.into(), ChainSegment::new([2.0, 0.5], line, [-2.0, 0.5])?.into()];
    let (below, above, up) = (stage(), stage() * at(0.0, 0.9), stage().rotation.y_axis());
    for lower in solids.into_iter().chain(lines) {
        for upper in solids {
            let both = [
                (collision::manifold(lower, below, upper, above), up),
                (collision::manifold(upper, above, lower, below), -up),
            ];
            for (manifold, normal) in both {
                let manifold = manifold.unwrap();
                near(manifold.normal(), normal);
                assert!(!manifold.points().is_empty(), "{lower:?} under {upper:?}");
                for point in manifold.points() {
                    assert!((point.separation + 0.1).abs() < 1e-3, "{lower:?} under {upper:?}: {point:?}");
                    assert!((stage().inverse_transform_point(point.point).y - 0.45).abs() < 1e-3);
                }
            }
            for height in [1.1, 1e9] {
                assert_eq!(collision::manifold(lower, below, upper, stage() * at(0.0, height)).unwrap().points(), []);
            }
        }
    }
    for a in lines {
        assert!(lines.iter().all(|&b| collision::manifold(a, below, b, below).is_none()));
    }
    Ok(())
}

#[test]
fn numbers_that_are_not_finite_are_refused_by_name() -> Result<()> {
    let (ball, here, nowhere) = (Circle::new(1.0)?, at(0.0, 0.0), at(f32::NAN, 0.0));
    assert!(panic_of(|| collision::distance(ball, here, ball, nowhere)).contains("`pose_b`"));
    assert!(panic_of(|| collision::manifold(ball, nowhere, ball, here)).contains("`pose_a`"));
    assert!(panic_of(|| collision::cast_shape(ball, here, ball, here, [1e20, 0.0])).contains("`translation`"));
    assert!(panic_of(|| Sweep::new(here, nowhere).at(0.5)).contains("`end`"));
    let mut tree = DynamicTree::new();
    for bounds in [Aabb::new([1.0, 0.0], [0.0, 0.0]), Aabb::new([0.0, 0.0], [0.0, 1e20]), unit_box(f32::NAN, 0.0)] {
        assert!(tree.create_proxy(bounds, 1, 0).unwrap_err().to_string().contains("`bounds"));
        assert!(panic_of(|| tags_in(&tree, bounds, 1)).contains("`bounds"));
    }
    assert_eq!((tree.len(), tree.root_bounds()), (0, None));
    Ok(())
}

fn unit_box(x: f32, y: f32) -> Aabb {
    Aabb::new([x, y], [x + 1.0, y + 1.0])
}

fn tags_in(tree: &DynamicTree, bounds: Aabb, mask: u64) -> BTreeSet<u64> {
    let mut tags = BTreeSet::new();
    tree.overlap(bounds, mask, |id, tag| {
        assert_eq!(tree.tag(id), Ok(tag));
        assert!(tags.insert(tag));
        ControlFlow::Continue(())
    });
    tags
}

#[test]
fn the_tree_agrees_with_a_plain_list() -> Result<()> {
    let mut seed = 1_u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % bound
    };
    let mut tree = DynamicTree::new();
    let mut list: Vec<(ProxyId, Aabb, u64, u64)> = Vec::new();
    for tag in 0..3000 {
        let (bounds, bits) = (unit_box(below(40) as f32, below(40) as f32), 1 << below(3));
        let (action, index) = (if list.is_empty() { 0 } else { below(9) }, below(list.len().max(1)));
        match action {
            0..3 => list.push((tree.create_proxy(bounds, bits, tag)?, bounds, bits, tag)),
            3 => tree.destroy_proxy(list.swap_remove(index).0)?,
            4 => tree.move_proxy(list[index].0, bounds).map(|()| list[index].1 = bounds)?,
            5 => tree.enlarge_proxy(list[index].0, bounds).map(|()| list[index].1 = list[index].1.union(bounds))?,
            6 => tree.set_category_bits(list[index].0, bits).map(|()| list[index].2 = bits)?,
            7 => tree.rebuild_enlarged(),
            _ => tree.rebuild(),
        }
        let (probe, mask) = (unit_box(below(40) as f32, below(40) as f32).widened(3.0), below(8) as u64);
        let expected = list.iter().filter(|(_, bounds, bits, _)| bounds.overlaps(probe) && bits & mask != 0);
        assert_eq!(tags_in(&tree, probe, mask), expected.map(|entry| entry.3).collect());
    }
    assert_eq!(tree.len(), list.len());
    for (id, bounds, bits, _) in list {
        assert_eq!((tree.bounds(id)?, tree.category_bits(id)?), (bounds, bits));
        assert_eq!(tree.root_bounds().map(|root| root.union(bounds)), tree.root_bounds());
    }
    Ok(())
}

#[test]
fn a_crowd_on_one_spot_is_found_whole() -> Result<()> {
    let mut tree = DynamicTree::new();
    let ids = (0..1100).map(|tag| tree.create_proxy(unit_box(0.0, 0.0), 1, tag)).collect::<Result<Vec<_>>>()?;
    assert_eq!(tags_in(&tree, unit_box(0.0, 0.0), 1).len(), 1100);
    for (index, &id) in ids.iter().enumerate() {
        tree.move_proxy(id, unit_box(2.0 * index as f32, 5.0))?;
    }
    assert_eq!(tree.cast_ray([-1.0, 5.5], [3000.0, 0.0], 1, |_, _| TreeCast::Continue).leaf_visits, 1100);
    tree.rebuild();
    assert!(tree.height() < 20);
    Ok(())
}

#[test]
fn searches_clip_stop_and_carry_panics_out() -> Result<()> {
    let mut tree = DynamicTree::new();
    for tag in 0..10 {
        tree.create_proxy(unit_box(10.0 * tag as f32, 0.0), 1, tag)?;
    }
    tree.create_proxy(unit_box(0.0, 0.0), 0, 10)?;
    tree.rebuild();
    let ray = |answer| tree.cast_ray([-1.0, 0.5], [100.0, 0.0], 1, |_, _| answer).leaf_visits;
    assert_eq!(
        [TreeCast::Continue, TreeCast::ClipTo(0.25), TreeCast::Stop, TreeCast::ClipTo(f32::NAN)].map(ray),
        [10, 3, 1, 10]
    );
    let sweep = |y| tree.cast_box(unit_box(-2.0, y), [25.0, 0.0], 1, |_, _| TreeCast::Continue).leaf_visits;
    assert_eq!([0.9, 1.1].map(sweep), [3, 0]);
    let everywhere = tree.root_bounds().unwrap();
    assert_eq!(tree.overlap_all(everywhere, |_, _| ControlFlow::Continue(())).leaf_visits, 11);
    assert_eq!(tree.overlap(everywhere, 1, |_, _| ControlFlow::Break(())).leaf_visits, 1);
    assert_eq!(panic_of(|| tree.overlap(everywhere, 1, |_, _| panic!("mine"))), "mine");
    assert_eq!(panic_of(|| tree.cast_ray([-1.0, 0.5], [9.0, 0.0], 1, |_, _| panic!("mine"))), "mine");
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| tags_in(&tree, everywhere, 1).len()).join().unwrap()), 10);
    Ok(())
}

#[test]
fn proxy_ids_go_stale_and_stay_with_their_tree() -> Result<()> {
    let (mut tree, mut other) = (DynamicTree::new(), DynamicTree::new());
    let old = tree.create_proxy(unit_box(0.0, 0.0), 1, 1)?;
    other.create_proxy(unit_box(0.0, 0.0), 1, 1)?;
    assert_eq!(other.destroy_proxy(old).unwrap_err().to_string(), "the proxy belongs to another tree");
    tree.destroy_proxy(old)?;
    let new = tree.create_proxy(unit_box(0.0, 0.0), 1, 2)?;
    assert_eq!(tree.move_proxy(old, unit_box(1.0, 1.0)), Err(Error::StaleId("proxy")));
    assert_eq!((tree.tag(new), other.len()), (Ok(2), 1));
    Ok(())
}
