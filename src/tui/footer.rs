//! The rows under the board: the message, the typed line and the buttons.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::action::{Action, shortcuts, shortcuts_of_the_moment};
use super::flow::Flow;
use super::theme::Theme;
use super::ui::Ui;
use super::{friend, line, panes};
use crate::app::Job;
use crate::app::Snapshot;
use crate::play::{Actor, Command, Task, TurnStatus};
use crate::render::{answers, help, scores, status, welcome, words};
use crate::text::{self, Escaped};

/// From this width on, the buttons have room for their rims.
const ROOMY: u16 = 96;

pub fn message(ui: &Ui, snapshot: &Snapshot, has_panel: bool) -> Line<'static> {
    let theme = Theme(ui.look);
    let mut spans = Vec::new();
    let standing = friend::standing(snapshot);
    if let Some(setup) = snapshot.setup {
        let text = format!(
            "{}. {}",
            status::setup_line(setup),
            Escaped(&ui.message.text)
        );
        return Line::styled(
            text,
            if ui.message.is_problem {
                theme.problem()
            } else {
                Style::new()
            },
        );
    } else if snapshot.invitation().is_none() && (!has_panel || snapshot.shown.outcome().is_some())
    {
        spans.push(Span::styled(
            format!(
                "{}. ",
                status::timed_turn_line(&TurnStatus::of(snapshot.shown))
            ),
            theme.accent(),
        ));
    }
    let table = snapshot.shown;
    spans.extend(
        welcome::verdict(table)
            .filter(|_| !snapshot.is_looking && !snapshot.ends_solved())
            .map(|verdict| Span::styled(format!("{} ", Escaped(verdict)), theme.accent())),
    );
    if !has_panel && table.outcome().is_none() && super::clocks::is_low(table, table.board().turn())
    {
        spans.push(Span::styled("Time is low. ", theme.problem()));
    }
    if !ui.message.text.is_empty() {
        spans.push(Span::styled(
            format!("{} ", Escaped(&ui.message.text)),
            if ui.message.is_problem {
                theme.problem()
            } else {
                Style::new()
            },
        ));
    }
    if !has_panel {
        spans.extend(snapshot.latest_score().map(|line| {
            Span::raw(format!(
                "Eval: {}. ",
                scores::lead(table.game().history(), &line)
            ))
        }));
        let mut lesson = panes::lesson_words(snapshot)
            .into_iter()
            .filter(|_| snapshot.is_problem_open() == Some(true));
        spans.extend(
            panes::remarks(snapshot)
                .into_iter()
                .chain(lesson.next_back())
                .map(|remark| Span::raw(remark + " ")),
        );
    }
    let compelled = words::compelled(table, snapshot.notation);
    if !compelled.is_empty()
        && ui.selection.0.is_empty()
        && ui.replay.is_none()
        && table.may_move(Actor::Keyboard).is_ok()
        && table.awaited().is_none()
    {
        let mover = table.game().variant().colour(table.board().turn());
        spans.push(Span::styled(
            format!("{mover} must jump, with {}. ", text::list(&compelled, "or")),
            theme.accent(),
        ));
    }
    spans.extend(
        standing.map(|standing| Span::styled(format!("{} ", Escaped(standing)), theme.accent())),
    );
    spans.extend(
        snapshot
            .job
            .map(|job| Span::styled(describe(job), theme.faint())),
    );
    Line::from(spans)
}

fn describe(job: &Job) -> String {
    let label = answers::label(job.task);
    let bar = |label, done: usize, all: usize| {
        format!(
            "{label} [{:<20}] Ctrl-C stops it.",
            "=".repeat(20 * done / all.max(1))
        )
    };
    match (job.tables_built, job.task) {
        (Some(percent), _) => bar(crate::console::BUILDING_TABLES, percent.into(), 100),
        (None, Task::Review { plies }) => bar(label, job.steps_done, plies),
        (None, _) => format!("{label}..."),
    }
}

