//! Copies of a [`State`].

use super::section::{Tracked, Untracked};
use super::{State, drops::Pair};
use crate::base::Pages;
use crate::raw::{
    BodyRow, ChainRow, CharacterRow, FieldRow, JointExtras, JointRow, MassRow, ShapeRecord, ShapeRow, Slot,
    TeleportRow, VelocityRow, WaterRow, WindRow,
};
use bytemuck::Pod;

/// The copy that a snapshot holds.
#[derive(Clone, Default)]
pub struct SavedState {
    pub tick: u64,
    pub space: u16,
    pub had_callbacks: bool,
    /// Their records are bytes.
    pub sections: [Pages; State::SECTIONS],
}

/// The copy that a file is written from and read into.
#[derive(Default)]
pub struct Rows {
    pub tick: u64,
    pub space: u16,
    pub had_callbacks: bool,
    pub bodies: Vec<Slot<BodyRow>>,
    pub shapes: Vec<Slot<ShapeRow>>,
    pub chains: Vec<Slot<ChainRow>>,
    pub joints: Vec<Slot<JointRow>>,
    pub fields: Vec<Slot<FieldRow>>,
    pub retired: Vec<ShapeRecord>,
    pub dropping: Vec<Pair>,
    pub roles: Vec<u8>,
    pub waters: Vec<Slot<WaterRow>>,
    pub teleports: Vec<TeleportRow>,
    pub winds: Vec<WindRow>,
    pub characters: Vec<CharacterRow>,
    pub masses: Vec<MassRow>,
    pub velocities: Vec<VelocityRow>,
    pub extras: Vec<JointExtras>,
}

impl SavedState {
    pub fn rows(&self) -> Rows {
        fn list<T: Pod>(pages: &Pages) -> Vec<T> {
            let mut list = bytemuck::zeroed_vec(pages.byte_count() / size_of::<T>());
            pages.copy_to(bytemuck::cast_slice_mut(&mut list));
            list
        }
        let Self {
            tick,
            space,
            had_callbacks,
            sections:
                [
                    bodies,
                    shapes,
                    chains,
                    joints,
                    fields,
                    retired,
                    dropping,
                    roles,
                    waters,
                    teleports,
                    winds,
                    characters,
                    masses,
                    velocities,
                    extras,
                ],
        } = self;
        Rows {
            tick: *tick,
            space: *space,
            had_callbacks: *had_callbacks,
            bodies: list(bodies),
            shapes: list(shapes),
            chains: list(chains),
            joints: list(joints),
            fields: list(fields),
            retired: list(retired),
            dropping: list(dropping),
            roles: list(roles),
            waters: list(waters),
            teleports: list(teleports),
            winds: list(winds),
            characters: list(characters),
            masses: list(masses),
            velocities: list(velocities),
            extras: list(extras),
        }
    }
}

impl Rows {
    pub fn saved(&self) -> SavedState {
        let Self {
            tick,
            space,
            had_callbacks,
            bodies,
            shapes,
            chains,
            joints,
            fields,
            retired,
            dropping,
            roles,
            waters,
            teleports,
            winds,
            characters,
            masses,
            velocities,
            extras,
        } = self;
        let sections = [
            Tracked::pages_of(bodies),
            Tracked::pages_of(shapes),
            Tracked::pages_of(chains),
            Tracked::pages_of(joints),
            Tracked::pages_of(fields),
            Untracked::pages_of(retired),
            Untracked::pages_of(dropping),
            Tracked::pages_of(roles),
            Tracked::pages_of(waters),
            Untracked::pages_of(teleports),
            Untracked::pages_of(winds),
            Untracked::pages_of(characters),
            Untracked::pages_of(masses),
            Tracked::pages_of(velocities),
            Tracked::pages_of(extras),
        ];
        SavedState { tick: *tick, space: *space, had_callbacks: *had_callbacks, sections }
    }
}
