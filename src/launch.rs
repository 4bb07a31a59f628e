//! Turns the arguments into a driver and a view of it, or hands them to a subcommand.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;

use anyhow::bail;
use fastrand::Rng;

use crate::analysis::Exercise;
use crate::app::{Change, Driver, Setting, Settings, Start};
use crate::cli::{
    Cli, Common, DrillArgs, HostArgs, JoinArgs, LearnArgs, PlayArgs, PracticeArgs, PracticeSource,
    PuzzlesArgs, SideChoice, Subcommand, UsageError, ViewArgs, Wordiness,
};
use crate::game::{Colour, Notation, Rules, Side, SideWord, Variant};
use crate::openings::Ballot;
use crate::play::{Command, Event, ModeKind, Numbered, PuzzleSource, Refusal, Seats, Study};
use crate::players::HOW_TO_GET_ONE;
use crate::render::answers;
use crate::repl::{self, Detail, Presentation};
use crate::{console, tools, tui};

pub fn run(cli: Cli) -> anyhow::Result<()> {
    let Cli {
        subcommand,
        play,
        common,
    } = cli;
    if common.notation == Some(Notation::Numeric) {
        common.require_checkers("--notation numeric")?;
    }
    if let Some(rules) = common.rules.filter(|rules| !rules.suits_chess()) {
        common.require_checkers(&format!("--rules {}", rules.name()))?;
    }
    match subcommand {
        None => {
            let driver = start(&play, &common, |settings| settings)?;
            let ballot = Ballot::of_game(driver.snapshot().table.game())
                .filter(|_| play.start.ballot.is_some());
            show(
                driver,
                Vec::from_iter(ballot.map(ToString::to_string)),
                &play.view,
                &common,
            )
        }
        Some(_) if play != PlayArgs::default() => {
            bail!(UsageError(
                "a subcommand's flags go after its name".to_owned()
            ))
        }
        Some(Subcommand::Practice(args)) => practice(args, &common),
        Some(Subcommand::Study(args)) => {
            let mut play = PlayArgs {
                engine: args.engine,
                view: args.view,
                ..PlayArgs::default()
            };
            play.start.saving = args.saving;
            study(
                Study::Open(Some(Numbered::exactly(args.file, args.number)), None),
                &play,
                None,
                &common,
            )
        }
        Some(Subcommand::Puzzles(args)) if args.output.output.is_some() => {
            tools::puzzles::run(&args, &common)
        }
        Some(Subcommand::Puzzles(args)) => puzzles(args, &common),
        Some(Subcommand::Drill(args)) => drill(args, &common),
        Some(Subcommand::Learn(args)) => learn(args, &common),
        Some(Subcommand::Host(args)) => host(args, &common),
        Some(Subcommand::Join(args)) => join(args, &common),
        Some(Subcommand::Tool(tool)) => tools::run(tool, &common),
    }
}

fn with_name(name: Option<String>) -> impl FnOnce(Settings) -> Settings {
    |settings| Settings {
        own_name: name.or(settings.own_name),
        ..settings
    }
}

fn puzzles(args: PuzzlesArgs, common: &Common) -> anyhow::Result<()> {
    let source = if args.built_in {
        tools::puzzles::require_built_in(common.tool_variant())?;
        PuzzleSource::BuiltIn
    } else if args.files.is_empty() {
        PuzzleSource::Mixed
    } else {
        PuzzleSource::Files(args.files)
    };
    let mut play = PlayArgs {
        engine: args.engine,
        view: args.view,
        ..PlayArgs::default()
    };
    play.computer.seed = args.seed;
    study(Study::Puzzles(source), &play, args.name, common)
}

fn drill(args: DrillArgs, common: &Common) -> anyhow::Result<()> {
    let mut play = PlayArgs {
        view: args.view,
        ..PlayArgs::default()
    };
    play.computer.seed = args.seed;
    study(Study::Drill(args.file, args.side), &play, args.name, common)
}

fn learn(args: LearnArgs, common: &Common) -> anyhow::Result<()> {
    let command = args.command();
    let play = PlayArgs {
        engine: args.engine,
        view: args.view,
        ..PlayArgs::default()
    };
    study(command, &play, args.name, common)
}

