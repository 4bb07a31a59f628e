//! Playing the draughts of other countries: at the prompt, by mouse, by ear, and across a network.

use crate::full_screen::click;
use crate::support::{Home, Peer, Terminal};

pub const RULE_SETS: [&str; 7] = [
    "international",
    "russian",
    "brazilian",
    "pool",
    "italian",
    "spanish",
    "czech",
];
/// The example of PDN 3.0: 47x36 fits two routes.
const TWO_ROUTES: &str = "--rules international --fen W:WK47:B14,19,29,31,42";

#[test]
fn each_game_starts_with_its_own_side_numbers_and_notation() {
    for (rules, turn, first_move, by_name, fen) in [
        ("international", "White", "31-26", "b4 a5", "B:W26,32,33,"),
        ("russian", "White", "a3-b4", "a3 b4", "B:Wa1,c1,e1,g1,b2,"),
        ("brazilian", "White", "a3-b4", "a3 b4", "B:Wa1,c1,e1,g1,b2,"),
        ("pool", "Black", "9-13", "g3 h4", "W:W21,22,"),
        ("italian", "White", "21-17", "b3 a4", "B:W17,22,23,"),
        (
            "spanish",
            "White",
            "9-13",
            "h3 g4",
            "B:W1,2,3,4,5,6,7,8,10,11,12,13:B21,",
        ),
        ("czech", "White", "a3-b4", "a3 b4", "B:Wa1,c1,e1,g1,b2,"),
    ] {
        let home = Home::new();
        let flags = format!("--rules {rules}");
        assert!(
            home.run(&flags, "")
                .stdout
                .contains(&format!("{turn} to move")),
            "{rules}"
        );
        let moves = home.run(&format!("{flags} --quiet"), "moves").stdout;
        assert_eq!(moves.lines().nth(1), Some(first_move), "{rules}");
        for typed in [first_move, by_name] {
            let answer = home.last_answer(&flags, &format!("{typed}\nfen"));
            assert!(answer.starts_with(fen), "{rules}: {answer}");
        }
    }
}

#[test]
fn a_refusal_names_the_priority_and_the_capture_that_meets_it() {
    for (rules, fen, typed, refusal) in [
        (
            "international",
            "W:W28,45:B14,23,40",
            "45x34",
            "You must take the most pieces: 28x19x10 takes two",
        ),
        (
            "international",
            "W:W28:B14,23",
            "28x19",
            "Must complete jump",
        ),
        ("international", "W:W28,50:B23", "50-45", "Must take jump"),
        (
            "czech",
            "W:WKa1,g3:Bc3,f4,h8",
            "g3xe5",
            "You must take with a king: play a1xd4",
        ),
        (
            "spanish",
            "W:W9,12:BK13,15",
            "12x19",
            "You must take the most kings: 9x18 takes one",
        ),
        (
            "italian",
            "W:WK21,K24:BK18,10,20,K12",
            "24x15x8",
            "You must take a king as early as you can",
        ),
    ] {
        let answer = Home::new().last_answer(&format!("--rules {rules} --fen {fen}"), typed);
        assert!(
            answer.starts_with(&format!("*** {refusal}")),
            "{rules}: {answer}"
        );
    }
}

#[test]
fn an_explanation_names_the_rule_that_this_country_has() {
    for (rules, fen, typed, reason) in [
        (
            "italian",
            "W:W22:BK18",
            "22x13",
            "A man cannot take a king.",
        ),
        ("italian", "W:WK32:B1", "32-19", "Kings do not fly"),
        ("czech", "W:Wd4:Bc3", "d4xb2", "Men cannot take backwards."),
        (
            "russian",
            "W:WKa1:Bc3,d4",
            "a1:e5",
            "Pieces are jumped one at a time",
        ),
        (
            "international",
            "W:W28:B1",
            "28-51",
            "Squares are numbered from 1 to 50.",
        ),
        (
            "international",
            "W:W28:B1",
            "e5 k11",
            "which runs from a1 to j10.",
        ),
    ] {
        let answer =
            Home::new().last_answer(&format!("--explain --rules {rules} --fen {fen}"), typed);
        assert!(answer.contains(reason), "{rules}: {answer}");
    }
}

#[test]
fn a_flying_capture_is_typed_by_any_squares_that_tell_it_apart() {
    let home = Home::new();
    assert_eq!(
        home.last_answer(TWO_ROUTES, "47x36"),
        "*** Ambiguous move: 47x38x24x13x36 or 47x38x20x9x36"
    );
    for typed in [
        "47x38x24x13x36",
        "47x24x36",
        "47x33x24x13x36",
        "c1 h6 f8 a3",
    ] {
        assert_eq!(
            home.last_answer(TWO_ROUTES, &format!("{typed}\nfen")),
            "B:WK36:B14",
            "{typed}"
        );
    }
}

#[test]
fn a_man_that_passes_the_far_rank_is_crowned_only_in_russian() {
    let after = |rules, typed| {
        Home::new().last_answer(
            &format!("--rules {rules} --fen W:Wb6:Bc7,e7,a1"),
            &format!("{typed}\nfen"),
        )
    };
    assert_eq!(after("russian", "b6:h4"), "B:WKh4:BKa1");
    assert_eq!(after("brazilian", "b6xf6"), "B:Wf6:BKa1");
    assert_eq!(after("czech", "b6xd8"), "B:WKd8:BKa1,e7");
}

