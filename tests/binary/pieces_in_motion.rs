//! What the full screen shows of a move: the drag, the captures, the forced jump and the cursor.

use vt100::Color;

use crate::full_screen::place;
use crate::support::{Home, Terminal};
use crate::welcome::CHAIN;

const RED: Color = Color::Idx(124);
const CURSOR: Color = Color::Idx(141);

fn has_shade(screen: &vt100::Screen, (column, row): (u16, u16), shade: Color) -> bool {
    screen
        .cell(row, column)
        .is_some_and(|cell| cell.bgcolor() == shade || cell.fgcolor() == shade)
}

#[test]
fn a_dragged_piece_follows_the_pointer_and_falls_back_off_a_target() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "--tui");
    let [c3, d4, e5] = ["c3", "d4", "e5"].map(|square| place(&mut terminal, square));
    let report = |button: u8, (column, row): (u16, u16), state: char| {
        format!("\x1b[<{button};{};{}{state}", column + 1, row + 1)
    };
    terminal
        .send(&report(0, c3, 'M'))
        .send(&report(32, e5, 'M'))
        .wait_until(|screen| has_shade(screen, e5, RED) && !has_shade(screen, c3, RED));
    terminal
        .send(&report(0, e5, 'm'))
        .wait_until(|screen| has_shade(screen, c3, RED) && !has_shade(screen, e5, RED));
    // The piece is still selected, and a second press on it picks it up again.
    terminal
        .send(&report(0, c3, 'M'))
        .send(&report(32, d4, 'M'))
        .send(&report(0, d4, 'm'))
        .wait_for("1. c3 d4");
}

#[test]
fn a_forced_jump_is_said_and_what_it_took_is_named_and_marked_until_the_next_move() {
    let home = Home::new();
    for flags in ["", "--no-motion"] {
        let mut terminal = Terminal::open(&home, &format!("--tui {CHAIN} {flags}"));
        let crosses = |screen: &vt100::Screen| screen.contents().matches("╲╱").count();
        terminal
            .wait_for("Red must jump, with e3.")
            .send("e3 c5 a7\r")
            .wait_for("Red takes the man on d4 and the man on b6.");
        terminal
            .wait_until(|screen| crosses(screen) == 2)
            .send("set motion\r")
            .wait_for(if flags.is_empty() {
                "motion    on"
            } else {
                "motion    off"
            })
            .send("h8 g7\r")
            .wait_for("Red to move")
            .wait_until(|screen| crosses(screen) == 0);
    }
}

#[test]
fn the_cursor_fills_its_square_and_hops_between_legal_choices() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "--tui");
    for (key, square) in [
        ("\x1b[C", "a3"),
        ("\x1b[C", "c3"),
        ("\x1b[D", "a3"),
        ("\x1b[D", "g3"),
        ("\r", "f4"),
        ("\x1b[C", "h4"),
        ("\r", "h6"),
    ] {
        let (column, row) = place(&mut terminal, square);
        let corners = [(column - 2, row), (column + 2, row + 1)];
        terminal.send(key).wait_until(|screen| {
            corners
                .into_iter()
                .all(|corner| has_shade(screen, corner, CURSOR))
        });
    }
    terminal.wait_for("1. g3 h4");
}
