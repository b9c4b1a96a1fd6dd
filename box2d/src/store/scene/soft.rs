//! Soft bodies as a scene holds them. Their parts are among its bodies and joints.

use super::data::Reference;
use crate::base::check::LOCAL;
use crate::base::limits::MAX_BODIES;
use crate::base::stored::record::record;
use crate::base::{BodyId, JointId, Result, Vec2};
use crate::raw::SoftBodyRow;
use crate::world::{SoftParts, SoftPoint, SoftSettings, World};

record! {
    SoftBody {
        core: Option<Reference>, jelly: bool, mass: f32, hertz: f32, damping_ratio: f32, thickness: f32,
        elastic_limit: Option<f32>, tear_force: Option<f32>, points: Vec<Point>
    }
    const MOST: usize = MAX_BODIES;
}

record! {
    Point { body: Option<Reference>, form: Vec2, dent: Vec2, open: bool, pin: Option<Reference>, anchor: Vec2 }
}

/// The indices of a soft body's parts in its scene.
pub struct Places {
    pub core: Option<usize>,
    /// Each point's body and pin.
    pub points: Vec<(usize, Option<usize>)>,
}

impl SoftBody {
    /// `None` if a part of it is not being saved.
    pub fn of(
        world: &World,
        row: &SoftBodyRow,
        body: impl Fn(BodyId) -> Option<Reference>,
        joint: impl Fn(JointId) -> Option<Reference>,
    ) -> Option<Self> {
        let points = world.state.soft_points_of(row).map(|(id, point)| {
            let pin = JointId::from_bits(point.pin).and_then(&joint);
            let anchor = if pin.is_some() { point.pin_anchor.into() } else { Vec2::ZERO };
            let (form, dent) = (point.form.into(), point.dent.into());
            Some(Point { body: Some(body(id)?), form, dent, open: point.is_open(), pin, anchor })
        });
        let points = points.collect::<Option<_>>()?;
        let core = BodyId::from_bits(row.core).map_or(Some(None), |core| body(core).map(Some))?;
        let SoftSettings { is_jelly, mass, hertz, damping_ratio, thickness, elastic_limit, tear_force } =
            SoftSettings::of(row);
        Some(Self { core, jelly: is_jelly, mass, hertz, damping_ratio, thickness, elastic_limit, tear_force, points })
    }

    fn settings(&self) -> SoftSettings {
        let Self { jelly, mass, hertz, damping_ratio, thickness, elastic_limit, tear_force, .. } = *self;
        SoftSettings { is_jelly: jelly, mass, hertz, damping_ratio, thickness, elastic_limit, tear_force }
    }

    pub fn check(&self) -> Result<()> {
        self.settings().check(self.core.is_some(), &Vec::from_iter(self.points.iter().map(|it| (it.form, it.open))))?;
        self.points
            .iter()
            .try_for_each(|it| LOCAL.check_vec("dent", it.dent).and(LOCAL.check_vec("anchor", it.anchor)).map(drop))
    }

    pub fn load(&self, world: &mut World, places: &Places, bodies: &[BodyId], joints: &[JointId]) -> Result<()> {
        let points = self.points.iter().zip(&places.points);
        let part = |(point, &(body, _)): (&Point, _)| SoftPoint {
            body: bodies[body],
            form: point.form,
            dent: point.dent,
            is_open: point.open,
        };
        let core = places.core.map(|core| bodies[core]);
        world.join_soft_parts(&SoftParts {
            core,
            points: points.clone().map(part).collect(),
            settings: self.settings(),
        })?;
        for (point, &(_, pin)) in points {
            if let Some(pin) = pin {
                world.pin_soft_point(world.downcast_joint(joints[pin])?, point.anchor)?;
            }
        }
        Ok(())
    }
}
