//! Turns the arguments into a driver and a view of it, or hands them to a subcommand.

use std::io::{self, IsTerminal};

use anyhow::bail;

use crate::app::{Autosaving, Coach, DataFolder, Driver, Settings};
use crate::cli::{
    Cli, Common, HostArgs, JoinArgs, PlayArgs, SideChoice, Subcommand, UsageError, ViewArgs,
};
use crate::engine::{Level, Skill};
use crate::game::{Colour, Kind, Notation, Rules, Side, SideWord, Variant};
use crate::play::{Refusal, Seats};
use crate::players::{HOW_TO_GET_ONE, Programs};
use crate::render::friend;
use crate::repl::{self, Detail, Presentation};
use crate::{console, tools, tui};

pub fn run(cli: Cli) -> anyhow::Result<()> {
    let Cli {
        subcommand,
        play,
        common,
    } = cli;
    if common.notation() == Notation::Numeric {
        common.require_checkers("--notation numeric")?;
    }
    match subcommand {
        None => show(
            start(&play, settings(&play, &common))?,
            Vec::new(),
            &play.view,
            &common,
        ),
        Some(_) if play != PlayArgs::default() => {
            bail!(UsageError(
                "a subcommand's flags go after its name".to_owned()
            ))
        }
        Some(Subcommand::Practice(args)) => {
            let (driver, introduction) = tools::practice::set_up(&args, &common)?;
            show(driver, introduction, &args.view, &common)
        }
        Some(Subcommand::Host(args)) => host(args, &common),
        Some(Subcommand::Join(args)) => join(args, &common),
        Some(Subcommand::Tool(tool)) => tools::run(tool, &common),
    }
}

fn host(args: HostArgs, common: &Common) -> anyhow::Result<()> {
    let play = PlayArgs {
        start: args.start,
        view: args.view,
        ..PlayArgs::default()
    };
    let settings = Settings {
        own_name: args.name,
        listen: args.listen,
        ..settings(&play, common)
    };
    let mut driver = start(&play, settings)?;
    // A network game that was resumed has its friend already.
    if driver.presence().is_none() {
        driver
            .host(args.side, None)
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
    let settings = Settings {
        own_name: args.name,
        ..settings(&play, common)
    };
    let mut driver = start(&play, settings)?;
    driver.join(&args.code, args.address)?;
    if let Some(calling) = driver.poll().filter(|_| io::stderr().is_terminal()) {
        console::note(friend::lines(&calling, driver.table()).concat());
    }
    driver.finish_joining()?;
    show(driver, Vec::new(), &play.view, common)
}

fn show(
    driver: Driver,
    introduction: Vec<String>,
    view: &ViewArgs,
    common: &Common,
) -> anyhow::Result<()> {
    if view.tui {
        return tui::run(driver, common.look(), &introduction);
    }
    let detail = if view.screen_reader {
        Detail::Words
    } else {
        Detail::Drawing
    };
    let presentation = Presentation {
        look: common.look(),
        detail,
        quiet: view.quiet,
    };
    repl::run(
        driver,
        repl::Options {
            presentation,
            strict: view.strict,
            explain: view.explain,
            introduction,
        },
    )
}

fn start(args: &PlayArgs, settings: Settings) -> anyhow::Result<Driver> {
    let computer = &args.computer;
    let wants_computer = computer.computer.is_some()
        || computer.level.is_some()
        || computer.time.is_some()
        || computer.program.is_some();
    if args.view.tui {
        tui::require_terminal()?;
    }
    let mut driver = Driver::new(settings);
    if let Some(fen) = &args.start.fen {
        driver.begin(Some(&tools::trail_from(
            Some(fen),
            driver.settings().variant,
        )?));
    } else if let Some(path) = &args.start.load {
        tools::load_one(&mut driver, path, args.start.number, Rules::Standard)?;
    } else if args.start.resume {
        let listen = driver.settings().listen.clone();
        driver
            .resume(None, listen.as_ref())
            .inspect_err(|_| console::warn(driver.take_notices()))?;
    }

    if wants_computer && driver.presence().is_some() {
        bail!(UsageError("the game to resume is with a friend across a network, so the computer cannot have a side".to_owned()));
    }
    let variant = driver.table().game().variant();
    if let Some(program) = &computer.program {
        tools::hire(&mut driver, program)?;
    }
    if (wants_computer || computer.coach) && !driver.settings().programs.can_play(variant) {
        let flag = if wants_computer {
            "--computer"
        } else {
            "--coach"
        };
        bail!(UsageError(format!(
            "{flag} is for checkers only. {HOW_TO_GET_ONE}"
        )));
    }
    let is_unseated = wants_computer && driver.table().seats() == Seats::KEYBOARD;
    let choice = computer
        .computer
        .or(is_unseated.then_some(SideChoice::Second));
    driver.amend(
        choice.map(|choice| seats(choice, variant)).transpose()?,
        computer.level,
    );
    Ok(driver)
}

fn settings(args: &PlayArgs, common: &Common) -> Settings {
    let PlayArgs {
        start,
        computer,
        engine,
        ..
    } = args;
    let default_level = if computer.time.is_some() || computer.program.is_some() {
        Level::TOP
    } else {
        Level::DEFAULT
    };
    let is_attended = io::stdin().is_terminal();
    // Hub engines know no other rules.
    let needs_standard = computer.program.is_some() && common.game == Kind::Checkers;
    let default_rules = if needs_standard {
        Rules::Standard
    } else {
        Rules::default()
    };
    // Until a file or a resumed game shows which game it is, a named engine could be for chess.
    let programs = match computer.program.clone() {
        Some(program) => Programs::default().with(Kind::Chess, program),
        None => Programs::installed(),
    };
    Settings {
        programs,
        variant: Variant {
            kind: common.game,
            rules: common.rules.unwrap_or(default_rules),
        },
        notation: common.notation,
        names: start.names.clone().try_into().unwrap_or_default(),
        seats: Seats::KEYBOARD,
        clock: start.clock,
        skill: Skill {
            level: computer.level.unwrap_or(default_level),
            time: computer.time,
            seed: computer.seed.unwrap_or_else(|| fastrand::u64(..)),
        },
        resources: engine.resources(),
        coach: if computer.coach {
            Coach::On
        } else {
            Coach::Off
        },
        autosaving: match (
            start.saving.no_autosave,
            start.saving.autosave || is_attended,
        ) {
            (true, _) => Autosaving::Never,
            (_, true) => Autosaving::Always,
            _ => Autosaving::IfResumed,
        },
        folder: DataFolder::of_user(),
        own_name: None,
        listen: None,
        rings_bell: !args.view.no_bell,
        is_attended,
    }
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
