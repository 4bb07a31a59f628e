//! The full screen's menu, its dialogs, and what it offers after a game.

use vt100::Color;

use crate::full_screen::click;
use crate::support::{Home, Terminal};
use crate::welcome::WIN_IN_ONE;

#[test]
fn the_menu_continues_a_game_and_leads_to_the_computer_practice_and_a_file() {
    let home = Home::new();
    home.run("--autosave --names Ann Bo", "a3 b4");
    let mut terminal = Terminal::open(&home, "--tui");
    terminal
        .wait_for("Red to move")
        .send("\t")
        .wait_for("Continue Ann v Bo, casual checkers, move 1")
        .send("\r")
        .wait_for("Black to move (Bo)");
    terminal
        .click_on("Menu")
        .click_on("Play the computer")
        .click_on("Start")
        .wait_for("Computer, level 4");
    terminal
        .click_on("Menu")
        .click_on("Practice")
        .click_on("Two kings against one")
        .wait_for("you are Red, and can win");
    terminal
        .click_on("Menu")
        .click_on("Open a file")
        .click_on("several.pdn")
        .click_on("1  First, Ann v Bo")
        .wait_for("1. c3 d4");
    terminal
        .click_on("Menu")
        .click_on("Play a friend here")
        .click_on("Start")
        .wait_for("Moves: casual")
        .send("a3 b4\rb6 a5\r")
        .wait_for("b6 a5")
        .send("level\r")
        .wait_for("The computer is not playing");
}

#[test]
fn the_menu_and_the_buttons_leave_out_what_would_be_refused() {
    let home = Home::new();
    for (flags, absent) in [
        ("host --listen 127.0.0.1:0", "Play the computer"),
        ("--no-endgames", "Practice"),
        ("--game chess", "Hint"),
    ] {
        let mut terminal = Terminal::open(&home, &format!("{flags} --tui"));
        terminal.click_on("Tab Menu").wait_for("Close");
        assert!(!terminal.screen().contents().contains(absent), "{flags}");
    }
}

#[test]
fn a_question_mark_and_f1_show_the_keys_and_the_mouse() {
    let home = Home::new();
    for key in ["?", "\x1bOP"] {
        Terminal::open(&home, "--tui")
            .wait_for("Quit")
            .send(key)
            .wait_for("right click")
            .wait_for("Ctrl-Q");
    }
}

#[test]
fn the_settings_dialog_remembers_only_what_was_changed() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "--tui --level 2");
    terminal
        .click_on("Tab Menu")
        .click_on("Settings")
        .click_on("slate")
        .click_on("numeric")
        .click_on("Keep")
        .wait_for("type 11-15");
    assert_eq!(
        home.read(".config/checkers/settings.toml"),
        "colours = \"slate\"\nnotation = \"numeric\"\n"
    );
}

#[test]
fn the_smallest_window_has_room_for_every_field_and_button() {
    let home = Home::new();
    let mut terminal = Terminal::open_with(&home, "--tui", (40, 16), &[]);
    terminal
        .wait_for("Quit")
        .send("set\r")
        .wait_for("Second player")
        .click_on("< wood >")
        .wait_for("< green >")
        .click_on("Cancel");
    terminal.send("\x0e").wait_for("Clock").wait_for("Start");
}

#[test]
fn a_win_offers_a_rematch_a_review_and_the_next_level() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &format!("--tui --level 2 {WIN_IN_ONE}"));
    click(&mut terminal, "e3 c5");
    terminal
        .wait_for("You win!")
        .wait_for("Rematch")
        .click_on("Review")
        .click_on("Close");
    terminal
        .wait_until(|screen| !screen.contents().contains("Close"))
        .click_on("Next level")
        .wait_for("Computer, level 3")
        .wait_for("Red to move");
}

#[test]
fn the_text_stands_on_the_terminals_own_background() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "--tui");
    let (column, row) = terminal.find("Click a piece");
    let cell = terminal.screen().cell(row, column).unwrap();
    assert_eq!(
        (cell.fgcolor(), cell.bgcolor()),
        (Color::Default, Color::Default)
    );
}
