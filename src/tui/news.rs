//! What each of the driver's events does to the screen.

use std::time::Instant;

use super::action::Action;
use super::app::App;
use super::dialog::{Dialog, Purpose};
use super::motion::Motion;
use super::picker::Games;
use crate::game::{MoveError, Side};
use crate::play::{Actor, Command, Event, Notice, Refusal, Subject, Tidings};
use crate::render::{Effects, advice, answers, friend, move_list, words};
use crate::text;

impl App {
    /// Shows every event that needs no waiting. A warning outlasts the answer that it came with.
    pub fn catch_up(&mut self) {
        let known = self.notices.len();
        while let Some(event) = self.driver.poll() {
            self.show(event);
        }
        let opponent = self.driver.table().seats().opponent();
        if std::mem::replace(&mut self.faced, opponent) != opponent
            && (opponent.is_some() || self.driver.is_problem_open().is_none())
        {
            self.flipped = opponent == Some(Side::First);
        }
        self.hops_seen = None;
        self.look = self.look.in_palette(self.palette());
        self.refit_new_game();
        self.settle_cursor();
        self.driver.deepen_score(true);
        match &self.notices[known..] {
            [] => {}
            [failure @ Notice::PlayerFailed(_)] if self.driver.table().is_paused() => {
                self.complain(format!("Warning: {failure}. Type redo to try again."));
            }
            [only] if !matches!(only, Notice::Kept { .. }) => {
                self.complain(format!("Warning: {only}"));
            }
            [first, more @ ..] if self.dialog.is_some() => {
                self.complain(format!(
                    "Warning: {first}{}",
                    if more.is_empty() {
                        String::new()
                    } else {
                        format!(" (and {} more)", more.len())
                    }
                ));
            }
            new => {
                self.dialog = Some(Dialog::text(
                    "Take note",
                    new.iter().map(ToString::to_string).collect(),
                ));
            }
        }
    }

    fn show(&mut self, event: Event) {
        if let Event::Studied(studied) = event {
            return self.show_studied(studied);
        }
        let (table, notation) = (self.driver.table_of(&event), self.driver.notation());
        let lines = answers::lines(&event, table, notation);
        let tip = friend::tip(&event, table);
        if event.changes_game() {
            (self.selection, self.motion, self.dragged_to) = Default::default();
        }
        match event {
            Event::Quit => self.has_quit = true,
            Event::Began(_) | Event::Progressed => {}
            Event::Notice(notice) => self.notices.push(notice),
            Event::Flip => self.flipped = !self.flipped,
            Event::Set | Event::Restyled | Event::Named(Actor::Keyboard) => self.say("Done."),
            Event::Chime => self.chimes = true,
            Event::Said(actor, text) => {
                self.chat.add(actor, &text, table);
                self.say(lines.concat());
            }
            // These stay on the screen for as long as they stand.
            Event::Offered(..) | Event::Link(Tidings::Inviting(_)) => self.say(""),
            Event::Link(tidings) => self.show_tidings(&tidings, &lines, tip.unwrap_or_default()),
            Event::Agreed(..) => self.say(lines.join(". ")),
            Event::Moved(actor) => self.show_move(actor, &lines.concat()),
            // Whoever clicked to stop has seen that they could go on.
            Event::StoppedShort(..) if self.hops_seen.is_some() => {}
            Event::Advice { .. } | Event::StoppedShort(..) => self.complain(lines.concat()),
            Event::Lesson(_) => self.say(lines.join(" ")),
            Event::Hint(best) => {
                self.selection.0 = vec![best.from()];
                self.say(lines.concat());
            }
            Event::Written(..) => {
                self.dialog = None;
                self.say(lines.concat());
            }
            Event::Promotions(choices) => self.dialog = Some(Dialog::promotion(&choices)),
            Event::Pieces(Subject::All) => self.dialog = Some(Dialog::text("Pieces", lines)),
            Event::Stats(_) => self.dialog = Some(Dialog::text("Your results", lines)),
            Event::Rules => self.dialog = Some(Dialog::text("The rules", lines)),
            Event::Preferences(listed) if listed.len() > 1 => self.open_settings(),
            Event::Review(review) => {
                let lines = answers::charted(&review, table.game(), notation, self.look);
                self.dialog = Some(Dialog::text("Review", lines));
            }
            Event::Archive(path, games) => {
                self.dialog = Some(Dialog::games(Games::Listed(
                    path,
                    lines.into_iter().take(games.len()).collect(),
                )));
            }
            Event::Games(games) if !games.is_empty() => {
                let resumptions =
                    (1..).map(|number| Action::Command(Command::Resume(Some(number))));
                self.dialog = Some(Dialog::menu(
                    "Click a game to resume, or choose it with Enter",
                    lines.into_iter().zip(resumptions).collect(),
                ));
            }
            Event::History => {
                self.dialog = Some(Dialog::text(
                    "Moves",
                    if table.game().has_moves() {
                        move_list::lines(table.game(), notation)
                    } else {
                        lines
                    },
                ));
            }
            Event::Refused(refusal, _)
                if let Some(dialog) = self
                    .dialog
                    .as_mut()
                    .filter(|dialog| dialog.purpose == Purpose::Saving) =>
            {
                dialog.report_unsaved(&refusal);
            }
            Event::Refused(refusal, line) => {
                let explanation = advice::explain_in_person(&refusal, &line, table, notation);
                // The prompt's complaints about each token would only crowd out the cause.
                let is_malformed = matches!(refusal, Refusal::Move(MoveError::Malformed(_)));
                self.complain(if is_malformed {
                    explanation
                } else {
                    format!("{refusal}. {explanation}")
                });
            }
            _ if lines.len() <= 1 => self.say(lines.concat()),
            _ => self.dialog = Some(Dialog::text("", lines)),
        }
    }

    fn show_tidings(&mut self, tidings: &Tidings, lines: &[String], tip: &str) {
        match tidings {
            Tidings::CodeUsedUp(Some(_)) => self.complain("Wrong codes were tried.".to_owned()),
            Tidings::Awaiting => {
                self.say(format!("{} {tip}", lines.last().map_or("", String::as_str)));
            }
            _ => self.say(format!("{} {tip}", lines.concat())),
        }
        self.dialog.take_if(|_| matches!(tidings, Tidings::Met));
    }

    /// A warning stays while the computer answers.
    fn show_move(&mut self, actor: Actor, announcement: &str) {
        let (table, notation) = (self.driver.table(), self.driver.notation());
        if self.driver.settings().appearance.has_motion {
            let hops_seen = self
                .hops_seen
                .filter(|_| actor == Actor::Keyboard)
                .unwrap_or(0);
            self.motion = Motion::of(table.game(), hops_seen, Instant::now());
        }
        let deeds = Effects::of_last(table.game())
            .map(|effects| words::deeds(&effects, notation))
            .unwrap_or_default();
        let mover = table.game().variant().colour(!table.board().turn());
        let sentence = match (actor, text::list(&deeds, "and")) {
            (Actor::Keyboard, deeds) if deeds.is_empty() => String::new(),
            (Actor::Keyboard, deeds) => format!("{mover} {deeds}."),
            (_, deeds) if deeds.is_empty() => format!("{announcement}."),
            (_, deeds) => format!("{announcement}, and {deeds}."),
        };
        if actor != Actor::Keyboard && self.message.is_problem && table.seats().friend().is_none() {
            self.message.text = format!("{sentence} {}", self.message.text);
        } else {
            self.say(sentence);
        }
    }
}
