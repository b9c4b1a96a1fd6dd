//! Debug drawing.

mod support;

use box2d::*;
use support::{ball, panic_of, run, sites};

/// Takes all the defaults, but keeps the labels.
#[derive(Default)]
struct Sketch {
    lines: Vec<(Vec2, Vec2, Color)>,
    labels: Vec<String>,
}

impl DebugDraw for Sketch {
    fn line(&mut self, a: Vec2, b: Vec2, color: Color) {
        self.lines.push((a, b, color));
    }

    fn text(&mut self, _: Vec2, text: &str, _: Color) {
        self.labels.push(text.to_owned());
    }
}

fn sketch(world: &mut World, camera: Position, options: DrawOptions) -> Sketch {
    let mut sketch = Sketch::default();
    world.debug_draw(camera, &options, &mut sketch as &mut dyn DebugDraw);
    sketch
}

struct Centers(Vec<Vec2>);

impl DebugDraw for Centers {
    fn line(&mut self, _: Vec2, _: Vec2, _: Color) {}

    fn solid_circle(&mut self, center: Vec2, _: Rotation, _: f32, _: Color) {
        self.0.push(center);
    }
}

#[test]
fn outlines_lie_on_their_shapes_wherever_the_camera_is() -> Result<()> {
    let square = Polygon::from_half_extents(0.3, 0.2)?;
    let capsule = Capsule::new([-0.3, 0.0], [0.3, 0.1], 0.1)?;
    let shapes: [Geometry; 4] =
        [square.into(), square.rounded(0.1)?.into(), capsule.into(), Circle::at([0.1, 0.2], 0.3)?.into()];
    for site in sites() {
        for geometry in shapes {
            let mut world = World::new(&WorldDef::new())?;
            let body = world
                .create_body(&BodyDef::fixed().position(site + [0.123, 0.456]).rotation(Rotation::from_radians(1.0)))?;
            let mut material = Material::default();
            material.color = 0x123456;
            let shape = world.create_shape(body, &ShapeDef::new(), geometry)?;
            world.shape_mut(shape)?.set_material(material);
            let camera = site + [1.001, -0.002];
            let mut lines = sketch(&mut world, camera, DrawOptions::new()).lines;
            if matches!(geometry, Geometry::Circle(_)) {
                lines.pop().expect("the spoke");
            }
            assert!(lines.len() >= 4);
            let (shape, middle) = (world.shape(shape)?, world.body(body)?.world_point(geometry.mass_data(1.0).center));
            for (index, &(a, b, color)) in lines.iter().enumerate() {
                let from_middle = (camera + a) - middle;
                assert!(shape.contains(middle + from_middle * 0.999) && !shape.contains(middle + from_middle * 1.001));
                assert!((b - lines[(index + 1) % lines.len()].0).length() < 1e-5, "the outline is closed");
                assert_eq!(color, Color { r: 0x12, g: 0x34, b: 0x56 });
            }
        }
    }
    Ok(())
}

#[test]
fn the_view_leaves_out_what_is_far_from_it() -> Result<()> {
    for site in sites() {
        let mut world = World::new(&WorldDef::new())?;
        for x in [0.0, 50.0] {
            ball(&mut world, BodyDef::fixed().position(site + [x, 0.0]), 0.5)?;
        }
        let mut centers = Centers(Vec::new());
        world.debug_draw(site + [48.0, 0.0], &DrawOptions::new().view(Aabb::default().widened(5.0)), &mut centers);
        assert_eq!(centers.0, [Vec2::new(2.0, 0.0)]);
    }
    Ok(())
}

#[test]
fn the_view_holds_a_fast_body_where_it_is_drawn() -> Result<()> {
    let mut world = World::new(&WorldDef::new())?;
    ball(&mut world, BodyDef::kinematic().linear_velocity([6400.0, 0.0]), 0.5)?;
    world.step(1.0 / 64.0, 4);
    let (mut centers, options) = (Centers(Vec::new()), DrawOptions::new().view(Aabb::default().widened(5.0)));
    world.debug_draw(Position::new(23.0, 0.0), &options.alpha(0.25), &mut centers);
    assert_eq!(centers.0, [Vec2::new(2.0, 0.0)]);
    Ok(())
}

