//! Paints a board for a terminal, at any size.

use super::Look;
use super::canvas::{Canvas, Cell};
use super::palette::{self, FRAME, FRAME_TEXT, INK, Livery, Shade};
use super::scene::{Scene, square_at};
use super::shapes::{self, Ink};
use super::sprites::{Subject, sprite};
use crate::game::{Board, Notation, Piece, Role, Square};

/// The frame's width at the left and at the right, which holds the ranks' labels.
const MARGIN: usize = 3;
const TALLEST_SQUARE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    /// Coloured squares that touch.
    Solid,
    /// As `Solid`, with half a row above and below, so that a glyph is centred in two rows.
    Straddled,
    /// Lines between the squares, for want of colour or of block characters.
    Ruled,
}

/// The size and style of a painted board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    look: Look,
    style: Style,
    /// From one square to the next, in columns and in rows.
    pitch: (usize, usize),
}

/// The cells of one square.
#[derive(Clone, Copy)]
struct Area {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

impl Area {
    const fn centre(self) -> (usize, usize) {
        (self.left + self.width / 2, self.top + (self.height - 1) / 2)
    }
}

impl Layout {
    /// The largest layout for a board that fits, with squares of `tallest` rows at most.
    pub fn fitting(
        board: &dyn Board,
        look: Look,
        (width, height): (usize, usize),
        tallest: usize,
    ) -> Option<Self> {
        let has_discs = Square::all()
            .filter_map(|at| board.piece_at(at))
            .any(|piece| is_disc(piece.role));
        let of_rows = |rows: usize| {
            let (style, columns) = match rows {
                1 => (Style::Solid, 3),
                _ if look.ascii || !look.colour => (Style::Ruled, 2 * rows),
                2 if !has_discs => (Style::Straddled, 5),
                2 | 3 => (Style::Solid, 2 * rows + 1),
                _ => (Style::Solid, 2 * rows),
            };
            Self {
                look,
                style,
                pitch: (columns, rows),
            }
        };
        (1..=tallest.min(TALLEST_SQUARE))
            .rev()
            .map(of_rows)
            .find(|layout| layout.size().0 <= width && layout.size().1 <= height)
    }

    /// The width and the height, with the frame.
    pub fn size(&self) -> (usize, usize) {
        let (extra_columns, extra_rows) = (
            usize::from(self.style == Style::Ruled),
            usize::from(self.style != Style::Solid),
        );
        (
            8 * self.pitch.0 + extra_columns + 2 * MARGIN,
            8 * self.pitch.1 + extra_rows + 2,
        )
    }

    /// The square at a cell of the painting.
    pub fn square_under(&self, (x, y): (usize, usize), flipped: bool) -> Option<Square> {
        let (column, row) = (
            x.checked_sub(MARGIN)? / self.pitch.0,
            y.checked_sub(1)? / self.pitch.1,
        );
        (column < 8 && row < 8).then(|| square_at(column as u8, row as u8, flipped))
    }

    fn area(&self, column: u8, row: u8) -> Area {
        let (inset_x, inset_y) = (
            usize::from(self.style == Style::Ruled),
            usize::from(self.style != Style::Solid),
        );
        Area {
            left: MARGIN + usize::from(column) * self.pitch.0 + inset_x,
            top: 1 + usize::from(row) * self.pitch.1 + inset_y,
            width: self.pitch.0 - inset_x,
            height: self.pitch.1 - inset_y,
        }
    }

