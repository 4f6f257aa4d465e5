// Made from src/ by `npm run generate`. Do not edit.
import { Layer } from "effect";
import { type ModelLayers } from "../layers/hosting.ts";
import { Fleet } from "../programs/bot/Fleet.ts";
import type { Agents } from "../services/Agents.ts";
import type { GitHub } from "../services/GitHub.ts";
import type { JobGit } from "../services/JobGit.ts";
import type { Media } from "../services/Media.ts";
import type { Notifier } from "../services/Notifier.ts";
import type { Project } from "../services/Project.ts";
import type { WorkQueue } from "../services/WorkQueue.ts";
import type { Worktrees } from "../services/Worktrees.ts";
import type { Prompts } from "../services/Prompts.ts";
import type { Reviewer } from "../services/Reviewer.ts";
import type { Scheduler } from "../services/Scheduler.ts";
import type { Sessions } from "../services/Sessions.ts";
import { Settings } from "../services/Settings.ts";
import { type Store, type StoreParts } from "../services/Store.ts";
import type { Workspace } from "../services/Workspace.ts";
/** The services that a program may replace, by the names that it gives them. */
interface Replaceable {
    agents: Agents;
    github: GitHub;
    media: Media;
    project: Project;
    prompts: Prompts;
    reviewer: Reviewer;
    scheduler: Scheduler;
    sessions: Sessions;
    settings: Settings;
    store: Store;
    workQueue: WorkQueue;
    workspace: Workspace;
    worktrees: Worktrees;
}
export type Services = Replaceable[keyof Replaceable] | Fleet | JobGit | Notifier | StoreParts;
type Provides<Service> = Layer.Layer<Service, unknown>;
/** A layer to use in place of the default, or a function that builds one from the default. */
export type Override<Service> = Provides<Service> | ((base: Provides<Service>) => Provides<Service>);
export type Layers = {
    readonly [Name in keyof Replaceable]?: Override<Replaceable[Name]>;
};
/** What differs from one host to the next. */
interface HostLayers extends ModelLayers {
    readonly options: unknown;
    readonly sessions: Provides<Sessions>;
}
export declare const composeLayers: (host: HostLayers, layers: Layers) => Provides<Services>;
export {};
