//! The screen's state, and what each action does to it.

use std::sync::mpsc::Sender;

use ratatui::layout::Rect;

use super::Signal;
use super::dialog::{Dialog, Value};
use super::selection::{Pick, Selection};
use super::thinker::Thinker;
use crate::game::{Move, MoveError, Outcome, Side, Square};
use crate::play::{Answer, Command, Job, Refusal, Seats, Session, Settings, Words};
use crate::render::{Layout, Look, chart, words};

/// What a click or a key asks for.
#[derive(Clone, Debug)]
pub enum Action {
    Command(Command),
    Play(Move),
    StopChain,
    OpenNewGame,
    OpenSave,
    Rematch,
    /// In a dialog: put the focus on a field, and choose one of its options.
    Choose(usize, Option<usize>),
    Start,
    Save {
        replace: bool,
    },
    Close,
}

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

/// Enough of a game to tell whether a job's finding still applies to it.
type Moment = (usize, String, Option<Outcome>, Seats);

pub struct App {
    pub session: Session,
    pub look: Look,
    pub selection: Selection,
    /// Hidden until an arrow key is used.
    pub cursor: Option<Square>,
    pub typed: String,
    pub message: Message,
    pub dialog: Option<Dialog>,
    pub thinker: Option<Thinker>,
    /// How many rows the move list is scrolled back from its end.
    pub scroll: usize,
    pub hotspots: Hotspots,
    pub has_quit: bool,
    moment: Option<Moment>,
    jobs_started: u64,
    last_saved: Option<String>,
    sender: Sender<Signal>,
}

impl App {
    pub(super) fn new(
        session: Session,
        look: Look,
        introduction: &[String],
        sender: Sender<Signal>,
    ) -> Self {
        let resume = if session.game().last_ply() == 0 && session.can_resume() {
            " Type resume to continue your last game."
        } else {
            ""
        };
        let text = if introduction.is_empty() {
            format!("Click a piece, then where it goes.{resume}")
        } else {
            introduction.join(" ")
        };
        let mut app = Self {
            session,
            look,
            selection: Selection::default(),
            cursor: None,
            typed: String::new(),
            message: Message {
                text,
                is_problem: false,
            },
            dialog: None,
            thinker: None,
            scroll: 0,
            hotspots: Hotspots::default(),
            has_quit: false,
            moment: None,
            jobs_started: 0,
            last_saved: None,
            sender,
        };
        app.face_the_player();
        app.settle();
        app
    }

    pub(super) fn receive(&mut self, signal: Signal) {
        match signal {
            Signal::Input(event) => self.handle(&event),
            Signal::Step(number) => self
                .thinker
                .iter_mut()
                .filter(|thinker| thinker.number == number)
                .for_each(|thinker| thinker.steps_done += 1),
            Signal::Found(number, finding) => {
                if self
                    .thinker
                    .take_if(|thinker| thinker.number == number)
                    .is_some()
                    && let Some(answer) = self.session.conclude(finding).transpose()
                {
                    self.show(answer, &Words::of(""));
                }
            }
            Signal::End => self.has_quit = true,
        }
        self.settle();
    }

    /// Drops what belonged to an earlier board, and starts any thinking that this one needs.
    fn settle(&mut self) {
        let session = &self.session;
        let moment = Some((
            session.game().ply(),
            session.board().fen(),
            session.outcome(),
            session.seats(),
        ));
        if moment != self.moment {
            (self.moment, self.thinker, self.scroll) = (moment, None, 0);
            self.selection.0.clear();
        }
        if self.thinker.is_none()
            && let Some(job) = self.session.next_job()
        {
            self.think(job);
        }
        if let Some(warning) = self.session.take_warnings().first() {
            self.complain(format!("Warning: {warning}"));
        }
    }

    fn think(&mut self, job: Job) {
        self.jobs_started += 1;
        self.thinker = Some(Thinker::start(job, self.jobs_started, self.sender.clone()));
    }

