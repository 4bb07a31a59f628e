//! What a person can do while the computer thinks.

use crate::support::{Home, Terminal};

const SLOW: &str = "--time 600000 --no-endgames";

#[test]
fn control_c_makes_the_computer_play_its_best_move_so_far() {
    for (view, thinking) in [
        ("", "Black to move"),
        ("--screen-reader", "[OK]"),
        ("--tui", "Thinking"),
    ] {
        let home = Home::new();
        let mut terminal = Terminal::open(&home, &format!("--computer {SLOW} {view}"));
        terminal
            .wait_for(">")
            .send("a3 b4\r")
            .wait_for(thinking)
            .send("\x03")
            .wait_for("Black plays")
            .wait_for("Red to move");
        assert_eq!(terminal.send("q\r").wait_for_exit(), 0);
    }
}

#[test]
fn control_c_pauses_two_computers_until_redo() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &format!("--computer both {SLOW}"));
    terminal
        .wait_for("Red to move")
        .send("\x03")
        .wait_for_prompt_after("type redo to let it play on.");
    terminal
        .send("redo\r")
        .wait_for("[OK]")
        .send("\x03")
        .wait_for("Black plays");
}

#[test]
fn control_c_stops_a_review() {
    for view in ["", "--tui"] {
        let home = Home::new();
        home.write(
            "long.pdn",
            format!(
                "[Rules \"casual\"][FEN \"B:WK29-32:BK1-4\"] {}*",
                "1-5 32-28 5-1 28-32 ".repeat(250)
            ),
        );
        let mut terminal = Terminal::open(&home, &format!("--no-endgames --load long.pdn {view}"));
        terminal
            .wait_for(">")
            .send("review\r")
            .wait_for("Reviewing")
            .send("\x03")
            .wait_for("Stopped.");
        assert_eq!(terminal.send("q\r").wait_for_exit(), 0);
    }
}

#[test]
fn a_move_typed_on_the_full_screen_while_the_computer_thinks_follows_its_move() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &format!("--tui --computer {SLOW}"));
    terminal
        .wait_for("Red to move")
        .send("a3 b4\rg3 h4\r")
        .wait_for("g3 h4 will follow the computer's move.");
    terminal.send("\x03").wait_for("2. g3 h4");
}

#[test]
fn commands_act_at_once_and_a_refused_move_drops_those_behind_it() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &format!("--tui --computer {SLOW}"));
    terminal
        .wait_for("Red to move")
        .send("a3 b4\rg3 h4\rundo\rsave out.pdn\r")
        .wait_for("Saved as out.pdn");
    assert_eq!(home.moves_in("out.pdn"), "*");
    terminal
        .send("a3 b4\ra1 a2\rg3 h4\r")
        .wait_for("g3 h4 will follow")
        .send("\x03")
        .wait_for("Illegal move.");
}
