//! A scratch home folder, and runs of the real binary in it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_checkers");

/// The file that moves the programs' clock on, if it is there.
pub const CLOCK: &str = ".clock";

pub struct Home(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Home {
    /// It starts with a copy of each sample file.
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        for sample in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples"))
            .unwrap()
            .map(Result::unwrap)
        {
            if sample.path().is_file() {
                fs::copy(sample.path(), home.path(sample.file_name())).unwrap();
            }
        }
        home
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// The binary, with arguments as a shell would split them, and nothing of the real environment.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .env_clear();
        command
            .env("HOME", self.0.path())
            .env("TERM", "xterm-256color")
            .env("LANG", "C.UTF-8")
            .env("CHECKERS_CHESS_ENGINE", "");
        if cfg!(windows) {
            let folders = ["USERPROFILE", "APPDATA", "LOCALAPPDATA"];
            command
                .envs(folders.map(|name| (name, self.0.path())))
                .envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        }
        if self.path(CLOCK).exists() {
            command.env("CHECKERS_TEST_CLOCK", self.path(CLOCK));
        }
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), input.as_ref())
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may rightly exit before it has read everything.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: output.status.code(),
            stdout,
            stderr,
        }
    }

    /// Success, exactly this on stdout, and nothing on stderr.
    #[track_caller]
    pub fn assert_prints(&self, expected: &str) {
        assert!(
            self.stdout == expected,
            "expected:\n{expected}\nfound:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""));
    }
}
