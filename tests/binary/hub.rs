//! The Hub protocol, from both of its ends.

use std::io::{BufRead, BufReader, Write};

use crate::support::{BINARY, Home};

const START: &str = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

#[test]
fn the_engine_answers_stops_and_survives_bad_lines() {
    let home = Home::new();
    let mut child = home.command("hub --no-endgames").spawn().unwrap();
    let (mut input, lines) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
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
    let home = Home::new();
    for (reply, fault) in [
        (":", "did not answer within 2.0 s"),
        ("exit", "died"),
        ("echo done move=1-32", "made the illegal move '1-32'"),
    ] {
        let engine = format!(
            "while read -r word rest; do case $word in hub) echo wait;; init) echo ready;; ping) echo pong;; go) {reply};; esac; done"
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
