//! Says why a line was refused, and what to type instead.

use super::command::Spec;
use super::{COMMANDS, Refusal, Session, Words};
use crate::game::{MoveError, Notation};
use crate::position::Position;
use crate::record::files::FileError;

impl Session {
    /// One sentence or two about a refusal of `words`.
    pub fn explain(&self, words: &Words, refusal: &Refusal) -> String {
        let fixed = match refusal {
            Refusal::Move(MoveError::Malformed(_)) => return self.explain_malformed(words),
            Refusal::Move(MoveError::TooFew) => return self.explain_too_few(words),
            Refusal::Move(_) => {
                return self
                    .board()
                    .explain(&words.tokens, self.notation())
                    .unwrap_or_else(|| self.how_to_move());
            }
            Refusal::Usage(_) => words
                .tokens
                .first()
                .and_then(|word| Spec::named(word))
                .map_or("", |spec| spec.detail),
            Refusal::UnknownCommand(word) => {
                return misspelt_command(word)
                    .unwrap_or_else(|| "Type help for the commands.".to_owned());
            }
            Refusal::GameOver => "Type new for another game, or undo to go back.",
            Refusal::TooLong => "A line holds one move or one command.",
            Refusal::NothingTo("redo") => "redo makes again the moves that undo took back.",
            Refusal::NothingTo("resume") => "No other unfinished game has been saved.",
            Refusal::NothingTo(_) => "You have not moved yet.",
            Refusal::OnlySoMany(_, verb) => return format!("Type {verb} all to go that far."),
            Refusal::FileExists(_) => {
                "It may be someone's archive. Choose another name, or use save! to replace it."
            }
            Refusal::File(FileError::Unwritable(..)) => {
                "Nothing was written. Try another folder or name."
            }
            Refusal::File(_) => "The game is as it was.",
            Refusal::CheckersOnly(_) => "The computer does not play chess.",
            Refusal::NoComputer => "Start the program with --computer to play against it.",
            Refusal::ComputersTurn => "Wait for its move, or undo yours.",
            Refusal::DrawDeclined => "The computer thinks that it is ahead.",
            Refusal::TooLongToReview(_) => "Use undo, or --fen, to review a part of it.",
        };
        fixed.to_owned()
    }

    fn how_to_move(&self) -> String {
        format!(
            "Type a move such as {}, or help.",
            self.board().guide(self.notation()).example
        )
    }

    fn explain_too_few(&self, words: &Words) -> String {
        let (board, notation) = (self.board(), self.notation());
        match words
            .tokens
            .first()
            .and_then(|token| Position::square_of(token))
            .map(|from| board.offer(Some(from), notation))
        {
            Some(offer) if !offer.is_empty() && self.outcome().is_none() => {
                format!("Say where the piece goes too.{offer}")
            }
            _ => self.how_to_move(),
        }
    }

    fn explain_malformed(&self, words: &Words) -> String {
        let positions = positions_in(words.text());
        let numbers: Vec<_> = words
            .text()
            .split(|letter: char| !letter.is_ascii_digit())
            .filter(|digits| !digits.is_empty())
            .collect();
        let by_number = |digits: &&str| {
            crate::game::Square::all().find(|&at| {
                self.board()
                    .number(at)
                    .is_some_and(|number| digits.parse() == Ok(number))
            })
        };
        let numbered: Option<Vec<_>> = numbers.iter().map(by_number).collect();
        if (2..=10).contains(&positions.len()) && positions.join(" ") != words.text() {
            format!("Did you mean {}?", positions.join(" "))
        } else if let Some(suggestion) =
            words.tokens.first().and_then(|word| misspelt_command(word))
        {
            suggestion
        } else if let Some(squares) =
            numbered.filter(|squares| positions.is_empty() && (2..=10).contains(&squares.len()))
        {
            match self.notation() {
                Notation::Numeric => format!("Did you mean {}?", numbers.join("-")),
                Notation::Algebraic => {
                    let spelt: Vec<_> = squares.iter().map(ToString::to_string).collect();
                    format!(
                        "Did you mean {}? Square numbers need --notation numeric.",
                        spelt.join(" ")
                    )
                }
            }
        } else {
            format!(
                "A position is a letter and then a number. {}",
                self.how_to_move()
            )
        }
    }
}

/// The squares' names in a text such as `a3b4`, `a3-b4` or `a3 to b4`.
fn positions_in(text: &str) -> Vec<String> {
    let pairs = text
        .as_bytes()
        .windows(2)
        .filter_map(|pair| Position::square_of(str::from_utf8(pair).ok()?));
    pairs.map(|square| square.to_string()).collect()
}

fn misspelt_command(word: &str) -> Option<String> {
    let word = Some(word)
        .filter(|word| word.len() <= 12)?
        .to_ascii_lowercase();
    let meant = match word.as_str() {
        "quit" | "exit" | "bye" | "stop" | ":q" => "q",
        "?" | "h" | "-h" | "--help" => "help",
        "back" | "takeback" => "undo",
        "restart" | "reset" => "new",
        "open" => "load",
        _ => {
            let distances = COMMANDS
                .iter()
                .map(|spec| (strsim::osa_distance(&word, spec.word()), spec.word()));
            distances
                .min()
                .filter(|&(distance, _)| distance > 0 && distance <= (word.len() + 1) / 3)?
                .1
        }
    };
    Some(format!("Did you mean {meant}?"))
}
