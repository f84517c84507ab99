// A recording as a test on the library. Whatever came from the app goes into it only as JSON.
import { safeJson } from "../../../platform/model/text/text.ts";
import type { RecordedStep, Recording } from "./recorded_step.ts";
import type { ElementName } from "./seen.ts";

const LIBRARY = "cua-driver";

function call(method: string, ...args: unknown[]): string {
  const given = args.filter((value) => value !== undefined).map(safeJson);
  return `.${method}(${given.filter((json) => json !== "{}").join(", ")})`;
}

function locator({ name, role, automation_id, within, isWithinId, nth }: ElementName): string {
  const container = within === undefined ? "" : call(isWithinId ? "getByAutomationId" : "getByLabel", within);
  const own = automation_id ? call("getByAutomationId", automation_id) : call("getByRole", role, { name });
  return `${container}${own}${nth === undefined ? "" : call("nth", nth)}`;
}

function method({ action, text, secret, option, keys, path, overwrite, modifiers, button }: RecordedStep): string {
  switch (action) {
    case "set":
      return secret === undefined ? call("fill", text) : call("fillSecret", secret);
    case "select":
      return option === undefined ? call("click") : call("selectOption", option);
    case "double_click":
      return call("dblclick", { button, modifiers });
    case "right_click":
      return call("click", { button: "right", modifiers });
    case "click":
      return call("click", { button, modifiers });
    case "key":
      return call("press", keys);
    case "menu":
      return call("menu", path);
    case "choose_file":
      return call("chooseFile", path, { overwrite });
    case "close_window":
      return call("close");
    default:
      return call(action!);
  }
}

function statement(step: RecordedStep, mainTitle: string): string {
  const { action, window, point, element, modifiers, button } = step;
  if (point) {
    const args = safeJson({ window, ...point, coordinate_space: "client", button, modifier: modifiers });
    return `await driver.${action}({ pid: app.pid, ...${args} });`;
  }
  const isInMain = step.isInMain || window === mainTitle || window === "";
  const scope = call("window", isInMain ? undefined : window);
  return `await app${scope}${element ? locator(element) : ""}${method(step)};`;
}

export function asTest({ app, window, steps }: Recording): string {
  const lines = steps.flatMap((step) => [
    ...step.doubt ? [`// CHECK: ${step.doubt}`] : [],
    ...step.action ? [statement(step, window)] : [],
  ]);
  return `import { test } from "node:test";
import { connect } from ${safeJson(LIBRARY)};

test(${safeJson(window || app.name)}, async () => {
  const driver = await connect();
  try {
    const app = await driver.launch(${safeJson(app.path)});
${lines.map((line) => `    ${line}\n`).join("")}    // Import expect, and say here what must be so by now.
  } finally {
    await driver.close();
  }
});
`;
}
