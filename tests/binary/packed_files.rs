//! Compressed files, and the encodings of text.

use std::io::{Cursor, Write};

use encoding_rs::{WINDOWS_1250, WINDOWS_1251};
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

use crate::support::{Home, Terminal};

const GAMES: &str = "[Black \"Ann\"]\n1. 11-15 22-18 *\n\n[Black \"Bob\"]\n1. 9-13 *\n";

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        packer
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        packer.write_all(bytes).unwrap();
    }
    packer.finish().unwrap().into_inner()
}

#[test]
fn gzip_and_zip_are_read_wherever_a_file_is() {
    let home = Home::with_tables();
    let (one, two) = GAMES.split_at(20);
    home.write("games.pdn", GAMES);
    home.write("games.pdn.gz", gzip(GAMES));
    home.write("joined.pdn.gz", [gzip(one), gzip(two)].concat());
    home.write(
        "games.zip",
        zip(&[
            ("README.txt", b"1. Unpack"),
            ("a/GAMES.PDN", GAMES.as_bytes()),
            ("__MACOSX/a/._GAMES.PDN", b"\0\x05"),
        ]),
    );
    for (arguments, input) in [
        ("replay FILE", ""),
        ("find FILE --player Bob", ""),
        ("explore FILE", ""),
        ("--quiet --load FILE --number 2", "history"),
        ("study FILE --quiet", "study 2\nnext"),
        ("practice FILE --quiet", ""),
        ("puzzles FILE --quiet", ""),
        (
            "analyze --load FILE --number 1 --depth 1 --no-endgames --json",
            "",
        ),
        ("match 1 1 --openings FILE --no-endgames", ""),
    ] {
        let answer = |name| {
            let run = home.run(&arguments.replace("FILE", name), input);
            assert_eq!(run.status, Some(0), "{arguments}, {name}: {run:?}");
            // The rest of these answers has times in it.
            let has_times = arguments.starts_with("analyze") || arguments.starts_with("match");
            let shown = run
                .stdout
                .chars()
                .take(if has_times { 30 } else { usize::MAX });
            shown.collect::<String>().replace(name, "FILE")
        };
        let plain = answer("games.pdn");
        for name in ["games.pdn.gz", "joined.pdn.gz", "games.zip"] {
            assert_eq!(answer(name), plain, "{arguments}, {name}");
        }
    }
    for piped in [gzip(GAMES), zip(&[("games", GAMES.as_bytes())])] {
        assert_eq!(
            home.run("replay -", piped).stdout,
            home.run("replay games.pdn", "").stdout
        );
    }
    Terminal::open(&home, "--tui")
        .wait_for("Red to move")
        .send("study games.zip\r")
        .wait_for("Bob");
}

#[test]
fn each_file_in_a_zip_has_its_own_game_rules_and_encoding() {
    let home = Home::new();
    let russian = WINDOWS_1251
        .encode("[White \"Иван Петров\"]\n[Black \"Сергей Иванов\"]\nc3-d4 1-0")
        .0;
    home.write(
        "all.zip",
        zip(&[
            ("a.pdn", &russian),
            ("b.pdn", "[Black \"Zoë\"]\n11-15 0-1".as_bytes()),
            ("c.pgn", b"[White \"Cy\"]\n*"),
        ]),
    );
    assert_eq!(
        home.run("find all.zip", "").stdout,
        "1\tИван Петров\tСергей Иванов\t1-0\t\t\t\n2\tZoë\t\t0-1\t\t\tOld Faithful\n3\tCy\t\t*\t\t\t\n"
    );
}