#[test]
fn the_third_repetition_draws_but_in_italian_the_fourth() {
    for (rules, fen, round, rounds, draw) in [
        (
            "international",
            "W:WK47,50:BK2,5",
            "47-42\n2-7\n42-47\n7-2\n",
            2,
            "threefold",
        ),
        (
            "italian",
            "W:WK29:BK4",
            "29-25\n4-8\n25-29\n8-4\n",
            3,
            "fourfold",
        ),
    ] {
        let last = |rounds| {
            Home::new().last_answer(
                &format!("--rules {rules} --fen {fen}"),
                &round.repeat(rounds),
            )
        };
        assert_eq!(last(rounds - 1), "[OK]");
        assert!(last(rounds).contains(draw), "{}", last(rounds));
    }
}

#[test]
fn rules_tells_the_differences_and_switches_to_the_usual_start_and_notation() {
    let home = Home::new();
    let told = home
        .run(
            "--quiet",
            "rules\nrules international\nrules\nmoves 35\nrules casual\nmoves a3",
        )
        .stdout;
    for words in ["10 by 10", "take the most pieces", "\n35-30\n", "\na3 b4\n"] {
        assert!(told.contains(words), "{words}: {told}");
    }
    Terminal::open(&home, "")
        .wait_for_prompt_after("Red to move")
        .send("rules\r")
        .wait_for("Or try international, russian");
    assert!(
        home.last_answer("--rules russian", "chess\ne2 e4\nfen")
            .starts_with("rnbqkbnr/")
    );
}

#[test]
fn what_is_only_english_says_so() {
    let home = Home::new();
    for command in ["ballot", "opening"] {
        assert!(
            home.last_answer("--rules pool", command)
                .ends_with("for English checkers only")
        );
    }
    for arguments in ["--ballot", "bench"] {
        home.run(&format!("{arguments} --rules pool"), "")
            .assert_fails(2, "for English checkers only");
    }
    home.run("--game chess --rules russian", "")
        .assert_fails(2, "--rules russian is for checkers only");
}

#[test]
fn ten_by_ten_fits_a_small_window_and_a_flying_capture_is_clicked_by_its_turns_or_its_end() {
    let one_route = "--rules international --fen W:WK47:B19,29,31,42,5";
    for (flags, clicks, victim) in [
        (TWO_ROUTES, "c1 h6 f8 a3", "the man on 19"),
        (TWO_ROUTES, "c1 e3 i7 g9 a3", "the man on 14"),
        (one_route, "c1 a3", "the man on 19"),
    ] {
        let home = Home::new();
        let mut terminal =
            Terminal::open_with(&home, &format!("--tui --no-motion {flags}"), (80, 24), &[]);
        click(&mut terminal, clicks);
        terminal.wait_for(victim).wait_for("Black to move");
    }
}

#[test]
fn a_screen_reader_hears_a_flying_capture() {
    let told = Home::new()
        .run(
            "--rules russian --screen-reader --fen W:WKa1:Bd4,h6",
            "a1:g7",
        )
        .stdout;
    assert!(
        told.contains("White moves a king from a1 to g7 and takes the man on d4."),
        "{told}"
    );
}

#[test]
fn two_programs_play_a_capture_of_several_routes_across_the_network() {
    let home = Home::new();
    let mut host = Peer::host(&home, &format!("--quiet {TWO_ROUTES}"));
    host.send("47x20x36");
    host.guest(&home, "--quiet")
        .wait_for("White plays 47x38x20x9x36");
}

#[test]
fn perft_counts_routes_with_the_same_ends_and_victims_once() {
    let fen = "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46";
    assert_eq!(
        Home::new()
            .run(&format!("perft 4 --rules international --fen {fen}"), "")
            .stdout,
        "5432\n"
    );
}

#[test]
fn the_ballot_flag_outweighs_the_rules_of_the_settings_file() {
    let home = Home::new();
    home.run("", "set rules international");
    Terminal::open(&home, "").wait_for("White to move");
    Terminal::open(&home, "--ballot 68").wait_for("Black to move");
}

#[test]
fn victims_are_named_in_the_order_of_the_route() {
    let flags = "--rules international --screen-reader --fen W:WK47:B42,29,19,18,14,31,1";
    let said = Home::new().run(flags, "47x24x36").stdout;
    let places = ["on 42", "on 29", "on 19", "on 18", "on 31"]
        .map(|victim| said.find(&format!("the man {victim}")).unwrap());
    assert!(places.is_sorted(), "{said}");
}

#[test]
fn slips_that_a_foreign_board_invites_are_explained() {
    for (flags, typed, reason) in [
        ("italian", "a3 b4", "a3 is a light square"),
        ("international", "1. 32-28", "Did you mean 32-28?"),
        ("russian", "\u{441}3-d4", "That letter is Cyrillic"),
        (
            "czech --fen W:Wc3,Kh2:Bd4,f4,a7",
            "c3xe5",
            "the choice of capture is not free",
        ),
    ] {
        let answer = Home::new().last_answer(&format!("--explain --rules {flags}"), typed);
        assert!(answer.contains(reason), "{typed}: {answer}");
    }
    Home::new()
        .run("--fen W:W31-50:B1-20", "")
        .assert_fails(2, "it fits --rules international");
}

#[test]
fn the_examples_in_the_help_are_accepted() {
    for rules in RULE_SETS {
        for notation in ["numeric", "algebraic"] {
            let flags = format!("--rules {rules} --notation {notation}");
            let home = Home::new();
            let play = home.last_answer(&flags, "help play");
            let play = play.split_once(": ").unwrap().1.trim_end_matches('.');
            let setup = home.last_answer(&flags, "help setup");
            let setup = setup.split_once("such as ").unwrap().1;
            let setup = setup.split_once(", and done").unwrap().0;
            let script = format!("{play}\nsetup\nclear\n{}", setup.replace(", ", "\n"));
            let answers = home.run(&format!("{flags} --quiet"), &script).stdout;
            assert_eq!(answers.matches("[OK]").count(), 7, "{flags}: {answers}");
        }
    }
}