    fn face_the_player(&mut self) {
        self.session
            .set_flipped(self.session.seats() == Seats::One(Side::First));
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
            let answer = self.session.enter(&words);
            self.show(answer, &words);
        }
    }

    fn show(&mut self, answer: Result<Answer, Refusal>, words: &Words) {
        match answer {
            Ok(Answer::Quit) => self.has_quit = true,
            Ok(Answer::Moved | Answer::Changed | Answer::Board) => self.say(""),
            Ok(Answer::Done) => self.say("Done."),
            Ok(Answer::ComputerMoved(line)) if self.message.is_problem => {
                self.message.text = format!("{line}. {}", self.message.text);
            }
            Ok(Answer::ComputerMoved(line)) => self.say(format!("{line}.")),
            Ok(Answer::Advice(advice)) => self.complain(advice),
            Ok(Answer::Hint(best, line)) => {
                self.selection.0 = vec![best.from()];
                self.say(line);
            }
            Ok(Answer::Pieces) => {
                self.dialog = Some(Dialog::text(
                    "Pieces",
                    words::pieces(self.session.board(), self.session.notation()).into(),
                ));
            }
            Ok(Answer::Lines(lines)) if lines.len() <= 1 => self.say(lines.concat()),
            Ok(Answer::Lines(lines)) => self.dialog = Some(Dialog::text("", lines)),
            Ok(Answer::Review(review)) => {
                self.dialog = Some(Dialog::text(
                    "Review",
                    [
                        chart::lines(self.session.game(), &review.standings, self.look),
                        review.lines,
                    ]
                    .concat(),
                ));
            }
            Ok(Answer::Later(_)) if self.session.is_computers_turn() => {
                self.say("Wait for the computer's move.");
            }
            Ok(Answer::Later(job)) => self.think(job),
            Err(Refusal::Move(MoveError::MustChoosePromotion(choices))) => {
                self.dialog = Some(Dialog::promotion(&choices));
            }
            Err(refusal) => self.complain(format!(
                "{}. {}",
                refusal.to_string().replace('\n', ". "),
                self.session.explain(words, &refusal)
            )),
        }
    }

    /// A click on a square, or Enter there.
    pub fn pick(&mut self, square: Square) {
        if let Err(refusal) = self.session.refuse_unless_players_turn() {
            return self.say(self.session.explain(&Words::of(""), &refusal));
        }
        let (board, notation) = (self.session.board(), self.session.notation());
        match self.selection.pick(board, square) {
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
            Pick::Stuck => self.complain(board.explain_stuck(square, notation)),
            Pick::Astray(route) => {
                let names: Vec<_> = route.iter().map(ToString::to_string).collect();
                self.complain(
                    board
                        .explain(
                            &names.iter().map(String::as_str).collect::<Vec<_>>(),
                            notation,
                        )
                        .unwrap_or_default(),
                );
            }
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
                let answer = self.session.obey(command);
                self.show(answer, &Words::of(""));
            }
            Action::Play(played) => {
                self.dialog = None;
                let answer = self.session.play(played);
                self.show(answer, &Words::of(""));
            }
            Action::StopChain => self.finish(&self.selection.finished(self.session.board())),
            Action::OpenNewGame => self.dialog = Some(Dialog::new_game(&self.session)),
            Action::OpenSave => {
                self.dialog = Some(Dialog::save(
                    self.last_saved
                        .clone()
                        .unwrap_or_else(|| self.session.suggested_file_name()),
                ));
            }
            Action::Rematch => self.restart(self.session.rematch_settings()),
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
            Action::Save { replace } => self.save(replace),
            Action::Close => {
                self.dialog = None;
                self.selection.0.clear();
            }
        }
    }

    fn start(&mut self) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        match dialog
            .settings(self.session.settings())
            .map(Settings::checked)
        {
            Some(Ok(settings)) => {
                self.restart(settings);
                self.face_the_player();
            }
            Some(Err(refusal)) => {
                dialog.lines = vec![format!("{refusal}: choose a friend as the opponent.")];
            }
            None => {}
        }
    }

    fn restart(&mut self, settings: Settings) {
        self.session.restart_with(settings);
        (self.dialog, self.moment) = (None, None);
        self.say("");
    }

    fn save(&mut self, replace: bool) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        let name = dialog.typed(0).unwrap_or_default().to_owned();
        let Some(command) = Command::save(&name, replace) else {
            return dialog.report_unsaved("Type a name for the file.".to_owned(), false);
        };
        match self.session.obey(command) {
            Ok(_) => {
                self.say(format!("Saved as {name}."));
                (self.dialog, self.last_saved) = (None, Some(name));
            }
            Err(refusal) => dialog.report_unsaved(
                format!("{refusal}."),
                matches!(refusal, Refusal::FileExists(_)),
            ),
        }
    }
}
