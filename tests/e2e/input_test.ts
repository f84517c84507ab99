import assert from "node:assert/strict";
import { dll } from "../../ffi/dll.ts";
import { RealInput } from "../../platform/input/real_input.ts";
import { MODIFIER_KEYS } from "../../platform/model/input/keys.ts";
import { cursorPosition } from "../../platform/windows/displays.ts";
import { Window } from "../../platform/windows/window.ts";
import { at, FOREGROUND, openCanvas } from "./harness/canvas.ts";
import { desktopTest, startWin32, WINE_ONLY, wineOnly } from "./harness/desktop.ts";
import { Cli } from "./harness/driver.ts";
import { MANAGED, openForm, plainDriver } from "./harness/forms.ts";
import { HAS_RELAY as UNDER_WINE } from "./harness/relay.ts";

const DRAG = { from_x: 100, from_y: 300, to_x: 160, to_y: 320, coordinate_space: "client" };

/** [tool, arguments, what the canvas must journal] */
const GESTURES = [
  ["click", at(200, 100), ["down left 200 100", "up left 200 100"]],
  ["right_click", at(300, 100), ["down right 300 100", "up right 300 100"]],
  ["click", { ...at(400, 100), button: "middle" }, ["down middle 400 100", "up middle 400 100"]],
  ["double_click", at(500, 100), ["down left 500 100", "up left 500 100", "double left 500 100", "up left 500 100"]],
  ["click", { ...at(600, 100), modifier: ["ctrl"] }, ["down left 600 100 ctrl", "up left 600 100 ctrl"]],
  ["scroll", { ...at(50, 60), direction: "down", amount: 2 }, ["wheel -120 50 60", "wheel -120 50 60"]],
  ["scroll", { ...at(50, 60), direction: "right", amount: 1 }, ["hwheel 120 50 60"]],
  ["drag", { ...DRAG, steps: 2 }, ["down left 100 300", "drag 130 310", "drag 160 320", "up left 160 320"]],
];

for (const delivery_mode of ["background", "foreground"]) {
  desktopTest(`${delivery_mode}: each gesture and key lands where it is aimed, once`, async (person, step) => {
    const { app, cua, input, report } = await openCanvas(person);
    const cursor = cursorPosition();
    const call = (tool, args) => cua.ok(tool, { ...app.target, delivery_mode, ...args });
    for (const [tool, args, journal] of GESTURES) {
      await step(`${tool} gives ${journal[0]}`, async () => {
        assert.equal((await call(tool, args)).delivery.mode, delivery_mode);
        // The system repeats the mouse's position now and then, which is no movement.
        const place = (line = "") => /\d+ \d+/.exec(line)?.[0];
        // Wine gives a real horizontal wheel its place in client coordinates, where Windows gives the screen's.
        const comparable = (line) =>
          UNDER_WINE && delivery_mode === "foreground" ? line.replace(/^(hwheel \S+).*/, "$1") : line;
        const lines = (await input()).filter((line) => !line.startsWith("key")).map(comparable);
        assert.deepEqual(
          lines.filter((line, i) => !line.startsWith("drag") || place(line) !== place(lines[i - 1])),
          journal.map(comparable),
          tool,
        );
      });
    }
    await step("named keys arrive, extended where they must be", async () => {
      await call("press_key", { key: "left" });
      await call("press_key", { key: "f13" });
      // Wine may repeat a release when it compares its keyboard with the X server's.
      const keys = (await input()).filter((line, i, all) =>
        !(UNDER_WINE && line.startsWith("keyup") && line === all[i - 1])
      );
      assert.deepEqual(keys, ["keydown 25 extended", "keyup 25 extended", "keydown 7c", "keyup 7c"]);
    });
    await step("a shortcut and a text arrive", async () => {
      await call("hotkey", { keys: ["ctrl", "s"] });
      await call("type_text", { text: "a🍒B" });
      assert.deepEqual((await input()).filter((line) => !line.startsWith("key")), [
        "shortcut Save",
        "char 0061",
        "char d83c",
        "char df52",
        "char 0042",
      ]);
    });
    await step("no modifier is left down, and the cursor is where it was", async () => {
      assert.match(await report(), /caps=0$/, "no modifier is left down");
      assert.deepEqual(cursorPosition(), cursor);
    });
    await step("a hover arrives", async () => {
      await call("hover", at(70, 80));
      assert.ok((await app.events()).includes("move 70 80"));
    });
    if (delivery_mode === "background") return;
    await step("a hover leaves the cursor on its point", async () => {
      const left = cursorPosition();
      await call("hover", at(90, 80));
      assert.deepEqual(cursorPosition(), { x: left.x + 20, y: left.y }, "a foreground hover leaves the cursor");
      await person.hasFocusBack();
    });
  });
}

