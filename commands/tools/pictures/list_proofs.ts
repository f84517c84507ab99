import * as z from "zod";
import { plural, quote, titleKey } from "../../../platform/model/text/text.ts";
import { listProofs } from "../../../platform/store/proofs.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";

export const tool = defineTool({
  name: "list_proofs",
  summary: "List the pictures that actions with proof saved, newest first.",
  example: { app: "notepad", limit: 5 },
  risk: "read",
  touches: "display",
  anywhere: true,
  input: z.object({
    app: z.string().default("").describe("Part of the process name or title"),
    kind: z.enum(["click", "drag", "scroll", "hover"]).optional().describe("Only proofs of this gesture"),
    limit: z.int().min(1).default(10).describe("The most proofs to give"),
    ...SESSION,
  }),
  output: z.object({
    proofs: z.array(
      z.object({ path: z.string(), kind: z.string(), app: z.string(), title: z.string(), ts: z.string() }),
    ),
  }),
  run(_, { app, kind, limit }) {
    const wantedText = titleKey(app);
    const matching = listProofs().filter((proof) => {
      if (kind !== undefined && proof.kind !== kind) return false;
      return [proof.app, proof.title].some((name) => titleKey(name).includes(wantedText));
    });
    const proofs = matching.slice(0, limit);
    const lines = proofs.map((proof) => `- ${proof.ts} ${proof.kind} in ${quote(proof.title, 60)}: ${proof.path}`);
    return { text: [plural(proofs.length, "proof"), ...lines].join("\n"), data: { proofs } };
  },
});
