// Runs the wasm32 probe, and passes on what it made: `node probe.mjs probe_wasm.wasm`.
import { readFileSync } from "node:fs";

const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;
const result = exports.probe();
const [passed, start, length] = new Uint32Array(exports.memory.buffer, result, 3);
(passed ? process.stdout : process.stderr).write(new Uint8Array(exports.memory.buffer, start, length));
process.exitCode = passed ? 0 : 1;
