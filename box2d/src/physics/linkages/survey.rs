//! Finds what must be solved together with a joint, and decides who solves it.

use super::plan::Plan;
use crate::raw::LinkageStep;
use crate::raw::c::{B2_NULL_INDEX, B2X_LINKAGE, B2X_LOOSE, B2X_MACHINE, B2X_NET, b2xLinkBody};

/// The engine's solver passes a load on by one joint in each pass, which does for a figure or a car.
const MOST_LOOSE_JOINTS: usize = 16;
const MOST_MACHINE_JOINTS: usize = 8;
/// What factoring may cost for each body, in the units of [`Plan::make`]. A truss takes under 10.
const MOST_WORK: usize = 32;
/// Of the contacts between dynamic bodies. More could make a net of the linkage, and are left to the engine.
const MOST_INNER_CONTACTS: usize = 64;
/// In m/s². A contact that presses the lighter of its bodies so hard is too much for the engine.
const HARD_PRESS: f32 = 200.0;
/// In m/s: an impulse that would give the lighter of its bodies this speed. The engine could not take it back in time.
const WEDGING: f32 = 20.0;

/// Which dynamic bodies join a linkage because they touch a member.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Any,
    /// For a loose body, which may be held between two.
    Machines,
    None,
}

pub struct Member {
    pub id: i32,
    pub body: b2xLinkBody,
    /// The earlier member that it is joined to.
    pub parent: Option<usize>,
    reach: Reach,
}

#[derive(Default)]
pub struct Survey {
    /// The dynamic bodies, and the others that they are joined to or touch.
    pub members: Vec<Member>,
    /// Each joint's id, and its bodies' places among the members.
    pub joints: Vec<(i32, [usize; 2])>,
    /// The same for contacts.
    pub contacts: Vec<(i32, [usize; 2])>,
    /// Contacts that are left to the engine, with impulses that only a wedge solved as a whole could have balanced.
    pub wedged: Vec<i32>,
    /// How many members' joints have been followed.
    followed: usize,
    /// By body id. An entry counts only if the member there has that id.
    places: Vec<u32>,
}

impl Survey {
    fn clear(&mut self) {
        self.members.clear();
        self.joints.clear();
        self.contacts.clear();
        self.wedged.clear();
        self.followed = 0;
    }

    fn place_of(&self, id: i32) -> Option<usize> {
        let place = *self.places.get(id as usize)? as usize;
        (self.members.get(place)?.id == id).then_some(place)
    }

    fn add(&mut self, member: Member) -> usize {
        if self.places.len() <= member.id as usize {
            self.places.resize(member.id as usize + 1, 0);
        }
        self.places[member.id as usize] = self.members.len() as u32;
        self.members.push(member);
        self.members.len() - 1
    }

    /// The body's place among the members, which it joins if need be.
    pub fn place(&mut self, step: &LinkageStep, id: i32, parent: Option<usize>) -> usize {
        self.place_of(id).unwrap_or_else(|| {
            let reach = parent.map_or(Reach::Any, |parent| self.members[parent].reach);
            self.add(Member { id, body: step.body(id), parent, reach })
        })
    }

    pub fn find_one(&mut self, step: &LinkageStep, joint: i32) {
        self.clear();
        let [a, b] = step.ends(joint).bodies;
        let first = self.place(step, a, None);
        let ends = [first, self.place(step, b, Some(first))];
        self.joints.push((joint, ends));
    }

    /// Finds the joint's assembly, what bears on that, and their contacts. `needs_soft` tells which soft joints count.
    pub fn find_all(&mut self, step: &LinkageStep, joint: i32, sub_step: f32, needs_soft: impl Fn(i32) -> bool) {
        self.find_assembly(step, dynamic_end(step, joint), &needs_soft);
        let (mut here, mut room) = (0, MOST_INNER_CONTACTS);
        while here < self.members.len() && room > 0 {
            let mut key = self.first_contact(here, |member| member.reach != Reach::None);
            while let Some((_, other, impulse)) = next_contact(step, &mut key).filter(|_| room > 0) {
                if self.place_of(other).is_none() && self.invite(step, here, other, impulse / sub_step) {
                    room -= 1;
                    self.follow_joints(step, &needs_soft);
                }
            }
            here += 1;
        }
        self.list_contacts(step);
    }

    fn find_assembly(&mut self, step: &LinkageStep, first: i32, needs_soft: impl Fn(i32) -> bool) {
        self.clear();
        self.place(step, first, None);
        self.follow_joints(step, needs_soft);
    }

    fn follow_joints(&mut self, step: &LinkageStep, needs_soft: impl Fn(i32) -> bool) {
        while let Some(Member { body, .. }) = self.members.get(self.followed) {
            let (here, mut key) = (self.followed, if body.isDynamic { body.firstJoint } else { B2_NULL_INDEX });
            while key != B2_NULL_INDEX {
                let (joint, side) = (key >> 1, key as usize & 1);
                let ends = step.ends(joint);
                key = ends.nextJoints[side];
                if !ends.acts || (ends.isSoft && !needs_soft(joint)) {
                    continue;
                }
                let there = self.place(step, ends.bodies[1 - side], Some(here));
                if there > here || !self.members[there].body.isDynamic {
                    self.joints.push((joint, if side == 0 { [here, there] } else { [there, here] }));
                }
            }
            self.followed += 1;
        }
    }

