// Upstream's library is proven on real Windows. That it works through the relay is what makes the relay credible.
import assert from "node:assert/strict";
import { notOnWindows } from "../lab/skips.ts";
import { Fixture } from "./harness/fixture.ts";
import { HAS_MANAGED, HAS_RELAY, Relay, startManaged } from "./harness/relay.ts";
import { setting } from "./harness/setting.ts";
import { HAS_UPSTREAM, Upstream } from "./harness/upstream.ts";

interface Element {
  role: string;
  label?: string;
  value?: string;
  element_token: string;
}

async function read(upstream: Upstream, target: Record<string, number>) {
  const state = await upstream.call("get_window_state", { ...target, include_screenshot: false });
  const elements: Element[] = state.structuredContent?.elements ?? [];
  return (role: string, label: string) => {
    const found = elements.find((element) => element.role === role && element.label === label);
    assert(found, `No ${role} "${label}" in ${JSON.stringify(state.content)}`);
    return found;
  };
}

function relayTest(name: string, fn: () => Promise<void>) {
  if (HAS_RELAY) Deno.test({ name, ignore: !HAS_MANAGED || !HAS_UPSTREAM, fn });
  else Deno.test({ name: notOnWindows(name, "it tests the relay itself"), ignore: true, fn });
}

for (const toolkit of ["wpf", "winforms"] as const) {
  relayTest(`upstream's library reads and operates the ${toolkit} form through the relay`, async () => {
    using relay = new Relay();
    await using upstream = new Upstream(relay.env);
    await using app = await startManaged(toolkit);
    const find = await read(upstream, app.target);
    assert.equal(find("Edit", "Total").value, "12.50");

    const at = (role: string, label: string) => ({ ...app.target, element_token: find(role, label).element_token });
    await upstream.call("click", at("Button", "Save"));
    await app.saw("click Save");
    await upstream.call("set_value", { ...at("Edit", "City"), value: "Oslo" });
    await app.saw("text City=Oslo");

    assert.deepEqual(await app.events(), ["click Save", "text City=Oslo"]);
    const { actions, proxyActions } = relay.stats();
    assert.deepEqual({ actions, proxyActions }, { actions: ["Invoke.Invoke", "Value.SetValue"], proxyActions: [] });
  });
}

relayTest("an action on a classic control is counted as a proxy's", async () => {
  using relay = new Relay();
  await using upstream = new Upstream(relay.env);
  await using app = await Fixture.start([setting.programs["form.exe"]!]);
  const { element_token } = (await read(upstream, app.target))("Edit", "City:");
  await upstream.call("set_value", { ...app.target, element_token, value: "Oslo" });
  assert.deepEqual(await app.events(), ["text City=Oslo"]);
  assert.deepEqual(relay.stats().proxyActions, ["Value.SetValue"]);
});
