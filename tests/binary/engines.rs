//! Outside engines in the seats. These are shell scripts; CI plays the real Stockfish too.

use std::time::Duration;

use crate::support::{BINARY, HANG, Home, Run, Terminal};

const CHESS: &str = "--game chess --engine '/bin/sh uci.sh'";

/// A UCI engine that notes what it is told, and answers `go` with a shell command, in which
/// `$last` is the last word of the position.
fn uci_engine(on_go: &str) -> Home {
    let home = Home::with_clock();
    home.write(
        "uci.sh",
        format!(
            "while read -r line; do echo \"$line\" >> told.txt; case $line in
        uci) echo 'option name Skill Level type spin default 20 min 0 max 20'; echo uciok;;
        isready) echo readyok;; position*) last=${{line##* }};; go*) {on_go};;
        stop) echo bestmove a7a6;; quit) exit;; esac; done"
        ),
    );
    home
}

/// It knows the fool's mate, and nothing else.
fn fools_engine() -> Home {
    uci_engine(
        "case $last in
        f2f3) echo 'info score cp 60 pv e7e5'; echo bestmove e7e5;;
        e7e5) echo 'info score cp -60 pv b1c3'; echo 'info multipv 2 score mate -1 pv g2g4'; echo bestmove b1c3;;
        b1c3) echo 'info score cp 60 pv d7d5'; echo bestmove d7d5;;
        g2g4) echo 'info score mate 1 pv d8h4'; echo 'info string score cp 0'; echo bestmove d8h4;;
        *) echo 'info score cp 30 pv e2e4'; echo bestmove e2e4;; esac",
    )
}

#[test]
fn a_uci_engine_is_told_the_game_its_level_and_its_clock() {
    let home = fools_engine();
    let run = home.run(
        &format!("{CHESS} --quiet --level 1 --clock 40/60"),
        "f3\ng4\nsave out.pgn",
    );
    assert!(
        run.stdout
            .contains("Black plays d8 h4\nGame over: Black wins (checkmate)"),
        "{run:?}"
    );
    let told = home.read("told.txt");
    for words in [
        "setoption name Skill Level value 0\n",
        "position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 moves f2f3 e7e5 g2g4\n",
        "go wtime 3600000 btime 35",
        " winc 0 binc 0 movestogo 40 movetime 1000 depth 1\n",
    ] {
        assert!(told.contains(words), "{words} is not in {told}");
    }
    assert!(home.read("out.pgn").contains("[Black \"sh (level 1)\"]"));
}

#[test]
fn castling_and_promotion_are_spelt_as_uci_has_them_and_a_null_move_cuts_the_history() {
    let home = uci_engine("echo bestmove b2b1n");
    let start = "[FEN \"7k/P7/8/8/8/8/1p6/4K2R b K - 0 1\"]\n";
    home.write(
        "game.pgn",
        format!("{start}1... Kg7 2. -- Kg6 3. O-O Kg5 *"),
    );
    assert_eq!(
        home.last_answer(&format!("{CHESS} --load game.pgn"), "a8=R"),
        "Black plays b2 b1 n"
    );
    assert!(
        home.read("told.txt").contains(
            "position fen 8/P5k1/8/8/8/8/1p6/4K2R b K - 2 2 moves g7g6 e1g1 g6g5 a7a8r\n"
        )
    );
}

#[test]
fn the_users_chess_engine_gives_hints_coaches_and_reviews() {
    let home = fools_engine();
    let run = |arguments, input: &str| {
        let mut command = home.command(arguments);
        Run::of(
            command.env("CHECKERS_CHESS_ENGINE", "/bin/sh uci.sh"),
            input.as_bytes(),
        )
    };
    let blunder = "g4 turns a likely draw into a loss (estimate). Better: Nc3.";
    let output = run(
        "--game chess --quiet --coach",
        "hint\nf3\ne5\ng4\nQh4\nsave game.pgn",
    )
    .stdout;
    assert!(
        output.contains("Hint: e2 e4") && output.contains(&format!("Coach: {blunder}")),
        "{output}"
    );
    let review = run("review game.pgn --output out.pgn", "");
    assert!(
        review.stdout.contains(&format!(
            "Move 2, White: {blunder}\n  Punished by Qh4#.\nWhite made 1 mistake, and"
        )),
        "{review:?}"
    );
    let annotated = home.moves_in("out.pgn");
    assert!(
        annotated.contains("2. g4 $4 {This turns") && annotated.contains("(2. Nc3)"),
        "{annotated}"
    );
    assert!(
        run("--game chess --quiet --computer white", "")
            .stdout
            .contains("White plays e2 e4")
    );
}

