//! Runs slangish and its peers in turn, and prints ratios. Arguments pick sections: `cargo bench -- peers scaling`.
//!
//! Peers are looked for on the path, and skipped by name if they aren't there.

#[path = "../../tests/support/editor.rs"]
mod editor;
mod generated;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};
use slangish::vulkan::{Binding, Device, Holder, Pointee, Work};
use wait4::Wait4;

const OURS: &str = env!("CARGO_BIN_EXE_slangish");
const LIGHTS: &str = include_str!("inputs/lights.slang");

#[derive(Clone, Copy)]
struct Cost {
    milliseconds: f64,
    megabytes: f64,
}

fn folder(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// `None` if the program isn't installed.
fn once(folder: &Path, call: &[&str]) -> Option<Cost> {
    let started = Instant::now();
    let mut child = Command::new(call[0])
        .args(&call[1..])
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    let used = child.wait4().unwrap();
    assert!(used.status.success(), "{call:?} failed");
    Some(Cost { milliseconds: started.elapsed().as_secs_f64() * 1e3, megabytes: used.rusage.maxrss as f64 / 1e6 })
}

/// The best of several rounds, in each of which all take a turn.
fn in_turn<const N: usize>(rounds: usize, mut measure: impl FnMut(usize) -> Option<Cost>) -> Option<[Cost; N]> {
    let mut best = [Cost { milliseconds: f64::MAX, megabytes: 0.0 }; N];
    for index in (0..rounds).flat_map(|_| 0..N) {
        best[index] = std::cmp::min_by(best[index], measure(index)?, |a, b| a.milliseconds.total_cmp(&b.milliseconds));
    }
    Some(best)
}

fn peers() {
    let folder = folder(&[
        ("lights.slang", LIGHTS),
        ("lights.frag", include_str!("inputs/lights.frag")),
        ("lights.wgsl", include_str!("inputs/lights.wgsl")),
        ("large.slang", &generated::large(1820)),
        ("large.wgsl", &generated::large_wgsl(1820)),
        ("empty.rs", "fn main() {}"),
    ]);
    once(folder.path(), &["rustc", "-O", "empty.rs"]);
    let empty = folder.path().join("empty");
    let rows: [(&str, usize, &[&str]); 7] = [
        ("lights.slang", 200, &[empty.to_str().unwrap()]),
        ("lights.slang", 10, &["slangc", "lights.slang", "-O0", "-target", "spirv", "-o", "peer.spv"]),
        (
            "lights.slang",
            10,
            &["slangc", "lights.slang", "-O0", "-entry", "main", "-target", "wgsl", "-o", "peer.wgsl"],
        ),
        ("lights.frag", 10, &["glslang", "-V", "lights.frag", "-o", "peer.spv"]),
        ("lights.slang", 200, &["naga", "lights.wgsl", "peer.spv"]),
        ("large.slang", 5, &["naga", "large.wgsl", "peer.spv"]),
        ("large.slang", 1, &["slangc", "large.slang", "-O0", "-target", "spirv", "-o", "peer.spv"]),
    ];
    for (file, rounds, peer) in rows {
        let name = Path::new(peer[0]).file_name().unwrap().display();
        let output =
            peer.last().unwrap().strip_prefix("peer.").map_or("ours.spv".into(), |ending| format!("ours.{ending}"));
        match in_turn(rounds, |turn| once(folder.path(), [&[OURS, file, "-o", &output], peer][turn])) {
            Some([ours, theirs]) => println!(
                "{file:13} {output:9} {:7.2} ms {:5.1} MB   {name:8} {:9.2} ms   {:6.2} times ours",
                ours.milliseconds,
                ours.megabytes,
                theirs.milliseconds,
                theirs.milliseconds / ours.milliseconds
            ),
            None => println!("{file:13} skipped: {name} is not installed"),
        }
    }
}

fn scaling() {
    for (direction, count) in generated::DIRECTIONS {
        let folders = [count, 10 * count].map(|count| folder(&generated::grown(direction, count)));
        let [small, large] = in_turn(7, |turn| once(folders[turn].path(), &[OURS, "main.slang"])).unwrap();
        println!(
            "{count:5} {direction:18} {:6.1} ms; ten times as many take {:5.1} times the time, and {:4.1} times the memory",
            small.milliseconds,
            large.milliseconds / small.milliseconds,
            large.megabytes / small.megabytes
        );
    }
}

fn permutations() {
    let manifest = format!(
        "[[shader]]\nfile = \"main.slang\"\ndefines = {{ A = {0:?}, B = {0:?}, C = {0:?} }}",
        (0..10).collect::<Vec<_>>()
    );
    let main = format!("import library;\n{}", LIGHTS.replace("0.02 * albedo", "shade7(albedo, float3(A, B, 1), C)"));
    let folder =
        folder(&[("shaders.toml", manifest), ("main.slang", main), ("library.slang", generated::functions(400))]);
    let [one, two] = in_turn(5, |turn| {
        _ = std::fs::remove_dir_all(folder.path().join("spirv"));
        once(folder.path(), &[OURS, "build", "-j", ["1", "2"][turn]])
    })
    .unwrap()
    .map(|cost| cost.milliseconds);
    let idle = once(folder.path(), &[OURS, "build"]).unwrap().milliseconds;
    println!(
        "1,000 permutations: {one:.0} ms on one core, {two:.0} ms on two, {:.2} times as fast; {idle:.0} ms when up to date",
        one / two
    );
    let alone = [OURS, "main.slang", "-DA=1", "-DB=2", "-DC=3", "-o", "alone.spv"];
    let [separate] = in_turn(20, |_| once(folder.path(), &alone)).unwrap().map(|cost| cost.milliseconds);
    println!("on one core, that is {:.2} of the time of separate calls", one / (1000.0 * separate));
}

fn editor() {
    let mut files = generated::grown("imports", 46);
    // Each module also has ten functions that nothing calls, as a library does.
    files[1..]
        .iter_mut()
        .enumerate()
        .for_each(|(n, file)| file.1 += &generated::functions(10).replace("shade", &format!("more{n}_")));
    let (folder, lines) = (folder(&files), files.iter().map(|file| file.1.lines().count()).sum::<usize>());
    let [fresh] = in_turn(9, |_| once(folder.path(), &[OURS, "main.slang"])).unwrap().map(|cost| cost.milliseconds);
    println!("a fresh compile of {lines} lines takes {fresh:.1} ms; after an edit, in the median:");
    let mut editor = editor::Editor::start(folder.path(), Value::Null);
    editor.open("main.slang", &files[0].1);
    editor.diagnostics("main.slang");
    let edited =
        |edit: &str, number: usize| files[0].1.replace("return float4", &format!("{edit} // {number}\nreturn float4"));
    for (what, edit, errors) in
        [("valid code", "sum *= 2;", 0), ("a misspelt name", "sum *= lihgt;", 1), ("a missing `;`", "sum *= 2", 1)]
    {
        report_median(&format!("diagnostics for {what}"), fresh, |number| {
            let started = Instant::now();
            editor.change("main.slang", &edited(edit, number));
            assert_eq!(editor.diagnostics("main.slang").len(), errors);
            started
        });
    }
    for (method, edit) in [("completion", "sum *= lig"), ("hover", "sum *= light;")] {
        report_median(method, fresh, |number| {
            let text = edited(edit, number);
            editor.change("main.slang", &text);
            editor.diagnostics("main.slang");
            let started = Instant::now();
            assert!(editor.ask(method, "main.slang", &text, "*= lig", json!({})).to_string().contains("light"));
            started
        });
    }
    let [early, late] = [100, 1000].map(|edits| {
        for number in 0..edits {
            editor.change("main.slang", &edited(&format!("float v{number} = {edits};"), number));
            editor.diagnostics("main.slang");
        }
        resident_memory(editor.process_id()).unwrap_or("unknown".into())
    });
    println!("the server's memory is {early}, and {late} after 1,000 more edits");
    editor.stop();
}

/// `work` gives the time from which it counts.
fn report_median(what: &str, fresh: f64, mut work: impl FnMut(usize) -> Instant) {
    let mut times: Vec<_> = (0..41).map(|number| work(number).elapsed().as_secs_f64() * 1e3).collect();
    times.sort_by(f64::total_cmp);
    println!("  {what}: {:.1} ms, {:.2} of that", times[20], times[20] / fresh);
}

fn resident_memory(process: u32) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmRSS:")?.trim().into()))
}

