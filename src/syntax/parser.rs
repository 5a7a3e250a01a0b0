//! Runs the generated parser, mends the commonest slips, and puts syntax errors into plain words.

use lalrpop_util::ParseError;

use super::Context;
use super::ast::Item;
use super::build::Builder;
use super::disambiguate::{Manner, disambiguate};
use super::lexer::{Kind, Token};
use crate::diagnostics::{Code, Report};
use crate::source::{Span, sym};

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused, missing_docs)]
    grammar,
    "/slang.rs"
);

/// Each repair parses the file again, so only so many are tried.
const MOST_REPAIRS: usize = 12;
/// How many tokens before a failure a lost `;` is looked for.
const LOOK_BACK: usize = 80;

struct Failure {
    /// `None` at the end of the file.
    found: Option<Token>,
    expected: Vec<String>,
}

struct Attempt<'a> {
    items: &'a [Item<'a>],
    failures: Vec<Failure>,
    skipped: Vec<Span>,
}

fn attempt<'a>(context: &mut Context<'a>, tokens: Vec<Token>, manner: Manner<'_>) -> Attempt<'a> {
    let tokens = disambiguate(tokens, &context.names, &mut context.words, manner);
    let mut builder = Builder { arena: context.arena, names: &context.names, errors: Vec::new(), skipped: Vec::new() };
    let result =
        grammar::FileParser::new().parse(&mut builder, tokens.map(|token| (token.span.start, token, token.span.end)));
    let items = result.as_ref().map_or(&[][..], |items| items);
    let errors = builder.errors.into_iter().map(|recovery| recovery.error).chain(result.err());
    let mut failures: Vec<_> = errors
        .map(|error| match error {
            ParseError::UnrecognizedToken { token, expected } => Failure { found: Some(token.1), expected },
            ParseError::UnrecognizedEof { expected, .. } => Failure { found: None, expected },
            _ => unreachable!("the grammar has no lexer and no failing actions"),
        })
        .collect();
    failures.sort_by_key(|failure| failure.found.map_or(u32::MAX, |token| token.span.start));
    Attempt { items, failures, skipped: builder.skipped }
}

pub fn parse<'a>(context: &mut Context<'a>, mut tokens: Vec<Token>, manner: Manner<'_>) -> &'a [Item<'a>] {
    for stray in tokens.extract_if(.., |token| token.kind == Kind::Unknown) {
        context.reports.push(super::characters::report(&context.names[stray.text], stray.span.start));
    }
    if let Some(brace) = too_deep(&tokens) {
        context.reports.push(Report::limit(brace, "this code nests too deeply", crate::limits::NESTING));
        context.skipped_names.extend(tokens.iter().map(|token| token.text));
        return &[];
    }
    let mut best = attempt(context, tokens.clone(), manner);
    for _ in 0..MOST_REPAIRS {
        let Some((mended, attempt)) =
            best.failures.first().and_then(|failure| repair(context, &tokens, failure, manner))
        else {
            break;
        };
        (tokens, best) = (mended, attempt);
    }
    let mut last_line = None;
    for failure in best.failures.iter().take(crate::limits::ERRORS + 1) {
        let last = tokens.last().map_or(Span::default(), |last| last.span);
        let report = special_case(context, &tokens, position(&tokens, failure))
            .unwrap_or_else(|| describe(context, failure, last));
        let line = context.sources.locate(report.labels[0].0).map(|place| place.file.line_of(place.range.start));
        // What recovery trips over next to a mistake is the same mistake.
        if last_line.is_none() || failure.found.is_some() && line > last_line.map(|line| line + 1) {
            context.reports.push(report);
        }
        last_line = line;
    }
    if !best.failures.is_empty() {
        let skipped = merged(best.skipped);
        let lost = |token: &&Token| {
            let before = &skipped[..skipped.partition_point(|span| span.start <= token.span.start)];
            best.items.is_empty() || before.last().is_some_and(|span| token.span.start < span.end)
        };
        context.skipped_names.extend(tokens.iter().filter(lost).map(|token| token.text));
    }
    best.items
}

/// The first brace past the limit. Recovering from an error takes the square of the depth, for each token that it drops.
fn too_deep(tokens: &[Token]) -> Option<Span> {
    let mut depth = 0_usize;
    let is_past = |token: &&Token| {
        depth += usize::from(token.kind == Kind::OpenBrace);
        depth = depth.saturating_sub(usize::from(token.kind == Kind::CloseBrace));
        depth > crate::limits::NESTING
    };
    tokens.iter().find(is_past).map(|brace| brace.span)
}

/// In order, and with no overlaps.
fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, earlier| {
        let overlaps = next.start <= earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(next.end);
        }
        overlaps
    });
    spans
}

fn position(tokens: &[Token], failure: &Failure) -> usize {
    let at = |found: Token| {
        tokens.iter().position(|token| {
            token.span.start == found.span.start
                || token.span.end == found.span.start
                    && found.span.end == found.span.start
                    && found.kind != Kind::TypeStart
        })
    };
    failure.found.and_then(at).unwrap_or(tokens.len())
}

