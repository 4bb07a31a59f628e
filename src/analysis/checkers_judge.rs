//! Judges moves in any kind of draughts, with our own engine.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::judge::{Judge, Judgement, Line};
use super::mistake::{Mistake, Standing, is_mistake, punishment};
use super::trade::Trade;
use crate::engine::endgames::{Patience, Prospect, Tables};
use crate::engine::{Engine, LazyEngine, Limits, Report, Request, Score, Searchable};
use crate::game::{Draws, Move};
use crate::history::{History, PLIES_REMEMBERED, with_draughts};
use crate::players::Fault;

const HINT_NODES: u64 = 2_000_000;
const JUDGING_NODES: u64 = 400_000;
const SEQUEL_NODES: u64 = 50_000;
const SHORTEST_LINE: usize = 6;

impl Judge for LazyEngine {
    fn colleague(&self) -> Box<dyn Judge> {
        Box::new(self.single())
    }

    fn forget(&mut self) {
        self.open().clear();
    }

    fn lines(
        &mut self,
        history: &History,
        count: usize,
        nodes: u64,
        stop: &AtomicBool,
    ) -> Result<Vec<Line>, Fault> {
        with_draughts!(history, boards => Analyser::new(self, boards, None, stop).map(|mut analyser| analyser.lines(boards, count, Limits::nodes(nodes))))
            .ok_or(Fault::NoMove)
    }

    fn lines_in(
        &mut self,
        history: &History,
        count: usize,
        time: Duration,
        stop: &AtomicBool,
    ) -> Result<Vec<Line>, Fault> {
        let limits = Limits::time(time / count.max(1) as u32);
        with_draughts!(history, boards => Analyser::new(self, boards, Some(Patience::Brief(time / 2)), stop).map(|mut analyser| analyser.lines(boards, count, limits)))
            .ok_or(Fault::NoMove)
    }

    fn hint(&mut self, history: &History, stop: &AtomicBool) -> Result<Vec<Move>, Fault> {
        if let Some(best) = self.book_moves(history).first() {
            return Ok(self.weigh(history, best.played, JUDGING_NODES, stop)?.moves);
        }
        with_draughts!(history, boards => Analyser::new(self, boards, None, stop).and_then(|mut analyser| analyser.hint(boards)))
            .ok_or(Fault::NoMove)
    }

    fn judge(
        &mut self,
        history: &History,
        ply: usize,
        played: Move,
        stop: &AtomicBool,
    ) -> Result<Option<Judgement>, Fault> {
        Ok(
            with_draughts!(history, boards => boards.get(..=ply).and_then(|boards| Analyser::new(self, boards, None, stop)?.judge(boards, played))),
        )
    }
}

struct Analyser<'a> {
    engine: &'a mut Engine,
    endgames: Option<&'a Tables>,
    stop: &'a AtomicBool,
}

impl<'a> Analyser<'a> {
    /// For the last of a game's boards.
    fn new<B: Searchable>(
        lazy_engine: &'a mut LazyEngine,
        boards: &[B],
        patience: Option<Patience>,
        stop: &'a AtomicBool,
    ) -> Option<Self> {
        let (engine, endgames) = lazy_engine.open_for(boards.last()?, patience, stop);
        Some(Self {
            engine,
            endgames,
            stop,
        })
    }

    fn lines<B: Searchable>(&mut self, boards: &[B], count: usize, limits: Limits) -> Vec<Line> {
        let reports = self.engine.search_lines(
            Request {
                limits,
                ..self.request(boards, 0)
            },
            count,
            &mut |_| (),
        );
        // A glance is not worth more searching than it had itself.
        let plies = if limits.nodes.is_some_and(|nodes| nodes < JUDGING_NODES) {
            0
        } else {
            SHORTEST_LINE
        };
        let line = |report: &Report<B::Move>| Line {
            standing: self.standing(boards, report),
            depth: report.depth,
            moves: self.lengthened(boards, report, plies),
        };
        reports.iter().map(line).collect()
    }

