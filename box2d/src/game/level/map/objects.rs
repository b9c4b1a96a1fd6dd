//! Objects: each becomes a body, water, or only a place.

use super::figure::{self, Affine, Figure};
use super::{Place, plan::Part, properties::Traits};
use crate::{Result, Vec2, WorldTransform, game::check};
use tiled::{Object, ObjectAlignment, ObjectShape};

pub fn plan(object: &Object, place: &Place) -> Result<(WorldTransform, Part)> {
    let pose = WorldTransform::new(place.of(object.x, object.y), figure::turn_of(-object.rotation)?);
    check::finite("position", pose.position)?;
    let to_metres = Affine::scale(place.scale as f32, -place.scale as f32);
    let own = |traits: Traits| traits.with(&object.properties);
    let mut inherited = place.traits.clone();
    inherited.tag = inherited.tag.or(Some(object.id().into()));

    let mut figures = Vec::new();
    match object.get_tile() {
        Some(placed) => {
            let tileset = placed.get_tileset();
            let tile =
                placed.get_tile().ok_or_else(|| invalid!("tileset {:?} has no tile {}", tileset.name, placed.id()))?;
            inherited = inherited.with(&tileset.properties)?.with(&tile.properties)?;
            let natural = figure::size_of_tile(&tile);
            let size = match object.shape {
                ObjectShape::Rect { width, height } if width != 0.0 && height != 0.0 => Vec2::new(width, height),
                _ => natural,
            };
            let offset = Vec2::new(tileset.offset_x as f32 / natural.x, tileset.offset_y as f32 / natural.y);
            let corner = Affine::scale(1.0, 1.0).shifted(offset - anchor(tileset.object_alignment));
            let placing = corner.then(Affine::scale(size.x, size.y)).then(to_metres);
            figures = figure::figures_of_tile(&tile, [placed.flip_h, placed.flip_v, false], placing, &inherited, own)?;
        }
        None => {
            figures.extend(Some(own(inherited.clone())?).zip(Figure::of(&object.shape)?.map(|it| it.mapped(to_metres))))
        }
    }
    let mut part = Part::new(pose, &own(inherited)?)?;
    for (traits, figure) in figures.iter().filter(|(traits, _)| !traits.is_left_out()) {
        part.add_figure(traits, figure)?;
    }
    Ok((pose, part))
}

pub fn class_of(object: &Object) -> String {
    let of_tile = || Some(object.get_tile()?.get_tile()?.user_type.clone());
    Some(object.user_type.clone()).filter(|class| !class.is_empty()).or_else(of_tile).unwrap_or_default()
}

/// The point of a tile's square that lies at the object's position.
fn anchor(alignment: ObjectAlignment) -> Vec2 {
    use ObjectAlignment::*;
    let x = match alignment {
        Unspecified | TopLeft | Left | BottomLeft => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        Unspecified | BottomLeft | Bottom | BottomRight => 1.0,
    };
    Vec2::new(x, y)
}
