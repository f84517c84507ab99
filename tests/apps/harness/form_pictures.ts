import type { Pixels } from "../../../platform/model/geometry/pixels.ts";
import { startWin32 } from "../../e2e/harness/desktop.ts";
import { Mcp } from "../../e2e/harness/driver.ts";
import { decodePng } from "../../e2e/harness/pictures.ts";

/** The order form at 800×600, before and after "Ada Lovelace" is put in its first field. */
export async function formPictures(): Promise<{ before: Pixels; after: Pixels }> {
  const { window_id } = await startWin32("form");
  await using cua = await Mcp.start();
  async function picture(): Promise<Pixels> {
    const { width, height, at } = decodePng((await cua.ok("get_window_state", { window_id })).image);
    const data = Uint32Array.from({ length: width * height }, (_, i) => at(i % width, Math.floor(i / width)));
    return { width, height, data };
  }
  await cua.ok("set_window_frame", { window_id, x: 0, y: 0, width: 800, height: 600 });
  const before = await picture();
  await cua.ok("set_value", { window_id, role: "Edit", name: "Name", value: "Ada Lovelace" });
  return { before, after: await picture() };
}
