//! What the names in a map commonly mean.

use super::Role;
use heck::ToSnakeCase;

/// These mean that all in a layer collides, and as properties they stand for `solid`.
pub const COLLIDING: [&str; 6] = ["solid", "collision", "collider", "collide", "collidable", "collideable"];
/// These mean that a layer collides, unless its tiles say which of them do.
const BUILT: [&str; 3] = ["wall", "platform", "obstacle"];
/// A layer of this name is often walked over, not against, but an object is not.
const UNDERFOOT: [&str; 6] = ["ground", "floor", "terrain", "ceiling", "slope", "ramp"];
const PLACES: [&str; 14] = [
    "zone",
    "trigger",
    "patrol",
    "route",
    "path",
    "waypoint",
    "spawn",
    "spawner",
    "checkpoint",
    "camera",
    "ladder",
    "portal",
    "teleport",
    "warp",
];
/// What an integer grid for collision holds beside its walls.
const PASSABLE: [&str; 9] = ["spike", "lava", "hazard", "coin", "rope", "vine", "air", "empty", "background"];
const PHYSICAL: [&str; 6] = ["physic", "box2d", "body", "rigidbody", "fixture", "material"];
const FILLERS: [&str; 5] = ["layer", "tile", "object", "static", "shape"];
/// The meaning of a longer name lies in its start, if anywhere.
const LONGEST: usize = 100;

/// In lower case, as in `one_way`.
pub fn plain(name: &str) -> String {
    name[..name.floor_char_boundary(LONGEST)].to_snake_case()
}

/// In lower case and in the singular, without numbers.
fn words(name: &str) -> Vec<String> {
    let name = plain(name).replace("one_way", "oneway");
    let words = name.split('_').map(|word| word.trim_end_matches(char::is_numeric).trim_end_matches('s'));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

fn is_in(lists: &[&[&str]], word: &str) -> bool {
    lists.iter().any(|list| list.contains(&word))
}

/// How firmly the name or class of a tile layer says that it collides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    None,
    IfTilesAreBare,
    Always,
}

/// The whole name must say so, since "wall shadows" do not collide.
pub fn of_layer(name: &str) -> Claim {
    let words = words(name);
    let has = |list| words.iter().any(|word| is_in(&[list], word));
    match words.iter().all(|word| is_in(&[&COLLIDING, &BUILT, &UNDERFOOT, &FILLERS], word)) {
        true if has(&COLLIDING) => Claim::Always,
        true if has(&BUILT) => Claim::IfTilesAreBare,
        _ => Claim::None,
    }
}

/// The last word that is known decides: a "platform path" is a path, and a "spawn platform" a platform.
pub fn of_object(name: &str) -> Role {
    let role = |word: &String| match word {
        _ if is_in(&[&PLACES], word) || word.ends_with("zone") || word.ends_with("trigger") => Some(Role::Nothing),
        _ => is_in(&[&COLLIDING, &BUILT, &UNDERFOOT], word).then_some(Role::Solid),
    };
    words(name).iter().rev().find_map(role).unwrap_or_default()
}

/// An object with any other class is the game's own.
pub fn of_class(class: &str) -> Role {
    let words = words(class);
    let is_known = |word: &String| word == "oneway" || is_in(&[&COLLIDING, &BUILT, &UNDERFOOT, &FILLERS], word);
    match words.iter().all(is_known) {
        _ if class.is_empty() => Role::Usual,
        true if words.iter().any(|word| word == "oneway") => Role::OneWay,
        true if of_object(class) == Role::Solid => Role::Solid,
        _ => Role::Nothing,
    }
}

/// For the class of a tile or of a collision shape. Any other class leaves a tile as solid as its shapes are.
pub fn of_tile(class: &str) -> Role {
    match (of_class(class), of_object(class)) {
        (Role::OneWay, _) => Role::OneWay,
        _ if of_layer(class) != Claim::None => Role::Solid,
        // A path is drawn with tiles too, and may have a kerb.
        (_, Role::Nothing) if !words(class).iter().any(|word| word == "path") => Role::Nothing,
        _ => Role::Usual,
    }
}

/// For the name or the class of a layer of objects.
pub fn of_object_layer(name: &str) -> Role {
    match of_tile(name) {
        _ if words(name) == ["water"] => Role::Water,
        Role::Usual if of_object(name) == Role::Nothing => Role::Nothing,
        role => role,
    }
}

/// For a value of an integer grid, or a group of such values.
pub fn of_value(name: &str) -> Role {
    let words = words(name);
    let has = |list: &[&str]| words.iter().any(|word| is_in(&[list], word));
    match () {
        () if has(&["oneway"]) => Role::OneWay,
        () if has(&["water"]) => Role::Water,
        () if has(&PASSABLE) => Role::Nothing,
        () => of_object(name),
    }
}

/// Whether the members of a property with this name or class are meant for the physics.
pub fn is_physical(name: &str) -> bool {
    words(name).iter().any(|word| is_in(&[&PHYSICAL, &COLLIDING], word))
}
