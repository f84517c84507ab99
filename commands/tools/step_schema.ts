// A step as run_steps lists it. It teaches one form, and refuses none: batch/read_step.ts is what reads a step.
import * as z from "zod";
import { stepNames } from "../batch/read_step.ts";
import { jsonSchema } from "../runtime/schemas.ts";
import { CATALOG } from "./catalog.ts";
import { STEP_VERBS } from "./step_verbs.ts";

const text = (description: string) => z.string().optional().describe(description);
const count = (description: string) => z.int().optional().describe(description);
const number = (description: string) => z.number().optional().describe(description);
const flag = (description: string) => z.boolean().optional().describe(description);
const check = (description: string) => z.looseObject({}).optional().describe(description);

const ACTIONS = [
  "type adds text; set replaces it; select picks option; key presses keys; menu runs path.",
  "choose_file answers an Open or Save As dialog with path.",
  "read_table gives a list's or grid's rows, also those out of view; read_text gives a long text;",
  "select_text selects text in it. drag takes from_x, from_y, to_x, to_y.",
].join(" ");

const USUAL_STEP = z.looseObject({
  action: z.enum(stepNames({ catalog: CATALOG, verbs: STEP_VERBS })).describe(ACTIONS),
  target: text('The element\'s label, or "#N" for row N of the last read'),
  role: text("Narrows target, or stands alone"),
  within: text("Label of a group around it"),
  nth: count("Which match, from 0"),
  automation_id: text("Its id in the tree"),
  element_token: text("In place of target"),
  row: text("Text of any cell of a table's row; target is then the table"),
  column: text("With row: the cell's header"),
  x: number("Screenshot pixels, in place of target"),
  y: number("With x"),
  from_zoom: flag("x and y are pixels of the last zoom"),
  window: text("Another window, for this step and later ones"),
  text: text("For type, set, select_text"),
  option: text("For select; without it, target itself is selected"),
  keys: text('"enter", "ctrl+s"'),
  path: text('"File > Save As", or a file\'s full path'),
  overwrite: flag("choose_file may replace the file"),
  offset: count("Where a read starts: a row or character, from 0"),
  limit: count("How many to read"),
  out_file: text("read_table writes every row to this .csv or .json"),
  direction: text("For scroll: up, down, left, right"),
  seconds: number("For wait"),
  expect: check('Must hold afterwards. As the wait_for tool takes it: {"text":"Saved"}'),
  wait_for: check("Awaited first; as expect"),
  if: check("Skip the step unless this holds; as expect"),
});

/** Hosts that validate a call must let the other forms through, and a number where text is listed. */
const OTHER_STEP = z.looseObject({}).describe('Or {"tool":"browser_dialog","args":{"action":"accept"}}');

/** The forms are only listed. Parsing by them would reorder a step's keys, and a batch's fingerprint keeps that order. */
export const STEP = z.unknown().meta({ anyOf: [USUAL_STEP, OTHER_STEP].map(jsonSchema) }).pipe(z.looseObject({}));