fn words_of(module: &Path) -> Vec<u32> {
    bytemuck::pod_collect_to_vec(&std::fs::read(module).unwrap())
}

/// What a long run takes beyond a short one, which leaves out the driver's compile. Ours has the turn 0.
fn compare_runs(name: &str, mut run: impl FnMut(usize, bool)) {
    let times = in_turn::<4>(9, |turn| {
        let started = Instant::now();
        run(turn % 2, turn < 2);
        Some(Cost { milliseconds: started.elapsed().as_secs_f64() * 1e3, megabytes: 0.0 })
    });
    let [ours, theirs, our_start, their_start] = times.unwrap().map(|cost| cost.milliseconds);
    let (ours, theirs) = (ours - our_start, theirs - their_start);
    println!(
        "{name:13} runs in {ours:6.1} ms; slangc's in {theirs:6.1} ms; ours takes {:.2} times as long",
        ours / theirs
    );
}

fn device() {
    let Ok(mut device) = Device::open(None) else { return println!("device: skipped: there is no Vulkan device") };
    let scene = [[0.5, 0.5, 2.0, 0.0].map(f32::to_bits), [64, 0, 0, 0]]
        .concat()
        .into_iter()
        .chain((0..512).map(|at| (at as f32 % 7.0 / 7.0).to_bits()));
    let (scene, zeros) =
        (Binding::Buffer(scene.flat_map(u32::to_le_bytes).collect()), |size| Binding::Buffer(vec![0; size]));
    let particles = include_str!("../../samples/wgpu/particles.slang")
        .replace("index >= particles.getCount())\n        return;", "(index %= 65536) > 65536) return;");
    for (name, source, bindings, groups, size) in [
        ("path tracer", include_str!("inputs/tracer.slang"), vec![zeros(16 << 16)], 4096, 1),
        ("particle step", &particles, vec![zeros(16), zeros(32 << 16)], 60_000, 1),
        ("lights", LIGHTS, vec![scene, Binding::Texture(vec![[0.5; 4]])], 1, 1024),
    ] {
        let folder = folder(&[("main.slang", source)]);
        let compile = |compiler| {
            once(
                folder.path(),
                &[compiler, "main.slang", "-O0", "-target", "spirv", "-o", "main.spv"]
                    [..if compiler == OURS { 2 } else { 7 }],
            )?;
            Some(words_of(&folder.path().join("main.spv")))
        };
        let [Some(ours), Some(theirs)] = [OURS, "slangc"].map(compile) else {
            return println!("device: skipped: slangc is not installed");
        };
        compare_runs(name, |turn, is_long| {
            let (groups, size) = if is_long { (groups, size) } else { (1, 1) };
            let bindings = (0..).map(|binding| (0, binding)).zip(bindings.clone()).collect();
            let mut work = Work { groups: [groups, 1, 1], size: [size; 2], bindings, ..Work::default() };
            device.execute([&ours, &theirs][turn], &mut work).unwrap();
        });
    }
}

