import { differsByDocument, documentKey } from "../../platform/model/text/titles.ts";

export interface Titled {
  id: number;
  title: string;
  app: { name: string };
  /** A dialog's. Some toolkits give the main window a hidden one. */
  owner?: { shown: boolean };
}

/** Finds the window that stands in for a title which no window has, because its app shows another document now. */
export class StandIns {
  /** By a window's id: the title that it was last wanted by, and the one that it had then. */
  readonly #found = new Map<number, { wanted: string; had: string }>();
  /** The ids of the windows that were open beside the first one of their app that the job worked in. */
  readonly #bystanders = new Set<number>();

  /** `ofApp` has all the open windows of that window's app. */
  note(wanted: string, { id, title }: Titled, ofApp: readonly Titled[]): void {
    const isFirst = !ofApp.some((one) => this.#found.has(one.id) || this.#bystanders.has(one.id));
    if (isFirst) ofApp.forEach((one) => this.#bystanders.add(one.id));
    this.#bystanders.delete(id);
    this.#found.set(id, { wanted: documentKey(wanted), had: documentKey(title) });
  }

  /** The candidates that have stood in for this title before, and so need no wait for a better one. */
  known<T extends Titled>(wanted: string, open: readonly T[]): T[] {
    return this.candidates(wanted, open).filter(({ id }) => this.#found.get(id)?.wanted === documentKey(wanted));
  }

  /** Those with the same document, saved or not, or else all main windows with another. */
  candidates<T extends Titled>(wanted: string, open: readonly T[]): T[] {
    const main = open.filter(({ owner }) => !owner?.shown);
    const same = main.filter(({ title }) => title !== "" && documentKey(title) === documentKey(wanted));
    if (same.length > 0) return same;
    return main.filter((one) => differsByDocument(wanted, one.title, one.app.name) && !this.#isAnother(wanted, one));
  }

  /** A job does not move on to a bystander. Nor does its next title mean a window that has kept its own. */
  #isAnother(wanted: string, { id, title }: Titled): boolean {
    if (this.#bystanders.has(id)) return true;
    const found = this.#found.get(id);
    return found !== undefined && found.wanted !== documentKey(wanted) && found.had === documentKey(title);
  }
}