/// Tries a missing `;` or bracket at or shortly before the failure, and reports it if the parser then gets well past.
fn repair<'a>(
    context: &mut Context<'a>,
    tokens: &[Token],
    failure: &Failure,
    manner: Manner<'_>,
) -> Option<(Vec<Token>, Attempt<'a>)> {
    let at = position(tokens, failure);
    if special_case(context, tokens, at).is_some() {
        return None;
    }
    // A lost `;` can make the next line's first words look like the end of this one.
    let line_start = (at.saturating_sub(3)..at)
        .rfind(|&index| tokens[index].starts_line && tokens.get(at).is_some_and(|t| !t.starts_line));
    // Attributes on the next line then look like an array's length.
    let attributes = (at.saturating_sub(LOOK_BACK)..at)
        .rev()
        .take_while(|&index| !matches!(tokens[index].kind, Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace))
        .filter(|&index| tokens[index].starts_line && tokens[index].kind == Kind::OpenBracket)
        .take(4);
    let here = [Kind::Semicolon, Kind::CloseParen, Kind::CloseBracket, Kind::Comma].map(|kind| (at, kind));
    let expected =
        |&(_, kind): &(usize, Kind)| failure.expected.iter().any(|name| name.trim_matches('"') == kind.spelling());
    let at_end = (at == tokens.len()).then_some((at, Kind::CloseBrace));
    let mut best: Option<(usize, Span, Kind, Vec<Token>, Attempt<'a>)> = None;
    let unclosed = lost_brace(context, tokens).filter(|&index| index <= at).map(|index| (index, Kind::CloseBrace));
    for (index, kind) in attributes
        .chain(line_start)
        .map(|index| (index, Kind::Semicolon))
        .chain(unclosed)
        .chain(here.into_iter().filter(expected))
        .chain(at_end)
    {
        let previous = tokens.get(index.checked_sub(1)?)?.span;
        let mut mended = tokens.to_vec();
        mended.insert(index, Token::new(kind, sym::EMPTY, Span::new(previous.end, previous.end)));
        let attempt = attempt(context, mended.clone(), manner);
        let reached = attempt.failures.first().map_or(usize::MAX, |next| position(&mended, next));
        let line_end = (at + 2..mended.len()).find(|&index| mended[index].starts_line).unwrap_or(mended.len());
        // The next line may lack its `;` too.
        let is_far_enough = reached > line_end.min(at + 8) || reached == line_end && kind == Kind::Semicolon;
        if is_far_enough && best.as_ref().is_none_or(|best| reached > best.0) {
            best = Some((reached, previous, kind, mended, attempt));
        }
    }
    let (_, previous, kind, mended, attempt) = best?;
    let report = context.reports.add(Code::Syntax, previous, format!("expected `{}` after this", kind.spelling()));
    report.here(format!("add `{}`", kind.spelling())).fix =
        Some((Span::new(previous.end, previous.end), kind.spelling().into()));
    Some((mended, attempt))
}

/// If the file lacks a `}`, where its indentation says that one belongs.
fn lost_brace(context: &Context<'_>, tokens: &[Token]) -> Option<usize> {
    let count = |kind| tokens.iter().filter(|token| token.kind == kind).count();
    if count(Kind::OpenBrace) <= count(Kind::CloseBrace) {
        return None;
    }
    let indents = tokens.iter().scan(0, |indent, token| {
        if let Some(place) = context.sources.locate(token.span).filter(|_| token.starts_line) {
            *indent = place.range.start - place.file.line_starts()[place.file.line_of(place.range.start)];
        }
        Some(*indent)
    });
    let (indents, mut open): (Vec<_>, Vec<usize>) = (indents.collect(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::OpenBrace => open.push(index),
            Kind::CloseBrace if open.last().is_some_and(|&opener| indents[index] < indents[opener]) => break,
            Kind::CloseBrace => _ = open.pop(),
            _ => {}
        }
    }
    let opener = open.pop()?;
    let outside = (opener + 1..tokens.len()).find(|&it| tokens[it].starts_line && indents[it] <= indents[opener]);
    // A block that isn't indented, such as a namespace, tells nothing.
    outside.filter(|&it| it > opener + 1)
}

/// Syntax that we lack, and slips that a missing token doesn't explain.
fn special_case(context: &Context<'_>, tokens: &[Token], at: usize) -> Option<Report> {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.spelling(&context.names));
    if (text(at.wrapping_sub(2)), text(at.wrapping_sub(1)), text(at)) == (")", ";", "{") {
        let mut report = Report::new(Code::Syntax, tokens[at - 1].span, "this `;` parts the function from its body");
        report.here("remove it").fix = Some((tokens[at - 1].span, String::new()));
        return Some(report);
    }
    let start = (at.saturating_sub(LOOK_BACK)..at).rfind(|&index| tokens[index].starts_line).unwrap_or(at);
    (start..tokens.len().min(at + 1)).find_map(|index| {
        let feature = match (text(index), tokens.get(index + 1)?.kind) {
            ("__constraint", _) => "`__constraint`",
            _ => return None,
        };
        Some(Report::unsupported(tokens[index].span, feature))
    })
}

fn describe(context: &Context<'_>, failure: &Failure, last: Span) -> Report {
    let expects = |name: &str| failure.expected.iter().any(|expected| expected.trim_matches('"') == name);
    let closers: Vec<_> =
        [";", ")", "]", "}", "{", "(", ":", "="].into_iter().filter(|name| expects(name)).take(2).collect();
    let wanted = match () {
        _ if expects("if") => "a statement".into(),
        _ if expects("struct") && expects("TYPE") => "a declaration".into(),
        _ if expects("NUMBER") && expects("(") => "an expression".into(),
        _ if expects("NAME") => "a name".into(),
        _ if closers.is_empty() => "something else".into(),
        _ => format!("`{}`", closers.join("` or `")),
    };
    match failure.found {
        None => Report::new(Code::Syntax, last, format!("the file ends too early: expected {wanted} after this")),
        Some(token) if matches!(token.kind, Kind::TypeStart | Kind::Requalified) => {
            Report::new(Code::Syntax, token.span, format!("expected {wanted} before this declaration"))
        }
        Some(token) => Report::new(
            Code::Syntax,
            token.span,
            format!("expected {wanted}, found `{}`", token.spelling(&context.names)),
        ),
    }
}
