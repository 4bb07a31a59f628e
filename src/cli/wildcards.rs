//! Expands `*.pdn`, which the shells of Windows leave to the program.

use std::ffi::OsString;

/// A pattern that fits no file stays as it is, as in a Unix shell.
pub fn expanded(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut all: Vec<OsString> = Vec::new();
    for argument in arguments {
        // That flag takes `*` for an unfinished game.
        let is_result = all.last().is_some_and(|flag| flag == "--result");
        let files = argument.to_str().filter(|_| !is_result).map(files_that_fit);
        match files {
            Some(files) if !files.is_empty() => all.extend(files),
            _ => all.push(argument),
        }
    }
    all
}

fn files_that_fit(pattern: &str) -> Vec<OsString> {
    if !pattern.contains(['*', '?']) {
        return Vec::new();
    }
    let options = glob::MatchOptions {
        case_sensitive: false,
        ..glob::MatchOptions::new()
    };
    // On Windows, brackets are ordinary characters of a name.
    let paths = glob::glob_with(&pattern.replace('[', "[[]"), options);
    paths
        .into_iter()
        .flatten()
        .flatten()
        .map(OsString::from)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_stars_and_question_marks_are_wild_and_a_result_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name).into_os_string();
        for name in ["a1.pdn", "a[1].PDN", "b.txt"] {
            std::fs::write(path(name), "").unwrap();
        }
        let expand = |name| expanded([path(name)].into_iter());
        assert_eq!(expand("*.pdn"), [path("a1.pdn"), path("a[1].PDN")]);
        assert_eq!(expand("a[1].*"), [path("a[1].PDN")]);
        assert_eq!(expand("?.txt"), [path("b.txt")]);
        for name in ["a[1].pdn", "*.pgn"] {
            assert_eq!(expand(name), [path(name)]);
        }
        let result = ["--result", "*"].map(OsString::from);
        assert_eq!(expanded(result.clone().into_iter()), result);
    }
}
