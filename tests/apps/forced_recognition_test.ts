import assert from "node:assert/strict";
import { desktopTest, sharedDriver, startWin32 } from "../e2e/harness/desktop.ts";
import { installOcr } from "./harness/ocr.ts";

const driver = sharedDriver();

desktopTest(
  "a window that has a tree is recognised only on request, and its elements stay as they are",
  async (person) => {
    const [cua, app] = await Promise.all([driver(), startWin32()]);
    installOcr(cua);
    await person.cover();
    const plain = await cua.read(app);
    assert.equal(plain.ocr_status, undefined);
    const forced = await cua.read(app, { ocr: true });
    assert.equal(forced.ocr_status, "read");
    const labels = ({ elements }) => elements.filter((row) => !row.recognised).map(({ role, label }) => [role, label]);
    assert.deepEqual(labels(forced), labels(plain));
    assert.doesNotMatch(forced.text, /"Save" \[recognised/);
    assert.doesNotMatch(forced.text, /Edit .*recognised/);
  },
  { needs: ["ocr"], timeLimitMs: 120_000 },
);
