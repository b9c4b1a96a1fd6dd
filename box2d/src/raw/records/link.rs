//! Links sets, islands, bodies, shapes, chains and sensors.

use super::lists::{Item, Live, Placed, Result, fault, fill_arrays, link_lists, require};
use super::plain::Plain;
use super::*;
use crate::base::limits::{MAX_BODIES, MAX_SHAPES};

pub const FIXED_SET: i32 = 0;
pub const DISABLED_SET: i32 = 1;
/// The sets after this one sleep.
pub const AWAKE_SET: i32 = 2;

const SETTING_FLAGS: u32 = B2X_LOCKS | B2X_IS_BULLET | B2X_FAST_ROTATION | B2X_MAY_SLEEP | B2X_RECYCLES_CONTACTS;
/// These say what happened to a body lately, and each of its three copies of the flags has its own. The other copies have
/// a stale mass whenever the body itself has, and only they can have grown.
const PASSING_FLAGS: u32 = B2X_IS_FAST | B2X_IS_SPEED_CAPPED | B2X_HAD_IMPACT | B2X_HAS_GROWN | B2X_STALE_MASS;

/// Records that the engine can follow without a check.
pub struct Linked(Records);

impl std::ops::Deref for Linked {
    type Target = Records;
    fn deref(&self) -> &Records {
        &self.0
    }
}

impl Records {
    pub fn link(mut self) -> Result<Linked> {
        self.settings.check().map_err(|field| fault("world", 0, field))?;
        let islands = self.link_islands()?;
        let bodies = self.link_bodies(&islands)?;
        let shapes = self.link_shapes(&bodies)?;
        self.link_chains(&bodies, &shapes)?;
        self.link_sensors(&shapes)?;
        self.link_trees(&shapes)?;
        self.link_constraints(&bodies, &shapes)?;
        self.check_events()?;
        Ok(Linked(self))
    }

    fn link_islands(&mut self) -> Result<Live> {
        let sets = self.sets.open("set", MAX_SLOTS, |_| Set { id: NONE, ..Set::default() })?;
        (FIXED_SET..=AWAKE_SET).try_for_each(|id| require(sets.has(id), "set", id as usize, "free id"))?;
        let vacant = Island { id: NONE, set: NONE, set_place: NONE, ..Island::default() };
        let live = self.islands.open("island", MAX_SLOTS, |_| vacant.clone())?;
        let islands = &mut self.islands.items;
        for id in live.ids() {
            require(islands[id].set >= AWAKE_SET && sets.has(islands[id].set), "island", id, "set")?;
            islands[id].id = id as i32;
        }
        let placed = live.ids().map(|id| Placed { id, array: islands[id].set as usize, place: islands[id].set_place });
        let lengths = fill_arrays(self.sets.items.len(), placed.collect(), "island", "set_place")?;
        for id in sets.ids() {
            self.sets.items[id] = Set { id: id as i32, islands: lengths[id], ..Set::default() };
        }

        let split = self.settings.island_to_split;
        let can_split = live.has(split) && islands[split as usize].set == AWAKE_SET;
        require(split == NONE || can_split, "world", 0, "island_to_split")?;
        Ok(live)
    }

    fn link_bodies(&mut self, islands: &Live) -> Result<Live> {
        let live = self.bodies.open("body", MAX_BODIES, |body| {
            let generation = body.head.generation;
            let head = BodyLinks { id: NONE, set: NONE, set_place: NONE, generation, ..BodyLinks::default() };
            Body { head, ..Body::default() }
        })?;
        let bodies = &mut self.bodies.items;
        for id in live.ids() {
            let body = &mut bodies[id];
            let head = &mut body.head;
            if head.island == NONE {
                require(head.set == DISABLED_SET || (head.set == FIXED_SET && head.is_fixed()), "body", id, "set")?;
                head.island_place = NONE;
            } else {
                require(islands.has(head.island) && !head.is_fixed(), "body", id, "island")?;
                head.set = self.islands.items[head.island as usize].set;
            }
            let possible = (SETTING_FLAGS | PASSING_FLAGS | B2X_IS_DYNAMIC) & !B2X_HAS_GROWN;
            require(head.flags & !possible == 0, "body", id, "flags")?;
            // A force tells a dynamic body by this.
            require(head.is_dynamic() || body.inverse_mass.to_bits() == 0, "body", id, "inverse_mass")?;
            let shared =
                head.flags & (SETTING_FLAGS | B2X_STALE_MASS) | if head.is_dynamic() { B2X_IS_DYNAMIC } else { 0 };
            for flags in [&mut head.flags, &mut body.step_flags, &mut body.solver_flags] {
                *flags = *flags & PASSING_FLAGS | shared;
            }
            if head.set != AWAKE_SET {
                (body.solver_flags, body.linear_velocity, body.angular_velocity) = Default::default();
            }
            head.id = id as i32;
            head.move_event = NONE;
            body.id = id as i32;
        }

        let heads = live.ids().map(|id| (id, &bodies[id].head));
        let placed = heads.clone().map(|(id, head)| Placed { id, array: head.set as usize, place: head.set_place });
        let lengths = fill_arrays(self.sets.items.len(), placed.collect(), "body", "set_place")?;
        self.sets.items.iter_mut().zip(&lengths).for_each(|(set, &length)| set.bodies = length);
        self.sets.items[AWAKE_SET as usize].states = lengths[AWAKE_SET as usize];

        let placed = heads.filter(|(_, head)| head.island != NONE);
        let placed = placed.map(|(id, head)| Placed { id, array: head.island as usize, place: head.island_place });
        let lengths = fill_arrays(self.islands.items.len(), placed.collect(), "body", "island_place")?;
        for id in islands.ids() {
            require(lengths[id] > 0, "island", id, "bodies")?;
            self.islands.items[id].bodies = lengths[id];
        }
        Ok(live)
    }

