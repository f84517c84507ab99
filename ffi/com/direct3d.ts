// As much of Direct3D 11 as copies a texture into memory.
import { comInterface } from "./interface.ts";

const returnsVoid = true;

export const IDXGIDevice = comInterface("IDXGIDevice", "54ec77fa-1377-44e6-8c32-88fd5f44c84c", {});

export const ID3D11Device = comInterface("ID3D11Device", "db6f6ddb-ac77-4e88-8253-819df9bbf140", {
  CreateTexture2D: { slot: 5, in: ["ptr", "ptr"], out: "ID3D11Texture2D" },
});

export const ID3D11DeviceContext = comInterface("ID3D11DeviceContext", "c0bfa96c-e089-44fb-8eaf-26f8796190da", {
  Map: { slot: 14, in: ["ptr", "u32", "i32", "u32", "ptr"] },
  Unmap: { slot: 15, in: ["ptr", "u32"], returnsVoid },
  CopyResource: { slot: 47, in: ["ptr", "ptr"], returnsVoid },
});

export const ID3D11Texture2D = comInterface("ID3D11Texture2D", "6f15aaf2-d208-4e89-9ab4-489535d34f9c", {
  GetDesc: { slot: 10, in: ["ptr"], returnsVoid },
});
