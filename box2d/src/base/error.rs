/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The id's object, of the sort named, was destroyed.
    #[error("the {0} no longer exists")]
    StaleId(&'static str),
    /// The id, of the sort named, was issued by an unrelated world.
    #[error("the {0} belongs to another world")]
    ForeignId(&'static str),
    /// An argument is unusable. The message names it, its value and what is allowed.
    #[error("{0}")]
    Invalid(String),
    /// There would be more of something than [`limits`](crate::limits) allows.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    TooMany {
        /// What was counted, in the plural.
        what: &'static str,
        /// The most there may be.
        limit: usize,
    },
    /// Stored bytes cannot be loaded.
    #[error(transparent)]
    File(#[from] FileError),
}

impl Error {
    /// An [`Error::TooMany`]. `what` is in the plural, as in "bodies".
    pub fn too_many(what: &'static str, limit: usize) -> Self {
        Self::TooMany { what, limit }
    }
}

/// Why stored bytes cannot be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The bytes are not of the format named.
    #[error("this is not a {0} file, or its first bytes are damaged")]
    WrongFormat(&'static str),
    /// The file is empty or ends early.
    #[error("the file is empty or cut short")]
    Truncated,
    /// The checksum does not match.
    #[error("the file is damaged: its checksum does not match")]
    Damaged,
    /// The file has this format version, which a later release wrote.
    #[error("the file has format version {0}, which is newer than this release reads")]
    NewerVersion(u32),
    /// The file was written in the other precision.
    #[error("the file is from the other precision: the feature `double-precision` must be as it was when saving")]
    Precision,
    /// The file was written by another version of the engine.
    #[error("the file is from another version of the engine")]
    Engine,
    /// The file was written on a platform that lays memory out differently.
    #[error("the file has another memory layout, as between 32-bit and 64-bit platforms")]
    Layout,
}

/// How setters, steps and queries refuse: by a panic that points at their caller.
pub(crate) trait OrPanic<T> {
    fn or_panic(self) -> T;
}

impl<T> OrPanic<T> for Result<T> {
    #[inline]
    #[track_caller]
    fn or_panic(self) -> T {
        match self {
            Ok(value) => value,
            Err(error) => panic!("{error}"),
        }
    }
}
