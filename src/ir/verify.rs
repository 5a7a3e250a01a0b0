//! Checks the IR's invariants, so that a broken pass is caught where it broke.

use rustc_hash::FxHashSet;

use super::*;
use crate::lang::Scalar;

type Verdict = Result<(), String>;

struct Verifier<'p> {
    program: &'p Program,
    result: Ty,
    removed: Option<Kind>,
    visible: FxHashSet<Value>,
    joins: Vec<&'p Join>,
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}

impl Program {
    /// Panics with the function's text if it is malformed, or has an instruction that `pass` should have `removed`.
    pub(super) fn verify(&self, function: &Function, pass: &str, removed: Option<Kind>) {
        let mut verifier = Verifier {
            program: self,
            result: function.result,
            removed,
            visible: FxHashSet::default(),
            joins: Vec::new(),
        };
        if let Err(fault) = verifier.block(&function.body, &function.params) {
            panic!("malformed IR after {pass}: {fault}\n{}", self.print(function));
        }
    }

    fn is_well_typed(&self, instruction: &Instruction, operands: &[Ty]) -> bool {
        let Instruction { op, ty, ref args, .. } = *instruction;
        let types = &self.types;
        let is_handle = |ty| matches!(types.get(ty), Shape::Handle(_));
        let is_integer = |ty| matches!(types.get(ty), Shape::Scalar(scalar) if scalar.is_integer());
        let is_address = |ty| matches!(types.get(ty), Shape::Address(_));
        let is_pointer = |ty| matches!(types.get(ty), Shape::Pointer(..));
        match (op, operands) {
            (Op::Variable, []) => is_address(ty),
            (Op::Load | Op::MarkedLoad(_), &[address]) => types.get(address) == Shape::Address(ty),
            (Op::Store | Op::MarkedStore(_), &[address, stored]) => types.get(address) == Shape::Address(stored),
            (Op::Access, &[whole, index]) if is_address(whole) && is_address(ty) && is_integer(index) => {
                self.is_part(types.pointee(whole), args[1], types.pointee(ty))
            }
            (Op::Pointee, &[pointer]) => is_pointer(pointer) && is_address(ty),
            (Op::AddressOf, &[address]) => is_address(address) && is_pointer(ty),
            (Op::Offset, &[pointer, count]) => pointer == ty && is_pointer(ty) && is_integer(count),

            (Op::Handle(resource), &[index]) => self[resource].field.ty == ty && is_integer(index),
            (Op::Contents, &[buffer]) => types.buffer(buffer).is_some() && is_address(ty),
            (Op::Texel, &[image, _, ..]) => types.image(image).is_some() && is_address(ty),
            (Op::Combine, &[image, sampler]) => types.image(image).is_some() && is_handle(sampler) && is_handle(ty),
            (Op::Recast | Op::Counter, &[other]) => is_handle(other) && is_handle(ty),

            (Op::Construct, _) => self.are_parts(ty, operands),
            (Op::Extract, &[whole, index]) => is_integer(index) && self.is_part(whole, args[1], ty),
            (Op::Insert, &[whole, index, part]) => whole == ty && is_integer(index) && self.is_part(ty, args[1], part),
            (Op::Shuffle(_), &[a, b]) => [a, b].iter().all(|&it| types.scalar_of(it) == types.scalar_of(ty)),
            (Op::Binary(op), &[a, b]) => {
                a == b && (types.lanes(a).is_some() || types.cooperative(a).is_some()) && (op.compares() || a == ty)
            }
            (Op::Select, &[test, a, b]) => types.scalar_of(test) == Some(Scalar::Bool) && a == b && a == ty,
            (Op::Math(math), _) => operands.len() == math.operand_count(),
            (Op::Product, &[a, b]) => types.is_native_matrix(a) || types.is_native_matrix(b),
            (Op::Transpose, &[matrix]) => types.is_native_matrix(matrix),
            (Op::Unary(_) | Op::NonUniform | Op::Relaxed | Op::Qualify(_) | Op::Changed | Op::Lent, &[a])
            | (Op::AtVertex, &[a, _]) => a == ty,

            (Op::Call(callee), _) => {
                let params = self[callee].params.iter().map(|&param| self[param].ty);
                self[callee].result == ty && params.eq(operands.iter().copied())
            }
            (Op::Convert | Op::Bitcast | Op::ArrayLength | Op::Assert(_) | Op::StringHash | Op::Abort, [_]) => true,
            (Op::NewObject | Op::WorkgroupSize | Op::Callback(_), [])
            | (Op::DebugValue(_) | Op::Mark(_), [_, ..])
            | (Op::Spirv(_), _) => true,
            _ => false,
        }
    }

