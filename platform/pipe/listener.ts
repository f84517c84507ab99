// The server's side of a named pipe.
import { ERROR_PIPE_CONNECTED } from "../../ffi/constants/errors.ts";
import { SDDL_REVISION_1 } from "../../ffi/constants/security.ts";
import { advapi32 } from "../../ffi/dlls/advapi32.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { checked } from "../../ffi/errors.ts";
import { OutPointer } from "../../ffi/memory.ts";
import { own, Resource } from "../../ffi/resource.ts";
import { SECURITY_ATTRIBUTES } from "../../ffi/structs/io.ts";
import { impersonatedUser, ownUser } from "../process/tokens.ts";
import { attachToPort, overlappedCall } from "./completion_port.ts";
import { Connection, PIPE_BUFFER_BYTES } from "./connection.ts";
import * as p from "../../ffi/constants/pipes.ts";

/** How many instances wait for a client, so that a burst of clients finds the pipe busy less often. */
const BACKLOG = 4;

/**
 * A security descriptor that admits only this user. Naming the owner keeps an elevated daemon's pipe from belonging
 * to Administrators, and the medium label lets a normal client reach it while keeping sandboxed processes out.
 */
function securityDescriptor(): Resource {
  const out = new OutPointer();
  const sddl = `O:${ownUser()}D:P(A;;GA;;;${ownUser()})S:(ML;;NW;;;ME)`;
  checked(
    "ConvertStringSecurityDescriptorToSecurityDescriptorW",
    advapi32.ConvertStringSecurityDescriptorToSecurityDescriptorW(sddl, SDDL_REVISION_1, out, null),
  );
  return new Resource(out.value, kernel32.LocalFree);
}

/**
 * Resolves the functions that are called while impersonating. Resolving one opens its DLL, and a thread that may only
 * identify its client can open no file. The others that `impersonatedUser` calls were resolved when `listen` asked for
 * our own user.
 */
function resolveImpersonationFunctions(): unknown[] {
  return [advapi32.RevertToSelf, advapi32.OpenThreadToken, kernel32.GetCurrentThread];
}

/** Whether the client is this user. Windows can say so only once something has been read from the pipe. */
export function isOwnUser(client: Connection): boolean {
  resolveImpersonationFunctions();
  if (!advapi32.ImpersonateNamedPipeClient(client.handle)) return false;
  try {
    return impersonatedUser() === ownUser();
  } finally {
    // Going on as the client would be worse than ending.
    if (!advapi32.RevertToSelf()) Deno.exit(1);
  }
}

export function clientPidOf(client: Connection): number | undefined {
  const pid = new Uint32Array(1);
  return kernel32.GetNamedPipeClientProcessId(client.handle, pid) ? pid[0] : undefined;
}

/** Creates one instance of a pipe, which serves one client. */
function createInstance(name: string, descriptor: Resource, extraFlags = 0): Resource {
  const attributes = SECURITY_ATTRIBUTES.create({
    nLength: SECURITY_ATTRIBUTES.byteLength,
    lpSecurityDescriptor: descriptor,
  });
  const handle = kernel32.CreateNamedPipeW(
    name,
    p.PIPE_ACCESS_DUPLEX | p.FILE_FLAG_OVERLAPPED | extraFlags,
    p.PIPE_TYPE_BYTE | p.PIPE_REJECT_REMOTE_CLIENTS,
    p.PIPE_UNLIMITED_INSTANCES,
    PIPE_BUFFER_BYTES,
    PIPE_BUFFER_BYTES,
    0,
    attributes,
  );
  const instance = checked("CreateNamedPipeW", own(handle, kernel32.CloseHandle));
  attachToPort(instance);
  return instance;
}

/** Serves a named pipe for the life of the process. Throws at once if the name is taken, and rejects if serving fails. */
export function listen(name: string, onClient: (client: Connection) => void): Promise<never> {
  const descriptor = securityDescriptor();

  async function acceptClients(firstInstance: Resource): Promise<never> {
    let instance = firstInstance;
    while (true) {
      const client = new Connection(instance);
      const completion = await overlappedCall((overlapped) => kernel32.ConnectNamedPipe(client.handle, overlapped));
      // The next instance comes first, so that the name is never free for another process to take.
      instance = createInstance(name, descriptor);
      const isConnected = "bytes" in completion || completion.error === ERROR_PIPE_CONNECTED;
      if (isConnected) onClient(client);
      else client[Symbol.dispose]();
    }
  }

  const instances = [createInstance(name, descriptor, p.FILE_FLAG_FIRST_PIPE_INSTANCE)];
  while (instances.length < BACKLOG) instances.push(createInstance(name, descriptor));
  return Promise.race(instances.map(acceptClients));
}

/** Opens a pipe for a single client. `connected` is false if the pipe is closed before one has come. */
export function listenOnce(name: string): { client: Connection; connected: Promise<boolean> } {
  using descriptor = securityDescriptor();
  const client = new Connection(createInstance(name, descriptor, p.FILE_FLAG_FIRST_PIPE_INSTANCE));
  const connecting = overlappedCall((overlapped) => kernel32.ConnectNamedPipe(client.handle, overlapped));
  return { client, connected: connecting.then((done) => "bytes" in done || done.error === ERROR_PIPE_CONNECTED) };
}
