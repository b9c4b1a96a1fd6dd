use crate::*;

#[test]
fn a_bad_definition_is_refused_by_name_and_changes_nothing() {
    let square = || SoftBodyDef::jelly(&rectangle(1.0, 1.0));
    let points = |list: &[[f32; 2]]| list.iter().copied().map(Vec2::from).collect::<Vec<_>>();
    let bow = points(&[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]);
    let cases = [
        (SoftBodyDef::jelly(&bow), "crosses itself"),
        (SoftBodyDef::balloon(&bow), "crosses itself"),
        (SoftBodyDef::balloon(&circle(100.0, 100_000)), "points in a soft body"),
        (square().spacing(1e-6), "points in a soft body"),
        (square().spacing(0.0), "spacing"),
        (SoftBodyDef::jelly(&[]), "three"),
        (SoftBodyDef::rope(&[]).spacing(1.0), "two points"),
        (SoftBodyDef::jelly(&points(&[[0.0, 0.0], [1.0, 0.0], [2.0, 0.0]])), "no area"),
        (SoftBodyDef::rope(&points(&[[0.0, 0.0], [1.0, 0.0], [1.0, 0.0]])), "point 1"),
        (SoftBodyDef::rope(&points(&[[0.0, 0.0], [f32::NAN, 0.0]])), "outline"),
        (SoftBodyDef::rope(&bow).elastic_limit(1.0), "elastic_limit"),
        (square().hertz(0.0), "hertz"),
        (square().damping_ratio(-1.0), "damping_ratio"),
        (square().density(0.0), "density"),
        (square().thickness(f32::NAN), "thickness"),
        (square().tear_force(-1.0), "tear_force"),
        (square().position(at(limits::MAX_POSITION, 0.0)), "position"),
        (square().linear_velocity([f32::INFINITY, 0.0]), "linear_velocity"),
        (square().surface(ShapeDef::new().sensor(true)), "sensor"),
        (square().surface(ShapeDef::new().friction(-1.0)), "friction"),
    ];
    let mut world = earth();
    let before = world.state_hash();
    for (def, cause) in cases {
        let message = SoftBody::new(&mut world, &def).unwrap_err().to_string();
        assert!(message.contains(cause) && world.state_hash() == before, "{cause}: {message}");
    }
    assert!(SoftBody::new(&mut upstream(WorldDef::new()), &square()).unwrap_err().to_string().contains("upstream"));
}

#[test]
fn an_outline_may_end_with_its_first_point() {
    let (mut world, mut outline) = (earth(), circle(1.0, 8));
    outline.push(outline[0]);
    assert_eq!(soft(&mut world, SoftBodyDef::balloon(&outline)).outline(&world).unwrap().len(), 8);
}

#[test]
fn a_bad_pin_is_refused() {
    let mut world = earth();
    let (floor, jelly) = (world.floor(), soft(&mut world, SoftBodyDef::jelly(&rectangle(1.0, 1.0))));
    let core = jelly.core(&world).unwrap().unwrap();
    assert!(jelly.pin(&mut world, 4, floor).unwrap_err().to_string().contains("`point` is 4"));
    assert!(jelly.pin(&mut world, 0, core).unwrap_err().to_string().contains("itself"));
    assert_eq!(jelly.pin(&mut earth(), 0, floor), Err(Error::ForeignId("soft body")));
}