    pub fn paint(&self, scene: &Scene) -> Canvas {
        let (width, height) = self.size();
        let mut canvas = Canvas::filled(
            width,
            height,
            Cell {
                symbol: ' ',
                shades: self.look.colour.then_some((FRAME_TEXT, FRAME)),
            },
        );
        if self.style == Style::Ruled {
            self.rule(&mut canvas);
        }
        for index in 0..8 {
            let ((x, y), square) = (
                self.area(index, index).centre(),
                square_at(index, index, scene.flipped),
            );
            for (place, label) in [
                ((x, 0), b'A'),
                ((x, height - 1), b'A'),
                ((1, y), b'1'),
                ((width - 2, y), b'1'),
            ] {
                let step = if label == b'A' {
                    square.file()
                } else {
                    square.rank()
                };
                canvas.set(place, char::from(label + step), FRAME_TEXT, FRAME);
            }
        }
        for (column, row) in (0..8).flat_map(|row| (0..8).map(move |column| (column, row))) {
            let (square, area) = (
                square_at(column, row, scene.flipped),
                self.area(column, row),
            );
            let shade = shade_of(scene, square);
            let blank = if !self.look.colour && !square.is_dark() {
                self.hatching()
            } else {
                ' '
            };
            for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
                canvas.set((area.left + x, area.top + y), blank, INK, shade);
            }
            if self.style == Style::Straddled {
                let above = row.checked_sub(1).map_or(FRAME, |row| {
                    shade_of(scene, square_at(column, row, scene.flipped))
                });
                canvas.write(
                    (area.left, area.top - 1),
                    &"▄".repeat(area.width),
                    shade,
                    above,
                );
                canvas.write(
                    (area.left, area.top + 1),
                    &"▄".repeat(area.width),
                    FRAME,
                    shade,
                );
            }
            self.paint_contents(&mut canvas, scene, square, area, shade);
            self.paint_marks(&mut canvas, scene, square, area, shade);
        }
        canvas
    }

    const fn hatching(&self) -> char {
        if self.look.ascii { ':' } else { '░' }
    }

