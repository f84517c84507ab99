import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CHECKOUT } from "../lab/cache.ts";
import { run } from "../lab/programs.ts";
import { actionlint, ON_WINDOWS } from "../lab/provision.ts";

Deno.test("the manual's deno install line works in a clone, and its command from any folder", async () => {
  const folder = await Deno.makeTempDir();
  try {
    const clone = join(folder, "a clone");
    await run(["git", "clone", "--quiet", pathToFileURL(CHECKOUT).href, clone]);
    const [, ...args] = /^deno install [^#\n]*/m.exec(await Deno.readTextFile(join(CHECKOUT, "docs", "install.md")))[0]
      .trim()
      .split(" ");
    await run([Deno.execPath(), ...args], { cwd: clone, env: { DENO_INSTALL_ROOT: folder } });
    // A relative path, since cmd would split one that holds a space.
    const command = ON_WINDOWS ? ["cmd", "/c", "bin\\cua-driver.cmd"] : [join(folder, "bin", "cua-driver")];
    assert.match(await run([...command, "list-tools"], { cwd: folder }), /^run_steps: /m);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

const linter = await actionlint();

Deno.test("the workflows pass actionlint", { ignore: !linter }, async () => {
  const folder = join(CHECKOUT, ".github", "workflows");
  const workflows = readdirSync(folder).map((name) => join(folder, name));
  assert.equal(await run([linter, ...workflows]), "");
});
