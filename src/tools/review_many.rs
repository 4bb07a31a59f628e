//! `checkers review` of every game in some files, with a table for each player.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::bail;
use indicatif::ProgressBar;

use super::shared::{open_games, write_games};
use crate::analysis::{LONGEST_REVIEW, PlayerReports, annotate};
use crate::app::Settings;
use crate::app::reviewing::review_all;
use crate::cli::{Common, ReviewArgs};
use crate::engine::endgames::finish_writing;
use crate::game::{Kind, Side};
use crate::play::Refusal;
use crate::players::HOW_TO_GET_ONE;
use crate::record::{Extent, FileError, Game, GameResult, ReadReport, player_tag};
use crate::render::{answers, reports};
use crate::text::{self, Escaped};
use crate::{console, disk, signals};

/// They are all held in memory, and would take days.
const MOST_GAMES: usize = 20_000;

struct Entry {
    /// As in `game 12`, with its file if there are several.
    label: String,
    game: Game,
    result: Option<GameResult>,
}

impl Entry {
    fn heading(&self) -> String {
        let players = Side::BOTH
            .map(|side| self.game.name(side).unwrap_or("?"))
            .join(" v ");
        format!(
            "G{}: {players}, {}",
            &self.label[1..],
            GameResult::spell(self.result)
        )
    }
}

/// The games that are wanted, and how many of them were passed over.
fn read(
    args: &ReviewArgs,
    settings: &Settings,
    common: &Common,
) -> anyhow::Result<(Vec<Entry>, usize)> {
    let player = args.player.as_ref().map(|name| name.trim().to_lowercase());
    let mut entries = Vec::new();
    let mut passed_over = 0;
    for path in &args.files {
        let file = open_games(path, &ProgressBar::hidden())?;
        let mut report = ReadReport::new(&file.path);
        let place = if args.files.len() > 1 {
            format!(" of {}", disk::shown(&file.path))
        } else {
            String::new()
        };
        for raw in file.games(common.read_options()) {
            let mut raw = raw?;
            console::warn(report.count(&raw));
            let label = format!("game {}{place}", raw.number);
            let result = raw.result();
            let read = raw.resolve();
            let tags = read.as_ref().map_or(&raw.tags, |game| &game.tags);
            let names = Side::BOTH.map(|side| tags.get(player_tag(settings.game.variant, side)));
            if player.as_ref().is_some_and(|player| {
                !names
                    .iter()
                    .flatten()
                    .any(|name| name.to_lowercase().contains(player))
            }) {
                continue;
            }
            let cause = match read {
                Err(error) => FileError::BadGame(report.path.clone(), error).to_string(),
                Ok(game) if game.ply() > LONGEST_REVIEW => {
                    format!("{label}: {}", Refusal::TooLongToReview(LONGEST_REVIEW))
                }
                Ok(game) if !settings.programs.can_play(game.variant()) => {
                    format!("{label}: {HOW_TO_GET_ONE}")
                }
                Ok(_) if entries.len() == MOST_GAMES => bail!(
                    "there are too many games to review (limit {MOST_GAMES}); --player narrows them"
                ),
                Ok(game) => {
                    entries.push(Entry {
                        label,
                        game,
                        result,
                    });
                    continue;
                }
            };
            console::warn([format!("passed over {cause}")]);
            passed_over += 1;
        }
        report.require_good_game()?;
    }
    match &args.player {
        _ if !entries.is_empty() => Ok((entries, passed_over)),
        Some(name) if passed_over == 0 => {
            bail!("no game has a player called '{}'", text::excerpt(name))
        }
        _ => bail!("no game can be reviewed"),
    }
}

fn write<'a>(output: &Path, games: impl Iterator<Item = &'a Game>) -> Result<(), FileError> {
    let texts: Result<Vec<_>, _> = games
        .map(|game| game.text(&game.tags, Extent::Played))
        .collect();
    let texts = texts.map_err(|cause| FileError::Unwritable(output.to_owned(), cause.into()))?;
    write_games(output, &texts)
}

