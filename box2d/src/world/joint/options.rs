//! Which kinds of joint have which options. Scenes and recordings both store them by this list.

/// Hands a macro each option, as `name: Type => its place in the settings for the kinds that have it`. The order is
/// part of the format of recordings.
macro_rules! with_joint_options {
    ($user:ident) => {
        $user! {
            tag: u64 => tag for _,
            anchor_a: Position => anchor_a for _,
            anchor_b: Position => anchor_b for _,
            local_anchor_a: Vec2 => local_anchor_a for _,
            local_anchor_b: Vec2 => local_anchor_b for _,
            local_rotation_a: Rotation => local_rotation_a for _,
            local_rotation_b: Rotation => local_rotation_b for _,
            collide_connected: bool => collide_connected for _,
            force_threshold: f32 => force_threshold for _,
            torque_threshold: f32 => torque_threshold for _,
            break_force: f32 => break_force for _,
            break_torque: f32 => break_torque for _,
            constraint_tuning: Spring => constraint_tuning for _,
            draw_scale: f32 => draw_scale for _,
            spring: Spring => spring for Distance | Prismatic | Revolute | Wheel,
            stiffness: Stiffness => stiffness for Distance | Prismatic | Revolute | Wheel,
            limits: Interval => limits for Distance | Prismatic | Revolute | Wheel,
            motor: world::Motor => motor for Distance | Prismatic | Revolute | Wheel,
            spring_enabled: bool => spring_enabled for Distance | Prismatic | Revolute | Wheel,
            limits_enabled: bool => limits_enabled for Distance | Prismatic | Revolute | Wheel,
            motor_enabled: bool => motor_enabled for Distance | Prismatic | Revolute | Wheel,
            axis: Vec2 => axis for Prismatic | Wheel | Friction,
            servo: bool => servo for Prismatic | Revolute,
            winch: bool => winch for Distance,
            turns: i32 => turns for Revolute,
            target_angle: f32 => target for Revolute,
            target_translation: f32 => target for Prismatic,
            length: f32 => length for Distance | Pulley,
            spring_force_range: Interval => spring_force_range for Distance,
            linear_spring: Spring => spring for Motor | Weld,
            angular_spring: Spring => angular_spring for Motor | Weld,
            linear_motor: LinearMotor => linear_motor for Motor,
            angular_motor: world::Motor => motor for Motor,
            max_spring_force: f32 => max_spring_force for Motor,
            max_spring_torque: f32 => max_spring_torque for Motor,
            ratio: f32 => ratio for Gear | Pulley,
            over_a: Position => over_a for Pulley,
            over_b: Position => over_b for Pulley,
            max_force: f32 => max_force for Friction,
            max_side_force: f32 => max_side_force for Friction,
            max_torque: f32 => max_torque for Friction,
        }
    };
}
