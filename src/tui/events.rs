//! What each of the driver's events does to the screen.
#![deny(clippy::wildcard_enum_match_arm)]

use super::action::Action;
use super::dialog::{Dialog, Purpose};
use super::forms;
use super::motion::Motion;
use super::picker::Games;
use super::replay::Replay;
use super::ui::Ui;
use crate::app::Snapshot;
use crate::game::{MoveError, Piece, Side};
use crate::play::{
    Actor, Answer, BoardEvent, Command, Confirmation, Event, FriendEvent, GameEvent, LessonStatus,
    LinkEvent, Notice, Numbered, Pairing, Refusal, Study, Subject, Tip,
};
use crate::render::{Effects, advice, answers, friend, move_list, problems, words};
use crate::text;
use crate::time;

/// What is sure to fit under the board.
const LONGEST_MESSAGE: usize = 78;

/// Shows the warnings after so many. They outlast the answer that they came with.
pub fn show_warnings(ui: &mut Ui, snapshot: &Snapshot, known: usize) {
    match &ui.notices[known..] {
        [] => {}
        [failure @ Notice::PlayerFailed(_)] if snapshot.table.is_paused() => {
            ui.complain(format!("Warning: {failure}. Type redo to try again."));
        }
        [only] if ui.dialog.is_some() || !matches!(only, Notice::Kept { .. }) => {
            ui.complain(format!("Warning: {only}"));
        }
        [first, more @ ..] if ui.dialog.is_some() => {
            ui.complain(format!("Warning: {first} (and {} more)", more.len()));
        }
        new => {
            ui.dialog = Some(Dialog::text(
                "Take note",
                new.iter().map(ToString::to_string).collect(),
            ));
        }
    }
}

pub fn show(ui: &mut Ui, snapshot: &Snapshot, event: Event) {
    // A list of games may be long, so its dialog words only those that it shows.
    let is_listed =
        matches!(&event, Event::Answer(Answer::Found(matches)) if matches.cards().len() > 0);
    let lines = if is_listed {
        Vec::new()
    } else {
        answers::lines(&event, snapshot.notation)
    };
    match event {
        Event::Game(event) => show_game_event(ui, snapshot, &event, &lines),
        Event::Board(event) => show_board_event(ui, snapshot, &event, &lines),
        Event::Friend(event, pairing) => show_friend_event(ui, &event, &pairing, &lines),
        Event::Answer(answer) => show_answer(ui, snapshot, answer, lines),
        Event::Done(Confirmation::Flipped) => ui.flipped ^= true,
        Event::Done(Confirmation::Set | Confirmation::Restyled) => ui.say("Done."),
        Event::Done(Confirmation::Noted) => ui.say("Done. undo takes that back."),
        Event::Done(Confirmation::Written(..) | Confirmation::Named(_)) => {
            ui.dialog = None;
            ui.say(lines.concat());
        }
        // Whoever clicked to stop has seen that they could go on.
        Event::Tip(Tip::StoppedShort(..)) if ui.hops_seen.is_some() => {}
        Event::Tip(Tip::Correction(..)) => {
            ui.complain(lines.join(" "));
            if ui.message.text.chars().count() > LONGEST_MESSAGE {
                ui.dialog = Some(Dialog::text("That is not in your repertoire", lines));
            }
        }
        Event::Tip(Tip::Teaching(..)) if snapshot.lesson().is_none() => {
            ui.say(format!("{} {}", ui.message.text, lines.join(" ")));
        }
        Event::Tip(Tip::Advice { .. } | Tip::StoppedShort(..) | Tip::Unsaved(_)) => {
            ui.complain(lines.concat());
        }
        Event::Tip(Tip::Refuted(refutation)) => {
            let [_, cause] = problems::refuted(&refutation, snapshot.notation);
            ui.change_board();
            ui.replay = Some(Replay::new(
                &refutation.game,
                snapshot.settings.appearance.has_motion,
                time::now(),
            ));
            ui.complain(format!("{cause} Try again."));
        }
        // The panel has the lesson's words and the clocks, and the footer has the job.
        Event::Tip(Tip::Teaching(..) | Tip::TimeLow(..))
        | Event::Began(_)
        | Event::Progressed
        | Event::Building(_) => {}
        Event::Tip(Tip::Rated(_)) => ui.say(format!("{} {}", lines.concat(), ui.message.text)),
        // A button leads on.
        Event::Tip(Tip::Solved(problem, _)) if problem.lesson().is_some() => ui.say(&lines[0]),
        Event::Tip(Tip::Solved(problem, _)) if problem.disproof.is_some() => {
            ui.dialog = Some(Dialog::text("The book is wrong", lines));
        }
        Event::Done(Confirmation::SetForLater | Confirmation::Eval(_)) | Event::Tip(_) => {
            ui.say(lines.join(" "));
        }
        Event::Refused(refusal, line) => show_refusal(ui, snapshot, &refusal, &line),
        Event::Notice(notice) => ui.notices.push(notice),
        Event::Promotions(choices) => ui.dialog = Some(Dialog::promotion(&choices)),

        Event::Chime => ui.chimes = true,
        Event::Quit => ui.has_quit = true,
    }
}

