//! Attributes that a shader defines with `[__AttributeUsage]`.

use super::attributes::Site;
use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{self, Argument, DeclId, Given, Key, Scope, Storage, TypeId, Value};
use crate::lang::words::{self, Attr, Form, Places};
use crate::lang::{UserArgument, UserAttribute};
use crate::source::Ident;
use crate::syntax::ast::{self, Exprs};

impl<'a> Checker<'_, 'a> {
    fn attribute_definition(&mut self, name: Ident) -> Option<DeclId> {
        let written = self.text(name.name);
        let suffixed = self.names.intern(&format!("{}Attribute", written.rsplit('_').next().unwrap_or(written)));
        let definitions = [suffixed, name.name].map(|name| self.listed_under(Key { scope: Scope::Attributes, name }));
        definitions.iter().flatten().next().copied()
    }

    pub(super) fn check_user_attribute(&mut self, name: Ident, arguments: Exprs<'a>, site: Site) {
        let shown = self.text(name.name).replacen("vk_", "vk::", 1);
        let Some(definition) = self.attribute_definition(name) else {
            return self.report_unknown_attribute(name, &shown);
        };
        let usage = self.resolved_attribute(definition, Attr::AttributeUsage).and_then(|it| it.arguments.first());
        let Some(&Argument { given: Given::Word(target), span: usage }) = usage else { return };
        let variables = Places::PARAMETER | Places::LOCAL | Places::FIELD | Places::UNIFORM | Places::STATIC;
        let wanted = match self.text(target) {
            "Struct" => Places::STRUCT | Places::INTERFACE | Places::OTHER_TYPE,
            "Function" => Places::FUNCTION | Places::METHOD | Places::PROPERTY,
            "Var" | "Param" => variables | Places::VARYING | Places::BLOCK,
            _ => site.place,
        };
        if !wanted.contains(site.place) {
            self.error(Code::Attribute, name.span, format!("`[{shown}]` doesn't apply to {}", site.place.describe()))
                .label(usage, "it is for this");
            return;
        }
        let fields = self.fields(definition);
        if arguments.len() != fields.len() {
            let message = format!("`[{shown}]` takes {} argument(s), not {}", fields.len(), arguments.len());
            self.error(Code::Attribute, name.span, message);
            return;
        }
        for (field, &argument) in fields.iter().zip(arguments) {
            self.check_user_argument(argument, field.ty);
        }
    }

    fn check_user_argument(&mut self, argument: ast::ExprRef<'a>, ty: TypeId) {
        let value = self.expr(argument);
        let value = self.coerce(value, ty);
        let is_uniform = |global: DeclId| self.storage(global) == Storage::Uniform;
        if value.parts().any(|part| matches!(part.kind, hir::ExprKind::Global(it) if is_uniform(it.decl))) {
            self.error(Code::Constant, argument.span, "an attribute's argument must be known at compile time");
        }
    }

    /// Those on a declaration, with the values of their arguments.
    pub fn user_attributes(&mut self, decl: DeclId) -> Vec<UserAttribute> {
        let mut attributes = Vec::new();
        for written in self.written_attributes(decl) {
            let name = self.text(written.name.name);
            if written.form == Form::Attribute
                && words::find(Form::Attribute, name).is_none()
                && let Some(definition) = self.attribute_definition(written.name)
            {
                let given = self.fields(definition).iter().zip(written.arguments);
                let arguments = given.map(|(field, &argument)| self.user_argument(argument, field.ty)).collect();
                let defined = self.text(self[definition].name.name);
                let name = defined.strip_suffix("Attribute").unwrap_or(defined).to_owned();
                attributes.push(UserAttribute { name, arguments });
            }
        }
        attributes
    }

    fn user_argument(&mut self, argument: ast::ExprRef<'a>, ty: TypeId) -> UserArgument {
        if let ast::ExprKind::String(text) = argument.kind {
            return UserArgument::Text(text.to_owned());
        }
        let value = self.expr(argument);
        let value = self.coerce(value, ty);
        match self.evaluate_in(value, None) {
            Some(Value::Numbers(lanes)) if lanes.len() == 1 => UserArgument::Scalar(lanes[0]),
            Some(Value::Numbers(lanes)) => UserArgument::Numbers(lanes.to_vec()),
            _ => UserArgument::Other,
        }
    }
}
