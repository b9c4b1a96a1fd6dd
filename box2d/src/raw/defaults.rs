//! The engine's default definitions.

macro_rules! defaults {
    ($($name:ident -> $type:ident = $call:ident;)*) => {$(
        #[inline]
        pub fn $name() -> box2d_sys::$type {
            // SAFETY: the call takes nothing and touches no world.
            unsafe { box2d_sys::$call() }
        }
    )*};
}
defaults! {
    world -> b2WorldDef = b2DefaultWorldDef;
    body -> b2BodyDef = b2DefaultBodyDef;
    shape -> b2ShapeDef = b2DefaultShapeDef;
    chain -> b2ChainDef = b2DefaultChainDef;
    debug_draw -> b2DebugDraw = b2DefaultDebugDraw;
    distance_joint -> b2DistanceJointDef = b2DefaultDistanceJointDef;
    filter_joint -> b2FilterJointDef = b2DefaultFilterJointDef;
    motor_joint -> b2MotorJointDef = b2DefaultMotorJointDef;
    prismatic_joint -> b2PrismaticJointDef = b2DefaultPrismaticJointDef;
    revolute_joint -> b2RevoluteJointDef = b2DefaultRevoluteJointDef;
    weld_joint -> b2WeldJointDef = b2DefaultWeldJointDef;
    wheel_joint -> b2WheelJointDef = b2DefaultWheelJointDef;
}
