// Windows.Foundation. In a WinRT interface, slots 3 to 5 are IInspectable's.
import { comInterface } from "./interface.ts";
import { f32, i32, struct } from "../struct.ts";

export const AsyncStatus_Started = 0;
export const AsyncStatus_Error = 3;

export const Rect = struct("Rect", { X: f32, Y: f32, Width: f32, Height: f32 });
export const SizeInt32 = struct("SizeInt32", { Width: i32, Height: i32 });

export const IClosable = comInterface("IClosable", "30d5a829-7fa4-4026-83bb-d75bae4ea99e", {
  Close: { slot: 6 },
});

export const IAsyncInfo = comInterface("IAsyncInfo", "00000036-0000-0000-c000-000000000046", {
  get_Status: { slot: 7, out: "i32" },
  get_ErrorCode: { slot: 8, out: "i32" },
  Close: { slot: 10 },
});

// The rest are generic. Each instance has an IID of its own, so these come from methods and never from `cast`.

export const IAsyncOperation = comInterface("IAsyncOperation", "9fc2b0bb-e446-44e2-aa61-9cab8f636af2", {
  GetResults: { slot: 8, out: "ptr" },
});

export const IVectorView = comInterface("IVectorView", "bbe1fa4c-b0e3-4583-baef-1f1b2e483e56", {
  GetAt: { slot: 6, in: ["u32"], out: "ptr" },
  get_Size: { slot: 7, out: "i32" },
});

export const IReference = comInterface("IReference", "61c17706-2d65-11e0-9ae8-d48564015472", {
  get_Value: { slot: 6, in: ["ptr"] },
});
