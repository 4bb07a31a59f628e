//! Turning to another game, opponent or view, and the settings that choose them.

use fastrand::Rng;

use super::Driver;
use crate::analysis::{Difficulty, Exercise, LONGEST_REVIEW, Lesson};
use crate::app::jobs::{Finding, Work};
use crate::app::{Coach, Settings};
use crate::engine::{Level, Skill};
use crate::game::{Board, Kind, Outcome, Rules, Side, SideWord, Variant};
use crate::play::{Command, Event, Preference, Refusal, Seats, Task};
use crate::trail::Trail;

impl Driver {
    /// Starts a new game with other settings. The one that is left can be resumed, saved or not.
    pub fn restart_with(&mut self, settings: Settings) {
        self.put_aside();
        self.sitting.inherited_clock = None;
        self.restart(settings, None);
    }

    fn restart(&mut self, settings: Settings, set_up: Option<&Trail>) {
        self.sitting.settings = settings;
        self.begin(set_up);
        self.events.push_back(Event::Changed);
    }

    /// Leaves the game, so that it is not saved again under other settings.
    pub(super) fn put_aside(&mut self) {
        self.stop_arranging();
        if !self.end_meeting() {
            self.storage.put_aside(&self.sitting);
        }
    }

    /// The settings of an ordinary game, which during practice are those from before it.
    pub fn usual_settings(&self) -> Settings {
        let mut settings = self.settings().clone();
        if let Coach::Practice { before, .. } = &self.settings().coach {
            (settings.variant, settings.seats, settings.skill) =
                (before.variant, before.seats, before.skill);
            (settings.clock, settings.coach) = (before.clock, before.coach.clone());
        }
        settings
    }

    /// A new game of another kind, or by other rules. A board that was only set up is kept.
    pub(super) fn switch(
        &mut self,
        command: &'static str,
        kind: Option<Kind>,
        rules: Option<Rules>,
    ) -> Result<(), Refusal> {
        self.refuse_with_friend(command)?;
        let (game, mut settings) = (self.table().game(), self.usual_settings());
        let old = if self.sitting.is_practice {
            settings.variant
        } else {
            game.variant()
        };
        settings.variant = Variant {
            kind: kind.unwrap_or(old.kind),
            rules: rules.unwrap_or(old.rules),
        };
        let keeps_board = kind.is_none() && !game.has_moves() && !self.sitting.is_practice;
        let set_up = keeps_board
            .then(|| Trail::set_up(settings.variant, &game.board().fen()).ok())
            .flatten();
        self.put_aside();
        self.restart(settings, set_up.as_ref().map(|set_up| &set_up.0));
        Ok(())
    }

    /// Another game like this one, between the same players.
    pub(super) fn rematch(&mut self) {
        let (game, mut settings) = (self.table().game(), self.settings().clone());
        settings.variant = game.variant();
        settings.names = Side::BOTH.map(|side| game.name(side).unwrap_or_default().to_owned());
        self.put_aside();
        self.restart(settings, None);
    }

    /// Seats the computer in this game, or in a new one if this is over. `side` is the computer's.
    pub(super) fn seat_computer(
        &mut self,
        level: Option<Level>,
        side: Option<SideWord>,
    ) -> Result<(), Refusal> {
        self.refuse_with_friend("computer")?;
        let (mut settings, table) = (self.usual_settings(), self.table());
        let is_new =
            table.outcome().is_some() || self.sitting.is_practice || self.sitting.meeting.is_some();
        let variant = if self.sitting.is_practice {
            settings.variant
        } else {
            table.game().variant()
        };
        if !settings.programs.can_play(variant) {
            return Err(Refusal::CheckersOnly("computer"));
        }
        let chosen = side
            .map(|word| variant.side(word))
            .transpose()
            .map_err(Refusal::NoSuchSide)?;
        let side = chosen.or(settings.seats.opponent()).unwrap_or(Side::Second);
        settings.seats = Seats::against(side);
        if let Some(level) = level {
            (settings.skill.level, settings.skill.time) = (level, None);
        }
        let (first, seated) = (self.events.len(), Event::Seated(side, settings.skill.level));
        if is_new {
            self.put_aside();
            self.restart(
                Settings {
                    variant,
                    ..settings
                },
                None,
            );
        } else {
            self.reseat(settings);
        }
        // It stands for the change of game too.
        self.events.truncate(first);
        self.events.push_back(seated);
        Ok(())
    }

    pub(super) fn unseat_computer(&mut self) -> Result<(), Refusal> {
        if !self.table().seats().has_any_player() {
            return Err(Refusal::NoComputer);
        }
        self.reseat(Settings {
            seats: Seats::KEYBOARD,
            ..self.usual_settings()
        });
        Ok(())
    }

