//! What the engine lends and what it calls back.

use std::ffi::{c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{any::Any, slice};

/// How a cast goes on after a hit.
#[derive(Clone, Copy)]
pub enum Onward {
    Continue,
    ClipTo(f32),
    Stop,
}

impl Onward {
    /// What a callback tells the engine, or `None` to stop.
    #[inline]
    pub(super) fn fraction(self) -> Option<f32> {
        match self {
            Self::Continue => Some(-1.0),
            Self::ClipTo(fraction) => Some(fraction),
            Self::Stop => None,
        }
    }
}

/// An array that the engine lends, whose pointer may be null when it is empty.
///
/// # Safety
/// Unless `count` is zero, `items` points at that many, which stay unchanged for `'a`.
pub unsafe fn borrow<'a, T>(items: *const T, count: c_int) -> &'a [T] {
    // SAFETY: the caller's promise.
    if count > 0 { unsafe { slice::from_raw_parts(items, count as usize) } } else { &[] }
}

/// Gets a list from a call that fills the room that it is given, and tells how much it needs.
pub fn list_of<T: Clone + Default>(mut fill: impl FnMut(*mut T, c_int) -> c_int) -> Vec<T> {
    let mut found = Vec::new();
    loop {
        let count = fill(found.as_mut_ptr(), found.len() as c_int) as usize;
        if count == found.len() {
            return found;
        }
        found.resize(count, T::default());
    }
}

/// A user's panic, held while the engine's frames are on the stack.
pub type Panic = Box<dyn Any + Send>;

/// The user's side of a call in which the engine calls back on this thread.
pub struct Visitor<T> {
    target: T,
    stopped: bool,
    panic: Option<Panic>,
}

impl<T> Visitor<T> {
    /// Runs `call` with a context pointer for [`Self::visit`], then resumes any panic that was caught.
    #[inline]
    pub fn run<R>(target: T, call: impl FnOnce(*mut c_void) -> R) -> R {
        let mut visitor = Self { target, stopped: false, panic: None };
        let result = call((&raw mut visitor).cast());
        let Self { target, panic, .. } = visitor;
        // Dropped first, since a destructor that panicked during the unwinding would abort.
        drop(target);
        if let Some(panic) = panic {
            resume_unwind(panic);
        }
        result
    }

    /// Calls `body`, unless an earlier one panicked or returned `None`: the engine does not always stop when told.
    ///
    /// # Safety
    /// `context` comes from a [`Self::run`] with the same `T` that is still under way.
    #[inline]
    pub unsafe fn visit<R>(context: *mut c_void, body: impl FnOnce(&mut T) -> Option<R>) -> Option<R> {
        // SAFETY: the caller's promise; `run` does not touch the visitor until the engine has returned.
        let visitor = unsafe { &mut *context.cast::<Self>() };
        if visitor.stopped {
            return None;
        }
        let result = catch_unwind(AssertUnwindSafe(|| body(&mut visitor.target))).unwrap_or_else(|panic| {
            visitor.panic = Some(panic);
            None
        });
        visitor.stopped = result.is_none();
        result
    }
}
