//! The custom properties that say what a tile or an object becomes.

use super::{Properties, Property, Role, names};
use crate::{BodyDef, BodyKind, Filter, Material, MotionLocks, Polygon, Position, Result, ShapeDef, Vec2, Water};

/// Groups hand these down to their layers, and layers to their tiles and objects.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traits {
    solid: Option<bool>,
    /// What its names suggest.
    convention: Role,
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
    /// Properties with other names or of other types are the game's own. `mistyped` hears of the latter.
    pub fn read(&mut self, properties: &Properties, mistyped: &mut dyn FnMut(&str, &Property)) {
        // The members of classes go first, so that a property beside them wins.
        for (name, value) in properties {
            if let Property::Class { name: class, members } = value
                && (names::is_physical(name) || names::is_physical(class))
            {
                self.read(members, mistyped);
            }
        }
        for (name, value) in properties {
            if !matches!(value, Property::Class { .. }) && self.set(&names::plain(name), value).is_none() {
                mistyped(name, value);
            }
        }
    }

    fn set(&mut self, name: &str, value: &Property) -> Option<()> {
        let (flag, number) = (|| value.as_bool(), || value.as_number().map(|number| number as f32));
        let name = name.strip_prefix("is_").unwrap_or(name);
        match name {
            _ if names::COLLIDING.contains(&name.trim_end_matches('s')) => self.solid = Some(flag()?),
            "sensor" => self.sensor = flag()?,
            "one_way" | "oneway" => self.one_way = flag()?,
            "water" => self.water = flag()?,
            "dynamic" => self.dynamic = flag()?,
            "kinematic" => self.kinematic = flag()?,
            "fixed_rotation" => self.fixed_rotation = flag()?,
            "bullet" => self.bullet = flag()?,
            "density" => self.density = Some(number()?),
            "friction" => self.material.friction = number()?,
            "restitution" => self.material.restitution = number()?,
            "rolling_resistance" => self.material.rolling_resistance = number()?,
            "tangent_speed" => self.material.tangent_speed = number()?,
            "category" => self.filter.category = bits(value)?,
            "mask" => self.filter.mask = bits(value)?,
            "tag" => self.tag = Some(bits(value)?),
            "drag" => self.drag = Some(number()?),
            "current_x" => self.current.x = number()?,
            "current_y" => self.current.y = number()?,
            _ => {}
        }
        Some(())
    }

    pub fn with_role(self, role: Role) -> Self {
        if role == Role::Usual {
            return self;
        }
        Self {
            solid: Some(role != Role::Nothing),
            convention: Role::Usual,
            sensor: role == Role::Sensor,
            one_way: role == Role::OneWay,
            water: role == Role::Water,
            dynamic: role == Role::Dynamic,
            kinematic: role == Role::Kinematic,
            ..self
        }
    }

    /// The role holds only if no property, earlier or later, says what it is.
    pub fn by_default(self, role: Role) -> Self {
        if role == Role::Usual { self } else { Self { convention: role, ..self } }
    }

    /// For a line, which a name alone must not make into water.
    pub fn dry_by_default(self) -> Self {
        if self.convention == Role::Water { self.by_default(Role::Nothing) } else { self }
    }

    /// As they are once all properties are read, or `None` if nothing is to be made. `is_bare` is for a tile that has
    /// no collision shapes.
    pub fn settled(self, is_bare: bool) -> Option<Self> {
        let is_said = self.sensor || self.one_way || self.water || self.dynamic || self.kinematic;
        let traits = match self.convention {
            role @ (Role::Nothing | Role::Solid | Role::OneWay | Role::Water) if !is_said && self.solid.is_none() => {
                self.with_role(role)
            }
            _ => self,
        };
        let is_made = traits.sensor || traits.water || traits.solid.unwrap_or(is_said || !is_bare);
        is_made.then_some(Self { solid: None, convention: Role::Usual, ..traits })
    }

    /// Whether it joins the terrain of its layer.
    pub fn is_ground(&self) -> bool {
        !(self.sensor || self.one_way || self.water || self.dynamic || self.kinematic)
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

    pub fn check(&self) -> Result<()> {
        self.kind()?;
        match self.water {
            true => self.as_water(Position::ORIGIN, Polygon::from_half_extents(1.0, 1.0)?).check(),
            false => self.shape(Vec2::Y).check(),
        }
    }

    pub fn as_water(&self, position: Position, outline: Polygon) -> Water {
        let water = Water::new(position, outline).current(self.current).mask(self.filter.mask);
        water.density(self.density.unwrap_or(water.density)).drag(self.drag.unwrap_or(water.drag))
    }
}

/// Tiled's integers have 32 bits, so -1 stands for all 64.
fn bits(value: &Property) -> Option<u64> {
    match value {
        Property::Int(number) => Some(*number as u64),
        Property::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
}
