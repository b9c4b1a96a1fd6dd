//! What the plugin's systems have in common.

use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow};
use bevy_math::Vec2;
use box2d::Error;

/// Makes a query include disabled entities. Otherwise, changes to a disabled entity would never be seen.
pub(crate) type Any = Allow<Disabled>;

/// Passes an error from `box2d` to the app's error handler, which by default logs it.
pub(crate) fn report<T>(commands: &mut Commands, entity: Entity, what: &str, result: Result<T, Error>) -> Option<T> {
    let refuse = |error| {
        let error = BevyError::error(format!("the {what} of {entity} was refused: {error}"));
        commands.queue(move |_: &mut World| -> Result { Err(error) });
    };
    result.map_err(refuse).ok()
}

pub(crate) fn check_finite(name: &str, (linear, angular): (Vec2, f32)) -> Result<(), Error> {
    let Some(wrong) = [linear.x, linear.y, angular].into_iter().find(|number| !number.is_finite()) else {
        return Ok(());
    };
    Err(Error::Invalid(format!("`{name}` holds {wrong:?}, but must be finite")))
}
