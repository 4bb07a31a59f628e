//! Saving the game in a file.

use crate::play::{Command, Refusal, file_name};
use crate::record::archive;
use crate::text::{Escaped, excerpt};
use crate::tui::action::{Action, Writing};
use crate::tui::app::App;
use crate::tui::dialog::{Button, Dialog, Field, Purpose};

const FILE: &str = "File";

impl App {
    pub fn open_save(&mut self) {
        let kind = self.driver.table().game().variant().kind;
        let suggested = || {
            format!(
                "{}-{}.{}",
                kind.name(),
                jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M"),
                archive::extension(kind)
            )
        };
        let mut buttons = vec![
            Button::new("Save", Action::Write(Writing::Save)),
            Button::new("Append", Action::Write(Writing::Append)),
        ];
        buttons.extend(self.driver.home().map(|(path, number)| {
            let name = Escaped(excerpt(
                &path.file_name().unwrap_or_default().to_string_lossy(),
            ));
            Button::new(
                &format!("Update game {number} of {name}"),
                Action::Write(Writing::Update),
            )
        }));
        buttons.push(Button::new("Cancel", Action::Close));
        let field = Field::text(FILE, &self.file_name.clone().unwrap_or_else(suggested));
        self.dialog = Some(Dialog::form(
            "Save the game",
            Purpose::Saving,
            vec![field],
            buttons,
        ));
    }

    pub fn write(&mut self, writing: Writing) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        let name = dialog.typed(FILE).to_owned();
        let command = match (writing, file_name(&name)) {
            (Writing::Update, _) => Command::Update,
            (_, None) => return dialog.show_problem("Type a name for the file.".to_owned()),
            (Writing::Save, Some(path)) => Command::Save(path),
            (Writing::Replace, Some(path)) => Command::Replace(path),
            (Writing::Append, Some(path)) => Command::Append(path),
        };
        self.file_name = Some(name);
        self.driver.obey(command);
    }
}

impl Dialog {
    /// Shows why saving failed, and offers to replace a file that was in the way.
    pub fn report_unsaved(&mut self, refusal: &Refusal) {
        self.show_problem(format!("{refusal}."));
        if matches!(refusal, Refusal::FileExists(_) | Refusal::FileChanged(_)) {
            self.buttons
                .push(Button::new("Replace it", Action::Write(Writing::Replace)));
        }
    }

    fn show_problem(&mut self, problem: String) {
        (self.lines, self.focus) = (vec![problem], 0);
        self.buttons
            .retain(|button| !matches!(button.action, Action::Write(Writing::Replace)));
    }
}
