//! What is drawn.

pub use super::shader::{Ball, Lamp};

pub const SIZE: [u32; 2] = [960, 540];

/// The point with this number on a sunflower's spiral, stretched to the picture's shape.
fn spiral(number: usize, spacing: f32, turn: f32) -> [f32; 2] {
    let (angle, distance) = (number as f32 * 2.399_963 + turn, spacing * (number as f32 + 0.5).sqrt());
    [SIZE[0] as f32 / 2.0 + 1.75 * distance * angle.cos(), SIZE[1] as f32 / 2.0 + distance * angle.sin()]
}

pub fn balls() -> Vec<Ball> {
    let ball = |number| Ball {
        centre: spiral(number, 54.0, 0.0),
        radius: 19.0 + 6.0 * (number * 7 % 4) as f32,
        colour: [0.9; 3],
    };
    (0..22).map(ball).collect()
}

/// They circle as `seconds` pass.
pub fn lamps(seconds: f32) -> Vec<Lamp> {
    let lamp = |number: usize| {
        let [x, y] = spiral(number, 56.0, 3.2 + 0.3 * seconds);
        let hue = (y - SIZE[1] as f32 / 2.0).atan2(x - SIZE[0] as f32 / 2.0) + number as f32 * 0.05;
        let colour = [0.0, 2.094, 4.189].map(|shift: f32| 5200.0 * (0.5 + 0.5 * (hue + shift).cos()).powi(3));
        Lamp { position: [x, y, 34.0 + 26.0 * (number % 3) as f32], colour }
    };
    (0..24).map(lamp).collect()
}
