//! What study's events do to the screen, and the placing of pieces.

use std::time::Instant;

use super::action::Action;
use super::app::App;
use super::dialog::Dialog;
use super::motion::Motion;
use super::picker::Games;
use crate::game::{Board, Piece, Side, Square};
use crate::play::{Command, Studied, Study};
use crate::render::{moves, study};

impl App {
    pub fn show_studied(&mut self, studied: Studied) {
        if studied.changes_board() {
            (self.selection, self.motion, self.dragged_to) = Default::default();
        }
        if let Studied::Found(matches) = &studied
            && matches.cards().len() > 0
        {
            self.dialog = Some(Dialog::games(Games::Found(matches.clone())));
            return;
        }
        let (table, notation) = (self.driver.shown(), self.driver.notation());
        let lines = study::lines(&studied, table, notation);
        match studied {
            Studied::Looked { .. } => {
                if self.driver.settings().appearance.has_motion && self.is_one_step_on() {
                    self.motion =
                        Motion::of(table.game(), self.hops_seen.unwrap_or(0), Instant::now());
                }
                self.say("");
            }
            Studied::Noted => self.say("Done. undo takes that back."),
            Studied::Opened => {
                self.say(format!("{}. Left and Right go through it.", lines.concat()));
            }
            Studied::Explored(_) if self.hotspots.has_panel => {
                self.is_exploring = true;
                self.say("The panel follows the board. Click a move to make it. Esc closes it.");
            }
            Studied::Analysis(found) => {
                let game = table.game();
                // Away from the game, a line that is chosen is kept as a side line.
                let add = |moves| {
                    Action::Command(Command::Play(
                        moves::line(game.trail(), moves, notation).join(", "),
                    ))
                };
                self.dialog = Some(if self.driver.is_looking() {
                    Dialog::menu(
                        "The best moves: choose one to make it",
                        lines
                            .into_iter()
                            .zip(found.iter().map(|line| add(&line.moves[..1])))
                            .collect(),
                    )
                } else {
                    Dialog::text("The best moves", lines)
                });
            }
            Studied::Drafted { is_first } => {
                if is_first {
                    self.held = self.driver.draft().map(|draft| Piece {
                        side: Side::First,
                        role: draft.roles()[0],
                    });
                }
                self.say("Choose a piece, and click its squares. A right click empties one.");
            }
            Studied::Comments | Studied::Tags(_) | Studied::Lines | Studied::Explored(_) => {
                self.dialog = Some(Dialog::text("", lines));
            }
            Studied::Solution(problem) if !problem.solution().is_empty() => {
                self.say(format!("Right goes through it. {}", lines[0]));
            }
            _ => self.say(lines.join(" ")),
        }
    }

    /// Whether the board that is shown is one move after the one that was last drawn.
    fn is_one_step_on(&self) -> bool {
        let game = self.driver.shown().game();
        self.hotspots.node.is_some() && game.tree().parent(game.cursor()) == self.hotspots.node
    }

    /// Puts a piece on a square of the board that is being set up. A second time takes it off.
    pub fn place_piece(&mut self, square: Square, piece: Option<Piece>) {
        let Some(draft) = self.driver.draft() else {
            return;
        };
        let line = match piece.filter(|&piece| draft.piece_at(square) != Some(piece)) {
            Some(piece) => format!(
                "{} {} {square}",
                draft.variant().colour(piece.side),
                piece.role.name()
            ),
            None => format!("clear {square}"),
        };
        self.driver.obey(Study::SetUp(line).into());
    }
}
