//! Matches brackets, and decides which `<` and `>` hold generic arguments.

use rustc_hash::FxHashMap;

use super::Sweeps;
use crate::source::{Interner, sym};
use crate::syntax::lexer::{Kind, Token};

/// An opening bracket, or a `<` that may turn out to be one.
#[derive(Default)]
struct Open {
    index: usize,
    /// It follows a name that is being declared, or a keyword that takes parameters.
    declares: bool,
    /// It follows a generic's name that a variable hides.
    is_hidden: bool,
    has_logic: bool,
    has_list: bool,
    has_type: bool,
}

/// Joins the `>` that didn't close anything into `>>`, `>=` and `>>=`.
pub fn glue_greater(tokens: &mut [Token], names: &Interner<'_>) {
    for index in 0..tokens.len() {
        if tokens[index].kind != Kind::Greater {
            continue;
        }
        let adjacent =
            |offset: usize| tokens.get(index + offset).filter(|next| !next.after_space).map(|next| next.kind);
        let (kind, extra) = match (adjacent(1), adjacent(2)) {
            (Some(Kind::Greater), Some(Kind::Equal)) => (Kind::CompoundAssign, 2),
            (Some(Kind::Greater), _) => (Kind::ShiftRight, 1),
            (Some(Kind::Equal), _) => (Kind::GreaterEqual, 1),
            _ => continue,
        };
        let text = if extra == 2 { names.intern(">>=") } else { sym::EMPTY };
        tokens[index] = Token { kind, text, span: tokens[index].span.to(tokens[index + extra].span), ..tokens[index] };
        tokens[index + 1..=index + extra].iter_mut().for_each(|token| token.kind = Kind::Glued);
    }
}

fn starts_operand(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Number | String | Char | Plus | Minus | Bang | Tilde | Increment | Decrement)
}

impl Sweeps<'_, '_> {
    pub(super) fn match_brackets_and_angles(&mut self) {
        use Kind::*;
        self.partner = (0..self.tokens.len() as u32).collect();
        let mut open: Vec<Open> = Vec::new();
        // The depth of a `__generic<…>` whose declaration hasn't been named yet.
        let mut prefixed = None;
        // For each variable that has a generic's name, where the brackets around it open.
        let mut hiding = FxHashMap::default();
        for index in 0..self.tokens.len() {
            let opened = |declares| Open { index, declares, ..Open::default() };
            let kind = self.kind(index);
            if kind == Name
                && self.names_a_variable(index)
                && let Some(scope) = open.last()
                && self.is_generic(index)
            {
                hiding.insert(self.tokens[index].text, scope.index);
            }
            if matches!(kind, Semicolon | OpenBrace | CompoundAssign | CloseParen | CloseBracket | CloseBrace) {
                while open.pop_if(|top| self.kind(top.index) == Less).is_some() {}
            }
            if kind == Generic {
                prefixed = Some(open.len());
            } else if matches!(kind, OpenParen | OpenBrace | Semicolon | Colon | Equal)
                && prefixed.take_if(|depth| *depth == open.len()).is_some()
            {
                self.declare_generic(index - 1);
            }
            let angle = open.last_mut().filter(|top| self.kind(top.index) == Less);
            match (kind, angle) {
                (OpenParen | OpenBracket | OpenBrace, _) => open.push(opened(false)),
                (CloseParen | CloseBracket | CloseBrace, _) => self.close_bracket(&mut open, index),
                (Less, _) if self.glsl && self.text(index.wrapping_sub(1)) == "coopmat" => open.push(opened(false)),
                (Less, _) if !self.glsl && matches!(self.kind_before(index), Name | Generic | Init | Subscript) => {
                    let is_open = |&scope: &usize| self.partner[scope] as usize == scope;
                    let is_hidden = hiding.get(&self.tokens[index - 1].text).is_some_and(is_open)
                        && !matches!(self.kind_before(index - 1), Dot | Scope);
                    open.push(Open { is_hidden, ..opened(self.opens_parameters(index)) });
                }
                (Greater, Some(_)) => {
                    let top = open.pop().expect("it was just looked at");
                    if self.closes_generic(&top, &open, index) {
                        self.pair_angles(&top, index);
                        open.last_mut().into_iter().for_each(|outer| outer.has_type = true);
                    }
                }
                (AndAnd | OrOr | Question | EqualEqual | NotEqual | Pipe | Caret, Some(top)) => top.has_logic = true,
                (Comma | Colon | Amp, Some(top)) => top.has_list = true,
                (Name, Some(top)) if !top.has_type => top.has_type = self.is_type(index),
                _ => {}
            }
        }
        glue_greater(&mut self.tokens, self.names);
    }

