//! Links contacts and joints into their bodies' lists, sets, islands and colours.

use super::link::{DISABLED_SET, FIXED_SET};
use super::lists::{Item, Lists, Live, Placed, Result, fault, fill_arrays, link_lists, require};
use super::*;
use crate::base::limits::{MAX_CONTACTS, MAX_JOINTS};

const SETTING_FLAGS: u32 = B2X_HAS_HIT | B2X_CONTACT_EVENTS | B2X_IS_RECYCLED;
const STEP_SETTING_FLAGS: u32 = SETTING_FLAGS
    | B2X_STEP_HIT_EVENTS
    | B2X_STEP_PRE_SOLVE
    | B2X_STEP_IS_MEASURED
    | B2X_IS_DELICATE
    | B2X_WANTS_EVENTS
    | B2X_WAS_HIT;

/// The last colour is solved on one thread.
const SHARED_COLOR: i32 = COLORS as i32 - 1;

/// Where a contact or a joint lies.
#[derive(Clone, Copy)]
struct Location {
    bodies: [i32; 2],
    set: i32,
    color: i32,
    set_place: i32,
    island: i32,
    island_place: i32,
}

impl Location {
    /// Moves it to a set in which the solver does not see it.
    fn set_aside(self, set: i32) -> Self {
        Self { set, color: NONE, island: NONE, island_place: NONE, ..self }
    }
}

/// How many contacts, or joints, each set, colour and island has.
struct Lengths {
    sets: Vec<i32>,
    colors: Vec<i32>,
    islands: Vec<i32>,
}

impl Records {
    pub(super) fn link_constraints(&mut self, bodies: &Live, shapes: &Live) -> Result {
        // By body, a bit for each colour that writes to it.
        let mut colors = vec![0; self.bodies.items.len()];
        self.link_contacts(bodies, shapes, &mut colors)?;
        self.link_joints(bodies, &mut colors)
    }

    fn link_contacts(&mut self, bodies: &Live, shapes: &Live, colors: &mut [u32]) -> Result {
        let live = self.contacts.open("contact", MAX_CONTACTS, |contact| {
            let generation = contact.generation;
            Contact { id: NONE, set: NONE, color: NONE, set_place: NONE, generation, ..Contact::default() }
        })?;
        let (mut locations, mut ends, mut pairs) = (Vec::new(), vec![None; 2 * self.contacts.items.len()], Vec::new());
        for id in live.ids() {
            let location = self.home_of_contact(id, shapes, colors)?;
            locations.push((id, location));
            let contact = &mut self.contacts.items[id];
            for side in 0..2 {
                contact.ends[side].body = location.bodies[side];
                ends[2 * id + side] = Some(Item { list: location.bodies[side], next: contact.ends[side].next });
            }
            contact.flags &= SETTING_FLAGS;
            contact.step_flags &= STEP_SETTING_FLAGS;
            if contact.point_count > 0 {
                contact.flags |= B2X_TOUCHING;
                contact.step_flags |= B2X_STEP_TOUCHING;
            }
            contact.id = id as i32;
            Location {
                set: contact.set,
                color: contact.color,
                island: contact.island,
                island_place: contact.island_place,
                ..
            } = location;
            let [a, b] = contact.shapes;
            pairs.push([(a.min(b) as u64) << 32 | a.max(b) as u64, id as u64]);
        }
        pairs.sort_unstable();
        pairs
            .windows(2)
            .try_for_each(|two| require(two[0][0] != two[1][0], "contact", two[1][1] as usize, "shapes"))?;

        let Lists { firsts, lengths, previous } =
            link_lists(self.bodies.items.len(), &ends, &|end| fault("contact", end / 2, "next"))?;
        for id in live.ids() {
            let [a, b] = &mut self.contacts.items[id].ends;
            (a.previous, b.previous) = (previous[2 * id], previous[2 * id + 1]);
        }
        for id in bodies.ids() {
            self.bodies.items[id].head.first_contact = firsts[id];
            self.bodies.items[id].head.contact_count = lengths[id];
        }
        let Lengths { sets, colors, islands } = self.fill_homes(&locations, "contact")?;
        self.sets.items.iter_mut().zip(sets).for_each(|(set, length)| set.contacts = length);
        self.settings.colors.iter_mut().zip(colors).for_each(|(color, length)| color.contacts = length);
        self.islands.items.iter_mut().zip(islands).for_each(|(island, length)| island.contacts = length);
        Ok(())
    }

    fn home_of_contact(&self, id: usize, shapes: &Live, colors: &mut [u32]) -> Result<Location> {
        let contact = &self.contacts.items[id];
        require(contact.shapes.iter().all(|&shape| shapes.has(shape)), "contact", id, "shapes")?;
        let [a, b] = contact.shapes.map(|shape| &self.shapes.items[shape as usize]);
        let heads = [a, b].map(|shape| &self.bodies.items[shape.body as usize].head);
        let are_solid = [a, b].iter().all(|shape| shape.sensor == NONE && shape.proxy != NONE);
        let can_collide = a.body != b.body && heads.iter().any(|head| head.is_dynamic()) && collides(&a.form, &b.form);
        require(are_solid && can_collide, "contact", id, "shapes")?;
        for (corners, shape) in contact.simplex.iter().zip([a, b]) {
            let known =
                corners[..contact.simplex_count.into()].iter().all(|&at| u32::from(at) < corner_count(&shape.form));
            require(known, "contact", id, "simplex")?;
        }

        let Contact { color, set_place, island_place, .. } = *contact;
        let location = Location { bodies: [a.body, b.body], set: NONE, color, set_place, island: NONE, island_place };
        if contact.point_count > 0 {
            return self.in_island(location, colors).map_err(|field| fault("contact", id, field));
        }
        Ok(location.set_aside(if heads.iter().any(|head| head.set == AWAKE_SET) { AWAKE_SET } else { DISABLED_SET }))
    }

