//! What a world knows beside the engine. One list of tables gives the live state, its copies, and its rows in a file.

use super::drops::{Drops, Pair};
use super::section::{Section, Tracked, Untracked};
use super::table::{Row, Table};
use crate::base::Pages;
use crate::raw::{
    BodyRow, ChainRow, CharacterRow, FieldRow, JointExtras, JointRow, MassRow, ShapeRecord, ShapeRow, Slot,
    SoftBodyRow, SoftPointRow, TeleportRow, VelocityRow, WaterRow, WindRow,
};
use bytemuck::Pod;

macro_rules! rows {
    ($($row:ident $name:literal)*) => {$(
        impl Row for $row {
            const NAME: &'static str = $name;
        }
    )*};
}
rows!(BodyRow "body" ShapeRow "shape" ChainRow "chain" JointRow "joint" FieldRow "gravity field" WaterRow "water");

/// Each line is `name: its live form => its kind of section<its row>`.
macro_rules! tables {
    ($($(#[$doc:meta])* $name:ident $(.$part:ident)?: $live:ty => $section:ident<$row:ty>,)*) => {
        #[derive(Default)]
        pub struct State {
            pub tick: u64,
            pub space: u16,
            /// Whether the world has callbacks, or was saved with some and has taken no step without them.
            pub had_callbacks: bool,
            /// What new slots begin with. It is no less than that of any slot that was cut off.
            pub first_generation: u32,
            $($(#[$doc])* pub $name: $live,)*
        }

        /// A copy that shares its pages with others.
        #[derive(Clone, Default)]
        pub struct SavedState {
            pub tick: u64,
            pub space: u16,
            pub had_callbacks: bool,
            pub first_generation: u32,
            $(pub $name: Pages,)*
        }

        /// A copy as plain lists, which files are written from and read into.
        #[derive(Default)]
        pub struct Rows {
            pub tick: u64,
            pub space: u16,
            pub had_callbacks: bool,
            pub first_generation: u32,
            $(pub $name: Vec<$row>,)*
        }

        impl State {
            pub fn save(&self, copy: &mut SavedState) {
                $(self.$name$(.$part)?.save(&mut copy.$name);)*
                (copy.tick, copy.space, copy.had_callbacks) = (self.tick, self.space, self.had_callbacks);
                copy.first_generation = self.first_generation;
            }

            pub fn restore(&mut self, copy: &SavedState) {
                $(self.$name$(.$part)?.restore(&copy.$name);)*
                (self.tick, self.space, self.had_callbacks) = (copy.tick, copy.space, copy.had_callbacks);
                self.first_generation = copy.first_generation;
            }

            /// In the order in which files of formats 1 and 2 number them.
            pub fn sections_mut(&mut self) -> impl IntoIterator<Item = &mut dyn Section> {
                [$(&mut self.$name$(.$part)? as &mut dyn Section),*]
            }
        }

        impl SavedState {
            pub fn byte_count(&self) -> usize {
                0 $(+ self.$name.byte_count())*
            }

            pub fn bytes_beyond(&self, other: &Self) -> usize {
                0 $(+ self.$name.bytes_beyond(&other.$name))*
            }

            pub fn rows(&self) -> Rows {
                let Self { tick, space, had_callbacks, first_generation, .. } = *self;
                Rows { tick, space, had_callbacks, first_generation, $($name: list(&self.$name),)* }
            }
        }

        impl Rows {
            pub fn saved(&self) -> SavedState {
                let Self { tick, space, had_callbacks, first_generation, .. } = *self;
                SavedState { tick, space, had_callbacks, first_generation, $($name: $section::pages_of(&self.$name),)* }
            }
        }
    };
}

tables! {
    bodies.slots: Table<BodyRow> => Tracked<Slot<BodyRow>>,
    shapes.slots: Table<ShapeRow> => Tracked<Slot<ShapeRow>>,
    chains.slots: Table<ChainRow> => Tracked<Slot<ChainRow>>,
    joints.slots: Table<JointRow> => Tracked<Slot<JointRow>>,
    fields.slots: Table<FieldRow> => Tracked<Slot<FieldRow>>,
    /// Shapes destroyed since the last step, whose end events are still to come.
    retired: Untracked<ShapeRecord> => Untracked<ShapeRecord>,
    dropping: Drops => Untracked<Pair>,
    /// Each body's [`BodyRole`](crate::BodyRole), by slot, as far as the last that had one.
    roles: Tracked<u8> => Tracked<u8>,
    waters.slots: Table<WaterRow> => Tracked<Slot<WaterRow>>,
    teleports: Untracked<TeleportRow> => Untracked<TeleportRow>,
    winds: Untracked<WindRow> => Untracked<WindRow>,
    /// In the order of the bodies' keys.
    characters: Untracked<CharacterRow> => Untracked<CharacterRow>,
    /// In the order of the bodies' keys.
    masses: Untracked<MassRow> => Untracked<MassRow>,
    /// By slot, as far as the last body that was disabled in motion.
    velocities: Tracked<VelocityRow> => Tracked<VelocityRow>,
    /// By joint, as far as the last that had any.
    extras: Tracked<JointExtras> => Tracked<JointExtras>,
    /// By body, the first tick that shows its last change other than a move in a step.
    changes: Tracked<u64> => Tracked<u64>,
    /// In the order of their first points' keys.
    soft_bodies: Untracked<SoftBodyRow> => Untracked<SoftBodyRow>,
    /// By body, as far as the last that was a part of a soft body.
    soft_points: Tracked<SoftPointRow> => Tracked<SoftPointRow>,
    /// The keys of the bodies that the next step destroys, since their soft bodies are gone.
    remains: Untracked<u64> => Untracked<u64>,
}

fn list<T: Pod>(pages: &Pages) -> Vec<T> {
    let mut list = bytemuck::zeroed_vec(pages.byte_count() / size_of::<T>());
    pages.copy_to(bytemuck::cast_slice_mut(&mut list));
    list
}

impl SavedState {
    /// The indices of some bodies, among which are all whose rows differ in `other`. It takes time by their number.
    pub fn bodies_unlike(&self, other: &Self) -> Vec<usize> {
        let (row, mut indices) = (size_of::<Slot<BodyRow>>(), Vec::new());
        self.bodies.unshared(&other.bodies, |page, bytes| {
            let first = page * self.bodies.page_length() / row;
            indices.extend(first..first + bytes.len() / row);
        });
        indices
    }
}
