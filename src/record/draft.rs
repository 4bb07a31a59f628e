//! Gathers tokens into one game's tags and items, and knows where a game ends.

use std::ops::Range;

use encoding_rs::Encoding;

use super::error::Fault;
use super::item::{Entry, GAME_LIMIT, Item, MoveText, NESTING_LIMIT};
use super::token::{self, Token};
use super::{Cause, GameResult, Tags, Warning};
use crate::game::Remark;
use crate::text::excerpt;

/// A game's text in parts, not yet checked against the rules.
#[derive(Default)]
pub struct RawGame {
    /// Its place in the file, from 1.
    pub number: usize,
    /// The length of its text.
    pub bytes: usize,
    pub tags: Tags,
    pub warnings: Vec<Warning>,
    pub(super) tag_lines: Vec<u64>,
    /// The main line's items, and how many of them stand above the tags.
    pub(super) items: Vec<Entry>,
    pub(super) preface: usize,
    pub(super) terminator: Option<GameResult>,
    /// The first thing found wrong.
    pub(super) fault: Option<Fault>,
    /// An autosave's own lines, each after its number.
    pub(super) journal: Vec<(u64, String)>,
    /// The other `%` lines since its start, each after its offset.
    pub(super) asides: Vec<(u64, String)>,
    /// Where it lies, but for any preface, in the bytes that `text::unmarked` gives.
    pub(super) span: Range<u64>,
    /// Nothing, if it is all ASCII.
    pub(super) encoding: Option<&'static Encoding>,
    /// Then nothing marks its end.
    pub(super) has_only_tags: bool,
}

impl RawGame {
    /// The tag's result, or else the one after the moves.
    pub fn result(&self) -> Option<GameResult> {
        self.tags.result().or(self.terminator)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Nothing but titles and comments so far.
    #[default]
    Before,
    Tags,
    Moves,
    /// Past the terminator, where only a last comment may follow.
    Ended,
}

/// The game being read.
#[derive(Default)]
pub struct Draft {
    pub game: RawGame,
    pub stage: Stage,
    /// The variations that are open, each with the line that it opened on.
    pub open: Vec<(u64, Vec<Entry>)>,
    has_lettered_moves: bool,
    /// Some programs put an empty line after every line, and then one divides nothing.
    is_double_spaced: bool,
    follows_prose: bool,
    aside_bytes: usize,
}

/// Whether a line above a game's moves is words for people, and not the start of the game.
pub fn is_title(mut line: &str, stage: Stage) -> bool {
    let is_broken_tag =
        line.trim_start().starts_with('[') && (stage == Stage::Tags || line.contains('"'));
    match token::next(&mut line) {
        Some(Token::Prose(_) | Token::Unknown(_)) => !is_broken_tag && stage == Stage::Before,
        Some(Token::OpenVariation | Token::Mark(_)) => stage == Stage::Before,
        Some(Token::Number { .. }) => {
            stage == Stage::Before && matches!(token::next(&mut line), Some(Token::Prose(_)))
        }
        Some(Token::End(None)) => stage == Stage::Before && !line.trim().is_empty(),
        _ => false,
    }
}

impl Draft {
    /// Whether a token belongs to the next game.
    pub fn is_followed_by(&self, token: &Token, follows_empty_line: bool) -> bool {
        let divided = follows_empty_line && !self.is_double_spaced;
        match (self.stage, token) {
            (Stage::Tags, Token::Tag(name, _)) => {
                divided && self.game.tags.position(name).is_some()
            }
            (Stage::Moves | Stage::Ended, Token::Tag(..)) => true,
            (Stage::Moves, Token::Number { first: true }) => {
                divided
                    && self.open.is_empty()
                    && self
                        .game
                        .items
                        .iter()
                        .filter(|(_, item)| matches!(item, Item::Move(_)))
                        .nth(1)
                        .is_some()
            }
            (
                Stage::Ended,
                Token::OpenComment | Token::LineComment(_) | Token::Prose(_) | Token::End(_),
            ) => follows_empty_line,
            (stage, _) => stage == Stage::Ended,
        }
    }

    /// Whether the game's own text starts at a token: its first tag, or else its first token.
    pub fn starts_with(&self, token: &Token) -> bool {
        self.stage == Stage::Before && (self.game.bytes == 0 || matches!(token, Token::Tag(..)))
    }

    /// Takes note of a line from its `%` on.
    pub fn add_aside(&mut self, line: u64, span: Range<u64>, text: &str) {
        if self.stage == Stage::Before {
            return;
        }
        // An autosave is written anew before its later lines outgrow the rest.
        self.aside_bytes += text.len();
        let is_in_limit = self.aside_bytes <= 2 * GAME_LIMIT;
        match text.strip_prefix("%checkers ") {
            Some(_) if !is_in_limit => self.fail(line, Cause::TooLong),
            Some(entry) if self.stage == Stage::Ended => {
                self.game.journal.push((line, entry.to_owned()));
                self.game.span.end = span.end;
            }
            _ if is_in_limit => self.game.asides.push((span.start, text.to_owned())),
            _ => {}
        }
    }

