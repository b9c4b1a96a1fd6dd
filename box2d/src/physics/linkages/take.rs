//! Takes what a survey has found from the engine, and makes a linkage of it.

use super::body::Body;
use super::builder::{Builder, Loads, kind_of};
use super::geometry::{Form, Gear, Pair};
use super::inertia::{self, Branches, Lump, Welded};
use super::solve::{Linkage, each_link};
use super::survey::Survey;
use crate::base::{JointKind, Key};
use crate::physics::vector::Vector;
use crate::raw::c::b2xLinkJoint;
use crate::raw::{JointExtras, LinkageStep};

/// Buffers for building.
#[derive(Default)]
pub struct Workshop {
    pub survey: Survey,
    joints: Vec<b2xLinkJoint>,
    /// For each gear whose joints are enabled.
    gears: Vec<Option<Gear>>,
    edges: Vec<[usize; 2]>,
    welded: Welded,
    branches: Branches,
}

impl Linkage {
    /// Takes the joints that the workshop's survey has found.
    pub fn build(&mut self, step: &mut LinkageStep, shop: &mut Workshop, all: &[JointExtras], is_alone: bool, h: f64) {
        let (Workshop { survey, joints, gears, edges, welded, branches }, none) = (shop, JointExtras::default());
        let extras_of = |id: i32| all.get(id as usize).unwrap_or(&none);
        joints.clear();
        for index in 0..survey.joints.len() {
            let id = survey.joints[index].0;
            joints.push(step.joint(id));
            step.take(id);
            if extras_of(id).kind == JointKind::Gear as u32 {
                gears.push(gear(step, survey, extras_of(id)));
            }
        }
        let is_rigid = |joint: &b2xLinkJoint| joint.freedoms.iter().all(|freedom| freedom.isHeld);
        let welds = survey.joints.iter().zip(&*joints).filter(|(_, joint)| is_rigid(joint));
        welded.find(&survey.members, welds.map(|(&(_, ends), _)| ends));
        branches.clear();

        (self.is_alone, self.is_stale) = (is_alone, true);
        self.is_adrift = survey.contacts.is_empty()
            && survey.members.iter().all(|member| !member.body.inverseMasses.contains(&0.0))
            && joints.iter().all(|joint| joint.type_ != JointKind::Motor as u32);
        self.bodies.clear();
        let members = survey.members.iter().enumerate();
        self.bodies
            .extend(members.map(|(place, member)| Body::new(&member.body, inertia::center(&survey.members, place))));
        self.pairs.clear();
        self.gears.clear();
        self.touches.clear();
        self.terms.clear();
        let lump = Lump::of_all(&survey.members);
        let whole = [lump.mass, lump.inertia_about(lump.center())];
        let mut builder = Builder { h, is_alone, whole, bodies: &self.bodies, terms: &mut self.terms };
        let mut gears = gears.drain(..);
        for (&(id, ends), joint) in survey.joints.iter().zip(&*joints) {
            let extras = extras_of(id);
            if let Some(gear) = (extras.kind == JointKind::Gear as u32).then(|| gears.next()).flatten().flatten() {
                self.gears.push(builder.gear(id, gear, joint, extras));
                continue;
            }
            let pair = pair(survey, ends, joint, extras);
            let loads = Loads { survey, welded, branches };
            self.pairs.push(builder.pair(id, pair, joint, extras, loads));
        }
        for &(id, ends) in &survey.contacts {
            let contact = step.contact(id);
            step.take_contact(id);
            self.touches.extend((0..contact.pointCount as usize).map(|point| builder.touch(id, &contact, point, ends)));
        }
        for &id in &survey.wedged {
            step.give_contact_back(id, &Default::default());
        }
        self.couple(edges);
    }

    /// Shapes the matrix, and tells each joint its blocks.
    fn couple(&mut self, edges: &mut Vec<[usize; 2]>) {
        let is_dynamic = |end: usize| self.bodies[end].is_dynamic;
        (self.has_thresholds, self.may_break) = (false, false);
        edges.clear();
        each_link!(link in &self => {
            for (index, &a) in link.ends.iter().enumerate().filter(|(_, a)| is_dynamic(**a)) {
                edges.extend(link.ends[..index].iter().filter(|&&b| is_dynamic(b)).map(|&b| [a, b]));
            }
            self.has_thresholds |= link.thresholds != [f64::INFINITY; 2];
            self.may_break |= link.break_limits != [f64::INFINITY; 2];
        });
        self.matrix.shape(self.bodies.len(), edges);
        self.changes.resize(self.bodies.len(), Default::default());
        let block = |a: usize, b: usize| self.matrix.plan.block(a, b).filter(|_| is_dynamic(a) && is_dynamic(b));
        each_link!(link in &mut self => {
            link.blocks = link.ends.map(|a| link.ends.map(|b| block(a, b).map(|block| block as u32)))
        });
    }
}

fn pair(survey: &Survey, ends: [usize; 2], joint: &b2xLinkJoint, extras: &JointExtras) -> Pair {
    let bodies = ends.map(|end| &survey.members[end].body);
    let drop = |side: usize| {
        let [x, y] = extras.wheels[side];
        Vector { x: bodies[side].x - x, y: bodies[side].y - y }
    };
    let form = match kind_of(joint, extras) {
        JointKind::Distance => Form::Rod,
        JointKind::Prismatic | JointKind::Wheel => Form::Slider,
        JointKind::Friction => Form::Grip { is_tyre: extras.is_tyre() },
        JointKind::Pulley => Form::Pulley { drops: [drop(0), drop(1)], ratio: extras.ratio.into() },
        _ => Form::Pivot { is_held: joint.freedoms[0].isHeld },
    };
    Pair::new(form, joint, ends, bodies)
}

fn gear(step: &LinkageStep, survey: &mut Survey, extras: &JointExtras) -> Option<Gear> {
    let joints = extras.geared.map(|key| step.joint(Key::in_slot(key).index() as i32));
    joints.iter().all(|joint| joint.isEnabled).then(|| {
        let joints = joints.map(|joint| {
            let ends = joint.ends.bodies.map(|body| survey.place(step, body, None));
            pair(survey, ends, &joint, &JointExtras::default())
        });
        Gear { joints, ratio: extras.ratio.into(), sum: extras.sum }
    })
}
