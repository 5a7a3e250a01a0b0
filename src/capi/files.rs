//! Files that the host gives.

use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::path::Path;
use std::thread::ThreadId;

/// From a `SlangishReadFile`: the file has been given. It may be empty.
pub const SLANGISH_FILE_FOUND: c_int = 0;
/// From a `SlangishReadFile`: there is no such file, so a search goes on to the next folder.
pub const SLANGISH_FILE_NOT_FOUND: c_int = 1;
/// From a `SlangishReadFile`: the file can't be read, which fails the compile. So does any other number.
pub const SLANGISH_FILE_UNREADABLE: c_int = 2;

/// Takes the contents of one file. It is valid only until the callback returns.
pub struct SlangishFile(Vec<u8>);

/// Gives the file at `path` to `slangish_file_append`, and returns one of the `SLANGISH_FILE_` numbers.
///
/// It is called on the thread that called `slangish_compile`, and must neither throw nor `longjmp`.
pub type SlangishReadFile =
    Option<unsafe extern "C" fn(context: *mut c_void, path: *const c_char, file: *mut SlangishFile) -> c_int>;

/// Copies `size` bytes to the end of the file.
///
/// # Safety
///
/// `file` is what the running callback was given. `bytes` has `size` bytes; it may be null if that is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slangish_file_append(file: *mut SlangishFile, bytes: *const c_void, size: usize) {
    if size > 0 {
        // SAFETY: the caller vouches for both.
        unsafe { (*file).0.extend_from_slice(std::slice::from_raw_parts(bytes.cast(), size)) }
    }
}

type Read = unsafe extern "C" fn(*mut c_void, *const c_char, *mut SlangishFile) -> c_int;

pub(crate) struct HostFiles {
    read: Read,
    context: *mut c_void,
    thread: ThreadId,
}

// SAFETY: `read` refuses to use the context on any thread but the host's.
unsafe impl Send for HostFiles {}
// SAFETY: the same.
unsafe impl Sync for HostFiles {}

impl HostFiles {
    pub(crate) fn new(read: Read, context: *mut c_void) -> HostFiles {
        HostFiles { read, context, thread: std::thread::current().id() }
    }
}

impl slangish::FileSystem for HostFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        assert_eq!(self.thread, std::thread::current().id(), "a compile stays on its thread");
        // A host that looks paths up in a table would miss `post/../common.slang`.
        let path = CString::new(self.identity(path).into_os_string().into_encoded_bytes())?;
        let mut file = SlangishFile(Vec::new());
        // SAFETY: the host vouches for its callback and its context while the compile runs.
        match unsafe { (self.read)(self.context, path.as_ptr(), &mut file) } {
            SLANGISH_FILE_FOUND => Ok(file.0),
            SLANGISH_FILE_NOT_FOUND => Err(io::ErrorKind::NotFound.into()),
            _ => Err(io::Error::other("the host could not read it")),
        }
    }
}
