//! The part of a long list that has not been shown yet.

use std::collections::VecDeque;

/// The entries, and the words that end each of its pages.
#[derive(Default)]
pub struct Pager {
    pub(super) entries: VecDeque<String>,
    pub(super) footer: Vec<String>,
}

impl Pager {
    pub fn has_more(&self) -> bool {
        !self.entries.is_empty()
    }
}