    fn rule(&self, canvas: &mut Canvas) {
        let (across, down) = (8 * self.pitch.0, 8 * self.pitch.1);
        let third = |at: usize, end: usize| usize::from(at > 0) + usize::from(at == end);
        for (x, y) in (0..=down).flat_map(|y| (0..=across).map(move |x| (x, y))) {
            let (unicode, ascii) = match (x % self.pitch.0, y % self.pitch.1) {
                (0, 0) => (
                    [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']][third(y, down)]
                        [third(x, across)],
                    '+',
                ),
                (0, _) => ('│', '|'),
                _ => ('─', '-'),
            };
            canvas.set(
                (MARGIN + x, 1 + y),
                if self.look.ascii { ascii } else { unicode },
                Shade(242),
                FRAME,
            );
        }
    }

    fn paint_contents(
        &self,
        canvas: &mut Canvas,
        scene: &Scene,
        square: Square,
        area: Area,
        shade: Shade,
    ) {
        let (x, y) = area.centre();
        let draws_blocks = self.style == Style::Solid && area.height > 1;
        // A piece part-way through a chain is shown where it has got to.
        let piece = match scene.path[..] {
            [start, .., reached] if square == reached => scene.board.piece_at(start),
            [start, _, ..] if square == start => None,
            _ => scene.board.piece_at(square),
        };
        if let Some(piece) = piece {
            let livery = palette::livery(scene.board.colour(piece.side));
            if draws_blocks {
                draw(canvas, Subject::Piece(piece.role), area, livery, shade);
                if piece.role == Role::Crowned && area.height < 4 {
                    canvas.set((x, y), '♛', livery.crown, livery.body);
                }
            } else if area.height >= 3 {
                let filling = if piece.side.index() == 0 { '#' } else { ' ' };
                for (line, art) in shapes::ascii_art(piece.role).into_iter().enumerate() {
                    canvas.write(
                        (x - 2, y + line - 1),
                        &art.replace('#', &filling.to_string()),
                        livery.body,
                        shade,
                    );
                }
                canvas.set(
                    (x, y),
                    scene.board.letter(piece).into(),
                    livery.text,
                    livery.body,
                );
            } else {
                self.paint_token(canvas, scene.board, piece, (x, y), shade);
            }
        } else if scene.targets.contains(&square) {
            if draws_blocks && area.height > 2 {
                draw(
                    canvas,
                    Subject::Dot,
                    area,
                    Livery {
                        body: palette::TARGET_MARK,
                        ..palette::livery(scene.board.colour(scene.board.turn()))
                    },
                    shade,
                );
            }
            if !draws_blocks || area.height == 2 {
                canvas.write((x - 1, y), " * ", INK, shade);
            }
        } else if !self.look.colour
            && scene
                .last_move
                .is_some_and(|played| played.route().contains(&square))
        {
            canvas.write((x - 1, y), " ~ ", INK, shade);
        }
    }

    /// A piece in one row: its symbol, on a counter in its side's colour.
    fn paint_token(
        &self,
        canvas: &mut Canvas,
        board: &dyn Board,
        piece: Piece,
        (x, y): (usize, usize),
        shade: Shade,
    ) {
        let livery = palette::livery(board.colour(piece.side));
        let rims = match (self.look.colour, self.look.ascii) {
            (true, false) => "▐ ▌",
            (true, true) if is_disc(piece.role) => "( )",
            _ => "   ",
        };
        canvas.write((x - 1, y), rims, livery.body, shade);
        canvas.set(
            (x, y),
            symbol(board, piece, self.look),
            livery.text,
            livery.body,
        );
    }

    /// The marks that do not depend on colour, at the sides of a square.
    fn paint_marks(
        &self,
        canvas: &mut Canvas,
        scene: &Scene,
        square: Square,
        area: Area,
        shade: Shade,
    ) {
        if let Some(number) = scene
            .board
            .number(square)
            .filter(|_| scene.notation == Notation::Numeric)
            && (area.width > 4 || scene.board.piece_at(square).is_none())
            && !scene.targets.contains(&square)
        {
            canvas.write(
                (area.left, area.top + area.height - 1),
                &number.to_string(),
                INK,
                shade,
            );
        }
        let marks = if scene.cursor == Some(square) {
            ['[', ']']
        } else if scene.targets.contains(&square)
            && (scene.board.piece_at(square).is_some()
                || area.height > 2 && self.style == Style::Solid)
        {
            ['*', '*']
        } else if scene.path.last() == Some(&square) && !self.look.colour {
            ['>', '<']
        } else if scene.path.is_empty()
            && (scene.compelled.contains(&square) || scene.board.check() == Some(square))
        {
            ['!', '!']
        } else if !self.look.colour && scene.last_move.is_some_and(|played| played.to() == square) {
            ['(', ')']
        } else {
            return;
        };
        let y = if self.style == Style::Solid && marks[0] != '[' {
            area.top
        } else {
            area.centre().1
        };
        canvas.set((area.left, y), marks[0], INK, shade);
        canvas.set((area.left + area.width - 1, y), marks[1], INK, shade);
    }
}

const fn is_disc(role: Role) -> bool {
    matches!(role, Role::Man | Role::Crowned)
}

/// A piece in one character. Without colour, only letters tell the sides apart on any theme.
pub fn symbol(board: &dyn Board, piece: Piece, look: Look) -> char {
    match piece.role {
        _ if look.ascii || !look.colour => board.letter(piece).into(),
        Role::Man => '◉',
        Role::Crowned => '♛',
        // Outlines take their counter's colour, and the solid pawn turns into an emoji.
        Role::King => '♔',
        Role::Queen => '♕',
        Role::Rook => '♖',
        Role::Bishop => '♗',
        Role::Knight => '♘',
        Role::Pawn => '♙',
    }
}

fn shade_of(scene: &Scene, square: Square) -> Shade {
    if scene.targets.contains(&square) {
        palette::TARGET
    } else if scene.path.contains(&square) {
        palette::SELECTED
    } else if scene.board.check() == Some(square) {
        palette::CHECK
    } else if scene.compelled.contains(&square) {
        palette::COMPELLED
    } else if scene
        .last_move
        .is_some_and(|played| played.route().contains(&square))
    {
        palette::LAST_MOVE
    } else if square.is_dark() {
        palette::DARK_SQUARE
    } else if scene.board.is_in_play(square) {
        palette::LIGHT_SQUARE
    } else {
        palette::IDLE_SQUARE
    }
}

fn draw(canvas: &mut Canvas, subject: Subject, area: Area, livery: Livery, square: Shade) {
    let shade = |ink| match ink {
        Ink::Square => square,
        Ink::Body => livery.body,
        Ink::Trim => livery.trim,
        Ink::Crown => livery.crown,
    };
    for (index, block) in sprite(subject, area.width, area.height).iter().enumerate() {
        canvas.set(
            (
                area.left + index % area.width,
                area.top + index / area.width,
            ),
            block.symbol,
            shade(block.front),
            shade(block.back),
        );
    }
}
