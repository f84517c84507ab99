import { Bystander, startWin32 } from "../e2e/harness/desktop.ts";

/** Puts the person's window over the fixtures, so that all work on them is in the background. */
export async function coverFixtures() {
  const person = new Bystander(await startWin32("bystander"));
  await person.cover();
  return person;
}

export function kilobytes(text: string): number {
  return new TextEncoder().encode(text).length / 1000;
}
