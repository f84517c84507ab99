import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { tool as installExtension } from "../../commands/tools/system/install_extension.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { ALL_PERMISSIONS, NO_PERMISSIONS } from "../../platform/permissions/permissions.ts";
import { extensionFolder, OCR_FILES } from "../../platform/recognition/extension/files.ts";
import { Networks } from "../../platform/recognition/ppocr/networks.ts";
import { recognizeText } from "../../platform/recognition/recognize.ts";
import { samplePicture } from "../../platform/recognition/sample_word.ts";

/** Gives the driver an empty folder and a choice of engine, and answers every request itself. */
function isolate(engine = "pp-ocr") {
  const undo = new DisposableStack();
  const home = Deno.makeTempDirSync();
  undo.defer(() => Deno.removeSync(home, { recursive: true }));
  for (const [name, value] of Object.entries({ CUA_DRIVER_HOME: home, CUA_DRIVER_OCR_ENGINE: engine })) {
    undo.adopt(Deno.env.get(name), (old) => old === undefined ? Deno.env.delete(name) : Deno.env.set(name, old));
    Deno.env.set(name, value);
  }
  const requests: string[] = [];
  undo.adopt(fetch, (real) => globalThis.fetch = real);
  globalThis.fetch = (url) => {
    requests.push(String(url));
    return Promise.resolve(new Response("another file"));
  };
  return Object.assign(undo, { home, requests });
}

const read = () => recognizeText(samplePicture(), { deadline: new Deadline(1000) });

Deno.test("with no engine, recognition is refused with the command that installs one, and downloads nothing", async () => {
  using machine = isolate();
  await assert.rejects(read(), { code: "not_installed", next: /cua-driver extension install ocr/ });
  assert.deepEqual(machine.requests, []);
});

Deno.test("a choice of an unknown engine is refused with the engines' names", async () => {
  using _machine = isolate("tesseract");
  await assert.rejects(read(), { code: "config_invalid", next: /pp-ocr/ });
});

Deno.test("a file of the extension that does not match its pin is not run", async () => {
  using machine = isolate();
  Deno.writeTextFileSync(join(machine.home, OCR_FILES.script.name), "globalThis.wasRun = true;");
  await assert.rejects(Networks.load(machine.home), { code: "artifact_invalid", next: /extension update ocr/ });
  assert.equal(globalThis.wasRun, undefined);
});

Deno.test("install_extension asks no server unless it is confirmed and granted, and keeps no wrong file", async () => {
  using machine = isolate();
  const run = (permissions, confirm) =>
    installExtension.run({ deadline: new Deadline(5000), permissions }, { name: "perception", confirm });
  const { data } = await run(ALL_PERMISSIONS, false);
  assert.deepEqual([data.installed, data.ran, data.files.length], [false, false, 4]);
  await assert.rejects(run(NO_PERMISSIONS, true), { code: "bounded_resource_outside_manifest" });
  assert.deepEqual(machine.requests, []);

  await assert.rejects(run(ALL_PERMISSIONS, true), { code: "install_failed", message: /pinned SHA-256/ });
  assert.deepEqual(machine.requests, [OCR_FILES.script.url]);
  assert.ok(!existsSync(extensionFolder()));
});
