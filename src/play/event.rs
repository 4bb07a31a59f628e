//! All that a view is told. Each event carries the data that its words need.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::command::{ModeKind, Spec};
use super::exploration::Exploration;
use super::glossary::Term;
use super::notice::{Notice, Unsaved};
use super::preference::Preference;
use super::progress::{LessonStatus, RatingChange, Remaining, Stats, Streak};
use super::refusal::{Refusal, Stepping};
use super::seats::{Actor, Seats};
use super::summary::{Pairing, TakenBack, TurnStatus};
use super::table_event::FriendEvent;
use crate::analysis::{Line, Mistake, Problem, Reason, Refutation, Review};
use crate::catalog::Matches;
use crate::engine::Level;
use crate::engine::endgames::Prospect;
use crate::game::{Colour, Move, Role, Side, Square, Variant};
use crate::history::History;
use crate::openings::Ballot;
use crate::record::archive::Summary;
use crate::record::{Game, Tags};

pub enum Event {
    Game(GameEvent),
    Board(BoardEvent),
    Friend(FriendEvent, Box<Pairing>),
    Done(Confirmation),
    Answer(Answer),
    Tip(Tip),
    /// With the line that was typed, if it was one.
    Refused(Refusal, String),
    Notice(Notice),
    /// The keyboard is to choose among moves that differ only in what the piece becomes.
    Promotions(Vec<Move>),
    Began(Task),
    /// The task has finished another step.
    Progressed,
    /// The task waits for endgame tables, of which this percentage is built, or has done waiting.
    Building(Option<u8>),
    /// The terminal's bell is to ring.
    Chime,
    Quit,
}

macro_rules! events_from {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for Event {
            fn from(event: $kind) -> Self {
                Self::$variant(event)
            }
        }
    )*};
}

events_from! { Game(GameEvent), Board(BoardEvent), Done(Confirmation), Answer(Answer), Tip(Tip) }

/// The game has changed.
pub enum GameEvent {
    /// With the boards before and after the move.
    Moved(Actor, History, Move),
    /// In another way, or it is another game.
    Changed,
    Undone(TakenBack),
    /// The computer has been given a side, or another level.
    Seated(Colour, Level),
    /// An exercise has been set up, which these lines introduce.
    Introduction(Vec<String>),
    /// On time, or by the word of a friend.
    Ended(TurnStatus),
}

/// Another board is shown, though nobody has played on.
pub enum BoardEvent {
    /// `has_left_game` is set by the first step away from a game in progress.
    Looked {
        has_left_game: bool,
    },
    /// An edit has been taken back, or made again.
    Reverted(Stepping),
    /// For study, at its start.
    Opened(Box<Game>),
    /// The board is that before a mistake, the nth of so many.
    Retrying {
        nth: usize,
        count: usize,
        move_number: usize,
        board: History,
        played: Move,
    },
    /// The move that led to this board is better than the mistake was, and starts this line.
    Bettered(History, Line),
    SetupBegan(Variant),
    SetupChanged,
    /// With the keyboard's colour, if it has just one.
    Balloted(&'static Ballot, Option<Colour>),
    Posed(Box<Problem>),
    Solution(Box<Problem>),
}

/// A command has been carried out, and the game's moves are as they were.
pub enum Confirmation {
    /// A setting has been changed.
    Set,
    /// One that waits for the next game.
    SetForLater,
    /// One that changes the view, or how it looks.
    Restyled,
    Flipped,
    /// The keyboard has this name now, or none.
    Named(Option<String>),
    /// The score beside the board is now on, or off.
    Eval(bool),
    /// The game's notes or tags have changed.
    Noted,
    /// The game is now in a file, with this number if it has company there.
    Written(PathBuf, Option<usize>),
}

/// What was asked for. A `History` holds the board that it is about.
pub enum Answer {
    Board,
    Pieces(History, Subject),
    /// With the boards before and after it.
    Last(History, Option<Move>),
    Material(History, Option<Box<Pairing>>),
    Fen(String),
    Moves(History, Vec<Move>),
    Times(TurnStatus),
    History(Box<Game>),
    Lines(Box<Game>),
    Opening(Box<Game>),
    Comments(Vec<String>),
    Tags(Tags),
    Hint(History, Move, Option<Reason>),
    Analysis(History, Vec<Line>),
    Review(Box<Game>, Review),
    Found(Matches),
    Explored(History, Exploration),
    /// A file has several games to choose from.
    Archive(PathBuf, Vec<Summary>),
    /// Newest first.
    Games(Vec<Unfinished>),
    Stats(Box<Stats>),
    /// With the game that the built-in ones are for.
    Lessons(Vec<LessonStatus>, Variant),
    Name(Option<String>),
    Coach(bool),
    Rules(Variant),
    Help(Variant, HelpTopic),
    Preferences(Vec<Preference>),
    Level(Level),
    Bell(bool),
    Eval(bool),
}

/// What is said though nobody asked.
pub enum Tip {
    /// It follows the change to another game, for a person. A resumed game has its move's number.
    Arrived(Variant, Option<usize>),
    /// The keyboard's chain, on this board, could have been this one.
    StoppedShort(History, Move),
    /// What is wrong with the keyboard's last move, which was made on this board.
    Advice {
        board: History,
        mistake: Box<Mistake>,
        is_practice: bool,
    },
    /// A line will be answered once the computer has moved.
    Held(String),
    /// The computer will wait until the keyboard lets it go on.
    Halted,
    /// A task was stopped before it had anything to tell.
    Stopped,
    /// There turns out to be a game for `resume`.
    CanResume(Unfinished),
    /// Quitting has been put off, this once.
    Unsaved(Unsaved),
    /// The search cannot tell whether the last move keeps the book's result.
    Unsure,
    /// The book claims more than this, which is all that best play gives.
    Disproved(Prospect),
    /// With a lesson's comments on the last moves.
    Solved(Box<Problem>, Vec<String>),
    /// What a lesson says between its moves.
    Teaching(Variant, Vec<String>),
    /// What would follow the move that has just been refused.
    Refuted(Box<Refutation>),
    /// A repertoire's moves on this board, each with its comments.
    Correction(History, Vec<(Move, Vec<String>)>),
    Rated(RatingChange),
    Streak(Streak),
    /// For someone who cannot see the clock.
    TimeLow(Colour, Duration),
    ProblemClosed,
    NoMoreProblems(Remaining),
}

#[derive(Clone, Copy)]
pub enum HelpTopic {
    /// A line for each command, as a script gets them.
    Listing,
    /// How to play, and the few commands that are most wanted in a mode.
    Basics(ModeKind),
    Term(Term),
    /// The commands of a mode, on one screen.
    Overview(ModeKind),
    Command {
        spec: &'static Spec,
        is_in_person: bool,
    },
}

/// Which pieces were asked about.
#[derive(Clone, Copy)]
pub enum Subject {
    All,
    Side(Side),
    Square(Square),
    /// These two count from 0.
    Rank(u8),
    File(u8),
    Role(Role),
}

/// Thinking that takes time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Move,
    DrawOffer,
    Hint,
    Coach,
    Practice,
    Analysis,
    /// Of a move that is to solve something.
    Check,
    Index,
    Puzzle,
    /// Each ply is a step.
    Review {
        plies: usize,
    },
}

/// An autosaved game that has no result.
pub struct Unfinished {
    pub saved: SystemTime,
    pub variant: Variant,
    pub names: [Option<String>; 2],
    pub seats: Seats,
    pub is_with_friend: bool,
    pub move_number: usize,
    /// Whether it is the game on the table.
    pub is_current: bool,
}
