// Takes one frame of a window. It runs in a helper process, since any call here may crash or never return.
import { ID3D11Texture2D } from "../../../ffi/com/direct3d.ts";
import { cast, type Ref } from "../../../ffi/com/interface.ts";
import { failedAs } from "../../../ffi/errors.ts";
import {
  Direct3D11CaptureFramePool,
  DirectXPixelFormat_B8G8R8A8UIntNormalized as BGRA,
  GraphicsCaptureItem,
  type IDirect3D11CaptureFramePool,
  IDirect3DDxgiInterfaceAccess,
  IGraphicsCaptureItem,
  type IGraphicsCaptureSession,
  IGraphicsCaptureSession2,
  IGraphicsCaptureSession3,
} from "../../../ffi/com/winrt_capture.ts";
import { SizeInt32 } from "../../../ffi/com/winrt_foundation.ts";
import { closing, requireInterface } from "../../../ffi/com/winrt_objects.ts";
import { isEmpty, type Size } from "../../model/geometry/geometry.ts";
import { type Pixels, soleColour } from "../../model/geometry/pixels.ts";
import { Deadline } from "../../model/time/deadline.ts";
import { CaptureDevice } from "./device.ts";

const FIRST_FRAME_WAIT_MS = 1000;
/** How long a black frame may be followed by one that is drawn. */
const BETTER_FRAME_WAIT_MS = 150;
const BUFFER_COUNT = 2;

type FramePool = Ref<typeof IDirect3D11CaptureFramePool>;

/** Making a device takes longer than taking a frame, so it is kept. */
let keptDevice: CaptureDevice | undefined;

/** Turns off the pointer and the yellow border, where this version of Windows has those switches. */
async function hidePointerAndBorder(session: Ref<typeof IGraphicsCaptureSession>): Promise<void> {
  using pointerSwitch = await cast(session, IGraphicsCaptureSession2);
  pointerSwitch?.put_IsCursorCaptureEnabled(0);
  using borderSwitch = await cast(session, IGraphicsCaptureSession3);
  try {
    // Asking for the right to do so could show the person a prompt. Without it the border stays.
    borderSwitch?.put_IsBorderRequired(0);
  } catch (error) {
    if (!failedAs(error, "denied")) throw error;
  }
}

async function takeNextFrame(pool: FramePool, device: CaptureDevice): Promise<Pixels | undefined> {
  using frame = pool.TryGetNextFrame();
  if (!frame) return undefined;
  using _openFrame = await closing(frame);
  // The texture is as large as the pool. What lies outside the content is undefined.
  const content = SizeInt32.create();
  frame.get_ContentSize(content);
  const size = { width: content.Width, height: content.Height };
  if (isEmpty(size)) return undefined;
  using surface = frame.get_Surface()!;
  using access = await requireInterface(surface, IDirect3DDxgiInterfaceAccess);
  using texture = ID3D11Texture2D.adopt(access.GetInterface(ID3D11Texture2D.iid))!;
  return device.read(texture, size);
}

function isDrawn(frame: Pixels): boolean {
  return soleColour(frame) !== 0;
}

async function waitForFrame(pool: FramePool, device: CaptureDevice): Promise<Pixels | undefined> {
  const first = await new Deadline(FIRST_FRAME_WAIT_MS).poll(() => takeNextFrame(pool, device));
  if (!first || isDrawn(first)) return first;
  const drawn = await new Deadline(BETTER_FRAME_WAIT_MS).poll(async () => {
    const frame = await takeNextFrame(pool, device);
    return frame && isDrawn(frame) ? frame : undefined;
  });
  return drawn ?? first;
}

async function captureOn(device: CaptureDevice, handle: number, outer: Size): Promise<Pixels | undefined> {
  using items = await GraphicsCaptureItem.factory();
  using item = IGraphicsCaptureItem.adopt(items.CreateForWindow(handle, IGraphicsCaptureItem.iid))!;
  // An item's size need not be that of its frames, and a pool that is too small cuts them off.
  const itemSize = SizeInt32.create();
  item.get_Size(itemSize);
  const poolSize = { width: Math.max(itemSize.Width, outer.width), height: Math.max(itemSize.Height, outer.height) };
  using pools = await Direct3D11CaptureFramePool.factory();
  // Any other pool needs a dispatcher queue on this thread.
  using pool = pools.CreateFreeThreaded(device.forWinRt, BGRA, BUFFER_COUNT, poolSize)!;
  using _openPool = await closing(pool);
  using session = pool.CreateCaptureSession(item)!;
  using _openSession = await closing(session);
  await hidePointerAndBorder(session);
  session.StartCapture();
  return await waitForFrame(pool, device);
}

/** What the compositor holds of a window, with premultiplied alpha. Undefined if no frame came. */
export async function captureFrame(handle: number, outer: Size): Promise<Pixels | undefined> {
  let frame: Pixels | undefined;
  try {
    keptDevice ??= await CaptureDevice.create();
    frame = await captureOn(keptDevice, handle, outer);
    return frame;
  } finally {
    // The device may be lost for good, as after a driver's reset or a remote logon.
    if (!frame) {
      keptDevice?.[Symbol.dispose]();
      keptDevice = undefined;
    }
  }
}
