import assert from "node:assert/strict";
import { join } from "node:path";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { OCR_FILES } from "../../platform/recognition/extension/files.ts";
import { Networks } from "../../platform/recognition/ppocr/networks.ts";
import { recognizeText } from "../../platform/recognition/recognize.ts";

Deno.test({
  name: "with no engine, recognition is refused with the command that installs one",
  async fn() {
    const { ENGINES } = await import("../../platform/recognition/engines.ts");
    const engines = ENGINES.splice(0);
    try {
      const reading = recognizeText({ width: 1, height: 1, data: new Uint32Array(1) }, {
        deadline: new Deadline(1000),
      });
      await assert.rejects(reading, { code: "not_installed", next: /cua-driver extension install ocr/ });
    } finally {
      ENGINES.push(...engines);
    }
  },
});

Deno.test("a file of the extension that does not match its pin is not run", async () => {
  const folder = Deno.makeTempDirSync();
  Deno.writeTextFileSync(join(folder, OCR_FILES.script.name), "globalThis.wasRun = true;");
  await assert.rejects(Networks.load(folder), { code: "artifact_invalid", next: /extension update ocr/ });
  assert.equal(globalThis.wasRun, undefined);
  Deno.removeSync(folder, { recursive: true });
});
