import { dll } from "../dll.ts";

export const advapi32 = dll("advapi32.dll", {
  OpenProcessToken: [["ptr", "u32", "ptr"], "bool"],
  GetTokenInformation: [["ptr", "i32", "ptr", "u32", "ptr"], "bool"],
  ConvertSidToStringSidW: [["ptr", "ptr"], "bool"],
  OpenThreadToken: [["ptr", "u32", "bool", "ptr"], "bool"],
  ImpersonateNamedPipeClient: [["ptr"], "bool"],
  RevertToSelf: [[], "bool"],
  ConvertStringSecurityDescriptorToSecurityDescriptorW: [["wstr", "u32", "ptr", "ptr"], "bool"],
  GetSecurityInfo: [["ptr", "i32", "u32", "ptr", "ptr", "ptr", "ptr", "ptr"], "u32"],
  RegSetKeyValueW: [["ptr", "wstr", "wstr", "u32", "ptr", "u32"], "i32"],
  RegGetValueW: [["ptr", "wstr", "wstr", "u32", "ptr", "ptr", "ptr"], "i32"],
  CredWriteW: [["ptr", "u32"], "bool"],
  CredReadW: [["wstr", "u32", "u32", "ptr"], "bool"],
  CredDeleteW: [["wstr", "u32", "u32"], "bool"],
  CredEnumerateW: [["wstr", "u32", "ptr", "ptr"], "bool"],
  CredFree: [["ptr"], "void"],
});
