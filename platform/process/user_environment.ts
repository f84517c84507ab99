import { TOKEN_DUPLICATE, TOKEN_QUERY } from "../../ffi/constants/security.ts";
import { advapi32 } from "../../ffi/dlls/advapi32.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { userenv } from "../../ffi/dlls/userenv.ts";
import { checked } from "../../ffi/errors.ts";
import { OutPointer, wideAt } from "../../ffi/memory.ts";
import { Resource } from "../../ffi/resource.ts";
import { openProcess } from "./processes.ts";

/** The `name=value` strings of an environment block. An empty one ends it. */
function stringsAt(block: number): string[] {
  const strings: string[] = [];
  let address = block;
  for (let text = wideAt(address); text !== ""; text = wideAt(address)) {
    strings.push(text);
    address += (text.length + 1) * Uint16Array.BYTES_PER_ELEMENT;
  }
  return strings;
}

/** The variables that Windows gives the user of a process at logon, as they are set now. None comes from our parent process. */
export function userEnvironment(pid: number = Deno.pid): [name: string, value: string][] {
  using process = openProcess(pid);
  const out = new OutPointer();
  checked("OpenProcessToken", advapi32.OpenProcessToken(process, TOKEN_QUERY | TOKEN_DUPLICATE, out));
  using token = new Resource(out.value, kernel32.CloseHandle);
  checked("CreateEnvironmentBlock", userenv.CreateEnvironmentBlock(out, token, false));
  using block = new Resource(out.value, userenv.DestroyEnvironmentBlock);
  return stringsAt(block.address).filter((text) => text.indexOf("=") > 0).map((text) => {
    const separator = text.indexOf("=");
    return [text.slice(0, separator), text.slice(separator + 1)];
  });
}
