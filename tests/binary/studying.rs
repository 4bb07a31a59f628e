//! Going through a game, editing it, and asking the engine about it.

use crate::support::{Home, Terminal};

const STUDY: &str = "study lesson.pdn --notation numeric";

#[track_caller]
fn assert_studied(home: &Home, transcript: &str) {
    let input = crate::support::input_of(transcript).join("\n");
    home.run(&format!("{STUDY} --quiet"), input)
        .assert_prints(&format!(
            "Ann v Bo, Lesson 1, 1/2-1/2, 3 moves\nThe oldest road.\n{transcript}"
        ));
}

#[test]
fn notes_names_and_side_lines_are_shown_as_they_are_reached() {
    assert_studied(
        &Home::new(),
        "> back\n*** This is the start of the line\n> next\n[OK]\nMove 1, Red: 11-15\nOpening: Old Faithful\n\
         > goto 2\n[OK]\nMove 2, Red: 8-11\nNext is 22-17!. Side lines: 26-23.\n> lines\n1. 22-17 4-8 17-13  (main line)\n2. 26-23 4-8\n\
         > 26-23\n[OK]\nMove 2, White: 26-23, in a side line\nOpening: Nailor\nThe Nailor.\n> mainline\n[OK]\nMove 2, Red: 8-11\nNext is 22-17!. Side lines: 26-23.\n\
         > goto 2...\n[OK]\nMove 2, White: 22-17!\nKeeps the centre.\n> history\n   1. 11-15        23-19\n   2. 8-11         >22-17!<\n     (2... 26-23 3. 4-8)\n   3. 4-8          17-13\n\
         > goto 9\n*** No move 9\n> next 99\n[OK]\nMove 3, White: 17-13\n",
    );
}

#[test]
fn looking_saves_nothing_changes_nothing_and_gets_no_answer() {
    let home = Home::new();
    home.run(
        &format!("{STUDY} --autosave"),
        "next 3\nlines 2\ngoto end\nback\n17-13\nchess\ngames",
    )
    .assert_fails(0, "");
    assert!(home.autosaves().is_empty());
    let played = |looks| {
        home.run(
            "--quiet --computer --seed 1",
            format!("a3 b4\n{looks}\nsave! game.pdn\nfen"),
        )
        .stdout
        .lines()
        .last()
        .unwrap()
        .to_owned()
            + &home.moves_in("game.pdn")
    };
    assert_eq!(played("back\nback\nnext\nundo\nresume"), played(""));
}

#[test]
fn a_move_while_looking_is_a_side_line_and_each_edit_is_saved_and_can_be_taken_back() {
    let home = Home::new();
    let after = |edits: &str| {
        home.run(
            &format!("{STUDY} --strict"),
            format!("{edits}\nsave! out.pdn"),
        )
        .assert_fails(0, "");
        home.moves_in("out.pdn")
    };
    let original = after("");
    for (edits, expected) in [
        ("9-13\n22-18", "1. 11-15 (1. 9-13 22-18) 1... 23-19"),
        (
            "next\ncomment Best }\nmark !?",
            "1. 11-15!? {Best )} 1... 23-19",
        ),
        (
            "goto 2\nlines 2\npromote",
            "2. 8-11 26-23 {The Nailor.} (2... 22-17! {Keeps the centre.} 3. 4-8 17-13) 3. 4-8 *",
        ),
        (
            "goto 2\nlines 2\ndelete",
            "{Keeps the centre.} 3. 4-8 17-13 *",
        ),
        (
            "goto 2...\ndelete comment\ndelete mark",
            "2. 8-11 22-17 (2... 26-23",
        ),
        ("goto 3\ndelete", "3. 4-8) *"),
    ] {
        assert!(after(edits).contains(expected), "{edits}: {}", after(edits));
        assert_eq!(after(&format!("{edits}\nundo all")), original, "{edits}");
        assert_eq!(
            after(&format!("{edits}\nundo all\nredo all")),
            after(edits),
            "{edits}"
        );
    }
    after("tag Event Club \"night\"\ntag Result 0-1");
    assert!(
        home.read("out.pdn")
            .contains("[Event \"Club \\\"night\\\"\"]")
            && home.read("out.pdn").contains("[Result \"0-1\"]")
    );
    assert_studied(
        &home,
        "> tag FEN x\n*** The tag FEN follows from the game\n> mark !\n*** There is no move here\n> promote\n*** This is the main line\n",
    );
}

