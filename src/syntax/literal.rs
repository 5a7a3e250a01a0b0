//! The values of number, character and string literals.

use std::cmp::Ordering;
use std::iter::Peekable;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer {
        value: u64,
        unsigned: bool,
        length: Length,
        decimal: bool,
    },
    /// `value` is already rounded to a float of so many bits.
    Float {
        value: f64,
        bits: u32,
        loss: Option<Loss>,
    },
}

/// What an integer's suffix says of its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Plain,
    Long,
    LongLong,
}

/// How a floating-point literal fails to be what its digits say, beyond plain rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Overflow,
    Underflow,
    /// Hexadecimal digits that its type has no room for.
    Digits,
}

pub fn number(text: &str) -> Result<Number, String> {
    let cleaned;
    let text = if text.bytes().any(|byte| byte.is_ascii_uppercase() || byte == b'_') {
        cleaned = text.to_ascii_lowercase().replace('_', "");
        &cleaned
    } else {
        text
    };
    match text.split_at_checked(2) {
        _ if let Some(suffix) = text.split_once('#').and_then(|(_, rest)| rest.strip_prefix("inf")) => {
            Ok(Number::Float { value: f64::INFINITY, bits: float_bits(suffix)?, loss: None })
        }
        Some(("0x", digits)) if digits.contains('p') => hex_float(digits),
        Some(("0x", digits)) => integer(digits, 16),
        Some(("0b", digits)) => integer(digits, 2),
        _ if text.contains(['.', 'e']) || text.ends_with(['f', 'h']) => float(text),
        Some(_) if text.starts_with('0') => integer(text, 8),
        _ => integer(text, 10),
    }
}

fn integer(text: &str, radix: u32) -> Result<Number, String> {
    let (digits, suffix) = text.split_at(text.find(|c: char| !c.is_digit(radix.max(10))).unwrap_or(text.len()));
    if !matches!(suffix, "" | "u" | "l" | "ul" | "lu" | "ll" | "ull" | "llu" | "z" | "uz" | "zu") {
        return Err(format!("`{suffix}` is not a suffix for an integer"));
    }
    let value = u64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
        std::num::IntErrorKind::PosOverflow => "this integer doesn't fit in 64 bits".to_owned(),
        _ => format!("this is not a number in base {radix}"),
    })?;
    Ok(Number::Integer {
        value,
        unsigned: suffix.contains('u'),
        length: match suffix.trim_matches('u') {
            "" => Length::Plain,
            "l" => Length::Long,
            _ => Length::LongLong,
        },
        decimal: radix == 10,
    })
}

fn float_bits(suffix: &str) -> Result<u32, String> {
    match suffix {
        "" | "f" => Ok(32),
        "h" | "hf" | "fh" => Ok(16),
        "l" | "lf" | "fl" => Ok(64),
        _ => Err(format!("`{suffix}` is not a suffix for a floating-point number")),
    }
}

fn split_suffix(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| c.is_ascii_alphabetic() && c != 'e').unwrap_or(text.len()))
}

const NOT_A_FLOAT: &str = "this is not a floating-point number";

fn float(text: &str) -> Result<Number, String> {
    let (digits, suffix) = split_suffix(text);
    let bits = float_bits(suffix)?;
    // Each width is parsed by itself: by way of a wider one, a literal would be rounded twice.
    let value = match bits {
        16 => digits.parse().map(|wide| nearest_half(digits, wide)),
        32 => digits.parse::<f32>().map(f64::from),
        _ => digits.parse(),
    };
    let value = value.map_err(|_| NOT_A_FLOAT)?;
    Ok(Number::Float { value, bits, loss: range_loss(value, value != 0.0 || !significant_digits(digits).is_empty()) })
}

fn range_loss(value: f64, has_digits: bool) -> Option<Loss> {
    if value.is_infinite() {
        return Some(Loss::Overflow);
    }
    (value == 0.0 && has_digits).then_some(Loss::Underflow)
}

fn significant_digits(decimal: &str) -> String {
    let mantissa = decimal.split('e').next().unwrap_or(decimal);
    mantissa.replace('.', "").trim_matches('0').to_owned()
}

/// `wide` is the nearest `f64` to `digits`. If that is midway between two halves, the digits beyond it break the tie.
fn nearest_half(digits: &str, wide: f64) -> f64 {
    let step = half_step(wide);
    let steps = wide / step;
    let rounded = match significant_digits(digits).cmp(&significant_digits(&format!("{wide:.40e}"))) {
        Ordering::Greater if steps.fract() == 0.5 => steps.ceil(),
        Ordering::Less if steps.fract() == 0.5 => steps.floor(),
        _ => steps.round_ties_even(),
    };
    if rounded * step <= half::f16::MAX.to_f64() { rounded * step } else { f64::INFINITY }
}

/// The distance between the halves around `value`.
fn half_step(value: f64) -> f64 {
    let exponent = (value.to_bits() >> 52) as i32 - 1023;
    2f64.powi(exponent.max(-14) - 10)
}

