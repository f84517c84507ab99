// Drives windows of the driver's own by every route, and believes what they report.
import { captureWindow, coveringWindows } from "../../platform/capture/window_capture.ts";
import { listHookSoftware } from "../../platform/diagnostics/hook_software.ts";
import { TEST_GREEN } from "../../platform/diagnostics/test_windows.ts";
import { messageOf, Refusal } from "../../platform/model/errors/refusal.ts";
import { centre } from "../../platform/model/geometry/geometry.ts";
import { readLines } from "../../platform/model/text/lines.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import type { UiNode } from "../../platform/model/tree/node.ts";
import { ALL_PERMISSIONS, type Permissions } from "../../platform/permissions/permissions.ts";
import { dial } from "../../platform/pipe/dialer.ts";
import { isOwnUser, listen } from "../../platform/pipe/listener.ts";
import { pipeName } from "../../platform/pipe/names.ts";
import { requireDesktop } from "../../platform/process/desktop.ts";
import { selfCommand } from "../../platform/process/self.ts";
import { findAgain } from "../../platform/sources/find_again.ts";
import { readWithUiaAlone } from "../../platform/sources/uia_alone.ts";
import { clientRectOf } from "../../platform/windows/handles.ts";
import { windowById } from "../../platform/windows/resolve.ts";
import { Window } from "../../platform/windows/window.ts";
import type { Authority } from "../authority/authority.ts";
import { appChecks } from "./app_checks.ts";
import { call, type Check, type CheckResult, expect, notAvailable, runChecks } from "./checks.ts";
import { winRtChecks } from "./winrt_checks.ts";

const WAIT_MS = 5000;
const OPEN_WAIT_MS = 20_000;

interface TestWindows {
  form: Window;
  dpiUnaware: Window;
  /** The lines that their process has printed, one for each thing that a window saw. */
  events: string[];
}

export interface SelfTestOptions {
  /** Also take the focus, for real input. */
  foreground: boolean;
  /** Also drive apps that Windows brings. */
  apps: boolean;
}

function newContext(): { deadline: Deadline; permissions: Permissions } {
  return { deadline: new Deadline(WAIT_MS), permissions: ALL_PERMISSIONS };
}

/** Runs an action, and requires that the windows then report this event. */
async function expectEvent({ events }: TestWindows, event: string, action: () => Promise<unknown>): Promise<void> {
  events.length = 0;
  await action();
  const wasSeen = await new Deadline(WAIT_MS).poll(() => events.includes(event));
  expect(wasSeen, "the window saw nothing");
}

async function callConfirmed(window: Window, tool: string, args: object): Promise<void> {
  const { effect } = await call(tool, { window_id: window.id, ...args });
  expect(effect === "confirmed", "it was not read back");
}

async function checkListing(form: Window): Promise<void> {
  const { windows } = await call("list_windows", { pid: form.pid });
  expect((windows as unknown[]).length === 3, "they are not all listed");
}

/** Requires that a picture shows the window's green background. Returns the route that took it. */
async function checkCapture(window: Window): Promise<string> {
  let route = "";
  const isGreen = await new Deadline(WAIT_MS).poll(async () => {
    const capture = await captureWindow(window, newContext());
    route = capture.route;
    const { width, height, data } = capture.pixels;
    const nearBottomRight = data[Math.floor(height * 0.9) * width + Math.floor(width * 0.9)]!;
    return (nearBottomRight & 0xffffff) === TEST_GREEN;
  });
  expect(isGreen, `the picture by ${route} does not show the window`);
  return route;
}

async function checkCoveredCapture(window: Window): Promise<string> {
  const route = await checkCapture(window);
  return coveringWindows(window).length > 0 ? route : `${route}, but nothing covered it`;
}

async function findUiaButton(form: Window): Promise<UiNode | undefined> {
  const { nodes } = await readWithUiaAlone(form, newContext());
  return nodes.find((node) => node.name === "Press");
}

async function checkUiaRead(form: Window): Promise<void> {
  if (!await findUiaButton(form)) notAvailable("this system's UI Automation does not read classic controls");
}

async function checkUiaInvoke(windows: TestWindows): Promise<void> {
  const node = await findUiaButton(windows.form);
  if (!node) notAvailable("it needs the read");
  using button = await findAgain(windows.form, node, new Deadline(WAIT_MS));
  await expectEvent(windows, "press", async () => {
    const plan = await button.operators.at(-1)!.plan("invoke", {});
    await plan?.send();
  });
}

function clickMiddle(window: Window): Promise<unknown> {
  const point = centre(clientRectOf(window.id));
  return call("click", { window_id: window.id, ...point, coordinate_space: "screen" });
}

