import { dll } from "../dll.ts";

export const userenv = dll("userenv.dll", {
  CreateEnvironmentBlock: [["ptr", "ptr", "bool"], "bool"],
  DestroyEnvironmentBlock: [["ptr"], "bool"],
});