    pub fn add(&mut self, line: u64, token: Token, follows_empty_line: bool) {
        match token {
            Token::Tag(name, value) => {
                self.is_double_spaced |= follows_empty_line && self.stage == Stage::Tags;
                if std::mem::replace(&mut self.stage, Stage::Tags) == Stage::Before {
                    (self.game.preface, self.follows_prose) = (self.game.items.len(), false);
                }
                if self.game.bytes <= GAME_LIMIT {
                    self.game.tags.0.push((name.to_owned(), value));
                    self.game.tag_lines.push(line);
                }
            }
            Token::Number { .. } | Token::OpenComment => {}
            Token::Zeros
                if self.has_lettered_moves
                    || self
                        .game
                        .tags
                        .get("FEN")
                        .is_some_and(|fen| fen.contains('/')) =>
            {
                self.add_move(line, MoveText::from("O-O").unwrap_or_default());
            }
            Token::Move(text) => self.add_move(line, text),
            Token::Zeros => self.end(None),
            Token::End(result) => self.end(result),
            Token::Mark(mark) => self.push(line, Item::Remark(Remark::Mark(mark.to_owned()))),
            Token::Glyph(number) => self.push(line, Item::Remark(Remark::Glyph(number))),
            Token::LineComment(text) => self.add_comment(line, text),
            Token::OpenVariation if self.open.len() >= NESTING_LIMIT => {
                self.fail(line, Cause::TooDeep);
            }
            Token::OpenVariation => self.open.push((line, Vec::new())),
            Token::CloseVariation => match self.open.pop() {
                Some((opened, items)) => self.push(opened, Item::Variation(items)),
                None => self.fail(line, Cause::StrayBracket(')')),
            },
            // What follows `0-0` as check or mate, and the words "e.p." after a capture.
            Token::Prose("+" | "#" | "e" | "p") if self.has_lettered_moves => {}
            Token::Prose("/FEN") => self.fail(line, Cause::MidGameSetup),
            Token::Prose(word) => self.add_prose(line, word),
            Token::Unknown("}") => self.fail(line, Cause::StrayBracket('}')),
            Token::Unknown(text) if text.starts_with('[') => {
                self.fail(line, Cause::BadTag(excerpt(text)));
            }
            Token::Unknown(text) => {
                self.fail(line, Cause::NotAMove(excerpt(text)));
                self.stage = self.stage.max(Stage::Moves);
            }
        }
    }

    fn add_move(&mut self, line: u64, text: MoveText) {
        self.stage = Stage::Moves;
        self.has_lettered_moves |= text.starts_with(|first: char| first.is_ascii_alphabetic());
        self.push(line, Item::Move(text));
    }

    /// A variation's own result is of no account.
    fn end(&mut self, result: Option<GameResult>) {
        if self.open.is_empty() {
            self.stage = Stage::Ended;
            self.game.terminator = self.game.terminator.or(result);
        }
    }

    /// Words outside braces are kept as a comment, with one warning for each run of them.
    pub fn add_prose(&mut self, line: u64, words: &str) {
        let last = match self.open.last_mut() {
            Some((_, items)) => items.last_mut(),
            None => self.game.items.last_mut(),
        };
        if self.game.fault.is_some() {
            return;
        }
        if let (true, Some((_, Item::Remark(Remark::Comment(text))))) = (self.follows_prose, last) {
            text.extend([" ", words]);
        } else {
            let message = format!(
                "'{}' is not a move, and is kept as a comment",
                excerpt(words)
            );
            self.game.warnings.push(Warning {
                line,
                game: self.game.number,
                message,
            });
            self.add_comment(line, words);
        }
        self.follows_prose = true;
    }

    pub fn add_comment(&mut self, line: u64, text: &str) {
        self.push(line, Item::Remark(Remark::Comment(text.trim().to_owned())));
    }

    fn push(&mut self, line: u64, item: Item) {
        self.follows_prose = false;
        match self.open.last_mut() {
            _ if self.game.fault.is_some() => {}
            Some((_, items)) => items.push((line, item)),
            None => self.game.items.push((line, item)),
        }
    }

    pub fn grow(&mut self, line: u64, bytes: usize) {
        self.game.bytes = self.game.bytes.saturating_add(bytes);
        if self.game.bytes > GAME_LIMIT {
            self.fail(line, Cause::TooLong);
        }
    }

    pub fn fail(&mut self, line: u64, cause: Cause) {
        self.game.fault.get_or_insert((line, cause));
    }
}
