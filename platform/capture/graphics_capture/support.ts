import { NativeError } from "../../../ffi/errors.ts";
import { GraphicsCaptureItem, GraphicsCaptureSession } from "../../../ffi/com/winrt_capture.ts";

let answer: Promise<boolean> | undefined;

async function askWindows(): Promise<boolean> {
  try {
    using sessions = await GraphicsCaptureSession.factory();
    if (!await sessions.IsSupported()) return false;
    // Windows 10 1809 says yes too, but the factory that takes a window's handle came with 1903.
    using _items = await GraphicsCaptureItem.factory();
    return true;
  } catch (error) {
    if (error instanceof NativeError) return false;
    throw error;
  }
}

/** Whether this system has Windows.Graphics.Capture. It is asked once, here, so that a "no" costs no helper process. */
export function hasGraphicsCapture(): Promise<boolean> {
  return answer ??= askWindows();
}
