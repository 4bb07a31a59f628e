//! `checkers match`: two players over some openings, each with both colours.

mod entrant;
mod list;
mod runner;
mod sequential;
mod starts;
mod tally;

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;

use parking_lot::Mutex;

use super::shared::check_output;
use crate::cli::MatchArgs;
use crate::engine::LazyEngine;
use crate::engine::endgames::finish_writing;
use crate::record::{Extent, FileError, ReadOptions};
use crate::store::{DataFolder, keep_copy};
use crate::{console, signals};
use entrant::Entrant;
use runner::GameRunner;
use tally::Tally;

pub fn run(args: &MatchArgs, options: ReadOptions) -> anyhow::Result<()> {
    let rules = options.presumed.rules;
    let shared_dir = args.engine_dir.as_deref();
    let entrants = [
        Entrant::parse(&args.first, args.first_dir.as_deref().or(shared_dir), rules)?,
        Entrant::parse(
            &args.second,
            args.second_dir.as_deref().or(shared_dir),
            rules,
        )?,
    ];
    let openings = starts::chosen(args, options)?;
    let mut output = match &args.output {
        Some(path) => {
            check_output(path, args.force)?;
            let unwritable = |error| FileError::Unwritable(path.clone(), error);
            console::warn(keep_copy(path, &DataFolder::of_user()).map_err(unwritable)?);
            Some(File::create(path).map_err(unwritable)?)
        }
        None => None,
    };
    let resources = args.engine.resources();
    let has_level = entrants.iter().any(|entrant| entrant.level().is_some());
    let lazy_engine = LazyEngine::new(&resources);
    if let Some(folder) = resources.endgames.as_ref().filter(|_| has_level) {
        folder.prepare_for_game(rules);
    }

    let bar = console::progress_bar("Playing", Some(2 * openings.len() as u64));
    let tally = Arc::new(Mutex::new(Tally::new(args.sprt.map(f64::from))));
    let names = entrants.each_ref().map(Entrant::name);
    let next = AtomicUsize::new(0);
    signals::before_ending({
        let tally = Arc::clone(&tally);
        let names = names.clone();
        let bar = bar.clone();
        move || {
            finish_writing();
            let tally = tally.lock();
            if tally.has_score() {
                bar.finish_and_clear();
                let report = format!("\nStopped early.\n{}", tally.report(&names));
                report.lines().for_each(console::note);
            }
        }
    })?;
    thread::scope(|scope| -> anyhow::Result<()> {
        let (sender, finished) = mpsc::channel();
        for _ in 0..usize::from(args.jobs).min(2 * openings.len()) {
            let sender = sender.clone();
            let openings = &openings;
            let next = &next;
            let mut runner = GameRunner::new(&entrants, args, rules, &lazy_engine);
            scope.spawn(move || {
                let mut games = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                    .map_while(|index| Some((index, openings.get(index / 2)?)));
                games.try_for_each(|(index, opening)| {
                    sender.send(runner.play(index, opening.game(rules))).ok()
                })
            });
        }
        drop(sender);
        for played in finished {
            tally
                .lock()
                .add(played.index, played.result, played.stopwatches);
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
            if let Some(file) = &mut output {
                let text = played.game.text(&played.game.tags, Extent::Played)?;
                file.write_all((text + "\n").as_bytes())?;
            }
            // Drawing must not hold the lock, since a stalled terminal would keep it.
            let counts = tally.lock().counts();
            bar.set_message(counts);
            bar.inc(1);
            if tally.lock().is_decided() {
                next.store(2 * openings.len(), Relaxed);
                break;
            }
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    console::warn(resources.take_warnings());
    let report = tally.lock().report(&names);
    Ok(writeln!(io::stdout(), "{report}")?)
}
