//! A game's moves as a tree. A node's first child is its main line, and the others are side lines.

use std::collections::BTreeMap;
use std::iter::successors;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use compact_str::CompactString;

use super::{Move, Square};
use crate::sort::StableSort;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The start of the game, before any move.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A short text takes no memory of its own, since a file may hold millions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Comment(CompactString),
    /// A judgement such as `!?`.
    Mark(CompactString),
    /// A judgement by number, such as `$2`.
    Glyph(u16),
}

impl Remark {
    /// The marks that glyphs stand for, from `$1` on.
    pub const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    /// A judgement as books print it.
    pub fn as_mark(&self) -> Option<String> {
        match self {
            Self::Comment(_) => None,
            Self::Mark(mark) => Some(mark.to_string()),
            Self::Glyph(number @ 1..=6) => Some(Self::MARKS[usize::from(*number) - 1].to_owned()),
            Self::Glyph(7) => Some("*".to_owned()),
            Self::Glyph(number) => Some(format!(" ${number}")),
        }
    }
}

/// Where a remark stands in a game's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// Ahead of the move. At the root, that is ahead of the game's tags.
    Before,
    After,
    /// After the whole side line that the move starts.
    AfterLine,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub place: Place,
    pub remark: Remark,
}

/// What becomes of a move once it has been taken back. No node's is stronger than its parent's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Retention {
    /// A player's own, which is forgotten when another is made in its place.
    Plain,
    /// It has a note or a side line, or leads to one.
    Noted,
    Loaded,
}

/// Sixteen bytes, since scripts run to millions of moves.
#[derive(Clone)]
struct Node {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    from: Square,
    to: Square,
    /// Whether there is more to the move than its two ends.
    is_long: bool,
    retention: Retention,
}

#[derive(Clone)]
pub struct Tree {
    nodes: Vec<Node>,
    /// In the order of their nodes.
    long_moves: Vec<(NodeId, Move)>,
    /// Copies of a tree share these, until one changes them.
    notes: BTreeMap<NodeId, Arc<Vec<Note>>>,
    /// The time that the mover had left after a move.
    pub times: BTreeMap<NodeId, Duration>,
}

impl Tree {
    pub fn with_capacity(moves: usize) -> Self {
        let mut tree = Self {
            nodes: Vec::with_capacity(moves + 1),
            long_moves: Vec::new(),
            notes: BTreeMap::new(),
            times: BTreeMap::new(),
        };
        tree.grow(None, Move::pass());
        tree
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }

