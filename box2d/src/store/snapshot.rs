use super::file::{Format, Reader, Writer};
use crate::base::{FileError, OrPanic, Result};
use crate::raw::{Image, Trusted};
use crate::world::{State, World, WorldDef};

const FORMAT: Format = Format { name: "snapshot", magic: b"BOX2DSNP", version: 2 };

/// A copy of a world's exact state: its contents, ids and tags, its bodies' previous poses and the end events that are
/// due.
///
/// Take one with [`World::snapshot`] and go back to it with [`World::restore`]. The restored world continues bit for
/// bit as the original did.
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
    pub(super) state: State,
    /// Whether it was read from a file of format 1, which has no roles.
    pub(super) roles_are_in_names: bool,
}

impl Snapshot {
    /// The [`World::tick`] at which the snapshot was taken.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The approximate size of the snapshot in memory, in bytes.
    pub fn byte_count(&self) -> usize {
        self.image.bytes().len() + self.state.sections().iter().map(|section| section.bytes().len()).sum::<usize>()
    }

    /// Encodes the snapshot as the bytes of a file, with a version and a checksum. Equal worlds in one id space give
    /// equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let version = if self.roles_are_in_names { 1 } else { FORMAT.version };
        let mut writer = Writer::new(&Format { version, ..FORMAT });
        self.write(&mut writer, version);
        writer.finish()
    }

    /// Decodes a snapshot that [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// An [`Error::File`](crate::Error::File) that says why, if the bytes are not a snapshot, are damaged or cut short,
    /// or come from a newer format version or another precision, engine version or memory layout.
    ///
    /// # Safety
    /// The bytes must not be forged. The engine trusts a snapshot, and the checksum detects accidental damage, not
    /// deliberate changes. To load worlds from untrusted sources, use a `Scene` (feature `serde`).
    #[expect(unsafe_code, unsafe_op_in_unsafe_fn, reason = "it only hands its caller's promise to `raw`")]
    pub unsafe fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(&FORMAT, bytes)?;
        Ok(Self { roles_are_in_names: reader.version == 1, ..Self::read(reader, Trusted::new())? })
    }

    pub(super) fn write(&self, writer: &mut Writer, version: u32) {
        self.state.header().into_iter().for_each(|number| writer.number(number));
        self.state.sections()[..State::sections_in(version)].iter().for_each(|section| writer.bytes(section.bytes()));
        writer.bytes(self.image.bytes());
    }

    pub(super) fn read(reader: &mut Reader, trusted: Trusted) -> Result<Self, FileError> {
        let mut state = State::from_header([reader.number()?, reader.number()?]);
        for section in state.sections_mut().into_iter().take(State::sections_in(reader.version)) {
            let bytes = reader.bytes()?;
            section.resize_bytes(bytes.len()).copy_from_slice(bytes);
        }
        Ok(Self { image: Image::from_file(reader.bytes()?, trusted), state, roles_are_in_names: false })
    }

    pub(super) fn empty() -> Self {
        Self { image: Image::default(), state: State::default(), roles_are_in_names: false }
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
    /// If the snapshot would take 2 GiB or more, which is about two million bodies.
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
    /// If the snapshot would take 2 GiB or more.
    #[track_caller]
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        self.try_snapshot_into(snapshot).or_panic();
    }

    pub(super) fn try_snapshot_into(&self, snapshot: &mut Snapshot) -> Result<()> {
        if !self.engine.save(&mut snapshot.image) {
            return Err(invalid!("the world is too large for a snapshot: the limit is 2 GiB"));
        }
        snapshot.state.copy_from(&self.state);
        snapshot.roles_are_in_names = false;
        Ok(())
    }

    /// Replaces this world's state with the snapshot's, which may come from any world.
    ///
    /// The world takes over the snapshot's id space, keeps its own workers and callbacks, and has no events until the
    /// next step. Ids issued after the snapshot was taken will be issued again.
    ///
    /// # Errors
    /// If the world is being recorded, as a recording could not replay this, or if the snapshot has another build's
    /// memory layout.
    #[doc(alias = "b2World_Restore")]
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.refuse_while_recording("restore a snapshot")?;
        if !self.engine.restore(&snapshot.image) {
            return Err(FileError::Layout.into());
        }
        self.state.copy_from(&snapshot.state);
        if snapshot.roles_are_in_names {
            super::version_one::take_roles_from_names(self);
        }
        self.events.reset();
        Ok(())
    }

    /// Creates a world in the snapshot's state, with one worker and no callbacks.
    ///
    /// # Errors
    /// If [`MAX_WORLDS`](crate::limits::MAX_WORLDS) worlds are already alive, or if the snapshot has another build's
    /// memory layout.
    #[doc(alias = "b2CreateWorldFromSnapshot")]
    pub fn from_snapshot(snapshot: &Snapshot) -> Result<Self> {
        let mut world = Self::new(&WorldDef::new().id_space(snapshot.state.space))?;
        world.restore(snapshot)?;
        Ok(world)
    }
}
