//! The brief screen reader, and the small questions.

use crate::support::{Home, Terminal, input_of};

#[track_caller]
fn assert_heard(flags: &str, transcript: &str) {
    Home::new()
        .run(
            &format!("--screen-reader=brief {flags}"),
            input_of(transcript).join("\n"),
        )
        .assert_prints(transcript);
}

#[test]
fn a_move_and_its_reply_name_the_captures_the_crowning_and_the_forced_jump() {
    assert_heard(
        "--computer --level 10 --fen B:W15,23:B10,4",
        "Red must jump: e3.\n> e3 c5\n[OK]\nRed takes 1.\nBlack plays d6 b4, takes c5.\nRed to move.\n> undo\n[OK]\nTook back Red's e3 c5 and Black's d6 b4.\nRed must jump: e3.\n",
    );
    assert_heard(
        "--computer red --rules standard --fen B:W29,6,15,23:B1",
        "Red plays g1 to e7, takes 3.\nWhite to move.\n",
    );
    assert_heard(
        "--fen B:W21:B28",
        "Red to move.\n> a7 b8\n[OK]\nRed crowns.\nBlack to move.\n",
    );
}

#[test]
fn small_questions_get_small_answers() {
    Home::new().assert_transcript(
        "--fen B:W15,24,K29:B10,1",
        "> last\nNo moves yet\n> pieces red\nRed has 2 men on g1 and e3.\n> pieces d4\nd4 has a Black man.\n> pieces 11\nc3 is empty.\n> e3 c5 a7\n[OK]\n\
         > last\nRed moves a man from e3 to c5, then to a7 and takes the man on d4 and the man on b6.\n> score\nRed has 2 men. Black has 1 king.\n> pieces z9\n*** Usage: pieces\n",
    );
}

#[test]
fn chess_by_ear_has_its_checks_and_undo_says_what_it_took_back() {
    assert_heard(
        "--game chess --fen '4k3/8/8/3q4/8/8/8/3QK3 w - -'",
        "White to move.\n> Qxd5\n[OK]\nWhite takes queen.\nBlack to move.\n> undo\n[OK]\nTook back White's d1 d5.\nWhite to move.\n> Qe2\n[OK]\nBlack is in check.\n",
    );
}

#[test]
fn a_terminal_is_brief_and_reads_the_board_on_request_but_a_script_hears_it_all() {
    let home = Home::with_tables();
    let mut terminal = Terminal::open(&home, "--screen-reader --computer");
    terminal
        .wait_for(">")
        .send("a3 b4\r")
        .wait_for("[OK]\nBlack plays ")
        .send("review\r")
        .wait_for("mistake");
    assert!(
        !terminal.screen().contents().contains("men on")
            && !terminal.transcript().contains("Reviewing")
    );
    Terminal::open(&home, "")
        .wait_for(">")
        .send("a3 b4\rreview\r")
        .wait_for("mistake")
        .transcript()
        .find("Reviewing")
        .unwrap();
    terminal.send("board\r").wait_for("Red has 12 men on");
    Terminal::open(&home, "--screen-reader=full").wait_for("Red has 12 men on");
    assert!(
        home.run("--screen-reader", "")
            .stdout
            .starts_with("Red has 12 men on")
    );
}
