//! Cooperative vectors and matrices, and the descriptions of the tensors that matrices are loaded from.

use spirv::{CooperativeMatrixUse, Op as Opcode, Scope};

use super::{Builder, Op, Shape, Template, Ty, Value, Values};
use crate::lang::{BinaryOp, Math, Scalar};

/// A value that only the driver knows the layout of, so it lives only in an invocation's own variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cooperative {
    Vector(Scalar, u32),
    Matrix(Scalar, Tile),
    TensorLayout { dimensions: u8, clamp_mode: u8 },
    TensorView { dimensions: u8, has_dimensions: bool, permutation: [u8; 5] },
}

/// A cooperative matrix's type, but for its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub scope: Scope,
    /// Constants, or expressions of specialisation constants.
    pub rows: Value,
    pub columns: Value,
    pub role: CooperativeMatrixUse,
}

impl Cooperative {
    pub fn element(self) -> Option<Scalar> {
        if let Cooperative::Vector(element, _) | Cooperative::Matrix(element, _) = self { Some(element) } else { None }
    }

    pub fn with_element(self, element: Scalar) -> Cooperative {
        match self {
            Cooperative::Vector(_, count) => Cooperative::Vector(element, count),
            Cooperative::Matrix(_, tile) => Cooperative::Matrix(element, tile),
            other => other,
        }
    }

    /// SPIR-V changes the use of an accumulator only.
    pub fn converts_to(self, other: Cooperative) -> bool {
        match (self, other) {
            (Cooperative::Matrix(_, from), Cooperative::Matrix(_, to)) => {
                from == to || from.role == CooperativeMatrixUse::MatrixAccumulatorKHR
            }
            _ => true,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Cooperative::Vector(..) => "CoopVec",
            Cooperative::Matrix(..) => "CoopMat",
            Cooperative::TensorLayout { .. } => "TensorLayout",
            Cooperative::TensorView { .. } => "TensorView",
        }
    }
}

impl Template {
    /// Whether it reads or writes memory for a cooperative vector or matrix.
    pub fn accesses_cooperatively(&self) -> bool {
        use Opcode::*;
        self.reads_cooperatively()
            || matches!(self.opcode, CooperativeMatrixStoreKHR | CooperativeMatrixStoreTensorNV)
            || matches!(self.opcode, CooperativeVectorStoreNV | CooperativeVectorOuterProductAccumulateNV)
            || self.opcode == CooperativeVectorReduceSumAccumulateNV
    }

    pub(super) fn reads_cooperatively(&self) -> bool {
        use Opcode::*;
        matches!(self.opcode, CooperativeMatrixLoadKHR | CooperativeMatrixLoadTensorNV | CooperativeVectorLoadNV)
            || matches!(self.opcode, CooperativeVectorMatrixMulNV | CooperativeVectorMatrixMulAddNV)
    }
}

/// Whether SPIR-V can do it to a whole cooperative vector.
fn takes_whole_vectors(op: Op) -> bool {
    use Math::*;
    matches!(op, Op::Unary(_) | Op::Convert | Op::Math(Min | Max | Clamp | Step | Exp | Log | Tanh | Atan | Fma))
        || matches!(op, Op::Binary(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div))
}

impl Builder {
    /// An operation that goes component by component, on the whole of its operands where that is possible.
    pub(super) fn lanewise(&mut self, op: Op, ty: Ty, args: &[Value]) -> Value {
        let is_vector = matches!(self.types.cooperative(ty), Some(Cooperative::Vector(..)));
        if is_vector && (self.emulates_cooperative_vectors || !takes_whole_vectors(op)) {
            return self.by_components(ty, args, |builder, part, args| builder.emit(op, part, args));
        }
        self.by_rows(ty, args, |builder, ty, args| builder.emit(op, ty, args))
    }

    /// A cooperative vector from what `apply` makes of each component of the `args`.
    pub fn by_components(
        &mut self,
        ty: Ty,
        args: &[Value],
        mut apply: impl FnMut(&mut Self, Ty, &[Value]) -> Value,
    ) -> Value {
        self.build_parts(ty, |builder, index, part| {
            let components: Values = args.iter().map(|&arg| builder.extract_at(arg, index)).collect();
            apply(builder, part, &components)
        })
    }

    /// A change of use that SPIR-V lacks can be made earlier, if the matrix was itself converted from something.
    pub(super) fn fold_change_of_use(&mut self, to: Ty, matrix: Value) -> Option<Value> {
        let (have, want) = (self.types.cooperative(self[matrix].ty)?, self.types.cooperative(to)?);
        let is_filled = self.template(matrix).is_some_and(|it| it.opcode == Opcode::CompositeConstruct);
        if have.converts_to(want) || self[matrix].op != Op::Convert && !is_filled {
            return None;
        }
        let between = self.types.intern(Shape::Cooperative(want.with_element(have.element()?)));
        let changed = self.convert(self[matrix].args[0], between);
        Some(self.convert(changed, to))
    }

    /// From a number, which fills it, or from one of the same size.
    pub(super) fn convert_cooperative(&mut self, value: Value, to: Ty) -> Value {
        if !matches!(self.types.get(self[value].ty), Shape::Scalar(_)) {
            return self.lanewise(Op::Convert, to, &[value]);
        }
        let element = self.convert(value, self.types.part(to, 0));
        match self.types.part_count(to) {
            Some(_) => self.build_parts(to, |_, _, _| element),
            None => self.spirv(Opcode::CompositeConstruct, to, &[element]),
        }
    }
}
