/** The kinds of input that a toolkit may ignore when they are posted, under their wire names. */
export const INPUT_KINDS = [
  "mouse_click",
  "mouse_move",
  "mouse_scroll",
  "keystroke",
  "key_combo",
  "text_input",
] as const;
export type InputKind = typeof INPUT_KINDS[number];

/** What keeps an app from activating itself during an action: disabling its window, or WS_EX_NOACTIVATE. */
export type Guard = "disable" | "no_activate";

/** How a toolkit differs from plain Win32, and how its windows are known. */
export interface Quirk {
  toolkit: string;
  /** Matches the class of the top-level window. */
  windowClass?: RegExp;
  /** Matches the class of any window inside it. */
  childClass?: RegExp;
  /** Posted input that is accepted and then ignored. Classic controls inside such a window still take theirs. */
  drops: readonly InputKind[];
  /** Of the clicks that it drops, a single left one lands all the same. */
  takesLeftClick?: true;
  /** A control raises Click only if the system finds it under the point, so never while it is covered. */
  clicksOnlyUncovered?: true;
  /** It takes the buttons that are held during a move from its thread's key state, and not from the message. */
  readsButtonState?: true;
  /** Injected pen input fails on it too, and activates it. */
  dropsPen?: true;
  /** Its shortcuts are published as the accelerator keys of elements, which can be invoked instead. */
  publishesShortcuts?: true;
  /** For a shortcut or a pop-up it must believe that its window has the focus, which a message can tell it. */
  needsFeignedFocus?: true;
  /** After a key that it has handled, it drops characters until the next key. */
  swallowsAfterKey?: true;
  /** Needed around UI Automation actions. */
  guards?: readonly Guard[];
  /** UI Automation hangs on it. */
  reader?: "msaa";
  /** It builds its tree only after a client has asked once. */
  lazyTree?: true;
  /** It reads a value back that the page may never have seen. */
  echoesValue?: true;
  /** A cell accepts a value that is set, and the sheet stays as it was. */
  losesCellValues?: true;
  /** The browser tools can drive its pages. */
  hasDevTools?: true;
  /** Its permission bubbles are windows of their own, which a picture of the window leaves out. */
  hasBubbles?: true;
  /** On ARM64 it accepts injected text and drops it. */
  dropsTextOnArm?: true;
  /** It sets a value inside the call, where a press is only queued, so nothing of that lingers. */
  setsAtOnce?: true;
  /** For how long after an action it may still run the handler, or activate itself. */
  lingersMs?: number;
  evidence: string;
}

const REPORTED = "Reported by trycua/cua; not verified here";
export const CHROMIUM_CLASS = /^(Chrome_WidgetWin_|CefBrowser)/;
/** The class of a WinForms window. Its group is the class of the system control that the toolkit built on. */
export const WINFORMS_CLASS = /^WindowsForms10\.([^.]+)\..*/;
/** Qt puts its version, and any namespace that it was built in, before the kind of window. */
export const QT_CLASS = /^Qt\d+\w*QWindow/;
/** A UWP app draws in a core window, which lies in a frame of another process. */
export const UWP_FRAME_CLASS = "ApplicationFrameWindow";
export const TERMINAL_CLASS = "CASCADIA_HOSTING_WINDOW_CLASS";
export const CORE_WINDOW_CLASS = "Windows.UI.Core.CoreWindow";
/** The class of the system's dialogs and message boxes. */
export const DIALOG_CLASS = "#32770";
export const JAVA_CLASS = /^SunAwt(Frame|Dialog|Window)$/;
export const MENU_CLASS = "#32768";
const XAML_CLASS = /^(ApplicationFrameWindow|Windows\.UI\.Core\.CoreWindow)$/;
const XAML_ISLAND =
  /^(Microsoft\.UI\.Content\.DesktopChildSiteBridge|Windows\.UI\.Composition\.DesktopWindowContentBridge)$/;
const XAML_DROPS: readonly InputKind[] = ["mouse_click", "keystroke", "key_combo", "text_input"];

