//! Changes that leave the game for another.

use std::path::Path;
use std::time::Duration;

use super::change::Start;
use super::saving::{self, Unkept};
use super::transaction::{Save, Transaction};
use super::{configuring, hosting, network};
use crate::app::mode::{Mode, PosedProblem, PracticeStart};
use crate::app::state::State;
use crate::disk;
use crate::engine::{Level, Skill};
use crate::game::{NodeId, Side};
use crate::history::History;
use crate::openings::Ballot;
use crate::play::{
    Answer, BoardEvent, Clock, Event, GameEvent, GameSettings, Notice, Refusal, Seats, Table, Tip,
};
use crate::record::{Game, ReadOptions, ReadPurpose};
use crate::store::{LoadedGame, Origin, Resumed};
use crate::time;

pub fn start(tx: &mut Transaction, start: Start) -> Result<(), Refusal> {
    // A new game gets its file with its first move.
    tx.save = Save::Nothing;
    match start {
        Start::Again(board) => {
            leave(tx, unkept_in_scripts(tx));
            begin(tx, tx.state.new_game(board.as_ref()));
        }
        Start::New(settings, board) => {
            leave_for(tx, settings);
            begin(tx, tx.state.new_game(board.as_ref()));
        }
        Start::Chosen(settings) => {
            leave_for(tx, settings);
            tx.state.inherited_clock = None;
            begin(tx, tx.state.new_game(None));
        }
        Start::SetUp(board, moves) => {
            leave_for(
                tx,
                GameSettings {
                    variant: board.board().variant(),
                    ..tx.state.usual_settings()
                },
            );
            let mut game = tx.state.new_game(Some(&board));
            moves
                .into_iter()
                .try_for_each(|played| game.play(played))
                .ok();
            begin(tx, game);
            tx.save = Save::Always;
        }
        Start::Rematch => rematch(tx),
        Start::Practice(board, problem) => practise(tx, board, problem),
        Start::Load(path, number, options) => load(tx, &path, number, options)?,
        Start::Study(path, number) => study(tx, &path, number)?,
        Start::Resume {
            number,
            is_at_launch,
        } => resume(tx, number, is_at_launch)?,
    }
    Ok(())
}

/// A script's `new`, `load` and `resume` drop a game that has no notes.
const fn unkept_in_scripts(tx: &Transaction) -> Unkept {
    if tx.state.settings.is_attended || tx.store.has_unfiled_edits {
        Unkept::NextToResume
    } else {
        Unkept::Dropped
    }
}

fn leave(tx: &mut Transaction, unkept: Unkept) {
    hosting::stop(tx);
    if !network::hang_up(tx) {
        saving::close(tx, unkept);
    }
}

pub fn leave_network(tx: &mut Transaction) {
    if tx.state.mode.network_game().is_none() {
        hosting::stop(tx);
    } else if network::hang_up(tx) {
        tx.save = Save::Nothing;
        begin(tx, tx.state.new_game(None));
    } else {
        hosting::unseat_friend(tx, Seats::KEYBOARD);
    }
}

/// The game is left first, so that it is not saved under the new settings.
fn leave_for(tx: &mut Transaction, settings: GameSettings) {
    leave(tx, Unkept::NextToResume);
    tx.state.mode = Mode::Play;
    tx.state.interrupted_practice = None;
    tx.state.settings.game = settings;
}

/// Plays a new game, which is practice again if the last was.
fn begin(tx: &mut Transaction, game: Game) {
    let state = &mut *tx.state;
    let practice = if let Mode::Practice(start, _) = std::mem::take(&mut state.mode) {
        Some(start)
    } else {
        state.interrupted_practice.take()
    };
    state.mode = practice.map_or(Mode::Play, |start| Mode::Practice(start, None));
    let clock = state.new_clock(&game);
    replace(tx, game, clock, Origin::default());
}

