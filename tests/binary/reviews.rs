//! The review of many games.

use std::io::{BufRead, BufReader};

use crate::support::Home;

/// Red's first move gives a king away, and with it the win.
const SLIP: &str = "[FEN \"B:WK31:BK18,27\"]\n1. 18-14 {Mine.} 31x24 2. 14-9";

fn tournament(home: &Home) {
    let game =
        |first, second, moves| format!("[Black \"{first}\"]\n[White \"{second}\"]\n{moves}\n\n");
    let slip = format!("{SLIP} 1/2-1/2");
    home.write(
        "cup.pdn",
        [
            game("Ann", "Bo", "1. 11-15 23-19 1-0"),
            game("Cy", "Bo", "1. 11-15 11-15 *"),
            game("ANN", "Cy", &slip),
        ]
        .concat(),
    );
}

#[test]
fn every_game_is_reviewed_and_each_player_gets_a_table() {
    let home = Home::with_tables();
    tournament(&home);
    let run = home.run("review cup.pdn --notation numeric --output all.pdn", "");
    run.assert_fails(0, "game 2: illegal move 11-15");
    let table = "Ann\n  Games     2: 1 won, 1 drawn, 0 lost\n  Mistakes  1, or 0.50 a game\n  \
        Phases    0 in the opening, 0 in the middle game, 1 in the ending\n  Worst     game 3, move 1: 18-14 loses a man";
    assert!(
        run.stdout.starts_with("Game 1: Ann v Bo, 1-0\n") && run.stdout.contains(table),
        "{}",
        run.stdout
    );
    assert!(
        run.stdout
            .contains("Bo\n  Games     1: 0 won, 0 drawn, 1 lost\n  Mistakes  0,")
    );
    home.run("replay all.pdn", "")
        .assert_fails(0, "2 games, 0 failed");
    assert!(home.read("all.pdn").contains("18-14??"));

    let run = home.run("review cup.pdn all.pdn --player cy", "");
    let headings: Vec<_> = run
        .stdout
        .lines()
        .filter(|line| line.starts_with("Game"))
        .collect();
    assert_eq!(
        headings,
        [
            "Game 3 of cup.pdn: ANN v Cy, 1/2-1/2",
            "Game 2 of all.pdn: ANN v Cy, 1/2-1/2"
        ]
    );
    home.run("review cup.pdn --player di", "")
        .assert_fails(1, "no game has a player called 'di'");
}

#[test]
fn reviewing_a_reviewed_file_changes_nothing() {
    let home = Home::new();
    for copies in [1, 2] {
        home.write("0.pdn", format!("{SLIP} *\n\n").repeat(copies));
        home.run("review 0.pdn --output 1.pdn --force", "");
        home.run("review 1.pdn --output 2.pdn --force", "");
        let reviewed = home.read("1.pdn");
        assert_eq!(home.read("2.pdn"), reviewed);
        assert_eq!(
            ["{Mine.}", "Better:"].map(|text| reviewed.matches(text).count()),
            [copies; 2]
        );
    }
}

#[test]
fn a_users_own_mark_stays_alone() {
    let home = Home::new();
    home.write("own.pdn", SLIP.replace("18-14", "18-14!?") + " *");
    home.run("review own.pdn --output reviewed.pdn", "");
    assert!(
        home.read("reviewed.pdn")
            .contains("18-14!? {Mine.} {This loses")
    );
}

#[test]
fn a_file_is_not_replaced_by_some_of_its_own_games() {
    let home = Home::new();
    tournament(&home);
    let before = home.read("cup.pdn");
    for flags in ["", "--player ann"] {
        home.run(
            &format!("review cup.pdn --output cup.pdn --force {flags}"),
            "",
        )
        .assert_fails(1, "would lose the games");
    }
    assert_eq!(home.read("cup.pdn"), before);
}

#[test]
fn control_c_keeps_the_games_that_are_done() {
    let home = Home::new();
    let long = format!(
        "[Rules \"casual\"][FEN \"B:WK29-32:BK1-4\"] {}*\n\n",
        "1-5 32-28 5-1 28-32 ".repeat(250)
    );
    home.write("many.pdn", format!("{SLIP} *\n\n{}", long.repeat(100)));
    let mut child = home
        .command("review many.pdn --output done.pdn")
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("Game 1"));
    std::process::Command::new("kill")
        .args(["-INT", &child.id().to_string()])
        .status()
        .unwrap();
    assert!(lines.filter(|line| line.starts_with("  Mistakes")).count() > 0);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let done = home.read("done.pdn");
    assert!(done.contains("18-14??") && done.matches("[FEN").count() < 101);
}
