use super::file::{Format, Reader, Writer};
use super::{old_files, saved};
use crate::base::{FileError, OrPanic, Result};
use crate::raw::{Image, Trusted};
use crate::world::{SavedState, World, WorldDef};

const FORMAT: Format = Format { name: "snapshot", magic: b"BOX2DSNP", version: 3, portable_from: 2 };

/// A copy of a world's exact state: its contents, ids and tags, its bodies' previous poses and the end events that are
/// due.
///
/// Take one with [`World::snapshot`] and go back to it with [`World::restore`]. The restored world continues bit for
/// bit as the original did.
///
/// Snapshots share the memory of whatever is equal in them. After a world's first, taking or restoring one takes time
/// by what has moved or changed since the last. For that, the world holds on to the memory of the last one.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let before = world.snapshot();
/// let first = world.create_body(&BodyDef::dynamic())?;
/// world.restore(&before)?;
/// assert!(world.body(first).is_err());
/// assert_eq!(world.create_body(&BodyDef::dynamic())?, first); // ids rewind too
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot {
    pub(super) image: Image,
    pub(super) state: SavedState,
    /// False while it is being written, and so after a panic in that.
    pub(super) is_whole: bool,
    pub(super) attachment: Vec<u8>,
}

impl Snapshot {
    /// `is_corrected` is the step of a world whose file is too old to name one.
    pub(super) fn read(reader: &mut Reader, is_corrected: bool) -> Result<Self> {
        let (image, state) = saved::read(reader, is_corrected)?;
        let snapshot = Self { image, state, is_whole: true, attachment: Vec::new() };
        if reader.version >= 3 || !is_corrected {
            return Ok(snapshot);
        }
        let mut world = World::from_snapshot(&snapshot)?;
        old_files::give_up_focus(&mut world);
        Ok(world.snapshot())
    }

    fn read_file(reader: &mut Reader) -> Result<Self> {
        let snapshot = Self::read(reader, true)?;
        let has_attachment = reader.version > 2 && !reader.is_at_end();
        Ok(Self { attachment: if has_attachment { reader.bytes()?.to_vec() } else { Vec::new() }, ..snapshot })
    }

    /// The bytes that were [attached](Self::attach): none by default.
    pub fn attachment(&self) -> &[u8] {
        &self.attachment
    }

    /// Keeps bytes of your own with the snapshot and in its file, in place of any earlier ones. No world reads them.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let world = World::new(&WorldDef::new())?;
    /// let mut snapshot = world.snapshot();
    /// snapshot.attach(b"3 lives".to_vec());
    /// assert_eq!(Snapshot::parse(&snapshot.to_bytes())?.attachment(), b"3 lives");
    /// world.snapshot_into(&mut snapshot);
    /// assert!(snapshot.attachment().is_empty());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn attach(&mut self, bytes: Vec<u8>) {
        self.attachment = bytes;
    }

    /// The [`World::tick`] at which the snapshot was taken.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The approximate size of the snapshot in memory, in bytes, with what it shares with others.
    pub fn byte_count(&self) -> usize {
        self.image.byte_count() + self.state.byte_count()
    }

    /// The bytes that it does not share with `other`.
    pub(super) fn bytes_beyond(&self, other: &Self) -> usize {
        self.image.bytes_beyond(&other.image) + self.state.bytes_beyond(&other.state)
    }

    /// Encodes the snapshot as the bytes of a file, with a version and a checksum.
    ///
    /// Equal worlds in one id space give equal bytes, on every platform.
    ///
    /// # Panics
    /// If a panic in [`World::snapshot_into`] left the snapshot half written.
    #[track_caller]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.check_whole().or_panic();
        let mut writer = Writer::new(&FORMAT);
        saved::write(&self.image, &self.state, &mut writer);
        if !self.attachment.is_empty() {
            writer.bytes(&self.attachment);
        }
        writer.finish()
    }

    /// Decodes a snapshot that [`to_bytes`](Self::to_bytes) wrote, on this platform or any other.
    ///
    /// The bytes may come from anyone. They can describe a world that is unfair, or that takes as much time and memory as
    /// any that you could build, but not one that is unsafe to use. So limit the size of files from strangers.
    ///
    /// # Errors
    /// An [`Error::File`](crate::Error::File) that says why, if the bytes are not a snapshot, are damaged or cut short,
    /// describe an impossible world, or come from a newer format version or the other precision. A file of format 1 is
    /// refused too: only [`from_bytes`](Self::from_bytes) opens that.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let ball = world.create_body(&BodyDef::dynamic().tag(7))?;
    /// let file = world.snapshot().to_bytes();
    ///
    /// let loaded = World::from_snapshot(&Snapshot::parse(&file)?)?;
    /// assert_eq!(loaded.body(ball)?.tag(), 7);
    /// assert_eq!(loaded.state_hash(), world.state_hash());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(&FORMAT, bytes)?;
        if reader.version == 1 {
            return Err(FileError::OlderVersion(1).into());
        }
        Self::read_file(reader)
    }

    /// Like [`parse`](Self::parse), but also opens files of format 1, which hold a raw copy of the engine's memory.
    ///
    /// # Errors
    /// As for `parse`. A file of format 1 is also refused if it has another platform's memory layout.
    ///
    /// # Safety
    /// A file of format 1 must not be forged. The engine trusts it, and its checksum detects accidental damage, not
    /// deliberate changes.
    #[expect(unsafe_code, unsafe_op_in_unsafe_fn, reason = "it only hands its caller's promise to `raw`")]
    pub unsafe fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(&FORMAT, bytes)?;
        if reader.version > 1 {
            return Self::read_file(reader);
        }
        let mut world = old_files::read_world(reader, Trusted::new())?;
        world.engine.set_corrected(true);
        old_files::give_up_focus(&mut world);
        old_files::take_roles_from_names(&mut world);
        Ok(world.snapshot())
    }

    pub(super) fn empty() -> Self {
        Self { image: Image::default(), state: SavedState::default(), is_whole: false, attachment: Vec::new() }
    }

    #[track_caller]
    fn overwrite(&mut self, write: impl FnOnce(&mut Image, &mut SavedState)) {
        // Writing skips the pages that seem to be in place, so it cannot go on from half a snapshot.
        if !self.is_whole {
            *self = Self::empty();
        }
        self.is_whole = false;
        self.attachment.clear();
        write(&mut self.image, &mut self.state);
        self.is_whole = true;
    }

    pub(super) fn check_whole(&self) -> Result<()> {
        if self.is_whole { Ok(()) } else { Err(invalid!("the snapshot is half written: `snapshot_into` panicked")) }
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Snapshot").field("tick", &self.tick()).field("bytes", &self.byte_count()).finish()
    }
}

