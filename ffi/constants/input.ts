export const INPUT_MOUSE = 0;
export const INPUT_KEYBOARD = 1;

export const KEYEVENTF_EXTENDEDKEY = 1;
export const KEYEVENTF_KEYUP = 2;
export const KEYEVENTF_UNICODE = 4;

export const WH_KEYBOARD_LL = 13;
export const WH_MOUSE_LL = 14;

export const MAPVK_VK_TO_VSC = 0;

export const MOD_ALT = 1;
export const MOD_CONTROL = 2;
export const MOD_SHIFT = 4;
export const MOD_WIN = 8;
export const MOD_NOREPEAT = 0x4000;

export const MOUSEEVENTF_MOVE = 1;
export const MOUSEEVENTF_LEFTDOWN = 2;
export const MOUSEEVENTF_LEFTUP = 4;
export const MOUSEEVENTF_RIGHTDOWN = 8;
export const MOUSEEVENTF_RIGHTUP = 0x10;
export const MOUSEEVENTF_MIDDLEDOWN = 0x20;
export const MOUSEEVENTF_MIDDLEUP = 0x40;
export const MOUSEEVENTF_WHEEL = 0x800;
export const MOUSEEVENTF_HWHEEL = 0x1000;
export const MOUSEEVENTF_VIRTUALDESK = 0x4000;
export const MOUSEEVENTF_ABSOLUTE = 0x8000;

export const PEN_FLAG_BARREL = 1;
export const PEN_MASK_PRESSURE = 1;

export const POINTER_FLAG_INRANGE = 2;
export const POINTER_FEEDBACK_NONE = 3;
export const POINTER_FLAG_INCONTACT = 4;
export const POINTER_FLAG_DOWN = 0x10000;
export const POINTER_FLAG_UP = 0x40000;

export const PT_PEN = 3;

export const VK_LBUTTON = 1;
export const VK_RBUTTON = 2;
export const VK_MBUTTON = 4;
export const VK_SHIFT = 0x10;
export const VK_CONTROL = 0x11;
export const VK_MENU = 0x12;
export const VK_UP = 0x26;
export const VK_RIGHT = 0x27;
export const VK_DOWN = 0x28;
export const VK_LWIN = 0x5b;
export const VK_RWIN = 0x5c;
export const VK_SPACE = 0x20;
export const VK_ADD = 0x6b;
export const VK_SUBTRACT = 0x6d;
export const VK_LSHIFT = 0xa0;
export const VK_LCONTROL = 0xa2;
export const VK_LMENU = 0xa4;
export const VK_NONAME = 0xfc;