desktopTest(
  "input that a toolkit drops is refused with nothing sent, and the rest is delivered",
  async (person, step) => {
    const TRIES = {
      mouse_click: ["right_click", at(200, 100)],
      mouse_move: ["drag", { ...DRAG, duration_ms: 0 }],
      mouse_scroll: ["scroll", { ...at(200, 100), direction: "up" }],
      keystroke: ["press_key", { key: "enter" }],
      key_combo: ["hotkey", { keys: ["ctrl", "q"] }],
      text_input: ["type_text", { text: "x" }],
    };
    const DROPPED = [
      ["--class Chrome_WidgetWin_1", "mouse_click mouse_move mouse_scroll keystroke key_combo text_input"],
      ["--class HwndWrapper[x]", "mouse_click mouse_move mouse_scroll keystroke key_combo text_input"],
      ["--child-class Chrome_WidgetWin_0", "mouse_move mouse_scroll key_combo"],
      ["--class TkTopLevel", "mouse_click mouse_move mouse_scroll keystroke key_combo text_input"],
      ["--class gdkWindowToplevel", "mouse_click mouse_move"],
      ["--class SALFRAME", "keystroke key_combo"],
      ["--class mintty", "text_input"],
      ["--class WinUIDesktopWin32WindowClass", "mouse_click mouse_move keystroke key_combo text_input"],
      ["--class ApplicationFrameWindow", "mouse_click mouse_move keystroke key_combo text_input"],
    ];
    for (const [flags, dropped] of DROPPED) {
      const { app, cua, input } = await openCanvas(person, flags.split(" "));
      await step(`${flags} drops ${dropped}`, async () => {
        for (const [kind, [tool, args]] of Object.entries(TRIES)) {
          const { code, event_kind } = await cua.call(tool, { ...app.target, ...args, delivery_mode: "auto" });
          const expected = dropped.includes(kind)
            ? ["background_unavailable", kind, false]
            : [undefined, undefined, true];
          assert.deepEqual([code, event_kind, (await input()).length > 0], expected, `${flags}: ${tool}`);
        }
      });
      if (flags === DROPPED[0][0]) {
        await step("Chromium takes a single click, and a double one needs pointer injection", async () => {
          await cua.ok("click", { ...app.target, ...at(5, 5) });
          assert.deepEqual(await input(), ["down left 5 5", "up left 5 5"]);
          assert.match(
            (await cua.call("double_click", { ...app.target, ...at(5, 5) })).refusal.message,
            /allow_pointer_injection/,
          );
        });
      }
      await app[Symbol.asyncDispose]();
    }
  },
);

desktopTest(
  "a noted drop is refused until it is undone; so are the title bar and a minimised window",
  async (person, step) => {
    const { app, cua, input } = await openCanvas(person);
    const click = { ...app.target, ...at(9, 9) };
    await step("a noted drop is refused until it is undone", async () => {
      assert.deepEqual((await cua.ok("note_drop", { ...app.target, kind: "mouse_click" })).drops, [{
        app: "canvas.exe",
        kind: "mouse_click",
      }]);
      await cua.refused("background_unavailable", "click", click);
      assert.deepEqual((await cua.ok("note_drop", { app: "canvas.exe", kind: "mouse_click", undo: true })).drops, []);
    });
    await step("a drag of the title bar is refused", async () => {
      const title = await cua.refused("background_unavailable", "drag", {
        ...app.target,
        from_x: 300,
        from_y: 12,
        to_x: 400,
        to_y: 100,
      });
      assert.match(title.next, /set_window_frame/);
    });
    await step("a point needs exactly one target", async () => {
      await cua.refused("desktop_coordinate_scope_required", "click", { x: 1, y: 1 });
      await cua.refused("invalid_action_target", "click", {
        ...click,
        target: { kind: "desktop", display_id: "primary" },
      });
    });
    await step("nothing was sent, and the click works again", async () => {
      assert.deepEqual(await input(), []);
      await cua.ok("click", { ...at(9, 9), target: { kind: "window", ...app.target } });
      assert.equal((await input()).length, 2);
    });
    await step("a minimised window is refused", async () => {
      await app.do("minimize");
      await cua.refused("window_minimized", "click", click);
    });
  },
);

