// Which environment a launched app gets. From a person's shell it inherits the driver's. Under a host, the driver's is
// the host's, which lacks most variables and may hold secrets, so there an app gets the user's own.
import { userEnvironment } from "../process/user_environment.ts";

/** Names, separated by commas, of the driver's variables that an app gets on top of the user's. Unset or `*` is all. */
const PASSED_ON = "CUA_DRIVER_APP_VARIABLES";
/** These open an app's web view to the browser tools, so they are set for the app and never for the driver. */
const PASSED_ON_BY_A_SERVER = "WEBVIEW2_ADDITIONAL_BROWSER_ARGUMENTS,QTWEBENGINE_REMOTE_DEBUGGING";
/** It would let an app call the daemon over HTTP. */
const NEVER_PASSED_ON = "CUA_DRIVER_RS_MCP_HTTP_TOKEN";

type Variables = [name: string, value: string][];

/** Keeps this process's variables from the apps that it launches, except those that its own environment names. */
export function withholdVariablesFromApps(): void {
  if (!Deno.env.get(PASSED_ON)) Deno.env.set(PASSED_ON, PASSED_ON_BY_A_SERVER);
}

function currentVariables(): Variables {
  // cmd keeps each drive's working folder under a name such as "=C:", which Deno will not set.
  return Object.entries(Deno.env.toObject()).filter(([name]) => name !== "" && !name.includes("="));
}

function replaceVariables(variables: Variables): void {
  for (const [name] of currentVariables()) Deno.env.delete(name);
  for (const [name, value] of variables) Deno.env.set(name, value);
}

/**
 * Gives this process an app's environment until the result is disposed of. The shell takes no environment as an
 * argument, so that is the one way for every route. Only for the helper process, which does one thing at a time.
 */
export function useAppEnvironment(): Disposable | undefined {
  const setting = Deno.env.get(PASSED_ON) || "*";
  const names = setting.split(",").map((name) => name.trim().toUpperCase());
  const passesAll = names.includes("*");
  if (passesAll && !Deno.env.has(NEVER_PASSED_ON)) return undefined;
  const own = currentVariables();
  const passedOn = own.filter(([name]) => names.includes(name.toUpperCase()));
  const variables = passesAll ? own : [...userEnvironment(), ...passedOn];
  replaceVariables(variables.filter(([name]) => name.toUpperCase() !== NEVER_PASSED_ON));
  return { [Symbol.dispose]: () => replaceVariables(own) };
}
