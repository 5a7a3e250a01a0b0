//! What HLSL takes from C++, rewritten as tokens that Slang's grammar reads.
//!
//! | written | read as |
//! | --- | --- |
//! | `float const x` | `const float x` |
//! | `using A = B;` | `typealias A = B;` |
//! | `namespace A = B;` | `namespace A { using namespace B; }` |
//! | `auto x`, `unsigned x` | `var x`, `uint x` |
//! | `uint : 2;` | `uint __padding : 2;` |
//! | `template<class T> struct S<T, 2>` | `[__template] __generic<typename T> [__specializes(__Given<T, 2>)] struct S` |
//! | `int S::f()` | `[__member_of(S)] int f()` |

use std::ops::Range;

use super::Context;
use super::lexer::{Kind, Token};
use super::rewriter::{Rewriter, depth_change};
use crate::diagnostics::Code;

/// The name of each bit field that is written without one.
pub const UNNAMED_BITS: &str = "__padding";

/// What Direct3D builds a ray-tracing pipeline from. In Vulkan the host says all that.
#[rustfmt::skip]
const SUBOBJECTS: &[&str] = &[
    "StateObjectConfig", "GlobalRootSignature", "LocalRootSignature", "SubobjectToExportsAssociation", "RaytracingShaderConfig",
    "RaytracingPipelineConfig", "RaytracingPipelineConfig1", "TriangleHitGroup", "ProceduralPrimitiveHitGroup",
];

pub fn rewrite(context: &mut Context<'_>, tokens: Vec<Token>) -> Vec<Token> {
    let mut rewriter = Rewriter { context, tokens };
    rewriter.lead_with_const();
    for at in rewriter.uses("using") {
        if rewriter.text(at + 2) == "=" {
            rewriter.tokens[at].text = rewriter.context.names.intern("typealias");
        }
    }
    if rewriter.context.options.dxc_rules.is_some() || !rewriter.uses("counter_binding").is_empty() {
        rewriter.rename("AppendStructuredBuffer", "__AppendStructuredBuffer");
        rewriter.rename("ConsumeStructuredBuffer", "__ConsumeStructuredBuffer");
    }
    rewriter.rename("_Static_assert", "static_assert");
    rewriter.spell_implied_types();
    rewriter.open_namespace_aliases();
    rewriter.name_padding();
    rewriter.refuse_missing_features();
    rewriter.drop_state();
    rewriter.hoist_loop_conditions();
    rewriter.drop_disambiguators();
    rewriter.mark_declarations();
    rewriter.tokens
}

/// How the name of a constant starts that stands for a `static_assert` outside any function.
pub const ASSERTION: &str = "__assertion";

#[derive(PartialEq)]
enum Braces {
    Namespace,
    Struct,
    Other,
}

/// What stands between a declaration's modifiers and its body, parameters or value.
struct Head {
    /// `A::B::` before the name.
    path: Range<usize>,
    name: usize,
    /// The `<…>` after the name.
    arguments: Option<Range<usize>>,
}

impl Rewriter<'_, '_> {
    /// The partner of an angle, among the tokens that lead away from it.
    fn other_angle(&self, from_angle: impl Iterator<Item = usize>) -> Option<usize> {
        let (mut angles, mut brackets) = (0, 0);
        let is_inside = |&at: &usize| !matches!(self.kind(at), Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace);
        from_angle.take_while(is_inside).find(|&at| {
            brackets += depth_change(&self.tokens[at]);
            if brackets == 0 {
                angles += i32::from(self.kind(at) == Kind::Less) - i32::from(self.kind(at) == Kind::Greater);
            }
            angles == 0
        })
    }

    /// Where `A::B<C>::D` starts, if it ends at `last`.
    fn path_start(&self, mut last: usize) -> Option<usize> {
        loop {
            if self.kind(last) == Kind::Greater {
                last = self.other_angle((0..=last).rev())?.checked_sub(1)?;
            }
            if self.kind(last) != Kind::Name {
                return None;
            }
            if self.kind(last.wrapping_sub(1)) != Kind::Scope {
                return Some(last);
            }
            last = last.checked_sub(2)?;
        }
    }

