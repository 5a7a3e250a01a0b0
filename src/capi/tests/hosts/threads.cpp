// Threads share one compiler while each specialises and edits its own copy of a shader.

#include <slangish.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

namespace {

using Output = std::unique_ptr<const SlangishOutput, decltype(&slangish_output_free)>;

void check(bool holds, const std::string &otherwise) {
    if (!holds) {
        std::cerr << otherwise << '\n';
        std::abort();
    }
}

const char *const FILL = R"(
    import base;
    interface IStep { static uint apply(uint x); }
    struct Twice : IStep { static uint apply(uint x) { return 2 * x; } }
    extern static const uint extra;
    RWStructuredBuffer<uint> cells;
    [shader("compute"), numthreads(1, 1, 1)] void fill<S : IStep>() { cells[0] = S.apply(start()) + extra; })";

struct Files {
    std::map<std::string, std::string> texts{{"fill.slang", FILL}};
    std::thread::id owner = std::this_thread::get_id();

    static int read(void *context, const char *path, SlangishFile *file) noexcept {
        const auto &files = *static_cast<const Files *>(context);
        check(files.owner == std::this_thread::get_id(), "the callback is on another thread");
        const auto found = files.texts.find(path);
        if (found == files.texts.end()) {
            return SLANGISH_FILE_NOT_FOUND;
        }
        slangish_file_append(file, found->second.data(), found->second.size());
        return SLANGISH_FILE_FOUND;
    }
};

std::vector<uint32_t> compile(const SlangishCompiler *compiler, Files &files, uint32_t extra) {
    const char *const arguments[] = {"fill.slang", "-entry", "fill", "-specialize", "Twice"};
    const std::string value = std::to_string(extra);
    const SlangishExport exported{"extra", value.c_str()};
    const SlangishRequest request{arguments, std::size(arguments), &exported, 1, Files::read, &files};
    const Output output(slangish_compile(compiler, &request), slangish_output_free);
    check(output->words != nullptr, output->messages);
    return {output->words, output->words + output->word_count};
}

void edit_and_compile(const SlangishCompiler *compiler, uint32_t thread) {
    Files files;
    for (const uint32_t start : {100000u, 100000u, 200000u, 300000u + thread, 100000u}) {
        files.texts["base.slang"] = "uint start() { return " + std::to_string(start) + "; }";
        const auto words = compile(compiler, files, thread);
        check(std::count(words.begin(), words.end(), 2 * start + thread) == 1, "the module lacks its constant");
        check(words == compile(nullptr, files, thread), "a fresh compile gives another module");
    }
}

} // namespace

int main() {
    const std::unique_ptr<SlangishCompiler, decltype(&slangish_compiler_free)> compiler(slangish_compiler_new(),
                                                                                        slangish_compiler_free);
    std::vector<std::thread> threads;
    for (uint32_t thread = 0; thread < 8; thread++) {
        threads.emplace_back(edit_and_compile, compiler.get(), thread);
    }
    for (auto &thread : threads) {
        thread.join();
    }
    std::cout << "passed\n";
}