fn replace(tx: &mut Transaction, game: Game, clock: Option<Clock>, origin: Origin) {
    tx.play_on(true);
    tx.store.start_game(origin);
    seat(tx.state, game, clock);
    if tx.state.table.seats() != tx.state.intended_seats && !tx.state.mode.is_study() {
        tx.store.notices.push(Notice::ComputerSitsOut);
    }
}

pub fn seat(state: &mut State, game: Game, clock: Option<Clock>) {
    state.intended_seats = state.settings.game.seats;
    let can_play = state.settings.programs.can_play(game.variant());
    state.table = Table::new(
        game,
        if can_play {
            state.intended_seats
        } else {
            Seats::KEYBOARD
        },
    );
    if let Some(clock) = clock {
        state.table.set_clock(clock, time::now());
    }
    state.final_level = None;
    state.has_later_names = false;
    state.player.clone_from(&state.settings.own_name);
    state.games += 1;
}

/// Another game like this one, between the same players. They change sides in a ballot.
fn rematch(tx: &mut Transaction) {
    let state = &*tx.state;
    let is_practice = state.mode.is_practice();
    let mut game = state.new_game(
        (!is_practice)
            .then(|| History::start(state.usual_variant()))
            .as_ref(),
    );
    let ballot = Ballot::of_game(state.game());
    for side in Side::BOTH {
        if let Some(name) = state.game().name(side).filter(|_| !state.has_later_names) {
            game.set_name(side, name);
        }
    }
    if let Some(ballot) = ballot {
        ballot.begin(&mut game);
        let earlier = if state.has_later_names {
            &game.clone()
        } else {
            state.game()
        };
        game.swap_names_of(earlier);
    }
    leave(tx, Unkept::NextToResume);
    let seats = &mut tx.state.settings.game.seats;
    if let Some(opponent) = ballot.and(seats.opponent()) {
        *seats = Seats::against(!opponent);
    }
    let interrupted = tx.state.interrupted_practice.take();
    begin(tx, game);
    tx.state.interrupted_practice = interrupted;
}

/// Starts a game on a board, against the computer at its best and with the coach.
fn practise(tx: &mut Transaction, board: History, problem: Option<Box<PosedProblem>>) {
    let usual = tx.state.usual_settings();
    let variant = board.board().variant();
    let can_play = tx.state.settings.programs.can_play(variant);
    let settings = GameSettings {
        variant,
        seats: if can_play {
            Seats::against(
                !problem
                    .as_ref()
                    .map_or(board.board().turn(), |posed| posed.problem.solver()),
            )
        } else {
            Seats::KEYBOARD
        },
        skill: Skill {
            level: Level::TOP,
            time: None,
            ..usual.skill
        },
        clock: None,
        has_coach: true,
        ..usual.clone()
    };
    leave_for(tx, settings);
    tx.state.inherited_clock = None;
    tx.state.mode = Mode::Practice(Box::new(PracticeStart { board, usual }), problem);
    replace(tx, tx.state.new_game(None), None, Origin::default());
}

/// Turns to a file's game in a mode. False, if the file has several to choose from instead.
fn open(
    tx: &mut Transaction,
    path: &Path,
    number: Option<usize>,
    options: ReadOptions,
    mode: Mode,
) -> Result<bool, Refusal> {
    let purpose = if mode.is_study() {
        ReadPurpose::Study
    } else {
        ReadPurpose::Load
    };
    match tx.store.load(path, number, options, purpose)? {
        LoadedGame::Choice(listing) => {
            tx.emit(Answer::Archive(path.to_owned(), listing));
            Ok(false)
        }
        LoadedGame::One(game, origin) => {
            leave(tx, unkept_in_scripts(tx));
            tx.end_practice();
            tx.state.mode = mode;
            replace(tx, *game, None, origin);
            Ok(true)
        }
    }
}

