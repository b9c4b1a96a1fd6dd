//! A skin does not collide with itself, so a blow can throw a loop of it round a body. The body would hold that loop for ever.

use super::skin::Skin;
use super::touch::Other;

/// How many edges to each side a noose is looked for.
const LONGEST: usize = 8;
/// The cosine of the angle by which an edge must have turned from its form.
const TWISTED: f64 = 0.7;

impl Skin {
    /// Lets the loops slip over what they hold.
    pub fn slip_nooses(&mut self) {
        let Some(rotation) = self.core.as_ref().map(|core| core.start_rotation) else { return };
        for index in 0..self.touches.len() {
            let touch = &self.touches[index];
            let (Other::Rigid { mover, .. }, Some(_)) = (touch.other, touch.contact) else { continue };
            let [from, to] = touch.ends.map(|end| &self.points[end]);
            let (span, form) = (to.start - from.start, (to.home - from.home).turned(rotation));
            if mover.state().is_some()
                && span.dot(form) < TWISTED * span.length() * form.length()
                && self.is_in_loop(touch.ends[0])
            {
                self.touches[index].hide();
                self.guards.retain(|guard| guard.mover.state() != mover.state());
            }
        }
    }

    fn is_in_loop(&self, edge: usize) -> bool {
        let reach = LONGEST.min(self.points.len() / 4);
        let walk = |step: fn(&Self, usize) -> usize| {
            std::iter::successors(Some(step(self, edge)), move |&edge| Some(step(self, edge))).take(reach)
        };
        walk(Self::before).any(|a| walk(Self::after).any(|b| self.parts_ends_of(a, b) && self.parts_ends_of(b, a)))
    }

    /// Whether the line through one edge runs between the ends of another.
    fn parts_ends_of(&self, edge: usize, other: usize) -> bool {
        let [start, end, first, second] =
            [edge, self.after(edge), other, self.after(other)].map(|point| self.points[point].start);
        (end - start).cross(first - start) * (end - start).cross(second - start) < 0.0
    }
}
