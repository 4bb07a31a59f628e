//! Turning to another game, opponent or view without leaving the program.

use crate::support::{Home, Terminal};

#[test]
fn a_game_that_is_left_for_another_comes_back_even_in_a_script() {
    for way_out in [
        "chess",
        "checkers",
        "rules standard",
        "rematch",
        "practice two-kings",
    ] {
        for flags in ["", "--autosave"] {
            let answer = Home::new()
                .last_answer(flags, &format!("a3 b4\n{way_out}\nresume\nb6 a5\nhistory"));
            assert_eq!(answer, "1. a3 b4     b6 a5", "{way_out} {flags}");
        }
    }
}

#[test]
fn the_commands_choose_the_game_its_rules_and_the_opponent() {
    let home = Home::new();
    home.assert_transcript("", "> chess\n[OK]\n> e4\n[OK]\n> computer\n*** 'computer' is for checkers only\n> checkers\n[OK]\n> rules standard\n[OK]\n> resign\n[OK]\nGame over: White wins (Red resigned)\n");
    home.assert_transcript("--fen B:W29,15,16:B10,1", "> computer 7\n[OK]\n> level\nLevel 7\n> computer off\n[OK]\n> level\n*** The computer is not playing\n> computer 11\n*** Usage: computer [LEVEL]\n> tui\n*** The full screen needs a terminal that can draw one\n> quit\n");
    assert!(
        home.last_answer("", "computer red")
            .starts_with("Red plays")
    );
    for (flags, rule) in [
        ("", "may stop after any jump"),
        ("--rules standard", "must be finished"),
        ("--game chess", "checkmate"),
    ] {
        let rules = home.run(&format!("--quiet {flags}"), "rules").stdout;
        assert!(
            rules.contains(rule)
                && rules.lines().count() < 10
                && rules.lines().all(|line| line.len() <= 80),
            "{rules}"
        );
    }
}

#[test]
fn practice_ends_when_another_game_begins() {
    let home = Home::new();
    let run = home.run(
        "--quiet --level 2",
        "practice two-kings\nlevel\nrematch\nfen\ncheckers\nlevel\nresign",
    );
    assert!(run.stdout.contains("Two kings against one: you are Red, and can win in") && run.stdout.ends_with("Level 10\n> rematch\n[OK]\n> fen\nB:WK32:BK10,K11\n> checkers\n[OK]\n> level\nLevel 2\n> resign\n[OK]\nGame over: Black wins (Red resigned)\n"), "{run:?}");
    assert_eq!(
        home.last_answer("--no-endgames", "practice"),
        "*** Practice needs the endgame tables"
    );
}

#[test]
fn the_views_take_turns_with_the_game_the_keys_and_the_signals() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "");
    terminal.wait_for(">");
    for (typed, shown, clicked) in [
        ("a3 b4", "1. a3 b4", "h6 g5"),
        ("b4 a5", "2. b4 a5", "g5 h4"),
    ] {
        terminal.send(&format!("{typed}\rtui\r")).wait_for(shown);
        crate::full_screen::click(&mut terminal, clicked);
        terminal
            .wait_for("Red to move")
            .send("prompt\r")
            .wait_until(|screen| !screen.alternate_screen());
        terminal
            .wait_for(&format!("Last move: {clicked}"))
            .wait_for_prompt_after("Red to move");
    }
    terminal.send("tui\r").wait_for("Quit").signal("TERM");
    crate::full_screen::assert_restored(&mut terminal);

    let mut terminal = Terminal::open(&home, "--tui --computer --time 600000");
    terminal
        .wait_for("Quit")
        .send("prompt\r")
        .wait_for_prompt_after("Red to move");
    terminal
        .send("a3 b4\r")
        .wait_for("Black to move")
        .send("\x03")
        .wait_for("Black plays");
}

#[test]
fn a_network_game_goes_on_in_the_other_view() {
    let home = Home::new();
    let mut host = Terminal::open(&home, "host --listen 127.0.0.1:0 --tui");
    let invitation = host.invitation();
    host.send("prompt\r")
        .wait_for_prompt_after("Waiting for them to join.");
    let mut guest = Terminal::open(&home, &invitation);
    host.wait_for("You play Red").send("a3 b4\r");
    guest
        .wait_for("Red plays a3 b4")
        .send("chess\r")
        .wait_for("*** 'chess' is off in a network game")
        .send("tui\r")
        .wait_for("Quit")
        .send("b6-a5\r");
    host.wait_for("Black plays b6 a5");
}

#[test]
fn a_person_without_autosave_loses_no_game_and_resume_goes_round_them_all() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "--no-autosave --screen-reader");
    terminal
        .wait_for(">")
        .send("a3 b4\rnew\rc3 d4\rb6 a5\rchess\re4\rload several.pdn 1\r");
    for game in [
        "casual chess, at move 1",
        "casual checkers, at move 2",
        "casual checkers, at move 1",
    ] {
        terminal
            .send("resume\r")
            .wait_for_prompt_after(&format!("Resumed {game}."));
    }
}

#[test]
fn a_finished_game_keeps_its_level_and_its_opponent() {
    for change in ["level 9", "set level 9", "computer off"] {
        let home = Home::new();
        home.run(
            &format!("--autosave --level 2 {}", crate::welcome::WIN_IN_ONE),
            format!("e3 c5\n{change}"),
        );
        assert_eq!(
            home.last_answer("", "stats"),
            "Level 2, checkers: 1 won, 0 drawn, 0 lost",
            "{change}"
        );
    }
}

#[test]
fn rules_that_were_set_hold_for_any_next_game_and_a_files_names_do_not() {
    for next in ["new", "rematch", "checkers"] {
        let answer =
            Home::new().last_answer("", &format!("c3 d4\nset rules standard\n{next}\nresign"));
        assert_eq!(answer, "Game over: White wins (Red resigned)", "{next}");
    }
    assert!(
        Home::new()
            .run("--names Cy Di", "load several.pdn 1\nrematch\nnew")
            .stdout
            .ends_with("Red to move (Cy)\n")
    );
}

#[test]
fn control_c_stops_a_search_that_began_in_the_other_view() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "--tui --computer --time 600000");
    terminal
        .wait_for("Quit")
        .send("a3 b4\r")
        .wait_for("Thinking")
        .send("prompt\r")
        .wait_for("Last move: a3 b4")
        .send("\x03")
        .wait_for("Black plays");
}
