//! What the host asks for.

use std::ffi::{CStr, c_char, c_void};

use slangish::{CommandLine, Disk, FileSystem};

use crate::files::{HostFiles, SlangishReadFile};

/// What an `extern` constant or type stands for.
#[repr(C)]
pub struct SlangishExport {
    /// As the shader declares it.
    pub name: *const c_char,
    /// A value or a type, written as in a shader.
    pub value: *const c_char,
}

/// One compile. Fill it with zeros, and then set what you need.
#[repr(C)]
pub struct SlangishRequest {
    /// Files and flags, as slangc takes them after its own name. Flags that name outputs are refused.
    pub arguments: *const *const c_char,
    /// How many those are.
    pub argument_count: usize,
    /// In place of a module that exports them.
    pub exports: *const SlangishExport,
    /// How many those are.
    pub export_count: usize,
    /// Gives every file, the inputs too. When null, they are read from the disk.
    pub read_file: SlangishReadFile,
    /// Passed to `read_file`.
    pub context: *mut c_void,
}

impl SlangishRequest {
    /// # Safety
    ///
    /// Each pointer is null or valid.
    pub(crate) unsafe fn command_line(&self) -> Result<CommandLine, String> {
        // SAFETY: these are the request's pointers.
        let (arguments, exports) = unsafe {
            let arguments = list(self.arguments, self.argument_count, "`arguments`")?.iter();
            let exports = list(self.exports, self.export_count, "`exports`")?.iter();
            let export =
                |it: &SlangishExport| Ok((text(it.name, "an export's name")?, text(it.value, "an export's value")?));
            (
                arguments.map(|&word| text(word, "an argument")).collect::<Result<Vec<_>, _>>()?,
                exports.map(export).collect::<Result<Vec<_>, String>>()?,
            )
        };
        let mut line = CommandLine::parse(arguments).map_err(|error| error.to_string())?;
        if line.inputs.is_empty() {
            return Err("no input file".into());
        }
        line.options.exports = exports;
        line.options.reflection_json = true;
        Ok(line)
    }

    pub(crate) fn files(&self) -> Box<dyn FileSystem> {
        match self.read_file {
            Some(read) => Box::new(HostFiles::new(read, self.context)),
            None => Box::new(Disk),
        }
    }
}

/// # Safety
///
/// `items` is null, or has `count` items for as long as `'a`.
unsafe fn list<'a, T>(items: *const T, count: usize, what: &str) -> Result<&'a [T], String> {
    match count {
        0 => Ok(&[]),
        _ if items.is_null() => Err(format!("{what} is null, but its count is {count}")),
        // SAFETY: it isn't null.
        _ => Ok(unsafe { std::slice::from_raw_parts(items, count) }),
    }
}

/// # Safety
///
/// `text` is null, or ends in a zero.
unsafe fn text(text: *const c_char, what: &str) -> Result<String, String> {
    if text.is_null() {
        return Err(format!("{what} is null"));
    }
    // SAFETY: it isn't null.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map(String::from).map_err(|_| format!("{what} is not UTF-8: `{}`", text.to_string_lossy()))
}
