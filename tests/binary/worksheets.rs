//! `export --sheet`.

use crate::support::Home;

/// The diagrams on each page, and the answers.
fn sheet(home: &Home, arguments: &str) -> (Vec<usize>, String, String) {
    home.run(
        &format!("export {arguments} --output sheet.html --force"),
        "",
    )
    .assert_prints("");
    let html = home.read("sheet.html");
    let (pages, answers) = html.split_once("<section class=\"answers\">").unwrap();
    let counts = pages
        .split("<section class=\"page\">")
        .skip(1)
        .map(|page| page.matches("<figure>").count());
    (counts.collect(), pages.to_owned(), answers.to_owned())
}

#[test]
fn a_sheet_has_the_chosen_problems_and_keeps_their_answers_apart() {
    let home = Home::with_tables();
    let (counts, pages, answers) = sheet(&home, "problems.pdn --number 3,1-2 --sheet 2");
    assert_eq!(counts, [2, 1]);
    let numbers: Vec<_> = pages
        .split("<figcaption><b>")
        .skip(1)
        .map(|rest| &rest[..2])
        .collect();
    assert_eq!(numbers, ["3.", "1.", "2."]);
    assert!(pages.contains("White to move") && pages.contains("Red to move"));
    for spoiler in ["secret", "wins", "Exchange", "Hold it", "e3-f4"] {
        assert!(!pages.contains(spoiler), "{spoiler}");
    }
    assert!(
        [
            "A draw.",
            "Red wins.",
            "e3-f4,",
            "e5xg3,",
            "f2xh4.",
            "computer's line",
            "and so on."
        ]
        .iter()
        .all(|words| answers.contains(words)),
        "{answers}"
    );
}

#[test]
fn the_built_in_puzzles_make_a_sheet_with_no_file() {
    let home = Home::new();
    for rules in ["casual", "international", "russian"] {
        assert_eq!(
            sheet(&home, &format!("--built-in --rules {rules}")).0,
            [6, 6]
        );
    }
    let (counts, _, answers) = sheet(
        &home,
        "--built-in --theme two-for-one --rating 600-900 --number 1-9 --sheet 4",
    );
    assert_eq!(counts, [4, 4, 1]);
    let ratings: Vec<u32> = answers
        .split("two for one, rated ")
        .skip(1)
        .map(|rest| rest.split_once(')').unwrap().0.parse().unwrap())
        .collect();
    assert!(
        ratings.len() == 9 && ratings.iter().all(|rating| (600..=900).contains(rating)),
        "{ratings:?}"
    );
}

#[test]
fn a_sheet_that_cannot_be_made_names_the_cause_and_writes_nothing() {
    let home = Home::new();
    for (arguments, status, cause) in [
        ("problems.pdn --number 2-4 --sheet 6", 1, "4"),
        ("problems.pdn --number 3-1 --sheet 6", 2, "--number"),
        (
            "problems.pdn --number 1-9999 --sheet 6",
            2,
            "600 problems at most",
        ),
        ("--built-in --theme fork", 1, "trap"),
        ("--built-in --rating 1-2", 1, "start at 500"),
        ("--built-in --rules pool", 2, "built-in puzzles are for"),
    ] {
        home.run(&format!("export {arguments} --output no.html"), "")
            .assert_fails(status, cause);
    }
    assert!(!home.path("no.html").exists());
}
