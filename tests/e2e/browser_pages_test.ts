import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { desktopTest, sharedDriver } from "./harness/desktop.ts";
import { decodePng } from "./harness/pictures.ts";
import { installBrowsers, sharedFolder, Site } from "./harness/web.ts";

const press = (name: string, more = "") =>
  `<button ${more} onclick="say('${name} ' + event.isTrusted)">${name}</button>`;

const site = new Site({
  "/old": () =>
    new Response(`<button onclick="fetch('/say', {method: 'POST', body: 'old'})">Go</button>`, {
      headers: { "content-type": "text/html" },
    }),
  "/form": `<title>Order</title>
    <form onsubmit="say(JSON.stringify(Object.fromEntries(new FormData(this)))); out.textContent = 'Thank you'; return false">
    <label>Name <input name=name value=Dr></label>
    <label>Code <input name=code maxlength=3 onkeydown="say('key ' + event.key)"></label>
    <label>Secret <input name=secret type=password value=hunter2-secret></label>
    <label>Day <input name=day type=date></label>
    <label>Size <select name=size><option>Small<option>Medium<option>Large</select></label>
    <label><input type=checkbox name=gift> Gift wrap</label>
    <label>Notes <textarea name=notes>One\nTwo</textarea></label>
    <button>Save</button></form><p id=out></p>
    <div contenteditable aria-label=Letter oninput="say('letter ' + this.innerText)">Dear</div>
    ${press("Locked", "disabled")} ${press("Pay now")}`,
  "/draft": `<textarea aria-label=Draft>${"Words. ".repeat(2000)}Yours truly</textarea>
    <p>${"Terms. ".repeat(2000)}Small print</p>
    <input aria-label=Key type=password value="${"x".repeat(5000)}hunter2">`,
  "/frames": `<title>Frames</title><section aria-label=Billing>${press("Remove")}</section>
    <div id=a></div><div id=b></div><script>
    a.attachShadow({mode: "open"}).innerHTML = \`${press("Open")}\`;
    b.attachShadow({mode: "closed"}).innerHTML = \`${press("Closed")}\`;</script>
    <iframe srcdoc="<button onclick=&quot;parent.say('Near ' + event.isTrusted)&quot;>Near</button>"></iframe>
    <div style="height:3000px"></div><section aria-label=Shipping>
    <iframe src="OTHER/far" style="border:9px solid;padding:7px"></iframe></section>`,
  "/far": `<div style="height:900px"></div>${press("Far")}${
    press("Remove")
  }<input aria-label=Town oninput="say('town ' + this.value)">`,
  "/covered": `${press("Under")}<div id=veil style="position:fixed;inset:0;background:#0008"></div>${
    press("Hidden", "hidden")
  }`,
  "/dialogs": `<button onclick="say('answer ' + prompt('Your name?', 'nobody'))">Ask</button>`,
  "/files":
    `<label>Papers <input type=file multiple onchange="Promise.all([...files].map((f) => f.text())).then((all) => say(all.join()))"></label>
    <a href=/report>Report</a> <a href=#>Nothing</a>`,
  "/report": () =>
    new Response("figures", { headers: { "content-disposition": 'attachment; filename="..\\\\a:b.txt"' } }),
  "/pointer": `<div draggable=true role=button ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
    <div role=region aria-label=Bin style="height:80px" ondragover="return false" ondrop="say('dropped ' + event.dataTransfer.getData('text')); return false"></div>
    <div role=button style="height:90px;user-select:none" onmouseenter="say('enter')" ondblclick="say('double')" oncontextmenu="say('menu')">Pad</div>
    <input type=range aria-label=Level value=0 style="position:fixed;left:100px;top:250px;width:200px;margin:0" onchange="say('level ' + value)">
    <div style="height:3000px"></div><script>onscrollend = () => say("scrolled " + scrollY)</script>`,
  "/long": `<title>Long</title><ul>${Array.from({ length: 400 }, (_, i) => `<li>${press(`Row ${i}`)}`).join("")}</ul>`,
  "/links":
    `<title>Links</title><body style="background:#00f"><a href=/moved>Onward</a> <a href=/form target=_blank>Aside</a>
    <button onclick="say('spinning'); for (;;);">Spin</button> <button onclick="say('filling'); for (const all = []; ;) all.push(new Array(3e7).fill(.5))">Fill</button>`,
  "/tricky": `<p>Saving <b>3</b> files</p><input type=password aria-label=Old disabled value=hunter2>
    <select aria-label=Firm onchange="setTimeout(() => value = 'One')"><option>One<option>Two</select>
    <select aria-label=Shut disabled><option>Three<option>Four</select><input aria-label=Line>
    <div role=button oncontextmenu="event.stopPropagation(); setTimeout(() => say('muted ' + event.defaultPrevented))">Pad</div>`,
  "/tables": `<table><caption>Stock</caption><thead><tr><th>Part<th>Count<th>Keep<th></thead>
    <tr><td>Bolt<td><input aria-label=Count value=4 onchange="say('bolts ' + value)"><td><input type=checkbox><td>${
    press("Remove")
  }
    <tr><td>Nut <b>M6</b><td><td><input type=checkbox checked><td><button onclick="say('remove nut')">Remove</button></table>
    <table aria-label=Sales><tr><th rowspan=2>Town<th colspan=2>Year<tr><th>One<th>Two
    <tr><td>Ely<td colspan=2>closed<tr><td>Rye<td>3<td>4</table>
    <table aria-label=Log aria-rowcount=9000><tr><th colspan=2>When<th>What<tr><td>May<td colspan=2>rain</table>`,
  "/cart":
    `<title>Cart</title><ul><li>Tea <span id=count>0</span> <button onclick="say(++count.textContent)">More</button></ul>`,
  "/scriptless": () =>
    new Response("<input aria-label=Line>", {
      headers: { "content-type": "text/html", "content-security-policy": "sandbox" },
    }),
  "/moved": ({ url }) => Response.redirect(`${url}/long`),
});

