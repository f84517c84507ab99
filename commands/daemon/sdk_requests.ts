// Tells the requests of upstream's SDKs from those of other clients.
import type { Origin } from "../../platform/store/records.ts";
import type { Request } from "../connection/protocol.ts";

const SDK_KINDS = ["python_sdk", "typescript_sdk"] as const;

/** The SDK that a request names. */
export function sdkKindOf(request: Request): Origin["clientKind"] | undefined {
  return SDK_KINDS.find((kind) => kind === request.client_kind);
}

/** The Rust SDK does not name itself, so it is known by the form of its `session_id`. */
export function isFromSdk(request: Request): boolean {
  if (request.observation_origin === "mcp_proxy") return false;
  if (sdkKindOf(request)) return true;
  return request.client_kind === "unknown" && request.session_id?.startsWith("sdk-") === true;
}
