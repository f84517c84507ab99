// Registers, runs and removes the logon task. It uses COM, whose error codes mean the same in every language, and
// which works in Session 0 too.
import { joinApartment } from "../../ffi/com/apartment.ts";
import { createInstance, type Ref } from "../../ffi/com/interface.ts";
import { CLSID_TaskScheduler, type IRegisteredTask, type ITaskFolder, ITaskService } from "../../ffi/com/tasks.ts";
import { bstr, variantOf } from "../../ffi/com/variant.ts";
import { TASK_CREATE_OR_UPDATE, TASK_LOGON_INTERACTIVE_TOKEN } from "../../ffi/constants/tasks.ts";
import { failedAs } from "../../ffi/errors.ts";
import type { Resource } from "../../ffi/resource.ts";
import { requireWindows } from "../model/errors/interactive.ts";
import { Refusal } from "../model/errors/refusal.ts";
import { Deadline } from "../model/time/deadline.ts";
import { ownUser } from "../process/tokens.ts";
import { isOwnTask, logonTaskAccess, logonTaskXml, TASK_NAME } from "./logon_task.ts";

const SCHEDULER_TIMEOUT_MS = 10_000;

/** Whether a task of our name exists, and whose it is. */
export type Registration = "absent" | "ours" | "foreign";

type TaskFolder = Ref<typeof ITaskFolder>;
type Task = Ref<typeof IRegisteredTask>;

/** A connection to Task Scheduler, and what it knows of our task. */
interface Scheduler {
  rootFolder: TaskFolder;
  task: Task | null;
  registration: Registration;
  /** The task's name, as a BSTR. */
  taskName: Resource;
  /** Makes an empty VARIANT, for an argument that is left out. */
  omitted(): Resource;
}

async function findTask(folder: TaskFolder, name: Resource): Promise<Task | null> {
  try {
    return await folder.GetTask(name);
  } catch (error) {
    if (failedAs(error, "not_found")) return null;
    throw error;
  }
}

async function registrationOf(task: Task | null): Promise<Registration> {
  if (!task) return "absent";
  const xml = await task.get_Xml();
  return isOwnTask(xml, ownUser()) ? "ours" : "foreign";
}

/** Connects to Task Scheduler. Everything that it gives lives as long as `resources`. */
async function connect(resources: DisposableStack): Promise<Scheduler> {
  const omitted = () => resources.use(variantOf(undefined));
  const service = resources.use(createInstance(CLSID_TaskScheduler, ITaskService));
  await service.Connect(omitted(), omitted(), omitted(), omitted());
  const rootPath = resources.use(bstr("\\"));
  const rootFolder = resources.use(await service.GetFolder(rootPath))!;
  const taskName = resources.use(bstr(TASK_NAME));
  const task = resources.use(await findTask(rootFolder, taskName));
  const registration = await registrationOf(task);
  return { rootFolder, task, registration, taskName, omitted };
}

/** Does some work with Task Scheduler, under a deadline. */
async function withScheduler<T>(work: (scheduler: Scheduler) => T | Promise<T>): Promise<T> {
  requireWindows("autostart");
  joinApartment("multi");
  // The work owns the resources, so a call that outlasts the deadline still has them.
  async function connectAndWork(): Promise<T> {
    using resources = new DisposableStack();
    return await work(await connect(resources));
  }
  try {
    return await new Deadline(SCHEDULER_TIMEOUT_MS).race("waiting for Task Scheduler", connectAndWork());
  } catch (error) {
    if (!failedAs(error, "denied")) throw error;
    throw new Refusal("permission_denied", {
      message: `Task Scheduler denies access to ${TASK_NAME}`,
      next: "Another user, or an elevated installer, may own it",
    });
  }
}

function refuseForeignTask(registration: Registration, force: boolean): void {
  if (registration !== "foreign" || force) return;
  throw new Refusal("permission_denied", {
    message: `The task ${TASK_NAME} belongs to another product or user`,
    next: "Pass --force to replace or remove it",
  });
}

export function taskRegistration(): Promise<Registration> {
  return withScheduler(({ registration }) => registration);
}

/** Makes `command` run at each logon. Only with `force` does it replace a task that is not ours. */
export function registerTask(command: readonly string[], force = false): Promise<void> {
  return withScheduler(async ({ rootFolder, registration, taskName, omitted }) => {
    refuseForeignTask(registration, force);
    using xml = bstr(logonTaskXml(ownUser(), command));
    using access = variantOf(logonTaskAccess(ownUser()));
    using _task = await rootFolder.RegisterTask(
      taskName,
      xml,
      TASK_CREATE_OR_UPDATE,
      omitted(),
      omitted(),
      TASK_LOGON_INTERACTIVE_TOKEN,
      access,
    );
  });
}

export function removeTask(force = false): Promise<void> {
  return withScheduler(async ({ rootFolder, registration, taskName }) => {
    refuseForeignTask(registration, force);
    if (registration !== "absent") await rootFolder.DeleteTask(taskName, 0);
  });
}

/** Starts the logon task now. */
export function runTask(): Promise<void> {
  return withScheduler(async ({ task, registration, omitted }) => {
    if (registration !== "ours") {
      throw new Refusal("daemon_unavailable", {
        message: "The logon task is not registered",
        next: "Run `cua-driver autostart enable`",
      });
    }
    using _running = await task!.Run(omitted());
  });
}
