import { until } from "../e2e/harness/setting.ts";
import { wineJobTest } from "./harness/gallery.ts";
import { registryValues } from "./harness/registry.ts";

wineJobTest("winecfg: a setting on a later tab is saved", async (job) => {
  const winecfg = await job.open("winecfg.exe");
  await winecfg.getByLabel("Graphics").click();
  await winecfg.getByLabel("Automatically capture the mouse in full-screen windows").check();
  await winecfg.getByLabel("OK").click();
  await until("the setting is in the registry", async () => {
    const values = await registryValues("HKCU\\Software\\Wine\\X11 Driver");
    return values.GrabFullscreen === "Y";
  });
});