installBrowsers();
const driver = sharedDriver();
let prepared;

/** One browser serves every test of this file. */
function pageTest(name: string, path: string, body) {
  desktopTest(name, async (_person, step) => {
    const cua = await driver();
    prepared ??= await cua.ok("browser_prepare", { allow_launch: true, profile: { mode: "isolated_new" } });
    await cua.ok("browser_navigate", { tab_id: prepared.tab_id, url: site.url + path });
    await site.events();
    await body(cua, step);
  });
}

const semantic = (cua, args = {}) => cua.ok("get_browser_state", { snapshot_format: "semantic_v2", ...args });
const framesOf = ({ refs }) => Object.fromEntries(refs.map((row) => [row.name ?? row.text, row.frame]));
const refOf = ({ refs, content_refs = [] }, name: string) =>
  [...refs, ...content_refs].find((row) => (row.name ?? row.text) === name).ref;

pageTest("a page's tables are read, and a cell is named by its row and column", "/tables", async (cua, step) => {
  await step("a cell gives its text, or what its control holds", async () => {
    const { columns, rows, total_rows } = await cua.ok("read_table", { name: "Stock" });
    assert.deepEqual([columns, total_rows], [["Part", "Count", "Keep", ""], 2]);
    assert.deepEqual(rows, [["Bolt", "4", "false", "Remove"], ["Nut M6", "", "true", "Remove"]]);
  });

  await step("merged cells keep the others under their headers", async () => {
    const { columns, rows } = await cua.ok("read_table", { name: "Sales" });
    assert.deepEqual([columns, ...rows], [["Town", "Year One", "Year Two"], ["Ely", "closed", "closed"], [
      "Rye",
      "3",
      "4",
    ]]);
  });

  await step("a table that has only its rows in view says so", async () => {
    const { columns, rows, incomplete } = await cua.ok("read_table", { name: "Log" });
    assert.deepEqual([columns, rows], [["When", "When", "What"], [["May", "rain", "rain"]]]);
    assert.match(incomplete, /only the rows in view/);
  });

  await step("an action goes to the cell's only control, and a check sees its text", async () => {
    await cua.ok("browser_type", { row: "Bolt", column: "Count", text: "7", replace: true });
    await cua.ok("browser_click", { row: "Nut M6", column: "" });
    assert.deepEqual(await site.events("remove nut"), ["bolts 7", "remove nut"]);
    await cua.ok("browser_wait_for", { row: "Rye", column: "Year Two", value: "4" });
  });
});

