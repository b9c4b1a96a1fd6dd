use std::fmt;

/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. A call that returns an error changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The id's object was destroyed. The string says what it was, such as `"body"`.
    StaleId(&'static str),
    /// The id comes from an unrelated world. The string says what it refers to, such as `"body"`.
    ForeignId(&'static str),
    /// An argument is invalid. The message gives its name, its value and what is allowed.
    Invalid(String),
    /// A count would exceed its maximum, such as one of the [`limits`](crate::limits).
    #[non_exhaustive]
    TooMany {
        /// What was counted, in the plural.
        what: &'static str,
        /// The greatest count allowed.
        limit: usize,
    },
    /// Stored bytes cannot be loaded.
    File(FileError),
}

impl Error {
    /// Creates an [`Error::TooMany`]. `what` is in the plural, as in "bodies".
    pub fn too_many(what: &'static str, limit: usize) -> Self {
        Self::TooMany { what, limit }
    }
}

// By hand, because building a derive macro would add a tenth to a cold build.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StaleId(object) => write!(f, "the {object} no longer exists"),
            Self::ForeignId(object) => write!(f, "the {object} belongs to another world"),
            Self::Invalid(message) => f.write_str(message),
            Self::TooMany { what, limit } => write!(f, "too many {what}: the limit is {limit}"),
            Self::File(fault) => fault.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<FileError> for Error {
    fn from(fault: FileError) -> Self {
        Self::File(fault)
    }
}

/// Why stored bytes cannot be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileError {
    /// The bytes are not in the expected format, which the string names.
    WrongFormat(&'static str),
    /// The file is empty or ends early.
    Truncated,
    /// The checksum does not match.
    Damaged,
    /// The file was written by a later release. The number is its format version.
    NewerVersion(u32),
    /// The file was written with the feature `double-precision` set differently from this build.
    Precision,
    /// The file was written by another version of the engine.
    Engine,
    /// The file was written on a platform that lays memory out differently.
    Layout,
    /// The file has a format that cannot be checked, so only the `unsafe` `from_bytes` opens it. The number is its
    /// format version.
    OlderVersion(u32),
    /// The checksum matches, but no world could have written the file.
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

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongFormat(format) => write!(f, "this is not a {format} file, or its first bytes are damaged"),
            Self::Truncated => f.write_str("the file is empty or cut short"),
            Self::Damaged => f.write_str("the file is damaged: its checksum does not match"),
            Self::NewerVersion(version) => {
                write!(f, "the file has format version {version}, which is newer than this release reads")
            }
            Self::Precision => f.write_str(
                "the file is from the other precision: the feature `double-precision` must be as it was when saving",
            ),
            Self::Engine => f.write_str("the file is from another version of the engine"),
            Self::Layout => f.write_str("the file has another memory layout, as between 32-bit and 64-bit platforms"),
            Self::OlderVersion(version) => write!(
                f,
                "the file has format version {version}, which cannot be checked: if you trust it, open it with \
                 `from_bytes`"
            ),
            Self::Impossible { object, index, field } => {
                write!(f, "the file describes an impossible world: see `{field}` of {object} {index}")
            }
        }
    }
}

impl std::error::Error for FileError {}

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
