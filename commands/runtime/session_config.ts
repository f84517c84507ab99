// The settings that a named session has changed for itself. Unlike its other state they outlast its idle time, since
// the client that sent them is not told of an expiry.
import { LIMITS } from "../../platform/model/errors/limits.ts";
import type { Session } from "../../platform/store/session.ts";
import { checkChanges, CONFIG, type Config, readConfig } from "./config.ts";

const PIECE = "session_config";

/** Least recently changed first. A null value stands for the setting's default. */
type Stored = { label: string; changes: Record<string, unknown> }[];

function readAll({ store }: Session): Stored {
  return store.common.read(PIECE) as Stored | undefined ?? [];
}

function changesOf(session: Session): Record<string, unknown> | undefined {
  return readAll(session).find(({ label }) => label === session.label)?.changes;
}

function ofOthers(session: Session): Stored {
  return readAll(session).filter(({ label }) => label !== session.label);
}

/** The user's settings, with the session's own on top. */
export function configOf(session: Session): Config {
  const changes = session.implicit ? undefined : changesOf(session);
  if (!changes) return readConfig();
  const own = Object.entries(changes).map(([key, value]) => [key, value ?? undefined]);
  return CONFIG.parse({ ...readConfig(), ...Object.fromEntries(own) });
}

/** Changes settings for this session alone. With undefined, a setting has its default there. */
export function changeSessionConfig(session: Session, given: Record<string, unknown>): Promise<Config> {
  const updates = Object.entries(checkChanges(given)).map(([key, value]) => [key, value ?? null]);
  // A broken config file is refused before anything is changed.
  readConfig();
  return session.store.locked(() => {
    const changes = { ...changesOf(session), ...Object.fromEntries(updates) };
    const all = [...ofOthers(session), { label: session.label, changes }];
    session.store.common.write(PIECE, all.slice(-LIMITS.sessions.max));
    return configOf(session);
  });
}

export function dropSessionConfig(session: Session): Promise<void> {
  return session.store.locked(() => {
    if (changesOf(session)) session.store.common.write(PIECE, ofOthers(session));
  });
}
