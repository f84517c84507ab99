import assert from "node:assert/strict";
import { authorityFrom, NO_AUTHORITY } from "../../commands/authority/authority.ts";
import { checkedArguments } from "../../commands/runtime/call.ts";
import { loadTool } from "../../commands/tools/catalog.ts";
import { originOf, programAt } from "../../platform/secrets/recipients.ts";
import { revealSecret } from "../../platform/secrets/secrets.ts";

async function check(tool: string, args: object, authority = authorityFrom({})) {
  return checkedArguments(await loadTool(tool), { name: "Password", ...args }, authority);
}

for (const [tool, text] of [["set_value", "value"], ["type_text", "text"], ["browser_type", "text"]]) {
  Deno.test(`${tool} takes either its ${text} or a secret that is granted`, async () => {
    assert.equal((await check(tool, { secret: "Büro 2" })).secret, "Büro 2");
    await assert.rejects(check(tool, {}), { message: `Invalid arguments: ${text} is required` });
    await assert.rejects(check(tool, { nth: "x" }), { message: new RegExp(`${text} is required`) });
    await assert.rejects(check(tool, { secret: "a", [text]: "" }), { message: /cannot be combined/ });
    for (const secret of ["", "*", "a/b"]) {
      await assert.rejects(check(tool, { secret }), { message: /secret is wrong/ });
    }
    await assert.rejects(check(tool, { secret: "a" }, NO_AUTHORITY), { code: "bounded_resource_outside_manifest" });
  });
}

Deno.test("a secret cannot be asked to go by keys or by the clipboard", async () => {
  const refusal = { code: "invalid_arguments" };
  await assert.rejects(check("type_text", { secret: "a", method: "paste" }), refusal);
  await assert.rejects(check("browser_type", { secret: "a", mode: "keystrokes" }), refusal);
});

Deno.test("a secret that is not granted is refused where it would be read", () => {
  const reveal = () => revealSecret(NO_AUTHORITY.permissions, "a", { origin: "https://example.com" });
  assert.throws(reveal, { code: "bounded_resource_outside_manifest" });
});

Deno.test("a secret is for one site or one exe, and never for a browser", () => {
  assert.equal(originOf("HTTPS://Example.com:443/login?next=1"), "https://example.com");
  for (const address of ["example.com", "https://*.example.com", "file:///C:/a.html"]) {
    assert.throws(() => originOf(address), /not the address of one site/);
  }
  assert.throws(() => programAt("C:/Apps/Chrome.exe"), /a browser shows any site/);
  assert.throws(() => programAt("C:/Apps/missing.exe"), /no such file/);
  assert.throws(() => programAt(import.meta.filename), /no \.exe/);
});
