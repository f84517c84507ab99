// The first lines of the bundle. It is built as CommonJS, so that one of Node's own modules is loaded when the code that
// uses it runs. As imports they would all be loaded at start, which doubles the time of a one-shot call.

/** Modules that a one-shot call imports without using them. The first to load costs 40 ms, for Node's own start. */
const LOADED_ON_USE = ["node:path", "node:fs", "node:crypto", "node:async_hooks", "node:child_process", "node:zlib"];

function require(id) {
  const load = () => globalThis.process.getBuiltinModule(id);
  if (!LOADED_ON_USE.includes(id)) return load();
  // The bundler asks every module for __esModule, and finds named imports through the module's prototype.
  const members = new Proxy({}, { get: (_, name) => name === "__esModule" ? undefined : load()[name] });
  return Object.create(members);
}

// deno-lint-ignore no-unused-vars
function inflateBytes(base64) {
  return new Uint8Array(require("node:zlib").inflateRawSync(Uint8Array.fromBase64(base64)));
}
