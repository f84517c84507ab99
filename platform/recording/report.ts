// A recording as one HTML page that needs no other file, runs no script and makes no request.
import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { pngSize } from "../capture/png.ts";
import type { Point } from "../model/geometry/geometry.ts";
import { plural } from "../model/text/text.ts";
import { unlessMissing } from "../store/files.ts";
import { type ActionFile, readSessionFile, readTurns, type StoredTurn } from "./folder.ts";
import { Markup, markup } from "./markup.ts";
import STYLE from "./report.css" with { type: "text" };

export const REPORT_FILE = "report.html";
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const PNG_HEADER_BYTES = 24;

function hasFailed({ action }: StoredTurn): boolean {
  return !action || Boolean(action.result_error);
}

function summaryOf({ action, problem }: StoredTurn): string | undefined {
  return problem ?? action?.result_summary;
}

/** The word for how a turn ended. */
function verdictOf(turn: StoredTurn): string {
  if (hasFailed(turn)) return turn.action?.error_code ?? "failed";
  return turn.action?.action_truth?.effect ?? "done";
}

/** The CSS class that colours a turn. */
function classOf(turn: StoredTurn): string {
  if (hasFailed(turn)) return "failed";
  return ["confirmed", "done"].includes(verdictOf(turn)) ? "confirmed" : "";
}

/** One line on how an action was sent, and when. */
function describeDelivery(action: ActionFile | undefined): string {
  const startMs = action?.t_start_ms_from_session_start ?? 0;
  const endMs = action?.t_ms_from_session_start ?? startMs;
  const startSeconds = (startMs / 1000).toFixed(1);
  const durationMs = endMs - startMs;
  const truth = action?.action_truth;
  const facts: string[] = [];
  if (truth?.route) facts.push(truth.route);
  if (truth?.transport) facts.push(truth.transport);
  facts.push(`at ${startSeconds} s`, `took ${durationMs} ms`);
  return facts.join(" · ");
}

/**
 * A picture as an SVG element. One turn's picture after is often the next one's before, so each is put in once and then
 * referred to. `embedded` holds the ids of those that are in the page.
 */
function renderImage(png: Uint8Array, embedded: Set<string>): Markup {
  const digest = createHash("sha256").update(png).digest("hex");
  const id = "p" + digest.slice(0, 16);
  if (embedded.has(id)) return markup`<use href="#${id}"/>`;
  embedded.add(id);
  const { width, height } = pngSize(png);
  const base64 = new Markup(png.toBase64());
  return markup`<image id="${id}" width="${width}" height="${height}" href="data:image/png;base64,${base64}"/>`;
}

function renderClickMark(at: Point | undefined, pictureWidth: number): Markup | undefined {
  if (!at) return undefined;
  const radius = Math.max(12, pictureWidth / 60);
  return markup`<circle cx="${at.x}" cy="${at.y}" r="${radius}"/>`;
}

function renderFigure(turn: StoredTurn, moment: "before" | "after", embedded: Set<string>): Markup | undefined {
  const png = unlessMissing(() => Deno.readFileSync(join(turn.folder, `${moment}.png`)));
  if (!png || png.length < PNG_HEADER_BYTES) return undefined;
  const { width, height } = pngSize(png);
  const image = renderImage(png, embedded);
  const mark = moment === "before" ? renderClickMark(turn.action?.click_point, width) : undefined;
  return markup`<figure><figcaption>${moment}</figcaption>
<svg role="img" aria-label="${moment}" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">${image}${mark}</svg></figure>`;
}

function renderPictures(turn: StoredTurn, embedded: Set<string>): Markup | undefined {
  const before = renderFigure(turn, "before", embedded);
  const after = renderFigure(turn, "after", embedded);
  if (!before && !after) return undefined;
  return markup`<div class="pictures">${before}${after}</div>`;
}

function renderDiffLine(line: string): Markup {
  if (line.startsWith("+")) return markup`<ins>${line}</ins>\n`;
  if (line.startsWith("-")) return markup`<del>${line}</del>\n`;
  return markup`<mark>${line}</mark>\n`;
}

function renderDiff(action: ActionFile | undefined): Markup | undefined {
  if (!action?.diff) return undefined;
  const lines = String(action.diff).trimEnd().split("\n").map(renderDiffLine);
  return markup`<pre>${lines}</pre>`;
}

function renderArguments(action: ActionFile | undefined): Markup | undefined {
  if (!action?.arguments) return undefined;
  const json = JSON.stringify(action.arguments, null, 2);
  return markup`<details><summary>Arguments</summary><pre>${json}</pre></details>`;
}

function renderTurn(turn: StoredTurn, embedded: Set<string>): Markup {
  const { action } = turn;
  const window = action?.window ? `${action.window.title} (${action.window.app_name})` : "";
  const verdict = verdictOf(turn);
  const delivery = describeDelivery(action);
  return markup`<section id="${turn.name}" class="${classOf(turn)}">
<h2>${turn.number}. ${action?.tool} <b>${verdict}</b> <small>${window}</small> <small>${delivery}</small></h2>
<p>${summaryOf(turn)}</p>
${renderDiff(action)}
${renderPictures(turn, embedded)}
${renderArguments(action)}
</section>\n`;
}

function renderFailureLinks(failures: StoredTurn[]): Markup | undefined {
  if (failures.length === 0) return undefined;
  const links = failures.map((turn) =>
    markup`<a href="#${turn.name}">${turn.number}. ${turn.action?.tool}: ${summaryOf(turn)}</a>`
  );
  return markup`<nav><h2>What failed</h2>${links}</nav>`;
}

/** The start of the page, up to the first turn. */
function renderHead(folder: string, turns: StoredTurn[]): Markup {
  const name = basename(folder);
  const style = new Markup(STYLE);
  const failures = turns.filter(hasFailed);
  const failureCount = failures.length > 0 ? failures.length : "none";
  let overview = `${plural(turns.length, "turn")}, ${failureCount} failed`;
  const started = new Date(readSessionFile(folder)?.started_at_monotonic_ms ?? NaN);
  if (started.getTime() > 0) overview += ` · ${started.toLocaleString()}`;
  return markup`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="${POLICY}"><link rel="icon" href="data:,">
<title>Recording ${name}</title><style>${style}</style>
<header><h1>${name}</h1>
<p>${overview}</p></header>
${renderFailureLinks(failures)}\n`;
}

/** The page in pieces, since a long recording's would not fit in one string. */
function* reportPage(folder: string): Generator<string> {
  const turns = readTurns(folder);
  yield renderHead(folder, turns).source;
  const embedded = new Set<string>();
  for (const turn of turns) yield renderTurn(turn, embedded).source;
}

/** Writes the page of the recording in `folder` to a file. */
export function saveReport(folder: string, file: string): void {
  const pieces = reportPage(folder);
  // The first piece is made before the file is, so a wrong folder leaves nothing behind.
  Deno.writeTextFileSync(file, pieces.next().value);
  for (const piece of pieces) Deno.writeTextFileSync(file, piece, { append: true });
}
