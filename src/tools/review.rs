//! `checkers review`: goes through a file's game, and can write it out annotated.

use std::io::{self, Write};

use anyhow::bail;

use crate::cli::{Common, ReviewArgs};
use crate::console;
use crate::play::{Answer, Command, Session, Settings};
use crate::record::files::{self, Loaded};
use crate::render::chart;

pub fn run(args: &ReviewArgs, common: &Common) -> anyhow::Result<()> {
    args.output
        .iter()
        .try_for_each(|path| super::check_output(path, args.force))?;
    let mut session = Session::new(Settings::unsaved(
        common.tool_rules(),
        common.notation,
        args.engine.resources(),
    ));
    match files::load(&args.file, args.number, common.tool_rules())? {
        Loaded::Choice(listing) => {
            writeln!(io::stdout(), "{}", listing.join("\n"))?;
            bail!("the file holds several games: choose one with --number");
        }
        Loaded::Game(record, warnings) => {
            console::warn(warnings);
            session.adopt(record);
        }
    }
    let answer = session.obey(Command::Review)?;
    let Answer::Review(review) = session.wait_for(answer)? else {
        bail!("the review was not finished")
    };
    console::warn(session.take_warnings());
    let lines = [
        chart::lines(session.game(), &review.standings, common.look()),
        review.lines.clone(),
    ]
    .concat();
    if let Some(path) = &args.output {
        session.annotate(review);
        session.obey(Command::Save {
            path: path.clone(),
            replace: args.force,
        })?;
    }
    Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
}
