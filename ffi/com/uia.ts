import { guid } from "../guid.ts";
import { comInterface } from "./interface.ts";

export const CLSID_CUIAutomation = guid("ff48dba4-60ef-4201-aa87-54103eef594e");
export const CLSID_CUIAutomation8 = guid("e22ad333-b25f-460c-83d0-0581107395c9");

const nonblocking = true;

const AUTOMATION = {
  GetRootElement: { slot: 5, out: "IUIAutomationElement", nonblocking },
  ElementFromHandle: { slot: 6, in: ["hwnd"], out: "IUIAutomationElement", nonblocking },
  ElementFromHandleBuildCache: { slot: 10, in: ["hwnd", "ptr"], out: "IUIAutomationElement", nonblocking },
  get_ControlViewWalker: { slot: 14, out: "IUIAutomationTreeWalker" },
  get_ControlViewCondition: { slot: 18, out: "IUIAutomationCondition" },
  CreateCacheRequest: { slot: 20, out: "IUIAutomationCacheRequest" },
  CreateTrueCondition: { slot: 21, out: "IUIAutomationCondition" },
  CreatePropertyCondition: { slot: 23, in: ["i32", "ptr"], out: "IUIAutomationCondition" },
} as const;

export const IUIAutomation = comInterface("IUIAutomation", "30cbe57d-d9d0-452a-ab13-7ac5ac4825ee", AUTOMATION);

export const IUIAutomation2 = comInterface("IUIAutomation2", "34723aff-0c9d-49d0-9896-7ab52df8cd8a", {
  ...AUTOMATION,
  put_AutoSetFocus: { slot: 59, in: ["bool"] },
  put_ConnectionTimeout: { slot: 61, in: ["u32"] },
  put_TransactionTimeout: { slot: 63, in: ["u32"] },
});

export const IUIAutomationCondition = comInterface(
  "IUIAutomationCondition",
  "352ffba8-0973-437c-a61f-f64cafd81df9",
  {},
);

export const IUIAutomationCacheRequest = comInterface(
  "IUIAutomationCacheRequest",
  "b32a92b5-bc25-4078-9c08-d7ee95c48e03",
  {
    AddProperty: { slot: 3, in: ["i32"] },
    AddPattern: { slot: 4, in: ["i32"] },
    put_TreeScope: { slot: 7, in: ["i32"] },
    put_TreeFilter: { slot: 9, in: ["ptr"] },
  },
);

export const IUIAutomationElement = comInterface("IUIAutomationElement", "d22108aa-8ac5-49a5-837b-37bbb3d7591e", {
  SetFocus: { slot: 3, nonblocking },
  FindFirstBuildCache: { slot: 7, in: ["i32", "ptr", "ptr"], out: "IUIAutomationElement", nonblocking },
  FindAllBuildCache: { slot: 8, in: ["i32", "ptr", "ptr"], out: "IUIAutomationElementArray", nonblocking },
  BuildUpdatedCache: { slot: 9, in: ["ptr"], out: "IUIAutomationElement", nonblocking },
  GetCurrentPropertyValueEx: { slot: 11, in: ["i32", "bool"], out: "variant", nonblocking },
  GetCachedPropertyValueEx: { slot: 13, in: ["i32", "bool"], out: "variant" },
  GetCurrentPatternAs: { slot: 14, in: ["i32", "ptr"], out: "ptr", nonblocking },
  GetCachedPatternAs: { slot: 15, in: ["i32", "ptr"], out: "ptr" },
  GetCachedChildren: { slot: 19, out: "IUIAutomationElementArray" },
});

export const IUIAutomationElementArray = comInterface(
  "IUIAutomationElementArray",
  "14314595-b4bc-4055-95f2-58f2e42c9855",
  {
    get_Length: { slot: 3, out: "i32" },
    GetElement: { slot: 4, in: ["i32"], out: "IUIAutomationElement" },
  },
);

export const IUIAutomationTreeWalker = comInterface("IUIAutomationTreeWalker", "4042c624-389c-4afc-a630-9df854a541fc", {
  GetParentElementBuildCache: { slot: 9, in: ["ptr", "ptr"], out: "IUIAutomationElement", nonblocking },
  GetFirstChildElementBuildCache: { slot: 10, in: ["ptr", "ptr"], out: "IUIAutomationElement", nonblocking },
  GetNextSiblingElementBuildCache: { slot: 12, in: ["ptr", "ptr"], out: "IUIAutomationElement", nonblocking },
});

export const IUIAutomationInvokePattern = comInterface(
  "IUIAutomationInvokePattern",
  "fb377fbe-8ea6-46d5-9c73-6499642d3059",
  {
    Invoke: { slot: 3, nonblocking },
  },
);

export const IUIAutomationTogglePattern = comInterface(
  "IUIAutomationTogglePattern",
  "94cf8058-9b8d-4ab9-8bfd-4cd0a33c8c70",
  {
    Toggle: { slot: 3, nonblocking },
  },
);

export const IUIAutomationSelectionItemPattern = comInterface(
  "IUIAutomationSelectionItemPattern",
  "a8efa66a-0fda-421a-9194-38021f3578ea",
  {
    Select: { slot: 3, nonblocking },
  },
);

