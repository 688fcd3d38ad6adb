//! A map from types to values, which is filled once and then asked dozens of times in each action.
//! A type's id is a hash already, so one comparison nearly always finds it: a third of a `HashMap`'s work.

use std::any::TypeId;
use std::hash::BuildHasher;

use bevy_platform::hash::NoOpHash;

const PLACES: usize = 512;

pub struct TypeTable<V>(Box<[Option<(TypeId, V)>; PLACES]>);

impl<V: Copy> Default for TypeTable<V> {
    fn default() -> Self {
        Self(Box::new([None; PLACES]))
    }
}

impl<V: Copy> TypeTable<V> {
    /// Where a type is, or else the free place where it belongs.
    #[inline(always)]
    fn place_of(&self, wanted: TypeId) -> usize {
        let mut place = NoOpHash.hash_one(wanted) as usize % PLACES;
        while self.0[place].is_some_and(|(found, _)| found != wanted) {
            place = (place + 1) % PLACES;
        }
        place
    }

    #[inline(always)]
    pub fn get(&self, key: TypeId) -> Option<V> {
        self.0[self.place_of(key)].map(|(_, value)| value)
    }

    pub fn insert(&mut self, key: TypeId, value: V) {
        assert!(
            self.len() < PLACES / 2,
            "a table of types needs more places"
        );
        self.0[self.place_of(key)] = Some((key, value));
    }

    pub fn len(&self) -> usize {
        self.0.iter().flatten().count()
    }
}
