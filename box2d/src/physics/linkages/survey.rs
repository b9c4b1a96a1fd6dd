//! Finds an assembly's bodies and joints, and decides who solves it.

use super::plan::Plan;
use crate::raw::LinkageStep;
use crate::raw::c::{B2_NULL_INDEX, B2X_LINKAGE, B2X_NET, B2X_SIMPLE, b2xLinkBody};

/// The engine's solver passes a load on by one joint in each pass, which does for a figure or a car.
const MOST_SIMPLE_JOINTS: usize = 16;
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

    pub fn find_all(&mut self, step: &LinkageStep, joint: i32) {
        let [a, b] = step.ends(joint).bodies;
        self.find_from(step, if step.body(a).isDynamic { a } else { b });
    }

    fn find_from(&mut self, step: &LinkageStep, first: i32) {
        self.members.clear();
        self.joints.clear();
        let mut here = self.place(step, first, 0);
        while let Some(Member { body, .. }) = self.members.get(here) {
            let mut key = if body.isDynamic { body.firstJoint } else { B2_NULL_INDEX };
            while key != B2_NULL_INDEX {
                let (joint, side) = (key >> 1, key as usize & 1);
                let ends = step.ends(joint);
                key = ends.nextJoints[side];
                if !ends.acts {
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
        let is_grounded = self.members.iter().any(|member| !member.body.isDynamic);
        self.joints.len() >= self.dynamic_bodies().count() + usize::from(is_grounded)
    }

    pub fn sort(&mut self, step: &mut LinkageStep, joint: i32) {
        self.find_all(step, joint);
        let is_locked = self.dynamic_bodies().any(|member| member.body.inverseMasses[..2].contains(&0.0));
        let sort = match self.has_loops() {
            false if self.joints.len() <= MOST_SIMPLE_JOINTS && !is_locked => B2X_SIMPLE,
            true if self.is_net(step) => B2X_NET,
            _ => B2X_LINKAGE,
        };
        for member in &self.members {
            step.sort(member.id, if member.body.isDynamic { sort } else { B2X_SIMPLE } as i32);
        }
    }

    fn is_net(&mut self, step: &LinkageStep) -> bool {
        // The answer is kept, so it must not depend on where the search began.
        let lowest = self.dynamic_bodies().map(|member| member.id).min();
        if let Some(lowest) = lowest.filter(|&id| id != self.members[0].id) {
            self.find_from(step, lowest);
        }
        let is_inner = |ends: &[usize; 2]| ends.iter().all(|&end| self.members[end].body.isDynamic);
        let edges: Vec<_> = self.joints.iter().map(|&(_, ends)| ends).filter(is_inner).collect();
        Plan::make(self.members.len(), &edges, MOST_WORK * self.members.len()).is_none()
    }

    fn dynamic_bodies(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.body.isDynamic)
    }
}
