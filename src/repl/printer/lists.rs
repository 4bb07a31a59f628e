//! Shows a person a long list a page at a time.

use std::io;

use super::lines::Printer;
use super::pager::Pager;
use super::window;

/// By ear a page is short, whatever the window.
const SPOKEN_PAGE: usize = 20;
/// The line that was typed, the list's last words, the offer of more, and the prompt.
const OTHER_ROWS: usize = 4;

impl Printer {
    /// A script gets all of it at once.
    pub fn list(
        &mut self,
        entries: impl IntoIterator<Item = String>,
        footer: Vec<String>,
    ) -> io::Result<()> {
        if self.scrolling.is_some() {
            self.pager = Pager {
                entries: entries.into_iter().collect(),
                footer,
            };
            return self.turn_page();
        }
        for entry in entries {
            self.line(entry)?;
            self.flush_if_full()?;
        }
        self.lines(&footer)
    }

    pub fn turn_page(&mut self) -> io::Result<()> {
        let (width, height) = window::size();
        let mut rows = if self.is_spoken() {
            SPOKEN_PAGE
        } else {
            height
                .saturating_sub(OTHER_ROWS + self.pager.footer.len())
                .max(1)
        };
        while rows > 0
            && let Some(entry) = self.pager.entries.pop_front()
        {
            rows = rows.saturating_sub(window::wrap(&entry, width).len());
            self.line(entry)?;
        }
        self.lines(&self.pager.footer.clone())?;
        if self.pager.has_more() {
            self.line(format!(
                "Press Enter for more: {} to go.",
                self.pager.entries.len()
            ))?;
        }
        // The user is to choose from it.
        if let Some(scrolling) = &mut self.scrolling {
            scrolling.keep_answer_in_sight();
        }
        Ok(())
    }
}
