import { chars, hwnd, i32, i64, ptr, struct, u16, u32 } from "../struct.ts";

export const PROCESSENTRY32W = struct("PROCESSENTRY32W", {
  dwSize: u32,
  cntUsage: u32,
  th32ProcessID: u32,
  th32DefaultHeapID: ptr,
  th32ModuleID: u32,
  cntThreads: u32,
  th32ParentProcessID: u32,
  pcPriClassBase: i32,
  dwFlags: u32,
  szExeFile: chars(260),
});

export const MODULEENTRY32W = struct("MODULEENTRY32W", {
  dwSize: u32,
  th32ModuleID: u32,
  th32ProcessID: u32,
  GlblcntUsage: u32,
  ProccntUsage: u32,
  modBaseAddr: ptr,
  modBaseSize: u32,
  hModule: ptr,
  szModule: chars(256),
  szExePath: chars(260),
});

export const STARTUPINFOW = struct("STARTUPINFOW", {
  cb: u32,
  lpReserved: ptr,
  lpDesktop: ptr,
  lpTitle: ptr,
  dwX: u32,
  dwY: u32,
  dwXSize: u32,
  dwYSize: u32,
  dwXCountChars: u32,
  dwYCountChars: u32,
  dwFillAttribute: u32,
  dwFlags: u32,
  wShowWindow: u16,
  cbReserved2: u16,
  lpReserved2: ptr,
  hStdInput: ptr,
  hStdOutput: ptr,
  hStdError: ptr,
});

export const STARTUPINFOEXW = struct("STARTUPINFOEXW", { StartupInfo: STARTUPINFOW, lpAttributeList: ptr });

export const PROCESS_INFORMATION = struct("PROCESS_INFORMATION", {
  hProcess: ptr,
  hThread: ptr,
  dwProcessId: u32,
  dwThreadId: u32,
});

export const SHELLEXECUTEINFOW = struct("SHELLEXECUTEINFOW", {
  cbSize: u32,
  fMask: u32,
  hwnd,
  lpVerb: ptr,
  lpFile: ptr,
  lpParameters: ptr,
  lpDirectory: ptr,
  nShow: i32,
  hInstApp: ptr,
  lpIDList: ptr,
  lpClass: ptr,
  hkeyClass: ptr,
  dwHotKey: u32,
  hMonitor: ptr,
  hProcess: ptr,
});

export const SID_AND_ATTRIBUTES = struct("SID_AND_ATTRIBUTES", { Sid: ptr, Attributes: u32 });

export const WTSINFOEX_LEVEL1_W = struct("WTSINFOEX_LEVEL1_W", {
  SessionId: u32,
  SessionState: u32,
  SessionFlags: i32,
  WinStationName: chars(33),
  UserName: chars(21),
  DomainName: chars(18),
  LogonTime: i64,
  ConnectTime: i64,
  DisconnectTime: i64,
  LastInputTime: i64,
  CurrentTime: i64,
  IncomingBytes: u32,
  OutgoingBytes: u32,
  IncomingFrames: u32,
  OutgoingFrames: u32,
  IncomingCompressedBytes: u32,
  OutgoingCompressedBytes: u32,
});

export const WTSINFOEXW = struct("WTSINFOEXW", { Level: u32, Data: WTSINFOEX_LEVEL1_W });

export const JOBOBJECT_BASIC_LIMIT_INFORMATION = struct("JOBOBJECT_BASIC_LIMIT_INFORMATION", {
  PerProcessUserTimeLimit: i64,
  PerJobUserTimeLimit: i64,
  LimitFlags: u32,
  MinimumWorkingSetSize: ptr,
  MaximumWorkingSetSize: ptr,
  ActiveProcessLimit: u32,
  Affinity: ptr,
  PriorityClass: u32,
  SchedulingClass: u32,
});

export const IO_COUNTERS = struct("IO_COUNTERS", {
  ReadOperationCount: i64,
  WriteOperationCount: i64,
  OtherOperationCount: i64,
  ReadTransferCount: i64,
  WriteTransferCount: i64,
  OtherTransferCount: i64,
});

export const JOBOBJECT_EXTENDED_LIMIT_INFORMATION = struct("JOBOBJECT_EXTENDED_LIMIT_INFORMATION", {
  BasicLimitInformation: JOBOBJECT_BASIC_LIMIT_INFORMATION,
  IoInfo: IO_COUNTERS,
  ProcessMemoryLimit: ptr,
  JobMemoryLimit: ptr,
  PeakProcessMemoryUsed: ptr,
  PeakJobMemoryUsed: ptr,
});
