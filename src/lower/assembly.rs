//! Instructions spelled out by an attribute or a `spirv_asm` block. SPIR-V's grammar says how to read each word.

use rspirv::dr::Operand as Typed;
use rspirv::grammar::{self, OperandKind, OperandQuantifier};
use rustc_hash::FxHashMap;
use spirv::{Capability, Op as Opcode};

use super::Lowerer;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{AsmInstruction, AsmOperand, DeclRef, Intrinsic};
use crate::ir::{Need, Op, Operand, Shape, Template, Ty, Value};
use crate::lang::words::Attr;
use crate::lang::{BinaryOp, Math, Operation, Scalar};
use crate::layout::{Place, check_place};

#[derive(Clone)]
enum Piece {
    /// Enumerants, perhaps joined by `|`.
    Word(String),
    Number(u32),
    Text(String),
    Value(Value),
    Type(Ty),
}

fn opcode_named(name: &str) -> Result<&'static grammar::Instruction<'static>, String> {
    let plain = name.strip_prefix("Op").unwrap_or(name);
    let stem =
        |name: &'static str| ["KHR", "EXT", "NV"].iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
    let renamed = |known: &&grammar::Instruction<'static>| {
        plain.strip_prefix(stem(known.opname)).is_some_and(|rest| ["KHR", "EXT", "NV"].contains(&rest))
    };
    let all = || grammar::INSTRUCTION_TABLE.iter();
    all()
        .find(|known| known.opname == plain)
        .or_else(|| all().find(renamed))
        .ok_or_else(|| format!("SPIR-V has no instruction `{name}`"))
}

fn mask<F: bitflags::Flags<Bits = u32>>(words: &str) -> Option<F> {
    let bit = |word: &str| {
        F::FLAGS
            .iter()
            .find(|flag| flag.name().replace('_', "").eq_ignore_ascii_case(word))
            .map(|flag| flag.value().bits())
    };
    words
        .split('|')
        .try_fold(0, |bits, word| Some(bits | bit(word).or(matches!(word, "None" | "Relaxed").then_some(0))?))
        .map(F::from_bits_retain)
}

/// The enumerant's number, and the enumerant itself if it may need a capability.
fn enumerant(kind: OperandKind, word: &str) -> Option<(u32, Option<Typed>)> {
    macro_rules! named {
        ($kind:ident) => {
            word.parse::<spirv::$kind>().ok().map(|it| (it as u32, Some(Typed::$kind(it))))
        };
    }
    match kind {
        OperandKind::ImageOperands => {
            mask(word).map(|it: spirv::ImageOperands| (it.bits(), Some(Typed::ImageOperands(it))))
        }
        OperandKind::MemoryAccess => {
            mask(word).map(|it: spirv::MemoryAccess| (it.bits(), Some(Typed::MemoryAccess(it))))
        }
        OperandKind::IdMemorySemantics => mask(word).map(|it: spirv::MemorySemantics| (it.bits(), None)),
        OperandKind::GroupOperation => named!(GroupOperation),
        OperandKind::PackedVectorFormat => named!(PackedVectorFormat),
        _ => named!(Scope).or_else(|| named!(RayQueryIntersection)),
    }
}

