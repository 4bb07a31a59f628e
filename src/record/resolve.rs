//! Plays a file's moves by the rules. No draw is applied, since real games play on past them.

use super::error::Fault;
use super::item::{Entry, Item, MoveText};
use super::numbers::MoveNumbers;
use super::{Cause, Game, GameError, RawGame, Tags, Warning, journal};
use crate::game::{
    Kind, Move, NodeId, Note, Place, RecordedMoveError, Remark, Rules, Tree, Variant,
};
use crate::text::excerpt;
use crate::trail::Trail;

/// How many routes may be tried, in one line of play, for jumps that are given by their ends.
const MOST_GUESSES: u32 = 64;

impl RawGame {
    /// The game, if its main line is legal under its `Rules` tag, or else under `rules`. Warnings
    /// stay in `self`.
    pub fn resolve(&mut self, rules: Rules) -> Result<Game, GameError> {
        let mut game = self.read(rules, journal::Purpose::Load)?.0;
        game.tree.mark_loaded(game.cursor);
        Ok(game)
    }

    /// An autosaved game as it was left, and the settings that were saved with it.
    pub fn restore(&mut self) -> Result<(Game, Tags), GameError> {
        self.read(Rules::Standard, journal::Purpose::Resume)
    }

    fn read(&mut self, rules: Rules, purpose: journal::Purpose) -> Result<(Game, Tags), GameError> {
        let read = self.play(rules).and_then(|mut game| {
            let settings = journal::apply(&mut game, &self.journal, purpose)?;
            Ok((game, settings))
        });
        read.map_err(|(line, cause)| GameError {
            line,
            game: self.number,
            cause,
        })
    }

    fn play(&mut self, rules: Rules) -> Result<Game, Fault> {
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        let mut trail = self.start(rules)?;
        let moves = play_line(&mut trail, &self.items)?;
        let mut grower = Grower {
            tree: Tree::with_capacity(moves.len()),
            numbers: MoveNumbers::from_start(trail.board_at(0)),
            faults: Vec::new(),
        };
        let nodes = grower.extend(NodeId::ROOT, &moves);
        let end = nodes.last().copied().unwrap_or(NodeId::ROOT);
        grower.tree.mark_loaded(end);
        let (preface, body) = self.items.split_at(self.preface);
        for (items, nodes, place) in [
            (preface, &[][..], Place::Before),
            (body, &nodes, Place::After),
        ] {
            grower.annotate(
                items,
                &Branch {
                    nodes,
                    trail: &trail,
                    ply: 0,
                },
                (NodeId::ROOT, place),
            );
        }
        self.warnings
            .extend(grower.faults.into_iter().map(|(line, cause)| Warning {
                line,
                game: self.number,
                message: format!("a variation is kept as a comment: {cause}"),
            }));
        let mut tags = std::mem::take(&mut self.tags);
        if let (None, Some(result)) = (tags.result(), self.terminator) {
            tags.set("Result", result.to_string());
        }
        Ok(Game::assemble(tags, grower.tree, end, trail))
    }

    fn start(&mut self, rules: Rules) -> Result<Trail, Fault> {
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
        let rules = self
            .tags
            .get("Rules")
            .and_then(Rules::named)
            .unwrap_or(rules);
        let Some((line, fen)) = tag("FEN") else {
            return Ok(Trail::start(Variant { kind, rules }));
        };
        let (trail, warnings) =
            Trail::set_up(Variant { kind, rules }, fen).map_err(|error| (line, error.into()))?;
        self.warnings
            .extend(warnings.into_iter().map(|message| Warning {
                line,
                game: self.number,
                message,
            }));
        Ok(trail)
    }

