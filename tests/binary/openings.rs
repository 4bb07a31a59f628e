//! The names of openings, and the ballot.

use crate::support::{Home, Terminal};

#[test]
fn an_opening_is_named_by_its_latest_board_in_any_order() {
    let home = Home::new();
    for line in [
        "11-15 23-19 8-11 22-17 4-8",
        "11-15 22-17 8-11 23-19 4-8 17-13",
    ] {
        assert!(
            home.run("--quiet", format!("play {line}\nopening"))
                .stdout
                .contains("Opening: Old Fourteenth (11-15 23-19 8-11 22-17 4-8)\n")
        );
    }
    assert_eq!(
        home.last_answer("", "opening"),
        "No named opening has been reached"
    );
}

#[test]
fn a_ballot_is_picked_by_its_moves_its_number_or_its_name() {
    let home = Home::new();
    for which in [
        "'10-14 22-18 12-16'",
        "'12-16, 22-18, 10-14'",
        "68",
        "'white doctor'",
    ] {
        home.assert_transcript(
            &format!("--notation numeric --ballot {which}"),
            "> history\n1. 10-14     22-18\n2. 12-16\n",
        );
    }
    for (flags, cause) in [
        ("175", "No ballot '175'"),
        ("gemini", "Gemini I or Gemini II"),
        ("'9-13 9-14'", "No ballot"),
        ("--game chess", "checkers only"),
    ] {
        home.run(&format!("--ballot {flags}"), "")
            .assert_fails(2, cause);
    }
}

#[test]
fn the_draw_is_from_the_whole_deck_of_156_and_never_a_barred_one() {
    let run = Home::new().run("--quiet --seed 1", "ballot\n".repeat(2500));
    let drawn: std::collections::BTreeSet<_> = run
        .stdout
        .lines()
        .filter(|line| line.starts_with("Ballot"))
        .collect();
    assert!(
        drawn.len() == 156 && !run.stdout.contains("barred"),
        "{}",
        drawn.len()
    );
}

#[test]
fn a_rematch_plays_the_ballot_with_the_sides_swapped() {
    let home = Home::new();
    let run = home
        .run(
            "--quiet --rules standard --notation numeric --ballot 68 --computer",
            "resign\nrematch\n24-20\nhistory",
        )
        .stdout;
    assert!(
        run.starts_with("White plays")
            && run.contains("You play White.\n> 24-20\n[OK]\nRed plays")
            && run.contains("2. 12-16     24-20"),
        "{run}"
    );

    let mut host = Terminal::open(
        &home,
        "host --listen 127.0.0.1:0 --ballot 68 --side red --screen-reader",
    );
    let mut guest = Terminal::open(&home, &format!("{} --screen-reader", host.invitation()));
    guest
        .wait_for("You play Black")
        .wait_for("ballot 68")
        .send("resign\rrematch\r");
    host.wait_for("offers a rematch")
        .send("accept\r")
        .wait_for("You now play Black")
        .send("b6 a5\r");
    guest
        .wait_for("Black plays b6 a5")
        .send("history\r")
        .wait_for("2. a3 b4     b6 a5");
}

#[test]
fn undo_stops_at_the_ballot() {
    let home = Home::new();
    assert_eq!(
        home.last_answer("--ballot 68 --notation numeric", "24-20\nundo all\nfen"),
        home.last_answer("--ballot 68", "fen")
    );
}