    fn names_a_variable(&self, index: usize) -> bool {
        self.kind_before(index) == Kind::Name && matches!(self.kind(index + 1), Kind::Equal | Kind::Semicolon)
    }

    fn pair(&mut self, open: usize, close: usize) {
        (self.partner[open], self.partner[close]) = (close as u32, open as u32);
    }

    /// A `}` closes the nearest `{` whatever is left open inside it, so that one missing `)` does little harm.
    fn close_bracket(&mut self, open: &mut Vec<Open>, index: usize) {
        let wanted = match self.kind(index) {
            Kind::CloseParen => Kind::OpenParen,
            Kind::CloseBracket => Kind::OpenBracket,
            _ => Kind::OpenBrace,
        };
        while let Some(top) = open.pop_if(|top| wanted == Kind::OpenBrace || self.kind(top.index) == wanted) {
            if self.kind(top.index) == wanted {
                return self.pair(top.index, index);
            }
        }
    }

    fn opens_parameters(&self, less: usize) -> bool {
        let name = less - 1;
        // The result's type may be an array's.
        let mut result_end = name;
        while self.kind_before(result_end) == Kind::CloseBracket
            && (self.partner[result_end - 1] as usize) < result_end - 1
        {
            result_end = self.partner[result_end - 1] as usize;
        }
        self.kind(name) != Kind::Name
            || self.text(name) == "extension"
            || self.text(name).starts_with("operator") && !self.text(name).ends_with(|c: char| c.is_alphanumeric())
            || self.kind(less + 1) == Kind::Name && self.text(less + 1) == "let"
            || matches!(self.kind_before(result_end), Kind::Name | Kind::Struct | Kind::CloseGeneric)
    }

    fn closes_generic(&mut self, top: &Open, outer: &[Open], greater: usize) -> bool {
        let known = top.declares || !top.is_hidden && self.is_generic(top.index - 1);
        let plain = !top.has_logic && (!top.has_list || top.has_type);
        let adjacent = |index: usize| self.tokens.get(index).is_some_and(|token| !token.after_space);
        match self.kind(greater + 1) {
            _ if top.declares => true,
            next if starts_operand(next) => false,
            Kind::Amp => known,
            Kind::Equal if adjacent(greater + 1) => known && top.has_type,
            Kind::Greater if adjacent(greater + 1) => {
                // A longer run could only close generics that nest past the limit, which is reported.
                let run = (greater + 1..)
                    .take(crate::limits::NESTING)
                    .take_while(|&index| self.kind(index) == Kind::Greater && adjacent(index))
                    .count();
                let enough =
                    outer.iter().rev().take(run).filter(|open| self.kind(open.index) == Kind::Less).count() == run;
                // The parameters of a list that is still open aren't known as types yet.
                let is_in_parameters = outer.last().is_some_and(|open| open.declares);
                known || enough && (top.has_type || is_in_parameters) && !starts_operand(self.kind(greater + run + 1))
            }
            // Nothing is compared with `()`, and no one compares a literal that is alone in its argument.
            Kind::OpenParen if self.kind(greater + 2) == Kind::CloseParen => true,
            Kind::OpenParen if [self.kind(greater - 2), self.kind(greater - 1)] == [Kind::Comma, Kind::Number] => true,
            // The library's methods aren't known, and `a.f<B, C>(…)` is no way to write two comparisons.
            Kind::OpenParen
                if self.kind_before(top.index - 1) == Kind::Dot && adjacent(top.index) && adjacent(greater + 1) =>
            {
                known || !top.has_logic
            }
            Kind::OpenParen | Kind::Name => known || plain,
            _ => true,
        }
    }

    fn pair_angles(&mut self, top: &Open, greater: usize) {
        (self.tokens[top.index].kind, self.tokens[greater].kind) = (Kind::OpenGeneric, Kind::CloseGeneric);
        self.pair(top.index, greater);
        if !top.declares {
            return;
        }
        self.declare_generic(top.index - 1);
        let mut index = top.index + 1;
        while index < greater {
            let first = matches!(self.kind_before(index), Kind::OpenGeneric | Kind::Comma)
                || self.text(index - 1) == "typename"
                || self.text(index - 1) == "each" && self.text(index - 2) != "let";
            let alone = matches!(self.kind(index + 1), Kind::Comma | Kind::Colon | Kind::Equal | Kind::CloseGeneric);
            // After a modifier these are arguments, which may be values: `static vector<float, N> v`.
            let takes_arguments = self.kind(greater + 1) == Kind::Name && self.kind(top.index - 1) == Kind::Name;
            if first && alone && self.kind(index) == Kind::Name && !takes_arguments {
                self.declare_type(index);
            }
            index = self.after_partner(index);
        }
    }
}
