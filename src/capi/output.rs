//! What a compile gave, as plain structs over memory that the library owns.

use std::ffi::{CString, c_char};
use std::ptr::null;

use slangish::reflect::{Need, NeedKind, Reflection};
use slangish::{Diagnostic, Format, Output, Severity};

/// Whether a diagnostic stops the compile.
#[repr(C)]
pub enum SlangishSeverity {
    /// There is still a module.
    Warning,
    /// There is no module.
    Error,
}

/// An error or a warning. None of its pointers is null.
#[repr(C)]
pub struct SlangishDiagnostic {
    /// Error or warning.
    pub severity: SlangishSeverity,
    /// The stable code, such as `E0200`. It is empty for a fault in the request.
    pub code: *const c_char,
    /// The code's name, such as `unknown-name`; `usage` for a fault in the request.
    pub name: *const c_char,
    /// One line that says what is wrong.
    pub message: *const c_char,
    /// The file that has the cause. It is empty if the fault has no place.
    pub path: *const c_char,
    /// From 1, or 0 if the fault has no place.
    pub line: usize,
    /// The same, in characters.
    pub column: usize,
    /// All of it, with its source lines and notes, as the command line prints it.
    pub text: *const c_char,
    /// What `--diagnostic-format json` prints, with every label and any fix. It is empty if `code` is.
    pub json: *const c_char,
}

/// What a need names.
#[repr(C)]
pub enum SlangishNeedKind {
    /// Vulkan's `apiVersion`, such as `1.2`.
    Version,
    /// A device extension, such as `VK_KHR_ray_query`.
    Extension,
    /// A member of one of the structures of features, such as `shaderFloat16`.
    Feature,
}

/// Something that the host must enable for the module. None of its pointers is null.
#[repr(C)]
pub struct SlangishNeed {
    /// What `name` names.
    pub kind: SlangishNeedKind,
    /// As Vulkan spells it.
    pub name: *const c_char,
    /// What in the module asks for it.
    pub cause: *const c_char,
    /// The file of the first code that has that. It is empty if the need follows from the flags.
    pub path: *const c_char,
    /// From 1, or else 0.
    pub line: usize,
}

/// What a compile gave. All that it points to lives until `slangish_output_free`, and any thread may read it.
#[repr(C)]
pub struct SlangishOutput {
    /// The module, or null if there was an error or the target takes `text`.
    pub words: *const u32,
    /// How many those are. Vulkan's `codeSize` is four times this.
    pub word_count: usize,
    /// What `-reflection-json` writes, or null if there was an error.
    pub reflection_json: *const c_char,
    /// The `text` of all the diagnostics. It is empty if there are none.
    pub messages: *const c_char,
    /// Errors and warnings.
    pub diagnostics: *const SlangishDiagnostic,
    /// How many those are.
    pub diagnostic_count: usize,
    /// Every file that was read, also if there was an error: compile again when one changes.
    pub files: *const *const c_char,
    /// How many those are.
    pub file_count: usize,
    /// What `-dump-ir-after` prints. It is empty without that flag.
    pub listing: *const c_char,
    /// The version of Vulkan, then the extensions, then the features.
    pub needs: *const SlangishNeed,
    /// How many those are; 0 if there was an error.
    pub need_count: usize,
    /// The module for `-target wgsl`, `metal`, `hlsl` or `glsl`. It is null for SPIR-V, and if there was an error.
    pub text: *const c_char,
}

/// Frees an output, and all that it points to.
///
/// # Safety
///
/// `output` is null, or is from `slangish_compile` and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slangish_output_free(output: *const SlangishOutput) {
    if !output.is_null() {
        // SAFETY: it is the start of an `Owner` from `into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(output.cast::<Owner>().cast_mut()) });
    }
}

/// The host gets a pointer to the first field, which points into the buffers of the others.
#[repr(C)]
pub(crate) struct Owner {
    output: SlangishOutput,
    words: Option<Vec<u32>>,
    diagnostics: Vec<SlangishDiagnostic>,
    files: Vec<*const c_char>,
    needs: Vec<SlangishNeed>,
    texts: Texts,
}

