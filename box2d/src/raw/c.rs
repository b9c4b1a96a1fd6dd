//! The engine's plain structs and constants that the layers above fill in or read. None is a function.

pub use box2d_sys::{
    B2_DEFAULT_MASK_BITS, B2_HUGE, B2_LINEAR_SLOP, B2_NULL_INDEX, B2_PI, B2X_CHARACTER, B2X_HEAP_BOUNCE,
    B2X_LIGHT_SPEED, B2X_SANE_SPEED, b2_toiStateHit, b2_toiStateOverlapped, b2_toiStateSeparated, b2BodyDef, b2BodyId,
    b2BodyMoveEvent, b2Capacity, b2Capsule, b2CastOutput, b2ChainId, b2ChainSegment, b2Circle, b2CollisionPlane,
    b2ContactData, b2ContactId, b2DistanceJointDef, b2ExplosionDef, b2FilterJointDef, b2JointDef, b2JointId,
    b2LocalManifold, b2LocalManifoldPoint, b2MotorJointDef, b2Plane, b2Polygon, b2PrismaticJointDef, b2QueryFilter,
    b2RevoluteJointDef, b2Segment, b2ShapeCastInput, b2ShapeCastPairInput, b2ShapeDef, b2ShapeId, b2ShapeProxy,
    b2SurfaceMaterial, b2Sweep, b2TOIInput, b2TOIOutput, b2TreeStats, b2Vec2, b2WeldJointDef, b2WheelJointDef,
    b2WorldCastOutput, b2WorldId, b2WorldTransform, b2xBounce, b2xFlight, b2xGap, b2xGapPoint, b2xGravityField,
    b2xObstacle, b2xPair, b2xPart, b2xRestingQuery, b2xSlowBody, b2xTravel, b2xWater, b2xWay,
};

pub use box2d_sys::{
    B2X_LINKAGE, B2X_LOOSE, B2X_LOWER_IMPULSE, B2X_MACHINE, B2X_MAIN_IMPULSE, B2X_MOTOR_IMPULSE, B2X_NET,
    B2X_RIGID_DAMPING, B2X_RIGID_HERTZ, B2X_UPPER_IMPULSE, b2Rot, b2xContactImpulses, b2xFreedom, b2xJointOutcome,
    b2xLinkBody, b2xLinkContact, b2xLinkJoint,
};
