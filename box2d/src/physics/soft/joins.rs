//! Where two edges join, both of their round ends have contacts. These hide the ones that should not count.

use super::skin::Skin;
use super::touch::{Other, Touch};

/// As a part of an edge: a touch that is nearer to its end is at that end.
const END: f64 = 0.05;
/// The cosine of the angle between two normals that do the same.
pub const SAME_WAY: f64 = 0.95;
/// In metres. A contact that is further apart has been foreseen, or is held in reach.
pub const NEAR: f32 = 0.05;

impl Skin {
    /// A fast body is foreseen to meet the end of an edge too, although the next edge is in front of that.
    pub fn hide_covered_ends(&mut self) {
        for index in 0..self.blows.len() {
            let touch = &self.touches[self.blows[index].touch];
            let [first, second] = touch.ends;
            let (end, beside, beyond) = match touch.along < 0.5 {
                true => (first, self.before(first), self.before(first)),
                false => (second, second, self.after(second)),
            };
            let span = self.points[beyond].start - self.points[end].start;
            let is_covered = !self.points[beside].row.is_open() && touch.normal.dot(span) < -0.02 * span.length();
            if is_covered && touch.along.min(1.0 - touch.along) < 0.2 * END && touch.gaps.x > NEAR.into() {
                self.touches[self.blows[index].touch].hide();
            }
        }
    }

    /// An edge begins exactly at its point, but ends only roughly at the next. Two touches that disagreed about one point would
    /// keep a stiff body rocking.
    pub fn hide_second_ends(&mut self) {
        for index in 0..self.touches.len() {
            let touch = &self.touches[index];
            if touch.along < 1.0 - END || touch.contact.is_none() || !matches!(touch.other, Other::Rigid { .. }) {
                continue;
            }
            // They are in the order of their edges.
            let next = touch.ends[1];
            let later = self.touches[if next == 0 { 0 } else { index }..].iter().take_while(|it| it.ends[0] <= next);
            let does_same = |it: &Touch| {
                it.ends[0] == next
                    && it.along < END
                    && it.contact.is_some()
                    && it.other.state() == touch.other.state()
                    && it.normal.dot(touch.normal) > SAME_WAY
                    && it.gaps.x < touch.gaps.x + f64::from(self.row.thickness)
            };
            if later.into_iter().any(does_same) {
                self.touches[index].hide();
            }
        }
    }
}
