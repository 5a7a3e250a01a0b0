// node compile.mjs MODULE.wasm SHADER.slang
import { readFileSync } from "node:fs";

const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;

// A call may grow the memory, so the view is made after it.
function text(length) {
    const start = exports.text(length);
    return new Uint8Array(exports.memory.buffer, start, length);
}

const source = readFileSync(process.argv[3]);
text(source.length).set(source);
const length = exports.compile();
(length < 0 ? process.stderr : process.stdout).write(text(Math.abs(length)));
process.exitCode = length < 0 ? 1 : 0;
