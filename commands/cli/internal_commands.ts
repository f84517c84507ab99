// The commands by which the driver starts its own child processes. Each takes one argument and loads only what it runs.
import { EXIT } from "./exit.ts";

/** Each returns its exit code. */
export const INTERNAL_COMMANDS: Record<string, (argument: string) => Promise<number>> = {
  /** The helper process. */
  async helper(parentPid): Promise<number> {
    const { serveHelperRequests } = await import("../../platform/helper_server/serve.ts");
    await serveHelperRequests(Number(parentPid));
    return EXIT.ok;
  },
  /** The helper process for Windows.Graphics.Capture and Windows.Media.Ocr. */
  async "winrt-helper"(): Promise<number> {
    const { serveWinRtRequests } = await import("../../platform/helper_server/serve_winrt.ts");
    await serveWinRtRequests();
    return EXIT.ok;
  },
  async "overlay"(parentPid): Promise<number> {
    const { runOverlay } = await import("../../platform/overlay/overlay_process.ts");
    runOverlay(Number(parentPid));
    return EXIT.ok;
  },
  async "foreground-hook"(parentPid): Promise<number> {
    const { runForegroundHook } = await import("../../platform/input/foreground_hook.ts");
    runForegroundHook(Number(parentPid));
    return EXIT.ok;
  },
  /** The process that listens to the person's input for `flow record`. */
  async "input-listener"(json): Promise<number> {
    const { runInputListener } = await import("../../platform/input/listener/listener_process.ts");
    runInputListener(JSON.parse(json));
    return EXIT.ok;
  },
  /** The process in which one script of run_script runs. */
  async sandbox(): Promise<number> {
    const { serveScript } = await import("../../platform/sandbox/serve.ts");
    return await serveScript();
  },
  /** The process in which PP-OCR runs. */
  async recognition(folder): Promise<number> {
    const { serveRecognition } = await import("../../platform/recognition/ppocr/serve.ts");
    await serveRecognition(folder);
    return EXIT.ok;
  },
  /** The process that loads one JVM's Java Access Bridge. */
  async "java-bridge"(json): Promise<number> {
    const { serveJavaRequests } = await import("../../platform/sources/java/helper/serve.ts");
    await serveJavaRequests(JSON.parse(json));
    return EXIT.ok;
  },
  async "shell-open"(json): Promise<number> {
    const { runShellOpen } = await import("../../platform/apps/start.ts");
    return runShellOpen(JSON.parse(json));
  },
  async "test-windows"(parentPid): Promise<number> {
    const { runTestWindows } = await import("../../platform/diagnostics/test_windows.ts");
    runTestWindows(Number(parentPid));
    return EXIT.ok;
  },
};
