//! The built-in puzzles, and the player's rating.

use serde_json::Value;

use crate::full_screen::click;
use crate::support::{Dialogue, Home, Run, Terminal, event};

const PROGRESS: &str = ".local/share/checkers/practice.json";

/// Follows the hints, which makes it a puzzle that was failed.
fn follow_hints(solver: &mut Dialogue) -> Value {
    loop {
        let hint = event(&solver.ask_for_object("hint"), "hint");
        let state = solver.ask_for_object(hint["move"].as_str().unwrap());
        assert_eq!(state["ok"], true);
        if !event(&state, "solved").is_null() {
            return state;
        }
    }
}

/// The solver's moves in a puzzle of the collection that `--output` wrote.
fn answer_in(collection: &str, title: &Value) -> Vec<String> {
    let text = collection
        .split_once(&format!("[Event {title}]"))
        .unwrap()
        .1;
    let words: Vec<_> = text
        .split("\n\n")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .collect();
    words
        .windows(2)
        .filter(|pair| pair[0].ends_with('.'))
        .map(|pair| pair[1].to_owned())
        .collect()
}

#[test]
fn the_collections_are_written_as_pdn_that_replays() {
    let home = Home::new();
    for (rules, count) in [("casual", 1500), ("international", 500), ("russian", 500)] {
        home.run(
            &format!("puzzles --built-in --rules {rules} --output all.pdn --force"),
            "",
        )
        .assert_fails(0, &format!("{count} puzzles"));
        home.run("replay all.pdn", "")
            .assert_fails(0, &format!("{count} games, 0 failed"));
        let text = home.read("all.pdn");
        assert_eq!(
            ["[Rating", "[Theme"].map(|tag| text.matches(tag).count()),
            [count; 2]
        );
        assert!(
            ["two for one", "breakthrough", "trap"]
                .iter()
                .all(|theme| text.contains(theme))
        );
    }
    home.run("puzzles --built-in --rules pool --output pool.pdn", "")
        .assert_fails(2, "built-in puzzles are for");
}

#[test]
fn a_puzzle_is_played_out_and_the_next_follows_the_rating() {
    let home = Home::with_tables();
    home.run("puzzles --built-in --output all.pdn", "");
    let collection = home.read("all.pdn");
    let mut solver = Dialogue::open(&home, "--json --notation numeric --seed 1");
    solver.object();
    let mut state = solver.ask_for_object("puzzles");
    let mut rating = 600;
    for _ in 0..8 {
        let posed = event(&state, "problem");
        assert!(
            (posed["rating"].as_i64().unwrap() - rating).abs() <= 100,
            "{posed} for {rating}"
        );
        assert_eq!(state["turn"], "red");
        for played in answer_in(&collection, &posed["title"]) {
            assert!(event(&state, "solved").is_null());
            state = solver.ask_for_object(&played);
        }
        let new = event(&state, "rating")["rating"].as_i64().unwrap();
        assert!(std::mem::replace(&mut rating, new) < new);
        state = solver.ask_for_object("next");
    }
    assert!(
        event(&follow_hints(&mut solver), "rating")["rating"]
            .as_i64()
            .unwrap()
            < rating
    );
    assert!(
        home.last_answer("", "stats")
            .ends_with("with 8 of 9 solved at the first try")
    );
}

#[test]
fn a_failed_puzzle_comes_back_and_is_then_due_from_the_start_of_the_next_day() {
    let home = Home::new();
    let first_in = |zone: &str, input: &str| {
        let run = Run::of(
            home.command("puzzles --json --notation numeric")
                .env("TZ", zone),
            input.as_bytes(),
        );
        let objects: Vec<Value> = run
            .stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        (event(&objects[0], "problem")["title"].clone(), objects)
    };
    // These two clocks are 24 hours apart, so the second is always in the next day.
    let (failed, objects) = first_in("<-11>11", "solution");
    let solution = event(&objects[1], "solution");
    let moves: Vec<_> = solution["moves"]
        .as_array()
        .unwrap()
        .iter()
        .step_by(2)
        .filter_map(Value::as_str)
        .collect();
    let (again, objects) = first_in("<-11>11", &moves.join("\n"));
    assert!(again == failed && !event(objects.last().unwrap(), "solved").is_null());
    assert_eq!(first_in("<+13>-13", "").0, failed);
    assert_ne!(first_in("<-23>23", "").0, failed);
}

