//! The bits of floats that are only for storing and for cooperative matrices.

/// A format with a sign, an exponent and a fraction, as in IEEE 754.
#[derive(Clone, Copy)]
pub struct SmallFloat {
    exponent_bits: u32,
    fraction_bits: u32,
    /// Without them, the last exponent holds numbers too, and only the last pattern is a NaN.
    has_infinities: bool,
}

impl SmallFloat {
    pub const BFLOAT16: SmallFloat = SmallFloat { exponent_bits: 8, fraction_bits: 7, has_infinities: true };
    pub const E4M3: SmallFloat = SmallFloat { exponent_bits: 4, fraction_bits: 3, has_infinities: false };
    pub const E5M2: SmallFloat = SmallFloat { exponent_bits: 5, fraction_bits: 2, has_infinities: true };

    fn sign_bit(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    /// That of the least normal number.
    fn least_exponent(self) -> i32 {
        2 - (1 << (self.exponent_bits - 1))
    }

    /// The first pattern that is no finite number.
    fn overflow(self) -> u64 {
        self.sign_bit() - if self.has_infinities { 1 << self.fraction_bits } else { 1 }
    }

    /// Rounds to the nearest, and a tie to the even one.
    pub fn encode(self, value: f64) -> u64 {
        let magnitude = if value.is_nan() {
            self.sign_bit() - 1
        } else if value.is_infinite() {
            self.overflow()
        } else {
            let exponent = libm::ilogb(value).max(self.least_exponent());
            let steps = libm::scalbn(value.abs(), self.fraction_bits as i32 - exponent).round_ties_even() as u64;
            ((((exponent - self.least_exponent()) as u64) << self.fraction_bits) + steps).min(self.overflow())
        };
        if value.is_sign_negative() { magnitude | self.sign_bit() } else { magnitude }
    }

    pub fn decode(self, bits: u64) -> f64 {
        let magnitude = bits & (self.sign_bit() - 1);
        let value = if magnitude < self.overflow() {
            let doublings = (magnitude >> self.fraction_bits).saturating_sub(1);
            let steps = magnitude - (doublings << self.fraction_bits);
            libm::scalbn(steps as f64, doublings as i32 + self.least_exponent() - self.fraction_bits as i32)
        } else if magnitude == self.overflow() && self.has_infinities {
            f64::INFINITY
        } else {
            f64::NAN
        };
        if bits & self.sign_bit() == 0 { value } else { -value }
    }
}

#[test]
fn small_floats_agree_with_wider_ones() {
    for bits in 0..=u16::MAX {
        let value = f64::from(f32::from_bits(u32::from(bits) << 16));
        if !value.is_nan() {
            assert_eq!(SmallFloat::BFLOAT16.decode(bits.into()), value);
            assert_eq!(SmallFloat::BFLOAT16.encode(value), u64::from(bits));
        }
    }
    for bits in 0..=0x7c {
        assert_eq!(SmallFloat::E5M2.decode(bits), half::f16::from_bits((bits as u16) << 8).to_f64());
    }
    let rounded = [17.0, 19.0, 464.0, 0.001].map(|value| SmallFloat::E4M3.decode(SmallFloat::E4M3.encode(value)));
    assert_eq!(rounded, [16.0, 20.0, 448.0, 1.0 / 512.0]);
    assert_eq!(SmallFloat::E4M3.encode(465.0), 0x7f);
}
