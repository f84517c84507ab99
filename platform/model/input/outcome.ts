export const EFFECTS = ["confirmed", "partial", "unverifiable", "suspected_noop"] as const;
export type Effect = typeof EFFECTS[number];

/** Each way of delivering an action, and the coarser `route` under which upstream's interface reports it. */
export const ROUTES = {
  control_message: "synthetic_events",
  posted_input: "synthetic_events",
  send_input: "global_input",
  pen: "global_input",
  system: "system_api",
  uia: "accessibility",
  msaa: "accessibility",
  java: "accessibility",
  devtools_input: "trusted_input",
  dom: "dom",
  overlay: "synthetic_events",
} as const;
export type Via = keyof typeof ROUTES;

/** What became of an action. Only a read-back makes it `confirmed`. */
export interface Outcome {
  effect: Effect;
  via: Via;
  summary: string;
  evidence?: "value_readback" | "window_change";
  /** It was so already, and nothing was sent. */
  already?: true;
  /** It was read back, and is not what was asked for. */
  disagrees?: true;
  /** The person switched away, and the rest was not sent. */
  interrupted?: true;
  /** For `partial`: how many characters or steps landed. */
  deliveredCount?: number;
  escalation?: {
    target: "pixel" | "foreground" | "page";
    reason: "delivery_failed" | "effect_unconfirmed" | "suspected_noop";
  };
}

export function confirmed(via: Via, summary: string): Outcome {
  return { effect: "confirmed", via, summary, evidence: "value_readback" };
}

export function alreadySo(via: Via, summary: string): Outcome {
  return { ...confirmed(via, summary), already: true };
}

export function unverifiable(via: Via, summary: string): Outcome {
  return { effect: "unverifiable", via, summary };
}

export function interrupted(summary: string, deliveredCount: number): Outcome {
  return {
    effect: "partial",
    via: "send_input",
    deliveredCount,
    interrupted: true,
    summary: `${summary}, and stopped because another window came to the front`,
  };
}
