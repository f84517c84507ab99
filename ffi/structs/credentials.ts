import { ptr, struct, u32 } from "../struct.ts";

const FILETIME = struct("FILETIME", { dwLowDateTime: u32, dwHighDateTime: u32 });

export const CREDENTIALW = struct("CREDENTIALW", {
  Flags: u32,
  Type: u32,
  TargetName: ptr,
  Comment: ptr,
  LastWritten: FILETIME,
  CredentialBlobSize: u32,
  CredentialBlob: ptr,
  Persist: u32,
  AttributeCount: u32,
  Attributes: ptr,
  TargetAlias: ptr,
  UserName: ptr,
});
