//! Which systems take each kind of step, and in what order.

use std::ops::Range;

use super::steps::{AnyStep, Handler};
use super::type_table::TypeTable;

pub struct RunOrder {
    /// The registry's handlers, with those of one step together and sorted by stage.
    pub handlers: Vec<usize>,
    /// The first and one past the last, in `handlers`.
    places: TypeTable<[u16; 2]>,
}

impl RunOrder {
    pub fn new(all: &[Handler], is_wanted: impl Fn(&Handler) -> bool) -> Self {
        let mut handlers: Vec<_> = (0..all.len())
            .filter(|&index| is_wanted(&all[index]))
            .collect();
        handlers.sort_by_key(|&index| (all[index].step, all[index].stage));
        let mut places = TypeTable::default();
        for (place, &index) in (0..).zip(&handlers) {
            let [first, _] = places.get(all[index].step).unwrap_or([place; 2]);
            places.insert(all[index].step, [first, place + 1]);
        }
        Self { handlers, places }
    }

    /// In `handlers`.
    #[inline(always)]
    pub fn places_for(&self, step: &AnyStep) -> Range<usize> {
        let [first, end] = self.places.get(step.kind()).unwrap_or_default();
        first.into()..end.into()
    }
}
