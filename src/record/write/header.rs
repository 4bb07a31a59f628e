//! Writes a game's tags.

use std::fmt::Write;

use crate::game::{Kind, Rules, Side, Spelling, Variant};
use crate::history::History;
use crate::record::read::{full_game_type, portuguese_game_type, type_number};
use crate::record::{Tags, player_tag};
use crate::sort::StableSort;
use crate::text::Escaped;

/// Some tags, with those that the format or the game's first board needs, in the format's order.
pub fn complete(mut others: Tags, start: &dyn Spelling) -> Tags {
    let Variant { kind, rules, .. } = start.variant();
    let [first, second] = Side::BOTH.map(|side| (player_tag(start.variant(), side), "?"));
    let roster = [
        ("Event", "?"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "?"),
        first,
        second,
        ("Result", "*"),
    ];
    let mut tags = Tags::default();
    for (name, unknown) in roster {
        tags.set(
            name,
            others
                .position(name)
                .map_or_else(|| unknown.to_owned(), |at| others.0.remove(at).1),
        );
    }
    if let Some(result) = tags
        .result()
        .filter(|_| rules == Rules::International && others.get("ResultFormat").is_none())
    {
        tags.set("Result", result.spell_under(rules));
    }
    let portuguese = portuguese_game_type(&others).filter(|_| rules == Rules::Spanish);
    let game_type = portuguese.unwrap_or(full_game_type(rules));
    let is_spelt_out = others.get("GameType") == Some(game_type);
    for name in ["Result", "GameType", "SetUp", "FEN"] {
        others.remove(name);
    }
    if kind == Kind::Checkers {
        others.set(
            "GameType",
            if is_spelt_out {
                game_type
            } else {
                type_number(game_type)
            },
        );
    }
    if rules == Rules::Casual {
        others.remove("Rules");
        others.set("Rules", rules.name());
    }
    if start.fen() != History::start(start.variant()).board().fen() {
        others.set("SetUp", "1");
        others.set("FEN", start.fen());
    }
    for (name, _) in &mut others.0 {
        match name
            .get_mut(..1)
            .filter(|first| first.starts_with(char::is_alphabetic))
        {
            Some(first) => first.make_ascii_uppercase(),
            None => name.insert(0, 'X'),
        }
    }
    if kind == Kind::Chess {
        others
            .0
            .stable_sort_by(|(one, _), (other, _)| one.cmp(other));
    }
    tags.0.append(&mut others.0);
    tags
}

pub fn write(out: &mut String, tags: &Tags) {
    for (name, value) in &tags.0 {
        let value = Escaped(value)
            .to_string()
            .replace('\t', " ")
            .replace('\\', "\\\\")
            .replace('"', "\\\"");
        writeln!(out, "[{name} \"{value}\"]").ok();
    }
    out.push('\n');
}
