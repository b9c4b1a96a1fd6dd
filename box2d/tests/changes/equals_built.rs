//! A world that is changed at rest goes on like one built that way from the start.

use crate::support::*;
use crate::yard::*;
use std::collections::BTreeSet;

#[test]
fn changed_equals_built() {
    let (mut tried, mut felt) = (BTreeSet::new(), BTreeSet::new());
    for_seeds(1500, |d| {
        let mut changed = yard(d);
        // A second edit can undo or add to the first.
        for _ in 0..2 {
            if !is_at_rest(&changed) {
                break;
            }
            maybe_reload(&mut changed, d);
            let name = edit(&mut changed, d);
            let (start, mut built) = (marks(&changed), rebuilt(&changed));
            if is_jammed(&changed) {
                break;
            }
            changed.run(20);
            built.run(20);
            let farthest =
                |a: &[_], b: &[_]| a.iter().zip(b).map(|(a, b)| box2d::Position::distance(*a, *b)).fold(0.0, f64::max);
            let (moved, apart) = (farthest(&start, &marks(&built)), farthest(&marks(&changed), &marks(&built)));
            tried.insert(name);
            felt.extend((moved > 0.05).then_some(name));
            if apart > 0.03 + 0.25 * moved {
                return Err(format!("{apart:.3} m apart after moving {moved:.3} m: {name}"));
            }
            changed.run(160);
        }
        Ok(())
    });
    assert!(
        tried.len() > EDITS.len() - 3 && felt.len() > EDITS.len() / 2,
        "{} tried, {} felt",
        tried.len(),
        felt.len()
    );
}
