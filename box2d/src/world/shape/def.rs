use crate::base::{BodyId, BodyKind, Filter, Material, Result, Vec2, check};
use crate::raw::{ShapeRow, c, defaults};
use crate::world::{World, shape::Shape};
use std::ops::Deref;

/// The settings for a new shape, apart from its geometry. One definition can create any number of shapes.
///
/// [`World::create_shape`](crate::World::create_shape) checks the values. Every number must be finite, and the
/// friction, restitution and rolling resistance must not be negative.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let wood = ShapeDef::new().density(5.0).friction(0.4);
/// let plank = world.spawn(&BodyDef::dynamic(), &wood, Polygon::from_half_extents(2.0, 0.25)?)?;
/// // The plank is 4 m by 0.5 m, at 5 kg/m².
/// assert!((world.body(plank)?.mass() - 10.0).abs() < 1e-4);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "b2DefaultShapeDef")]
pub struct ShapeDef {
    pub(crate) density: Option<f32>,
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

/// A density that was left out equals the default one.
impl PartialEq for ShapeDef {
    fn eq(&self, other: &Self) -> bool {
        let fields = |def: &Self| {
            let Self {
                density,
                material,
                filter,
                sensor,
                visible_to_sensors,
                contact_events,
                hit_events,
                custom_filter,
                pre_solve,
                one_way,
                find_contacts,
                tag,
            } = *def;
            let switches = [sensor, contact_events, hit_events, custom_filter, pre_solve, find_contacts];
            (
                density.unwrap_or(default_density(sensor, false)),
                material,
                filter,
                visible_to_sensors,
                one_way,
                tag,
                switches,
            )
        };
        fields(self) == fields(other)
    }
}

impl Default for ShapeDef {
    fn default() -> Self {
        Self::new()
    }
}

impl ShapeDef {
    /// Defines a solid shape with the default material, which collides with everything.
    #[inline]
    pub fn new() -> Self {
        Self {
            density: None,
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
        /// The shape's density, in kg/m²: 1 by default, or 0 for a sensor. It must be zero or from 1e-9 to 1e9.
        density(density: f32) => density = Some(density);
        /// The shape's whole surface material. It replaces any friction, restitution, rolling resistance, tangent speed
        /// and colour set earlier.
        material(Material);
        /// The shape's coefficient of friction: 0.6 by default, and at most 1e18.
        friction(friction: f32) => material.friction = friction;
        /// The shape's restitution: the share of its speed that a bounce keeps, usually from 0 (the default) to 1.
        restitution(restitution: f32) => material.restitution = restitution;
        /// How strongly the shape resists rolling, usually from 0 (the default) to 1.
        rolling_resistance(resistance: f32) => material.rolling_resistance = resistance;
        /// The speed at which the shape's surface moves along itself, in m/s, as on a conveyor belt: 0 by default.
        tangent_speed(speed: f32) => material.tangent_speed = speed;
        /// The shape's colour in debug drawing, as `0xRRGGBB`.
        color(color: u32) => material.color = color;
        /// The collision filter, which decides which other shapes this one collides with.
        filter(Filter);
        /// Whether the shape is a sensor, which reports overlaps instead of colliding: no by default.
        sensor(bool);
        /// Whether sensors detect the shape. By default a sensor does, unless its body and the shape's are both fixed.
        visible_to_sensors(visible: bool) => visible_to_sensors = Some(visible);
        /// Whether the shape's contacts report [begin and end events](crate::Events::contact_begins): no by default.
        contact_events(bool);
        /// Whether impacts with the shape report [hit events](crate::Events::hits): no by default.
        hit_events(bool);
        /// Whether the [filter callback](crate::Callbacks::filter) is called for the shape: no by default.
        custom_filter(bool);
        /// Whether the [pre-solve callback](crate::Callbacks::pre_solve) is called for the shape's contacts: no by
        /// default.
        pre_solve(bool);
        /// Makes the shape a one-way platform, which is solid only from within 60° of the direction `solid_side`. That
        /// direction is in the body's local coordinates, must not be zero, and is usually `[0.0, 1.0]`. See also
        /// [`Body::drop_through`](crate::Body::drop_through).
        one_way(solid_side: impl Into<Vec2>) => one_way = Some(solid_side.into());
        /// Whether a new shape on a fixed body looks for contacts with moving shapes that are already there: yes by
        /// default. Turning it off speeds up the first step of a large level.
        find_contacts(bool);
        /// The shape's tag: a number of yours, such as an entity id, that events carry. It is 0 by default.
        tag(u64);
    }

    #[inline]
    pub(crate) fn checked(&self) -> Result<CheckedShape<'_>> {
        let one_way = one_way_side(self.one_way)?;
        check::DENSITY.check("density", self.density.unwrap_or_default())?;
        self.material.checked()?;
        Ok(CheckedShape { def: self, one_way, is_upstream_step: false })
    }
}

/// A definition that has passed its checks. It is small, so that a `Result` of it is cheap.
#[derive(Clone, Copy)]
pub(crate) struct CheckedShape<'a> {
    def: &'a ShapeDef,
    one_way: Vec2,
    is_upstream_step: bool,
}

