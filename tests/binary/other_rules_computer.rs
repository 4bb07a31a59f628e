//! The computer in the draughts of other countries: its levels, its advice and Hub.

use crate::other_rules::RULE_SETS;
use crate::support::Home;

#[test]
fn a_higher_level_beats_the_lowest_under_every_rule_set() {
    for rules in RULE_SETS {
        let run = Home::new().run(
            &format!("match 7 1 --openings 1 --no-endgames --rules {rules}"),
            "",
        );
        assert!(
            run.stdout.contains("wins 2, draws 0, losses 0"),
            "{rules}: {run:?}"
        );
    }
}

#[test]
fn the_computer_wins_the_plain_endings_of_kings_before_their_counts_run_out() {
    for (rules, fen) in [
        ("international", "W:WK46,K47,K48,K49:BK3"),
        ("russian", "W:WKd4,Kb6,Kh8:BKa3"),
        ("pool", "W:WKh8,Kh2,Kh6:BKg1"),
        ("spanish", "W:WKh1,Kd3,Ke8:BKg8"),
        ("italian", "W:WK29,K30:BK4"),
    ] {
        let flags = format!("--rules {rules} --fen {fen} --computer both --level 9 --seed 1");
        let clock = if rules == "pool" { " --clock 30+0" } else { "" };
        let game = Home::new()
            .run(&format!("{flags}{clock} --quiet"), "")
            .stdout;
        assert!(game.contains("Game over: White wins"), "{rules}: {game}");
    }
}

#[test]
fn hints_and_the_coach_see_a_two_for_one_shot() {
    let home = Home::new();
    let flags = "--rules international --no-endgames --fen W:W28,29,32,37:B4,5,18,19";
    // 19x28 is forced, and 32x12 takes two.
    assert_eq!(home.last_answer(flags, "hint"), "Hint: 28-23");
    let warned = home
        .run(&format!("--quiet --coach {flags}"), "29-24")
        .stdout;
    assert!(
        warned.contains("loses a man") && warned.contains("Better: 28-23"),
        "{warned}"
    );
}

#[test]
fn hub_speaks_as_scan_does_and_numbers_russian_as_pydraughts_does() {
    let home = Home::new();
    let best = |lines: &str| {
        let answers = home
            .run("hub --no-endgames", format!("{lines}\ngo think\n"))
            .stdout;
        answers.lines().last().unwrap().to_owned()
    };
    let start = format!(
        "pos pos=W{}{}{}",
        "b".repeat(20),
        "e".repeat(10),
        "w".repeat(20)
    );
    assert!(best(&format!("{start} moves=\"32-28 19-23\"")).starts_with("done move=28x19x23"));
    let russian = "set-param name=variant value=russian\npos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";
    assert!(best(&format!("{russian} moves=\"10-14 23-19\"")).starts_with("done move=14x23x19"));
}

#[test]
fn a_win_that_comes_after_an_endings_count_has_run_out_is_no_win() {
    let analysis = |fen: &str, moves: &str| {
        let flags = format!("--rules international --quiet --fen {fen}");
        Home::new()
            .run(&flags, format!("{moves}\nanalyze 1"))
            .stdout
    };
    let fresh = analysis("W:WK45,23:BK6", "");
    assert!(fresh.contains("wins in 3"), "{fresh}");
    let late = analysis("W:WK45,40:BK11", "play 40-34 11-17 34-29 17-11 29-23 11-6");
    assert!(late.contains("draws") && !late.contains("wins"), "{late}");
}

#[test]
fn stats_keep_each_countrys_games_apart() {
    let answer = Home::new().last_answer("--rules international --level 1", "32-28\nresign\nstats");
    assert_eq!(
        answer,
        "Level 1, international draughts: 0 won, 0 drawn, 1 lost"
    );
}
