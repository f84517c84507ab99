import { i32, ptr, struct, u32 } from "../struct.ts";

export const DXGI_SAMPLE_DESC = struct("DXGI_SAMPLE_DESC", { Count: u32, Quality: u32 });

export const D3D11_TEXTURE2D_DESC = struct("D3D11_TEXTURE2D_DESC", {
  Width: u32,
  Height: u32,
  MipLevels: u32,
  ArraySize: u32,
  Format: i32,
  SampleDesc: DXGI_SAMPLE_DESC,
  Usage: i32,
  BindFlags: u32,
  CPUAccessFlags: u32,
  MiscFlags: u32,
});

export const D3D11_MAPPED_SUBRESOURCE = struct("D3D11_MAPPED_SUBRESOURCE", {
  pData: ptr,
  RowPitch: u32,
  DepthPitch: u32,
});