pageTest(
  "a form is filled in one batch, each field is read back, and paying needs a confirmation",
  "/form",
  async (cua, step) => {
    await step("one batch fills and sends the form", async () => {
      const { steps, text } = await cua.ok("run_steps", {
        steps: [
          { browser_type: { name: "Name", text: " Ada 😀" } },
          { browser_type: { name: "Code", text: "a1", mode: "keystrokes" } },
          { browser_type: { name: "Secret", text: "swordfish", replace: true } },
          { browser_type: { name: "Day", text: "2030-01-31" } },
          { browser_type: { name: "Size", text: "large" } },
          { browser_click: "Gift wrap" },
          { browser_type: { name: "Notes", text: "\nThree" } },
          { browser_type: { name: "Letter", text: " Sir" } },
          { browser_click: "Save", expect: { text: "Thank you" } },
        ],
        observe: true,
      });
      assert.deepEqual(
        steps.map(({ status }) => status),
        ["done", "done", "unconfirmed", ...Array(6).fill("done")],
        text,
      );
      const sent = {
        name: "Dr Ada 😀",
        code: "a1",
        secret: "swordfish",
        day: "2030-01-31",
        size: "Large",
        gift: "on",
        notes: "One\nTwo\nThree",
      };
      assert.deepEqual(await site.events(), ["key a", "key 1", "letter Dear Sir", JSON.stringify(sent)]);
      assert.match(text, /\[p\d+:\d+\] textbox "Name": "Dr Ada 😀"/);
      assert.match(steps[4].message, /in select "Size"$/);
    });

    await step("a field that takes part of the text is partial", async () => {
      const cut = await cua.ok("browser_type", { name: "Code", text: "xyz" });
      assert.deepEqual([cut.effect, cut.delivery.delivered_count], ["partial", 1]);
    });
    await step("a field is emptied", async () => {
      assert.equal((await cua.ok("browser_type", { name: "Name", text: "", replace: true })).effect, "confirmed");
    });
    await step("an option is chosen by a click", async () => {
      assert.equal((await cua.ok("browser_click", { name: "Medium" })).effect, "confirmed");
    });
    await step("an option that is missing is refused, with those that exist", async () => {
      assert.match(
        (await cua.refused("value_rejected", "browser_type", { name: "Size", text: "Huge" })).next,
        /"Medium"/,
      );
    });
    await step("a button takes no text", async () => {
      await cua.refused("browser_input_trust_unavailable", "browser_type", { name: "Save", text: "x" });
    });
    await step("a disabled button is refused", async () => {
      await cua.refused("element_disabled", "run_steps", { steps: [{ browser_click: "Locked", timeout_ms: 0 }] });
    });
    await step("paying needs a confirmation", async () => {
      const pay = { steps: [{ browser_click: "Pay now" }] };
      const { accord } = await cua.refused("confirmation_required", "run_steps", pay);
      assert.deepEqual(await site.events(), []);
      await cua.ok("run_steps", { ...pay, confirm: true, accord });
      assert.deepEqual(await site.events(), ["Pay now true"]);
    });
  },
);

