//! The screen's state, and what each event and action does to it.

use ratatui::layout::Rect;
use tui_input::Input;

use super::action::{Action, Writing};
use super::dialog::{Dialog, List, Value};
use super::friend::Chat;
use super::selection::{Pick, Selection};
use crate::app::{Driver, Presence, Settings};
use crate::game::{Move, Side, Square};
use crate::play::{Actor, Command, Event, Notice, Refusal, Seats, Tidings, Words, file_name};
use crate::players::HOW_TO_GET_ONE;
use crate::record::archive;
use crate::render::{Layout, Look, advice, answers, friend};

#[derive(Default)]
pub struct Message {
    pub text: String,
    pub is_problem: bool,
}

/// Where the last drawing put the things that can be clicked.
#[derive(Default)]
pub struct Hotspots {
    pub board: Option<(Rect, Layout)>,
    pub buttons: Vec<(Rect, Action)>,
}

pub struct App {
    pub driver: Driver,
    pub look: Look,
    /// Whether the second side is at the bottom.
    pub flipped: bool,
    pub selection: Selection,
    /// Hidden until an arrow key is used.
    pub cursor: Option<Square>,
    pub typed: Input,
    pub message: Message,
    pub dialog: Option<Dialog>,
    /// How many rows the move list is scrolled back from its end.
    pub scroll: usize,
    pub hotspots: Hotspots,
    pub has_quit: bool,
    /// Whether the terminal's bell is to ring.
    pub chimes: bool,
    pub chat: Chat,
    /// The friend's side when the board was last turned to put that at the top.
    faced: Option<Side>,
    pub notices: Vec<Notice>,
    /// The name last typed into the save dialog.
    file_name: Option<String>,
}

impl App {
    pub fn new(driver: Driver, look: Look, introduction: &[String]) -> Self {
        let text = match introduction {
            [] if driver.suggests_resuming() => "Click a piece, then where it goes. Type resume to continue your last game, or games for a list.".to_owned(),
            [] => "Click a piece, then where it goes.".to_owned(),
            lines => lines.join(" "),
        };
        let mut app = Self {
            driver,
            look,
            flipped: false,
            selection: Selection::default(),
            cursor: None,
            typed: Input::default(),
            message: Message {
                text,
                is_problem: false,
            },
            dialog: None,
            scroll: 0,
            hotspots: Hotspots::default(),
            has_quit: false,
            chimes: false,
            chat: Chat::default(),
            faced: None,
            notices: Vec::new(),
            file_name: None,
        };
        app.face_the_player();
        app.catch_up();
        app
    }

    /// Shows every event that needs no waiting. A warning outlasts the answer that it came with.
    pub fn catch_up(&mut self) {
        let known = self.notices.len();
        while let Some(event) = self.driver.poll() {
            self.show(event);
        }
        let friend = self.driver.table().seats().friend();
        if std::mem::replace(&mut self.faced, friend) != friend && friend.is_some() {
            self.face_the_player();
        }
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
        let (table, notation) = (self.driver.table(), self.driver.notation());
        let lines = answers::lines(&event, table, notation);
        let tip = friend::tip(&event, table);
        if event.changes_game() {
            (self.selection, self.scroll) = Default::default();
        }
        match event {
            Event::Quit => self.has_quit = true,
            Event::Began(_) | Event::Progressed => {}
            Event::Notice(notice) => self.notices.push(notice),
            Event::Flip => self.flipped = !self.flipped,
            Event::Set | Event::Named(Actor::Keyboard) => self.say("Done."),
            Event::Chime => self.chimes = true,
            Event::Said(actor, text) => {
                self.chat.add(actor, &text, table);
                self.say(lines.concat());
            }
            // These stay on the screen for as long as they stand.
            Event::Offered(..) | Event::Link(Tidings::Inviting(_)) => self.say(""),
            Event::Link(Tidings::CodeUsedUp(Some(_))) => {
                self.complain("Wrong codes were tried.".to_owned());
            }
            Event::Link(Tidings::Awaiting) => self.say(format!(
                "{} {}",
                lines.last().map_or("", String::as_str),
                tip.unwrap_or_default()
            )),
            Event::Link(ref tidings) => {
                if matches!(tidings, Tidings::Met) {
                    self.dialog = None;
                }
                self.say(format!("{} {}", lines.concat(), tip.unwrap_or_default()));
            }
            Event::Agreed(..) => self.say(lines.join(". ")),
            // The coach's warning stays while the computer answers.
            Event::Moved(Actor::Player(_))
                if self.message.is_problem && table.seats().friend().is_none() =>
            {
                self.message.text = format!("{}. {}", lines.concat(), self.message.text);
            }
            Event::Moved(Actor::Player(_)) => self.say(lines.concat() + "."),
            Event::Advice { .. } => self.complain(lines.concat()),
            Event::Hint(best) => {
                self.selection.0 = vec![best.from()];
                self.say(lines.concat());
            }
            Event::Written(..) => {
                self.dialog = None;
                self.say(lines.concat());
            }
            Event::Promotions(choices) => self.dialog = Some(Dialog::promotion(&choices)),
            Event::Pieces => self.dialog = Some(Dialog::text("Pieces", lines)),
            Event::Review(review) => {
                let lines = answers::charted(&review, table.game(), notation, self.look);
                self.dialog = Some(Dialog::text("Review", lines));
            }
            Event::Archive(path, games) => {
                self.dialog = Some(Dialog::list(List::Archive(path), games.len(), lines));
            }
            Event::Games(games) if !games.is_empty() => {
                self.dialog = Some(Dialog::list(List::Unfinished, games.len(), lines));
            }
            Event::Refused(refusal, _)
                if let Some(dialog) =
                    self.dialog.as_mut().filter(|dialog| dialog.is_for_saving) =>
            {
                let is_in_the_way =
                    matches!(refusal, Refusal::FileExists(_) | Refusal::FileChanged(_));
                dialog.report_unsaved(format!("{refusal}."), is_in_the_way);
            }
            Event::Refused(refusal, line) => {
                self.complain(format!(
                    "{refusal}. {}",
                    advice::explain(&refusal, &line, table, notation)
                ));
            }
            _ if lines.len() <= 1 => self.say(lines.concat()),
            _ => self.dialog = Some(Dialog::text("", lines)),
        }
    }

