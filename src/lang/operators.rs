//! The operators on numbers.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum BinaryOp {
    Add, Sub, Mul, Div, Rem, Shl, Shr, BitAnd, BitOr, BitXor, And, Or, Eq, Ne, Lt, Le, Gt, Ge,
}

impl BinaryOp {
    #[rustfmt::skip]
    pub fn spelling(self) -> &'static str {
        ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "&&", "||", "==", "!=", "<", "<=", ">", ">="][self as usize]
    }

    pub fn spelled(spelling: &str) -> Option<BinaryOp> {
        use BinaryOp::*;
        [Add, Sub, Mul, Div, Rem, Shl, Shr, BitAnd, BitOr, BitXor, And, Or, Eq, Ne, Lt, Le, Gt, Ge]
            .into_iter()
            .find(|op| op.spelling() == spelling)
    }

    pub fn precedence(self) -> u8 {
        use BinaryOp::*;
        match self {
            Or => 1,
            And => 2,
            BitOr => 3,
            BitXor => 4,
            BitAnd => 5,
            Eq | Ne => 6,
            Lt | Le | Gt | Ge => 7,
            Shl | Shr => 8,
            Add | Sub => 9,
            Mul | Div | Rem => 10,
        }
    }

    pub fn compares(self) -> bool {
        matches!(self.precedence(), 6 | 7)
    }

    pub fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::And | Self::Or | Self::Eq | Self::Ne) || self.is_bitwise()
    }

    pub fn shifts(self) -> bool {
        matches!(self, BinaryOp::Shl | BinaryOp::Shr)
    }

    /// Whether the low bits of its result depend on the high bits of its operands.
    pub fn reads_high_bits(self) -> bool {
        matches!(self, Self::Div | Self::Rem | Self::Shr) || self.compares()
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor)
    }

    /// `None` for a division by zero.
    pub fn on_integers(self, a: i64, b: i64) -> Option<i64> {
        use BinaryOp::*;
        Some(match self {
            Div | Rem if b == 0 => return None,
            Add => a.wrapping_add(b),
            Sub => a.wrapping_sub(b),
            Mul => a.wrapping_mul(b),
            Div => a.wrapping_div(b),
            Rem => a.wrapping_rem(b),
            Shl => a.wrapping_shl(b as u32),
            Shr => a.wrapping_shr(b as u32),
            BitAnd => a & b,
            BitOr => a | b,
            BitXor => a ^ b,
            And => (a != 0 && b != 0).into(),
            Or => (a != 0 || b != 0).into(),
            _ => self.on_ordering(Some(a.cmp(&b))).into(),
        })
    }

    /// The result of a comparison; operands have no ordering when one is a NaN.
    pub fn on_ordering(self, ordering: Option<std::cmp::Ordering>) -> bool {
        ordering.map_or(self == BinaryOp::Ne, |ordering| match self {
            BinaryOp::Eq => ordering.is_eq(),
            BinaryOp::Lt => ordering.is_lt(),
            BinaryOp::Le => ordering.is_le(),
            BinaryOp::Gt => ordering.is_gt(),
            BinaryOp::Ge => ordering.is_ge(),
            _ => ordering.is_ne(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
}

impl UnaryOp {
    pub fn spelling(self) -> &'static str {
        ["+", "-", "!", "~"][self as usize]
    }
}
