//! Splits a stream into games, one at a time, so that a file of any size needs little memory.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;

use super::draft::{Draft, RawGame, Stage, is_title};
use super::token::{self, Token};
use super::{Cause, GAME_LIMIT, Item};
use crate::text::{Line, LineReader};

/// How far past a tag inside a comment the comment's end is looked for, in lines.
const LOOKAHEAD: usize = 2000;
const USUAL_ITEMS: usize = 80;

/// A line of the file, decoded. Nothing stands for one past the limit.
type Numbered = (u64, Option<String>);

pub struct Reader<R> {
    lines: LineReader<R>,
    ahead: VecDeque<Numbered>,
    /// The line being read, and how much of it has been.
    line: String,
    used: usize,
    line_number: u64,
    follows_empty_line: bool,
    games: usize,
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<RawGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().transpose()
    }
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        let lines = LineReader::new(source, GAME_LIMIT);
        Self {
            lines,
            ahead: VecDeque::new(),
            line: String::new(),
            used: 0,
            line_number: 0,
            follows_empty_line: false,
            games: 0,
        }
    }

    fn read_game(&mut self) -> io::Result<Option<RawGame>> {
        let mut draft = Draft::default();
        draft.game.number = self.games + 1;
        draft.game.items.reserve(USUAL_ITEMS);
        loop {
            let mut rest = &self.line[self.used..];
            let Some(token) = token::next(&mut rest) else {
                if self.advance(&mut draft)? {
                    continue;
                }
                break;
            };
            if draft.is_followed_by(&token, self.follows_empty_line) {
                break;
            }
            let (opens_comment, mut used) =
                (token == Token::OpenComment, self.line.len() - rest.len());
            if self.used == 0 && draft.stage <= Stage::Tags && is_title(&self.line, draft.stage) {
                draft.add_prose(self.line_number, self.line.trim());
                used = self.line.len();
            } else {
                draft.add(self.line_number, token, self.follows_empty_line);
            }
            draft.grow(self.line_number, used - self.used);
            (self.used, self.follows_empty_line) = (used, false);
            if opens_comment {
                self.read_comment(&mut draft)?;
            }
        }
        if let Some(&(line, _)) = draft.open.first() {
            draft.fail(line, Cause::OpenVariation);
        }
        let is_game = draft.stage != Stage::Before || draft.game.fault.is_some();
        self.games += usize::from(is_game);
        Ok(is_game.then_some(draft.game))
    }

    /// Reads from after `{` to after `}`.
    fn read_comment(&mut self, draft: &mut Draft) -> io::Result<()> {
        let (opened, mut text, mut is_closed) = (self.line_number, String::new(), false);
        loop {
            let rest = &self.line[self.used..];
            let end = rest.find('}');
            let part = &rest[..end.unwrap_or(rest.len())];
            draft.grow(opened, part.len() + 1);
            if draft.game.fault.is_none() {
                text.push_str(part);
            }
            if let Some(end) = end {
                (self.used, self.follows_empty_line) = (self.used + end + 1, false);
                draft.push(opened, Item::Comment(text.trim().to_owned()));
                return Ok(());
            }
            text.push('\n');
            let mut goes_on = self.advance(draft)?;
            // A comment that is never closed must not swallow the games after it.
            if goes_on && !is_closed && token::starts_with_tag(&self.line) {
                is_closed = self.closes_soon()?;
                goes_on = is_closed;
            }
            if !goes_on {
                draft.fail(opened, Cause::OpenComment);
                draft.stage = Stage::Moves;
                return Ok(());
            }
        }
    }

    /// Whether the next brace, from the current line on, is a closing one.
    fn closes_soon(&mut self) -> io::Result<bool> {
        let first_brace = |line: &str| line.chars().find(|letter| matches!(letter, '{' | '}'));
        let (mut brace, mut bytes) = (first_brace(&self.line), 0);
        for index in 0..LOOKAHEAD {
            if brace.is_some() || bytes > GAME_LIMIT {
                break;
            }
            if index == self.ahead.len() {
                let Some(line) = self.fetch()? else { break };
                self.ahead.push_back(line);
            }
            let line = self.ahead[index].1.as_deref().unwrap_or_default();
            (brace, bytes) = (first_brace(line), bytes + line.len());
        }
        Ok(brace == Some('}'))
    }

    /// Moves to the next line, if there is one.
    fn advance(&mut self, draft: &mut Draft) -> io::Result<bool> {
        self.follows_empty_line |= self.line.trim().is_empty();
        self.line.clear();
        self.used = 0;
        let next = match self.ahead.pop_front() {
            None => self.fetch()?,
            waiting => waiting,
        };
        let Some((number, line)) = next else {
            return Ok(false);
        };
        self.line_number = number;
        match line {
            Some(line) => self.line = line,
            // After a finished game, the line belongs to the next one, which it stands in for.
            None if draft.stage == Stage::Ended => {
                self.ahead.push_front((number, None));
                return Ok(false);
            }
            None => {
                draft.fail(number, Cause::TooLong);
                draft.stage = Stage::Moves;
            }
        }
        Ok(true)
    }

    fn fetch(&mut self) -> io::Result<Option<Numbered>> {
        let text = match self.lines.next()? {
            None => return Ok(None),
            Some(Line::TooLong) => None,
            Some(Line::Text(bytes)) => Some(match str::from_utf8(bytes) {
                Ok(text) => text.to_owned(),
                Err(_) => WINDOWS_1252
                    .decode_without_bom_handling(bytes)
                    .0
                    .into_owned(),
            }),
        };
        Ok(Some((self.lines.number(), text)))
    }
}
