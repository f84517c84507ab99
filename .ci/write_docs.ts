import { generatedSources } from "./client_types.ts";
import { generatedPages } from "./reference.ts";

const files = { ...await generatedPages(), ...await generatedSources() };
for (const [path, text] of Object.entries(files)) await Deno.writeTextFile(path, text);
