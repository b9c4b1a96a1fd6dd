//! Works out which body a collider belongs to, and where it is on that body.

use super::poses::checked_pose;
use crate::components::{Collider, FollowScale, Outline};
use crate::hierarchy::{Layer, Tree, stack};
use crate::{digest::Digest, physics::Physics, systems::Any};
use bevy_ecs::{entity_disabling::Disabled, prelude::*, system::SystemParam};
use bevy_math::{DVec2, Vec2};
use box2d::{BodyId, ChainDef, Error, Geometry, Water, WorldTransform};

pub(super) struct Site {
    pub host: Host,
    /// What takes the geometry to the body's frame: a scale and then a move, for each level.
    stages: Vec<(Vec2, box2d::Transform)>,
}

pub(super) enum Host {
    Body(BodyId),
    /// It has no body above it, and gets a fixed one here.
    Ground {
        global: Layer,
        base: DVec2,
        is_enabled: bool,
    },
}

#[derive(SystemParam)]
pub(super) struct SiteFinder<'w, 's> {
    tree: Tree<'w, 's>,
    scaled: Query<'w, 's, (), (With<FollowScale>, Any)>,
    disabled: Query<'w, 's, (), With<Disabled>>,
}

impl SiteFinder<'_, '_> {
    /// Where an entity's collider belongs, if anywhere.
    pub fn site_of(&self, physics: &Physics, entity: Entity, collider: &Collider) -> Result<Option<Site>, Error> {
        let (tree, is_enabled) = (&self.tree, !self.disabled.contains(entity));
        let is_water = matches!(*collider.outline, Outline::Water(_));
        if is_water && !is_enabled {
            return Ok(None);
        }
        let owner = tree.lineage(entity).find(|entity| physics.links.bodies.contains_key(entity) && !is_water);
        let host = match owner.map(|owner| (physics.body_of(owner), self.disabled.contains(owner))) {
            // On a disabled body it is out of the simulation already, and keeps what the game has set on it.
            Some((Some(body), is_parked)) if is_enabled || is_parked => Host::Body(body.id()),
            Some(_) => return Ok(None),
            None => {
                let layers = tree.layers(tree.lineage(entity))?;
                let (global, base) = (stack(&layers), stack(layers.get(1..).unwrap_or_default()).translation);
                checked_pose(physics.position_at(global.translation), global.turn)?;
                Host::Ground { global, base, is_enabled }
            }
        };

        let owner = owner.unwrap_or(entity);
        let mut layers = tree.layers(tree.lineage(entity).take_while(|&it| it != owner))?;
        if collider.ignores_scale && !tree.lineage(entity).any(|it| self.scaled.contains(it)) {
            layers = vec![Layer { scale: Vec2::ONE, ..stack(&layers) }];
        } else {
            layers.extend(stretch_of(tree.layers(tree.lineage(owner))?));
        }
        let meters = |pixels: DVec2| pixels.as_vec2() / physics.pixels_per_meter();
        let stages = layers.iter().map(|it| (it.scale, box2d::Transform::new(meters(it.translation), it.turn)));
        let stages = stages.filter(|&stage| stage != (Vec2::ONE, box2d::Transform::IDENTITY)).collect();
        Ok(Some(Site { host, stages }))
    }
}

/// What is left of a body's global transform once its pose is taken away.
fn stretch_of(mut layers: Vec<Layer>) -> Vec<Layer> {
    let global = stack(&layers);
    let is_even = |layer: &Layer| layer.scale.x.abs() == layer.scale.y.abs();
    if layers.iter().skip(1).all(is_even) {
        return vec![Layer { scale: global.scale, ..Layer::IDENTITY }];
    }
    // Turned under a parent that is stretched along one axis, it is sheared.
    layers.iter_mut().for_each(|layer| layer.translation = DVec2::ZERO);
    layers.push(Layer { turn: global.turn.inverse(), ..Layer::IDENTITY });
    layers
}

impl Site {
    pub fn digest(&self) -> Digest {
        let add = |digest: Digest, (scale, frame): &(Vec2, box2d::Transform)| {
            digest.vector(*scale).vector(frame.translation).vector(frame.rotation.x_axis())
        };
        self.stages.iter().fold(Digest::default(), add)
    }

    /// Whether a refusal of the placed geometry only means that a sprite grows from nothing, or shrinks to it.
    pub fn is_shrunk(&self) -> bool {
        self.stages.iter().map(|(scale, _)| scale.abs().min_element()).product::<f32>() < 0.1
    }

    pub fn place(&self, parts: &[Geometry]) -> Result<Vec<Geometry>, Error> {
        let place = |&part| {
            self.stages.iter().try_fold(part, |part: Geometry, &(scale, frame)| part.scaled(scale)?.transformed(frame))
        };
        let placed = parts.iter().map(place);
        if self.is_shrunk() { Ok(placed.flatten().collect()) } else { placed.collect() }
    }

    /// `pose` is that of the collider's own body.
    pub fn place_water(&self, pieces: &[Water], pose: WorldTransform) -> Result<Vec<Water>, Error> {
        let mut placed = Vec::new();
        for &(mut water) in pieces {
            let offset = box2d::Vec2::new(water.position.x as f32, water.position.y as f32);
            let local =
                Geometry::from(water.outline).transformed(box2d::Transform::new(offset, box2d::Rotation::IDENTITY))?;
            let turned =
                self.place(&[local])?.pop().map(|it| it.transformed(box2d::Transform::new(Vec2::ZERO, pose.rotation)));
            if let Some(Geometry::Polygon(outline)) = turned.transpose()? {
                (water.position, water.outline) = (pose.position, outline);
                placed.push(water);
            }
        }
        placed.iter().try_for_each(Water::check).map(|()| placed)
    }

    pub fn place_chain(&self, def: ChainDef) -> ChainDef {
        self.stages.iter().fold(def, |def, &(scale, frame)| def.scaled(scale).transformed(frame))
    }
}
