//! The game, which knows nothing of the network: two players push about an arena and throw balls into a pit.

use box2d::*;

pub const LEFT: u8 = 1;
pub const RIGHT: u8 = 2;
pub const THROW: u8 = 4;

const PLAYER_TAGS: [u64; 2] = [1, 2];
const BALL_LIFETIME: u64 = 150;

/// What the game keeps beside the world. Ids can live here: a restore brings the same ones back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// Each ball in play, with the tick when it was thrown.
    balls: Vec<(BodyId, u64)>,
    held: [u8; 2],
    pub thrown: u32,
    pub scores: [u32; 2],
}

#[derive(Clone)]
pub struct Saved {
    world: Snapshot,
    rules: Rules,
}

impl Saved {
    pub fn differences(&self, other: &Self) -> Vec<Difference> {
        self.world.differences(&other.world)
    }

    pub fn welcome(&self) -> Welcome {
        Welcome { snapshot_file: self.world.to_bytes(), rules: self.rules.clone() }
    }
}

/// The message that lets a latecomer into a match.
pub struct Welcome {
    pub snapshot_file: Vec<u8>,
    rules: Rules,
}

pub struct Game {
    world: World,
    pub rules: Rules,
    players: [BodyId; 2],
}

impl Game {
    pub fn new() -> Result<Self> {
        // In one id space, the players have the same ids on every peer.
        let mut world = World::new(&WorldDef::new().id_space(1))?;
        let arena = world.create_body(&BodyDef::fixed())?;
        let walls = [[-8.0, 0.0], [-8.0, 12.0], [8.0, 12.0], [8.0, 0.0]].map(Vec2::from);
        world.create_chain(arena, &ChainDef::closed(&walls))?;
        world.create_shape(arena, &ShapeDef::new().sensor(true), Circle::new(1.0)?)?;

        let mut player = |x, tag| {
            let def = BodyDef::dynamic().position(Position::new(x, 1.0)).motion_locks(MotionLocks::ROTATION).tag(tag);
            let body = world.create_body(&def)?;
            let shape = ShapeDef::new().visible_to_sensors(false);
            world.create_shape(body, &shape, Polygon::from_half_extents(0.5, 0.5)?).map(|_| body)
        };
        let players = [player(-5.0, PLAYER_TAGS[0])?, player(5.0, PLAYER_TAGS[1])?];
        Ok(Self { world, rules: Rules::default(), players })
    }

    /// Refuses a file that is damaged or describes an impossible world.
    pub fn join(welcome: Welcome) -> Result<Self> {
        let mut game = Self::new()?;
        game.load(&Saved { world: Snapshot::parse(&welcome.snapshot_file)?, rules: welcome.rules })?;
        Ok(game)
    }

    /// Makes the second player lighter, in this world alone.
    pub fn cheat(&mut self) -> Result<()> {
        self.world.body_mut(self.players[1]).map(|mut body| body.set_gravity_scale(0.5))
    }

    pub fn frame(&self) -> usize {
        self.world.tick() as usize
    }

    pub fn advance(&mut self, inputs: [u8; 2]) -> Result<()> {
        for (player, input) in inputs.into_iter().enumerate() {
            let mut body = self.world.body_mut(self.players[player])?;
            body.apply_force([12.0 * (f32::from(input & RIGHT != 0) - f32::from(input & LEFT != 0)), 0.0]);
            if input & !self.rules.held[player] & THROW != 0 {
                self.throw(player)?;
            }
        }
        self.rules.held = inputs;
        self.world.step(1.0 / 60.0, 4);

        for event in self.world.events().sensor_begins() {
            self.world.destroy_body(event.visitor.body)?;
            self.rules.balls.retain(|&(ball, _)| ball != event.visitor.body);
            self.rules.scores[usize::from(event.visitor.body_tag == PLAYER_TAGS[1])] += 1;
        }
        let now = self.world.tick();
        for (ball, _) in self.rules.balls.extract_if(.., |&mut (_, thrown)| now - thrown > BALL_LIFETIME) {
            self.world.destroy_body(ball)?;
        }
        Ok(())
    }

    fn throw(&mut self, player: usize) -> Result<()> {
        let from = self.world.body(self.players[player])?.position() + [0.0, 1.0];
        let velocity = [-4.0 * from.x.signum() as f32, 5.0];
        let def = BodyDef::dynamic().position(from).linear_velocity(velocity).tag(PLAYER_TAGS[player]);
        let ball = self.world.create_body(&def)?;
        self.world.create_shape(ball, &ShapeDef::new().restitution(0.6), Circle::new(0.25)?)?;
        self.rules.balls.push((ball, self.world.tick()));
        self.rules.thrown += 1;
        Ok(())
    }

    pub fn save(&self) -> Saved {
        Saved { world: self.world.snapshot(), rules: self.rules.clone() }
    }

    pub fn load(&mut self, saved: &Saved) -> Result<()> {
        self.rules.clone_from(&saved.rules);
        self.world.restore(&saved.world)
    }

    /// The hash of what moves, under the scores. It is taken every frame, where `state_hash` would read the whole world.
    pub fn checksum(&self) -> u128 {
        let [a, b] = self.rules.scores.map(u128::from);
        a << 96 | b << 64 | u128::from(self.world.motion_hash())
    }
}

/// The keys that a player holds in each frame: they change every few frames, which is what defeats prediction.
pub fn script(seed: u64, frames: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let presses = std::iter::repeat_with(|| vec![rng.u8(..=LEFT | RIGHT | THROW); rng.u8(3..12).into()]);
    presses.flatten().take(frames).collect()
}