/// The neural sample's training shader: how long it takes to compile, and to run.
fn training() {
    let folder = folder(&[("main.slang", include_str!("../../samples/neural/neural.slang"))]);
    let call = |compiler, output| [compiler, "main.slang", "-entry", "train", "-target", "spirv", "-o", output];
    let calls = [call(OURS, "ours.spv").to_vec(), [&call("slangc", "peer.spv")[..], &["-O0"]].concat()];
    let Some([ours, theirs]) =
        in_turn(7, |turn| once(folder.path(), &calls[turn])).map(|it| it.map(|cost| cost.milliseconds))
    else {
        return println!("training: skipped: slangc is not installed");
    };
    println!(
        "training shader compiles in {ours:.1} ms; slangc takes {theirs:.0} ms, {:.0} times as long",
        theirs / ours
    );

    let optimized = once(folder.path(), &["spirv-opt", "-O", "--scalar-block-layout", "peer.spv", "-o", "peer.spv"]);
    let Some(mut device) = optimized.and_then(|_| Device::open(None).ok()) else {
        return println!("training: not run: it needs spirv-opt and a Vulkan device");
    };
    let modules = ["ours.spv", "peer.spv"].map(|name| words_of(&folder.path().join(name)));
    let parameters: Vec<_> = (0..2048).flat_map(|at| [(at % 13) as f32 / 26.0 - 0.2, 0.0, 0.0, 0.0]).collect();
    let pointee =
        |bytes: &[u8], offset| Pointee { bytes: bytes.into(), holder: Holder::PushConstants, offset, address: 0 };
    compare_runs("training step", |turn, is_long| {
        let pointees = vec![pointee(bytemuck::cast_slice(&parameters), 0), pointee(&[0; 4], 8)];
        let groups = [if is_long { 512 } else { 1 }, 1, 1];
        let mut work = Work { groups, push_constants: vec![0; 32], pointees, ..Work::default() };
        device.execute(&modules[turn], &mut work).unwrap();
    });
}

fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let sections: [(&str, fn()); 6] = [
        ("peers", peers),
        ("scaling", scaling),
        ("permutations", permutations),
        ("editor", editor),
        ("device", device),
        ("training", training),
    ];
    sections.into_iter().filter(|it| chosen.is_empty() || chosen.iter().any(|name| name == it.0)).for_each(|it| it.1());
}
