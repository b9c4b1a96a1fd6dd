//! A cabin with a game in it that knows nothing of the cabin's motion. All places are as seen from the cabin.

use crate::*;

/// The middle of the cabin's floor is its origin.
pub const HALF_WIDTH: f32 = 8.0;
pub const HEIGHT: f32 = 5.0;
/// Single precision holds a centimetre for only a few kilometres.
pub const TOP_SPEED: f32 = if DOUBLE_PRECISION { 10_000.0 } else { 30.0 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hull {
    Kinematic,
    Dynamic,
    /// Each wall is a dynamic body.
    Welded,
}

pub const HULLS: [Hull; 3] = [Hull::Kinematic, Hull::Dynamic, Hull::Welded];

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub hull: Hull,
    pub start: Position,
    pub velocity: Vec2,
    /// Whether the game gives characters the common velocity too.
    pub launches_characters: bool,
    /// The world's, in which the cabin falls freely.
    pub gravity: Vec2,
    pub has_roof: bool,
}

impl Flight {
    pub fn at_rest(hull: Hull) -> Self {
        let (start, velocity, gravity) = (Position::ORIGIN, Vec2::ZERO, Vec2::ZERO);
        Self { hull, start, velocity, launches_characters: false, gravity, has_roof: true }
    }

    /// Every hull, at velocities from a lift's to an orbit's.
    pub fn steady() -> impl Iterator<Item = Self> {
        let slow = [[30.0, 0.0], [0.0, 10.0], [0.0, -5.0]].map(Vec2::from);
        let fast = [[0.3, 0.0], [-0.6, -0.8], [0.0, 1.0]].map(|it| Vec2::from(it) * TOP_SPEED);
        let flights = move |(index, velocity)| {
            HULLS.map(|hull| Self { velocity, launches_characters: index % 2 == 0, ..Self::at_rest(hull) })
        };
        slow.into_iter().chain(fast).enumerate().flat_map(flights)
    }

    /// Those, and dynamic hulls in free fall.
    pub fn all() -> impl Iterator<Item = Self> {
        let falls = [(Hull::Dynamic, [0.0, -10.0]), (Hull::Welded, [7.0, 5.0])];
        let velocity = Vec2::X * (0.7 * TOP_SPEED);
        Self::steady().chain(falls.map(|(hull, it)| Self { velocity, gravity: it.into(), ..Self::at_rest(hull) }))
    }
}

#[derive(Clone)]
pub struct Player {
    pub character: Character,
    pub last: Movement,
}

pub struct Cabin {
    pub world: World,
    pub flight: Flight,
    pub floor: BodyId,
    pub players: Vec<Player>,
    /// The game pulls these to the floor.
    crates: Vec<BodyId>,
}

pub fn block([left, bottom, right, top]: [f32; 4]) -> Polygon {
    Polygon::new(&[[left, bottom], [right, bottom], [right, top], [left, top]].map(Vec2::from)).unwrap()
}

impl Cabin {
    /// It has a mass of about 23 t.
    pub fn new(flight: Flight) -> Self {
        let mut world = World::new(&WorldDef::new().gravity(flight.gravity)).unwrap();
        let kind = if flight.hull == Hull::Kinematic { BodyDef::kinematic() } else { BodyDef::dynamic() };
        let def = kind.position(flight.start).linear_velocity(flight.velocity);
        let slab = block([-HALF_WIDTH - 0.5, -0.5, HALF_WIDTH + 0.5, 0.0]);
        let floor = world.spawn(&def, &ShapeDef::new().density(1050.0), slab).unwrap();
        let mut cabin = Self { world, flight, floor, players: Vec::new(), crates: Vec::new() };
        cabin.fit(ShapeDef::new(), block([-HALF_WIDTH - 0.5, 0.0, -HALF_WIDTH, HEIGHT]));
        cabin.fit(ShapeDef::new(), block([HALF_WIDTH, 0.0, HALF_WIDTH + 0.5, HEIGHT]));
        if flight.has_roof {
            cabin.fit(ShapeDef::new(), block([-HALF_WIDTH - 0.5, HEIGHT, HALF_WIDTH + 0.5, HEIGHT + 0.5]));
        }
        cabin
    }

