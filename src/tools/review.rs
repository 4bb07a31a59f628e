//! `checkers review`: goes through a file's game, and can write it out annotated.

use std::io::{self, Write};

use anyhow::bail;

use super::shared::{check_output, load_one};
use crate::app::{DataFolder, Driver, Settings};
use crate::cli::{Common, ReviewArgs};
use crate::console;
use crate::play::{Command, Event, Task};
use crate::render::answers;

pub fn run(args: &ReviewArgs, common: &Common) -> anyhow::Result<()> {
    args.output
        .iter()
        .try_for_each(|path| check_output(path, args.force))?;
    let settings = Settings::unsaved(
        common.tool_variant(),
        args.engine.resources(),
        DataFolder::of_user(),
    );
    let mut driver = Driver::new(settings);
    load_one(&mut driver, &args.file, args.number, common.tool_rules())?;
    let Some(Event::Review(review)) = obey(&mut driver, Command::Review)? else {
        bail!("the review was not finished");
    };
    let lines = answers::charted(
        &review,
        driver.table().game(),
        common.notation(),
        common.look(),
    );
    if let Some(path) = args.output.clone() {
        driver.annotate(&review);
        obey(
            &mut driver,
            if args.force {
                Command::Replace(path)
            } else {
                Command::Save(path)
            },
        )?;
    }
    Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
}

/// The command's answer.
fn obey(driver: &mut Driver, command: Command) -> anyhow::Result<Option<Event>> {
    driver.obey(command);
    let mut bar = indicatif::ProgressBar::hidden();
    while let Some(event) = driver.settle() {
        match event {
            Event::Began(task @ Task::Review { plies }) => {
                bar = console::progress_bar(answers::label(task), Some(plies as u64));
            }
            Event::Progressed => bar.inc(1),
            Event::Notice(notice) => bar.suspend(|| console::warn([notice])),
            Event::Refused(refusal, _) => return Err(refusal.into()),
            answer => return Ok(Some(answer)),
        }
    }
    Ok(None)
}
