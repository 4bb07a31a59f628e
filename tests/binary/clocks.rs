//! Games on a clock. Their arithmetic is tested beside the table, without any waiting.

use crate::support::{Dialogue, Home, Terminal};

const FLAG: &str = "Game over: Red wins (Black ran out of time)";

#[test]
fn a_flag_falls_with_nobody_typing_in_every_view() {
    let home = Home::new();
    let mut script = Dialogue::open(&home, "--clock 0.002+0");
    assert_eq!([script.ask("a3 b4"), script.next_line()], ["[OK]", FLAG]);
    assert_eq!(
        [script.ask("b6 a5"), script.ask("save out.pdn")],
        ["*** The game is over", "[OK]"]
    );
    assert!(
        home.read("out.pdn")
            .contains("[Result \"1-0\"]\n[TimeControl \"0.12+0\"]\n[Termination \"time forfeit\"]")
    );
    for view in ["", "--screen-reader", "--tui"] {
        let mut terminal = Terminal::open(&home, &format!("--clock 0.01+0 {view}"));
        terminal
            .wait_for("Red to move")
            .send("a3 b4\rhis")
            .wait_for(FLAG)
            .send("tory\r")
            .wait_for("1. a3 b4");
    }
}

#[test]
fn the_turn_line_and_the_saves_carry_the_times() {
    let home = Home::new();
    for (clock, shown, tag, first) in [
        ("5+3", "5:00", "300+3", "0:05:00"),
        ("0.5", "0:30", "30+0", "0:00:30"),
        ("30/60", "1:00:00", "30/3600", "1:00:00"),
    ] {
        let output = home
            .run(&format!("--clock {clock}"), "a3 b4\nsave! out.pdn")
            .stdout;
        assert!(
            output.contains(&format!("\nRed to move; Red {shown}, Black {shown}\n")),
            "{output}"
        );
        assert!(
            home.read("out.pdn")
                .contains(&format!("[TimeControl \"{tag}\"]"))
        );
        assert_eq!(
            home.moves_in("out.pdn"),
            format!("1. 12-16 {{[%clk {first}]}} *")
        );
    }
    for bad in ["0+3", "5+-1", "0/60", "nan", "5+3+1", "7000"] {
        home.run(&format!("--clock={bad}"), "")
            .assert_fails(2, "such as 5+3");
    }
    assert_eq!(home.last_answer("", "pause"), "*** The game has no clock");
}

#[test]
fn a_resumed_game_keeps_its_times_and_its_pause_and_drops_its_take_backs() {
    let home = Home::new();
    let turn_line = home.last_answer(
        "--autosave --clock 60+600",
        "a3 b4\nb6 a5\nc3 d4\nundo\npause\nboard",
    );
    assert!(
        turn_line.starts_with("Red to move, paused; Red ") && turn_line.contains(", Black 1:"),
        "{turn_line}"
    );
    assert_eq!(home.last_answer("--resume", "board"), turn_line);
    assert!(
        home.last_answer("--resume", "resume\nsave out.pdn\nboard")
            .starts_with("Red to move; ")
    );
    assert!(!home.read("out.pdn").contains("11-15"));
}

#[test]
fn the_full_screen_sets_runs_and_pauses_the_clocks() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "--tui");
    terminal
        .click_on("New game")
        .click_on("15+15")
        .click_on("Start")
        .wait_for("15:00");
    terminal
        .send("a3 b4\r")
        .wait_for(" 14:5")
        .send("pause\r")
        .wait_for("Black to move, paused");
    Terminal::open(&home, "--tui --clock 0.1+0").wait_for("low 0:06.0");
}

#[test]
fn the_computer_keeps_to_its_clock_whatever_time_it_is_allowed() {
    let answer = Home::new().last_answer(
        "--computer --time 600000 --clock 1+0 --no-endgames",
        "a3 b4",
    );
    assert!(answer.starts_with("Black plays "), "{answer}");
}

