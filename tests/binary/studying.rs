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

#[test]
fn at_a_studied_games_end_undo_is_for_edits_and_a_move_is_a_side_line() {
    let home = Home::new();
    let run = home.run(
        &format!("{STUDY} --quiet"),
        "goto end\ncomment Kept.\nundo\nundo\nredo\n9-14\nhistory\ngoto end\nupdate",
    );
    assert!(
        [
            "17-13\n     (>4. 9-14<)\n",
            "Move 4, Red: 9-14, in a side line",
            "> goto end\n[OK]\nMove 3, White: 17-13\nKept."
        ]
        .iter()
        .all(|part| run.stdout.contains(part)),
        "{run:?}"
    );
    assert!(
        home.moves_in("lesson.pdn")
            .ends_with("17-13 {Kept.} (3... 17-13 4. 9-14) *")
            && home.read("lesson.pdn").contains("[Result \"1/2-1/2\"]")
    );
    home.run(
        &format!("{STUDY} --strict"),
        "goto end\nnext\npromote\nupdate",
    )
    .assert_fails(0, "");
    assert!(
        home.moves_in("lesson.pdn")
            .ends_with("17-13 {Kept.} 4. 9-14 *")
    );

    home.run(
        "study problems.pdn --number 2 --notation numeric --strict",
        "10-14\nupdate",
    )
    .assert_fails(0, "");
    assert!(
        home.read("problems.pdn")
            .matches("[Result \"1-0\"]")
            .count()
            == 2
            && home.read("problems.pdn").contains("1. 10-14 *")
    );
}

#[test]
fn notes_on_any_game_that_is_left_can_be_resumed() {
    for (arguments, before) in [
        ("", "a3 b4\nresign"),
        ("--fen B:W15:B10", "play 10x19"),
        ("", "study problems.pdn 2"),
        ("", "practice problems.pdn\nsolution"),
    ] {
        let home = Home::with_tables();
        let left = home.run(
            &format!("--quiet {arguments}"),
            format!("{before}\ncomment Mine.\nstudy club.pdn 1\nresume\nsave out.pdn"),
        );
        left.assert_fails(0, "your notes on the last game are not yet in");
        home.run(
            &format!("--autosave {arguments}"),
            format!("{before}\ncomment Mine."),
        );
        home.run("--resume --strict", "save later.pdn")
            .assert_fails(0, "");
        for file in ["out.pdn", "later.pdn"] {
            assert!(home.read(file).contains("{Mine.}"), "{before}");
        }
        assert_eq!(
            home.last_answer("", "resume"),
            "*** Nothing to resume",
            "{before}"
        );
    }
    assert_eq!(
        Home::with_tables().last_answer("", "study club.pdn 1\ncomment Mine.\nstudy 1\ncomment"),
        "Mine."
    );
}

#[test]
fn a_page_has_neither_take_backs_nor_a_reviews_lines_as_the_games_own_moves() {
    let home = Home::new();
    home.run(
        "--strict --fen B:WK22:BK14",
        "f4 e5\nreview\nexport a.html\nundo\nf4 e3\nplay 22-26\nundo\nexport b.html",
    )
    .assert_fails(0, "");
    let reviewed = home.read("a.html");
    let undone = home.read("b.html");
    let main_moves = |page: &str| {
        page.split("<p class=\"moves\">")
            .skip(1)
            .map(|rest| rest.split_once("</p>").unwrap().0.matches("<label").count())
            .sum::<usize>()
    };
    assert_eq!([main_moves(&reviewed), main_moves(&undone)], [1, 1]);
    assert!(reviewed.contains("Better: f4-"), "{reviewed}");
}

#[test]
fn after_a_number_that_opens_no_game_another_can_be_typed() {
    let run = Home::new().run("study club.pdn --quiet", "99\n1");
    assert!(
        !run.stdout.split_once("> 1\n").unwrap().1.contains("***"),
        "{run:?}"
    );
}

#[test]
fn a_pasted_board_is_set_up_and_analysed_for_a_time() {
    let home = Home::new();
    assert_eq!(home.last_answer("", "fen W:W21:B1,K5\nfen"), "W:W21:B1,K5");
    assert_eq!(
        home.last_answer("", "c3 d4\nfen junk\nhistory"),
        home.last_answer("", "c3 d4\nhistory")
    );
    let analysis = home.last_answer("--notation numeric", "fen B:W19:B7\nanalyze 1 0.2s");
    assert!(
        analysis.contains("wins in 2") && analysis.contains("7-11"),
        "{analysis}"
    );
    assert!(home.last_answer("", "analyze 3 soon").starts_with("*** "));
}
