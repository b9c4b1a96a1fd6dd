use box2d::*;

pub struct Ours(World);

impl bench::soft::Blobs for Ours {
    fn new(boxes: &[[[f32; 2]; 2]], outlines: &[Vec<[f32; 2]>], is_jelly: bool) -> Self {
        let mut world = World::new(&WorldDef::new().sleep(false)).expect("a world");
        for &[[x, y], [width, height]] in boxes {
            let block = Polygon::from_half_extents(width, height).expect("a box");
            world
                .spawn(&BodyDef::fixed().position(Position::new(x.into(), y.into())), &ShapeDef::new(), block)
                .expect("room");
        }
        for outline in outlines {
            let points: Vec<_> = outline.iter().copied().map(Vec2::from).collect();
            let def = if is_jelly { SoftBodyDef::jelly(&points) } else { SoftBodyDef::balloon(&points) };
            SoftBody::new(&mut world, &def).expect("a valid outline");
        }
        Self(world)
    }

    fn step(&mut self) {
        self.0.step(bench::DT, bench::SUB_STEPS);
    }

    fn outlines(&self) -> Vec<Vec<[f32; 2]>> {
        let outlines = SoftBody::all(&self.0).flat_map(|body| body.outline(&self.0));
        outlines.map(|outline| outline.iter().map(|point| [point.x as f32, point.y as f32]).collect()).collect()
    }
}
