//! Taking moves back loses nothing that came from a file.

use crate::support::Home;

const LESSON: &str =
    "{Start.} 1. 11-15 23-19 {Safe.} 2. 8-11! (2. 9-14 {Also.}) 2... 22-17 {End.} *";

fn lesson() -> Home {
    let home = Home::new();
    home.write(
        "lesson.pdn",
        format!("[Result \"1-0\"]\n[Level \"Masters\"]\n[Computer \"Chinook\"]\n{LESSON}"),
    );
    home
}

#[test]
fn what_is_saved_after_each_way_of_going_back() {
    for (script, moves, result) in [
        ("undo 2\n8-11\n22-17", LESSON, "1-0"),
        ("undo 3\n23-19\nredo all", LESSON, "1-0"),
        ("undo all", LESSON, "1-0"),
        ("undo all\n9-13\nundo", LESSON, "1-0"),
        ("undo 2\n12-16\nundo\n8-11\nredo", LESSON, "1-0"),
        ("4-8\n17-13\nundo 2", LESSON, "1-0"),
        (
            "undo 2",
            "{Start.} 1. 11-15 23-19 {Safe.} (1... 23-19 2. 8-11! (2. 9-14 {Also.}) 2... 22-17 {End.}) *",
            "*",
        ),
        (
            "4-8\nundo 3\n9-13",
            "{Start.} 1. 11-15 23-19 {Safe.} 2. 9-13 (2. 8-11! 22-17 {End.}) (2. 9-14 {Also.}) *",
            "*",
        ),
        (
            "undo 2\n9-14",
            "{Start.} 1. 11-15 23-19 {Safe.} 2. 9-14 {Also.} (2. 8-11! 22-17 {End.}) *",
            "*",
        ),
        (
            "undo\nresign",
            "{Start.} 1. 11-15 23-19 {Safe.} 2. 8-11! (2. 8-11 22-17 {End.}) (2. 9-14 {Also.}) *",
            "1-0",
        ),
    ] {
        let home = lesson();
        home.run(
            "--strict --notation numeric --load lesson.pdn",
            format!("{script}\nsave out.pdn"),
        )
        .assert_fails(0, "");
        assert_eq!(home.moves_in("out.pdn"), moves, "{script}");
        let tags = format!("[Result \"{result}\"]\n[Level \"Masters\"]\n[Computer \"Chinook\"]\n");
        assert!(home.read("out.pdn").contains(&tags), "{script}");
    }
}

#[test]
fn a_resume_keeps_the_moves_ahead_with_their_notes_and_the_users_tags() {
    for undo in ["undo 2", "undo all"] {
        let home = lesson();
        home.run("--load lesson.pdn", "save before.pdn");
        home.run("--autosave --load lesson.pdn", undo);
        home.run("--strict --resume", "redo all\nsave after.pdn")
            .assert_fails(0, "");
        assert_eq!(home.read("after.pdn"), home.read("before.pdn"));
    }
}

#[test]
fn a_players_own_take_backs_are_left_out_even_after_a_resume() {
    let home = Home::new();
    home.run("--autosave", "c3 d4\nf6 e5\nd4 f6\nundo\nsave first.pdn");
    home.run("--strict --resume", "redo\nundo 2\nb6 a5\nsave second.pdn")
        .assert_fails(0, "");
    assert_eq!(
        [home.moves_in("first.pdn"), home.moves_in("second.pdn")],
        ["1. 11-15 22-18 *", "1. 11-15 24-20 *"]
    );
}

#[test]
fn moves_that_a_save_kept_can_be_made_again_after_a_load() {
    let home = lesson();
    home.run("--load lesson.pdn", "undo 2\nsave part.pdn");
    home.run(
        "--strict --notation numeric --load part.pdn",
        "8-11\nredo\nsave out.pdn",
    )
    .assert_fails(0, "");
    assert_eq!(home.moves_in("out.pdn"), LESSON);
}
