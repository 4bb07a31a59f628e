//! The words for each event, which both views show. They may hold users' text, still unescaped.

#![deny(clippy::wildcard_enum_match_arm)]

use std::path::Path;

use super::{
    chart, drills, friend, glossary, help, moves, notes, problems, progress, rules, scores, status,
    study, unfinished, words,
};
use crate::analysis::Review;
use crate::disk::shown;
use crate::game::{Notation, Side};
use crate::play::{
    Actor, Answer, Confirmation, Event, GameEvent, HelpTopic, Preference, Subject, Task, Tip,
    Unsaved,
};
use crate::record::archive::Summary;
use crate::record::{Game, GameResult};
use crate::render::Look;
use crate::text;

/// The lines that an event comes to. Many have none, since the board shows as much.
pub fn lines(event: &Event, notation: Notation) -> Vec<String> {
    match event {
        Event::Game(event) => game_event(event, notation),
        Event::Board(event) => study::lines(event, notation),
        Event::Friend(event, pairing) => friend::lines(event, pairing),
        Event::Done(done) => Vec::from_iter(confirmation(done)),
        Event::Answer(asked) => answer(asked, notation),
        Event::Tip(told) => tip(told, notation),
        Event::Refused(..)
        | Event::Notice(_)
        | Event::Promotions(_)
        | Event::Began(_)
        | Event::Progressed
        | Event::Building(_)
        | Event::Chime
        | Event::Quit => Vec::new(),
    }
}

fn game_event(event: &GameEvent, notation: Notation) -> Vec<String> {
    vec![match event {
        GameEvent::Moved(Actor::Player(side), boards, played) => {
            let before = boards.board_at(0);
            format!(
                "{} plays {}",
                before.variant().colour(*side),
                before.spell(*played, notation)
            )
        }
        GameEvent::Moved(Actor::Keyboard, ..) | GameEvent::Changed | GameEvent::Ended(_) => {
            return Vec::new();
        }
        GameEvent::Undone(taken_back) => words::taken_back(taken_back, notation),
        GameEvent::Seated(colour, level) => {
            format!("The computer plays {colour} at level {level}.")
        }
        GameEvent::Introduction(introduction) => return introduction.clone(),
    }]
}

fn confirmation(done: &Confirmation) -> Option<String> {
    match done {
        Confirmation::SetForLater => Some("It holds from the next game on.".to_owned()),
        Confirmation::Written(path, None) => Some(format!("Saved as {}.", shown(path))),
        Confirmation::Written(path, Some(number)) => {
            Some(format!("Saved as game {number} of {}.", shown(path)))
        }
        Confirmation::Named(Some(name)) => Some(format!(
            "Hello, {name}! Your lessons, puzzles and results are kept under this name."
        )),
        Confirmation::Named(None) => Some("You have no name now.".to_owned()),
        Confirmation::Set
        | Confirmation::Restyled
        | Confirmation::Flipped
        | Confirmation::Eval(_)
        | Confirmation::Noted => None,
    }
}

