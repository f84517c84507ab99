export const CS_DBLCLKS = 8;
export const CWP_SKIPINVISIBLE = 1;
export const CWP_SKIPTRANSPARENT = 4;

export const DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2 = -4;
export const DPI_AWARENESS_CONTEXT_UNAWARE = -1;
export const DPI_AWARENESS_PER_MONITOR_AWARE = 2;

export const DWMWA_EXTENDED_FRAME_BOUNDS = 9;
export const DWMWA_CLOAKED = 0xe;
export const EVENT_SYSTEM_FOREGROUND = 3;
export const EVENT_SYSTEM_MINIMIZEEND = 0x17;

export const GA_PARENT = 1;
export const GA_ROOT = 2;
export const GCL_CBWNDEXTRA = -18;
export const GCL_STYLE = -26;

export const GW_HWNDNEXT = 2;
export const GW_OWNER = 4;
export const GW_CHILD = 5;

export const GWL_EXSTYLE = -20;
export const GWL_STYLE = -16;

export const HWND_MESSAGE = -3;
export const HWND_TOP = 0;
export const HWND_TOPMOST = -1;
export const HWND_BROADCAST = 0xffff;

export const MONITOR_DEFAULTTONEAREST = 2;
export const MONITORINFOF_PRIMARY = 1;

export const SM_SWAPBUTTON = 0x17;
export const SM_XVIRTUALSCREEN = 0x4c;
export const SM_YVIRTUALSCREEN = 0x4d;
export const SM_CXVIRTUALSCREEN = 0x4e;
export const SM_CYVIRTUALSCREEN = 0x4f;

export const SPI_GETCLIENTAREAANIMATION = 0x1042;

export const SW_HIDE = 0;
export const SW_SHOWMAXIMIZED = 3;
export const SW_SHOWNOACTIVATE = 4;
export const SW_SHOWMINNOACTIVE = 7;
export const SW_RESTORE = 9;

export const SWP_NOSIZE = 1;
export const SWP_NOMOVE = 2;
export const SWP_NOZORDER = 4;
export const SWP_NOACTIVATE = 0x10;
export const SWP_NOOWNERZORDER = 0x200;
export const SWP_ASYNCWINDOWPOS = 0x4000;

export const ULW_ALPHA = 2;
export const WINEVENT_OUTOFCONTEXT = 0;

export const WS_EX_TOPMOST = 8;
export const WS_EX_TRANSPARENT = 0x20;
export const WS_EX_MDICHILD = 0x40;
export const WS_EX_LAYERED = 0x80000;
export const WS_EX_TOOLWINDOW = 0x80;
export const WS_GROUP = 0x20000;
export const WS_HSCROLL = 0x100000;
export const WS_VSCROLL = 0x200000;
export const WS_BORDER = 0x800000;
export const WS_CAPTION = 0xc00000;
export const WS_OVERLAPPEDWINDOW = 0xcf0000;
export const WS_EX_NOACTIVATE = 0x8000000;
export const WS_DISABLED = 0x8000000;
export const WS_VISIBLE = 0x10000000;
export const WS_CHILD = 0x40000000;
export const WS_POPUP = 0x80000000;
