//! The Hub protocol, from both of its ends.

use std::io::{BufRead, BufReader, Write};

use crate::support::{BINARY, HANG, Home};

const START: &str = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

#[test]
fn the_engine_answers_stops_and_survives_bad_lines() {
    let home = Home::new();
    let mut child = home.command("hub --no-endgames").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut lines = lines
        .map(Result::unwrap)
        .filter(|line| !line.starts_with("info") && !line.starts_with("param"));
    let mut ask = |question: &str, answers: &[&str]| {
        writeln!(input, "{question}").unwrap();
        for answer in answers {
            let line = lines.next().unwrap();
            assert!(line.starts_with(answer), "{question}: {line}");
        }
    };
    ask(
        "hub\nset-param name=variant value=english\ninit",
        &["id name=checkers", "wait", "ready"],
    );
    ask(
        &format!("pos pos={START} moves=\"11-15 22-18\"\nlevel move-time=0.05\ngo think"),
        &["done move=15x22x18"],
    );
    // Red has 15, and White has 19 and 27.
    for level in ["depth=4", "nodes=9000", "time=9 inc=1"] {
        ask(
            &format!("pos pos=Weeeeebeeeeeeebeeeweeeeeeeeeeeeee\nlevel {level}\ngo think"),
            &["done move=15x31x19x27"],
        );
    }
    ask(
        &format!("pos pos={START}\nlevel infinite\ngo analyze\nping"),
        &["pong"],
    );
    ask("stop", &["done move="]);
    ask(
        "level move-time=0.01\ngo ponder\nponder-hit",
        &["done move="],
    );
    for bad in [
        "nonsense \"",
        "level depth=x",
        "level move-time=nan",
        "set-param name=variant value=frisian",
        "set-param name=hash value=0",
        "set-param name=hash value=65537",
        &"x".repeat(70_000),
        "pos pos=W",
    ] {
        ask(bad, &["error message=\""]);
    }
    ask(
        &format!("pos pos={START} moves=11-18\ngo think"),
        &["error message=\"illegal move 11-18\"", "error", "done"],
    );
    ask("ping\nquit", &["pong"]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_match_drives_an_outside_engine_to_the_end() {
    let output = Home::new()
        .run(
            &format!(
                "match \"'{BINARY}' hub --no-endgames\" 1 --time 5 --openings 1 --no-endgames"
            ),
            "",
        )
        .stdout;
    assert!(
        output.contains("against level 1: wins 2, draws 0, losses 0")
            && !output.contains("forfeits"),
        "{output}"
    );
}

#[test]
fn an_engine_that_hangs_dies_or_cheats_forfeits_by_name() {
    let home = Home::with_clock();
    for (reply, fault) in [
        (HANG, "did not answer within 2.0 s"),
        ("exit", "died"),
        ("echo done move=1-32", "made the illegal move '1-32'"),
    ] {
        let engine = format!(
            "while read -r word rest; do case $word in hub) echo wait;; init) echo ready;; ping) echo pong;; go) {reply};; quit) {HANG};; esac; done"
        );
        home.write("engine.sh", engine);
        let output = home
            .run(
                "match 1 '/bin/sh engine.sh' --time 1 --openings 1 --no-endgames",
                "",
            )
            .stdout;
        let forfeit = |game| format!("Game {game}: /bin/sh engine.sh forfeits: it {fault}\n");
        assert!(
            output.starts_with(&(forfeit(1) + &forfeit(2)))
                && output.contains("wins 2, draws 0, losses 0"),
            "{output}"
        );
    }
    home.run("match 1 ./absent", "")
        .assert_fails(1, "./absent: cannot be started");
}

/// The engine, with its input open.
struct Engine(
    std::process::Child,
    std::io::Lines<BufReader<std::process::ChildStdout>>,
);

impl Engine {
    fn start(home: &Home, flags: &str) -> Self {
        let mut child = home.command(&format!("hub {flags}")).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, lines)
    }

    /// Sends lines, and returns those that come back, as far as one with a start.
    fn ask(&mut self, question: &str, until: &str) -> Vec<String> {
        writeln!(self.0.stdin.as_mut().unwrap(), "{question}").unwrap();
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|last| !last.starts_with(until)) {
            lines.push(self.1.next().unwrap().unwrap());
        }
        lines
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// Red has 1, 6, 10 and 11, and White 18 and 19. 10-15 wins in three plies.
const SHOT: &str = "Weeeeeeeeeeeeebbeeeeeewweeeweeeew";

#[test]
fn a_proven_result_is_a_hundred_less_a_hundredth_for_each_ply() {
    let home = Home::new();
    let mut engine = Engine::start(&home, "--no-endgames");
    for (moves, score) in [("", "score=99.97 "), ("10-15", "score=-99.98 ")] {
        let lines = engine.ask(
            &format!("pos pos={SHOT} moves=\"{moves}\"\nlevel depth=8\ngo think"),
            "done",
        );
        assert!(lines.concat().contains(score), "{lines:?}");
    }
}

#[test]
fn lines_that_wait_for_a_search_keep_nothing_from_being_heard() {
    let home = Home::new();
    let endless = format!("pos pos={START}\nlevel move-time=80000\ngo think");
    for (waiting, answers) in [
        ("new-game", 1),
        ("go think", 2),
        ("set-param name=threads value=2", 1),
    ] {
        let mut engine = Engine::start(&home, "--no-endgames");
        assert!(
            !engine
                .ask(&format!("{endless}\n{waiting}\nping"), "pong")
                .concat()
                .contains("done")
        );
        engine.ask("stop", "done move=");
        (1..answers).for_each(|_| drop(engine.ask("", "done move=")));
        let run = home.run("hub --no-endgames", format!("{endless}\n{waiting}\n"));
        assert_eq!(
            (run.status, run.stdout.matches("done move=").count()),
            (Some(0), answers)
        );
    }
}

#[test]
fn a_ponder_answers_only_when_asked_and_then_keeps_its_limits() {
    let home = Home::new();
    let mut engine = Engine::start(&home, "");
    engine.ask(
        "init\npos pos=WeeeeeeeeeeeeeeeeeeeeeeBeeeeeeWeW\ngo ponder",
        "ready",
    );
    // The tables answer at once, so a wrong answer would be here well before the last of these.
    for _ in 0..200 {
        assert_eq!(engine.ask("ping", "pong"), ["pong"]);
    }
    engine.ask("ponder-hit", "done move=");
    let lines = engine.ask(
        &format!("pos pos={START}\nlevel depth=3\ngo ponder\nponder-hit\nlevel depth=9"),
        "done move=",
    );
    assert!(
        lines[lines.len() - 2].starts_with("info depth=3 "),
        "{lines:?}"
    );
}

#[test]
fn a_match_asks_its_engines_to_quit() {
    let home = Home::new();
    home.write("engine.sh", "while read -r word rest; do case $word in hub) echo wait;; init) echo ready;; ping) echo pong;; go) echo done; asked=$word;; quit) echo $asked >> quit.txt; exit;; esac; done");
    home.run("match 1 '/bin/sh engine.sh' --openings 1 --no-endgames", "");
    assert_eq!(home.read("quit.txt").matches("go").count(), 2);
}

#[test]
fn the_hash_parameter_does_what_the_flag_does() {
    let home = Home::new();
    let nodes = |flags: &str, set_up: &str| {
        let lines = Engine::start(&home, &format!("--no-endgames {flags}")).ask(
            &format!("{set_up}\npos pos={START}\nlevel depth=21\ngo think"),
            "done",
        );
        let mut words = lines[lines.len() - 2].split(' ');
        words
            .find(|word| word.starts_with("nodes="))
            .unwrap()
            .to_owned()
    };
    let small = nodes("", "set-param name=hash value=1");
    assert_eq!(small, nodes("--hash 1", ""));
    assert_ne!(small, nodes("", ""));
}
