//! Writes PDN 3.0, and PGN in its export form.

use std::fmt::Write;

use super::item::{GAME_LIMIT, NESTING_LIMIT};
use super::numbers::MoveNumbers;
use super::{Cause, Game, GameResult, Tags, player_tag};
use crate::game::{Kind, NodeId, Place, Remark, Rules, Side, Tree};
use crate::text::Escaped;
use crate::trail::Trail;

const WIDTH: usize = 79;

/// How much of a game is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The main line ends at the cursor. Later moves that are kept become a variation, and the
    /// others are left out.
    Played,
    /// The same, but for the comments that stood above the tags.
    PlayedWithoutPreface,
    /// The tree as it is, wherever the cursor may be.
    Whole,
}

impl Game {
    /// The game's text under some tags, unless it could not be read again.
    pub fn text(&self, tags: &Tags, extent: Extent) -> Result<String, Cause> {
        let (tree, mut tags) = (&self.tree, self.complete_tags(tags));
        let mut main_line = MainLine {
            end: None,
            keeps_plain_moves: true,
        };
        if extent != Extent::Whole {
            main_line.end = Some(self.cursor);
        }
        // A variation needs a move before it, so with every move taken back they all stay.
        if main_line.end == Some(NodeId::ROOT) {
            let line =
                std::iter::successors(Some(NodeId::ROOT), |&node| tree.kept_children(node).next());
            if let Some(end) = line.skip(1).last() {
                tags.set("Result", self.recorded_at(end).unwrap_or("*"));
                main_line = MainLine::SIDE;
            }
        }
        let mut text = Movetext {
            tree,
            numbers: self.numbers(),
            out: String::new(),
            column: 0,
            glued: false,
            numbered: false,
            depth: 0,
        };
        if extent == Extent::Whole {
            text.notes(NodeId::ROOT, Place::Before);
            text.end_line();
        }
        write_tags(&mut text.out, &tags);
        if extent == Extent::Played {
            text.notes(NodeId::ROOT, Place::Before);
        }
        text.notes(NodeId::ROOT, Place::After);
        text.line_after(NodeId::ROOT, self.trail().part(0, 0), 0, main_line)?;
        // PDN 3.0 allows only `*` here; the result is in its tag.
        text.word(GameResult::spell(
            tags.result().filter(|_| self.variant().kind == Kind::Chess),
        ));
        text.end_line();
        text.check_length().map(|()| text.out)
    }

    /// Some tags, with those that the format or the game needs.
    fn complete_tags(&self, given: &Tags) -> Tags {
        let start = self.trail().board_at(0);
        let (kind, rules) = (start.variant().kind, start.variant().rules);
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
        let mut others = given.clone();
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
        if start.fen() != Trail::start(start.variant()).board().fen() {
            tags.set("SetUp", "1");
            tags.set("FEN", start.fen());
        }
        tags
    }
}

fn write_tags(out: &mut String, tags: &Tags) {
    for (name, value) in &tags.0 {
        let value = Escaped(value)
            .to_string()
            .replace('\t', " ")
            .replace('\\', "\\\\")
            .replace('"', "\\\"");
        let mut letters = name.chars();
        let capital = letters.next().unwrap_or('X').to_ascii_uppercase();
        writeln!(out, "[{capital}{} \"{value}\"]", letters.as_str()).ok();
    }
    out.push('\n');
}

/// Which moves make up the main line of the game, or of a variation.
#[derive(Clone, Copy)]
struct MainLine {
    end: Option<NodeId>,
    keeps_plain_moves: bool,
}

impl MainLine {
    const SIDE: Self = Self {
        end: None,
        keeps_plain_moves: false,
    };
}

struct Movetext<'a> {
    tree: &'a Tree,
    numbers: MoveNumbers,
    out: String,
    column: usize,
    /// Whether the next word joins the last without a space.
    glued: bool,
    /// Whether the last word was a move, after which the reply needs no number.
    numbered: bool,
    /// How many variations are open.
    depth: usize,
}

impl Movetext<'_> {
    /// Writes all that follows a node, which is `ply` plies into the game, on the trail's board.
    fn line_after(
        &mut self,
        mut node: NodeId,
        mut trail: Trail,
        mut ply: usize,
        line: MainLine,
    ) -> Result<(), Cause> {
        let tree = self.tree;
        while Some(node) != line.end {
            let mut children = tree
                .children(node)
                .filter(|&child| line.keeps_plain_moves || tree.is_kept(child));
            let Some(main) = children.next() else { break };
            self.noted_move(main, &trail, ply);
            self.notes(main, Place::AfterLine);
            if Some(main) == line.end && tree.kept_children(main).next().is_some() {
                self.variation(main, &trail, ply, Self::bare_move)?;
            }
            for side in children {
                self.variation(side, &trail, ply, Self::noted_move)?;
                self.notes(side, Place::AfterLine);
            }
            self.check_length()?;
            trail.push(tree.played(main)).ok();
            (node, ply) = (main, ply + 1);
        }
        Ok(())
    }

    fn variation(
        &mut self,
        first: NodeId,
        trail: &Trail,
        ply: usize,
        write_first: fn(&mut Self, NodeId, &Trail, usize),
    ) -> Result<(), Cause> {
        if self.depth == NESTING_LIMIT {
            return Err(Cause::TooDeep);
        }
        self.word("(");
        (self.glued, self.numbered, self.depth) = (true, false, self.depth + 1);
        write_first(self, first, trail, ply);
        let mut branch = trail.recent(0);
        branch.push(self.tree.played(first)).ok();
        self.line_after(first, branch, ply + 1, MainLine::SIDE)?;
        self.glued = true;
        self.word(")");
        (self.numbered, self.depth) = (false, self.depth - 1);
        Ok(())
    }

    fn noted_move(&mut self, node: NodeId, trail: &Trail, ply: usize) {
        self.notes(node, Place::Before);
        self.bare_move(node, trail, ply);
        self.notes(node, Place::After);
    }

    fn bare_move(&mut self, node: NodeId, trail: &Trail, ply: usize) {
        let text = trail.board().record(self.tree.played(node));
        self.word(&self.numbers.label(&text, ply, self.numbered));
        self.numbered = true;
    }

    fn notes(&mut self, node: NodeId, place: Place) {
        for note in self
            .tree
            .notes(node)
            .iter()
            .filter(|note| note.place == place)
        {
            match &note.remark {
                Remark::Mark(mark) => {
                    self.glued = self.numbered && !self.out.ends_with(['!', '?']);
                    self.word(mark);
                }
                Remark::Glyph(number) => self.word(&format!("${number}")),
                Remark::Comment(text) => self.comment(text),
            }
        }
    }

    fn comment(&mut self, text: &str) {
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

    fn check_length(&self) -> Result<(), Cause> {
        if self.out.len() > GAME_LIMIT {
            Err(Cause::TooLong)
        } else {
            Ok(())
        }
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.column) > 0 {
            self.out.push('\n');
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
