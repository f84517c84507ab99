import { requireWindows } from "../../../platform/model/errors/interactive.ts";
import { refusedAs } from "../../../platform/model/errors/refusal.ts";
import { recipientOf } from "../../../platform/secrets/secrets.ts";
import type { Step } from "../../batch/plan.ts";
import { argumentsMarked } from "../../runtime/marks.ts";

function secretsOf({ action }: Step): string[] {
  return action ? Object.values(argumentsMarked(action.tool, action.args, "secret_name")).map(String) : [];
}

function requireStored(name: string): void {
  try {
    requireWindows("a check of secrets");
    recipientOf(name);
  } catch (error) {
    // There is no Credential Manager here, as over SSH. The driver that runs the steps may still have one.
    if (!refusedAs(error, "unsupported_platform", "permission_denied")) throw error;
  }
}

/** Refuses steps that enter a secret which is not stored. Each name is looked up once, however many rows use it. */
export class SecretCheck {
  readonly #checked = new Set<string>();

  check(steps: readonly Step[]): void {
    for (const name of steps.flatMap(secretsOf)) {
      if (!this.#checked.has(name)) requireStored(name);
      this.#checked.add(name);
    }
  }
}
