//! Looking round a game, which changes nothing, and editing it, which can be taken back.

use super::Driver;
use crate::analysis::Mistake;
use crate::game::{Move, NodeId, Side};
use crate::play::{Count, Refusal, Seats, Stepping, Studied, Table, Whither, meaning};
use crate::record::{BadEdit, Edit, Game};
use crate::text::{Escaped, excerpt};

/// Whether an edit makes even a finished game one to resume, until it is in a file of the user's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Worth {
    Notes,
    Trial,
}

impl Driver {
    pub const fn is_looking(&self) -> bool {
        self.desk.look.is_some()
    }

    pub fn has_mistakes(&self) -> bool {
        self.desk
            .mistakes
            .as_ref()
            .is_some_and(|mistakes| !mistakes.is_empty())
    }

    /// What the last review found wrong with the move that is shown.
    pub fn mistake_shown(&self) -> Option<&Mistake> {
        let node = self.shown().game().cursor();
        self.desk
            .mistakes
            .iter()
            .flatten()
            .find(|mistake| mistake.0 == node)
            .map(|mistake| &mistake.1)
    }

    pub(super) fn look(&mut self, whither: &Whither) -> Result<(), Refusal> {
        let (node, was_looking, table) = (self.node_at(whither)?, self.is_looking(), self.table());
        let is_in_progress = table.outcome().is_none()
            && !table.game().is_at_loaded_board()
            && !self.sitting.is_practice;
        self.show_node(node);
        self.inform(Studied::Looked {
            has_left_game: is_in_progress && !was_looking && self.is_looking(),
        });
        Ok(())
    }

    pub(super) fn show_node(&mut self, node: NodeId) {
        let is_elsewhere = node != self.table().game().cursor();
        self.thinking
            .look_away(is_elsewhere && self.table().clock().is_none());
        self.held.clear();
        self.desk
            .retried
            .iter_mut()
            .for_each(|(_, is_open)| *is_open = false);
        let game = self.sitting.table.game();
        if node == game.cursor() {
            self.desk.look = None;
        } else {
            self.desk
                .look
                .get_or_insert_with(|| Table::new(game.roaming(), Seats::KEYBOARD))
                .edit(|game| game.go_to(node));
        }
    }

    fn node_at(&self, whither: &Whither) -> Result<NodeId, Refusal> {
        let game = self.shown().game();
        let (tree, here) = (game.tree(), game.cursor());
        let mistakes = || {
            self.desk
                .mistakes
                .as_ref()
                .map(|mistakes| mistakes.iter().map(|mistake| mistake.0))
                .ok_or(Refusal::Unreviewed)
        };
        let ply_of = |node| tree.line_back_from(node).count() - 1;
        Ok(match *whither {
            Whither::Next(plies) => {
                let end = game.end_of_play().filter(|&end| end != here);
                tree.line_after(here)
                    .take_while(|&node| tree.parent(node) != end)
                    .take(plies)
                    .last()
                    .ok_or(Refusal::EndOfLine("end"))?
            }
            Whither::Back(plies) => tree
                .line_back_from(here)
                .skip(1)
                .take(plies)
                .last()
                .ok_or(Refusal::EndOfLine("start"))?,
            // After the last comes the first.
            Whither::NextMistake => mistakes()?
                .find(|&node| ply_of(node) > game.ply())
                .or(mistakes()?.next())
                .ok_or(Refusal::NoMistake)?,
            Whither::LastMistake => mistakes()?
                .rfind(|&node| ply_of(node) < game.ply())
                .ok_or(Refusal::NoMistake)?,
            Whither::Start => NodeId::ROOT,
            Whither::End => game
                .end_of_play()
                .or_else(|| tree.line_after(NodeId::ROOT).last())
                .unwrap_or(NodeId::ROOT),
            Whither::Game => self.table().game().cursor(),
            Whither::Node(node) if tree.holds(node) => node,
            Whither::Node(_) => here,
            Whither::Line(number) => tree
                .children(here)
                .nth(number - 1)
                .ok_or(Refusal::NoSuchLine(number))?,
            Whither::MainLine => {
                let outermost = game.side_line_starts(here).last();
                outermost.and_then(|node| tree.parent(node)).unwrap_or(here)
            }
            Whither::Number(number, is_reply) => {
                let starter = game.trail().board_at(0).turn();
                let is_wanted = |ply: usize| {
                    game.move_number(ply) == number
                        && (!is_reply || (ply + starter.index()) % 2 == Side::Second.index())
                };
                whole_line(game)
                    .into_iter()
                    .zip(0..)
                    .find(|&(_, ply)| is_wanted(ply))
                    .ok_or_else(|| Refusal::NoSuchMove(number.to_string()))?
                    .0
            }
            Whither::Spelt(ref text) => spelt_move(game, text)
                .ok_or_else(|| Refusal::NoSuchMove(format!("'{}'", Escaped(excerpt(text)))))?,
        })
    }

