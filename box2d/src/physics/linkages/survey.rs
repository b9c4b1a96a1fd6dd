//! Finds an assembly's bodies and joints, and decides who solves it.

use super::plan::Plan;
use crate::raw::LinkageStep;
use crate::raw::c::{B2_NULL_INDEX, B2X_LINKAGE, B2X_LOOSE, B2X_MACHINE, B2X_NET, b2xLinkBody};

/// The engine's solver passes a load on by one joint in each pass, which does for a figure or a car.
const MOST_LOOSE_JOINTS: usize = 16;
const MOST_MACHINE_JOINTS: usize = 8;
/// What factoring may cost for each body, in the units of [`Plan::make`]. A truss takes under 10.
const MOST_WORK: usize = 32;

pub struct Member {
    pub id: i32,
    pub body: b2xLinkBody,
    /// The earlier member that the search came from.
    pub parent: usize,
}

#[derive(Default)]
pub struct Survey {
    /// The dynamic bodies, and the others that they are joined to.
    pub members: Vec<Member>,
    /// Each joint's id, and its bodies' places among the members.
    pub joints: Vec<(i32, [usize; 2])>,
    /// By body id. An entry counts only if the member there has that id.
    places: Vec<u32>,
}

impl Survey {
    /// The body's place among the members, which it joins if need be.
    pub fn place(&mut self, step: &LinkageStep, id: i32, parent: usize) -> usize {
        if self.places.len() <= id as usize {
            self.places.resize(id as usize + 1, 0);
        }
        let place = &mut self.places[id as usize];
        if self.members.get(*place as usize).is_none_or(|member| member.id != id) {
            *place = self.members.len() as u32;
            self.members.push(Member { id, body: step.body(id), parent });
        }
        *place as usize
    }

    pub fn find_one(&mut self, step: &LinkageStep, joint: i32) {
        self.members.clear();
        self.joints.clear();
        let ends = step.ends(joint).bodies.map(|body| self.place(step, body, 0));
        self.joints.push((joint, ends));
    }

    /// Follows a soft joint only if `needs_soft` says so of its id.
    pub fn find_all(&mut self, step: &LinkageStep, joint: i32, needs_soft: impl Fn(i32) -> bool) {
        let [a, b] = step.ends(joint).bodies;
        self.find_from(step, if step.body(a).isDynamic { a } else { b }, needs_soft);
    }

    fn find_from(&mut self, step: &LinkageStep, first: i32, needs_soft: impl Fn(i32) -> bool) {
        self.members.clear();
        self.joints.clear();
        let mut here = self.place(step, first, 0);
        while let Some(Member { body, .. }) = self.members.get(here) {
            let mut key = if body.isDynamic { body.firstJoint } else { B2_NULL_INDEX };
            while key != B2_NULL_INDEX {
                let (joint, side) = (key >> 1, key as usize & 1);
                let ends = step.ends(joint);
                key = ends.nextJoints[side];
                if !ends.acts || (ends.isSoft && !needs_soft(joint)) {
                    continue;
                }
                let there = self.place(step, ends.bodies[1 - side], here);
                if there > here || !self.members[there].body.isDynamic {
                    self.joints.push((joint, if side == 0 { [here, there] } else { [there, here] }));
                }
            }
            here += 1;
        }
    }

    /// Whether the joints hold any body in more than one way, counting all that is not dynamic as one body.
    pub fn has_loops(&self) -> bool {
        self.joints.len() >= self.dynamic_bodies().count() + usize::from(self.is_grounded())
    }

    fn is_grounded(&self) -> bool {
        self.members.iter().any(|member| !member.body.isDynamic)
    }

    pub fn sort(&mut self, step: &mut LinkageStep, joint: i32) {
        // Settings change unnoticed, so no joint counts as soft here.
        self.find_all(step, joint, |_| true);
        let is_locked = self.dynamic_bodies().any(|member| member.body.inverseMasses[..2].contains(&0.0));
        let sort = match (self.is_grounded(), self.has_loops()) {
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
            self.find_from(step, lowest, |_| true);
        }
        let is_inner = |ends: &[usize; 2]| ends.iter().all(|&end| self.members[end].body.isDynamic);
        let edges: Vec<_> = self.joints.iter().map(|&(_, ends)| ends).filter(is_inner).collect();
        Plan::make(self.members.len(), &edges, MOST_WORK * self.members.len()).is_none()
    }

    fn dynamic_bodies(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.body.isDynamic)
    }
}
