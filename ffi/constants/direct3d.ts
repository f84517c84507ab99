export const D3D_DRIVER_TYPE_HARDWARE = 1;
export const D3D_DRIVER_TYPE_WARP = 5;
export const D3D11_CPU_ACCESS_READ = 0x20000;
export const D3D11_CREATE_DEVICE_BGRA_SUPPORT = 0x20;
export const D3D11_MAP_READ = 1;
export const D3D11_SDK_VERSION = 7;
export const D3D11_USAGE_STAGING = 3;
