//! The lights sample in a window, on a virtual screen whose pixels are a file.

#[path = "../../tests/support/process.rs"]
mod process;
#[path = "../../tests/support/environment.rs"]
mod support;

use std::process::{Command, Stdio};
use std::time::Duration;

use process::Running;

#[test]
fn the_lamps_move_and_a_broken_shader_leaves_the_last_good_one() {
    let (Some(mut xvfb), Some(_device)) = (support::program("window", "Xvfb"), support::device("window")) else {
        return;
    };
    let source = include_str!("../lights/lights.slang");
    let folder = support::folder(&[("lights.slang", source)]);
    let xvfb =
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "960x540x24", "-fbdir"]).arg(folder.path());
    let mut xvfb = Running::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
    let display = xvfb.output().wait_for("");

    // `cargo test` builds the examples too.
    let (shader, test) = (folder.path().join("lights.slang"), std::env::current_exe().unwrap());
    let mut sample = Command::new(test.parent().unwrap().join("../examples/lights"));
    let sample = sample.arg("--window").arg(&shader).env("DISPLAY", format!(":{display}")).stderr(Stdio::piped());
    let mut sample = Running::start(sample);
    let messages = sample.messages();

    // The file ends with the pixels, blue first.
    let middle = || {
        let screen = std::fs::read(folder.path().join("Xvfb_screen0")).unwrap();
        screen[screen.len() - 4 * (960 * 270 + 480)..][..3].to_vec()
    };
    let see = |wanted: &dyn Fn(&[u8]) -> bool| {
        let mut looks =
            std::iter::repeat_with(|| std::thread::sleep(Duration::from_millis(50))).map(|()| middle()).take(2400);
        looks.find(|pixel| wanted(pixel)).expect("the screen never showed it")
    };
    let save = |text: String| {
        std::fs::write(shader.with_extension("new"), text).unwrap();
        std::fs::rename(shader.with_extension("new"), &shader).unwrap();
    };
    messages.wait_for("loaded the shader");
    let lit = see(&|pixel| pixel != [0; 3]);
    see(&|pixel| pixel != lit);

    let painted = |colour: &str| source.replace("float4(sqrt(light / (1 + light)), 1)", colour);
    save(painted("float4(0, 1, 0, 1)"));
    see(&|pixel| pixel == [0, 255, 0]);
    save(painted("crimson"));
    messages.wait_for("`crimson` is not declared");
    messages.wait_for("kept the last good shader");
    assert_eq!(middle(), [0, 255, 0]);
    save(painted("float4(1, 0, 0, 1)"));
    see(&|pixel| pixel == [0, 0, 255]);
}
