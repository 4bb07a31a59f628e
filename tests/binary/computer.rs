//! The computer opponent, and the tools that search.

use crate::support::{Home, Terminal};

/// 10-15 forces 19x10, and 6x15x22 then takes both of White's men.
const SHOT: &str = "B:W18,19:B1,6,10,11";
/// 27-23 wins by a sacrifice that a quiet move follows.
const QUIET_SHOT: &str = "W:W22,24,27,32:B7,10,15,20";

#[test]
fn the_players_board_is_drawn_before_the_computer_replies() {
    let output = Home::new().run("--computer --seed 1", "a3 b4").stdout;
    let turns: Vec<_> = output
        .lines()
        .filter(|line| line.contains(" to move") || line.contains(" plays "))
        .map(|line| &line[..11])
        .collect();
    assert_eq!(
        turns,
        ["Red to move", "Black to mo", "Black plays", "Red to move"]
    );
    assert!(
        Home::new()
            .run("--quiet --computer red", "")
            .stdout
            .starts_with("Red plays ")
    );
}

#[test]
fn a_seed_repeats_a_game_and_games_without_one_vary() {
    let home = Home::new();
    let game = |flags: &str| {
        home.run(&format!("--quiet --computer both --level 3 {flags}"), "")
            .stdout
    };
    let seeded = game("--seed 5");
    assert!(seeded.lines().last().unwrap().starts_with("Game over: "));
    assert_eq!(game("--seed 5"), seeded);
    assert_ne!(game("--seed 6"), seeded);
    assert_ne!(game(""), game(""));
}

#[test]
fn two_computers_draw_under_casual_rules_too() {
    assert!(
        Home::new()
            .last_answer("--computer both --level 9 --fen B:WK32:BK1", "")
            .starts_with("Game over: draw (")
    );
}

#[test]
fn undo_goes_back_to_the_players_own_turn() {
    let home = Home::new();
    assert_eq!(
        home.last_answer("--computer", "a3 b4\nundo\nhistory"),
        "No moves yet"
    );
    assert_eq!(
        home.last_answer("--computer red", "undo"),
        "*** Nothing to undo"
    );
    assert_eq!(
        home.last_answer("--computer --seed 1", "a3 b4\nundo\nredo\nfen"),
        home.last_answer("--computer --seed 1", "hint\na3 b4\nfen")
    );
}

#[test]
fn the_computer_agrees_to_a_draw_only_when_it_is_not_ahead() {
    let home = Home::new();
    assert_eq!(
        home.last_answer("--computer", "draw"),
        "Game over: draw (agreed)"
    );
    assert_eq!(
        home.last_answer("--computer --fen B:W21-32:B1-9", "draw"),
        "*** Draw declined"
    );
    assert_eq!(
        home.last_answer("--computer --fen B:W24-32:B1-12", "draw"),
        "Game over: draw (agreed)"
    );
}

#[test]
fn hint_and_analyze_find_a_shot_by_search_alone() {
    let home = Home::new();
    assert_eq!(
        home.last_answer(
            &format!("--no-endgames --notation numeric --fen {SHOT}"),
            "hint"
        ),
        "Hint: 10-15"
    );
    let output = home
        .run(
            &format!("analyze --no-endgames --depth 8 --threads 2 --notation numeric --fen {SHOT}"),
            "",
        )
        .stdout;
    assert!(
        output.starts_with("depth  1  score")
            && output.contains("score  win 3")
            && output.ends_with("Best move: 10-15\n"),
        "{output}"
    );
    let json: serde_json::Value = serde_json::from_str(
        &home
            .run(
                &format!("analyze --json --no-endgames --depth 4 --fen {SHOT}"),
                "",
            )
            .stdout,
    )
    .unwrap();
    assert_eq!(
        (
            json["best"].as_str(),
            json["proven"].as_str(),
            json["depths"].as_array().map(Vec::len)
        ),
        (Some("e3 d4"), Some("win 3"), Some(4))
    );
    home.run("analyze --no-endgames --fen W:W:B18", "")
        .assert_prints("Game over: Red wins (White has no pieces left)\n");
    assert!(!home.path(".cache").exists());
}

#[test]
fn bench_counts_the_same_nodes_every_time() {
    let nodes = || {
        Home::new()
            .run("bench", "")
            .stdout
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    let count = nodes();
    assert_eq!(nodes(), count);
    assert!(
        include_str!("../../docs/measurements.md").contains(&count),
        "the search has changed: measure again, and note {count}"
    );
}

#[test]
fn the_upper_levels_play_the_first_shot_of_a_beginners_book() {
    let home = Home::with_tables();
    for level in 7..=9 {
        let flags = format!("--quiet --computer second --level {level} --seed 1 --rules standard");
        let output = home
            .run(
                &format!("{flags} --notation numeric --fen {QUIET_SHOT}"),
                "",
            )
            .stdout;
        assert!(
            output.starts_with("White plays 27-23\n"),
            "{level}: {output}"
        );
    }
}

#[test]
fn the_hash_tables_size_is_heeded_within_its_limits() {
    let home = Home::new();
    let nodes = |megabytes: u32| {
        let run = home.run(
            &format!("analyze --json --no-endgames --depth 21 --hash {megabytes}"),
            "",
        );
        serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()["nodes"]
            .as_u64()
            .unwrap()
    };
    assert_ne!(nodes(1), nodes(64));
    for size in ["0", "65537"] {
        home.run(&format!("analyze --hash {size}"), "")
            .assert_fails(2, "1..=65536");
    }
}

#[test]
fn the_coachs_warning_stays_in_sight_at_a_terminal() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "--computer --coach --fen B:WK28:BK19,K4");
    terminal
        .wait_for(">")
        .send("c5 b6\r")
        .wait_for("Red to move\nCoach: c5 b6 loses a king");
}