    /// Makes moves from the board that is looked at. Those that the game has are only stepped onto.
    pub(super) fn wander(&mut self, moves: &[Move]) -> Result<(), Refusal> {
        let game = self.shown().game();
        let known = moves.iter().try_fold(game.cursor(), |node, &played| {
            game.tree()
                .children(node)
                .find(|&child| game.tree().played(child) == played)
        });
        match known {
            Some(node) => self.look(&Whither::Node(node)),
            None => self.edit(Worth::Trial, |game, node| {
                game.edit(node, &Edit::Line(moves.to_vec()))
            }),
        }
    }

    /// Changes the game at the node that is shown, and shows the one that the change leads to.
    pub(super) fn edit(
        &mut self,
        worth: Worth,
        change: impl FnOnce(&mut Game, NodeId) -> Result<NodeId, BadEdit>,
    ) -> Result<(), Refusal> {
        if self.presence().is_some() {
            return Err(Refusal::NotWithFriend("editing"));
        }
        let (before, node) = (self.table().game().clone(), self.shown().game().cursor());
        let next = self.sitting.table.edit(|game| change(game, node))?;
        let has_moved = next != node || self.table().game().cursor() != before.cursor();
        self.desk.remember(before, node);
        self.desk.redoable.clear();
        self.storage.has_unfiled_edits |= worth == Worth::Notes;
        self.after_edit(next);
        self.inform(if has_moved {
            Studied::Looked {
                has_left_game: false,
            }
        } else {
            Studied::Noted
        });
        Ok(())
    }

    pub(super) fn revert(&mut self, count: Count, stepping: Stepping) -> Result<(), Refusal> {
        let mut node = self.shown().game().cursor();
        let (from, onto) = match stepping {
            Stepping::Undo => (&mut self.desk.undoable, &mut self.desk.redoable),
            Stepping::Redo => (&mut self.desk.redoable, &mut self.desk.undoable),
        };
        let wanted = match count {
            _ if from.is_empty() => return Err(Refusal::NoEditTo(stepping)),
            Count::Exactly(count) => count.min(from.len()),
            Count::All => from.len(),
        };
        for (game, shown) in from.drain(from.len() - wanted..).rev() {
            onto.push_back((
                self.sitting
                    .table
                    .edit(|current| std::mem::replace(current, game)),
                std::mem::replace(&mut node, shown),
            ));
        }
        self.after_edit(node);
        self.inform(Studied::Reverted(stepping));
        Ok(())
    }

    fn after_edit(&mut self, shown: NodeId) {
        let game = self.sitting.table.game();
        self.desk
            .mistakes
            .iter_mut()
            .for_each(|mistakes| mistakes.retain(|(node, _)| game.tree().holds(*node)));
        self.desk.look = None;
        self.show_node(shown);
        self.sitting.note_end();
        self.thinking.follow(&[], &self.sitting);
        self.storage.save_edit(&self.sitting);
    }
}

/// The moves that lead to a game's cursor, and the main line after it.
fn whole_line(game: &Game) -> Vec<NodeId> {
    let mut line: Vec<_> = game
        .tree()
        .line_back_from(game.cursor())
        .take(game.ply())
        .collect();
    line.reverse();
    line.extend(game.tree().line_after(game.cursor()));
    line
}

/// The next time that a move is made in the line, or else the first.
fn spelt_move(game: &Game, text: &str) -> Option<NodeId> {
    let (mut trail, mut first) = (game.trail().part(0, 0), None);
    for (node, ply) in whole_line(game).into_iter().zip(0..) {
        let played = game.tree().played(node);
        if meaning(&trail, text) == Ok(vec![played]) {
            if ply >= game.ply() {
                return Some(node);
            }
            first = first.or(Some(node));
        }
        trail.push(played).ok()?;
    }
    first
}
