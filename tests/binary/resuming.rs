//! Finding unfinished games, and the autosave of long ones.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::support::{Dialogue, Home, Terminal};

const GAMES: &str = ".local/share/checkers/games";

fn shelve(home: &Home, name: &str, age: u64, text: &str) {
    fs::create_dir_all(home.path(GAMES)).unwrap();
    let path = format!("{GAMES}/{name}");
    home.write(&path, text);
    let file = File::options().write(true).open(home.path(path)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_hours(age))
        .unwrap();
}

#[test]
fn every_unfinished_game_is_listed_and_can_be_reached() {
    let home = Home::new();
    assert_eq!(home.last_answer("", "games"), "No unfinished games");
    for (age, name, result) in [
        (3, "Ann", "*"),
        (1, "Bo", "*"),
        (2, "Cy", "1-0"),
        (4, "Di", "*"),
    ] {
        shelve(
            &home,
            &format!("{name}.pdn"),
            age,
            &format!("[Black \"{name}\"]\n11-15 22-18 {result}"),
        );
    }
    let listing = home.run("--quiet", "resume 2\ngames").stdout;
    let lines: Vec<_> = listing
        .lines()
        .skip(3)
        .map(|line| format!("{}{}", &line[..4], &line[22..]))
        .collect();
    assert_eq!(
        lines,
        [
            "   1  Bo v White, standard checkers, move 2",
            "   2  Ann v White, standard checkers, move 2 (this game)",
            "   3  Di v White, standard checkers, move 2"
        ]
    );
    for (script, name) in [
        ("resume 3", "Di"),
        ("resume\nresume\nresume", "Di"),
        ("resume 3\nresume", "Bo"),
    ] {
        assert_eq!(
            home.last_answer("", &format!("{script}\nboard")),
            format!("Red to move ({name})")
        );
    }
    assert_eq!(
        home.last_answer("", "resume 4"),
        "*** Only 3 games to resume"
    );
    assert_eq!(home.last_answer("", "resume 0"), "*** Usage: resume [N]");
}

#[test]
fn a_resumed_game_keeps_its_notation_unless_a_flag_says_otherwise() {
    let home = Home::new();
    home.run("--autosave --notation numeric", "11-15");
    assert_eq!(home.last_answer("--resume", "history"), "1. 11-15");
    assert_eq!(home.last_answer("", "resume\nhistory"), "1. 11-15");
    assert_eq!(
        home.last_answer("--resume --notation algebraic", "history"),
        "1. c3 d4"
    );
}

#[test]
fn a_game_that_was_seen_finished_is_found_once_it_is_reopened() {
    let home = Home::new();
    let mut game = Dialogue::open(&home, "--autosave");
    assert_eq!([game.ask("a3 b4"), game.ask("resign")], ["[OK]", "[OK]"]);
    assert_eq!(home.last_answer("", "resume"), "*** Nothing to resume");
    assert_eq!(game.ask("undo"), "[OK]");
    assert_eq!(home.last_answer("--resume", "history"), "1. a3 b4");
    assert_eq!(home.autosaves().len(), 1);
}

#[test]
fn an_unfinished_game_under_many_finished_ones_is_announced_while_the_player_types() {
    let home = Home::new();
    shelve(&home, "0.pdn", 9, "11-15 *");
    for number in 1..300 {
        shelve(&home, &format!("{number}.pdn"), 1, "11-15 1-0");
    }
    let mut terminal = Terminal::open(&home, "");
    terminal
        .wait_for(">")
        .send("res")
        .wait_for("Type resume to continue standard checkers, move 1.");
    terminal.send("ume\r").wait_for("White to move");
}

#[test]
fn two_programs_that_move_at_the_same_instant_both_keep_their_move() {
    for _ in 0..20 {
        let home = Home::new();
        home.run("--autosave", "a3 b4");
        let mut games = [(); 2].map(|()| Dialogue::open(&home, "--resume"));
        assert_eq!(
            games.each_mut().map(|game| game.ask("history")),
            ["1. a3 b4"; 2]
        );
        games[0].send("b6 a5");
        games[1].send("h6 g5");
        assert_eq!(games.each_mut().map(Dialogue::answer), ["[OK]"; 2]);
        let saved: String = home
            .autosaves()
            .iter()
            .map(|path| fs::read_to_string(path).unwrap())
            .collect();
        assert!(
            saved.contains("12-16 24-20 *") && saved.contains("12-16 21-17 *"),
            "{saved}"
        );
    }
}

#[test]
fn a_long_game_grows_by_added_lines_which_survive_a_kill() {
    let home = Home::new();
    home.write(
        "long.pdn",
        format!(
            "[Rules \"casual\"][FEN \"B:WK32:BK1\"] {}*",
            "1-5 32-28 5-1 28-32 ".repeat(500)
        ),
    );
    let mut game = Dialogue::open(&home, "--autosave --notation numeric --load long.pdn");
    assert_eq!(game.ask("fen"), "B:WK32:BK1");
    let path = &home.autosaves()[0];
    let before = fs::read_to_string(path).unwrap();
    for line in ["1-5", "32-28", "undo 4", "5-9", "28-24", "undo"] {
        assert_eq!(game.ask(line), "[OK]");
    }
    drop(game);
    let after = fs::read_to_string(path).unwrap();
    assert!(after.starts_with(&before) && after.len() < before.len() + 200);
    // A kill can cut the last line short.
    fs::write(path, after + "%checkers back 1").unwrap();
    assert_eq!(
        home.run(&format!("replay {}", path.display()), "").stdout,
        "1\t1999\t*\tW:WK28:BK9\n"
    );

    home.run("--strict --resume", "redo\n9-14\nsave out.pdn\n24-20")
        .assert_fails(0, "");
    assert!(
        home.moves_in("out.pdn")
            .ends_with("1000. 5-9 (1000. 5-1 28-32) 1000... 28-24 1001. 9-14 *")
    );
    assert!(!fs::read_to_string(path).unwrap().contains("%checkers move"));
}

#[test]
fn a_version_two_autosave_resumes_whole_and_a_later_one_is_named() {
    let home = Home::new();
    let sample = home.read("autosave-v2.pdn");
    shelve(&home, "game.pdn", 2, &sample);
    shelve(
        &home,
        "later.pdn",
        1,
        &sample.replace("version 2", "version 3"),
    );
    let run = home.run("--quiet --resume", "level\nhistory\nsave out.pdn");
    assert!(
        run.stdout
            .starts_with("> level\nLevel 2\n> history\n1. 11-15     24-20\n"),
        "{run:?}"
    );
    run.assert_fails(0, "format version 3, which needs a later release");
    assert_eq!(
        home.moves_in("out.pdn"),
        "1. 11-15! 24-20 (1... 22-18 {The exchange.} 2. 15x22 25x18) *"
    );
    assert!(home.read("out.pdn").contains("[Level \"Masters\"]"));
}
