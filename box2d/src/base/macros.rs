//! Shorthands that every layer uses.

/// Writes the chained setters of a definition: `name(arguments) => field = value;`, or `name(Type);` for a field of
/// that name. Values are checked when the definition is used.
macro_rules! options {
    () => {};
    ($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) => $($($field:ident).+ = $value:expr),+; $($rest:tt)*) => {
        $(#[$doc])*
        #[must_use]
        #[inline]
        pub fn $name(mut self, $($argument: $type),*) -> Self {
            $(self.$($field).+ = $value;)+
            self
        }
        options!($($rest)*);
    };
    ($(#[$doc:meta])* $name:ident($type:ty); $($rest:tt)*) => {
        options!($(#[$doc])* $name($name: $type) => $name = $name.into(); $($rest)*);
    };
}

/// An [`Error::Invalid`](crate::Error::Invalid) with a formatted message.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::Error::Invalid(format!($($message)*)) };
}
