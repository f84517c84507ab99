export const BM_GETCHECK = 0xf0;
export const BM_SETCHECK = 0xf1;
export const BM_CLICK = 0xf5;

export const BN_CLICKED = 0;

export const BS_DEFPUSHBUTTON = 1;
export const BS_CHECKBOX = 2;
export const BS_AUTOCHECKBOX = 3;
export const BS_RADIOBUTTON = 4;
export const BS_3STATE = 5;
export const BS_AUTO3STATE = 6;
export const BS_GROUPBOX = 7;
export const BS_AUTORADIOBUTTON = 9;
export const BS_OWNERDRAW = 0xb;
export const BS_TYPEMASK = 0xf;

export const BST_UNCHECKED = 0;
export const BST_CHECKED = 1;
export const BST_INDETERMINATE = 2;

export const BTNS_SEP = 1;
export const BTNS_CHECK = 2;
export const BTNS_GROUP = 4;
export const BTNS_DROPDOWN = 8;
export const BTNS_WHOLEDROPDOWN = 0x80;

export const CBEIF_TEXT = 1;
export const CBEM_GETITEMW = 0x40d;

export const CB_FINDSTRINGEXACT = 0x158;
export const CB_GETCOUNT = 0x146;
export const CB_GETCURSEL = 0x147;
export const CB_GETLBTEXT = 0x148;
export const CB_GETLBTEXTLEN = 0x149;
export const CB_SETCURSEL = 0x14e;

export const CBN_SELCHANGE = 1;
export const CBN_DROPDOWN = 7;
export const CBN_CLOSEUP = 8;
export const CBN_SELENDOK = 9;
export const CBN_SELENDCANCEL = 0xa;

export const CBS_DROPDOWN = 2;
export const CBS_OWNERDRAWFIXED = 0x10;
export const CBS_OWNERDRAWVARIABLE = 0x20;
export const CBS_HASSTRINGS = 0x200;

export const EM_GETSEL = 0xb0;
export const EM_SETSEL = 0xb1;
export const EM_SCROLLCARET = 0xb7;
export const EM_LINEINDEX = 0xbb;
export const EM_REPLACESEL = 0xc2;
export const EM_GETPASSWORDCHAR = 0xd2;
export const EM_CHARFROMPOS = 0xd7;

export const EN_CHANGE = 0x300;

export const ES_MULTILINE = 4;
export const ES_PASSWORD = 0x20;
export const ES_READONLY = 0x800;
export const ES_WANTRETURN = 0x1000;
export const ES_NUMBER = 0x2000;

export const HDI_TEXT = 2;
export const HDM_GETITEMCOUNT = 0x1200;
export const HDM_GETITEMRECT = 0x1207;
export const HDM_GETITEMW = 0x120b;
export const HDS_BUTTONS = 2;
export const HDS_HIDDEN = 8;

export const LB_SETSEL = 0x185;
export const LB_SETCURSEL = 0x186;
export const LB_GETSEL = 0x187;
export const LB_GETTEXT = 0x189;
export const LB_GETTEXTLEN = 0x18a;
export const LB_GETCOUNT = 0x18b;
export const LB_FINDSTRINGEXACT = 0x1a2;
export const LB_GETTOPINDEX = 0x18e;
export const LB_GETSELCOUNT = 0x190;
export const LB_SETTOPINDEX = 0x197;
export const LB_GETITEMRECT = 0x198;
export const LB_SETCARETINDEX = 0x19e;
export const LB_GETCARETINDEX = 0x19f;

export const LBN_SELCHANGE = 1;
export const LBN_DBLCLK = 2;

export const LBS_NOTIFY = 1;
export const LBS_MULTIPLESEL = 8;
export const LBS_OWNERDRAWFIXED = 0x10;
export const LBS_OWNERDRAWVARIABLE = 0x20;
export const LBS_HASSTRINGS = 0x40;
export const LBS_EXTENDEDSEL = 0x800;
export const LBS_NOSEL = 0x4000;

export const LVIR_LABEL = 2;

export const LVIS_FOCUSED = 1;
export const LVIS_SELECTED = 2;
export const LVIS_STATEIMAGEMASK = 0xf000;

