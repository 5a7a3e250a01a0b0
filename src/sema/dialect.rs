//! The rules on which Slang and GLSL differ. What GLSL adds is in `glsl/`.

use super::Checker;
use super::decls::DeclId;

pub struct Dialect {
    pub is_glsl: bool,
    pub swizzles: &'static [&'static str],
    /// A literal of 32 bits without a suffix is an `int`, even if that makes it negative.
    pub wraps_literals: bool,
    /// An `out` or `inout` argument is always copied, so the function can't see it change under another name.
    pub copies_outputs: bool,
    /// A vector's or a matrix's constructor may be given more than it needs, and never less.
    pub surplus_components: bool,
    /// A global is a variable unless it is `uniform`, and `const` needs no `static`.
    pub plain_globals: bool,
    /// An `out` argument converts between any numeric types.
    pub converts_outputs: bool,
    /// The order of matrices that name none. GLSL's columns are our rows.
    pub row_major: Option<bool>,
}

const SLANG: Dialect = Dialect {
    is_glsl: false,
    swizzles: &["xyzw", "rgba"],
    wraps_literals: false,
    copies_outputs: false,
    surplus_components: false,
    plain_globals: false,
    converts_outputs: false,
    row_major: None,
};

const GLSL: Dialect = Dialect {
    is_glsl: true,
    swizzles: &["xyzw", "rgba", "stpq"],
    wraps_literals: true,
    copies_outputs: true,
    surplus_components: true,
    plain_globals: true,
    converts_outputs: true,
    row_major: Some(true),
};

impl Checker<'_> {
    /// Of the code being checked.
    pub(super) fn dialect(&self) -> &'static Dialect {
        if self.modules[self.frame.module.index()].settings.glsl { &GLSL } else { &SLANG }
    }

    pub fn dialect_of(&self, decl: DeclId) -> &'static Dialect {
        if self.modules[self[decl].module.index()].settings.glsl { &GLSL } else { &SLANG }
    }
}
