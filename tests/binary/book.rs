//! The opening book.

use std::collections::BTreeSet;

use crate::support::{Dialogue, Home, Terminal, event};

const STANDARD: &str = "--rules standard --notation numeric";

fn book_moves(home: &Home, flags: &str) -> Vec<(String, f64)> {
    let shown = home
        .run(&format!("explore --book --notation numeric {flags}"), "")
        .stdout;
    let entry = |line: &str| {
        line.split_once('\t')
            .map(|(played, score)| (played.to_owned(), score.parse().unwrap()))
    };
    shown.lines().map(|line| entry(line).unwrap()).collect()
}

#[test]
fn the_books_moves_come_best_first_with_scores_for_the_side_that_plays_them() {
    let home = Home::new();
    let first = book_moves(&home, "");
    assert!(
        first.len() == 7 && first.is_sorted_by(|one, next| one.1 >= next.1),
        "{first:?}"
    );
    // The game is a proven draw, and 9-13 is by long experience the weakest start.
    assert!(first[0].1.abs() < 0.2 && first[6].0 == "9-13", "{first:?}");
    // After 9-14 21-17, Red wins a man.
    let jump = book_moves(&home, "--fen B:W17,22-32:B1-8,10-12,14");
    assert!(
        jump.len() == 1 && jump[0].0 == "14x21" && jump[0].1 > 0.3,
        "{jump:?}"
    );
    home.run("explore --book --fen B:WK32:BK1", "")
        .assert_fails(0, "has no move on this board");
    home.run("explore --book --rules russian", "")
        .assert_fails(2, "English checkers only");
    home.run("explore --book club.pdn", "")
        .assert_fails(2, "--book");
}

#[test]
fn explore_shows_the_book_alone_or_beside_an_archive() {
    let home = Home::new();
    let first = book_moves(&home, "");
    let explored = |flags: &str, before: &str| {
        let shown = home
            .run(&format!("--quiet {flags}"), format!("{before}explore"))
            .stdout;
        shown.split_once("> explore\n").unwrap().1.to_owned()
    };
    let lines: Vec<_> = first
        .iter()
        .map(|(played, score)| format!("{played:<9} book {score:+.2}"))
        .collect();
    assert_eq!(explored("--notation numeric", ""), lines.join("\n") + "\n");
    let beside = explored(STANDARD, "study club.pdn 1\n");
    assert!(
        beside.starts_with("11-15     3 games: 1 won, 1 drawn, 1 lost; book ")
            && beside.lines().count() == 7,
        "{beside}"
    );
    assert!(
        home.last_answer("--fen B:WK32:BK1", "explore")
            .starts_with("The opening book has no move")
    );
    for flags in ["--no-book", "--rules russian", "--game chess"] {
        assert!(
            home.last_answer(flags, "explore").starts_with("*** "),
            "{flags}"
        );
    }
    let mut bot = Dialogue::open(&home, "--json --notation numeric");
    bot.object();
    let best = &event(&bot.ask_for_object("explore"), "explore")["moves"][0];
    assert!(
        best["move"] == first[0].0 && best["book"] == first[0].1 && best["games"] == 0,
        "{best}"
    );

    Terminal::open(&home, "--tui --notation numeric")
        .wait_for("Red to move")
        .send("explore\r")
        .wait_for("Opening book")
        .click_on(&format!("{} ", first[1].0))
        .wait_for("Black to move");
}

#[test]
fn the_hint_is_the_best_move_and_the_top_levels_vary_among_equals_by_their_seed() {
    let home = Home::with_tables();
    let first = book_moves(&home, "");
    assert_eq!(
        home.last_answer(STANDARD, "hint"),
        format!("Hint: {}", first[0].0)
    );
    let reply = |first: &str, flags: &str| {
        let shown = home.last_answer(&format!("{STANDARD} --no-endgames {flags}"), first);
        shown.rsplit(' ').next().unwrap().to_owned()
    };
    let mut most_replies = 0;
    for (opening, _) in &first[..4] {
        let fen = home.last_answer(STANDARD, &format!("{opening}\nfen"));
        let known = book_moves(&home, &format!("--fen {fen}"));
        let replies = |level| {
            [1, 2, 3, 4, 5, 6].map(|seed| reply(opening, &format!("--level {level} --seed {seed}")))
        };
        let played = replies(9);
        assert_eq!(played, replies(10));
        let is_best = |played: &String| {
            known
                .iter()
                .any(|(other, score)| other == played && known[0].1 - score < 0.065)
        };
        assert!(played.iter().all(is_best), "{played:?}");
        most_replies = most_replies.max(BTreeSet::from(played).len());
    }
    assert!(most_replies > 1);
    // Only a search could take ten minutes.
    reply("11-15", "--time 600000");
    Terminal::open(
        &home,
        &format!("{STANDARD} --tui --computer first --time 600000 --no-book"),
    )
    .wait_for("Thinking");
}

#[test]
fn hub_and_match_use_the_book_only_if_asked() {
    let home = Home::new();
    let searches = |flags: &str, setting: &str, go: &str| {
        let input = format!("{setting}\ninit\npos start\nlevel depth=3\ngo {go}\n");
        let answer = home
            .run(&format!("hub --no-endgames {flags}"), input)
            .stdout;
        assert!(answer.contains("done move="), "{answer}");
        !answer.contains("nodes=0 ")
    };
    assert!(
        searches("", "", "think")
            && searches("--book", "", "analyze")
            && searches("--book", "set-param name=book value=false", "think")
    );
    assert!(
        !searches("--book", "", "think")
            && !searches("", "set-param name=book value=true", "think")
    );

    let games = |flags: &str| {
        home.run(
            &format!("match 9 1 --openings 1 --no-endgames --output games.pdn --force {flags}"),
            "",
        );
        home.read("games.pdn")
    };
    assert_eq!(games(""), games("--no-book"));
    assert_ne!(games(""), games("--book"));
}