export const LVM_GETITEMCOUNT = 0x1004;
export const LVM_GETITEMRECT = 0x100e;
export const LVM_ENSUREVISIBLE = 0x1013;
export const LVM_GETHEADER = 0x101f;
export const LVM_SETITEMSTATE = 0x102b;
export const LVM_GETITEMSTATE = 0x102c;
export const LVM_GETSELECTEDCOUNT = 0x1032;
export const LVM_GETEXTENDEDLISTVIEWSTYLE = 0x1037;
export const LVM_GETITEMW = 0x104b;
export const LVM_GETTOPINDEX = 0x1027;
export const LVM_GETSUBITEMRECT = 0x1038;
export const LVM_GETCOLUMNW = 0x105f;
export const LVM_FINDITEMW = 0x1053;
export const LVCF_TEXT = 4;
export const LVFI_STRING = 2;
export const LVS_OWNERDATA = 0x1000;
export const LVIF_TEXT = 1;

export const LVS_EX_CHECKBOXES = 4;
export const LVS_SINGLESEL = 4;
export const LVS_OWNERDRAWFIXED = 0x400;

export const SB_LINEUP = 0;
export const SB_HORZ = 0;
export const SB_LINEDOWN = 1;
export const SB_VERT = 1;
export const SB_PAGEUP = 2;
export const SB_PAGEDOWN = 3;
export const SB_ENDSCROLL = 8;
export const SB_GETPARTS = 0x406;
export const SB_GETRECT = 0x40a;
export const SB_GETTEXTLENGTHW = 0x40c;
export const SB_GETTEXTW = 0x40d;
export const SB_ISSIMPLE = 0x40e;

export const SBT_OWNERDRAW = 0x1000;
export const SIF_POS = 4;

export const SS_ICON = 3;
export const SS_BITMAP = 0xe;
export const SS_ENHMETAFILE = 0xf;
export const SS_TYPEMASK = 0x1f;
export const SS_NOPREFIX = 0x80;

export const TB_THUMBPOSITION = 4;
export const TB_THUMBTRACK = 5;
export const TB_ENDTRACK = 8;
export const TB_CHECKBUTTON = 0x402;
export const TB_GETBUTTON = 0x417;
export const TB_BUTTONCOUNT = 0x418;
export const TB_GETITEMRECT = 0x41d;
export const TB_GETTOOLTIPS = 0x423;
export const TB_GETBUTTONTEXTW = 0x44b;
export const TB_GETEXTENDEDSTYLE = 0x455;
export const TBSTYLE_EX_DRAWDDARROWS = 1;

export const TBM_GETPOS = 0x400;
export const TBM_GETRANGEMIN = 0x401;
export const TBM_GETRANGEMAX = 0x402;
export const TBM_SETPOS = 0x405;

export const TBS_VERT = 2;

export const TBSTATE_CHECKED = 1;
export const TBSTATE_PRESSED = 2;
export const TBSTATE_ENABLED = 4;
export const TBSTATE_HIDDEN = 8;
export const TBSTATE_INDETERMINATE = 0x10;

export const TCIF_TEXT = 1;

export const TCM_GETITEMCOUNT = 0x1304;
export const TCM_GETITEMRECT = 0x130a;
export const TCM_GETCURSEL = 0x130b;
export const TCM_SETCURFOCUS = 0x1330;
export const TCM_GETITEMW = 0x133c;

export const TCS_BUTTONS = 0x100;
export const TCS_OWNERDRAWFIXED = 0x2000;

export const TTM_GETTEXTW = 0x438;

export const TVE_EXPAND = 2;

export const TVGN_ROOT = 0;
export const TVGN_NEXT = 1;
export const TVGN_CHILD = 4;
export const TVGN_CARET = 9;

export const TVIF_TEXT = 1;
export const TVIF_STATE = 8;
export const TVIF_CHILDREN = 0x40;

export const TVIS_SELECTED = 2;
export const TVIS_EXPANDED = 0x20;
export const TVIS_EXPANDEDONCE = 0x40;
export const TVIS_STATEIMAGEMASK = 0xf000;

export const TVM_EXPAND = 0x1102;
export const TVM_GETITEMRECT = 0x1104;
export const TVM_GETNEXTITEM = 0x110a;
export const TVM_SELECTITEM = 0x110b;
export const TVM_ENSUREVISIBLE = 0x1114;
export const TVM_GETITEMSTATE = 0x1127;
export const TVM_GETITEMW = 0x113e;