    /// Adds a part to the cabin, before the first step.
    pub fn fit(&mut self, shape: ShapeDef, outline: Polygon) -> BodyId {
        let mut part = self.floor;
        if self.flight.hull == Hull::Welded {
            let def = BodyDef::dynamic().position(self.flight.start).linear_velocity(self.flight.velocity);
            part = self.world.create_body(&def).unwrap();
            self.world.create_joint(&WeldJointDef::new(self.floor, part)).unwrap();
        }
        // Parts may overlap.
        let shape = shape.density(1050.0).filter(Filter { group: -1, ..Filter::default() });
        self.world.create_shape(part, &shape, outline).unwrap();
        part
    }

    pub fn add_body(&mut self, def: BodyDef, place: [f32; 2], velocity: [f32; 2], outline: Polygon) -> BodyId {
        let velocity = self.world.body(self.floor).unwrap().linear_velocity() + Vec2::from(velocity);
        let def = def.position(self.point(place)).linear_velocity(velocity);
        self.world.spawn(&def, &ShapeDef::new().density(5.0), outline).unwrap()
    }

    pub fn add_crate(&mut self, x: f32) -> BodyId {
        let id = self.add_body(BodyDef::dynamic(), [x, 0.5], [0.0, 0.0], support::square(0.5));
        self.crates.push(id);
        id
    }

    pub fn add_player(&mut self, def: CharacterDef, place: [f32; 2]) -> Character {
        let def = def.position(self.point(place));
        let character = Character::new(&mut self.world, &def).unwrap();
        if self.flight.launches_characters {
            self.world.body_mut(character.body()).unwrap().set_linear_velocity(self.flight.velocity);
        }
        self.players.push(Player { character, last: Movement::default() });
        character
    }

    pub fn point(&self, place: [f32; 2]) -> Position {
        self.world.body(self.floor).unwrap().world_point(place)
    }

    pub fn place_of(&self, body: BodyId) -> Vec2 {
        self.world.body(self.floor).unwrap().local_point(self.world.body(body).unwrap().position())
    }

    pub fn feet(&self, player: usize) -> Vec2 {
        self.place_of(self.players[player].character.body())
    }

    /// With `speed`, it overwrites the sideways speed. A `jump` sets the upward speed, if it is on the ground.
    pub fn steer(&mut self, player: usize, speed: Option<f32>, jump: Option<f32>) {
        let Player { character, last } = &mut self.players[player];
        let rise = jump.filter(|_| last.ground.is_some()).unwrap_or(last.velocity.y - 10.0 * DT);
        *last = character.move_and_slide(&mut self.world, [speed.unwrap_or(last.velocity.x), rise], DT).unwrap();
    }

    pub fn step(&mut self) {
        for &id in &self.crates {
            let mut body = self.world.body_mut(id).unwrap();
            let (weight, center) = (Vec2::Y * (10.0 * body.mass()), body.center_of_mass());
            body.apply_force(-weight);
            self.world.body_mut(self.floor).unwrap().apply_force_at(weight, center);
        }
        self.world.step(DT, 4);
    }

    /// For the first player.
    pub fn run(&mut self, speed: f32, ticks: usize) {
        for _ in 0..ticks {
            self.steer(0, Some(speed), None);
            self.step();
        }
    }

    pub fn jump(&mut self, speed: f32) {
        assert!(self.players[0].last.ground.is_some(), "in the air at {:?}", self.feet(0));
        self.steer(0, Some(0.0), Some(speed));
        self.step();
    }

    /// The cabin must fly as if it were empty, to within `tolerance` m/s.
    #[track_caller]
    pub fn assert_undisturbed(&self, tolerance: f32) {
        let mut empty = Self::new(self.flight);
        support::run(&mut empty.world, self.world.tick() as u32);
        let (floor, right) = (self.world.body(self.floor).unwrap(), support::velocity(&empty.world, empty.floor));
        assert_near(floor.linear_velocity() - right, [0.0, 0.0], tolerance);
        assert!(floor.angular_velocity().abs() < tolerance / HALF_WIDTH, "{} rad/s", floor.angular_velocity());
    }
}