pageTest("no way of reading a page gives a password, or its length", "/form", async (cua, step) => {
  const window = { window_id: prepared.window_id };
  await step("no snapshot, text or query holds it", async () => {
    const reads = [
      await cua.ok("get_browser_state"),
      await semantic(cua),
      await cua.ok("page", { ...window, action: "get_text" }),
      await cua.ok("page", {
        ...window,
        action: "query_dom",
        css_selector: "input[name]",
        attributes: ["name", "value"],
      }),
    ];
    for (const read of reads) {
      assert.match(read.text, /secret/i);
      assert.doesNotMatch(JSON.stringify(read), /hunter2|•/);
    }
    assert.match(reads[3].text, /value=Dr/);
  });
  await step("a selector cannot probe its value", async () => {
    await cua.refused("browser_route_unavailable", "page", {
      ...window,
      action: "query_dom",
      css_selector: "[value^=h]",
    });
  });
  await step("a script needs the unrestricted mode", async () => {
    await cua.refused("unbounded_operation_requires_unrestricted", "page", {
      ...window,
      action: "execute_javascript",
      javascript: "1",
    });
  });
});

pageTest(
  "snapshots and clicks go through shadow roots, and frames of this and another site",
  "/frames",
  async (cua, step) => {
    await step("the plain snapshot has open shadow roots and both frames", async () => {
      const plain = await cua.ok("get_browser_state", { target_id: prepared.target_id, tab_id: prepared.tab_id });
      assert.partialDeepStrictEqual(framesOf(plain), { Open: "main", Near: "iframe", Far: "oopif" });
      await cua.ok("browser_click", { ref: refOf(plain, "Near") });
    });
    const state = await semantic(cua);
    await step("the semantic snapshot has closed shadow roots too", () => {
      assert.partialDeepStrictEqual(framesOf(state), { Open: "main", Closed: "main", Near: "iframe", Far: "oopif" });
      assert.equal(state.refs.find(({ name }) => name === "Far").visibility, "offscreen");
    });
    await step("clicks and text arrive in each, as trusted input", async () => {
      for (const name of ["Far", "Open", "Closed"]) await cua.ok("browser_click", { ref: refOf(state, name) });
      assert.equal((await cua.ok("browser_type", { name: "Town", text: "Oslo" })).effect, "confirmed");
      await cua.refused("ambiguous_element", "browser_click", { name: "Remove" });
      await cua.ok("browser_click", { name: "Remove", within: "Shipping" });
      assert.deepEqual(await site.events(), [
        "Near true",
        "Far true",
        "Open true",
        "Closed true",
        "town Oslo",
        "Remove true",
      ]);
    });
    await step("a snapshot is scoped to a section", async () => {
      const scoped = await semantic(cua, { scope_ref: refOf(state, "Shipping") });
      assert.deepEqual(scoped.refs.map(({ name }) => name).sort(), ["Far", "Remove", "Town"]);
    });
    await step("a new snapshot makes the old refs stale", async () => {
      await cua.refused("browser_ref_stale", "browser_click", { ref: refOf(state, "Open") });
    });
  },
);

pageTest(
  "a covered or hidden button is refused, and only a scripted click reaches it",
  "/covered",
  async (cua, step) => {
    await step("a covered button is refused, and its cover is named", async () => {
      const covered = await cua.refused("browser_action_unavailable", "browser_click", { name: "Under" });
      assert.deepEqual([covered.covered_by, covered.effect, covered.escalation.target], [
        "div #veil",
        "refused",
        "page",
      ]);
      assert.equal((await semantic(cua)).snapshot.omitted.page_occluded, 1);
    });
    const ref = refOf(await cua.ok("get_browser_state"), "Hidden");
    await step("a hidden button is refused", async () => {
      await cua.refused("element_not_visible", "browser_click", { ref });
      assert.deepEqual(await site.events(), []);
    });
    await step("a scripted click reaches it", async () => {
      assert.equal((await cua.ok("browser_click", { ref, input_route: "dom_event" })).route, "dom");
      assert.deepEqual(await site.events(), ["Hidden false"]);
    });
  },
);

