//! The libc functions that `vendor/wasm` leaves to Rust. Tests hold them against the host's libc.

use std::alloc::{self, Layout};
use std::ffi::{c_char, c_int, c_void};
use std::slice;

/// The engine's alignment. Each block also has a header this long, because `free` is not told the size.
const ALIGNMENT: usize = 32;

#[unsafe(no_mangle)]
extern "C" fn b2xAllocate(alignment: usize, size: usize) -> *mut u8 {
    assert!(alignment <= ALIGNMENT);
    let Ok(layout) = Layout::from_size_align(size.saturating_add(ALIGNMENT), ALIGNMENT) else {
        return std::ptr::null_mut();
    };
    // SAFETY: the layout is not empty, and its header has the size and the alignment to hold a `Layout`.
    unsafe {
        let header = alloc::alloc(layout);
        if header.is_null() {
            alloc::handle_alloc_error(layout);
        }
        header.cast::<Layout>().write(layout);
        header.add(ALIGNMENT)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn b2xRelease(block: *mut u8) {
    // SAFETY: the engine frees only what `b2xAllocate` returned, never null, and the header holds its layout.
    unsafe {
        let header = block.sub(ALIGNMENT);
        alloc::dealloc(header, header.cast::<Layout>().read());
    }
}

type Compare = unsafe extern "C" fn(*const c_void, *const c_void) -> c_int;

/// The engine sorts one thing, a sensor's visitors: eight bytes each, some of them padding.
type Visitor = std::mem::MaybeUninit<[u32; 2]>;

#[unsafe(no_mangle)]
unsafe extern "C" fn b2xSort(items: *mut Visitor, count: usize, size: usize, compare: Compare) {
    assert_eq!(size, size_of::<Visitor>());
    if count > 1 {
        // SAFETY: `qsort`'s caller lends `count` items and a function that compares two of them.
        unsafe {
            // The engine's comparison says "greater" of equal items, which Rust's sorts may reject; so ask both ways.
            let less = |a: &Visitor, b: &Visitor| compare(a.as_ptr().cast(), b.as_ptr().cast()) < 0;
            slice::from_raw_parts_mut(items, count).sort_unstable_by(|a, b| less(b, a).cmp(&less(a, b)));
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn b2xNextAfter(from: f32, toward: f32) -> f32 {
    match from.partial_cmp(&toward) {
        Some(std::cmp::Ordering::Less) => from.next_up(),
        Some(std::cmp::Ordering::Greater) => from.next_down(),
        Some(std::cmp::Ordering::Equal) => toward,
        None => f32::NAN,
    }
}

/// Exact: `%` never rounds, it keeps the quotient's parity, and what is left fits in `f64` with bits to spare.
#[unsafe(no_mangle)]
extern "C" fn b2xRemainder(x: f32, y: f32) -> f32 {
    let (magnitude, y) = (f64::from(x.abs()), f64::from(y));
    let near = if magnitude < y { magnitude } else { magnitude % (2.0 * y) };
    (near - (near / y).round_ties_even() * y) as f32 * x.signum()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn b2xFormatNumber(text: *mut u8, room: usize, value: f64, precision: c_int, kind: c_char) -> usize {
    let precision = precision as usize;
    let number = match kind as u8 {
        b'f' => format!("{value:.precision$}"),
        b'g' => significant_digits(value, precision),
        _ => value.to_string(),
    };
    let length = number.len().min(room);
    // SAFETY: the caller has `room` bytes at `text`.
    unsafe { text.copy_from_nonoverlapping(number.as_ptr(), length) };
    length
}

/// C's `%g`.
fn significant_digits(value: f64, digits: usize) -> String {
    let trim = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    let scientific = format!("{value:.0$e}", digits - 1);
    let Some((mantissa, exponent)) = scientific.split_once('e') else { return scientific };
    match exponent.parse::<i32>().unwrap_or(0) {
        exponent if exponent < -4 || exponent >= digits as i32 => format!("{}e{exponent:+03}", trim(mantissa)),
        exponent => trim(&format!("{value:.0$}", (digits as i32 - 1 - exponent) as usize)),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    unsafe extern "C" {
        safe fn nextafterf(from: f32, toward: f32) -> f32;
        safe fn remainderf(x: f32, y: f32) -> f32;
        fn snprintf(text: *mut u8, size: usize, format: *const c_char, ...) -> c_int;
    }

    const TURN: f32 = std::f32::consts::TAU;

    fn samples() -> impl Iterator<Item = f32> {
        let mut random = fastrand::Rng::with_seed(1);
        let half_turns = (-64..64).map(|n| n as f32 * TURN / 2.0);
        let any = (0..20_000).map(move |_| f32::from_bits(random.u32(..))).filter(|x| !x.is_nan());
        [-0.0, f32::MAX, f32::MIN, 0.0001].into_iter().chain(half_turns).chain(any)
    }

    #[test]
    fn arithmetic_equals_libc() {
        for x in samples() {
            assert_eq!(b2xRemainder(x, TURN).to_bits(), remainderf(x, TURN).to_bits(), "{x}");
            for toward in [f32::MIN, f32::MAX] {
                assert_eq!(b2xNextAfter(x, toward).to_bits(), nextafterf(x, toward).to_bits(), "{x}");
            }
        }
    }

    #[test]
    fn numbers_read_as_in_libc() {
        for x in samples().map(f64::from) {
            for (format, precision, kind) in [(c"%g", 6, b'g'), (c"%.2f", 2, b'f')] {
                let (mut ours, mut theirs) = ([0; 32], [0; 32]);
                // SAFETY: both are told the room that there is, and the format takes one `double`.
                unsafe {
                    b2xFormatNumber(ours.as_mut_ptr(), 31, x, precision, kind as c_char);
                    snprintf(theirs.as_mut_ptr(), 32, format.as_ptr(), x);
                }
                assert_eq!(str::from_utf8(&ours), str::from_utf8(&theirs));
            }
        }
    }

    #[test]
    fn sorts_with_a_comparison_that_never_says_equal() {
        unsafe extern "C" fn compare(a: *const c_void, b: *const c_void) -> c_int {
            // SAFETY: the items below begin with a `u32`.
            if unsafe { *a.cast::<u32>() < *b.cast::<u32>() } { -1 } else { 1 }
        }
        let mut items: Vec<[u32; 2]> = samples().map(|x| [x.to_bits() % 100, 0]).collect();
        // SAFETY: the count and the size are those of `items`.
        unsafe { b2xSort(items.as_mut_ptr().cast(), items.len(), 8, compare) };
        assert!(items.is_sorted());
    }
}
