import { i32, i64, overlay, ptr, struct, u16, u32 } from "../struct.ts";
import { POINT, RECT } from "./windows.ts";

export const MOUSEINPUT = struct("MOUSEINPUT", {
  dx: i32,
  dy: i32,
  mouseData: u32,
  dwFlags: u32,
  time: u32,
  dwExtraInfo: ptr,
});

export const KEYBDINPUT = struct("KEYBDINPUT", { wVk: u16, wScan: u16, dwFlags: u32, time: u32, dwExtraInfo: ptr });

export const INPUT = struct("INPUT", { type: u32, mi: MOUSEINPUT, ki: overlay(KEYBDINPUT) });

export const KBDLLHOOKSTRUCT = struct("KBDLLHOOKSTRUCT", {
  vkCode: u32,
  scanCode: u32,
  flags: u32,
  time: u32,
  dwExtraInfo: ptr,
});

export const MSLLHOOKSTRUCT = struct("MSLLHOOKSTRUCT", {
  pt: POINT,
  mouseData: u32,
  flags: u32,
  time: u32,
  dwExtraInfo: ptr,
});

export const POINTER_INFO = struct("POINTER_INFO", {
  pointerType: u32,
  pointerId: u32,
  frameId: u32,
  pointerFlags: u32,
  sourceDevice: ptr,
  hwndTarget: ptr,
  ptPixelLocation: POINT,
  ptHimetricLocation: POINT,
  ptPixelLocationRaw: POINT,
  ptHimetricLocationRaw: POINT,
  dwTime: u32,
  historyCount: u32,
  InputData: i32,
  dwKeyStates: u32,
  PerformanceCount: i64,
  ButtonChangeType: u32,
});

export const POINTER_PEN_INFO = struct("POINTER_PEN_INFO", {
  pointerInfo: POINTER_INFO,
  penFlags: u32,
  penMask: u32,
  pressure: u32,
  rotation: u32,
  tiltX: i32,
  tiltY: i32,
});

export const POINTER_TOUCH_INFO = struct("POINTER_TOUCH_INFO", {
  pointerInfo: POINTER_INFO,
  touchFlags: u32,
  touchMask: u32,
  rcContact: RECT,
  rcContactRaw: RECT,
  orientation: u32,
  pressure: u32,
});

export const POINTER_TYPE_INFO = struct("POINTER_TYPE_INFO", {
  type: u32,
  touchInfo: POINTER_TOUCH_INFO,
  penInfo: overlay(POINTER_PEN_INFO),
});

export const LASTINPUTINFO = struct("LASTINPUTINFO", { cbSize: u32, dwTime: u32 });
