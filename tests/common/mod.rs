//! What the test targets share: known boards, and running the real commands.

#![allow(dead_code, reason = "each test target uses only a part")]

use std::io::Write;
use std::process::{Child, Command, Stdio};

pub const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// The solution of [`EASY`].
pub const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
pub const EMPTY: &str =
    ".................................................................................";

/// The exit status, which is -1 after a fatal signal, standard output and standard error.
pub type Answer = (i32, String, String);

/// What runs the binaries, where `.ci/arm` has built them for another CPU.
const EMULATOR: Option<&str> = option_env!("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER");

/// A command with all its streams piped. The words `dlx` and `sudoku` stand for the binaries,
/// except as the value of a flag.
pub fn command<'a>(words: impl IntoIterator<Item = &'a str>) -> Command {
    let mut previous = "";
    let mut words = words.into_iter().flat_map(|word| {
        match (std::mem::replace(&mut previous, word).starts_with("--"), word) {
            (false, "dlx") => [EMULATOR, Some(env!("CARGO_BIN_EXE_dlx"))],
            (false, "sudoku") => [EMULATOR, Some(env!("CARGO_BIN_EXE_sudoku"))],
            _ => [None, Some(word)],
        }
        .into_iter()
        .flatten()
    });
    let mut command = Command::new(words.next().unwrap());
    command.args(words).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Closes a command's standard input, and waits for it.
pub fn finish(child: Child) -> Answer {
    let output = child.wait_with_output().unwrap();
    let [out, notes] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (output.status.code().unwrap_or(-1), out, notes)
}

/// Gives a command its standard input, and waits for it. It need not read the input.
pub fn feed(mut child: Child, input: impl AsRef<[u8]>) -> Answer {
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        finish(child)
    })
}
