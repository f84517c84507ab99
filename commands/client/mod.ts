/**
 * Operates Windows apps from Deno or Node, in the background.
 *
 * ```ts
 * await using driver = await connect();
 * await using app = await driver.launch("orders.exe");
 * await app.window().getByLabel("Name").fill("Ada");
 * await expect(app.window().getByLabel("Name")).toHaveValue("Ada");
 * ```
 *
 * @module
 */
export { App } from "./app.ts";
export { connect, type ConnectOptions } from "./connect.ts";
export { Driver, type DriverOptions, type LaunchOptions, type OpenPageOptions } from "./driver.ts";
export { DriverError } from "./driver_error.ts";
export { expect, type LocatorAssertions, type WindowAssertions } from "./expect.ts";
export { type FilterOptions, Locator } from "./locator.ts";
export { Page } from "./page.ts";
export type { ActionOptions, ActionResult, ClickOptions, Direction, Table, TimeoutOptions } from "./scope.ts";
export type { Answer, CallOptions, ToolName } from "./tool_caller.ts";
export type { RefusalCode, ToolArguments, ToolFields } from "./tool_types.ts";
export type { ToolResult, Transport } from "./transport.ts";
export { type ChooseFileOptions, Window } from "./window.ts";
