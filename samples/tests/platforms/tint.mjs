// Puts each file through Tint, and prints a line for each that it refuses. Run it in a folder that has the npm package `webgpu`.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const { create } = await import(pathToFileURL(createRequire(`${process.cwd()}/`).resolve("webgpu")));
const gpu = create(["backend=null"]);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });
for (const path of process.argv.slice(2)) {
    device.pushErrorScope("validation");
    const module = device.createShaderModule({ code: readFileSync(path, "utf8") });
    const { messages } = await module.getCompilationInfo();
    const fault = await device.popErrorScope();
    const first = [...messages].find((it) => it.type === "error");
    if (fault) console.log(`${path}:${first?.lineNum}: ${(first ?? fault).message.split("\n")[0]}`);
}
device.destroy();
process.exit();
