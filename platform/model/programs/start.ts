/** One thing to start, and how. */
export interface Start {
  /** An exe, an AUMID, or whatever the shell can open: a document, a folder, a URL. */
  kind: "program" | "package" | "shell";
  target: string;
  /** Already quoted. */
  arguments: string;
  folder?: string;
  minimized?: boolean;
  /** The exe that the shell will open it with, where that is known. */
  openedBy?: string;
}

/** What the names and paths of a launch request turned out to mean. */
export interface LocatedTargets {
  /** The app, if the request named one. */
  main?: Start;
  /** The things to open, as absolute paths or URLs. */
  opening: string[];
  /** The exes that will show the result. */
  exes: string[];
}
