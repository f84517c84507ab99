// A WPF window of 1,000 buttons, read whole and as a diff.
import assert from "node:assert/strict";
import { startOurs, succeeded } from "../e2e/harness/bare_driver.ts";
import { Relay, startManaged } from "../e2e/harness/relay.ts";
import { startFloor } from "./floor.ts";
import { type Contender, interleaved, type Row } from "./measure.ts";
import { startUpstream } from "./peers.ts";
import { coverFixtures, kilobytes } from "./stage.ts";

const ROUNDS = 25;
const ITEMS = 1000;
const WHOLE_TREE = { include_screenshot: false, max_elements: 5000, timeout_ms: 60_000 };

function hasAllItems(result) {
  const items = succeeded(result).elements.filter(({ role, label }) => role === "Button" && label?.startsWith("Item "));
  assert.equal(items.length, ITEMS);
}

/** A diff has the same floor as a tree, since only a whole read shows all that has changed. */
function fetching(bare, target): Contender {
  return {
    name: bare.name,
    run: () => bare.call("fetch_tree", target),
    check: async () => hasAllItems(await bare.call("fetched_rows")),
  };
}

export async function* wpfTree(): AsyncGenerator<Row> {
  using relay = new Relay();
  const app = await startManaged("wpf", ["--elements", String(ITEMS)]);
  await coverFixtures();
  await using driver = startOurs(relay.env), upstream = startUpstream(relay.env), bare = startFloor(relay.env);
  const [floor, ours, peer] = await interleaved(ROUNDS, [
    fetching(bare, app.target),
    { run: () => driver.call("get_window_state", { ...app.target, ...WHOLE_TREE }), check: hasAllItems },
    {
      name: upstream.name,
      run: () => upstream.call("get_window_state", { ...app.target, ...WHOLE_TREE }),
      check: (result) => assert.equal(succeeded(result).tree_markdown.match(/Button "Item /g).length, ITEMS),
    },
  ]);
  yield { work: "Tree of a 1,000-element WPF window", unit: "ms", ours, peer: floor, goal: 1.2 };
  yield { work: "The same", unit: "ms", ours, peer };
}

export async function* wpfDiff(): AsyncGenerator<Row> {
  using relay = new Relay();
  const app = await startManaged("wpf", ["--elements", String(ITEMS)]);
  await coverFixtures();
  await using driver = startOurs(relay.env), upstream = startUpstream(relay.env), bare = startFloor(relay.env);
  const look = (server) => server.call("get_window_state", { ...app.target, ...WHOLE_TREE, since: "latest" });
  for (const server of [driver, upstream]) succeeded(await look(server));
  let changes = 0;
  const change = () => app.do(`rename-item 500 Item no. ${++changes}`);
  const sizes = new Map();
  const [floor, ours, peer] = await interleaved(ROUNDS, [
    { ...fetching(bare, app.target), prepare: change },
    ...[driver, upstream].map((server) => ({
      name: server.name,
      prepare: change,
      run: () => look(server),
      check(result) {
        assert.equal(succeeded(result).since_status, "diff");
        assert.ok(succeeded(result).tree_diff.includes(`"Item no. ${changes}"`));
        sizes.set(server, { name: server.name, median: kilobytes(JSON.stringify(result)) });
      },
    })),
  ]);
  yield { work: "A diff of that tree after one change", unit: "ms", ours, peer: floor, goal: 1.1 };
  yield { work: "The same", unit: "ms", ours, peer };
  yield { work: "The size of its whole answer", unit: "kB", ours: sizes.get(driver), goal: 1 };
  yield { work: "The same", unit: "kB", ours: sizes.get(driver), peer: sizes.get(upstream) };
}
