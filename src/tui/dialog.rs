//! The dialogs: what each one holds. All have the same parts, and so are drawn and driven alike.

use std::path::{Path, PathBuf};

use tui_input::Input;

use super::action::{Action, Writing};
use crate::app::{Coach, Driver, Settings};
use crate::engine::Level;
use crate::game::{Kind, Move, Rules, Side, TimeControl, Variant};
use crate::play::{Command, Seats};
use crate::text::{Escaped, excerpt};

const OPPONENTS: [(&str, Seats); 3] = [
    ("a friend", Seats::KEYBOARD),
    ("computer", Seats::against(Side::Second)),
    ("computer starts", Seats::against(Side::First)),
];

const CLOCKS: [&str; 5] = ["1+0", "3+2", "5+3", "15+15", "30/60"];

/// The usual clocks, and the current one if it is another.
fn clocks(current: Option<TimeControl>) -> Vec<(String, Option<TimeControl>)> {
    let mut clocks = vec![("none".to_owned(), None)];
    clocks.extend(CLOCKS.map(|name| (name.to_owned(), TimeControl::in_minutes(name).ok())));
    if clocks.iter().all(|(_, clock)| *clock != current) {
        clocks.push(("as now".to_owned(), current));
    }
    clocks
}

/// What the lines of a list stand for.
pub enum List {
    Archive(PathBuf),
    Unfinished,
}

/// The first so many lines of a dialog are games to choose from.
pub struct Picker {
    list: List,
    pub len: usize,
    pub chosen: usize,
}

impl Picker {
    pub fn action(&self, line: usize) -> Action {
        Action::Command(match &self.list {
            List::Archive(path) => Command::Load {
                path: path.clone(),
                number: Some(line + 1),
                whole: None,
            },
            List::Unfinished => Command::Resume(Some(line + 1)),
        })
    }
}

pub enum Value {
    Text(Input),
    Choice { options: Vec<String>, chosen: usize },
}

pub struct Field {
    pub label: &'static str,
    pub value: Value,
}

pub struct Button {
    pub label: String,
    pub action: Action,
    /// A letter that presses it, in a dialog without fields.
    pub key: Option<char>,
}

pub struct Dialog {
    pub title: &'static str,
    pub lines: Vec<String>,
    pub fields: Vec<Field>,
    pub buttons: Vec<Button>,
    /// Counts through the fields, then the buttons.
    pub focus: usize,
    /// How many of the lines are scrolled out of sight.
    pub scroll: usize,
    pub picker: Option<Picker>,
    pub is_for_saving: bool,
}

fn button(label: &str, action: Action) -> Button {
    Button {
        label: label.to_owned(),
        action,
        key: None,
    }
}

fn text_of(text: &str) -> Value {
    Value::Text(Input::new(Escaped(text).to_string()))
}

fn choice<T: PartialEq>(
    label: &'static str,
    options: impl IntoIterator<Item = (String, T)>,
    current: &T,
) -> Field {
    let (options, values): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    Field {
        label,
        value: Value::Choice {
            options,
            chosen: values
                .iter()
                .position(|value| value == current)
                .unwrap_or(0),
        },
    }
}

impl Dialog {
    fn new(
        title: &'static str,
        lines: Vec<String>,
        fields: Vec<Field>,
        buttons: Vec<Button>,
    ) -> Self {
        Self {
            title,
            lines,
            fields,
            buttons,
            focus: 0,
            scroll: 0,
            picker: None,
            is_for_saving: false,
        }
    }

    pub fn text(title: &'static str, lines: Vec<String>) -> Self {
        Self::new(
            title,
            lines,
            Vec::new(),
            vec![button("Close", Action::Close)],
        )
    }

    pub fn promotion(choices: &[Move]) -> Self {
        let offer = |&choice: &Move| {
            choice.promotion.map(|role| Button {
                key: Some(role.initial()),
                ..button(role.name(), Action::Play(choice))
            })
        };
        Self::new(
            "Promote to",
            Vec::new(),
            Vec::new(),
            choices.iter().filter_map(offer).collect(),
        )
    }

    /// A list of so many games, each on one of the first lines.
    pub fn list(list: List, len: usize, mut lines: Vec<String>) -> Self {
        lines.truncate(len);
        let title = match list {
            List::Archive(_) => "Click a game, or choose it with Enter",
            List::Unfinished => "Click a game to resume, or choose it with Enter",
        };
        Self {
            picker: Some(Picker {
                list,
                len,
                chosen: 0,
            }),
            ..Self::text(title, lines)
        }
    }