#[test]
fn a_match_tells_an_engine_its_time() {
    let home = Home::new();
    home.write(
        "engine.sh",
        "while read -r word rest; do case $word in hub) echo wait;; init) echo ready;; ping) echo pong;; level) echo $rest >> levels.txt;; go) echo done;; quit) exit;; esac; done",
    );
    home.run(
        "match '/bin/sh engine.sh' 1 --clock 30/60 --openings 1 --no-endgames",
        "",
    );
    assert!(
        home.read("levels.txt")
            .lines()
            .any(|line| line == "moves=30 time=3600.000 inc=0.000")
    );
}

#[test]
fn the_clock_command_sets_and_says_the_times() {
    let home = Home::new();
    assert_eq!(home.last_answer("", "clock"), "*** The game has no clock");
    assert_eq!(
        home.last_answer("", "clock soon"),
        "*** Usage: clock [TIME]"
    );
    assert_eq!(
        home.last_answer("", "a3 b4\nclock 5+3\nclock"),
        "Black to move; Red 5:00, Black 5:00"
    );
    assert_eq!(
        home.last_answer("", "clock 2\nnew\nclock"),
        "Red to move; Red 2:00, Black 2:00"
    );
}

#[test]
fn a_resumed_clock_passes_to_new_games_and_to_no_others() {
    let home = Home::new();
    home.write("old.pdn", "11-15 *");
    home.run("--autosave", "c3 d4\nf6 g5");
    home.run("--autosave --clock 5", "a3 b4");
    assert_eq!(
        home.last_answer("--resume", "new\nclock"),
        "Red to move; Red 5:00, Black 5:00"
    );
    let run = home.run("--resume --quiet --clock 9", "new\nclock");
    assert!(
        run.stderr.contains("is for new games") && run.stdout.contains("Red 9:00"),
        "{run:?}"
    );
    let run = home.run(
        "--resume --quiet",
        "resume 2\nclock\nresume 2\nload old.pdn\nclock",
    );
    assert_eq!(
        run.stdout.matches("*** The game has no clock").count(),
        2,
        "{run:?}"
    );
}

#[test]
fn stepping_through_a_loaded_game_starts_no_clock_and_changes_no_tag() {
    let home = Home::new();
    let moves = "1. 11-15 {[%clk 0:04:00]} 22-17 {[%clk 0:03:00]} *";
    home.write("game.pdn", format!("[TimeControl \"300+0\"]\n{moves}"));
    let steps = "undo all\nredo all\nsave! out.pdn\nclock";
    assert_eq!(
        home.last_answer("--load game.pdn --clock 9", steps),
        "Red to move; Red 9:00, White 9:00"
    );
    assert!(home.read("out.pdn").contains("[TimeControl \"300+0\"]"));
    assert_eq!(
        home.last_answer("--load game.pdn --clock 5", steps),
        "Red to move, paused; Red 4:00, White 3:00"
    );
    home.run("--load game.pdn --clock 9", "a3 b4\ng3 h4\nsave! out.pdn");
    assert!(home.read("out.pdn").contains("[TimeControl \"540+0\"]"));
}

#[test]
fn a_pause_outlasts_take_backs_and_an_offer_is_answered_during_it() {
    let home = Home::new();
    assert!(
        home.last_answer("--clock 5", "a3 b4\nb6 a5\npause\nundo\nclock")
            .contains("paused")
    );
    assert_eq!(
        home.last_answer("--clock 5", "a3 b4\npause\nredo"),
        "*** Nothing to redo"
    );
    assert_eq!(
        home.last_answer(
            "--clock 5 --computer --no-endgames --fen B:WK30,K31,K32:BK1",
            "pause\ndraw"
        ),
        "*** Draw declined"
    );
}

#[test]
fn a_narrow_screen_warns_of_a_low_clock() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "--tui --clock 0.1+0");
    terminal
        .wait_for("low 0:06.0")
        .resize(40, 16)
        .wait_for("Time is low");
}
