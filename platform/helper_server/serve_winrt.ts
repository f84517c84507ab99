import { SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX } from "../../ffi/constants/processes.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { captureFrame } from "../capture/graphics_capture/session.ts";
import { packPixels, unpackPixels } from "../helper/packed_pixels.ts";
import type { WinRtMethods } from "../helper/winrt_helper.ts";
import { enterDesktop } from "../process/desktop.ts";
import { readText } from "../recognition/windows_ocr/read_text.ts";
import { answerRequests } from "./answer_requests.ts";

const METHODS: WinRtMethods = {
  async captureFrame(handle, outer) {
    const frame = await captureFrame(handle, outer);
    return frame ? packPixels(frame) : null;
  },
  readText: (picture) => readText(unpackPixels(picture)),
};

/** The main function of a WinRT helper process. In the MTA, WinRT needs no message loop. */
export async function serveWinRtRequests(): Promise<void> {
  // A crash must show the person no dialog.
  kernel32.SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  enterDesktop("multi");
  await answerRequests(METHODS);
}
