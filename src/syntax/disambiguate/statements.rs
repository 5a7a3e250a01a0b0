//! Marks declarations, casts, lambdas and initialiser lists, and supplies the `;` that may be left out after a struct.

use super::Sweeps;
use super::words::starts_declaration;
use crate::source::sym;
use crate::syntax::lexer::Kind::*;

/// What a pair of braces holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Braces {
    Statements,
    Struct,
    Enum,
    Accessors,
    List,
    Assembly,
}

impl Sweeps<'_, '_> {
    pub(super) fn mark_statements(&mut self) {
        let mut open = Vec::new();
        let mut next_braces = Braces::Statements;
        // The index at which the next statement starts, once past its attributes and modifiers.
        let mut start = self.mark_declaration(0, None);
        let mut in_case_label = false;
        let mut unclosed_typedef = None;
        for index in 0..self.tokens.len() {
            let mut ends_statement = unclosed_typedef == Some(index);
            match self.kind(index) {
                Struct if next_braces != Braces::Enum => next_braces = Braces::Struct,
                Enum => next_braces = Braces::Enum,
                Property | Subscript => next_braces = Braces::Accessors,
                SpirvAsm => next_braces = Braces::Assembly,
                Case | Default => in_case_label = true,
                Typedef => unclosed_typedef = self.supply_semicolon_after_typedef(index),
                Colon => {
                    let after_label =
                        index == start + 1 && self.kind(start) == Name && open.last() == Some(&Braces::Statements);
                    ends_statement = std::mem::take(&mut in_case_label) || after_label;
                }
                Else | Do | Defer => ends_statement = true,
                Semicolon => (ends_statement, next_braces) = (true, Braces::Statements),
                OpenParen if self.kind_before(index) == For => ends_statement = true,
                OpenParen
                    if open.last() != Some(&Braces::Assembly) || !matches!(self.kind_before(index), Dollar | Amp) =>
                {
                    self.classify_parenthesis(index);
                }
                CloseParen => ends_statement = self.closes_control_header(index),
                OpenGeneric => self.mark_type_arguments(index),
                OpenBrace if index != start && self.opens_list(index) => {
                    self.tokens[index].kind = OpenList;
                    open.push(Braces::List);
                }
                OpenBrace => {
                    open.push(std::mem::replace(&mut next_braces, Braces::Statements));
                    ends_statement = true;
                }
                CloseBrace => match open.pop() {
                    Some(Braces::List) => {}
                    Some(Braces::Assembly) => ends_statement = self.supply_semicolon_after_assembly(index),
                    Some(Braces::Struct | Braces::Enum) => ends_statement = self.supply_semicolon(index),
                    _ => ends_statement = true,
                },
                _ => {}
            }
            if ends_statement && !matches!(open.last(), Some(Braces::List | Braces::Assembly | Braces::Enum)) {
                start = self.mark_declaration(index + 1, open.last().copied());
            }
        }
    }

    /// Marks the type of a declaration at `index`. Returns the index past attributes and modifiers.
    fn mark_declaration(&mut self, mut index: usize, braces: Option<Braces>) -> usize {
        let first = index;
        loop {
            index = match self.kind(index) {
                OpenBracket | Modifier => self.after_partner(index),
                CalledModifier | Generic => self.after_partner(index + 1),
                _ => break,
            };
        }
        if braces == Some(Braces::Accessors)
            && self.kind(index) == Name
            && self.tokens.get(index).is_some_and(|word| matches!(word.text, sym::GET | sym::SET | sym::REF))
        {
            self.tokens[index].kind = Accessor;
        } else if let Some(end) = self.skip_type(index).filter(|&end| self.kind(end) == Name) {
            let declarator_follows =
                matches!(self.kind(end + 1), Semicolon | Equal | Comma | OpenBracket | OpenParen | Colon | OpenGeneric);
            if self.kind(end - 1) != Star || declarator_follows {
                self.insertions.push((index, TypeStart));
            }
        } else if index > first && self.kind(index) == Name && self.kind(index - 1) == Modifier {
            let is_requalified = self.glsl
                && matches!(self.text(index - 1), "invariant" | "precise")
                && matches!(self.kind(index + 1), Semicolon | Comma);
            self.insertions.push((index, if is_requalified { Requalified } else { TypeStart }));
        }
        index
    }

    fn closes_control_header(&self, close: usize) -> bool {
        let open = self.partner[close] as usize;
        open < close && matches!(self.kind_before(open), If | For | While)
    }