#[derive(Default)]
struct Texts(Vec<Vec<u8>>);

impl Texts {
    /// A zero in a quoted source line would cut the text short.
    fn keep(&mut self, text: &str) -> *const c_char {
        let bytes = CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default().into_bytes_with_nul();
        self.0.push_mut(bytes).as_ptr().cast()
    }

    fn need(&mut self, need: Need) -> SlangishNeed {
        let place = need.location.as_ref();
        SlangishNeed {
            kind: match need.kind {
                NeedKind::Version => SlangishNeedKind::Version,
                NeedKind::Extension => SlangishNeedKind::Extension,
                NeedKind::Feature => SlangishNeedKind::Feature,
            },
            name: self.keep(&need.name),
            cause: self.keep(&need.cause),
            path: self.keep(&place.map(|place| place.path().to_string_lossy()).unwrap_or_default()),
            line: place.map_or(0, |place| place.start().0),
        }
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> SlangishDiagnostic {
        let place = diagnostic.labels.first().map(|label| &label.location);
        let (line, column) = place.map_or((0, 0), |place| place.start());
        let is_error = diagnostic.severity == Severity::Error;
        SlangishDiagnostic {
            severity: if is_error { SlangishSeverity::Error } else { SlangishSeverity::Warning },
            code: self.keep(diagnostic.code),
            name: self.keep(diagnostic.name),
            message: self.keep(&diagnostic.message),
            path: self.keep(&place.map(|place| place.path().to_string_lossy()).unwrap_or_default()),
            line,
            column,
            text: self.keep(&diagnostic.to_string()),
            json: self.keep(&diagnostic.render(Format::Json, false)),
        }
    }
}

impl Owner {
    pub(crate) fn of(output: Output) -> Owner {
        let mut texts = Texts::default();
        let diagnostics = output.diagnostics.iter().map(|it| texts.diagnostic(it)).collect();
        let messages = texts.keep(&output.diagnostics.iter().map(Diagnostic::to_string).collect::<String>());
        Owner::new(output, diagnostics, messages, texts)
    }

    /// For a fault that no compile reported.
    pub(crate) fn failure(name: &str, message: &str) -> Owner {
        let mut texts = Texts::default();
        let (empty, text) = (c"".as_ptr(), texts.keep(&format!("error: {message}\n")));
        let diagnostic = SlangishDiagnostic {
            severity: SlangishSeverity::Error,
            code: empty,
            name: texts.keep(name),
            message: texts.keep(message),
            path: empty,
            line: 0,
            column: 0,
            text,
            json: empty,
        };
        Owner::new(Output::default(), vec![diagnostic], text, texts)
    }

    fn new(compiled: Output, diagnostics: Vec<SlangishDiagnostic>, messages: *const c_char, mut texts: Texts) -> Owner {
        let files: Vec<_> = compiled.files.iter().map(|path| texts.keep(&path.to_string_lossy())).collect();
        let needs: Vec<_> = compiled.reflection.iter().flat_map(Reflection::needs).map(|it| texts.need(it)).collect();
        let words = compiled.spirv;
        let output = SlangishOutput {
            words: words.as_ref().map_or(null(), Vec::as_ptr),
            word_count: words.as_ref().map_or(0, Vec::len),
            reflection_json: compiled.reflection_json.map_or(null(), |json| texts.keep(&json)),
            messages,
            diagnostics: diagnostics.as_ptr(),
            diagnostic_count: diagnostics.len(),
            files: files.as_ptr(),
            file_count: files.len(),
            listing: texts.keep(&compiled.listing),
            needs: needs.as_ptr(),
            need_count: needs.len(),
            text: compiled.text.map_or(null(), |text| texts.keep(&text)),
        };
        Owner { output, words, diagnostics, files, needs, texts }
    }

    pub(crate) fn into_raw(self) -> *const SlangishOutput {
        Box::into_raw(Box::new(self)).cast()
    }
}