desktopTest(
  "a hold keeps the window in front across processes, until its release or the session's end",
  async (person, step) => {
    const { app, input } = await openCanvas(person);
    const cli = new Cli();
    for (const ending of ["release_foreground", "end_session"]) {
      await step(`until ${ending}`, async () => {
        assert.equal(
          (await cli.ok("click", { ...app.target, ...at(20, 20), ...FOREGROUND, hold: true })).foreground,
          "held",
        );
        await cli.ok("press_key", { scope: "desktop", key: "f5" });
        assert.equal(Window.foreground.id, app.window_id);
        await cli.ok(ending);
        await person.hasFocusBack();
        assert.deepEqual((await input()).slice(-2), ["keydown 74", "keyup 74"]);
      });
    }
  },
);

desktopTest(
  "when the person switches away, foreground typing stops as partial and leaves them there",
  async (person) => {
    const { app, cua } = await openCanvas(person);
    const typing = cua.ok("type_text", { ...app.target, ...FOREGROUND, text: "x".repeat(300), delay_ms: 100 });
    await app.saw("char 0078");
    await person.cover();
    const { effect, delivery } = await typing;
    assert.ok(effect === "partial" && delivery.delivered_count < 100, `${effect} ${delivery.delivered_count}`);
    await person.disturbances();
    assert.equal(Window.foreground.id, person.app.window_id);
  },
);

desktopTest("a chord that fails half way leaves no modifier down", () => {
  const sent = [];
  assert.throws(() => {
    using input = new RealInput(({ ki }) =>
      sent.length === 2 && !(ki.dwFlags & 2) ? assert.fail("refused") : sent.push([ki.wVk, ki.dwFlags])
    );
    for (const key of [MODIFIER_KEYS.ctrl, MODIFIER_KEYS.win, { code: 0x41, extended: false }]) input.key(key, "down");
  });
  assert.deepEqual(sent, [[0x11, 0], [0x5b, 1], [0x5b, 3], [0x11, 2]]);
  return Promise.resolve();
});

desktopTest("in an app that is slow to take keystrokes, a line break keeps its place", async (person) => {
  const { app, cua, input } = await openCanvas(person, ["--slow"]);
  const line = "a".repeat(40);
  await cua.ok("type_text", { ...app.target, text: `${line}\nb` });
  const typed = (await input()).flatMap((event) => /^char (\w+)/.exec(event)?.[1] ?? []);
  assert.equal(String.fromCharCode(...typed.map((code) => parseInt(code, 16))), `${line}\rb`);
});

desktopTest("keystrokes keep their case under Caps Lock, which stays on", async (person) => {
  const { app, cua, input, report } = await openCanvas(person);
  const held = { ...app.target, ...FOREGROUND, hold: true };
  await cua.ok("press_key", { ...held, key: "capslock" });
  await cua.ok("type_text", { ...held, text: "aB" });
  const typed = (await input()).filter((line) => line.startsWith("char"));
  const state = await report();
  await cua.ok("press_key", { ...held, key: "capslock" });
  await cua.ok("release_foreground");
  assert.deepEqual([typed, /caps=1/.test(state)], [["char 0061", "char 0042"], true]);
  await person.hasFocusBack();
});

desktopTest("each rung of the text ladder is read back, and paste gives the clipboard back", async (person, step) => {
  const { app, cua, form } = await openForm(person);
  await cua.ok("clipboard_write", { text: "the person's own 🍒" });
  const type = async (args) => {
    const { effect, via } = await cua.ok("type_text", { ...form.at("Edit", "City"), ...args });
    return [effect, via, (await app.events()).at(-1)].join(" ");
  };
  await step("keystrokes", async () => {
    assert.equal(await type({ text: "a🍒", method: "keystrokes" }), "confirmed posted_input text City=a🍒");
  });
  await step("paste", async () => {
    assert.equal(await type({ text: "b", method: "paste" }), "confirmed control_message text City=a🍒b");
  });
  await step("keystrokes that replace", async () => {
    assert.equal(
      await type({ text: "new", method: "keystrokes", replace: true }),
      "confirmed posted_input text City=new",
    );
  });
  await step("the person has their clipboard and their focus", async () => {
    assert.equal((await cua.ok("clipboard_read", { include_text: true })).text, "the person's own 🍒");
    assert.deepEqual(await person.disturbances(), []);
  });
  await step("real input", async () => {
    assert.equal(await type({ text: "a🍒b", replace: true, ...FOREGROUND }), "confirmed send_input text City=a🍒b");
    await person.hasFocusBack();
  });
});

