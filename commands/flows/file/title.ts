import { lastingPart, withoutUnsavedMark } from "../../../platform/model/text/titles.ts";
import { asLiteral } from "./template.ts";

/** What a flow should give as `window`, beside `app`, for a main window that was seen with this title. A dialog keeps its own. */
export function titleForFlow(title: string, appName?: string): string {
  return asLiteral(lastingPart(title, appName) ?? withoutUnsavedMark(title));
}
