import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { CHECKOUT } from "../lab/cache.ts";

const inside = (top: string, names: string) => names.split(" ").map((name) => `${top}/${name}`);

/** From the top down. A folder imports only from those after it. */
const ORDER = [
  ".",
  ...inside(
    "commands",
    "cli setup doctor flows daemon mcp scripts client connection tools batch acting recording targets",
  ),
  ...inside("commands", "runtime authority"),
  ...inside(
    "platform",
    "helper_server diagnostics surface actions sources elements recognition browser recording overlay install",
  ),
  ...inside(
    "platform",
    "sandbox apps clipboard input capture windows helper pipe secrets permissions process store model",
  ),
  "ffi",
];

/** Which files may import a package. Any other may import none but Node's own modules. */
const PACKAGES: [RegExp, RegExp][] = [
  [/^commands\/tools\/windows\/table_formats\.ts$/, /^papaparse$/],
  [/^commands\/flows\/table\//, /^(papaparse|fflate\/browser|saxes|numfmt)$/],
  [/^platform\/sandbox\/interpreter\.ts$/, /^(quickjs-emscripten-core$|@jitl\/quickjs-wasmfile-release-sync)/],
  [/^commands\/client\/playwright\.ts$/, /^@playwright\/test$/],
  [/^commands\/cli\//, /^commander$/],
  [/^commands\//, /^(zod|semver|yaml|smol-toml|@humanwhocodes\/momoa|@modelcontextprotocol\/.*)$/],
  [/^platform\/(?!model|store)/, /^(@jsquash\/webp\/|devtools-protocol)/],
];

const sources = ["commands", "platform", "ffi"]
  .flatMap((top) => readdirSync(join(CHECKOUT, top), { recursive: true }).map((name) => `${top}/${name}`))
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts"))
  .concat("main.ts");
const textOf = (file: string) => readFileSync(join(CHECKOUT, file), "utf8");

/** Every import, whether static, dynamic or of types alone. */
const imports = sources.flatMap((file) =>
  [...textOf(file).matchAll(/(?:from |import\s*\(?\s*)"([^"\s]+)"/g)].map(([, target]) => ({ file, target }))
);
const ownImports = imports.filter(({ target }) => target.startsWith(".") && target.endsWith(".ts"))
  .map(({ file, target }) => ({ file, target: posix.join(posix.dirname(file), target) }));

function placeOf(file: string) {
  const place = ORDER.findIndex((folder) => file.startsWith(`${folder}/`) || posix.dirname(file) === folder);
  assert.ok(place >= 0, `${file} is in no folder of the order`);
  return place;
}

Deno.test("a folder imports only from the folders below it", () => {
  assert.ok(ownImports.length > 1000);
  assert.deepEqual(ownImports.filter(({ file, target }) => placeOf(file) > placeOf(target)), []);
});

Deno.test("no two folders import each other, however deep they lie or indirectly", () => {
  const importsOf = Map.groupBy(ownImports, ({ file }) => posix.dirname(file));
  const cleared = new Set();
  const follow = (folder: string, path: string[]) => {
    assert.ok(!path.includes(folder), `a cycle: ${[...path.slice(path.indexOf(folder)), folder].join(" > ")}`);
    if (cleared.has(folder)) return;
    const others = new Set(importsOf.get(folder)?.map(({ target }) => posix.dirname(target)));
    others.delete(folder);
    for (const other of others) follow(other, [...path, folder]);
    cleared.add(folder);
  };
  for (const folder of importsOf.keys()) follow(folder, []);
});

Deno.test("commands/, the model and the store make no native call", () => {
  const isPure = (file: string) => /^(commands|platform\/(model|store))\//.test(file);
  assert.deepEqual(ownImports.filter(({ file, target }) => isPure(file) && target.startsWith("ffi/")), []);
});

Deno.test("each package is imported only where it belongs", () => {
  const packages = imports.filter(({ target }) => !target.startsWith(".") && !target.startsWith("node:"));
  const isAllowed = ({ file, target }) => PACKAGES.some(([from, names]) => from.test(file) && names.test(target));
  assert.deepEqual(packages.filter((one) => !isAllowed(one)), []);
});

Deno.test("nothing outside sources/ asks which source an element came from", () => {
  const asks = (file: string) => /\.reader [!=]==|[!=]== "(uia|msaa|messages)"/.test(textOf(file));
  assert.deepEqual(sources.filter((file) => !file.startsWith("platform/sources/") && asks(file)), []);
});

Deno.test("product code does not know of Wine or of the test relay", () => {
  assert.deepEqual(sources.filter((file) => /wine_|WINE(?!VENT)[A-Z]|UIA_RELAY|CUA_TEST/.test(textOf(file))), []);
});

Deno.test("zod is imported as a namespace, so that the bundle can leave out what is not used", () => {
  assert.deepEqual(sources.filter((file) => textOf(file).includes('{ z } from "zod"')), []);
});
