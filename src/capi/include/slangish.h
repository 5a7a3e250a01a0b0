/* The slangish compiler, from Slang to SPIR-V. All text is UTF-8, and ends in a zero. */

#ifndef SLANGISH_H
#define SLANGISH_H

/* Generated from the Rust beside it: SLANGISH_RENEW=1 cargo test -p slangish-c --test header */

#include <stddef.h>
#include <stdint.h>

// From a `SlangishReadFile`: the file has been given. It may be empty.
#define SLANGISH_FILE_FOUND 0

// From a `SlangishReadFile`: there is no such file, so a search goes on to the next folder.
#define SLANGISH_FILE_NOT_FOUND 1

// From a `SlangishReadFile`: the file can't be read, which fails the compile. So does any other number.
#define SLANGISH_FILE_UNREADABLE 2

// Whether a diagnostic stops the compile.
typedef enum SlangishSeverity {
    // There is still a module.
    SLANGISH_SEVERITY_WARNING,
    // There is no module.
    SLANGISH_SEVERITY_ERROR,
} SlangishSeverity;

// What a need names.
typedef enum SlangishNeedKind {
    // Vulkan's `apiVersion`, such as `1.2`.
    SLANGISH_NEED_KIND_VERSION,
    // A device extension, such as `VK_KHR_ray_query`.
    SLANGISH_NEED_KIND_EXTENSION,
    // A member of one of the structures of features, such as `shaderFloat16`.
    SLANGISH_NEED_KIND_FEATURE,
} SlangishNeedKind;

// Keeps the modules that it has checked, to make later compiles quicker. Any number of threads may use one at once.
typedef struct SlangishCompiler SlangishCompiler;

// Takes the contents of one file. It is valid only until the callback returns.
typedef struct SlangishFile SlangishFile;

// An error or a warning. None of its pointers is null.
typedef struct SlangishDiagnostic {
    // Error or warning.
    enum SlangishSeverity severity;
    // The stable code, such as `E0200`. It is empty for a fault in the request.
    const char *code;
    // The code's name, such as `unknown-name`; `usage` for a fault in the request.
    const char *name;
    // One line that says what is wrong.
    const char *message;
    // The file that has the cause. It is empty if the fault has no place.
    const char *path;
    // From 1, or 0 if the fault has no place.
    size_t line;
    // The same, in characters.
    size_t column;
    // All of it, with its source lines and notes, as the command line prints it.
    const char *text;
    // What `--diagnostic-format json` prints, with every label and any fix. It is empty if `code` is.
    const char *json;
} SlangishDiagnostic;

// Something that the host must enable for the module. None of its pointers is null.
typedef struct SlangishNeed {
    // What `name` names.
    enum SlangishNeedKind kind;
    // As Vulkan spells it.
    const char *name;
    // What in the module asks for it.
    const char *cause;
    // The file of the first code that has that. It is empty if the need follows from the flags.
    const char *path;
    // From 1, or else 0.
    size_t line;
} SlangishNeed;

// What a compile gave. All that it points to lives until `slangish_output_free`, and any thread may read it.
typedef struct SlangishOutput {
    // The module, or null if there was an error or the target takes `text`.
    const uint32_t *words;
    // How many those are. Vulkan's `codeSize` is four times this.
    size_t word_count;
    // What `-reflection-json` writes, or null if there was an error.
    const char *reflection_json;
    // The `text` of all the diagnostics. It is empty if there are none.
    const char *messages;
    // Errors and warnings.
    const struct SlangishDiagnostic *diagnostics;
    // How many those are.
    size_t diagnostic_count;
    // Every file that was read, also if there was an error: compile again when one changes.
    const char *const *files;
    // How many those are.
    size_t file_count;
    // What `-dump-ir-after` prints. It is empty without that flag.
    const char *listing;
    // The version of Vulkan, then the extensions, then the features.
    const struct SlangishNeed *needs;
    // How many those are; 0 if there was an error.
    size_t need_count;
    // The module for `-target wgsl`, `metal`, `hlsl` or `glsl`. It is null for SPIR-V, and if there was an error.
    const char *text;
} SlangishOutput;

// What an `extern` constant or type stands for.
typedef struct SlangishExport {
    // As the shader declares it.
    const char *name;
    // A value or a type, written as in a shader.
    const char *value;
} SlangishExport;

// Gives the file at `path` to `slangish_file_append`, and returns one of the `SLANGISH_FILE_` numbers.
//
// It is called on the thread that called `slangish_compile`, and must neither throw nor `longjmp`.
typedef int (*SlangishReadFile)(void *context, const char *path, struct SlangishFile *file);

// One compile. Fill it with zeros, and then set what you need.
typedef struct SlangishRequest {
    // Files and flags, as slangc takes them after its own name. Flags that name outputs are refused.
    const char *const *arguments;
    // How many those are.
    size_t argument_count;
    // In place of a module that exports them.
    const struct SlangishExport *exports;
    // How many those are.
    size_t export_count;
    // Gives every file, the inputs too. When null, they are read from the disk.
    SlangishReadFile read_file;
    // Passed to `read_file`.
    void *context;
} SlangishRequest;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as `0.1.0`. The text is never freed.
const char *slangish_version(void);

// Makes a compiler, to be freed with `slangish_compiler_free`.
struct SlangishCompiler *slangish_compiler_new(void);

// Frees a compiler. Its outputs stay valid.
//
// # Safety
//
// `compiler` is null, or is from `slangish_compiler_new` and is not used again.
void slangish_compiler_free(struct SlangishCompiler *compiler);

// Compiles one module. The output is never null, and is to be freed with `slangish_output_free`.
//
// With a null `compiler`, nothing is kept between compiles. The calling thread needs 2 MB of stack.
//
// # Safety
//
// Each pointer, here and in the request, is null or stays valid throughout the call.
const struct SlangishOutput *slangish_compile(const struct SlangishCompiler *compiler,
                                              const struct SlangishRequest *request);

// Copies `size` bytes to the end of the file.
//
// # Safety
//
// `file` is what the running callback was given. `bytes` has `size` bytes; it may be null if that is 0.
void slangish_file_append(struct SlangishFile *file, const void *bytes, size_t size);

// Frees an output, and all that it points to.
//
// # Safety
//
// `output` is null, or is from `slangish_compile` and is not used again.
void slangish_output_free(const struct SlangishOutput *output);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SLANGISH_H */
