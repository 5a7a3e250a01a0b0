//! Types as a user would write them.

use super::{BuiltinType, Constraint, DeclRef, Known, Program, Type, TypeId};
use crate::lang::{PackOp, Relation};

impl<'a> Program<'a> {
    /// The type as a user would write it.
    pub fn show(&self, ty: TypeId) -> String {
        let show = |part| self.show(part);
        let small = |count| self.types.as_integer(count).is_some_and(|count| (1..=4).contains(&count));
        match self.types.get(ty) {
            _ if self.types.depth(ty) > 12 => "…".into(),
            Type::Scalar(scalar) => scalar.name().into(),
            Type::Error => "?".into(),
            Type::Void => "void".into(),
            Type::Unlinked => "the program".into(),
            Type::Qualified(inner, _) => show(inner),
            Type::String => "string".into(),
            Type::NullPointer => "nullptr".into(),
            Type::List => "{…}".into(),
            Type::Vector(element, count) if element.as_scalar().is_some() && small(count) => {
                show(element) + &show(count)
            }
            Type::Vector(element, count) => format!("vector<{}, {}>", show(element), show(count)),
            Type::Matrix(element, rows, columns) if element.as_scalar().is_some() && small(rows) && small(columns) => {
                format!("{}{}x{}", show(element), show(rows), show(columns))
            }
            Type::Matrix(element, rows, columns) => {
                format!("matrix<{}, {}, {}>", show(element), show(rows), show(columns))
            }
            Type::Array(element, length) => format!("{}[{}]", show(element), length.map(show).unwrap_or_default()),
            Type::Named(target) => self.show_named(ty, target),
            Type::Both(a, b) => format!("{} & {}", show(a), show(b)),
            Type::Param(decl) => self.name_of(decl).into(),
            Type::Pending(target) => match target.args.last().filter(|&&owner| owner != TypeId::UNLINKED) {
                Some(&owner) => format!("{}.{}", show(owner), self.name_of(target.decl)),
                None => self.name_of(target.decl).into(),
            },
            Type::Pack(items) => self.show_list(items.iter().copied()),
            Type::OfPack(op @ (PackOp::Each | PackOp::Expand), operands) => {
                format!("{} {}", op.spelling(), show(operands[0]))
            }
            Type::OfPack(op, operands) => format!("{}({})", op.spelling(), self.show_list(operands.iter().copied())),
            Type::Integer(value) => value.to_string(),
            Type::Operation(op, a, b, _) => format!("({} {} {})", show(a), op.spelling(), show(b)),
            Type::Measure { alignment, of } => {
                format!("{}({})", if alignment { "alignof" } else { "sizeof" }, show(of))
            }
        }
    }

    fn show_named(&self, ty: TypeId, target: DeclRef<'a>) -> String {
        if let Some(&[pointee, access, space, _]) = self.library_args(ty, Known::Ptr) {
            let access = match self.types.as_integer(access) {
                Some(1) => "read-only ",
                Some(2) => "immutable ",
                _ => "",
            };
            let space =
                if self.types.as_integer(space) == Some(crate::lang::GROUP_SHARED_SPACE) { "groupshared " } else { "" };
            return format!("{access}{space}{}*", self.show(pointee));
        }
        if let Some(&[texel, shape, arrayed, multisampled, _, access, _, combined, _]) =
            self.library_args(ty, Known::Texture)
        {
            let word = |flag, word| if self.types.as_integer(flag) == Some(0) { "" } else { word };
            let shape = self.show(shape).replace("__Shape", "");
            let kind = if shape == "Buffer" {
                ""
            } else {
                ["Sampler", "Texture"][usize::from(word(combined, "x").is_empty())]
            };
            return format!(
                "{}{kind}{shape}{}{}<{}>",
                word(access, "RW"),
                word(multisampled, "MS"),
                word(arrayed, "Array"),
                self.show(texel)
            );
        }
        if let (Some(BuiltinType::CoopMat), &[element, scope, rows, columns, role]) =
            (self.builtin_type_of(target.decl), target.args)
        {
            let scope =
                self.show_case(scope, &["CrossDevice", "Device", "Workgroup", "Subgroup", "Invocation", "QueueFamily"]);
            let role = self.show_case(role, &["MatrixA", "MatrixB", "MatrixAccumulator"]);
            return format!("CoopMat<{}, {scope}, {}, {role}>", self.show(element), self.show_list([rows, columns]));
        }
        let name = self.name_of(target.decl);

        let own = target.args.get(self[target.decl].outer_generics..).unwrap_or_default();
        let shown: Vec<_> = own
            .iter()
            .map(|&arg| self.show(arg))
            .filter(|arg| !arg.is_empty() && arg != Known::DefaultLayout.name())
            .collect();
        if shown.is_empty() { name.into() } else { format!("{name}<{}>", shown.join(", ")) }
    }

    /// A generic argument that is a case of an enum, which is only a number by now.
    fn show_case(&self, term: TypeId, cases: &[&str]) -> String {
        let case = self.types.as_integer(term).and_then(|number| cases.get(usize::try_from(number).ok()?));
        case.map_or_else(|| self.show(term), |&case| case.into())
    }

    pub fn describe_constraint(&self, constraint: Constraint) -> String {
        let (subject, bound) = (self.show(constraint.subject), self.show(constraint.bound));
        match constraint.relation {
            Relation::NonEmpty if subject.is_empty() => "the pack is empty".into(),
            Relation::NonEmpty => format!("the pack `{subject}` may be empty"),
            Relation::Equals => format!("`{subject}` is not `{bound}`"),
            Relation::ConvertsFrom { .. } => format!("`{bound}` doesn't convert to `{subject}`"),
            _ => format!("`{subject}` doesn't conform to `{bound}`"),
        }
    }

    pub fn show_list(&self, types: impl IntoIterator<Item = TypeId>) -> String {
        types.into_iter().map(|ty| self.show(ty)).collect::<Vec<_>>().join(", ")
    }
}
