//! The contract with scripts: output, encodings, limits, flags and exit statuses.

use std::io::{BufRead, BufReader, Write};

use crate::support::{Home, Run, input_of};

const FULL_OUTPUT: &str = include_str!("../samples/full-output.txt");

#[test]
fn a_whole_game_is_drawn_as_the_contract_has_it_however_the_script_was_saved() {
    let lines = input_of(FULL_OUTPUT);
    let windows = format!("\u{feff}{}\r\n", lines.join("\r\n"));
    let scripts: [Vec<u8>; 7] = [
        format!("{}\n", lines.join("\n")).into(),
        lines.join("\n").into(),
        lines.join("\r").into(),
        lines
            .join(" \t\n\n# a comment\n  // another\n\u{a0}")
            .into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ];
    for script in scripts {
        Home::new().run("", script).assert_prints(FULL_OUTPUT);
    }
}

#[test]
fn any_white_space_separates_and_control_characters_are_escaped() {
    Home::new()
        .run("--quiet", b"a3\t\xe2\x80\x83b4 // first\n\x1b[2J \xff\n")
        .assert_prints(
            "> a3\t\u{2003}b4 // first\n[OK]\n> \\u{1b}[2J \u{fffd}\n\
         *** Board position '\\u{1b}[2J' contains invalid character '\\u{1b}'\n\
         *** Board position '\u{fffd}' contains invalid character '\u{fffd}'\n",
        );
}

#[test]
fn the_line_limit_is_exact_and_play_goes_on() {
    let longest = format!("a3{}b4", " ".repeat(65_532));
    let expected = format!("*** Line is too long (limit 65536 bytes)\n> {longest}\n[OK]\n");
    Home::new()
        .run("--quiet", format!("{longest} \n{longest}\n"))
        .assert_prints(&expected);
}

#[test]
fn another_program_can_play_over_a_pipe_and_hears_of_a_long_line_before_its_end() {
    let home = Home::new();
    let mut child = home.command("--quiet").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    input.write_all(b"a3 b4\r").unwrap();
    assert_eq!(
        answers.by_ref().take(2).collect::<Vec<_>>(),
        ["> a3 b4", "[OK]"]
    );
    input.write_all(&vec![b'x'; 70_000]).unwrap();
    assert_eq!(
        answers.next().unwrap(),
        "*** Line is too long (limit 65536 bytes)"
    );
    input.write_all(b"\nQ\n").unwrap();
    assert_eq!(answers.collect::<Vec<_>>(), ["> Q"]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn q_alone_on_an_open_pipe_acts_at_once() {
    for line in [&b"q\n"[..], b"\xef\xbb\xbfq\n", b"\xff\xfeq\0\n\0"] {
        let home = Home::new();
        let mut child = home.command("--quiet").spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all(line).unwrap();
        assert_eq!(child.wait_with_output().unwrap().stdout, b"> q\n");
    }
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    let home = Home::new();
    for arguments in [
        "",
        "completions bash",
        "replay annotated.pdn",
        "analyze --depth 9",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(home.command(arguments).stdout(writer), b"a3 b4\n").assert_prints("");
    }
}

#[test]
fn strict_stops_at_the_first_refusal_and_names_its_line() {
    let run = Home::new().run("--quiet --strict", "# opening\n\na3 b4\na3 b4\nb6 a5\n");
    assert_eq!(run.stdout, "> a3 b4\n[OK]\n> a3 b4\n*** Illegal move\n");
    run.assert_fails(1, "line 4");
}

#[test]
fn wrong_arguments_give_status_two() {
    for (arguments, cause) in [
        ("--bogus", "--bogus"),
        ("--level 11", "1 to 10"),
        ("--time 0", "milliseconds"),
        ("--fen B:W5:B5", "square 5 is used twice"),
        ("--fen '8/8/8/8/8/8/8/8 w - -'", "--game chess"),
        ("--rules standard --computer black", "red and white"),
        ("--computer bench", "invalid value"),
        ("--quiet bench", "after its name"),
        ("perft 31", "30"),
    ] {
        Home::new().run(arguments, "").assert_fails(2, cause);
    }
}

#[test]
fn help_version_and_completions_are_printed() {
    let home = Home::new();
    home.run("--version", "")
        .assert_prints(concat!("checkers ", env!("CARGO_PKG_VERSION"), "\n"));
    for arguments in [
        "--help",
        "completions bash",
        "completions zsh",
        "completions fish",
    ] {
        assert!(
            home.run(arguments, "").stdout.contains("screen-reader"),
            "{arguments}"
        );
    }
}

#[test]
fn every_command_is_in_the_help_and_the_manual() {
    let manual = concat!(
        include_str!("../../docs/commands.md"),
        include_str!("../../docs/practice.md"),
        include_str!("../../docs/printing.md"),
        include_str!("../../docs/study.md")
    );
    let help = Home::new().run("--quiet", "help").stdout;
    let usages: Vec<_> = help
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split("  ").next())
        .collect();
    assert_eq!(usages.len(), 77);
    for usage in usages {
        assert!(
            manual.contains(&format!("`{}`", usage.replace('|', "\\|"))),
            "{usage}"
        );
    }
}

#[test]
fn the_colour_flag_beats_the_environment_and_the_locale_picks_ascii() {
    let home = Home::new();
    let coloured = Run::of(home.command("--color always").env("NO_COLOR", "1"), b"").stdout;
    assert!(coloured.contains("\x1b[38;5;") && !coloured.is_ascii());
    assert!(
        Run::of(home.command("--color always").env("LANG", "C"), b"")
            .stdout
            .is_ascii()
    );
    assert!(home.run("--color always --ascii", "").stdout.is_ascii());
}

#[test]
fn a_game_for_two_touches_no_file() {
    let home = Home::new();
    home.run("--quiet", "a3 b4")
        .assert_prints("> a3 b4\n[OK]\n");
    assert!(!home.path(".cache").exists() && !home.path(".local").exists());
}

#[test]
fn a_failure_keeps_its_status_when_stdout_is_closed() {
    let home = Home::new();
    home.write("many.pdn", format!("1-32 *\n{}", "11-15 *\n".repeat(5000)));
    for (arguments, input) in [
        ("replay several.pdn", ""),
        ("replay many.pdn", ""),
        ("--load several.pdn", ""),
        ("endgames probe", "junk\n"),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            Run::of(home.command(arguments).stdout(writer), input.as_bytes()).status,
            Some(1),
            "{arguments}"
        );
    }
}

#[test]
fn characters_that_reorder_text_are_escaped() {
    let home = Home::new();
    assert_eq!(
        home.last_answer("--names A\u{202e}nn\u{2067} Bo", "save out.pdn\nboard"),
        "Red to move (A\\u{202e}nn\\u{2067})"
    );
    assert!(home.read("out.pdn").is_ascii());
}
