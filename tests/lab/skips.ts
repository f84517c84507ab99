// A test may be left out on Windows only by name, and with a reason. The reason travels in the name, which is all
// that a JUnit report keeps.
const MARK = " (not on Windows: ";

/** The name under which a test or step that has no meaning on Windows is skipped there. */
export function notOnWindows(name: string, reason: string): string {
  return `${name}${MARK}${reason})`;
}

export function hasSkipReason(name: string): boolean {
  return name.includes(MARK);
}
