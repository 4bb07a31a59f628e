//! Links that are cut, slow or silent, and programs that are killed.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use fastrand::Rng;

use crate::support::{Dialogue, Home, Peer, Relay, Terminal};

const FRIENDS: &str = ".local/share/checkers/friends";

/// Random moves, as one program alone lists and plays them, and a resignation if the game goes on.
fn random_game(home: &Home, flags: &str, rng: &mut Rng) -> Vec<String> {
    let mut game = Dialogue::open(home, flags);
    let mut lines = Vec::new();
    while lines.len() < 120 {
        let mut legal = vec![game.ask("moves\nbell")];
        while !legal.last().unwrap().starts_with("> ") {
            legal.push(game.next_line());
        }
        legal.pop();
        let Some(played) = rng.choice(legal) else {
            return lines;
        };
        assert_eq!(game.ask(&played), "[OK]");
        lines.push(played);
    }
    [lines, vec!["resign".to_owned()]].concat()
}

/// Plays through a relay that cuts every connection, and returns how often it did.
fn play_through_cuts(flags: &str, rng: &mut Rng) -> usize {
    let home = Home::new();
    let lines = random_game(&home, flags, rng);
    home.run(flags, lines.join("\n") + "\nsave alone");
    let mut host = Peer::host(&home, &format!("--quiet --clock 60+1 {flags}"));
    let relay = Relay::to(&host.address);
    // One in three outlives its handshake for certain, since a first call is tried only five times.
    relay.conditions().lifetimes = (0..2000)
        .map(|nth| rng.usize(if nth % 3 == 0 { 1100 } else { 1 }..1500))
        .collect();
    let mut guest = host.guest_by(&relay.address, &home, "--quiet");
    let turns = |first: usize| lines.iter().enumerate().skip(first).step_by(2);
    for (first, peer) in [&mut host, &mut guest].into_iter().enumerate() {
        // Before every ninth move a new game is offered, and declined.
        let script: Vec<_> = lines
            .iter()
            .enumerate()
            .map(|(ply, line)| match (ply % 2 == first, ply % 9 == 4) {
                (true, true) => format!("say {ply}\nnew\n{line}\n"),
                (true, false) => format!("say {ply}\n{line}\n"),
                (false, true) => "decline\n".to_owned(),
                (false, false) => String::new(),
            })
            .collect();
        peer.end_with(&format!("{}save {first}", script.concat()));
    }
    for (first, run) in [host.finish(), guest.finish()].into_iter().enumerate() {
        assert!(
            run.status == Some(0) && !run.stdout.contains("***") && !run.stderr.contains("warning"),
            "{run:?}"
        );
        let replayed = |name: &str| home.run(&format!("replay {name}"), "").stdout;
        assert_eq!(replayed(&first.to_string()), replayed("alone"));
        let heard = run
            .stdout
            .lines()
            .filter_map(|line| line.split_once("says: ")?.1.parse::<usize>().ok());
        assert!(heard.eq(turns(1 - first).map(|turn| turn.0)), "{run:?}");
    }
    assert_eq!(home.moves_in("0"), home.moves_in("1"));
    relay.conditions().cuts
}

#[test]
fn a_thousand_seeded_cuts_leave_both_ends_with_the_same_game() {
    std::thread::scope(|scope| {
        let games = [
            "",
            "--rules standard",
            "--game chess",
            "--game chess --rules standard",
        ];
        // The ends mostly wait to call again, so many games are played at once.
        for (seed, flags) in (1..=8).zip(games.into_iter().cycle()) {
            scope.spawn(move || {
                let mut rng = Rng::with_seed(seed);
                let mut cuts = 0;
                while cuts < 125 {
                    cuts += play_through_cuts(flags, &mut rng);
                }
            });
        }
    });
}

/// Both ends autosave, and have played a move each through the relay.
pub fn under_way(homes: [&Home; 2], flags: &str) -> (Peer, Relay, Peer) {
    let mut host = Peer::host(homes[0], &format!("--quiet --autosave {flags}"));
    let relay = Relay::to(&host.address);
    let mut guest = host.guest_by(&relay.address, homes[1], "--quiet --autosave");
    host.send("a3 b4");
    guest.send("b6 a5").wait_for("[OK]");
    host.wait_for("Black plays b6 a5");
    (host, relay, guest)
}

/// The seconds that a turn line gives each side.
fn seconds(line: &str) -> [u32; 2] {
    let mut times = line
        .split([' ', ','])
        .filter_map(|word| word.split_once(':'));
    [(); 2].map(|()| {
        times
            .next()
            .map(|(minutes, seconds)| {
                60 * minutes.parse::<u32>().unwrap() + seconds.parse::<u32>().unwrap()
            })
            .unwrap()
    })
}