fn with_control(key: char) -> String {
    format!("^{}", key.to_ascii_uppercase())
}

fn buttons_of_the_moment(ui: &Ui, snapshot: &Snapshot) -> Vec<(String, Action)> {
    let keyed = shortcuts_of_the_moment(snapshot)
        .into_iter()
        .map(|(key, label, action)| (format!("{} {label}", with_control(key)), action));
    let may_stop = !ui.selection.finished(snapshot.table.board()).is_empty();
    // They give way to a line that is being typed.
    keyed
        .chain(may_stop.then(|| ("Stop here".to_owned(), Action::StopChain)))
        .filter(|_| ui.typed.value().is_empty())
        .collect()
}

/// Draws the typed line, after any buttons of the moment, and returns the caret's place.
pub fn draw_typing(
    buffer: &mut Buffer,
    mut area: Rect,
    ui: &mut Ui,
    snapshot: &Snapshot,
) -> Option<(u16, u16)> {
    let theme = Theme(ui.look);
    for (label, action) in buttons_of_the_moment(ui, snapshot) {
        let [left, right] = theme.rims();
        let line = Line::styled(format!("{left}{label}{right}"), theme.highlight());
        let place = Rect {
            width: line.width() as u16,
            ..area
        }
        .intersection(area);
        line.render(place, buffer);
        ui.hotspots.buttons.push((place, action));
        area = Rect {
            x: place.right() + 1,
            width: area.width.saturating_sub(place.width + 1),
            ..area
        };
    }
    let (typed, caret) = line::visible(&ui.typed, area.width.saturating_sub(3));
    let example = help::example(snapshot.table.game().variant(), snapshot.notation);
    let tip = match typed {
        "" if snapshot.table.outcome().is_some() => {
            "or type a command, such as undo or help".to_owned()
        }
        "" if snapshot.setup.is_some() => "or type a colour and its squares".to_owned(),
        "" => format!("or use the arrows and Enter, or type {example} or help"),
        "q" => "  (Enter quits)".to_owned(),
        _ => String::new(),
    };
    let fitting = [tip, format!("or type {example} or help"), String::new()]
        .into_iter()
        .find(|tip| tip.len() + 2 <= area.width.into());
    let tip = fitting.unwrap_or_default();
    Line::from(vec![
        Span::styled("> ", theme.accent()),
        Span::raw(typed),
        Span::styled(tip, theme.faint()),
    ])
    .render(area, buffer);
    (!typed.is_empty()).then(|| (area.x + 2 + caret, area.y))
}

pub fn draw_buttons(buffer: &mut Buffer, area: Rect, ui: &mut Ui, snapshot: &Snapshot) {
    let theme = Theme(ui.look);
    let [left, right] = if area.width >= ROOMY {
        theme.rims()
    } else {
        ["", ""]
    };
    let can_work = |action: &Action| {
        let can_hint = snapshot.has_adviser() && snapshot.shown.outcome().is_none();
        action.is_allowed(snapshot)
            && (can_hint || !matches!(action, Action::Command(Command::Hint)))
    };
    let mut buttons = vec![
        ("Tab".to_owned(), "Menu", Action::OpenMenu),
        ("?".to_owned(), "Keys", Action::OpenKeys),
    ];
    buttons.extend(shortcuts().map(|(key, label, action)| (with_control(key), label, action)));
    let mut flow = Flow::new(area);
    for (key, label, action) in buttons {
        let line = Line::from(vec![
            left.into(),
            Span::styled(key, theme.key()),
            format!(" {label}{right}").into(),
        ])
        .style(theme.button());
        if can_work(&action) {
            ui.hotspots.buttons.push((flow.place(buffer, line), action));
        } else {
            // It keeps its place, so that no other button moves under the pointer.
            flow.place(buffer, Line::raw(" ".repeat(line.width())));
        }
    }
}
