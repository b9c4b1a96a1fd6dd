//! The custom properties that say what a tile or an object becomes.

use crate::{BodyDef, BodyKind, Filter, Material, MotionLocks, Polygon, Position, Result, ShapeDef, Vec2, Water};
use tiled::{Properties, PropertyValue};

/// Groups hand these down to their layers, and layers to their tiles and objects.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traits {
    solid: Option<bool>,
    pub sensor: bool,
    pub one_way: bool,
    pub water: bool,
    dynamic: bool,
    kinematic: bool,
    fixed_rotation: bool,
    bullet: bool,
    density: Option<f32>,
    material: Material,
    filter: Filter,
    pub tag: Option<u64>,
    drag: Option<f32>,
    current: Vec2,
}

impl Traits {
    /// Properties with other names are the game's own.
    pub fn with(&self, properties: &Properties) -> Result<Self> {
        let mut traits = self.clone();
        let mut sorted: Vec<_> = properties.iter().collect();
        sorted.sort_unstable_by_key(|(name, _)| *name);
        for (name, value) in sorted {
            let wrong = |wanted| invalid!("the property `{name}` is {}, but must be {wanted}", shown(value));
            let flag = || flag(value).ok_or_else(|| wrong("true or false"));
            let number = || number(value).ok_or_else(|| wrong("a number"));
            let bits = || bits(value).ok_or_else(|| wrong("a whole number"));
            match (name.trim().to_lowercase().replace(['-', ' '], "_").as_str(), value) {
                (_, PropertyValue::ClassValue { properties, .. }) => traits = traits.with(properties)?,
                ("solid", _) => traits.solid = Some(flag()?),
                ("sensor", _) => traits.sensor = flag()?,
                ("one_way", _) => traits.one_way = flag()?,
                ("water", _) => traits.water = flag()?,
                ("dynamic", _) => traits.dynamic = flag()?,
                ("kinematic", _) => traits.kinematic = flag()?,
                ("fixed_rotation", _) => traits.fixed_rotation = flag()?,
                ("bullet", _) => traits.bullet = flag()?,
                ("density", _) => traits.density = Some(number()?),
                ("friction", _) => traits.material.friction = number()?,
                ("restitution", _) => traits.material.restitution = number()?,
                ("rolling_resistance", _) => traits.material.rolling_resistance = number()?,
                ("tangent_speed", _) => traits.material.tangent_speed = number()?,
                ("category", _) => traits.filter.category = bits()?,
                ("mask", _) => traits.filter.mask = bits()?,
                ("tag", _) => traits.tag = Some(bits()?),
                ("drag", _) => traits.drag = Some(number()?),
                ("current_x", _) => traits.current.x = number()?,
                ("current_y", _) => traits.current.y = number()?,
                _ => {}
            }
        }
        Ok(traits)
    }

    pub fn is_left_out(&self) -> bool {
        self.solid == Some(false) && !self.sensor && !self.water
    }

    /// Whether a tile with no collision shapes counts as a full one.
    pub fn fills_bare_tiles(&self) -> bool {
        self.solid == Some(true) || self.sensor || self.one_way || self.water || self.dynamic || self.kinematic
    }

    pub fn kind(&self) -> Result<BodyKind> {
        match (self.dynamic, self.kinematic, self.water) {
            (false, false, _) => Ok(BodyKind::Fixed),
            (true, false, false) => Ok(BodyKind::Dynamic),
            (false, true, false) => Ok(BodyKind::Kinematic),
            _ => Err(invalid!("only one of the properties `dynamic`, `kinematic` and `water` may be true")),
        }
    }

    pub fn body(&self) -> Result<BodyDef> {
        let locks = MotionLocks { rotation: self.fixed_rotation, ..MotionLocks::default() };
        Ok(BodyDef::new(self.kind()?).motion_locks(locks).bullet(self.bullet).tag(self.tag.unwrap_or(0)))
    }

    /// `up` is in the body's frame.
    pub fn shape(&self, up: Vec2) -> ShapeDef {
        let def = ShapeDef::new().material(self.material).filter(self.filter).sensor(self.sensor);
        let def = def.density(self.density.unwrap_or(1.0)).tag(self.tag.unwrap_or(0));
        if self.one_way { def.one_way(up) } else { def }
    }

    pub fn as_water(&self, position: Position, outline: Polygon) -> Water {
        let water = Water::new(position, outline).current(self.current).mask(self.filter.mask);
        water.density(self.density.unwrap_or(water.density)).drag(self.drag.unwrap_or(water.drag))
    }
}

// A new property in Tiled is a string until its type is changed, so strings are read too.

fn flag(value: &PropertyValue) -> Option<bool> {
    match value {
        PropertyValue::BoolValue(flag) => Some(*flag),
        PropertyValue::IntValue(number @ (0 | 1)) => Some(*number == 1),
        PropertyValue::StringValue(text) => text.trim().to_lowercase().parse().ok(),
        _ => None,
    }
}

fn number(value: &PropertyValue) -> Option<f32> {
    let number = match value {
        PropertyValue::FloatValue(number) => Some(*number),
        PropertyValue::IntValue(number) => Some(*number as f32),
        PropertyValue::StringValue(text) => text.trim().parse().ok(),
        _ => None,
    };
    number.filter(|number| number.is_finite())
}

/// Tiled's integers have 32 bits, so -1 stands for all 64.
fn bits(value: &PropertyValue) -> Option<u64> {
    match value {
        PropertyValue::IntValue(number) => Some(i64::from(*number) as u64),
        PropertyValue::StringValue(text) => text.trim().parse().ok(),
        _ => None,
    }
}

fn shown(value: &PropertyValue) -> String {
    match value {
        PropertyValue::BoolValue(flag) => flag.to_string(),
        PropertyValue::FloatValue(number) => format!("{number:?}"),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::StringValue(text) => format!("{text:?}"),
        other => format!("{other:?}"),
    }
}
