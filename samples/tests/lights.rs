//! The sample's picture, against the same lighting computed on the CPU.

#[path = "../gpu.rs"]
mod gpu;
#[path = "../lights/render.rs"]
mod render;
#[path = "../lights/scene.rs"]
mod scene;
#[path = "../../tests/support/environment.rs"]
mod support;

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
use lights as shader;

use std::array::from_fn;

use scene::{Ball, Lamp, SIZE};

type Vector = [f32; 3];

fn dot(a: Vector, b: Vector) -> f32 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn length(a: Vector) -> f32 {
    dot(a, a).sqrt()
}

/// Albedo, position and normal.
fn surface(balls: &[Ball], x: u32, y: u32) -> (Vector, Vector, Vector) {
    let [px, py] = [x, y].map(|at| at as f32 + 0.5);
    let floor = ([if (x / 60 + y / 60).is_multiple_of(2) { 0.75 } else { 0.55 }; 3], [px, py, 0.0], [0.0, 0.0, 1.0]);
    let hit = |ball: &Ball| {
        let (nx, ny) = ((px - ball.centre[0]) / ball.radius, (py - ball.centre[1]) / ball.radius);
        let nz = (1.0 - nx * nx - ny * ny).sqrt();
        (!nz.is_nan()).then_some((ball.colour, [px, py, ball.radius * (1.0 + nz)], [nx, ny, nz]))
    };
    balls.iter().rev().find_map(hit).unwrap_or(floor)
}

fn pixel(balls: &[Ball], lamps: &[Lamp], x: u32, y: u32) -> Vector {
    let (albedo, position, normal) = surface(balls, x, y);
    let mut light = albedo.map(|channel| channel * 0.012);
    for lamp in lamps {
        let offset: Vector = from_fn(|axis| lamp.position[axis] - position[axis]);
        let (distance, direction) = (length(offset), offset.map(|part| part / length(offset)));
        let unblocked = |ball: &Ball| {
            let to_centre = [ball.centre[0] - position[0], ball.centre[1] - position[1], ball.radius - position[2]];
            let along = dot(to_centre, direction);
            let t = ((length(from_fn(|axis| to_centre[axis] - along * direction[axis])) / ball.radius - 0.8) / 0.35)
                .clamp(0.0, 1.0);
            if along > 0.0 && along < distance { t * t * (3.0 - 2.0 * t) } else { 1.0 }
        };
        let halfway = [direction[0], direction[1], direction[2] + 1.0];
        let highlight = (dot(normal, halfway) / length(halfway)).max(1e-4).powi(60);
        let strength =
            dot(normal, direction).max(0.0) * balls.iter().map(unblocked).product::<f32>() / (distance * distance);
        light = from_fn(|channel| light[channel] + lamp.colour[channel] * (albedo[channel] + highlight) * strength);
    }
    light.map(|channel| 255.0 * (channel / (1.0 + channel)).sqrt())
}

#[test]
fn the_picture_matches_the_cpu() {
    let Some(mut device) = support::device("lights") else { return };
    device.validate(shader::SPIRV).unwrap();
    let (mut renderer, balls, lamps) = (render::Renderer::new().unwrap(), scene::balls(), scene::lamps(1.0));
    renderer.draw(&balls, &scene::lamps(0.0)).unwrap();
    let picture = renderer.draw(&balls, &lamps).unwrap();
    for (x, y) in (0..SIZE[0]).step_by(13).flat_map(|x| (0..SIZE[1]).step_by(11).map(move |y| (x, y))) {
        let (found, expected) = (&picture[(4 * (y * SIZE[0] + x)) as usize..][..3], pixel(&balls, &lamps, x, y));
        assert!(
            found.iter().zip(expected).all(|(&a, b)| (f32::from(a) - b).abs() <= 2.0),
            "({x}, {y}) is {found:?}, not {expected:?}"
        );
    }
}
