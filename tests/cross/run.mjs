// Runs the scene's WebAssembly build as `main` runs the native one: node run.mjs MODULE run|resume|follow FILE
import { readFileSync, writeFileSync } from "node:fs";

const [modulePath, command, path] = process.argv.slice(2);
const module = new WebAssembly.Module(readFileSync(modulePath));
const imports = WebAssembly.Module.imports(module).map((entry) => entry.name);
if (imports.length > 0) throw new Error(`the module imports ${imports.join(", ")}`);
const libc = WebAssembly.Module.exports(module).filter((entry) => !/^(b2x|__|scene_|main$|memory$)/.test(entry.name));
if (libc.length > 0) throw new Error(`these names could clash: ${libc.map((entry) => entry.name).join(", ")}`);

const scene = new WebAssembly.Instance(module).exports;
const [REPORT, FILE] = [0, 1];
const view = (buffer, length = scene.scene_length(buffer)) => {
  const address = scene.scene_resize(buffer, length);
  return new Uint8Array(scene.memory.buffer, address, length);
};

try {
  if (command === "run") {
    scene.scene_run();
    for (let tick; (tick = scene.scene_next_file()) >= 0; ) writeFileSync(`${path}.${tick}`, view(FILE));
  } else {
    const file = readFileSync(path);
    view(FILE, file.length).set(file);
    scene[`scene_${command}`]();
  }
} finally {
  console.log(new TextDecoder().decode(view(REPORT)));
}
