//! Two peers play ten seconds of a game through ggrs, over a link with delay and loss, and end in the same state.
//! A third joins half way, from a snapshot file, and watches the rest.
//!
//! Run it with `cargo run -p netplay`. With `-- --desync` one peer cheats, and the other says how.
#![forbid(unsafe_code)]

mod game;
mod link;
mod peer;
mod watcher;

use ggrs::{DesyncDetection, GgrsError, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState};
use link::{End, Link};
use peer::{Config, Peer};
use std::time::Duration;
use watcher::Watcher;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const FRAMES: usize = 600;
/// The watcher joins once this many frames are confirmed.
const JOIN_AFTER: usize = FRAMES / 2;
/// How many of the link's frames a match may take before it is given up.
const PATIENCE: u32 = 30_000;

fn main() -> Result<()> {
    let cheats = std::env::args().any(|argument| argument == "--desync");
    let (peers, watcher) = play(1, cheats)?;
    for (player, peer) in peers.iter().enumerate() {
        let (checksum, rules) = &peer.timeline[FRAMES - 1];
        println!(
            "peer {player}: {} rollbacks undid {} frames; {} balls thrown, score {:?}, hash {:016x}",
            peer.rollbacks, peer.frames_undone, rules.thrown, rules.scores, *checksum as u64
        );
    }
    if checksums(&peers[0]) != checksums(&peers[1]) {
        return Err("the peers disagree".into());
    }
    println!("the peers agree on all {FRAMES} frames");
    if watched_checksums(&watcher) != &checksums(&peers[1])[watcher.first_frame..] {
        return Err("the watcher disagrees".into());
    }
    println!("the watcher joined at frame {} and agrees on every frame since", watcher.first_frame);
    Ok(())
}

fn watched_checksums(watcher: &Watcher) -> &[u128] {
    &watcher.checksums[..FRAMES - watcher.first_frame]
}

fn checksums(peer: &Peer) -> Vec<u128> {
    peer.timeline[..FRAMES].iter().map(|&(checksum, _)| checksum).collect()
}

fn scripts(seed: u64) -> [Vec<u8>; 2] {
    [0, 1].map(|player| game::script(2 * seed + player, FRAMES))
}

fn connect(end: End) -> Result<P2PSession<Config>> {
    let other = 1 - end.address;
    Ok(SessionBuilder::new()
        .add_player(PlayerType::Local, end.address)?
        .add_player(PlayerType::Remote(other), other)?
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        // Both peers share a thread, so a silence means a busy machine.
        .with_disconnect_timeout(Duration::from_secs(3600))
        .start_p2p_session(end)?)
}

/// Plays until each peer has simulated the first `FRAMES` frames with the other's true inputs. The first peer
/// serves the watcher.
fn play(seed: u64, cheats: bool) -> Result<([Peer; 2], Watcher)> {
    let (link, scripts) = (Link::new(seed), scripts(seed));
    let [first, second] = [0, 1].map(|address| connect(End { link: link.clone(), address }));
    let (mut sessions, mut peers) = ([first?, second?], [Peer::new()?, Peer::new()?]);
    let mut watcher = None;
    if cheats {
        peers[1].game.cheat()?;
    }

    // ggrs predicts only so far, so a peer that is well past the last frame has corrected it.
    while sessions.iter().any(|session| session.current_frame() as usize <= FRAMES + session.max_prediction() + 1) {
        link.borrow_mut().now += 1;
        if link.borrow().now > PATIENCE {
            return Err("the match made no progress".into());
        }
        for event in sessions.iter_mut().flat_map(P2PSession::events) {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                return Err(explain_desync(&peers, frame as usize).into());
            }
        }
        let before = sessions.each_ref().map(P2PSession::current_frame);
        for (player, (session, peer)) in sessions.iter_mut().zip(&mut peers).enumerate() {
            session.poll_remote_clients();
            if session.current_state() == SessionState::Running {
                let input = scripts[player].get(session.current_frame() as usize).copied().unwrap_or(0);
                session.add_local_input(player, input)?;
                match session.advance_frame() {
                    Err(GgrsError::PredictionThreshold) => {}
                    requests => {
                        peer.handle(requests?)?;
                        peer.confirm(session.confirmed_frame());
                    }
                }
            }
        }
        let host = &peers[0];
        match &mut watcher {
            None if host.confirmed_frames >= JOIN_AFTER => watcher = Some(Watcher::join(host.welcome())?),
            None => {}
            Some(watcher) => watcher.follow(&host.confirmed_inputs()[watcher.next_frame()..])?,
        }
        if before == sessions.each_ref().map(P2PSession::current_frame) {
            // ggrs resends by the wall clock, so a stall has to take real time.
            std::thread::sleep(Duration::from_millis(2));
        }
    }
    println!("the link lost {} of {} messages", link.borrow().lost, link.borrow().sent);
    Ok((peers, watcher.ok_or("the watcher never joined")?))
}

