//! Plays a file's moves by the rules. No draw is applied, since real games play on past them.

use clap::ValueEnum;

use super::{Cause, GameError, Item, MoveText, Note, RawGame, Record, Warning, new_game, set_up};
use crate::game::{Game, Kind, Move, RecordedMoveError, Rules};
use crate::text::excerpt;

/// How many routes may be tried, in one game, for jumps that are given by their ends.
const MOST_GUESSES: u32 = 64;

type Fault = (u64, Cause);

impl RawGame {
    /// The game, if all of it is legal under its `Rules` tag, or else under `rules`. Warnings
    /// stay in `self`.
    pub fn resolve(&mut self, rules: Rules) -> Result<Record, GameError> {
        self.play(rules).map_err(|(line, cause)| GameError {
            line,
            game: self.number,
            cause,
        })
    }

    fn play(&mut self, rules: Rules) -> Result<Record, Fault> {
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        let mut game = self.start(rules)?;
        let (mut moves, mut notes) = (Vec::with_capacity(self.items.len()), Vec::new());
        for (line, item) in self.items.drain(..) {
            match item {
                Item::Move(text) => moves.push((line, text)),
                item => notes.push(Note {
                    ply: moves.len(),
                    item,
                }),
            }
        }
        play_moves(&mut *game, &moves, &mut 0)?;
        let mut tags = std::mem::take(&mut self.tags);
        if let (None, Some(result)) = (tags.result(), self.terminator) {
            tags.set("Result", result.to_string());
        }
        Ok(Record { tags, notes, game })
    }

    fn start(&mut self, rules: Rules) -> Result<Box<dyn Game>, Fault> {
        let tag = |name| {
            Some((
                self.tag_lines[self.tags.position(name)?],
                self.tags.get(name)?,
            ))
        };
        let kind = self.kind();
        if let Some((line, value)) = tag("GameType")
            && value.split(',').next().map(str::trim) != Some("21")
        {
            return Err((line, Cause::GameType(excerpt(value))));
        }
        if let Some((line, value)) = tag("Variant").filter(|_| kind == Kind::Chess)
            && !["standard", "chess", "normal", "from position"]
                .iter()
                .any(|known| value.eq_ignore_ascii_case(known))
        {
            return Err((line, Cause::Variant(excerpt(value))));
        }
        let rules = tag("Rules")
            .and_then(|(_, value)| Rules::from_str(value, true).ok())
            .unwrap_or(rules);
        let Some((line, fen)) = tag("FEN") else {
            return Ok(new_game(kind, rules));
        };
        let (game, warnings) = set_up(kind, rules, fen).map_err(|error| (line, error.into()))?;
        self.warnings
            .extend(warnings.into_iter().map(|message| Warning {
                line,
                game: self.number,
                message,
            }));
        Ok(game)
    }

    /// Tells PDN from PGN by content.
    fn kind(&self) -> Kind {
        let first_move = self.items.iter().find_map(|(_, item)| {
            if let Item::Move(text) = item {
                Some(text)
            } else {
                None
            }
        });
        let has = |name| self.tags.position(name).is_some();
        let is_chess = match (self.tags.get("FEN"), first_move) {
            _ if has("GameType") => false,
            (Some(fen), _) => fen.contains('/'),
            // `c3-d4` is the rare checkers move in letters.
            (None, Some(text)) => {
                !text.starts_with(|first: char| first.is_ascii_digit())
                    && new_game(Kind::Checkers, Rules::Standard)
                        .board()
                        .read_recorded(text)
                        .is_err()
            }
            (None, None) => {
                has("Variant")
                    || (has("Round") && self.tags.position("White") < self.tags.position("Black"))
            }
        };
        if is_chess {
            Kind::Chess
        } else {
            Kind::Checkers
        }
    }
}

fn play_moves(
    game: &mut dyn Game,
    moves: &[(u64, MoveText)],
    guesses: &mut u32,
) -> Result<(), Fault> {
    for (index, &(line, text)) in moves.iter().enumerate() {
        let played = match game.board().read_recorded(&text) {
            Ok(played) => played,
            Err(RecordedMoveError::Illegal(reason)) => {
                return Err((line, Cause::Illegal(text.to_string(), reason)));
            }
            Err(RecordedMoveError::Ambiguous(routes)) => {
                if let Some(route) = only_fitting_route(game, &routes, &moves[index + 1..], guesses)
                {
                    route
                } else {
                    let routes = routes
                        .iter()
                        .map(|&route| game.board().record(route))
                        .collect();
                    return Err((line, Cause::Ambiguous(text.to_string(), routes)));
                }
            }
        };
        game.play(played)
            .map_err(|error| (line, Cause::Illegal(text.to_string(), error.to_string())))?;
    }
    Ok(())
}

/// The route after which the rest of the game is legal. Routes that leave the same board are one.
fn only_fitting_route(
    game: &mut dyn Game,
    routes: &[Move],
    rest: &[(u64, MoveText)],
    guesses: &mut u32,
) -> Option<Move> {
    let ply = game.ply();
    let (mut boards, mut fitting) = (Vec::new(), Vec::new());
    for &route in routes {
        game.play(route).ok()?;
        let board = game.board().fen();
        if !boards.contains(&board) {
            boards.push(board);
            *guesses += 1;
            if *guesses <= MOST_GUESSES && play_moves(game, rest, guesses).is_ok() {
                fitting.push(route);
            }
        }
        game.seek(ply);
    }
    fitting
        .pop()
        .filter(|_| fitting.is_empty() && *guesses <= MOST_GUESSES)
}
