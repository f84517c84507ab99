import type { Origin } from "../../platform/store/records.ts";
import type { Backend } from "../connection/backend.ts";
import type { AnswerStyle } from "../runtime/tool.ts";
import type { Route } from "./routing.ts";

/** Opens a private namespace of sessions: in the daemon if a socket is given, and otherwise in this process. */
export async function openBackend(
  { authority, socket }: Route,
  origin: Origin,
  style: AnswerStyle = {},
): Promise<Backend> {
  if (socket !== undefined) {
    const { Bridge } = await import("../mcp/bridge.ts");
    const bridge = new Bridge(authority, socket, style);
    // A daemon that cannot be used is reported now, and not at the first call.
    using _trial = await bridge.connect();
    return bridge;
  }
  if (Deno.build.os === "windows") {
    const { requireDesktop } = await import("../../platform/process/desktop.ts");
    requireDesktop("the driver");
  }
  const { Namespace } = await import("../connection/namespace.ts");
  return new Namespace(authority, origin, style);
}
