// The commands that tell what the driver offers.
import type { Command } from "commander";
import type { Authority } from "../authority/authority.ts";
import { CATALOG, loadTool } from "../tools/catalog.ts";
import { describeCommandLine } from "./manifest.ts";
import { asciiJson, print } from "./output.ts";
import { exampleCommand } from "./tool_example.ts";

async function listTools(authority: Authority): Promise<void> {
  const { offeredTools } = await import("../runtime/gate.ts");
  const tools = await offeredTools(authority, CATALOG);
  const lines = tools.map((tool) => `${tool.name}: ${tool.summary}`);
  print(lines.sort().join("\n"));
}

async function describeTool(authority: Authority, name: string): Promise<void> {
  const { isOffered, offeredListing } = await import("../runtime/gate.ts");
  const tool = await loadTool(name);
  if (!isOffered(authority, tool)) throw new Error(`${name} is not granted to the driver`);
  const { description, inputSchema } = offeredListing(authority, tool);
  const sections = [
    `name: ${name}`,
    `description:\n${description}`,
    `example:\n${exampleCommand(tool)}`,
    `input_schema:\n${asciiJson(inputSchema)}`,
  ];
  print(sections.join("\n\n"));
}

function printManifest(program: Command, { pretty }: { pretty?: boolean }): void {
  const indent = pretty ? 2 : 0;
  print(asciiJson(describeCommandLine(program), indent));
}

export function addDiscoveryCommands(program: Command, authority: Authority): void {
  program.command("list-tools")
    .description("List the tools")
    .action(() => listTools(authority));
  program.command("describe")
    .description("Show a tool's description, example and input schema")
    .argument("<tool>")
    .action((name: string) => describeTool(authority, name));
  program.command("manifest")
    .description("Describe the command line as JSON")
    .option("--pretty", "Indent it")
    .action((options) => printManifest(program, options));
  program.command("telemetry")
    .description("There is no telemetry")
    .argument("[subcommand...]")
    .allowUnknownOption()
    .action(() => print("cua-driver has no telemetry. It collects and sends nothing."));
}
