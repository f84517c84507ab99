// The library as a script gets it: its calls go straight to the script's own session.
import { App } from "../client/app.ts";
import type { ConnectOptions } from "../client/connect.ts";
import { Driver } from "../client/driver.ts";
import { DriverError } from "../client/driver_error.ts";
import { expect } from "../client/expect.ts";
import { Locator } from "../client/locator.ts";
import type * as library from "../client/mod.ts";
import { Page } from "../client/page.ts";
import { Window } from "../client/window.ts";
import type { Backend } from "../connection/backend.ts";

/** What a script gets when it imports the library. */
export type Library = typeof library;

/** The drivers of one script. Their end cancels the calls under way, and closes the apps that they have launched. */
export class ScriptDrivers implements AsyncDisposable {
  readonly #backend: Backend;
  readonly #stop = new AbortController();
  readonly #drivers: Driver[] = [];

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  get library(): Library {
    const connect = (options?: ConnectOptions) => Promise.try(() => this.open(options));
    return { App, connect, Driver, DriverError, expect, Locator, Page, Window };
  }

  open({ timeout, ...others }: ConnectOptions = {}): Driver {
    const given = Object.entries(others).find(([_name, value]) => value !== undefined);
    if (given) {
      const reason = `In a script, connect() gives the script's own session, and takes no ${given[0]}`;
      const next = "Pass --socket to cua-driver run, or run the file with Node or Deno";
      throw new DriverError({ code: "invalid_arguments", reason, next });
    }
    const driver = this.#driverUntil(this.#stop.signal, timeout);
    this.#drivers.push(driver);
    return driver;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#stop.abort();
    // The script's own drivers can call nothing any more.
    const cleaner = this.#driverUntil(new AbortController().signal);
    const apps = this.#drivers.flatMap((driver) => driver.apps);
    await Promise.all(apps.map(({ name, pid }) => new App(cleaner, name, pid).close()));
  }

  #driverUntil(stop: AbortSignal, timeout?: number): Driver {
    const call = (tool: string, args: unknown, signal?: AbortSignal) =>
      this.#backend.call(tool, args, signal ? AbortSignal.any([signal, stop]) : stop);
    return new Driver({ call, close() {} }, { timeout });
  }
}