    fn is_part(&self, whole: Ty, index: Value, part: Ty) -> bool {
        let position = self.index_of(self.resolve(index));
        match self.types.get(whole) {
            Shape::Struct(_) => {
                position.is_some_and(|at| self.types.fields(whole).get(at as usize).map(|it| it.ty) == Some(part))
            }
            Shape::Vector(..) | Shape::Matrix(..) | Shape::Array(..) | Shape::Cooperative(_) => {
                self.types.part(whole, 0) == part
            }
            _ => false,
        }
    }

    fn are_parts(&self, whole: Ty, parts: &[Ty]) -> bool {
        let types = &self.types;
        if let Shape::Vector(scalar, count) = types.get(whole) {
            let size = |&part: &Ty| types.lanes(part).filter(|&(own, _)| own == scalar).map(|(_, size)| size);
            return parts.iter().map(size).sum::<Option<u32>>() == Some(count);
        }
        types.part_count(whole) == Some(parts.len() as u32)
            && parts.iter().zip(0..).all(|(&part, index)| types.part(whole, index) == part)
    }
}

impl<'p> Verifier<'p> {
    fn type_of(&self, value: Value) -> Result<Ty, String> {
        let value = self.program.resolve(value);
        let is_visible = self.program[value].op.is_module_level() || self.visible.contains(&value);
        require(is_visible, || format!("a `{}` is used outside its scope", self.program.describe(value)))?;
        Ok(self.program[value].ty)
    }

    fn types_of(&self, values: &[Value]) -> Result<Vec<Ty>, String> {
        values.iter().map(|&value| self.type_of(value)).collect()
    }

    fn arguments(&self, values: &[Value], join: &Join) -> Verdict {
        let params = join.params.iter().map(|&param| self.program[param].ty);
        require(params.eq(self.types_of(values)?), || "a jump doesn't match its join".into())
    }

    fn block(&mut self, block: &'p Block, params: &[Value]) -> Verdict {
        let mut defined = params.to_vec();
        self.visible.extend(params);
        for node in &block.nodes {
            let values = match node {
                Node::Instruction(value) => self.instruction(*value).map(|()| std::slice::from_ref(value))?,
                Node::Region(region) => self.region(region).map(|()| &region.merge.params[..])?,
            };
            self.visible.extend(values);
            defined.extend(values);
        }
        self.end(&block.end)?;
        for value in defined {
            self.visible.remove(&value);
        }
        Ok(())
    }

    fn end(&self, end: &End) -> Verdict {
        match end {
            End::Jump(label, values) => {
                let join = self.joins.iter().rfind(|join| join.label == *label);
                self.arguments(values, join.ok_or("a jump is outside its region")?)
            }
            End::Return(value) => {
                let returned = value.map_or(Ok(Ty::VOID), |value| self.type_of(value))?;
                require(returned == self.result, || "the wrong type is returned".into())
            }
            End::Abort(value) => self.instruction(*value),
            End::Unreachable => Ok(()),
        }
    }

    fn region(&mut self, region: &'p Region) -> Verdict {
        let outer = self.joins.len();
        let inputs = self.types_of(region.inputs())?;
        self.joins.extend(region.joins());
        match &region.kind {
            RegionKind::If(_) if inputs != [Ty::BOOL] || region.arms.len() != 2 => {
                return Err("an `if` needs a bool and two arms".into());
            }
            RegionKind::Switch(_, cases) if cases.len() != region.arms.len() => {
                return Err("a switch needs values for each arm".into());
            }
            RegionKind::Loop { header, entry, next, .. } => {
                self.arguments(entry, header)?;
                self.block(&region.arms[0], &header.params)?;
                self.block(&region.arms[1], &[&header.params[..], &next.params].concat())?;
            }
            _ => region.arms.iter().try_for_each(|arm| self.block(arm, &[]))?,
        }
        self.joins.truncate(outer);
        Ok(())
    }

    fn instruction(&self, value: Value) -> Verdict {
        let program = self.program;
        let operands = self.types_of(&program[value].args)?;
        let fault = |what: &str| format!("a `{}` {what}", program.describe(value));
        require(program.is_well_typed(&program[value], &operands), || fault("is ill-typed"))?;
        require(self.removed.is_none_or(|is_removed| !is_removed(program, value)), || fault("is left"))
    }
}