impl CheckedShape<'_> {
    /// With the defaults of this world's step.
    #[inline]
    pub(super) fn in_world(self, world: &World) -> Self {
        Self { is_upstream_step: world.is_upstream_step(), ..self }
    }

    #[inline]
    pub(super) fn density(self) -> f32 {
        self.def.density.unwrap_or(default_density(self.def.sensor, self.is_upstream_step))
    }

    /// For a shape of `body` that is made at this tick.
    #[inline]
    pub(crate) fn row(self, body: BodyId, tick: u64) -> ShapeRow {
        let Self { def, one_way, is_upstream_step, .. } = self;
        let mut row = ShapeRow { tag: def.tag, body: body.to_bits(), one_way, born_at: tick as u32, flags: 0 };
        row.set(ShapeRow::SENSOR, def.sensor);
        // Upstream's sensors do not see each other by default.
        let visible = def.visible_to_sensors.or((def.sensor && is_upstream_step).then_some(false));
        row.set(ShapeRow::UNSEEN_SENSOR, def.sensor && visible == Some(false));
        row.set(ShapeRow::SEEN_IF_MOVING, visible.is_none());
        row.set(ShapeRow::PRE_SOLVE, def.pre_solve);
        row.set(ShapeRow::CUSTOM_FILTER, def.custom_filter);
        row
    }

    /// The engine's definition, for a shape with this row on a body of this kind.
    #[inline]
    pub(crate) fn raw(self, row: &ShapeRow, kind: BodyKind) -> c::b2ShapeDef {
        let def = self.def;
        c::b2ShapeDef {
            density: self.density(),
            material: def.material.raw(),
            filter: def.filter.raw(),
            isSensor: def.sensor,
            enableSensorEvents: def.sensor || def.visible_to_sensors.unwrap_or(kind != BodyKind::Fixed),
            enableContactEvents: def.contact_events,
            enableHitEvents: def.hit_events,
            enableCustomFiltering: def.custom_filter,
            enablePreSolveEvents: row.needs_pre_solve(),
            invokeContactCreation: def.find_contacts,
            ..defaults::shape()
        }
    }
}

impl<W: Deref<Target = World>> Shape<W> {
    /// A definition that, with the shape's [`geometry`](Self::geometry), creates a shape like this one as it is now.
    ///
    /// A sensor made from it starts [switched on](Shape::set_sensing), and [`find_contacts`](ShapeDef::find_contacts)
    /// has its default.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// # let body = world.create_body(&BodyDef::dynamic())?;
    /// let ice = ShapeDef::new().friction(0.05).tag(7);
    /// let shape = world.create_shape(body, &ice, Circle::new(0.5)?)?;
    /// world.shape_mut(shape)?.set_density(0.9);
    /// assert_eq!(world.shape(shape)?.def(), ice.density(0.9));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn def(&self) -> ShapeDef {
        let is_upstream_step = self.world.is_upstream_step();
        let seen_by_default =
            self.row().has(ShapeRow::SEEN_IF_MOVING) || (is_upstream_step && self.row().has(ShapeRow::UNSEEN_SENSOR));
        ShapeDef {
            // A sensor's default depends on the step, so upstream's is spelt out.
            density: Some(self.density()).filter(|&it| {
                [false, is_upstream_step].iter().any(|&step| it != default_density(self.is_sensor(), step))
            }),
            material: self.material(),
            filter: self.filter(),
            sensor: self.is_sensor(),
            visible_to_sensors: (!seen_by_default).then(|| match self.is_sensor() {
                true => !self.row().has(ShapeRow::UNSEEN_SENSOR),
                false => self.is_visible_to_sensors(),
            }),
            contact_events: self.has_contact_events(),
            hit_events: self.has_hit_events(),
            custom_filter: self.has_custom_filter(),
            pre_solve: self.has_pre_solve(),
            one_way: self.one_way(),
            find_contacts: true,
            tag: self.tag(),
        }
    }
}

#[inline]
fn default_density(is_sensor: bool, is_upstream_step: bool) -> f32 {
    if is_sensor && !is_upstream_step { 0.0 } else { 1.0 }
}

#[inline]
pub(crate) fn one_way_side(side: Option<Vec2>) -> Result<Vec2> {
    side.map_or(Ok(Vec2::ZERO), |side| Ok(check::direction("one_way", side)?.x_axis()))
}
