//! The ticks of recordings of formats 1 and 2. They hold the engine's own log, and patches to our tables.

use super::sections_in;
use crate::base::FileError;
use crate::raw::{Calls, Trusted};
use crate::store::file::Reader;
use crate::world::World;

/// New bytes for a place in one of the state's sections.
struct Patch {
    section: usize,
    offset: usize,
    bytes: Vec<u8>,
}

pub struct OldTick {
    calls: Calls,
    section_sizes: Vec<usize>,
    patches: Vec<Patch>,
    dt: f32,
    sub_steps: u32,
    hash: u64,
}

impl OldTick {
    pub fn read(reader: &mut Reader, trusted: Trusted) -> Result<Self, FileError> {
        let (step, hash, calls) = (reader.number()?, reader.number()?, Calls::from_file(reader.bytes()?, trusted));
        let section_sizes = (0..sections_in(reader.version)).map(|_| reader.size()).collect::<Result<_, _>>()?;
        let mut patches = Vec::new();
        for _ in 0..reader.number()? {
            patches.push(Patch { section: reader.size()?, offset: reader.size()?, bytes: reader.bytes()?.to_vec() });
        }
        Ok(Self {
            calls,
            section_sizes,
            patches,
            dt: f32::from_bits((step >> 32) as u32),
            sub_steps: step as u32,
            hash,
        })
    }

    /// Says whether it led to the recorded hash. The world must be as it was before this tick was recorded.
    pub fn play(&self, world: &mut World, version: u32) -> bool {
        world.engine.replay(&self.calls);
        for (index, (section, &size)) in world.state.sections_mut().into_iter().zip(&self.section_sizes).enumerate() {
            section.resize(size);
            for patch in self.patches.iter().filter(|patch| patch.section == index) {
                section.patch(patch.offset, &patch.bytes);
            }
        }
        world.step_as_prepared(self.dt, self.sub_steps);
        self.hash == if version == 1 { world.state_hash() } else { world.motion_hash() }
    }
}
