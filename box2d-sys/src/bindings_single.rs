pub const B2_NULL_INDEX: i32 = -1;
pub const B2_HASH_INIT: u32 = 5381;
pub const B2_MAX_POLYGON_VERTICES: u32 = 8;
pub const B2_MAX_WORKERS: u32 = 32;
pub const B2_MAX_TASKS: u32 = 256;
pub const B2_GRAPH_COLOR_COUNT: u32 = 24;
pub const B2_NAME_LENGTH: u32 = 10;
pub const B2X_LOCKS: u32 = 7;
pub const B2X_IS_FAST: u32 = 8;
pub const B2X_IS_BULLET: u32 = 16;
pub const B2X_IS_SPEED_CAPPED: u32 = 32;
pub const B2X_HAD_IMPACT: u32 = 64;
pub const B2X_FAST_ROTATION: u32 = 128;
pub const B2X_HAS_GROWN: u32 = 256;
pub const B2X_IS_DYNAMIC: u32 = 512;
pub const B2X_STALE_MASS: u32 = 1024;
pub const B2X_MAY_SLEEP: u32 = 2048;
pub const B2X_RECYCLES_CONTACTS: u32 = 4096;
pub const B2X_TOUCHING: u32 = 1;
pub const B2X_HAS_HIT: u32 = 2;
pub const B2X_CONTACT_EVENTS: u32 = 4;
pub const B2X_IS_RECYCLED: u32 = 8;
pub const B2X_STEP_TOUCHING: u32 = 65536;
pub const B2X_STEP_HIT_EVENTS: u32 = 1048576;
pub const B2X_STEP_PRE_SOLVE: u32 = 2097152;
pub const B2X_STEP_IS_MEASURED: u32 = 4194304;
pub const B2X_IS_DELICATE: u32 = 16777216;
pub const B2X_WANTS_EVENTS: u32 = 33554432;
pub const B2X_WAS_HIT: u32 = 67108864;
pub const B2X_IS_HIT: u32 = 134217728;
pub const B2X_PUTS_OFF_TURN: u32 = 65536;
pub const B2X_SPINS_FREELY: u32 = 262144;
pub const B2X_HAS_LONG_WAY: u32 = 524288;
pub const B2X_IS_IN_HEAP: u32 = 131072;
pub const B2X_IS_PULLED: u32 = 1048576;
pub const B2X_DRIFTS: u32 = 2097152;
pub const B2X_HEAP_BOUNCE: f64 = 1.0;
pub const B2X_UNSORTED: u32 = 0;
pub const B2X_LOOSE: u32 = 1;
pub const B2X_MACHINE: u32 = 2;
pub const B2X_LINKAGE: u32 = 3;
pub const B2X_NET: u32 = 4;
pub const B2X_RIGID_HERTZ: f64 = 60.0;
pub const B2X_RIGID_DAMPING: f64 = 2.0;
pub const B2X_MAIN_IMPULSE: u32 = 0;
pub const B2X_MOTOR_IMPULSE: u32 = 1;
pub const B2X_LOWER_IMPULSE: u32 = 2;
pub const B2X_UPPER_IMPULSE: u32 = 3;
pub const B2X_MAX_CONTACTS: u32 = 4194304;
pub const B2X_LIGHT_SPEED: f64 = 300000000.0;
pub const B2X_SANE_SPEED: f64 = 400.0;
pub const B2X_LEAST_DRIFT: f64 = 1.0;
pub const B2X_LEAST_REACH: f64 = 0.1;
pub const B2X_CHARACTER: u32 = 1;
pub const B2X_AWAKE_SET: u32 = 2;
pub const B2X_WORLD: u32 = 0;
pub const B2X_SETS: u32 = 1;
pub const B2X_ISLANDS: u32 = 2;
pub const B2X_BODIES: u32 = 3;
pub const B2X_SHAPES: u32 = 4;
pub const B2X_CONTACTS: u32 = 5;
pub const B2X_JOINTS: u32 = 6;
pub const B2X_CHAINS: u32 = 7;
pub const B2X_SENSORS: u32 = 8;
pub const B2X_NODES: u32 = 9;
pub const B2X_FREE_IDS: u32 = 12;
pub const B2X_TABLE_COUNT: u32 = 19;
pub type b2AllocFcn = ::core::option::Option<
    unsafe extern "C" fn(
        size: usize,
        alignment: ::core::ffi::c_int,
    ) -> *mut ::core::ffi::c_void,
>;
pub type b2FreeFcn = ::core::option::Option<
    unsafe extern "C" fn(mem: *mut ::core::ffi::c_void, size: usize),
