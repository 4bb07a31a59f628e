//! Setting up a board, a book's problems, and puzzles.

use crate::full_screen::{click, place};
use crate::support::{Home, Terminal};

const BOOK: &str = "practice problems.pdn --quiet --notation numeric";
/// White's `18-15` wins two men for one, and nothing else wins.
const SHOT: &str = "W:W18,23,27,32:B2,7,9,11";

#[test]
fn a_board_is_set_up_by_typing_and_an_impossible_one_is_explained() {
    let home = Home::new();
    home.assert_transcript(
        "",
        "> setup\n[OK]\n> red a1 c3, king 15\n[OK]\n> done\n*** Black has no pieces\n> black a2\n*** a2 is a light square\n> black c1\n*** A man on c1 would have been crowned\n\
         > d6\n*** Say whose piece goes on d6\n> new\n*** A board is being set up\n> black k2 d6 clear a1\n[OK]\n> black to move\n[OK]\n> done\n[OK]\n> fen\nW:WK2,23:B11,K15\n\
         > setup\n[OK]\n> clear\n[OK]\n> cancel\n[OK]\nStart of the game\n> fen\nW:WK2,23:B11,K15\n> setup start red d4 done\n*** Red has 13 pieces, and starts with only 12\n",
    );
    home.assert_transcript(
        "--game chess",
        "> setup white ke1 ra1 black e7 done\n*** Impossible board: Black has 0 kings, not one\n> setup white ke1 ra1 black king e8 done\n[OK]\n> fen\n4k3/8/8/8/8/8/8/R3K3 w Q - 0 1\n",
    );
}

#[test]
fn a_board_is_set_up_by_clicking() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "--tui");
    terminal
        .click_on("Tab Menu")
        .click_on("Study")
        .click_on("Set up a board")
        .wait_for("Black king");
    click(&mut terminal, "a1 c3 e3 c3");
    let e3 = place(&mut terminal, "e3");
    terminal.click_with(2, e3).click_on("Black king");
    click(&mut terminal, "h8");
    terminal
        .click_on("Other side")
        .wait_for("with Black to move")
        .click_on("Done")
        .wait_for("Moves: casual")
        .send("fen\r")
        .wait_for("W:WK29:B4");
}

#[test]
fn a_problem_hides_its_answer_refuses_a_wrong_move_and_follows_the_book() {
    let home = Home::with_tables();
    let peeked = home
        .run(BOOK, "history\nnext\ntag\ncomment\nlines\nsave peek.pdn")
        .stdout
        + &home.read("peek.pdn");
    assert!(
        peeked.starts_with("Problem 1 of 3, Exchange: you are Red.")
            && !["1-0", "10-14", "secret", "wins"]
                .iter()
                .any(|leak| peeked.contains(leak)),
        "{peeked}"
    );
    let solved = home.run(BOOK, "10-14\n6x13\nnext").stdout;
    assert!(
        solved.contains("[OK]\nWhite plays 18x9\n> 6x13\n[OK]\nSolved! Red wins: 10-14 18x9 6x13.")
            && solved.contains("> next\nProblem 2 of 3: you"),
        "{solved}"
    );
    let held = home
        .run(&format!("{BOOK} --number 2"), "10-14\nsolution")
        .stdout;
    assert!(
        held.contains("> 10-14\n[OK]\nWhite plays")
            && held.contains("Red wins. The book gives no moves.")
            && held.contains("wins in"),
        "{held}"
    );
    home.write("draw.pdn", "[FEN \"B:WK13:BK5\"] 1/2-1/2");
    assert_eq!(
        home.last_answer("", "practice draw.pdn\ng3 h2"),
        "*** Illegal move"
    );
    assert_eq!(
        home.last_answer("", "practice draw.pdn\nh2 g3"),
        "*** That is not the solution"
    );
}

#[test]
fn the_place_in_a_book_is_remembered_and_a_damaged_notebook_is_left_alone() {
    let home = Home::with_tables();
    let first_line = |input| home.run(BOOK, input).stdout.split_at(14).0.to_owned();
    assert_eq!(
        ["skip", "skip", "skip", ""].map(first_line),
        [
            "Problem 1 of 3",
            "Problem 2 of 3",
            "Problem 3 of 3",
            "Problem 1 of 3"
        ]
    );
    home.write(".local/share/checkers/practice.json", "{ oops");
    home.run(BOOK, "skip").assert_fails(0, "is not remembered");
    assert_eq!(home.read(".local/share/checkers/practice.json"), "{ oops");
    home.run("practice none.pdn", "")
        .assert_fails(1, "Cannot read none.pdn");
    home.run("practice fifth", "").assert_fails(2, "two-kings");
}

