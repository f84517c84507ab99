import type * as capture from "./winrt_capture.ts";
import type * as foundation from "./winrt_foundation.ts";
import type * as ocr from "./winrt_ocr.ts";
import type * as direct3d from "./direct3d.ts";
import type * as shell from "./shell.ts";
import type * as uia from "./uia.ts";
import type * as tasks from "./tasks.ts";

/** Every interface that a method may name as its `out`. Names, unlike values, can refer to each other in a cycle. */
export type Interfaces =
  & typeof uia
  & typeof shell
  & typeof tasks
  & typeof direct3d
  & typeof foundation
  & typeof capture
  & typeof ocr;
