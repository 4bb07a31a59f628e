//! Where the program keeps its files in the user's home.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The folder of games saved as they are played.
pub fn games() -> Option<PathBuf> {
    Some(
        etcetera::choose_base_strategy()
            .ok()?
            .data_dir()
            .join("checkers")
            .join("games"),
    )
}

/// The folder of endgame tables. They can be built again, so they are a cache.
pub fn endgames() -> Option<PathBuf> {
    Some(
        etcetera::choose_base_strategy()
            .ok()?
            .cache_dir()
            .join("checkers")
            .join("endgames"),
    )
}
