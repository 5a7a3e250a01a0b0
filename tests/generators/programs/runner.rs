//! Runs modules in another process, so that one that crashes the driver can be reported and reduced like any other fault.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use slangish::vulkan::{Binding, Device, Work};

use super::statements::BINDINGS;
use crate::support;

const BUFFER_WORDS: u32 = 1 << 13;
/// The test harness writes to the same stream.
const ANSWER: &str = "answer: ";

#[derive(Default)]
pub struct Runner(Option<(Child, Lines<BufReader<ChildStdout>>)>);

impl Runner {
    /// Gives what the module wrote to its buffers.
    pub fn run(&mut self, words: &[u32]) -> Result<Vec<u32>, String> {
        let (child, lines) = self.0.get_or_insert_with(start);
        writeln!(child.stdin.as_ref().unwrap(), "{}", serde_json::to_string(words).unwrap()).unwrap();
        let answer = lines.find_map(|line| Some(serde_json::from_str(line.unwrap().split_once(ANSWER)?.1).unwrap()));
        answer.unwrap_or_else(|| Err(format!("crashes the driver: {}", self.0.take().unwrap().0.wait().unwrap())))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the child's input, which ends it.
        self.0.iter_mut().for_each(|(child, _)| _ = child.wait());
    }
}

fn start() -> (Child, Lines<BufReader<ChildStdout>>) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--ignored", "--exact", "serve", "--nocapture"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    (child, lines)
}

/// The other process. Whoever uses a `Runner` has an ignored test called `serve` that calls this.
pub fn serve() {
    let mut device = Device::open(None).unwrap();
    for line in std::io::stdin().lines() {
        let words: Vec<u32> = serde_json::from_str(&line.unwrap()).unwrap();
        println!("{ANSWER}{}", serde_json::to_string(&execute(&mut device, &words)).unwrap());
    }
}

/// The validation layer puts the module through spirv-val first.
fn execute(device: &mut Device, words: &[u32]) -> Result<Vec<u32>, String> {
    // Read as any type and from any offset, these are small floats, and integers of all kinds.
    let input =
        |binding: u32| (0..BUFFER_WORDS).flat_map(move |at| (((at * 7 + binding) % 11) as f32 - 3.0).to_le_bytes());
    let words_of_all_kinds =
        (0..BUFFER_WORDS).flat_map(|at| at.wrapping_mul(0x9E37_79B9).rotate_left(at).to_le_bytes());
    let mut work = Work { groups: [1; 3], ..Work::default() };
    work.bindings.extend((1..BINDINGS).map(|binding| ((0, binding), Binding::Buffer(input(binding).collect()))));
    work.bindings.insert((0, 0), Binding::Buffer(words_of_all_kinds.collect()));
    device
        .execute(&forbid_unrolling(words), &mut work)
        .map_err(|error| format!("invalid: {}", error.diagnostics()[0].message))?;
    let written = work
        .bindings
        .values()
        .skip(4)
        .flat_map(|it| if let Binding::Buffer(bytes) = it { support::words(bytes) } else { vec![] });
    // Vulkan doesn't keep the sign of a zero.
    Ok(written.map(|word| if word == 1 << 31 { 0 } else { word }).collect())
}

/// Mesa miscounts the turns of a loop that has `if (bounded > counter) break;` when it unrolls it.
pub fn forbid_unrolling(words: &[u32]) -> Vec<u32> {
    let (mut words, mut at) = (words.to_vec(), 5);
    while at < words.len() {
        if words[at] & 0xFFFF == spirv::Op::LoopMerge as u32 {
            words[at + 3] = spirv::LoopControl::DONT_UNROLL.bits();
        }
        at += words[at] as usize >> 16;
    }
    words
}
