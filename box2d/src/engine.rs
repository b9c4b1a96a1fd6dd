//! The few ways in which the rest of the crate calls the engine.
#![allow(unsafe_code)]

use box2d_sys as sys;
use std::ffi::{c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{any::Any, slice};

/// The engine's id of an object that exists.
///
/// Whoever holds one also holds a borrow of its world, exclusive if it calls a `set`. It passes only functions that
/// suit the object, that write to the world only if called through a `set`, and arguments that went through `check`.
/// Under those rules, each call below is sound.
#[derive(Clone, Copy)]
pub struct Live<R>(pub R);

impl<R: Copy> Live<R> {
    #[inline]
    pub fn get<T>(&self, getter: unsafe extern "C" fn(R) -> T) -> T {
        // SAFETY: by the rules of the type.
        unsafe { getter(self.0) }
    }

    #[inline]
    pub fn get1<A, T>(&self, getter: unsafe extern "C" fn(R, A) -> T, a: A) -> T {
        // SAFETY: by the rules of the type.
        unsafe { getter(self.0, a) }
    }

    #[inline]
    pub fn get2<A, B, T>(&self, getter: unsafe extern "C" fn(R, A, B) -> T, a: A, b: B) -> T {
        // SAFETY: by the rules of the type.
        unsafe { getter(self.0, a, b) }
    }

    #[inline]
    pub fn get3<A, B, C, T>(&self, getter: unsafe extern "C" fn(R, A, B, C) -> T, a: A, b: B, c: C) -> T {
        // SAFETY: by the rules of the type.
        unsafe { getter(self.0, a, b, c) }
    }

    pub fn get_pair(&self, getter: unsafe extern "C" fn(R, *mut f32, *mut f32)) -> (f32, f32) {
        let mut pair = (0.0, 0.0);
        self.get2(getter, &raw mut pair.0, &raw mut pair.1);
        pair
    }

    /// Reads a list into `items`, with the engine's two functions for its greatest length and its content.
    #[inline]
    pub fn list<T: Clone + Default>(
        &self,
        capacity: unsafe extern "C" fn(R) -> c_int,
        fill: unsafe extern "C" fn(R, *mut T, c_int) -> c_int,
        mut items: Vec<T>,
    ) -> Vec<T> {
        let capacity = self.get(capacity);
        items.resize(capacity as usize, T::default());
        let count = self.get2(fill, items.as_mut_ptr(), capacity);
        items.truncate(count as usize);
        items
    }

    #[inline]
    pub fn set0(&mut self, action: unsafe extern "C" fn(R)) {
        self.get(action)
    }

    #[inline]
    pub fn set<A, T>(&mut self, setter: unsafe extern "C" fn(R, A) -> T, a: A) -> T {
        self.get1(setter, a)
    }

    #[inline]
    pub fn set2<A, B, T>(&mut self, setter: unsafe extern "C" fn(R, A, B) -> T, a: A, b: B) -> T {
        self.get2(setter, a, b)
    }

    #[inline]
    pub fn set3<A, B, C>(&mut self, setter: unsafe extern "C" fn(R, A, B, C), a: A, b: B, c: C) {
        self.get3(setter, a, b, c)
    }
}

/// One of the engine's default definitions.
#[inline]
pub fn defaults<T>(make: unsafe extern "C" fn() -> T) -> T {
    // SAFETY: these functions take nothing and touch no world.
    unsafe { make() }
}

/// An array that the engine lends, whose pointer may be null when it is empty.
///
/// # Safety
/// Unless `count` is zero, `items` points at that many, which stay unchanged for `'a`.
pub unsafe fn borrow<'a, T>(items: *const T, count: c_int) -> &'a [T] {
    // SAFETY: the caller's promise.
    if count > 0 { unsafe { slice::from_raw_parts(items, count as usize) } } else { &[] }
}

/// Guards the engine's process-wide state: its table of worlds, and the buffers of its replayer.
pub fn lock() -> MutexGuard<'static, ()> {
    static GLOBALS: Mutex<()> = Mutex::new(());
    static LOG: Once = Once::new();
    // SAFETY: this runs once, before the crate's first world exists, and `forward_log` takes any C string.
    LOG.call_once(|| unsafe { sys::b2SetLogFcn(Some(forward_log)) });
    GLOBALS.lock().unwrap_or_else(PoisonError::into_inner)
}

unsafe extern "C" fn forward_log(_message: *const c_char) {
    #[cfg(feature = "log")]
    {
        // SAFETY: the engine passes a terminated string that outlives the call.
        let message = unsafe { std::ffi::CStr::from_ptr(_message) }.to_string_lossy();
        // A logger's panic has no caller to go to.
        catch_unwind(|| log::warn!(target: "box2d", "{}", message.trim_end())).map_err(std::mem::forget).ok();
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