    /// The move that leads to a node other than the root.
    pub fn played(&self, id: NodeId) -> Move {
        let node = self.node(id);
        let long = node
            .is_long
            .then(|| self.long_moves.binary_search_by_key(&id, |long| long.0));
        match long {
            Some(Ok(at)) => self.long_moves[at].1,
            _ => Move::new(node.from, [node.to]),
        }
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).parent
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(id).first_child, |&child| {
            self.node(child).next_sibling
        })
    }

    /// The main line after a node.
    pub fn line_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(id).first_child, |&next| {
            self.node(next).first_child
        })
    }

    /// A node and those before it, back to the root.
    pub fn line_back_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&later| self.parent(later))
    }

    /// Whether a move came from a file. For the root, whether the game did.
    pub fn is_loaded(&self, id: NodeId) -> bool {
        self.node(id).retention == Retention::Loaded
    }

    /// Whether a move is someone's work, which taking it back must not lose.
    pub fn is_kept(&self, id: NodeId) -> bool {
        self.node(id).retention > Retention::Plain
    }

    pub fn kept_children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.children(id).filter(|&child| self.is_kept(child))
    }

    /// The root and every kept move, in an order that a save and a load do not change.
    pub fn kept_nodes(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![NodeId::ROOT];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(self.kept_children(next));
            Some(next)
        })
    }

    pub fn notes(&self, id: NodeId) -> &[Note] {
        self.notes.get(&id).map_or(&[], |notes| notes)
    }

    /// Makes a move, and those before it, outlast being taken back.
    pub fn keep(&mut self, id: NodeId) {
        self.raise(id, Retention::Noted);
    }

    /// The node's notes, to be added to. The move is kept from now on.
    pub fn notes_mut(&mut self, id: NodeId) -> &mut Vec<Note> {
        self.keep(id);
        let new = || Arc::new(Vec::with_capacity(1));
        Arc::make_mut(self.notes.entry(id).or_insert_with(new))
    }

    /// Removes a node's last note, which had made so many moves outlast being taken back.
    pub fn pop_note(&mut self, id: NodeId, newly_kept: usize) {
        self.notes_mut(id).pop();
        if self.notes(id).is_empty() {
            self.notes.remove(&id);
        }
        for node in self.line_back_from(id).take(newly_kept).collect::<Vec<_>>() {
            self.node_mut(node).retention = Retention::Plain;
        }
    }

    /// How many moves to go back from one node, and the nodes that then lead to another.
    pub fn way(&self, mut from: NodeId, mut to: NodeId) -> (usize, Vec<NodeId>) {
        let mut back = 0;
        let mut onward = Vec::new();
        // A node is always younger than its parent, so the younger of two is no ancestor of both.
        while from != to {
            if to > from {
                onward.push(to);
                to = self.parent(to).unwrap_or(NodeId::ROOT);
            } else {
                back += 1;
                from = self.parent(from).unwrap_or(NodeId::ROOT);
            }
        }
        onward.reverse();
        (back, onward)
    }

    /// Makes a move the main line after `parent`. A move that is there already keeps all that
    /// follows it.
    pub fn follow(&mut self, parent: NodeId, played: Move) -> NodeId {
        let known = self
            .children(parent)
            .find(|&child| self.played(child) == played);
        if let Some(main) = known.filter(|_| known == self.node(parent).first_child) {
            return main;
        }
        self.forget_take_back(parent);
        let id = known.unwrap_or_else(|| self.grow(Some(parent), played));
        self.unlink(parent, id);
        self.node_mut(id).next_sibling = self.node_mut(parent).first_child.replace(id);
        id
    }

    /// Adds a side line's first move, just after `sibling` among its parent's children.
    pub fn add_side_line(&mut self, sibling: NodeId, played: Move) -> NodeId {
        let id = self.grow(self.parent(sibling), played);
        self.node_mut(id).next_sibling = self.node_mut(sibling).next_sibling.replace(id);
        self.raise(id, Retention::Noted);
        id
    }

    /// A move after `parent`, which is its last side line if it is new there. It is kept from now on.
    pub fn branch(&mut self, parent: NodeId, played: Move) -> NodeId {
        let known = self
            .children(parent)
            .find(|&child| self.played(child) == played);
        let id = match (known, self.children(parent).last()) {
            (Some(known), _) => known,
            (None, Some(last)) => self.add_side_line(last, played),
            (None, None) => self.follow(parent, played),
        };
        self.raise(id, Retention::Noted);
        id
    }

    /// Whether a move is the first of a side line.
    pub fn starts_side_line(&self, id: NodeId) -> bool {
        self.parent(id)
            .is_some_and(|parent| self.node(parent).first_child != Some(id))
    }

    /// How many side lines lie within one another.
    pub fn deepest_nesting(&self) -> usize {
        let mut waiting = vec![(NodeId::ROOT, 0)];
        let mut deepest = 0;
        while let Some((node, depth)) = waiting.pop() {
            deepest = deepest.max(depth);
            let children = self.children(node).enumerate();
            waiting.extend(children.map(|(nth, child)| (child, depth + nth.min(1))));
        }
        deepest
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let note_bytes = |note: &Note| match &note.remark {
            Remark::Comment(text) => size_of::<Note>() + text.len(),
            _ => size_of::<Note>(),
        };
        let notes = self.notes.values().flat_map(|notes| notes.iter());
        size_of_val(&self.nodes[..]) + notes.map(note_bytes).sum::<usize>()
    }

    /// Whether a node is still part of the tree.
    pub fn holds(&self, id: NodeId) -> bool {
        let is_linked = |node| {
            self.parent(node)
                .is_none_or(|parent| self.children(parent).any(|child| child == node))
        };
        id.index() < self.nodes.len() && self.line_back_from(id).all(is_linked)
    }

    /// Makes the way to a node the main line. The old one is kept.
    pub fn promote(&mut self, id: NodeId) {
        for node in self.line_back_from(id).collect::<Vec<_>>() {
            if let Some(parent) = self.parent(node).filter(|_| self.starts_side_line(node)) {
                self.raise(
                    self.line_after(parent).last().unwrap_or(parent),
                    Retention::Noted,
                );
                self.unlink(parent, node);
                self.node_mut(node).next_sibling = self.node_mut(parent).first_child.replace(node);
                self.gather_notes(node);
            }
        }
    }

    /// In the main line, a file can tie a note to its move only by putting it just after.
    fn gather_notes(&mut self, id: NodeId) {
        if let Some(notes) = self.notes.get_mut(&id).map(Arc::make_mut) {
            notes
                .stable_sort_by_key(|note| (matches!(note.remark, Remark::Comment(_)), note.place));
            for note in notes {
                note.place = Place::After;
            }
        }
    }

    /// Removes a move, and all that follows it.
    pub fn cut(&mut self, id: NodeId) {
        if let Some(parent) = self.parent(id) {
            self.unlink(parent, id);
            if let Some(main) = self.node(parent).first_child {
                self.gather_notes(main);
            }
        }
    }

    /// Forgets the main line after a node, unless it is kept.
    pub fn forget_take_back(&mut self, parent: NodeId) {
        if let Some(main) = self
            .node(parent)
            .first_child
            .filter(|&main| !self.is_kept(main))
        {
            self.unlink(parent, main);
        }
    }

    /// Notes that a move came from a file, and so did those before it.
    pub fn mark_loaded(&mut self, id: NodeId) {
        self.raise(id, Retention::Loaded);
    }

    /// Makes the main line the players' own, but for its first so many nodes, from the root.
    pub fn mark_own_after(&mut self, loaded: usize) {
        let line = std::iter::once(NodeId::ROOT).chain(self.line_after(NodeId::ROOT));
        for id in line.skip(loaded).collect::<Vec<_>>().into_iter().rev() {
            let is_noted = self.notes.contains_key(&id) || self.kept_children(id).next().is_some();
            self.node_mut(id).retention = if is_noted {
                Retention::Noted
            } else {
                Retention::Plain
            };
        }
    }

    fn raise(&mut self, id: NodeId, retention: Retention) {
        let mut next = Some(id);
        while let Some(id) = next.filter(|&id| self.node(id).retention < retention) {
            self.node_mut(id).retention = retention;
            next = self.parent(id);
        }
    }

    /// A node that is not yet among its parent's children.
    fn grow(&mut self, parent: Option<NodeId>, played: Move) -> NodeId {
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
        let is_long = played.route().len() > 2 || played.promotion.is_some();
        if is_long {
            self.long_moves.push((id, played));
        }
        self.nodes.push(Node {
            parent,
            first_child: None,
            next_sibling: None,
            from: played.from(),
            to: played.to(),
            is_long,
            retention: Retention::Plain,
        });
        id
    }

    fn unlink(&mut self, parent: NodeId, id: NodeId) {
        let next = self.node(id).next_sibling;
        let before = self
            .children(parent)
            .find(|&child| self.node(child).next_sibling == Some(id));
        if let Some(before) = before {
            self.node_mut(before).next_sibling = next;
        } else if self.node(parent).first_child == Some(id) {
            self.node_mut(parent).first_child = next;
        }
    }
}
