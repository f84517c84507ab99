// The agent skill as an MCP resource.
import type { Server } from "@modelcontextprotocol/sdk/server";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import SKILL from "../../docs/skill/SKILL.md" with { type: "text" };
import { quote } from "../../platform/model/text/text.ts";

const RESOURCE_NOT_FOUND = -32002;

const RESOURCE = {
  uri: "skill://cua-driver/SKILL.md",
  name: "cua-driver",
  description: "How to see and operate Windows apps with this driver",
  mimeType: "text/markdown",
};

/** Call it before the server is connected. */
export function offerResources(server: Server): void {
  const { uri, mimeType } = RESOURCE;
  server.registerCapabilities({ resources: {} });
  server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: [RESOURCE] }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }) => {
    if (params.uri === uri) return { contents: [{ uri, mimeType, text: SKILL }] };
    throw new McpError(RESOURCE_NOT_FOUND, `There is no resource ${quote(params.uri, 200)}. Read ${uri}`);
  });
}
