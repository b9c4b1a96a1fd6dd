//! The line with which each method begins that changes a world. `calls` tells more.

/// Logs a call of the method that it stands in. While the result lives, the calls that the method makes are not logged.
macro_rules! log {
    ($world:ident, world::$name:ident($($argument:expr),*)) => {
        log!(@on $world, [], world::$name($($argument),*))
    };
    ($view:ident, $group:ident::$name:ident($($argument:expr),*)) => {
        log!(@on $view.world, [$view.id.0.bits()], $group::$name($($argument),*))
    };
    (@on $world:expr, $id:expr, $group:ident::$name:ident($($argument:expr),*)) => {
        match &mut $world.recorder {
            None => None,
            Some(recorder) => {
                use $crate::world::calls::table::$group;
                recorder.enter($group::NUMBER, &$id, &|out| $group::$name(out, $(&$argument),*))
            }
        }
    };
}