    /// `home` is the file that the game is in already, and its number there.
    pub fn save(name: &str, home: Option<(&Path, usize)>) -> Self {
        let mut buttons = vec![
            button("Save", Action::Write(Writing::Save)),
            button("Append", Action::Write(Writing::Append)),
        ];
        buttons.extend(home.map(|(path, number)| {
            let name = Escaped(excerpt(
                &path.file_name().unwrap_or_default().to_string_lossy(),
            ));
            button(
                &format!("Update game {number} of {name}"),
                Action::Write(Writing::Update),
            )
        }));
        buttons.push(button("Cancel", Action::Close));
        let fields = vec![Field {
            label: "File",
            value: text_of(name),
        }];
        Self {
            is_for_saving: true,
            ..Self::new("Save the game", Vec::new(), fields, buttons)
        }
    }

    /// Shows why saving failed, and offers to replace a file that was in the way.
    pub fn report_unsaved(&mut self, problem: String, is_in_the_way: bool) {
        self.lines = vec![problem];
        self.buttons
            .retain(|button| !matches!(button.action, Action::Write(Writing::Replace)));
        self.buttons
            .extend(is_in_the_way.then(|| button("Replace it", Action::Write(Writing::Replace))));
        self.focus = 0;
    }

    pub fn new_game(driver: &Driver) -> Self {
        let (variant, settings) = (driver.table().game().variant(), driver.settings());
        let name = |label, side: Side| Field {
            label,
            value: text_of(&settings.names[side.index()]),
        };
        let fields = vec![
            choice(
                "Game",
                Kind::ALL.iter().map(|&kind| (kind.name().to_owned(), kind)),
                &variant.kind,
            ),
            choice(
                "Rules",
                Rules::ALL
                    .iter()
                    .map(|&rules| (rules.name().to_owned(), rules)),
                &variant.rules,
            ),
            name("First player", Side::First),
            name("Second player", Side::Second),
            choice(
                "Opponent",
                OPPONENTS.map(|(label, seats)| (label.to_owned(), seats)),
                &driver.table().seats(),
            ),
            choice(
                "Level",
                Level::all().map(|level| (level.to_string(), level)),
                &settings.skill.level,
            ),
            choice("Clock", clocks(settings.clock), &settings.clock),
        ];
        Self::new(
            "New game",
            Vec::new(),
            fields,
            vec![
                button("Start", Action::Start),
                button("Host on the network", Action::Host),
                button("Join", Action::OpenJoin),
                button("Cancel", Action::Close),
            ],
        )
    }

    pub fn join(settings: &Settings) -> Self {
        let field = |label, text| Field {
            label,
            value: text_of(text),
        };
        let fields = vec![
            field("Code", ""),
            field("Address", ""),
            field(
                "Your name",
                settings.own_name.as_deref().unwrap_or_default(),
            ),
        ];
        Self::new(
            "Join a friend (one network needs no address)",
            Vec::new(),
            fields,
            vec![
                button("Join", Action::Join),
                button("Cancel", Action::Close),
            ],
        )
    }

    /// The settings that the new-game dialog has been set to.
    pub fn settings(&self, old: &Settings) -> Option<Settings> {
        let mut settings = Settings {
            variant: Variant {
                kind: *Kind::ALL.get(self.chosen(0)?)?,
                rules: *Rules::ALL.get(self.chosen(1)?)?,
            },
            names: [self.typed(2)?.to_owned(), self.typed(3)?.to_owned()],
            seats: OPPONENTS.get(self.chosen(4)?)?.1,
            clock: clocks(old.clock).get(self.chosen(6)?)?.1,
            coach: if matches!(old.coach, Coach::Off) {
                Coach::Off
            } else {
                Coach::On
            },
            ..old.clone()
        };
        settings.skill.level = Level::all().nth(self.chosen(5)?)?;
        Some(settings)
    }

    pub fn typed(&self, field: usize) -> Option<&str> {
        if let Value::Text(text) = &self.fields.get(field)?.value {
            Some(text.value().trim())
        } else {
            None
        }
    }

    fn chosen(&self, field: usize) -> Option<usize> {
        if let Value::Choice { chosen, .. } = self.fields.get(field)?.value {
            Some(chosen)
        } else {
            None
        }
    }

    pub fn move_focus(&mut self, by: isize) {
        self.focus = (self.focus as isize + by)
            .rem_euclid((self.fields.len() + self.buttons.len()) as isize)
            as usize;
    }

    /// The drawing keeps the scrolling within its ends, and the chosen game in sight.
    pub fn scroll_by(&mut self, rows: isize) {
        match &mut self.picker {
            Some(picker) => {
                picker.chosen = picker
                    .chosen
                    .saturating_add_signed(rows)
                    .min(picker.len.saturating_sub(1));
            }
            None => self.scroll = self.scroll.saturating_add_signed(rows),
        }
    }

    /// What Enter does: the chosen game, the button in focus, or else the first button.
    pub fn default_action(&self) -> Option<Action> {
        if let Some(picker) = &self.picker {
            return Some(picker.action(picker.chosen));
        }
        self.buttons
            .get(self.focus.saturating_sub(self.fields.len()))
            .map(|button| button.action.clone())
    }
}
