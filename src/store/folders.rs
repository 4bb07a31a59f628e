//! Where the program keeps its files in the user's home.

use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, io};

use etcetera::BaseStrategy;

/// The folder of what cannot be made again, unless the user has no home.
#[derive(Clone, Debug)]
pub struct DataFolder(pub Option<PathBuf>);

impl DataFolder {
    pub fn of_user() -> Self {
        Self(
            etcetera::choose_base_strategy()
                .ok()
                .map(|home| home.data_dir().join("checkers")),
        )
    }

    /// The games that are saved as they are played.
    pub fn games(&self) -> io::Result<PathBuf> {
        self.join("games")
    }

    pub fn join(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self
            .0
            .as_ref()
            .ok_or_else(|| io::Error::other("there is no home folder"))?;
        Ok(folder.join(name))
    }
}

/// The folder of endgame tables. They can be built again, so they are a cache. Without a home
/// folder, the current one stands in.
pub fn endgames_folder(chosen: Option<PathBuf>) -> PathBuf {
    let cache = || {
        etcetera::choose_base_strategy()
            .ok()
            .map(|home| home.cache_dir().join("checkers").join("endgames"))
    };
    chosen
        .or_else(cache)
        .unwrap_or_else(|| "checkers-endgames".into())
}

/// Nothing, if the user has no home.
pub fn settings_file() -> Option<PathBuf> {
    let home = etcetera::choose_base_strategy().ok()?;
    Some(home.config_dir().join("checkers").join("settings.toml"))
}

/// Named by the time, so that the files sort, and by the process, so that two never clash. No
/// name is given twice, even once its file has gone.
pub fn unused_path(folder: &Path, ending: &str) -> PathBuf {
    static NAMED: AtomicU64 = AtomicU64::new(0);
    let time = jiff::ZonedDateTime::now()
        .strftime("%Y-%m-%d-%H%M%S")
        .to_string();
    loop {
        let count = match NAMED.fetch_add(1, Relaxed) {
            0 => String::new(),
            earlier => format!("_{}", earlier + 1),
        };
        let path = folder.join(format!("{time}-{}{count}{ending}", process::id()));
        if !path.exists() {
            return path;
        }
    }
}

/// A typed name may start with `~/`, or on Windows with `~\`.
pub fn in_home(path: &Path) -> PathBuf {
    let rest = path.to_str().and_then(|name| {
        name.strip_prefix('~')?
            .strip_prefix(std::path::is_separator)
    });
    rest.and_then(|rest| Some(std::env::home_dir()?.join(rest)))
        .unwrap_or_else(|| path.to_owned())
}

/// What a folder holds, if it can be read.
pub fn entries_of(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}
