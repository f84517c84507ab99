// Wine can print a window, and read its menu, only within one process. So here the form runs in the test's own, and
// the calls take the path that every transport takes.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { callLocally } from "../../commands/connection/local_call.ts";
import { ERROR_FILE_NOT_FOUND } from "../../ffi/constants/errors.ts";
import { WM_CLOSE } from "../../ffi/constants/messages.ts";
import { GENERIC_READ, OPEN_EXISTING } from "../../ffi/constants/pipes.ts";
import { SW_SHOWNOACTIVATE } from "../../ffi/constants/windows.ts";
import { lastError } from "../../ffi/dll.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { wide } from "../../ffi/memory.ts";
import { ALL_PERMISSIONS } from "../../platform/permissions/permissions.ts";
import { memoryStore } from "../../platform/store/session_store.ts";
import { desktopTest } from "./harness/desktop.ts";
import { decodePng, MAGENTA } from "./harness/pictures.ts";
import { setting, until } from "./harness/setting.ts";

desktopTest(
  "a classic menu is followed without being shown, and PrintWindow sees a covered window",
  async (person, step) => {
    const folder = Deno.makeTempDirSync();
    Deno.env.set("CUA_DRIVER_HOME", folder);
    const file = join(folder, "journal.txt");
    const journal = (prefix: string) =>
      existsSync(file) ? readFileSync(file, "utf8").split("\n").filter((line) => line.startsWith(prefix)) : [];
    const { symbols } = Deno.dlopen(setting.programs["form.dll"], {
      run_fixture: { parameters: ["buffer", "i32"], result: "i32", nonblocking: true },
    });
    const running = symbols.run_fixture(wide(`form --journal "${file}"`), SW_SHOWNOACTIVATE);
    const window_id = Number((await until("the form is up", () => journal("ready ")[0])).split(" ")[1]);
    await person.cover();
    const caller = {
      authority: { ...authorityFrom({}), permissions: ALL_PERMISSIONS },
      store: memoryStore(),
      origin: { transport: "cli", clientKind: "cli" },
      cwd: folder,
    };
    const call = (tool, args = {}) => callLocally(tool, { window_id, ...args }, caller);
    const menu = async (...path) => (await call("invoke_menu", { path })).structuredContent;
    try {
      await step("a menu path is followed, and a wrong or disabled item is refused", async () => {
        assert.equal((await menu("File", "Recent", "one.txt")).via, "control_message");
        await menu("file", "New");
        assert.deepEqual((await menu("File", "Open")).items, ["New", "Print...", "Recent"]);
        assert.deepEqual((await menu("File", "Recent")).items, ["one.txt"]);
        assert.equal((await menu("File", "Print")).code, "element_disabled");
        assert.deepEqual(journal("menu "), ["menu one.txt", "menu New"]);
      });

      await step("PrintWindow sees the covered window", async () => {
        const { structuredContent, content } = await call("get_window_state", { include_accessibility_tree: false });
        assert.equal(structuredContent.screenshot_route, "print_window");
        const picture = decodePng(Uint8Array.fromBase64(content[1].data));
        assert.ok(picture.find(MAGENTA).count === 0 && picture.find(0xffffff).count > 1000);
      });
    } finally {
      user32.PostMessageW(window_id, WM_CLOSE, 0, 0);
      await running;
    }
  },
);

desktopTest("a function gives the same result and error before and after it is compiled", async () => {
  const missing = join(Deno.makeTempDirSync(), "missing.txt");
  for (let call = 1; call <= 500; call++) {
    const handle = kernel32.CreateFileW(missing, GENERIC_READ, 0, null, OPEN_EXISTING, 0, null);
    assert.deepEqual([handle, lastError()], [-1, ERROR_FILE_NOT_FOUND], `call ${call}`);
    // A function is compiled between two turns of the caller.
    await Promise.resolve();
  }
});
