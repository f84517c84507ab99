import { createInstance, type Ref } from "../../../ffi/com/interface.ts";
import { variantOf } from "../../../ffi/com/variant.ts";
import {
  TreeScope_Element,
  TreeScope_Subtree,
  UIA_NamePropertyId,
  UIA_ValuePatternId,
} from "../../../ffi/constants/uia.ts";
import { failedAs } from "../../../ffi/errors.ts";
import { Deadline } from "../../model/time/deadline.ts";
import { CACHED_PROPERTIES, CLASSIC_OUTLINE_PROPERTIES, OUTLINE_PROPERTIES } from "./state.ts";
import * as com from "../../../ffi/com/uia.ts";

export type UiaElement = Ref<typeof com.IUIAutomationElement>;
export type CacheRequest = Ref<typeof com.IUIAutomationCacheRequest>;
type Condition = Ref<typeof com.IUIAutomationCondition>;

/** A healthy app has been seen to need 2.4 s for its first answer, so the default of 2 s gives false failures. */
const SHORTEST_TIMEOUT_MS = 10_000;

/** The result of a call that an older or partial UI Automation may not have. */
function ifImplemented<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (failedAs(error, "not_implemented", "invalid")) return undefined;
    throw error;
  }
}

/** UI Automation, and the requests that every read reuses. It lives as long as the process. */
class Client {
  /** The newer interface, which has the timeouts. Undefined on a system without it. */
  readonly #tunable = ifImplemented(() => createInstance(com.CLSID_CUIAutomation8, com.IUIAutomation2));
  readonly automation: Ref<typeof com.IUIAutomation> = this.#tunable ??
    createInstance(com.CLSID_CUIAutomation, com.IUIAutomation);
  readonly controlView: Condition = ifImplemented(() => this.automation.get_ControlViewCondition()) ??
    this.automation.CreateTrueCondition()!;
  /** Fetches every property of a row, for one element or for all below it too. */
  readonly oneElement: CacheRequest = this.createRequest(TreeScope_Element);
  readonly wholeTree: CacheRequest = this.createRequest(TreeScope_Subtree);
  /** As `oneElement`, and the Value pattern too, which saves setting a text a round trip. */
  readonly withValuePattern: CacheRequest = this.createRequest(TreeScope_Element);
  /** Fetches only the names of an element and all below it. */
  readonly namesOnly: CacheRequest = this.createRequest(TreeScope_Subtree, [UIA_NamePropertyId]);
  /** Fetches what identifies an element and all below it. */
  readonly outline: CacheRequest = this.createRequest(TreeScope_Subtree, OUTLINE_PROPERTIES);
  readonly classicOutline: CacheRequest = this.createRequest(TreeScope_Subtree, CLASSIC_OUTLINE_PROPERTIES);
  #timeoutMs = 0;

  constructor() {
    // Left on, UI Automation focuses an element before acting on it, and so activates its window.
    ifImplemented(() => this.#tunable?.put_AutoSetFocus(false));
    ifImplemented(() => this.withValuePattern.AddPattern(UIA_ValuePatternId));
    this.allowFor(new Deadline(0));
  }

  /**
   * Lets a call run as long as the longest deadline so far. When that expires, we get the thread back. Both timeouts are
   * set, because Microsoft does not say which of them limits a request for an element together with its subtree.
   */
  allowFor(deadline: Deadline): void {
    const needed = Math.max(SHORTEST_TIMEOUT_MS, Math.ceil(deadline.remaining));
    if (needed <= this.#timeoutMs) return;
    this.#timeoutMs = needed;
    ifImplemented(() => this.#tunable?.put_ConnectionTimeout(needed));
    ifImplemented(() => this.#tunable?.put_TransactionTimeout(needed));
  }

  /** A window's element with what `request` asks for, in one round trip where the system can do that. */
  async fetchWindow(handle: number, request: CacheRequest): Promise<UiaElement | null> {
    try {
      return await this.automation.ElementFromHandleBuildCache(handle, request);
    } catch (error) {
      if (!failedAs(error, "not_implemented")) throw error;
    }
    using bare = await this.automation.ElementFromHandle(handle);
    if (!bare) return null;
    return await bare.BuildUpdatedCache(request);
  }

  /** Matches the elements whose property has this value. The caller releases it. */
  condition(property: number, value: string | number | number[]): Condition {
    using variant = variantOf(value);
    return this.automation.CreatePropertyCondition(property, variant)!;
  }

  /** The caller releases it. */
  createRequest(
    scope: number,
    properties: readonly number[] = CACHED_PROPERTIES,
    view = this.controlView,
  ): CacheRequest {
    const request = this.automation.CreateCacheRequest()!;
    for (const property of properties) ifImplemented(() => request.AddProperty(property));
    ifImplemented(() => request.put_TreeScope(scope));
    ifImplemented(() => request.put_TreeFilter(view));
    return request;
  }
}

let client: Client | undefined;

export function uia(): Client {
  client ??= new Client();
  return client;
}

/** Takes the elements out of an array, which it releases. */
export function elementsOf(
  array: Ref<typeof com.IUIAutomationElementArray> | null,
  owner: DisposableStack,
): UiaElement[] {
  using released = array;
  if (!released) return [];
  const elements: UiaElement[] = [];
  const length = released.get_Length();
  for (let index = 0; index < length; index++) {
    const element = owner.use(released.GetElement(index));
    if (element) elements.push(element);
  }
  return elements;
}
