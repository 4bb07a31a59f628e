//! One test for each file in `transcripts/`: its `> ` lines are the input, and all of it is the
//! output of `checkers --quiet`. A first line such as `$ --rules standard` adds flags. The game
//! runs in a folder that holds the files of `samples/`.

#[path = "binary/support/home.rs"]
mod home;

use std::fs;
use std::path::Path;

use libtest_mimic::{Arguments, Trial};

fn check(path: &Path) {
    let text = fs::read_to_string(path).unwrap();
    let (flags, expected) = text
        .strip_prefix("$ ")
        .and_then(|text| text.split_once('\n'))
        .unwrap_or(("", &text));
    let input: Vec<_> = expected
        .lines()
        .filter_map(|line| line.strip_prefix("> "))
        .collect();
    let mut run = home::Home::new().run(&format!("--quiet {flags}"), input.join("\n"));
    // `save!` says where it keeps the old file, which is somewhere else on each run.
    let warnings = run
        .stderr
        .lines()
        .filter(|line| !line.contains("the old file is kept as"));
    run.stderr = warnings.collect();
    run.assert_prints(expected);
}

fn main() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/transcripts")).unwrap();
    let trials = files.map(|file| file.unwrap().path()).map(|path| {
        Trial::test(
            path.file_stem().unwrap().to_string_lossy().into_owned(),
            move || {
                check(&path);
                Ok(())
            },
        )
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}