>;
pub type b2AssertFcn = ::core::option::Option<
    unsafe extern "C" fn(
        condition: *const ::core::ffi::c_char,
        fileName: *const ::core::ffi::c_char,
        lineNumber: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int,
>;
pub type b2LogFcn = ::core::option::Option<
    unsafe extern "C" fn(message: *const ::core::ffi::c_char),
>;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Version {
    pub major: ::core::ffi::c_int,
    pub minor: ::core::ffi::c_int,
    pub revision: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Vec2 {
    pub x: f32,
    pub y: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2CosSin {
    pub cosine: f32,
    pub sine: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Rot {
    pub c: f32,
    pub s: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Transform {
    pub p: b2Vec2,
    pub q: b2Rot,
}
pub type b2Pos = b2Vec2;
pub type b2WorldTransform = b2Transform;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Mat22 {
    pub cx: b2Vec2,
    pub cy: b2Vec2,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2AABB {
    pub lowerBound: b2Vec2,
    pub upperBound: b2Vec2,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Plane {
    pub normal: b2Vec2,
    pub offset: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2RayCastInput {
    pub origin: b2Vec2,
    pub translation: b2Vec2,
    pub maxFraction: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ShapeProxy {
    pub points: [b2Vec2; 8usize],
    pub count: ::core::ffi::c_int,
    pub radius: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ShapeCastInput {
    pub proxy: b2ShapeProxy,
    pub translation: b2Vec2,
    pub maxFraction: f32,
    pub canEncroach: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2CastOutput {
    pub normal: b2Vec2,
    pub point: b2Vec2,
    pub fraction: f32,
    pub iterations: ::core::ffi::c_int,
    pub hit: bool,
}
pub type b2WorldCastOutput = b2CastOutput;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2MassData {
    pub mass: f32,
    pub center: b2Vec2,
    pub rotationalInertia: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Circle {
    pub center: b2Vec2,
    pub radius: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Capsule {
    pub center1: b2Vec2,
    pub center2: b2Vec2,
    pub radius: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Polygon {
    pub vertices: [b2Vec2; 8usize],
    pub normals: [b2Vec2; 8usize],
    pub centroid: b2Vec2,
    pub radius: f32,
    pub count: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Segment {
    pub point1: b2Vec2,
    pub point2: b2Vec2,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ChainSegment {
    pub ghost1: b2Vec2,
    pub segment: b2Segment,
    pub ghost2: b2Vec2,
    pub chainId: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Hull {
    pub points: [b2Vec2; 8usize],
    pub count: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2SegmentDistanceResult {
    pub closest1: b2Vec2,
    pub closest2: b2Vec2,
    pub fraction1: f32,
    pub fraction2: f32,
    pub distanceSquared: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2SimplexCache {
    pub count: u16,
    pub indexA: [u8; 3usize],
    pub indexB: [u8; 3usize],
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2DistanceInput {
    pub proxyA: b2ShapeProxy,
    pub proxyB: b2ShapeProxy,
    pub transform: b2Transform,
    pub useRadii: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2DistanceOutput {
    pub pointA: b2Vec2,
    pub pointB: b2Vec2,
    pub normal: b2Vec2,
    pub distance: f32,
    pub iterations: ::core::ffi::c_int,
    pub simplexCount: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2SimplexVertex {
    pub wA: b2Vec2,
    pub wB: b2Vec2,
    pub w: b2Vec2,
    pub a: f32,
    pub indexA: ::core::ffi::c_int,
    pub indexB: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Simplex {
    pub v1: b2SimplexVertex,
    pub v2: b2SimplexVertex,
    pub v3: b2SimplexVertex,
    pub count: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ShapeCastPairInput {
    pub proxyA: b2ShapeProxy,
    pub proxyB: b2ShapeProxy,
    pub transform: b2Transform,
    pub translationB: b2Vec2,
    pub maxFraction: f32,
    pub canEncroach: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Sweep {
    pub localCenter: b2Vec2,
    pub c1: b2Vec2,
    pub c2: b2Vec2,
    pub q1: b2Rot,
    pub q2: b2Rot,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2TOIInput {
    pub proxyA: b2ShapeProxy,
    pub proxyB: b2ShapeProxy,
    pub sweepA: b2Sweep,
    pub sweepB: b2Sweep,
    pub maxFraction: f32,
}
pub const b2_toiStateUnknown: b2TOIState = 0;
pub const b2_toiStateFailed: b2TOIState = 1;
pub const b2_toiStateOverlapped: b2TOIState = 2;
pub const b2_toiStateHit: b2TOIState = 3;
pub const b2_toiStateSeparated: b2TOIState = 4;
pub type b2TOIState = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2TOIOutput {
    pub state: b2TOIState,
    pub point: b2Vec2,
    pub normal: b2Vec2,
    pub fraction: f32,
}
impl Default for b2TOIOutput {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ManifoldPoint {
    pub anchorA: b2Vec2,
    pub anchorB: b2Vec2,
    pub separation: f32,
    pub baseSeparation: f32,
    pub normalImpulse: f32,
    pub tangentImpulse: f32,
    pub totalNormalImpulse: f32,
    pub normalVelocity: f32,
    pub id: u16,
    pub persisted: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Manifold {
    pub normal: b2Vec2,
    pub rollingImpulse: f32,
    pub points: [b2ManifoldPoint; 2usize],
    pub pointCount: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2LocalManifoldPoint {
    pub point: b2Vec2,
    pub separation: f32,
    pub id: u16,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2LocalManifold {
    pub normal: b2Vec2,
    pub points: [b2LocalManifoldPoint; 2usize],
    pub pointCount: ::core::ffi::c_int,
}
pub const b2_allocatedNode: b2TreeNodeFlags = 1;
pub const b2_enlargedNode: b2TreeNodeFlags = 2;
pub const b2_leafNode: b2TreeNodeFlags = 4;
pub type b2TreeNodeFlags = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2TreeNodeChildren {
    pub child1: ::core::ffi::c_int,
    pub child2: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct b2TreeNode {
    pub aabb: b2AABB,
    pub categoryBits: u64,
    pub __bindgen_anon_1: b2TreeNode__bindgen_ty_1,
    pub __bindgen_anon_2: b2TreeNode__bindgen_ty_2,
    pub height: u16,
    pub flags: u16,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union b2TreeNode__bindgen_ty_1 {
    pub children: b2TreeNodeChildren,
    pub userData: u64,
}
impl Default for b2TreeNode__bindgen_ty_1 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union b2TreeNode__bindgen_ty_2 {
    pub parent: i32,
    pub next: i32,
}
impl Default for b2TreeNode__bindgen_ty_2 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
impl Default for b2TreeNode {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2DynamicTree {
    pub nodes: *mut b2TreeNode,
    pub root: i32,
    pub nodeCount: i32,
    pub nodeCapacity: i32,
    pub freeList: i32,
    pub proxyCount: i32,
    pub leafIndices: *mut i32,
    pub leafBoxes: *mut b2AABB,
    pub leafCenters: *mut b2Vec2,
    pub binIndices: *mut i32,
    pub rebuildCapacity: i32,
}
impl Default for b2DynamicTree {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2TreeStats {
    pub nodeVisits: ::core::ffi::c_int,
    pub leafVisits: ::core::ffi::c_int,
}
pub type b2TreeQueryCallbackFcn = ::core::option::Option<
    unsafe extern "C" fn(
        proxyId: ::core::ffi::c_int,
        userData: u64,
        context: *mut ::core::ffi::c_void,
    ) -> bool,
>;
pub type b2TreeRayCastCallbackFcn = ::core::option::Option<
    unsafe extern "C" fn(
        input: *const b2RayCastInput,
        proxyId: ::core::ffi::c_int,
        userData: u64,
        context: *mut ::core::ffi::c_void,
    ) -> f32,
>;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2BoxCastInput {
    pub box_: b2AABB,
    pub translation: b2Vec2,
    pub maxFraction: f32,
}
pub type b2TreeBoxCastCallbackFcn = ::core::option::Option<
    unsafe extern "C" fn(
        input: *const b2BoxCastInput,
        proxyId: ::core::ffi::c_int,
        userData: u64,
        context: *mut ::core::ffi::c_void,
    ) -> f32,
>;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2PlaneResult {
    pub plane: b2Plane,
    pub point: b2Vec2,
    pub hit: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2CollisionPlane {
    pub plane: b2Plane,
    pub pushLimit: f32,
    pub push: f32,
    pub clipVelocity: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2PlaneSolverResult {
    pub translation: b2Vec2,
    pub iterationCount: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2WorldId {
    pub index1: u16,
    pub generation: u16,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2BodyId {
    pub index1: i32,
    pub world0: u16,
    pub generation: u16,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ShapeId {
    pub index1: i32,
    pub world0: u16,
    pub generation: u16,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ChainId {
    pub index1: i32,
    pub world0: u16,
    pub generation: u16,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2JointId {
    pub index1: i32,
    pub world0: u16,
    pub generation: u16,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ContactId {
    pub index1: i32,
    pub world0: u16,
    pub padding: i16,
    pub generation: u32,
}
pub type b2TaskCallback = ::core::option::Option<
    unsafe extern "C" fn(taskContext: *mut ::core::ffi::c_void),
>;
pub type b2EnqueueTaskCallback = ::core::option::Option<
    unsafe extern "C" fn(
        task: b2TaskCallback,
        taskContext: *mut ::core::ffi::c_void,
        userContext: *mut ::core::ffi::c_void,
    ) -> *mut ::core::ffi::c_void,
>;
pub type b2FinishTaskCallback = ::core::option::Option<
    unsafe extern "C" fn(
        userTask: *mut ::core::ffi::c_void,
        userContext: *mut ::core::ffi::c_void,
    ),
>;
pub type b2FrictionCallback = ::core::option::Option<
    unsafe extern "C" fn(
        frictionA: f32,
        userMaterialIdA: u64,
        frictionB: f32,
        userMaterialIdB: u64,
    ) -> f32,
>;
pub type b2RestitutionCallback = ::core::option::Option<
    unsafe extern "C" fn(
        restitutionA: f32,
        userMaterialIdA: u64,
        restitutionB: f32,
        userMaterialIdB: u64,
    ) -> f32,
>;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2RayResult {
    pub shapeId: b2ShapeId,
    pub point: b2Pos,
    pub normal: b2Vec2,
    pub fraction: f32,
    pub nodeVisits: ::core::ffi::c_int,
    pub leafVisits: ::core::ffi::c_int,
    pub hit: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Capacity {
    pub staticShapeCount: ::core::ffi::c_int,
    pub dynamicShapeCount: ::core::ffi::c_int,
    pub staticBodyCount: ::core::ffi::c_int,
    pub dynamicBodyCount: ::core::ffi::c_int,
    pub contactCount: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2WorldDef {
    pub gravity: b2Vec2,
    pub restitutionThreshold: f32,
    pub hitEventThreshold: f32,
    pub contactHertz: f32,
    pub contactDampingRatio: f32,
    pub contactSpeed: f32,
    pub maximumLinearSpeed: f32,
    pub frictionCallback: b2FrictionCallback,
    pub restitutionCallback: b2RestitutionCallback,
    pub enableSleep: bool,
    pub enableContinuous: bool,
    pub enableContactSoftening: bool,
    pub workerCount: ::core::ffi::c_int,
    pub enqueueTask: b2EnqueueTaskCallback,
    pub finishTask: b2FinishTaskCallback,
    pub userTaskContext: *mut ::core::ffi::c_void,
    pub userData: *mut ::core::ffi::c_void,
    pub capacity: b2Capacity,
    pub internalValue: ::core::ffi::c_int,
}
impl Default for b2WorldDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub const b2_staticBody: b2BodyType = 0;
pub const b2_kinematicBody: b2BodyType = 1;
pub const b2_dynamicBody: b2BodyType = 2;
pub const b2_bodyTypeCount: b2BodyType = 3;
pub type b2BodyType = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2MotionLocks {
    pub linearX: bool,
    pub linearY: bool,
    pub angularZ: bool,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2BodyDef {
    pub type_: b2BodyType,
    pub position: b2Pos,
    pub rotation: b2Rot,
    pub linearVelocity: b2Vec2,
    pub angularVelocity: f32,
    pub linearDamping: f32,
    pub angularDamping: f32,
    pub gravityScale: f32,
    pub sleepThreshold: f32,
    pub name: *const ::core::ffi::c_char,
    pub userData: *mut ::core::ffi::c_void,
    pub motionLocks: b2MotionLocks,
    pub enableSleep: bool,
    pub isAwake: bool,
    pub isBullet: bool,
    pub isEnabled: bool,
    pub allowFastRotation: bool,
    pub enableContactRecycling: bool,
    pub internalValue: ::core::ffi::c_int,
}
impl Default for b2BodyDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Filter {
    pub categoryBits: u64,
    pub maskBits: u64,
    pub groupIndex: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2QueryFilter {
    pub categoryBits: u64,
    pub maskBits: u64,
}
pub const b2_circleShape: b2ShapeType = 0;
pub const b2_capsuleShape: b2ShapeType = 1;
pub const b2_segmentShape: b2ShapeType = 2;
pub const b2_polygonShape: b2ShapeType = 3;
pub const b2_chainSegmentShape: b2ShapeType = 4;
pub const b2_shapeTypeCount: b2ShapeType = 5;
pub type b2ShapeType = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2SurfaceMaterial {
    pub friction: f32,
    pub restitution: f32,
    pub rollingResistance: f32,
    pub tangentSpeed: f32,
    pub userMaterialId: u64,
    pub customColor: u32,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2ShapeDef {
    pub userData: *mut ::core::ffi::c_void,
    pub material: b2SurfaceMaterial,
    pub density: f32,
    pub filter: b2Filter,
    pub enableCustomFiltering: bool,
    pub isSensor: bool,
    pub enableSensorEvents: bool,
    pub enableContactEvents: bool,
    pub enableHitEvents: bool,
    pub enablePreSolveEvents: bool,
    pub invokeContactCreation: bool,
    pub updateBodyMass: bool,
    pub internalValue: ::core::ffi::c_int,
}
impl Default for b2ShapeDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2ChainDef {
    pub userData: *mut ::core::ffi::c_void,
    pub points: *const b2Vec2,
    pub count: ::core::ffi::c_int,
    pub materials: *const b2SurfaceMaterial,
    pub materialCount: ::core::ffi::c_int,
    pub filter: b2Filter,
    pub isLoop: bool,
    pub enableSensorEvents: bool,
    pub internalValue: ::core::ffi::c_int,
}
impl Default for b2ChainDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Profile {
    pub step: f32,
    pub pairs: f32,
    pub collide: f32,
    pub solve: f32,
    pub solverSetup: f32,
    pub constraints: f32,
    pub prepareConstraints: f32,
    pub integrateVelocities: f32,
    pub warmStart: f32,
    pub solveImpulses: f32,
    pub integratePositions: f32,
    pub relaxImpulses: f32,
    pub applyRestitution: f32,
    pub storeImpulses: f32,
    pub splitIslands: f32,
    pub transforms: f32,
    pub sensorHits: f32,
    pub jointEvents: f32,
    pub hitEvents: f32,
    pub refit: f32,
    pub bullets: f32,
    pub sleepIslands: f32,
    pub sensors: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2Counters {
    pub byteCount: i64,
    pub bodyCount: ::core::ffi::c_int,
    pub shapeCount: ::core::ffi::c_int,
    pub contactCount: ::core::ffi::c_int,
    pub jointCount: ::core::ffi::c_int,
    pub islandCount: ::core::ffi::c_int,
    pub stackUsed: ::core::ffi::c_int,
    pub staticTreeHeight: ::core::ffi::c_int,
    pub treeHeight: ::core::ffi::c_int,
    pub taskCount: ::core::ffi::c_int,
    pub colorCounts: [::core::ffi::c_int; 24usize],
    pub awakeContactCount: ::core::ffi::c_int,
    pub recycledContactCount: ::core::ffi::c_int,
}
pub const b2_distanceJoint: b2JointType = 0;
pub const b2_filterJoint: b2JointType = 1;
pub const b2_motorJoint: b2JointType = 2;
pub const b2_prismaticJoint: b2JointType = 3;
pub const b2_revoluteJoint: b2JointType = 4;
pub const b2_weldJoint: b2JointType = 5;
pub const b2_wheelJoint: b2JointType = 6;
pub type b2JointType = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2JointDef {
    pub userData: *mut ::core::ffi::c_void,
    pub bodyIdA: b2BodyId,
    pub bodyIdB: b2BodyId,
    pub localFrameA: b2Transform,
    pub localFrameB: b2Transform,
    pub forceThreshold: f32,
    pub torqueThreshold: f32,
    pub constraintHertz: f32,
    pub constraintDampingRatio: f32,
    pub drawScale: f32,
    pub collideConnected: bool,
}
impl Default for b2JointDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2DistanceJointDef {
    pub base: b2JointDef,
    pub length: f32,
    pub enableSpring: bool,
    pub lowerSpringForce: f32,
    pub upperSpringForce: f32,
    pub hertz: f32,
    pub dampingRatio: f32,
    pub enableLimit: bool,
    pub minLength: f32,
    pub maxLength: f32,
    pub enableMotor: bool,
    pub maxMotorForce: f32,
    pub motorSpeed: f32,
    pub internalValue: ::core::ffi::c_int,
}
impl Default for b2DistanceJointDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2MotorJointDef {
    pub base: b2JointDef,
    pub linearVelocity: b2Vec2,
    pub maxVelocityForce: f32,
    pub angularVelocity: f32,
    pub maxVelocityTorque: f32,
    pub linearHertz: f32,
    pub linearDampingRatio: f32,
    pub maxSpringForce: f32,
    pub angularHertz: f32,
    pub angularDampingRatio: f32,
    pub maxSpringTorque: f32,
    pub internalValue: ::core::ffi::c_int,
}
impl Default for b2MotorJointDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2FilterJointDef {
    pub base: b2JointDef,
    pub internalValue: ::core::ffi::c_int,
}
impl Default for b2FilterJointDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2PrismaticJointDef {
    pub base: b2JointDef,
    pub enableSpring: bool,
    pub hertz: f32,
    pub dampingRatio: f32,
    pub targetTranslation: f32,
    pub enableLimit: bool,
    pub lowerTranslation: f32,
    pub upperTranslation: f32,
    pub enableMotor: bool,
    pub maxMotorForce: f32,
    pub motorSpeed: f32,
    pub internalValue: ::core::ffi::c_int,
}
impl Default for b2PrismaticJointDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2RevoluteJointDef {
    pub base: b2JointDef,
    pub targetAngle: f32,
    pub enableSpring: bool,
    pub hertz: f32,
    pub dampingRatio: f32,
    pub enableLimit: bool,
    pub lowerAngle: f32,
    pub upperAngle: f32,
    pub enableMotor: bool,
    pub maxMotorTorque: f32,
    pub motorSpeed: f32,
    pub internalValue: ::core::ffi::c_int,
}
impl Default for b2RevoluteJointDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2WeldJointDef {
    pub base: b2JointDef,
    pub linearHertz: f32,
    pub angularHertz: f32,
    pub linearDampingRatio: f32,
    pub angularDampingRatio: f32,
    pub internalValue: ::core::ffi::c_int,
}
impl Default for b2WeldJointDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2WheelJointDef {
    pub base: b2JointDef,
    pub enableSpring: bool,
    pub hertz: f32,
    pub dampingRatio: f32,
    pub enableLimit: bool,
    pub lowerTranslation: f32,
    pub upperTranslation: f32,
    pub enableMotor: bool,
    pub maxMotorTorque: f32,
    pub motorSpeed: f32,
    pub internalValue: ::core::ffi::c_int,
}
impl Default for b2WheelJointDef {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ExplosionDef {
    pub maskBits: u64,
    pub position: b2Pos,
    pub radius: f32,
    pub falloff: f32,
    pub impulsePerLength: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2SensorBeginTouchEvent {
    pub sensorShapeId: b2ShapeId,
    pub visitorShapeId: b2ShapeId,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2SensorEndTouchEvent {
    pub sensorShapeId: b2ShapeId,
    pub visitorShapeId: b2ShapeId,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2SensorEvents {
    pub beginEvents: *mut b2SensorBeginTouchEvent,
    pub endEvents: *mut b2SensorEndTouchEvent,
    pub beginCount: ::core::ffi::c_int,
    pub endCount: ::core::ffi::c_int,
}
impl Default for b2SensorEvents {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ContactBeginTouchEvent {
    pub shapeIdA: b2ShapeId,
    pub shapeIdB: b2ShapeId,
    pub contactId: b2ContactId,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ContactEndTouchEvent {
    pub shapeIdA: b2ShapeId,
    pub shapeIdB: b2ShapeId,
    pub contactId: b2ContactId,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ContactHitEvent {
    pub shapeIdA: b2ShapeId,
    pub shapeIdB: b2ShapeId,
    pub contactId: b2ContactId,
    pub point: b2Pos,
    pub normal: b2Vec2,
    pub approachSpeed: f32,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2ContactEvents {
    pub beginEvents: *mut b2ContactBeginTouchEvent,
    pub endEvents: *mut b2ContactEndTouchEvent,
    pub hitEvents: *mut b2ContactHitEvent,
    pub beginCount: ::core::ffi::c_int,
    pub endCount: ::core::ffi::c_int,
    pub hitCount: ::core::ffi::c_int,
}
impl Default for b2ContactEvents {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2BodyMoveEvent {
    pub userData: *mut ::core::ffi::c_void,
    pub transform: b2WorldTransform,
    pub bodyId: b2BodyId,
    pub fellAsleep: bool,
}
impl Default for b2BodyMoveEvent {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2BodyEvents {
    pub moveEvents: *mut b2BodyMoveEvent,
    pub moveCount: ::core::ffi::c_int,
}
impl Default for b2BodyEvents {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2JointEvent {
    pub jointId: b2JointId,
    pub userData: *mut ::core::ffi::c_void,
}
impl Default for b2JointEvent {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2JointEvents {
    pub jointEvents: *mut b2JointEvent,
    pub count: ::core::ffi::c_int,
}
impl Default for b2JointEvents {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2ContactData {
    pub contactId: b2ContactId,
    pub shapeIdA: b2ShapeId,
    pub shapeIdB: b2ShapeId,
    pub manifold: b2Manifold,
}
pub type b2CustomFilterFcn = ::core::option::Option<
    unsafe extern "C" fn(
        shapeIdA: b2ShapeId,
        shapeIdB: b2ShapeId,
        context: *mut ::core::ffi::c_void,
    ) -> bool,
>;
pub type b2PreSolveFcn = ::core::option::Option<
    unsafe extern "C" fn(
        shapeIdA: b2ShapeId,
        shapeIdB: b2ShapeId,
        point: b2Pos,
        normal: b2Vec2,
        context: *mut ::core::ffi::c_void,
    ) -> bool,
>;
pub type b2OverlapResultFcn = ::core::option::Option<
    unsafe extern "C" fn(shapeId: b2ShapeId, context: *mut ::core::ffi::c_void) -> bool,
>;
pub type b2CastResultFcn = ::core::option::Option<
    unsafe extern "C" fn(
        shapeId: b2ShapeId,
        point: b2Pos,
        normal: b2Vec2,
        fraction: f32,
        context: *mut ::core::ffi::c_void,
    ) -> f32,
>;
pub type b2PlaneResultFcn = ::core::option::Option<
    unsafe extern "C" fn(
        shapeId: b2ShapeId,
        plane: *const b2PlaneResult,
        context: *mut ::core::ffi::c_void,
    ) -> bool,
>;
pub const b2_colorAliceBlue: b2HexColor = 15792383;
pub const b2_colorAntiqueWhite: b2HexColor = 16444375;
pub const b2_colorAqua: b2HexColor = 65535;
pub const b2_colorAquamarine: b2HexColor = 8388564;
pub const b2_colorAzure: b2HexColor = 15794175;
pub const b2_colorBeige: b2HexColor = 16119260;
pub const b2_colorBisque: b2HexColor = 16770244;
pub const b2_colorBlack: b2HexColor = 0;
pub const b2_colorBlanchedAlmond: b2HexColor = 16772045;
pub const b2_colorBlue: b2HexColor = 255;
pub const b2_colorBlueViolet: b2HexColor = 9055202;
pub const b2_colorBrown: b2HexColor = 10824234;
pub const b2_colorBurlywood: b2HexColor = 14596231;
pub const b2_colorCadetBlue: b2HexColor = 6266528;
pub const b2_colorChartreuse: b2HexColor = 8388352;
pub const b2_colorChocolate: b2HexColor = 13789470;
pub const b2_colorCoral: b2HexColor = 16744272;
pub const b2_colorCornflowerBlue: b2HexColor = 6591981;
pub const b2_colorCornsilk: b2HexColor = 16775388;
pub const b2_colorCrimson: b2HexColor = 14423100;
pub const b2_colorCyan: b2HexColor = 65535;
pub const b2_colorDarkBlue: b2HexColor = 139;
pub const b2_colorDarkCyan: b2HexColor = 35723;
pub const b2_colorDarkGoldenRod: b2HexColor = 12092939;
pub const b2_colorDarkGray: b2HexColor = 11119017;
pub const b2_colorDarkGreen: b2HexColor = 25600;
pub const b2_colorDarkKhaki: b2HexColor = 12433259;
pub const b2_colorDarkMagenta: b2HexColor = 9109643;
pub const b2_colorDarkOliveGreen: b2HexColor = 5597999;
pub const b2_colorDarkOrange: b2HexColor = 16747520;
pub const b2_colorDarkOrchid: b2HexColor = 10040012;
pub const b2_colorDarkRed: b2HexColor = 9109504;
pub const b2_colorDarkSalmon: b2HexColor = 15308410;
pub const b2_colorDarkSeaGreen: b2HexColor = 9419919;
pub const b2_colorDarkSlateBlue: b2HexColor = 4734347;
pub const b2_colorDarkSlateGray: b2HexColor = 3100495;
pub const b2_colorDarkTurquoise: b2HexColor = 52945;
pub const b2_colorDarkViolet: b2HexColor = 9699539;
pub const b2_colorDeepPink: b2HexColor = 16716947;
pub const b2_colorDeepSkyBlue: b2HexColor = 49151;
pub const b2_colorDimGray: b2HexColor = 6908265;
pub const b2_colorDodgerBlue: b2HexColor = 2003199;
pub const b2_colorFireBrick: b2HexColor = 11674146;
pub const b2_colorFloralWhite: b2HexColor = 16775920;
pub const b2_colorForestGreen: b2HexColor = 2263842;
pub const b2_colorFuchsia: b2HexColor = 16711935;
pub const b2_colorGainsboro: b2HexColor = 14474460;
pub const b2_colorGhostWhite: b2HexColor = 16316671;
pub const b2_colorGold: b2HexColor = 16766720;
pub const b2_colorGoldenRod: b2HexColor = 14329120;
pub const b2_colorGray: b2HexColor = 8421504;
pub const b2_colorGreen: b2HexColor = 32768;
pub const b2_colorGreenYellow: b2HexColor = 11403055;
pub const b2_colorHoneyDew: b2HexColor = 15794160;
pub const b2_colorHotPink: b2HexColor = 16738740;
pub const b2_colorIndianRed: b2HexColor = 13458524;
pub const b2_colorIndigo: b2HexColor = 4915330;
pub const b2_colorIvory: b2HexColor = 16777200;
pub const b2_colorKhaki: b2HexColor = 15787660;
pub const b2_colorLavender: b2HexColor = 15132410;
pub const b2_colorLavenderBlush: b2HexColor = 16773365;
pub const b2_colorLawnGreen: b2HexColor = 8190976;
pub const b2_colorLemonChiffon: b2HexColor = 16775885;
pub const b2_colorLightBlue: b2HexColor = 11393254;
pub const b2_colorLightCoral: b2HexColor = 15761536;
pub const b2_colorLightCyan: b2HexColor = 14745599;
pub const b2_colorLightGoldenRodYellow: b2HexColor = 16448210;
pub const b2_colorLightGray: b2HexColor = 13882323;
pub const b2_colorLightGreen: b2HexColor = 9498256;
pub const b2_colorLightPink: b2HexColor = 16758465;
pub const b2_colorLightSalmon: b2HexColor = 16752762;
pub const b2_colorLightSeaGreen: b2HexColor = 2142890;
pub const b2_colorLightSkyBlue: b2HexColor = 8900346;
pub const b2_colorLightSlateGray: b2HexColor = 7833753;
pub const b2_colorLightSteelBlue: b2HexColor = 11584734;
pub const b2_colorLightYellow: b2HexColor = 16777184;
pub const b2_colorLime: b2HexColor = 65280;
pub const b2_colorLimeGreen: b2HexColor = 3329330;
pub const b2_colorLinen: b2HexColor = 16445670;
pub const b2_colorMagenta: b2HexColor = 16711935;
pub const b2_colorMaroon: b2HexColor = 8388608;
pub const b2_colorMediumAquaMarine: b2HexColor = 6737322;
pub const b2_colorMediumBlue: b2HexColor = 205;
pub const b2_colorMediumOrchid: b2HexColor = 12211667;
pub const b2_colorMediumPurple: b2HexColor = 9662683;
pub const b2_colorMediumSeaGreen: b2HexColor = 3978097;
pub const b2_colorMediumSlateBlue: b2HexColor = 8087790;
pub const b2_colorMediumSpringGreen: b2HexColor = 64154;
pub const b2_colorMediumTurquoise: b2HexColor = 4772300;
pub const b2_colorMediumVioletRed: b2HexColor = 13047173;
pub const b2_colorMidnightBlue: b2HexColor = 1644912;
pub const b2_colorMintCream: b2HexColor = 16121850;
pub const b2_colorMistyRose: b2HexColor = 16770273;
pub const b2_colorMoccasin: b2HexColor = 16770229;
pub const b2_colorNavajoWhite: b2HexColor = 16768685;
pub const b2_colorNavy: b2HexColor = 128;
pub const b2_colorOldLace: b2HexColor = 16643558;
pub const b2_colorOlive: b2HexColor = 8421376;
pub const b2_colorOliveDrab: b2HexColor = 7048739;
pub const b2_colorOrange: b2HexColor = 16753920;
pub const b2_colorOrangeRed: b2HexColor = 16729344;
pub const b2_colorOrchid: b2HexColor = 14315734;
pub const b2_colorPaleGoldenRod: b2HexColor = 15657130;
pub const b2_colorPaleGreen: b2HexColor = 10025880;
pub const b2_colorPaleTurquoise: b2HexColor = 11529966;
pub const b2_colorPaleVioletRed: b2HexColor = 14381203;
pub const b2_colorPapayaWhip: b2HexColor = 16773077;
pub const b2_colorPeachPuff: b2HexColor = 16767673;
pub const b2_colorPeru: b2HexColor = 13468991;
pub const b2_colorPink: b2HexColor = 16761035;
pub const b2_colorPlum: b2HexColor = 14524637;
pub const b2_colorPowderBlue: b2HexColor = 11591910;
pub const b2_colorPurple: b2HexColor = 8388736;
pub const b2_colorRebeccaPurple: b2HexColor = 6697881;
pub const b2_colorRed: b2HexColor = 16711680;
pub const b2_colorRosyBrown: b2HexColor = 12357519;
pub const b2_colorRoyalBlue: b2HexColor = 4286945;
pub const b2_colorSaddleBrown: b2HexColor = 9127187;
pub const b2_colorSalmon: b2HexColor = 16416882;
pub const b2_colorSandyBrown: b2HexColor = 16032864;
pub const b2_colorSeaGreen: b2HexColor = 3050327;
pub const b2_colorSeaShell: b2HexColor = 16774638;
pub const b2_colorSienna: b2HexColor = 10506797;
pub const b2_colorSilver: b2HexColor = 12632256;
pub const b2_colorSkyBlue: b2HexColor = 8900331;
pub const b2_colorSlateBlue: b2HexColor = 6970061;
pub const b2_colorSlateGray: b2HexColor = 7372944;
pub const b2_colorSnow: b2HexColor = 16775930;
pub const b2_colorSpringGreen: b2HexColor = 65407;
pub const b2_colorSteelBlue: b2HexColor = 4620980;
pub const b2_colorTan: b2HexColor = 13808780;
pub const b2_colorTeal: b2HexColor = 32896;
pub const b2_colorThistle: b2HexColor = 14204888;
pub const b2_colorTomato: b2HexColor = 16737095;
pub const b2_colorTurquoise: b2HexColor = 4251856;
pub const b2_colorViolet: b2HexColor = 15631086;
pub const b2_colorWheat: b2HexColor = 16113331;
pub const b2_colorWhite: b2HexColor = 16777215;
pub const b2_colorWhiteSmoke: b2HexColor = 16119285;
pub const b2_colorYellow: b2HexColor = 16776960;
pub const b2_colorYellowGreen: b2HexColor = 10145074;
pub const b2_colorBox2DRed: b2HexColor = 14430514;
pub const b2_colorBox2DBlue: b2HexColor = 3190463;
pub const b2_colorBox2DGreen: b2HexColor = 9226532;
pub const b2_colorBox2DYellow: b2HexColor = 16772748;
pub type b2HexColor = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2DebugDraw {
    pub DrawPolygonFcn: ::core::option::Option<
        unsafe extern "C" fn(
            transform: b2WorldTransform,
            vertices: *const b2Vec2,
            vertexCount: ::core::ffi::c_int,
            color: b2HexColor,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub DrawSolidPolygonFcn: ::core::option::Option<
        unsafe extern "C" fn(
            transform: b2WorldTransform,
            vertices: *const b2Vec2,
            vertexCount: ::core::ffi::c_int,
            radius: f32,
            color: b2HexColor,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub DrawCircleFcn: ::core::option::Option<
        unsafe extern "C" fn(
            center: b2Pos,
            radius: f32,
            color: b2HexColor,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub DrawSolidCircleFcn: ::core::option::Option<
        unsafe extern "C" fn(
            transform: b2WorldTransform,
            center: b2Vec2,
            radius: f32,
            color: b2HexColor,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub DrawSolidCapsuleFcn: ::core::option::Option<
        unsafe extern "C" fn(
            p1: b2Pos,
            p2: b2Pos,
            radius: f32,
            color: b2HexColor,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub DrawLineFcn: ::core::option::Option<
        unsafe extern "C" fn(
            p1: b2Pos,
            p2: b2Pos,
            color: b2HexColor,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub DrawTransformFcn: ::core::option::Option<
        unsafe extern "C" fn(
            transform: b2WorldTransform,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub DrawPointFcn: ::core::option::Option<
        unsafe extern "C" fn(
            p: b2Pos,
            size: f32,
            color: b2HexColor,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub DrawStringFcn: ::core::option::Option<
        unsafe extern "C" fn(
            p: b2Pos,
            s: *const ::core::ffi::c_char,
            color: b2HexColor,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub DrawBoundsFcn: ::core::option::Option<
        unsafe extern "C" fn(
            aabb: b2AABB,
            color: b2HexColor,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub drawingBounds: b2AABB,
    pub forceScale: f32,
    pub jointScale: f32,
    pub drawContacts: bool,
    pub drawAnchorA: bool,
    pub drawShapes: bool,
    pub drawChainNormals: bool,
    pub drawJoints: bool,
    pub drawJointExtras: bool,
    pub drawBounds: bool,
    pub drawMass: bool,
    pub drawBodyNames: bool,
    pub drawGraphColors: bool,
    pub drawContactFeatures: bool,
    pub drawContactNormals: bool,
    pub drawContactForces: bool,
    pub drawFrictionForces: bool,
    pub drawIslands: bool,
    pub context: *mut ::core::ffi::c_void,
}
impl Default for b2DebugDraw {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug)]
pub struct b2Recording {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct b2RecPlayer {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2RecPlayerInfo {
    pub frameCount: ::core::ffi::c_int,
    pub workerCount: ::core::ffi::c_int,
    pub timeStep: f32,
    pub subStepCount: ::core::ffi::c_int,
    pub lengthScale: f32,
    pub bounds: b2AABB,
}
pub const b2_recQueryOverlapAABB: b2RecQueryType = 0;
pub const b2_recQueryOverlapShape: b2RecQueryType = 1;
pub const b2_recQueryCastRay: b2RecQueryType = 2;
pub const b2_recQueryCastShape: b2RecQueryType = 3;
pub const b2_recQueryCollideMover: b2RecQueryType = 4;
pub const b2_recQueryCastRayClosest: b2RecQueryType = 5;
pub const b2_recQueryCastMover: b2RecQueryType = 6;
pub const b2_recQueryShapeTestPoint: b2RecQueryType = 7;
pub const b2_recQueryShapeRayCast: b2RecQueryType = 8;
pub type b2RecQueryType = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2RecQueryInfo {
    pub type_: b2RecQueryType,
    pub filter: b2QueryFilter,
    pub aabb: b2AABB,
    pub origin: b2Pos,
    pub translation: b2Vec2,
    pub shape: b2ShapeId,
    pub hitCount: ::core::ffi::c_int,
}
impl Default for b2RecQueryInfo {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2RecQueryHit {
    pub shape: b2ShapeId,
    pub point: b2Pos,
    pub normal: b2Vec2,
    pub fraction: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xSweeper {
    pub body: ::core::ffi::c_int,
    pub meetsDynamic: bool,
    pub way: b2Vec2,
    pub swing: f32,
    pub slack: f32,
    pub company: ::core::ffi::c_int,
    pub hasObstacle: bool,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2xImpactStep {
    pub world: b2WorldId,
    pub timeStep: f32,
    pub subStep: f32,
    pub bounceThreshold: f32,
    pub restSpeed: f32,
    pub speedLimit: f32,
    pub isContinuous: bool,
    pub bodyCount: ::core::ffi::c_int,
    pub contacts: *const ::core::ffi::c_int,
    pub contactCount: ::core::ffi::c_int,
    pub sweepers: *const b2xSweeper,
    pub sweeperCount: ::core::ffi::c_int,
}
impl Default for b2xImpactStep {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xTravel {
    pub offset: b2Vec2,
    pub angle: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xFlight {
    pub velocity: b2Vec2,
    pub acceleration: b2Vec2,
    pub spin: f32,
    pub inverseMass: b2Vec2,
    pub inverseInertia: f32,
    pub reach: f32,
    pub firstJoint: ::core::ffi::c_int,
    pub isDynamic: bool,
    pub isInHeap: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xPair {
    pub shapes: [::core::ffi::c_int; 2usize],
    pub bodies: [::core::ffi::c_int; 2usize],
    pub nextContacts: [::core::ffi::c_int; 2usize],
    pub friction: f32,
    pub restitution: f32,
    pub tangentSpeed: f32,
    pub isTouching: bool,
    pub isLoaded: bool,
    pub isSoft: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xGapPoint {
    pub arms: [b2Vec2; 2usize],
    pub separation: f32,
    pub id: u16,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xGap {
    pub normal: b2Vec2,
    pub points: [b2xGapPoint; 2usize],
    pub pointCount: ::core::ffi::c_int,
    pub swings: [f32; 2usize],
    pub isFar: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xJointRow {
    pub axis: b2Vec2,
    pub arms: [f32; 2usize],
    pub isOneSided: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xJointRows {
    pub bodies: [::core::ffi::c_int; 2usize],
    pub nextJoints: [::core::ffi::c_int; 2usize],
    pub rows: [b2xJointRow; 3usize],
    pub rowCount: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xWay {
    pub start: b2Vec2,
    pub end: b2Vec2,
    pub share: f32,
    pub bulge: f32,
    pub turn: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xObstacle {
    pub shapes: [::core::ffi::c_int; 2usize],
    pub body: ::core::ffi::c_int,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xBounce {
    pub gap: b2xGap,
    pub travels: [b2xTravel; 2usize],
    pub speed: f32,
    pub impulse: f32,
    pub carried: b2Vec2,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xStateView {
    pub velocity: b2Vec2,
    pub spin: f32,
    pub flags: u32,
    pub offset: b2Vec2,
    pub turn: b2Rot,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xLinkBody {
    pub x: f64,
    pub y: f64,
    pub rotation: b2Rot,
    pub localCenter: b2Vec2,
    pub velocity: b2Vec2,
    pub spin: f32,
    pub innerRadius: f32,
    pub inverseMasses: [f32; 3usize],
    pub state: ::core::ffi::c_int,
    pub firstJoint: ::core::ffi::c_int,
    pub firstContact: ::core::ffi::c_int,
    pub sort: ::core::ffi::c_int,
    pub isDynamic: bool,
    pub isLocked: bool,
    pub isAsleep: bool,
    pub isTaken: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xJointEnds {
    pub bodies: [::core::ffi::c_int; 2usize],
    pub nextJoints: [::core::ffi::c_int; 2usize],
    pub acts: bool,
    pub isSoft: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xContactEnds {
    pub bodies: [::core::ffi::c_int; 2usize],
    pub nextContacts: [::core::ffi::c_int; 2usize],
    pub impulse: f32,
    pub acts: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xContactImpulses {
    pub pushes: [f32; 2usize],
    pub frictions: [f32; 2usize],
    pub totals: [f32; 2usize],
    pub rolling: f32,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xLinkContact {
    pub normal: b2Vec2,
    pub arms: [[b2Vec2; 2usize]; 2usize],
    pub separations: [f32; 2usize],
    pub pointCount: ::core::ffi::c_int,
    pub friction: f32,
    pub rollingResistance: f32,
    pub tangentSpeed: f32,
    pub rate: f32,
    pub topSpeed: f32,
    pub weight: f32,
    pub impulses: b2xContactImpulses,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xFreedom {
    pub impulses: [f32; 4usize],
    pub target: f32,
    pub hertz: f32,
    pub dampingRatio: f32,
    pub springRange: [f32; 2usize],
    pub speed: f32,
    pub maxEffort: f32,
    pub limits: [f32; 2usize],
    pub isHeld: bool,
    pub hasSpring: bool,
    pub hasLimits: bool,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2xLinkJoint {
    pub roughAngle: f64,
    pub ends: b2xJointEnds,
    pub type_: b2JointType,
    pub frames: [b2Transform; 2usize],
    pub freedoms: [b2xFreedom; 3usize],
    pub hertz: f32,
    pub dampingRatio: f32,
    pub thresholds: [f32; 2usize],
    pub isEnabled: bool,
}
impl Default for b2xLinkJoint {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xJointOutcome {
    pub angle: f64,
    pub impulses: [[f32; 4usize]; 3usize],
    pub ropeLength: f32,
    pub hasWinch: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xLinkageHooks {
    pub sort: ::core::option::Option<
        unsafe extern "C" fn(
            worldId: b2WorldId,
            joint: ::core::ffi::c_int,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub hasExtras: ::core::option::Option<
        unsafe extern "C" fn(
            joint: ::core::ffi::c_int,
            context: *mut ::core::ffi::c_void,
        ) -> bool,
    >,
    pub isPulley: ::core::option::Option<
        unsafe extern "C" fn(
            joint: ::core::ffi::c_int,
            context: *mut ::core::ffi::c_void,
        ) -> bool,
    >,
    pub take: ::core::option::Option<
        unsafe extern "C" fn(
            worldId: b2WorldId,
            joint: ::core::ffi::c_int,
            isAlone: bool,
            subStep: f32,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub solve: ::core::option::Option<
        unsafe extern "C" fn(
            states: *mut b2xStateView,
            count: ::core::ffi::c_int,
            isRelaxing: bool,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub finish: ::core::option::Option<
        unsafe extern "C" fn(worldId: b2WorldId, context: *mut ::core::ffi::c_void),
    >,
    pub takeSoftBodies: ::core::option::Option<
        unsafe extern "C" fn(
            worldId: b2WorldId,
            subStep: f32,
            context: *mut ::core::ffi::c_void,
        ) -> bool,
    >,
    pub nextInSkin: ::core::option::Option<
        unsafe extern "C" fn(
            body: ::core::ffi::c_int,
            context: *mut ::core::ffi::c_void,
        ) -> ::core::ffi::c_int,
    >,
    pub isSoftPoint: ::core::option::Option<
        unsafe extern "C" fn(
            body: ::core::ffi::c_int,
            context: *mut ::core::ffi::c_void,
        ) -> bool,
    >,
    pub areaOfPoint: ::core::option::Option<
        unsafe extern "C" fn(
            body: ::core::ffi::c_int,
            context: *mut ::core::ffi::c_void,
        ) -> f32,
    >,
    pub extrasCount: ::core::ffi::c_int,
    pub hasSoftBodies: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xGravityField {
    pub x: f64,
    pub y: f64,
    pub strength: f64,
    pub coreRadius: f64,
    pub range: f64,
    pub velocity: b2Vec2,
    pub carrier: ::core::ffi::c_int,
    pub inverseSquare: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xWater {
    pub x: f64,
    pub y: f64,
    pub mask: u64,
    pub bounds: b2AABB,
    pub corners: [b2Vec2; 8usize],
    pub count: ::core::ffi::c_int,
    pub density: f32,
    pub drag: f32,
    pub current: b2Vec2,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xSlowBody {
    pub velocity: b2Vec2,
    pub earlierVelocity: b2Vec2,
    pub spin: f32,
    pub earlierSpin: f32,
    pub mass: f32,
    pub reach: f32,
    pub damping: f32,
    pub threshold: f32,
    pub grain: f32,
    pub isKinematic: bool,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2xSlowIsland {
    pub bodies: *const b2xSlowBody,
    pub bodyCount: ::core::ffi::c_int,
    pub timeStep: f32,
    pub drive: f32,
    pub isHeld: bool,
}
impl Default for b2xSlowIsland {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xPart {
    pub velocity: b2Vec2,
    pub earlierVelocity: b2Vec2,
    pub cutOff: b2Vec2,
    pub spin: f32,
    pub earlierSpin: f32,
    pub mass: f32,
    pub inertia: f32,
    pub reach: f32,
    pub gap: f32,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2xAssembly {
    pub parts: *mut b2xPart,
    pub partCount: ::core::ffi::c_int,
    pub outsideSpeed: f32,
    pub timeStep: f32,
    pub isHeld: bool,
}
impl Default for b2xAssembly {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub type b2xMixFcn = ::core::option::Option<
    unsafe extern "C" fn(
        a: *const b2SurfaceMaterial,
        b: *const b2SurfaceMaterial,
        context: *mut ::core::ffi::c_void,
    ) -> f32,
>;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2xStepHooks {
    pub fields: *const b2xGravityField,
    pub fieldCount: ::core::ffi::c_int,
    pub waters: *const b2xWater,
    pub waterCount: ::core::ffi::c_int,
    pub roles: *const u8,
    pub roleCount: ::core::ffi::c_int,
    pub mixFriction: b2xMixFcn,
    pub mixRestitution: b2xMixFcn,
    pub filter: b2CustomFilterFcn,
    pub preSolve: b2PreSolveFcn,
    pub staysAtRest: ::core::option::Option<
        unsafe extern "C" fn(
            island: *const b2xSlowIsland,
            context: *mut ::core::ffi::c_void,
        ) -> bool,
    >,
    pub findImpacts: ::core::option::Option<
        unsafe extern "C" fn(
            step: *const b2xImpactStep,
            context: *mut ::core::ffi::c_void,
        ),
    >,
    pub isLastingLoad: ::core::option::Option<
        unsafe extern "C" fn(
            bodyId: ::core::ffi::c_int,
            force: b2Vec2,
            context: *mut ::core::ffi::c_void,
        ) -> bool,
    >,
    pub calm: ::core::option::Option<
        unsafe extern "C" fn(
            assembly: *const b2xAssembly,
            context: *mut ::core::ffi::c_void,
        ) -> bool,
    >,
    pub isSeenByDefault: ::core::option::Option<
        unsafe extern "C" fn(
            shapeId: ::core::ffi::c_int,
            context: *mut ::core::ffi::c_void,
        ) -> bool,
    >,
    pub linkages: b2xLinkageHooks,
    pub context: *mut ::core::ffi::c_void,
}
impl Default for b2xStepHooks {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xSettings {
    pub contactHertz: f32,
    pub contactDampingRatio: f32,
    pub contactSpeed: f32,
    pub contactSoftening: bool,
    pub speculative: bool,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xRestingQuery {
    pub gap: f32,
    pub onlyLoose: bool,
    pub hasFields: bool,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2xBodyView {
    pub first: *mut ::core::ffi::c_void,
    pub setIndex: ::core::ffi::c_int,
    pub localIndex: ::core::ffi::c_int,
    pub rest: [::core::ffi::c_char; 81usize],
}
impl Default for b2xBodyView {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xSimView {
    pub positions: [b2Pos; 3usize],
    pub vectors: [b2Vec2; 3usize],
    pub force: b2Vec2,
    pub torque: f32,
    pub invMass: f32,
    pub rest: [f32; 8usize],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2xSetView {
    pub sims: *mut b2xSimView,
    pub pointers: [*mut ::core::ffi::c_void; 4usize],
    pub rest: [::core::ffi::c_int; 11usize],
}
impl Default for b2xSetView {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct b2xWorldView {
    pub bodies: *const *mut b2xBodyView,
    pub sets: *const *mut b2xSetView,
}
impl Default for b2xWorldView {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct b2xTurning {
    pub localCenter: b2Vec2,
    pub angle: f32,
}
pub type b2xWordsFcn = ::core::option::Option<
    unsafe extern "C" fn(
        words: *const u32,
        count: ::core::ffi::c_int,
        context: *mut ::core::ffi::c_void,
    ),
>;
unsafe extern "C" {
    pub fn b2SetAllocator(allocFcn: b2AllocFcn, freeFcn: b2FreeFcn);
    pub fn b2GetByteCount() -> i64;
    pub fn b2SetAssertFcn(assertFcn: b2AssertFcn);
    pub fn b2SetLogFcn(logFcn: b2LogFcn);
    pub fn b2GetVersion() -> b2Version;
    pub fn b2IsDoublePrecision() -> bool;
    pub fn b2GetTicks() -> u64;
    pub fn b2GetMilliseconds(ticks: u64) -> f32;
    pub fn b2GetMillisecondsAndReset(ticks: *mut u64) -> f32;
    pub fn b2Yield();
    pub fn b2Hash(hash: u32, data: *const u8, count: ::core::ffi::c_int) -> u32;
    pub fn b2IsValidFloat(a: f32) -> bool;
    pub fn b2IsValidVec2(v: b2Vec2) -> bool;
    pub fn b2IsValidRotation(q: b2Rot) -> bool;
    pub fn b2IsValidTransform(t: b2Transform) -> bool;
    pub fn b2IsValidAABB(aabb: b2AABB) -> bool;
    pub fn b2IsValidPlane(a: b2Plane) -> bool;
    pub fn b2IsValidPosition(p: b2Pos) -> bool;
    pub fn b2IsValidWorldTransform(t: b2WorldTransform) -> bool;
    pub fn b2Atan2(y: f32, x: f32) -> f32;
    pub fn b2ComputeCosSin(radians: f32) -> b2CosSin;
    pub fn b2ComputeRotationBetweenUnitVectors(v1: b2Vec2, v2: b2Vec2) -> b2Rot;
    pub fn b2SetLengthUnitsPerMeter(lengthUnits: f32);
    pub fn b2GetLengthUnitsPerMeter() -> f32;
    pub fn b2IsValidRay(input: *const b2RayCastInput) -> bool;
    pub fn b2MakePolygon(hull: *const b2Hull, radius: f32) -> b2Polygon;
    pub fn b2MakeOffsetPolygon(
        hull: *const b2Hull,
        position: b2Vec2,
        rotation: b2Rot,
    ) -> b2Polygon;
    pub fn b2MakeOffsetRoundedPolygon(
        hull: *const b2Hull,
        position: b2Vec2,
        rotation: b2Rot,
        radius: f32,
    ) -> b2Polygon;
    pub fn b2MakeSquare(halfWidth: f32) -> b2Polygon;
    pub fn b2MakeBox(halfWidth: f32, halfHeight: f32) -> b2Polygon;
    pub fn b2MakeRoundedBox(halfWidth: f32, halfHeight: f32, radius: f32) -> b2Polygon;
    pub fn b2MakeOffsetBox(
        halfWidth: f32,
        halfHeight: f32,
        center: b2Vec2,
        rotation: b2Rot,
    ) -> b2Polygon;
    pub fn b2MakeOffsetRoundedBox(
        halfWidth: f32,
        halfHeight: f32,
        center: b2Vec2,
        rotation: b2Rot,
        radius: f32,
    ) -> b2Polygon;
    pub fn b2TransformPolygon(
        transform: b2Transform,
        polygon: *const b2Polygon,
    ) -> b2Polygon;
    pub fn b2ComputeCircleMass(shape: *const b2Circle, density: f32) -> b2MassData;
    pub fn b2ComputeCapsuleMass(shape: *const b2Capsule, density: f32) -> b2MassData;
    pub fn b2ComputePolygonMass(shape: *const b2Polygon, density: f32) -> b2MassData;
    pub fn b2ComputeCircleAABB(
        shape: *const b2Circle,
        transform: b2WorldTransform,
    ) -> b2AABB;
    pub fn b2ComputeCapsuleAABB(
        shape: *const b2Capsule,
        transform: b2WorldTransform,
    ) -> b2AABB;
    pub fn b2ComputePolygonAABB(
        shape: *const b2Polygon,
        transform: b2WorldTransform,
    ) -> b2AABB;
    pub fn b2ComputeSegmentAABB(
        shape: *const b2Segment,
        transform: b2WorldTransform,
    ) -> b2AABB;
    pub fn b2PointInCircle(shape: *const b2Circle, point: b2Vec2) -> bool;
    pub fn b2PointInCapsule(shape: *const b2Capsule, point: b2Vec2) -> bool;
    pub fn b2PointInPolygon(shape: *const b2Polygon, point: b2Vec2) -> bool;
    pub fn b2RayCastCircle(
        shape: *const b2Circle,
        input: *const b2RayCastInput,
    ) -> b2CastOutput;
    pub fn b2RayCastCapsule(
        shape: *const b2Capsule,
        input: *const b2RayCastInput,
    ) -> b2CastOutput;
    pub fn b2RayCastSegment(
        shape: *const b2Segment,
        input: *const b2RayCastInput,
        oneSided: bool,
    ) -> b2CastOutput;
    pub fn b2RayCastPolygon(
        shape: *const b2Polygon,
        input: *const b2RayCastInput,
    ) -> b2CastOutput;
    pub fn b2ShapeCastCircle(
        shape: *const b2Circle,
        input: *const b2ShapeCastInput,
    ) -> b2CastOutput;
    pub fn b2ShapeCastCapsule(
        shape: *const b2Capsule,
        input: *const b2ShapeCastInput,
    ) -> b2CastOutput;
    pub fn b2ShapeCastSegment(
        shape: *const b2Segment,
        input: *const b2ShapeCastInput,
    ) -> b2CastOutput;
    pub fn b2ShapeCastPolygon(
        shape: *const b2Polygon,
        input: *const b2ShapeCastInput,
    ) -> b2CastOutput;
    pub fn b2ComputeHull(points: *const b2Vec2, count: ::core::ffi::c_int) -> b2Hull;
    pub fn b2ValidateHull(hull: *const b2Hull) -> bool;
    pub fn b2SegmentDistance(
        p1: b2Vec2,
        q1: b2Vec2,
        p2: b2Vec2,
        q2: b2Vec2,
    ) -> b2SegmentDistanceResult;
    pub fn b2ShapeDistance(
        input: *const b2DistanceInput,
        cache: *mut b2SimplexCache,
        simplexes: *mut b2Simplex,
        simplexCapacity: ::core::ffi::c_int,
    ) -> b2DistanceOutput;
    pub fn b2ShapeCast(input: *const b2ShapeCastPairInput) -> b2CastOutput;
    pub fn b2MakeProxy(
        points: *const b2Vec2,
        count: ::core::ffi::c_int,
        radius: f32,
    ) -> b2ShapeProxy;
    pub fn b2MakeOffsetProxy(
        points: *const b2Vec2,
        count: ::core::ffi::c_int,
        radius: f32,
        position: b2Vec2,
        rotation: b2Rot,
    ) -> b2ShapeProxy;
    pub fn b2GetSweepTransform(sweep: *const b2Sweep, time: f32) -> b2Transform;
    pub fn b2TimeOfImpact(input: *const b2TOIInput) -> b2TOIOutput;
    pub fn b2CollideCircles(
        circleA: *const b2Circle,
        circleB: *const b2Circle,
        xf: b2Transform,
    ) -> b2LocalManifold;
    pub fn b2CollideCapsuleAndCircle(
        capsuleA: *const b2Capsule,
        circleB: *const b2Circle,
        xf: b2Transform,
    ) -> b2LocalManifold;
    pub fn b2CollideSegmentAndCircle(
        segmentA: *const b2Segment,
        circleB: *const b2Circle,
        xf: b2Transform,
    ) -> b2LocalManifold;
    pub fn b2CollidePolygonAndCircle(
        polygonA: *const b2Polygon,
        circleB: *const b2Circle,
        xf: b2Transform,
    ) -> b2LocalManifold;
    pub fn b2CollideCapsules(
        capsuleA: *const b2Capsule,
        capsuleB: *const b2Capsule,
        xf: b2Transform,
    ) -> b2LocalManifold;
    pub fn b2CollideSegmentAndCapsule(
        segmentA: *const b2Segment,
        capsuleB: *const b2Capsule,
        xf: b2Transform,
    ) -> b2LocalManifold;
    pub fn b2CollidePolygonAndCapsule(
        polygonA: *const b2Polygon,
        capsuleB: *const b2Capsule,
        xf: b2Transform,
    ) -> b2LocalManifold;
    pub fn b2CollidePolygons(
        polygonA: *const b2Polygon,
        polygonB: *const b2Polygon,
        xf: b2Transform,
    ) -> b2LocalManifold;
    pub fn b2CollideSegmentAndPolygon(
        segmentA: *const b2Segment,
        polygonB: *const b2Polygon,
        xf: b2Transform,
    ) -> b2LocalManifold;
    pub fn b2CollideChainSegmentAndCircle(
        segmentA: *const b2ChainSegment,
        circleB: *const b2Circle,
        xf: b2Transform,
    ) -> b2LocalManifold;
    pub fn b2CollideChainSegmentAndCapsule(
        segmentA: *const b2ChainSegment,
        capsuleB: *const b2Capsule,
        xf: b2Transform,
        cache: *mut b2SimplexCache,
    ) -> b2LocalManifold;
    pub fn b2CollideChainSegmentAndPolygon(
        segmentA: *const b2ChainSegment,
        polygonB: *const b2Polygon,
        xf: b2Transform,
        cache: *mut b2SimplexCache,
    ) -> b2LocalManifold;
    pub fn b2DynamicTree_Create(proxyCapacity: ::core::ffi::c_int) -> b2DynamicTree;
    pub fn b2DynamicTree_Destroy(tree: *mut b2DynamicTree);
    pub fn b2DynamicTree_CreateProxy(
        tree: *mut b2DynamicTree,
        aabb: b2AABB,
        categoryBits: u64,
        userData: u64,
    ) -> ::core::ffi::c_int;
    pub fn b2DynamicTree_DestroyProxy(
        tree: *mut b2DynamicTree,
        proxyId: ::core::ffi::c_int,
    );
    pub fn b2DynamicTree_MoveProxy(
        tree: *mut b2DynamicTree,
        proxyId: ::core::ffi::c_int,
        aabb: b2AABB,
    );
    pub fn b2DynamicTree_EnlargeProxy(
        tree: *mut b2DynamicTree,
        proxyId: ::core::ffi::c_int,
        aabb: b2AABB,
    );
    pub fn b2DynamicTree_SetCategoryBits(
        tree: *mut b2DynamicTree,
        proxyId: ::core::ffi::c_int,
        categoryBits: u64,
    );
    pub fn b2DynamicTree_GetCategoryBits(
        tree: *mut b2DynamicTree,
        proxyId: ::core::ffi::c_int,
    ) -> u64;
    pub fn b2DynamicTree_Query(
        tree: *const b2DynamicTree,
        aabb: b2AABB,
        maskBits: u64,
        callback: b2TreeQueryCallbackFcn,
        context: *mut ::core::ffi::c_void,
    ) -> b2TreeStats;
    pub fn b2DynamicTree_QueryAll(
        tree: *const b2DynamicTree,
        aabb: b2AABB,
        callback: b2TreeQueryCallbackFcn,
        context: *mut ::core::ffi::c_void,
    ) -> b2TreeStats;
    pub fn b2DynamicTree_RayCast(
        tree: *const b2DynamicTree,
        input: *const b2RayCastInput,
        maskBits: u64,
        callback: b2TreeRayCastCallbackFcn,
        context: *mut ::core::ffi::c_void,
    ) -> b2TreeStats;
    pub fn b2DynamicTree_BoxCast(
        tree: *const b2DynamicTree,
        input: *const b2BoxCastInput,
        maskBits: u64,
        callback: b2TreeBoxCastCallbackFcn,
        context: *mut ::core::ffi::c_void,
    ) -> b2TreeStats;
    pub fn b2DynamicTree_GetHeight(tree: *const b2DynamicTree) -> ::core::ffi::c_int;
    pub fn b2DynamicTree_GetAreaRatio(tree: *const b2DynamicTree) -> f32;
    pub fn b2DynamicTree_GetRootBounds(tree: *const b2DynamicTree) -> b2AABB;
    pub fn b2DynamicTree_GetProxyCount(tree: *const b2DynamicTree) -> ::core::ffi::c_int;
    pub fn b2DynamicTree_Rebuild(
        tree: *mut b2DynamicTree,
        fullBuild: bool,
    ) -> ::core::ffi::c_int;
    pub fn b2DynamicTree_GetByteCount(tree: *const b2DynamicTree) -> ::core::ffi::c_int;
    pub fn b2DynamicTree_GetUserData(
        tree: *const b2DynamicTree,
        proxyId: ::core::ffi::c_int,
    ) -> u64;
    pub fn b2DynamicTree_GetAABB(
        tree: *const b2DynamicTree,
        proxyId: ::core::ffi::c_int,
    ) -> b2AABB;
    pub fn b2DynamicTree_Validate(tree: *const b2DynamicTree);
    pub fn b2DynamicTree_ValidateNoEnlarged(tree: *const b2DynamicTree);
    pub fn b2SolvePlanes(
        targetDelta: b2Vec2,
        planes: *mut b2CollisionPlane,
        count: ::core::ffi::c_int,
    ) -> b2PlaneSolverResult;
    pub fn b2ClipVector(
        vector: b2Vec2,
        planes: *const b2CollisionPlane,
        count: ::core::ffi::c_int,
    ) -> b2Vec2;
    pub fn b2DefaultWorldDef() -> b2WorldDef;
    pub fn b2DefaultBodyDef() -> b2BodyDef;
    pub fn b2DefaultFilter() -> b2Filter;
    pub fn b2DefaultQueryFilter() -> b2QueryFilter;
    pub fn b2DefaultSurfaceMaterial() -> b2SurfaceMaterial;
    pub fn b2DefaultShapeDef() -> b2ShapeDef;
    pub fn b2DefaultChainDef() -> b2ChainDef;
    pub fn b2DefaultDistanceJointDef() -> b2DistanceJointDef;
    pub fn b2DefaultMotorJointDef() -> b2MotorJointDef;
    pub fn b2DefaultFilterJointDef() -> b2FilterJointDef;
    pub fn b2DefaultPrismaticJointDef() -> b2PrismaticJointDef;
    pub fn b2DefaultRevoluteJointDef() -> b2RevoluteJointDef;
    pub fn b2DefaultWeldJointDef() -> b2WeldJointDef;
    pub fn b2DefaultWheelJointDef() -> b2WheelJointDef;
    pub fn b2DefaultExplosionDef() -> b2ExplosionDef;
    pub fn b2GetGraphColor(index: ::core::ffi::c_int) -> b2HexColor;
    pub fn b2DefaultDebugDraw() -> b2DebugDraw;
    pub fn b2CreateWorld(def: *const b2WorldDef) -> b2WorldId;
    pub fn b2DestroyWorld(worldId: b2WorldId);
    pub fn b2World_IsValid(id: b2WorldId) -> bool;
    pub fn b2World_Step(
        worldId: b2WorldId,
        timeStep: f32,
        subStepCount: ::core::ffi::c_int,
    );
    pub fn b2World_Draw(worldId: b2WorldId, draw: *mut b2DebugDraw);
    pub fn b2World_GetBounds(worldId: b2WorldId) -> b2AABB;
    pub fn b2World_GetBodyEvents(worldId: b2WorldId) -> b2BodyEvents;
    pub fn b2World_GetSensorEvents(worldId: b2WorldId) -> b2SensorEvents;
    pub fn b2World_GetContactEvents(worldId: b2WorldId) -> b2ContactEvents;
    pub fn b2World_GetJointEvents(worldId: b2WorldId) -> b2JointEvents;
    pub fn b2World_OverlapAABB(
        worldId: b2WorldId,
        origin: b2Pos,
        aabb: b2AABB,
        filter: b2QueryFilter,
        fcn: b2OverlapResultFcn,
        context: *mut ::core::ffi::c_void,
    ) -> b2TreeStats;
    pub fn b2World_OverlapShape(
        worldId: b2WorldId,
        origin: b2Pos,
        proxy: *const b2ShapeProxy,
        filter: b2QueryFilter,
        fcn: b2OverlapResultFcn,
        context: *mut ::core::ffi::c_void,
    ) -> b2TreeStats;
    pub fn b2World_CastRay(
        worldId: b2WorldId,
        origin: b2Pos,
        translation: b2Vec2,
        filter: b2QueryFilter,
        fcn: b2CastResultFcn,
        context: *mut ::core::ffi::c_void,
    ) -> b2TreeStats;
    pub fn b2World_CastRayClosest(
        worldId: b2WorldId,
        origin: b2Pos,
        translation: b2Vec2,
        filter: b2QueryFilter,
    ) -> b2RayResult;
    pub fn b2World_CastShape(
        worldId: b2WorldId,
        origin: b2Pos,
        proxy: *const b2ShapeProxy,
        translation: b2Vec2,
        filter: b2QueryFilter,
        fcn: b2CastResultFcn,
        context: *mut ::core::ffi::c_void,
    ) -> b2TreeStats;
    pub fn b2World_CastMover(
        worldId: b2WorldId,
        origin: b2Pos,
        mover: *const b2Capsule,
        translation: b2Vec2,
        filter: b2QueryFilter,
    ) -> f32;
    pub fn b2World_CollideMover(
        worldId: b2WorldId,
        origin: b2Pos,
        mover: *const b2Capsule,
        filter: b2QueryFilter,
        fcn: b2PlaneResultFcn,
        context: *mut ::core::ffi::c_void,
    );
    pub fn b2World_EnableSleeping(worldId: b2WorldId, flag: bool);
    pub fn b2World_IsSleepingEnabled(worldId: b2WorldId) -> bool;
    pub fn b2World_EnableContinuous(worldId: b2WorldId, flag: bool);
    pub fn b2World_IsContinuousEnabled(worldId: b2WorldId) -> bool;
    pub fn b2World_SetRestitutionThreshold(worldId: b2WorldId, value: f32);
    pub fn b2World_GetRestitutionThreshold(worldId: b2WorldId) -> f32;
    pub fn b2World_SetHitEventThreshold(worldId: b2WorldId, value: f32);
    pub fn b2World_GetHitEventThreshold(worldId: b2WorldId) -> f32;
    pub fn b2World_SetCustomFilterCallback(
        worldId: b2WorldId,
        fcn: b2CustomFilterFcn,
        context: *mut ::core::ffi::c_void,
    );
    pub fn b2World_SetPreSolveCallback(
        worldId: b2WorldId,
        fcn: b2PreSolveFcn,
        context: *mut ::core::ffi::c_void,
    );
    pub fn b2World_SetGravity(worldId: b2WorldId, gravity: b2Vec2);
    pub fn b2World_GetGravity(worldId: b2WorldId) -> b2Vec2;
    pub fn b2World_Explode(worldId: b2WorldId, explosionDef: *const b2ExplosionDef);
    pub fn b2World_SetContactTuning(
        worldId: b2WorldId,
        hertz: f32,
        dampingRatio: f32,
        pushSpeed: f32,
    );
    pub fn b2World_SetContactRecycleDistance(worldId: b2WorldId, recycleDistance: f32);
    pub fn b2World_GetContactRecycleDistance(worldId: b2WorldId) -> f32;
    pub fn b2World_SetMaximumLinearSpeed(worldId: b2WorldId, maximumLinearSpeed: f32);
    pub fn b2World_GetMaximumLinearSpeed(worldId: b2WorldId) -> f32;
    pub fn b2World_EnableWarmStarting(worldId: b2WorldId, flag: bool);
    pub fn b2World_IsWarmStartingEnabled(worldId: b2WorldId) -> bool;
    pub fn b2World_GetAwakeBodyCount(worldId: b2WorldId) -> ::core::ffi::c_int;
    pub fn b2World_GetProfile(worldId: b2WorldId) -> b2Profile;
    pub fn b2World_GetCounters(worldId: b2WorldId) -> b2Counters;
    pub fn b2World_GetMaxCapacity(worldId: b2WorldId) -> b2Capacity;
    pub fn b2World_SetUserData(worldId: b2WorldId, userData: *mut ::core::ffi::c_void);
    pub fn b2World_GetUserData(worldId: b2WorldId) -> *mut ::core::ffi::c_void;
    pub fn b2World_SetFrictionCallback(worldId: b2WorldId, callback: b2FrictionCallback);
    pub fn b2World_SetRestitutionCallback(
        worldId: b2WorldId,
        callback: b2RestitutionCallback,
    );
    pub fn b2World_SetWorkerCount(worldId: b2WorldId, count: ::core::ffi::c_int);
    pub fn b2World_GetWorkerCount(worldId: b2WorldId) -> ::core::ffi::c_int;
    pub fn b2World_DumpMemoryStats(worldId: b2WorldId);
    pub fn b2World_RebuildStaticTree(worldId: b2WorldId);
    pub fn b2World_EnableSpeculative(worldId: b2WorldId, flag: bool);
    pub fn b2CreateRecording(byteCapacity: ::core::ffi::c_int) -> *mut b2Recording;
    pub fn b2DestroyRecording(recording: *mut b2Recording);
    pub fn b2Recording_GetData(recording: *const b2Recording) -> *const u8;
    pub fn b2Recording_GetSize(recording: *const b2Recording) -> ::core::ffi::c_int;
    pub fn b2World_StartRecording(worldId: b2WorldId, recording: *mut b2Recording);
    pub fn b2World_StopRecording(worldId: b2WorldId);
    pub fn b2SaveRecordingToFile(
        recording: *const b2Recording,
        path: *const ::core::ffi::c_char,
    ) -> bool;
    pub fn b2LoadRecordingFromFile(path: *const ::core::ffi::c_char) -> *mut b2Recording;
    pub fn b2World_Snapshot(
        worldId: b2WorldId,
        image: *mut u8,
        capacity: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2World_Restore(
        worldId: b2WorldId,
        image: *const u8,
        size: ::core::ffi::c_int,
    ) -> bool;
    pub fn b2CreateWorldFromSnapshot(
        image: *const u8,
        size: ::core::ffi::c_int,
        workerCount: ::core::ffi::c_int,
    ) -> b2WorldId;
    pub fn b2CreateBody(worldId: b2WorldId, def: *const b2BodyDef) -> b2BodyId;
    pub fn b2DestroyBody(bodyId: b2BodyId);
    pub fn b2Body_IsValid(id: b2BodyId) -> bool;
    pub fn b2Body_GetType(bodyId: b2BodyId) -> b2BodyType;
    pub fn b2Body_SetType(bodyId: b2BodyId, type_: b2BodyType);
    pub fn b2Body_SetName(bodyId: b2BodyId, name: *const ::core::ffi::c_char);
    pub fn b2Body_GetName(bodyId: b2BodyId) -> *const ::core::ffi::c_char;
    pub fn b2Body_SetUserData(bodyId: b2BodyId, userData: *mut ::core::ffi::c_void);
    pub fn b2Body_GetUserData(bodyId: b2BodyId) -> *mut ::core::ffi::c_void;
    pub fn b2Body_GetPosition(bodyId: b2BodyId) -> b2Pos;
    pub fn b2Body_GetRotation(bodyId: b2BodyId) -> b2Rot;
    pub fn b2Body_GetTransform(bodyId: b2BodyId) -> b2WorldTransform;
    pub fn b2Body_SetTransform(bodyId: b2BodyId, position: b2Pos, rotation: b2Rot);
    pub fn b2Body_GetLocalPoint(bodyId: b2BodyId, worldPoint: b2Pos) -> b2Vec2;
    pub fn b2Body_GetWorldPoint(bodyId: b2BodyId, localPoint: b2Vec2) -> b2Pos;
    pub fn b2Body_GetLocalVector(bodyId: b2BodyId, worldVector: b2Vec2) -> b2Vec2;
    pub fn b2Body_GetWorldVector(bodyId: b2BodyId, localVector: b2Vec2) -> b2Vec2;
    pub fn b2Body_GetLinearVelocity(bodyId: b2BodyId) -> b2Vec2;
    pub fn b2Body_GetAngularVelocity(bodyId: b2BodyId) -> f32;
    pub fn b2Body_SetLinearVelocity(bodyId: b2BodyId, linearVelocity: b2Vec2);
    pub fn b2Body_SetAngularVelocity(bodyId: b2BodyId, angularVelocity: f32);
    pub fn b2Body_SetTargetTransform(
        bodyId: b2BodyId,
        target: b2WorldTransform,
        timeStep: f32,
        wake: bool,
    );
    pub fn b2Body_GetLocalPointVelocity(bodyId: b2BodyId, localPoint: b2Vec2) -> b2Vec2;
    pub fn b2Body_GetWorldPointVelocity(bodyId: b2BodyId, worldPoint: b2Pos) -> b2Vec2;
    pub fn b2Body_ApplyForce(bodyId: b2BodyId, force: b2Vec2, point: b2Pos, wake: bool);
    pub fn b2Body_ApplyForceToCenter(bodyId: b2BodyId, force: b2Vec2, wake: bool);
    pub fn b2Body_ApplyTorque(bodyId: b2BodyId, torque: f32, wake: bool);
    pub fn b2Body_ClearForces(bodyId: b2BodyId);
    pub fn b2Body_ApplyLinearImpulse(
        bodyId: b2BodyId,
        impulse: b2Vec2,
        point: b2Pos,
        wake: bool,
    );
    pub fn b2Body_ApplyLinearImpulseToCenter(
        bodyId: b2BodyId,
        impulse: b2Vec2,
        wake: bool,
    );
    pub fn b2Body_ApplyAngularImpulse(bodyId: b2BodyId, impulse: f32, wake: bool);
    pub fn b2Body_GetMass(bodyId: b2BodyId) -> f32;
    pub fn b2Body_GetRotationalInertia(bodyId: b2BodyId) -> f32;
    pub fn b2Body_GetLocalCenter(bodyId: b2BodyId) -> b2Vec2;
    pub fn b2Body_GetWorldCenter(bodyId: b2BodyId) -> b2Pos;
    pub fn b2Body_SetMassData(bodyId: b2BodyId, massData: b2MassData);
    pub fn b2Body_GetMassData(bodyId: b2BodyId) -> b2MassData;
    pub fn b2Body_ApplyMassFromShapes(bodyId: b2BodyId);
    pub fn b2Body_SetLinearDamping(bodyId: b2BodyId, linearDamping: f32);
    pub fn b2Body_GetLinearDamping(bodyId: b2BodyId) -> f32;
    pub fn b2Body_SetAngularDamping(bodyId: b2BodyId, angularDamping: f32);
    pub fn b2Body_GetAngularDamping(bodyId: b2BodyId) -> f32;
    pub fn b2Body_SetGravityScale(bodyId: b2BodyId, gravityScale: f32);
    pub fn b2Body_GetGravityScale(bodyId: b2BodyId) -> f32;
    pub fn b2Body_IsAwake(bodyId: b2BodyId) -> bool;
    pub fn b2Body_SetAwake(bodyId: b2BodyId, awake: bool);
    pub fn b2Body_WakeTouching(bodyId: b2BodyId);
    pub fn b2Body_EnableSleep(bodyId: b2BodyId, enableSleep: bool);
    pub fn b2Body_IsSleepEnabled(bodyId: b2BodyId) -> bool;
    pub fn b2Body_SetSleepThreshold(bodyId: b2BodyId, sleepThreshold: f32);
    pub fn b2Body_GetSleepThreshold(bodyId: b2BodyId) -> f32;
    pub fn b2Body_IsEnabled(bodyId: b2BodyId) -> bool;
    pub fn b2Body_Disable(bodyId: b2BodyId);
    pub fn b2Body_Enable(bodyId: b2BodyId);
    pub fn b2Body_SetMotionLocks(bodyId: b2BodyId, locks: b2MotionLocks);
    pub fn b2Body_GetMotionLocks(bodyId: b2BodyId) -> b2MotionLocks;
    pub fn b2Body_SetBullet(bodyId: b2BodyId, flag: bool);
    pub fn b2Body_IsBullet(bodyId: b2BodyId) -> bool;
    pub fn b2Body_EnableContactRecycling(bodyId: b2BodyId, flag: bool);
    pub fn b2Body_IsContactRecyclingEnabled(bodyId: b2BodyId) -> bool;
    pub fn b2Body_EnableContactEvents(bodyId: b2BodyId, flag: bool);
    pub fn b2Body_EnableHitEvents(bodyId: b2BodyId, flag: bool);
    pub fn b2Body_GetWorld(bodyId: b2BodyId) -> b2WorldId;
    pub fn b2Body_GetShapeCount(bodyId: b2BodyId) -> ::core::ffi::c_int;
    pub fn b2Body_GetShapes(
        bodyId: b2BodyId,
        shapeArray: *mut b2ShapeId,
        capacity: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2Body_GetJointCount(bodyId: b2BodyId) -> ::core::ffi::c_int;
    pub fn b2Body_GetJoints(
        bodyId: b2BodyId,
        jointArray: *mut b2JointId,
        capacity: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2Body_GetContactCapacity(bodyId: b2BodyId) -> ::core::ffi::c_int;
    pub fn b2Body_GetContactData(
        bodyId: b2BodyId,
        contactData: *mut b2ContactData,
        capacity: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2Body_ComputeAABB(bodyId: b2BodyId) -> b2AABB;
    pub fn b2CreateCircleShape(
        bodyId: b2BodyId,
        def: *const b2ShapeDef,
        circle: *const b2Circle,
    ) -> b2ShapeId;
    pub fn b2CreateSegmentShape(
        bodyId: b2BodyId,
        def: *const b2ShapeDef,
        segment: *const b2Segment,
    ) -> b2ShapeId;
    pub fn b2CreateChainSegmentShape(
        bodyId: b2BodyId,
        def: *const b2ShapeDef,
        chainSegment: *const b2ChainSegment,
    ) -> b2ShapeId;
    pub fn b2CreateCapsuleShape(
        bodyId: b2BodyId,
        def: *const b2ShapeDef,
        capsule: *const b2Capsule,
    ) -> b2ShapeId;
    pub fn b2CreatePolygonShape(
        bodyId: b2BodyId,
        def: *const b2ShapeDef,
        polygon: *const b2Polygon,
    ) -> b2ShapeId;
    pub fn b2DestroyShape(shapeId: b2ShapeId, updateBodyMass: bool);
    pub fn b2Shape_IsValid(id: b2ShapeId) -> bool;
    pub fn b2Shape_GetType(shapeId: b2ShapeId) -> b2ShapeType;
    pub fn b2Shape_GetBody(shapeId: b2ShapeId) -> b2BodyId;
    pub fn b2Shape_GetWorld(shapeId: b2ShapeId) -> b2WorldId;
    pub fn b2Shape_IsSensor(shapeId: b2ShapeId) -> bool;
    pub fn b2Shape_SetUserData(shapeId: b2ShapeId, userData: *mut ::core::ffi::c_void);
    pub fn b2Shape_GetUserData(shapeId: b2ShapeId) -> *mut ::core::ffi::c_void;
    pub fn b2Shape_SetDensity(shapeId: b2ShapeId, density: f32, updateBodyMass: bool);
    pub fn b2Shape_GetDensity(shapeId: b2ShapeId) -> f32;
    pub fn b2Shape_SetFriction(shapeId: b2ShapeId, friction: f32);
    pub fn b2Shape_GetFriction(shapeId: b2ShapeId) -> f32;
    pub fn b2Shape_SetRestitution(shapeId: b2ShapeId, restitution: f32);
    pub fn b2Shape_GetRestitution(shapeId: b2ShapeId) -> f32;
    pub fn b2Shape_SetUserMaterial(shapeId: b2ShapeId, material: u64);
    pub fn b2Shape_GetUserMaterial(shapeId: b2ShapeId) -> u64;
    pub fn b2Shape_SetSurfaceMaterial(
        shapeId: b2ShapeId,
        surfaceMaterial: *const b2SurfaceMaterial,
    );
    pub fn b2Shape_GetSurfaceMaterial(shapeId: b2ShapeId) -> b2SurfaceMaterial;
    pub fn b2Shape_GetFilter(shapeId: b2ShapeId) -> b2Filter;
    pub fn b2Shape_SetFilter(shapeId: b2ShapeId, filter: b2Filter);
    pub fn b2Shape_EnableSensorEvents(shapeId: b2ShapeId, flag: bool);
    pub fn b2Shape_AreSensorEventsEnabled(shapeId: b2ShapeId) -> bool;
    pub fn b2Shape_EnableContactEvents(shapeId: b2ShapeId, flag: bool);
    pub fn b2Shape_AreContactEventsEnabled(shapeId: b2ShapeId) -> bool;
    pub fn b2Shape_EnablePreSolveEvents(shapeId: b2ShapeId, flag: bool);
    pub fn b2Shape_ArePreSolveEventsEnabled(shapeId: b2ShapeId) -> bool;
    pub fn b2Shape_EnableHitEvents(shapeId: b2ShapeId, flag: bool);
    pub fn b2Shape_AreHitEventsEnabled(shapeId: b2ShapeId) -> bool;
    pub fn b2Shape_TestPoint(shapeId: b2ShapeId, point: b2Pos) -> bool;
    pub fn b2Shape_RayCast(
        shapeId: b2ShapeId,
        origin: b2Pos,
        translation: b2Vec2,
    ) -> b2WorldCastOutput;
    pub fn b2Shape_GetCircle(shapeId: b2ShapeId) -> b2Circle;
    pub fn b2Shape_GetSegment(shapeId: b2ShapeId) -> b2Segment;
    pub fn b2Shape_GetChainSegment(shapeId: b2ShapeId) -> b2ChainSegment;
    pub fn b2Shape_GetCapsule(shapeId: b2ShapeId) -> b2Capsule;
    pub fn b2Shape_GetPolygon(shapeId: b2ShapeId) -> b2Polygon;
    pub fn b2Shape_SetCircle(shapeId: b2ShapeId, circle: *const b2Circle);
    pub fn b2Shape_SetCapsule(shapeId: b2ShapeId, capsule: *const b2Capsule);
    pub fn b2Shape_SetSegment(shapeId: b2ShapeId, segment: *const b2Segment);
    pub fn b2Shape_SetPolygon(shapeId: b2ShapeId, polygon: *const b2Polygon);
    pub fn b2Shape_SetChainSegment(
        shapeId: b2ShapeId,
        chainSegment: *const b2ChainSegment,
    );
    pub fn b2Shape_GetParentChain(shapeId: b2ShapeId) -> b2ChainId;
    pub fn b2Shape_GetContactCapacity(shapeId: b2ShapeId) -> ::core::ffi::c_int;
    pub fn b2Shape_GetContactData(
        shapeId: b2ShapeId,
        contactData: *mut b2ContactData,
        capacity: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2Shape_GetSensorCapacity(shapeId: b2ShapeId) -> ::core::ffi::c_int;
    pub fn b2Shape_GetSensorData(
        shapeId: b2ShapeId,
        visitorIds: *mut b2ShapeId,
        capacity: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2Shape_GetAABB(shapeId: b2ShapeId) -> b2AABB;
    pub fn b2Shape_ComputeMassData(shapeId: b2ShapeId) -> b2MassData;
    pub fn b2Shape_GetClosestPoint(shapeId: b2ShapeId, target: b2Pos) -> b2Pos;
    pub fn b2Shape_ApplyWind(
        shapeId: b2ShapeId,
        wind: b2Vec2,
        drag: f32,
        lift: f32,
        wake: bool,
    );
    pub fn b2CreateChain(bodyId: b2BodyId, def: *const b2ChainDef) -> b2ChainId;
    pub fn b2DestroyChain(chainId: b2ChainId);
    pub fn b2Chain_GetWorld(chainId: b2ChainId) -> b2WorldId;
    pub fn b2Chain_GetSegmentCount(chainId: b2ChainId) -> ::core::ffi::c_int;
    pub fn b2Chain_GetSegments(
        chainId: b2ChainId,
        segmentArray: *mut b2ShapeId,
        capacity: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2Chain_GetSurfaceMaterialCount(chainId: b2ChainId) -> ::core::ffi::c_int;
    pub fn b2Chain_SetSurfaceMaterial(
        chainId: b2ChainId,
        material: *const b2SurfaceMaterial,
        materialIndex: ::core::ffi::c_int,
    );
    pub fn b2Chain_GetSurfaceMaterial(
        chainId: b2ChainId,
        materialIndex: ::core::ffi::c_int,
    ) -> b2SurfaceMaterial;
    pub fn b2Chain_IsValid(id: b2ChainId) -> bool;
    pub fn b2DestroyJoint(jointId: b2JointId, wakeAttached: bool);
    pub fn b2Joint_IsValid(id: b2JointId) -> bool;
    pub fn b2Joint_GetType(jointId: b2JointId) -> b2JointType;
    pub fn b2Joint_GetBodyA(jointId: b2JointId) -> b2BodyId;
    pub fn b2Joint_GetBodyB(jointId: b2JointId) -> b2BodyId;
    pub fn b2Joint_GetWorld(jointId: b2JointId) -> b2WorldId;
    pub fn b2Joint_SetLocalFrameA(jointId: b2JointId, localFrame: b2Transform);
    pub fn b2Joint_GetLocalFrameA(jointId: b2JointId) -> b2Transform;
    pub fn b2Joint_SetLocalFrameB(jointId: b2JointId, localFrame: b2Transform);
    pub fn b2Joint_GetLocalFrameB(jointId: b2JointId) -> b2Transform;
    pub fn b2Joint_SetCollideConnected(jointId: b2JointId, shouldCollide: bool);
    pub fn b2Joint_GetCollideConnected(jointId: b2JointId) -> bool;
    pub fn b2Joint_SetUserData(jointId: b2JointId, userData: *mut ::core::ffi::c_void);
    pub fn b2Joint_GetUserData(jointId: b2JointId) -> *mut ::core::ffi::c_void;
    pub fn b2Joint_WakeBodies(jointId: b2JointId);
    pub fn b2Joint_GetConstraintForce(jointId: b2JointId) -> b2Vec2;
    pub fn b2Joint_GetConstraintTorque(jointId: b2JointId) -> f32;
    pub fn b2Joint_GetLinearSeparation(jointId: b2JointId) -> f32;
    pub fn b2Joint_GetAngularSeparation(jointId: b2JointId) -> f32;
    pub fn b2Joint_SetConstraintTuning(
        jointId: b2JointId,
        hertz: f32,
        dampingRatio: f32,
    );
    pub fn b2Joint_GetConstraintTuning(
        jointId: b2JointId,
        hertz: *mut f32,
        dampingRatio: *mut f32,
    );
    pub fn b2Joint_SetForceThreshold(jointId: b2JointId, threshold: f32);
    pub fn b2Joint_GetForceThreshold(jointId: b2JointId) -> f32;
    pub fn b2Joint_SetTorqueThreshold(jointId: b2JointId, threshold: f32);
    pub fn b2Joint_GetTorqueThreshold(jointId: b2JointId) -> f32;
    pub fn b2CreateDistanceJoint(
        worldId: b2WorldId,
        def: *const b2DistanceJointDef,
    ) -> b2JointId;
    pub fn b2DistanceJoint_SetLength(jointId: b2JointId, length: f32);
    pub fn b2DistanceJoint_GetLength(jointId: b2JointId) -> f32;
    pub fn b2DistanceJoint_EnableSpring(jointId: b2JointId, enableSpring: bool);
    pub fn b2DistanceJoint_IsSpringEnabled(jointId: b2JointId) -> bool;
    pub fn b2DistanceJoint_SetSpringForceRange(
        jointId: b2JointId,
        lowerForce: f32,
        upperForce: f32,
    );
    pub fn b2DistanceJoint_GetSpringForceRange(
        jointId: b2JointId,
        lowerForce: *mut f32,
        upperForce: *mut f32,
    );
    pub fn b2DistanceJoint_SetSpringHertz(jointId: b2JointId, hertz: f32);
    pub fn b2DistanceJoint_SetSpringDampingRatio(jointId: b2JointId, dampingRatio: f32);
    pub fn b2DistanceJoint_GetSpringHertz(jointId: b2JointId) -> f32;
    pub fn b2DistanceJoint_GetSpringDampingRatio(jointId: b2JointId) -> f32;
    pub fn b2DistanceJoint_EnableLimit(jointId: b2JointId, enableLimit: bool);
    pub fn b2DistanceJoint_IsLimitEnabled(jointId: b2JointId) -> bool;
    pub fn b2DistanceJoint_SetLengthRange(
        jointId: b2JointId,
        minLength: f32,
        maxLength: f32,
    );
    pub fn b2DistanceJoint_GetMinLength(jointId: b2JointId) -> f32;
    pub fn b2DistanceJoint_GetMaxLength(jointId: b2JointId) -> f32;
    pub fn b2DistanceJoint_GetCurrentLength(jointId: b2JointId) -> f32;
    pub fn b2DistanceJoint_EnableMotor(jointId: b2JointId, enableMotor: bool);
    pub fn b2DistanceJoint_IsMotorEnabled(jointId: b2JointId) -> bool;
    pub fn b2DistanceJoint_SetMotorSpeed(jointId: b2JointId, motorSpeed: f32);
    pub fn b2DistanceJoint_GetMotorSpeed(jointId: b2JointId) -> f32;
    pub fn b2DistanceJoint_SetMaxMotorForce(jointId: b2JointId, force: f32);
    pub fn b2DistanceJoint_GetMaxMotorForce(jointId: b2JointId) -> f32;
    pub fn b2DistanceJoint_GetMotorForce(jointId: b2JointId) -> f32;
    pub fn b2CreateMotorJoint(
        worldId: b2WorldId,
        def: *const b2MotorJointDef,
    ) -> b2JointId;
    pub fn b2MotorJoint_SetLinearVelocity(jointId: b2JointId, velocity: b2Vec2);
    pub fn b2MotorJoint_GetLinearVelocity(jointId: b2JointId) -> b2Vec2;
    pub fn b2MotorJoint_SetAngularVelocity(jointId: b2JointId, velocity: f32);
    pub fn b2MotorJoint_GetAngularVelocity(jointId: b2JointId) -> f32;
    pub fn b2MotorJoint_SetMaxVelocityForce(jointId: b2JointId, maxForce: f32);
    pub fn b2MotorJoint_GetMaxVelocityForce(jointId: b2JointId) -> f32;
    pub fn b2MotorJoint_SetMaxVelocityTorque(jointId: b2JointId, maxTorque: f32);
    pub fn b2MotorJoint_GetMaxVelocityTorque(jointId: b2JointId) -> f32;
    pub fn b2MotorJoint_SetLinearHertz(jointId: b2JointId, hertz: f32);
    pub fn b2MotorJoint_GetLinearHertz(jointId: b2JointId) -> f32;
    pub fn b2MotorJoint_SetLinearDampingRatio(jointId: b2JointId, damping: f32);
    pub fn b2MotorJoint_GetLinearDampingRatio(jointId: b2JointId) -> f32;
    pub fn b2MotorJoint_SetAngularHertz(jointId: b2JointId, hertz: f32);
    pub fn b2MotorJoint_GetAngularHertz(jointId: b2JointId) -> f32;
    pub fn b2MotorJoint_SetAngularDampingRatio(jointId: b2JointId, damping: f32);
    pub fn b2MotorJoint_GetAngularDampingRatio(jointId: b2JointId) -> f32;
    pub fn b2MotorJoint_SetMaxSpringForce(jointId: b2JointId, maxForce: f32);
    pub fn b2MotorJoint_GetMaxSpringForce(jointId: b2JointId) -> f32;
    pub fn b2MotorJoint_SetMaxSpringTorque(jointId: b2JointId, maxTorque: f32);
    pub fn b2MotorJoint_GetMaxSpringTorque(jointId: b2JointId) -> f32;
    pub fn b2CreateFilterJoint(
        worldId: b2WorldId,
        def: *const b2FilterJointDef,
    ) -> b2JointId;
    pub fn b2CreatePrismaticJoint(
        worldId: b2WorldId,
        def: *const b2PrismaticJointDef,
    ) -> b2JointId;
    pub fn b2PrismaticJoint_EnableSpring(jointId: b2JointId, enableSpring: bool);
    pub fn b2PrismaticJoint_IsSpringEnabled(jointId: b2JointId) -> bool;
    pub fn b2PrismaticJoint_SetSpringHertz(jointId: b2JointId, hertz: f32);
    pub fn b2PrismaticJoint_GetSpringHertz(jointId: b2JointId) -> f32;
    pub fn b2PrismaticJoint_SetSpringDampingRatio(jointId: b2JointId, dampingRatio: f32);
    pub fn b2PrismaticJoint_GetSpringDampingRatio(jointId: b2JointId) -> f32;
    pub fn b2PrismaticJoint_SetTargetTranslation(jointId: b2JointId, translation: f32);
    pub fn b2PrismaticJoint_GetTargetTranslation(jointId: b2JointId) -> f32;
    pub fn b2PrismaticJoint_EnableLimit(jointId: b2JointId, enableLimit: bool);
    pub fn b2PrismaticJoint_IsLimitEnabled(jointId: b2JointId) -> bool;
    pub fn b2PrismaticJoint_GetLowerLimit(jointId: b2JointId) -> f32;
    pub fn b2PrismaticJoint_GetUpperLimit(jointId: b2JointId) -> f32;
    pub fn b2PrismaticJoint_SetLimits(jointId: b2JointId, lower: f32, upper: f32);
    pub fn b2PrismaticJoint_EnableMotor(jointId: b2JointId, enableMotor: bool);
    pub fn b2PrismaticJoint_IsMotorEnabled(jointId: b2JointId) -> bool;
    pub fn b2PrismaticJoint_SetMotorSpeed(jointId: b2JointId, motorSpeed: f32);
    pub fn b2PrismaticJoint_GetMotorSpeed(jointId: b2JointId) -> f32;
    pub fn b2PrismaticJoint_SetMaxMotorForce(jointId: b2JointId, force: f32);
    pub fn b2PrismaticJoint_GetMaxMotorForce(jointId: b2JointId) -> f32;
    pub fn b2PrismaticJoint_GetMotorForce(jointId: b2JointId) -> f32;
    pub fn b2PrismaticJoint_GetTranslation(jointId: b2JointId) -> f32;
    pub fn b2PrismaticJoint_GetSpeed(jointId: b2JointId) -> f32;
    pub fn b2CreateRevoluteJoint(
        worldId: b2WorldId,
        def: *const b2RevoluteJointDef,
    ) -> b2JointId;
    pub fn b2RevoluteJoint_EnableSpring(jointId: b2JointId, enableSpring: bool);
    pub fn b2RevoluteJoint_IsSpringEnabled(jointId: b2JointId) -> bool;
    pub fn b2RevoluteJoint_SetSpringHertz(jointId: b2JointId, hertz: f32);
    pub fn b2RevoluteJoint_GetSpringHertz(jointId: b2JointId) -> f32;
    pub fn b2RevoluteJoint_SetSpringDampingRatio(jointId: b2JointId, dampingRatio: f32);
    pub fn b2RevoluteJoint_GetSpringDampingRatio(jointId: b2JointId) -> f32;
    pub fn b2RevoluteJoint_SetTargetAngle(jointId: b2JointId, angle: f32);
    pub fn b2RevoluteJoint_GetTargetAngle(jointId: b2JointId) -> f32;
    pub fn b2RevoluteJoint_GetAngle(jointId: b2JointId) -> f32;
    pub fn b2RevoluteJoint_EnableLimit(jointId: b2JointId, enableLimit: bool);
    pub fn b2RevoluteJoint_IsLimitEnabled(jointId: b2JointId) -> bool;
    pub fn b2RevoluteJoint_GetLowerLimit(jointId: b2JointId) -> f32;
    pub fn b2RevoluteJoint_GetUpperLimit(jointId: b2JointId) -> f32;
    pub fn b2RevoluteJoint_SetLimits(jointId: b2JointId, lower: f32, upper: f32);
    pub fn b2RevoluteJoint_EnableMotor(jointId: b2JointId, enableMotor: bool);
    pub fn b2RevoluteJoint_IsMotorEnabled(jointId: b2JointId) -> bool;
    pub fn b2RevoluteJoint_SetMotorSpeed(jointId: b2JointId, motorSpeed: f32);
    pub fn b2RevoluteJoint_GetMotorSpeed(jointId: b2JointId) -> f32;
    pub fn b2RevoluteJoint_GetMotorTorque(jointId: b2JointId) -> f32;
    pub fn b2RevoluteJoint_SetMaxMotorTorque(jointId: b2JointId, torque: f32);
    pub fn b2RevoluteJoint_GetMaxMotorTorque(jointId: b2JointId) -> f32;
    pub fn b2CreateWeldJoint(
        worldId: b2WorldId,
        def: *const b2WeldJointDef,
    ) -> b2JointId;
    pub fn b2WeldJoint_SetLinearHertz(jointId: b2JointId, hertz: f32);
    pub fn b2WeldJoint_GetLinearHertz(jointId: b2JointId) -> f32;
    pub fn b2WeldJoint_SetLinearDampingRatio(jointId: b2JointId, dampingRatio: f32);
    pub fn b2WeldJoint_GetLinearDampingRatio(jointId: b2JointId) -> f32;
    pub fn b2WeldJoint_SetAngularHertz(jointId: b2JointId, hertz: f32);
    pub fn b2WeldJoint_GetAngularHertz(jointId: b2JointId) -> f32;
    pub fn b2WeldJoint_SetAngularDampingRatio(jointId: b2JointId, dampingRatio: f32);
    pub fn b2WeldJoint_GetAngularDampingRatio(jointId: b2JointId) -> f32;
    pub fn b2CreateWheelJoint(
        worldId: b2WorldId,
        def: *const b2WheelJointDef,
    ) -> b2JointId;
    pub fn b2WheelJoint_EnableSpring(jointId: b2JointId, enableSpring: bool);
    pub fn b2WheelJoint_IsSpringEnabled(jointId: b2JointId) -> bool;
    pub fn b2WheelJoint_SetSpringHertz(jointId: b2JointId, hertz: f32);
    pub fn b2WheelJoint_GetSpringHertz(jointId: b2JointId) -> f32;
    pub fn b2WheelJoint_SetSpringDampingRatio(jointId: b2JointId, dampingRatio: f32);
    pub fn b2WheelJoint_GetSpringDampingRatio(jointId: b2JointId) -> f32;
    pub fn b2WheelJoint_EnableLimit(jointId: b2JointId, enableLimit: bool);
    pub fn b2WheelJoint_IsLimitEnabled(jointId: b2JointId) -> bool;
    pub fn b2WheelJoint_GetLowerLimit(jointId: b2JointId) -> f32;
    pub fn b2WheelJoint_GetUpperLimit(jointId: b2JointId) -> f32;
    pub fn b2WheelJoint_SetLimits(jointId: b2JointId, lower: f32, upper: f32);
    pub fn b2WheelJoint_EnableMotor(jointId: b2JointId, enableMotor: bool);
    pub fn b2WheelJoint_IsMotorEnabled(jointId: b2JointId) -> bool;
    pub fn b2WheelJoint_SetMotorSpeed(jointId: b2JointId, motorSpeed: f32);
    pub fn b2WheelJoint_GetMotorSpeed(jointId: b2JointId) -> f32;
    pub fn b2WheelJoint_SetMaxMotorTorque(jointId: b2JointId, torque: f32);
    pub fn b2WheelJoint_GetMaxMotorTorque(jointId: b2JointId) -> f32;
    pub fn b2WheelJoint_GetMotorTorque(jointId: b2JointId) -> f32;
    pub fn b2Contact_IsValid(id: b2ContactId) -> bool;
    pub fn b2Contact_GetData(contactId: b2ContactId) -> b2ContactData;
    pub fn b2ValidateReplay(
        data: *const ::core::ffi::c_void,
        size: ::core::ffi::c_int,
        workerCount: ::core::ffi::c_int,
    ) -> bool;
    pub fn b2RecPlayer_Create(
        data: *const ::core::ffi::c_void,
        size: ::core::ffi::c_int,
        workerCount: ::core::ffi::c_int,
    ) -> *mut b2RecPlayer;
    pub fn b2RecPlayer_StepFrame(player: *mut b2RecPlayer) -> bool;
    pub fn b2RecPlayer_GetWorldId(player: *const b2RecPlayer) -> b2WorldId;
    pub fn b2RecPlayer_Restart(player: *mut b2RecPlayer);
    pub fn b2RecPlayer_SeekFrame(
        player: *mut b2RecPlayer,
        targetFrame: ::core::ffi::c_int,
    );
    pub fn b2RecPlayer_GetFrame(player: *const b2RecPlayer) -> ::core::ffi::c_int;
    pub fn b2RecPlayer_GetInfo(player: *const b2RecPlayer) -> b2RecPlayerInfo;
    pub fn b2RecPlayer_IsAtEnd(player: *const b2RecPlayer) -> bool;
    pub fn b2RecPlayer_HasDiverged(player: *const b2RecPlayer) -> bool;
    pub fn b2RecPlayer_GetDivergeFrame(player: *const b2RecPlayer) -> ::core::ffi::c_int;
    pub fn b2RecPlayer_SetKeyframePolicy(
        player: *mut b2RecPlayer,
        budgetBytes: usize,
        minIntervalFrames: ::core::ffi::c_int,
    );
    pub fn b2RecPlayer_GetKeyframeBudget(player: *const b2RecPlayer) -> usize;
    pub fn b2RecPlayer_GetKeyframeMinInterval(
        player: *const b2RecPlayer,
    ) -> ::core::ffi::c_int;
    pub fn b2RecPlayer_GetKeyframeInterval(
        player: *const b2RecPlayer,
    ) -> ::core::ffi::c_int;
    pub fn b2RecPlayer_GetKeyframeBytes(player: *const b2RecPlayer) -> usize;
    pub fn b2RecPlayer_Destroy(player: *mut b2RecPlayer);
    pub fn b2RecPlayer_DrawFrameQueries(
        player: *mut b2RecPlayer,
        draw: *mut b2DebugDraw,
        queryIndex: ::core::ffi::c_int,
    );
    pub fn b2RecPlayer_GetFrameQueryCount(
        player: *const b2RecPlayer,
    ) -> ::core::ffi::c_int;
    pub fn b2RecPlayer_GetFrameQuery(
        player: *const b2RecPlayer,
        index: ::core::ffi::c_int,
    ) -> b2RecQueryInfo;
    pub fn b2RecPlayer_GetFrameQueryHit(
        player: *const b2RecPlayer,
        queryIndex: ::core::ffi::c_int,
        hitIndex: ::core::ffi::c_int,
    ) -> b2RecQueryHit;
    pub fn b2RecPlayer_GetBodyCount(player: *const b2RecPlayer) -> ::core::ffi::c_int;
    pub fn b2RecPlayer_GetBodyId(
        player: *const b2RecPlayer,
        index: ::core::ffi::c_int,
    ) -> b2BodyId;
    pub fn b2xGetFlight(
        worldId: b2WorldId,
        body: ::core::ffi::c_int,
        timeStep: f32,
    ) -> b2xFlight;
    pub fn b2xGetFirstContact(
        worldId: b2WorldId,
        body: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2xGetPair(worldId: b2WorldId, contact: ::core::ffi::c_int) -> b2xPair;
    pub fn b2xGetJointRows(
        worldId: b2WorldId,
        joint: ::core::ffi::c_int,
    ) -> b2xJointRows;
    pub fn b2xGetGap(worldId: b2WorldId, contact: ::core::ffi::c_int) -> b2xGap;
    pub fn b2xComputeGap(
        worldId: b2WorldId,
        shapeA: ::core::ffi::c_int,
        shapeB: ::core::ffi::c_int,
        travelA: *const b2xTravel,
        travelB: *const b2xTravel,
    ) -> b2xGap;
    pub fn b2xFindObstacles(
        worldId: b2WorldId,
        body: ::core::ffi::c_int,
        way: *const b2xWay,
        meetsDynamic: bool,
    ) -> ::core::ffi::c_int;
    pub fn b2xGetObstacle(worldId: b2WorldId, index: ::core::ffi::c_int) -> b2xObstacle;
    pub fn b2xContactBetween(
        worldId: b2WorldId,
        shapeA: ::core::ffi::c_int,
        shapeB: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2xMayTouch(
        worldId: b2WorldId,
        contact: ::core::ffi::c_int,
        gap: *const b2xGap,
        travelA: *const b2xTravel,
        travelB: *const b2xTravel,
    ) -> bool;
    pub fn b2xGetAskedShift(shapeId: b2ShapeId) -> b2Transform;
    pub fn b2xSilenceContact(worldId: b2WorldId, contact: ::core::ffi::c_int);
    pub fn b2xExpectGap(
        worldId: b2WorldId,
        contact: ::core::ffi::c_int,
        gap: *const b2xGap,
        travelA: *const b2xTravel,
        travelB: *const b2xTravel,
        timeLeft: f32,
    );
    pub fn b2xReportBounce(
        worldId: b2WorldId,
        contact: ::core::ffi::c_int,
        bounce: *const b2xBounce,
    );
    pub fn b2xWakeForImpact(worldId: b2WorldId, body: ::core::ffi::c_int);
    pub fn b2xChangeCourse(
        worldId: b2WorldId,
        body: ::core::ffi::c_int,
        travel: *const b2xTravel,
    );
    pub fn b2xKickBody(
        worldId: b2WorldId,
        body: ::core::ffi::c_int,
        velocity: b2Vec2,
        spin: f32,
        shift: *const b2xTravel,
    );
    pub fn b2xGetLinkBody(worldId: b2WorldId, body: ::core::ffi::c_int) -> b2xLinkBody;
    pub fn b2xGetJointEnds(
        worldId: b2WorldId,
        joint: ::core::ffi::c_int,
    ) -> b2xJointEnds;
    pub fn b2xGetLinkJoint(
        worldId: b2WorldId,
        joint: ::core::ffi::c_int,
    ) -> b2xLinkJoint;
    pub fn b2xGetContactEnds(
        worldId: b2WorldId,
        contact: ::core::ffi::c_int,
    ) -> b2xContactEnds;
    pub fn b2xGetLinkContact(
        worldId: b2WorldId,
        contact: ::core::ffi::c_int,
    ) -> b2xLinkContact;
    pub fn b2xSortBody(
        worldId: b2WorldId,
        body: ::core::ffi::c_int,
        sort: ::core::ffi::c_int,
    );
    pub fn b2xTakeJoint(worldId: b2WorldId, joint: ::core::ffi::c_int);
    pub fn b2xGiveJointBack(
        worldId: b2WorldId,
        joint: ::core::ffi::c_int,
        outcome: *const b2xJointOutcome,
    );
    pub fn b2xTakeContact(worldId: b2WorldId, contact: ::core::ffi::c_int);
    pub fn b2xGiveContactBack(
        worldId: b2WorldId,
        contact: ::core::ffi::c_int,
        impulses: *const b2xContactImpulses,
    );
    pub fn b2xStretchEdge(
        worldId: b2WorldId,
        body: ::core::ffi::c_int,
        next: ::core::ffi::c_int,
    );
    pub fn b2xGetRoughAngle(hingeId: b2JointId) -> f64;
    pub fn b2xSetRoughAngle(hingeId: b2JointId, turns: ::core::ffi::c_int, rest: f32);
    pub fn b2xLendHooks(worldId: b2WorldId, hooks: *const b2xStepHooks);
    pub fn b2xAskAboutContacts(worldId: b2WorldId);
    pub fn b2xLookForPairs(shapeId: b2ShapeId);
    pub fn b2xSampleGravity(
        fields: *const b2xGravityField,
        count: ::core::ffi::c_int,
        x: f64,
        y: f64,
    ) -> b2Vec2;
    pub fn b2xSetWorkerCount(worldId: b2WorldId, count: ::core::ffi::c_int);
    pub fn b2xGetSettings(worldId: b2WorldId) -> b2xSettings;
    pub fn b2xAllowsFastRotation(bodyId: b2BodyId) -> bool;
    pub fn b2xGetTurning(bodyId: b2BodyId) -> b2xTurning;
    pub fn b2xGetReach(bodyId: b2BodyId) -> f32;
    pub fn b2xWidenReach(bodyId: b2BodyId, reach: f32);
    pub fn b2xCoverShape(shapeId: b2ShapeId);
    pub fn b2xGetAwakeBody(worldId: b2WorldId, index: ::core::ffi::c_int) -> b2BodyId;
    pub fn b2xGetWorldView(worldId: b2WorldId) -> b2xWorldView;
    pub fn b2xGetJointDrawScale(jointId: b2JointId) -> f32;
    pub fn b2xForgetJointImpulses(bodyId: b2BodyId);
    pub fn b2xLeaveUncured(worldId: b2WorldId);
    pub fn b2xWake(bodyId: b2BodyId);
    pub fn b2xRefreshShapeContacts(shapeId: b2ShapeId, remeasure: bool);
    pub fn b2xRefreshBodyContacts(bodyId: b2BodyId, remeasure: bool);
    pub fn b2xDropIdleImpulses(jointId: b2JointId);
    pub fn b2xDropSupportImpulses(bodyId: b2BodyId, lostMass: f32);
    pub fn b2xHasSleepers(worldId: b2WorldId) -> bool;
    pub fn b2xFindSleepers(
        worldId: b2WorldId,
        found: *mut b2BodyId,
        capacity: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2xFindResting(
        shapeId: b2ShapeId,
        query: b2xRestingQuery,
        found: *mut b2BodyId,
        capacity: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2xFindWet(
        worldId: b2WorldId,
        water: *const b2xWater,
        found: *mut b2BodyId,
        capacity: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2xJointHidesPair(jointId: b2JointId) -> bool;
    pub fn b2xIsJointSolved(jointId: b2JointId) -> bool;
    pub fn b2xComputePolygonMass(polygon: *const b2Polygon, density: f32) -> b2MassData;
    pub fn b2xOverridePose(bodyId: b2BodyId, pose: b2WorldTransform);
    pub fn b2xGetDistance(
        proxyA: *const b2ShapeProxy,
        proxyB: *const b2ShapeProxy,
        poseOfB: b2Transform,
    ) -> b2DistanceOutput;
    pub fn b2xPolygonContains(polygon: *const b2Polygon, point: b2Vec2) -> bool;
    pub fn b2xCastPair(input: *const b2ShapeCastPairInput) -> b2CastOutput;
    pub fn b2xCastRayAtPolygon(
        polygon: *const b2Polygon,
        input: *const b2RayCastInput,
    ) -> b2CastOutput;
    pub fn b2xCastRayAtSegment(
        segment: *const b2Segment,
        input: *const b2RayCastInput,
        isOneSided: bool,
    ) -> b2CastOutput;
    pub fn b2xCastRayAtShape(
        shapeId: b2ShapeId,
        origin: b2Pos,
        way: b2Vec2,
    ) -> b2WorldCastOutput;
    pub fn b2xCastAtShape(
        shapeId: b2ShapeId,
        origin: b2Pos,
        input: *const b2ShapeCastInput,
    ) -> b2WorldCastOutput;
    pub fn b2xCastRay(
        worldId: b2WorldId,
        origin: b2Pos,
        way: b2Vec2,
        filter: b2QueryFilter,
        visit: b2CastResultFcn,
        context: *mut ::core::ffi::c_void,
    );
    pub fn b2xCastShape(
        worldId: b2WorldId,
        origin: b2Pos,
        input: *const b2ShapeCastInput,
        filter: b2QueryFilter,
        visit: b2CastResultFcn,
        context: *mut ::core::ffi::c_void,
    );
    pub fn b2xOverlapShape(
        worldId: b2WorldId,
        origin: b2Pos,
        proxy: *const b2ShapeProxy,
        filter: b2QueryFilter,
        visit: b2OverlapResultFcn,
        context: *mut ::core::ffi::c_void,
    );
    pub fn b2xCollideMover(
        worldId: b2WorldId,
        origin: b2Pos,
        mover: *const b2ShapeProxy,
        filter: b2QueryFilter,
        visit: b2PlaneResultFcn,
        context: *mut ::core::ffi::c_void,
    );
    pub fn b2xOverlapBox(
        worldId: b2WorldId,
        origin: b2Pos,
        box_: b2AABB,
        filter: b2QueryFilter,
        skippedTypes: ::core::ffi::c_int,
        visit: b2OverlapResultFcn,
        context: *mut ::core::ffi::c_void,
    );
    pub fn b2xOverlapMovable(
        worldId: b2WorldId,
        origin: b2Pos,
        box_: b2AABB,
        categories: u64,
        visit: b2OverlapResultFcn,
        context: *mut ::core::ffi::c_void,
    );
    pub fn b2xVisitState(
        worldId: b2WorldId,
        sink: b2xWordsFcn,
        context: *mut ::core::ffi::c_void,
    );
    pub fn b2xVisitMotion(
        worldId: b2WorldId,
        sink: b2xWordsFcn,
        context: *mut ::core::ffi::c_void,
    );
    pub fn b2xSetCorrected(worldId: b2WorldId, isCorrected: bool);
    pub fn b2xIsCorrected(worldId: b2WorldId) -> bool;
    pub fn b2xEnablePreciseVelocities(worldId: b2WorldId);
    pub fn b2xSetFocus(worldId: b2WorldId, focus: b2Pos);
    pub fn b2xSetCamera(worldId: b2WorldId, camera: b2Pos);
    pub fn b2xGetPageLength(table: ::core::ffi::c_int) -> ::core::ffi::c_int;
    pub fn b2xGetRecordCount(
        worldId: b2WorldId,
        table: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2xMarkAwake(worldId: b2WorldId);
    pub fn b2xGetMarks(
        worldId: b2WorldId,
        table: ::core::ffi::c_int,
        wordCount: *mut ::core::ffi::c_int,
    ) -> *mut u64;
    pub fn b2xSavePage(
        worldId: b2WorldId,
        table: ::core::ffi::c_int,
        page: ::core::ffi::c_int,
        bytes: *mut u8,
        capacity: ::core::ffi::c_int,
    ) -> ::core::ffi::c_int;
    pub fn b2xBeginRestore(worldId: b2WorldId, recordCounts: *const ::core::ffi::c_int);
    pub fn b2xForgetContactPage(
        worldId: b2WorldId,
        page: ::core::ffi::c_int,
        replacement: *const u8,
        size: ::core::ffi::c_int,
    );
    pub fn b2xLoadPage(
        worldId: b2WorldId,
        table: ::core::ffi::c_int,
        page: ::core::ffi::c_int,
        bytes: *const u8,
    );
    pub fn b2xEndRestore(worldId: b2WorldId);
    pub fn b2xTrimTables(worldId: b2WorldId) -> bool;
    pub fn b2xSetFirstGeneration(worldId: b2WorldId, generation: u16);
    pub fn b2xReleaseSpareMemory(worldId: b2WorldId) -> bool;
    pub fn b2xRestoreImage(
        worldId: b2WorldId,
        image: *const u8,
        size: ::core::ffi::c_int,
    ) -> bool;
    pub fn b2xImageLayout() -> u32;
    pub fn b2xReplayCalls(
        worldId: b2WorldId,
        calls: *const u8,
        size: ::core::ffi::c_int,
    ) -> bool;
}
