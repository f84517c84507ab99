// The daemon's pipe protocol: one JSON object on each line, answered in order. docs/daemon.md describes it.
import { VERSION } from "../runtime/version.ts";

/** Tells our daemon from upstream's, which speaks the same protocol without our additions. */
export const IMPLEMENTATION = "cua-driver-deno";
export const PROTOCOL_VERSION = 1;
/** A request that asks for them gets a `{"working":true}` line this often until its answer is ready. */
export const HEARTBEAT_MS = 1000;

export const EXIT_CODES = { failed: 1, usage: 64, malformed: 65 } as const;

export interface Request {
  method: string;
  name?: string;
  args?: unknown;
  session_id?: string;
  observation_origin?: string;
  client_kind?: string;
  /** Ours: the folder that relative paths start from. */
  cwd?: string;
  /** Ours: the absolute path at which the client will save the call's picture, for the daemon to allow or deny. */
  picture_file?: string;
  /** Ours: asks for heartbeats. */
  heartbeat?: boolean;
  /** Ours, for list and session_begin: the listing and the defaults of `--tools core`. */
  brief?: boolean;
  /** Ours, for session_begin: pictures are fitted as for `--for-model`. The answer repeats it. */
  for_model?: boolean;
  /** Ours, for session_begin: trees are written as for `--terse`. An older daemon writes them in full. */
  terse?: boolean;
}

export type Response = { ok: true; result: unknown } | { ok: false; error: string; exit_code: number };

/** An SDK of upstream's takes only its own: 0.8.0 from SDK 0.28 on, and 0.7.0 from 0.20 to 0.24. */
export const CONTRACT_VERSIONS = ["0.8.0", "0.7.0"] as const;

export const VERSIONS = {
  driver_version: VERSION,
  contract_version: CONTRACT_VERSIONS[0] as string,
  tools_list_schema_version: "1",
  capability_version: "1",
  mcp_protocol_version: "2025-06-18",
  implementation: IMPLEMENTATION,
  protocol_version: PROTOCOL_VERSION,
};

export type Metadata = Partial<typeof VERSIONS> & {
  pid?: number;
  http_port?: number;
  permission_mode?: string;
  restrictions?: readonly string[];
};

/** A tool as the `list` method gives it. */
export interface ListedTool {
  name: string;
  description: string;
  input_schema: { type: "object" };
  output_schema: { type: "object" };
  read_only: boolean;
  destructive: boolean;
  idempotent: boolean;
  open_world: boolean;
  capabilities: string[];
  risk: string;
}

/** A daemon that finds this variable set leaves its restart after an update to its supervisor, by this exit code. */
export const SUPERVISED = "CUA_DRIVER_SUPERVISED";
export const RESTART_EXIT_CODE = 75;
