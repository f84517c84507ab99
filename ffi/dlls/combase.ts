import { dll } from "../dll.ts";

export const combase = dll("combase.dll", {
  RoGetActivationFactory: [["ptr", "ptr", "ptr"], "i32", "nonblocking"],
  WindowsCreateString: [["wstr", "u32", "ptr"], "i32"],
  WindowsDeleteString: [["ptr"], "i32"],
  WindowsGetStringRawBuffer: [["ptr", "ptr"], "ptr"],
});
