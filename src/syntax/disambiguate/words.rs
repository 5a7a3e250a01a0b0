//! Decides which names are keywords here, and remembers which are types.

use super::Sweeps;
use crate::lang::PackOp;
use crate::lang::words::{self, Form, Strength};
use crate::source::{Symbol, sym};
use crate::syntax::builtin_types;
use crate::syntax::lexer::{Kind, Token};

/// What a word may be, besides a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    None,
    Reserved(Kind),
    /// A keyword when a name follows.
    BeforeName(Kind),
    Modifier,
    /// A modifier that is also a common name.
    WeakModifier,
    /// The same, but in the other languages a plain name.
    GlslModifier,
    CalledModifier,
    Other(Kind),
    Operator,
    /// A block that an engine's macros map their own syntax to.
    Scoping {
        keeps_contents: bool,
    },
}

#[rustfmt::skip]
fn role_of(word: &str) -> Role {
    use Kind::*;
    use Role::{BeforeName, Other, Reserved};
    match word {
        "if" => Reserved(If), "else" => Reserved(Else), "for" => Reserved(For), "while" => Reserved(While),
        "do" => Reserved(Do), "switch" => Reserved(Switch), "case" => Reserved(Case), "break" => Reserved(Break),
        "continue" => Reserved(Continue), "return" => Reserved(Return), "discard" => Reserved(Discard),
        "struct" => Reserved(Struct), "typedef" => Reserved(Typedef), "__init" => Reserved(Init),
        "__subscript" => Reserved(Subscript), "__generic" => Reserved(Generic), "spirv_asm" => Reserved(SpirvAsm),
        "__target_switch" => Reserved(TargetSwitch), "__intrinsic_asm" => Reserved(IntrinsicAsm),
        "__stage_switch" => Reserved(StageSwitch), "type_param" | "__generic_value_param" => BeforeName(GlobalGeneric),
        "each" => Other(Each), "expand" => Other(Expand), "__ignored_block" => Role::Scoping { keeps_contents: false },
        "__transparent_block" | "__file_decl" => Role::Scoping { keeps_contents: true },
        _ if PackOp::from_keyword(word).is_some() => Other(PackQuery),
        "class" => BeforeName(Struct), "interface" => BeforeName(Interface), "typealias" => BeforeName(TypeAlias),
        "associatedtype" => BeforeName(AssociatedType), "namespace" => BeforeName(Namespace), "func" => BeforeName(Func),
        "var" => BeforeName(Var), "let" => BeforeName(Let), "property" => BeforeName(Property),
        "cbuffer" | "tbuffer" => BeforeName(Buffer), "throws" => BeforeName(Throws), "throw" => Other(Throw),
        "try" => BeforeName(Try),
        "default" => Other(Default), "enum" => Other(Enum), "extension" | "__extension" => Other(Extension),
        "using" => Other(Using), "where" => Other(Where), "defer" => Other(Defer), "catch" => Other(Catch),
        "import" | "__import" | "__include" | "module" | "implementing" => Other(Import), "is" => Other(Is), "as" => Other(As),
        "sizeof" | "alignof" | "countof" => Other(SizeOf), "functype" => Other(FuncType), "no_diff" => Other(NoDiff),
        "optional" => Role::WeakModifier, "layout" => Role::CalledModifier,
        "operator" => Role::Operator,
        _ => words::find(Form::Keyword, word).map_or(Role::None, |row| match row.strength {
            _ if row.is_exclusive => Role::GlslModifier,
            Strength::Reserved => Role::Modifier,
            Strength::Weak => Role::WeakModifier,
            Strength::Called => Role::CalledModifier,
        }),
    }
}

/// Whether something can be called `word` wherever it is used.
pub fn is_free_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && word.chars().all(|c| c.is_alphanumeric() || c == '_')
        && matches!(role_of(word), Role::None | Role::WeakModifier | Role::GlslModifier | Role::Other(_))
        && !matches!(word, "this" | "true" | "false")
        && !builtin_types::facts(word).is_type
}

pub fn is_modifier(word: &str) -> bool {
    matches!(role_of(word), Role::Modifier | Role::WeakModifier)
}

/// What the parser must know of a name.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct NameFacts {
    pub is_type: bool,
    pub is_generic: bool,
}

#[derive(Clone, Copy, Default)]
struct Word {
    role: Option<Role>,
    /// From the module in hand.
    declared: NameFacts,
    imported: Option<NameFacts>,
    is_touched: bool,
}

/// What is known of each name.
#[derive(Default)]
pub struct Words {
    by_name: Vec<Word>,
    /// Those that the module in hand has asked about.
    touched: Vec<Symbol>,
}

