import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { buildRelease } from "../../.ci/build_release.ts";
import { VERSION } from "../../commands/runtime/version.ts";
import { downloadVerifiedExe, latestRelease } from "../../platform/install/releases.ts";
import { CHECKOUT } from "../lab/cache.ts";
import { run } from "../lab/programs.ts";

/** Serves a folder as GitHub serves a repository's latest release: each file behind a redirect. */
function serveReleases(folder: string) {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const { pathname } = new URL(url);
    const name = basename(pathname);
    if (pathname === `/releases/latest/download/${name}`) return Response.redirect(new URL(`/assets/${name}`, url));
    if (pathname === `/assets/${name}`) return new Response(Deno.readFileSync(join(folder, name)));
    return new Response(null, { status: 404 });
  });
}

// The compiler and signtool have stand-ins, since neither can do its work on every machine.
Deno.test("a release is found, checked and downloaded at the address that it was built for", async (t) => {
  using cleanup = new DisposableStack();
  const folder = cleanup.adopt(Deno.makeTempDirSync({ prefix: "a release " }), (path) => {
    Deno.removeSync(path, { recursive: true });
  });
  await using server = serveReleases(folder);
  const source = `http://127.0.0.1:${server.addr.port}/releases`;
  const fetchFile = async (name: string) => await (await fetch(`${source}/latest/download/${name}`)).text();
  const compile = (_bundleFile: string, exe: string) => Deno.writeTextFile(exe, "compiled");
  const sign = (exe: string) => Deno.writeTextFile(exe, " and signed", { append: true });
  await buildRelease(folder, `${source}/`, { tag: `v${VERSION}`, compile, sign });

  await t.step("its driver knows where updates come from", async () => {
    const driver = [Deno.execPath(), "run", "-A", "--no-config", join(folder, "cua-driver.js")];
    const report = JSON.parse(await run([...driver, "check-update", "--json"], { env: { CUA_DRIVER_HOME: folder } }));
    assert.deepEqual([report.source, report.latest_version, report.error], [source, VERSION, null]);
  });
  await t.step("so does its installer", async () => {
    assert.ok((await fetchFile("install.ps1")).includes(`$published = '${source}'`));
  });
  await t.step("the exe is signed before it is hashed", async () => {
    const exe = await downloadVerifiedExe(await latestRelease(source, "stable"), () => {});
    assert.equal(new TextDecoder().decode(exe), "compiled and signed");
  });
  await t.step("SHA256SUMS holds the exe, the bundle and the installer", async () => {
    let expected = "";
    for (const name of ["cua-driver.exe", "cua-driver.js", "install.ps1"]) {
      expected += `${createHash("sha256").update(await fetchFile(name)).digest("hex")}  ${name}\n`;
    }
    assert.equal(await fetchFile("SHA256SUMS"), expected);
  });
});

Deno.test("nothing is released under another version's tag, or at an address that is not HTTPS", async () => {
  const release = (...args: string[]) =>
    run([Deno.execPath(), "run", "-A", ".ci/release.ts", ...args], { cwd: CHECKOUT });
  await assert.rejects(release("https://localhost/releases", "--tag", "v0.0.1"), /v0\.0\.1 does not match version/);
  await assert.rejects(release("ftp://localhost/releases"), /Cannot download from/);
  await assert.rejects(release(), /Give the HTTPS address/);
});
