// A real Chromium for Windows, as Qt WebEngine, while it is covered. The page reports what happens to it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { desktopTest } from "../e2e/harness/desktop.ts";
import { uiaDriver } from "../e2e/harness/forms.ts";
import { sharedFolder, Site } from "../e2e/harness/web.ts";
import { startPython } from "./harness/python.ts";

const MAIL = `<title>Mail</title>
  <button onclick="say('send ' + event.isTrusted)">Send</button>
  <input type=checkbox aria-label=Urgent onchange="say('urgent ' + checked)">
  <input aria-label=Subject value=Hello oninput="say('subject ' + value)">
  <div contenteditable role=textbox aria-label=Body oninput="say('body ' + innerHTML)">See <b>the plan</b></div>
  <button onclick="say('answer ' + confirm('Sure?'))">Ask</button>
  <input type=file aria-label=Papers onchange="files[0].text().then((text) => say('file ' + text))">
  <div style="height:3000px"></div><button>Far</button>
  <script>onscrollend = () => say(scrollY > 0 ? "scrolled down" : "scrolled back")</script>`;

/** Qt does not take port 0 to mean any. */
function freePort(): number {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

desktopTest("Qt WebEngine: a page is operated as a window, and through DevTools", async (person, step) => {
  using site = new Site({ "/mail": MAIL });
  const [app, cua] = await Promise.all([
    startPython("web_view.py", [`${site.url}/mail`, `${freePort()}`]),
    uiaDriver(),
  ]);
  await person.cover();
  const named = (name: string) => ({ ...app.target, name });
  const reported = async (...lines: string[]) => assert.deepEqual(await site.events(lines.at(-1)), lines);

  await step("the first tree has the page", async () => {
    const { element } = await cua.read(app, { timeout_ms: 30_000 });
    assert.equal(element("Edit", "Body").value, "See the plan");
  });
  await step("a click by name reaches the page", async () => {
    await cua.ok("click", named("Send"));
    await cua.ok("click", named("Urgent"));
    await reported("send true", "urgent true");
  });
  await step("what would not reach it is refused", async () => {
    await cua.refused("element_not_visible", "click", named("Far"));
    const { next } = await cua.refused("action_unsupported", "set_value", { ...named("Subject"), value: "Lost" });
    assert.match(next, /browser_type/);
    await cua.refused("background_unavailable", "type_text", { ...named("Body"), text: "Lost" });
  });
  await step("the wheel scrolls it", async () => {
    await cua.ok("scroll", { ...app.target, direction: "down", amount: 1 });
    await reported("scrolled down");
  });
  await step("DevTools clicks, types into a rich editor, and uploads a file", async () => {
    await cua.ok("browser_click", { window: app.window_id, name: "Send" });
    assert.ok((await site.events("send true")).includes("send true"));
    assert.equal((await cua.ok("browser_type", { name: "Body", text: " today" })).effect, "confirmed");
    const file = join(sharedFolder(), "a b.txt");
    writeFileSync(file, "figures");
    await cua.ok("browser_set_input_files", { name: "Papers", files: [file] });
    assert.deepEqual(
      (await site.events("file figures")).filter((line) => line !== "scrolled back"),
      ["body See <b>the plan today</b>", "file figures"],
    );
    assert.deepEqual(await person.disturbances(), []);
  });
  await step("its dialog stops DevTools, so the refusal names the window in which to answer", async () => {
    await cua.ok("browser_click", { name: "Ask" });
    const { dialog } = await cua.refused("window_blocked", "browser_dialog", { action: "dismiss" });
    await cua.ok("click", { window_id: dialog.window_id, name: "OK" });
    await reported("answer true");
    await person.hasFocusBack();
  });
  await step("DevTools then scrolls", async () => {
    assert.equal((await cua.ok("browser_pointer", { action: "scroll", delta_y: 500 })).effect, "confirmed");
    await reported("scrolled down");
    await person.hasFocusBack();
  });
}, { needs: ["python.exe", "qt"] });