export const IUIAutomationSelectionPattern = comInterface(
  "IUIAutomationSelectionPattern",
  "5ed5202e-b2ac-47a6-b638-4b0bf140d78e",
  {
    GetCurrentSelection: { slot: 3, out: "IUIAutomationElementArray", nonblocking },
  },
);

export const IUIAutomationExpandCollapsePattern = comInterface(
  "IUIAutomationExpandCollapsePattern",
  "619be086-1f4e-4ee4-bafa-210128738730",
  {
    Expand: { slot: 3, nonblocking },
    Collapse: { slot: 4, nonblocking },
  },
);

export const IUIAutomationValuePattern = comInterface(
  "IUIAutomationValuePattern",
  "a94cd8b1-0844-4cd6-9d2d-640537ab39e9",
  {
    SetValue: { slot: 3, in: ["ptr"], nonblocking }, // a BSTR
  },
);

export const IUIAutomationRangeValuePattern = comInterface(
  "IUIAutomationRangeValuePattern",
  "59213f4f-7346-49e5-b120-80555987a148",
  {
    SetValue: { slot: 3, in: ["f64"], nonblocking },
  },
);

export const IUIAutomationScrollPattern = comInterface(
  "IUIAutomationScrollPattern",
  "88f4d42a-e881-459d-a77c-73bbbb7e02dc",
  {
    Scroll: { slot: 3, in: ["i32", "i32"], nonblocking },
    SetScrollPercent: { slot: 4, in: ["f64", "f64"], nonblocking },
  },
);

export const IUIAutomationScrollItemPattern = comInterface(
  "IUIAutomationScrollItemPattern",
  "b488300f-d015-4f19-9c29-bb595e3645ef",
  {
    ScrollIntoView: { slot: 3, nonblocking },
  },
);

export const IUIAutomationVirtualizedItemPattern = comInterface(
  "IUIAutomationVirtualizedItemPattern",
  "6ba3d7a6-04cf-4f11-8793-a8d1cde9969f",
  {
    Realize: { slot: 3, nonblocking },
  },
);

export const IUIAutomationItemContainerPattern = comInterface(
  "IUIAutomationItemContainerPattern",
  "c690fdb2-27a8-423c-812d-429773c9084e",
  {
    FindItemByProperty: { slot: 3, in: ["ptr", "i32", "ptr"], out: "IUIAutomationElement", nonblocking },
  },
);

export const IUIAutomationGridPattern = comInterface(
  "IUIAutomationGridPattern",
  "414c3cdc-856b-4f5b-8538-3131c6302550",
  {
    GetItem: { slot: 3, in: ["i32", "i32"], out: "IUIAutomationElement", nonblocking },
    get_CurrentRowCount: { slot: 4, out: "i32", nonblocking },
    get_CurrentColumnCount: { slot: 5, out: "i32", nonblocking },
  },
);

export const IUIAutomationTablePattern = comInterface(
  "IUIAutomationTablePattern",
  "620e691c-ea96-4710-a850-754b24ce2417",
  {
    GetCurrentColumnHeaders: { slot: 4, out: "IUIAutomationElementArray", nonblocking },
  },
);

export const IUIAutomationWindowPattern = comInterface(
  "IUIAutomationWindowPattern",
  "0faef453-9208-43ef-bbb2-3b485177864f",
  {
    Close: { slot: 3, nonblocking },
  },
);

export const IUIAutomationLegacyIAccessiblePattern = comInterface(
  "IUIAutomationLegacyIAccessiblePattern",
  "828055ad-355b-4435-86d5-3b51c14a9b1b",
  {
    DoDefaultAction: { slot: 4, nonblocking },
  },
);

export const IUIAutomationTextPattern = comInterface(
  "IUIAutomationTextPattern",
  "32eba289-3583-42c9-9c59-3b6d9a1e9b6a",
  {
    GetSelection: { slot: 5, out: "IUIAutomationTextRangeArray", nonblocking },
    get_DocumentRange: { slot: 7, out: "IUIAutomationTextRange", nonblocking },
  },
);

export const IUIAutomationTextRange = comInterface("IUIAutomationTextRange", "a543cc6a-f4ae-494b-8239-c814481187a8", {
  FindText: { slot: 8, in: ["ptr", "bool", "bool"], out: "IUIAutomationTextRange", nonblocking }, // a BSTR
  GetText: { slot: 12, in: ["i32"], out: "bstr", nonblocking },
  MoveEndpointByUnit: { slot: 14, in: ["i32", "i32", "i32"], out: "i32", nonblocking },
  MoveEndpointByRange: { slot: 15, in: ["i32", "ptr", "i32"], nonblocking },
  Select: { slot: 16, nonblocking },
});

export const IUIAutomationTextRangeArray = comInterface(
  "IUIAutomationTextRangeArray",
  "ce4ae76a-e717-4c98-81ea-47371d028eb6",
  {
    get_Length: { slot: 3, out: "i32" },
    GetElement: { slot: 4, in: ["i32"], out: "IUIAutomationTextRange" },
  },
);
