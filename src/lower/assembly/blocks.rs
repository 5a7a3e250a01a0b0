//! `spirv_asm` blocks. Their types and constants become the IR's own, and each other line an instruction.

use rspirv::grammar::{Instruction as Class, OperandKind};
use rustc_hash::FxHashMap;
use spirv::Op as Opcode;

use super::Piece;
use super::names::{enumerant, need_named, opcode_named};
use crate::diagnostics::Code;
use crate::hir::{AsmInstruction, AsmOperand};
use crate::ir::{Need, Op, Shape, Template, Ty, Value, widened};
use crate::lang::{Constant, Scalar};
use crate::limits;
use crate::lower::Lowerer;
use crate::source::Symbol;

/// What the lines so far have left.
#[derive(Default)]
struct Block {
    /// Values and types.
    named: FxHashMap<Symbol, Piece>,
    result: Option<Value>,
    needs: Vec<Need>,
    /// The ids that some line decorates so.
    non_uniform: Vec<Symbol>,
}

impl<'a> Lowerer<'_, 'a> {
    pub(in crate::lower) fn assembly(&mut self, instructions: &'a [AsmInstruction<'a>], ty: Ty) -> Value {
        let non_uniform = instructions.iter().filter_map(|line| self.made_non_uniform(line)).collect();
        let mut block = Block { non_uniform, ..Block::default() };
        // As in a module, what declares comes first, and what annotates may name anything.
        let mut lines: Vec<_> = instructions.iter().filter(|line| self.made_non_uniform(line).is_none()).collect();
        lines.sort_by_key(|line| match self.hir.text(line.opcode.name) {
            "OpCapability" | "OpExtension" | "OpExecutionMode" => 0,
            name if name.contains("Decorate") || name.ends_with("Name") => 2,
            _ => 1,
        });
        for line in lines {
            if let Err(why) = self.assembly_line(line, &mut block) {
                self.b.span = line.opcode.span;
                return self.fail(Code::Assembly, why, ty);
            }
        }
        if !block.needs.is_empty() {
            let template =
                Template { opcode: Opcode::Nop, operands: Vec::new(), has_result: false, needs: block.needs };
            self.b.instruction(template, Ty::VOID, &[]);
        }
        block.result.unwrap_or_else(|| self.b.undefined(ty))
    }

    fn made_non_uniform(&self, line: &AsmInstruction<'a>) -> Option<Symbol> {
        let &[AsmOperand::Id(id), AsmOperand::Word(word)] = line.operands else { return None };
        let says_so =
            self.hir.text(line.opcode.name) == "OpDecorate" && self.hir.text(word.name).starts_with("NonUniform");
        says_so.then_some(id.name)
    }

    fn assembly_line(&mut self, line: &AsmInstruction<'a>, block: &mut Block) -> Result<(), String> {
        let name = self.hir.text(line.opcode.name);
        let class = opcode_named(if name == "__truncate" { "OpVectorShuffle" } else { name })?;
        if steers(class.opcode) {
            return Err(format!(
                "`Op{}` in a `spirv_asm` block is not supported yet; write the branch in Slang",
                class.opname
            ));
        }
        let (ty, id, operands) = match (class.operands.first().map(|first| first.kind), line.operands) {
            (Some(OperandKind::IdResultType), &[ty, AsmOperand::Id(id), ref rest @ ..])
                if let Piece::Type(ty) = self.piece(ty, block)? =>
            {
                (ty, Some(id.name), rest)
            }
            (Some(OperandKind::IdResultType), _) => {
                return Err("this instruction needs a result and its type, as in `%id : $$float = …`".into());
            }
            (Some(OperandKind::IdResult), &[AsmOperand::Id(id), ref rest @ ..]) => (Ty::VOID, Some(id.name), rest),
            (Some(OperandKind::IdResult), _) => return Err("this instruction needs a result, as in `%id = …`".into()),
            // The entry point is whichever leads here.
            (_, [_, rest @ ..]) if class.opcode == Opcode::ExecutionMode => (Ty::VOID, None, rest),
            (_, operands) => (Ty::VOID, None, operands),
        };
        let pieces = self.pieces(operands, block)?;
        self.b.span = line.opcode.span;
        let mut made = match class.opcode {
            _ if name == "__truncate" => Piece::Value(self.truncated(ty, &pieces)?),
            opcode if opcode.is_type() => Piece::Type(self.declared_type(class, &pieces)?),
            opcode if opcode.is_constant() || opcode == Opcode::Undef => {
                Piece::Value(self.declared_constant(class, ty, &pieces)?)
            }
            _ => Piece::Value(self.performed(class, ty, &pieces, block)?),
        };
        let Some(id) = id else { return Ok(()) };
        if let Piece::Value(value) = &mut made {
            if block.non_uniform.contains(&id) && !self.b.is_address(*value) {
                *value = self.b.emit(Op::NonUniform, ty, &[*value]);
            }
            block.result = block.result.or((self.hir.text(id) == "result").then_some(*value));
        }
        match block.named.insert(id, made) {
            Some(_) => Err(format!("`%{}` is defined twice", self.hir.text(id))),
            None => Ok(()),
        }
    }

    fn performed(
        &mut self,
        class: &Class<'static>,
        ty: Ty,
        pieces: &[Piece],
        block: &mut Block,
    ) -> Result<Value, String> {
        match (class.opcode, pieces) {
            (Opcode::Capability, [Piece::Word(name)]) | (Opcode::Extension, [Piece::Text(name)]) => {
                block.needs.push(need_named(name)?)
            }
            (Opcode::ExecutionMode, [Piece::Word(mode)]) => block
                .needs
                .push(Need::Mode(mode.parse().map_err(|()| format!("SPIR-V has no execution mode `{mode}`"))?)),
            (Opcode::ExecutionMode, _) => {
                return Err("a mode with operands is set by the entry point's attributes".into());
            }
            // Builtins get the decorations that their stage needs in any case.
            (Opcode::Decorate, [Piece::Value(target), Piece::Word(flat)])
                if matches!(self.b[*target].op, Op::Builtin(_)) && flat == "Flat" => {}
            (Opcode::Variable, [Piece::Word(class), initial @ ..]) if class == "Function" => {
                return self.declared_variable(ty, initial);
            }
            (Opcode::Variable, _) => return Err("only a `Function` variable can be declared here".into()),
            (Opcode::String, [Piece::Text(text)]) => return Ok(self.text(text)),
            (Opcode::Load | Opcode::Store | Opcode::CopyObject, _) => {
                return self.assemble(class, ty, pieces, Vec::new());
            }
            _ => return self.assemble(class, ty, pieces, std::mem::take(&mut block.needs)),
        }
        Ok(self.b.undefined(Ty::VOID))
    }

    fn declared_variable(&mut self, ty: Ty, initial: &[Piece]) -> Result<Value, String> {
        let Shape::Address(held) = self.b.types.get(ty) else { return Err("a variable's type is a pointer".into()) };
        match *initial {
            [] => Ok(self.b.variable(held)),
            [Piece::Value(value)] if self.b[value].ty == held => Ok(self.b.temporary(value)),
            _ => Err(format!("this variable needs a `{}` to start with", self.b.types.show(held))),
        }
    }

    fn declared_type(&mut self, class: &Class<'static>, pieces: &[Piece]) -> Result<Ty, String> {
        let types = &mut self.b.program.types;
        let shape = match (class.opcode, pieces) {
            (Opcode::TypeVoid, []) => Shape::Void,
            (Opcode::TypeBool, []) => Shape::Scalar(Scalar::Bool),
            (Opcode::TypeInt, &[Piece::Number(bits @ (8 | 16 | 32 | 64)), Piece::Number(signed @ 0..=1)]) => {
                Shape::Scalar(Scalar::integer(bits, signed == 1))
            }
            (Opcode::TypeFloat, &[Piece::Number(bits)])
                if let Some(scalar) = Scalar::ALL.into_iter().find(|it| it.is_float() && it.bits() == bits) =>
            {
                Shape::Scalar(scalar)
            }
            (Opcode::TypeVector, &[Piece::Type(part), Piece::Number(count @ 2..=4)])
                if let Shape::Scalar(scalar) = types.get(part) =>
            {
                Shape::Vector(scalar, count)
            }
            (Opcode::TypeMatrix, &[Piece::Type(part), Piece::Number(count @ 2..=4)])
                if let Shape::Vector(scalar, size) = types.get(part) =>
            {
                Shape::Matrix(scalar, count, size)
            }
            (Opcode::TypeArray, &[Piece::Type(element), ref length]) => return self.declared_array(element, length),
            (Opcode::TypeStruct, _) => {
                let field = |(index, piece): (usize, &Piece)| match *piece {
                    Piece::Type(ty) => Ok(crate::ir::Field::plain(format!("_{index}"), ty)),
                    _ => Err("a struct's members are types"),
                };
                return Ok(types.add_struct("", pieces.iter().enumerate().map(field).collect::<Result<_, _>>()?));
            }
            // Its storage class follows from where the address starts.
            (Opcode::TypePointer, &[Piece::Word(_), Piece::Type(pointee)]) => Shape::Address(pointee),
            _ => return Err(format!("`Op{}` can't declare such a type here; name Slang's with `$$`", class.opname)),
        };
        Ok(types.intern(shape))
    }

    fn declared_array(&mut self, element: Ty, length: &Piece) -> Result<Ty, String> {
        let count = match *length {
            Piece::Number(count) => Some(count),
            Piece::Value(value) => self.b.index_of(value),
            _ => None,
        };
        let count = count.filter(|&count| (1..=limits::ARRAY_LENGTH).contains(&count.into()));
        Ok(self.b.types.array(element, count.ok_or("an array's length must be a positive constant")?))
    }

    fn declared_constant(&mut self, class: &Class<'static>, ty: Ty, pieces: &[Piece]) -> Result<Value, String> {
        let scalar = if let Shape::Scalar(scalar) = self.b.types.get(ty) { Some(scalar) } else { None };
        let made = match (class.opcode, pieces) {
            (Opcode::Undef, []) => Some(self.b.undefined(ty)),
            (Opcode::ConstantNull, []) => Some(self.b.zero(ty)),
            (Opcode::ConstantTrue | Opcode::ConstantFalse, []) if ty == Ty::BOOL => {
                Some(self.b.boolean(class.opcode == Opcode::ConstantTrue))
            }
            (Opcode::Constant, _) => scalar.filter(|&it| it != Scalar::Bool).and_then(|it| self.literal(it, pieces)),
            (Opcode::ConstantComposite, _) => self.composite(ty, pieces),
            (Opcode::ConstantTrue | Opcode::ConstantFalse | Opcode::ConstantNull | Opcode::Undef, _) => None,
            _ => return Err(format!("`Op{}` can't be here; declare it in Slang, and name it with `$`", class.opname)),
        };
        made.ok_or_else(|| format!("these operands don't make a constant `{}`", self.b.types.show(ty)))
    }

    /// Whole numbers are the constant's words, from the lowest.
    fn literal(&mut self, scalar: Scalar, pieces: &[Piece]) -> Option<Value> {
        let bits = match *pieces {
            [Piece::Value(value)] if self.b.constant_of(value).is_some() => {
                return Some(self.b.convert(value, Ty::scalar(scalar)));
            }
            [Piece::Number(word)] => word.into(),
            [Piece::Word(ref name)] => enumerant(OperandKind::LiteralInteger, name)?.number.into(),
            [Piece::Number(low), Piece::Number(high)] if scalar.bits() == 64 => i64::from(high) << 32 | i64::from(low),
            _ => return None,
        };
        let unsigned = self.b.constant(Constant::from_integer(Scalar::integer(scalar.bits(), false), bits));
        Some(self.b.emit(Op::Bitcast, Ty::scalar(scalar), &[unsigned]))
    }

    fn composite(&mut self, ty: Ty, pieces: &[Piece]) -> Option<Value> {
        if self.b.types.part_count(ty)? as usize != pieces.len() {
            return None;
        }
        let part = |(piece, index): (&Piece, u32)| match *piece {
            Piece::Value(value) if self.b[value].ty == self.b.types.part(ty, index) => Some(value),
            _ => None,
        };
        let parts: Vec<_> = pieces.iter().zip(0..).map(part).collect::<Option<_>>()?;
        Some(self.b.construct(ty, &parts))
    }

    /// `__truncate $$T result TYPE %vector`: as many of its components as a `T` has.
    fn truncated(&mut self, ty: Ty, pieces: &[Piece]) -> Result<Value, String> {
        if let [Piece::Type(_), Piece::Value(whole)] = *pieces
            && let Some(((_, have), (_, want))) = self.b.types.lanes(self.b[whole].ty).zip(self.b.types.lanes(ty))
            && want <= have
        {
            let kept = self.b.swizzle(whole, &[0, 1, 2, 3][..want as usize]);
            return Ok(self.b.convert(kept, ty));
        }
        Err("`__truncate` takes a type and a vector that is at least as long as its result".into())
    }

    fn pieces(&mut self, operands: &[AsmOperand<'a>], block: &Block) -> Result<Vec<Piece>, String> {
        let mut pieces = Vec::new();
        let mut rest = operands.iter();
        while let Some(&operand) = rest.next() {
            let AsmOperand::Or = operand else {
                pieces.push(self.piece(operand, block)?);
                continue;
            };
            let right = rest.next().map(|&next| self.piece(next, block)).transpose()?;
            let [Some(left), Some(right)] = [pieces.pop(), right].map(|piece| piece?.spelling()) else {
                return Err("`|` joins two enumerants or numbers".into());
            };
            pieces.push(Piece::Word(format!("{left}|{right}")));
        }
        Ok(pieces)
    }

    fn piece(&mut self, operand: AsmOperand<'a>, block: &Block) -> Result<Piece, String> {
        Ok(match operand {
            AsmOperand::Word(word) => Piece::Word(self.hir.text(word.name).into()),
            AsmOperand::Or => return Err("`|` joins two enumerants or numbers".into()),
            AsmOperand::Number(number) => Piece::Number(number),
            AsmOperand::String(text) => Piece::Text(text.into()),
            AsmOperand::Id(id) => {
                let missing = || format!("`%{}` is not defined before this", self.hir.text(id.name));
                block.named.get(&id.name).cloned().ok_or_else(missing)?
            }
            AsmOperand::Value(value) => Piece::Value(self.value(value)),
            AsmOperand::Address(place) => {
                let place = self.place(place);
                Piece::Value(self.address(&place, true).ok_or("this has no address")?)
            }
            AsmOperand::Type(ty) => Piece::Type(self.ty(ty)),
            AsmOperand::SampledType(texel) => {
                let texel = self.ty(texel);
                let scalar = self.b.types.scalar_of(texel).ok_or("`__sampledType` takes a scalar or a vector")?;
                Piece::Type(self.b.types.vector(widened(scalar), 4))
            }
            AsmOperand::Variable(kind, name, ty) => {
                let name = self.hir.text(name.name);
                let op = match self.hir.text(kind.name) {
                    "builtin" => name.parse().map(Op::Builtin),
                    "variable" => name.parse().map(Op::StageVariable),
                    _ => Err(()),
                };
                let (op, ty) = (op.map_err(|()| format!("SPIR-V has no builtin `{name}`"))?, self.ty(ty));
                let address = self.b.types.address(ty);
                Piece::Value(self.b.emit(op, address, &[]))
            }
        })
    }
}

/// Whether it makes or joins blocks, which the IR keeps in its own structure.
fn steers(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, Label | Phi | Branch | BranchConditional | Switch | LoopMerge | SelectionMerge)
        || matches!(opcode, Return | ReturnValue | Unreachable | Function | FunctionParameter | FunctionEnd)
}
