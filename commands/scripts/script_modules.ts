// Loads a script and the files that it imports. Deno's own loader takes neither UTF-16, nor stdin, nor any extension.
// Module hooks and the type stripper belong to the runtime, so a compiled exe has them too.
import { readFileSync, statSync } from "node:fs";
import { registerHooks, stripTypeScriptTypes } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { messageOf } from "../../platform/model/errors/refusal.ts";
import { decodeText } from "../../platform/model/text/decode.ts";

export interface Script {
  /** Its path as given, or `stdin`, which stands in the current folder. */
  name: string;
  source: string;
}

const LIBRARY_NAME = "cua-driver";
const LIBRARY_URL = "cua-driver:library";
const JAVASCRIPT = /\.m?js$/i;
/** An import of JavaScript or TypeScript by its path, and not from a package. */
const NEIGHBOUR = /^(\.{0,2}\/|file:).*\.m?[jt]s$/i;
const BY_PATH = /^(\.{0,2}\/|file:)/i;
/** A static import of a package or a URL. */
const REMOTE_IMPORT = /^\s*import\s(?:[\w$\s,{}*]+from\s*)?["']((?:npm|jsr|https?):[^"']+)["'](?!\s*with)/gm;
const INLINE_SOURCE_MAP = /(?<=\/\/# sourceMappingURL=data:application\/json;base64,)\S+\s*$/;
/** What the stripper calls every file, in its errors and source maps. */
const STRIPPER_URL = "file:///stripTypeScriptTypes.ts";

function renameSource(encodedMap: string, url: string): string {
  const map = JSON.parse(new TextDecoder().decode(Uint8Array.fromBase64(encodedMap)));
  return new TextEncoder().encode(JSON.stringify({ ...map, sources: [url] })).toBase64();
}

/** Removes the types. Stacks and syntax errors still give the file's own lines. */
function toJavaScript(source: string, url: string): string {
  try {
    // @ts-expect-error: Deno has this mode, which also takes enums, though its types for Node leave it out.
    const code = stripTypeScriptTypes(source, { mode: "transform", sourceMap: true });
    return code.replace(INLINE_SOURCE_MAP, (map) => renameSource(map, url));
  } catch (error) {
    throw new SyntaxError(messageOf(error).replace(/^SyntaxError: /, "").replace(STRIPPER_URL, url));
  }
}

/** The code of a module that exports an object's members. Only a global can hand them to it. */
function moduleExporting(members: object): string {
  Object.assign(globalThis, { [Symbol.for(LIBRARY_NAME)]: members });
  return `export const { ${Object.keys(members).join()} } = globalThis[Symbol.for("${LIBRARY_NAME}")];`;
}

export class ScriptModules {
  readonly #script: Script;
  readonly #mainUrl: string;
  /** The script and its neighbours. The hooks pass on everything else, such as the driver's own modules. */
  readonly #urls = new Set<string>();

  constructor(script: Script) {
    this.#script = script;
    this.#mainUrl = pathToFileURL(script.name).href;
    this.#urls.add(this.#mainUrl);
  }

  /** Runs the script, which can import `library` by its name. The hooks stay, since it may import more at any time. */
  async run(library: object): Promise<void> {
    // Deno fetches these only for a file that it can read itself.
    for (const [, specifier] of this.#script.source.matchAll(REMOTE_IMPORT)) await import(specifier!);
    registerHooks({
      resolve: (specifier, context, nextResolve) => {
        if (specifier === LIBRARY_NAME) return { url: LIBRARY_URL, shortCircuit: true };
        const isImportedByScript = this.#urls.has(context.parentURL ?? "") && context.conditions.includes("import");
        if (isImportedByScript && BY_PATH.test(specifier)) this.#requireFile(new URL(specifier, context.parentURL));
        const resolved = nextResolve(specifier, context);
        if (isImportedByScript && NEIGHBOUR.test(specifier)) this.#urls.add(resolved.url);
        return resolved;
      },
      load: (url, context, nextLoad) => {
        if (url === LIBRARY_URL) return { format: "module", source: moduleExporting(library), shortCircuit: true };
        if (!this.#urls.has(url)) return nextLoad(url, context);
        return { format: "module", source: this.#codeOf(url), shortCircuit: true };
      },
    });
    await import(this.#mainUrl);
  }

  /** The first place in a stack that lies in the script or a neighbour, as `path:line`. */
  placeIn(stack: string): string | undefined {
    for (const [, url = "", line] of stack.matchAll(/(file:\/\/.*?):(\d+):\d+/g)) {
      if (this.#urls.has(URL.parse(url)?.href ?? "")) return `${this.#nameOf(url)}:${line}`;
    }
  }

  /** Deno's own error advises flags that the driver does not have. */
  #requireFile(url: URL): void {
    if (statSync(url, { throwIfNoEntry: false })?.isFile()) return;
    throw new Error(
      `Cannot import ${this.#nameOf(url.href)}: there is no such file. Give its whole name, with the extension`,
    );
  }

  #codeOf(url: string): string {
    const source = url === this.#mainUrl ? this.#script.source : this.#read(url);
    return JAVASCRIPT.test(url) ? source : toJavaScript(source, url);
  }

  #read(url: string): string {
    try {
      return decodeText(readFileSync(new URL(url)));
    } catch (error) {
      throw new Error(`Cannot import ${this.#nameOf(url)}: ${messageOf(error)}`);
    }
  }

  /** A neighbour's path starts as the script's was given. */
  #nameOf(url: string): string {
    const folder = dirname(this.#script.name);
    return join(folder, relative(resolve(folder), fileURLToPath(url)));
  }
}
