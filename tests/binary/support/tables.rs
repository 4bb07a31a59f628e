//! The small English endgame tables, built once for the tests that use them but do not test their building.

use std::ffi::OsString;
use std::fs;
use std::sync::LazyLock;

use super::Home;

const CACHE: &str = ".cache/checkers/endgames";

/// Each file's name and contents.
static BUILT: LazyLock<Vec<(OsString, Vec<u8>)>> = LazyLock::new(|| {
    let home = Home::new();
    for rules in ["casual", "standard"] {
        let run = home.run(&format!("endgames build --pieces 4 --rules {rules}"), "");
        assert_eq!(run.status, Some(0), "{run:?}");
    }
    let files = fs::read_dir(home.path(CACHE)).unwrap().map(Result::unwrap);
    files
        .map(|file| (file.file_name(), fs::read(file.path()).unwrap()))
        .collect()
});

impl Home {
    /// One that has a copy of those tables.
    pub fn with_tables() -> Self {
        let home = Self::new();
        fs::create_dir_all(home.path(CACHE)).unwrap();
        for (name, bytes) in &*BUILT {
            fs::write(home.path(CACHE).join(name), bytes).unwrap();
        }
        home
    }
}
