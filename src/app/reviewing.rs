//! Reviews many games at once, on all cores.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use super::judges::Judges;
use super::settings::Settings;
use crate::analysis::Review;
use crate::players::Fault;
use crate::record::Game;

/// `on_done` gets each game's index and review, in the order of the games. After a stop it still gets
/// all those that were finished.
pub fn review_all(
    settings: &Settings,
    games: &[&Game],
    most_cores: usize,
    stop: &AtomicBool,
    on_ply: &(dyn Fn() + Sync),
    mut on_done: impl FnMut(usize, Result<Review, Fault>),
) {
    let mut team = Judges::new(settings).team();
    team.truncate(most_cores);
    let cores_a_game = team.len().div_ceil(games.len().max(1));
    let taken = &AtomicUsize::new(0);
    let (sender, finished) = mpsc::channel();
    thread::scope(|scope| {
        for mut judges in team {
            let sender = sender.clone();
            scope.spawn(move || {
                while let index = taken.fetch_add(1, Relaxed)
                    && let Some(game) = games.get(index).filter(|_| !stop.load(Relaxed))
                {
                    let judge = judges.of(game.variant()).ok_or(Fault::NoMove);
                    let review = judge.and_then(|judge| {
                        Review::of(
                            judge,
                            cores_a_game,
                            game.history(),
                            &game.moves_since(0),
                            stop,
                            on_ply,
                        )
                    });
                    if let Some(review) = review.transpose() {
                        sender.send((index, review)).ok();
                    }
                }
            });
        }
        drop(sender);
        let mut early = BTreeMap::new();
        let mut next = 0;
        for (index, review) in finished {
            early.insert(index, review);
            while let Some(review) = early.remove(&next) {
                on_done(next, review);
                next += 1;
            }
        }
        for (index, review) in early {
            on_done(index, review);
        }
    });
}
