// What WinRT objects have in common: more interfaces, closing, collections and asynchronous results.
import { cast, type ComInterface, type MethodTable, type Ref } from "./interface.ts";
import { E_NOINTERFACE } from "../constants/errors.ts";
import { NativeError } from "../errors.ts";
import type { Resource } from "../resource.ts";
import {
  AsyncStatus_Error,
  AsyncStatus_Started,
  IAsyncInfo,
  type IAsyncOperation,
  IClosable,
  type IVectorView,
} from "./winrt_foundation.ts";

const POLL_INTERVAL_MS = 5;

/** QueryInterface, for an interface that the object is documented to have. */
export async function requireInterface<T extends MethodTable>(
  object: Resource,
  type: ComInterface<T>,
): Promise<Ref<ComInterface<T>>> {
  const found = await cast(object, type);
  if (!found) throw new NativeError(`Asking for ${type.declaration.name}`, E_NOINTERFACE);
  return found as Ref<ComInterface<T>>;
}

/** Closes the object when it is disposed of. A release alone leaves it open while Windows holds a reference. */
export async function closing(object: Resource): Promise<Disposable> {
  const closable = await requireInterface(object, IClosable);
  return {
    [Symbol.dispose](): void {
      using _reference = closable;
      closable.Close();
    },
  };
}

/** What `read` gives for each item of a collection. An item is released once it has been read. */
export function mapItems<T extends MethodTable, Result>(
  items: Ref<typeof IVectorView>,
  type: ComInterface<T>,
  read: (item: Ref<ComInterface<T>>) => Result,
): Result[] {
  return Array.from({ length: items.get_Size() }, (_, index) => {
    using item = type.adopt(items.GetAt(index));
    return read(item as Ref<ComInterface<T>>);
  });
}

/** The result of an operation. It waits without a limit, so it is for a process that can be killed. */
export async function resultOf<T extends MethodTable>(
  operation: Ref<typeof IAsyncOperation>,
  type: ComInterface<T>,
): Promise<Ref<ComInterface<T>>> {
  using info = await requireInterface(operation, IAsyncInfo);
  while (info.get_Status() === AsyncStatus_Started) {
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  }
  if (info.get_Status() === AsyncStatus_Error) {
    throw new NativeError(`Waiting for ${type.declaration.name}`, info.get_ErrorCode());
  }
  const result = type.adopt(operation.GetResults());
  info.Close();
  return result as Ref<ComInterface<T>>;
}