    /// Also drops the `const` after a method's parameters: whether a method changes its object follows from its body.
    fn lead_with_const(&mut self) {
        use Kind::*;
        for at in self.uses("const") {
            let ends_declarator =
                matches!(self.kind(at + 2), Equal | Semicolon | Comma | CloseParen | OpenBracket | Colon | OpenParen);
            match (self.kind(at.wrapping_sub(1)), self.kind(at + 1)) {
                (CloseParen, OpenBrace | Semicolon | Colon) => self.tokens[at].kind = Glued,
                (Name | Greater, Name) if ends_declarator && !super::disambiguate::is_modifier(self.text(at - 1)) => {
                    if let Some(start) = self.path_start(at - 1) {
                        self.tokens[start..=at].rotate_right(1);
                    }
                }
                _ => {}
            }
        }
        self.tokens.retain(|token| token.kind != Glued);
    }

    /// Those that the grammar would call a mistake.
    fn refuse_missing_features(&mut self) {
        let converts = |&at: &usize| self.kind(at + 1) == Kind::Name && self.kind(at + 2) == Kind::OpenParen;
        if let Some(at) = self.uses("operator").into_iter().find(converts) {
            self.refuse(at, "a conversion operator");
        }
        let is_parameter = |&at: &usize| {
            matches!(self.kind(at.wrapping_sub(1)), Kind::Less | Kind::Comma) && self.kind(at + 1) == Kind::Less
        };
        if let Some(at) = self.uses("template").into_iter().find(is_parameter) {
            self.refuse(at, "a template as a template's parameter");
        }
        for name in ["SpirvType", "SpirvOpaqueType"] {
            if let Some(at) = self.uses(name).into_iter().find(|&at| self.text(at.wrapping_sub(2)) == "vk") {
                self.refuse(at, &format!("`vk::{name}`"));
            }
        }
    }

    fn spell_implied_types(&mut self) {
        for at in self.uses("unsigned") {
            let size = ["int", "min16int", "min12int"].iter().find_map(|it| self.text(at + 1).strip_prefix(it));
            let is_size = |size: &str| size.chars().all(|c| c.is_ascii_digit() || "x_t".contains(c));
            if !size.is_some_and(is_size) && !matches!(self.text(at + 1), "vector" | "matrix") {
                self.tokens[at].text = self.context.names.intern("uint");
            }
        }
        for at in self.uses("auto") {
            if self.kind(at + 1) == Kind::Name && self.kind(at + 2) == Kind::Equal {
                let is_constant = self.text(at.wrapping_sub(1)) == "const";
                self.tokens[at].text = self.context.names.intern(if is_constant { "let" } else { "var" });
                if is_constant {
                    self.tokens[at - 1].kind = Kind::Glued;
                }
            }
        }
    }

    fn open_namespace_aliases(&mut self) {
        for at in self.uses("namespace").into_iter().rev() {
            if self.kind(at + 2) == Kind::Equal
                && let Some(end) = (at..self.tokens.len()).find(|&end| self.kind(end) == Kind::Semicolon)
            {
                self.tokens.splice(end..=end, self.lex("; }", end));
                self.tokens.splice(at + 2..=at + 2, self.lex("{ using namespace", at));
            }
        }
    }

    fn name_padding(&mut self) {
        use Kind::*;
        let lacks_name = |&colon: &usize| {
            self.kind(colon) == Colon
                && self.kind(colon + 1) == Number
                && self.kind(colon - 1) == Name
                && self.text(colon - 1) != "default"
                && matches!(self.kind(colon - 2), Semicolon | OpenBrace)
        };
        let colons: Vec<_> = (2..self.tokens.len()).filter(lacks_name).collect();
        for colon in colons.into_iter().rev() {
            self.tokens.splice(colon..colon, self.lex(UNNAMED_BITS, colon));
        }
    }