pageTest("what a page undoes, disables or still shows is not reported as done", "/tricky", async (cua, step) => {
  await step("a disabled password shows no length", async () => {
    assert.doesNotMatch(JSON.stringify(await semantic(cua)), /•/);
  });
  await step("text that spans elements is found, and is not taken for gone", async () => {
    await cua.ok("browser_wait_for", { text: "Saving 3 files" });
    await cua.refused("condition_not_met", "browser_wait_for", { text: "Saving 3 files", gone: true, timeout_ms: 100 });
  });
  await step("a choice that the page undoes is reported", async () => {
    assert.match((await cua.ok("browser_type", { name: "Firm", text: "Two" })).summary, /undid/);
  });
  await step("an option of a disabled select is refused", async () => {
    await cua.refused("element_disabled", "browser_click", { ref: refOf(await cua.ok("get_browser_state"), "Four") });
  });
  await step("a line break in a one-line field is unverifiable", async () => {
    assert.equal((await cua.ok("browser_type", { name: "Line", text: "\n" })).effect, "unverifiable");
  });
  await step("a right click opens no native menu", async () => {
    await cua.ok("browser_pointer", { action: "right_click", name: "Pad" });
    assert.deepEqual(await site.events("muted true"), ["muted true"]);
  });
  await step("typing is read back on a page without scripts", async () => {
    await cua.ok("browser_navigate", { url: `${site.url}/scriptless` });
    assert.equal((await cua.ok("browser_type", { name: "Line", text: "a" })).effect, "confirmed");
  });
});

pageTest("once its row has changed a ref stays stale, and the element's name still works", "/cart", async (cua) => {
  const ref = refOf(await semantic(cua), "More");
  await cua.ok("browser_click", { ref });
  await cua.ok("browser_click", { name: "More" });
  await cua.ok("page", { window_id: prepared.window_id, action: "query_dom", css_selector: "button" });
  await cua.refused("browser_ref_stale", "browser_click", { ref });
  assert.deepEqual(await site.events(), ["1", "2"]);
  assert.equal(
    (await cua.ok("get_browser_state", { window_id: prepared.window_id, tab_title: "Cart" })).mode,
    "snapshot",
  );
});

pageTest("a wait claims nothing of a value or a state that it cannot read", "/form", async (cua, step) => {
  const holds = async (condition) => !(await cua.call("browser_wait_for", { ...condition, timeout_ms: 50 })).code;
  const claims = [
    [{ name: "Code", value: "" }, true],
    [{ name: "Name", value_contains: "DR" }, true],
    [{ name: "Gift wrap", selected: false }, true],
    [{ name: "Name", value: "Mr", gone: true }, true],
    [{ name: "Secret", value: "" }, false],
    [{ name: "Secret", value_contains: "hunter", gone: true }, false],
    [{ name: "Save", selected: false }, false],
  ];
  for (const [condition, expected] of claims) {
    await step(`${JSON.stringify(condition)} is ${expected}`, async () => {
      assert.equal(await holds(condition), expected);
    });
  }
});

