//! Splits a stream into games, one at a time, so that a file of any size needs little memory.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8};

use super::decode::{FileLine, Lines};
use super::draft::{Draft, RawGame, Stage, is_title};
use super::token::{self, Token};
use super::{Cause, GAME_LIMIT};

/// How far past a tag inside a comment the comment's end is looked for, in lines.
const LOOKAHEAD: usize = 2000;
const USUAL_ITEMS: usize = 80;

pub struct Reader<'a> {
    lines: Lines<'a>,
    ahead: VecDeque<FileLine>,
    /// The line being read, and how much of it has been. Its offset moves along with that.
    line: FileLine,
    used: usize,
    follows_empty_line: bool,
    games: usize,
    encoding: Option<&'static Encoding>,
}

impl Iterator for Reader<'_> {
    type Item = io::Result<RawGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().transpose()
    }
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            lines: Lines::new(source),
            ahead: VecDeque::new(),
            line: FileLine::default(),
            used: 0,
            follows_empty_line: false,
            games: 0,
            encoding: None,
        }
    }

    /// The encoding of the last line that was not ASCII.
    pub(super) const fn encoding(&self) -> Option<&'static Encoding> {
        self.encoding
    }

    fn read_game(&mut self) -> io::Result<Option<RawGame>> {
        let mut draft = Draft::default();
        draft.game.number = self.games + 1;
        draft.game.items.reserve(USUAL_ITEMS);
        loop {
            let (text, number) = (&self.line.text, self.line.number);
            let mut rest = token::skip_filler(&text[self.used..]);
            let start = text.len() - rest.len();
            let Some(token) = token::next(&mut rest) else {
                if rest.starts_with('%') {
                    draft.add_aside(
                        number,
                        self.offset_of(start)..self.offset_of(text.len()),
                        rest,
                    );
                }
                if self.advance(&mut draft)? {
                    continue;
                }
                break;
            };
            if draft.is_followed_by(&token, self.follows_empty_line) {
                break;
            }
            if draft.starts_with(&token) {
                draft.game.span.start = self.offset_of(start);
            }
            let (mut opens_comment, mut end) =
                (token == Token::OpenComment, text.len() - rest.len());
            if self.used == 0 && draft.stage <= Stage::Tags && is_title(text, draft.stage) {
                draft.add_prose(number, text.trim());
                (opens_comment, end) = (false, text.len());
            } else {
                draft.add(number, token, self.follows_empty_line);
            }
            draft.grow(number, end - self.used);
            self.use_up_to(end, &mut draft);
            if opens_comment {
                self.read_comment(&mut draft)?;
            }
        }
        if let Some(&(line, _)) = draft.open.first() {
            draft.fail(line, Cause::OpenVariation);
        }
        let is_game = draft.stage != Stage::Before || draft.game.fault.is_some();
        self.games += usize::from(is_game);
        draft.game.has_only_tags = draft.stage == Stage::Tags;
        Ok(is_game.then_some(draft.game))
    }

    /// Where a place in the line, not before what has been used, lies in the file.
    fn offset_of(&self, column: usize) -> u64 {
        let bytes = match self.line.encoding {
            Some(older) if older != UTF_8 => {
                older.encode(&self.line.text[self.used..column]).0.len()
            }
            _ => column - self.used,
        };
        self.line.offset + bytes as u64
    }

    fn use_up_to(&mut self, column: usize, draft: &mut Draft) {
        self.line.offset = self.offset_of(column);
        (self.used, self.follows_empty_line) = (column, false);
        draft.game.span.end = self.line.offset;
        draft.game.encoding = self.line.encoding.or(draft.game.encoding);
    }

    /// Reads from after `{` to after `}`.
    fn read_comment(&mut self, draft: &mut Draft) -> io::Result<()> {
        let (opened, mut text, mut is_closed) = (self.line.number, String::new(), false);
        loop {
            let rest = &self.line.text[self.used..];
            let end = rest.find('}');
            let part = &rest[..end.unwrap_or(rest.len())];
            draft.grow(opened, part.len() + 1);
            if draft.game.fault.is_none() {
                text.push_str(part);
            }
            if let Some(end) = end {
                self.use_up_to(self.used + end + 1, draft);
                draft.add_comment(opened, &text);
                return Ok(());
            }
            text.push('\n');
            draft.game.encoding = self.line.encoding.or(draft.game.encoding);
            let mut goes_on = self.advance(draft)?;
            // A comment that is never closed must not swallow the games after it.
            if goes_on && !is_closed && token::starts_with_tag(&self.line.text) {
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
        let (mut brace, mut bytes) = (first_brace(&self.line.text), 0);
        for index in 0..LOOKAHEAD {
            if brace.is_some() || bytes > GAME_LIMIT {
                break;
            }
            if index == self.ahead.len() {
                let Some(line) = self.lines.next()? else {
                    break;
                };
                self.ahead.push_back(line);
            }
            let line = &self.ahead[index].text;
            (brace, bytes) = (first_brace(line), bytes + line.len());
        }
        Ok(brace == Some('}'))
    }

    /// Moves to the next line, if there is one.
    fn advance(&mut self, draft: &mut Draft) -> io::Result<bool> {
        self.follows_empty_line |= self.line.text.trim().is_empty();
        self.line.text.clear();
        self.used = 0;
        let next = match self.ahead.pop_front() {
            None => self.lines.next()?,
            waiting => waiting,
        };
        match next {
            None => return Ok(false),
            // After a finished game, the line belongs to the next one, which it stands in for.
            Some(line) if line.is_too_long && draft.stage == Stage::Ended => {
                self.ahead.push_front(line);
                return Ok(false);
            }
            Some(line) => self.line = line,
        }
        self.encoding = self.line.encoding.or(self.encoding);
        if self.line.is_too_long {
            draft.fail(self.line.number, Cause::TooLong);
            draft.stage = Stage::Moves;
        }
        Ok(true)
    }
}
