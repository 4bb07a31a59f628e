//! Lays out a row of buttons or options.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

/// Places things from left to right with a gap, and goes on to the next row when one is full.
pub struct Flow {
    area: Rect,
    next: (u16, u16),
}

impl Flow {
    pub const fn new(area: Rect) -> Self {
        Self {
            area,
            next: (area.x, area.y),
        }
    }

    pub fn place(&mut self, buffer: &mut Buffer, line: Line) -> Rect {
        let width = line.width() as u16;
        if self.next.0 + width > self.area.right() && self.next.0 > self.area.x {
            self.next = (self.area.x, self.next.1 + 1);
        }
        let place = Rect::new(self.next.0, self.next.1, width, 1).intersection(self.area);
        line.render(place, buffer);
        self.next.0 += width + 1;
        place
    }

    pub const fn leave_a_row(&mut self) {
        self.next = (self.area.x, self.next.1 + 2);
    }
}
