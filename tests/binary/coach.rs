//! Review, the coach and practice.

use crate::support::Home;

/// Red's fourth move gives a man away for nothing.
const BLUNDER: &str = "1. 11-15 24-20 2. 15-19 23x16 3. 12x19 22-18 4. 19-23 26x19 *";

#[test]
fn a_review_charts_the_game_and_blames_the_blunder_but_no_forced_move() {
    let home = Home::with_tables();
    home.write("game.pdn", BLUNDER);
    let output = home
        .run(
            "review game.pdn --notation numeric --ascii --output marked.pdn",
            "",
        )
        .stdout;
    let mistakes: Vec<_> = output
        .lines()
        .filter(|line| line.starts_with("Move "))
        .collect();
    assert!(
        output.starts_with("  Red |")
            && output.contains(" even |--------\n")
            && output.contains("White |"),
        "{output}"
    );
    assert!(
        mistakes
            .iter()
            .any(|line| line.starts_with("Move 4, Red: 19-23 loses ")
                && line.contains("(estimate). Better: ")),
        "{output}"
    );
    assert!(!output.contains("23x16") && !output.contains("12x19"));
    assert!(home.read("marked.pdn").contains("4. 19-23??"));
    assert_eq!(
        home.run("replay marked.pdn", "").stdout,
        home.run("replay game.pdn", "").stdout
    );
    home.run("review game.pdn --output marked.pdn", "")
        .assert_fails(1, "already exists");
}

#[test]
fn a_proven_mistake_is_told_apart() {
    // Two kings beat one; one against one, with a double corner to hide in, is a draw.
    let output = Home::new()
        .run(
            "--quiet --coach --fen B:WK32:BK19,K4",
            "c5 b6\nundo\nc5 d6\nreview",
        )
        .stdout;
    assert!(
        output.contains("> c5 d6\n[OK]\n> review\n") && output.ends_with("No mistakes found.\n"),
        "{output}"
    );
    let output = Home::new()
        .run("--quiet --coach --fen B:WK28:BK19,K1", "c5 b6\nreview")
        .stdout;
    assert!(
        output.contains(
            "[OK]\nCoach: c5 b6 loses a king, and turns a win into a draw (proven). Better: "
        ),
        "{output}"
    );
    assert!(
        output.contains("Type undo to take it back.\n")
            && output.contains("Move 1, Red: c5 b6 loses a king")
    );
}

#[test]
fn first_position_is_won_in_its_published_length_by_following_hints() {
    let home = Home::with_tables();
    assert!(home.run("practice first", "").stdout.starts_with(
        "First Position: you are Black, and can win in 31 moves against a perfect defence.\n"
    ));
    let mut script = String::new();
    for _ in 0..31 {
        let hint = home
            .run("practice first --quiet", format!("{script}hint"))
            .stdout;
        assert!(
            !hint.contains("Coach") && !hint.contains("Game over"),
            "{hint}"
        );
        script.extend([hint.rsplit("Hint: ").next().unwrap()]);
    }
    assert!(
        home.run("practice first --quiet", script)
            .stdout
            .contains("Game over: Black wins")
    );
}

#[test]
fn a_random_ending_is_a_win_of_its_difficulty_that_can_slip_at_once() {
    let home = Home::with_tables();
    for (difficulty, plies) in [("easy", 5..=15), ("medium", 17..=39), ("hard", 41..=79)] {
        let practice = |script: &str| {
            home.run(
                &format!("practice --quiet --seed 2 --difficulty {difficulty}"),
                script,
            )
            .stdout
        };
        let verdict = home
            .run("endgames probe", practice("fen").lines().last().unwrap())
            .stdout;
        assert!(
            plies.contains(
                &verdict
                    .trim()
                    .strip_prefix("win ")
                    .unwrap()
                    .parse::<u8>()
                    .unwrap()
            )
        );
        let tries: Vec<_> = practice("moves")
            .lines()
            .skip(1)
            .map(|line| format!("{line}\nundo\n"))
            .collect();
        assert!(practice(&tries.concat()).contains("turns a win into a "));
    }
}
