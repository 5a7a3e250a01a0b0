//! `spirv_asm` blocks: their shape, and the Slang expressions and types inside them.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::{AsmInstruction, AsmOperand, ExprKind, ExprRef, TypeId};
use crate::source::Span;
use crate::syntax::ast::AsmToken;
use crate::syntax::literal::{self, Number};

impl<'a> Checker<'_, 'a> {
    pub fn assembly(&mut self, tokens: &'a [AsmToken<'a>], span: Span) -> ExprRef<'a> {
        let mut instructions = Vec::new();
        for line in tokens.split(|token| matches!(token, AsmToken::Semicolon)).filter(|line| !line.is_empty()) {
            let (opcode, head, rest) = match *line {
                [id, AsmToken::Colon, ty, AsmToken::Equal, AsmToken::Word(opcode), ref rest @ ..] => {
                    (opcode, vec![ty, id], rest)
                }
                [id, AsmToken::Equal, AsmToken::Word(opcode), ref rest @ ..] => (opcode, vec![id], rest),
                [AsmToken::Word(opcode), ref rest @ ..] => (opcode, vec![], rest),
                _ => {
                    return self.fail(
                        Code::Assembly,
                        span,
                        "an instruction is `OpName operands` or `%id : $$type = OpName operands`",
                    );
                }
            };
            let Some(operands) =
                head.iter().chain(rest).map(|&token| self.assembly_operand(token)).collect::<Option<Vec<_>>>()
            else {
                return self.fail(Code::Assembly, opcode.span, "this instruction has an operand that is out of place");
            };
            instructions.push(AsmInstruction { opcode, operands: self.slice(&operands) });
        }
        let ty = instructions.iter().rev().find_map(|instruction| match *instruction.operands {
            [AsmOperand::Type(ty), AsmOperand::Id(id), ..] if self.text(id.name) == "result" => Some(ty),
            _ => None,
        });
        self.node(ExprKind::Assembly(self.slice(&instructions)), ty.unwrap_or(TypeId::VOID), span)
    }

    fn assembly_operand(&mut self, token: AsmToken<'a>) -> Option<AsmOperand<'a>> {
        Some(match token {
            AsmToken::Word(word) if self.text(word.name) == "result" => AsmOperand::Id(word),
            AsmToken::Word(word) => AsmOperand::Word(word),
            AsmToken::Id(id) => AsmOperand::Id(id),
            AsmToken::Pipe => AsmOperand::Or,
            AsmToken::Number(number) => match literal::number(self.text(number.name)).ok()? {
                Number::Integer { value, .. } => AsmOperand::Number(value.try_into().ok()?),
                Number::Float { .. } => return None,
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
            AsmToken::Colon | AsmToken::Equal | AsmToken::Semicolon => return None,
        })
    }
}
