// Installs the agent skill into the skill folders of the agents that this user has.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn, removePath, saveFile, unlessMissing } from "../../platform/store/files.ts";
import { checksum } from "../../platform/store/sealed.ts";
import { folderData } from "../../platform/store/session_store.ts";
import SKILL from "../../docs/skill/SKILL.md" with { type: "text" };

type SkillVerb = "install" | "update" | "uninstall";

/** The record that holds the checksum of what we wrote. It tells an edited skill, or another product's, from ours. */
const CHECKSUM_RECORD = ".installed";
const AGENTS_IN_PROFILE = [".claude", ".agents", join(".prime", "agent"), ".openclaw", ".gemini"];

/** The folders in which the known agents keep their files, whether they exist or not. */
function agentFolders(): string[] {
  const profile = Deno.env.get("USERPROFILE") || Deno.env.get("HOME") || "";
  const appData = Deno.env.get("APPDATA");
  const localAppData = Deno.env.get("LOCALAPPDATA");
  const hermesHome = Deno.env.get("HERMES_HOME");
  const folders = AGENTS_IN_PROFILE.map((agent) => join(profile, agent));
  folders.push(join(Deno.env.get("XDG_CONFIG_HOME") || join(profile, ".config"), "opencode"));
  // Release 0.1.0 wrote opencode's skill here.
  if (appData) folders.push(join(appData, "opencode"));
  if (hermesHome) folders.push(hermesHome);
  else if (localAppData) folders.push(join(localAppData, "hermes"));
  return folders;
}

/** Changes the skill in one folder and says what was done. Undefined if there was nothing to update or remove. */
function changeSkill(folder: string, verb: SkillVerb): string | undefined {
  const file = join(folder, "SKILL.md");
  const existing = unlessMissing(() => Deno.readTextFileSync(file));
  const ourChecksum = folderData(folder).read(CHECKSUM_RECORD);
  if (existing === undefined && verb !== "install") return undefined;
  if (existing !== undefined && checksum(existing) !== ourChecksum) {
    const reason = ourChecksum === undefined ? "not ours" : "edited";
    return `kept ${file}: it is ${reason}`;
  }
  if (verb === "uninstall") {
    removePath(file);
    removePath(join(folder, `${CHECKSUM_RECORD}.json`));
    if (namesIn(folder).length === 0) removePath(folder);
    return `removed ${file}`;
  }
  saveFile(file, SKILL);
  folderData(folder).write(CHECKSUM_RECORD, checksum(SKILL));
  return `wrote ${file}`;
}

/** Installs the skill for one agent. False if it has a skill of that name that is edited or not ours, which is kept. */
export function installSkillFor(agentFolder: string): boolean {
  const folder = join(agentFolder, "skills", "cua-driver");
  changeSkill(folder, "install");
  return Deno.readTextFileSync(join(folder, "SKILL.md")) === SKILL;
}

/** Changes the skill of every agent that is there, and returns the lines to print. */
export function changeSkills(verb: SkillVerb): string[] {
  const lines: string[] = [];
  for (const agentFolder of agentFolders()) {
    if (!existsSync(agentFolder)) continue;
    const line = changeSkill(join(agentFolder, "skills", "cua-driver"), verb);
    if (line) lines.push(line);
  }
  if (lines.length > 0) return lines;
  if (verb === "install") return ["No agent's folder, such as .claude, is in your profile."];
  return ["The skill is not installed."];
}
