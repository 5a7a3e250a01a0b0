//! A float for writing formulas, which rounds after each step as a device does.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::lang::{Constant, Scalar};

#[derive(Clone, Copy)]
pub struct Real {
    scalar: Scalar,
    pub value: f64,
}

impl Real {
    pub fn of(constant: Constant) -> Real {
        Real { scalar: constant.scalar, value: constant.float() }
    }

    /// Another number of the same width.
    pub fn with(self, value: f64) -> Real {
        Real::of(Constant::from_float(self.scalar, value))
    }

    pub fn map(self, function: fn(f64) -> f64) -> Real {
        self.with(function(self.value))
    }

    /// A formula that overflows or leaves its domain gives what the device chooses.
    pub fn if_finite(self) -> Option<Constant> {
        self.value.is_finite().then(|| Constant::from_float(self.scalar, self.value))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Real {
            type Output = Real;

            fn $method(self, other: Real) -> Real {
                self.with(self.value.$method(other.value))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl Neg for Real {
    type Output = Real;

    fn neg(self) -> Real {
        self.with(-self.value)
    }
}