#[test]
fn an_engine_that_fails_is_named_and_the_game_goes_on_once_it_works() {
    for (failure, words) in [
        ("exit", "died"),
        (HANG, "did not answer within 2.0 s"),
        (
            "printf 'bestmove e7\\033e4\\n'",
            "made the illegal move 'e7",
        ),
    ] {
        let home = uci_engine(&format!(
            "if [ -e failed ]; then echo bestmove e7e5; else : > failed; {failure}; fi"
        ));
        let run = home.run(&format!("{CHESS} --quiet --time 1"), "e4\nredo\nhistory");
        assert!(
            run.stderr
                .contains(&format!("the engine /bin/sh uci.sh {words}"))
                && !run.stderr.contains('\x1b'),
            "{run:?}"
        );
        assert!(
            run.stdout.contains("type redo") && run.stdout.ends_with(" e5\n"),
            "{run:?}"
        );
    }
    let run = uci_engine("exit").run(CHESS, "hint");
    assert!(
        run.stderr.contains("the engine /bin/sh uci.sh died"),
        "{run:?}"
    );
}

#[test]
fn an_engine_takes_a_draw_unless_it_is_ahead() {
    for (score, answer) in [
        ("cp -300", "*** Draw declined"),
        ("mate 99999", "Game over: draw (agreed)"),
    ] {
        let home = uci_engine(&format!("echo info score {score}; echo bestmove e2e4"));
        assert_eq!(home.last_answer(CHESS, "draw"), answer);
    }
}

#[test]
fn ctrl_c_asks_an_engine_for_its_move_in_every_view() {
    for view in ["", "--screen-reader", "--tui"] {
        let home = uci_engine(": > thinking");
        let mut terminal = Terminal::open(&home, &format!("{CHESS} --time 600000 {view}"));
        terminal
            .wait_for("White to move")
            .send("e4\r")
            .wait_for(if view == "--tui" {
                "Black to move"
            } else {
                "[OK]"
            });
        let has_begun = |_| {
            std::thread::sleep(Duration::from_millis(10));
            home.path("thinking").exists()
        };
        assert!((0..6000).any(has_begun));
        terminal.send("\x03").wait_for("Black plays a7 a6");
    }
}

#[test]
fn a_hub_engine_plays_checkers_by_standard_rules() {
    let home = Home::new();
    let engine = format!("--engine \"'{BINARY}' hub --no-endgames\"");
    assert!(
        home.last_answer(&format!("{engine} --level 2"), "a3 b4")
            .starts_with("White plays ")
    );
    assert_eq!(
        home.last_answer(&format!("{engine} --fen B:WK30,K31,K32:BK1"), "draw"),
        "*** Draw declined"
    );
    home.run(&format!("{engine} --rules casual"), "")
        .assert_fails(2, "only by standard rules");
}

#[test]
fn a_missing_engine_is_an_error_that_says_what_to_do() {
    let home = Home::new();
    home.run("--game chess --computer", "")
        .assert_fails(2, "install Stockfish");
    home.run("--engine ./absent", "")
        .assert_fails(1, "the engine ./absent: cannot be started");
    home.run("--engine ''", "")
        .assert_fails(2, "the command is empty");
    home.run(&format!("{CHESS} --computer red"), "")
        .assert_fails(2, "white and black");
}

#[test]
fn a_hang_is_named_before_the_flag_falls_and_every_view_says_how_to_go_on() {
    uci_engine(HANG)
        .run(&format!("{CHESS} --time 1 --clock 60 --strict"), "e4")
        .assert_fails(1, "uci.sh did not answer");
    let home = uci_engine("exit");
    for view in ["", "--screen-reader", "--tui"] {
        Terminal::open(&home, &format!("{CHESS} {view}"))
            .wait_for("White to move")
            .send("e4\r")
            .wait_for("ype redo");
    }
    Terminal::open(&home, &format!("{CHESS} --tui --clock 5")).wait_for("L10 sh");
}

#[test]
fn a_resumed_game_keeps_its_engines_seat_and_warns_of_another_engine() {
    let home = fools_engine();
    home.run(&format!("{CHESS} --autosave"), "f3");
    let run = home.run(
        "--resume --quiet --engine '/usr/bin/env /bin/sh uci.sh'",
        "",
    );
    assert!(run.stderr.contains("was played against sh"), "{run:?}");
    assert!(
        home.run("--resume", "g4")
            .stderr
            .contains("sits this game out")
    );
    assert!(home.last_answer("--resume", "fen").contains(" b "));
    let mut command = home.command("--resume --quiet");
    let run = Run::of(command.env("CHECKERS_CHESS_ENGINE", "/bin/sh uci.sh"), b"");
    assert!(run.stdout.contains("Black plays d8 h4"), "{run:?}");
}
