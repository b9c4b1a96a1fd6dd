use super::file::{Format, Reader, Writer};
use super::{old_files::OldTick, snapshot::Snapshot};
use crate::base::wire::{Put, Take};
use crate::base::{FileError, Result, check};
use crate::raw::{Image, Trusted};
use crate::world::calls::{LoggedTick, Recorder};
use crate::world::{SavedState, World};
use std::{io, sync::Arc};
use xxhash_rust::xxh64::xxh64;

const FORMAT: Format = Format { name: "recording", magic: b"BOX2DREC", version: 3, portable_from: 3 };

/// Bits of the number that follows the first snapshot in a file.
const HAD_CALLBACKS: u64 = 1;
const CUT_SHORT: u64 = 2;
const GROWING: u64 = 4;

/// A recorded run of a world: a snapshot, every change made after it, and the motion hash after each step.
///
/// Make one with [`World::start_recording`] and [`World::stop_recording`], and play it back with a
/// [`Replay`](crate::Replay). Clones share their data.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// world.start_recording()?;
/// let ball = world.create_body(&BodyDef::dynamic().linear_velocity([1.0, 0.0]))?;
/// (0..60).for_each(|_| world.step(1.0 / 60.0, 4));
/// let recording = world.stop_recording()?;
///
/// let mut replay = Replay::new(&recording)?;
/// replay.seek(60);
/// assert_eq!(replay.world().body(ball)?.position(), world.body(ball)?.position());
/// assert_eq!(replay.diverged_at(), None);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "b2Recording")]
#[derive(Clone)]
pub struct Recording(pub(super) Arc<Run>);

pub(super) struct Run {
    pub start: Snapshot,
    pub ticks: Ticks,
    pub had_callbacks: bool,
    is_cut_short: bool,
}

pub(super) enum Ticks {
    /// With the place where each tick starts.
    Log(Vec<u8>, Vec<usize>),
    /// From a file of an earlier format, which can only be read.
    Old { version: u32, file: Vec<u8>, ticks: Vec<OldTick> },
}

impl Ticks {
    fn of(log: Vec<u8>) -> Result<Self, FileError> {
        let (mut starts, mut rest) = (Vec::new(), &log[..]);
        while !rest.is_empty() {
            let impossible = FileError::Impossible { object: "tick", index: starts.len(), field: "step" };
            starts.push(log.len() - rest.len());
            LoggedTick::take(&mut rest)
                .filter(|tick| check::step(tick.dt, tick.sub_steps).is_ok())
                .ok_or(impossible)?;
        }
        Ok(Self::Log(log, starts))
    }

    /// Plays one, and says whether it led to the recorded hash.
    pub fn play(&self, index: usize, world: &mut World) -> bool {
        match self {
            Self::Old { version, ticks, .. } => ticks[index].play(world, *version),
            Self::Log(log, starts) => {
                let tick = LoggedTick::take(&mut &log[starts[index]..]).expect("it has been read before");
                let is_whole = world.play_calls(tick.calls).is_some();
                world.step(tick.dt, tick.sub_steps);
                is_whole && world.motion_hash() == tick.hash
            }
        }
    }
}

impl Recording {
    /// The number of steps in the recording.
    pub fn tick_count(&self) -> u64 {
        match &self.0.ticks {
            Ticks::Log(_, starts) => starts.len() as u64,
            Ticks::Old { ticks, .. } => ticks.len() as u64,
        }
    }

    /// Whether the recording has lost its end: because the calls between two steps came to more than 512 MiB, or because
    /// a [growing file](World::write_recording) ends in a piece that is not whole. It holds every step before that.
    pub fn is_cut_short(&self) -> bool {
        self.0.is_cut_short
    }