/** The first row that matches a window applies. */
export const QUIRKS: readonly Quirk[] = [
  {
    toolkit: "Chromium",
    windowClass: CHROMIUM_CLASS,
    drops: INPUT_KINDS,
    takesLeftClick: true,
    guards: ["disable"],
    lazyTree: true,
    echoesValue: true,
    hasDevTools: true,
    hasBubbles: true,
    lingersMs: 500,
    evidence: REPORTED,
  },
  {
    toolkit: "WPF",
    publishesShortcuts: true,
    windowClass: /^HwndWrapper/,
    drops: INPUT_KINDS,
    guards: ["no_activate"],
    setsAtOnce: true,
    lingersMs: 40,
    evidence: "Guard: tested on WPF through the UIA relay. Drops: measured under Wine, where the wheel lands at times",
  },
  {
    toolkit: "Terminal",
    windowClass: /^ConsoleWindowClass/,
    drops: ["text_input"],
    dropsTextOnArm: true,
    evidence: REPORTED,
  },
  {
    toolkit: "Terminal",
    windowClass: /^(mintty|Vim|nvim)/,
    drops: ["text_input"],
    evidence: REPORTED,
  },
  {
    toolkit: "Terminal",
    windowClass: /^CASCADIA_HOSTING_WINDOW_CLASS/,
    drops: XAML_DROPS,
    guards: ["disable"],
    lingersMs: 40,
    evidence: "Text: reported by trycua/cua. The rest: inferred, since Windows Terminal is a XAML island",
  },
  {
    toolkit: "Excel",
    windowClass: /^XLMAIN$/,
    drops: [],
    losesCellValues: true,
    evidence: "Reported in mmarquee/ui-automation#39; not verified here",
  },
  {
    toolkit: "XAML pop-up",
    windowClass: /^(Xaml_WindowedPopupClass|Microsoft\.UI\.Content\.PopupWindowSiteBridge)$/,
    drops: [...XAML_DROPS, "mouse_move"],
    dropsPen: true,
    // Disabling a menu, or its owner, would close it.
    guards: ["no_activate"],
    lingersMs: 40,
    evidence: "Inferred from the rows of XAML and WinUI 3, whose menus and flyouts these are",
  },
  {
    toolkit: "WinUI 3",
    publishesShortcuts: true,
    dropsPen: true,
    windowClass: /^WinUIDesktopWin32WindowClass$/,
    drops: ["mouse_click", "mouse_move", "keystroke", "key_combo", "text_input"],
    guards: ["disable", "no_activate"],
    lingersMs: 40,
    evidence: REPORTED,
  },
  {
    toolkit: "XAML",
    publishesShortcuts: true,
    windowClass: XAML_CLASS,
    childClass: XAML_ISLAND,
    drops: XAML_DROPS,
    guards: ["disable"],
    lingersMs: 40,
    evidence: REPORTED,
  },
  {
    toolkit: "WebView2 host",
    childClass: CHROMIUM_CLASS,
    drops: ["mouse_move", "mouse_scroll", "key_combo"],
    guards: ["no_activate"],
    lazyTree: true,
    echoesValue: true,
    hasDevTools: true,
    lingersMs: 50,
    evidence: REPORTED,
  },
  {
    toolkit: "Qt",
    windowClass: QT_CLASS,
    drops: [],
    needsFeignedFocus: true,
    // A button that is invoked shows as pressed for 100 ms, and only then runs its handler.
    lingersMs: 120,
    evidence: "Measured on Qt 6.8 under Wine",
  },
  {
    toolkit: "wxWidgets",
    windowClass: /^wxWindow(Class)?(NR)?$/,
    drops: [],
    swallowsAfterKey: true,
    evidence: "Measured on wxWidgets 3.2 under Wine",
  },
  {
    toolkit: "Tk",
    windowClass: /^TkTopLevel($|\.)/,
    drops: INPUT_KINDS,
    evidence: "Measured on Tk 8.6 under Wine",
  },
  { toolkit: "GTK", windowClass: /^gdk(Window|Surface)/, drops: ["mouse_click"], evidence: REPORTED },
  {
    toolkit: "LibreOffice",
    windowClass: /^SAL/,
    drops: ["keystroke", "key_combo"],
    reader: "msaa",
    evidence: REPORTED,
  },
  {
    toolkit: "Java (Swing, AWT)",
    windowClass: JAVA_CLASS,
    drops: INPUT_KINDS,
    evidence: "Elements, and a posted click that pressed nothing: OpenJDK 21 under Wine. Other input: not measured",
  },
  {
    toolkit: "WinForms",
    windowClass: WINFORMS_CLASS,
    drops: [],
    clicksOnlyUncovered: true,
    readsButtonState: true,
    guards: ["no_activate"],
    evidence: "Guard: tested through the UIA relay. Input: measured on .NET 9 under Wine",
  },
];

export const PLAIN_WIN32: Quirk = { toolkit: "Win32", drops: [], evidence: "Tested under Wine" };

/** What a WebView2 adds to the row of whichever toolkit is around it. */
const EMBEDDED_PAGE = { lazyTree: true, echoesValue: true, hasDevTools: true } as const;

/** The quirks of one control, whose toolkit need not be that of the window around it. */
export function quirkOfControl(controlClass: string): Quirk {
  return quirkFor(controlClass, () => []);
}

/** The quirks of a window, by its class and those of the windows inside it. */
export function quirkFor(windowClass: string, childClasses: () => readonly string[]): Quirk {
  const children = childClasses();
  const hasChild = (pattern?: RegExp) => children.some((name) => pattern?.test(name));
  const quirk = QUIRKS.find((row) => row.windowClass?.test(windowClass) || hasChild(row.childClass)) ?? PLAIN_WIN32;
  return hasChild(CHROMIUM_CLASS) ? { ...quirk, ...EMBEDDED_PAGE } : quirk;
}
