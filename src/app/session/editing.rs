//! Looking round a game, editing it, taking edits back, and setting up a board.

use super::transaction::{Save, Transaction};
use crate::analysis;
use crate::app::mode::Mode;
use crate::game::NodeId;
use crate::play::{BoardEvent, Confirmation, Count, Event, Notice, Refusal, SetupBoard, Stepping};
use crate::record::Edit;
use crate::store::Addition;
use crate::time;

pub fn look(tx: &mut Transaction, node: NodeId) {
    tx.save = Save::Nothing;
    tx.show(node);
}

/// Edits the game at the node that is shown, and shows the one that the edit leads to.
pub fn edit(tx: &mut Transaction, edit: &Edit) -> Result<(), Refusal> {
    let state = &mut *tx.state;
    let node = state.shown().game().cursor();
    let cursor = state.game().cursor();
    let tree = state.game().tree();
    // An autosave's added line cannot name a move that was taken back.
    let can_be_named = tree.is_kept(node) || tree.way(cursor, node).1.is_empty();
    let next = state
        .table
        .edit(|game| state.edits.edit(game, node, edit))?;
    let has_moved = next != node || state.game().cursor() != cursor;
    if let Edit::Comment(text) = edit {
        // So that a comment takes a fixed time, the copy that is looked at is not made anew.
        state
            .look
            .iter_mut()
            .for_each(|look| drop(look.edit(|game| game.edit(node, edit))));
        tx.store
            .notices
            .extend(text.contains('}').then_some(Notice::BraceInComment));
        if can_be_named {
            tx.save = Save::Addition(Addition::Comment(node, text.clone()));
        }
    } else {
        state.look = None;
    }
    // A move that was only tried does not make a finished game one to resume.
    tx.store.has_unfiled_edits |= !matches!(edit, Edit::Line(_) | Edit::Continue(_));
    finish(tx, next);
    tx.emit(if has_moved {
        Event::Board(BoardEvent::Looked {
            has_left_game: false,
        })
    } else {
        Event::Done(Confirmation::Noted)
    });
    Ok(())
}

/// Writes the last review into the game.
pub fn annotate(tx: &mut Transaction) -> Result<(), Refusal> {
    let state = &mut *tx.state;
    let mistakes = state.mistakes()?.to_vec();
    let node = state.shown().game().cursor();
    let notation = state.game().variant().file_notation();
    state.table.edit(|game| {
        state.edits.change(game, node, |game| {
            analysis::annotate(game, &mistakes, notation);
        });
    });
    state.look = None;
    tx.store.has_unfiled_edits = true;
    finish(tx, node);
    tx.emit(Confirmation::Noted);
    Ok(())
}

pub fn revert(tx: &mut Transaction, count: Count, stepping: Stepping) -> Result<(), Refusal> {
    let state = &mut *tx.state;
    let mut shown = state.shown().game().cursor();
    let is_hosted = state.table.seats().friend().is_some();
    let step = || {
        shown = state.table.edit(|game| match stepping {
            Stepping::Undo if is_hosted || !state.edits.can_undo(game) => None,
            Stepping::Undo => state.edits.undo(game, shown),
            Stepping::Redo => state.edits.redo(game, shown),
        })?;
        Some(shown)
    };
    let node = std::iter::from_fn(step)
        .take(count.most())
        .last()
        .ok_or(Refusal::NoEditTo(stepping))?;
    // The copy of the game may be older than its clock.
    if let Some(&clock) = state.table.clock() {
        state.table.set_clock(clock, time::now());
    }
    state.look = None;
    finish(tx, node);
    tx.emit(BoardEvent::Reverted(stepping));
    Ok(())
}

fn finish(tx: &mut Transaction, shown: NodeId) {
    tx.touch();
    tx.store.has_unfiled_edits |= tx.store.source().is_some();
    let state = &mut *tx.state;
    if let Mode::Study { is_changed } = &mut state.mode {
        *is_changed = true;
    }
    if let Some(review) = &mut state.review {
        review
            .mistakes
            .retain(|(node, _)| state.table.game().tree().holds(*node));
    }
    tx.show(shown);
}

pub fn set_setup(tx: &mut Transaction, setup: Option<SetupBoard>) {
    let previous = std::mem::take(tx.state.mode.of_game_mut());
    tx.state.mode = match setup {
        Some(setup) => Mode::Setup {
            setup,
            previous: Box::new(previous),
        },
        None => previous,
    };
    tx.state.revision += 1;
    tx.save = Save::Nothing;
}