desktopTest(
  "a pixel click on a classic control works it by message, and a token follows a window that moved",
  async (person, step) => {
    const { app, cua } = await openForm(person);
    const form = await cua.read(app, { include_screenshot: true });
    const centre = (role, label) => {
      const { x, y, w, h } = form.element(role, label).screenshot_frame;
      return { ...app.target, x: x + w / 2, y: y + h / 2 };
    };
    await app.do("move 360 60");
    await step("clicks, text and scrolling at a point go by message, in the background", async () => {
      assert.equal((await cua.ok("click", centre("CheckBox", "Gift wrap"))).effect, "confirmed");
      await cua.ok("click", centre("Button", "Remove"));
      await cua.ok("type_text", { ...centre("Edit", "Email"), text: "at a point" });
      await cua.ok("scroll", { ...centre("ListItem", "Apple"), direction: "down", by: "page" });
      assert.equal((await cua.ok("find_elements", { ...app.target, name: "Apple" })).elements[0].offscreen, true);
      assert.deepEqual(await app.events(), ["check Gift wrap=1", "click Remove Billing", "text Email=at a point"]);
      assert.deepEqual(await person.disturbances(), []);
    });
    await step("a real double click finds a row that is out of view", async () => {
      await cua.ok("double_click", { ...form.at("ListItem", "Row 50"), ...FOREGROUND });
      assert.equal((await app.events()).at(-1), "open Fruit=Row 50");
      await person.hasFocusBack();
    });
  },
);

desktopTest(
  "WPF: a shortcut goes by its accelerator key, and a clipped button is scrolled in for a real click",
  async (person, step) => {
    const { app, cua, form } = await openForm(person, "wpf");
    await step("a shortcut and a scroll go through UI Automation, in the background", async () => {
      assert.equal((await cua.ok("hotkey", { ...app.target, keys: ["ctrl", "s"] })).via, "uia");
      assert.equal((await cua.ok("scroll", { ...form.at("List", "Fruit"), direction: "down" })).effect, "confirmed");
      assert.deepEqual(await person.disturbances(), []);
    });
    await step("a real click and real keys arrive", async () => {
      await cua.ok("click", { ...form.at("Button", "Accept"), ...FOREGROUND, timeout_ms: 20_000 });
      assert.equal(
        (await cua.ok("type_text", { ...form.at("Edit", "Name"), text: "Ada", ...FOREGROUND })).effect,
        "confirmed",
      );
      assert.deepEqual(await app.events(), [
        "shortcut Save",
        "click Accept",
        "text Name=A",
        "text Name=Ad",
        "text Name=Ada",
      ]);
      await person.hasFocusBack();
    });
  },
  MANAGED,
);

desktopTest("the clipboard takes an image and a file, and waits while another app holds it", async (person, step) => {
  const app = await startWin32("canvas");
  await person.cover();
  const cua = await plainDriver();
  const file = Deno.makeTempFileSync({ suffix: ".png" });
  await cua.ok("get_window_state", { ...app.target, screenshot_out_file: file });
  await step("an image and a file are written, and a missing file is refused", async () => {
    assert.ok((await cua.ok("clipboard_write", { image_path: file })).types.includes("image"));
    assert.ok((await cua.ok("clipboard_write", { file_path: file })).types.includes("file_url"));
    await cua.refused("file_error", "clipboard_write", { file_path: `${file}.missing` });
  });
  await step("a held clipboard is refused, and a write waits for its release", async () => {
    const holder = dll("user32.dll", { OpenClipboard: [["hwnd"], "bool"], CloseClipboard: [[], "bool"] });
    assert.ok(holder.OpenClipboard(app.window_id));
    await cua.refused("clipboard_unavailable", "clipboard_read");
    const patient = cua.ok("clipboard_write", { text: "at last" });
    await cua.ok("list_windows");
    holder.CloseClipboard();
    await patient;
    assert.deepEqual([
      (await cua.ok("clipboard_read")).text,
      (await cua.ok("clipboard_read", { include_text: true })).text,
    ], [null, "at last"]);
  });
});

wineOnly(WINE_ONLY.program, () => {
  desktopTest("winemine: a move played by pixels shows in verify_change", async (person) => {
    const cua = await plainDriver();
    const { pid, windows: [{ window_id }] } = await cua.ok("launch_app", { name: "winemine.exe" });
    try {
      await person.cover();
      const { screenshot_width, screenshot_height } = await cua.ok("get_window_state", { window_id });
      assert.equal((await cua.ok("verify_change", { window_id })).changed, false);
      const x = screenshot_width >> 1;
      const y = screenshot_height - 50;
      await cua.ok("right_click", { window_id, x, y });
      const { changed, region } = await cua.ok("verify_change", { window_id, wait_ms: 5000 });
      assert.ok(changed && region.y + region.height > y - 16, JSON.stringify(region));
    } finally {
      await cua.ok("kill_app", { pid });
    }
  });
});
