import * as z from "zod";
import { takeRealInput } from "../../../platform/input/input_lock.ts";
import { bringForward, foregroundUnavailable } from "../../../platform/input/takeover.ts";
import { requireForeground } from "../../../platform/permissions/permissions.ts";
import { blockingDialog } from "../../../platform/windows/listing.ts";
import { requireResponsive } from "../../../platform/windows/responsiveness.ts";
import { Window } from "../../../platform/windows/window.ts";
import { announceOnWindow } from "../../acting/action_listeners.ts";
import { defineTool } from "../../runtime/tool.ts";
import { WINDOW } from "../../runtime/window_arguments.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { SESSION } from "../../targets/fields.ts";

function handleInHex(window: Window | undefined): string {
  const handle = window?.id ?? 0;
  return `0x${handle.toString(16)}`;
}

export const tool = defineTool({
  name: "bring_to_front",
  summary: "Bring a window to the front and leave it there.",
  details: "It takes the person's focus, so ask them first.",
  example: { window: "Notepad" },
  risk: "state",
  touches: "focus",
  input: z.object({ ...WINDOW, ...SESSION }),
  output: z.object({
    previous_fg_hwnd: z.string(),
    now_fg_hwnd: z.string(),
    target_hwnd: z.string(),
    landed_on_target: z.boolean(),
    raised: z.boolean(),
    restored: z.boolean(),
  }),
  step: {},
  cursor: "app",
  async run(call, args) {
    const named = namedWindow(call, args);
    const dialog = named.enabled ? undefined : blockingDialog(call.permissions, named);
    const window = dialog ?? named;
    requireForeground(call.permissions.bringToFront, "bring_to_front");
    await announceOnWindow(call, { window, mode: "foreground" });
    using _input = await takeRealInput(call.deadline);
    await requireResponsive(window, call.deadline);
    const previous = Window.foreground;
    const wasMinimized = window.minimized;
    const landed = await bringForward(window, call);
    const data = {
      previous_fg_hwnd: handleInHex(previous),
      now_fg_hwnd: handleInHex(Window.foreground),
      target_hwnd: handleInHex(window),
      landed_on_target: landed,
      raised: landed,
      restored: wasMinimized && !window.minimized,
    };
    if (!landed) throw foregroundUnavailable(window, data);
    return { text: `${window.label} is in front.`, data };
  },
});
