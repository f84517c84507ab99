import { join } from "node:path";
import * as z from "zod";
import { requireGranted } from "../../../platform/permissions/permissions.ts";
import {
  describeFiles,
  EXTENSION_NAMES,
  extensionState,
  inMegabytes,
} from "../../../platform/recognition/extension/state.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";

const FILE = z.object({ name: z.string(), url: z.string(), bytes: z.int(), sha256: z.string(), license: z.string() });

export const tool = defineTool({
  name: "install_extension",
  summary: "Download the ocr extension, which recognises text.",
  details: "Without confirm it only says what it would download.",
  example: { name: "ocr" },
  risk: "input",
  touches: "nothing",
  anywhere: true,
  unrecorded: true,
  timeoutMs: 600_000,
  input: z.object({
    name: z.enum(EXTENSION_NAMES).describe("The extension; perception is another name of ocr"),
    confirm: z.boolean().default(false).describe("Only if the person agrees"),
    ...SESSION,
  }),
  output: z.object({
    name: z.string(),
    installed: z.boolean(),
    ran: z.boolean(),
    path: z.string(),
    bytes: z.int(),
    files: z.array(FILE),
  }),
  async run({ deadline, permissions }, { confirm }) {
    const state = extensionState();
    const { name, installed, path, bytes } = state;
    const data = { name, installed, ran: false, path, bytes, files: state.files.map((file) => FILE.parse(file)) };
    if (installed) return { text: "The ocr extension is installed.", data };
    if (!confirm) {
      const offer = `Nothing was downloaded. If the person agrees, call again with confirm: true to get ${
        inMegabytes(bytes)
      }:`;
      return { text: [offer, ...describeFiles(state)].join("\n"), data };
    }
    const isGranted = state.files.every((file) => permissions.file(join(path, file.name), "write"));
    requireGranted(isGranted, `write the extension to ${path}`);
    const { installExtension } = await import("../../../platform/recognition/extension/installer.ts");
    const ran = await installExtension({ deadline });
    return { text: "Installed the ocr extension.", data: { ...data, installed: true, ran } };
  },
});
