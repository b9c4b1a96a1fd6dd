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
        $crate::options::options!($($rest)*);
    };
    ($(#[$doc:meta])* $name:ident($type:ty); $($rest:tt)*) => {
        $crate::options::options!($(#[$doc])* $name($name: $type) => $name = $name.into(); $($rest)*);
    };
}
pub(crate) use options;
