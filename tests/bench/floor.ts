// The floor under a goal: only the calls into the app that the work needs, behind the same transport. This file, as a
// child process, serves them. It resolves no target, takes no lock, guards nothing and renders nothing.
import { bstr } from "../../ffi/com/variant.ts";
import { WM_KEYDOWN, WM_KEYUP } from "../../ffi/constants/messages.ts";
import { UIA_ValueValuePropertyId } from "../../ffi/constants/uia.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { GUITHREADINFO } from "../../ffi/structs/windows.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { enterDesktop } from "../../platform/process/desktop.ts";
import { elementsOf, uia, type UiaElement } from "../../platform/sources/uia/client.ts";
import { patternOf } from "../../platform/sources/uia/patterns.ts";
import { cachedLabel } from "../../platform/sources/uia/state.ts";
import { shownHandles } from "../../platform/windows/listing.ts";
import { waitUntilHandled } from "../../platform/windows/message_wait.ts";
import { post } from "../../platform/windows/messages.ts";
import { BareClient } from "../e2e/harness/bare_client.ts";
import { serveBare, spawnBare } from "../e2e/harness/bare_server.ts";

export function startFloor(env: Record<string, string> = {}) {
  return Object.assign(new BareClient(spawnBare(import.meta.filename!, env)), { name: "Its floor" });
}

const VIRTUAL_KEYS = { f5: 0x74, a: 0x41 };
let fetched: UiaElement;

function flatten(element: UiaElement, owner: DisposableStack): UiaElement[] {
  return [element, ...elementsOf(element.GetCachedChildren(), owner).flatMap((child) => flatten(child, owner))];
}

const TOOLS = {
  /** The key to the focused control, the wait until the app has taken it, and a listing on either side to notice a dialog. */
  async press_key({ window_id, key }) {
    const deadline = new Deadline(5000);
    const before = shownHandles();
    const info = GUITHREADINFO.create({ cbSize: GUITHREADINFO.byteLength });
    user32.GetGUIThreadInfo(user32.GetWindowThreadProcessId(window_id, null), info);
    const receiver = info.hwndFocus || window_id;
    await post(receiver, [WM_KEYDOWN, VIRTUAL_KEYS[key], 1], deadline);
    await post(receiver, [WM_KEYUP, VIRTUAL_KEYS[key], 0xc0000001], deadline);
    return { taken: await waitUntilHandled(window_id, 2, deadline), opened: shownHandles().length - before.length };
  },

  /** The one cache request, with nothing read out of its answer. */
  async fetch_tree({ window_id }) {
    fetched = await uia().fetchWindow(window_id, uia().wholeTree);
    return {};
  },

  /** What `fetch_tree` got, which it releases. */
  fetched_rows() {
    using owner = new DisposableStack();
    return {
      elements: flatten(owner.use(fetched), owner).map(cachedLabel).map(({ role, name }) => ({ role, label: name })),
    };
  },

  /** One look, and then each field set and read back. */
  async fill({ window_id, fields, value }) {
    using owner = new DisposableStack();
    const all = flatten(owner.use(await uia().fetchWindow(window_id, uia().wholeTree)), owner);
    const edits = new Map(
      all.map((element) => [cachedLabel(element), element]).flatMap(([{ role, name }, element]) =>
        role === "Edit" ? [[name, element]] : []
      ),
    );
    const values = [];
    for (const field of fields.map((name) => edits.get(name))) {
      await owner.use(await patternOf(field, "Value")).SetValue(owner.use(bstr(value)));
      values.push(await field.GetCurrentPropertyValueEx(UIA_ValueValuePropertyId, true));
    }
    return { values };
  },
};

if (import.meta.main) {
  enterDesktop();
  await serveBare(async (tool, input) => JSON.stringify({ structuredContent: await TOOLS[tool](input) }));
}
