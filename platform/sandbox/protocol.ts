// What the driver and a script's sandbox process say to each other, as one line of JSON each.

export const SANDBOX_LIMITS = {
  sourceBytes: 64 * 1024,
  heapBytes: 32 * 1024 * 1024,
  stackBytes: 1024 * 1024,
  consoleLines: 200,
  consoleBytes: 32 * 1024,
  consoleLineLength: 2000,
  valueBytes: 32 * 1024,
} as const;

/** The driver's first line. */
export interface Program {
  /** The body of an async function. */
  source: string;
  /** The names of the methods of `cua`, and of those of an app. */
  methods: { cua: string[]; app: string[] };
  timeoutMs: number;
}

/** A method that the script has called. The script chose all of it, so none of it can be trusted. */
export interface ScriptRequest {
  op: string;
  /** The handle of the app whose method it is. */
  app?: number;
  args: unknown[];
  line?: number;
}

/** The driver's answer to a request. With `app`, the value gets an app's methods, under that handle. */
export type ScriptReply =
  | { value?: unknown; app?: number }
  | { error: { message: string; code: string; call?: number } };

export const ERROR_KINDS = ["exception", "syntax", "timeout", "cancelled", "memory", "stalled", "internal"] as const;

export interface ScriptError {
  kind: typeof ERROR_KINDS[number];
  message: string;
  line?: number;
  /** These three are set if a method threw it. */
  call?: number;
  op?: string;
  code?: string;
}

export interface ScriptEnd {
  value?: unknown;
  error?: ScriptError;
}

/** A line from the sandbox. After a request it waits for the reply, so a script's calls run one at a time. */
export type SandboxMessage =
  | { type: "ready" }
  | { type: "log"; text: string }
  | { type: "log_truncated" }
  | { type: "request"; request: ScriptRequest }
  | { type: "end"; end: ScriptEnd };