/// Bits that the type has no room for are cut off, not rounded.
fn hex_float(text: &str) -> Result<Number, String> {
    let (mantissa, exponent) = text.split_once('p').unwrap_or((text, ""));
    let (exponent, suffix) = split_suffix(exponent);
    let bits = float_bits(suffix)?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = u128::from_str_radix(&format!("0{whole}{fraction}"), 16).map_err(|_| NOT_A_FLOAT)?;
    let power = i32::from(exponent.parse::<i16>().map_err(|_| NOT_A_FLOAT)?) - 4 * fraction.len() as i32;

    let (precision, least_power, greatest) = match bits {
        16 => (11, -24, half::f16::MAX.to_f64()),
        32 => (24, -149, f32::MAX.into()),
        _ => (53, -1074, f64::MAX),
    };
    let length = (u128::BITS - digits.leading_zeros()) as i32;
    let cut = (length - precision).max(least_power - power).max(0);
    let kept = digits.checked_shr(cut as u32).unwrap_or(0);
    // In two steps, because the power alone may be out of range when the product isn't.
    let power = if kept == 0 { 0 } else { power + cut };
    let value = kept as f64 * 2f64.powi(power / 2) * 2f64.powi(power - power / 2);
    let value = if value > greatest { f64::INFINITY } else { value };
    let is_exact = digits == 0 || digits.trailing_zeros() as i32 >= cut;
    Ok(Number::Float { value, bits, loss: range_loss(value, digits != 0).or((!is_exact).then_some(Loss::Digits)) })
}

/// One character of a quoted literal, or one escape.
enum Piece {
    CodePoint(u32),
    /// `\x` or an octal escape, which in a string is a byte of its UTF-8.
    Unit(u32),
}

fn pieces(literal: &str) -> Result<Vec<Piece>, String> {
    let mut chars = literal[1..literal.len() - 1].chars().filter(|&c| c != '\r').peekable();
    let mut pieces = Vec::new();
    while let Some(next) = chars.next() {
        if next != '\\' {
            pieces.push(Piece::CodePoint(next.into()));
        } else if chars.next_if_eq(&'\n').is_none() {
            pieces.push(escape(&mut chars)?);
        }
    }
    Ok(pieces)
}

/// What follows a backslash.
fn escape(chars: &mut Peekable<impl Iterator<Item = char>>) -> Result<Piece, String> {
    if chars.peek().is_some_and(|first| first.is_digit(8)) {
        return escaped_number(chars, 8, 1..=3).map(Piece::Unit);
    }
    let letter = chars.next().unwrap_or('\\');
    let is_braced = matches!(letter, 'x' | 'u') && chars.next_if_eq(&'{').is_some();
    let digits = match letter {
        'u' if !is_braced => 4..=4,
        'U' => 8..=8,
        'x' | 'u' => 1..=usize::MAX,
        _ => return Ok(Piece::CodePoint("abtnvfr".find(letter).map_or(letter.into(), |index| 7 + index as u32))),
    };
    let number = escaped_number(chars, 16, digits)?;
    if is_braced && chars.next() != Some('}') {
        return Err("this escape has no closing `}`".into());
    }
    Ok(if letter == 'x' { Piece::Unit(number) } else { Piece::CodePoint(number) })
}

fn escaped_number(
    chars: &mut Peekable<impl Iterator<Item = char>>,
    radix: u32,
    count: RangeInclusive<usize>,
) -> Result<u32, String> {
    let digits: String = std::iter::from_fn(|| chars.next_if(|c| c.is_digit(radix))).take(*count.end()).collect();
    if !count.contains(&digits.len()) {
        return Err("this escape has too few digits".into());
    }
    u32::from_str_radix(&digits, radix).map_err(|_| "this escape doesn't fit in 32 bits".into())
}

/// The value of a character literal.
pub fn character(literal: &str) -> Result<u32, String> {
    match pieces(literal)?[..] {
        [Piece::CodePoint(value) | Piece::Unit(value)] => Ok(value),
        _ => Err("a character literal holds one character".into()),
    }
}

/// The text that adjacent string literals stand for.
pub fn string<'t>(literals: impl IntoIterator<Item = &'t str>) -> Result<String, String> {
    let mut bytes = Vec::new();
    for literal in literals {
        if let Some((delimiter, rest)) = literal.strip_prefix("R\"").and_then(|raw| raw.split_once('(')) {
            let text = &rest[..rest.len().saturating_sub(delimiter.len() + 2)];
            bytes.extend(text.replace("\r\n", "\n").bytes());
            continue;
        }
        for piece in pieces(literal)? {
            match piece {
                Piece::Unit(unit) => bytes.push(u8::try_from(unit).map_err(|_| "this escape doesn't fit in a byte")?),
                Piece::CodePoint(point) => {
                    let letter = char::from_u32(point).ok_or(format!("U+{point:04X} is not a character"))?;
                    bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes());
                }
            }
        }
    }
    String::from_utf8(bytes).map_err(|_| "a string whose bytes aren't UTF-8 is not supported yet".into())
}
