//! Random arguments: ordinary ones that make things collide and sleep, and wild ones that probe the limits.

use box2d::*;
use std::ops::ControlFlow;

/// The payload of the panics that the test's own callbacks raise.
pub struct Sabotage;

const EXTREMES: [f32; 24] = [
    0.0,
    1e-45,
    f32::MIN_POSITIVE,
    1e-30,
    1e-20,
    1e-9,
    1e-6,
    limits::MIN_SIZE,
    limits::MIN_EDGE,
    0.0051,
    1.0,
    std::f32::consts::PI,
    100.0,
    1e3,
    limits::MAX_LOCAL,
    1e5,
    1e7,
    1e9,
    limits::MAX_CAST,
    1e18,
    1e30,
    f32::MAX,
    f32::INFINITY,
    f32::NAN,
];

#[derive(Clone)]
pub struct Dice {
    pub rng: fastrand::Rng,
    /// One argument in this many is wild. Zero for a call with ordinary arguments only.
    pub wildness: usize,
    /// Where the scene is.
    pub site: Position,
    /// The bits of ids of every type that were once valid, here or in another world.
    pub old_ids: Vec<u64>,
    /// The latest of each, which may have outlived its body.
    pub character: Option<Character>,
    pub drag: Option<Drag>,
}

impl Dice {
    pub fn below(&mut self, end: usize) -> usize {
        self.rng.u32(..end as u32) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn flip(&mut self) -> bool {
        self.rng.bool()
    }

    pub fn mostly(&mut self) -> bool {
        !self.one_in(6)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn wild(&mut self) -> bool {
        self.wildness != 0 && self.one_in(self.wildness)
    }

    pub fn number(&mut self, low: f32, high: f32) -> f32 {
        if !self.wild() {
            return low + (high - low) * self.rng.f32();
        }
        match self.below(8) {
            0 => f32::from_bits(self.rng.u32(..)),
            1 => self.pick(&EXTREMES) * self.rng.f32(),
            2 | 3 => -self.pick(&EXTREMES),
            _ => self.pick(&EXTREMES),
        }
    }

    /// Not negative, and often zero.
    pub fn amount(&mut self, high: f32) -> f32 {
        if self.one_in(4) { 0.0 } else { self.number(0.01 * high, high) }
    }

    pub fn signed(&mut self, high: f32) -> f32 {
        self.number(-high, high)
    }

    pub fn count(&mut self, low: usize, high: usize) -> usize {
        if self.wild() { self.pick(&[0, 1 << 30, usize::MAX]) } else { low + self.below(high - low + 1) }
    }

    pub fn workers(&mut self) -> usize {
        if self.one_in(12) { self.count(2, 4) } else { self.count(1, 1) }
    }

    pub fn dt(&mut self) -> f32 {
        if self.one_in(40) { 0.0 } else { self.number(0.01, 0.035) }
    }

    pub fn sub_steps(&mut self) -> u32 {
        if self.wild() && self.one_in(10) { limits::MAX_SUB_STEPS } else { self.count(1, 4) as u32 }
    }

    pub fn tag(&mut self) -> u64 {
        self.rng.u64(..)
    }

    pub fn name(&mut self) -> &'static str {
        if self.wild() { self.pick(&["nine byteé", "a\0b"]) } else { self.pick(&["", "crate", "%s%n", "ééééé"]) }
    }

    pub fn vector(&mut self, high: f32) -> Vec2 {
        Vec2::new(self.signed(high), self.signed(high))
    }

    pub fn direction(&mut self) -> Vec2 {
        self.rotation().x_axis() * self.number(0.5, 2.0)
    }

    pub fn position(&mut self) -> Position {
        match self.wild().then(|| self.below(4)) {
            Some(0) => Position::new(self.pick(&[-1.0, 1.0]) * limits::MAX_POSITION, self.site.y),
            Some(1) => Position::new(self.site.x, f64::from_bits(self.tag())),
            _ if self.one_in(8) => self.site,
            _ => self.site + self.vector(4.0),
        }
    }

    pub fn rotation(&mut self) -> Rotation {
        if self.flip() { Rotation::IDENTITY } else { Rotation::from_radians(self.signed(4.0)) }
    }

    pub fn frame(&mut self) -> Transform {
        Transform::new(self.vector(1.0), self.rotation())
    }

    pub fn aabb(&mut self) -> Aabb {
        let lower = self.vector(4.0);
        Aabb::new(lower, lower + Vec2::new(self.amount(4.0), self.amount(4.0)))
    }

    pub fn body_kind(&mut self) -> BodyKind {
        if self.one_in(4) { self.pick(&[BodyKind::Fixed, BodyKind::Kinematic]) } else { BodyKind::Dynamic }
    }

    pub fn locks(&mut self) -> MotionLocks {
        MotionLocks { x: self.one_in(4), y: self.one_in(4), rotation: self.flip() }
    }

    pub fn bits(&mut self) -> u64 {
        self.pick(&[0, 1, 1, 2, 3, 1 << 63, u64::MAX, u64::MAX])
    }

    pub fn filter(&mut self) -> Filter {
        Filter { category: self.bits(), mask: self.bits(), group: self.pick(&[0, 0, 1, -1, i32::MIN]) }
    }

    pub fn material(&mut self) -> Material {
        let mut material = Material::default();
        (material.friction, material.restitution) = (self.amount(1.0), self.amount(0.8));
        (material.rolling_resistance, material.tangent_speed) = (self.amount(0.3), self.amount(0.1));
        (material.id, material.color) = (self.tag(), self.rng.u32(..));
        material
    }

    /// Points in order round an ellipse.
    pub fn outline(&mut self, size: f32, most: usize) -> Vec<Vec2> {
        let count = if self.wild() { self.below(12) } else { 3 + self.below(most - 2) };
        let (width, height) = (self.number(0.4 * size, size), self.number(0.4 * size, size));
        let turn = self.pick(&[-1.0, 1.0]) * std::f32::consts::TAU / count as f32;
        let point = |index| {
            let axis = Rotation::from_radians(turn * index as f32).x_axis();
            if self.one_in(count) && self.wild() { self.vector(size) } else { [axis.x * width, axis.y * height].into() }
        };
        (0..count).map(point).collect()
    }

    pub fn capsule(&mut self) -> Result<Capsule> {
        Capsule::new(self.vector(0.6), self.vector(0.6), self.number(0.1, 0.5))
    }

    pub fn geometry(&mut self) -> Result<Geometry> {
        Ok(match self.below(12) {
            0 | 1 => Circle::new(self.number(0.1, 1.0))?.into(),
            2 => Circle::at(self.vector(1.0), self.number(0.1, 1.0))?.into(),
            3 | 4 => self.capsule()?.into(),
            5 => Segment::new(self.vector(2.0), self.vector(2.0))?.into(),
            6 => {
                let segment = Segment::new(self.vector(2.0), self.vector(2.0))?;
                ChainSegment::new(self.vector(3.0), segment, self.vector(3.0))?.into()
            }
            7 => Polygon::new(&self.outline(1.0, 8))?.rounded(self.amount(0.2))?.into(),
            8 => Polygon::hull(&self.outline(1.0, 8))?.transformed(self.frame())?.into(),
            9 => self.geometry()?.transformed(self.frame())?,
            _ => Polygon::from_half_extents(self.number(0.1, 1.0), self.number(0.1, 1.0))?.into(),
        })
    }

    /// A live id, or else a stale, foreign or made-up one.
    pub fn id<T>(&mut self, live: impl Iterator<Item = u64>, from_bits: fn(u64) -> Option<T>) -> T {
        let live: Vec<_> = live.collect();
        let old = self.below(self.old_ids.len());
        if !live.is_empty() && !self.wild() {
            self.old_ids[old] = self.pick(&live);
            return from_bits(self.old_ids[old]).expect("an id comes back from its bits");
        }
        let damage = if self.one_in(4) { 1 << self.below(64) } else { 0 };
        from_bits(self.old_ids[old] ^ damage).or(from_bits(self.old_ids[old])).expect("an id comes back from its bits")
    }

    pub fn body(&mut self, world: &World) -> BodyId {
        self.id(world.bodies().map(|body| body.id().to_bits()), BodyId::from_bits)
    }

    pub fn shape(&mut self, world: &World) -> ShapeId {
        self.id(world.shapes().map(|shape| shape.id().to_bits()), ShapeId::from_bits)
    }

    pub fn chain(&mut self, world: &World) -> ChainId {
        self.id(world.chains().map(|chain| chain.id().to_bits()), ChainId::from_bits)
    }

    pub fn field(&mut self, world: &World) -> GravityFieldId {
        self.id(world.gravity_fields().map(|(id, _)| id.to_bits()), GravityFieldId::from_bits)
    }

    pub fn joint<K: JointMarker>(&mut self, world: &World) -> JointId<K> {
        let any_kind = self.wild();
        let joints = world.joints().filter(|joint| any_kind || joint.downcast::<K>().is_some());
        self.id(joints.map(|joint| joint.id().to_bits()), JointId::from_bits)
    }

    pub fn query_filter(&mut self, world: &World) -> QueryFilter {
        let filter = QueryFilter::new().sensors(self.flip());
        match self.below(6) {
            0 => filter.category(self.bits()).mask(self.bits()),
            1 => filter.exclude_body(self.body(world)),
            2 if self.flip() => filter.only_kind(self.body_kind()),
            2 => filter.exclude_kind(self.body_kind()),
            _ => filter,
        }
    }

    pub fn sabotage(&mut self) {
        if self.wild() {
            std::panic::panic_any(Sabotage);
        }
    }

    /// What a query's callback answers, unless it panics.
    pub fn flow(&mut self) -> ControlFlow<()> {
        self.sabotage();
        if self.mostly() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub fn cast(&mut self) -> Cast {
        self.sabotage();
        self.pick(&[Cast::Continue, Cast::Continue, Cast::Clip, Cast::Stop])
    }
}

/// Evaluates one of the expressions, and drops its value.
macro_rules! one_of {
    ($dice:ident; $($choice:expr),+ $(,)?) => {{
        let mut left = $dice.below([$(stringify!($choice)),+].len()) + 1;
        $(
            left = left.wrapping_sub(1);
            if left == 0 {
                crate::watch::trace(stringify!($choice));
                let _ = std::hint::black_box(&$choice);
            }
        )+
    }};
}

/// Applies each of a definition's options, one time in `$odds`.
macro_rules! some_of {
    ($dice:ident, $odds:literal, $def:expr; $($option:ident($($argument:expr),*)),+ $(,)?) => {{
        let mut def = $def;
        $(if $dice.one_in($odds) {
            def = def.$option($($argument),*);
        })+
        def
    }};
}
