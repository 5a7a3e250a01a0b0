//! One table of every qualifier, attribute and pragma, with the places and dialects where it applies.
//!
//! Whatever is accepted has its effect. Elsewhere a word is an error, or a warning where slangc lets it pass. The only
//! silent ones are those whose row says why they leave no trace in a module, and `tests/words` holds each row to that.

mod attributes;
mod keywords;
mod layouts;
mod meanings;
mod pragmas;

use std::ops::RangeInclusive;

pub use meanings::{Arguments, Attr, Marks};

use super::{Flags, Language};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Keyword,
    /// `[name(…)]`. Letter case doesn't count, and `vk::name` is `vk_name`.
    Attribute,
    /// An entry of `layout(…)`.
    Layout,
    /// The first word after `#pragma`.
    Pragma,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Places: u32 {
        const FUNCTION = 1;
        /// Also a constructor or an accessor.
        const METHOD = 1 << 1;
        /// Also a subscript.
        const PROPERTY = 1 << 2;
        const PARAMETER = 1 << 3;
        const LOCAL = 1 << 4;
        const FIELD = 1 << 5;
        /// A global that the host sets or binds.
        const UNIFORM = 1 << 6;
        /// A constant, a `static` or shared memory.
        const STATIC = 1 << 7;
        /// An `in` or `out` at file scope, which may be a block.
        const VARYING = 1 << 8;
        /// A `cbuffer`, or GLSL's block of uniforms or of storage.
        const BLOCK = 1 << 9;
        const STRUCT = 1 << 10;
        const ENUM = 1 << 11;
        const INTERFACE = 1 << 12;
        /// An alias, an associated type or an extension.
        const OTHER_TYPE = 1 << 13;
        /// Before a type in a `typedef`, a cast or a generic argument.
        const TYPE_USE = 1 << 14;
        const LOOP = 1 << 15;
        const IF = 1 << 16;
        const SWITCH = 1 << 17;
        const OTHER_STATEMENT = 1 << 18;
        /// Qualifiers that stand alone, as in `layout(local_size_x = 8) in;`.
        const DEFAULTS = 1 << 19;
    }
}

const NOWHERE: Places = Places::empty();
const CODE: Places = Places::FUNCTION.union(Places::METHOD);
const GLOBALS: Places = Places::UNIFORM.union(Places::STATIC).union(Places::VARYING).union(Places::BLOCK);
const VARIABLES: Places = GLOBALS.union(Places::PARAMETER).union(Places::LOCAL).union(Places::FIELD);
const VALUES: Places = VARIABLES.difference(Places::BLOCK);
/// What can be an input or an output of a stage.
const INTERFACE_PARTS: Places = Places::PARAMETER.union(Places::FIELD).union(Places::VARYING);
const RESOURCES: Places = Places::UNIFORM.union(Places::BLOCK).union(Places::PARAMETER).union(Places::FIELD);
/// As in slangc, the resources in a struct are numbered in a row.
const BOUND_RESOURCES: Places = RESOURCES.difference(Places::FIELD);
const TEXTURES: Places = RESOURCES.difference(Places::BLOCK);
const TYPES: Places = Places::STRUCT.union(Places::ENUM).union(Places::INTERFACE).union(Places::OTHER_TYPE);
const STATEMENTS: Places = Places::LOOP.union(Places::IF).union(Places::SWITCH).union(Places::OTHER_STATEMENT);
const DECLARED_INSIDE: Places = Places::PARAMETER.union(Places::LOCAL);
const DECLARATIONS: Places = CODE.union(Places::PROPERTY).union(GLOBALS).union(Places::FIELD).union(TYPES);

/// `union` for any number of places, in a constant.
macro_rules! places {
    ($($part:expr),+) => { Places::empty()$(.union($part))+ };
}
use places;

impl Places {
    /// One place, in words.
    pub fn describe(self) -> &'static str {
        match self {
            Places::FUNCTION | Places::METHOD => "a function",
            Places::PROPERTY => "a property",
            Places::PARAMETER => "a parameter",
            Places::LOCAL => "a local variable",
            Places::FIELD => "a field",
            Places::UNIFORM => "a uniform",
            Places::STATIC => "a variable that the host doesn't see",
            Places::VARYING => "an input or an output",
            Places::BLOCK => "a block",
            Places::TYPE_USE => "a type",
            Places::LOOP => "a loop",
            Places::IF => "an `if`",
            Places::SWITCH => "a `switch`",
            Places::OTHER_STATEMENT => "this statement",
            Places::DEFAULTS => "a whole file",
            _ => "this kind of type",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialects {
    All,
    /// Slang and HLSL.
    NotGlsl,
    NotSlang,
    Glsl,
    Hlsl,
}

impl Dialects {
    pub fn include(self, language: Language) -> bool {
        match self {
            Dialects::All => true,
            Dialects::NotGlsl => language != Language::Glsl,
            Dialects::NotSlang => language != Language::Slang,
            Dialects::Glsl => language == Language::Glsl,
            Dialects::Hlsl => language == Language::Hlsl,
        }
    }
}

/// What a variable's type must be for a word to mean anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Any,
    Integers,
    Matrices,
    /// A buffer or a texture; in a struct, any field.
    Memory,
    Textures,
    /// In a struct, a buffer; elsewhere, plain data is put in one.
    Blocks,
}

/// How the parser knows a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Whenever a name follows.
    Reserved,
    /// It is a common name too, so a whole declaration must follow.
    Weak,
    /// It takes arguments in parentheses.
    Called,
}

