//! Two real programs playing each other over loopback.

use crate::support::{Home, Peer, Run, Terminal};

const HOST: &str = "host --listen 127.0.0.1:0";

/// Two scripts that are given all their lines at once.
fn play(home: &Home, flags: [&str; 2], scripts: [&str; 2]) -> [Run; 2] {
    let mut host = Peer::host(home, flags[0]);
    host.end_with(scripts[0]);
    let mut guest = host.guest(home, flags[1]);
    let runs = [guest.end_with(scripts[1]).finish(), host.finish()];
    assert!(runs.iter().all(|run| run.status == Some(0)), "{runs:?}");
    let [guest, mut host] = runs;
    host.stdout = host
        .stdout
        .split_once("checkers join ")
        .unwrap()
        .1
        .split_once('\n')
        .unwrap()
        .1
        .to_owned();
    [host, guest]
}

#[test]
fn two_scripts_with_one_sides_moves_each_play_a_whole_game() {
    let home = Home::new();
    let [host, guest] = play(
        &home,
        ["--quiet --game chess --side black", "--quiet"],
        ["e5\nQh4\nsave host.pgn", "f3\ng2 g4\nsave guest.pgn"],
    );
    assert_eq!(
        host.stdout,
        "White plays f2 f3\n> e5\n[OK]\nWhite plays g2 g4\n> Qh4\n[OK]\nGame over: Black wins (checkmate)\n> save host.pgn\n[OK]\n"
    );
    assert_eq!(
        guest.stdout,
        "> f3\n[OK]\nBlack plays e7 e5\n> g2 g4\n[OK]\nBlack plays d8 h4\nGame over: Black wins (checkmate)\n> save guest.pgn\n[OK]\n"
    );
    assert_eq!(home.moves_in("guest.pgn"), "1. f3 e5 2. g4 Qh4# 0-1");
    assert_eq!(home.read("host.pgn"), home.read("guest.pgn"));
    assert!(home.autosaves().is_empty() && !home.path(".local/share/checkers/friends").exists());
}

#[test]
fn the_guest_gets_the_hosts_rules_board_and_clock_and_sits_at_the_bottom() {
    let home = Home::new();
    let [host, guest] = play(
        &home,
        [
            "--rules standard --fen B:W15,24,29:B10,1 --side white --clock 5+3 --name Ann",
            "--name Bob --notation numeric",
        ],
        ["", "10x19\n10x28"],
    );
    let terms = "standard checkers, 5:00 each and 3 s a move, from a board that was set up.";
    assert!(
        guest.stdout.starts_with(&format!(
            "You play Red against White (Ann): {terms}\n\n    A B C"
        )),
        "{guest:?}"
    );
    assert!(
        guest
            .stdout
            .contains("> 10x19\n*** Must complete jump\n> 10x28\n[OK]")
    );
    assert!(
        host.stdout.contains(&format!(
            "You play White against Red (Bob): {terms}\n\n    H G F"
        )),
        "{host:?}"
    );
    assert!(host.stdout.contains("Red plays e3 c5 a7"));
}

#[test]
fn a_chain_that_stops_early_and_a_promotion_arrive_as_they_were_played() {
    let home = Home::new();
    for (flags, played) in [
        ("--fen B:W15,24,29:B10,1", "e3 c5"),
        ("--game chess --fen '7k/P7/8/8/8/8/8/KR6 w - -'", "a7 a8 n"),
    ] {
        let [_, guest] = play(&home, [flags, "--quiet"], [played, "fen"]);
        assert_eq!(
            guest.stdout.lines().last().unwrap(),
            home.last_answer(flags, &format!("{played}\nfen"))
        );
    }
}

#[test]
fn draw_undo_and_new_are_offers_and_a_rematch_swaps_sides_and_keeps_the_score() {
    let home = Home::new();
    let [host, guest] = play(
        &home,
        ["--quiet --names Ann Bob", "--quiet"],
        [
            "accept\ndraw\na3 b4\nundo\nc3 d4\nnew\naccept\naccept\nsave out.pdn",
            "decline\nb6 a5\naccept\nresign\naccept\ndraw\nnew",
        ],
    );
    assert_eq!(
        host.stdout,
        "> accept\n*** Nothing has been offered\n> draw\n[OK]\nBlack (Bob) declines the draw\n> a3 b4\n[OK]\nBlack plays b6 a5\n\
         > undo\n[OK]\nBlack (Bob) accepts the take-back\n> c3 d4\n[OK]\nGame over: Red wins (Black resigned)\n\
         > new\n[OK]\nYour friend accepts the rematch\nYou now play Black. Score: you 1, Bob 0\n\
         Red (Bob) offers a draw: type accept or decline\n> accept\n[OK]\nGame over: draw (agreed)\n\
         Red (Bob) offers a rematch: type accept or decline\n> accept\n[OK]\nYou now play Red. Score: you 1, Bob 0, drawn 1\n\
         > save out.pdn\n[OK]\n"
    );
    assert!(
        guest
            .stdout
            .contains("Red (Ann) asks to take back the last 2 moves: type accept or decline\n")
    );
    assert!(
        guest
            .stdout
            .ends_with("You now play Black. Score: you 0, Ann 1, drawn 1\n"),
        "{guest:?}"
    );
    assert!(home.read("out.pdn").contains("[Black \"Ann\"]"));
}

