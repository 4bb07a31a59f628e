//! Help, hints and the screen, as a beginner meets them.

use crate::support::{Home, Terminal, event};

#[test]
fn help_at_a_terminal_is_short_and_leaves_a_board_in_sight() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "");
    let screen = terminal.type_lines(&["help"]).screen().contents();
    let (help, board) = screen
        .split_once("> help\n")
        .unwrap()
        .1
        .split_once("A  B  C")
        .unwrap();
    assert!(
        help.lines().count() <= 16 && board.contains("Red to move"),
        "{screen}"
    );
    for words in [
        "a3 b4",
        "If you can jump, you must.",
        "You win when",
        "learn",
        "computer easy",
        "help all",
    ] {
        assert!(help.contains(words), "{words}");
    }
    terminal
        .type_lines(&["help all"])
        .wait_for("append FILE")
        .wait_for("Red to move");
}

#[test]
fn the_words_of_the_game_are_explained_under_the_rules_in_use() {
    let home = Home::new();
    for (rules, word, answer) in [
        ("casual", "kings", "one square at a time"),
        ("international", "King", "flies"),
        ("casual", "jump", "If you can jump, you must."),
        ("international", "capture", "You must take the most pieces"),
        ("standard", "double jump", "You must finish the chain."),
        ("casual", "xyzzy", "*** Unknown command 'xyzzy'"),
    ] {
        let said = home.last_answer(&format!("--rules {rules}"), &format!("help {word}"));
        assert!(said.contains(answer), "{word}: {said}");
    }
}

#[test]
fn a_long_answer_is_wrapped_between_words() {
    let home = Home::new();
    Terminal::open_with(&home, "", (50, 40), &[])
        .type_lines(&["help redo", "help undo"])
        .wait_for("It takes back resign and draw too. Against the\ncomputer,");
}

#[test]
fn a_hint_gives_a_reason_that_is_true() {
    let home = Home::new();
    for (fen, reason) in [
        ("W:W18,23,27,32:B2,7,9,11", "It wins two men for one."),
        ("B:W21,29,30:B4,27,28", "It gets a king."),
        ("B:W18,22,32:B4,15,1", "It escapes a threat."),
        ("B:W12:B3,4", "It wins the game."),
        ("B:W29,30:B12", "It is your only move."),
    ] {
        let output = home
            .run(&format!("--json --no-endgames --fen {fen}"), "hint")
            .stdout;
        let object = serde_json::from_str(output.lines().last().unwrap()).unwrap();
        assert_eq!(event(&object, "hint")["reason"], reason, "{fen}");
    }
    let shot = "--fen W:W18,23,27,32:B2,7,9,11 --no-endgames";
    assert_eq!(home.last_answer(shot, "hint"), "Hint: e5 d4");
    Terminal::open(&home, shot)
        .type_lines(&["hint"])
        .wait_for("Hint: e5 d4\n  It wins two men for one.");
}

#[test]
fn levels_have_names_and_the_coach_a_switch() {
    let home = Home::new();
    home.assert_transcript("", "> computer easy\n[OK]\n> level\nLevel 2\n> level hard\n[OK]\n> level\nLevel 8\n> coach\nThe coach is off\n");
    let blunder = |switch| {
        home.run(
            "--quiet --fen B:W19:B10",
            format!("coach on\ncoach {switch}\ne3 d4"),
        )
        .stdout
        .contains("Coach: e3 d4 loses")
    };
    assert_eq!(["on", "off"].map(blunder), [true, false]);
}

#[test]
fn exercises_keep_the_colours_that_the_player_knows() {
    let home = Home::with_tables();
    for exercise in ["practice two-kings", "learn", "puzzles"] {
        for (rules, colour) in [("casual", "Black has"), ("standard", "White has")] {
            assert!(
                home.last_answer(&format!("--rules {rules}"), &format!("{exercise}\npieces"))
                    .starts_with(colour),
                "{exercise}"
            );
        }
    }
    Terminal::open(&home, "practice problems.pdn")
        .type_lines(&["pieces"])
        .wait_for("Black has");
}

#[test]
fn the_end_of_a_game_is_told_once() {
    let home = Home::new();
    for view in ["--tui", "--prompt"] {
        let mut terminal = Terminal::open(&home, view);
        terminal
            .wait_for("to move")
            .send("resign\r")
            .wait_for("Well played");
        assert_eq!(terminal.screen().contents().matches("Game over").count(), 1);
    }
}

#[test]
fn chess_without_an_engine_says_how_to_get_one_and_offers_no_practice() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "--game chess");
    terminal
        .type_lines(&["hint"])
        .wait_for("'hint' needs a chess engine")
        .wait_for("install Stockfish");
    assert!(
        !["practice", "checkers only"]
            .iter()
            .any(|words| terminal.transcript().contains(words))
    );
}

#[test]
fn ten_by_ten_has_large_squares_and_every_number_at_80_by_24() {
    let home = Home::new();
    for view in ["--tui", "--prompt"] {
        let mut terminal = Terminal::open(&home, &format!("--rules international {view}"));
        terminal.wait_for("White to move").wait_until(|screen| {
            let text = screen.contents();
            let words: Vec<_> = text.split(|sign: char| !sign.is_ascii_digit()).collect();
            (11..=50).all(|number| words.contains(&&*number.to_string()))
        });
    }
}

#[test]
fn by_ear_a_rank_and_the_kings_are_read_and_captures_come_in_their_order() {
    let home = Home::new();
    home.assert_transcript(
        "--fen W:WK22,29:B10,11,K12",
        "> pieces rank 3\nRank 3 has a Red king on a3, a Red man on c3 and a Red man on e3.\n> pieces rank 4\nRank 4 is empty.\n\
> pieces kings\nRed has a king on a3.\nBlack has a king on f6.\n> pieces rank 9\n*** Usage: pieces\n",
    );
    let jumped = home.last_answer("--fen W:W22:B1,11,18", "f6 d4 b2\nlast");
    assert!(
        jumped.ends_with("takes the man on e5 and the man on c3."),
        "{jumped}"
    );
    let numbered = home
        .run("--screen-reader=brief --rules international", "32-28")
        .stdout;
    assert_eq!(
        numbered
            .matches("numbered 1 to 50, row by row. 1 to 5 run from b10 to j10")
            .count(),
        1
    );
}

#[test]
fn by_ear_a_low_clock_is_told_while_the_player_thinks() {
    let home = Home::new();
    Terminal::open(&home, "--screen-reader --clock 0.175+0")
        .type_lines(&["a3 b4"])
        .wait_for("Time is low: Black has");
}
