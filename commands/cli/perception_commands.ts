import type { Command } from "commander";
import type { Authority } from "../authority/authority.ts";

export function addPerceptionCommands(program: Command, authority: Authority): void {
  program.command("perception").description("Read the text in a picture file")
    .command("parse")
    .description("List a PNG's text as parse_visual_regions does. No click can be aimed by it")
    .requiredOption("--image <png>", "The picture")
    .requiredOption("--capture <json>", "A file that says what it shows, as `source`")
    .option("--json", "Print JSON")
    .action(async (options) => {
      const { parseImageFile } = await import("./parse_image_file.ts");
      await parseImageFile(options, authority);
    });
}
