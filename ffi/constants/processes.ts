export const DETACHED_PROCESS = 8;
export const CREATE_NEW_CONSOLE = 0x10;
export const CREATE_UNICODE_ENVIRONMENT = 0x400;
export const CREATE_BREAKAWAY_FROM_JOB = 0x1000000;
export const CREATE_DEFAULT_ERROR_MODE = 0x4000000;

export const EXTENDED_STARTUPINFO_PRESENT = 0x80000;
export const HANDLE_FLAG_INHERIT = 1;

export const JOB_OBJECT_LIMIT_BREAKAWAY_OK = 0x800;
export const JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK = 0x1000;
export const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000;
export const JobObjectExtendedLimitInformation = 9;

export const MEM_COMMIT = 0x1000;
export const MEM_RESERVE = 0x2000;
export const MEM_RELEASE = 0x8000;

export const PAGE_READWRITE = 4;
export const FILE_MAP_WRITE = 0x2;
export const PROC_THREAD_ATTRIBUTE_PARENT_PROCESS = 0x20000;

export const PROCESS_TERMINATE = 1;
export const PROCESS_VM_OPERATION = 8;
export const PROCESS_VM_READ = 0x10;
export const PROCESS_VM_WRITE = 0x20;
export const PROCESS_CREATE_PROCESS = 0x80;
export const PROCESS_SET_QUOTA = 0x100;
export const PROCESS_QUERY_INFORMATION = 0x400;
export const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;

export const STARTF_USESHOWWINDOW = 1;

export const STD_ERROR_HANDLE = -12;
export const STD_OUTPUT_HANDLE = -11;
export const STD_INPUT_HANDLE = -10;

export const SYNCHRONIZE = 0x100000;
export const TH32CS_SNAPMODULE = 8;
export const TH32CS_SNAPPROCESS = 2;
export const WAIT_OBJECT_0 = 0;
export const WAIT_TIMEOUT = 0x102;
export const WAIT_FAILED = -1;
export const INFINITE = -1;

export const CREATE_WAITABLE_TIMER_HIGH_RESOLUTION = 2;
export const TIMER_MODIFY_STATE = 2;

export const SEM_FAILCRITICALERRORS = 1;
export const SEM_NOGPFAULTERRORBOX = 2;