async function checkPipe(): Promise<void> {
  const name = pipeName(`cua-driver-self-test-${crypto.randomUUID()}`);
  const listening = listen(name, async (client) => {
    for await (const line of readLines(client.chunks())) await client.writeLine(`${String(line)} ${isOwnUser(client)}`);
  });
  // A failure to listen shows below, as a pipe that is absent.
  listening.catch(() => {});
  const dialled = await dial(name, new Deadline(WAIT_MS));
  expect(typeof dialled !== "string", `the pipe is ${dialled}`);
  using connection = dialled.connection;
  await connection.writeLine("own user:");
  const answer = await readLines(connection.chunks()).next();
  expect(answer.value === "own user: true", "the server did not recognise its own user");
}

function backgroundChecks(windows: TestWindows): Record<string, Check> {
  const { form, dpiUnaware } = windows;
  const foregroundAtStart = Window.foreground?.id;
  const typeText = (args: object) => callConfirmed(form, "type_text", { role: "Edit", ...args });
  const tick = () => callConfirmed(form, "click", { name: "Tick" });
  const press = () => call("click", { window_id: form.id, name: "Press" });
  return {
    "list windows": () => checkListing(form),
    "capture while covered": () => checkCoveredCapture(form),
    "capture, DPI-unaware": () => checkCapture(dpiUnaware),
    ...winRtChecks(form, dpiUnaware),
    "UI Automation: read": () => checkUiaRead(form),
    "messages: text": () => expectEvent(windows, "text", () => typeText({ text: "Zoë 🍒" })),
    "messages: check box": () => expectEvent(windows, "check", tick),
    "messages: button": () => expectEvent(windows, "press", press),
    "posted keys": () => expectEvent(windows, "text", () => typeText({ text: "ab", method: "keystrokes" })),
    "posted click, DPI-unaware": () => expectEvent(windows, "middle", () => clickMiddle(dpiUnaware)),
    "focus left alone": () => expect(Window.foreground?.id === foregroundAtStart, "the foreground window has changed"),
    "UI Automation: invoke": () => checkUiaInvoke(windows),
    "named pipe": checkPipe,
  };
}

/** Sends real input. A failure names the running software that is known to swallow it. */
async function checkRealInput(windows: TestWindows, event: string, tool: string, args: object): Promise<void> {
  const action = () => call(tool, { window_id: windows.form.id, delivery_mode: "foreground", ...args });
  try {
    await expectEvent(windows, event, action);
  } catch (error) {
    const reason = error instanceof Refusal ? error.code : messageOf(error);
    const suspects = listHookSoftware().join(", ") || "none known";
    expect(false, `${reason}; software that can swallow input: ${suspects}`);
  }
}

function foregroundChecks(windows: TestWindows): Record<string, Check> {
  return {
    "real input: click": () => checkRealInput(windows, "press", "click", { name: "Press" }),
    "real input: keys": () => checkRealInput(windows, "text", "type_text", { role: "Edit", text: "x" }),
  };
}

async function collectLines(stream: ReadableStream<Uint8Array>, lines: string[]): Promise<void> {
  for await (const line of readLines(stream)) lines.push(String(line));
}

function killIfRunning(child: Deno.ChildProcess): void {
  try {
    child.kill();
  } catch {
    // It has ended by itself.
  }
}

/** Starts the process that shows the test windows, and waits for them. `cleanup` ends it. */
async function openTestWindows(cleanup: DisposableStack): Promise<TestWindows> {
  const [program, ...args] = selfCommand("test-windows", String(Deno.pid));
  const child = new Deno.Command(program, { args, stdin: "null", stdout: "piped" }).spawn();
  cleanup.defer(() => killIfRunning(child));
  const events: string[] = [];
  collectLines(child.stdout, events);
  const opened = await new Deadline(OPEN_WAIT_MS).poll(() => {
    // The first line is a word, and then the ids of the windows.
    const ids = events[0]?.split(" ").slice(1);
    const windows = ids?.map((id) => windowById(ALL_PERMISSIONS, Number(id)));
    return windows?.every((window) => window.shown) ? windows : undefined;
  });
  expect(opened, "The self-test's windows did not open");
  return { form: opened[0]!, dpiUnaware: opened[1]!, events };
}

export async function selfTest(authority: Authority, options: SelfTestOptions): Promise<CheckResult[]> {
  requireDesktop("the self-test");
  using cleanup = new DisposableStack();
  const windows = await openTestWindows(cleanup);
  const checks = backgroundChecks(windows);
  if (options.foreground) Object.assign(checks, foregroundChecks(windows));
  if (options.apps) Object.assign(checks, appChecks(options.foreground));
  return await runChecks(checks, authority);
}
