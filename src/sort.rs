//! A stable sort that is compiled once.
//!
//! The standard one is compiled afresh for each type and closure, and the program's dozens of short
//! lists made that a large part of its build time.

use std::cmp::Ordering;

pub trait StableSort<T> {
    fn stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Each key is worked out once.
    fn stable_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn stable_sort(&mut self)
    where
        T: Ord,
    {
        self.stable_sort_by(T::cmp);
    }
}

impl<T> StableSort<T> for [T] {
    fn stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let order = sorted_places(self.len(), &|one, other| compare(&self[one], &self[other]));
        rearrange(order, &mut |one, other| self.swap(one, other));
    }

    fn stable_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        if self.len() < 2 {
            return;
        }
        let mut keys = Vec::with_capacity(self.len());
        for item in &*self {
            keys.push(key(item));
        }
        let order = sorted_places(self.len(), &|one, other| keys[one].cmp(&keys[other]));
        rearrange(order, &mut |one, other| self.swap(one, other));
    }
}

#[inline(never)]
fn sorted_places(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<_> = (0..len).collect();
    places.sort_by(|&one, &other| compare(one, other));
    places
}

/// Brings the item from `sources[place]` to each place, a cycle at a time.
#[inline(never)]
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_sort_on_ties_too() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in 0..200 {
            let items: Vec<_> = (0..len).map(|place| (rng.u8(..12), place)).collect();
            let [mut expected, mut by_key, mut by_order] = [(); 3].map(|()| items.clone());
            expected.sort_by_key(|item| item.0);
            by_key.stable_sort_by_key(|item| item.0);
            by_order.stable_sort_by(|one, other| one.0.cmp(&other.0));
            assert_eq!([&by_key, &by_order], [&expected; 2]);
        }
    }
}