    fn closes_cast(&self, close: usize) -> bool {
        self.kind(self.partner[close] as usize) == OpenCast
    }

    fn opens_list(&self, index: usize) -> bool {
        match self.kind_before(index) {
            Equal | CompoundAssign | Return | OpenParen | OpenBracket | Comma | Question | Colon | OpenList => true,
            CloseParen => self.closes_cast(index - 1),
            _ => false,
        }
    }

    fn classify_parenthesis(&mut self, open: usize) {
        let after = self.after_partner(open);
        match self.kind_before(open) {
            SizeOf | PackQuery => return self.mark_type_arguments(open),
            If | While | Switch | Init | Subscript | Accessor | CalledModifier | FuncType | Catch => return,
            Name | Number | CloseBracket | CloseGeneric => return,
            CloseParen if !self.closes_cast(open - 1) && !self.closes_control_header(open - 1) => return,
            _ => {}
        }
        if self.kind(after) == FatArrow {
            self.tokens[open].kind = OpenLambda;
        } else if self.skip_modified_type(open + 1) == Some(after - 1) && self.operand_follows_type(open, after) {
            self.tokens[open].kind = OpenCast;
        }
    }

    fn skip_modified_type(&self, mut index: usize) -> Option<usize> {
        while self.kind(index) == Modifier {
            index += 1;
        }
        self.skip_type(index)
    }

    fn operand_follows_type(&mut self, open: usize, after: usize) -> bool {
        match self.kind(after) {
            Name | Number | String | Char | Bang | Tilde | OpenBrace | SizeOf | SpirvAsm | NoDiff | Scope => true,
            Increment | Decrement => self.kind(after + 1) == Name,
            Minus | Plus | Star | Amp | OpenParen => {
                let mut last = after - 2;
                while self.kind(last) == CloseBracket && self.partner[last] as usize > open + 1 {
                    last = self.partner[last] as usize - 1;
                }
                self.kind(last) != Name || self.is_type(last)
            }
            _ => false,
        }
    }

    /// Marks the arguments that can only be read as types: those with a modifier or a star, and function types.
    fn mark_type_arguments(&mut self, open: usize) {
        let close = self.after_partner(open) - 1;
        let mut index = open + 1;
        while index < close {
            if matches!(self.kind(index - 1), Comma | Equal) || index == open + 1 {
                let end = self.skip_modified_type(index).filter(|&end| end == close || self.kind(end) == Comma);
                let starred = |end| {
                    let top_level = std::iter::successors(Some(index), |&at| Some(self.after_partner(at)));
                    top_level.take_while(|&at| at < end).any(|at| {
                        self.kind(at) == Star && matches!(self.kind(at + 1), OpenBracket | Star)
                            || at + 1 == end && self.kind(at) == Star
                    })
                };
                if end.is_some_and(|end| matches!(self.kind(index), Modifier | FuncType) || starred(end)) {
                    self.insertions.push((index, TypeStart));
                }
            }
            index = self.after_partner(index);
        }
    }

    /// Says whether it did, in which case a statement starts after the `}`.
    fn supply_semicolon(&mut self, close: usize) -> bool {
        let on_same_line = self.tokens.get(close + 1).is_some_and(|next| !next.starts_line);
        let declarator = self.kind(close + 1) == Name
            && (matches!(self.kind(close + 2), Semicolon | Comma | Equal | Colon)
                || self.kind(close + 2) == OpenBracket && on_same_line);
        let missing = !declarator && self.tokens.get(close + 1).is_none_or(|next| next.kind != Semicolon);
        if missing {
            self.insertions.push((close + 1, Semicolon));
        }
        missing
    }

    /// Gives the index of the `typedef`'s last token, if it did.
    fn supply_semicolon_after_typedef(&mut self, keyword: usize) -> Option<usize> {
        let name = self.skip_modified_type(keyword + 1).filter(|&name| self.kind(name) == Name)?;
        let next = self.tokens.get(name + 1).map(|token| token.kind);
        if !next.is_none_or(|next| matches!(next, Name | CloseBrace) || starts_declaration(next)) {
            return None;
        }
        self.declare_type(name);
        self.insertions.push((name + 1, Semicolon));
        Some(name)
    }

    fn supply_semicolon_after_assembly(&mut self, close: usize) -> bool {
        let next = self.kind(close + 1);
        let missing =
            matches!(next, CloseBrace | Name | Return | Case | Default | Break | If) || starts_declaration(next);
        if missing {
            self.insertions.push((close + 1, Semicolon));
        }
        missing
    }
}
