// Embedded mode: an app starts a daemon of its own, as its child.

const MAX_BUNDLE_ID_BYTES = 255;

export interface EmbeddingFlags {
  embedded?: boolean;
  hostBundleId?: string;
  parentLivenessStdio?: boolean;
}

export interface Embedding {
  /** The host's name for itself. It grants nothing. */
  hostBundleId?: string;
  /** The host holds stdin open for as long as it wants the daemon. */
  endsWithStdin: boolean;
  /** The only process that may create trusted sessions. */
  hostPid?: number;
}

function checkBundleId(id: string): void {
  const bytes = new TextEncoder().encode(id).length;
  if (bytes > 0 && bytes <= MAX_BUNDLE_ID_BYTES && !/\s/.test(id)) return;
  throw new Error(
    `--host-bundle-id takes 1 to ${MAX_BUNDLE_ID_BYTES} bytes with no white space, as in com.example.app`,
  );
}

/** What the flags, or else their variables, say. Undefined if the daemon is not embedded. */
export function readEmbedding(flags: EmbeddingFlags): Embedding | undefined {
  if (!flags.embedded && Deno.env.get("CUA_DRIVER_EMBEDDED") !== "1") {
    if (flags.parentLivenessStdio) throw new Error("--parent-liveness-stdio needs --embedded");
    return undefined;
  }
  const hostBundleId = flags.hostBundleId ?? (Deno.env.get("CUA_DRIVER_HOST_BUNDLE_ID") || undefined);
  if (hostBundleId !== undefined) checkBundleId(hostBundleId);
  const endsWithStdin = flags.parentLivenessStdio ?? Deno.env.get("CUA_DRIVER_PARENT_LIVENESS_STDIN") === "1";
  const hostPid = Number(Deno.env.get("CUA_DRIVER_EMBEDDED_HOST_PID")) || undefined;
  return { hostBundleId, endsWithStdin, hostPid };
}

/** Settles when the host closes stdin, or dies. */
export async function hostHasGone(): Promise<void> {
  try {
    await Deno.stdin.readable.pipeTo(new WritableStream());
  } catch {
    // A broken pipe says the same as its end.
  }
}