#[test]
fn two_offers_of_the_same_thing_agree() {
    let [host, guest] = play(
        &Home::new(),
        ["--quiet", "--quiet"],
        ["resign\nnew\nfen", "new\na3 b4"],
    );
    assert!(
        host.stdout.contains("Red plays a3 b4") && guest.stdout.contains("You now play Red"),
        "{host:?} {guest:?}"
    );
}

#[test]
fn nothing_helps_or_changes_the_game_from_one_side_until_it_ends() {
    let home = Home::with_tables();
    let lines = "hint\nreview\nredo\nclock 5\nload x\nresume\nhost\njoin a-b-c 127.0.0.1:1\nlevel\nresign\nreview";
    let [host, _] = play(
        &home,
        ["--quiet", "--quiet"],
        [&format!("a3 b4\n{lines}"), "b6 a5"],
    );
    let answers: Vec<_> = host
        .stdout
        .lines()
        .filter(|line| !line.starts_with("> "))
        .skip(2)
        .collect();
    assert_eq!(
        answers[..2],
        [
            "*** 'hint' is off until the game ends",
            "*** 'review' is off until the game ends"
        ]
    );
    assert!(
        answers[2..8]
            .iter()
            .all(|answer| answer.ends_with("is off in a network game")),
        "{answers:?}"
    );
    assert_eq!(
        answers[8..11],
        [
            "*** The computer is not playing",
            "[OK]",
            "Game over: Black wins (Red resigned)"
        ]
    );
    assert_eq!(answers.last(), Some(&"No mistakes found."));
}

#[test]
fn the_coach_is_silent_in_a_game_that_is_hosted_by_command() {
    let home = Home::new();
    let blunder = "c5 b6";
    let flags = "--quiet --coach --fen B:WK28:BK19,K1";
    assert!(home.run(flags, blunder).stdout.contains("Coach:"));
    let mut host = Peer::start(&home, flags);
    host.end_with(&format!("host 127.0.0.1:0\n{blunder}"))
        .read_invitation();
    let mut guest = Peer::start(&home, "--quiet");
    guest.end_with(&format!(
        "name Bob\njoin {} {}\nresign",
        host.code.replace('-', " ").to_uppercase(),
        host.address
    ));
    assert_eq!(guest.finish().status, Some(0));
    let run = host.finish();
    assert!(
        run.stdout
            .ends_with("[OK]\nGame over: Red wins (Black resigned)\n")
            && run.stderr.contains("Black (Bob)"),
        "{run:?}"
    );
}

#[test]
fn a_game_in_progress_is_hosted_with_its_moves_and_keeps_the_hosts_notes() {
    let home = Home::new();
    home.write("game.pdn", "1. 11-15 {a private note} 23-19 *");
    play(
        &home,
        ["--load game.pdn", ""],
        ["b2 c3\nsave host.pdn", "f6 g5\nsave guest.pdn"],
    );
    assert_eq!(
        home.moves_in("host.pdn"),
        "1. 11-15 {a private note} 1... 23-19 2. 8-11 22-17 *"
    );
    assert_eq!(home.moves_in("guest.pdn"), "1. 11-15 23-19 2. 8-11 22-17 *");
}

#[test]
fn names_and_chat_stay_text_and_have_limits() {
    let home = Home::new();
    let talk = format!(
        "say \x1b[2J{{hi}}\nsay {}\nname {}\n{}",
        "é".repeat(501),
        "x".repeat(201),
        "say more\n".repeat(200)
    );
    let [host, guest] = play(
        &home,
        ["--quiet --name '\"]\n\x1b'", "--quiet"],
        [&talk, "save out.pdn"],
    );
    assert!(
        guest
            .stdout
            .starts_with("Red (\"]\\u{a}\\u{1b}) says: \\u{1b}[2J{hi}\n"),
        "{guest:?}"
    );
    for refusal in [
        "*** Text is too long (limit 500 characters)",
        "*** Text is too long (limit 200 characters)",
        "*** Too many messages",
    ] {
        assert!(host.stdout.contains(refusal), "{host:?}");
    }
    assert_eq!(
        guest.stdout.matches("says:").count(),
        host.stdout.matches("[OK]").count()
    );
    assert_eq!(home.last_answer("", "load out.pdn"), "[OK]");
    assert!(!guest.stderr.contains("flood") && !home.read("out.pdn").contains('\x1b'));
}

