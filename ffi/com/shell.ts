// The shell wants a single-threaded apartment, so these calls are all synchronous. The helper process makes all but IStream's.
import { guid } from "../guid.ts";
import { comInterface } from "./interface.ts";

export const CLSID_ShellLink = guid("00021401-0000-0000-c000-000000000046");
export const CLSID_ApplicationActivationManager = guid("45ba127d-10a8-46ea-8ab7-56ea9078943c");
export const BHID_EnumItems = guid("94f60519-2850-4924-aa5a-d15e84868039");
export const FOLDERID_AppsFolder = guid("1e87508d-89c2-42f0-8a7e-645a0f50ca58");
export const FOLDERID_ProgramFiles = guid("905e63b6-c1bf-494e-b29c-65b732d3d21a");
export const FOLDERID_ProgramFilesX86 = guid("7c5a40ef-a0fb-4bfc-874a-c0f2e0b9fa8e");
export const FOLDERID_Programs = guid("a77f5d77-2e2b-44c3-a6a2-aba601054a51");
export const FOLDERID_CommonPrograms = guid("0139d44e-6afe-49f2-8690-3dafcae6ffb8");

export const IShellItem = comInterface("IShellItem", "43826d1e-e718-42ee-bc55-a1e261c37bfe", {
  BindToHandler: { slot: 3, in: ["ptr", "ptr", "ptr"], out: "ptr" },
  GetDisplayName: { slot: 5, in: ["i32"], out: "wstr" },
});

export const IEnumShellItems = comInterface("IEnumShellItems", "70629033-e363-4a28-a567-0db78006e6d7", {
  Next: { slot: 3, in: ["u32", "ptr"], out: "i32" },
});

export const IShellLinkW = comInterface("IShellLinkW", "000214f9-0000-0000-c000-000000000046", {
  QueryInterface: { slot: 0, in: ["ptr"], out: "ptr" },
  GetPath: { slot: 3, in: ["ptr", "i32", "ptr", "u32"] },
  GetWorkingDirectory: { slot: 8, in: ["ptr", "i32"] },
  GetArguments: { slot: 10, in: ["ptr", "i32"] },
});

export const IPersistFile = comInterface("IPersistFile", "0000010b-0000-0000-c000-000000000046", {
  Load: { slot: 5, in: ["wstr", "u32"] },
});

export const IApplicationActivationManager = comInterface(
  "IApplicationActivationManager",
  "2e941141-7f97-4756-ba1d-9decde894a3d",
  {
    ActivateApplication: { slot: 3, in: ["wstr", "wstr", "i32"], out: "i32" },
  },
);

export const IStream = comInterface("IStream", "0000000c-0000-0000-c000-000000000046", {
  Read: { slot: 3, in: ["ptr", "u32"], out: "i32" },
  Seek: { slot: 5, in: ["ptr", "u32"], out: "ptr" }, // from a 64-bit offset, to the new position
});