fn answer(answer: &Answer, notation: Notation) -> Vec<String> {
    let switch = |is_on: &bool| if *is_on { "on" } else { "off" };
    let line = |text: &str| vec![text.to_owned()];
    match answer {
        Answer::Board => Vec::new(),
        Answer::Pieces(at, Subject::All) => words::pieces(at.board(), notation).into(),
        Answer::Pieces(at, Subject::Side(side)) => {
            vec![words::pieces_of(at.board(), *side, notation)]
        }
        Answer::Pieces(at, Subject::Square(square)) => {
            vec![words::square(at.board(), *square, notation)]
        }
        Answer::Pieces(at, Subject::Rank(rank)) => {
            vec![words::along(
                at.board(),
                &format!("Rank {}", rank + 1),
                |square| square.rank() == *rank,
                notation,
            )]
        }
        Answer::Pieces(at, Subject::File(file)) => {
            vec![words::along(
                at.board(),
                &format!("File {}", char::from(b'a' + file)),
                |square| square.file() == *file,
                notation,
            )]
        }
        Answer::Pieces(at, Subject::Role(role)) => {
            words::pieces_in_role(at.board(), *role, notation).into()
        }
        Answer::Last(boards, played) => line(
            played
                .and_then(|played| words::moved(boards, played, notation))
                .as_deref()
                .unwrap_or("No moves yet"),
        ),
        Answer::Material(at, pairing) => [words::material(at.board())]
            .into_iter()
            .chain(pairing.as_deref().and_then(friend::score))
            .collect(),
        Answer::Fen(fen) => line(fen),
        Answer::Moves(at, legal) => moves::typed(at.board(), legal, notation),
        Answer::Times(turn) => vec![status::timed_turn_line(turn)],
        Answer::History(game) => moves::history(game, notation),
        Answer::Lines(game) => notes::lines(game, notation),
        Answer::Opening(game) => notes::opening(game),
        Answer::Comments(comments) if comments.is_empty() => line("No comment here"),
        Answer::Comments(comments) => comments.clone(),
        Answer::Tags(tags) => tags
            .0
            .iter()
            .map(|(name, value)| format!("{name}: {value}"))
            .collect(),
        Answer::Hint(at, best, _) => vec![format!("Hint: {}", at.board().spell(*best, notation))],
        Answer::Analysis(at, lines) => scores::analysis(at, lines, notation),
        Answer::Review(game, review) => mistakes(review, game, notation),
        Answer::Found(matches) => matches
            .cards()
            .map(study::entry)
            .chain([study::count_of(matches)])
            .collect(),
        Answer::Explored(at, found) => study::exploration(found, at.board(), notation),
        Answer::Archive(path, games) => listing(path, games),
        Answer::Games(games) if games.is_empty() => line("No unfinished games"),
        Answer::Games(games) => (1..)
            .zip(games)
            .map(|(number, game)| unfinished::entry(number, game))
            .collect(),
        Answer::Stats(stats) => progress::stats(stats),
        Answer::Lessons(lessons, variant) => lessons
            .iter()
            .map(progress::lesson_entry)
            .chain([progress::lessons_footer(lessons, *variant)])
            .collect(),
        Answer::Name(Some(name)) => vec![format!(
            "You are {name}. Type name and another name to change that."
        )],
        Answer::Name(None) => line("You have given no name. Type name and your name: name Ada."),
        Answer::Coach(is_on) => vec![format!("The coach is {}", switch(is_on))],
        Answer::Help(variant, HelpTopic::Basics(mode)) => help::basics(*variant, notation, *mode),
        Answer::Help(variant, HelpTopic::Term(term)) => {
            glossary::explain(*term, *variant, notation)
        }
        Answer::Rules(variant) => rules::lines(*variant),
        Answer::Help(variant, HelpTopic::Listing) => help::listing(*variant, notation),
        Answer::Help(variant, HelpTopic::Overview(mode)) => {
            help::overview(*variant, notation, *mode)
        }
        Answer::Help(variant, HelpTopic::Command { spec, is_in_person }) => {
            help::on(spec, *variant, notation, *is_in_person)
        }
        Answer::Preferences(listed) => listed.iter().map(setting).collect(),
        Answer::Level(level) => vec![format!("Level {level}")],
        Answer::Bell(rings) => vec![format!("The bell is {}", switch(rings))],
        Answer::Eval(is_on) => vec![format!("eval is {}", switch(is_on))],
    }
}

