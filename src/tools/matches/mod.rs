//! `checkers match`: two players over the three-move openings, each with both colours.

mod contestant;
mod tally;

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use super::hub::ClientError;
use crate::checkers::History;
use crate::cli::MatchArgs;
use crate::console;
use crate::engine::endgames::Tables;
use crate::engine::three_move_openings;
use crate::game::{Board, DrawRule, Game, Outcome, Rules, Side};
use crate::record::files::FileError;
use crate::record::{GameResult, Item, Note, Record, player_tag};
use contestant::{Contestant, Entrant};
use tally::{Clock, Tally};

/// A game that has been played. Each opening has two, and the first entrant starts the even one.
struct Played {
    index: usize,
    record: Record,
    result: GameResult,
    /// Who forfeited, and why.
    forfeit: Option<String>,
    clocks: [Clock; 2],
}

pub fn run(args: &MatchArgs, rules: Rules) -> anyhow::Result<()> {
    let entrants = [
        Entrant::parse(&args.first, rules)?,
        Entrant::parse(&args.second, rules)?,
    ];
    let mut output = match &args.output {
        Some(path) => {
            super::check_output(path, args.force)?;
            Some(File::create(path).map_err(|error| FileError::Unwritable(path.clone(), error))?)
        }
        None => None,
    };
    let mut openings = three_move_openings(rules);
    if let Some(count) = args.openings {
        fastrand::Rng::with_seed(args.seed).shuffle(&mut openings);
        openings.truncate(count.into());
    }
    let tables = super::open_tables(&args.engine.resources(), rules)
        .filter(|_| entrants.iter().any(Entrant::is_level));
    tables.iter().for_each(Tables::prepare);

    let bar = console::progress_bar("Playing", Some(2 * openings.len() as u64));
    let (mut tally, next) = (Tally::new(openings.len()), AtomicUsize::new(0));
    thread::scope(|scope| -> anyhow::Result<()> {
        let (sender, finished) = mpsc::channel();
        for _ in 0..usize::from(args.jobs).min(2 * openings.len()) {
            let (sender, openings, next) = (sender.clone(), &openings, &next);
            let mut players = entrants
                .each_ref()
                .map(|entrant| Contestant::new(entrant, args, tables.as_ref()));
            scope.spawn(move || {
                let mut games = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                    .map_while(|index| Some((index, openings.get(index / 2)?)));
                games.try_for_each(|(index, opening)| {
                    sender.send(play(index, opening.clone(), &mut players)).ok()
                })
            });
        }
        drop(sender);
        for played in finished {
            tally.add(played.index, played.result, played.clocks);
            if let Some(forfeit) = &played.forfeit {
                bar.suspend(|| {
                    writeln!(
                        io::stdout(),
                        "Game {}: {}",
                        played.index + 1,
                        crate::text::Escaped(forfeit)
                    )
                })?;
            }
            // Written as it ends, so that a match that is stopped keeps its games.
            output
                .iter_mut()
                .try_for_each(|file| file.write_all(format!("{}\n", played.record).as_bytes()))?;
            bar.set_message(tally.counts());
            bar.inc(1);
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    console::warn(tables.iter().flat_map(Tables::take_warnings));
    Ok(writeln!(
        io::stdout(),
        "{}",
        tally.report(entrants.each_ref().map(Entrant::name))
    )?)
}

/// Which entrant has a side in a game.
const fn seat(index: usize, side: Side) -> usize {
    (side.index() + index) % 2
}

/// Plays to the end, or to the first fault, which is returned with its side.
fn play_out(
    index: usize,
    game: &mut History,
    players: &mut [Contestant; 2],
    clocks: &mut [Clock; 2],
) -> Result<Outcome, (Side, ClientError)> {
    for side in Side::BOTH {
        players[seat(index, side)]
            .new_game(index)
            .map_err(|error| (side, error))?;
    }
    loop {
        let board = *game.current();
        if let Some(outcome) = board.outcome() {
            return Ok(outcome);
        }
        // Casual rules have no draw, but a match needs its games to end.
        if let Some(DrawRule::Automatic(draw)) = game.draw_rule(Rules::Standard) {
            return Ok(Outcome::Draw(draw));
        }
        let seat = seat(index, board.turn());
        let chosen = clocks[seat].time(board.count_moves() > 1, || players[seat].choose(game));
        game.push(chosen.map_err(|error| (board.turn(), error))?);
    }
}

fn play(index: usize, mut game: History, players: &mut [Contestant; 2]) -> Played {
    let mut clocks = [Clock::default(); 2];
    let ending = play_out(index, &mut game, players, &mut clocks);
    let (result, remark) = match &ending {
        Ok(outcome) => (GameResult::from(*outcome), outcome.describe(game.board())),
        Err((side, error)) => (
            GameResult::Win(!*side),
            format!(
                "{} forfeits: it {error}",
                players[seat(index, *side)].name()
            ),
        ),
    };
    let mut record = Record::new(Box::new(game));
    record.tags.set("Event", "Match");
    record.tags.set("Round", (index + 1).to_string());
    for side in Side::BOTH {
        record.tags.set(
            player_tag(record.game.board().kind(), side),
            players[seat(index, side)].name(),
        );
    }
    record.tags.set("Result", result.to_string());
    record.notes.push(Note {
        ply: record.game.ply(),
        item: Item::Comment(remark.clone()),
    });
    Played {
        index,
        record,
        result,
        forfeit: ending.is_err().then_some(remark),
        clocks,
    }
}
