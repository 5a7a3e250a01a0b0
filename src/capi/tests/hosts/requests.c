/* Good and bad requests, from the disk and through a callback. */

#include <slangish.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(claim) check(claim, #claim, __LINE__)
#define COUNT(array) (sizeof(array) / sizeof *(array))

static void check(int holds, const char *claim, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\n", line, claim);
        exit(1);
    }
}

static const char FILL[] = "RWStructuredBuffer<uint> cells;\n"
                           "[shader(\"compute\"), numthreads(1, 1, 1)] void fill() { cells[0] = VALUE; }\n";

static int read_file(void *context, const char *path, SlangishFile *file) {
    static const char *const files[][2] = {
        {"fill.slang", FILL},
        {"post/both.slang", "#include \"../empty.h\"\n#include \"value.h\"\n#include \"../fill.slang\"\n"},
        {"empty.h", ""},
        {"include/value.h", "#define VALUE 424242\n#warning beware\n"},
    };
    *(int *)context += 1;
    for (size_t index = 0; index < COUNT(files); index++) {
        if (strcmp(path, files[index][0]) == 0) {
            const char *text = files[index][1];
            size_t half = strlen(text) / 2;
            slangish_file_append(file, NULL, 0);
            slangish_file_append(file, text, half);
            slangish_file_append(file, text + half, strlen(text) - half);
            return SLANGISH_FILE_FOUND;
        }
    }
    if (strcmp(path, "zero.slang") == 0) {
        static const char text[] = "int a = missing; // \0 the end\n";
        slangish_file_append(file, text, sizeof text - 1);
        return SLANGISH_FILE_FOUND;
    }
    return strncmp(path, "locked/", 7) == 0 ? SLANGISH_FILE_UNREADABLE : SLANGISH_FILE_NOT_FOUND;
}

static const SlangishOutput *compile(const char *const *arguments, size_t count) {
    int reads = 0;
    SlangishRequest request = {.arguments = arguments, .argument_count = count, .read_file = read_file, .context = &reads};
    const SlangishOutput *output = slangish_compile(NULL, &request);
    CHECK(reads > 0 || output->words == NULL);
    return output;
}

static int has_word(const SlangishOutput *output, uint32_t word) {
    for (size_t index = 0; index < output->word_count; index++) {
        if (output->words[index] == word) {
            return 1;
        }
    }
    return 0;
}

static void expect_error(const SlangishOutput *output, const char *name, const char *message) {
    if (strstr(output->messages, message) == NULL) {
        fprintf(stderr, "`%s` is not in: %s\n", message, output->messages);
        exit(1);
    }
    CHECK(output->words == NULL && output->word_count == 0 && output->reflection_json == NULL);
    CHECK(output->diagnostics[0].severity == SLANGISH_SEVERITY_ERROR);
    CHECK(strcmp(output->diagnostics[0].name, name) == 0);
    slangish_output_free(output);
}

static void a_file_on_disk_is_compiled_with_its_flags(void) {
    const char *arguments[] = {"fill.slang", "-DVALUE=777777", "-profile", "spirv_1_3", "-target", "spirv"};
    SlangishRequest request = {.arguments = arguments, .argument_count = COUNT(arguments)};
    FILE *file = fopen("fill.slang", "w");
    CHECK(file != NULL && fputs(FILL, file) >= 0 && fclose(file) == 0);

    SlangishCompiler *compiler = slangish_compiler_new();
    const SlangishOutput *output = slangish_compile(compiler, &request);
    slangish_compiler_free(compiler);
    CHECK(output->words[0] == 0x07230203 && output->words[1] == 0x00010300 && has_word(output, 777777));
    CHECK(output->diagnostic_count == 0 && *output->messages == 0 && *output->listing == 0);
    CHECK(strstr(output->reflection_json, "\"name\": \"cells\"") != NULL);
    CHECK(output->file_count == 1 && strcmp(output->files[0], "fill.slang") == 0);
    slangish_output_free(output);
}

