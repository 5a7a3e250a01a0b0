//! Words of automatic differentiation.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sweep {
    Forward,
    Backward,
}

/// What goes with a value in a derivative's signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pairing {
    None,
    /// Its differential, in a `DifferentialPair`.
    Value,
    /// Where its differential is, in a `DifferentialPtrPair`. That is an input in both sweeps.
    Pointer,
}

impl Sweep {
    pub fn operator(self) -> &'static str {
        match self {
            Sweep::Forward => "fwd_diff",
            Sweep::Backward => "bwd_diff",
        }
    }
}
