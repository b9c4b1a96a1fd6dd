/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. A call that returns an error changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The id's object was destroyed. The string says what it was, such as `"body"`.
    #[error("the {0} no longer exists")]
    StaleId(&'static str),
    /// The id comes from an unrelated world. The string says what it refers to, such as `"body"`.
    #[error("the {0} belongs to another world")]
    ForeignId(&'static str),
    /// An argument is invalid. The message gives its name, its value and what is allowed.
    #[error("{0}")]
    Invalid(String),
    /// A count would exceed its maximum, such as one of the [`limits`](crate::limits).
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    TooMany {
        /// What was counted, in the plural.
        what: &'static str,
        /// The greatest count allowed.
        limit: usize,
    },
    /// Stored bytes cannot be loaded.
    #[error(transparent)]
    File(#[from] FileError),
}

impl Error {
    /// Creates an [`Error::TooMany`]. `what` is in the plural, as in "bodies".
    pub fn too_many(what: &'static str, limit: usize) -> Self {
        Self::TooMany { what, limit }
    }
}

/// Why stored bytes cannot be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The bytes are not in the expected format, which the string names.
    #[error("this is not a {0} file, or its first bytes are damaged")]
    WrongFormat(&'static str),
    /// The file is empty or ends early.
    #[error("the file is empty or cut short")]
    Truncated,
    /// The checksum does not match.
    #[error("the file is damaged: its checksum does not match")]
    Damaged,
    /// The file was written by a later release. The number is its format version.
    #[error("the file has format version {0}, which is newer than this release reads")]
    NewerVersion(u32),
    /// The file was written with the feature `double-precision` set differently from this build.
    #[error("the file is from the other precision: the feature `double-precision` must be as it was when saving")]
    Precision,
    /// The file was written by another version of the engine.
    #[error("the file is from another version of the engine")]
    Engine,
    /// The file was written on a platform that lays memory out differently.
    #[error("the file has another memory layout, as between 32-bit and 64-bit platforms")]
    Layout,
    /// The file has a format that cannot be checked, so only the `unsafe` `from_bytes` opens it. The number is its
    /// format version.
    #[error("the file has format version {0}, which cannot be checked: if you trust it, open it with `from_bytes`")]
    OlderVersion(u32),
    /// The checksum matches, but no world could have written the file.
    #[error("the file describes an impossible world: see `{field}` of {object} {index}")]
    #[non_exhaustive]
    Impossible {
        /// The kind of object that is at fault, such as `"body"`.
        object: &'static str,
        /// Its place among the objects of that kind, from zero.
        index: usize,
        /// What is wrong with it.
        field: &'static str,
    },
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