/// Shows a view that begins with a command's answer. Its refusal is the program's failure.
fn study(
    command: Study,
    play: &PlayArgs,
    name: Option<String>,
    common: &Common,
) -> anyhow::Result<()> {
    let mut driver = start(play, common, with_name(name))?;
    let mut spinner = None;
    let is_spoken = driver.snapshot().settings.appearance.is_spoken;
    driver.obey(command.into());
    driver.finish_opening(|task| {
        if !is_spoken {
            spinner.get_or_insert_with(|| console::spinner(answers::label(task)));
        }
    })?;
    drop(spinner);
    show(driver, Vec::new(), &play.view, common)
}

fn practice(args: PracticeArgs, common: &Common) -> anyhow::Result<()> {
    let exercise = match args.material {
        None => Exercise::Random(args.difficulty),
        Some(PracticeSource::Ending(_)) if args.number.is_some() => {
            bail!(UsageError("--number is for a file of problems".to_owned()))
        }
        Some(PracticeSource::Ending(ending)) => Exercise::Classic(ending),
        Some(PracticeSource::Book(path)) => {
            let play = PlayArgs {
                engine: args.engine,
                view: args.view,
                ..PlayArgs::default()
            };
            return study(
                Study::Book(Numbered::exactly(path, args.number)),
                &play,
                None,
                common,
            );
        }
    };
    common.require_checkers("practice")?;
    let rules = common.tool_rules();
    exercise
        .check(rules)
        .map_err(|error| UsageError(error.to_string()))?;
    let Some(folder) = args.engine.resources().endgames else {
        bail!(UsageError("practice needs the endgame tables".to_owned()))
    };
    let mut play = PlayArgs {
        engine: args.engine,
        view: args.view,
        ..PlayArgs::default()
    };
    // A script's defence is the same each time.
    play.computer.seed = (!io::stdin().is_terminal() || play.view.json).then_some(0);
    let mut driver = start(&play, common, |settings| settings)?;
    let known = driver.snapshot().settings.game.variant.rules;
    let mut rng = args.seed.map_or_else(Rng::new, Rng::with_seed);
    let settings = driver.snapshot().settings;
    let bar = console::TablesBar::new(settings.is_attended && settings.appearance.is_spoken);
    folder.on_wait(move |percent| bar.show(percent));
    let ending = exercise.set_up(&folder, rules, known, &mut rng, &AtomicBool::new(false))?;
    console::warn(folder.take_warnings());
    driver.prepare(Change::Start(Start::Practice(ending.board, None)))?;
    show(driver, ending.introduction, &play.view, common)
}

fn host(args: HostArgs, common: &Common) -> anyhow::Result<()> {
    let play = PlayArgs {
        start: args.start,
        view: args.view,
        ..PlayArgs::default()
    };
    let mut driver = start(&play, common, |settings| Settings {
        listen: args.listen,
        ..with_name(args.name)(settings)
    })?;
    // A network game that was resumed has its friend already.
    if driver.snapshot().presence.is_none() {
        if driver.snapshot().mode == ModeKind::Study {
            driver.prepare(Change::Reseat(driver.snapshot().usual_settings()))?;
        }
        driver.obey(Command::Host(args.side, None));
        driver
            .finish_opening(|_| ())
            .map_err(|refusal| match refusal {
                Refusal::NoSuchSide(sides) => UsageError(sides.to_owned()).into(),
                refusal => anyhow::Error::from(refusal),
            })?;
    }
    show(driver, Vec::new(), &play.view, common)
}

fn join(args: JoinArgs, common: &Common) -> anyhow::Result<()> {
    let mut play = PlayArgs {
        view: args.view,
        ..PlayArgs::default()
    };
    play.start.saving = args.saving;
    let mut driver = start(&play, common, with_name(args.name))?;
    driver.obey(Command::Join(args.code, args.address));
    let warnings = std::mem::take(driver.notices());
    match driver.poll() {
        Some(Event::Refused(refusal, _)) => return Err(refusal.into()),
        Some(calling) if io::stderr().is_terminal() => {
            console::note(answers::lines(&calling, Notation::Algebraic).concat());
        }
        _ => {}
    }
    *driver.notices() = warnings;
    driver.finish_opening(|_| ())?;
    show(driver, Vec::new(), &play.view, common)
}

