//! The small English endgame tables, built once for the tests that use them but do not test their building.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::Home;

const CACHE: &str = ".cache/checkers/endgames";

static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("endgames");
    // Those of an earlier run were built by other code.
    fs::remove_dir_all(&folder).ok();
    let home = Home::new();
    for rules in ["casual", "standard"] {
        let mut build = home.command(&format!("endgames build --pieces 4 --rules {rules} --dir"));
        let built = build.arg(&folder).output().unwrap();
        assert!(built.status.success(), "{built:?}");
    }
    folder
});

impl Home {
    /// One that has a copy of those tables.
    pub fn with_tables() -> Self {
        let home = Self::new();
        fs::create_dir_all(home.path(CACHE)).unwrap();
        for table in fs::read_dir(&*BUILT).unwrap().map(Result::unwrap) {
            fs::copy(table.path(), home.path(CACHE).join(table.file_name())).unwrap();
        }
        home
    }
}
