// Windows.Graphics.Capture, and its bridge to Direct3D 11.
import { comInterface } from "./interface.ts";
import { dll } from "../dll.ts";
import { runtimeClass } from "./winrt_activation.ts";

export const DirectXPixelFormat_B8G8R8A8UIntNormalized = 87;

export const d3d11Interop = dll("d3d11.dll", {
  CreateDirect3D11DeviceFromDXGIDevice: [["ptr", "ptr"], "i32"],
});

export const IInspectable = comInterface("IInspectable", "af86e2e0-b12d-4c6a-9c5a-d7aa65101e90", {});
export const IDirect3DDevice = comInterface("IDirect3DDevice", "a37624ab-8d5f-4650-9d3e-9eae3d9bc670", {});
export const IDirect3DSurface = comInterface("IDirect3DSurface", "0bf4a146-13c1-4694-bee3-7abf15eaf586", {});

export const IDirect3DDxgiInterfaceAccess = comInterface(
  "IDirect3DDxgiInterfaceAccess",
  "a9b3d012-3df2-4ee3-b8d1-8695f457d3c1",
  { GetInterface: { slot: 3, in: ["ptr"], out: "ptr" } },
);

/** Since Windows 10 1903. */
export const IGraphicsCaptureItemInterop = comInterface(
  "IGraphicsCaptureItemInterop",
  "3628e81b-3cac-4c60-b7f4-23ce0e0c3356",
  { CreateForWindow: { slot: 3, in: ["hwnd", "ptr"], out: "ptr" } },
);

export const IGraphicsCaptureItem = comInterface("IGraphicsCaptureItem", "79c3f95b-31f7-4ec2-a464-632ef5d30760", {
  get_Size: { slot: 7, in: ["ptr"] },
});

export const IDirect3D11CaptureFramePoolStatics2 = comInterface(
  "IDirect3D11CaptureFramePoolStatics2",
  "589b103f-6bbc-5df5-a991-02e28b3b66d5",
  { CreateFreeThreaded: { slot: 6, in: ["ptr", "i32", "i32", "size"], out: "IDirect3D11CaptureFramePool" } },
);

export const IDirect3D11CaptureFramePool = comInterface(
  "IDirect3D11CaptureFramePool",
  "24eb6d22-1975-422e-82e7-780dbd8ddf24",
  {
    TryGetNextFrame: { slot: 7, out: "IDirect3D11CaptureFrame" },
    CreateCaptureSession: { slot: 10, in: ["ptr"], out: "IGraphicsCaptureSession" },
  },
);

export const IDirect3D11CaptureFrame = comInterface("IDirect3D11CaptureFrame", "fa50c623-38da-4b32-acf3-fa9734ad800e", {
  get_Surface: { slot: 6, out: "IDirect3DSurface" },
  get_ContentSize: { slot: 8, in: ["ptr"] },
});

export const IGraphicsCaptureSessionStatics = comInterface(
  "IGraphicsCaptureSessionStatics",
  "2224a540-5974-49aa-b232-0882536f4cb5",
  { IsSupported: { slot: 6, out: "boolean", nonblocking: true } },
);

export const IGraphicsCaptureSession = comInterface("IGraphicsCaptureSession", "814e42a9-f70f-4ad7-939b-fddcc6eb880d", {
  StartCapture: { slot: 6 },
});

/** Since Windows 10 2004. */
export const IGraphicsCaptureSession2 = comInterface(
  "IGraphicsCaptureSession2",
  "2c39ae40-7d2e-5044-804e-8b6799d4cf9e",
  { put_IsCursorCaptureEnabled: { slot: 7, in: ["u8"] } },
);

/** Since Windows 11 and Windows Server 2022. */
export const IGraphicsCaptureSession3 = comInterface(
  "IGraphicsCaptureSession3",
  "f2cdd966-22ae-5ea1-9596-3a289344c3be",
  { put_IsBorderRequired: { slot: 7, in: ["u8"] } },
);

export const GraphicsCaptureItem = runtimeClass(
  "Windows.Graphics.Capture.GraphicsCaptureItem",
  IGraphicsCaptureItemInterop,
);
export const Direct3D11CaptureFramePool = runtimeClass(
  "Windows.Graphics.Capture.Direct3D11CaptureFramePool",
  IDirect3D11CaptureFramePoolStatics2,
);
export const GraphicsCaptureSession = runtimeClass(
  "Windows.Graphics.Capture.GraphicsCaptureSession",
  IGraphicsCaptureSessionStatics,
);