/// # Snapshots
impl World {
    /// Copies the world's state, to [`restore`](Self::restore) later.
    ///
    /// # Panics
    /// If the lists of due end events, or of what is in a few sensors, take 2 GiB or more.
    #[doc(alias = "b2World_Snapshot")]
    #[track_caller]
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::empty();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Like [`snapshot`](Self::snapshot), but overwrites an existing snapshot and reuses its memory.
    ///
    /// # Panics
    /// As `snapshot` does. The snapshot is then refused until it has been written again.
    #[track_caller]
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.overwrite(|image, state| {
            self.engine.save(image);
            self.state.save(state);
        });
    }

    /// Replaces this world's state with the snapshot's, which may come from any world.
    ///
    /// The world takes over the snapshot's id space, keeps its own workers and callbacks, and has no events until the
    /// next step. Ids issued after the snapshot was taken will be issued again.
    ///
    /// # Errors
    /// If the world is being recorded, as a recording could not replay this, or if a panic in
    /// [`snapshot_into`](Self::snapshot_into) left the snapshot half written.
    #[doc(alias = "b2World_Restore")]
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.refuse_while_recording("restore a snapshot")?;
        snapshot.check_whole()?;
        self.engine.restore(&snapshot.image);
        self.state.restore(&snapshot.state);
        self.scratch.forget();
        self.state.had_callbacks |= !self.callbacks.is_empty();
        self.pose_revision += 1;
        self.events.reset();
        Ok(())
    }

    /// Creates a world in the snapshot's state, with one worker and no callbacks.
    ///
    /// # Errors
    /// If [`MAX_WORLDS`](crate::limits::MAX_WORLDS) worlds are already alive, or the snapshot is half written.
    #[doc(alias = "b2CreateWorldFromSnapshot")]
    pub fn from_snapshot(snapshot: &Snapshot) -> Result<Self> {
        let mut world = Self::new(&WorldDef::new().id_space(snapshot.state.space))?;
        world.restore(snapshot)?;
        Ok(world)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::BodyDef;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    /// A real panic takes gigabytes.
    #[test]
    fn a_half_written_snapshot_is_refused_until_it_is_written_again() -> Result<()> {
        let mut world = World::new(&WorldDef::new())?;
        let mut snapshot = world.snapshot();
        world.create_body(&BodyDef::dynamic())?;
        let hash = world.state_hash();
        let write_half = |image: &mut Image, _: &mut SavedState| {
            world.engine.save(image);
            panic!("halfway");
        };
        assert!(catch_unwind(AssertUnwindSafe(|| snapshot.overwrite(write_half))).is_err());

        assert!(world.restore(&snapshot).unwrap_err().to_string().contains("half written"));
        assert!(World::from_snapshot(&snapshot.clone()).is_err());
        assert!(catch_unwind(AssertUnwindSafe(|| snapshot.to_bytes())).is_err());
        assert_eq!(world.state_hash(), hash);

        world.snapshot_into(&mut snapshot);
        assert_eq!(World::from_snapshot(&snapshot)?.state_hash(), hash);
        Ok(())
    }
}