static void each_need_has_its_line(void) {
    const char *arguments[] = {"fill.slang", "-DVALUE=uint(sqrt(double(cells[1])))"};
    const SlangishOutput *output = compile(arguments, COUNT(arguments));
    const SlangishNeed *needs = output->needs;
    CHECK(output->need_count == 2 && needs[0].kind == SLANGISH_NEED_KIND_VERSION && strcmp(needs[0].name, "1.2") == 0);
    CHECK(needs[1].kind == SLANGISH_NEED_KIND_FEATURE && strcmp(needs[1].name, "shaderFloat64") == 0);
    CHECK(needs[0].line == 0 && needs[1].line == 2 && strcmp(needs[1].path, "fill.slang") == 0);
    slangish_output_free(output);
}

static void a_search_goes_on_past_a_missing_file_but_not_an_unreadable_one(void) {
    const char *arguments[] = {"post/both.slang", "-Inowhere", "-Iinclude"};
    const SlangishOutput *output = compile(arguments, COUNT(arguments));
    CHECK(has_word(output, 424242) && output->file_count == 4 && output->diagnostic_count == 1);
    CHECK(output->diagnostics[0].severity == SLANGISH_SEVERITY_WARNING);
    slangish_output_free(output);
    arguments[1] = "-Ilocked";
    expect_error(compile(arguments, COUNT(arguments)), "file", "the host could not read it");
}

static void an_error_has_its_place(void) {
    const char *arguments[] = {"fill.slang"};
    const SlangishOutput *output = compile(arguments, 1);
    const SlangishDiagnostic *first = output->diagnostics;
    CHECK(output->diagnostic_count == 1 && output->file_count == 1);
    CHECK(strcmp(first->path, "fill.slang") == 0 && first->line == 2 && first->column == 67);
    CHECK(strcmp(first->code, "E0200") == 0 && strstr(first->message, "VALUE") != NULL);
    CHECK(strcmp(first->text, output->messages) == 0 && first->json[0] == '{');
    expect_error(output, "unknown-name", "cells[0] = VALUE");
    arguments[0] = "zero.slang";
    output = compile(arguments, 1);
    CHECK(output->words == NULL && output->messages[strlen(output->messages) - 1] == '\n');
    slangish_output_free(output);
}

static void a_bad_request_is_refused(void) {
    const char *arguments[] = {"fill.slang", "-o", "fill.spv"};
    SlangishExport nameless = {NULL, "1"};
    SlangishRequest request = {.arguments = arguments, .argument_count = 1, .export_count = 1};
    expect_error(slangish_compile(NULL, NULL), "usage", "the request is null");
    expect_error(slangish_compile(NULL, &request), "usage", "`exports` is null");
    request.exports = &nameless;
    expect_error(slangish_compile(NULL, &request), "usage", "an export's name is null");
    expect_error(compile(NULL, 0), "usage", "no input file");
    expect_error(compile(NULL, 2), "usage", "`arguments` is null");
    expect_error(compile(arguments, 3), "usage", "`-o` is not for the library");
    expect_error(compile(arguments + 2, 1), "file", "fill.spv");
    arguments[1] = NULL;
    expect_error(compile(arguments, 2), "usage", "an argument is null");
    arguments[1] = "\xff.slang";
    expect_error(compile(arguments, 2), "usage", "is not UTF-8");
    slangish_output_free(NULL);
    slangish_compiler_free(NULL);
}

int main(void) {
    CHECK(strchr(slangish_version(), '.') != NULL);
    a_file_on_disk_is_compiled_with_its_flags();
    a_search_goes_on_past_a_missing_file_but_not_an_unreadable_one();
    each_need_has_its_line();
    an_error_has_its_place();
    a_bad_request_is_refused();
    puts("passed");
    return 0;
}