    fn reseat(&mut self, settings: Settings) {
        (self.sitting.intended_seats, self.sitting.is_practice) = (settings.seats, false);
        self.sitting.table.reseat(settings.seats);
        self.sitting.settings = settings;
        self.follow(vec![Event::Changed]);
    }

    /// Begins to look for the exercise's board.
    pub(super) fn prepare_practice(&mut self, exercise: Exercise) -> Result<Event, Refusal> {
        self.refuse_with_friend("practice")?;
        let tables = self
            .settings()
            .resources
            .tables(Rules::Standard)
            .ok_or(Refusal::NoTables)?;
        let mut rng = Rng::with_seed(self.thinking.next_seed(self.settings().skill.seed));
        let work: Work = Box::new(move |_| Finding::Lesson(exercise.set_up(&tables, &mut rng)));
        Ok(self.thinking.begin_now(Task::Practice, work))
    }

    /// Turns to an exercise, against the computer at its best and with the coach.
    pub fn practise(
        &mut self,
        Lesson {
            board,
            introduction,
        }: Lesson,
    ) -> Vec<String> {
        let usual = self.usual_settings();
        self.put_aside();
        self.sitting.inherited_clock = None;
        self.sitting.settings = Settings {
            variant: board.variant(),
            seats: Seats::against(!board.turn()),
            skill: Skill {
                level: Level::TOP,
                time: None,
                ..usual.skill
            },
            clock: None,
            coach: Coach::Practice {
                start: Trail::Checkers(vec![board]),
                before: Box::new(usual.clone()),
            },
            ..usual
        };
        self.begin(None);
        introduction
    }

    pub(super) fn use_full_screen(&mut self, is_wanted: bool) -> Result<Event, Refusal> {
        if is_wanted && !self.settings().appearance.has_screen {
            return Err(Refusal::NoScreen);
        }
        self.sitting.settings.appearance.is_full_screen = is_wanted;
        Ok(Event::Restyled)
    }

    /// What is worth doing next, once a game has ended.
    pub fn sequels(&self) -> Vec<Command> {
        let (table, skill) = (self.table(), self.settings().skill);
        let Some(outcome) = table.outcome() else {
            return Vec::new();
        };
        let is_beaten = |side| {
            table.seats().has_player(side)
                && matches!(outcome, Outcome::Win(winner, _) if winner != side)
        };
        let can_review = self.has_adviser() && (1..=LONGEST_REVIEW).contains(&table.game().ply());
        let harder = Level::all()
            .find(|&level| level > skill.level)
            .filter(|_| table.seats().opponent().is_some_and(is_beaten));
        let onward = if self.sitting.is_practice {
            Some(Command::Practice(Exercise::Random(Difficulty::Easy)))
        } else {
            harder.map(|level| Command::Computer(Some(level), None))
        };
        [
            Some(Command::Rematch),
            can_review.then_some(Command::Review),
            onward,
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// Every setting, as it is now.
    pub fn preferences(&self) -> Vec<Preference> {
        let settings = self.usual_settings();
        vec![
            Preference::Notation(self.notation()),
            Preference::Rules(settings.variant.rules),
            Preference::Level(settings.skill.level),
            Preference::Names(settings.names),
            Preference::Colours(settings.appearance.palette),
            Preference::View(settings.appearance.view()),
            Preference::Motion(settings.appearance.has_motion),
            Preference::Bell(settings.rings_bell),
        ]
    }

    pub fn prefer(&mut self, preference: &Preference) {
        let changed = self.set(preference);
        self.report(changed, "");
    }

    /// Changes a setting, and remembers it. How a script's output looks does not change.
    pub(super) fn set(&mut self, preference: &Preference) -> Result<(), Refusal> {
        let is_fresh = self.is_fresh();
        self.storage
            .notices
            .extend(self.settings().preferences.write(preference).err());
        let settings = &mut self.sitting.settings;
        if let Coach::Practice { before, .. } = &mut settings.coach {
            before.prefer(preference);
        }
        if !self.sitting.is_practice
            || !matches!(preference, Preference::Level(_) | Preference::Rules(_))
        {
            settings.prefer(preference);
        }
        let event = match *preference {
            Preference::Rules(rules) if rules != self.table().game().variant().rules => {
                if is_fresh {
                    return self.switch("set", None, Some(rules));
                }
                Event::SetForLater
            }
            // A file's players, and a friend, keep their own names.
            Preference::Names(_)
                if self.presence().is_some() || self.table().game().is_loaded() =>
            {
                Event::SetForLater
            }
            Preference::Names(_) => {
                self.sitting.rename();
                Event::Set
            }
            Preference::Notation(notation) => {
                self.sitting.notation = notation;
                Event::Restyled
            }
            Preference::Colours(_) | Preference::View(_) => Event::Restyled,
            _ => Event::Set,
        };
        self.storage.autosave(&self.sitting);
        self.events.push_back(event);
        Ok(())
    }
}
