//! Which systems take each kind of step, and in what order.

use std::any::TypeId;
use std::collections::HashMap;
use std::ops::Range;

use bevy_platform::hash::NoOpHash;

use super::steps::{AnyStep, Handler};

/// A type's id is a hash already.
pub type TypeIdMap<V> = HashMap<TypeId, V, NoOpHash>;

pub struct RunOrder {
    /// The registry's handlers, with those of one step together and sorted by stage.
    pub handlers: Vec<usize>,
    places: TypeIdMap<Range<usize>>,
}

impl RunOrder {
    pub fn new(all: &[Handler], is_wanted: impl Fn(&Handler) -> bool) -> Self {
        let mut handlers: Vec<_> = (0..all.len())
            .filter(|&index| is_wanted(&all[index]))
            .collect();
        handlers.sort_by_key(|&index| (all[index].step, all[index].stage));
        let mut places = TypeIdMap::<Range<usize>>::default();
        for (place, &index) in handlers.iter().enumerate() {
            places.entry(all[index].step).or_insert(place..place).end += 1;
        }
        Self { handlers, places }
    }

    /// In `handlers`.
    #[inline(always)]
    pub fn places_for(&self, step: &AnyStep) -> Range<usize> {
        self.places.get(&step.kind).cloned().unwrap_or_default()
    }
}
