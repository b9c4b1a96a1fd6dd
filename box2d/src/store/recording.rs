use super::file::{Format, Reader, Writer};
use super::snapshot::Snapshot;
use crate::base::{FileError, Result};
use crate::raw::{Calls, Trusted};
use crate::world::World;
use crate::world::recorder::{Frame, Patch, Recorder};
use std::sync::Arc;

const FORMAT: Format = Format { name: "recording", magic: b"BOX2DREC", version: 3, is_portable: false };

/// Bits of the number that follows the first snapshot in a file.
const HAD_CALLBACKS: u64 = 1;
const CUT_SHORT: u64 = 2;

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
    /// Of the format. The hashes in version 1 come from a step without the cures.
    pub version: u32,
    /// The file that it came from, if that is of an earlier version, which can only be read.
    old_file: Option<Vec<u8>>,
    pub start: Snapshot,
    pub frames: Vec<Frame>,
    pub had_callbacks: bool,
    is_cut_short: bool,
}

impl Recording {
    /// The number of steps in the recording.
    pub fn tick_count(&self) -> u64 {
        self.0.frames.len() as u64
    }

    /// Whether the recording ended before it was stopped, because the calls between two steps came to more than
    /// 512 MiB. It holds every step before those calls.
    pub fn is_cut_short(&self) -> bool {
        self.0.is_cut_short
    }

    /// Encodes the recording as the bytes of a file, with a version and a checksum.
    #[doc(alias("b2SaveRecordingToFile", "b2Recording_GetData", "b2Recording_GetSize"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        if let Some(file) = &self.0.old_file {
            return file.clone();
        }
        let mut writer = Writer::new(&FORMAT);
        super::saved::write(&self.0.start.image, &self.0.start.state, &mut writer);
        let flag = |is_set: bool, bit: u64| if is_set { bit } else { 0 };
        writer.number(flag(self.0.had_callbacks, HAD_CALLBACKS) | flag(self.0.is_cut_short, CUT_SHORT));
        writer.number(self.tick_count());
        for frame in &self.0.frames {
            writer.number(u64::from(frame.dt.to_bits()) << 32 | u64::from(frame.sub_steps));
            writer.number(frame.hash);
            writer.bytes(frame.calls.bytes());
            frame.section_sizes.iter().for_each(|&size| writer.number(size as u64));
            writer.number(frame.patches.len() as u64);
            for patch in &frame.patches {
                writer.number(patch.section as u64);
                writer.number(patch.offset as u64);
                writer.bytes(&patch.bytes);
            }
        }
        writer.finish()
    }

    /// Decodes a recording that [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// An [`Error::File`](crate::Error::File) that says why, if the bytes are not a recording, are damaged or cut
    /// short, or come from a newer format version or another precision, engine version or memory layout.
    ///
    /// # Safety
    /// The bytes must not be forged. The engine trusts a recording, and the checksum detects accidental damage, not
    /// deliberate changes.
    #[doc(alias = "b2LoadRecordingFromFile")]
    #[expect(unsafe_code, unsafe_op_in_unsafe_fn, reason = "it only hands its caller's promise to `raw`")]
    pub unsafe fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(&FORMAT, bytes)?;
        let trusted = Trusted::new();
        let start = match reader.version {
            1 => super::old_files::read_world(reader, trusted)?.snapshot(),
            _ => Snapshot::read(reader, false)?,
        };
        let flags = reader.number()?;
        let (had_callbacks, is_cut_short) = (flags & HAD_CALLBACKS != 0, flags & CUT_SHORT != 0);
        let frames = (0..reader.number()?).map(|_| read_frame(reader, trusted)).collect::<Result<_, _>>()?;
        let old_file = (reader.version < FORMAT.version).then(|| bytes.to_vec());
        Ok(Self(Arc::new(Run { version: reader.version, old_file, start, frames, had_callbacks, is_cut_short })))
    }
}

fn read_frame(reader: &mut Reader, trusted: Trusted) -> Result<Frame, FileError> {
    let (step, hash, calls) = (reader.number()?, reader.number()?, Calls::from_file(reader.bytes()?, trusted));
    let mut frame =
        Frame { dt: f32::from_bits((step >> 32) as u32), sub_steps: step as u32, hash, calls, ..Frame::default() };
    for size in &mut frame.section_sizes[..super::old_files::sections_in(reader.version)] {
        *size = reader.size()?;
    }
    for _ in 0..reader.number()? {
        frame.patches.push(Patch { section: reader.size()?, offset: reader.size()?, bytes: reader.bytes()?.to_vec() });
    }
    Ok(frame)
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
        self.engine.resume_log();
        Ok(())
    }

    /// Whether the world is being recorded.
    pub fn is_recording(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| !recorder.is_cut_short)
    }

    /// Stops recording and returns the run up to the last step. Changes made since that step are left out.
    ///
    /// # Errors
    /// If no recording was started. One that was [cut short](Recording::is_cut_short) is not an error.
    #[doc(alias = "b2World_StopRecording", alias = "b2DestroyRecording")]
    pub fn stop_recording(&mut self) -> Result<Recording> {
        let recorder = self.recorder.take().ok_or_else(|| invalid!("the world is not being recorded"))?;
        self.engine.end_log();
        let Recorder { first_image: image, first_state: state, frames, had_callbacks, is_cut_short, .. } = *recorder;
        Ok(Recording(Arc::new(Run {
            version: FORMAT.version,
            start: Snapshot { image, state, is_whole: true, attachment: Vec::new() },
            old_file: None,
            frames,
            had_callbacks,
            is_cut_short,
        })))
    }
}
