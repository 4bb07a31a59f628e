//! The endgame tables of other countries' draughts.

use std::fs;

use crate::support::{Home, Terminal};

/// Three kings with the long diagonal against one.
const HUNT: &str = "--rules russian --fen W:WKd4,Kc1,Kh4:BKb8";
fn tables(home: &Home) -> Vec<String> {
    let files = fs::read_dir(home.path("tables")).into_iter().flatten();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut tables: Vec<_> = names.filter(|name| name != "lock").collect();
    tables.sort();
    tables
}

#[test]
fn every_task_takes_any_rules() {
    let home = Home::new();
    for (rules, boards) in [("czech", 199_520), ("international", 815_145)] {
        let built = home.run(&format!("endgames build --pieces 3 --rules {rules}"), "");
        assert!(built.stdout.contains("9 tables ready"), "{}", built.stdout);
        home.run(&format!("endgames verify --pieces 3 --rules {rules}"), "")
            .assert_prints(&format!(
                "All {boards} entries agree with their successors.\n"
            ));
    }
    // A king in a corner of the long diagonal must step onto it, and be taken by one that holds it.
    let probed = home.run(
        "endgames probe --rules international",
        "W:WK5:BK46\nW:WK1:BK50\nW:W31-50:B1-20\nW:W51:B1",
    );
    assert_eq!(probed.stdout, "loss 2\ndraw\nunknown\nerror\n");
    home.run("endgames build --pieces 6 --rules pool", "")
        .assert_fails(2, "pool rules have tables of up to 5 pieces");
}

#[test]
fn a_won_hunt_is_won_at_any_level_and_on_little_time() {
    let home = Home::new();
    for flags in ["--level 2", "--level 10", "--level 10 --time 200"] {
        let played = home
            .run(
                &format!("{HUNT} --computer both --quiet --endgames-dir tables {flags}"),
                "",
            )
            .stdout;
        assert!(played.contains("White wins"), "{flags}: {played}");
    }
    let kings = ["0m1k-0m1k", "0m2k-0m1k", "0m3k-0m1k"];
    assert_eq!(
        tables(&home),
        kings.map(|name| format!("russian-{name}.table"))
    );
}

#[test]
fn a_win_that_a_count_cuts_short_is_a_draw_to_all_but_probe() {
    let home = Home::new();
    // Of the 15 moves that three kings have, these use up ten.
    let wasted = "d4-g7 b8-c7 c1-a3 c7-b8 g7-a1 b8-a7 a3-e7 a7-b8 a1-h8 b8-h2 h8-c3 h2-g1 h4-g3 g1-a7 e7-g5 a7-g1 g3-f4 g1-b6 c3-e5 b6-f2".replace(' ', "\n");
    let shown = home
        .run(
            &format!("{HUNT} --quiet"),
            format!("{wasted}\nanalyze\nfen"),
        )
        .stdout;
    assert!(
        shown.contains("draws") && !shown.contains("wins"),
        "{shown}"
    );
    let probed = home
        .run(
            "endgames probe --rules russian",
            shown.lines().last().unwrap(),
        )
        .stdout;
    let plies: u8 = probed.trim().strip_prefix("win ").unwrap().parse().unwrap();
    assert!(plies > 10, "{probed}");
}

#[test]
fn the_coach_proves_that_a_king_was_thrown_away() {
    let coached = Home::new()
        .run(&format!("{HUNT} --quiet --coach"), "d4 a7")
        .stdout;
    assert!(
        coached.contains("turns a win into a draw (proven)"),
        "{coached}"
    );
}

#[test]
fn practice_has_the_endings_of_the_rules_in_every_view() {
    let home = Home::new();
    let task = "Three kings with the long diagonal against one: you are White, and can win in";
    for flags in ["--quiet", "--screen-reader"] {
        let posed = home
            .run(
                &format!("--rules russian {flags}"),
                "practice long-diagonal",
            )
            .stdout;
        assert!(posed.contains(task), "{posed}");
    }
    let json = home
        .run("--rules russian --json", "practice long-diagonal")
        .stdout;
    assert!(json.contains(task), "{json}");
    let mut terminal = Terminal::open(&home, "practice long-diagonal --rules brazilian --tui");
    terminal.wait_for("long diagonal");
    home.run("practice first --rules international", "")
        .assert_fails(2, "international rules have no such ending; choose easy, medium, hard, trap or four-kings");
    let unbuilt = home
        .run("--rules international --quiet", "practice four-kings")
        .stdout;
    assert!(
        unbuilt.contains("endgames build --pieces 5 --rules international"),
        "{unbuilt}"
    );
}

#[test]
fn a_wait_for_the_tables_has_a_bar_and_can_be_stopped_but_a_timed_move_does_not_wait() {
    let home = Home::new();
    // While this lock is held, no table can be built.
    fs::create_dir(home.path("tables")).unwrap();
    let lock = fs::File::create(home.path("tables/lock")).unwrap();
    lock.lock().unwrap();
    let game = "--rules international --fen W:WK47,K48:BK3 --endgames-dir tables";
    let timed = home
        .run(
            &format!("{game} --computer white --level 10 --time 50 --quiet"),
            "fen",
        )
        .stdout;
    assert!(timed.contains("B:W"), "{timed}");
    // A file that proves faulty is no reason to wait either.
    home.write("tables/international-0m2k-0m1k.table", "");
    let timed = home
        .run(
            &format!("{game} --computer white --level 10 --time 50 --quiet"),
            "fen",
        )
        .stdout;
    assert!(timed.contains("B:W"), "{timed}");
    fs::remove_file(home.path("tables/international-0m2k-0m1k.table")).unwrap();
    for (view, words) in [
        ("--prompt", "Building the endgame tables ["),
        ("--tui", "Building the endgame tables ["),
        (
            "--screen-reader",
            "Building the endgame tables. This is done only once.",
        ),
    ] {
        let mut terminal = Terminal::open(&home, &format!("{game} {view}"));
        terminal
            .wait_for("White")
            .send("hint\r")
            .wait_for(words)
            .send("\x03")
            .wait_for("Hint");
    }
    assert!(tables(&home).is_empty());
    let mut terminal = Terminal::open(&home, game);
    terminal
        .wait_for("White")
        .send("analyze\r")
        .wait_for("Building");
    drop(lock);
    terminal.wait_for("draws");
}

#[test]
fn a_build_that_would_not_fit_is_refused_before_it_begins() {
    let home = Home::new();
    let mut limited = std::process::Command::new("sh");
    limited.current_dir(home.path("")).args([
        "-c",
        "ulimit -v 3000000 || exit 9; exec \"$0\" endgames build --pieces 8 --dir tables",
        env!("CARGO_BIN_EXE_checkers"),
    ]);
    let run = limited.output().unwrap();
    // Not every system has that limit.
    if run.status.code() != Some(9) {
        let refusal = String::from_utf8_lossy(&run.stderr);
        assert!(refusal.starts_with("error: the build needs"), "{refusal}");
        assert!(tables(&home).is_empty());
    }
}
