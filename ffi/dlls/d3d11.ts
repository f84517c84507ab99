import { dll } from "../dll.ts";

export const d3d11 = dll("d3d11.dll", {
  D3D11CreateDevice: [["ptr", "i32", "ptr", "u32", "ptr", "u32", "u32", "ptr", "ptr", "ptr"], "i32"],
});
