//! `checkers match`: its score, its openings, its test and its clocks.

use crate::support::{Home, Terminal};

#[test]
fn a_match_reports_its_score_and_writes_its_games() {
    let home = Home::new();
    let output = home
        .run(
            "match 6 1 --openings 3 --jobs 2 --no-endgames --output games.pdn",
            "",
        )
        .stdout;
    assert!(
        output.starts_with(
            // Three wins in a row come once in twenty tries at a chance of 36.8%.
            "level 6 against level 1: wins 6, draws 0, losses 0\nScore: 100.0% +/- 63.2%"
        ),
        "{output}"
    );
    home.run("replay games.pdn", "")
        .assert_fails(0, "6 games, 0 failed");
    home.run("match 2 1 --output games.pdn", "")
        .assert_fails(1, "already exists");
}

/// The first line of a quick match.
fn counts(home: &Home, flags: &str) -> String {
    let run = home.run(
        &format!("match 6 1 --no-endgames --output games.pdn --force {flags}"),
        "",
    );
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.stdout.lines().next().unwrap().to_owned()
}

#[test]
fn a_sequential_test_stops_early_with_either_answer() {
    let home = Home::new();
    for (players, answer) in [
        ("6 1", "Test: a gain is shown"),
        ("1 6", "Test: a gain of 50 Elo is ruled out"),
    ] {
        let flags = "--no-endgames --lopsided 1000 --sprt 50 --output games.pdn --force";
        let output = home.run(&format!("match {players} {flags}"), "").stdout;
        assert!(output.contains(answer), "{output}");
        assert!(home.read("games.pdn").matches("[Round ").count() < 100);
    }
    let output = home
        .run("match 2 2 --no-endgames --openings 2 --sprt", "")
        .stdout;
    assert!(output.contains("Test: undecided"), "{output}");
}

#[test]
fn a_list_of_openings_is_read_as_people_save_it() {
    let home = Home::new();
    let list = "board\tnote\nB:W18,19:B1,6,10,11\tours\n\n1. 9-13 22-18 # Edinburgh\n";
    home.write("plain.tsv", list);
    assert!(counts(&home, "--openings plain.tsv").starts_with("level 6 against level 1: wins "));
    let games = home.read("games.pdn");
    assert_eq!(
        ["[Round ", "[FEN \"B:W18,19:B1,6,10,11\"]", "1. 9-13 22-18 "]
            .map(|text| games.matches(text).count()),
        [4, 2, 2]
    );
    let windows = format!("\u{feff}{}", list.trim_end().replace('\n', "\r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let old_mac = list.replace('\n', "\r").into_bytes();
    for bytes in [windows.into_bytes(), wide, old_mac] {
        home.write("saved.txt", bytes);
        counts(&home, "--openings saved.txt");
        assert_eq!(home.read("games.pdn"), games);
    }
    counts(&home, "--openings plain.tsv --openings 1");
    assert_eq!(home.read("games.pdn").matches("[Round ").count(), 2);
}

#[test]
fn an_opening_is_the_same_however_it_is_written() {
    let home = Home::new();
    let games = |list: &str| {
        home.write("list.txt", list);
        counts(&home, "--openings list.txt");
        home.read("games.pdn")
    };
    let moves = games("11-15 22-18 15x22");
    assert!(moves.contains("1. 11-15 22-18 2. 15x22 "));
    for list in [
        "c3 d4, f6 e5, d4 f6",
        "1.11–15 22 - 18! 2 15x22 *",
        "# ours\n3-move openings\nMoves\tName\n\t11-15\t22-18\t15x22\tSingle Corner",
        "\"11-15, 22-18, 15x22\",Single Corner",
    ] {
        assert_eq!(games(list), moves, "{list}");
    }
    let board = games("B:W18,19:B1,6");
    for list in ["[FEN \"B:W18,19:B1,6\"]", "\"B:W18,19:B1,6\",ours"] {
        assert_eq!(games(list), board, "{list}");
    }
}

#[test]
fn each_game_of_a_pdn_file_is_an_opening() {
    let home = Home::new();
    home.write(
        "two.pdn",
        "1. 11-15 23-19 *\n\n[Event \"Dyke\"]\n1. 11-15 22-17 2. 15-19 *\n",
    );
    counts(&home, "--openings two.pdn");
    let games = home.read("games.pdn");
    assert_eq!(
        ["1. 11-15 23-19 ", "1. 11-15 22-17 2. 15-19 "].map(|text| games.matches(text).count()),
        [2, 2]
    );
}

#[test]
fn a_bad_opening_is_named_before_any_game_is_played() {
    let home = Home::new();
    for (list, cause) in [
        ("11-15\n11-18\n", "list.txt, line 2: "),
        ("B:W:B1\n", "line 1: the game is over"),
        ("11-15\nhello\n", "line 2: it is neither a FEN nor moves"),
        ("11-15 2319\n", "line 1: illegal move 2319: "),
        ("11-15 23 19\n", "line 1: illegal move 23: "),
        ("11-15 23-19 * 9-13\n", "line 1: illegal move *: "),
        ("[Event \"Dyke\"]\n", "a name that ends in .pdn"),
        ("# nothing\n", "list.txt holds no opening"),
    ] {
        home.write("list.txt", list);
        home.run("match 2 1 --openings list.txt --output games.pdn", "")
            .assert_fails(1, cause);
        assert!(!home.path("games.pdn").exists());
    }
    home.run("match 2 1 --openings absent.txt", "")
        .assert_fails(1, "absent.txt");
    home.run("match 2 1 --openings 0", "")
        .assert_fails(2, "from 1 to 65535");
}

#[test]
fn a_mean_time_gives_one_engine_a_clock_and_leaves_the_other_its_cap() {
    let home = Home::new();
    home.write(
        "engine.sh",
        "while read -r word rest; do case $word in hub) echo wait;; init) echo ready;; \
         ping) echo pong;; level) echo $rest >> $1;; go|quit) exit;; esac; done",
    );
    home.write("list.txt", "B:W21-32:B1-12");
    let players = "'/bin/sh engine.sh first' '/bin/sh engine.sh second'";
    home.run(
        &format!("match {players} --time 50 --mean-time --openings list.txt"),
        "",
    );
    assert!(
        home.read("first").starts_with("time=") && home.read("first").contains(" inc=0.05"),
        "{}",
        home.read("first")
    );
    assert!(home.read("second").starts_with("move-time=0.05"));
    home.run("match 2 1 --mean-time", "")
        .assert_fails(2, "--time");
    home.run("match 2 1 --mean-time --clock 1+1", "")
        .assert_fails(2, "--clock");
}

#[test]
fn a_match_that_is_interrupted_gives_its_score_so_far() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "match 9 1 --no-endgames");
    let games = |screen: &vt100::Screen| -> u32 {
        let words = screen.contents();
        let counts = words.split([' ', ',', '\n']).map(str::parse::<u32>);
        counts.flatten().sum()
    };
    terminal
        .wait_until(|screen| games(screen) >= 4)
        .send("\x03");
    assert_ne!(terminal.wait_for_exit(), 0);
    let screen = terminal.screen().contents();
    assert!(
        screen.contains("Stopped early.\nlevel 9 against level 1: wins")
            && screen.contains("Score: "),
        "{screen}"
    );
}
