//! A server and two clients, over links with delay and loss. Each client predicts its own character, is corrected by the
//! server, and shoots at the other as it sees them. The server judges each shot by what the shooter saw.
//!
//! Run it with `cargo run --example server`.
#![forbid(unsafe_code)]

mod client;
mod game;
mod host;
mod link;

use box2d::Result;
use client::Client;
use host::Server;
use link::Link;

const TICKS: u64 = 900;
/// In the last ticks nobody moves, so that everything settles.
const QUIET_TICKS: u64 = 240;

fn main() -> Result<()> {
    let (server, clients) = play(1)?;
    println!("{} shots hit; without looking back, only {} would have", server.hits, server.hits_without_lag);
    for (player, client) in clients.iter().enumerate() {
        let Client { shots, corrections, updates, .. } = client;
        println!("client {player} fired {shots} times, and {corrections} of {updates} updates corrected it");
    }
    Ok(())
}

fn play(seed: u64) -> Result<(Server, [Client; 2])> {
    let (mut server, mut clients) = (Server::new()?, [Client::new(0, seed)?, Client::new(1, seed)?]);
    let mut links = [0, 2].map(|offset| (Link::new(4 * seed + offset), Link::new(4 * seed + offset + 1)));
    for tick in 0..TICKS {
        for (player, (client, (up, down))) in clients.iter_mut().zip(&mut links).enumerate() {
            down.receive(tick).into_iter().try_for_each(|update| client.hear(update))?;
            up.send(tick, client.tick(tick + QUIET_TICKS < TICKS)?);
            up.receive(tick).into_iter().for_each(|report| server.hear(player, report));
        }
        for (update, (_, down)) in server.tick()?.into_iter().zip(&mut links) {
            down.send(tick, update);
        }
    }
    Ok((server, clients))
}

#[test]
fn clients_predict_well_hit_what_they_see_and_end_as_the_server_does() -> Result<()> {
    for seed in 1..=5 {
        let (server, clients) = play(seed)?;
        assert_eq!(server.hits, clients.iter().map(|client| client.shots).sum::<u32>(), "seed {seed}");
        assert!(server.hits > 40 && server.hits_without_lag < server.hits * 3 / 4, "{}", server.hits_without_lag);
        for client in &clients {
            assert!((1..client.updates / 4).contains(&client.corrections), "{} corrections", client.corrections);
            for body in server.game.world.bodies() {
                let error = client.game.world.body(body.id())?.position().distance(body.position());
                assert!(error < 0.001, "seed {seed}: {:?} is {error} m off", body.id());
            }
        }
    }
    Ok(())
}
