//! Text to tokens.

use logos::Logos;

use crate::limits;
use crate::source::{Interner, Span, Symbol, sym};

/// How far past a token the lexer may look before it ends it.
const LOOKAHEAD: usize = 4;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\x0B\x0C]+")]
#[rustfmt::skip]
pub enum Kind {
    #[token("//", line_comment)]
    #[token("/*", block_comment)]
    Comment,
    #[regex(r"\n[ \t\r\n]*")] Newline,
    #[regex(r"\\\r?\n")] Splice,
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*")] Name,
    #[regex(r"\.?[0-9]", number)] Number,
    #[regex(r#""([^"\\\n]|\\\r?\n|\\[^\n])*""#)]
    #[token("R\"", raw_string)]
    String,
    #[regex(r"'([^'\\\n]|\\[^\n][0-9a-fA-F{}]*)'")] Char,
    #[token("(")] OpenParen, #[token(")")] CloseParen, #[token("[")] OpenBracket, #[token("]")] CloseBracket,
    #[token("{")] OpenBrace, #[token("}")] CloseBrace, #[token(";")] Semicolon, #[token(",")] Comma,
    #[token(".")] Dot, #[token("...")] Ellipsis, #[token(":")] Colon, #[token("::")] Scope, #[token("?")] Question,
    #[token("->")] Arrow, #[token("=>")] FatArrow, #[token("#")] Hash, #[token("##")] Paste,
    #[token("$")] Dollar, #[token("$$")] DollarDollar,
    #[token("+")] Plus, #[token("-")] Minus, #[token("*")] Star, #[token("/")] Slash, #[token("%")] Percent,
    #[token("&")] Amp, #[token("|")] Pipe, #[token("^")] Caret, #[token("~")] Tilde, #[token("!")] Bang,
    #[token("&&")] AndAnd, #[token("||")] OrOr, #[token("^^")] CaretCaret,
    #[token("++")] Increment, #[token("--")] Decrement,
    #[token("<")] Less, #[token(">")] Greater, #[token("<=")] LessEqual, #[token("<<")] ShiftLeft,
    #[token("==")] EqualEqual, #[token("!=")] NotEqual, #[token("=")] Equal,
    #[regex(r"[-+*/%&|^]=|<<=")] CompoundAssign,
    Unknown,

    // The rest come from disambiguation.
    GreaterEqual, ShiftRight, OpenGeneric, CloseGeneric, OpenCast, OpenList, OpenLambda, TypeStart, Glued,
    Modifier, CalledModifier, NoDiff, Accessor, Requalified,
    If, Else, For, While, Do, Switch, Case, Default, Break, Continue, Return, Discard, Defer, Try, Throw, Throws, Catch,
    TargetSwitch, StageSwitch, DoCatch, Each, Expand, PackQuery, GlobalGeneric, IntrinsicAsm, SpirvAsm, SizeOf, Is, As,
    Struct, Enum, Interface, Extension, Typedef, TypeAlias, AssociatedType, Namespace, Using, Import, Buffer, Block,
    Func, Var, Let, Init, Subscript, Property, Generic, Where, FuncType,
}

fn line_comment(lexer: &mut logos::Lexer<'_, Kind>) {
    let rest = lexer.remainder();
    let continued = |&end: &usize| {
        let line = rest[..end].trim_end_matches('\r').strip_suffix('\\');
        line.is_some_and(|line| !ends_in_half_a_character(line))
    };
    lexer.bump(rest.match_indices('\n').map(|(end, _)| end).find(|end| !continued(end)).unwrap_or(rest.len()));
}

/// In Shift JIS, GBK and Big5, a character's second byte can be that of `\`.
fn ends_in_half_a_character(text: &str) -> bool {
    text.chars().rev().take_while(|c| !c.is_ascii()).any(|c| c == char::REPLACEMENT_CHARACTER)
}

fn block_comment(lexer: &mut logos::Lexer<'_, Kind>) -> bool {
    let rest = lexer.remainder();
    let end = rest.match_indices('/').map(|(at, _)| at).find(|&at| rest[..at].ends_with('*'));
    lexer.bump(end.map_or(rest.len(), |slash| slash + 1));
    end.is_some()
}

