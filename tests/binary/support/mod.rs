//! What the tests of the binary share.

mod dialogue;
mod home;
mod impostor;
mod peer;
mod relay;
mod tables;
mod terminal;

use std::fs::File;
use std::time::Duration;

use home::CLOCK;

pub use dialogue::Dialogue;
pub use home::{BINARY, Home, Run};
pub use impostor::Impostor;
pub use peer::Peer;
pub use relay::Relay;
pub use terminal::Terminal;

/// Only a guard against hanging: no test depends on speed.
const PATIENCE: Duration = Duration::from_mins(1);

/// For an engine's shell script: in place of hanging for two seconds, it moves the clock of `with_clock` on.
pub const HANG: &str = r#"sleep 0.05; printf %2100s >> "$CHECKERS_TEST_CLOCK""#;

impl Home {
    /// One whose programs go by a clock that `skip` moves on.
    pub fn with_clock() -> Self {
        let home = Self::new();
        File::create(home.path(CLOCK)).unwrap();
        home
    }

    /// Makes some time pass at once.
    pub fn skip(&self, time: Duration) {
        let clock = File::options().write(true).open(self.path(CLOCK)).unwrap();
        let skipped = clock.metadata().unwrap().len();
        clock
            .set_len(skipped + u64::try_from(time.as_millis()).unwrap())
            .unwrap();
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// Copies a folder of `tests/samples`.
    pub fn copy_samples(&self, samples: &str, folder: &str) {
        let samples = format!("{}/tests/samples/{samples}", env!("CARGO_MANIFEST_DIR"));
        let folder = self.path(folder);
        std::fs::create_dir_all(&folder).unwrap();
        for sample in std::fs::read_dir(samples).unwrap().map(Result::unwrap) {
            std::fs::copy(sample.path(), folder.join(sample.file_name())).unwrap();
        }
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The files in the folder of autosaved games, but for hidden scratch files.
    pub fn autosaves(&self) -> Vec<std::path::PathBuf> {
        let files = std::fs::read_dir(self.path(".local/share/checkers/games"))
            .into_iter()
            .flatten()
            .map(Result::unwrap);
        files
            .filter(|file| !file.file_name().to_string_lossy().starts_with('.'))
            .map(|file| file.path())
            .collect()
    }

    /// The contents of the files that were kept when they were replaced.
    pub fn replaced(&self) -> Vec<Vec<u8>> {
        let files = std::fs::read_dir(self.path(".local/share/checkers/replaced"))
            .into_iter()
            .flatten();
        files
            .map(|file| std::fs::read(file.unwrap().path()).unwrap())
            .collect()
    }

    /// A saved game's text after its tags, on one line.
    pub fn moves_in(&self, name: &str) -> String {
        let text = self.read(name);
        let moves = text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('['));
        moves.collect::<Vec<_>>().join(" ")
    }

    /// Checks a quiet game's whole output. The input is the lines that start with `> `.
    #[track_caller]
    pub fn assert_transcript(&self, arguments: &str, transcript: &str) {
        self.run(
            &format!("--quiet {arguments}"),
            input_of(transcript).join("\n"),
        )
        .assert_prints(transcript);
    }

    /// The last line that a quiet game prints.
    pub fn last_answer(&self, arguments: &str, input: &str) -> String {
        self.run(&format!("--quiet {arguments}"), input)
            .stdout
            .lines()
            .last()
            .unwrap_or_default()
            .to_owned()
    }
}

impl Run {
    /// This status, and these words on stderr.
    #[track_caller]
    pub fn assert_fails(&self, status: i32, words: &str) {
        assert!(
            self.status == Some(status) && self.stderr.contains(words),
            "expected {status} and {words:?}: {self:?}"
        );
    }
}

fn signal(process: u32, name: &str) {
    let kill = std::process::Command::new("sh")
        .args(["-c", &format!("kill -{name} {process}")])
        .status();
    assert!(kill.unwrap().success());
}

/// An object's event of some type, or null.
pub fn event(object: &serde_json::Value, r#type: &str) -> serde_json::Value {
    let mut events = object["events"].as_array().unwrap().iter();
    events
        .find(|event| event["type"] == r#type)
        .cloned()
        .unwrap_or_default()
}

/// The typed lines of a transcript.
pub fn input_of(transcript: &str) -> Vec<&str> {
    transcript
        .lines()
        .filter_map(|line| line.strip_prefix("> "))
        .collect()
}
