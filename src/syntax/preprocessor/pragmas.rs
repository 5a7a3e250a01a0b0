//! `#pragma`. The words that it takes are listed in `lang::words`.

use super::Preprocessor;
use crate::diagnostics::{Code, Severity, WarningPragma};
use crate::lang::words::{self, Form};
use crate::lang::{Flags, Language, Stage};
use crate::source::Span;
use crate::syntax::lexer::Token;

impl Preprocessor<'_, '_> {
    pub(super) fn pragma(&mut self, span: Span, line: &[Token]) {
        let words = self.words(line);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let Some(&name) = words.first() else { return };
        let language = match () {
            _ if self.settings.glsl => Language::Glsl,
            _ if self.settings.hlsl => Language::Hlsl,
            _ => Language::Slang,
        };
        let Some(row) = words::find(Form::Pragma, name).filter(|row| row.dialects.include(language)) else {
            self.error(Code::NoEffect, line[0].span, format!("there is no `#pragma {name}`; it has no effect"));
            return;
        };
        match words[..] {
            ["once", ..] => self.include_once(),
            ["warning", ref rest @ ..] => self.warning_pragma(span, rest),
            ["dxc", "diagnostic", action @ ("push" | "pop")] => self.warning_pragma(span, &[action]),
            ["dxc", "diagnostic", "ignored", "\"-Wconversion\""] => {
                self.set_warnings(span, &["disable", ":", Code::LossyConversion.name(), Code::Truncation.name()]);
            }
            ["pack_matrix", "row_major"] => self.settings.matrix_orders.push((span, Flags::ROW_MAJOR)),
            ["pack_matrix", "column_major"] => self.settings.matrix_orders.push((span, Flags::COLUMN_MAJOR)),
            ["STDGL", "invariant", "all"] => self.settings.invariant_outputs = true,
            ["shader_stage", stage] => self.choose_stage(span, stage),
            ["use_vulkan_memory_model"] => self.settings.vulkan_memory_model = true,
            _ if row.traceless.is_empty() => self.refuse_pragma(span, name),
            _ => {}
        }
    }

    fn refuse_pragma(&mut self, span: Span, name: &str) {
        self.error(Code::NoEffect, span, format!("this form of `#pragma {name}` is unknown, and has no effect"));
    }

    fn choose_stage(&mut self, span: Span, name: &str) {
        let message = match (Stage::from_name(if name == "closest" { "closesthit" } else { name }), self.settings.stage)
        {
            (None, _) => format!("there is no stage `{name}`"),
            (Some(stage), Some(earlier)) if stage != earlier => format!("this file is {} already", earlier.a_shader()),
            (stage, _) => return self.settings.stage = stage,
        };
        self.error(Code::Directive, span, message);
    }

    fn warning_pragma(&mut self, span: Span, words: &[&str]) {
        match words {
            ["push", ..] => self.saved_pragmas.push(self.context.reports.pragmas[self.first_pragma..].to_vec()),
            ["pop"] => self.restore_warnings(span),
            _ => words.split(|&word| word == ";").for_each(|group| self.set_warnings(span, group)),
        }
    }

    fn restore_warnings(&mut self, span: Span) {
        let reset = WarningPragma { span, warning: "all".into(), severity: Some(Severity::Warning) };
        let saved = self.saved_pragmas.pop().unwrap_or_default();
        self.count_tokens(saved.len() * 8, span);
        let restored = saved.into_iter().map(|pragma| WarningPragma { span, ..pragma });
        self.context.reports.pragmas.extend(std::iter::once(reset).chain(restored));
    }

    /// `disable : a b`
    fn set_warnings(&mut self, span: Span, group: &[&str]) {
        let (severity, warnings) = match group {
            [] => return,
            ["disable" | "suppress", ":", warnings @ ..] => (None, warnings),
            ["error", ":", warnings @ ..] => (Some(Severity::Error), warnings),
            ["default" | "once", ":", warnings @ ..] => (Some(Severity::Warning), warnings),
            _ => return self.refuse_pragma(span, "warning"),
        };
        for &warning in warnings {
            // A number may be one of slangc's or DXC's warnings that we never give.
            let is_number = warning.bytes().all(|byte| byte.is_ascii_digit());
            if !is_number && !Code::ALL.iter().any(|code| code.answers_to(warning)) {
                self.error(Code::NoEffect, span, format!("there is no warning `{warning}`"));
            }
            self.context.reports.pragmas.push(WarningPragma { span, warning: warning.into(), severity });
        }
    }
}
