//! The traits of `serde` for plain values and geometry. `store` adds them for definitions and scenes.

use crate::base::stored::expose;
use crate::base::{
    Aabb, BodyId, ChainId, Filter, GravityFieldId, JointId, MassData, Material, MotionLocks, Position, Rotation,
    ShapeId, Transform, Vec2, WaterId, WorldTransform,
};
use crate::geometry::{Capsule, ChainSegment, Circle, Geometry, Polygon, Segment};

expose!(Vec2, Position, Rotation, Transform, WorldTransform, Aabb, MassData, MotionLocks, Material, Filter);
expose!(BodyId, ShapeId, ChainId, GravityFieldId, WaterId, JointId<K> where K);
expose!(Geometry, Circle, Capsule, Segment, Polygon, ChainSegment);
