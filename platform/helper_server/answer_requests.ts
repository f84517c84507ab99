import type { HelperReply, HelperRequest, MethodsOf } from "../helper/protocol.ts";
import { readLines } from "../model/text/lines.ts";
import { asRefusal } from "../process/failures.ts";

async function handleRequest<Methods extends MethodsOf<Methods>>(
  methods: Methods,
  { id, method, args }: HelperRequest<Methods>,
): Promise<HelperReply> {
  try {
    const result = await Reflect.apply(methods[method], undefined, args);
    return { id, result };
  } catch (error) {
    const { code, message, next, details } = asRefusal(error);
    return { id, refusal: { code, message, next, details } };
  }
}

/** Answers the parent's requests, one at a time, until it goes. */
export async function answerRequests<Methods extends MethodsOf<Methods>>(methods: Methods): Promise<void> {
  const replies = Deno.stdout.writable.getWriter();
  for await (const line of readLines(Deno.stdin.readable)) {
    const reply = await handleRequest(methods, JSON.parse(line as string));
    // The first line break ends whatever a shell extension or a graphics driver has printed.
    await replies.write(new TextEncoder().encode(`\n${JSON.stringify(reply)}\n`));
  }
}
