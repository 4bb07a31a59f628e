//! Files of the draughts of other countries.

use crate::other_rules::RULE_SETS;
use crate::support::Home;

/// A man takes backwards in its last move.
const RUSSIAN: &str = "1. c3-d4 f6-e5 2. d4:f6 g7:e5 3. a3-b4 h6-g5 4. b4-a5 g5-h4 5. e3-f4 e5-d4 6. f2-e3 h4:f2 7. e3:c5 b6:d4 8. g1:c5 d6:b4 9. a5:c3 *";

fn fen_after(flags: &str, text: &str) -> String {
    let home = Home::new();
    home.write("game.pdn", text);
    home.last_answer(flags, "load game.pdn\nfen")
}

#[test]
fn a_whole_game_is_saved_with_its_type_and_loaded_or_resumed_as_it_was() {
    for (rules, game_type) in RULE_SETS.into_iter().zip([20, 25, 26, 23, 22, 24, 29]) {
        let home = Home::new();
        let played = home.run(
            &format!("match 3 2 --openings 1 --no-endgames --rules {rules} --output played.pdn"),
            "",
        );
        played.assert_fails(0, "");
        let last = home.last_answer("", "load played.pdn 1\nsave saved.pdn\nfen");
        assert!(
            home.read("saved.pdn")
                .contains(&format!("[GameType \"{game_type}\"]")),
            "{rules}"
        );
        assert_eq!(home.last_answer("--load saved.pdn", "fen"), last);

        let first = home.last_answer(&format!("--rules {rules}"), "moves");
        let first = first.split([' ', ',']).next().unwrap();
        let left = home.last_answer(
            &format!("--autosave --rules {rules}"),
            &format!("{first}\nfen"),
        );
        assert_eq!(home.last_answer("--resume", "fen"), left);
        assert!(
            home.last_answer("--resume", "history").contains(first),
            "{rules}"
        );
    }
}

#[test]
fn a_save_has_the_first_movers_colour_and_the_types_result_and_separator() {
    for (rules, moves, expected) in [
        (
            "international",
            "32-28\n19-23\n28x19",
            ["[White \"Ann\"]", "[Result \"2-0\"]", "2. 28x19"],
        ),
        (
            "russian",
            "c3-d4\nf6-e5\nd4-f6",
            ["[White \"Ann\"]", "[Result \"1-0\"]", "2. d4:f6"],
        ),
        (
            "czech",
            "c3-d4\nf6-e5\nd4-f6",
            ["[White \"Ann\"]", "[Result \"1-0\"]", "2. d4xf6"],
        ),
        (
            "pool",
            "11-15\n22-18\n15x22",
            ["[Black \"Ann\"]", "[Result \"1-0\"]", "2. 15x22"],
        ),
    ] {
        let home = Home::new();
        home.run(
            &format!("--rules {rules} --names Ann Bob"),
            format!("{moves}\nresign\nsave game.pdn"),
        );
        let text = home.read("game.pdn");
        assert!(expected.iter().all(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn a_tag_picks_the_rules_and_the_flag_does_only_without_one() {
    let expected = fen_after("--rules russian", RUSSIAN);
    assert!(expected.starts_with("B:Wa1,"), "{expected}");
    for tag in [
        "GameType \"25\"",
        "GameType \"25,W,8,8,A0,0\"",
        "Variant \"Russian\"",
    ] {
        assert_eq!(
            fen_after("--rules italian", &format!("[{tag}]\n{RUSSIAN}")),
            expected
        );
    }
    let english = "[GameType \"21\"]\n1. 11-15 *";
    assert_eq!(
        fen_after("--rules international", english),
        fen_after("", english)
    );
}

#[test]
fn files_as_sites_and_books_write_them_are_read_alike() {
    for (usual, other) in [
        // The corner is misstated, and each hop is named.
        (
            "[GameType \"20\"] 32-28 19-23 28x19 14x23",
            "[GameType \"20,W,10,10,N1,0\"] 32-28 19-23 28x19 14x23",
        ),
        (
            "[GameType \"20\"] 32-28 20-25 31-26 4-9",
            "[GameType \"20\"] 32-28 20-25 31-26 4- 9",
        ),
        (
            "[GameType \"20\"] 32-28 20-25",
            "[GameType \"20,W,10,10,A0,0\"] d4-e5 i7-j6",
        ),
        (
            "[GameType \"25\"] c3-d4 f6-e5 d4:f6",
            "[GameType \"25\"] cd4 fe5 d:f6",
        ),
        (
            "[GameType \"25\"] c3-d4 f6-e5 d4:f6 g7:e5 a3-b4",
            "[GameType \"25\"] \u{441}3-d4 f6-\u{435}5 d4:f6 g7:\u{435}5 \u{430}b4",
        ),
        (
            "[GameType \"25\"] c3-d4",
            "[GameType \"25\"][FEN \"W:W21-32:B1-12.\"] c3-d4",
        ),
        (
            "[GameType \"23\"] 11-15 22-18",
            "[GameType \"23,W,8,8,A0,0\"] c3-d4 f6-e5",
        ),
    ] {
        let [usual, other] = [usual, other].map(|text| fen_after("", &text.replace("] ", "]\n")));
        assert!(
            usual.contains(":W") && usual == other,
            "{usual} and {other}"
        );
    }
}

#[test]
fn moves_without_separators_are_not_passed_over_as_move_numbers() {
    let home = Home::new();
    home.write("game.pdn", "[GameType \"20\"]\n1. 3228 1923 *");
    let answer = home.last_answer("", "load game.pdn");
    assert!(answer.contains("'3228' is not a move"), "{answer}");
}

#[test]
fn an_untagged_game_that_fails_names_the_rules_that_it_replays_under() {
    for (text, hint) in [
        (
            RUSSIAN,
            "The game replays under russian or brazilian rules: try --rules russian.",
        ),
        (
            "1. 32-28 19-23 *",
            "The game replays under international rules",
        ),
        (
            "32-28 19-23 28x19 14x23 37-32 10-14 1-2 *",
            "The game gets further under international rules",
        ),
        (
            "1. 22-19 11-15 2. 19-14 *",
            "The game replays under italian rules",
        ),
    ] {
        let run = Home::new().run("replay --rules standard -", text);
        assert!(
            run.status == Some(1) && run.stdout.contains(hint),
            "{run:?}"
        );
    }
}

#[test]
fn an_archive_is_searched_and_exported_under_its_own_rules() {
    let home = Home::new();
    let game = |result, moves| {
        format!("[White \"Ann\"]\n[Result \"{result}\"]\n[GameType \"20\"]\n\n{moves} *\n\n")
    };
    home.write(
        "games.pdn",
        game("2-0", "32-28 19-23") + &game("1-1", "32-28 18-23"),
    );
    let explored = home.run("explore games.pdn", "").stdout;
    assert!(
        explored
            .lines()
            .any(|line| line.starts_with("32-28\t2\t1\t1\t0")),
        "{explored}"
    );
    home.run("export games.pdn --number 1 --output board.svg", "")
        .assert_fails(0, "");
    assert!(home.read("board.svg").contains(">50<"));
}

#[test]
fn a_search_of_mixed_games_says_which_its_board_leaves_out() {
    let home = Home::new();
    home.write(
        "mixed.pdn",
        "[GameType \"29\"]\n1. c3-d4 *\n\n[GameType \"21\"]\n1. 11-15 *\n",
    );
    home.run("explore mixed.pdn", "")
        .assert_fails(0, "one of Czech draughts, which leaves out 1 game");
}