    fn first_contact(&self, place: usize, counts: impl Fn(&Member) -> bool) -> i32 {
        let member = &self.members[place];
        if member.body.isDynamic && counts(member) { member.body.firstContact } else { B2_NULL_INDEX }
    }

    /// Adds a body that touches a member with this force, if the engine would get their contact wrong.
    fn invite(&mut self, step: &LinkageStep, host: usize, id: i32, force: f32) -> bool {
        let (body, host) = (step.body(id), &self.members[host]);
        let [own, hosts] = [&body, &host.body].map(|it| it.inverseMasses[0].max(it.inverseMasses[1]));
        let reach = match (body.sort as u32, host.reach) {
            (B2X_NET, _) => return false,
            (B2X_LINKAGE, _) => Reach::Any,
            (B2X_MACHINE, _) | (B2X_LOOSE, Reach::Any) => Reach::None,
            (_, Reach::Any) => Reach::Machines,
            _ => return false,
        };
        let matters = own <= hosts || force * own > HARD_PRESS;
        let is_invited = body.isDynamic && !body.isTaken && matters;
        if is_invited {
            self.add(Member { id, body, parent: None, reach });
        }
        is_invited
    }

    fn list_contacts(&mut self, step: &LinkageStep) {
        let mut room = MOST_INNER_CONTACTS;
        for here in 0..self.members.len() {
            let mut key = self.first_contact(here, |_| true);
            while let Some((own_key, other, impulse)) = next_contact(step, &mut key) {
                let there = match self.place_of(other) {
                    Some(there) if !self.members[there].body.isDynamic => there,
                    Some(there) if there > here && room > 0 => {
                        room -= 1;
                        there
                    }
                    None if !step.body(other).isDynamic => self.place(step, other, None),
                    Some(there) if there < here => continue,
                    _ => {
                        let [own, others] = [self.members[here].body, step.body(other)].map(|it| it.inverseMasses[0]);
                        if impulse * own.max(others) > WEDGING {
                            self.wedged.push(own_key >> 1);
                        }
                        continue;
                    }
                };
                self.contacts.push((own_key >> 1, if own_key & 1 == 0 { [here, there] } else { [there, here] }));
            }
        }
    }

    pub fn sort(&mut self, step: &mut LinkageStep, joint: i32) {
        // Settings change unnoticed, so no joint counts as soft here.
        self.find_assembly(step, dynamic_end(step, joint), |_| true);
        let is_locked = self.dynamic_bodies().any(|member| member.body.isLocked);
        let is_grounded = self.members.iter().any(|member| !member.body.isDynamic);
        let has_loops = self.joints.len() >= self.dynamic_bodies().count() + usize::from(is_grounded);
        let sort = match (is_grounded, has_loops) {
            (false, false) if self.joints.len() <= MOST_LOOSE_JOINTS && !is_locked => B2X_LOOSE,
            (true, _) if self.joints.len() <= MOST_MACHINE_JOINTS && !is_locked => B2X_MACHINE,
            (_, true) if self.is_net(step) => B2X_NET,
            _ => B2X_LINKAGE,
        };
        for member in &self.members {
            step.sort(member.id, if member.body.isDynamic { sort } else { B2X_LOOSE } as i32);
        }
    }

    fn is_net(&mut self, step: &LinkageStep) -> bool {
        // The answer is kept, so it must not depend on where the search began.
        let lowest = self.dynamic_bodies().map(|member| member.id).min();
        if let Some(lowest) = lowest.filter(|&id| id != self.members[0].id) {
            self.find_assembly(step, lowest, |_| true);
        }
        let is_inner = |ends: &[usize; 2]| ends.iter().all(|&end| self.members[end].body.isDynamic);
        let edges: Vec<_> = self.joints.iter().map(|&(_, ends)| ends).filter(is_inner).collect();
        !Plan::default().make(self.members.len(), &edges, MOST_WORK * self.members.len())
    }

    fn dynamic_bodies(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.body.isDynamic)
    }
}

fn dynamic_end(step: &LinkageStep, joint: i32) -> i32 {
    let [a, b] = step.ends(joint).bodies;
    if step.body(a).isDynamic { a } else { b }
}

/// The next of a body's contacts that acts, from `key` on: its key, its other body and its impulse.
fn next_contact(step: &LinkageStep, key: &mut i32) -> Option<(i32, i32, f32)> {
    while *key != B2_NULL_INDEX {
        let (own_key, side, ends) = (*key, *key as usize & 1, step.contact_ends(*key >> 1));
        *key = ends.nextContacts[side];
        if ends.acts {
            return Some((own_key, ends.bodies[1 - side], ends.impulse));
        }
    }
    None
}