impl Words {
    /// Gives what the module declared, and forgets all that is not true of every module.
    pub fn end_module(&mut self) -> Vec<(Symbol, NameFacts)> {
        let mut declared = Vec::new();
        self.touched.sort_unstable();
        for name in self.touched.drain(..) {
            let word = &mut self.by_name[name.index()];
            declared.extend((word.declared != NameFacts::default()).then_some((name, word.declared)));
            *word = Word { role: word.role, ..Word::default() };
        }
        declared
    }

    fn get(&mut self, name: Symbol) -> &mut Word {
        if name.index() >= self.by_name.len() {
            self.by_name.resize(name.index() + 256, Word::default());
        }
        let word = &mut self.by_name[name.index()];
        if !std::mem::replace(&mut word.is_touched, true) {
            self.touched.push(name);
        }
        word
    }
}

pub(super) fn starts_declaration(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Modifier
            | CalledModifier
            | Struct
            | Enum
            | Interface
            | Extension
            | Typedef
            | TypeAlias
            | AssociatedType
            | Namespace
            | Using
            | Import
            | Buffer
            | Block
            | Func
            | Var
            | Let
            | Init
            | Subscript
            | Property
            | Generic
            | FuncType
            | GlobalGeneric
            | Expand
            | PackQuery
    )
}

impl Sweeps<'_, '_> {
    #[inline]
    fn role(&mut self, index: usize) -> Role {
        let Token { kind, text, .. } = self.tokens[index];
        let is_plain = |word: &Word| matches!(word.role, Some(Role::None));
        if kind != Kind::Name || self.words.by_name.get(text.index()).is_some_and(is_plain) {
            return Role::None;
        }
        self.role_of_word(text)
    }

    #[inline(never)]
    fn role_of_word(&mut self, word: Symbol) -> Role {
        let role = *self.words.get(word).role.get_or_insert_with(|| role_of(&self.names[word]));
        match role {
            Role::GlslModifier if self.glsl => Role::WeakModifier,
            Role::None | Role::GlslModifier => Role::None,
            _ if self.glsl && !crate::syntax::glsl::is_keyword(&self.names[word]) => Role::None,
            _ => role,
        }
    }

    fn word(&mut self, index: usize) -> NameFacts {
        let name = self.tokens[index].text;
        let word = self.words.get(name);
        let imported = *word.imported.get_or_insert_with(|| {
            Some(builtin_types::facts(&self.names[name]))
                .filter(|it| it.is_type)
                .unwrap_or_else(|| (self.imported)(name))
        });
        NameFacts {
            is_type: imported.is_type || word.declared.is_type,
            is_generic: imported.is_generic || word.declared.is_generic,
        }
    }

    pub(super) fn is_type(&mut self, index: usize) -> bool {
        self.word(index).is_type
    }

    pub(super) fn is_generic(&mut self, index: usize) -> bool {
        self.word(index).is_generic
    }

    pub(super) fn declare_type(&mut self, index: usize) {
        if self.kind(index) == Kind::Name {
            self.words.get(self.tokens[index].text).declared.is_type = true;
        }
    }

    /// After a keyword such as `struct`, where a `<` can only open parameters.
    fn declare_named_type(&mut self, index: usize) {
        self.declare_type(index);
        if self.kind(index) == Kind::Name && self.kind(index + 1) == Kind::Less {
            self.words.get(self.tokens[index].text).declared.is_generic = true;
        }
    }

    /// The library's functions don't count: `step < n` must stay a comparison.
    pub(super) fn declare_generic(&mut self, index: usize) {
        self.words.get(self.tokens[index].text).declared.is_generic |= !self.tokens[index].span.in_library();
    }

    /// Tags the words that are always keywords, fuses operators' names, and notes the names declared as types.
    pub(super) fn reserve_keywords(&mut self) {
        let (mut fused, mut typedef_depth, mut depth) = (false, None, 0usize);
        for index in 0..self.tokens.len() {
            if self.kind(index) == Kind::Name
                && self.kind(index + 1) == Kind::OpenBracket
                && self.role(index) == Role::Reserved(Kind::Struct)
            {
                self.move_past_attribute(index);
            }
            let kind = match self.role(index) {
                Role::Reserved(kind) if !self.stands_as_name(index, kind) => kind,
                Role::BeforeName(kind) | Role::Other(kind) => {
                    if matches!(
                        kind,
                        Kind::Struct | Kind::Interface | Kind::TypeAlias | Kind::AssociatedType | Kind::Enum
                    ) || self.text(index) == "type_param"
                    {
                        self.declare_named_type(index + 1);
                    }
                    continue;
                }
                Role::Scoping { keeps_contents } => {
                    fused |= self.dissolve_block(index, keeps_contents);
                    continue;
                }
                Role::Operator => {
                    fused |= self.fuse_operator(index);
                    continue;
                }
                _ => self.kind(index),
            };
            self.tokens[index].kind = kind;
            match kind {
                Kind::Struct => self.declare_named_type(index + 1),
                Kind::Typedef => typedef_depth = Some(depth),
                Kind::OpenBrace => depth += 1,
                Kind::CloseBrace => depth = depth.saturating_sub(1),
                Kind::Semicolon | Kind::OpenBracket if typedef_depth == Some(depth) => {
                    self.declare_type(index - 1);
                    typedef_depth.take_if(|_| kind == Kind::Semicolon);
                }
                _ => {}
            }
        }
        if fused {
            self.tokens.retain(|token| token.kind != Kind::Glued);
        }
    }

