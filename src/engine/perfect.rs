//! Play on a board that the endgame tables hold.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::endgames::{Prospect, Tables, Verdict};
use super::prover::{GameState, Prover};
use super::{Report, Request, Score, Searchable};
use crate::game::Draws;
use crate::sort::StableSort;

/// How many of the enemy's turns ahead a drawing move is judged by the traps that it sets.
const TRAP_TURNS: u8 = 2;
/// With more pairs of a move and a reply than this, as flying kings have, one turn is all there is time for.
const MOST_PAIRS: usize = 150;
/// No line is longer, even where the prover's distances are not the shortest.
const LONGEST_LINE: usize = 255;

impl<B: Searchable> Request<'_, B> {
    /// The shortest win that this game allows, the longest defence, or the draw that is hardest to answer.
    pub fn perfect_play(&self) -> Option<Report<B::Move>> {
        let started = Instant::now();
        let mut prover = Prover::new(self)?;
        let root = prover.root;
        let tables = prover.tables();
        let (mut best, score) = prover.best_move(root)?;
        if tables.probe(&root.board) == Some(Verdict::Draw) {
            let pairs = root.board.moves().len() * root.board.passed().moves().len();
            let turns = if pairs > MOST_PAIRS { 1 } else { TRAP_TURNS };
            (best, _) = tables.hardest_draw(&root.board, turns)?;
        }
        let report = prover.report(best, score);
        Some(Report {
            elapsed: started.elapsed(),
            ..report
        })
    }

    /// A report on each of some moves, if the tables hold them all.
    pub(super) fn tabled_reports(&self, moves: &[B::Move]) -> Option<Vec<Report<B::Move>>> {
        let mut prover = Prover::new(self)?;
        let report = |&played: &B::Move| {
            let score = prover.score_move(prover.root, played)?;
            Some(prover.report(played, score))
        };
        moves.iter().map(report).collect()
    }

    /// What a move is worth in this game, if it leads into the tables, at once or by forced jumps.
    pub fn tabled_score(&self, played: B::Move) -> Option<Score> {
        if let Some(mut prover) = Prover::new(self) {
            return prover.score_move(prover.root, played);
        }
        let mut boards = [self.boards, &[self.boards.last()?.after(played)]].concat();
        let mut is_drawn = false;
        while let Some(board) = boards.last()
            && let [only] = board.moves()[..]
            && B::is_jump(only)
        {
            is_drawn |= B::draw_rule(&boards, Draws::ByTheRules).is_some();
            boards.push(board.after(only));
        }
        let plies = boards.len() - self.boards.len();
        let mut prover = Prover::new(&Request {
            boards: &boards,
            ..*self
        })?;
        let score = if is_drawn {
            Score::DRAW
        } else {
            prover.score(prover.root, plies)?
        };
        Some(if plies.is_multiple_of(2) {
            score
        } else {
            -score
        })
    }
}

impl<B: Searchable> Prover<'_, B> {
    fn score_move(&mut self, state: GameState<B>, played: B::Move) -> Option<Score> {
        Some(-self.score(state.after(played), 1)?)
    }

    /// Where the rules draw a won board, the winner still plays its best, and the loser takes the draw.
    fn best_move(&mut self, state: GameState<B>) -> Option<(B::Move, Score)> {
        let mut moves = self.tables().judge_moves(&state.board)?;
        moves.reverse();
        moves.stable_sort_by_key(|&(played, verdict)| {
            Reverse(if self.is_drawn(state.after(played)) {
                Verdict::Draw
            } else {
                verdict
            })
        });
        let mut best = None::<(B::Move, Score)>;
        for (played, verdict) in moves {
            // The rules can only delay a win, or draw it.
            let most = Score::of_verdict(verdict.max(Verdict::Draw), 0);
            if best.is_none_or(|(_, score)| score < most) {
                let score = self.score_move(state, played)?;
                best = best
                    .filter(|&(_, known)| known >= score)
                    .or(Some((played, score)));
            }
        }
        best
    }

    /// A win is played out to its end.
    fn report(&mut self, best: B::Move, score: Score) -> Report<B::Move> {
        let mut line = vec![best];
        let mut state = self.root.after(best);
        while score != Score::DRAW
            && line.len() < LONGEST_LINE
            && !self.is_drawn(state)
            && let Some((next, _)) = self.best_move(state)
        {
            line.push(next);
            state = state.after(next);
        }
        Report {
            best,
            line,
            score,
            depth: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }
}

impl Tables {
    /// Each legal move with its worth to the mover, if the tables hold them all.
    pub fn judge_moves<B: Searchable>(&self, board: &B) -> Option<Vec<(B::Move, Verdict)>> {
        self.probe(board)?;
        board
            .moves()
            .into_iter()
            .map(|next| Some((next, self.probe(&board.after(next))?.one_ply_earlier())))
            .collect()
    }

    /// The result of a board that the result tables hold, and the moves that keep it.
    pub fn keeping_moves<B: Searchable>(&self, board: &B) -> Option<(Prospect, Vec<B::Move>)> {
        if board.piece_count() > self.most_result_pieces().into() {
            return None;
        }
        let prospect = board.prospect(self)?;
        let mut moves = Vec::new();
        for next in board.moves() {
            if board.after(next).prospect(self)?.reversed() == prospect {
                moves.push(next);
            }
        }
        Some((prospect, moves)).filter(|(_, moves)| !moves.is_empty())
    }

    /// The drawing move after which a fallible enemy is likeliest to go wrong, and that chance.
    fn hardest_draw<B: Searchable>(&self, board: &B, turns: u8) -> Option<(B::Move, f64)> {
        let draws = self
            .judge_moves(board)?
            .into_iter()
            .filter(|&(_, verdict)| verdict == Verdict::Draw);
        draws
            .map(|(next, _)| (next, self.chance_of_error(&board.after(next), turns)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// A quick loss is easy to see and avoid; a slow one looks as good as a draw.
    fn chance_of_error<B: Searchable>(&self, board: &B, turns: u8) -> f64 {
        let mut errors = 0.0;
        let mut all = f64::MIN_POSITIVE;
        for (reply, verdict) in self.judge_moves(board).unwrap_or_default() {
            let appeal = verdict
                .plies()
                .map_or(1.0, |plies| (f64::from(plies) / 30.0).min(1.0));
            all += appeal;
            if verdict < Verdict::Draw {
                errors += appeal;
            } else if turns > 1 {
                errors += self
                    .hardest_draw(&board.after(reply), turns - 1)
                    .map_or(0.0, |(_, chance)| chance);
            }
        }
        errors / all
    }
}
