//! The built-in lessons, and a teacher's own.

use crate::full_screen::click;
use crate::support::{Dialogue, Home, Terminal, event};

const TEACHERS: &str = "[Event \"Edges\"]\n[FEN \"B:W19,28:B10\"]\n{Keep out of reach.}\n{Step to f4 or to d4.}\n\
1. 10-14 {Good.} (1. 10-15? 19x10 {Too close.}) *\n\n\
[Event \"Edges\"]\n[FEN \"B:W29:B11\"]\n{Any step.}\n1. 11-15 (1. 11-16 {That will do too.}) *\n\n\
[Event \"Broken\"]\n[FEN \"B:W29:B11\"]\n1. 11-20 *\n\n\
[Event \"Win it\"]\n[Result \"1-0\"]\n[FEN \"B:W19:B7\"]\n1. 7-11 19-15 2. 11x18 1-0\n";

#[test]
fn every_board_of_every_lesson_can_be_played_to_its_end() {
    for (rules, boards) in [("casual", 66), ("standard", 66), ("international", 18)] {
        let home = Home::new();
        let mut learner = Dialogue::open(&home, &format!("--json --rules {rules}"));
        learner.object();
        let mut state = learner.ask_for_object("learn");
        for _ in 0..boards {
            let title = event(&state, "problem")["title"].clone();
            let solution = event(&learner.ask_for_object("solution"), "solution");
            learner.ask_for_object("new");
            for played in solution["moves"].as_array().unwrap().iter().step_by(2) {
                assert!(event(&state, "solved").is_null(), "{title}");
                state = learner.ask_for_object(played.as_str().unwrap());
                assert_eq!(state["ok"], true, "{title}");
            }
            assert!(!event(&state, "solved").is_null(), "{title}");
            state = learner.ask_for_object("next");
        }
        assert!(
            event(&state, "no_more_problems")["text"]
                .as_str()
                .unwrap()
                .starts_with("You have done every lesson")
        );
        let list = home
            .run(&format!("learn list --quiet --rules {rules}"), "")
            .stdout;
        assert_eq!(list.matches("(done)").count(), list.lines().count() - 1);
    }
}

#[test]
fn a_wrong_move_is_answered_on_the_board_which_is_then_set_again() {
    let home = Home::new();
    let shown = home.run("learn 9", "e3 d4\nfen").stdout;
    let boards: Vec<_> = shown
        .lines()
        .filter(|line| line.starts_with(" 3  "))
        .collect();
    assert_eq!(
        boards,
        [
            " 3  .   .   r   .    3",
            " 3  .   .   b   .    3",
            " 3  .   .   r   .    3"
        ]
    );
    assert!(
        shown.contains("*** That is not the solution\n")
            && shown.contains("After e3 d4, Black plays c5 e3.\nYou lose the game.\n"),
        "{shown}"
    );
    assert!(shown.ends_with("> fen\nB:W19,28:B10\n"), "{shown}");

    Terminal::open(&home, "learn 9")
        .type_lines(&["e3 d4"])
        .wait_for("Black has captured 1")
        .wait_for("Press Enter to set the board again")
        .type_lines(&[""])
        .wait_for("One step is safe")
        .type_lines(&["e3 f4"])
        .wait_for("Solved! You are safe.")
        .type_lines(&[""])
        .wait_for("board 2 of 3");
}

#[test]
fn learn_carries_on_where_each_player_stopped() {
    let home = Home::new();
    let posed = |input: &str| {
        let output = home.run("--quiet", format!("{input}\nlearn")).stdout;
        output
            .lines()
            .rfind(|line| line.starts_with("Lesson"))
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        posed("name Ada\nlearn\nc3 d4"),
        "Lesson 1, Moving, board 2 of 4: you are Red."
    );
    assert_eq!(posed(""), "Lesson 1, Moving, board 1 of 4: you are Red.");
    assert_eq!(
        posed("name ADA"),
        "Lesson 1, Moving, board 2 of 4: you are Red."
    );
    assert_eq!(
        posed("learn 13\nskip"),
        "Lesson 13, Two for one, board 2 of 4: you are Red."
    );
    assert!(
        home.run("learn list --name Ada", "")
            .stdout
            .starts_with(" 1. Moving (1 of 4)\n 2. Jumping\n")
    );
    assert!(
        home.run("learn --quiet", "name Ada")
            .stdout
            .contains("Lesson 1, Moving, board 2 of 4")
    );
    assert_eq!(
        home.last_answer("", "learn 21"),
        "*** No such lesson: they go from 1 to 20"
    );
    home.run("learn --game chess", "")
        .assert_fails(1, "The lessons are for English checkers");
}

