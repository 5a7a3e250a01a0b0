//! What a constraint says of a generic parameter.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Conforms,
    /// `where optional T : I`
    MayConform,
    Equals,
    /// `where T(U)`: the subject can be made from the bound.
    ConvertsFrom {
        implicit: bool,
    },
}
