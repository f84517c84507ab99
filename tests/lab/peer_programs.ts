// The programs that the benchmark measures the driver against.
import { pythonExe, wheels } from "./provision.ts";
import { upstreamExe } from "./sdk_programs.ts";

const PYWINAUTO_VERSION = "0.6.9";
const PYWINAUTO_NEEDS = ["comtypes==1.4.11", "pywin32==310", "six==1.17.0"];

/** Provisions the peers, and returns the path of each. "pywinauto" is a folder of Python packages. */
export async function peerPrograms(): Promise<Record<string, string | undefined>> {
  return {
    "upstream.exe": await upstreamExe(),
    "python.exe": await pythonExe(),
    pywinauto: await wheels(`pywinauto-${PYWINAUTO_VERSION}`, [`pywinauto==${PYWINAUTO_VERSION}`, ...PYWINAUTO_NEEDS]),
  };
}
