import type { Protocol } from "devtools-protocol";
import { Refusal } from "../model/errors/refusal.ts";
import { quote } from "../model/text/text.ts";
import { Semaphore } from "../model/time/semaphore.ts";
import { type Browser, DOCUMENT_REQUESTS } from "./browser.ts";
import { browserClosed, type EventName, type Listener } from "./connection.ts";
import type { World } from "./frames.ts";
import { isWithinOrigins } from "./origins.ts";
import type { Snapshot } from "./snapshots.ts";

export interface Dialog {
  dialog_id: string;
  kind: string;
  message: string;
  default_prompt?: string;
}

/** For this long after an input, Chromium lets a page open a file chooser. */
const ACTIVATION_MS = 5000;

let lastDialogId = 0;

export function dialogInWords({ kind, message }: Dialog): string {
  return `the ${kind} dialog ${quote(message, 300)}`;
}

/** A page of a browser, and what its events have told of it. */
export class Tab implements Disposable {
  readonly id: string = `tab-${crypto.randomUUID()}`;
  /** Held by the one call that has a lease on the tab. */
  readonly semaphore: Semaphore = new Semaphore(1);
  /** The sessions of its frames that run in other processes. */
  readonly frameSessions = new Set<string>();
  /** Our isolated world in each frame, by frame id. */
  readonly worlds = new Map<string, World>();
  /** Called when an obstacle may have come up. */
  readonly watchers = new Set<() => void>();
  sessionId?: string;
  /** Settles once the page has answered, and its frames are known. */
  ready: Promise<unknown> = Promise.resolve();
  dialog?: Dialog;
  /** The dialog comes from an origin that is not granted, and its words have been dropped. */
  dialogIsForeign = false;
  crashed = false;
  loading = false;
  /** How many loads the page has asked for. */
  requested = 0;
  /** How many documents it has shown. */
  documents = 0;
  snapshot?: Snapshot;
  /** CSS pixels to one pixel of its last picture, if that was shrunk. The caller's points are then in the picture's. */
  pictureScale?: number;
  #attached?: Promise<string>;
  #chooserTimer?: ReturnType<typeof setTimeout>;
  /** For each frame's session, the one that it was attached through. */
  readonly #parents = new Map<string, string>();
  readonly #listening = new DisposableStack();

  /** `targetId` is also the id of its main frame. */
  constructor(readonly browser: Browser, readonly targetId: string) {}

  /** Starts the tab's DevTools session, once, and returns its id. */
  attach(): Promise<string> {
    this.#attached ??= this.#startSession();
    return this.#attached;
  }

  /** Its own session, then those of its frames. */
  get sessionIds(): (string | undefined)[] {
    return [this.sessionId, ...this.frameSessions];
  }

  get closed(): boolean {
    return this.#listening.disposed || this.browser.connection.closed;
  }

  /** Why the page would not answer now. */
  obstacle(): Refusal | undefined {
    if (this.browser.connection.closed) return browserClosed();
    if (this.closed) return tabNotFound("The tab has closed");
    if (this.crashed) {
      return new Refusal("browser_route_unavailable", {
        message: "The tab has crashed",
        next: "Load it again with browser_navigate",
      });
    }
    if (!this.dialog) return undefined;
    return new Refusal("browser_action_unavailable", {
      message: `The page waits on ${dialogInWords(this.dialog)}`,
      next: "Answer it with browser_dialog",
      details: { dialog: this.dialog },
    });
  }

  /** Keeps the file chooser, a native dialog that takes the focus, from opening because of an action. */
  holdChooser(): Disposable {
    clearTimeout(this.#chooserTimer);
    this.#interceptChooser(true);
    return {
      [Symbol.dispose]: () => {
        this.#chooserTimer = setTimeout(() => this.#interceptChooser(false), ACTIVATION_MS);
        Deno.unrefTimer(this.#chooserTimer);
      },
    };
  }

  [Symbol.dispose](): void {
    this.#listening.dispose();
    this.#notifyWatchers();
  }

  #interceptChooser(enabled: boolean): void {
    for (const sessionId of this.sessionIds) {
      this.browser.connection.post("Page.setInterceptFileChooserDialog", { enabled }, sessionId);
    }
  }

  #notifyWatchers(): void {
    for (const watcher of this.watchers) watcher();
  }