pageTest("waits and queries see the end of a long text, and nothing of a password", "/draft", async (cua, step) => {
  await step("a wait", async () => {
    const { found } = await cua.ok("browser_wait_for", { name: "Draft", value_contains: "yours truly" });
    assert.match(found, /^.{1,250}Yours truly"/);
    await cua.refused("condition_not_met", "browser_wait_for", { text: "Yours truly", gone: true, timeout_ms: 0 });
    await cua.refused("condition_not_met", "browser_wait_for", { text: "hunter2", timeout_ms: 0 });
  });
  await step("a query", async () => {
    const look = (query) => cua.ok("get_browser_state", { snapshot_format: "semantic_v2", query });
    assert.deepEqual((await look("truly")).refs.map(({ name }) => name), ["Draft"]);
    assert.match((await look("print")).outline, /Terms\./);
    assert.deepEqual((await look("hunter2")).refs, []);
  });
});

pageTest("a page with no doctype is clicked like any other", "/old", async (cua) => {
  await cua.ok("browser_click", { name: "Go" });
  assert.deepEqual(await site.events("old"), ["old"]);
});

pageTest(
  "a prompt is reported with its message, hangs no call, and takes its answer",
  "/dialogs",
  async (cua, step) => {
    const { dialog } = await cua.ok("browser_click", { name: "Ask" });
    await step("the prompt is reported by the click, and by a read that it blocks", async () => {
      assert.partialDeepStrictEqual(dialog, { kind: "prompt", message: "Your name?", default_prompt: "nobody" });
      assert.deepEqual((await cua.refused("browser_action_unavailable", "get_browser_state")).dialog, dialog);
    });
    await step("inspect sees it", async () => {
      assert.equal((await cua.ok("browser_dialog", { action: "inspect" })).present, true);
    });
    await step("another dialog's id is refused", async () => {
      await cua.refused("browser_action_unavailable", "browser_dialog", { action: "accept", dialog_id: "dialog-0" });
    });
    await step("it is accepted with a text, and dismissed in a batch", async () => {
      await cua.ok("browser_dialog", { action: "accept", dialog_id: dialog.dialog_id, prompt_text: "Ada" });
      await cua.ok("run_steps", { steps: [{ browser_click: "Ask" }, { browser_dialog: "dismiss" }] });
      assert.deepEqual(await site.events("answer null"), ["answer Ada", "answer null"]);
    });
  },
);

pageTest("files are uploaded, and a download keeps a safe name and overwrites nothing", "/files", async (cua, step) => {
  const from = sharedFolder();
  const to = sharedFolder();
  const files = ["one", "two"].map((name) => {
    writeFileSync(join(from, name), name);
    return join(from, name);
  });
  await step("a click on a file input says that it asks for a file", async () => {
    assert.match((await cua.ok("browser_click", { name: "Papers" })).summary, /asks for a file/);
  });
  await step("a folder is refused", async () => {
    await cua.refused("file_error", "browser_set_input_files", { name: "Papers", files: [from] });
  });
  await step("two files are uploaded", async () => {
    await cua.ok("browser_set_input_files", { name: "Papers", files });
    assert.deepEqual(await site.events("one,two"), ["one,two"]);
  });

  await step("a download keeps a safe name, and overwrites nothing", async () => {
    const first = await cua.ok("browser_download", { name: "Report", destination_root: to });
    assert.deepEqual([first.bytes, readFileSync(first.path, "utf8")], [7, "figures"]);
    writeFileSync(first.path, "edited");
    const second = await cua.ok("browser_download", { name: "Report", destination_root: to });
    assert.match(basename(second.path), /a_b \(1\)\.txt$/);
    assert.deepEqual([readFileSync(first.path, "utf8"), readdirSync(to).length], ["edited", 2]);
  });
  await step("a link that downloads nothing is partial", async () => {
    const none = await cua.refused("browser_action_unavailable", "browser_download", {
      name: "Nothing",
      destination_root: to,
      timeout_ms: 1000,
    });
    assert.equal(none.effect, "partial");
  });
});

pageTest("the pointer hovers, clicks twice and right, drags both ways, and scrolls", "/pointer", async (cua) => {
  for (const action of ["hover", "double_click", "right_click"]) {
    await cua.ok("browser_pointer", { action, name: "Pad" });
  }
  await cua.ok("browser_pointer", { action: "drag", name: "Card", destination_name: "Bin" });
  await cua.ok("browser_pointer", { action: "drag", x: 106, y: 258, to_x: 400, to_y: 258 });
  assert.equal((await cua.ok("browser_pointer", { action: "scroll", delta_y: 500 })).effect, "confirmed");
  assert.deepEqual(await site.events("scrolled 500"), [
    "enter",
    "double",
    "menu",
    "dropped card",
    "level 100",
    "scrolled 500",
  ]);
});

pageTest("a click waits for the page that it leads to, and old refs are then stale", "/links", async (cua, step) => {
  await step("the click gives the new page, and its ref is then stale", async () => {
    const ref = refOf(await semantic(cua), "Onward");
    assert.deepEqual((await cua.ok("browser_click", { ref })).page, {
      url: `${site.url}/long`,
      title: "Long",
      http_status: 200,
      loaded: true,
    });
    await cua.refused("browser_ref_stale", "browser_click", { ref });
  });
  await step("a redirect is followed", async () => {
    assert.equal((await cua.ok("browser_navigate", { url: `${site.url}/moved` })).url, `${site.url}/long`);
  });
  await step("an error page gives its status", async () => {
    assert.equal((await cua.ok("browser_navigate", { url: `${site.url}/missing` })).http_status, 404);
  });
  await step("an address that is not a web page's is refused", async () => {
    for (const url of ["file:///C:/Windows/win.ini", "javascript:alert(1)", "chrome://settings", "example.com"]) {
      await cua.refused("invalid_arguments", "browser_navigate", { url });
    }
  });
});

pageTest(
  "a long page comes in parts, each row once, and a query finds a row in any part",
  "/long",
  async (cua, step) => {
    for (const snapshot_format of ["semantic_v2", "dom_refs_v1"]) {
      await step(`${snapshot_format}: the parts hold each row once`, async () => {
        const parts = [await cua.ok("get_browser_state", { snapshot_format })];
        while (parts.at(-1).continuation) {
          parts.push(await cua.ok("get_browser_state", { continuation: parts.at(-1).continuation }));
        }
        const names = parts.flatMap(({ refs }) => refs.map((row) => row.name ?? row.text));
        assert.deepEqual([names.length, new Set(names).size, names[0], parts[0].truncated], [400, 400, "Row 0", true]);
        await cua.refused("browser_ref_stale", "get_browser_state", { continuation: parts[0].continuation });
      });
      await step(`${snapshot_format}: a query finds a row of the last part`, async () => {
        const { refs: [found, ...others] } = await cua.ok("get_browser_state", { snapshot_format, query: "row 377" });
        await cua.ok("browser_click", { ref: found.ref });
        assert.deepEqual([await site.events(), others], [["Row 377 true"], []]);
      });
    }
  },
);

pageTest(
  "a tab that is not in front is pictured, and one that spins or crashes leaves the other reachable",
  "/links",
  async (cua, step) => {
    const { new_tabs: [aside] } = await cua.ok("browser_click", { name: "Aside" });
    await cua.ok("browser_wait_for", { tab_id: aside, name: "Save" });
    await cua.ok("wait_for", { window: "Order - " });
    await step("the tabs are listed, with the one in front", async () => {
      const { tabs } = await cua.ok("get_browser_state", { window_id: prepared.window_id });
      assert.deepEqual(Object.fromEntries(tabs.map(({ title, active }) => [title, active])), {
        Links: false,
        Order: true,
      });
    });
    const behind = { tab_id: prepared.tab_id };
    await step("the tab behind is pictured", async () => {
      const { image, screenshot } = await cua.ok("get_browser_state", { ...behind, include_screenshot: true });
      assert.deepEqual([decodePng(image).at(300, 300), decodePng(image).width], [
        0x0000ff,
        screenshot.viewport_css_width,
      ]);
    });

    await step("a crashed tab says so, and is loaded again", async () => {
      await cua.refused("outcome_unknown", "browser_click", { ...behind, name: "Fill", timeout_ms: 60_000 });
      assert.match((await cua.refused("browser_route_unavailable", "get_browser_state", behind)).text, /crashed/);
      await cua.ok("browser_navigate", { ...behind, url: `${site.url}/links` });
    });
    await step("while one tab spins, the other is operated", async () => {
      await cua.ok("browser_navigate", { tab_id: aside, url: `${site.other}/form` });
      await cua.refused("outcome_unknown", "browser_click", { ...behind, name: "Spin", timeout_ms: 2000 });
      await cua.refused("timeout", "get_browser_state", { ...behind, timeout_ms: 300 });
      await cua.ok("browser_click", { tab_id: aside, name: "Pay now" });
      assert.deepEqual(await site.events(), ["filling", "spinning", "Pay now true"]);
    });
    await cua.ok("end_session");
  },
);
