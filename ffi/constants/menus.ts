export const MFS_DISABLED = 3;
export const MFS_HILITE = 0x80;

export const MIIM_STATE = 1;
export const MIIM_ID = 2;
export const MIIM_SUBMENU = 4;
export const MIIM_STRING = 0x40;

export const MIM_STYLE = 0x10;
export const MNS_NOTIFYBYPOS = 0x8000000;

export const WM_INITMENU = 0x116;
export const WM_INITMENUPOPUP = 0x117;
export const WM_UNINITMENUPOPUP = 0x125;
export const WM_MENUCOMMAND = 0x126;
export const GUI_INMENUMODE = 4;