fn show_refusal(ui: &mut Ui, snapshot: &Snapshot, refusal: &Refusal, line: &str) {
    if let Some(dialog) = ui
        .dialog
        .as_mut()
        .filter(|dialog| dialog.purpose == Purpose::Saving)
    {
        return forms::save::report_unsaved(dialog, refusal);
    }
    // A piece that was moved with the mouse goes back.
    ui.change_board();
    let explanation = advice::explain_in_person(refusal, line, snapshot.shown, snapshot.notation);
    // The prompt's complaints about each token would only crowd out the cause.
    let is_malformed = matches!(refusal, Refusal::Move(MoveError::Malformed(_)));
    ui.complain(if is_malformed {
        explanation
    } else {
        format!("{refusal}. {explanation}")
    });
}

/// A warning stays while the computer answers.
fn show_game_event(ui: &mut Ui, snapshot: &Snapshot, event: &GameEvent, lines: &[String]) {
    ui.change_board();
    let GameEvent::Moved(actor, boards, played) = event else {
        return ui.say(lines.join(" "));
    };
    let is_own = *actor == Actor::Keyboard;
    if snapshot.settings.appearance.has_motion {
        ui.motion = Motion::of(
            snapshot.table.game(),
            ui.hops_seen.filter(|_| is_own).unwrap_or(0),
            time::now(),
        );
    }
    let effects = Effects::of(boards, *played)
        .map(|effects| words::side_effects(&effects, snapshot.notation));
    let effects = text::list(&effects.unwrap_or_default(), "and");
    let sentence = match (is_own, effects.is_empty()) {
        (true, true) => String::new(),
        (true, false) => format!(
            "{} {effects}.",
            boards.board().variant().colour(!boards.board().turn())
        ),
        (false, true) => format!("{}.", lines.concat()),
        (false, false) => format!("{}, and {effects}.", lines.concat()),
    };
    if !is_own && ui.message.is_problem && snapshot.table.seats().friend().is_none() {
        ui.message.text = format!("{sentence} {}", ui.message.text);
    } else {
        ui.say(sentence);
    }
}

fn show_board_event(ui: &mut Ui, snapshot: &Snapshot, event: &BoardEvent, lines: &[String]) {
    ui.change_board();
    let game = snapshot.shown.game();
    match event {
        BoardEvent::Looked { .. } => {
            let is_one_step_on =
                ui.hotspots.node.is_some() && game.tree().parent(game.cursor()) == ui.hotspots.node;
            if snapshot.settings.appearance.has_motion && is_one_step_on {
                ui.motion = Motion::of(game, ui.hops_seen.unwrap_or(0), time::now());
            }
            ui.say("");
        }
        BoardEvent::Opened(_) => {
            ui.say(format!("{}. Left and Right go through it.", lines.concat()));
        }
        BoardEvent::SetupBegan(_) | BoardEvent::SetupChanged => {
            if matches!(event, BoardEvent::SetupBegan(_)) {
                ui.held = snapshot.setup.map(|setup| Piece {
                    side: Side::First,
                    role: setup.roles()[0],
                });
            }
            ui.say("Choose a piece, and click its squares. A right click empties one.");
        }
        BoardEvent::Solution(problem) if problem.disproof.is_some() => {
            ui.dialog = Some(Dialog::text("The book is wrong", lines.to_vec()));
            ui.say("");
        }
        BoardEvent::Solution(problem) if !problem.solution().is_empty() => {
            ui.say(format!("Press the Right arrow to watch. {}", lines[0]));
        }
        BoardEvent::Posed(problem) if problem.lesson().is_some() => {
            ui.say(format!("{} Click a piece, then where it goes.", lines[0]));
        }
        BoardEvent::Reverted(_)
        | BoardEvent::Retrying { .. }
        | BoardEvent::Bettered(..)
        | BoardEvent::Balloted(..)
        | BoardEvent::Posed(..)
        | BoardEvent::Solution(_) => ui.say(lines.join(" ")),
    }
}

