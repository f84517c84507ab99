/** The person who runs a flow, as the command line presents them. */
export interface Person {
  tell(text: string): void;
  /** Called after each row. `line` says what became of it. */
  progress(report: { ran: number; total: number; line: string; isDone: boolean }): void;
  /** Asks for a yes or a no. The answer is undefined where nobody is there to give one. */
  ask(question: string): Promise<boolean | undefined>;
  /** From now on Ctrl+C aborts the two signals, and no longer ends the process. */
  watchForStop(): void;
  /** Asks for a stop once the row has ended. */
  stopSoon: AbortSignal;
  stopNow: AbortSignal;
}
