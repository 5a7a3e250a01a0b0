//! Fills the generated structs, and has the device read each field back.

#![deny(warnings)]

#[path = "../../tests/support/environment.rs"]
mod support;

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

use bytemuck::{bytes_of, cast_slice};
use layouts::{self as shader, bindings, entry_points};
use slangish::vulkan::{Binding::Buffer, Work};

#[test]
fn the_shader_reads_what_rust_wrote() {
    assert_eq!((entry_points::copy::NAME, entry_points::copy::GROUP_SIZE, shader::constants::MOD), ("main", [1; 3], 7));
    let Some(mut device) = support::device("bindings") else { return };

    let mut frame = bindings::Frame { weights: [1.0.into(), 2.0.into()], on: 1, ..Default::default() };
    (frame.columns[1][2], frame.rows[1][2]) = (3.0, 4.0);
    frame.inner[1] = shader::Self_ { type_: [0.0, 0.0, 5.0], foo_bar: 6.0, foo_bar_2: 7.0, ..Default::default() };
    // The bits of 9 as a half.
    (frame.narrow.match_, frame.narrow.pair) = (0x4880, [0, 10]);

    let mut tight = [bindings::Tight::default(); 2];
    tight[1].first = 11;
    tight[1].wides = [shader::Wide { big: 12.0, small: 0 }.into()];
    tight[1].wides_last = shader::Wide { big: 0.0, small: 13 };
    tight[1].after = 14;

    let points: [bindings::Points; 2] = [[0.0; 3].into(), [17.0, 0.0, 15.0].into()];
    let list = bindings::List { count: 16, ..Default::default() };
    assert_eq!(size_of_val(&list), shader::List::POINTS_OFFSET);
    let mut pushed = bindings::CopyParams::default();
    pushed.pushed.foo_bar_2 = 18.0;

    let given = [
        (bindings::FRAME, bytes_of(&frame).to_vec()),
        (bindings::TIGHT, cast_slice(&tight).to_vec()),
        (bindings::POINTS, cast_slice(&points).to_vec()),
        (bindings::LIST, [bytes_of(&list), cast_slice(&points)].concat()),
        (bindings::RESULTS, vec![0; 18 * size_of::<bindings::Results>()]),
    ];
    let given = given.map(|(at, bytes)| ((at.set, at.binding), Buffer(bytes))).into();
    let mut work =
        Work { bindings: given, push_constants: bytes_of(&pushed).to_vec(), groups: [1; 3], ..Work::default() };
    device.execute(shader::SPIRV, &mut work).unwrap();
    let Buffer(results) = &work.bindings[&(1, 2)] else { unreachable!() };
    let results: Vec<_> = results.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    assert_eq!(results, (1..=18u8).map(f32::from).collect::<Vec<_>>());
}
