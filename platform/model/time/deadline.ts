import { Refusal } from "../errors/refusal.ts";

/** The pauses between the first few polls. After these, every pause is the longest. */
const FIRST_POLL_PAUSES_MS = [2, 5, 10, 20, 40];
const LONGEST_POLL_PAUSE_MS = 60;

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Whether `work` settles within `ms`. It goes on regardless, and its failure is left to whoever awaits it. */
export function settlesWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(false), ms);
    function onSettled(): void {
      clearTimeout(timer);
      resolve(true);
    }
    work.then(onSettled, onSettled);
  });
}

/** The time that a call has left, and its cancellation. */
export class Deadline {
  #end: number;
  /** The deadline that this one is a part of. */
  #whole?: Deadline;

  /** `parent` is the deadline of a batch, which gains all the time that one of its steps is given. */
  constructor(ms: number, readonly signal?: AbortSignal, private readonly parent?: Deadline) {
    this.#end = performance.now();
    this.extend(ms);
  }

  /** The milliseconds left, which are none once the call is cancelled. */
  get remaining(): number {
    if (this.signal?.aborted) return 0;
    return Math.max(0, this.#end - performance.now());
  }

  /** Adds time for work whose length the caller chose, such as typing or waiting. */
  extend(ms: number): void {
    this.#end += ms;
    this.parent?.extend(ms);
  }

  /** A deadline for one part of the work: `ms` from now, or this one if that is sooner. */
  within(ms: number): Deadline {
    const part = new Deadline(Math.min(ms, this.remaining), this.signal);
    part.#whole = this;
    return part;
  }

  /** Runs work that has `ms` of its own. Its time counts neither for this deadline nor for any that this is a part of. */
  async apart<T>(ms: number, work: (own: Deadline) => Promise<T>): Promise<T> {
    const start = performance.now();
    this.#postpone(ms);
    try {
      return await work(new Deadline(ms, this.signal));
    } finally {
      this.#postpone(performance.now() - start - ms);
    }
  }

  #postpone(ms: number): void {
    this.#end += ms;
    const outer = this.#whole ?? this.parent;
    if (outer) outer.#postpone(ms);
  }

  /** Refuses if the time is up. `doing` completes "while …". */
  check(doing: string): void {
    if (this.remaining === 0) throw this.expired(doing);
  }

  /** Stops waiting for `work` at the deadline. The work cannot be stopped, so it must own and free what it uses. */
  async race<T>(doing: string, work: Promise<T>): Promise<T> {
    const { promise: expiry, reject } = Promise.withResolvers<never>();
    const expire = () => reject(this.expired(doing));
    // A timer can fire early, and the deadline may have been extended since it was set.
    const onTimer = () => {
      if (this.remaining > 0) timer = setTimeout(onTimer, this.remaining);
      else expire();
    };
    let timer = setTimeout(onTimer, this.remaining);
    this.signal?.addEventListener("abort", expire);
    try {
      return await Promise.race([work, expiry]);
    } finally {
      clearTimeout(timer);
      this.signal?.removeEventListener("abort", expire);
    }
  }

  /** Waits, but no longer than there is time for. */
  async pause(ms: number): Promise<void> {
    const never = new Promise(() => {});
    try {
      await this.within(ms).race("pausing", never);
    } catch {
      // Running out of time, or being cancelled, is how the pause ends.
    }
  }

  /** The first truthy result of `probe`, asked at once and then ever less often; undefined once the time is up. */
  async poll<T>(probe: () => T | Promise<T>): Promise<NonNullable<T> | undefined> {
    for (let round = 0;; round++) {
      const result = await probe();
      if (result) return result;
      if (this.remaining === 0) return undefined;
      const pauseMs = FIRST_POLL_PAUSES_MS[round] ?? LONGEST_POLL_PAUSE_MS;
      await sleep(Math.min(pauseMs, this.remaining));
    }
  }

  /** The refusal for work that this deadline has ended. */
  expired(doing: string): Refusal {
    if (this.signal?.reason instanceof Refusal) return this.signal.reason;
    if (this.signal?.aborted) {
      return new Refusal("cancelled", {
        message: `Cancelled while ${doing}`,
        next: "Call again if it is still wanted",
      });
    }
    return new Refusal("timeout", {
      message: `Timed out while ${doing}`,
      next: "Try again, or pass a larger timeout_ms",
    });
  }
}