/// Over a real network, one peer would send the other its snapshot as a file.
fn explain_desync([ours, theirs]: &[Peer; 2], frame: usize) -> String {
    let differences = ours.saves[&frame].differences(&theirs.saves[&frame]);
    differences.iter().for_each(|difference| println!("{difference}"));
    format!(
        "the peers drifted apart by frame {frame}: {}",
        differences.first().map_or(String::new(), |it| it.to_string())
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use box2d::{Error, FileError};

    /// The same match with no network and no rollback.
    fn offline(seed: u64) -> Result<Peer> {
        let ([first, second], mut peer) = (scripts(seed), Peer::new()?);
        first.into_iter().zip(second).try_for_each(|inputs| peer.advance(inputs.into()))?;
        let rules = &peer.timeline[FRAMES - 1].1;
        assert!(rules.thrown > 20 && rules.scores.iter().sum::<u32>() > 5, "too little happens: {rules:?}");
        Ok(peer)
    }

    #[test]
    fn peers_that_roll_back_match_a_game_that_never_did() -> Result<()> {
        for seed in 1..=3 {
            let truth = checksums(&offline(seed)?);
            for peer in play(seed, false)?.0 {
                assert!(peer.rollbacks > 20, "only {} rollbacks", peer.rollbacks);
                assert_eq!(checksums(&peer), truth);
            }
        }
        Ok(())
    }

    #[test]
    fn a_watcher_that_joins_from_a_file_agrees_with_both_peers_to_the_end() -> Result<()> {
        for seed in 1..=3 {
            let (peers, watcher) = play(seed, false)?;
            assert!((JOIN_AFTER..JOIN_AFTER + 20).contains(&watcher.first_frame), "joined at {}", watcher.first_frame);
            for peer in &peers {
                assert_eq!(watched_checksums(&watcher), &checksums(peer)[watcher.first_frame..]);
            }
        }
        Ok(())
    }

    #[test]
    fn a_desync_is_explained() {
        let message = play(1, true).err().unwrap().to_string();
        assert!(message.contains("(tag 2): `position` is"), "{message}");
    }

    #[test]
    fn a_watcher_refuses_a_damaged_file() -> Result<()> {
        let saved = game::Game::new()?.save();
        Watcher::join(saved.welcome())?;

        let mut damaged = saved.welcome();
        let middle = damaged.snapshot_file.len() / 2;
        damaged.snapshot_file[middle] ^= 1;
        assert_eq!(Watcher::join(damaged).err(), Some(Error::File(FileError::Damaged)));
        Ok(())
    }

    #[test]
    fn the_sync_test_of_ggrs_passes() -> Result<()> {
        let mut session = SessionBuilder::<Config>::new().with_check_distance(7).start_synctest_session()?;
        let (scripts, mut peer) = (scripts(1), Peer::new()?);
        for (&first, &second) in scripts[0].iter().zip(&scripts[1]) {
            session.add_local_input(0, first)?;
            session.add_local_input(1, second)?;
            peer.handle(session.advance_frame()?)?;
        }
        assert!(peer.frames_undone > 6 * FRAMES);
        assert_eq!(checksums(&peer), checksums(&offline(1)?));
        Ok(())
    }
}