    fn link_shapes(&mut self, bodies: &Live) -> Result<Live> {
        let vacant = |shape: &Shape| Shape { id: NONE, generation: shape.generation, ..Shape::default() };
        let live = self.shapes.open("shape", MAX_SHAPES, vacant)?;
        let mut items = vec![None; self.shapes.items.len()];
        for id in live.ids() {
            let shape = &mut self.shapes.items[id];
            require(bodies.has(shape.body), "shape", id, "body")?;
            items[id] = Some(Item { list: shape.body, next: shape.next });
            shape.id = id as i32;
            shape.kind = shape.form.number();
            shape.enlarged = false;
            // Sensors, trees and chains name their shapes.
            shape.sensor = NONE;
            shape.proxy = NONE;
            if let Form::ChainSegment(segment) = &mut shape.form {
                segment.chain = NONE;
            }
        }
        let lists = link_lists(self.bodies.items.len(), &items, &|id| fault("shape", id, "next"))?;
        live.ids().for_each(|id| self.shapes.items[id].previous = lists.previous[id]);
        for id in bodies.ids() {
            self.bodies.items[id].head.first_shape = lists.firsts[id];
            self.bodies.items[id].head.shape_count = lists.lengths[id];
        }
        Ok(live)
    }

    fn link_chains(&mut self, bodies: &Live, shapes: &Live) -> Result {
        let vacant = |chain: &Chain| Chain { id: NONE, generation: chain.generation, ..Chain::default() };
        let live = self.chains.open("chain", MAX_SHAPES, vacant)?;
        let mut items = vec![None; self.chains.items.len()];
        for id in live.ids() {
            let chain = &mut self.chains.items[id];
            require(bodies.has(chain.body), "chain", id, "body")?;
            require(!chain.shapes.is_empty(), "chain", id, "shapes")?;
            for &shape in &chain.shapes {
                require(shapes.has(shape), "chain", id, "shapes")?;
                match &mut self.shapes.items[shape as usize] {
                    Shape { body, form: Form::ChainSegment(it), .. } if *body == chain.body && it.chain == NONE => {
                        it.chain = id as i32
                    }
                    _ => return Err(fault("chain", id, "shapes")),
                }
            }
            items[id] = Some(Item { list: chain.body, next: chain.next });
            chain.id = id as i32;
        }
        let lists = link_lists(self.bodies.items.len(), &items, &|id| fault("chain", id, "next"))?;
        bodies.ids().for_each(|id| self.bodies.items[id].head.first_chain = lists.firsts[id]);
        Ok(())
    }

    fn link_sensors(&mut self, shapes: &Live) -> Result {
        let ever_used = 0..self.shapes.items.len() as i32;
        for (index, Sensor { shape, visitors }) in self.sensors.iter().enumerate() {
            require(shapes.has(*shape), "sensor", index, "shape")?;
            let before = std::mem::replace(&mut self.shapes.items[*shape as usize].sensor, index as i32);
            require(before == NONE, "sensor", index, "shape")?;
            let known = visitors.iter().all(|visitor| ever_used.contains(&visitor.shape));
            require(known && visitors.is_sorted_by(|a, b| a.shape < b.shape), "sensor", index, "visitors")?;
        }
        // The next step asks every sensor.
        self.settings.knows_sensors.on = false;
        self.settings.restless_sensors.clear();
        self.settings.disturbed_boxes.clear();
        Ok(())
    }

    fn check_events(&self) -> Result {
        let known = |shape: &EventShape| (1..=self.shapes.items.len() as i32).contains(&shape.index1);
        for (index, event) in self.settings.sensor_ends.iter().enumerate() {
            require(event.shapes.iter().all(known), "sensor event", index, "shapes")?;
        }
        for (index, event) in self.settings.contact_ends.iter().enumerate() {
            require(event.shapes.iter().all(known), "contact event", index, "shapes")?;
            require((1..=self.contacts.items.len() as i32).contains(&event.index1), "contact event", index, "contact")?;
        }
        Ok(())
    }
}

impl BodyLinks {
    pub(super) fn is_fixed(&self) -> bool {
        self.kind == b2_staticBody
    }

    pub(super) fn is_dynamic(&self) -> bool {
        self.kind == b2_dynamicBody
    }
}