/// The game gets the settings' clock. One that has its own times waits, paused.
fn load(
    tx: &mut Transaction,
    path: &Path,
    number: Option<usize>,
    options: ReadOptions,
) -> Result<(), Refusal> {
    if !open(tx, path, number, options, Mode::Play)? {
        return Ok(());
    }
    let table = &mut tx.state.table;
    if let Some(control) = tx.state.settings.game.clock {
        let recorded = Clock::recorded(control, table.game()).inspect(|_| table.pause(time::now()));
        let clock =
            recorded.unwrap_or_else(|| Clock::stopped(control, table.game().ply(), Duration::ZERO));
        table.set_clock(clock, time::now());
    }
    tx.emit(GameEvent::Changed);
    tx.save = Save::Whole;
    Ok(())
}

/// At its start, with no player and no clock.
fn study(tx: &mut Transaction, path: &Path, number: Option<usize>) -> Result<(), Refusal> {
    let is_on_table = tx.store.source().is_some_and(|source| {
        source.path == disk::destination(path) && source.number == number.unwrap_or(1)
    });
    // The file would give the game without its edits.
    if is_on_table && tx.store.has_unfiled_edits && tx.state.mode.network_game().is_none() {
        tx.end_practice();
        tx.state.mode = Mode::Study { is_changed: true };
        tx.state.table = Table::new(tx.state.game().clone(), Seats::KEYBOARD);
        tx.state.revision += 1;
        tx.save = Save::Whole;
    } else if !open(
        tx,
        path,
        number,
        tx.state.read_options(),
        Mode::Study { is_changed: false },
    )? {
        return Ok(());
    }
    tx.reseat(Seats::KEYBOARD);
    tx.show(NodeId::ROOT);
    tx.emit(BoardEvent::Opened(Box::new(
        tx.state.shown().game().clone(),
    )));
    Ok(())
}

fn resume(tx: &mut Transaction, number: Option<usize>, is_at_launch: bool) -> Result<(), Refusal> {
    saving::tidy(tx);
    let resumed = tx.store.resume(number)?;
    // A game that only memory held may be there because its autosave failed.
    if resumed.file.is_none() {
        tx.save = Save::Whole;
    }
    let is_kept = resumed.file.is_none() || unkept_in_scripts(tx) != Unkept::Dropped;
    leave(
        tx,
        if is_kept {
            Unkept::LastToResume
        } else {
            Unkept::Dropped
        },
    );
    tx.end_practice();
    let origin = resumed.origin();
    let Resumed {
        mut game,
        metadata,
        logbook,
        ..
    } = resumed;
    let state = &mut *tx.state;
    let settings = &mut state.settings.game;
    state.mode = if metadata.is_practice && state.settings.is_attended {
        game.take_colours_of(settings.variant.rules);
        let start = PracticeStart {
            board: game.history().part(0, 0),
            usual: settings.clone(),
        };
        settings.has_coach = true;
        Mode::Practice(Box::new(start), None)
    } else if metadata.is_study {
        Mode::Study { is_changed: true }
    } else {
        Mode::Play
    };
    settings.variant = game.variant();
    settings.seats = metadata.seats;
    settings.skill.level = metadata.level.unwrap_or(settings.skill.level);
    state.inherited_clock = metadata.clock.map(|clock| clock.control);
    if settings.clock.is_some() && settings.clock != state.inherited_clock {
        tx.store.notices.push(Notice::OwnClockKept);
    }
    state.earlier_engine = metadata.engine;
    state.chosen_notation = state.settings.notation.or(metadata.notation);
    let arrived = Tip::Arrived(game.variant(), Some(game.move_number(game.ply())));
    replace(tx, game, metadata.clock, origin);
    if tx.state.table.outcome().is_some() {
        tx.state.player = metadata.player;
        tx.state.final_level = Some(tx.state.level());
    }
    if metadata.is_paused {
        tx.state.table.pause(time::now());
    }
    tx.emit(GameEvent::Changed);
    tx.events
        .extend(tx.state.settings.is_attended.then_some(Event::Tip(arrived)));
    if let Some((logbook, bookmark)) = logbook.zip(metadata.bookmark) {
        network::resume(tx, logbook, &bookmark, is_at_launch);
    }
    if !is_at_launch {
        configuring::compare_engines(tx);
    }
    Ok(())
}