    fn link_joints(&mut self, bodies: &Live, colors: &mut [u32]) -> Result {
        let live = self.joints.open("joint", MAX_JOINTS, |joint| {
            let generation = joint.head.generation;
            let head =
                JointLinks { id: NONE, set: NONE, color: NONE, set_place: NONE, generation, ..Default::default() };
            Joint { head, ..Joint::default() }
        })?;
        let (mut locations, mut ends) = (Vec::new(), vec![None; 2 * self.joints.items.len()]);
        for id in live.ids() {
            let location = self.home_of_joint(id, bodies, colors)?;
            locations.push((id, location));
            let joint = &mut self.joints.items[id];
            joint.id = id as i32;
            joint.kind = joint.law.number();
            let head = &mut joint.head;
            for side in 0..2 {
                head.ends[side].body = location.bodies[side];
                ends[2 * id + side] = Some(Item { list: location.bodies[side], next: head.ends[side].next });
            }
            head.id = joint.id;
            head.kind = joint.kind;
            Location { set: head.set, color: head.color, island: head.island, island_place: head.island_place, .. } =
                location;
        }

        let Lists { firsts, lengths, previous } =
            link_lists(self.bodies.items.len(), &ends, &|end| fault("joint", end / 2, "next"))?;
        for id in live.ids() {
            let [a, b] = &mut self.joints.items[id].head.ends;
            (a.previous, b.previous) = (previous[2 * id], previous[2 * id + 1]);
        }
        for id in bodies.ids() {
            self.bodies.items[id].head.first_joint = firsts[id];
            self.bodies.items[id].head.joint_count = lengths[id];
        }
        let Lengths { sets, colors, islands } = self.fill_homes(&locations, "joint")?;
        self.sets.items.iter_mut().zip(sets).for_each(|(set, length)| set.joints = length);
        self.settings.colors.iter_mut().zip(colors).for_each(|(color, length)| color.joints = length);
        self.islands.items.iter_mut().zip(islands).for_each(|(island, length)| island.joints = length);
        Ok(())
    }

    fn home_of_joint(&self, id: usize, live: &Live, colors: &mut [u32]) -> Result<Location> {
        let Joint { bodies, head: JointLinks { color, set_place, island_place, .. }, .. } = self.joints.items[id];
        require(bodies.iter().all(|&body| live.has(body)) && bodies[0] != bodies[1], "joint", id, "bodies")?;
        let heads = bodies.map(|body| &self.bodies.items[body as usize].head);
        let location = Location { bodies, set: NONE, color, set_place, island: NONE, island_place };
        if heads.iter().any(|head| head.set == DISABLED_SET) {
            Ok(location.set_aside(DISABLED_SET))
        } else if !heads.iter().any(|head| head.is_dynamic()) {
            Ok(location.set_aside(FIXED_SET))
        } else {
            self.in_island(location, colors).map_err(|field| fault("joint", id, field))
        }
    }

    /// Puts a constraint in the island and the set of its bodies, which are enabled and not both fixed.
    fn in_island(&self, location: Location, colors: &mut [u32]) -> std::result::Result<Location, &'static str> {
        let [a, b] = location.bodies.map(|body| &self.bodies.items[body as usize].head);
        if !a.is_fixed() && !b.is_fixed() && a.island != b.island {
            return Err("island");
        }
        let BodyLinks { set, island, .. } = *if a.is_fixed() { b } else { a };
        if set != AWAKE_SET {
            return Ok(Location { set, island, color: NONE, ..location });
        }
        if !(0..=SHARED_COLOR).contains(&location.color) {
            return Err("color");
        }
        // Threads share out the constraints of a colour, so two that move the same body would race.
        for head in [a, b].into_iter().filter(|head| head.is_dynamic() && location.color != SHARED_COLOR) {
            if colors[head.id as usize] & 1 << location.color != 0 {
                return Err("color");
            }
            colors[head.id as usize] |= 1 << location.color;
        }
        Ok(Location { set, island, ..location })
    }

    fn fill_homes(&self, locations: &[(usize, Location)], object: &'static str) -> Result<Lengths> {
        // What has a colour lies in that colour's array, and not in its set's.
        let placed = locations.iter().map(|&(id, location)| {
            let array = if location.color == NONE { COLORS + location.set as usize } else { location.color as usize };
            Placed { id, array, place: location.set_place }
        });
        let mut colors = fill_arrays(COLORS + self.sets.items.len(), placed.collect(), object, "set_place")?;
        let placed = locations.iter().filter(|(_, location)| location.island != NONE);
        let placed =
            placed.map(|&(id, location)| Placed { id, array: location.island as usize, place: location.island_place });
        let islands = fill_arrays(self.islands.items.len(), placed.collect(), object, "island_place")?;
        Ok(Lengths { sets: colors.split_off(COLORS), colors, islands })
    }
}

/// Whether the engine has a routine for these two, in this order.
fn collides(a: &Form, b: &Form) -> bool {
    match b {
        Form::Circle(_) => true,
        Form::Capsule(_) => !matches!(a, Form::Circle(_)),
        Form::Polygon(_) => !matches!(a, Form::Circle(_) | Form::Capsule(_)),
        Form::Segment(_) | Form::ChainSegment(_) => false,
    }
}

fn corner_count(form: &Form) -> u32 {
    match form {
        Form::Circle(_) => 1,
        Form::Polygon(polygon) => polygon.count,
        Form::Capsule(_) | Form::Segment(_) | Form::ChainSegment(_) => 2,
    }
}
