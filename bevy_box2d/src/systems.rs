//! What the plugin's systems have in common.

use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow};
use box2d::Error;

/// Queries take in disabled entities, or what happened to one would be missed for good.
pub(crate) type Any = Allow<Disabled>;

/// Hands a refusal to the app's error handler, which by default logs it.
pub(crate) fn report<T>(commands: &mut Commands, entity: Entity, what: &str, result: Result<T, Error>) -> Option<T> {
    let refuse = |error| {
        let error = BevyError::error(format!("the {what} of {entity} was refused: {error}"));
        commands.queue(move |_: &mut World| -> Result { Err(error) });
    };
    result.map_err(refuse).ok()
}
