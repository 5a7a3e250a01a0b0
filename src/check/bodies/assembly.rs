//! `spirv_asm` blocks: their shape, and the Slang expressions and types inside them.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::{AsmInstruction, AsmOperand, ExprKind, ExprRef, TypeId};
use crate::lang::{Constant, Scalar};
use crate::source::Span;
use crate::syntax::ast::AsmToken;
use crate::syntax::literal::{self, Number};

impl<'a> Checker<'_, 'a> {
    pub fn assembly(&mut self, tokens: &'a [AsmToken<'a>], span: Span) -> ExprRef<'a> {
        let lines = tokens.split(|token| matches!(token, AsmToken::Semicolon)).filter(|line| !line.is_empty());
        let instructions: Option<Vec<_>> = lines.map(|line| self.assembly_line(line, span)).collect();
        let Some(instructions) = instructions else { return self.broken(span) };
        let mut result: Option<(TypeId, Span)> = None;
        for instruction in &instructions {
            let [AsmOperand::Type(ty), AsmOperand::Id(id), ..] = *instruction.operands else { continue };
            if let Some((_, early)) = result {
                return self.fail(Code::Assembly, early, "`result` must be the last value that the block defines");
            }
            result = (self.text(id.name) == "result").then_some((ty, id.span));
        }
        self.node(ExprKind::Assembly(self.slice(&instructions)), result.map_or(TypeId::VOID, |(ty, _)| ty), span)
    }

    fn assembly_line(&mut self, line: &'a [AsmToken<'a>], block: Span) -> Option<AsmInstruction<'a>> {
        let (opcode, head, rest) = match *line {
            [id, AsmToken::Colon, ty, AsmToken::Equal, AsmToken::Word(opcode), ref rest @ ..] => {
                (opcode, vec![ty, id], rest)
            }
            [id, AsmToken::Equal, AsmToken::Word(opcode), ref rest @ ..] => (opcode, vec![id], rest),
            [AsmToken::Word(opcode), ref rest @ ..] => (opcode, vec![], rest),
            _ => {
                let message = "an instruction is `OpName operands` or `%id : $$type = OpName operands`";
                self.error(Code::Assembly, span_of(line[0]).unwrap_or(block), message);
                return None;
            }
        };
        let (mut operands, mut last) = (Vec::new(), opcode.span);
        for &token in head.iter().chain(rest) {
            last = span_of(token).unwrap_or(last);
            let Some(operand) = self.assembly_operand(token) else {
                self.error(Code::Assembly, last, "this can't be an operand here").note("is a `;` missing before it?");
                return None;
            };
            operands.push(operand);
        }
        Some(AsmInstruction { opcode, operands: self.slice(&operands) })
    }

    /// A number that isn't one word is given the type of the `OpConstant` that it is in.
    fn wide_operand(&mut self, constant: Constant, span: Span) -> AsmOperand<'a> {
        AsmOperand::Value(self.node(ExprKind::Constant(constant), TypeId::scalar(constant.scalar), span))
    }

    fn assembly_operand(&mut self, token: AsmToken<'a>) -> Option<AsmOperand<'a>> {
        Some(match token {
            AsmToken::Word(word) if self.text(word.name) == "result" => AsmOperand::Id(word),
            AsmToken::Word(word) => AsmOperand::Word(word),
            AsmToken::Id(id) => AsmOperand::Id(id),
            AsmToken::Pipe => AsmOperand::Or,
            AsmToken::Number(number) => match literal::number(self.text(number.name)).ok()? {
                Number::Integer { value, .. } if let Ok(word) = value.try_into() => AsmOperand::Number(word),
                Number::Integer { value, .. } => {
                    self.wide_operand(Constant::from_integer(Scalar::U64, value as i64), number.span)
                }
                Number::Float { value, .. } => self.wide_operand(Constant::from_float(Scalar::F64, value), number.span),
            },
            AsmToken::String(text) => {
                AsmOperand::String(self.arena.alloc_str(&literal::string([self.text(text.name)]).ok()?))
            }
            AsmToken::Value(value) => {
                AsmOperand::Value(Some(self.expr(value)).filter(|value| value.ty != TypeId::LIST)?)
            }
            AsmToken::Address(place) => {
                let place = self.expr(place);
                self.require_mutable(place, "pointed to");
                AsmOperand::Address(place)
            }
            AsmToken::Type(ty) => AsmOperand::Type(self.type_of(ty)),
            AsmToken::Variable(kind, name, ty) => AsmOperand::Variable(kind, name, self.type_of(ty)),
            AsmToken::Derived(name, ty) if self.text(name.name) == "__sampledType" => {
                AsmOperand::SampledType(self.type_of(ty))
            }
            AsmToken::Derived(..) | AsmToken::Colon | AsmToken::Equal | AsmToken::Semicolon => return None,
        })
    }
}

fn span_of(token: AsmToken<'_>) -> Option<Span> {
    use AsmToken::*;
    match token {
        Word(it) | Number(it) | String(it) | Id(it) | Variable(it, ..) | Derived(it, _) => Some(it.span),
        Value(it) | Address(it) | Type(it) => Some(it.span),
        Colon | Equal | Pipe | Semicolon => None,
    }
}
