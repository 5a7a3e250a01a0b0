//! The values of number, character and string literals.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer { value: u64, unsigned: bool, long: bool, decimal: bool },
    Float { value: f64, bits: u32 },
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
        _ if let Some((_, suffix)) = text.split_once("#inf") => with_float_suffix(Some(f64::INFINITY), suffix),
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
        long: suffix.contains(['l', 'z']),
        decimal: radix == 10,
    })
}

fn with_float_suffix(value: Option<f64>, suffix: &str) -> Result<Number, String> {
    let bits = match suffix {
        "" | "f" => 32,
        "h" | "hf" | "fh" => 16,
        "l" | "lf" | "fl" => 64,
        _ => return Err(format!("`{suffix}` is not a suffix for a floating-point number")),
    };
    value.map(|value| Number::Float { value, bits }).ok_or_else(|| "this is not a floating-point number".into())
}

fn split_suffix(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| c.is_ascii_alphabetic() && c != 'e').unwrap_or(text.len()))
}

fn float(text: &str) -> Result<Number, String> {
    let (digits, suffix) = split_suffix(text);
    with_float_suffix(digits.parse().ok(), suffix)
}

fn hex_float(text: &str) -> Result<Number, String> {
    let (mantissa, exponent) = text.split_once('p').unwrap_or((text, ""));
    let (exponent, suffix) = split_suffix(exponent);
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok();
    let value = digits.zip(exponent.parse::<i16>().ok()).map(|(digits, exponent)| {
        // In two steps, because the power alone may be out of range when the product isn't.
        let power = i32::from(exponent) - 4 * fraction.len() as i32;
        digits as f64 * 2f64.powi(power / 2) * 2f64.powi(power - power / 2)
    });
    with_float_suffix(value, suffix)
}

/// The text that a string or character literal stands for.
pub fn unquote(literal: &str) -> String {
    if let Some((delimiter, rest)) = literal.strip_prefix("R\"").and_then(|raw| raw.split_once('(')) {
        return rest[..rest.len().saturating_sub(delimiter.len() + 2)].to_owned();
    }
    let mut text = String::new();
    let mut chars = literal[1..literal.len() - 1].chars().filter(|&c| c != '\r').peekable();
    while let Some(c) = chars.next() {
        let Some(escaped) = (c == '\\').then(|| chars.next()).flatten() else {
            text.push(c);
            continue;
        };
        let mut digits = |first: u32, radix: u32| {
            let rest = std::iter::from_fn(|| chars.next_if(|c| c.is_digit(radix))?.to_digit(radix));
            char::from_u32(rest.take(2).fold(first, |value, digit| value * radix + digit))
        };
        text.extend(match escaped {
            '\n' => None,
            'x' => digits(0, 16),
            '0'..='7' => digits(escaped as u32 - '0' as u32, 8),
            _ => Some("abtnvfr".find(escaped).map_or(escaped, |index| char::from(7 + index as u8))),
        });
    }
    text
}
