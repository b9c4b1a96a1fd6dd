use super::file::{Format, Reader, Writer};
use crate::base::{FileError, Pages, Result};
use crate::raw::{Image, TABLES, Trusted};
use crate::world::{SavedState, World, WorldDef};

const FORMAT: Format = Format { name: "snapshot", magic: b"BOX2DSNP", version: 2 };

/// A copy of a world's exact state: its contents, ids and tags, its bodies' previous poses and the end events that are
/// due.
///
/// Take one with [`World::snapshot`] and go back to it with [`World::restore`]. The restored world continues bit for
/// bit as the original did.
///
/// Snapshots share the memory of whatever is equal in them. After a world's first, taking or restoring one takes time by
/// what has moved or changed since the last. For that, the world holds on to the memory of the last one.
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
}

impl Snapshot {
    /// The [`World::tick`] at which the snapshot was taken.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The approximate size of the snapshot in memory, in bytes, with what it shares with others.
    pub fn byte_count(&self) -> usize {
        self.image.byte_count() + self.state.sections.iter().map(Pages::byte_count).sum::<usize>()
    }

    /// Encodes the snapshot as the bytes of a file, with a version and a checksum. Equal worlds in one id space give
    /// equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::new(&FORMAT);
        self.write(&mut writer);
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
        if reader.version > 1 {
            return Ok(Self::read(reader, Trusted::new())?);
        }
        let mut world = super::version_one::read_world(reader, Trusted::new())?;
        super::version_one::take_roles_from_names(&mut world);
        Ok(world.snapshot())
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.number(self.state.tick);
        writer.number(self.state.space.into());
        for table in self.state.sections.iter().chain(self.image.tables()) {
            writer.number(table.count() as u64);
            writer.number(table.page_length() as u64);
            table.iter().for_each(|page| writer.bytes(page));
        }
    }

    pub(super) fn read(reader: &mut Reader, trusted: Trusted) -> Result<Self, FileError> {
        let mut state = SavedState { tick: reader.number()?, space: reader.number()? as u16, ..SavedState::default() };
        let mut tables: [Pages; TABLES] = Default::default();
        for table in state.sections.iter_mut().chain(&mut tables) {
            let (count, page_length) = (reader.size()?, reader.size()?);
            let pages = (0..count.div_ceil(page_length)).map(|_| reader.bytes()).collect::<Result<Vec<_>, _>>()?;
            *table = Pages::new(count, page_length, |page, bytes| pages[page].clone_into(bytes));
        }
        Ok(Self { image: Image::from_tables(tables, trusted), state })
    }

    pub(super) fn empty() -> Self {
        Self { image: Image::default(), state: SavedState::default() }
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
    #[doc(alias = "b2World_Snapshot")]
    #[track_caller]
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::empty();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Like [`snapshot`](Self::snapshot), but overwrites an existing snapshot and reuses its memory.
    #[track_caller]
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        self.engine.save(&mut snapshot.image);
        self.state.save(&mut snapshot.state);
    }

    /// Replaces this world's state with the snapshot's, which may come from any world.
    ///
    /// The world takes over the snapshot's id space, keeps its own workers and callbacks, and has no events until the
    /// next step. Ids issued after the snapshot was taken will be issued again.
    ///
    /// # Errors
    /// If the world is being recorded, as a recording could not replay this.
    #[doc(alias = "b2World_Restore")]
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.refuse_while_recording("restore a snapshot")?;
        self.engine.restore(&snapshot.image);
        self.state.restore(&snapshot.state);
        self.events.reset();
        Ok(())
    }

    /// Creates a world in the snapshot's state, with one worker and no callbacks.
    ///
    /// # Errors
    /// If [`MAX_WORLDS`](crate::limits::MAX_WORLDS) worlds are already alive.
    #[doc(alias = "b2CreateWorldFromSnapshot")]
    pub fn from_snapshot(snapshot: &Snapshot) -> Result<Self> {
        let mut world = Self::new(&WorldDef::new().id_space(snapshot.state.space))?;
        world.restore(snapshot)?;
        Ok(world)
    }
}
