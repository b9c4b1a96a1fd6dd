//! Gravity that pulls towards a point.

use crate::base::check::{self, LOCAL};
use crate::base::{BodyId, GravityFieldId, Position, Result, Vec2};
use crate::raw::{self, FieldRow, c};
use crate::{base::limits::MAX_GRAVITY_FIELDS, world::World};

/// Where the centre of a [`GravityField`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldCenter {
    /// At a fixed world position, within 1e12 m of the origin along each axis.
    Fixed(Position),
    /// At a point on a body, in metres in its local coordinates, within [`MAX_LOCAL`](crate::limits::MAX_LOCAL) along
    /// each axis. The field does not pull that body, is inactive while the body is disabled, and is removed when the
    /// body is destroyed.
    Carried(BodyId, Vec2),
}

impl From<Position> for FieldCenter {
    fn from(position: Position) -> Self {
        Self::Fixed(position)
    }
}

impl From<BodyId> for FieldCenter {
    /// Centres the field on the body's origin.
    fn from(body: BodyId) -> Self {
        Self::Carried(body, Vec2::ZERO)
    }
}

/// How the pull of a [`GravityField`] depends on distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum FieldLaw {
    /// The acceleration is the strength, in m³/s², divided by the square of the distance.
    InverseSquare,
    /// The acceleration is the strength, in m/s², at any distance.
    Constant,
}

/// Gravity that pulls bodies towards a point, such as a planet's centre, applied so that orbits stay stable.
///
/// Fields add to each other and to uniform gravity, obey each body's gravity scale, and wake the bodies that they
/// begin or cease to pull. A negative
/// strength pushes bodies away.
///
/// # Examples
/// ```
/// # use box2d::*;
/// let mut world = World::new(&WorldDef::new().gravity(Vec2::ZERO))?;
/// world.add_gravity_field(GravityField::inverse_square(Position::ORIGIN, 40_000.0))?;
/// assert_eq!(world.gravity_at(Position::new(100.0, 0.0)), Vec2::new(-4.0, 0.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GravityField {
    /// The point that the field pulls towards.
    pub center: FieldCenter,
    /// How the pull depends on distance.
    pub law: FieldLaw,
    /// How hard the field pulls, in the unit of its [`FieldLaw`], from -1e24 to 1e24.
    pub strength: f64,
    /// The radius inside which the pull falls linearly to zero at the centre, in metres from 0.001 to 1e12: 0.1 by
    /// default.
    pub core_radius: f64,
    /// The distance beyond which the field does not pull, in metres from 0 to 1e13. With `None`, the default, there is
    /// no limit.
    pub range: Option<f64>,
}

impl GravityField {
    /// Defines a field that pulls with `strength` / d² m/s² at d metres from `center`, which is a [`Position`] or a
    /// [`BodyId`].
    pub fn inverse_square(center: impl Into<FieldCenter>, strength: f64) -> Self {
        Self { center: center.into(), law: FieldLaw::InverseSquare, strength, core_radius: 0.1, range: None }
    }

    /// Defines a field that pulls with `strength` m/s² at any distance from `center`, which is a [`Position`] or a
    /// [`BodyId`].
    pub fn constant(center: impl Into<FieldCenter>, strength: f64) -> Self {
        Self { law: FieldLaw::Constant, ..Self::inverse_square(center, strength) }
    }

    options! {
        /// The radius inside which the pull falls linearly to zero at the centre, in metres: 0.1 by default.
        core_radius(f64);
        /// The distance beyond which the field does not pull, in metres: no limit by default.
        range(f64);
    }

    pub(crate) fn checked(self) -> Result<FieldRow> {
        let within = |name, value: f64, min: f64, max: f64| match (min..=max).contains(&value) {
            true => Ok(value),
            false => Err(invalid!("`{name}` is {value:?}, but must be from {min:?} to {max:?}")),
        };
        let (center, carrier) = match self.center {
            FieldCenter::Fixed(Position { x, y }) => {
                ([within("center", x, -1e12, 1e12)?, within("center", y, -1e12, 1e12)?], 0)
            }
            FieldCenter::Carried(body, point) => {
                let point = LOCAL.check_vec("center", point)?;
                ([point.x.into(), point.y.into()], body.to_bits())
            }
        };
        Ok(FieldRow {
            center,
            strength: within("strength", self.strength, -1e24, 1e24)?,
            core_radius: within("core_radius", self.core_radius, 1e-3, 1e12)?,
            range: self.range.map_or(Ok(f64::INFINITY), |range| within("range", range, 0.0, 1e13))?,
            inverse_square: (self.law == FieldLaw::InverseSquare).into(),
            carrier,
        })
    }

    pub(crate) fn from_row(row: &FieldRow) -> Self {
        let [x, y] = row.center;
        Self {
            center: match BodyId::from_bits(row.carrier) {
                Some(body) => FieldCenter::Carried(body, Vec2::new(x as f32, y as f32)),
                None => FieldCenter::Fixed(Position::new(x, y)),
            },
            law: if row.inverse_square != 0 { FieldLaw::InverseSquare } else { FieldLaw::Constant },
            strength: row.strength,
            core_radius: row.core_radius,
            range: Some(row.range).filter(|range| range.is_finite()),
        }
    }
}