    /// A reserved word may still name a member, and a declaration where it could be nothing else.
    fn stands_as_name(&self, index: usize, keyword: Kind) -> bool {
        use Kind::*;
        let next = self.kind(index + 1);
        let is_declared = match keyword {
            Struct | Typedef => matches!(next, Equal | Colon | Semicolon | Comma | CloseParen | Greater),
            _ => matches!(self.text(index.wrapping_sub(1)), "var" | "let") && matches!(next, Equal | Colon),
        };
        self.kind_before(index) == Dot || is_declared && !self.glsl
    }

    /// Reads `struct [raypayload] S` as `[raypayload] struct S`.
    fn move_past_attribute(&mut self, keyword: usize) {
        let is_bracket = |&index: &usize| matches!(self.kind(index), Kind::OpenBracket | Kind::CloseBracket);
        let bracket = (keyword + 2..self.tokens.len()).find(is_bracket);
        if let Some(close) = bracket.filter(|&index| self.kind(index) == Kind::CloseBracket) {
            self.tokens[keyword..=close].rotate_left(1);
        }
    }

    /// Drops the keyword and its braces.
    fn dissolve_block(&mut self, keyword: usize, keeps_contents: bool) -> bool {
        let mut depth = 0;
        let closes = |token: &Token| {
            depth += i32::from(token.kind == Kind::OpenBrace) - i32::from(token.kind == Kind::CloseBrace);
            depth <= 0
        };
        let length = self.tokens[keyword + 1..].iter().position(closes);
        let Some(length) = length.filter(|_| self.kind(keyword + 1) == Kind::OpenBrace) else { return false };
        for (offset, token) in self.tokens[keyword..=keyword + 1 + length].iter_mut().enumerate() {
            if !keeps_contents || offset <= 1 || offset > length {
                token.kind = Kind::Glued;
            }
        }
        true
    }

    fn fuse_operator(&mut self, index: usize) -> bool {
        use Kind::*;
        let joins = |offset: usize, kind| {
            self.tokens.get(index + offset).is_some_and(|next| next.kind == kind && !next.after_space)
        };
        let length = match (self.kind(index + 1), self.kind(index + 2)) {
            (OpenParen, CloseParen) | (OpenBracket, CloseBracket) => 2,
            (Greater, _) if joins(2, Greater) => 2 + usize::from(joins(3, Equal)),
            (Greater, _) => 1 + usize::from(joins(2, Equal)),
            (Bang | Tilde | Increment | Decrement | CompoundAssign | Equal, OpenParen | Less) => 1,
            (kind, OpenParen | Less | Semicolon | Equal) if crate::syntax::build::binary_op(kind).is_some() => 1,
            _ => return false,
        };
        let parts = &mut self.tokens[index..=index + length];
        let name: std::string::String = parts.iter().map(|part| part.spelling(self.names)).collect();
        (parts[0].text, parts[0].span) = (self.names.intern(&name), parts[0].span.to(parts[length].span));
        parts[1..].iter_mut().for_each(|part| part.kind = Glued);
        true
    }

    /// From right to left, since a word is a modifier by what follows it.
    pub(super) fn decide_words(&mut self) {
        for index in (0..self.tokens.len()).rev() {
            let role = self.role(index);
            if role != Role::None
                && !matches!(self.kind_before(index), Kind::Dot | Kind::Scope)
                && let Some(kind) = self.keyword(index, role)
            {
                self.tokens[index].kind = kind;
                if kind == Kind::Catch {
                    self.mark_do_before(index);
                }
            }
        }
    }

    fn mark_do_before(&mut self, catch: usize) {
        let body = self.partner[catch - 1] as usize;
        if self.kind_before(body) == Kind::Do {
            self.tokens[body - 1].kind = Kind::DoCatch;
        }
    }

    /// Whether the statement has this word among these tokens, which lead away from a place in it.
    fn statement_has(&self, word: &str, indices: impl Iterator<Item = usize>) -> bool {
        let is_inside = |&index: &usize| !matches!(self.kind(index), Kind::Semicolon | Kind::CloseBrace);
        indices.take_while(is_inside).any(|index| self.text(index) == word)
    }

