//! Programs that run until a test is done with them.

#![allow(dead_code)] // Each runner uses a part.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Far more than any machine needs. It turns a wait that would never end into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// Ends with the test, also with one that fails.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Running {
        Running(command.spawn().unwrap_or_else(|why| panic!("{command:?}: {why}")))
    }

    pub fn output(&mut self) -> Lines {
        Lines::of(self.0.stdout.take().expect("it is piped"))
    }

    pub fn messages(&mut self) -> Lines {
        Lines::of(self.0.stderr.take().expect("it is piped"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

pub struct Lines(Receiver<String>);

impl Lines {
    fn of(stream: impl Read + Send + 'static) -> Lines {
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Lines(lines)
    }

    /// The next line that has `wanted` in it.
    #[track_caller]
    pub fn wait_for(&self, wanted: &str) -> String {
        let mut passed = Vec::new();
        while let Ok(line) = self.0.recv_timeout(PATIENCE) {
            if line.contains(wanted) {
                return line;
            }
            passed.push(line);
        }
        panic!("no line had {wanted:?}, only {passed:#?}");
    }
}