/// # Gravity fields
impl World {
    /// Adds a gravity field, and returns its id.
    ///
    /// # Errors
    /// If a value is outside the range that [`GravityField`] or [`FieldCenter`] gives, the body that carries the field
    /// was destroyed or belongs to another world, or the world already has [`MAX_GRAVITY_FIELDS`] fields.
    pub fn add_gravity_field(&mut self, field: GravityField) -> Result<GravityFieldId> {
        let _call = log!(self, world::add_gravity_field(field));
        let row = self.check_field(field)?;
        let slots = &self.state.fields.slots;
        let index = slots.iter().position(|slot| !slot.is_live()).unwrap_or(slots.len());
        check::count("gravity fields", index + 1, MAX_GRAVITY_FIELDS)?;
        self.wake_in_field(&row);
        self.scratch.carriers = None;
        Ok(GravityFieldId(self.state.fields.insert(index, self.state.space, 0, row)))
    }

    /// Returns a copy of a gravity field's settings. To change them, use
    /// [`set_gravity_field`](Self::set_gravity_field).
    ///
    /// # Errors
    /// If the field was removed or belongs to another world.
    pub fn gravity_field(&self, id: GravityFieldId) -> Result<GravityField> {
        Ok(GravityField::from_row(&self.state.fields[self.state.fields.find(id.0, self.state.space)?]))
    }

    /// Replaces a gravity field's settings. Its id stays the same.
    ///
    /// # Errors
    /// If the field was removed or belongs to another world, or if `field` has a value or a body that
    /// [`add_gravity_field`](Self::add_gravity_field) would refuse.
    pub fn set_gravity_field(&mut self, id: GravityFieldId, field: GravityField) -> Result<()> {
        let _call = log!(self, world::set_gravity_field(id, field));
        let index = self.state.fields.find(id.0, self.state.space)?;
        let (old, new) = (self.state.fields[index], self.check_field(field)?);
        if GravityField::from_row(&old) != GravityField::from_row(&new) {
            self.wake_in_field(&old);
            self.wake_in_field(&new);
        }
        self.state.fields[index] = new;
        self.scratch.carriers = None;
        Ok(())
    }

    /// Removes a gravity field.
    ///
    /// # Errors
    /// If the field was already removed or belongs to another world.
    pub fn remove_gravity_field(&mut self, id: GravityFieldId) -> Result<()> {
        let _call = log!(self, world::remove_gravity_field(id));
        let index = self.state.fields.find(id.0, self.state.space)?;
        let row = self.state.fields[index];
        self.wake_in_field(&row);
        self.state.fields.remove(index);
        Ok(())
    }

    /// Iterates over all gravity fields with their ids, in the order of the ids.
    pub fn gravity_fields(&self) -> impl Iterator<Item = (GravityFieldId, GravityField)> {
        self.state.fields.live().map(|slot| (GravityFieldId(slot.key()), GravityField::from_row(&slot.data)))
    }

    /// The total gravitational acceleration at `position`, from uniform gravity and all fields, in m/s².
    ///
    /// # Panics
    /// If `position` is not finite.
    #[track_caller]
    pub fn gravity_at(&self, position: Position) -> Vec2 {
        let position = check::expect_point("position", position);
        let mut fields = Vec::new();
        self.place_gravity_fields(&mut fields);
        self.gravity() + raw::sample_gravity(&fields, position)
    }

    /// The fields that are acting, where they now are.
    pub(crate) fn place_gravity_fields(&self, placed: &mut Vec<c::b2xGravityField>) {
        placed.clear();
        placed.extend(self.state.fields.live().filter_map(|slot| self.place_field(&slot.data)));
    }

    /// `None` while its carrier is disabled.
    pub(super) fn place_field(&self, row: &FieldRow) -> Option<c::b2xGravityField> {
        let field = GravityField::from_row(row);
        let (center, velocity, carrier) = match field.center {
            FieldCenter::Fixed(center) => (center, Vec2::ZERO, c::B2_NULL_INDEX),
            FieldCenter::Carried(id, point) => {
                let body = self.body(id).ok().filter(|body| body.is_enabled())?;
                (body.world_point(point), body.velocity_at_local(point), id.0.index() as i32)
            }
        };
        Some(c::b2xGravityField {
            x: center.x,
            y: center.y,
            strength: field.strength,
            coreRadius: field.core_radius,
            range: row.range,
            // A carrier that has blown up must not take every other body with it.
            velocity: check::REACH.check_vec("velocity", velocity).unwrap_or_default().raw(),
            carrier,
            inverseSquare: field.law == FieldLaw::InverseSquare,
        })
    }

    fn check_field(&self, field: GravityField) -> Result<FieldRow> {
        if let FieldCenter::Carried(body, _) = field.center {
            self.body(body)?;
        }
        field.checked()
    }
}
