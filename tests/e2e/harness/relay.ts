// The WPF and WinForms fixtures, and the controls of the UIA relay. See fixtures/uia_relay/README.md.
import { join } from "node:path";
import { Fixture } from "./fixture.ts";
import { setting } from "./setting.ts";

const RELAY_DLL = setting.programs["uia_relay.dll"];

/** False on real Windows, where tests use the system's UI Automation and cannot count or break it. */
export const HAS_RELAY = RELAY_DLL !== undefined;

/** Whether `startManaged` can work, which takes PowerShell 7. */
export const HAS_MANAGED = "managed_forms.dll" in setting.programs;

/** Starts the order form, or the sheet. With `relay: false` its providers go to Wine's own UI Automation. */
export function startManaged(
  toolkit: "wpf" | "winforms" | "sheet",
  args: string[] = [],
  { relay = true }: { relay?: boolean } = {},
): Promise<Fixture> {
  if (!HAS_MANAGED) throw new Error("The WPF and WinForms fixtures need PowerShell 7, which the lab did not find.");
  const env = {
    DOTNET_STARTUP_HOOKS: setting.programs["managed_forms.dll"]!,
    DOTNET_EnableDiagnostics: "0",
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
    UIA_RELAY_DLL: relay && RELAY_DLL || "",
  };
  return Fixture.start([setting.programs["pwsh.exe"]!, toolkit, ...args], { env, console: true });
}

export type Fault =
  | "hang"
  | "fail-subtree-once"
  | "fail-subtree"
  | "slow-subtree"
  | "slow-start"
  | "no-ids"
  | "fail-all"
  | "cycle"
  | "late-content"
  | "stop-at-page"
  | "core-window"
  | "late-value";

/** Totals over every process that was started with the relay's `env`, living or not. */
export interface RelayStats {
  /** References to UI Automation's objects that are not yet released. */
  references: number;
  roundTrips: number;
  /** Calls that the `hang` fault is holding now. */
  hanging: number;
  /** Every action asked for, in order, such as `Invoke.Invoke` or `Element.SetFocus`. */
  actions: string[];
  /** Those of `actions` that were aimed at a classic control, a title bar or another element without a provider. */
  proxyActions: string[];
  notImplemented: string[];
}

let isRegistered = false;

/** Makes the relay the server of CUIAutomation on this desktop. It hands a client without `env` on to Wine's own. */
function register(dll: string) {
  if (isRegistered) return;
  const library = Deno.dlopen(dll, { DllRegisterServer: { parameters: [], result: "u32" } });
  const result = library.symbols.DllRegisterServer();
  library.close();
  if (result !== 0) throw new Error(`The UIA relay could not register itself: 0x${result.toString(16)}`);
  isRegistered = true;
}

/** Observes and steers the UI Automation of the processes that are started with `env`. */
export class Relay implements Disposable {
  /** Empty on real Windows. */
  readonly env: Record<string, string> = {};

  constructor() {
    if (RELAY_DLL === undefined) return;
    register(RELAY_DLL);
    this.env.UIA_RELAY = Deno.makeTempDirSync({ prefix: "uia-relay-" });
  }

  get #folder(): string {
    if (!this.env.UIA_RELAY) throw new Error("There is no relay on real Windows: check HAS_RELAY first.");
    return this.env.UIA_RELAY;
  }

  #files(suffix: string): string[] {
    const names = [...Deno.readDirSync(this.#folder)].map(({ name }) => name);
    return names.filter((name) => name.endsWith(suffix)).map((name) => join(this.#folder, name));
  }

  stats(): RelayStats {
    const counters = this.#files(".counters").map((file) => new Int32Array(Deno.readFileSync(file).buffer));
    const total = (index: number) => counters.reduce((sum, values) => sum + (values[index] ?? 0), 0);
    const log = this.#files("log").map((file) => Deno.readTextFileSync(file)).join("");
    const logged = (pattern: RegExp) => [...log.matchAll(pattern)].map((match) => match[1]!);
    return {
      references: total(0),
      roundTrips: total(1),
      hanging: total(2),
      actions: logged(/^action (\S+) /gm),
      proxyActions: logged(/^action (\S+) proxy$/gm),
      notImplemented: logged(/^not-implemented (.+)$/gm),
    };
  }

  /** Turns on a fault for the calls aimed at one app, or at every app. */
  fault(kind: Fault, app?: { pid: number }): void {
    Deno.writeTextFileSync(join(this.#folder, `${kind}.${app?.pid ?? 0}.fault`), "");
  }

  /** Ends every fault, which also lets hanging calls go on. */
  clearFaults(): void {
    if (!HAS_RELAY) return;
    for (const file of this.#files(".fault")) Deno.removeSync(file);
  }

  [Symbol.dispose](): void {
    if (!HAS_RELAY) return;
    try {
      this.clearFaults();
      Deno.removeSync(this.#folder, { recursive: true });
    } catch {
      // A client that is still running has its counters mapped. The folder then goes with the Wine prefix.
    }
  }
}
