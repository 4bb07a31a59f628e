//! Runs the manual's examples, and checks its flags and links. `src/cli/tests.rs` has its other command lines.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{BINARY, Home, Run, input_of};

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap();
    docs.map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root.join("README.md")])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let inside = page.split("```").skip(1).step_by(2);
    inside.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// A shell's line, with stderr among stdout as a terminal shows them.
fn shell(home: &Home, line: &str, input: &str) -> Run {
    let usual = home.command("");
    let folder = Path::new(BINARY).parent().unwrap().display();
    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", &format!("exec 2>&1; {line}")])
        .current_dir(home.path(""))
        .env_clear()
        .envs(usual.get_envs().map(|(name, value)| (name, value.unwrap())))
        .env("PATH", format!("{folder}:/usr/bin:/bin"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    Run::of(&mut shell, input.as_bytes())
}

/// In a line, `...` stands for any text.
fn line_fits(shown: &str, printed: &str) -> bool {
    match shown.split_once("...") {
        None => shown == printed,
        Some((start, rest)) => printed.strip_prefix(start).is_some_and(|after| {
            (0..=after.len()).any(|at| after.get(at..).is_some_and(|end| line_fits(rest, end)))
        }),
    }
}

/// Lines may be left out at a `...`, before a typed line and at the end, unless they are refusals.
fn output_fits(shown: &[&str], printed: &[&str]) -> bool {
    let next = shown.first().copied();
    let may_skip = next.is_none_or(|next| next == "..." || next.starts_with("> "));
    match (next, printed) {
        (Some("..."), _) if output_fits(&shown[1..], printed) => true,
        (_, []) => next.is_none(),
        (Some(next), [line, rest @ ..]) if next != "..." && line_fits(next, line) => {
            output_fits(&shown[1..], rest)
        }
        (_, [line, rest @ ..]) => may_skip && !line.starts_with("***") && output_fits(shown, rest),
    }
}

#[test]
fn an_example_that_is_untrue_does_not_fit() {
    let fits = |shown: &str, printed: &str| {
        let [shown, printed] = [shown, printed].map(|text| text.lines().collect::<Vec<_>>());
        output_fits(&shown, &printed)
    };
    assert!(fits("...\n> a\nb...d\n> e", "x\n> a\nbcd\ny\n> e\nz"));
    assert!(!fits("> a\n[OK]", "> a\nx\n[OK]"));
    assert!(!fits("> a\n> b", "> a\n*** Illegal move\n> b"));
    assert!(!fits("> a\nb...d", "> a\nbde"));
    assert!(!fits("> a\n...\nb", "> a"));
}

#[test]
fn every_session_in_the_manual_goes_as_shown() {
    let mut count = 0;
    let mut faults = Vec::new();
    for (path, page) in pages() {
        let home = Home::with_tables();
        for block in blocks(&page, "console") {
            for session in format!("\n{block}").split("\n$ ").skip(1) {
                let (line, shown) = session.split_once('\n').unwrap_or((session, ""));
                let run = shell(&home, line, &input_of(shown).join("\n"));
                let shown: Vec<_> = shown.lines().collect();
                let printed: Vec<_> = run.stdout.lines().collect();
                let is_failure = shown.iter().any(|line| line.starts_with("error: "));
                if !output_fits(&shown, &printed) || run.status != Some(is_failure.into()) {
                    faults.push(format!("{}: {line}\n{}", path.display(), run.stdout));
                }
                count += 1;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count > 25);
}

fn flags(text: &str) -> BTreeSet<&str> {
    text.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-')
        .filter(|word| word.starts_with("--") && !word.starts_with("---") && word.len() > 2)
        .collect()
}

#[test]
fn the_manual_names_every_flag_and_no_other() {
    let script = Home::new().run("completions bash", "").stdout;
    let real = flags(&script);
    let manual: String = pages().into_iter().map(|(_, page)| page).collect();
    // Cargo's and `train`'s flags are not in this build.
    let ours = manual.lines().filter(|line| !line.contains("cargo "));
    let ours = ours.collect::<Vec<_>>().join("\n");
    let named = flags(&ours);
    let unlike: Vec<_> = real.symmetric_difference(&named).collect();
    assert!(unlike.is_empty(), "{unlike:?}");
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let anchor_of = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        words.replace(' ', "-").replace(
            |letter: char| !letter.is_alphanumeric() && letter != '-',
            "",
        )
    };
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let links = page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split_once(')'));
        for (link, _) in links.filter(|(link, _)| !link.starts_with("https:")) {
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if name.is_empty() {
                path.clone()
            } else {
                path.with_file_name(name)
            };
            let text = fs::read_to_string(&target).unwrap_or_default();
            let mut headings = text.lines().filter(|line| line.starts_with('#'));
            if !target.exists()
                || !(anchor.is_empty() || headings.any(|line| anchor_of(line) == anchor))
            {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
