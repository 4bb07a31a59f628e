//! The manual's command lines that need a person, a friend, another engine or a long time to run.

use std::fs;
use std::path::Path;

use clap::Parser;

use super::Cli;

/// Those in `sh` blocks, and those in tables that have no placeholder such as `FILE`.
fn command_lines(page: &str) -> impl Iterator<Item = &str> {
    let in_blocks = page.split("```sh\n").skip(1);
    let in_blocks = in_blocks.flat_map(|rest| rest.lines().take_while(|&line| line != "```"));
    let is_placeholder = |word: &str| word.starts_with(|letter: char| letter.is_ascii_uppercase());
    let in_tables = page
        .lines()
        .filter(|line| line.starts_with('|'))
        .flat_map(|line| line.split('`').skip(1).step_by(2))
        .filter(move |code| !code.split(' ').any(is_placeholder));
    in_blocks
        .chain(in_tables)
        .filter(|line| line.starts_with("checkers "))
        .filter_map(|line| line.split(['<', '>', '#']).next())
}

#[test]
fn every_command_line_in_the_manual_has_valid_arguments() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap();
    let pages = docs
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root.join("README.md")]);
    let mut count = 0;
    for path in pages {
        for line in command_lines(&fs::read_to_string(&path).unwrap()) {
            // That folder must exist.
            let line = line.replace("--engine-dir scan", "--engine-dir .");
            let parsed = Cli::try_parse_from(shlex::split(&line).unwrap());
            assert!(parsed.is_ok(), "{}: {line}: {parsed:?}", path.display());
            count += 1;
        }
    }
    assert!(count > 30);
}