    fn declaration_follows(&self, index: usize) -> bool {
        starts_declaration(self.kind(index)) || self.skip_type(index).is_some_and(|end| self.kind(end) == Kind::Name)
    }

    fn keyword(&mut self, index: usize, role: Role) -> Option<Kind> {
        use Kind::*;
        let (previous, next) = (self.kind_before(index), self.kind(index + 1));
        if self.glsl && self.is_block_name(index + 1) && matches!(role, Role::Modifier | Role::WeakModifier) {
            self.tokens[index + 1].kind = Block;
            return Some(Modifier);
        }
        let after_operand = matches!(previous, Name | Number | CloseParen | CloseBracket | CloseGeneric);
        let before_name = next == Name || next == Scope && self.tokens[index + 1].after_space;
        let (kind, holds) = match role {
            Role::Modifier => {
                let attribute = next == OpenBracket && self.declaration_follows(self.skip_attributes(index + 1));
                // GLSL: `layout(local_size_x = 8) in;`
                let bare = next == Semicolon
                    && previous == CloseParen
                    && matches!(self.text(index), "in" | "out" | "uniform" | "buffer");
                (Modifier, before_name || next == Each || starts_declaration(next) || attribute || bare)
            }
            Role::WeakModifier if self.text(index) == "optional" => {
                (Modifier, index > 0 && self.text(index - 1) == "where")
            }
            Role::WeakModifier => (
                Modifier,
                self.declaration_follows(index + 1)
                    || self.glsl && next == Semicolon && previous == CloseParen && self.text(index) == "buffer",
            ),
            Role::CalledModifier if next != OpenParen => {
                (Modifier, self.text(index).starts_with("__") && self.declaration_follows(index + 1))
            }
            Role::CalledModifier => {
                (CalledModifier, self.declaration_follows(self.skip_attributes(self.after_partner(index + 1))))
            }
            Role::BeforeName(kind) => {
                (kind, before_name || kind == Property && next == Modifier || kind == Let && next == Each)
            }
            Role::Other(kind @ Default) => (kind, next == Colon && previous != Question),
            Role::Other(kind @ Enum) => {
                (kind, matches!(next, Name | Struct | OpenBrace | Colon) && previous != Question)
            }
            Role::Other(kind @ Extension) => (kind, before_name || next == OpenGeneric),
            Role::Other(kind @ Using) => (kind, before_name || next == Namespace),
            Role::Other(kind @ Import) => (kind, matches!(next, Name | String)),
            Role::Other(kind @ Throw) => (
                kind,
                !after_operand && (before_name || matches!(next, Number | Minus))
                    || previous == CloseParen && before_name,
            ),
            // Both are also names that a shader may give its own functions.
            Role::Other(kind @ Each) if next == OpenParen => (kind, self.statement_has("expand", (0..index).rev())),
            Role::Other(kind @ Expand) if next == OpenParen => {
                (kind, previous != Name && self.statement_has("each", index..))
            }
            Role::Other(kind @ (Each | Expand)) => {
                (kind, before_name || matches!(next, Each | Expand | PackQuery | SizeOf))
            }
            Role::Other(kind @ Where) => {
                (kind, matches!(next, Name | Modifier | SizeOf | Each) && (after_operand || previous == Star))
            }
            Role::Other(kind @ Defer) => (
                kind,
                matches!(
                    next,
                    Name | OpenBrace
                        | If
                        | For
                        | While
                        | Do
                        | Defer
                        | Switch
                        | Return
                        | Break
                        | Continue
                        | Discard
                        | Increment
                        | Decrement
                ),
            ),
            Role::Other(kind @ Catch) => (kind, previous == CloseBrace && matches!(next, OpenParen | OpenBrace)),
            Role::Other(kind @ (Is | As)) => {
                (kind, after_operand && before_name && !matches!(self.tokens[index + 1].text, sym::IS | sym::AS))
            }
            Role::Other(kind @ (SizeOf | FuncType | PackQuery)) => (kind, next == OpenParen),
            Role::Other(NoDiff) => {
                let declares =
                    self.declaration_follows(index + 1) || matches!(previous, OpenGeneric | Colon | Arrow | Property);
                (if declares { Modifier } else { NoDiff }, declares || matches!(next, Name | OpenParen | Minus))
            }
            _ => return None,
        };
        holds.then_some(kind)
    }

    fn is_block_name(&self, index: usize) -> bool {
        self.kind(index) == Kind::Name && self.kind(index + 1) == Kind::OpenBrace
    }

    fn skip_attributes(&self, mut index: usize) -> usize {
        while self.kind(index) == Kind::OpenBracket {
            index = self.after_partner(index);
        }
        index
    }
}