/// Shows the game in one view after another, until the player quits.
fn show(
    mut driver: Driver,
    mut introduction: Vec<String>,
    view: &ViewArgs,
    common: &Common,
) -> anyhow::Result<()> {
    let speech = match view.screen_reader.flatten() {
        Some(Wordiness::Brief) => Detail::Brief,
        None if driver.snapshot().settings.is_attended => Detail::Brief,
        _ => Detail::Words,
    };
    loop {
        let options = repl::Options {
            strict: view.strict,
            explain: view.explain,
            introduction: std::mem::take(&mut introduction),
        };
        let handed_on = if view.json {
            return repl::run_json(driver, options);
        } else if driver.snapshot().settings.appearance.is_full_screen {
            tui::run(driver, common.look(), &options.introduction)?
        } else {
            repl::run(
                driver,
                Presentation {
                    look: common.look(),
                    speech,
                    quiet: view.quiet,
                },
                options,
            )?
        };
        match handed_on {
            Some(same) => driver = same,
            None => return Ok(()),
        }
    }
}

fn start(
    args: &PlayArgs,
    common: &Common,
    adjust: impl FnOnce(Settings) -> Settings,
) -> anyhow::Result<Driver> {
    let computer = &args.computer;
    let wants_computer = computer.computer.is_some()
        || computer.level.is_some()
        || computer.time.is_some()
        || computer.program().is_some();
    if args.start.ballot.is_some() {
        common.require_feature("--ballot", Rules::has_openings)?;
    }
    let (mut settings, mistakes) = args.settings(common);
    // The flag outweighs the settings file's rules.
    if args.start.ballot.is_some() && !settings.game.variant.rules.has_openings() {
        settings.game.variant.rules = Rules::default();
    }
    if args.view.tui && !settings.appearance.has_screen {
        bail!(
            "--tui needs a terminal that can draw a full screen; leave it out to play at the prompt, or from a script"
        );
    }
    let mut driver = Driver::new(adjust(settings));
    driver.notices().extend(mistakes);
    if let Some(fen) = &args.start.fen {
        let board = tools::history_from(Some(fen), driver.snapshot().settings.game.variant)?;
        driver.prepare(Change::Start(Start::Again(Some(board))))?;
    } else if let Some(path) = &args.start.load {
        let options = driver.read_options();
        let out: &mut dyn Write = if args.view.json {
            &mut io::stderr()
        } else {
            &mut io::stdout()
        };
        tools::load_or_list(&mut driver, path, args.start.number, options, out)?;
    } else if args.start.resume {
        driver
            .prepare(Change::Start(Start::Resume {
                number: None,
                is_at_launch: true,
            }))
            .inspect_err(|_| console::warn(driver.notices()))?;
    }

    if wants_computer && driver.snapshot().presence.is_some() {
        bail!(UsageError("the game to resume is with a friend across a network, so the computer cannot have a side".to_owned()));
    }
    let variant = driver.snapshot().table.game().variant();
    if let Some(program) = &computer.program() {
        tools::hire(&mut driver, program)?;
    }
    if (wants_computer || computer.coach) && !driver.snapshot().settings.programs.can_play(variant)
    {
        let flag = if wants_computer {
            "--computer"
        } else {
            "--coach"
        };
        bail!(UsageError(format!(
            "{flag} is for checkers only. {HOW_TO_GET_ONE}"
        )));
    }
    let is_unseated = wants_computer && driver.snapshot().table.seats() == Seats::KEYBOARD;
    let choice = computer
        .computer
        .or(is_unseated.then_some(SideChoice::Second));
    let seats = choice.map(|choice| seats(choice, variant)).transpose()?;
    driver.prepare(Change::Set(Setting::Flags {
        names: args.start.names.clone(),
        seats,
        level: computer.level,
    }))?;
    Ok(driver)
}

fn seats(choice: SideChoice, variant: Variant) -> Result<Seats, UsageError> {
    let word = match choice {
        SideChoice::Both => return Ok(Seats::PLAYERS),
        SideChoice::Red => SideWord::Colour(Colour::Red),
        SideChoice::Black => SideWord::Colour(Colour::Black),
        SideChoice::White => SideWord::Colour(Colour::White),
        SideChoice::First => SideWord::Place(Side::First),
        SideChoice::Second => SideWord::Place(Side::Second),
    };
    variant
        .side(word)
        .map(Seats::against)
        .map_err(|sides| UsageError(sides.to_owned()))
}