#[derive(Clone, Debug)]
pub struct Word {
    pub name: &'static str,
    pub flags: Flags,
    pub meaning: Option<Attr>,
    pub dialects: Dialects,
    /// The other languages refuse it. To them such a keyword is a plain name.
    pub is_exclusive: bool,
    pub strength: Strength,
    pub arguments: RangeInclusive<usize>,
    pub places: Places,
    /// Where it has no effect, but slangc takes it. It draws a warning there.
    pub tolerated: Places,
    /// Where Slang refuses it, though HLSL or GLSL takes it.
    pub refused_in_slang: Places,
    pub subject: Subject,
    /// Where it applies and yet leaves the module as it is.
    pub traceless: Places,
    /// Why that is right.
    pub reason: &'static str,
    /// The feature that it belongs to, if we lack that.
    pub unsupported: Option<&'static str>,
}

const fn word(name: &'static str, places: Places) -> Word {
    Word {
        name,
        flags: Flags::empty(),
        meaning: None,
        dialects: Dialects::NotGlsl,
        is_exclusive: false,
        strength: Strength::Reserved,
        arguments: 0..=0,
        places,
        tolerated: NOWHERE,
        refused_in_slang: NOWHERE,
        subject: Subject::Any,
        traceless: NOWHERE,
        reason: "",
        unsupported: None,
    }
}

impl Word {
    /// Another spelling of the same word.
    const fn spelled(self, name: &'static str) -> Word {
        Word { name, ..self }
    }

    const fn at(self, places: Places) -> Word {
        Word { places, ..self }
    }

    const fn sets(self, flags: Flags) -> Word {
        Word { flags, ..self }
    }

    const fn means(self, meaning: Attr) -> Word {
        Word { meaning: Some(meaning), ..self }
    }

    const fn only(self, dialects: Dialects) -> Word {
        Word { dialects, ..self }
    }

    const fn exclusive_to(self, dialects: Dialects) -> Word {
        Word { dialects, is_exclusive: true, ..self }
    }

    const fn everywhere(self) -> Word {
        self.only(Dialects::All)
    }

    const fn weak(self) -> Word {
        Word { strength: Strength::Weak, ..self }
    }

    const fn called(self) -> Word {
        Word { strength: Strength::Called, ..self }
    }

    const fn takes(self, arguments: RangeInclusive<usize>) -> Word {
        Word { arguments, ..self }
    }

    const fn tolerated(self, tolerated: Places) -> Word {
        Word { tolerated, ..self }
    }

    /// Takes places from those where it applies to those where it is tolerated.
    const fn not_on(self, places: Places) -> Word {
        Word { places: self.places.difference(places), tolerated: self.tolerated.union(places), ..self }
    }

    const fn refused_in_slang(self, refused_in_slang: Places) -> Word {
        Word { refused_in_slang, ..self }
    }

    const fn of(self, subject: Subject) -> Word {
        Word { subject, ..self }
    }

    const fn traceless_in(self, traceless: Places, reason: &'static str) -> Word {
        Word { traceless, reason, ..self }
    }

    const fn traceless(self, reason: &'static str) -> Word {
        let places = self.places;
        self.traceless_in(places, reason)
    }

    const fn unsupported(self, feature: &'static str) -> Word {
        Word { unsupported: Some(feature), ..self }
    }

    /// As it is written.
    pub fn shown(&self) -> String {
        self.name.replacen("vk_", "vk::", 1)
    }
}

pub fn all(form: Form) -> &'static [Word] {
    match form {
        Form::Keyword => keywords::ROWS,
        Form::Attribute => attributes::ROWS,
        Form::Layout => layouts::ROWS,
        Form::Pragma => pragmas::ROWS,
    }
}

pub fn find(form: Form, name: &str) -> Option<&'static Word> {
    match form {
        Form::Attribute => all(form).iter().find(|word| word.name.eq_ignore_ascii_case(name)),
        _ => all(form).iter().find(|word| word.name == name),
    }
}

/// The row that stands for every image format in `layout(…)`.
pub fn image_format() -> &'static Word {
    &layouts::IMAGE_FORMAT
}

/// The attribute's first spelling, for messages.
pub fn spelling_of(meaning: Attr) -> String {
    all(Form::Attribute).iter().find(|word| word.meaning == Some(meaning)).map(Word::shown).unwrap_or_default()
}