fn need_named(name: &str) -> Result<Need, String> {
    if name.starts_with("SPV_") {
        Ok(Need::Extension(name.into()))
    } else {
        name.parse().map(Need::Capability).map_err(|()| format!("SPIR-V has no capability `{name}`"))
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
            for word in &words {
                match (
                    word.strip_prefix('$').and_then(|index| args.get(index.parse::<usize>().ok()?)),
                    word.split_once(':'),
                ) {
                    (Some(&arg), _) => pieces.push(Piece::Value(arg)),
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

    pub(super) fn assembly(&mut self, instructions: &'a [AsmInstruction<'a>], ty: Ty) -> Value {
        let (mut named, mut needs) = (FxHashMap::default(), Vec::new());
        let is_declaration = |it: &&AsmInstruction<'a>| {
            matches!(self.hir.text(it.opcode.name), "OpCapability" | "OpExtension" | "OpExecutionMode")
        };
        let (declarations, code): (Vec<_>, Vec<_>) = instructions.iter().partition(is_declaration);
        for instruction in declarations.iter().chain(&code) {
            if let Err(why) = self.assembly_line(instruction, &mut named, &mut needs) {
                self.b.span = instruction.opcode.span;
                return self.fail(Code::Assembly, why, ty);
            }
        }
        if !needs.is_empty() {
            self.b.instruction(
                Template { opcode: Opcode::Nop, operands: Vec::new(), has_result: false, needs },
                Ty::VOID,
                &[],
            );
        }
        named.get("result").copied().unwrap_or_else(|| self.b.undefined(ty))
    }

    fn assembly_line(
        &mut self,
        line: &AsmInstruction<'a>,
        named: &mut FxHashMap<String, Value>,
        needs: &mut Vec<Need>,
    ) -> Result<(), String> {
        let class = opcode_named(self.hir.text(line.opcode.name))?;
        let (ty, result, operands) = match (class.operands.first().map(|first| first.kind), line.operands) {
            (Some(OperandKind::IdResultType), &[AsmOperand::Type(ty), AsmOperand::Id(id), ref rest @ ..]) => {
                (self.ty(ty), Some(id), rest)
            }
            (Some(OperandKind::IdResultType), _) => {
                return Err("this instruction needs a result and its type, as in `%id : $$float = …`".into());
            }
            (Some(OperandKind::IdResult), _) => {
                return Err(format!("`Op{}` in a `spirv_asm` block is not supported yet", class.opname));
            }
            (_, operands) => (Ty::VOID, None, operands),
        };
        let (mut pieces, mut joining) = (Vec::new(), false);
        for &operand in operands {
            match (operand, pieces.last_mut()) {
                (AsmOperand::Or, _) => joining = true,
                (AsmOperand::Word(word), Some(Piece::Word(earlier))) if std::mem::take(&mut joining) => {
                    *earlier += &format!("|{}", self.hir.text(word.name))
                }
                (AsmOperand::Id(_), _) if class.opcode == Opcode::ExecutionMode => {}
                _ => pieces.push(self.piece(operand, named)?),
            }
        }
        self.b.span = line.opcode.span;
        match (class.opcode, &pieces[..]) {
            (Opcode::Capability, [Piece::Word(name)]) | (Opcode::Extension, [Piece::Text(name)]) => {
                needs.push(need_named(name)?)
            }
            (Opcode::ExecutionMode, [.., Piece::Word(mode)]) => {
                needs.push(Need::Mode(mode.parse().map_err(|()| format!("SPIR-V has no execution mode `{mode}`"))?))
            }
            // Builtins get the decorations that their stage needs in any case.
            (Opcode::Decorate, [Piece::Value(target), Piece::Word(flat)])
                if matches!(self.b[*target].op, Op::Builtin(_)) && flat == "Flat" => {}
            (opcode, _)
                if opcode.is_annotation()
                    || opcode.is_constant()
                    || matches!(
                        opcode,
                        Opcode::Variable
                            | Opcode::Phi
                            | Opcode::Branch
                            | Opcode::BranchConditional
                            | Opcode::Return
                            | Opcode::ReturnValue
                    ) =>
            {
                return Err(format!("`Op{}` in a `spirv_asm` block is not supported yet", class.opname));
            }
            _ => {
                let is_memory = matches!(class.opcode, Opcode::Load | Opcode::Store | Opcode::CopyObject);
                let value =
                    self.assemble(class, ty, &pieces, if is_memory { Vec::new() } else { std::mem::take(needs) })?;
                named.extend(result.map(|id| (self.hir.text(id.name).to_owned(), value)));
            }
        }
        Ok(())
    }

    fn piece(&mut self, operand: AsmOperand<'a>, named: &FxHashMap<String, Value>) -> Result<Piece, String> {
        Ok(match operand {
            AsmOperand::Word(word) => Piece::Word(self.hir.text(word.name).into()),
            AsmOperand::Or => return Err("`|` joins two enumerants".into()),
            AsmOperand::Number(number) => Piece::Number(number),
            AsmOperand::String(text) => Piece::Text(text.into()),
            AsmOperand::Id(id) => Piece::Value(
                *named
                    .get(self.hir.text(id.name))
                    .ok_or_else(|| format!("`%{}` is not defined before this", self.hir.text(id.name)))?,
            ),
            AsmOperand::Value(value) => Piece::Value(self.value(value)),
            AsmOperand::Address(place) => {
                let place = self.place(place);
                Piece::Value(self.address(&place, true).ok_or("this has no address")?)
            }
            AsmOperand::Type(ty) => Piece::Type(self.ty(ty)),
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
            let kind = expected.get(index).or(repeated).map_or(OperandKind::IdRef, |it| it.kind);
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
                Piece::Text(ref text) => Operand::Text(text.clone()),
                Piece::Word(ref word) if class.opcode == Opcode::ExtInst && index < 2 => {
                    extended(word, template.operands.first(), &mut template.needs)?
                }
                Piece::Number(number) if is_id => argument(self.b.uint(number)),
                Piece::Number(number) => Operand::Literal(number),
                Piece::Word(ref word) => {
                    let (number, _) = enumerant(kind, word)
                        .ok_or_else(|| format!("`{word}` is not an operand that `Op{}` takes here", class.opname))?;
                    // Each bit of a mask has its own needs.
                    let needs =
                        word.split('|').filter_map(|bit| Some(enumerant(kind, bit)?.1?.required_capabilities()));
                    template.needs.extend(needs.filter(|it| !it.is_empty()).map(Need::OneOf));
                    if is_id { argument(self.b.uint(number)) } else { Operand::Literal(number) }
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

/// The set of an `OpExtInst`, or else its instruction.
fn extended(word: &str, set: Option<&Operand>, needs: &mut Vec<Need>) -> Result<Operand, String> {
    Ok(match (set, word) {
        (None, "glsl450" | Template::GLSL) => Operand::Set(Template::GLSL),
        (None, "debugPrintf") => {
            needs.push(Need::Extension("SPV_KHR_non_semantic_info".into()));
            Operand::Set("NonSemantic.DebugPrintf")
        }
        (None, _) => return Err(format!("the instruction set `{word}` is not supported yet")),
        (Some(Operand::Set(Template::GLSL)), _) => {
            let known = grammar::GLSL_STD_450_INSTRUCTION_TABLE
                .iter()
                .find(|it| it.opname == word)
                .ok_or_else(|| format!("GLSL.std.450 has no `{word}`"))?;
            needs.extend(
                known.capabilities.iter().filter(|&&it| it != Capability::Shader).map(|&it| Need::Capability(it)),
            );
            Operand::Literal(known.opcode.into())
        }
        (Some(_), _) => Operand::Literal(1),
    })
}
