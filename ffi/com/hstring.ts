// WinRT's strings. The empty one is a null handle, which every function takes.
import { combase } from "../dlls/combase.ts";
import { checkResult } from "../errors.ts";
import { OutPointer, wideAt } from "../memory.ts";
import { Resource } from "../resource.ts";

export function hstring(text: string): Resource {
  const out = new OutPointer();
  checkResult("WindowsCreateString", combase.WindowsCreateString(text, text.length, out));
  return new Resource(out.value, combase.WindowsDeleteString);
}

/** The text of an HSTRING that a call returned, which is then freed. */
export function takeHstring(handle: number): string {
  using string = new Resource(handle, combase.WindowsDeleteString);
  return wideAt(combase.WindowsGetStringRawBuffer(string, null));
}