#[test]
fn a_teachers_file_has_texts_wrong_lines_and_other_right_moves() {
    let home = Home::new();
    home.write("mine.pdn", TEACHERS);
    let run = home.run(
        "learn mine.pdn --quiet --notation numeric",
        "10-15\n10-14\nnext\n11-16\nnext\n7-10\nlearn list",
    );
    run.assert_fails(0, "1 game in mine.pdn cannot be read");
    for words in [
        "Lesson 1, Edges, board 1 of 2: you are Red.\nKeep out of reach.\nStep to 14 or to 15.\n",
        "After 10-15, Black plays 19x10.\nToo close.\n",
        "Solved! Good.\n",
        "board 2 of 2: you are Red.\nAny step.\n> 11-16\n[OK]\nSolved! That will do too.\nThat ends lesson 1.",
        "> 7-10\n*** That is not the solution\n",
        " 1. Edges (done)\n 2. Win it\n",
    ] {
        assert!(run.stdout.contains(words), "{words}: {}", run.stdout);
    }
    home.write("mine.pdn", TEACHERS.split_once("*\n\n").unwrap().1);
    assert!(
        home.run("learn mine.pdn --quiet", "")
            .stdout
            .starts_with("Lesson 2, Win it")
    );
    home.write("empty.pdn", "");
    home.run("learn empty.pdn", "").assert_fails(1, "empty.pdn");
}

#[test]
fn a_lesson_is_found_in_the_menu_and_played_with_the_mouse() {
    let home = Home::new();
    let mut screen = Terminal::open(&home, "--tui");
    screen
        .click_on("Tab Menu")
        .click_on("Choose a lesson")
        .click_on("Look before you step")
        .wait_for("One step is safe");
    click(&mut screen, "e3 d4");
    screen.wait_for("You lose the game. Try again.");
    click(&mut screen, "e3 f4");
    screen
        .wait_for("Solved! You are safe.")
        .click_on("Next board")
        .wait_for("Board 2 of 3");
    let mut screen = Terminal::open(&home, "learn 1 --tui");
    screen
        .wait_for("Board 1 of 4")
        .send("c3 d4\r")
        .wait_for("Solved!")
        .send("\r")
        .wait_for("Board 2 of 4");
}

#[test]
fn by_ear_a_new_board_is_read_out() {
    let home = Home::new();
    home.run("learn 2 --screen-reader=brief", "c3 e5\nnext").assert_prints(
        "Lesson 2, Jumping, board 1 of 4: you are Red.\n\
To take an enemy man, jump over it. You land on the empty square just behind it. The man that you jumped leaves the board.\n\
Jump over the man on d4. Type c3 e5.\nRed has a man on c3.\nBlack has 2 men on d4 and h8.\nRed must jump: c3.\n\
> c3 e5\n[OK]\nRed takes 1.\nSolved! You took one man.\nType next for the next board.\n\
> next\nLesson 2, Jumping, board 2 of 4: you are Red.\nFind the jump. Say where your man is, and then where it lands.\n\
Red has a man on f4.\nBlack has 2 men on e5 and h8.\nRed must jump: f4.\n",
    );
    let ending = home
        .run("practice two-kings --screen-reader=brief", "")
        .stdout;
    assert!(
        ending.contains("Red has 2 kings on c3 and e3.\nBlack has a king on b8.\n"),
        "{ending}"
    );
}

#[test]
fn each_kind_of_wrong_move_gets_its_own_cause() {
    for (input, cause) in [
        ("learn 20\nh2 g3", "there is a quicker way."),
        ("learn 4\nskip\nc1 e3", "You could have jumped again"),
        ("learn 14\nf2 g3\ng1 e3 g5", "You could have jumped again"),
        ("learn 13\ng1 h2", "f6 e5.\nFrom there, Black can win."),
        (
            "rules international\nlearn 1\n32-27",
            "not what this board asks for.",
        ),
    ] {
        let shown = Home::with_tables().run("--quiet", input).stdout;
        let answer = shown.rsplit("\n> ").next().unwrap();
        assert!(
            answer.contains("*** That is not the solution") && answer.contains(cause),
            "{input}: {answer}"
        );
    }
}

#[test]
fn a_draw_solves_nothing_and_a_finished_board_leads_on() {
    let home = Home::new();
    for start in ["learn 13", "puzzles"] {
        assert_eq!(
            home.last_answer("", &format!("{start}\ndraw")),
            "*** There is no draw to offer here"
        );
    }
    let shown = home
        .run(
            "learn 18 --quiet --explain --notation numeric",
            "7-11\n11x20\n20-24",
        )
        .stdout;
    assert!(
        shown.contains("*** The game is over\n  Type next for the next one"),
        "{shown}"
    );
}

#[test]
fn a_hint_counts_the_shot_and_not_what_is_given_back_later() {
    let home = Home::with_tables();
    let mut learner = Dialogue::open(&home, "learn 14 --json");
    learner.object();
    assert_eq!(
        event(&learner.ask_for_object("hint"), "hint")["reason"],
        "It wins three men for one."
    );
    learner.ask_for_object("f2 g3");
    assert_eq!(
        event(&learner.ask_for_object("hint"), "hint")["reason"],
        "It wins three men."
    );
}