#[test]
fn notes_that_are_not_in_their_file_yet_survive_a_kill() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, STUDY);
    terminal
        .wait_for(">")
        .send("\r\rcomment Mine.\rcomment\r")
        .wait_for_prompt_after("> comment\nMine.")
        .signal("KILL")
        .wait_for_exit();
    home.run("--resume --strict", "update").assert_fails(0, "");
    assert!(
        home.moves_in("lesson.pdn").contains("23-19 {Mine.}")
            && home.read("lesson.pdn").contains("[Result \"1/2-1/2\"]")
    );
    assert_eq!(home.last_answer("", "resume"), "*** Nothing to resume");
}

#[test]
fn the_full_screen_steps_by_key_wheel_and_click_and_keeps_a_score() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &format!("{STUDY} --tui"));
    terminal
        .wait_for("The oldest road.")
        .wait_for("(2... 26-23")
        .send("\x1b[C\x1b[C\x1b[C\x1b[C")
        .wait_for("Keeps the centre.");
    terminal
        .send("\x1b[<65;5;5M")
        .wait_for("Old Fourteenth")
        .click_on("26-23")
        .wait_for("The Nailor.");
    terminal
        .send("eval on\r")
        .wait_for(" depth ")
        .send("\x1b[H")
        .wait_for("The oldest road.")
        .send("q\r")
        .wait_for_exit();
    assert!(home.autosaves().is_empty());
}

#[test]
fn analysis_gives_the_best_moves_in_order_here_and_in_the_shell() {
    let home = Home::new();
    let lines = home
        .run("--quiet --notation numeric --fen B:WK13:BK5", "analyze 5")
        .stdout;
    assert!(
        lines.starts_with("> analyze 5\n1.       draws  5-1")
            && lines.ends_with("\n2.  loses in 1  5-9 13x6\n"),
        "{lines}"
    );
    let json: serde_json::Value = serde_json::from_str(
        &home
            .run("analyze --load lesson.pdn --lines 3 --depth 6 --json", "")
            .stdout,
    )
    .unwrap();
    let scores: Vec<_> = json["lines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line["score"].as_f64().unwrap())
        .collect();
    assert!(
        scores.len() == 3
            && scores.is_sorted_by(|better, worse| better >= worse)
            && json["lines"][0]["line"][0] == json["best"],
        "{json}"
    );
    assert_eq!(json["fen"], home.last_answer("--load lesson.pdn", "fen"));
    assert_eq!(
        home.last_answer("--fen B:W15:B10", "eval on"),
        "Eval: Red wins in 1 move"
    );
}

#[test]
fn a_review_shows_the_punishment_and_a_retry_wants_a_better_move() {
    let home = Home::new();
    let run = home.run(
        "--quiet --notation numeric --fen B:WK22:BK14",
        "retry\n14-18\nreview\nnext mistake\nretry\n14-17\n14-10\nannotate\nsave out.pdn",
    );
    for line in [
        "*** The game has not been reviewed\n",
        "  Punished by 22x15.\n",
        "Review: this loses a king",
        "Find better.\n> 14-17\n*** That is not the solution\n",
        "Yes, that is better",
    ] {
        assert!(run.stdout.contains(line), "{line}: {}", run.stdout);
    }
    assert!(
        home.moves_in("out.pdn")
            .starts_with("1. 14-18?? {This loses a king")
            && home.moves_in("out.pdn").contains("(1. 14-10)")
    );
}
