// Puts a stored secret into a password field of a window.
import type { Element } from "../elements/operator.ts";
import type { Action } from "../input/action.ts";
import { type Outcome, unverifiable } from "../model/input/outcome.ts";
import { quote } from "../model/text/text.ts";
import { describe } from "../model/tree/render.ts";
import { type ProcessInfo, processInfo } from "../process/processes.ts";
import { revealSecret, secretMisdirected } from "../secrets/secrets.ts";
import { kindOf } from "../sources/controls/kinds.ts";
import { classOf, creatorOf, lineageOf } from "../windows/handles.ts";
import { send, unsupported } from "./operate.ts";
import { requireWritable } from "./values.ts";

/** The windows in which Firefox and Internet Explorer's engine draw pages. */
const OTHER_BROWSER_CLASS = /^(MozillaWindowClass|Internet Explorer_Server)$/;

/** A page can be any site's, and the program that shows it says nothing about that. */
function mayBeOnPage({ window, handle }: Element): boolean {
  if (kindOf(handle)) return false;
  return window.quirk.hasDevTools || lineageOf(handle).some((outer) => OTHER_BROWSER_CLASS.test(classOf(outer)));
}

/** A window can hold a part that another program draws. */
function programOf({ window, handle }: Element): ProcessInfo {
  const { pid } = creatorOf(handle);
  return pid === window.pid ? window.app : processInfo(pid);
}

function requirePasswordField(field: Element, name: string): void {
  const { state } = field;
  if (state.recognised) {
    const reason = `${describe(state)} was only seen in a picture, which cannot prove a password field`;
    throw secretMisdirected(name, reason, "Ask the person to log in");
  }
  if (!state.password) {
    throw secretMisdirected(name, `${describe(state)} is no password field`, "Name a field that hides what is typed");
  }
  if (mayBeOnPage(field)) {
    const reason = `${describe(state)} may be on a web page, whose site cannot be told from here`;
    throw secretMisdirected(name, reason, "Use browser_type, with a secret that was stored with --origin");
  }
}

/** Replaces what the field holds, in one operation on the field itself. Keys and the clipboard could go astray. */
export async function enterSecret(action: Action, field: Element | undefined, name: string): Promise<Outcome> {
  if (!field) throw secretMisdirected(name, "no field is named, and none has the focus", "Name the password field");
  requirePasswordField(field, name);
  requireWritable(field);
  const text = revealSecret(action.permissions, name, { app: programOf(field).path });
  const sent = await send(action, field.operators, ["set_text", { text }]);
  if (!sent) throw unsupported(field, "enter a secret in");
  const summary = `Entered the secret ${quote(name)} in ${describe(field.state)}; a password is never read back`;
  return unverifiable(sent.operator.via, summary);
}