#[test]
fn a_move_appears_above_a_half_typed_line_and_rings_until_the_bell_is_off() {
    let home = Home::with_tables();
    let mut host = Terminal::open(&home, &format!("{HOST} --screen-reader=full"));
    let invitation = host.invitation();
    host.send("a3 b4\r").wait_for("*** Nobody has joined yet");
    let mut guest = Terminal::open(&home, &invitation);
    guest
        .wait_for("Type name NAME")
        .send("name Bob\rb6 a5\r")
        .wait_for("*** It is the other side's turn");
    host.wait_for("Your opponent is Black (Bob)")
        .send("a3 b4\r")
        .wait_for_prompt_after("Black to move (Bob)");
    let bells = host.send("c3 d").wait_for("> c3 d").bells;
    guest.wait_for("Red plays a3 b4").send("b6 a5\r");
    host.wait_for("Black plays b6 a5").wait_until(|screen| {
        screen
            .contents()
            .trim_end()
            .ends_with("Red to move\n> c3 d")
    });
    assert_eq!(host.bells, bells + 1);
    guest.send("bell off\rbell\r").wait_for("The bell is off");
    let bells = guest.bells;
    host.send("\x15b4 c5\rresign\r");
    guest.wait_for("You win!\nScore: you 1, your friend 0\nType rematch");
    assert_eq!(guest.bells, bells);
    assert_eq!(host.send("q\r").wait_for_exit(), 0);
    guest
        .wait_for("Your friend has left.")
        .send("undo 2\rhint\r")
        .wait_for("Hint: ");
    assert_eq!(
        std::fs::read_dir(home.path(".local/share/checkers/friends"))
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn the_full_screen_hosts_joins_by_dialog_answers_by_mouse_and_chats() {
    let home = Home::new();
    let mut host = Terminal::open(&home, &format!("{HOST} --tui --name Ann"));
    let invitation = host.invitation();
    let mut guest = Terminal::open(&home, "--tui");
    guest
        .click_on("Menu")
        .click_on("Play a friend on the network")
        .click_on("Join a game")
        .wait_for("Your name")
        .send(&format!("checkers {invitation}\t\tBob\r"));
    guest.wait_for("You play Black against Red (Ann)");
    assert!(guest.find("Bob").1 > guest.find("Red  Ann").1);
    host.wait_for("Bob")
        .send("a3 b4\rsay good luck\rdraw\r")
        .wait_for("You offer a draw.");
    guest
        .wait_for("Red: good luck")
        .click_on("Decline")
        .wait_until(|screen| !screen.contents().contains("offers"));
    assert!(guest.bells > 0);
    host.wait_for("declines the draw");
    guest.send("resign\r");
    host.wait_for("Score: you 1, Bob 0").click_on("Rematch");
    guest
        .wait_for("offers a rematch")
        .send("\x19")
        .wait_for("You now play Red");
    host.wait_for("You now play Black").wait_for("Black  Ann");
    assert!(host.find("Black  Ann").1 > host.find("Red  Bob").1);
    assert_eq!(guest.send("\x11").wait_for_exit(), 0);
    host.wait_for("away");
}

#[test]
fn leaving_stops_the_listening_and_gives_the_game_back() {
    let home = Home::new();
    let mut host = Terminal::open(&home, "");
    let invitation = host
        .send(&format!("a3 b4\rhost {}:0\r", Peer::own_address()))
        .invitation();
    host.send("leave\r")
        .wait_for("You are off the network.")
        .send("b6 a5\r")
        .wait_for("Last move: b6 a5");
    home.run(&invitation, "")
        .assert_fails(1, "Cannot reach a host");
}

#[test]
fn what_cannot_be_hosted_or_joined_is_named() {
    let home = Home::new();
    let host = Peer::host(&home, "");
    home.run(&format!("host --listen {}", host.address), "")
        .assert_fails(1, "Address already in use");
    home.run("--quiet", format!("host {}\na3 b4", host.address))
        .assert_fails(1, "Cannot listen on");
    home.run(&format!("{HOST} --game chess --side red"), "")
        .assert_fails(2, "white and black");
    home.run("host --listen 7464", "")
        .assert_fails(2, "an address is");
    home.run("join apple 127.0.0.1:1", "")
        .assert_fails(1, "not a number and three words");
    home.run("join a-b-c 127.0.0.1:1", "")
        .assert_fails(1, "Cannot reach a host at 127.0.0.1:1: Connection refused");
    assert_eq!(
        home.last_answer("", "say hello"),
        "*** Nobody is playing across the network"
    );
    let shuffle = "a1 b2\nh8 g7\nb2 a1\ng7 h8\n".repeat(251);
    assert_eq!(
        home.last_answer("--fen B:WK29:BK4", &format!("{shuffle}host 127.0.0.1:0")),
        "*** The game is too long to host (limit 1000 plies)"
    );
}

#[test]
fn the_game_goes_on_behind_the_question_of_a_promotion() {
    let home = Home::new();
    let mut host = Terminal::open(
        &home,
        &format!("{HOST} --game chess --fen '7k/P7/8/8/8/8/8/KR6 w - -'"),
    );
    let mut guest = Terminal::open(&home, "");
    guest.send(&format!("checkers {}\r", host.invitation()));
    host.wait_for("White to move")
        .send("a7 a8\r")
        .wait_for("Promote to");
    guest.wait_for("White to move").send("resign\r");
    host.wait_for("Black resigned")
        .send("q\r")
        .wait_for("*** The game is over");
}
