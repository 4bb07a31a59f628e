//! Turns the arguments into a session and a view of it, or hands them to a subcommand.

use std::io::{self, IsTerminal, Write};

use anyhow::bail;

use crate::cli::{Cli, Common, PlayArgs, SideChoice, Subcommand, UsageError, ViewArgs};
use crate::engine::{Level, Style};
use crate::game::{Colour, Kind, Notation, Side};
use crate::play::{Answer, Autosave, Coach, Refusal, Seats, Session, Settings};
use crate::repl::{self, Detail, Presentation};
use crate::{folders, tools, tui};

pub fn run(cli: Cli) -> anyhow::Result<()> {
    let Cli {
        subcommand,
        play,
        common,
    } = cli;
    if common.notation == Notation::Numeric {
        common.require_checkers("--notation numeric")?;
    }
    match subcommand {
        None => show(start(&play, &common)?, Vec::new(), &play.view, &common),
        Some(_) if play != PlayArgs::default() => bail!(UsageError(
            "a subcommand's flags go after its name".to_owned()
        )),
        Some(Subcommand::Practice(args)) => {
            let (session, introduction) = tools::practice::set_up(&args, &common)?;
            show(session, introduction, &args.view, &common)
        }
        Some(Subcommand::Tool(tool)) => tools::run(tool, &common),
    }
}

fn show(
    session: Session,
    introduction: Vec<String>,
    view: &ViewArgs,
    common: &Common,
) -> anyhow::Result<()> {
    if view.tui {
        return tui::run(session, common.look(), &introduction);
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
        session,
        &repl::Options {
            presentation,
            strict: view.strict,
            explain: view.explain,
            introduction,
        },
    )
}

fn start(args: &PlayArgs, common: &Common) -> anyhow::Result<Session> {
    let computer = &args.computer;
    let wants_computer =
        computer.computer.is_some() || computer.level.is_some() || computer.time.is_some();
    if args.view.tui {
        tui::require_terminal()?;
    }
    let mut session = Session::new(settings(args, common));
    if let Some(fen) = &args.start.fen {
        session.begin(tools::game_from(
            Some(fen),
            common.game,
            session.settings().rules,
        )?);
    } else if let Some(path) = &args.start.load {
        if let Answer::Lines(listing) = session.load(path, args.start.number)? {
            writeln!(io::stdout(), "{}", listing.join("\n"))?;
            bail!("the file holds several games: choose one with --number");
        }
    } else if args.start.resume {
        session
            .resume()
            .map_err(|refusal| after_warnings(&mut session, refusal))?;
    }
    session.apply_names();

    if (wants_computer || computer.coach) && session.board().kind() != Kind::Checkers {
        bail!(UsageError(format!(
            "{} is for checkers only",
            if wants_computer {
                "--computer"
            } else {
                "--coach"
            }
        )));
    }
    if computer.computer.is_some() || (wants_computer && session.seats() == Seats::None) {
        session.set_seats(seats(
            computer.computer.unwrap_or(SideChoice::Second),
            &session,
        )?);
    }
    if computer.level.is_some() {
        session.level(computer.level)?;
    }
    Ok(session)
}

fn after_warnings(session: &mut Session, refusal: Refusal) -> Refusal {
    crate::console::warn(session.take_warnings());
    refusal
}

fn settings(args: &PlayArgs, common: &Common) -> Settings {
    let PlayArgs {
        start,
        computer,
        engine,
        ..
    } = args;
    let default_level = if computer.time.is_some() {
        Level::TOP
    } else {
        Level::DEFAULT
    };
    Settings {
        kind: common.game,
        rules: common.rules.unwrap_or_default(),
        notation: common.notation,
        names: start.names.clone().try_into().unwrap_or_default(),
        computer: Seats::None,
        style: Style {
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
        autosave: match (
            start.no_autosave,
            start.autosave || io::stdin().is_terminal(),
        ) {
            (true, _) => Autosave::Never,
            (_, true) => Autosave::Always,
            _ => Autosave::IfResumed,
        },
        games_folder: folders::games(),
    }
}

fn seats(choice: SideChoice, session: &Session) -> Result<Seats, UsageError> {
    Ok(match choice {
        SideChoice::Both => Seats::Both,
        SideChoice::Red | SideChoice::First => Seats::One(Side::First),
        // In tournaments and in PDN, Black is the first mover, so a guess could be wrong.
        SideChoice::Black if session.board().colour(Side::Second) != Colour::Black => {
            return Err(UsageError(
                "under standard rules the sides are red and white".to_owned(),
            ));
        }
        SideChoice::Black | SideChoice::White | SideChoice::Second => Seats::One(Side::Second),
    })
}
