//! Instructions spelled out by an attribute or a `spirv_asm` block. SPIR-V's grammar says how to read each word.

mod blocks;
mod names;

use rspirv::grammar::{self, OperandKind, OperandQuantifier};
use spirv::Op as Opcode;

use super::Lowerer;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{DeclRef, Intrinsic};
use crate::ir::{Need, Op, Operand, Shape, Template, Ty, Value};
use crate::lang::words::Attr;
use crate::lang::{BinaryOp, Flags, Math, Operation, Scalar, UnaryOp};
use crate::layout::{Place, check_place};
use names::{enumerant, extended, need_named, opcode_named};

#[derive(Clone)]
enum Piece {
    /// Enumerants, perhaps joined by `|`.
    Word(String),
    Number(u32),
    /// A number that is no id, whatever the grammar expects.
    Literal(u32),
    Text(String),
    Value(Value),
    Type(Ty),
    /// The memory operands for an address, and the scope of its coherence.
    Access(Value, Value),
}

impl Piece {
    fn spelling(self) -> Option<String> {
        match self {
            Piece::Word(word) => Some(word),
            Piece::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn intrinsic(&mut self, function: DeclRef<'a>, args: &[Value], ty: Ty) -> Value {
        match self.hir[function.decl].intrinsic {
            Some(Intrinsic::Function(builtin)) => return self.builtin(builtin, function.args, args, ty),
            Some(Intrinsic::Math(math)) => return self.math(math, ty, args),
            _ => {}
        }
        let text = |attribute| self.hir.attribute_text(function.decl, attribute);
        let outcome = match (text(Attr::Glsl), text(Attr::Spirv)) {
            (Some(spelling), _) => self.spelled(spelling, true, args, ty),
            (_, Some(spelling)) => self.spelled(spelling, false, args, ty),
            _ => self.users_intrinsic(function, args, ty),
        };
        outcome.unwrap_or_else(|why| self.fail(Code::Assembly, why, ty))
    }

    /// `[[vk::spirv_instruction(…)]]`, and the operators that `__intrinsic_op` can name.
    fn users_intrinsic(&mut self, function: DeclRef<'a>, args: &[Value], ty: Ty) -> Result<Value, String> {
        let mut pieces: Vec<_> = args.iter().map(|&arg| Piece::Value(arg)).collect();
        if let Some(instruction) = self.hir.attribute(function.decl, Attr::SpirvInstruction) {
            self.heed_needs(function.decl);
            for (piece, param) in pieces.iter_mut().zip(self.hir.signature(function.decl).params) {
                if let (Piece::Value(value), true) = (&piece, param.flags.contains(Flags::CONSTEXPR)) {
                    *piece = Piece::Literal(
                        self.b.constant_of(*value).ok_or("this operand must be a constant")?.bits() as u32,
                    );
                }
            }
            let number = instruction.term(0).and_then(|term| self.hir.types.as_integer(term));
            let number = number.and_then(|it| u32::try_from(it).ok()).ok_or("expected an instruction's number")?;
            if let Some(set) = instruction.text(1) {
                pieces.splice(0..0, [Piece::Word(set.into()), Piece::Number(number)]);
                return self.assemble(opcode_named("OpExtInst")?, ty, &pieces, Vec::new());
            }
            return self.assemble(
                grammar::INSTRUCTION_TABLE
                    .lookup_opcode(number)
                    .ok_or(format!("SPIR-V has no instruction {number}"))?,
                ty,
                &pieces,
                Vec::new(),
            );
        }
        let name = self.hir.attribute(function.decl, Attr::IntrinsicOperator).and_then(|it| it.words().next());
        let name = name.map_or("", |name| self.hir.text(name));
        use BinaryOp::*;
        let known = [
            ("cmpGT", Gt),
            ("cmpLT", Lt),
            ("cmpGE", Ge),
            ("cmpLE", Le),
            ("cmpEQ", Eq),
            ("cmpNE", Ne),
            ("add", Add),
            ("sub", Sub),
            ("mul", Mul),
            ("div", Div),
            ("irem", Rem),
        ];
        match (known.iter().find(|row| row.0 == name), args) {
            (Some(&(_, op)), &[a, b])
                if self.b[a].ty == self.b[b].ty
                    && self.b.types.scalar_of(self.b[a].ty).is_some()
                    && self.b.types.scalar_of(ty).is_some() =>
            {
                let result = self.b.binary(op, a, b);
                Ok(self.b.convert(result, ty))
            }
            (_, &[a])
                if name == "neg"
                    && self.b[a].ty == ty
                    && self.b.types.scalar_of(ty).is_some_and(|it| it != Scalar::Bool) =>
            {
                Ok(self.b.unary(UnaryOp::Negate, a))
            }
            _ => Ok(self.refuse(Report::unsupported(self.blame(), format!("`__intrinsic_op({name})`")), ty)),
        }
    }

    fn spelled(&mut self, spelling: &str, is_glsl: bool, args: &[Value], ty: Ty) -> Result<Value, String> {
        let mut words = spelling.split_ascii_whitespace();
        let first = args.first().map(|&first| {
            if self.b.is_address(first) { self.b.types.pointee(self.b[first].ty) } else { self.b[first].ty }
        });
        let variant = match first.and_then(|first| self.b.types.scalar_of(first)) {
            Some(Scalar::Bool) => 3,
            Some(scalar) if scalar.is_integer() => 2 - usize::from(scalar.is_signed()),
            _ => 0,
        };
        let name = words.next().and_then(|names| names.split('|').take(variant + 1).last()).unwrap_or_default();
        let (class, words) = (opcode_named(if is_glsl { "OpExtInst" } else { name })?, words.collect::<Vec<_>>());
        let instruction = |this: &mut Self, ty, args: &[Value]| {
            let (mut pieces, mut needs) = (
                if is_glsl { vec![Piece::Word("glsl450".into()), Piece::Word(name.into())] } else { Vec::new() },
                Vec::new(),
            );
            let argument = |word: &str| args.get(word.strip_prefix('$')?.parse::<usize>().ok()?).copied();
            for word in &words {
                match (argument(word), word.split_once(':')) {
                    (Some(arg), _) => pieces.push(Piece::Value(arg)),
                    (_, Some((address, scope)))
                        if let Some((address, scope)) = argument(address).zip(argument(scope)) =>
                    {
                        pieces.push(Piece::Access(address, scope))
                    }
                    (_, Some(("mode", mode))) => needs
                        .push(Need::Mode(mode.parse().map_err(|()| format!("SPIR-V has no execution mode `{mode}`"))?)),
                    (_, Some((_, need))) => needs.push(need_named(need)?),
                    _ => pieces.push(word.parse().map_or(Piece::Word((*word).into()), Piece::Number)),
                }
            }
            if !spelling.contains('$') {
                pieces.extend(args.iter().map(|&arg| Piece::Value(arg)));
            }
            this.assemble(class, ty, &pieces, needs)
        };
        let by_rows = class.opcode != Opcode::OuterProduct
            && args.iter().any(|&arg| matches!(self.b.types.get(self.b[arg].ty), Shape::Matrix(..)));
        let Some(count) =
            self.b.types.part_count(ty).filter(|_| by_rows && matches!(self.b.types.get(ty), Shape::Matrix(..)))
        else {
            return instruction(self, ty, args);
        };
        let mut rows = Vec::new();
        for index in 0..count {
            let row = |&arg: &Value| {
                if matches!(self.b.types.get(self.b[arg].ty), Shape::Matrix(..)) {
                    self.b.extract_at(arg, index)
                } else {
                    arg
                }
            };
            let (args, row) = (args.iter().map(row).collect::<Vec<_>>(), self.b.types.part(ty, index));
            rows.push(instruction(self, row, &args)?);
        }
        Ok(self.b.construct(ty, &rows))
    }

    fn assemble(
        &mut self,
        class: &grammar::Instruction<'static>,
        ty: Ty,
        pieces: &[Piece],
        needs: Vec<Need>,
    ) -> Result<Value, String> {
        let pointee = |value: Value| self.b.is_address(value).then(|| self.b.types.pointee(self.b[value].ty));
        match (class.opcode, pieces) {
            (Opcode::Load, &[Piece::Value(address)]) if pointee(address) == Some(ty) => {
                return Ok(self.b.load(address));
            }
            (Opcode::Store, &[Piece::Value(address), Piece::Value(value)])
                if pointee(address) == Some(self.b[value].ty) =>
            {
                return Ok(self.b.emit(Op::Store, ty, &[address, value]));
            }
            (Opcode::CopyObject | Opcode::Bitcast, &[Piece::Value(value)]) if self.b[value].ty == ty => {
                return Ok(value);
            }
            (Opcode::Bitcast, &[Piece::Value(value)])
                if self.b.types.lanes(ty).is_some() && self.b.types.lanes(self.b[value].ty).is_some() =>
            {
                return Ok(self.reinterpret(value, ty, true));
            }
            _ => {}
        }
        let expected: Vec<_> = class
            .operands
            .iter()
            .filter(|it| !matches!(it.kind, OperandKind::IdResult | OperandKind::IdResultType))
            .collect();
        if pieces.len() < expected.iter().filter(|it| it.quantifier == OperandQuantifier::One).count() {
            return Err(format!("`Op{}` needs more operands", class.opname));
        }
        let mut template = Template {
            opcode: class.opcode,
            operands: Vec::new(),
            has_result: expected.len() < class.operands.len(),
            needs,
        };
        let mut args = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            let repeated = expected.last().filter(|last| last.quantifier == OperandQuantifier::ZeroOrMore);
            let kind = expected.get(index).or(repeated).map_or_else(|| further_operand(class, pieces), |it| it.kind);
            let is_id = matches!(kind, OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics);
            let mut argument = |value| {
                args.push(value);
                Operand::Argument(args.len() - 1)
            };
            let operand = match *piece {
                Piece::Value(value) if is_id => argument(value),
                Piece::Value(value) => {
                    Operand::Literal(self.b.index_of(value).ok_or("this operand must be a constant")?)
                }
                Piece::Type(ty) => Operand::Type(ty),
                Piece::Access(address, scope) => {
                    args.extend([address, scope]);
                    Operand::Access { address: args.len() - 2, scope: args.len() - 1 }
                }
                Piece::Text(ref text) => Operand::Text(text.clone()),
                Piece::Word(ref word) if class.opcode == Opcode::ExtInst && index < 2 => {
                    extended(word, template.operands.first(), &mut template.needs)?
                }
                Piece::Number(number) if is_id => argument(self.b.uint(number)),
                Piece::Number(number) | Piece::Literal(number) => Operand::Literal(number),
                Piece::Word(ref word) => {
                    let named = enumerant(kind, word)
                        .ok_or_else(|| format!("`{word}` is not an operand that `Op{}` takes here", class.opname))?;
                    template.needs.extend(named.needs.into_iter().map(Need::OneOf));
                    if is_id { argument(self.b.uint(named.number)) } else { Operand::Literal(named.number) }
                }
            };
            template.operands.push(operand);
        }
        if template.is_wave()
            && template.has_result
            && let Err(report) = check_place(
                &self.b.types,
                &self.layouts,
                ("value", self.b.span.or(self.frame.site)),
                ty,
                Place::WaveOperation,
                None,
            )
        {
            return Ok(self.refuse(*report, ty));
        }
        Ok(self.at_any_width(template, ty, &args))
    }

    /// Vulkan has transcendental functions only up to 32 bits.
    fn math(&mut self, math: Math, ty: Ty, args: &[Value]) -> Value {
        if math.takes_doubles() || self.b.types.scalar_of(ty) != Some(Scalar::F64) {
            return self.b.math(math, ty, args);
        }
        if let Some(known) = self.b.evaluate(Operation::Math(math), ty, args) {
            return known;
        }
        let is_long = !matches!(math, Math::Radians | Math::Degrees);
        self.for_each_double(&format!("__double{}", math.name()), is_long, ty, args)
    }

    /// Vulkan has derivatives only of floats.
    fn at_any_width(&mut self, template: Template, ty: Ty, args: &[Value]) -> Value {
        let is_derivative = template.takes_derivatives() && !template.is_image_read();
        let is_lanewise = self.b.types.lanes(ty).is_some() && args.iter().all(|&arg| self.b[arg].ty == ty);
        match self.b.types.scalar_of(ty).filter(|_| is_lanewise) {
            Some(scalar) if let Some(math) = template.math(scalar).filter(|it| it.is_lanewise()) => {
                self.math(math, ty, args)
            }
            Some(Scalar::F64) if is_derivative => {
                self.for_each_double(&format!("__double{:?}", template.opcode), false, ty, args)
            }
            Some(Scalar::F16) if is_derivative => {
                let float = self.b.types.with_scalar(ty, Scalar::F32);
                let args: Vec<_> = args.iter().map(|&arg| self.b.convert(arg, float)).collect();
                let result = self.b.instruction(template, float, &args);
                self.b.convert(result, ty)
            }
            _ => self.b.instruction(template, ty, args),
        }
    }

    /// Calls a function of `stdlib/double/` on each component.
    fn for_each_double(&mut self, name: &str, is_routine: bool, ty: Ty, args: &[Value]) -> Value {
        let found = self.hir.library_decls(name).next().map(DeclRef::plain);
        let Some(function) = found.filter(|it| self.hir.signature(it.decl).params.len() == args.len()) else {
            return self.fail(Code::Assembly, "this instruction can't take these operands", ty);
        };
        let mut results = Vec::new();
        let mut operands = vec![Vec::new(); args.len()];
        args.iter().zip(&mut operands).for_each(|(&arg, scalars)| self.b.scalars(arg, scalars));
        for index in 0..operands[0].len() {
            let lanes: Vec<_> = operands.iter().map(|scalars| scalars[index]).collect();
            let result = self.invoke(function, &lanes);
            if is_routine && let Op::Call(callee) = self.b[result].op {
                self.b.functions[callee.index()].inline = Some(false);
                self.b.routines.insert(callee);
            }
            results.push(result);
        }
        self.b.compose(ty, &results)
    }
}

/// What follows the operands that the grammar lists: those of a decoration, or of a mask's bits.
fn further_operand(class: &grammar::Instruction<'static>, pieces: &[Piece]) -> OperandKind {
    let names = |name: &str| pieces.iter().any(|piece| matches!(piece, Piece::Word(word) if word == name));
    match class.opcode {
        Opcode::Decorate | Opcode::MemberDecorate if names("BuiltIn") => OperandKind::BuiltIn,
        Opcode::Decorate if names("FPRoundingMode") => OperandKind::FPRoundingMode,
        Opcode::Decorate if names("FPFastMathMode") => OperandKind::FPFastMathMode,
        Opcode::Decorate | Opcode::MemberDecorate => OperandKind::LiteralInteger,
        _ => OperandKind::IdRef,
    }
}