#[test]
fn each_version_of_the_progress_file_opens_whole() {
    let home = Home::new();
    std::fs::create_dir_all(home.path(".local/share/checkers")).unwrap();
    let place = format!(
        "\"places\":{{{:?}:2}}",
        home.path("problems.pdn").canonicalize().unwrap()
    );
    home.write(
        PROGRESS,
        home.read("practice-v1.json")
            .replace("\"places\":{}", &place),
    );
    home.run("--quiet", "name Ada\nlearn\nc3 d4");
    assert!(
        home.run("practice problems.pdn --quiet", "")
            .stdout
            .starts_with("Problem 2 of 3")
    );
    assert!(
        home.run("puzzles --quiet", "")
            .stdout
            .starts_with("From your game of 2026.12.25")
    );
    assert!(
        home.run("puzzles --quiet --name Ada", "")
            .stdout
            .starts_with("Puzzle ")
    );

    home.write(PROGRESS, home.read("practice-v2.json"));
    assert!(
        home.run("learn --quiet --name Ada", "")
            .stdout
            .starts_with("Lesson 1, Moving, board 2 of 4")
    );
    assert!(
        home.run("puzzles --quiet --name Ada", "")
            .stdout
            .starts_with("Puzzle 7, ")
    );
    assert!(
        home.last_answer("", "stats Ada")
            .starts_with("Puzzles, checkers: rating 512, with 0 of 1")
    );
}

#[test]
fn deleting_a_solved_problem_from_a_book_skips_no_other() {
    let home = Home::new();
    let problems = [
        "B:W15,29:B11\"]\n11x18",
        "B:W18,29:B14\"]\n14x23",
        "B:W14,29:B10\"]\n10x17",
    ]
    .map(|rest| format!("[FEN \"{rest} 1-0\n\n"));
    home.write("book.pdn", problems.concat());
    home.run("practice book.pdn --notation numeric", "11x18");
    home.write("book.pdn", problems[1..].concat());
    assert_eq!(
        home.last_answer("", "practice book.pdn\nfen"),
        "B:W18,29:B14"
    );
    home.write(
        "book.pdn",
        [&problems[2], &problems[0], &problems[1]]
            .map(String::as_str)
            .concat(),
    );
    assert_eq!(
        home.last_answer("", "practice book.pdn\nfen"),
        "B:W18,29:B14"
    );
}

#[test]
fn a_puzzle_from_a_file_of_puzzles_says_once_where_it_is_from() {
    let home = Home::with_tables();
    home.write(
        "shot.pdn",
        "[Event \"Blitz\"]\n[FEN \"W:W18,23,27,32:B2,7,9,11\"] *",
    );
    home.run("puzzles shot.pdn --output out.pdn", "");
    assert!(
        home.run("puzzles out.pdn --quiet", "")
            .stdout
            .starts_with("From Blitz, move 1: you")
    );
}

#[test]
fn a_piece_that_was_moved_wrongly_with_the_mouse_goes_back() {
    let home = Home::with_tables();
    home.write(
        "shot.pdn",
        "[Result \"1-0\"]\n[FEN \"B:W13,15,22:B1,6,16\"]\n1. 6-9 13x6 2. 1x10x19 1-0",
    );
    let mut screen = Terminal::open(&home, "practice shot.pdn --tui");
    screen.wait_for("Problem 1 of 1");
    click(&mut screen, "g1 h2");
    screen.wait_for("That is not the solution");
    click(&mut screen, "f2 g3");
    screen.wait_for("plays h4 f2");
}
