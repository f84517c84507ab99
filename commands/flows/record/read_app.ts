// Reads the windows of the app that is being recorded.
import { classicMenuNodes } from "../../../platform/actions/classic_menu_nodes.ts";
import { asFileDialog } from "../../../platform/actions/file_dialog_layout.ts";
import { readShownChoice } from "../../../platform/actions/file_dialog_shown.ts";
import { Deadline } from "../../../platform/model/time/deadline.ts";
import type { UiNode } from "../../../platform/model/tree/node.ts";
import type { Permissions } from "../../../platform/permissions/permissions.ts";
import { WindowSurface } from "../../../platform/surface/window_surface.ts";
import { clientRectOf } from "../../../platform/windows/handles.ts";
import { listWindows } from "../../../platform/windows/listing.ts";
import { waitUntilIdle } from "../../../platform/windows/message_wait.ts";
import type { Window } from "../../../platform/windows/window.ts";
import type { SeenWindow } from "./seen.ts";

const READ_MS = 10_000;
/** The listener hears of an input just before the app does. */
const DELIVERY_MS = 20;

export async function readWindow(window: Window, permissions: Permissions): Promise<SeenWindow> {
  const deadline = new Deadline(READ_MS);
  const readAt = Date.now() - DELIVERY_MS;
  await waitUntilIdle(window.id, deadline);
  const { id, title } = window;
  const seen = { id, title, owner: window.owner?.id, readAt, client: clientRectOf(id), nodes: [] };
  const dialog = asFileDialog(window);
  if (dialog) return { ...seen, fileDialog: await readShownChoice(dialog, deadline) };
  const surface = new WindowSurface(window);
  const withKey = <T extends UiNode>(node: T) => ({ ...node, key: surface.keyOf(node) });
  const menu = classicMenuNodes(window)?.map(withKey);
  const { nodes } = await surface.readTree({ deadline, permissions }, { wholeValues: true });
  return { ...seen, menu, nodes: nodes.map(withKey) };
}

/** The windows that belong with `main`, front first. */
export function windowsOf(main: Window, permissions: Permissions): Window[] {
  return listWindows(permissions).filter((window) => window.isRelatedTo(main));
}

/** One that is blocked by a dialog, or cannot be read just now, stays as it was `earlier`. */
export async function readApp(
  windows: readonly Window[],
  earlier: readonly SeenWindow[],
  permissions: Permissions,
): Promise<SeenWindow[]> {
  const seen: SeenWindow[] = [];
  for (const window of windows) {
    const isReadable = window.enabled && !window.minimized;
    const now = isReadable ? await readWindow(window, permissions).catch(() => undefined) : undefined;
    const reading = now ?? earlier.find(({ id }) => id === window.id);
    if (reading) seen.push(reading);
  }
  return seen;
}
