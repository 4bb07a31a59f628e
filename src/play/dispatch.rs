//! Answers a line.

use super::command::Spec;
use super::{Answer, COMMANDS, Command, Refusal, Session, Words};
use crate::game::{MoveError, Notation, Square};
use crate::position::Position;
use crate::text::excerpt;

impl Session {
    pub fn enter(&mut self, words: &Words) -> Result<Answer, Refusal> {
        if let Some(command) = Command::parse(words)? {
            return self.obey(command);
        }
        match self.board().read_move(&words.tokens, self.notation()) {
            Ok(played) => self.play(played),
            Err(error @ (MoveError::Malformed(_) | MoveError::TooFew)) => Err(error.into()),
            Err(error) => self.refuse_if_over().and(Err(error.into())),
        }
    }

    pub fn obey(&mut self, command: Command) -> Result<Answer, Refusal> {
        match command {
            Command::Quit => Ok(Answer::Quit),
            Command::Help(None) => Ok(Answer::Lines(self.help())),
            Command::Help(Some(word)) => help_on(&word).map(Answer::Lines),
            Command::New => {
                self.restart();
                Ok(Answer::Changed)
            }
            Command::Undo(count) => self.undo(count),
            Command::Redo(count) => self.redo(count),
            Command::History => Ok(Answer::Lines(self.history())),
            Command::Board => Ok(Answer::Board),
            Command::Flip => {
                self.flipped = !self.flipped;
                Ok(Answer::Changed)
            }
            Command::Resign => self.resign(),
            Command::Draw => self.offer_draw(),
            Command::Moves(None) => Ok(Answer::Lines(self.moves_from(|_| true))),
            Command::Moves(Some(token)) => {
                let start = self.square_named(&token)?;
                Ok(Answer::Lines(self.moves_from(|from| Some(from) == start)))
            }
            Command::Fen => Ok(Answer::Lines(vec![self.board().fen()])),
            Command::Pieces => Ok(Answer::Pieces),
            Command::Save { path, replace } => self.save(&path, replace),
            Command::Load(path, number) => self.load(&path, number),
            Command::Resume => self.resume(),
            Command::Hint => self.hint(),
            Command::Level(level) => self.level(level),
            Command::Review => self.review(),
        }
    }

    /// Every line that is a legal move, as it would be typed.
    pub fn typed_moves(&self) -> Vec<String> {
        self.moves_from(|_| true)
    }

    fn moves_from(&self, is_wanted: impl Fn(Square) -> bool) -> Vec<String> {
        let (board, notation) = (self.board(), self.notation());
        let mut moves = if self.outcome().is_none() {
            board.legal_moves()
        } else {
            Vec::new()
        };
        if notation == Notation::Numeric {
            moves.sort_by_key(|legal| {
                legal
                    .route()
                    .iter()
                    .map(|&square| board.number(square))
                    .collect::<Vec<_>>()
            });
        }
        moves
            .into_iter()
            .filter(|legal| is_wanted(legal.from()))
            .map(|legal| board.spell(legal, notation))
            .collect()
    }

    fn square_named(&self, token: &str) -> Result<Option<Square>, MoveError> {
        if let (Notation::Numeric, Ok(number)) = (self.notation(), token.parse::<u64>()) {
            return Ok(Square::all()
                .find(|&square| self.board().number(square).map(u64::from) == Some(number)));
        }
        Position::parse(token)
            .map(|position| position.square)
            .map_err(|error| MoveError::Malformed(vec![error]))
    }

    /// The moves so far: for each move number, the plies of the two sides.
    pub fn move_rows(&self, from_ply: usize) -> Vec<(usize, [Option<String>; 2])> {
        let game = self.game();
        let mut rows: Vec<(usize, [Option<String>; 2])> = Vec::new();
        for ply in from_ply..game.ply() {
            let (board, number) = (game.board_at(ply), game.move_number(ply));
            if rows.last().is_none_or(|row| row.0 != number) {
                rows.push((number, [None, None]));
            }
            if let Some((_, plies)) = rows.last_mut() {
                plies[board.turn().index()] = game
                    .move_at(ply)
                    .map(|played| board.list(played, self.notation()));
            }
        }
        rows
    }

    fn history(&self) -> Vec<String> {
        let line = |(number, [first, second]): (usize, [Option<String>; 2])| {
            format!(
                "{number}. {:<8}  {}",
                first.as_deref().unwrap_or("..."),
                second.unwrap_or_default()
            )
            .trim_end()
            .to_owned()
        };
        let lines: Vec<_> = self.move_rows(0).into_iter().map(line).collect();
        if lines.is_empty() {
            vec!["No moves yet".to_owned()]
        } else {
            lines
        }
    }

    fn help(&self) -> Vec<String> {
        let details = self
            .board()
            .guide(self.notation())
            .details
            .iter()
            .map(|&line| line.to_owned());
        let commands = COMMANDS
            .iter()
            .map(|spec| (spec.usage, spec.summary))
            .chain([("q", "quit")]);
        details
            .chain(commands.map(|(usage, summary)| format!("  {usage:<18}{summary}")))
            .collect()
    }
}

fn help_on(word: &str) -> Result<Vec<String>, Refusal> {
    if word.eq_ignore_ascii_case("q") {
        return Ok(vec!["q: quit.".to_owned()]);
    }
    let spec = Spec::named(word).ok_or_else(|| Refusal::UnknownCommand(excerpt(word)))?;
    Ok(vec![
        format!("{}: {}.", spec.usage, spec.summary),
        spec.detail.to_owned(),
    ])
}
