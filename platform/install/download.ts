// Gets one file of a release or an extension, from the web or from a folder.
import { Buffer } from "node:buffer";
import { messageOf, Refusal } from "../model/errors/refusal.ts";
import { quote } from "../model/text/text.ts";
import { Deadline } from "../model/time/deadline.ts";
import { trustSystemCertificates } from "./certificates.ts";
import { installFailed } from "./installation.ts";

/** How long a server may send nothing. A download as a whole has no deadline. */
const STALL_TIMEOUT_MS = 30_000;
const MAX_BYTES = 500 * 1024 * 1024;
const MAX_REDIRECTS = 5;
const LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"];

/** Is told how many bytes have come. The total is 0 if the server gives none. */
export type ProgressListener = (done: number, total: number) => void;

/** Refuses a URL whose content could be altered on its way. */
export function requireTrusted(url: URL): void {
  const isLoopback = url.protocol === "http:" && LOOPBACK_HOSTS.includes(url.hostname);
  if (url.protocol === "https:" || url.protocol === "file:" || isLoopback) return;
  throw installFailed(
    `Cannot download from ${quote(url.origin)}`,
    "A source is HTTPS, loopback or a folder",
  );
}

function failIfStalled<T>(work: Promise<T>): Promise<T> {
  return new Deadline(STALL_TIMEOUT_MS).race("downloading", work);
}

async function readLocalFile(url: URL): Promise<Uint8Array | undefined> {
  try {
    return await Deno.readFile(url);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

/** Where a response redirects to. A server may not redirect to a local file. */
function redirectTarget(response: Response, requested: URL): URL | undefined {
  const location = response.headers.get("location");
  if (location === null) return undefined;
  const target = URL.parse(location, requested);
  return target && target.protocol !== "file:" ? target : undefined;
}

/** A successful response, or undefined for 404. Redirects are followed here, so that each can be checked. */
async function request(url: URL, redirectsLeft: number): Promise<Response | undefined> {
  requireTrusted(url);
  const response = await failIfStalled(fetch(url, { redirect: "manual" }));
  if (response.ok) return response;
  await response.body?.cancel();
  const target = redirectTarget(response, url);
  if (target && redirectsLeft > 0) return request(target, redirectsLeft - 1);
  if (response.status === 404) return undefined;
  throw new Error(`HTTP ${response.status}`);
}

async function readBody(response: Response, onProgress?: ProgressListener): Promise<Uint8Array> {
  const total = Number(response.headers.get("content-length"));
  const reader = response.body!.getReader();
  const chunks: Uint8Array[] = [];
  let received = 0;
  while (true) {
    const { done, value: chunk } = await failIfStalled(reader.read());
    if (done) return Buffer.concat(chunks);
    received += chunk.length;
    if (received > MAX_BYTES) throw new Error("It is too large");
    chunks.push(chunk);
    onProgress?.(received, total);
  }
}

/** The content at a URL, or undefined if there is no such file. */
export async function download(url: URL, onProgress?: ProgressListener): Promise<Uint8Array | undefined> {
  try {
    if (url.protocol === "file:") return await readLocalFile(url);
    trustSystemCertificates();
    const response = await request(url, MAX_REDIRECTS);
    if (!response) return undefined;
    return await readBody(response, onProgress);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // The error of a fetch says only that it failed.
    const reason = error instanceof Error && error.cause ? error.cause : error;
    throw installFailed(`Cannot get ${url}: ${messageOf(reason)}`);
  }
}
