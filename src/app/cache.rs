//! Keeps work from being done again, without anything that has to be cleared by hand.

use std::ops::{Deref, DerefMut};

/// A value that counts the times that it may have been changed.
#[derive(Debug)]
pub struct Tracked<T> {
    value: T,
    revision: Revision,
}

/// Two are equal only if the value that they came from was left alone in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl<T> Tracked<T> {
    pub fn new(value: T) -> Self {
        Self { value, revision: Revision(0) }
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.revision.0 += 1;
        &mut self.value
    }
}

/// The last value that was made, under a key that holds all that it depends on.
#[derive(Debug)]
pub struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce(&K) -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        let make = || {
            let value = make(&key);
            (key, value)
        };
        &self.0.get_or_insert_with(make).1
    }
}
