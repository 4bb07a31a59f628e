//! Each event as JSON: its type, its data, and the words that a person would get.
#![deny(clippy::wildcard_enum_match_arm)]

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::analysis::{Line, Problem, ProblemKind};
use crate::app::Snapshot;
use crate::engine::Score;
use crate::game::{Move, Notation, Offer, Side, Variant};
use crate::history::History;
use crate::play::{
    Actor, Answer, BoardEvent, Confirmation, Event, FriendEvent, GameEvent, LessonStatus,
    LinkEvent, Pairing, Stats, Streak, Tip,
};
use crate::record::GameResult;
use crate::render::{answers, moves, notes, scores};

#[derive(Serialize)]
pub struct JsonEvent {
    r#type: &'static str,
    #[serde(flatten)]
    data: Value,
    text: String,
}

/// An event's type, and an object with its other keys.
type Typed = (&'static str, Value);

impl JsonEvent {
    pub fn words(r#type: &'static str, text: String) -> Self {
        Self {
            r#type,
            data: json!({}),
            text,
        }
    }

    /// Nothing for those that only drive a screen.
    pub fn of(event: &Event, snapshot: &Snapshot) -> Option<Self> {
        let notation = snapshot.notation;
        let (r#type, data) = match event {
            Event::Game(event) => game_event(event, notation),
            Event::Board(event) => board_event(event, snapshot),
            Event::Friend(event, pairing) => friend_event(event, pairing),
            Event::Done(done) => confirmation(done),
            Event::Answer(asked) => answer(asked, notation),
            Event::Tip(told) => tip(told, notation)?,
            Event::Quit => bare("quit"),
            Event::Refused(..)
            | Event::Notice(_)
            | Event::Promotions(_)
            | Event::Began(_)
            | Event::Progressed
            | Event::Building(_)
            | Event::Chime => return None,
        };
        Some(Self {
            r#type,
            data,
            text: answers::lines(event, notation).join("\n"),
        })
    }

    /// The score of the board that is shown, while `eval` is on.
    pub fn evaluation(snapshot: &Snapshot) -> Option<Self> {
        let line = snapshot.score_now()?;
        let board = snapshot.shown.game().history();
        let text = format!("Eval: {}", scores::lead(board, &line));
        Some(Self {
            r#type: "evaluation",
            data: scored(board, &line, snapshot.notation),
            text,
        })
    }
}

pub fn colour(variant: Variant, side: Side) -> String {
    variant.colour(side).name().to_lowercase()
}

fn bare(r#type: &'static str) -> Typed {
    (r#type, json!({}))
}

const fn who(actor: Actor) -> &'static str {
    match actor {
        Actor::Keyboard => "you",
        Actor::Player(_) => "opponent",
    }
}

fn spelt(at: &History, played: Move, notation: Notation) -> String {
    at.board().spell(played, notation)
}

fn scored(at: &History, line: &Line, notation: Notation) -> Value {
    json!({
        "score": scores::score(line.standing, at.board().variant()),
        "proven": line.standing.is_proven(),
        "moves": moves::line(at, &line.moves, notation),
    })
}

fn solution(problem: &Problem, notation: Notation) -> Value {
    json!({
        "moves": moves::line(problem.book.history(), &problem.solution(), notation),
        "result": GameResult::spell(problem.result),
        "disproved": problem.disproof.is_some(),
    })
}

fn game_event(event: &GameEvent, notation: Notation) -> Typed {
    match event {
        GameEvent::Moved(actor, boards, played) => {
            let before = boards.board_at(0);
            let side = colour(before.variant(), before.turn());
            (
                "move",
                json!({"by": who(*actor), "side": side, "move": before.spell(*played, notation)}),
            )
        }
        GameEvent::Changed => bare("changed"),
        GameEvent::Undone(taken_back) => ("undo", json!({"plies": taken_back.plies})),
        GameEvent::Seated(colour, level) => (
            "computer",
            json!({"side": colour.name().to_lowercase(), "level": level.index() + 1}),
        ),
        GameEvent::Introduction(_) => bare("introduction"),
        GameEvent::Ended(_) => bare("ended"),
    }
}

fn board_event(event: &BoardEvent, snapshot: &Snapshot) -> Typed {
    let notation = snapshot.notation;
    let game = snapshot.shown.game();
    let place = || json!({"ply": game.ply(), "comments": notes::comments(game)});
    match event {
        BoardEvent::Looked { .. } => ("look", place()),
        BoardEvent::Reverted(_) => ("revert", place()),
        BoardEvent::Opened(_) => ("study", place()),
        BoardEvent::Retrying {
            nth,
            count,
            board,
            played,
            ..
        } => (
            "retry",
            json!({"number": nth, "count": count, "move": spelt(board, *played, notation)}),
        ),
        BoardEvent::Bettered(..) => bare("bettered"),
        BoardEvent::SetupBegan(_) | BoardEvent::SetupChanged => bare("setup"),
        BoardEvent::Balloted(ballot, _) => (
            "ballot",
            json!({"number": ballot.number, "line": ballot.line}),
        ),
        BoardEvent::Posed(problem) => {
            let (rating, theme) = match problem.kind {
                ProblemKind::Puzzle(grading) => grading
                    .map(|(rating, theme)| (rating, theme.to_string()))
                    .unzip(),
                ProblemKind::Book | ProblemKind::Lesson(_) | ProblemKind::Drill(_) => (None, None),
            };
            let lesson = problem.lesson().map(|lesson| {
                json!({"number": lesson.number, "title": lesson.title, "board": lesson.board, "boards": lesson.boards})
            });
            (
                "problem",
                json!({"title": problem.title, "rating": rating, "theme": theme, "lesson": lesson}),
            )
        }
        BoardEvent::Solution(problem) => ("solution", solution(problem, notation)),
    }
}

fn friend_event(event: &FriendEvent, pairing: &Pairing) -> Typed {
    let about = |actor: &Actor, offer: &Offer| {
        let offer = match offer {
            Offer::Draw => "draw",
            Offer::Undo(_) => "undo",
            Offer::Rematch => "rematch",
            Offer::Pause => "pause",
            Offer::PlayOn => "resume",
        };
        json!({"by": who(*actor), "offer": offer, "your_side": colour(pairing.variant, pairing.own)})
    };
    let link = |state| {
        (
            "link",
            json!({"state": state, "your_side": colour(pairing.variant, pairing.own)}),
        )
    };
    match event {
        FriendEvent::Offered(actor, offer) => ("offer", about(actor, offer)),
        FriendEvent::Agreed(actor, offer) => ("accept", about(actor, offer)),
        FriendEvent::Declined(actor, offer) => ("decline", about(actor, offer)),
        FriendEvent::Said(actor, message) => {
            ("chat", json!({"by": who(*actor), "message": message}))
        }
        FriendEvent::Named(actor) => {
            let side = if *actor == Actor::Keyboard {
                pairing.own
            } else {
                !pairing.own
            };
            (
                "name",
                json!({"by": who(*actor), "name": pairing.names[side.index()]}),
            )
        }
        FriendEvent::Link(
            LinkEvent::Inviting(invitation) | LinkEvent::CodeUsedUp(Some(invitation)),
        ) => (
            "invitation",
            json!({"line": invitation.to_string(), "code": invitation.code.to_string(), "addresses": invitation.addresses}),
        ),
        FriendEvent::Link(LinkEvent::CodeUsedUp(None)) => link("barred"),
        FriendEvent::Link(LinkEvent::Calling(_)) => link("calling"),
        FriendEvent::Link(LinkEvent::Met) => link("met"),
        FriendEvent::Link(LinkEvent::Awaiting) => link("waiting"),
        FriendEvent::Link(LinkEvent::Lost) => link("lost"),
        FriendEvent::Link(LinkEvent::Back) => link("back"),
        FriendEvent::Link(LinkEvent::Left) => link("left"),
        FriendEvent::Link(LinkEvent::HungUp) => link("closed"),
        FriendEvent::Link(LinkEvent::Overtaken) => link("overtaken"),
    }
}

fn confirmation(done: &Confirmation) -> Typed {
    match done {
        Confirmation::Set
        | Confirmation::Restyled
        | Confirmation::Flipped
        | Confirmation::Named(_) => ("set", json!({"from_next_game": false})),
        Confirmation::SetForLater => ("set", json!({"from_next_game": true})),
        Confirmation::Eval(is_on) => ("eval", json!({"on": is_on})),
        Confirmation::Noted => bare("edit"),
        Confirmation::Written(path, number) => (
            "saved",
            json!({"file": path.to_string_lossy(), "number": number}),
        ),
    }
}

fn lessons_of(lessons: &[LessonStatus]) -> Value {
    let each = lessons.iter().map(|lesson| json!({"number": lesson.number, "title": lesson.title, "done": lesson.done, "boards": lesson.boards}));
    each.collect()
}

fn stats_of(stats: &Stats) -> Value {
    let results = stats.results.iter().map(|(opponent, record)| {
        json!({
            "game": opponent.game, "engine": opponent.engine, "level": opponent.level.index() + 1,
            "won": record.won, "drawn": record.drawn, "lost": record.lost,
        })
    });
    let lessons = stats
        .lessons
        .iter()
        .map(|(game, lessons)| json!({"game": game, "lessons": lessons_of(lessons)}));
    let puzzles = stats.puzzles.iter().map(|puzzles| {
        json!({"game": puzzles.game, "rating": puzzles.rating, "tried": puzzles.tried, "solved": puzzles.solved})
    });
    json!({
        "player": stats.player, "results": results.collect::<Value>(),
        "courses": lessons.collect::<Value>(), "puzzles": puzzles.collect::<Value>(),
    })
}

fn answer(answer: &Answer, notation: Notation) -> Typed {
    match answer {
        Answer::Board => bare("board"),
        Answer::Pieces(..) => bare("pieces"),
        Answer::Last(boards, played) => (
            "last",
            json!({"move": played.map(|played| boards.board_at(0).spell(played, notation))}),
        ),
        Answer::Material(..) => bare("score"),
        Answer::Fen(_) => bare("fen"),
        Answer::Moves(at, legal) => (
            "moves",
            json!({"moves": moves::typed(at.board(), legal, notation)}),
        ),
        Answer::Times(turn) => {
            let left = |side: Side| {
                Some((
                    colour(turn.variant, side),
                    json!(turn.times?[side.index()].as_millis() as u64),
                ))
            };
            (
                "clock",
                json!({"left_ms": Side::BOTH.into_iter().filter_map(left).collect::<Map<_, _>>(), "paused": turn.is_paused}),
            )
        }
        Answer::History(game) => (
            "history",
            json!({"moves": moves::line(&game.history().part(0, 0), &game.moves_since(0), notation)}),
        ),
        Answer::Lines(game) => {
            let first = |node| spelt(game.history(), game.tree().played(node), notation);
            (
                "lines",
                json!({"moves": game.tree().children(game.cursor()).map(first).collect::<Vec<_>>()}),
            )
        }
        Answer::Opening(game) => ("opening", json!({"name": notes::name_of_game(game)})),
        Answer::Comments(comments) => ("comments", json!({"comments": comments})),
        Answer::Tags(tags) => ("tags", json!({"tags": tags.0})),
        Answer::Hint(at, best, reason) => (
            "hint",
            json!({"move": spelt(at, *best, notation), "reason": reason.map(|reason| reason.to_string())}),
        ),
        Answer::Analysis(at, lines) => (
            "analysis",
            json!({"lines": lines.iter().map(|line| scored(at, line, notation)).collect::<Vec<_>>()}),
        ),
        Answer::Review(game, review) => {
            let mistakes = review.mistakes.iter().map(|(ply, mistake)| {
                let spell = |played| game.history().board_at(*ply).spell(played, notation);
                json!({"ply": ply + 1, "move": spell(mistake.played), "better": spell(mistake.better)})
            });
            ("review", json!({"mistakes": mistakes.collect::<Vec<_>>()}))
        }
        Answer::Found(matches) => (
            "found",
            json!({"numbers": matches.cards().map(|card| card.number).collect::<Vec<_>>()}),
        ),
        Answer::Archive(_, games) => (
            "found",
            json!({"numbers": games.iter().map(|game| game.number).collect::<Vec<_>>()}),
        ),
        Answer::Explored(at, found) => {
            let moves = found.moves.iter().map(|found| {
                let [games, won, drawn, lost] = found.games.map_or([0; 4], |games| [games.games, games.wins, games.draws, games.losses]);
                let book = found.book.map(Score::in_men_rounded);
                json!({"move": spelt(at, found.played, notation), "games": games, "won": won, "drawn": drawn, "lost": lost, "book": book})
            });
            ("explore", json!({"moves": moves.collect::<Vec<_>>()}))
        }
        Answer::Games(games) => ("games", json!({"count": games.len()})),
        Answer::Stats(stats) => ("stats", stats_of(stats)),
        Answer::Lessons(lessons, _) => ("lessons", json!({"lessons": lessons_of(lessons)})),
        Answer::Name(name) => ("player", json!({"name": name})),
        Answer::Coach(is_on) => ("coaching", json!({"on": is_on})),
        Answer::Rules(_) => bare("rules"),
        Answer::Help(..) => bare("help"),
        Answer::Preferences(listed) => {
            let settings = listed
                .iter()
                .map(|setting| (setting.name().to_owned(), setting.value().into()));
            (
                "settings",
                json!({"settings": settings.collect::<Map<_, _>>()}),
            )
        }
        Answer::Level(level) => ("level", json!({"level": level.index() + 1})),
        Answer::Bell(is_on) => ("bell", json!({"on": is_on})),
        Answer::Eval(is_on) => ("eval", json!({"on": is_on})),
    }
}

fn tip(tip: &Tip, notation: Notation) -> Option<Typed> {
    Some(match tip {
        Tip::Advice { board, mistake, .. } => (
            "coach",
            json!({"move": spelt(board, mistake.played, notation), "better": spelt(board, mistake.better, notation)}),
        ),
        Tip::Held(_) => bare("held"),
        Tip::Halted => bare("halted"),
        Tip::Stopped => bare("stopped"),
        Tip::Unsure => bare("unsure"),
        Tip::Disproved(_) => bare("disproved"),
        Tip::Solved(problem, _) => ("solved", solution(problem, notation)),
        Tip::Teaching(..) => bare("teaching"),
        Tip::Refuted(refutation) => {
            let game = &refutation.game;
            let line = moves::line(&game.history().part(0, 0), &game.moves_since(0), notation);
            (
                "refutation",
                json!({"moves": line, "fen": game.board().fen()}),
            )
        }
        Tip::Correction(at, known) => {
            let moves = known.iter().map(|(played, comments)| json!({"move": spelt(at, *played, notation), "comments": comments}));
            ("correction", json!({"moves": moves.collect::<Value>()}))
        }
        Tip::Rated(change) => (
            "rating",
            json!({"before": change.before, "rating": change.after}),
        ),
        Tip::Streak(Streak::Wins(level) | Streak::Losses(level)) => {
            ("suggestion", json!({"level": level.index() + 1}))
        }
        Tip::ProblemClosed => bare("problem_closed"),
        Tip::NoMoreProblems(_) => bare("no_more_problems"),
        // Only a person at a terminal is told these.
        Tip::Arrived(..)
        | Tip::StoppedShort(..)
        | Tip::CanResume(_)
        | Tip::Unsaved(_)
        | Tip::TimeLow(..) => {
            return None;
        }
    })
}
