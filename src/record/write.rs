//! Writes PDN 3.0, and PGN in its export form.

use std::fmt;

use super::{GameResult, Item, Record, Tags, new_game, player_tag};
use crate::game::{Game, Kind, Rules, Side};
use crate::text::Escaped;

const WIDTH: usize = 79;

/// The game up to its current board. Moves that were taken back are left out.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tags = self.complete_tags();
        for (name, value) in &tags.0 {
            let value = Escaped(value)
                .to_string()
                .replace('\t', " ")
                .replace('\\', "\\\\")
                .replace('"', "\\\"");
            let mut letters = name.chars();
            let capital = letters.next().unwrap_or('X').to_ascii_uppercase();
            writeln!(f, "[{capital}{} \"{value}\"]", letters.as_str())?;
        }
        let game = &*self.game;
        let mut text = Movetext {
            game,
            out: String::from("\n"),
            column: 0,
            glued: false,
            numbered: false,
        };
        let mut notes = self.notes.iter().peekable();
        for ply in 0..=game.ply() {
            while let Some(note) = notes.next_if(|note| note.ply == ply) {
                text.note(&note.item, ply);
            }
            if let Some(played) = game.move_at(ply).filter(|_| ply < game.ply()) {
                text.play(&game.board_at(ply).record(played), ply);
            }
        }
        // PDN 3.0 allows only `*` here; the result is in its tag.
        text.word(GameResult::spell(
            tags.result().filter(|_| game.board().kind() == Kind::Chess),
        ));
        writeln!(f, "{}", text.out)
    }
}

impl Record {
    /// The game's own tags, with those that the format or the game needs.
    fn complete_tags(&self) -> Tags {
        let start = self.game.board_at(0);
        let (kind, rules) = (start.kind(), start.rules());
        let [first, second] = Side::BOTH.map(|side| (player_tag(kind, side), "?"));
        let roster = [
            ("Event", "?"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", "?"),
            first,
            second,
            ("Result", "*"),
        ];
        let mut others = self.tags.clone();
        let mut tags = Tags::default();
        for (name, unknown) in roster {
            tags.set(
                name,
                others
                    .position(name)
                    .map_or_else(|| unknown.to_owned(), |at| others.0.remove(at).1),
            );
        }
        for name in ["GameType", "SetUp", "FEN"] {
            others.remove(name);
        }
        if rules == Rules::Casual {
            others.remove("Rules");
        }
        tags.0.append(&mut others.0);
        if kind == Kind::Checkers {
            tags.set("GameType", "21");
        }
        if rules == Rules::Casual {
            tags.set("Rules", rules.name());
        }
        if start.fen() != new_game(kind, rules).board().fen() {
            tags.set("SetUp", "1");
            tags.set("FEN", start.fen());
        }
        tags
    }
}

struct Movetext<'a> {
    game: &'a dyn Game,
    out: String,
    column: usize,
    /// Whether the next word joins the last without a space.
    glued: bool,
    /// Whether the last word was a move, after which the reply needs no number.
    numbered: bool,
}

impl Movetext<'_> {
    fn play(&mut self, text: &str, ply: usize) {
        let number = self.game.move_number(ply);
        let is_reply = (ply + self.game.board_at(0).turn().index()) % 2 == 1;
        match (is_reply, self.numbered) {
            (true, true) => self.word(text),
            (true, false) => self.word(&format!("{number}... {text}")),
            (false, _) => self.word(&format!("{number}. {text}")),
        }
        self.numbered = true;
    }

    /// Writes an item that follows `ply` plies.
    fn note(&mut self, item: &Item, ply: usize) {
        match item {
            Item::Move(text) => self.play(text, ply),
            Item::Mark(mark) => {
                self.glued = self.numbered && !self.out.ends_with(['!', '?']);
                self.word(mark);
            }
            Item::Glyph(number) => self.word(&format!("${number}")),
            Item::Comment(text) => {
                // Neither format can escape a closing brace, not even that of `\u{1b}`.
                let lines: Vec<_> = text
                    .split('\n')
                    .map(|line| Escaped(line).to_string())
                    .collect();
                let mut comment = format!(
                    "{{{}",
                    lines.join("\n").replace("\\u{", "\\u(").replace('}', ")")
                );
                // A tag that opens a line, with a brace after it, would read as the next game's.
                if comment.contains("\n[") && text.contains('{') {
                    comment = comment.replace('\n', " ");
                }
                self.word(&(comment + "}"));
                self.numbered = false;
            }
            Item::Variation(items) => {
                self.word("(");
                (self.glued, self.numbered) =
                    (!matches!(items.first(), Some(Item::Mark(_))), false);
                let mut ply = ply.saturating_sub(1);
                for item in items {
                    self.note(item, ply);
                    ply += usize::from(matches!(item, Item::Move(_)));
                }
                self.glued = true;
                self.word(")");
                self.numbered = false;
            }
        }
    }

    fn word(&mut self, word: &str) {
        let len = word.find('\n').unwrap_or(word.len());
        if !std::mem::take(&mut self.glued) && self.column > 0 {
            let wraps = self.column + 1 + len > WIDTH;
            self.out.push(if wraps { '\n' } else { ' ' });
            self.column = if wraps { 0 } else { self.column + 1 };
        }
        self.out.push_str(word);
        self.column = word
            .rfind('\n')
            .map_or(self.column + len, |at| word.len() - at - 1);
    }
}