#[test]
fn a_silent_link_is_noticed_stops_the_clocks_and_comes_back_with_the_move_made_meanwhile() {
    let home = Home::with_clock();
    let (mut host, relay, mut guest) = under_way([&home; 2], "--clock 5");
    relay.conditions().is_silent = true;
    home.skip(Duration::from_secs(6));
    host.wait_for("The link is lost. The clocks wait");
    guest.wait_for("The link is lost");
    let before = host.ask("clock");
    home.skip(Duration::from_millis(1100));
    assert_eq!(host.ask("clock"), before);
    assert_eq!(host.ask("b4 c5"), "[OK]");
    relay.conditions().is_silent = false;
    guest.wait_for("Red plays b4 c5");
    assert_eq!(seconds(&guest.ask("clock"))[0], seconds(&before)[0]);
}

#[test]
fn a_script_exits_only_once_its_last_move_is_acknowledged() {
    let home = Home::with_clock();
    let (mut host, relay, mut guest) = under_way([&home; 2], "");
    host.send("b4 c5");
    guest.wait_for("Red plays");
    relay.conditions().is_silent = true;
    guest.end_with("resign").wait_for("Game over");
    home.skip(Duration::from_secs(6));
    host.wait_for("The link is lost");
    assert!(guest.is_running());
    relay.conditions().is_silent = false;
    host.wait_for("Game over: Red wins (Black resigned)");
    assert_eq!([guest.finish().status, host.finish().status], [Some(0); 2]);
}