#[test]
fn nothing_is_written_into_a_compressed_file() {
    let home = Home::new();
    let packed = gzip(GAMES);
    home.write("games.gz", &packed);
    home.write("unnamed.pdn", &packed);
    for line in [
        "update",
        "append games.gz",
        "save! games.gz",
        "save! unnamed.pdn",
        "save new.zip",
    ] {
        let answer = home.last_answer("--load games.gz --number 1", line);
        assert!(
            answer.contains("A compressed file can only be read"),
            "{line}: {answer}"
        );
    }
    home.run("find games.gz --output unnamed.pdn --force", "")
        .assert_fails(1, "can only be read");
    for name in ["games.gz", "unnamed.pdn"] {
        assert_eq!(std::fs::read(home.path(name)).unwrap(), packed);
    }
    assert!(!home.path("new.zip").exists());
}

#[test]
fn a_file_that_cannot_be_unpacked_says_what_it_is() {
    let whole = gzip(GAMES.repeat(100));
    let mut tar = vec![0; 1024];
    tar[257..262].copy_from_slice(b"ustar");
    let zipped = zip(&[("a.pdn", GAMES.as_bytes())]);
    for (bytes, cause) in [
        (b"BZh91AY&SY".to_vec(), "packed with bzip2"),
        (b"\xfd7zXZ\0\0".to_vec(), "packed with xz"),
        (b"\x28\xb5\x2f\xfd\0\0".to_vec(), "packed with Zstandard"),
        (b"7z\xbc\xaf\x27\x1c\0\x04".to_vec(), "packed with 7-Zip"),
        (b"Rar!\x1a\x07\x01\0".to_vec(), "packed with RAR"),
        (gzip(tar), "packed with tar"),
        (whole[..whole.len() - 9].to_vec(), "damaged or cut short"),
        (zipped[..zipped.len() - 9].to_vec(), "damaged or cut short"),
        (gzip(&zipped), "holds another compressed file"),
        (
            zip(&[("a.doc", b""), ("b.doc", b"")]),
            "holds no PDN or PGN file",
        ),
    ] {
        let home = Home::new();
        home.write("games", bytes);
        home.run("find games", "").assert_fails(1, cause);
    }
}

fn players(home: &Home, arguments: &str) -> Vec<String> {
    let found = home.run(&format!("find {arguments}"), "").stdout;
    found
        .lines()
        .map(|line| line.split('\t').nth(1).unwrap().to_owned())
        .collect()
}

#[test]
fn one_encoding_is_named_for_a_whole_file_however_late_it_shows() {
    let home = Home::new();
    let names = ["Michał Wąs", "Łucja Gołąb", "Józef", "Paweł Żółć"];
    let games = names
        .map(|name| format!("[Black \"{name}\"]\n11-15 *\n\n"))
        .concat();
    let text = format!("% {}\n{games}", "x".repeat(2 << 20));
    home.write("club.pdn", WINDOWS_1250.encode(&text).0);
    assert_eq!(players(&home, "club.pdn"), names);
}

#[test]
fn the_flag_names_the_encoding_for_reading_and_for_update() {
    let home = Home::new();
    let text = "[Black \"Ян\"]\n11-15 *\n";
    home.write("short.pdn", WINDOWS_1251.encode(text).0);
    home.write(
        "wide.pdn",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    home.write("marked.pdn", format!("\u{feff}{text}"));
    assert_eq!(
        players(&home, "short.pdn marked.pdn --encoding cp1251"),
        ["Ян"; 2]
    );
    assert_eq!(players(&home, "wide.pdn --encoding utf-16le"), ["Ян"]);
    home.run(
        "--strict --load short.pdn --encoding windows-1251",
        "comment Да\nupdate",
    )
    .assert_fails(0, "");
    let bytes = std::fs::read(home.path("short.pdn")).unwrap();
    assert!(WINDOWS_1251.decode(&bytes).0.contains("11-15 {Да}"));
    let run = home.run("--quiet --load short.pdn --encoding utf-8", "update");
    assert!(
        run.stderr.contains("is not in UTF-8") && run.stdout.contains("its text would be lost"),
        "{run:?}"
    );
    assert_eq!(std::fs::read(home.path("short.pdn")).unwrap(), bytes);
    home.run("find short.pdn --encoding klingon", "")
        .assert_fails(2, "no encoding has that name");
}
