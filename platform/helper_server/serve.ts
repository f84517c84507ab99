import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { readCatalog } from "../apps/catalog_reader.ts";
import { locateTargets } from "../apps/locate.ts";
import { startTarget } from "../apps/start.ts";
import { backUpClipboard, borrowClipboard, restoreClipboard, returnClipboard } from "../clipboard/borrowing.ts";
import { readClipboard, writeClipboard } from "../clipboard/content.ts";
import type { HelperMethods } from "../helper/protocol.ts";
import { undoGuardsOf } from "../input/focus_guard.ts";
import { enterDesktop } from "../process/desktop.ts";
import { focusControl } from "../windows/focus.ts";
import { answerRequests } from "./answer_requests.ts";

const METHODS = {
  readCatalog,
  locateTargets,
  startTarget,
  focusControl,
  readClipboard,
  writeClipboard,
  backUpClipboard,
  borrowClipboard,
  returnClipboard,
  restoreClipboard,
} satisfies HelperMethods;

/** The helper process's main function. It answers requests until its parent goes, then undoes what that left behind. */
export async function serveHelperRequests(parent: number): Promise<void> {
  enterDesktop("single");
  // A detached process ignores Ctrl+C, and the consoles that it launches would inherit that.
  kernel32.SetConsoleCtrlHandler(null, false);
  try {
    await answerRequests(METHODS);
  } finally {
    await Promise.allSettled([returnClipboard(), undoGuardsOf(parent)]);
  }
}
