//! Two peers play the match in `game.rs` over a bad network, and compare what they saw in every frame.

mod game;
mod network;
#[cfg(test)]
mod tests;

use bevy_app::prelude::*;
use bevy_box2d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ggrs::{AdvanceWorld, AdvanceWorldSystems, LocalInputs, LocalPlayers, RollbackFrameCount, prelude::*};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use game::{Config, Label};
use network::Network;
use std::{collections::BTreeMap, time::Duration};

const FRAMES: i32 = 400;
/// In frames. With none, `bevy_ggrs` can be asked to rewind to frame 0 after it has dropped that frame.
const INPUT_DELAY: usize = 1;

/// The state hash and the events of each frame, as it was last played.
#[derive(Resource, Default)]
struct Log {
    frames: BTreeMap<i32, (u64, Vec<String>)>,
    plays: usize,
}

/// A component that only one peer has, such as a sprite that a server lacks.
#[derive(Component)]
struct Decoration;

fn main() -> Result {
    let [first, second] = play(1)?;
    assert!(first.frames == second.frames, "the peers saw different matches");
    let events: usize = first.frames.values().map(|(_, events)| events.len()).sum();
    println!("both peers saw the same {FRAMES} frames and {events} events, ending on {:016x}", first.frames[&FRAMES].0);
    println!("to get there they played {} and {} frames", first.plays, second.plays);
    Ok(())
}

fn play(seed: u64) -> Result<[Log; 2]> {
    let network = Network::default();
    let peer = |player: usize| -> Result<App> {
        let session = SessionBuilder::<Config>::new()
            .with_input_delay(INPUT_DELAY)
            .with_disconnect_timeout(Duration::from_secs(600))
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(1 - player), 1 - player)?
            .start_p2p_session(network.socket(player, seed))?;
        Ok(new_app(Session::P2P(session), seed))
    };
    let mut peers = [peer(0)?, peer(1)?];
    // The second peer's entities get other ids and other components.
    peers[1].add_observer(|added: On<Add, Collider>, mut commands: Commands| {
        commands.spawn(Decoration);
        if added.entity.index_u32().is_multiple_of(3) {
            commands.entity(added.entity).try_insert(Decoration);
        }
    });
    // Ten frames on, neither can rewind into the match any more.
    while peers.iter().any(|peer| peer.world().resource::<RollbackFrameCount>().0 < FRAMES + 10) {
        network.pass_frame();
        peers.iter_mut().for_each(App::update);
    }
    Ok(peers.map(take_log))
}

fn new_app(session: Session<Config>, seed: u64) -> App {
    // Each player holds some buttons for seven frames.
    let press = move |players: Res<LocalPlayers>, frame: Res<RollbackFrameCount>, mut commands: Commands| {
        let buttons =
            |player: usize| fastrand::Rng::with_seed(seed << 32 | (frame.0 as u64 / 7) << 1 | player as u64).u8(..32);
        commands.insert_resource(LocalInputs::<Config>(players.0.iter().map(|&it| (it, buttons(it))).collect()));
    };
    let mut app = App::new();
    app.set_error_handler(bevy_ecs::error::panic)
        .add_plugins((TaskPoolPlugin::default(), TimePlugin, game::plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .insert_resource(session)
        .init_resource::<Log>()
        .add_systems(ReadInputs, press)
        .add_systems(AdvanceWorld, log.after(AdvanceWorldSystems::Last));
    app
}

fn log(
    (physics, frame, mut log): (Res<Physics>, Res<RollbackFrameCount>, ResMut<Log>),
    (mut began, mut ended): (MessageReader<ContactBegan>, MessageReader<ContactEnded>),
    (mut entered, mut exited): (MessageReader<SensorEntered>, MessageReader<SensorExited>),
    labels: Query<&Label>,
) {
    let name = |what, parts: [Part; 2]| {
        format!("{what} {:?}", parts.map(|it| [it.collider, it.body].map(|it| labels.get(it).ok())))
    };
    let mut events: Vec<_> = began.read().map(|it| name("began", [it.own, it.other])).collect();
    events.extend(ended.read().map(|it| name("ended", [it.own, it.other])));
    events.extend(entered.read().map(|it| name("entered", [it.sensor, it.visitor])));
    events.extend(exited.read().map(|it| name("exited", [it.sensor, it.visitor])));
    log.frames.insert(frame.0, (physics.untagged_hash(), events));
    log.plays += 1;
}

fn take_log(mut app: App) -> Log {
    let mut log = app.world_mut().remove_resource::<Log>().expect("every app has one");
    log.frames.retain(|&frame, _| frame <= FRAMES);
    log
}
