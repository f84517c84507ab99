export const IDOK = 1;
export const IDCANCEL = 2;
export const IDYES = 6;
export const IDNO = 7;

// The ids of the common dialogs' controls.
export const stc2 = 0x441;
export const stc4 = 0x443;
export const lst1 = 0x460;
export const lst2 = 0x461;
export const cmb1 = 0x470;
export const cmb2 = 0x471;
export const cmb13 = 0x47c;
export const edt1 = 0x480;

export const BFFM_SETSELECTIONW = 0x467;
export const CDM_GETFOLDERPATH = 0x466;
export const TDM_CLICK_BUTTON = 0x466;

export const LOAD_LIBRARY_AS_DATAFILE = 2;
export const LOAD_LIBRARY_SEARCH_SYSTEM32 = 0x800;
export const SHGFI_DISPLAYNAME = 0x200;