  async #startSession(): Promise<string> {
    const { connection } = this.browser;
    const { sessionId } = await connection.send("Target.attachToTarget", { targetId: this.targetId, flatten: true });
    if (this.closed) throw this.obstacle();
    this.sessionId = sessionId;
    this.#trackFrameSessions();
    this.#trackObstacles();
    this.#trackNavigation();
    this.ready = this.#enableEvents(sessionId);
    return sessionId;
  }

  #enableEvents(sessionId: string): Promise<unknown> {
    const { connection, origins, access } = this.browser;
    if (origins && access !== "driver_owned") connection.post("Fetch.enable", DOCUMENT_REQUESTS, sessionId);
    connection.post("Inspector.enable", undefined, sessionId);
    const frames = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter: [{ type: "iframe" }] };
    return Promise.allSettled([
      connection.send("Page.enable", {}, sessionId),
      connection.send("Target.setAutoAttach", frames, sessionId),
    ]);
  }

  /** Listens for an event of this tab or its frames. The watchers are notified after each. */
  #on<E extends EventName>(name: E, listener: Listener<E>): void {
    const subscription = this.browser.connection.on(name, (event, sessionId = "") => {
      if (sessionId !== this.sessionId && !this.frameSessions.has(sessionId)) return;
      listener(event, sessionId);
      this.#notifyWatchers();
    });
    this.#listening.use(subscription);
  }

  #trackFrameSessions(): void {
    this.#on("Target.attachedToTarget", ({ sessionId, targetInfo }, parentSessionId) => {
      // An older Chromium ignores the filter, and attaches workers too.
      if (targetInfo.type !== "iframe") return;
      this.frameSessions.add(sessionId);
      this.#parents.set(sessionId, parentSessionId!);
      this.#enableEvents(sessionId);
    });
    this.#on("Target.detachedFromTarget", ({ sessionId }) => this.#forgetFrameSession(sessionId));
  }

  /** The frames inside a frame go with it, whether or not the browser says so. */
  #forgetFrameSession(sessionId: string): void {
    this.frameSessions.delete(sessionId);
    this.#parents.delete(sessionId);
    this.browser.connection.abandon(sessionId);
    for (const [child, parent] of this.#parents) {
      if (parent === sessionId) this.#forgetFrameSession(child);
    }
  }

  #trackObstacles(): void {
    this.#on("Inspector.targetCrashed", (_event, sessionId) => {
      if (sessionId !== this.sessionId) return;
      this.crashed = true;
      this.dialog = undefined;
    });
    this.#on("Page.javascriptDialogOpening", (event) => this.#noteDialog(event));
    this.#on("Page.javascriptDialogClosed", () => {
      this.dialog = undefined;
    });
  }

  #noteDialog({ type, url, message, defaultPrompt }: Protocol.Page.JavascriptDialogOpeningEvent): void {
    lastDialogId++;
    this.dialog = { dialog_id: `dialog-${lastDialogId}`, kind: type, message: "" };
    this.dialogIsForeign = !isWithinOrigins(url, this.browser.origins);
    if (this.dialogIsForeign) return;
    this.dialog.message = message;
    this.dialog.default_prompt = defaultPrompt || undefined;
  }

  #trackNavigation(): void {
    this.#on("Page.frameRequestedNavigation", ({ frameId, disposition }) => {
      if (frameId === this.targetId && disposition === "currentTab") this.requested++;
    });
    this.#on("Page.frameStartedLoading", ({ frameId }) => {
      if (frameId === this.targetId) this.loading = true;
    });
    this.#on("Page.frameStoppedLoading", ({ frameId }) => {
      if (frameId === this.targetId) this.loading = false;
    });
    this.#on("Page.frameDetached", ({ frameId }) => this.worlds.delete(frameId));
    this.#on("Page.frameNavigated", ({ frame }) => {
      this.worlds.delete(frame.id);
      if (frame.id !== this.targetId) return;
      this.worlds.clear();
      this.snapshot = undefined;
      this.crashed = false;
      this.documents++;
    });
  }
}

export function tabNotFound(message: string): Refusal {
  return new Refusal("browser_tab_not_found", {
    message,
    next: "List the tabs by binding the window with get_browser_state",
  });
}
