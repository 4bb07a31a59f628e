//! The dialogs: what each one holds. All have the same parts, and so are drawn and driven alike.

use clap::ValueEnum;

use super::app::Action;
use crate::engine::Level;
use crate::game::{Kind, Move, Rules, Side};
use crate::play::{Coach, Seats, Session, Settings};

const OPPONENTS: [(&str, Seats); 3] = [
    ("a friend", Seats::None),
    ("computer", Seats::One(Side::Second)),
    ("computer starts", Seats::One(Side::First)),
];

pub enum Value {
    Text(String),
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
}

fn button(label: &str, action: Action) -> Button {
    Button {
        label: label.to_owned(),
        action,
        key: None,
    }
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

    pub fn save(name: String) -> Self {
        let buttons = vec![
            button("Save", Action::Save { replace: false }),
            button("Cancel", Action::Close),
        ];
        Self::new(
            "Save the game",
            Vec::new(),
            vec![Field {
                label: "File",
                value: Value::Text(name),
            }],
            buttons,
        )
    }

    /// Shows why saving failed, and offers to replace a file that was in the way.
    pub fn report_unsaved(&mut self, problem: String, is_in_the_way: bool) {
        self.lines = vec![problem];
        self.buttons.truncate(2);
        self.buttons
            .extend(is_in_the_way.then(|| button("Replace it", Action::Save { replace: true })));
        self.focus = 0;
    }

    pub fn new_game(session: &Session) -> Self {
        let (board, settings) = (session.board(), session.settings());
        let name = |label, side: Side| Field {
            label,
            value: Value::Text(settings.names[side.index()].clone()),
        };
        let fields = vec![
            choice(
                "Game",
                Kind::value_variants()
                    .iter()
                    .map(|&kind| (kind.name().to_owned(), kind)),
                &board.kind(),
            ),
            choice(
                "Rules",
                Rules::value_variants()
                    .iter()
                    .map(|&rules| (rules.name().to_owned(), rules)),
                &board.rules(),
            ),
            name("First player", Side::First),
            name("Second player", Side::Second),
            choice(
                "Opponent",
                OPPONENTS.map(|(label, seats)| (label.to_owned(), seats)),
                &session.seats(),
            ),
            choice(
                "Level",
                Level::all().map(|level| (level.to_string(), level)),
                &settings.style.level,
            ),
        ];
        Self::new(
            "New game",
            Vec::new(),
            fields,
            vec![
                button("Start", Action::Start),
                button("Cancel", Action::Close),
            ],
        )
    }

    /// The settings that the new-game dialog has been set to.
    pub fn settings(&self, old: &Settings) -> Option<Settings> {
        let mut settings = Settings {
            kind: *Kind::value_variants().get(self.chosen(0)?)?,
            rules: *Rules::value_variants().get(self.chosen(1)?)?,
            names: [self.typed(2)?.to_owned(), self.typed(3)?.to_owned()],
            computer: OPPONENTS.get(self.chosen(4)?)?.1,
            coach: if old.coach == Coach::Off {
                Coach::Off
            } else {
                Coach::On
            },
            ..old.clone()
        };
        settings.style.level = Level::all().nth(self.chosen(5)?)?;
        Some(settings)
    }

    pub fn typed(&self, field: usize) -> Option<&str> {
        if let Value::Text(text) = &self.fields.get(field)?.value {
            Some(text.trim())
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

    /// What Enter does: the button in focus, or else the first.
    pub fn default_action(&self) -> Option<Action> {
        self.buttons
            .get(self.focus.saturating_sub(self.fields.len()))
            .map(|button| button.action.clone())
    }
}
