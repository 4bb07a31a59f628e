//! `--json`: one object at the start, and one for each line.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Home, Peer, input_of};

const KEYS: [&str; 8] = [
    "errors", "events", "fen", "input", "moves", "ok", "outcome", "turn",
];

/// Each line must be an object with every key.
fn parse(output: &str) -> Vec<Value> {
    let object = |line| {
        let object: Value = serde_json::from_str(line).unwrap();
        let keys: BTreeSet<_> = object
            .as_object()
            .unwrap()
            .keys()
            .map(String::as_str)
            .collect();
        assert_eq!(keys, KEYS.into(), "{line}");
        object
    };
    output.lines().map(object).collect()
}

fn objects(arguments: &str, input: &str) -> Vec<Value> {
    parse(
        &Home::new()
            .run(&format!("{arguments} --json"), input)
            .stdout,
    )
}

fn types(object: &Value) -> Vec<&str> {
    object["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|event| event["type"].as_str().unwrap())
        .collect()
}

fn next_object(peer: &mut Peer) -> Value {
    parse(&peer.wait_for("{\"input\"")).remove(0)
}

#[test]
fn a_refused_line_has_its_errors_and_the_board_as_it_was() {
    let board = r#""events":[],"turn":"red","fen":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","moves":["a3 b4","c3 b4","c3 d4","e3 d4","e3 f4","g3 f4","g3 h4"],"outcome":null}"#;
    Home::new().run("--json", "\n// nothing\nb1\n").assert_prints(&format!(
        "{{\"input\":null,\"ok\":true,\"errors\":[],{board}\n\
         {{\"input\":\"b1\",\"ok\":false,\"errors\":[\"You must specify at least two board positions\"],{board}\n"
    ));
}

#[test]
fn every_transcript_gets_the_same_lines_and_errors_as_its_text() {
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/transcripts")).unwrap()
    {
        let input = input_of(&std::fs::read_to_string(file.unwrap().path()).unwrap()).join("\n");
        let transcript = Home::new().run("--quiet", &input).stdout;
        let answers = objects("", &input);
        let inputs: Vec<_> = answers[1..]
            .iter()
            .map(|object| object["input"].as_str().unwrap())
            .collect();
        assert_eq!(inputs, input_of(&transcript));
        let errors: Vec<_> = answers
            .iter()
            .flat_map(|object| object["errors"].as_array().unwrap())
            .collect();
        let expected: Vec<_> = transcript
            .lines()
            .filter_map(|line| line.strip_prefix("*** "))
            .collect();
        assert_eq!(errors, expected);
    }
}

#[test]
fn a_bot_plays_every_game_to_its_end_from_the_listed_moves_alone() {
    let rules = ["standard"]
        .into_iter()
        .chain(crate::other_rules::RULE_SETS);
    let games = rules.map(|rules| format!("--rules {rules} --computer --level 1 --no-endgames"));
    for arguments in games.chain(["--game chess".to_owned()]) {
        let home = Home::new();
        let mut bot = Peer::start(&home, &format!("--json --seed 1 {arguments}"));
        let mut rng = fastrand::Rng::with_seed(5);
        let mut object = next_object(&mut bot);
        while let Some(played) = rng.choice(object["moves"].as_array().unwrap()) {
            object = next_object(bot.send(played.as_str().unwrap()));
            assert_eq!(object["ok"], true, "{arguments}: {object}");
        }
        assert!(
            object["outcome"]["reason"].is_string(),
            "{arguments}: {object}"
        );
    }
}

#[test]
fn an_object_holds_the_reply_the_answer_and_the_outcome() {
    let answers = objects(
        "--computer --level 1 --no-endgames",
        "a3 b4\nhint\nresign\nq\nfen\n",
    );
    assert_eq!(
        answers[1]["events"][0],
        json!({"type": "move", "by": "you", "side": "red", "move": "a3 b4", "text": ""})
    );
    assert_eq!(
        (&answers[1]["events"][1]["by"], &answers[1]["turn"]),
        (&json!("opponent"), &json!("red"))
    );
    assert!(
        answers[2]["moves"]
            .as_array()
            .unwrap()
            .contains(&answers[2]["events"][0]["move"])
    );
    assert_eq!(
        answers[3]["outcome"],
        json!({"winner": "black", "reason": "Red resigned"})
    );
    assert_eq!(answers[3]["moves"], json!([]));
    assert_eq!((answers.len(), types(&answers[4])), (5, vec!["quit"]));
}

#[test]
fn a_flag_that_falls_during_the_wait_is_in_the_next_object() {
    let home = Home::new();
    let mut game = Peer::start(&home, "--json --autosave --clock 0.01+0");
    game.send("a3 b4").wait_for("a3 b4\",\"ok");
    let has_ended = || {
        home.autosaves()
            .iter()
            .any(|file| std::fs::read_to_string(file).is_ok_and(|text| text.contains("1-0")))
    };
    while !has_ended() {
        assert!(game.is_running());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let answers = parse(&game.end_with("fen").finish().stdout);
    assert_eq!(
        (answers.len(), types(&answers[2])),
        (3, vec!["ended", "fen"])
    );
    assert_eq!(answers[2]["outcome"]["reason"], "Black ran out of time");
}

#[test]
fn odd_input_gets_one_object_and_no_raw_control_character() {
    let run = Home::new().run(
        "--json",
        format!(
            "{}\ncomment \x7f\u{9b}\u{202e}é\ncomment\n",
            "x".repeat(2_000_000)
        ),
    );
    let answers = parse(&run.stdout);
    assert_eq!(
        (answers.len(), &answers[1]["input"], &answers[1]["ok"]),
        (4, &json!(""), &json!(false))
    );
    assert_eq!(
        answers[3]["events"][0]["comments"],
        json!(["\x7f\u{9b}\u{202e}é"])
    );
    assert!(!run.stdout.contains(['\x7f', '\u{9b}', '\u{202e}']));
}

#[test]
fn strict_writes_the_refused_line_before_it_fails() {
    let run = Home::new().run("--json --strict", "b1\na3 b4\n");
    run.assert_fails(1, "line 1 was refused");
    assert_eq!(parse(&run.stdout).len(), 2);
}

#[test]
fn study_setup_and_practice_show_their_own_boards() {
    let answers = objects(
        "--notation numeric --no-endgames",
        "setup red 1 black 32\ncancel\npractice wrong-book.pdn\nsolution\nnext\n",
    );
    assert_eq!(
        (&answers[1]["fen"], &answers[1]["moves"]),
        (&json!("B:W32:B1"), &json!([]))
    );
    assert_eq!(
        (types(&answers[3]), &answers[3]["moves"]),
        (vec!["problem"], &json!(["1-5", "1-6"]))
    );
    assert_eq!(
        answers[4]["events"][0]["moves"],
        json!(["1-6", "31-26", "6-10"])
    );
    assert_eq!(answers[5]["fen"], "W:WK31,K32:BK6");
    assert_eq!(
        objects("--game chess", "setup white ke1 black ke8\n")[1]["fen"]
            .as_str()
            .unwrap()
            .split(' ')
            .next(),
        Some("4k3/8/8/8/8/8/8/4K3")
    );
}

#[test]
fn a_host_tells_its_join_line_in_an_object_of_its_own_and_both_ends_play() {
    let home = Home::new();
    let mut host = Peer::start(
        &home,
        &format!("host --json --listen {}:0", Peer::own_address()),
    );
    let invitation = next_object(&mut host);
    assert_eq!(
        (&invitation["input"], types(&invitation)),
        (&Value::Null, vec!["invitation"])
    );
    let line = invitation["events"][0]["line"]
        .as_str()
        .unwrap()
        .strip_prefix("checkers ")
        .unwrap();
    let mut guest = Peer::start(&home, &format!("{line} --json"));
    host.end_with("a3 b4\nresign");
    let guest = parse(&guest.end_with("say hello\nb6 a5").finish().stdout);
    let host = parse(&host.finish().stdout);
    assert_eq!((host.len(), guest.len()), (4, 3));
    assert_eq!(types(&guest[0]), ["link", "move"]);
    assert_eq!(types(&host[2]), ["move", "chat", "move"]);
    assert_eq!(guest[2]["outcome"], host[3]["outcome"]);
}

#[test]
fn the_manual_names_every_type_of_event() {
    let source = include_str!("../../src/repl/json/events.rs");
    let manual = include_str!("../../docs/json.md");
    let body = source.split_once("fn game_event").unwrap().1;
    let quoted = body.split("(\"").chain(
        body.split("(\n")
            .map(str::trim_start)
            .filter_map(|rest| rest.strip_prefix('"')),
    );
    let names: BTreeSet<_> = quoted
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('"')?.0))
        .collect();
    assert!(names.len() > 60, "{names:?}");
    assert_eq!(
        names
            .iter()
            .find(|name| !manual.contains(&format!("`{name}`"))),
        None
    );
}

#[test]
fn analyze_keeps_its_keys_on_a_finished_board() {
    let home = Home::new();
    let [open, finished] = ["B:W32:B1", "B:W32:B"].map(|fen| {
        let run = home.run(
            &format!("analyze --json --depth 2 --no-endgames --fen {fen}"),
            "",
        );
        serde_json::from_str::<serde_json::Map<String, Value>>(&run.stdout).unwrap()
    });
    assert!(open.keys().eq(finished.keys()));
    assert!(
        [
            "depth", "score", "proven", "nodes", "time_ms", "line", "best"
        ]
        .iter()
        .all(|key| finished[*key].is_null())
    );
}

#[test]
fn the_flags_that_start_a_game_put_nothing_else_on_stdout() {
    assert_eq!(objects("--ballot 68", "")[0]["events"][0]["number"], 68);
    let run = Home::new().run("--json --load club.pdn", "");
    run.assert_fails(1, "choose one by its number");
    assert_eq!(run.stdout, "");
}