fn raw_string(lexer: &mut logos::Lexer<'_, Kind>) -> bool {
    let rest = lexer.remainder();
    let closer = rest.split_once('(').map(|(delimiter, _)| format!("){delimiter}\""));
    closer.and_then(|closer| Some(rest.find(&closer)? + closer.len())).map(|length| lexer.bump(length)).is_some()
}

/// The first `.` belongs to the number unless a swizzle follows, as in `1.xxx`.
fn number(lexer: &mut logos::Lexer<'_, Kind>) {
    let rest = lexer.remainder().as_bytes();
    let hex = lexer.slice() == "0" && matches!(rest.first(), Some(b'x' | b'X'));
    let mut has_point = lexer.slice().starts_with('.');
    let mut length = 0;
    while let Some(&byte) = rest.get(length) {
        let previous = length.checked_sub(1).map(|at| rest[at].to_ascii_lowercase());
        match byte {
            b'.' if !has_point && !matches!(rest.get(length + 1), Some(b'x' | b'r')) => has_point = true,
            b'+' | b'-' if previous == Some(if hex { b'p' } else { b'e' }) => {}
            b'#' if rest[length..].starts_with(b"#INF") => {}
            _ if byte.is_ascii_alphanumeric() || byte == b'_' => {}
            _ => break,
        }
        length += 1;
    }
    lexer.bump(length);
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Empty for tokens whose kind tells their spelling.
    pub text: Symbol,
    pub span: Span,
    pub starts_line: bool,
    pub after_space: bool,
    /// Set on a macro's name inside its own expansion.
    pub never_expand: bool,
}

impl Token {
    pub fn new(kind: Kind, text: Symbol, span: Span) -> Self {
        Token { kind, text, span, starts_line: false, after_space: true, never_expand: false }
    }

    pub fn spelling<'n>(&self, names: &'n Interner<'_>) -> &'n str {
        if self.text == sym::EMPTY { self.kind.spelling() } else { &names[self.text] }
    }
}

impl Kind {
    #[rustfmt::skip]
    pub fn spelling(self) -> &'static str {
        use Kind::*;
        match self {
            OpenParen | OpenCast | OpenLambda => "(", CloseParen => ")", OpenBracket => "[", CloseBracket => "]",
            OpenBrace | OpenList => "{", CloseBrace => "}", Semicolon => ";", Comma => ",", Dot => ".", Ellipsis => "...",
            Colon => ":", Scope => "::", Question => "?", Arrow => "->", FatArrow => "=>", Hash => "#", Paste => "##",
            Dollar => "$", DollarDollar => "$$", Plus => "+", Minus => "-", Star => "*", Slash => "/", Percent => "%",
            Amp => "&", Pipe => "|", Caret => "^", Tilde => "~", Bang => "!", AndAnd => "&&", OrOr => "||",
            CaretCaret => "^^", Increment => "++", Decrement => "--", Less | OpenGeneric => "<",
            Greater | CloseGeneric => ">", LessEqual => "<=", ShiftLeft => "<<", EqualEqual => "==", NotEqual => "!=",
            Equal => "=", GreaterEqual => ">=", ShiftRight => ">>",
            _ => "",
        }
    }
}