#[test]
fn alpha_draws_between_the_last_two_poses() -> Result<()> {
    for site in sites() {
        let mut world = World::new(&WorldDef::new().gravity([0.0, 0.0]))?;
        let body = ball(&mut world, BodyDef::dynamic().position(site).linear_velocity([60.0, 0.0]), 0.5)?;
        run(&mut world, 2);
        let (pose, hash) = (world.body(body)?.transform(), world.state_hash());
        for alpha in [0.0, 0.25, 1.0] {
            let mut centers = Centers(Vec::new());
            world.debug_draw(site, &DrawOptions::new().alpha(alpha), &mut centers);
            assert!((centers.0[0] - Vec2::new(1.0 + alpha, 0.0)).length() < 1e-5);
            assert_eq!((world.body(body)?.transform(), world.state_hash()), (pose, hash));
        }
    }
    Ok(())
}

#[test]
fn a_panic_while_drawing_leaves_the_world_as_it_was() -> Result<()> {
    struct Broken;
    impl DebugDraw for Broken {
        fn line(&mut self, _: Vec2, _: Vec2, _: Color) {
            panic!("out of ink")
        }
    }
    let mut world = World::new(&WorldDef::new())?;
    ball(&mut world, BodyDef::dynamic(), 0.5)?;
    run(&mut world, 5);
    let hash = world.state_hash();
    let mut draw = |camera, options| panic_of(|| world.debug_draw(camera, &options, &mut Broken));
    assert_eq!(draw(Position::ORIGIN, DrawOptions::new().alpha(0.5)), "out of ink");
    assert!(draw(Position::ORIGIN, DrawOptions::new().alpha(f32::NAN)).contains("`alpha`"));
    assert!(draw(Position::ORIGIN, DrawOptions::new().view(Aabb::default().widened(-1.0))).contains("`view`"));
    assert!(draw(Position::new(f64::NAN, 0.0), DrawOptions::new()).contains("`camera`"));
    assert_eq!(world.state_hash(), hash);
    Ok(())
}

#[test]
fn each_option_changes_the_drawing() -> Result<()> {
    let mut world = World::new(&WorldDef::new())?;
    let ground = world.create_body(&BodyDef::fixed())?;
    world.create_chain(ground, &ChainDef::open(&[Vec2::new(9.0, 0.0), Vec2::new(-9.0, 0.0)]))?;
    let wheel = ball(&mut world, BodyDef::dynamic().position(Position::new(0.0, 0.5)).name("wheel"), 0.5)?;
    world.create_joint(
        &WheelJointDef::new(ground, wheel).anchor(Position::new(0.0, 0.5)).axis(Vec2::Y).collide_connected(true),
    )?;
    let sign = ball(&mut world, BodyDef::dynamic().position(Position::new(5.0, 5.0)), 0.5)?;
    world.create_joint(&WeldJointDef::new(ground, sign).anchor(Position::new(5.0, 5.0)))?;
    world.create_joint(&RevoluteJointDef::new(ground, sign).anchor(Position::new(5.0, 5.0)))?;
    run(&mut world, 10);
    type Switch = fn(DrawOptions, bool) -> DrawOptions;
    let options: [Switch; 14] = [
        DrawOptions::shapes,
        DrawOptions::chain_normals,
        DrawOptions::joints,
        DrawOptions::joint_extras,
        DrawOptions::bounds,
        DrawOptions::mass,
        DrawOptions::body_names,
        DrawOptions::islands,
        DrawOptions::contacts,
        DrawOptions::graph_colors,
        DrawOptions::contact_features,
        DrawOptions::contact_normals,
        DrawOptions::contact_forces,
        DrawOptions::friction_forces,
    ];
    for (index, option) in options.into_iter().enumerate() {
        let [off, on] = [false, true].map(|show| {
            let sketch =
                sketch(&mut world, Position::ORIGIN, option(DrawOptions::new().joints(true).contacts(true), show));
            sketch.lines.len() + sketch.labels.len()
        });
        assert!(on > off, "option {index} adds nothing");
    }
    assert_eq!(sketch(&mut world, Position::ORIGIN, DrawOptions::new().body_names(true)).labels, ["wheel"]);
    Ok(())
}
