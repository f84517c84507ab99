import { joinArguments } from "../model/programs/command_line.ts";

export const TASK_NAME = "cua-driver-serve";
/** The description by which our task is known, since trycua's driver gives its task the same name. */
const TASK_DESCRIPTION = "Starts the cua-driver daemon (cua-driver-deno) at logon.";

function escapeXml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The task that runs `command` at each logon of one user, on that user's desktop. */
export function logonTaskXml(userSid: string, command: readonly string[]): string {
  const consoleArguments = escapeXml(joinArguments(["--headless", ...command]));
  return `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>${TASK_DESCRIPTION}</Description></RegistrationInfo>
  <Triggers><LogonTrigger><Enabled>true</Enabled><UserId>${userSid}</UserId></LogonTrigger></Triggers>
  <Principals>
    <Principal id="Author"><UserId>${userSid}</UserId><LogonType>InteractiveToken</LogonType><RunLevel>LeastPrivilege</RunLevel></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <AllowStartOnDemand>true</AllowStartOnDemand>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
  </Settings>
  <Actions Context="Author">
    <Exec><Command>%SystemRoot%\\System32\\conhost.exe</Command><Arguments>${consoleArguments}</Arguments><WorkingDirectory>%USERPROFILE%</WorkingDirectory></Exec>
  </Actions>
</Task>`;
}

/**
 * Who may change the task, as SDDL: the system, administrators and its user. By default a task that was registered
 * while elevated, as over an administrator's SSH, could not be changed or deleted from that user's normal shell.
 */
export function logonTaskAccess(userSid: string): string {
  return `D:(A;;FA;;;SY)(A;;FA;;;BA)(A;;FA;;;${userSid})`;
}

/** Whether a task is ours and this user's. Task names are shared among users, and an administrator can read them all. */
export function isOwnTask(xml: string, userSid: string): boolean {
  const sids = Array.from(xml.matchAll(/<UserId>(S-[\d-]+)</g), (match) => match[1]);
  return xml.includes(TASK_DESCRIPTION) && sids.every((sid) => sid === userSid);
}
