// Runs a contestant's WebAssembly build, with the imports that src/host.rs declares: node run.mjs MODULE ARGUMENT...
import { readFileSync } from "node:fs";

const [path, ...job] = process.argv.slice(2);
const lines = [];
const bytes = (address, length) => new Uint8Array(exports.memory.buffer, address >>> 0, length);
const host = {
  host_seconds: () => performance.now() / 1000,
  host_arguments: (address, capacity) => new TextEncoder().encodeInto(job.join("\n"), bytes(address, capacity)).written,
  host_print: (address, length) => lines.push(new TextDecoder().decode(bytes(address, length))),
};
const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)), { host });

try {
  exports.main(0, 0);
} catch (error) {
  // A panic's message is the last thing printed.
  console.error(lines.at(-1) ?? "");
  throw error;
}
console.log(lines.join("\n"));
