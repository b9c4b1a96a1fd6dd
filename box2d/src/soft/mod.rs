//! What a game sees of soft bodies. The world keeps their parts, and the step solves them.

mod build;
mod def;
mod outline;

pub use def::SoftBodyDef;

use crate::base::{BodyId, Error, FilterJoint, JointId, Position, Result, Vec2, check::LOCAL};
use crate::game::level::triangulate;
use crate::raw::{SoftBodyRow, SoftPointRow};
use crate::world::{FilterJointDef, SoftBodyEvent, World};

/// A balloon, a jelly, a rope or a cloth. Needs the feature `soft-bodies`.
///
/// This value is a handle that never changes. All the changing state is in the world, and [`World::step`] moves it.
///
/// It is made of ordinary bodies: one for each of its [`points`](Self::points), and for a balloon or a jelly a
/// [`core`](Self::core). Queries and events name those. To disable one of them disables all, and to
/// destroy one has the next step destroy the rest.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// world.spawn(&BodyDef::fixed(), &ShapeDef::new(), Polygon::from_half_extents(20.0, 0.5)?)?;
/// let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(Vec2::from);
/// let jelly = SoftBody::new(&mut world, &SoftBodyDef::jelly(&square).spacing(0.2).position(Position::new(0.0, 3.0)))?;
/// (0..300).for_each(|_| world.step(1.0 / 60.0, 4));
/// assert!(jelly.outline(&world)?.iter().all(|point| (0.5..1.55).contains(&point.y)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoftBody {
    first: BodyId,
}

impl SoftBody {
    /// Creates a soft body.
    ///
    /// # Errors
    /// If a value in `def` is outside the range that [`SoftBodyDef`] gives, if its outline crosses itself or has over
    /// [`MAX_SOFT_POINTS`](crate::limits::MAX_SOFT_POINTS), if the world has no room for its parts, or if the world has
    /// [upstream's step](crate::WorldDef::upstream_step). The world is unchanged then.
    pub fn new(world: &mut World, def: &SoftBodyDef) -> Result<Self> {
        Ok(Self { first: build::build(world, def)? })
    }

    /// The soft body that `body` is a point or the core of, as in a hit or after loading a scene.
    pub fn of(world: &World, body: BodyId) -> Option<Self> {
        world.body(body).ok()?;
        Some(Self { first: BodyId::from_bits(world.state.soft_row(body)?.first)? })
    }

    /// Iterates over all the soft bodies of a world.
    pub fn all(world: &World) -> impl Iterator<Item = Self> {
        world.state.soft_bodies.rows.iter().filter_map(|row| Some(Self { first: BodyId::from_bits(row.first)? }))
    }

    /// Destroys it, with its pins and the joints to its parts.
    ///
    /// # Errors
    /// If it was destroyed or belongs to another world.
    pub fn destroy(&self, world: &mut World) -> Result<()> {
        world.state.soft_parts_of(self.row(world)?).into_iter().try_for_each(|part| world.destroy_body(part))
    }

    /// Where its points are, in the order of the definition. Its surface is half its thickness further out.
    ///
    /// # Errors
    /// If it was destroyed or belongs to another world.
    pub fn outline(&self, world: &World) -> Result<Vec<Position>> {
        self.interpolated(world, 1.0)
    }

    /// The outline to draw, at `alpha` from 0 to 1 through the last step, as [`Body::interpolated`](crate::Body::interpolated) gives it.
    ///
    /// # Errors
    /// If it was destroyed or belongs to another world.
    pub fn interpolated(&self, world: &World, alpha: f32) -> Result<Vec<Position>> {
        self.rows(world)?.map(|(body, _)| Ok(world.body(body)?.interpolated(alpha).position)).collect()
    }

