// The flags that decide a process's authority, and the variables that stand in for them.
import { resolve } from "node:path";

export interface AuthorityFlag {
  name: string;
  /** Its older name. */
  alias?: string;
  /** The first of these that is set counts, unless the flag is given. */
  variables?: readonly string[];
  /** Any other flag is a switch, whose value is "true" unless it is written `--flag=value`. */
  takesValue?: true;
  /** It can allow more, so text that an agent chose must never be taken for it. */
  widens?: true;
  /** Set for a flag that names a policy file: whose policy that is. */
  policy?: "managed" | "user";
  help: string;
}

/** The values of the flags that were given, by each flag's current name. */
export type FlagValues = ReadonlyMap<string, string>;

export const AUTHORITY_FLAGS: readonly AuthorityFlag[] = [
  {
    name: "--permission-mode",
    variables: ["CUA_DRIVER_PERMISSION_MODE"],
    takesValue: true,
    widens: true,
    help: "standard (default), bounded or unrestricted",
  },
  {
    name: "--dangerously-bypass-approvals",
    variables: ["CUA_DRIVER_DANGEROUSLY_BYPASS_APPROVALS"],
    widens: true,
    help: "Needed for unrestricted",
  },
  {
    name: "--capability-manifest",
    alias: "--session-policy",
    variables: ["CUA_DRIVER_CAPABILITY_MANIFEST_FILE", "CUA_DRIVER_SESSION_POLICY_FILE"],
    takesValue: true,
    widens: true,
    help: "A YAML file of all that is granted",
  },
  {
    name: "--approve-capability-manifest",
    alias: "--approve-session-policy",
    variables: ["CUA_DRIVER_CAPABILITY_MANIFEST_APPROVED", "CUA_DRIVER_SESSION_POLICY_APPROVED"],
    help: "Says that a person has reviewed it",
  },
  {
    name: "--managed-policy-file",
    variables: ["CUA_DRIVER_MANAGED_POLICY_FILE"],
    takesValue: true,
    policy: "managed",
    help: "An administrator's YAML policy",
  },
  {
    name: "--policy-file",
    variables: ["CUA_DRIVER_POLICY_FILE"],
    takesValue: true,
    policy: "user",
    help: "The user's YAML policy",
  },
  {
    name: "--grant",
    takesValue: true,
    widens: true,
    help: "existing-profile lets the browser tools use the person's own profile",
  },
  { name: "--no-foreground", help: "Refuse whatever takes the focus or the cursor" },
  { name: "--allow-bring-to-front", help: "With --no-foreground, still offer bring_to_front" },
  { name: "--no-scripts", help: "Remove the tool run_script" },
  { name: "--no-overlay", variables: ["CUA_DRIVER_NO_OVERLAY"], help: "Show no agent cursor" },
];

/** Refuses a variable and its older name that give different files, of which one would go unenforced. */
function refuseTwoFiles({ variables = [], takesValue }: AuthorityFlag): void {
  if (!takesValue || variables.length < 2) return;
  const paths = variables.flatMap((name) => Deno.env.get(name)?.trim() || []);
  const files = new Set(paths.map((path) => resolve(path)));
  if (files.size > 1) throw new Error(`${variables.join(" and ")} name different files. Set only the first`);
}

/** Adds what the environment says of the flags that were not given. A flag cannot replace a policy that is set there. */
export function withVariables(given: FlagValues): Map<string, string> {
  const values = new Map(given);
  for (const flag of AUTHORITY_FLAGS) {
    refuseTwoFiles(flag);
    const variable = flag.variables?.find((name) => Deno.env.get(name));
    const inherited = variable && Deno.env.get(variable)?.trim();
    if (!inherited) continue;
    const value = given.get(flag.name);
    if (value === undefined) {
      values.set(flag.name, inherited);
    } else if (flag.policy && resolve(value) !== resolve(inherited)) {
      throw new Error(`${flag.name} cannot replace the policy in ${variable}`);
    }
  }
  return values;
}
