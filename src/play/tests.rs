//! Properties of a session, whatever is typed.

use proptest::prelude::*;

use super::{Resources, Session, Settings, Words};
use crate::game::{Kind, Notation, Rules};
use crate::testing::seeded;

#[derive(Clone, Debug)]
enum Input {
    /// One of the legal moves, so that games get somewhere.
    Legal(usize),
    Line(String),
}

fn any_input() -> impl Strategy<Value = Input> {
    prop_oneof![
        6 => any::<usize>().prop_map(Input::Legal),
        3 => "([a-iKNB]?[a-h]?[0-9]{0,2}[ x=+-]?){1,4}[qO]?".prop_map(Input::Line),
        2 => "(undo|redo|resign|draw|moves|history|flip|fen|help|level|resume)( (all|[0-9]|a3|é))?".prop_map(Input::Line),
        1 => prop::collection::vec(any::<u8>(), 0..12).prop_map(|bytes| Input::Line(String::from_utf8_lossy(&bytes).into_owned())),
    ]
}

fn state(session: &Session) -> String {
    format!(
        "{} {} {} {}",
        session.record,
        session.game().last_ply(),
        session.status(),
        session.is_flipped()
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_refused_line_is_explained_and_changes_nothing(choices: [bool; 3], inputs in prop::collection::vec(any_input(), 0..150)) {
        let rules = if choices[0] { Rules::Casual } else { Rules::Standard };
        let notation = if choices[1] { Notation::Numeric } else { Notation::Algebraic };
        let settings = Settings::unsaved(rules, notation, Resources { threads: 1, endgames: None });
        let mut session = Session::new(Settings { kind: if choices[2] { Kind::Chess } else { Kind::Checkers }, ..settings });
        for input in inputs {
            let moves = session.typed_moves();
            let (line, is_legal) = match input {
                Input::Legal(_) if moves.is_empty() => continue,
                Input::Legal(nth) => (moves[nth % moves.len()].clone(), true),
                Input::Line(line) => (line, false),
            };
            let (before, words) = (state(&session), Words::of(&line));
            if let Err(refusal) = session.enter(&words) {
                prop_assert!(!is_legal, "{line}: {refusal}");
                prop_assert!(!session.explain(&words, &refusal).is_empty(), "{line}");
                prop_assert_eq!(state(&session), before);
            }
        }
    }
}