    /// Triangles that fill a balloon or a jelly, as indices into its outline. They stay the same until it bursts, so ask
    /// once. A rope or a cloth has none.
    ///
    /// # Errors
    /// If it was destroyed or belongs to another world, or a scene has given it a form that crosses itself.
    pub fn triangles(&self, world: &World) -> Result<Vec<[u32; 3]>> {
        if self.core(world)?.is_none() {
            return Ok(Vec::new());
        }
        triangulate(&self.rows(world)?.map(|(_, row)| Vec2::from(row.form)).collect::<Vec<_>>())
    }

    /// The edges that have not torn, as pairs of indices into its outline.
    ///
    /// # Errors
    /// If it was destroyed or belongs to another world.
    pub fn edges(&self, world: &World) -> Result<Vec<[u32; 2]>> {
        let count = self.row(world)?.count;
        let whole = (0..).zip(self.rows(world)?).filter(|(_, (_, row))| !row.is_open());
        Ok(whole.map(|(index, _)| [index, (index + 1) % count]).collect())
    }

    /// The body of each point, in the order of the outline. The solver turns them, so give them only forces and impulses.
    ///
    /// # Errors
    /// If it was destroyed or belongs to another world.
    pub fn points(&self, world: &World) -> Result<Vec<BodyId>> {
        Ok(self.rows(world)?.map(|(body, _)| body).collect())
    }

    /// The body inside a balloon or a jelly, which has half its mass and no shape. It starts with the definition's position
    /// and rotation. Push it, teleport it, or join it to other bodies. A rope, a cloth and whatever has burst have none.
    ///
    /// # Errors
    /// If it was destroyed or belongs to another world.
    pub fn core(&self, world: &World) -> Result<Option<BodyId>> {
        Ok(BodyId::from_bits(self.row(world)?.core))
    }

    /// Holds the point with this index to `holder`, at the place where it is now. It takes the place of any earlier pin of
    /// that point. To let go, destroy the joint that this returns.
    ///
    /// # Errors
    /// If the soft body or `holder` was destroyed or belongs to another world, if there is no such point, if `holder` is
    /// one of its own parts or is over [`MAX_LOCAL`](crate::limits::MAX_LOCAL) away, or if the world has no room for a joint.
    pub fn pin(&self, world: &mut World, point: usize, holder: BodyId) -> Result<JointId<FilterJoint>> {
        let count = self.row(world)?.count;
        let found = self.rows(world)?.nth(point).map(|(body, row)| (body, JointId::<FilterJoint>::from_bits(row.pin)));
        let (body, old) = found.ok_or_else(|| invalid!("`point` is {point}, but there are {count}, counted from 0"))?;
        let anchor = world.body(holder)?.local_point(world.body(body)?.position());
        LOCAL.check_vec("anchor", anchor)?;
        if Self::of(world, holder) == Some(*self) {
            return Err(invalid!("a soft body cannot be pinned to itself"));
        }
        let pin = world.create_joint(&FilterJointDef::new(body, holder).collide_connected(true))?;
        if let Some(old) = old.filter(|&old| world.joint(old).is_ok()) {
            world.destroy_joint(old)?;
        }
        world.pin_soft_point(pin, anchor)?;
        Ok(pin)
    }

    fn row<'a>(&self, world: &'a World) -> Result<&'a SoftBodyRow> {
        let row = world.body(self.first).map(|_| world.state.soft_row(self.first));
        match row {
            Ok(Some(row)) if row.first == self.first.to_bits() => Ok(row),
            Err(Error::ForeignId(_)) => Err(Error::ForeignId("soft body")),
            _ => Err(Error::StaleId("soft body")),
        }
    }

    fn rows<'a>(&self, world: &'a World) -> Result<impl Iterator<Item = (BodyId, &'a SoftPointRow)> + use<'a>> {
        Ok(world.state.soft_points_of(self.row(world)?))
    }
}

impl SoftBodyEvent {
    /// The soft body that it happened to. Needs the feature `soft-bodies`.
    pub fn soft_body(&self) -> SoftBody {
        SoftBody { first: self.first }
    }
}
