//! Chooses one set of rules for all the games of a file that name none.

use super::item::moves_of;
use super::raw::RawGame;
use super::rules_hint::{Reach, TELLING_PLIES, reach};
use crate::game::{Rules, Variant};
use crate::record::GameResult;

/// The order of choice among rules that fit equally well.
const ORDER: [Rules; 8] = [
    Rules::Standard,
    Rules::International,
    Rules::Russian,
    Rules::Brazilian,
    Rules::Italian,
    Rules::Spanish,
    Rules::Pool,
    Rules::Czech,
];
/// One bad board in so many games is a slip, and does not speak against the rules in use.
const GAMES_FOR_A_SLIP: usize = 10;
/// More games than this do not all fit a small board by chance.
const MOST_GAMES_BY_CHANCE: usize = 3;

#[derive(Clone, Copy)]
pub enum RulesChoice {
    InUse,
    /// The user is told of these.
    Guessed(Rules),
    /// Both fit, and they give the games to different players.
    Either(Rules, Rules),
}

/// `tagged` has the rules of the file's other games. If they agree and are at least as many, they
/// stand in for the rules in use. A set-up board is too often legal under any to go by them.
pub fn choose_rules(games: &[&RawGame], tagged: &[Rules], in_use: Rules) -> RulesChoice {
    let agreed = tagged.first().copied().filter(|&first| {
        first != in_use
            && tagged.len() >= games.len()
            && tagged.iter().all(|&rules| rules == first)
            && games.iter().all(|game| game.fen().is_none())
    });
    match (choose_against(games, agreed.unwrap_or(in_use)), agreed) {
        (RulesChoice::InUse, Some(agreed)) => RulesChoice::Guessed(agreed),
        (RulesChoice::Guessed(rules), Some(_)) if rules == in_use => RulesChoice::InUse,
        (choice, _) => choice,
    }
}

fn choose_against(games: &[&RawGame], in_use: Rules) -> RulesChoice {
    let signs = Signs::of(games);
    // An English problem is often legal abroad too, where its result means the opposite.
    let is_doubtful = !in_use.is_file_default() && games.iter().all(|game| game.fen().is_some());
    let kept = if is_doubtful {
        RulesChoice::Guessed(in_use)
    } else {
        RulesChoice::InUse
    };
    let telling = games.iter().filter(|game| !is_short_slip(game, in_use));
    let games: &[&RawGame] = &telling.copied().collect::<Vec<_>>();
    let own = total_reach(games, in_use, 0).unwrap_or_default();
    if own.games == games.len() && signs.narrow(ORDER.to_vec(), in_use).contains(&in_use) {
        return kept;
    }
    let mut most_legal = 0;
    let mut reaches = Vec::new();
    for rules in ORDER {
        let reach = if rules == in_use {
            Some(own)
        } else {
            total_reach(games, rules, most_legal)
        };
        if let Some(reach) = reach {
            most_legal = most_legal.max(reach.games);
            reaches.push((rules, reach));
        }
    }
    let merit = |reach: Reach| (reach.games, if reach.games == 0 { reach.plies } else { 0 });
    let best = reaches
        .iter()
        .map(|&(_, reach)| reach)
        .max_by_key(|reach| (reach.games, reach.plies))
        .unwrap_or(own);
    let has_only_slips = best.plies < own.plies + TELLING_PLIES
        && best.games.saturating_sub(own.games) * GAMES_FOR_A_SLIP <= games.len();
    let fitting = reaches
        .into_iter()
        .filter(|&(rules, reach)| {
            merit(reach) == merit(best) || (rules == in_use && has_only_slips)
        })
        .map(|(rules, _)| rules);
    let fitting = signs.narrow(fitting.collect(), in_use);
    let Some((&first, others)) = fitting.split_first().filter(|_| !fitting.contains(&in_use))
    else {
        return kept;
    };
    let white = |rules| Variant::checkers(rules).white_in_files();
    match others.iter().find(|&&other| white(other) != white(first)) {
        Some(&other) if signs.has_winner && first != Rules::Standard => {
            RulesChoice::Either(first, other)
        }
        _ => RulesChoice::Guessed(first),
    }
}

/// A few numbered moves that begin well and go wrong fit another board's numbers all too easily.
fn is_short_slip(game: &RawGame, in_use: Rules) -> bool {
    moves_of(&game.items).nth(TELLING_PLIES).is_none()
        && is_lettered(game) == Some(false)
        && matches!(
            reach(game, in_use),
            Reach {
                games: 0,
                plies: 1..
            }
        )
}

/// Nothing, as soon as it is clear that fewer than `least_legal` games are legal.
fn total_reach(games: &[&RawGame], rules: Rules, least_legal: usize) -> Option<Reach> {
    let mut sum = Reach::default();
    for (done, game) in (1..).zip(games) {
        let one = reach(game, rules);
        sum.games += one.games;
        sum.plies += one.plies;
        if sum.games + (games.len() - done) < least_legal {
            return None;
        }
    }
    Some(sum)
}

/// What a file's games show of their rules, besides their moves being legal.
#[allow(clippy::struct_excessive_bools, reason = "each is a sign of its own")]
struct Signs {
    /// Nothing, if no game shows it.
    is_lettered: Option<bool>,
    has_names: bool,
    has_italian_tags: bool,
    has_two_point_results: bool,
    has_winner: bool,
}

impl Signs {
    fn of(games: &[&RawGame]) -> Self {
        let any = |holds: fn(&RawGame) -> bool| games.iter().any(|game| holds(game));
        let notations: Vec<_> = games.iter().filter_map(|game| is_lettered(game)).collect();
        let lettered = notations.iter().filter(|&&is_so| is_so).count();
        Self {
            is_lettered: (!notations.is_empty()).then_some(2 * lettered > notations.len()),
            has_names: any(|game| game.tags.has_names()),
            has_italian_tags: any(|game| !game.renamed_tags.is_empty()),
            has_two_point_results: games.len() <= MOST_GAMES_BY_CHANCE
                && any(|game| {
                    game.ends_in_two_points
                        || matches!(game.tags.get("Result"), Some("2-0" | "0-2" | "1-1"))
                }),
            has_winner: any(|game| matches!(game.result(), Some(GameResult::Win(_)))),
        }
    }

    /// Each sign in turn drops the rules that it speaks against, unless that would leave none.
    fn narrow(&self, mut fitting: Vec<Rules>, in_use: Rules) -> Vec<Rules> {
        let suits_notation = |rules: Rules| match self.is_lettered {
            // English games are published in numbers, but people type their own in letters.
            Some(true) if !self.has_names => {
                rules.is_lettered() || rules == in_use || rules.is_file_default()
            }
            Some(is_lettered) => rules.is_lettered() == is_lettered,
            None => true,
        };
        let tests: [&dyn Fn(Rules) -> bool; 3] = [
            &suits_notation,
            &|rules| !self.has_italian_tags || rules == Rules::Italian,
            &|rules| !self.has_two_point_results || rules == Rules::International,
        ];
        for test in tests {
            if fitting.iter().any(|&rules| test(rules)) {
                fitting.retain(|&rules| test(rules));
            }
        }
        fitting
    }
}

/// By its first move. A FEN in numbers shows nothing, since Russian programs write those too.
fn is_lettered(game: &RawGame) -> Option<bool> {
    let first = moves_of(&game.items).next();
    let by_move = first.map(|(_, text)| text.starts_with(char::is_alphabetic));
    by_move.or_else(|| {
        let (_, fen) = game.fen()?;
        let mut pairs = fen.as_bytes().windows(2);
        pairs
            .any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
            .then_some(true)
    })
}