#[test]
fn a_missed_win_becomes_a_puzzle_which_comes_back_until_it_is_solved() {
    let home = Home::with_tables();
    let puzzles = |input| home.run("puzzles --quiet --notation numeric", input).stdout;
    assert!(puzzles("").starts_with("Puzzle "));
    home.run(
        &format!("--autosave --notation numeric --fen {SHOT}"),
        "32-28\nresign",
    );
    let failed = puzzles("fen\n32-28\nsolution");
    assert!(
        failed.starts_with("From your game of ")
            && failed.contains(&format!("{SHOT}\n> 32-28\n*** That is not the solution")),
        "{failed}"
    );
    let solved = puzzles("18-15\n23x5\nnext");
    assert!(
        solved.contains("[OK]\nRed plays 11x18\n> 23x5\n[OK]\nSolved! Black wins")
            && solved.contains("> next\nPuzzle "),
        "{solved}"
    );
    assert!(puzzles("").starts_with("Puzzle "));
    assert!(
        home.last_answer("--rules pool", "puzzles")
            .starts_with("That is all for now: 1 puzzle will come back.")
    );
}

#[test]
fn an_archives_shots_become_puzzles_and_a_file_of_problems() {
    let home = Home::with_tables();
    home.write(
        "shots.pdn",
        home.read("club.pdn") + &format!("\n[Event \"Blitz\"]\n[FEN \"{SHOT}\"]\n*"),
    );
    assert!(home.run("puzzles shots.pdn --quiet", "fen").stdout.contains(&format!("From Blitz, move 1: you are White.\nFind the best play, or type solution or skip.\n> fen\n{SHOT}")));
    home.run("puzzles shots.pdn --output out.pdn", "")
        .assert_fails(0, "1 puzzle from 5 games, 1 passed over");
    assert!(home.moves_in("out.pdn").starts_with("1... 18-15"));
}

#[test]
fn a_notebook_of_version_one_opens() {
    let home = Home::new();
    std::fs::create_dir_all(home.path(".local/share/checkers")).unwrap();
    home.write(
        ".local/share/checkers/practice.json",
        home.read("practice-v1.json"),
    );
    assert!(
        home.run("puzzles --quiet", "fen")
            .stdout
            .ends_with(&format!("{SHOT}\n"))
    );
}

#[test]
fn a_wrong_number_keeps_the_place_and_a_book_of_puzzles_never_loses_a_file() {
    let home = Home::with_tables();
    let last = home
        .run(
            "--quiet",
            "practice problems.pdn 3\npractice problems.pdn 40\npractice problems.pdn",
        )
        .stdout;
    assert_eq!(last.matches("Problem 3 of 3").count(), 2, "{last}");
    let lesson = home.read("lesson.pdn");
    home.run("puzzles lesson.pdn --output lesson.pdn --force", "")
        .assert_fails(0, "0 puzzles");
    assert_eq!(home.read("lesson.pdn"), lesson);
    home.write("shot.pdn", format!("[FEN \"{SHOT}\"] *"));
    home.run("puzzles shot.pdn --output shot.pdn --force", "")
        .assert_fails(0, "the old file is kept as");
}

#[test]
fn a_puzzle_that_was_solved_with_help_comes_back_but_not_at_once() {
    let home = Home::with_tables();
    home.write("shot.pdn", "*");
    home.run("puzzles shot.pdn", "");
    home.write("shot.pdn", format!("[FEN \"{SHOT}\"] *"));
    assert_eq!(
        home.last_answer(
            "--notation numeric",
            "puzzles shot.pdn\nhint\n18-15\n23x5\nnext"
        ),
        "That is all for now: 1 puzzle will come back."
    );
}

#[test]
fn a_stated_win_that_the_tables_disprove_is_said_to_be_a_draw() {
    let home = Home::new();
    // A king in each double corner.
    home.write(
        "problems.pdn",
        "[Result \"1-0\"]\n[FEN \"B:WK32:BK1\"]\n1-0\n",
    );
    let output = home.run(BOOK, "1-5\n").stdout;
    assert!(
        output.contains("best play gives you a draw (proven), not the book's result."),
        "{output}"
    );
}

#[test]
fn skipping_the_last_problem_forgets_none_that_were_solved() {
    let home = Home::with_tables();
    let shown = home
        .run(
            "practice problems.pdn --quiet --notation numeric",
            "10-14\n6x13\nskip\nskip\nskip",
        )
        .stdout;
    assert!(
        shown.contains("Solved!") && shown.ends_with("those that you left.\n"),
        "{shown}"
    );
    assert!(home.run(BOOK, "").stdout.starts_with("Problem 2 of 3"));
}

#[test]
fn a_books_side_line_is_followed_once_the_solver_enters_it() {
    let home = Home::new();
    home.write(
        "two.pdn",
        "[Result \"1-0\"]\n[FEN \"B:WK1:BK9,K15\"]\n1. 9-5 (1. 15-11 1-5 2. 9-14 5-1) 1-6 1-0\n",
    );
    let shown = home
        .run("practice two.pdn --quiet --notation numeric", "15-11\n9-14")
        .stdout;
    assert!(
        shown.contains("plays 1-5\n") && shown.contains("plays 5-1\nSolved!"),
        "{shown}"
    );
}
