import { startDaemon } from "./harness/daemon.ts";
import { desktopTest } from "./harness/desktop.ts";
import { Cli } from "./harness/driver.ts";
import { CLIENTS, soak } from "./harness/soak.ts";

const CALLS = 800;

desktopTest(
  `${CALLS} mixed calls from ${CLIENTS} clients are all answered and none is doubled, while an app hangs and crashes`,
  async (person) => {
    await using daemon = await startDaemon(new Cli());
    await soak(person, { daemon, calls: CALLS });
  },
);
