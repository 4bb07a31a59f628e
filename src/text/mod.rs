//! Users' text on its way in and out: read by lines in any encoding, and escaped for display.

mod lines;

use std::fmt::{self, Write};

pub use lines::{InputLine, LineReader, unmarked};

/// The longest line, in bytes, at the prompt or in any other conversation on stdin.
pub const LINE_LIMIT: usize = 65_536;
/// The longest name of a player, in characters.
pub const LONGEST_NAME: usize = 200;

/// Displays text with the characters that could upset a terminal spelt out as in `\u{1b}`.
pub struct Escaped<T>(pub T);

impl<T: fmt::Display> fmt::Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(Escaper(f), "{}", self.0)
    }
}

/// Controls, and the characters that reorder the text after them.
fn is_unsafe(letter: char) -> bool {
    (letter.is_control() && letter != '\t')
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

struct Escaper<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl Write for Escaper<'_, '_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while let Some((at, control)) = text.char_indices().find(|&(_, c)| is_unsafe(c)) {
            write!(self.0, "{}{}", &text[..at], control.escape_unicode())?;
            text = &text[at + control.len_utf8()..];
        }
        self.0.write_str(text)
    }
}

/// Displays text as one field of a tab-separated line, so that a spreadsheet takes it as text.
pub struct Field<'a>(pub &'a str);

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.replace('\t', " ");
        let is_formula = text
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        let guard = if is_formula { "'" } else { "" };
        // A quote that opens a field, or is never closed, would swallow the rows after it.
        if text.trim_start().starts_with('"') || text.matches('"').count() % 2 == 1 {
            write!(f, "\"{guard}{}\"", Escaped(text.replace('"', "\"\"")))
        } else {
            write!(f, "{guard}{}", Escaped(text))
        }
    }
}

/// The start of a text that may be too long to quote whole.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// `a`, `a or b`, `a, b or c`.
pub fn list<T: AsRef<str>>(items: &[T], conjunction: &str) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// `1 game`, `2 games`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A small number as a word, and a larger one in digits.
pub fn number_word(number: usize) -> String {
    [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ]
    .get(number)
    .map_or_else(|| number.to_string(), |&word| word.to_owned())
}

/// The Latin letter of a square's name that a Cyrillic one looks like, as a Russian keyboard types it.
pub const fn latin_twin(letter: char) -> Option<char> {
    match letter {
        '\u{430}' => Some('a'),
        '\u{441}' => Some('c'),
        '\u{435}' => Some('e'),
        _ => None,
    }
}
