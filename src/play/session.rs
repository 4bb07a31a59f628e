//! The state of a game in progress, and the moves that change it.

use std::collections::HashSet;
use std::path::PathBuf;

use super::autosave::Autosaver;
use super::command::Count;
use super::computer::Brain;
use super::{Answer, Coach, Refusal, Seats, Settings};
use crate::game::{
    Board, Draw, DrawRule, Game, Kind, Move, Notation, Outcome, Rules, Side, Victory,
};
use crate::record::{self, GameResult, Record, player_tag};
use crate::text::Escaped;

pub struct Session {
    pub(super) settings: Settings,
    pub(super) record: Record,
    pub(super) progress: Progress,
    pub(super) flipped: bool,
    pub(super) brain: Brain,
    pub(super) autosaver: Autosaver,
    /// The files that `save` has written in this run, which it may replace.
    pub(super) written: HashSet<PathBuf>,
    pub(super) warnings: Vec<String>,
    pub(super) games_started: u64,
}

/// What is known of the current game besides its record.
#[derive(Default)]
pub(super) struct Progress {
    /// A resignation or an agreed draw, on the current board.
    declared: Option<Outcome>,
    /// One that was taken back, and belongs after the last move of the line.
    undeclared: Option<Outcome>,
    /// How many plies came from a file. No draw rule applies until after them.
    pub loaded_plies: Option<usize>,
    /// The file's `Result` tag, which holds on the last of those plies.
    pub recorded: Option<String>,
    /// Whether the coach has yet to look at the last move.
    pub needs_coach: bool,
}

impl Session {
    pub fn new(settings: Settings) -> Self {
        let mut session = Self {
            record: Record::new(record::new_game(settings.kind, settings.rules)),
            progress: Progress::default(),
            flipped: false,
            brain: Brain::new(settings.resources.clone()),
            autosaver: Autosaver::new(settings.games_folder.clone(), settings.autosave),
            written: HashSet::new(),
            warnings: Vec::new(),
            games_started: 0,
            settings,
        };
        session.restart();
        session
    }

    pub const fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn game(&self) -> &dyn Game {
        &*self.record.game
    }

    pub fn board(&self) -> &dyn Board {
        self.game().board()
    }

    pub const fn notation(&self) -> Notation {
        self.settings.notation
    }

    pub const fn is_flipped(&self) -> bool {
        self.flipped
    }

    pub const fn set_flipped(&mut self, flipped: bool) {
        self.flipped = flipped;
    }

    /// The computer's sides in this game: it plays only checkers.
    pub fn seats(&self) -> Seats {
        if self.board().kind() == Kind::Checkers {
            self.settings.computer
        } else {
            Seats::None
        }
    }

    pub const fn set_seats(&mut self, seats: Seats) {
        self.settings.computer = seats;
    }

    /// A player's name, safe to print. Files often hold a colour in its place, which is no name.
    pub fn name(&self, side: Side) -> Option<String> {
        let name = self
            .record
            .tags
            .get(player_tag(self.board().kind(), side))?;
        (!["black", "white", "red"]
            .iter()
            .any(|colour| name.eq_ignore_ascii_case(colour)))
        .then(|| Escaped(name).to_string())
    }

