//! What stands beside the board: the players, their captures, the moves and the turn.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::action::Action;
use super::theme::Theme;
use super::ui::Ui;
use super::{clocks, panes};
use crate::app::Presence;
use crate::app::Snapshot;
use crate::game::Side;
use crate::play::{Destination, Pairing, TurnStatus};
use crate::render::{self, friend, move_list, notes, status};
use crate::text::Escaped;

pub fn draw(buffer: &mut Buffer, area: Rect, ui: &mut Ui, snapshot: &Snapshot) {
    let theme = Theme(ui.look);
    if snapshot.setup.is_some() {
        return panes::draw_pieces(buffer, area, ui, snapshot);
    } else if let Some((lesson, _)) = snapshot.lesson() {
        return panes::draw_lesson(buffer, area, ui, lesson, &panes::lesson_words(snapshot));
    }
    let notes = panes::notes(snapshot, area.width.saturating_sub(2));
    // The message under the board tells of the game's end.
    let turn_line = snapshot.shown.outcome().map_or_else(
        || status::turn_line(&TurnStatus::of(snapshot.shown)),
        |_| String::new(),
    );
    let second_line = Pairing::at(snapshot.table)
        .as_ref()
        .and_then(friend::score)
        .or_else(|| status::recorded_result(snapshot.shown.game()))
        .unwrap_or_default();
    let rows = [
        Constraint::Length(2),
        Constraint::Fill(1),
        Constraint::Length(if ui.is_exploring {
            area.height * 2 / 5
        } else if notes.is_empty() {
            0
        } else {
            (notes.len() as u16)
                .saturating_add(2)
                .min(area.height.saturating_sub(10).max(3))
        }),
        Constraint::Length(if ui.chat.is_empty() {
            0
        } else {
            area.height / 3
        }),
        Constraint::Length(u16::from(snapshot.keeps_score())),
        Constraint::Length(
            1 + u16::from(turn_line.len() > area.width.into()) + u16::from(!second_line.is_empty()),
        ),
        Constraint::Length(2),
    ];
    let [far, moves, extra, chat, score, status, near] = Layout::vertical(rows).areas(area);
    let nearest = if ui.flipped {
        Side::Second
    } else {
        Side::First
    };
    draw_player(buffer, far, snapshot, !nearest, theme);
    draw_player(buffer, near, snapshot, nearest, theme);
    draw_moves(buffer, moves, ui, snapshot);
    if ui.is_exploring {
        panes::draw_explorer(buffer, extra, ui, snapshot);
    } else {
        panes::draw_notes(buffer, extra, notes, ui);
    }
    panes::draw_score(buffer, score, ui, snapshot);
    ui.chat.draw(buffer, chat, theme);

    let lines = [
        Line::styled(turn_line, theme.accent()),
        Line::styled(Escaped(second_line).to_string(), theme.faint()),
    ];
    Paragraph::new(lines.to_vec())
        .wrap(Wrap { trim: true })
        .render(status, buffer);
}

fn draw_player(buffer: &mut Buffer, area: Rect, snapshot: &Snapshot, side: Side, theme: Theme) {
    let table = snapshot.table;
    let look = theme.0;
    let game = snapshot.shown.game();
    let variant = table.game().variant();
    let computer = || {
        table.seats().has_player(side).then(|| {
            let name = snapshot.engine_name();
            let level = snapshot.settings.game.skill.level;
            if snapshot.is_drill() {
                "Your repertoire".to_owned()
            } else if table.clock().is_some() {
                // A clock covers the end of a long line, and the level must not lose a digit.
                format!("L{level} {name}")
            } else {
                format!("{name}, level {level}")
            }
        })
    };
    let marker = if game.board().turn() != side || snapshot.shown.outcome().is_some() {
        "  "
    } else if look.ascii {
        "> "
    } else {
        "▸ "
    };
    let title = vec![
        Span::styled(marker, theme.accent()),
        Span::styled(
            format!(" {} ", variant.colour(side)),
            theme.badge(variant.colour(side)),
        ),
        Span::raw(format!(
            " {}",
            game.name(side)
                .map(|name| Escaped(name).to_string())
                .or_else(computer)
                .unwrap_or_default()
        )),
    ];
    let taken = render::losses(game, !side);
    let mut captures = vec![Span::styled(
        format!("  Captured {} ", taken.len()),
        theme.faint(),
    )];
    if table.seats().friend() == Some(side) && snapshot.presence != Some(Presence::Present) {
        captures.insert(0, Span::styled("  away", theme.problem()));
    }
    if !taken.is_empty() {
        let has_room = 2 * taken.len() + 15 <= area.width.into();
        let symbols: Vec<_> = taken
            .iter()
            .map(|&piece| render::symbol(variant, piece, look).to_string())
            .collect();
        captures.push(Span::styled(
            format!(" {} ", symbols.join(if has_room { " " } else { "" })),
            theme.tray(variant.colour(!side)),
        ));
    }
    Paragraph::new(vec![Line::from(title), Line::from(captures)]).render(area, buffer);
    if let Some(face) = clocks::face(table, side, theme) {
        Line::from(face).right_aligned().render(area, buffer);
    }
}

/// The tree round the move that is shown. A click on a move goes there.
fn draw_moves(buffer: &mut Buffer, area: Rect, ui: &mut Ui, snapshot: &Snapshot) {
    let theme = Theme(ui.look);
    let game = snapshot.shown.game();
    let mut block = theme.frame(&format!("Moves: {}", game.variant()));
    if let Some(name) = notes::name_of_game(game) {
        block = block.title_bottom(format!(" {} ", Escaped(name)));
    }
    let inner = block.inner(area);
    block.render(area, buffer);

    let height = usize::from(inner.height);
    let rows = move_list::rows(game, snapshot.notation, inner.width.into(), height);
    let cursor_row = rows
        .iter()
        .position(|row| row.iter().any(|word| word.node == Some(game.cursor())))
        .unwrap_or(0);
    let first = cursor_row
        .saturating_sub(height / 2)
        .min(rows.len().saturating_sub(height));
    let mut is_ahead = game.ply() == 0;
    for (row, place) in rows.iter().skip(first).zip(inner.rows()) {
        let mut x = place.x;
        for word in row {
            let style = match word.node {
                Some(node) if node == game.cursor() && snapshot.is_looking => theme.highlight(),
                Some(node) if node == game.cursor() => theme.accent(),
                // Moves that were taken back, and side lines, stand back from the game.
                Some(_) if word.is_main && (!is_ahead || snapshot.is_looking) => Style::new(),
                _ => theme.faint(),
            };
            is_ahead |= word.node == Some(game.cursor());
            let has_comment = word
                .node
                .is_some_and(|node| game.comments(node).next().is_some());
            let end = buffer
                .set_span(
                    x,
                    place.y,
                    &Span::styled(
                        &word.text,
                        if has_comment {
                            style.underlined()
                        } else {
                            style
                        },
                    ),
                    place.right() - x,
                )
                .0;
            ui.hotspots.buttons.extend(word.node.map(|node| {
                (
                    Rect {
                        x,
                        width: end - x,
                        ..place
                    },
                    Action::Command(Destination::Node(node).into()),
                )
            }));
            x = end;
        }
    }
}