    fn face_the_player(&mut self) {
        self.flipped = self.driver.table().seats().opponent() == Some(Side::First);
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Message {
            text: text.into(),
            is_problem: false,
        };
    }

    fn complain(&mut self, text: String) {
        self.message = Message {
            text,
            is_problem: true,
        };
    }

    pub fn enter_line(&mut self, line: &str) {
        let words = Words::of(line);
        if !words.is_comment {
            self.say("");
            self.driver.enter(&words);
        }
    }

    /// A click on a square, or Enter there.
    pub fn pick(&mut self, square: Square) {
        let (table, notation) = (self.driver.table(), self.driver.notation());
        if let Err(refusal) = table.may_move(Actor::Keyboard) {
            return self.say(advice::explain(&refusal, "", table, notation));
        }
        match self.selection.pick(table.board(), square) {
            Pick::Selected => {
                self.say("Click a marked square to move there. Esc or a right click cancels.");
            }
            Pick::Cancelled => self.say(""),
            Pick::PartWay { may_stop: true } => {
                self.say("Jump again, or click the piece once more to stop here.");
            }
            Pick::PartWay { may_stop: false } => {
                self.say("Jump again: the chain must be finished.");
            }
            Pick::Finished(moves) => self.finish(&moves),
            Pick::Stuck => self.complain(table.board().explain_stuck(square, notation)),
            Pick::Astray(route) => self.complain(
                table
                    .board()
                    .explain_route(&route, notation)
                    .unwrap_or_default(),
            ),
        }
    }

    fn finish(&mut self, moves: &[Move]) {
        match *moves {
            [] => {}
            [only] => self.act(Action::Play(only)),
            _ => self.dialog = Some(Dialog::promotion(moves)),
        }
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Command(command) => {
                self.dialog = None;
                self.driver.obey(command);
            }
            Action::Play(played) => {
                self.dialog = None;
                self.driver.play(played);
            }
            Action::StopChain => self.finish(&self.selection.finished(self.driver.table().board())),
            Action::OpenNewGame | Action::Rematch
                if self.driver.presence() == Some(Presence::Present) =>
            {
                self.act(Action::Command(Command::New));
            }
            Action::OpenJoin => self.dialog = Some(Dialog::join(self.driver.settings())),
            Action::Join => self.join(),
            Action::Host => self.host(),
            Action::OpenNewGame => self.dialog = Some(Dialog::new_game(&self.driver)),
            Action::OpenSave => {
                let name = self
                    .file_name
                    .clone()
                    .unwrap_or_else(|| self.suggested_file_name());
                self.dialog = Some(Dialog::save(&name, self.driver.home()));
            }
            Action::Rematch => {
                let game = self.driver.table().game();
                let names = Side::BOTH.map(|side| game.name(side).unwrap_or_default().to_owned());
                self.driver.restart_with(Settings {
                    variant: game.variant(),
                    names,
                    ..self.driver.settings().clone()
                });
                self.dialog = None;
            }
            Action::Choose(field, option) => {
                if let Some(dialog) = &mut self.dialog {
                    dialog.focus = field;
                    if let (Some(Value::Choice { chosen, .. }), Some(option)) = (
                        dialog.fields.get_mut(field).map(|field| &mut field.value),
                        option,
                    ) {
                        *chosen = option;
                    }
                }
            }
            Action::Start => self.start(),
            Action::Write(writing) => self.write(writing),
            Action::Close => {
                self.dialog = None;
                self.selection.0.clear();
            }
        }
    }

    fn suggested_file_name(&self) -> String {
        let (kind, now) = (
            self.driver.table().game().variant().kind,
            jiff::ZonedDateTime::now(),
        );
        format!(
            "{}-{}.{}",
            kind.name(),
            now.strftime("%Y-%m-%d-%H%M"),
            archive::extension(kind)
        )
    }

    fn start(&mut self) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        match dialog.settings(self.driver.settings()) {
            Some(settings)
                if !settings.programs.can_play(settings.variant)
                    && settings.seats != Seats::KEYBOARD =>
            {
                let refusal = Refusal::CheckersOnly("computer");
                dialog.lines = vec![
                    format!("{refusal}: choose a friend as the opponent."),
                    HOW_TO_GET_ONE.to_owned(),
                ];
            }
            Some(settings) => {
                self.driver.restart_with(settings);
                self.dialog = None;
                self.face_the_player();
            }
            None => {}
        }
    }

    fn write(&mut self, writing: Writing) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        let name = dialog.typed(0).unwrap_or_default().to_owned();
        let command = match (writing, file_name(&name)) {
            (Writing::Update, _) => Command::Update,
            (_, None) => {
                return dialog.report_unsaved("Type a name for the file.".to_owned(), false);
            }
            (Writing::Save, Some(path)) => Command::Save(path),
            (Writing::Replace, Some(path)) => Command::Replace(path),
            (Writing::Append, Some(path)) => Command::Append(path),
        };
        self.file_name = Some(name);
        self.driver.obey(command);
    }
}