    /// Encodes the recording as the bytes of a file, with a version and a checksum.
    #[doc(alias("b2SaveRecordingToFile", "b2Recording_GetData", "b2Recording_GetSize"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let Run { start, ticks, had_callbacks, is_cut_short } = &*self.0;
        let flags = flag(*had_callbacks, HAD_CALLBACKS) | flag(*is_cut_short, CUT_SHORT);
        match ticks {
            Ticks::Log(log, _) => envelope(&start.image, &start.state, flags, log),
            Ticks::Old { file, .. } => file.clone(),
        }
    }

    /// Decodes what [`to_bytes`](Self::to_bytes) or [`World::write_recording`] wrote, on this platform or any other.
    ///
    /// The bytes may come from anyone. Each call in them is checked as it is played, so they can do nothing that a game
    /// could not. As with a [snapshot](Snapshot::parse), they may hold a world that is unfair or slow to step.
    /// A file that was written as it grew ends before its first damaged piece, and is then [cut short](Self::is_cut_short).
    ///
    /// # Errors
    /// An [`Error::File`](crate::Error::File) that says why, if the bytes are not a recording, are damaged or cut short,
    /// start with an impossible world, or come from a newer format version or the other precision. A file of format 1
    /// or 2 is refused too: only [`from_bytes`](Self::from_bytes) opens those.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (head, mut pieces) = Reader::split(bytes);
        let reader = &mut Reader::new(&FORMAT, head)?;
        if reader.version < FORMAT.version {
            return Err(FileError::OlderVersion(reader.version).into());
        }
        let (start, flags, mut log) = (Snapshot::read(reader, false)?, reader.number()?, reader.bytes()?.to_vec());
        if flags & GROWING == 0 && !pieces.is_empty() {
            return Err(FileError::Damaged.into());
        }
        while let Some((piece, rest)) = first_piece(pieces, log.len()) {
            log.extend_from_slice(piece);
            pieces = rest;
        }
        let (had_callbacks, is_cut_short) = (flags & HAD_CALLBACKS != 0, flags & CUT_SHORT != 0 || !pieces.is_empty());
        Ok(Self(Arc::new(Run { start, ticks: Ticks::of(log)?, had_callbacks, is_cut_short })))
    }

    /// Like [`parse`](Self::parse), but also opens files of formats 1 and 2, whose calls go to the engine unchecked.
    ///
    /// # Errors
    /// As for `parse`. A file of those formats is also refused if it has another platform's memory layout.
    ///
    /// # Safety
    /// A file of format 1 or 2 must not be forged. The engine trusts it, and its checksum detects accidental damage,
    /// not deliberate changes.
    #[doc(alias = "b2LoadRecordingFromFile")]
    #[expect(unsafe_code, unsafe_op_in_unsafe_fn, reason = "it only hands its caller's promise to `raw`")]
    pub unsafe fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (reader, trusted) = (&mut Reader::new(&FORMAT, Reader::split(bytes).0)?, Trusted::new());
        let start = match reader.version {
            1 => super::old_files::read_world(reader, trusted)?.snapshot(),
            2 => Snapshot::read(reader, false)?,
            _ => return Self::parse(bytes),
        };
        let had_callbacks = reader.number()? & HAD_CALLBACKS != 0;
        let ticks = (0..reader.number()?).map(|_| OldTick::read(reader, trusted)).collect::<Result<_, _>>()?;
        let ticks = Ticks::Old { version: reader.version, file: bytes.to_vec(), ticks };
        Ok(Self(Arc::new(Run { start, ticks, had_callbacks, is_cut_short: false })))
    }
}

fn flag(is_set: bool, bit: u64) -> u64 {
    if is_set { bit } else { 0 }
}

fn envelope(image: &Image, state: &SavedState, flags: u64, log: &[u8]) -> Vec<u8> {
    let mut writer = Writer::new(&FORMAT);
    super::saved::write(image, state, &mut writer);
    writer.number(flags);
    writer.bytes(log);
    writer.finish()
}

/// More of a log that has `before` bytes so far, with its length and a checksum.
fn piece(ticks: &[u8], before: usize) -> Vec<u8> {
    let mut piece = Vec::new();
    (ticks.len() as u64, xxh64(ticks, before as u64)).put(&mut piece);
    piece.extend_from_slice(ticks);
    piece
}

