// The library on the sources that need more than Windows has: Java's bridge, and recognised text.
import assert from "node:assert/strict";
import { expect } from "../../commands/client/mod.ts";
import { desktopTest } from "../e2e/harness/desktop.ts";
import { connectLibrary } from "../e2e/harness/library.ts";
import { jobTest } from "./harness/gallery.ts";
import { startSwing } from "./harness/java.ts";
import { installOcr } from "./harness/ocr.ts";
import { startPython } from "./harness/python.ts";

const PATIENT = { timeout: 30_000 };

jobTest("the library operates and checks a Swing form", ["jdk"], async ({ cua, person }) => {
  await using driver = await connectLibrary({}, PATIENT);
  await using app = await startSwing(cua, "Swing by library");
  await person.cover();
  const form = driver.window("Swing by library");
  await form.getByLabel("Name").fill("Ada");
  await app.saw("name Ada");
  await expect(form.getByLabel("Name")).toHaveValue("Ada");
  await form.getByRole("CheckBox", { name: "Subscribe" }).check();
  await app.saw("click Subscribe");
  await expect(form.getByText("Subscribe")).toBeChecked();
  await form.getByLabel("Colour").selectOption("Blue");
  await app.saw("colour Blue");
  assert.equal(await form.getByLabel("Colour").inputValue(), "Blue");
});

desktopTest("the library operates and checks a form by its recognised text", async (person) => {
  const home = Deno.makeTempDirSync({ prefix: "cua-home-" });
  installOcr({ home });
  await using driver = await connectLibrary({ CUA_DRIVER_HOME: home }, PATIENT);
  const app = await startPython("imgui_form.py");
  await person.cover();
  const form = driver.window(app.window_id);
  await form.getByText("Inspect").nth(1).click();
  await app.saw("press right Inspect");
  await form.getByLabel("Pilot").fill("Amelia");
  await app.saw("Pilot=Amelia");
  await form.getByText("Rearrange").click();
  await expect(form.getByText("takeoff")).toBeVisible();
  // A text that recognition does not find may still be there.
  await assert.rejects(expect(form.getByText("Boarding")).toBeHidden({ timeout: 0 }), { code: "condition_not_met" });
}, { needs: ["python.exe", "imgui", "ocr"] });
