//! The screen's state, and what each event and action does to it.

use ratatui::layout::Rect;
use tui_input::Input;

use super::action::Action;
use super::dialog::Dialog;
use super::friend::Chat;
use super::menus;
use super::motion::Motion;
use super::selection::{Pick, Selection};
use crate::app::{Driver, Presence};
use crate::game::{Move, NodeId, Piece, Side, Square};
use crate::play::{Actor, Command, Notice, Words};
use crate::render::{Layout, Look, advice, unfinished};

const WELCOME: &str = "Click a piece, then where it goes.";

#[derive(Default)]
pub struct Message {
    pub text: String,
    pub is_problem: bool,
}

/// Where the last drawing put the things that can be clicked.
#[derive(Default)]
pub struct Hotspots {
    /// That of the whole screen.
    pub width: u16,
    pub has_panel: bool,
    /// The node whose board was drawn.
    pub node: Option<NodeId>,
    pub board: Option<(Rect, Layout)>,
    pub buttons: Vec<(Rect, Action)>,
}

#[allow(clippy::struct_excessive_bools, reason = "each is a state of its own")]
pub struct App {
    pub driver: Driver,
    pub look: Look,
    /// Whether the second side is at the bottom.
    pub flipped: bool,
    pub selection: Selection,
    /// Hidden until an arrow key is used.
    pub cursor: Option<Square>,
    /// The cell of the board's painting that the selected piece has been dragged to.
    pub dragged_to: Option<(usize, usize)>,
    pub is_pressing_selection: bool,
    pub motion: Option<Motion>,
    /// How many hops of the move being made have been seen, if it is made square by square.
    pub hops_seen: Option<usize>,
    pub typed: Input,
    pub message: Message,
    pub dialog: Option<Dialog>,
    /// Whether the panel lists the open file's moves.
    pub is_exploring: bool,
    /// What a click places on a board that is being set up.
    pub held: Option<Piece>,
    pub hotspots: Hotspots,
    pub has_quit: bool,
    /// Whether the terminal's bell is to ring.
    pub chimes: bool,
    pub chat: Chat,
    /// The opponent's side when the board was last turned to put that at the top.
    pub faced: Option<Side>,
    pub notices: Vec<Notice>,
    /// The name last typed into the save dialog.
    pub file_name: Option<String>,
}

impl App {
    pub fn new(driver: Driver, look: Look, introduction: &[String]) -> Self {
        let text = match introduction {
            [] if driver.is_fresh()
                && let Some(game) = driver.next_unfinished() =>
            {
                format!("{WELCOME} {}", unfinished::invitation(&game))
            }
            [] if driver.table().outcome().is_some() => String::new(),
            [] => WELCOME.to_owned(),
            lines => lines.join(" "),
        };
        let mut app = Self {
            driver,
            look,
            flipped: false,
            selection: Selection::default(),
            cursor: None,
            dragged_to: None,
            is_pressing_selection: false,
            motion: None,
            hops_seen: None,
            typed: Input::default(),
            message: Message {
                text,
                is_problem: false,
            },
            dialog: None,
            is_exploring: false,
            held: None,
            hotspots: Hotspots::default(),
            has_quit: false,
            chimes: false,
            chat: Chat::default(),
            faced: None,
            notices: Vec::new(),
            file_name: None,
        };
        app.catch_up();
        app
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Message {
            text: text.into(),
            is_problem: false,
        };
    }

    pub fn complain(&mut self, text: String) {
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
        if self.driver.draft().is_some() {
            return self.place_piece(square, self.held);
        }
        let (table, notation) = (self.driver.shown(), self.driver.notation());
        if let Err(refusal) = table.may_move(Actor::Keyboard) {
            return self.say(advice::explain_in_person(&refusal, "", table, notation));
        }
        let reached = self.selection.0.len();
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
            Pick::Finished(moves) => {
                // A piece that was dragged, or that stops where it stands, is there already.
                let is_there = self.dragged_to.is_some() || self.selection.0.len() == reached;
                self.finish(&moves, usize::from(!is_there));
            }
            Pick::Stuck => self.complain(table.board().explain_stuck(square, notation)),
            Pick::Astray(route) => self.complain(
                table
                    .board()
                    .explain_route(&route, notation)
                    .unwrap_or_default(),
            ),
        }
    }

    fn finish(&mut self, moves: &[Move], hops_unseen: usize) {
        match *moves {
            [] => {}
            [only] => {
                self.hops_seen = Some(only.route().len() - 1 - hops_unseen);
                self.act(Action::Play(only));
            }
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
            Action::StopChain => {
                self.finish(&self.selection.finished(self.driver.shown().board()), 0);
            }
            Action::OpenNewGame(_) if self.driver.presence() == Some(Presence::Present) => {
                self.act(Action::Command(Command::New));
            }
            Action::OpenNewGame(company) => self.open_new_game(company),
            Action::OpenMenu => self.dialog = Some(menus::main(&self.driver)),
            Action::OpenKeys => self.dialog = Some(menus::keys(self.hotspots.width)),
            Action::OpenNetwork => self.dialog = Some(menus::network()),
            Action::OpenPractice => self.dialog = Some(menus::practice()),
            Action::OpenStudy => self.dialog = Some(menus::study(&self.driver)),
            Action::OpenFolder(path, opening) => self.dialog = Some(menus::folder(&path, opening)),
            Action::Type(start) => (self.dialog, self.typed) = (None, Input::new(start.to_owned())),
            Action::Hold(piece) => self.held = piece,
            Action::OpenJoin => self.open_join(),
            Action::OpenSave => self.open_save(),
            Action::OpenSettings => self.open_settings(),
            Action::Choose(field, option) => self
                .dialog
                .iter_mut()
                .for_each(|dialog| dialog.choose(field, option)),
            Action::Start => self.start(),
            Action::Host => self.host(),
            Action::Join => self.join(),
            Action::Write(writing) => self.write(writing),
            Action::KeepSettings => self.keep_settings(),
            Action::Close => {
                self.dialog = None;
                self.selection.0.clear();
            }
        }
    }
}