/// Appends the tokens of `text`, whose first byte is at `base` in the source map. It stops once past the limit.
pub fn lex(text: &str, base: u32, names: &Interner<'_>, tokens: &mut Vec<Token>) {
    tokens.reserve((text.len() / 5).min(limits::TOKENS));
    let mut lexer = Kind::lexer(text);
    let (mut starts_line, mut after_space) = (true, true);
    while tokens.len() <= limits::TOKENS {
        let end_of_last = lexer.span().end;
        let Some(kind) = lexer.next() else { break };
        after_space |= lexer.span().start > end_of_last;
        let mut kind = kind.unwrap_or(Kind::Unknown);
        // Letters outside ASCII are rare, so they stay out of the lexer's tables.
        let goes_on = kind == Kind::Name && lexer.remainder().bytes().next().is_some_and(|next| !next.is_ascii());
        if goes_on || kind == Kind::Unknown && lexer.slice().starts_with(|c: char| !c.is_ascii() && c.is_alphabetic()) {
            let rest = lexer.remainder();
            lexer.bump(rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()));
            kind = Kind::Name;
        }
        let text = match kind {
            Kind::Comment | Kind::Newline => {
                starts_line |= kind == Kind::Newline;
                after_space = true;
                continue;
            }
            Kind::Splice => {
                if let Some(last) = tokens.last_mut().filter(|_| !after_space) {
                    rejoin(last, &mut lexer, base, names);
                }
                continue;
            }
            _ => text_of(kind, lexer.slice(), names),
        };
        let span = Span::new(base + lexer.span().start as u32, base + lexer.span().end as u32);
        tokens.push(Token { kind, text, span, starts_line, after_space, never_expand: false });
        (starts_line, after_space) = (false, false);
    }
}

fn text_of(kind: Kind, spelling: &str, names: &Interner<'_>) -> Symbol {
    use Kind::*;
    if matches!(kind, Name | Number | String | Char | CompoundAssign | Unknown) {
        names.intern(spelling)
    } else {
        sym::EMPTY
    }
}

fn past_splices(mut text: &str) -> &str {
    while let Some(next_line) = text.strip_prefix("\\\n").or_else(|| text.strip_prefix("\\\r\n")) {
        text = next_line;
    }
    text
}

/// The characters up to the end of the line, each with its offset, as if no `\` broke the line.
fn unspliced(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = past_splices(rest);
        let next = (text.len() - rest.len(), rest.chars().next().filter(|&c| c != '\n')?);
        rest = &rest[next.1.len_utf8()..];
        Some(next)
    })
}

/// Extends a token that a `\` at the end of a line has cut, once or more often.
fn rejoin(token: &mut Token, lexer: &mut logos::Lexer<'_, Kind>, base: u32, names: &Interner<'_>) {
    let (first, rest) = (token.spelling(names), lexer.remainder());
    let (mut joined, mut following) = (first.to_owned(), unspliced(rest));
    // The line may be long, so no more of it is read than about twice the token.
    let (kind, end) = loop {
        let known = joined.len();
        joined.extend(following.by_ref().take(known + LOOKAHEAD).map(|(_, c)| c));
        let mut again = Kind::lexer(&joined);
        let kind = again.next();
        if joined.len() == known || again.span().end + LOOKAHEAD <= joined.len() {
            break (kind, again.span().end);
        }
    };
    let kind = kind.and_then(Result::ok).filter(|&kind| kind != Kind::Comment && end > first.len());
    let mut taken = 0;
    if let Some(kind) = kind
        && let Some((offset, last)) = unspliced(rest).nth(joined[first.len()..end].chars().count() - 1)
    {
        taken = offset + last.len_utf8();
        (token.kind, token.text) = (kind, text_of(kind, &joined[..end], names));
        token.span.end = base + (lexer.span().end + taken) as u32;
    }
    lexer.bump(rest.len() - past_splices(&rest[taken..]).len());
}

/// Whether the two texts differ only in comments and in spacing that has no meaning.
pub fn same_tokens(first: &str, second: &str) -> bool {
    let arena = bumpalo::Bump::new();
    let names = Interner::new(&arena);
    let essence = |text: &str| {
        let mut tokens = Vec::new();
        lex(text, 0, &names, &mut tokens);
        // A line matters where a directive starts or ends.
        let mut in_directive = false;
        let with_break = |token: Token| {
            let starts_directive = token.starts_line && token.kind == Kind::Hash;
            let breaks = token.starts_line && std::mem::replace(&mut in_directive, starts_directive);
            (token.kind, token.text, breaks || starts_directive)
        };
        tokens.into_iter().map(with_break).collect::<Vec<_>>()
    };
    essence(first) == essence(second)
}