    /// Tells PDN from PGN by content.
    fn kind(&self) -> Kind {
        let has = |name| self.tags.position(name).is_some();
        let is_chess = match (self.tags.get("FEN"), moves_of(&self.items).next()) {
            _ if has("GameType") => false,
            (Some(fen), _) => fen.contains('/'),
            // `c3-d4` is the rare checkers move in letters.
            (None, Some((_, text))) => {
                !text.starts_with(|first: char| first.is_ascii_digit())
                    && Trail::start(Variant::checkers(Rules::Standard))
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

/// A line of play that is in the tree.
struct Branch<'a> {
    nodes: &'a [NodeId],
    /// The boards, from the one before its first move.
    trail: &'a Trail,
    /// How many plies of the game come before it.
    ply: usize,
}

/// Grows a game's tree from its items.
struct Grower {
    tree: Tree,
    numbers: MoveNumbers,
    /// What is wrong with each variation that could not be played.
    faults: Vec<Fault>,
}

impl Grower {
    fn extend(&mut self, mut node: NodeId, moves: &[Move]) -> Vec<NodeId> {
        let next = |&played: &Move| {
            node = self.tree.follow(node, played);
            node
        };
        moves.iter().map(next).collect()
    }

    /// Adds a line's remarks and variations. Remarks go to `anchor` until its first move.
    fn annotate(&mut self, items: &[Entry], line: &Branch, mut anchor: (NodeId, Place)) {
        let (mut made, mut last_sibling) = (0_usize, line.nodes.first().copied());
        for (_, item) in items {
            let remark = match item {
                Item::Move(_) => {
                    (anchor, last_sibling) =
                        ((line.nodes[made], Place::After), Some(line.nodes[made]));
                    made += 1;
                    continue;
                }
                Item::Remark(remark) => remark.clone(),
                Item::Variation(items) if items.is_empty() => continue,
                Item::Variation(items) => {
                    let at = made.saturating_sub(1);
                    let first = last_sibling.and_then(|sibling| {
                        self.add_variation(items, sibling, line.trail.part(at, at), line.ply + at)
                    });
                    if let Some(first) = first {
                        (anchor, last_sibling) = ((first, Place::AfterLine), Some(first));
                        continue;
                    }
                    Remark::Comment(self.as_text(items, line.ply + at))
                }
            };
            self.tree.notes_mut(anchor.0).push(Note {
                place: anchor.1,
                remark,
            });
        }
    }

    /// The variation's first node, if it has moves and they are legal.
    fn add_variation(
        &mut self,
        items: &[Entry],
        sibling: NodeId,
        mut trail: Trail,
        ply: usize,
    ) -> Option<NodeId> {
        let moves = play_line(&mut trail, items)
            .map_err(|fault| self.faults.push(fault))
            .ok()?;
        let first = self.tree.add_side_line(sibling, *moves.first()?);
        let nodes = [vec![first], self.extend(first, &moves[1..])].concat();
        self.tree.mark_loaded(*nodes.last()?);
        self.annotate(
            items,
            &Branch {
                nodes: &nodes,
                trail: &trail,
                ply,
            },
            (first, Place::Before),
        );
        Some(first)
    }

    fn as_text(&self, items: &[Entry], mut ply: usize) -> String {
        let (mut words, mut follows_move) = (Vec::new(), false);
        for (_, item) in items {
            words.push(match item {
                Item::Move(text) => self.numbers.label(text, ply, follows_move),
                Item::Remark(Remark::Comment(text) | Remark::Mark(text)) => text.clone(),
                Item::Remark(Remark::Glyph(number)) => format!("${number}"),
                Item::Variation(inner) => self.as_text(inner, ply.saturating_sub(1)),
            });
            follows_move = matches!(item, Item::Move(_));
            ply += usize::from(follows_move);
        }
        format!("({})", words.join(" "))
    }
}

fn moves_of(items: &[Entry]) -> impl Iterator<Item = (u64, &MoveText)> {
    items.iter().filter_map(|(line, item)| match item {
        Item::Move(text) => Some((*line, text)),
        _ => None,
    })
}

/// Plays the moves among some items, but not those of their variations.
fn play_line(trail: &mut Trail, items: &[Entry]) -> Result<Vec<Move>, Fault> {
    let mut texts = Vec::with_capacity(items.len());
    texts.extend(moves_of(items));
    trail.reserve(texts.len());
    play_moves(trail, &texts, &mut 0)
}

fn play_moves(
    trail: &mut Trail,
    texts: &[(u64, &MoveText)],
    guesses: &mut u32,
) -> Result<Vec<Move>, Fault> {
    let mut moves = Vec::with_capacity(texts.len());
    for (index, &(line, text)) in texts.iter().enumerate() {
        let played = match trail.board().read_recorded(text) {
            Ok(played) => played,
            Err(RecordedMoveError::Illegal(reason)) => {
                return Err((line, Cause::Illegal(text.to_string(), reason)));
            }
            Err(RecordedMoveError::Ambiguous(routes)) => {
                only_fitting_route(trail, &routes, &texts[index + 1..], guesses).ok_or_else(
                    || {
                        let routes = routes.iter().map(|&route| trail.board().record(route));
                        (line, Cause::Ambiguous(text.to_string(), routes.collect()))
                    },
                )?
            }
        };
        trail
            .push(played)
            .map_err(|error| (line, Cause::Illegal(text.to_string(), error.to_string())))?;
        moves.push(played);
    }
    Ok(moves)
}

/// The route after which the rest of the line is legal. Routes that leave the same board are one.
fn only_fitting_route(
    trail: &Trail,
    routes: &[Move],
    rest: &[(u64, &MoveText)],
    guesses: &mut u32,
) -> Option<Move> {
    let (mut boards, mut fitting) = (Vec::new(), Vec::new());
    for &route in routes {
        let mut trial = trail.recent(0);
        trial.push(route).ok()?;
        let board = trial.board().fen();
        if !boards.contains(&board) {
            boards.push(board);
            *guesses += 1;
            if *guesses <= MOST_GUESSES && play_moves(&mut trial, rest, guesses).is_ok() {
                fitting.push(route);
            }
        }
    }
    fitting
        .pop()
        .filter(|_| fitting.is_empty() && *guesses <= MOST_GUESSES)
}
