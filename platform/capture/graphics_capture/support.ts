import { NativeError } from "../../../ffi/errors.ts";
import { GraphicsCaptureSession } from "../../../ffi/com/winrt_capture.ts";

let answer: Promise<boolean> | undefined;

async function askWindows(): Promise<boolean> {
  try {
    using sessions = await GraphicsCaptureSession.factory();
    return await sessions.IsSupported();
  } catch (error) {
    if (error instanceof NativeError) return false;
    throw error;
  }
}

/** Whether this system has Windows.Graphics.Capture. It is asked once, here, so that a "no" costs no helper process. */
export function hasGraphicsCapture(): Promise<boolean> {
  return answer ??= askWindows();
}
