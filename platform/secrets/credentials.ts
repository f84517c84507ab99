// The user's generic credentials in Windows' Credential Manager. Their target names are compared without case.
import { ERROR_NO_SUCH_LOGON_SESSION, ERROR_NOT_FOUND } from "../../ffi/constants/errors.ts";
import { CRED_PERSIST_LOCAL_MACHINE, CRED_TYPE_GENERIC } from "../../ffi/constants/security.ts";
import { lastError } from "../../ffi/dll.ts";
import { advapi32 } from "../../ffi/dlls/advapi32.ts";
import { win32Error } from "../../ffi/errors.ts";
import { bytesAt, OutPointer, pointerIn, wide, wideAt } from "../../ffi/memory.ts";
import { Resource } from "../../ffi/resource.ts";
import { CREDENTIALW } from "../../ffi/structs/credentials.ts";
import { Refusal } from "../model/errors/refusal.ts";

/** CRED_MAX_CREDENTIAL_BLOB_SIZE, as it has been since Windows 7. */
export const LARGEST_BLOB = 5 * 512;

function failure(call: string, code: number): Error {
  if (code !== ERROR_NO_SUCH_LOGON_SESSION) return win32Error(call, code);
  return new Refusal("permission_denied", {
    message: "Cannot use the Credential Manager: this logon has none, as over SSH with a key",
    next: "Run the command on the desktop",
  });
}

/** Whether the call that was just made found its credential. Any other failure throws. */
function wasFound(call: string, succeeded: boolean): boolean {
  if (succeeded) return true;
  const code = lastError();
  if (code === ERROR_NOT_FOUND) return false;
  throw failure(call, code);
}

function credentialAt(address: number): ReturnType<typeof CREDENTIALW.at> {
  return CREDENTIALW.at(bytesAt(address, CREDENTIALW.byteLength));
}

/** Creates or replaces a credential. It stays on this machine, also with a roaming profile. */
export function writeCredential(target: string, blob: Uint8Array): void {
  const credential = CREDENTIALW.create({
    Type: CRED_TYPE_GENERIC,
    TargetName: wide(target),
    CredentialBlobSize: blob.length,
    CredentialBlob: blob,
    Persist: CRED_PERSIST_LOCAL_MACHINE,
    UserName: wide("cua-driver"),
  });
  if (!advapi32.CredWriteW(credential, 0)) throw failure("CredWriteW", lastError());
}

export function readCredential(target: string): Uint8Array | undefined {
  const found = new OutPointer();
  if (!wasFound("CredReadW", advapi32.CredReadW(target, CRED_TYPE_GENERIC, 0, found))) return undefined;
  using memory = new Resource(found.value, advapi32.CredFree);
  const { CredentialBlob, CredentialBlobSize } = credentialAt(memory.address);
  return bytesAt(CredentialBlob, CredentialBlobSize).slice();
}

/** Returns whether there was one. */
export function deleteCredential(target: string): boolean {
  return wasFound("CredDeleteW", advapi32.CredDeleteW(target, CRED_TYPE_GENERIC, 0));
}

export function targetsStartingWith(prefix: string): string[] {
  const count = new Uint32Array(1);
  const found = new OutPointer();
  if (!wasFound("CredEnumerateW", advapi32.CredEnumerateW(`${prefix}*`, 0, count, found))) return [];
  using list = new Resource(found.value, advapi32.CredFree);
  return Array.from({ length: count[0]! }, (_, i) => wideAt(credentialAt(pointerIn(list.address, i)).TargetName));
}
