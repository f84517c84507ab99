import { ID3D11Device, ID3D11DeviceContext, type ID3D11Texture2D, IDXGIDevice } from "../../../ffi/com/direct3d.ts";
import type { Ref } from "../../../ffi/com/interface.ts";
import * as d3d from "../../../ffi/constants/direct3d.ts";
import { d3d11 } from "../../../ffi/dlls/d3d11.ts";
import { checkResult } from "../../../ffi/errors.ts";
import { bytesAt, OutPointer } from "../../../ffi/memory.ts";
import { D3D11_MAPPED_SUBRESOURCE, D3D11_TEXTURE2D_DESC } from "../../../ffi/structs/direct3d.ts";
import { d3d11Interop, IDirect3DDevice, IInspectable } from "../../../ffi/com/winrt_capture.ts";
import { requireInterface } from "../../../ffi/com/winrt_objects.ts";
import type { Size } from "../../model/geometry/geometry.ts";
import { crop, type Pixels } from "../../model/geometry/pixels.ts";

async function wrapForWinRt(device: Ref<typeof ID3D11Device>): Promise<Ref<typeof IDirect3DDevice>> {
  using dxgi = await requireInterface(device, IDXGIDevice);
  const out = new OutPointer();
  checkResult("CreateDirect3D11DeviceFromDXGIDevice", d3d11Interop.CreateDirect3D11DeviceFromDXGIDevice(dxgi, out));
  using inspectable = IInspectable.adopt(out.value)!;
  return await requireInterface(inspectable, IDirect3DDevice);
}

/** The Direct3D device that frames are captured on. */
export class CaptureDevice implements Disposable {
  private constructor(
    private readonly device: Ref<typeof ID3D11Device>,
    private readonly context: Ref<typeof ID3D11DeviceContext>,
    readonly forWinRt: Ref<typeof IDirect3DDevice>,
    private readonly owned: DisposableStack,
  ) {}

  /** On the GPU, or else on WARP, which is Windows' software renderer. */
  static async create(): Promise<CaptureDevice> {
    const deviceOut = new OutPointer();
    const contextOut = new OutPointer();
    const flags = d3d.D3D11_CREATE_DEVICE_BGRA_SUPPORT;
    const createOn = (driver: number) =>
      d3d11.D3D11CreateDevice(null, driver, null, flags, null, 0, d3d.D3D11_SDK_VERSION, deviceOut, null, contextOut);
    const hasGpu = createOn(d3d.D3D_DRIVER_TYPE_HARDWARE) >= 0;
    if (!hasGpu) checkResult("D3D11CreateDevice", createOn(d3d.D3D_DRIVER_TYPE_WARP));
    using owned = new DisposableStack();
    const device = owned.use(ID3D11Device.adopt(deviceOut.value)!);
    const context = owned.use(ID3D11DeviceContext.adopt(contextOut.value)!);
    const forWinRt = owned.use(await wrapForWinRt(device));
    return new CaptureDevice(device, context, forWinRt, owned.move());
  }

  /** The top left part of a texture, with its alpha. Undefined if the texture is smaller than that. */
  read(texture: Ref<typeof ID3D11Texture2D>, part: Size): Pixels | undefined {
    const description = D3D11_TEXTURE2D_DESC.create();
    texture.GetDesc(description);
    if (part.width > description.Width || part.height > description.Height) return undefined;
    // Only a staging texture can be read by the processor.
    description.Usage = d3d.D3D11_USAGE_STAGING;
    description.CPUAccessFlags = d3d.D3D11_CPU_ACCESS_READ;
    description.BindFlags = 0;
    description.MiscFlags = 0;
    using staging = this.device.CreateTexture2D(description, null)!;
    this.context.CopyResource(staging, texture);
    const mapped = D3D11_MAPPED_SUBRESOURCE.create();
    this.context.Map(staging, 0, d3d.D3D11_MAP_READ, 0, mapped);
    try {
      // Rows are padded, but the last one need not be.
      const length = mapped.RowPitch * (part.height - 1) + part.width * 4;
      const data = new Uint32Array(bytesAt(mapped.pData, length).buffer);
      return crop({ width: mapped.RowPitch / 4, height: part.height, data }, { x: 0, y: 0, ...part });
    } finally {
      this.context.Unmap(staging, 0);
    }
  }

  [Symbol.dispose](): void {
    this.owned.dispose();
  }
}