fn show_friend_event(ui: &mut Ui, event: &FriendEvent, pairing: &Pairing, lines: &[String]) {
    if event.changes_game() {
        ui.change_board();
    }
    ui.dialog
        .take_if(|_| matches!(event, FriendEvent::Link(LinkEvent::Met)));
    let tip = friend::tip(event, pairing).unwrap_or_default();
    match event {
        FriendEvent::Named(Actor::Keyboard) => ui.say("Done."),
        FriendEvent::Said(actor, text) => {
            ui.chat.add(*actor, text, pairing.variant);
            ui.say(lines.concat());
        }
        // These stay on the screen for as long as they stand.
        FriendEvent::Offered(..) | FriendEvent::Link(LinkEvent::Inviting(_)) => ui.say(""),
        FriendEvent::Link(LinkEvent::CodeUsedUp(Some(_))) => {
            ui.complain("Wrong codes were tried.".to_owned());
        }
        FriendEvent::Link(_) => {
            ui.say(format!("{} {tip}", lines.last().map_or("", String::as_str)));
        }
        FriendEvent::Agreed(..) | FriendEvent::Declined(..) | FriendEvent::Named(_) => {
            ui.say(lines.join(". "));
        }
    }
}

fn show_answer(ui: &mut Ui, snapshot: &Snapshot, answer: Answer, lines: Vec<String>) {
    let notation = snapshot.notation;
    ui.dialog = Some(match answer {
        Answer::Lessons(lessons, _) => {
            let open = |lesson: &LessonStatus| {
                let file = lesson
                    .file
                    .clone()
                    .map(|path| Numbered::exactly(path, Some(lesson.number)));
                Action::Command(Study::Learn(file, Some(lesson.number)).into())
            };
            Dialog::menu(
                "Lessons",
                lines.into_iter().zip(lessons.iter().map(open)).collect(),
            )
        }
        Answer::Hint(_, best, reason) => {
            ui.selection.0 = vec![best.from()];
            let reason = reason
                .map(|reason| format!(". {reason}"))
                .unwrap_or_default();
            return ui.say(lines.concat() + &reason);
        }
        Answer::Explored(..) if ui.hotspots.has_panel => {
            ui.is_exploring = true;
            return ui.say("The panel follows the board. Click a move to make it. Esc closes it.");
        }
        Answer::Preferences(listed) if listed.len() > 1 => {
            return forms::settings::open_settings(ui, snapshot);
        }
        Answer::Pieces(_, Subject::All) => Dialog::text("Pieces", lines),
        Answer::Stats(_) => Dialog::text("Your results", lines),
        Answer::Rules(_) => Dialog::text("The rules", lines),
        Answer::Review(game, review) => Dialog::text(
            "Review",
            answers::charted(&review, &game, notation, ui.look),
        ),
        Answer::History(game) => Dialog::text(
            "Moves",
            if game.has_moves() {
                move_list::lines(&game, notation)
            } else {
                lines
            },
        ),
        Answer::Archive(path, games) => Dialog::games(Games::Listed(
            path,
            lines.into_iter().take(games.len()).collect(),
        )),
        Answer::Found(matches) if matches.cards().len() > 0 => Dialog::games(Games::Found(matches)),
        Answer::Games(games) if !games.is_empty() => {
            let resumptions = (1..).map(|number| Action::Command(Command::Resume(Some(number))));
            Dialog::menu(
                "Click a game to resume, or choose it with Enter",
                lines.into_iter().zip(resumptions).collect(),
            )
        }
        Answer::Analysis(_, found) if snapshot.is_looking => {
            let moves = found
                .iter()
                .map(|line| Action::Command(Command::Move(line.moves[0])));
            Dialog::menu(
                "The best moves: choose one to make it",
                lines.into_iter().zip(moves).collect(),
            )
        }
        Answer::Analysis(..) => Dialog::text("The best moves", lines),
        Answer::Comments(_) | Answer::Tags(_) | Answer::Lines(_) | Answer::Explored(..) => {
            Dialog::text("", lines)
        }
        Answer::Opening(_) => return ui.say(lines.join(" ")),
        Answer::Board
        | Answer::Pieces(..)
        | Answer::Last(..)
        | Answer::Material(..)
        | Answer::Fen(_)
        | Answer::Moves(..)
        | Answer::Times(_)
        | Answer::Found(_)
        | Answer::Games(_)
        | Answer::Help(..)
        | Answer::Preferences(_)
        | Answer::Level(_)
        | Answer::Bell(_)
        | Answer::Name(_)
        | Answer::Coach(_)
        | Answer::Eval(_) => {
            if lines.len() <= 1 {
                return ui.say(lines.concat());
            }
            Dialog::text("", lines)
        }
    });
}