#[test]
fn either_end_is_killed_and_resumed_with_every_answered_move_and_the_secret_stays_private() {
    let home = Home::new();
    let (host, relay, mut guest) = under_way([&home; 2], "--names Ann Bob");
    drop(host);
    guest.wait_for("The link is lost");
    // The guest's autosave is the newer, or may be, but it is open.
    let mut host = Peer::start(&home, "--resume --quiet");
    assert_eq!(host.ask("b4 c5"), "[OK]");
    guest.wait_for("Red plays b4 c5");
    relay.conditions().is_silent = true;
    assert_eq!(guest.ask("d6 b4"), "[OK]");
    drop(guest);
    relay.conditions().is_silent = false;
    let mut guest = Peer::start(&home, "--resume --quiet");
    host.wait_for("Black plays d6 b4");
    host.send("save host.pdn\nresign");
    guest.wait_for("Game over: Black wins (Red resigned)");

    assert_eq!(home.moves_in("host.pdn"), "1. 12-16 24-20 2. 16-19 23x16 *");
    assert!(
        home.read("host.pdn").contains("[White \"Bob\"]") && !home.read("host.pdn").contains('%')
    );
    let logbooks: Vec<_> = fs::read_dir(home.path(FRIENDS))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    assert_eq!(logbooks.len(), 2);
    for logbook in &logbooks {
        assert_eq!(
            logbook.metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
        let text = fs::read_to_string(logbook).unwrap();
        let secret = &text.split_once("\"secret\":[").unwrap().1[..20];
        for path in home.autosaves().into_iter().chain([home.path("host.pdn")]) {
            assert!(!fs::read_to_string(path).unwrap().contains(secret));
        }
    }
    assert_eq!([guest.finish().status, host.finish().status], [Some(0); 2]);
    assert!(logbooks.iter().all(|logbook| !logbook.exists()));
    assert_eq!(home.last_answer("", "games"), "No unfinished games");
}

#[test]
fn an_ending_that_was_answered_but_never_sent_survives_killing_both() {
    for ender in 0..2 {
        let homes = [Home::new(), Home::new()];
        let (mut host, relay, mut guest) = under_way(homes.each_ref(), "");
        if ender == 1 {
            host.send("b4 c5");
            guest.wait_for("Red plays");
        }
        relay.conditions().is_silent = true;
        [&mut host, &mut guest][ender]
            .send("resign")
            .wait_for("Game over");
        drop((host, guest));
        relay.conditions().is_silent = false;
        let mut ends = homes
            .each_ref()
            .map(|home| Peer::start(home, "--resume --quiet"));
        ends[1 - ender].wait_for("resigned");
        for (end, home) in ends.iter_mut().zip(&homes) {
            assert_eq!(end.finish().status, Some(0));
            assert_eq!(home.last_answer("", "games"), "No unfinished games");
        }
    }
}

#[test]
fn a_rematch_is_resumed_with_its_sides_and_score_before_any_move() {
    let homes = [Home::new(), Home::new()];
    let (mut host, _relay, mut guest) = under_way(homes.each_ref(), "");
    host.send("resign\nnew");
    guest.send("accept");
    host.wait_for("You now play Black");
    guest.wait_for("You now play Red");
    drop((host, guest));
    assert!(
        homes[0]
            .last_answer("", "games")
            .ends_with("move 1, across a network")
    );
    let [mut host, mut guest] = homes.each_ref().map(|home| Peer::start(home, "--resume"));
    guest.send("resign");
    host.wait_for("Score: you 1, your friend 1");
}

#[test]
fn a_friend_who_cannot_come_back_is_invited_again() {
    let home = Home::new();
    let mut host = Terminal::open(&home, "host --listen 127.0.0.1:0 --quiet");
    let mut guest = Peer::start(&home, &format!("{} --quiet", host.invitation()));
    host.wait_for("You play Red").send("a3 b4\r");
    guest.wait_for("Red plays");
    drop(guest);
    host.wait_for("The link is lost")
        .send("\x0c")
        .wait_until(|screen| !screen.contents().contains("join"));
    let mut guest = Peer::start(
        &home,
        &format!("{} --quiet", host.send("host\r").invitation()),
    );
    assert_eq!(guest.ask("b6 a5"), "[OK]");
    host.wait_for("Black plays b6 a5");
}

#[test]
fn a_version_one_logbook_resumes_past_a_line_cut_short_and_a_bad_one_costs_no_move() {
    let home = Home::new();
    let sample = home.read("logbook-v1.jsonl");
    let logbook = format!("{FRIENDS}/sample.jsonl");
    fs::create_dir_all(home.path(FRIENDS))
        .and(fs::create_dir_all(home.path(".local/share/checkers/games")))
        .unwrap();
    let store = |text: String| {
        home.write(
            ".local/share/checkers/games/a.pdn",
            home.read("autosave-v2-friend.pdn"),
        );
        home.write(&logbook, text);
    };
    for (text, cause) in [
        (
            sample.replace("\"version\":1", "\"version\":2"),
            "needs a later program",
        ),
        (sample.replace("b6 a5", "b6 b5"), "damaged"),
    ] {
        store(text);
        let run = home.run("--resume --quiet", "history");
        assert!(
            run.stderr.contains(cause) && run.stdout.contains("1. a3 b4     b6 a5"),
            "{run:?}"
        );
    }
    store(sample + "{\"act\":{\"by");
    let mut host = Terminal::open(&home, "host --resume --listen 127.0.0.1:0");
    host.wait_for("Red to move (Ann); Red 5:00, Black 5:01")
        .wait_for("Black (Bob) offers a draw.")
        .send("accept\r")
        .wait_for("Score: you 0, Bob 0, drawn 1");
}

#[test]
fn a_rematch_that_was_offered_outlasts_a_kill_and_leaves_no_dead_game() {
    let homes = [Home::new(), Home::new()];
    let (mut host, _relay, mut guest) = under_way(homes.each_ref(), "");
    host.send("resign\nnew");
    guest.wait_for("offers a rematch");
    drop((host, guest));
    let [mut host, mut guest] = homes
        .each_ref()
        .map(|home| Peer::start(home, "--resume --quiet --no-autosave"));
    guest.send("accept\na3 b4\naccept");
    host.send("new\nresign")
        .wait_for("Score: you 0, your friend 1");
    assert_eq!([host.finish().status, guest.finish().status], [Some(0); 2]);
    for home in &homes {
        assert!(
            home.last_answer("", "games")
                .ends_with("casual checkers, move 1")
        );
        assert_eq!(
            (
                home.autosaves().len(),
                fs::read_dir(home.path(FRIENDS)).unwrap().count()
            ),
            (3, 0)
        );
    }
}

#[test]
fn old_logbooks_that_no_unfinished_game_names_are_swept() {
    let home = Home::new();
    drop(under_way([&home; 2], ""));
    home.write(&format!("{FRIENDS}/orphan.jsonl"), "");
    for file in fs::read_dir(home.path(FRIENDS)).unwrap() {
        fs::File::open(file.unwrap().path())
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
    }
    drop(under_way([&home; 2], ""));
    assert!(
        fs::read_dir(home.path(FRIENDS)).unwrap().count() == 4
            && !home.path(FRIENDS).join("orphan.jsonl").exists()
    );
}

#[test]
fn a_host_that_leaves_and_resumes_listens_where_it_did_and_a_new_code_keeps_the_score() {
    let home = Home::new();
    let mut host = Terminal::open(
        &home,
        &format!("host --listen {}:0 --quiet --name Ann", Peer::own_address()),
    );
    let mut guest = Terminal::open(&home, &format!("{} --no-autosave", host.invitation()));
    host.wait_for("You play Red").send("leave\rresume\ra3 b4\r");
    guest.wait_for("Red plays a3 b4").send("resign\r");
    host.wait_for("resigned");
    drop(guest);
    host.wait_for("The link is lost")
        .send("\x0c")
        .wait_until(|screen| !screen.contents().contains("join"));
    let mut guest = Peer::start(&home, &host.send("host red\r").invitation());
    host.wait_for("You play Red").send("resign\r");
    guest.wait_for("Score: you 1, Ann 1");
}