/// With what follows it, if it is whole.
fn first_piece(mut bytes: &[u8], before: usize) -> Option<(&[u8], &[u8])> {
    let (length, checksum) = <(u64, u64)>::take(&mut bytes)?;
    bytes.split_at_checked(length.try_into().ok()?).filter(|(ticks, _)| xxh64(ticks, before as u64) == checksum)
}

impl std::fmt::Debug for Recording {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Recording").field("ticks", &self.tick_count()).finish()
    }
}

/// # Recordings
impl World {
    /// Starts recording every change and step, until [`stop_recording`](Self::stop_recording).
    ///
    /// While the world is being recorded, each step also costs a [`motion_hash`](Self::motion_hash), and restoring a
    /// snapshot or changing the callbacks is an error.
    ///
    /// If the calls between two steps come to more than 512 MiB, the recording ends at the step before them.
    /// [`is_recording`](Self::is_recording) then turns false, and `stop_recording` still returns it.
    ///
    /// # Errors
    /// If the world is already being recorded, or holds a recording that has ended in that way.
    #[doc(alias = "b2World_StartRecording", alias = "b2CreateRecording")]
    pub fn start_recording(&mut self) -> Result<()> {
        self.refuse_while_recording("start a recording")?;
        if self.recorder.is_some() {
            return Err(invalid!("the last recording was cut short: take it with `stop_recording` first"));
        }
        let start = self.snapshot();
        self.recorder = Some(Box::new(Recorder::new(start.image, start.state, !self.callbacks.is_empty())));
        Ok(())
    }

    /// Whether the world is being recorded.
    pub fn is_recording(&self) -> bool {
        self.is_recording_now()
    }

    /// Appends the steps since its last call to a file that grows with the recording, and flushes it.
    ///
    /// Call it as often as you like, always with the same file. After a crash, [`Recording::parse`] reads all that was
    /// written whole. The recording stays in memory too.
    ///
    /// # Errors
    /// If no recording was started, or `file` fails. Then the file may be left with a broken end, so the next call starts
    /// from the beginning, and should be given an empty one.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let mut file = Vec::new(); // or a `std::fs::File`
    /// world.start_recording()?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4);
    ///     world.write_recording(&mut file)?;
    /// }
    /// assert_eq!(Recording::parse(&file[..file.len() - 1])?.tick_count(), 59);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_recording(&mut self, mut file: impl io::Write) -> io::Result<()> {
        let recorder = self.recorder.as_mut().ok_or_else(|| io::Error::other(not_recording()))?;
        let Recorder { first_image, first_state, had_callbacks, ticks, written, .. } = &mut **recorder;
        file.write_all(&match written.take() {
            None => envelope(first_image, first_state, flag(*had_callbacks, HAD_CALLBACKS) | GROWING, ticks),
            Some(length) if length == ticks.len() => Vec::new(),
            Some(length) => piece(&ticks[length..], length),
        })?;
        file.flush()?;
        *written = Some(ticks.len());
        Ok(())
    }

    /// Stops recording and returns the run up to the last step. Changes made since that step are left out.
    ///
    /// # Errors
    /// If no recording was started. One that was [cut short](Recording::is_cut_short) is not an error.
    #[doc(alias = "b2World_StopRecording")]
    pub fn stop_recording(&mut self) -> Result<Recording> {
        let recorder = self.recorder.take().ok_or_else(not_recording)?;
        let is_cut_short = recorder.is_cut_short();
        let Recorder { first_image: image, first_state: state, ticks, had_callbacks, .. } = *recorder;
        let start = Snapshot { image, state, is_whole: true, attachment: Vec::new() };
        Ok(Recording(Arc::new(Run { start, ticks: Ticks::of(ticks)?, had_callbacks, is_cut_short })))
    }
}

fn not_recording() -> crate::base::Error {
    invalid!("the world is not being recorded")
}
