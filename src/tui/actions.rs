//! What a pick of a square, and each action, does to the screen.

use tui_input::Input;

use super::action::Action;
use super::dialog::Dialog;
use super::selection::Pick;
use super::ui::Ui;
use super::{forms, menus};
use crate::app::{Presence, Snapshot};
use crate::game::{Board, Move, Piece, Square};
use crate::play::{Actor, Command, Refusal, Study};
use crate::render::advice;

/// A click on a square, or Enter there.
pub fn pick(ui: &mut Ui, snapshot: &Snapshot, square: Square) {
    if snapshot.setup.is_some() {
        return place_piece(ui, snapshot, square, ui.held);
    }
    let table = snapshot.shown;
    let notation = snapshot.notation;
    if let Err(refusal) = table.may_move(Actor::Keyboard) {
        let is_solved = table.outcome().is_some() && snapshot.is_problem_open() == Some(false);
        let refusal = if is_solved {
            Refusal::ProblemOver
        } else {
            refusal
        };
        return ui.say(advice::explain_in_person(&refusal, "", table, notation));
    }
    let reached = ui.selection.0.len();
    match ui.selection.pick(table.board(), square) {
        Pick::Selected => {
            ui.say("Click a marked square to move there. Esc or a right click cancels.");
        }
        Pick::Cancelled => ui.say(""),
        Pick::PartWay { may_stop: true } => {
            ui.say("Jump again, or click the piece once more to stop here.");
        }
        Pick::PartWay { may_stop: false } => {
            ui.say("Jump again: the chain must be finished.");
        }
        Pick::Finished(moves) => {
            // A piece that was dragged, or that stops where it stands, is there already.
            let is_there = ui.dragged_to.is_some() || ui.selection.0.len() == reached;
            finish(ui, snapshot, &moves, usize::from(!is_there));
        }
        Pick::Stuck => ui.complain(table.board().explain_stuck(square, notation)),
        Pick::Astray(route) => ui.complain(
            table
                .board()
                .explain_route(&route, notation)
                .unwrap_or_default(),
        ),
    }
}

fn finish(ui: &mut Ui, snapshot: &Snapshot, moves: &[Move], hops_unseen: usize) {
    match *moves {
        [] => {}
        [only] => {
            ui.hops_seen = Some(only.route().len() - 1 - hops_unseen);
            act(ui, snapshot, Action::Command(Command::Move(only)));
        }
        _ => ui.dialog = Some(Dialog::promotion(moves)),
    }
}

pub fn act(ui: &mut Ui, snapshot: &Snapshot, action: Action) {
    match action {
        Action::Command(command) => {
            ui.dialog = None;
            ui.obey(command);
        }
        Action::StopChain => {
            finish(
                ui,
                snapshot,
                &ui.selection.finished(snapshot.shown.board()),
                0,
            );
        }
        Action::OpenNewGame(_) if snapshot.presence == Some(Presence::Present) => {
            act(ui, snapshot, Action::Command(Command::New));
        }
        Action::OpenNewGame(opponent) => forms::new_game::open_new_game(ui, snapshot, opponent),
        Action::OpenMenu => ui.dialog = Some(menus::main(snapshot)),
        Action::OpenKeys => ui.dialog = Some(menus::keys(ui.hotspots.width)),
        Action::OpenNetwork => ui.dialog = Some(menus::network()),
        Action::OpenPractice => {
            ui.dialog = Some(menus::practice(snapshot.table.game().variant().rules));
        }
        Action::OpenStudy => ui.dialog = Some(menus::study(snapshot)),
        Action::OpenFolder(path, opening) => ui.dialog = Some(menus::folder(&path, opening)),
        Action::Type(start) => (ui.dialog, ui.typed) = (None, Input::new(start.to_owned())),
        Action::Read(words) => ui.dialog = Some(Dialog::text("", words)),
        Action::Hold(piece) => ui.held = piece,
        Action::OpenJoin => forms::join::open_join(ui, snapshot),
        Action::OpenSave => forms::save::open_save(ui, snapshot),
        Action::OpenSettings => forms::settings::open_settings(ui, snapshot),
        Action::Choose(field, option) => ui
            .dialog
            .iter_mut()
            .for_each(|dialog| dialog.choose(field, option)),
        Action::Start => forms::new_game::start(ui, snapshot),
        Action::Host => forms::new_game::host(ui, snapshot),
        Action::Join => forms::join::join(ui),
        Action::Write(writing) => forms::save::write(ui, writing),
        Action::KeepSettings => forms::settings::keep_settings(ui, snapshot),
        Action::Close => {
            ui.dialog = None;
            ui.selection.0.clear();
        }
    }
}

/// Puts a piece on a square of the board that is being set up. A second time takes it off.
pub fn place_piece(ui: &mut Ui, snapshot: &Snapshot, square: Square, piece: Option<Piece>) {
    let Some(setup) = snapshot.setup else {
        return;
    };
    let line = match piece.filter(|&piece| setup.piece_at(square) != Some(piece)) {
        Some(piece) => format!(
            "{} {} {square}",
            setup.variant().colour(piece.side),
            piece.role.name()
        ),
        None => format!("clear {square}"),
    };
    ui.obey(Study::SetUp(line).into());
}
