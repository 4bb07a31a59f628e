//! Saving, loading and resuming a session's game.

use std::path::Path;

use super::session::Progress;
use super::{Answer, Refusal, Seats, Session};
use crate::game::{Rules, Side};
use crate::record::files::{self, FileError, Loaded};
use crate::record::{GameResult, Record, player_tag};
use crate::text;

// Tags that only an autosave has.
const COMPUTER: &str = "Computer";
const LEVEL: &str = "Level";
const UNDONE: &str = "Undone";
const SEAT_NAMES: [(Seats, &str); 3] = [
    (Seats::One(Side::First), "first"),
    (Seats::One(Side::Second), "second"),
    (Seats::Both, "both"),
];

impl Session {
    pub fn suggested_file_name(&self) -> String {
        let kind = self.board().kind();
        format!(
            "{}-{}.{}",
            kind.name(),
            jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M"),
            files::extension(kind)
        )
    }

    pub(super) fn save(&mut self, path: &Path, replace: bool) -> Result<Answer, Refusal> {
        let destination = files::destination(path);
        if !replace && destination.is_file() && !self.written.contains(&destination) {
            return Err(Refusal::FileExists(files::shown(path)));
        }
        let names = Side::BOTH
            .into_iter()
            .filter(|&side| self.seats().include(side) && self.name(side).is_none());
        let names = names.map(|side| {
            (
                player_tag(self.board().kind(), side),
                format!("Computer (level {})", self.settings.style.level),
            )
        });
        let text = self.text_with(names.collect());
        text.and_then(|text| files::write(path, &text))
            .map_err(|error| FileError::Unwritable(path.to_owned(), error))?;
        self.written.insert(destination);
        Ok(Answer::Done)
    }

    pub(super) fn autosave(&mut self) {
        if !self.autosaver.is_on() || (self.game().last_ply() == 0 && !self.autosaver.has_file()) {
            return;
        }
        let game = self.game();
        let undone: Vec<_> = (game.ply()..game.last_ply())
            .filter_map(|ply| Some(game.board_at(ply).record(game.move_at(ply)?)))
            .collect();
        let mut tags = Vec::from_iter((!undone.is_empty()).then(|| (UNDONE, undone.join(" "))));
        if let Some((_, name)) = SEAT_NAMES
            .into_iter()
            .find(|&(seats, _)| seats == self.seats())
        {
            tags.extend([
                (COMPUTER, name.to_owned()),
                (LEVEL, self.settings.style.level.to_string()),
            ]);
        }
        let text = self.text_with(tags);
        self.warnings
            .extend(self.autosaver.save(self.record.game.board().kind(), text));
    }

    /// The game as a file holds it, with its result brought up to date, and some more tags.
    fn text_with(&mut self, extra: Vec<(&str, String)>) -> std::io::Result<String> {
        let result = self
            .recorded_tag()
            .unwrap_or(GameResult::spell(self.outcome().map(GameResult::from)))
            .to_owned();
        let tags = &mut self.record.tags;
        tags.set("Result", result);
        if self.progress.loaded_plies.is_none() && tags.position("Date").is_none() {
            tags.set(
                "Date",
                jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string(),
            );
        }
        let kept = tags.clone();
        for (name, value) in extra {
            tags.set(name, value);
        }
        let text = files::text_of(&self.record);
        self.record.tags = kept;
        text
    }

    pub fn load(&mut self, path: &Path, number: Option<usize>) -> Result<Answer, Refusal> {
        match files::load(path, number, Rules::Standard)? {
            Loaded::Choice(mut listing) => {
                listing.push(format!(
                    "{} holds {}: choose one by its number.",
                    files::shown(path),
                    text::count(listing.len(), "game")
                ));
                Ok(Answer::Lines(listing))
            }
            Loaded::Game(record, warnings) => {
                self.warnings.extend(warnings);
                self.adopt(record);
                self.autosave();
                Ok(Answer::Changed)
            }
        }
    }

    /// Makes a game from a file the current one.
    pub fn adopt(&mut self, mut record: Record) {
        let recorded = record
            .tags
            .get("Result")
            .filter(|&tag| tag != "*")
            .map(str::to_owned);
        let mut progress = Progress::default();
        (progress.loaded_plies, progress.recorded) = (Some(record.game.ply()), recorded);
        let ply = record.game.ply();
        for text in record
            .tags
            .get(UNDONE)
            .unwrap_or_default()
            .split_whitespace()
        {
            if !record
                .game
                .board()
                .read_recorded(text)
                .is_ok_and(|played| record.game.play(played).is_ok())
            {
                break;
            }
        }
        record.game.seek(ply);
        for name in [COMPUTER, LEVEL, UNDONE] {
            record.tags.remove(name);
        }
        self.replace(record, progress);
        if self.seats() != self.settings.computer {
            self.warnings
                .push("the computer is for checkers only, so it sits this game out".to_owned());
        }
    }

    /// Whether there is a game for `resume` to continue.
    pub fn can_resume(&self) -> bool {
        self.autosaver.latest_unfinished(&mut Vec::new()).is_some()
    }

    pub fn resume(&mut self) -> Result<Answer, Refusal> {
        let saved = self
            .autosaver
            .latest_unfinished(&mut self.warnings)
            .ok_or(Refusal::NothingTo("resume"))?;
        let (tags, board) = (&saved.record.tags, saved.record.game.board());
        (self.settings.kind, self.settings.rules) = (board.kind(), board.rules());
        self.settings.computer = SEAT_NAMES
            .into_iter()
            .find(|&(_, name)| tags.get(COMPUTER) == Some(name))
            .map_or(Seats::None, |(seats, _)| seats);
        self.settings.style.level = tags
            .get(LEVEL)
            .and_then(|level| level.parse().ok())
            .unwrap_or(self.settings.style.level);
        self.adopt(saved.record);
        self.autosaver.take_over(saved.file);
        Ok(Answer::Changed)
    }
}
