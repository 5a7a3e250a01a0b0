//! The stable code and name of each kind of diagnostic.

macro_rules! codes {
    ($($variant:ident $code:literal $name:literal $([$($slangc:literal),*])?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($variant),* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            pub fn id(self) -> &'static str {
                match self { $(Code::$variant => $code),* }
            }

            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name),* }
            }

            /// The numbers under which slangc gives the same warning.
            fn slangc_numbers(self) -> &'static [&'static str] {
                match self { $(Code::$variant => &[$($($slangc),*)?]),* }
            }
        }
    };
}

codes! {
    Unsupported "E0001" "unsupported",
    Limit "E0002" "limit",
    File "E0003" "file",
    Internal "E0004" "internal",
    Manifest "E0005" "manifest",
    Character "E0100" "character",
    Directive "E0101" "directive",
    Macro "E0102" "macro",
    UserError "E0103" "user-error",
    Syntax "E0104" "syntax",
    Literal "E0105" "literal",
    Import "E0106" "import",
    UnknownName "E0200" "unknown-name",
    UnknownMember "E0201" "unknown-member",
    Redefinition "E0202" "redefinition",
    Visibility "E0203" "visibility",
    Cycle "E0204" "cycle",
    Declaration "E0205" "declaration",
    Modifier "E0206" "modifier",
    Attribute "E0207" "attribute",
    Undefined "E0208" "undefined",
    Mismatch "E0300" "type-mismatch",
    WrongKind "E0301" "wrong-kind",
    Call "E0302" "call",
    Ambiguous "E0303" "ambiguous",
    Operator "E0304" "operator",
    NotAssignable "E0305" "not-assignable",
    Constant "E0306" "constant",
    Initializer "E0307" "initializer",
    InvalidType "E0308" "invalid-type",
    Generic "E0309" "generic",
    Conformance "E0310" "conformance",
    ControlFlow "E0311" "control-flow",
    Bounds "E0312" "bounds",
    Assertion "E0313" "assertion",
    Assembly "E0314" "assembly",
    Recursion "E0315" "recursion",
    Derivative "E0316" "derivative",
    EntryPoint "E0400" "entry-point",
    SystemValue "E0401" "system-value",
    Location "E0402" "location",
    Placement "E0403" "placement",
    Binding "E0404" "binding",
    Stage "E0405" "stage",
    Origin "E0406" "origin",
    Capability "E0407" "capability",
    Target "E0408" "target",
    Vulkan "E0500" "vulkan",
    MergedSystemValue "W0001" "merged-system-value",
    StageMismatch "W0002" "stage-mismatch" ["38006"],
    LossyConversion "W0003" "lossy-conversion" ["30081"],
    Truncation "W0004" "vector-truncation",
    MissingReturn "W0005" "missing-return" ["41010"],
    Uninitialized "W0006" "uninitialized" ["41015", "41016", "41018"],
    OverlappingBindings "W0007" "overlapping-bindings" ["39001"],
    PushConstantSize "W0008" "push-constant-size",
    AliasedArguments "W0009" "aliased-arguments" ["30051"],
    UnknownAttribute "W0010" "unknown-attribute" ["31000"],
    Deprecated "W0011" "deprecated" ["31200"],
    MacroRedefined "W0012" "macro-redefined" ["15400"],
    UserWarning "W0013" "user-warning" ["15901"],
    IgnoredInitializer "W0014" "ignored-initializer",
    NoEffect "W0015" "no-effect" ["15601"],
    Slip "W0016" "likely-slip" ["20101", "30058"],
    LiteralRange "W0017" "literal-range" ["40009", "40010", "40019"],
    Checkpoint "W0018" "checkpoint",
    LostDerivative "W0019" "lost-derivative",
}

impl Code {
    pub fn is_warning(self) -> bool {
        self.id().starts_with('W')
    }

    /// Whether the user means this code by `word`: its code, its name, slangc's number, or `all`.
    pub fn answers_to(self, word: &str) -> bool {
        word == "all"
            || word.eq_ignore_ascii_case(self.id())
            || word == self.name()
            || self.slangc_numbers().contains(&word)
    }
}