    /// Subobjects, and the `{ Filter = …; }` of a sampler, which only the effects framework read.
    fn drop_state(&mut self) {
        for word in SUBOBJECTS {
            let uses = self.uses(word);
            if uses.iter().all(|&at| self.text(at.wrapping_sub(1)) != "struct") {
                for at in uses {
                    if self.kind(at + 2) == Kind::Equal && self.kind(at + 3) == Kind::OpenBrace {
                        self.drop_through_block(at, at + 3, "a subobject");
                    }
                }
            }
        }
        for at in [self.uses("SamplerState"), self.uses("SamplerComparisonState")].concat() {
            let has_register = self.kind(at + 2) == Kind::Colon && self.kind(at + 4) == Kind::OpenParen;
            let open = if has_register { self.partner(at + 4).map_or(at, |close| close + 1) } else { at + 2 };
            if self.kind(at + 1) == Kind::Name && self.kind(open) == Kind::OpenBrace {
                self.drop_through_block(open, open, "a sampler's state");
            }
        }
    }

    fn drop_through_block(&mut self, start: usize, open: usize, what: &str) {
        let Some(close) = self.partner(open) else { return };
        let message = format!("{what} has no effect: in Vulkan, the host sets it");
        self.context.reports.add(Code::IgnoredInitializer, self.tokens[start].span, message);
        self.tokens[start..=close].iter_mut().for_each(|token| token.kind = Kind::Glued);
    }

    /// The `typename` of `typename T::Part`, the `template` of `value.template get<2>()`, and the `struct` of `struct S s`.
    fn drop_disambiguators(&mut self) {
        for at in self.uses("struct") {
            let declares = self.kind(at + 1) == Kind::Name && self.kind(at + 2) == Kind::Name;
            if declares && self.text(at + 1) != self.text(at + 2) {
                self.tokens[at].kind = Kind::Glued;
            }
        }
        for at in self.uses("typename") {
            if matches!(self.kind(at + 2), Kind::Scope | Kind::Less) {
                self.tokens[at].kind = Kind::Glued;
            }
        }
        for at in self.uses("template") {
            if matches!(self.kind(at.wrapping_sub(1)), Kind::Dot | Kind::Scope) && self.kind(at + 1) == Kind::Name {
                self.tokens[at].kind = Kind::Glued;
            }
        }
        self.tokens.retain(|token| token.kind != Kind::Glued);
    }

    /// Visits each place where a declaration may start.
    fn mark_declarations(&mut self) {
        let mut marked = Vec::with_capacity(self.tokens.len());
        let mut open = Vec::new();
        let (mut at, mut start) = (0, 0);
        while at < self.tokens.len() {
            if at == start {
                at = match open.last().unwrap_or(&Braces::Namespace) {
                    Braces::Namespace | Braces::Struct if self.text(at) == "static_assert" => {
                        self.declare_assertion(at, &mut marked)
                    }
                    braces => self.mark_declaration(at, *braces == Braces::Namespace, &mut marked),
                };
            }
            match self.kind(at) {
                Kind::OpenBrace => open.push(self.braces_after(start..at)),
                Kind::CloseBrace => _ = open.pop(),
                _ => {}
            }
            if matches!(self.kind(at), Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace) {
                start = at + 1;
            }
            marked.extend(self.tokens.get(at));
            at += 1;
        }
        self.tokens = marked;
    }

    fn braces_after(&self, mut head: Range<usize>) -> Braces {
        match () {
            _ if self.text(head.start) == "namespace" => Braces::Namespace,
            _ if self.kind(head.end.wrapping_sub(1)) == Kind::CloseParen => Braces::Other,
            _ if head.any(|at| matches!(self.text(at), "struct" | "class")) => Braces::Struct,
            _ => Braces::Other,
        }
    }

    fn declare_assertion(&self, at: usize, marked: &mut Vec<Token>) -> usize {
        let Some(close) = self.partner(at + 1).filter(|_| self.kind(at + 1) == Kind::OpenParen) else { return at };
        let message = (at + 2..close).rev().take_while(|&it| self.kind(it) == Kind::String).last();
        marked.extend(self.lex(&format!("static const bool {ASSERTION}{at} ="), at));
        marked.extend(&self.tokens[at + 2..message.map_or(close, |it| it - 1).max(at + 2)]);
        close + 1
    }

