import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { requireGranted } from "../../../platform/permissions/permissions.ts";
import { findFfmpeg, findWinget, lastLines, runQuietly, WINGET_PACKAGE } from "../../../platform/recording/ffmpeg.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";

const WINGET_ARGUMENTS = [
  "install",
  "--exact",
  "--id",
  WINGET_PACKAGE,
  "--source",
  "winget",
  "--silent",
  "--disable-interactivity",
  "--accept-package-agreements",
  "--accept-source-agreements",
];

function installFailed(reason: string): Refusal {
  return new Refusal("install_failed", {
    message: `Cannot install ffmpeg: ${reason}`,
    next: "Ask the person to put ffmpeg.exe on the PATH",
  });
}

/** Runs winget until it ends or the call does, and returns the path of the ffmpeg that it installed. */
async function install({ deadline, permissions }: Call): Promise<string> {
  const winget = findWinget();
  if (!winget) throw installFailed("winget is not installed");
  requireGranted(permissions.launch(winget), "run winget");
  const signals = [AbortSignal.timeout(Math.ceil(deadline.remaining))];
  if (deadline.signal) signals.push(deadline.signal);
  const { said } = await runQuietly(winget, WINGET_ARGUMENTS, AbortSignal.any(signals));
  const path = findFfmpeg();
  if (!path) throw installFailed(`winget said ${quote(lastLines(said))}`);
  return path;
}

export const tool = defineTool({
  name: "install_ffmpeg",
  summary: "Install ffmpeg with winget, for video.",
  details: "Without confirm it only says what it would run.",
  example: {},
  risk: "input",
  touches: "launch",
  unrecorded: true,
  timeoutMs: 600_000,
  input: z.object({ confirm: z.boolean().default(false).describe("Only if the person agrees"), ...SESSION }),
  output: z.object({ installed: z.boolean(), ran: z.boolean(), path: z.string().nullable(), command: z.string() }),
  async run(call, { confirm }) {
    const command = ["winget", ...WINGET_ARGUMENTS].join(" ");
    const existing = findFfmpeg();
    if (existing) {
      return {
        text: `ffmpeg is installed: ${quote(existing)}`,
        data: { installed: true, ran: false, path: existing, command },
      };
    }
    if (!confirm) {
      return {
        text: `ffmpeg is not installed. If the person agrees, call again with confirm: true to run: ${command}`,
        data: { installed: false, ran: false, path: null, command },
      };
    }
    const path = await install(call);
    return { text: `Installed ${quote(path)}`, data: { installed: true, ran: true, path, command } };
  },
});
