import { cpSync } from "node:fs";
import { join } from "node:path";
import { setting } from "../../e2e/harness/setting.ts";

/** Puts the `ocr` extension in a driver's own folder. A test that calls this needs "ocr". */
export function installOcr(driver: { home?: string }): void {
  cpSync(setting.programs.ocr, join(driver.home!, "extensions", "ocr"), { recursive: true });
}
