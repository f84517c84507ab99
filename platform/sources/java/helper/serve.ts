// The main function of a Java helper process: the only place where a JVM's DLL is loaded.
import { PM_REMOVE } from "../../../../ffi/constants/messages.ts";
import { SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX } from "../../../../ffi/constants/processes.ts";
import { accessBridge, useAccessBridgeAt } from "../../../../ffi/dlls/access_bridge.ts";
import { kernel32 } from "../../../../ffi/dlls/kernel32.ts";
import { user32 } from "../../../../ffi/dlls/user32.ts";
import { MSG } from "../../../../ffi/structs/windows.ts";
import { messageOf } from "../../../model/errors/refusal.ts";
import { readLines } from "../../../model/text/lines.ts";
import { Deadline } from "../../../model/time/deadline.ts";
import { dial } from "../../../pipe/dialer.ts";
import { enterDesktop } from "../../../process/desktop.ts";
import type { HelperSetting, JavaReply, JavaRequest } from "../protocol.ts";
import { SilentJvm, useBridgeWindow } from "./bridge_call.ts";
import { METHODS } from "./methods.ts";

const CONNECT_MS = 10_000;
/** The DLL makes a top-level window, which must answer broadcasts. */
const PUMP_INTERVAL_MS = 100;
const FIRST_REGISTERED_MESSAGE = 0xc000;

/**
 * Handles the waiting messages, and says whether our JVM's greeting was among them. Every JVM greets the DLL, with its
 * bridge window in `wParam`. The DLL asks each one that it knows about any window, so it must not learn of the others:
 * a frozen one would block it.
 */
function pumpMessages(bridgeWindow: number): boolean {
  const message = MSG.create();
  let wasGreeted = false;
  while (user32.PeekMessageW(message, 0, 0, 0, PM_REMOVE)) {
    const isGreeting = message.message >= FIRST_REGISTERED_MESSAGE;
    if (isGreeting && message.wParam >>> 0 !== bridgeWindow) continue;
    user32.DispatchMessageW(message);
    wasGreeted ||= isGreeting;
  }
  return wasGreeted;
}

async function reachJvm({ library, bridgeWindow }: HelperSetting): Promise<void> {
  useAccessBridgeAt(library);
  useBridgeWindow(bridgeWindow);
  accessBridge.Windows_run();
  if (!await new Deadline(CONNECT_MS).poll(() => pumpMessages(bridgeWindow))) throw new Error("Java did not answer");
  setInterval(() => pumpMessages(bridgeWindow), PUMP_INTERVAL_MS);
}

async function replyTo(work: () => unknown): Promise<string> {
  let reply: JavaReply;
  try {
    reply = { result: await work() };
  } catch (error) {
    reply = error instanceof SilentJvm ? { wasSilent: true } : { failure: messageOf(error) };
  }
  return JSON.stringify(reply);
}

/** Answers requests until the driver closes the pipe. */
export async function serveJavaRequests(setting: HelperSetting): Promise<void> {
  // A DLL that is damaged or crashes must show no dialog, which would take the focus.
  kernel32.SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  enterDesktop();
  const deadline = new Deadline(CONNECT_MS);
  const dialled = await deadline.poll(async () => {
    const result = await dial(setting.pipe, deadline);
    return typeof result === "string" ? undefined : result;
  });
  if (!dialled) return;
  using pipe = dialled.connection;
  await pipe.writeLine(await replyTo(() => reachJvm(setting)));
  for await (const line of readLines(pipe.chunks())) {
    const { method, args }: JavaRequest = JSON.parse(line as string);
    await pipe.writeLine(await replyTo(() => Reflect.apply(METHODS[method], undefined, args)));
  }
}