    /// Puts the names from the settings into the game's record.
    pub fn apply_names(&mut self) {
        for (side, name) in Side::BOTH
            .into_iter()
            .zip(&self.settings.names)
            .filter(|(_, name)| !name.is_empty())
        {
            self.record
                .tags
                .set(player_tag(self.record.game.board().kind(), side), name);
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.progress
            .declared
            .or_else(|| self.board().outcome())
            .or_else(|| match self.draw_rule()? {
                DrawRule::Automatic(draw)
                    if self
                        .progress
                        .loaded_plies
                        .is_none_or(|loaded| self.game().ply() > loaded) =>
                {
                    Some(Outcome::Draw(draw))
                }
                _ => None,
            })
    }

    fn draw_rule(&self) -> Option<DrawRule> {
        // Two computers never agree to a draw, so they need the rules that end a game.
        self.game().draw_rule(if self.seats() == Seats::Both {
            Rules::Standard
        } else {
            self.board().rules()
        })
    }

    /// The draw that the player to move could claim.
    pub fn claim(&self) -> Option<Draw> {
        if let DrawRule::Claimable(draw) = self.draw_rule()? {
            Some(draw)
        } else {
            None
        }
    }

    pub(super) fn recorded_tag(&self) -> Option<&str> {
        self.progress.recorded.as_deref().filter(|_| {
            self.progress.loaded_plies == Some(self.game().ply())
                && self.progress.declared.is_none()
        })
    }

    /// The result that a loaded file gave, as a line to show, while the moves are still the file's.
    pub fn recorded_result(&self) -> Option<String> {
        let result = GameResult::parse(self.recorded_tag()?)?;
        Some(match result {
            GameResult::Win(side) => format!(
                "Recorded result: {result} ({} wins)",
                self.board().colour(side)
            ),
            GameResult::Draw => format!("Recorded result: {result} (draw)"),
        })
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> String {
        let board = self.board();
        if let Some(outcome) = self.outcome() {
            return format!("Game over: {}", outcome.describe(board));
        }
        let mut status = String::with_capacity(16);
        status.extend([board.colour(board.turn()).name(), " to move"]);
        status.extend(self.name(board.turn()).map(|name| format!(" ({name})")));
        status.extend(board.check().map(|_| ", in check"));
        status.extend(
            self.claim()
                .map(|draw| format!(", and a draw can be claimed ({draw})")),
        );
        status
    }

    /// Warnings since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.extend(self.brain.take_warnings());
        std::mem::take(&mut self.warnings)
    }

    /// The settings for another game like this one, between the same players.
    pub fn rematch_settings(&self) -> Settings {
        let names = Side::BOTH.map(|side| self.name(side).unwrap_or_default());
        Settings {
            kind: self.board().kind(),
            rules: self.board().rules(),
            names,
            ..self.settings.clone()
        }
    }

    /// Starts a new game with other settings.
    pub fn restart_with(&mut self, settings: Settings) {
        self.settings = settings;
        self.restart();
    }

    pub(super) fn restart(&mut self) {
        let Settings {
            kind,
            rules,
            ref coach,
            ..
        } = self.settings;
        let practised = if let Coach::Practice(fen) = coach {
            record::set_up(kind, rules, fen).ok()
        } else {
            None
        };
        self.begin(practised.map_or_else(|| record::new_game(kind, rules), |(game, _)| game));
    }

    /// Starts a new game on a board that was set up.
    pub fn begin(&mut self, game: Box<dyn Game>) {
        self.replace(Record::new(game), Progress::default());
        self.apply_names();
    }

    pub(super) fn replace(&mut self, record: Record, progress: Progress) {
        (self.record, self.progress) = (record, progress);
        self.games_started += 1;
        self.brain.forget();
        self.autosaver.start_new_game();
    }

    /// Makes a player's move.
    pub fn play(&mut self, played: Move) -> Result<Answer, Refusal> {
        self.refuse_unless_players_turn()?;
        self.advance(played)?;
        self.progress.needs_coach = self.settings.coach != Coach::Off;
        Ok(Answer::Moved)
    }

    pub(super) fn advance(&mut self, played: Move) -> Result<(), Refusal> {
        let ply = self.game().ply();
        self.record.game.play(played)?;
        self.record
            .notes
            .truncate(self.record.notes.partition_point(|note| note.ply <= ply));
        self.progress = Progress {
            loaded_plies: self.progress.loaded_plies.map(|loaded| loaded.min(ply)),
            ..Progress::default()
        };
        self.autosave();
        Ok(())
    }

    pub fn refuse_unless_players_turn(&self) -> Result<(), Refusal> {
        self.refuse_if_over()?;
        if self.seats() == Seats::One(self.board().turn()) {
            Err(Refusal::ComputersTurn)
        } else {
            Ok(())
        }
    }

    pub(super) fn refuse_if_over(&self) -> Result<(), Refusal> {
        if self.outcome().is_some() {
            Err(Refusal::GameOver)
        } else {
            Ok(())
        }
    }

    pub(super) fn resign(&mut self) -> Result<Answer, Refusal> {
        let winner = if let Seats::One(computer) = self.seats() {
            computer
        } else {
            !self.board().turn()
        };
        self.declare(Outcome::Win(winner, Victory::Resignation))
    }

    pub(super) fn declare(&mut self, outcome: Outcome) -> Result<Answer, Refusal> {
        self.refuse_if_over()?;
        self.record.game.truncate();
        (self.progress.declared, self.progress.undeclared) = (Some(outcome), None);
        self.autosave();
        Ok(Answer::Changed)
    }

    /// Whether undo and redo stop at a ply: against the computer, only on the player's turns.
    fn is_stop(&self, ply: usize) -> bool {
        self.seats() != Seats::One(self.game().board_at(ply).turn())
    }

    pub(super) fn undo(&mut self, count: Count) -> Result<Answer, Refusal> {
        let here = self.game().ply();
        let stops = self
            .progress
            .declared
            .map(|_| here)
            .into_iter()
            .chain((0..here).rev().filter(|&ply| self.is_stop(ply)));
        let ply = nth_stop(stops, count, "undo")?;
        self.progress.undeclared = self.progress.declared.take().or(self.progress.undeclared);
        Ok(self.go_to(ply))
    }

    pub(super) fn redo(&mut self, count: Count) -> Result<Answer, Refusal> {
        let last = self.game().last_ply();
        let moves = (self.game().ply() + 1..=last).filter(|&ply| ply == last || self.is_stop(ply));
        let ply = nth_stop(
            moves.chain(self.progress.undeclared.map(|_| last + 1)),
            count,
            "redo",
        )?;
        if ply > last {
            self.progress.declared = self.progress.undeclared.take();
        }
        Ok(self.go_to(ply))
    }

    fn go_to(&mut self, ply: usize) -> Answer {
        self.record.game.seek(ply);
        self.progress.needs_coach = false;
        self.autosave();
        Answer::Changed
    }
}

fn nth_stop(
    stops: impl Iterator<Item = usize>,
    count: Count,
    verb: &'static str,
) -> Result<usize, Refusal> {
    match stops.take(count.unwrap_or(usize::MAX)).zip(1..).last() {
        None => Err(Refusal::NothingTo(verb)),
        Some((_, taken)) if count.is_some_and(|count| taken < count) => {
            Err(Refusal::OnlySoMany(taken, verb))
        }
        Some((ply, _)) => Ok(ply),
    }
}
