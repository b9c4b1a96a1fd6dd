//! Lets the world's callbacks read the ECS.

use crate::query::Part;
use bevy_ecs::prelude::*;
use box2d::{Callbacks, PreSolve, ShapePair};
use std::sync::{Arc, PoisonError, RwLock};
use std::{fmt, mem};

#[derive(Clone, Default)]
pub(crate) struct Hooks {
    pub filter: Option<Arc<dyn Fn(&World, Part, Part, &ShapePair) -> bool + Send + Sync>>,
    pub pre_solve: Option<Arc<dyn Fn(&World, Part, Part, &PreSolve) -> bool + Send + Sync>>,
}

impl fmt::Debug for Hooks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Hooks").finish_non_exhaustive()
    }
}

impl Hooks {
    /// The callbacks, and the place where they look for the ECS, if there are any.
    pub fn callbacks(&self) -> Option<(Callbacks, Window)> {
        if self.filter.is_none() && self.pre_solve.is_none() {
            return None;
        }
        let (mut callbacks, window) = (Callbacks::new(), Window::default());
        if let Some(hook) = self.filter.clone() {
            let window = window.clone();
            callbacks = callbacks.filter(move |it| window.ask(|ecs| hook(ecs, it.a().into(), it.b().into(), it)));
        }
        if let Some(hook) = self.pre_solve.clone() {
            let window = window.clone();
            callbacks = callbacks.pre_solve(move |it| window.ask(|ecs| hook(ecs, it.a().into(), it.b().into(), it)));
        }
        Some((callbacks, window))
    }
}

/// Callbacks can borrow nothing, so during a step the ECS changes places with an empty one that they share.
#[derive(Resource, Clone, Default)]
pub(crate) struct Window(Arc<RwLock<Shown>>);

#[derive(Default)]
struct Shown {
    ecs: World,
    is_real: bool,
}

impl Window {
    /// Shows the ECS to the callbacks until the result is dropped.
    pub fn show<'a>(&'a self, ecs: &'a mut World) -> impl Drop {
        let mut showing = Showing(self, ecs);
        showing.swap();
        showing
    }

    fn ask(&self, hook: impl FnOnce(&World) -> bool) -> bool {
        let shown = self.0.read().unwrap_or_else(PoisonError::into_inner);
        !shown.is_real || hook(&shown.ecs)
    }
}

struct Showing<'a>(&'a Window, &'a mut World);

impl Showing<'_> {
    fn swap(&mut self) {
        let mut shown = self.0.0.write().unwrap_or_else(PoisonError::into_inner);
        mem::swap(&mut shown.ecs, self.1);
        shown.is_real = !shown.is_real;
    }
}

impl Drop for Showing<'_> {
    fn drop(&mut self) {
        self.swap();
    }
}
