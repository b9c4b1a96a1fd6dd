//! What the server and the clients share: the level, the rules of walking, and the messages.

use box2d::*;

pub const DT: f32 = 1.0 / 60.0;
/// Where shots come from: a gun that each player aims from above.
pub const GUN: Position = Position::new(0.0, 30.0);

pub struct Game {
    pub world: World,
    pub players: [Character; 2],
}

impl Game {
    pub fn new() -> Result<Self> {
        // In one id space, everything has the same id for everyone.
        let (mut world, plain) = (World::new(&WorldDef::new().id_space(1))?, ShapeDef::new());
        let arena = world.create_body(&BodyDef::fixed())?;
        let outline =
            [[-20.0, 0.0], [-20.0, 40.0], [20.0, 40.0], [20.0, 0.0], [1.0, 0.0], [1.0, 3.0], [-1.0, 3.0], [-1.0, 0.0]];
        world.create_chain(arena, &ChainDef::closed(&outline.map(Vec2::from)))?;
        for x in [-16.0, 16.0] {
            world.spawn(
                &BodyDef::dynamic().position(Position::new(x, 0.3)),
                &plain,
                Polygon::from_half_extents(0.3, 0.3)?,
            )?;
        }
        let def = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.1], 0.3)?);
        let mut player = |x| Character::new(&mut world, &def.clone().position(Position::new(x, 0.01)));
        let players = [player(-10.0)?, player(10.0)?];
        Ok(Self { world, players })
    }
}

/// What a player does in one tick.
#[derive(Clone, Copy)]
pub struct Input {
    /// Counts from 1.
    pub number: u64,
    /// In m/s.
    pub run: f32,
    pub jumps: bool,
    pub shot: Option<Shot>,
}

#[derive(Clone, Copy)]
pub struct Shot {
    pub at: Position,
    /// The server's tick that was on the screen, and how far it was towards the next.
    pub seen: (u64, f32),
}

/// What a character's next move needs of its last.
#[derive(Clone, Copy, Default)]
pub struct Gait {
    rise: f32,
    is_grounded: bool,
}

impl Gait {
    /// A hit throws its target up, which no client can foresee.
    pub const STRUCK: Self = Self { rise: 3.0, is_grounded: false };

    pub fn velocity(self, input: &Input) -> Vec2 {
        Vec2::new(input.run, if input.jumps && self.is_grounded { 7.0 } else { self.rise - 20.0 * DT })
    }

    pub fn after(movement: Movement) -> Self {
        Self { rise: movement.velocity.y, is_grounded: movement.ground.is_some() }
    }
}

/// From a client. It repeats every input that the server has not confirmed, so a lost one does no harm.
pub struct Report {
    pub inputs: Vec<Input>,
    /// The tick of the newest update that has arrived.
    pub heard: u64,
}

/// From the server.
pub struct Update {
    pub tick: u64,
    /// The bodies that have changed since the last update that the client is known to have.
    pub states: Vec<(BodyId, BodyState)>,
    /// The number of the client's last input that these states cover.
    pub confirmed: u64,
    pub own_state: BodyState,
    pub own_gait: Gait,
}