    fn hint<B: Searchable>(&mut self, boards: &[B]) -> Option<Vec<Move>> {
        let board = boards.last()?;
        let nodes = if board.moves().len() == 1 {
            1
        } else {
            HINT_NODES
        };
        let report = self
            .engine
            .search(self.request(boards, nodes), &mut |_| ())?;
        Some(self.lengthened(boards, &report, SHORTEST_LINE))
    }

    fn request<'b, B>(&self, boards: &'b [B], nodes: u64) -> Request<'b, B>
    where
        'a: 'b,
    {
        Request {
            endgames: self.endgames,
            stop: self.stop,
            ..Request::new(boards, Limits::nodes(nodes))
        }
    }

    fn judge<B: Searchable>(&mut self, boards: &[B], played: Move) -> Option<Judgement> {
        let board = boards.last()?;
        let request = self.request(boards, JUDGING_NODES);
        let played = board.accept(played)?;
        let mut best = self.engine.search(request, &mut |_| ())?;
        let mut before = self.standing(boards, &best);
        if board.after(best.best) == board.after(played) {
            return Some(Judgement {
                standing: before,
                mistake: None,
            });
        }
        let actual = self.engine.search_among(request, &[played], &mut |_| ())?;
        let after = self.standing(boards, &actual);
        if is_mistake(before, after) && !before.is_certain {
            // The best move gets the same undivided search, so that like is compared with like.
            best = self
                .engine
                .search_among(request, &[best.best], &mut |_| ())?;
            before = self.standing(boards, &best);
        }
        let mistake = is_mistake(before, after).then(|| Mistake {
            played: board.general(played),
            better: board.general(best.best),
            before,
            after,
            trade: Trade::between(board, &best.line, &actual.line),
            punishment: Vec::new(),
        });
        let mut mistake = mistake.filter(Mistake::has_a_lesson);
        if let Some(mistake) = &mut mistake {
            mistake.punishment = punishment(&self.lengthened(boards, &actual, SHORTEST_LINE));
        }
        Some(Judgement {
            standing: after,
            mistake,
        })
    }

    /// A report's line, played on to so many plies if the search broke it off early.
    fn lengthened<B: Searchable>(
        &mut self,
        earlier: &[B],
        report: &Report<B::Move>,
        plies: usize,
    ) -> Vec<Move> {
        let mut boards = earlier[earlier.len().saturating_sub(PLIES_REMEMBERED)..].to_vec();
        let mut known = std::iter::once(report.best).chain(report.line.iter().skip(1).copied());
        let mut line = Vec::new();
        while let Some(&board) = boards.last() {
            let next = match known.next() {
                Some(next) => next,
                None if line.len() < plies
                    && B::draw_rule(&boards, Draws::ByTheRules).is_none()
                    && let Some(sequel) = self
                        .engine
                        .search(self.request(&boards, SEQUEL_NODES), &mut |_| ()) =>
                {
                    sequel.best
                }
                None => break,
            };
            line.push(board.general(next));
            boards.push(board.after(next));
        }
        line
    }

    fn standing<B: Searchable>(&self, boards: &[B], report: &Report<B::Move>) -> Standing {
        let request = self.request(boards, 0);
        // A report straight from the tables has been through the draw rules already.
        let is_tabled = report.depth == 0;
        match is_tabled
            .then_some(report.score)
            .or_else(|| request.tabled_score(report.best))
        {
            Some(score) => Standing {
                score,
                is_certain: score.unsure_prospect().is_none(),
            },
            None => self.standing_without_distance(
                boards.last().map(|board| board.after(report.best)),
                report.score,
            ),
        }
    }

    /// For the player who has moved to a board. A win that the search sees run into a drawing rule is
    /// left as its estimate.
    fn standing_without_distance(&self, board: Option<impl Searchable>, score: Score) -> Standing {
        let known = self
            .endgames
            .zip(board)
            .and_then(|(tables, board)| board.prospect(tables));
        Standing {
            score,
            is_certain: known.map(Prospect::reversed)
                == Some(score.prospect().unwrap_or(Prospect::Draw)),
        }
    }
}
