//! What a constraint says of a generic parameter.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Conforms,
    /// `where optional T : I`
    MayConform,
    Equals,
    /// `where nonempty(P)`. The bound is the subject.
    NonEmpty,
    /// `where T(U)`: the subject can be made from the bound.
    ConvertsFrom {
        implicit: bool,
    },
}

/// What can be asked of a pack of types or values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PackOp {
    /// The element that the nearest `Expand` around it has come to.
    Each,
    /// Of a pattern and a pack: the pattern once for each element.
    Expand,
    Count,
    First,
    Last,
    TrimFirst,
    TrimLast,
    /// Of a pack and two types: the first if the pack is empty.
    Branch,
    /// The last four take packs of sizes, as the shapes of tensors.
    ShapeConcat,
    ShapePermute,
    ShapeSwap,
    ShapeReduce,
}

const KEYWORDS: [(&str, PackOp); 9] = [
    ("__first", PackOp::First),
    ("__last", PackOp::Last),
    ("__trimFirst", PackOp::TrimFirst),
    ("__trimLast", PackOp::TrimLast),
    ("__packBranch", PackOp::Branch),
    ("__shapeConcat", PackOp::ShapeConcat),
    ("__shapePermute", PackOp::ShapePermute),
    ("__shapeSwap", PackOp::ShapeSwap),
    ("__shapeReduce", PackOp::ShapeReduce),
];

impl PackOp {
    pub fn from_keyword(word: &str) -> Option<PackOp> {
        KEYWORDS.iter().find(|row| row.0 == word).map(|row| row.1)
    }

    pub fn spelling(self) -> &'static str {
        match self {
            PackOp::Each => "each",
            PackOp::Expand => "expand",
            PackOp::Count => "countof",
            _ => KEYWORDS.iter().find(|row| row.1 == self).expect("the others are keywords").0,
        }
    }

    pub fn operand_count(self) -> usize {
        match self {
            PackOp::Expand | PackOp::ShapePermute | PackOp::ShapeReduce => 2,
            PackOp::Branch | PackOp::ShapeConcat | PackOp::ShapeSwap => 3,
            _ => 1,
        }
    }

    pub fn gives_pack(self) -> bool {
        !matches!(self, PackOp::Each | PackOp::Count | PackOp::First | PackOp::Last | PackOp::Branch)
    }
}
