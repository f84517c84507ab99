// What surrounds every action on a page: guarding the person's focus, and finding out what followed.
import { outcomeUnknown, Refusal, refusedAs } from "../model/errors/refusal.ts";
import { type Outcome, unverifiable } from "../model/input/outcome.ts";
import { ForegroundKeeper } from "../windows/foreground.ts";
import type { Binding } from "./binding.ts";
import { ProtocolError } from "./connection.ts";
import { type Frame, inFrame, mainFrame } from "./frames.ts";
import { type PageState, waitForLoad, watchBlocked } from "./navigation.ts";
import type { Dialog } from "./tab.ts";
import type { TabLease } from "./tab_lease.ts";

/** How long a load or a new tab, once the page has asked for it, gets to begin. */
const EFFECTS_MS = 1000;
/** Chromium may activate itself this long after it opens a tab or a dialog. */
const GRAB_WATCH_MS = 500;

/** What an input has set off. */
export interface Aftermath {
  dialog?: Dialog;
  /** The tab went to another page. */
  page?: PageState;
  newTabs: string[];
  closed: boolean;
  /** The page asked for a file, and its chooser was kept from opening. */
  askedForFile: boolean;
}

/** The refusal for a failure that came after input was sent. */
function refusalAfterInput(error: unknown, { tab }: TabLease): Refusal {
  if (!(error instanceof Refusal) || error instanceof ProtocolError) return outcomeUnknown(error);
  const wasInterrupted: boolean = refusedAs(error, "timeout", "cancelled", "authorization_suspended", "session_ended");
  if (wasInterrupted || tab.crashed || tab.closed) return outcomeUnknown(error);
  error.details.input_sent = true;
  return error;
}

/**
 * Runs work that may change the tab, while the person keeps the foreground. Once it has sent something, no failure of it
 * passes for one that sent nothing.
 */
export async function withFocusGuard<T>(
  lease: TabLease,
  { window }: Binding,
  work: () => Promise<T>,
): Promise<{ result: T; foreground?: "restored" | "lost" }> {
  const { tab, deadline } = lease;
  using keeper = ForegroundKeeper.against(window);
  const watchForeground = (ms: number) => deadline.within(ms).poll(() => keeper.check());
  let newTabWatch: Promise<unknown> | undefined;
  using _chooser = tab.holdChooser();
  // The work may go on for long after a tab has opened, as a download does, and the person must not wait for it.
  using _newTabs = tab.browser.connection.on("Target.targetCreated", ({ targetInfo }) => {
    if (targetInfo.openerId === tab.targetId) newTabWatch ??= watchForeground(GRAB_WATCH_MS).catch(() => {});
  });
  try {
    let result: T;
    try {
      result = await work();
    } finally {
      await newTabWatch;
      const openedDialog = lease.sent && tab.dialog;
      await watchForeground(openedDialog ? GRAB_WATCH_MS : 0);
    }
    return { result, foreground: keeper.verdict };
  } catch (error) {
    keeper.mayBeFollowed = lease.sent;
    throw lease.sent ? refusalAfterInput(error, lease) : error;
  }
}

/** Collects what a page does from now on: navigating, opening tabs, asking for a file. */
class PageEffects implements Disposable {
  readonly newTabs: string[] = [];
  askedForFile = false;
  #tabsRequested = 0;
  readonly #listeners = new DisposableStack();

  /** `before` holds the tab's counts from before the input. */
  constructor(private readonly lease: TabLease, private readonly before: { requested: number; documents: number }) {
    const { tab } = lease;
    const { connection } = tab.browser;
    const sessions = tab.sessionIds;
    this.#listeners.use(connection.on("Page.windowOpen", (_event, sessionId) => {
      if (sessions.includes(sessionId)) this.#tabsRequested++;
    }));
    this.#listeners.use(connection.on("Page.fileChooserOpened", (_event, sessionId) => {
      if (sessions.includes(sessionId)) this.askedForFile = true;
    }));
    this.#listeners.use(connection.on("Target.targetCreated", ({ targetInfo }) => {
      const isItsTab = targetInfo.type === "page" && targetInfo.openerId === tab.targetId;
      if (isItsTab) this.newTabs.push(tab.browser.tab(targetInfo.targetId).id);
    }));
  }

  get hasNewDocument(): boolean {
    return this.lease.tab.documents !== this.before.documents;
  }

  get isNavigating(): boolean {
    return this.lease.tab.requested !== this.before.requested || this.hasNewDocument;
  }

  /** Waits until the page has run what the input queued, and the load or the tabs that it asked for have begun. */
  async waitUntilBegun(main: Frame): Promise<void> {
    const { tab, deadline } = this.lease;
    let tasksHaveRun = false;
    const noteTasksRun = () => {
      tasksHaveRun = true;
    };
    // It fails if the page is going away, which ends its tasks as well.
    inFrame(this.lease, main, "settle").then(noteTasksRun, noteTasksRun);
    await deadline.within(EFFECTS_MS).poll(() => {
      if (tab.obstacle()) return true;
      if (this.isNavigating) return tab.loading || this.hasNewDocument || tasksHaveRun;
      return tasksHaveRun && this.newTabs.length >= this.#tabsRequested;
    });
  }

  [Symbol.dispose](): void {
    this.#listeners.dispose();
  }
}

/** An input that opens a dialog or closes its tab gets no answer, and that is no failure. */
async function sendInput(lease: TabLease, input: () => Promise<Outcome>): Promise<Outcome> {
  try {
    return await input();
  } catch (error) {
    const { tab } = lease;
    const onlyTabClosed = tab.closed && !tab.browser.connection.closed;
    const isItsEffect = lease.sent && (tab.dialog || onlyTabClosed);
    if (!isItsEffect || refusedAs(error, "browser_input_incomplete")) throw error;
    return unverifiable("devtools_input", "Sent the input");
  }
}

/** Performs an input, and waits for what it has set off. */
export async function performOnPage(lease: TabLease, input: () => Promise<Outcome>): Promise<Outcome & Aftermath> {
  const { tab } = lease;
  const before = { requested: tab.requested, documents: tab.documents };
  const requireUnblocked = watchBlocked(lease);
  const main = await mainFrame(lease);
  using effects = new PageEffects(lease, before);

  const outcome = await sendInput(lease, input);
  await effects.waitUntilBegun(main);
  let newPage: PageState | undefined;
  if (effects.isNavigating && !tab.closed) {
    const page = await waitForLoad(lease);
    if (effects.hasNewDocument || !page.loaded) newPage = page;
  }
  requireUnblocked();
  if (tab.crashed) throw tab.obstacle();
  const { newTabs, askedForFile } = effects;
  return { ...outcome, newTabs, closed: tab.closed, askedForFile, page: newPage, dialog: tab.dialog };
}
