use crate::base::check;
use crate::base::{Filter, Material, Result, Vec2};
use crate::raw::{ShapeRow, c, defaults};

/// All about a new shape but its outline. It can be used any number of times.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "b2DefaultShapeDef")]
pub struct ShapeDef {
    pub(crate) density: f32,
    pub(crate) material: Material,
    pub(crate) filter: Filter,
    pub(crate) sensor: bool,
    pub(crate) visible_to_sensors: Option<bool>,
    pub(crate) contact_events: bool,
    pub(crate) hit_events: bool,
    pub(crate) custom_filter: bool,
    pub(crate) pre_solve: bool,
    pub(crate) one_way: Option<Vec2>,
    pub(crate) find_contacts: bool,
    pub(crate) tag: u64,
}

impl Default for ShapeDef {
    fn default() -> Self {
        Self::new()
    }
}

impl ShapeDef {
    /// A solid shape with the default material, which collides with everything.
    #[inline]
    pub fn new() -> Self {
        Self {
            density: 1.0,
            material: Material::default(),
            filter: Filter::default(),
            sensor: false,
            visible_to_sensors: None,
            contact_events: false,
            hit_events: false,
            custom_filter: false,
            pre_solve: false,
            one_way: None,
            find_contacts: true,
            tag: 0,
        }
    }

    options! {
        /// Its density, in kg/m²: 1 by default. A sensor weighs too, unless this is 0.
        density(f32);
        /// Its whole surface, in place of what the next five options set before.
        material(Material);
        /// Its coefficient of friction: 0.6 by default.
        friction(friction: f32) => material.friction = friction;
        /// How much speed a bounce keeps, usually from 0 (the default) to 1.
        restitution(restitution: f32) => material.restitution = restitution;
        /// How strongly rolling is resisted, usually from 0 (the default) to 1.
        rolling_resistance(resistance: f32) => material.rolling_resistance = resistance;
        /// The speed of its surface along itself, in m/s, as on a conveyor belt.
        tangent_speed(speed: f32) => material.tangent_speed = speed;
        /// Its colour in debug drawing, as `0xRRGGBB`.
        color(color: u32) => material.color = color;
        /// What it collides with.
        filter(Filter);
        /// Whether it reports overlaps instead of colliding.
        sensor(bool);
        /// Whether sensors see it. By default they see solid shapes on moving bodies, and no others.
        visible_to_sensors(visible: bool) => visible_to_sensors = Some(visible);
        /// Whether contacts with it have begin and end events: no by default.
        contact_events(bool);
        /// Whether impacts with it have hit events: no by default.
        hit_events(bool);
        /// Whether the [filter callback](crate::Callbacks::filter) is asked about it: no by default.
        custom_filter(bool);
        /// Whether the [pre-solve callback](crate::Callbacks::pre_solve) is asked about it: no by default.
        pre_solve(bool);
        /// Makes it a platform that is solid only from within 60° of one direction on its body, usually `[0.0, 1.0]`.
        /// See also [`Body::drop_through`](crate::Body::drop_through).
        one_way(solid_side: impl Into<Vec2>) => one_way = Some(solid_side.into());
        /// Whether a fixed shape looks for moving shapes that are already there: yes by default. Turning it off
        /// speeds up the first step of a large level.
        find_contacts(bool);
        /// A number of yours, which comes back in events: 0 by default.
        tag(u64);
    }

    /// The engine's definition and our row, which has yet to be given its body.
    #[inline]
    pub(crate) fn checked(&self, moving: bool, tick: u64) -> Result<(c::b2ShapeDef, ShapeRow)> {
        let one_way = one_way_side(self.one_way)?;
        let mut row = ShapeRow { tag: self.tag, body: 0, one_way, born_at: tick as u32, flags: 0 };
        row.set(ShapeRow::SENSOR, self.sensor);
        row.set(ShapeRow::UNSEEN_SENSOR, self.sensor && self.visible_to_sensors != Some(true));
        row.set(ShapeRow::SEEN_IF_MOVING, !self.sensor && self.visible_to_sensors.is_none());
        row.set(ShapeRow::PRE_SOLVE, self.pre_solve);
        row.set(ShapeRow::CUSTOM_FILTER, self.custom_filter);
        let raw = c::b2ShapeDef {
            density: check::DENSITY.check("density", self.density)?,
            material: self.material.checked()?,
            filter: self.filter.raw(),
            isSensor: self.sensor,
            enableSensorEvents: self.sensor || self.visible_to_sensors.unwrap_or(moving),
            enableContactEvents: self.contact_events,
            enableHitEvents: self.hit_events,
            enableCustomFiltering: self.custom_filter,
            enablePreSolveEvents: row.needs_pre_solve(),
            invokeContactCreation: self.find_contacts,
            ..defaults::shape()
        };
        Ok((raw, row))
    }
}

pub(crate) fn one_way_side(side: Option<Vec2>) -> Result<Vec2> {
    side.map_or(Ok(Vec2::ZERO), |side| Ok(check::direction("one_way", side)?.x_axis()))
}
