import assert from "node:assert/strict";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { recognizeText } from "../../platform/recognition/recognize.ts";

Deno.test({
  name: "with no engine, recognition is refused with the command that installs one",
  // Windows has an engine of its own.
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
