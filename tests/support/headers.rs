//! Reads the comments at the top of a shader test. `docs/testing.md` has the format.

use slangish::vulkan::{Binding, Work};

/// Over a test's whole text.
#[derive(Clone, Copy)]
pub struct Headers<'t>(pub &'t str);

/// `u32 1 2 3` as bytes.
pub fn values(text: &str) -> Vec<u8> {
    let (kind, numbers) = text.split_once(' ').unwrap();
    let value = |number: &str| match (kind, number.strip_prefix("0x")) {
        (_, Some(hex)) => u32::from_str_radix(hex, 16).unwrap(),
        ("f32", _) => number.parse::<f32>().unwrap().to_bits(),
        _ => number.parse::<i64>().unwrap() as u32,
    };
    numbers.split_whitespace().flat_map(|number| value(number).to_le_bytes()).collect()
}

pub fn place(binding: &str) -> (u32, u32) {
    (0, binding.parse().unwrap())
}

impl<'t> Headers<'t> {
    /// What stands before and after the colon, in each line with this key.
    pub fn get(self, key: &'static str) -> impl Iterator<Item = (&'t str, &'t str)> {
        let lines =
            self.0.lines().filter_map(move |line| line.strip_prefix("// ")?.strip_prefix(key)?.split_once(": "));
        lines
            .filter(|(place, _)| place.chars().all(|c| c.is_ascii_digit() || c == ' '))
            .map(|(place, value)| (place.trim(), value.trim()))
    }

    pub fn arguments(self) -> impl Iterator<Item = &'t str> {
        self.get("args").flat_map(|(_, arguments)| arguments.split_whitespace())
    }

    pub fn expects_results(self) -> bool {
        self.get("expect").chain(self.get("pixel")).next().is_some()
    }

    pub fn work(self) -> Work {
        let number = |key, default| self.get(key).next().map_or(default, |(_, number)| number.parse().unwrap());
        let mut work = Work { groups: [number("count", 1), 1, 1], size: [number("side", 4); 2], ..Work::default() };
        let padded = |bytes: Vec<u8>| Binding::Buffer([bytes, vec![0; 4096]].concat());
        work.bindings.extend(self.get("expect").map(|(binding, _)| (place(binding), padded(Vec::new()))));
        work.bindings.extend(self.get("buffer").map(|(binding, given)| (place(binding), padded(values(given)))));
        let levels = |given| Binding::Texture(super::floats(&values(given)).as_chunks().0.to_vec());
        work.bindings.extend(self.get("texture").map(|(binding, given)| (place(binding), levels(given))));
        work
    }
}
