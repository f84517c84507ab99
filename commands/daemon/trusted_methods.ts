// The methods behind the SDKs' createTrustedSession.
import type { Authority } from "../authority/authority.ts";
import { loadTool } from "../tools/catalog.ts";
import type { DaemonLog } from "./daemon_log.ts";
import type { DaemonFacts, Methods, Peer } from "./daemon_methods.ts";
import { answerForSdk } from "./sdk_answers.ts";
import { sdkKindOf } from "./sdk_requests.ts";
import { TrustedSession } from "./trusted_session.ts";

/** The SDKs insist on a credential, with which they would resume a session whose connection broke. */
const NO_CREDENTIAL = "not-resumable";

export function trustedMethods(authority: Authority, log: DaemonLog, facts: DaemonFacts): Methods {
  const sessions = new WeakMap<Peer, TrustedSession>();
  function sessionOf(peer: Peer): TrustedSession {
    const session = sessions.get(peer);
    if (session) return session;
    throw new Error("This connection has no trusted session: send trusted_session_begin first");
  }
  return {
    async trusted_session_begin(request, peer): Promise<object> {
      const hostPid = facts.embedding?.hostPid;
      if (hostPid === undefined || peer.pid() !== hostPid) {
        throw new Error("Only the app that embeds this daemon may create a trusted session");
      }
      if (sessions.has(peer)) throw new Error("This connection has had its trusted session. Open another");
      const origin = { transport: "daemon", clientKind: sdkKindOf(request) ?? "direct" } as const;
      const session = await TrustedSession.begin(request.args, authority, origin, facts.tools);
      sessions.set(peer, peer.onClose.use(session));
      return { bound: true, connection_bound: true, resume_credential: NO_CREDENTIAL };
    },
    async trusted_session_call({ name = "", args }, peer): Promise<object> {
      const session = sessionOf(peer);
      const tool = await loadTool(name);
      return answerForSdk(name, await log.call(name, session.call(tool, args, peer.signal)));
    },
    async trusted_session_end(_request, peer): Promise<object> {
      await sessionOf(peer)[Symbol.asyncDispose]();
      return { closed: true };
    },
    trusted_session_resume(): never {
      throw new Error("A trusted session ends with its connection. Create another");
    },
  };
}