/// Whether the output is one of the files, which must then keep all its games.
fn is_in_place(args: &ReviewArgs, passed_over: usize) -> anyhow::Result<bool> {
    let is_output = |path: &PathBuf| {
        args.output
            .as_ref()
            .is_some_and(|output| same_file::is_same_file(path, output).unwrap_or(false))
    };
    let is_in_place = args.files.iter().any(is_output);
    anyhow::ensure!(
        !is_in_place || args.player.is_none() && passed_over == 0,
        "--output names a file that is being reviewed, which would lose the games that are left out; give another name"
    );
    Ok(is_in_place)
}

pub fn run(args: &ReviewArgs, mut settings: Settings, common: &Common) -> anyhow::Result<()> {
    if let Some(program) = args.program() {
        settings.programs = settings.programs.with(Kind::Chess, program);
    }
    let (entries, mut passed_over) = read(args, &settings, common)?;
    let is_in_place = is_in_place(args, passed_over)?;
    let stop = Arc::<AtomicBool>::default();
    let stopper = Arc::clone(&stop);
    signals::on_interrupt(move || stopper.store(true, Relaxed))?;
    let games: Vec<_> = entries.iter().map(|entry| &entry.game).collect();
    let bar = console::progress_bar(
        "Reviewing",
        Some(games.iter().map(|game| game.ply() as u64).sum()),
    );
    if let Some(folder) = &settings.resources.endgames {
        let bar = bar.clone();
        folder.on_wait(move |percent| bar.set_message(console::tables_message(percent)));
    }
    let mut reviewed = vec![None; entries.len()];
    let mut players = PlayerReports::default();
    let mut printed = Ok(());
    let mut print = |lines: &[String]| {
        let print_all = || {
            lines
                .iter()
                .try_for_each(|line| writeln!(io::stdout(), "{}", Escaped(line)))
        };
        if printed.is_ok() {
            printed = bar.suspend(print_all);
        }
        // The file is what was asked for, even if nobody reads the list.
        stop.fetch_or(printed.is_err() && args.output.is_none(), Relaxed);
    };
    let most_cores = args.engine.threads.map_or(usize::MAX, usize::from);
    review_all(
        &settings,
        &games,
        most_cores,
        &stop,
        &|| bar.inc(1),
        |index, review| {
            let entry @ Entry {
                label,
                game,
                result,
            } = &entries[index];
            let review = match review {
                Ok(review) => review,
                Err(fault) => {
                    passed_over += 1;
                    return bar.suspend(|| {
                        console::warn([format!("passed over {label}: the engine {fault}")]);
                    });
                }
            };
            let mistakes = answers::mistakes(&review, game, common.notation_for(game.variant()));
            let indented = mistakes.into_iter().map(|line| format!("  {line}"));
            print(
                &[entry.heading()]
                    .into_iter()
                    .chain(indented)
                    .collect::<Vec<_>>(),
            );
            players.add(label, game, *result, &review);
            let mut annotated = game.clone();
            annotate(
                &mut annotated,
                &review.nodes(game),
                game.variant().file_notation(),
            );
            reviewed[index] = Some(annotated);
        },
    );
    bar.finish_and_clear();
    let done = reviewed.iter().flatten().count();
    if let Some(output) = args.output.as_deref().filter(|_| done > 0) {
        // A file that is reviewed in its own place must keep the games that were not reached.
        let kept = reviewed
            .iter()
            .zip(&games)
            .filter_map(|(annotated, &game)| annotated.as_ref().or(is_in_place.then_some(game)));
        write(output, kept)?;
    }
    for report in players.finish() {
        print(
            &[
                vec![String::new()],
                reports::player(&report, common.notation),
            ]
            .concat(),
        );
    }
    printed?;
    console::note(format_args!(
        "{done} of {} reviewed, {passed_over} passed over",
        text::count(entries.len(), "game")
    ));
    if stop.load(Relaxed) {
        finish_writing();
        std::process::exit(signals::INTERRUPTED);
    }
    anyhow::ensure!(done > 0, "no game could be reviewed");
    Ok(())
}