fn tip(tip: &Tip, notation: Notation) -> Vec<String> {
    vec![match tip {
        Tip::Arrived(variant, Some(number)) => format!("Resumed {variant}, at move {number}."),
        Tip::Arrived(variant, None) => format!("This is a new game of {variant}."),
        Tip::StoppedShort(at, longer) => format!(
            "{} was possible: undo takes your move back.",
            at.board().spell(*longer, notation)
        ),
        Tip::Advice {
            board,
            mistake,
            is_practice,
        } => {
            let played = board.board().list(mistake.played, notation);
            let remedy = if *is_practice {
                "try again"
            } else {
                "take it back"
            };
            format!(
                "Coach: {played} {} Type undo to {remedy}.",
                mistake.verdict(board.board(), notation)
            )
        }
        Tip::Held(line) => format!("{} will follow the computer's move.", text::excerpt(line)),
        Tip::Halted => "The computer waits: type redo to let it play on.".to_owned(),
        Tip::Stopped => "Stopped.".to_owned(),
        Tip::CanResume(game) => unfinished::invitation(game),
        Tip::Unsaved(Unsaved::ThisGame) => {
            "The game is not saved. Type save FILE to keep it, or q again to quit.".to_owned()
        }
        Tip::Unsaved(Unsaved::EarlierGame) => {
            "An earlier game is not saved. Type resume and save FILE, or q again to quit."
                .to_owned()
        }
        Tip::Unsure => "The search cannot tell whether that is the book's way. Play on.".to_owned(),
        Tip::Disproved(best) => format!(
            "From here best play gives you a {best} (proven), not the book's result. Play on."
        ),
        Tip::Solved(problem, remarks) => return problems::solved(problem, remarks, notation),
        Tip::Teaching(variant, remarks) => {
            return problems::in_notation(remarks, *variant, notation);
        }
        Tip::Refuted(refutation) => {
            return [
                &problems::refuted(refutation, notation)[..],
                &[problems::TRY_AGAIN.to_owned()],
            ]
            .concat();
        }
        Tip::Correction(at, known) => return drills::correction(at, known, notation),
        Tip::Rated(change) => problems::rated(*change),
        Tip::Streak(streak) => progress::streak(*streak),
        Tip::TimeLow(colour, left) => format!(
            "Time is low: {colour} has {} left.",
            text::count(left.as_millis().div_ceil(1000) as usize, "second")
        ),
        Tip::ProblemClosed => "The problem is closed, and both sides are yours.".to_owned(),
        Tip::NoMoreProblems(remaining) => problems::no_more(*remaining),
    }]
}

/// What to call a task while it runs.
pub const fn label(task: Task) -> &'static str {
    match task {
        Task::Move => "Thinking",
        Task::DrawOffer => "Considering a draw",
        Task::Hint => "Looking for a hint",
        Task::Coach => "The coach is looking",
        Task::Analysis => "Analysing",
        Task::Check => "Checking",
        Task::Index => "Reading the games",
        Task::Puzzle => "Looking for a puzzle",
        Task::Practice => "Setting up",
        Task::Review { .. } => "Reviewing",
    }
}

/// A line for each game of an archive, then one that asks for a number.
fn listing(path: &Path, games: &[Summary]) -> Vec<String> {
    let line = |game: &Summary| {
        let players = game.players.join(" v ");
        let parts = [
            game.event.as_deref().unwrap_or_default(),
            &players,
            GameResult::spell(game.result),
        ];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        format!("{:>4}  {}", game.number, text::Escaped(parts.join(", ")))
    };
    let request = format!(
        "{} holds {}: choose one by its number.",
        shown(path),
        text::count(games.len(), "game")
    );
    games.iter().map(line).chain([request]).collect()
}

fn setting(preference: &Preference) -> String {
    let name = preference.name();
    format!(
        "{name:<9} {:<13} ({})",
        preference.value(),
        Preference::range(name)
    )
}

/// A chart of the game, and then what [`lines`] gives for a review.
pub fn charted(review: &Review, game: &Game, notation: Notation, look: Look) -> Vec<String> {
    [
        chart::lines(game, &review.standings, look),
        mistakes(review, game, notation),
    ]
    .concat()
}

/// A line for each mistake, then a summary.
pub fn mistakes(review: &Review, game: &Game, notation: Notation) -> Vec<String> {
    let mut lines = Vec::new();
    let mut counts = [0; 2];
    let variant = game.variant();
    for (ply, mistake) in &review.mistakes {
        let board = game.history().board_at(*ply);
        let side = board.turn();
        counts[side.index()] += 1;
        lines.push(format!(
            "Move {}, {}: {} {}",
            game.move_number(*ply),
            variant.colour(side),
            board.list(mistake.played, notation),
            mistake.verdict(board, notation)
        ));
        lines.extend(
            notes::punishment(game, *ply, mistake, notation).map(|line| format!("  {line}")),
        );
    }
    let tally = Side::BOTH.map(|side| {
        format!(
            "{} made {}",
            variant.colour(side),
            text::count(counts[side.index()], "mistake")
        )
    });
    lines.push(if lines.is_empty() {
        "No mistakes found.".to_owned()
    } else {
        format!("{}.", tally.join(", and "))
    });
    lines
}