    /// Copies as much of the declaration as must change, and gives where the rest starts.
    fn mark_declaration(&self, mut at: usize, is_in_namespace: bool, marked: &mut Vec<Token>) -> usize {
        let mut is_template = false;
        loop {
            if self.text(at) == "template"
                && self.kind(at + 1) == Kind::Less
                && let Some(close) = self.other_angle(at + 1..)
            {
                self.copy_template_header(at, close, marked);
                (at, is_template) = (close + 1, true);
            } else if self.kind(at) == Kind::OpenBracket
                && let Some(close) = self.partner(at)
            {
                marked.extend(&self.tokens[at..=close]);
                at = close + 1;
            } else {
                break;
            }
        }
        let Some(head) = (is_template || is_in_namespace).then(|| self.head(at)).flatten() else { return at };
        if !head.path.is_empty() {
            let path = self.tokens[head.path.start..head.path.end - 1].to_vec();
            marked.extend([self.lex("[__member_of(", head.name), path, self.lex(")]", head.name)].concat());
        }
        let arguments = head.arguments.filter(|_| is_template);
        if let Some(arguments) = arguments.clone() {
            let given = self.tokens[arguments].to_vec();
            marked.extend([self.lex("[__specializes(__Given", head.name), given, self.lex(")]", head.name)].concat());
        }
        marked.extend(&self.tokens[at..head.path.start]);
        marked.push(self.tokens[head.name]);
        arguments.map_or(head.name + 1, |it| it.end)
    }

    fn copy_template_header(&self, keyword: usize, close: usize, marked: &mut Vec<Token>) {
        marked.extend(self.lex("[__template] __generic", keyword));
        let (mut angles, mut in_default) = (0, false);
        for at in keyword + 1..=close {
            let is_kind = matches!(self.text(at), "class" | "typename");
            marked.push(if is_kind { self.lex("typename", at)[0] } else { self.tokens[at] });
            angles += i32::from(self.kind(at) == Kind::Less) - i32::from(self.kind(at) == Kind::Greater);
            if angles == 1 && matches!(self.kind(at), Kind::Comma | Kind::Equal) {
                in_default = self.kind(at) == Kind::Equal;
            }
            let ends_name = matches!(self.kind(at + 1), Kind::Comma | Kind::Equal) || at + 1 == close;
            let is_type =
                self.kind(at) == Kind::Greater || matches!(self.kind(at - 1), Kind::Less | Kind::Comma | Kind::Scope);
            if angles == 1 && !in_default && ends_name && is_type && at > keyword + 1 {
                marked.extend(self.lex(&format!("__unnamed{}", at - keyword), at));
            }
        }
    }

    fn head(&self, start: usize) -> Option<Head> {
        use Kind::*;
        if matches!(self.text(start), "using" | "typedef" | "namespace" | "extension" | "__extension" | "enum") {
            return None;
        }
        let mut end = start;
        while !matches!(
            self.kind(end),
            OpenParen | OpenBrace | CloseBrace | Semicolon | Equal | Colon | OpenBracket | Comma
        ) {
            if self.text(end) == "operator" {
                end += 1;
                break;
            }
            end = if self.kind(end) == Less { self.other_angle(end..)? } else { end } + 1;
        }
        let last = end.checked_sub(1).filter(|&last| last > start)?;
        let arguments = if self.kind(last) == Greater { Some(self.other_angle((0..=last).rev())?..end) } else { None };
        let name = arguments.as_ref().map_or(last, |it| it.start.wrapping_sub(1));
        let first =
            self.path_start(name).filter(|&first| first > start && matches!(self.kind(first - 1), Name | Greater))?;
        // In `static A::B[2] pair;`, the path is a type's.
        let is_type = first < name && super::disambiguate::is_modifier(self.text(first - 1));
        (!is_type).then_some(Head { path: first..name, name, arguments })
    }
}
