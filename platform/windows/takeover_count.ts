// A counter that all driver processes of this desktop share. It goes up before any of them moves the foreground on
// purpose, so that none takes that for an app's grab, however late it looks.
import { SharedNumber } from "../process/shared_number.ts";

const counter = new SharedNumber("takeovers");

export function takeoverCount(): number {
  return counter.value;
}

export function announceTakeover(): void {
  counter.increment();
}
