// Made from src/ by `npm run generate`. Do not edit.
import { Layer } from "effect";
import type { Agents } from "../services/Agents.ts";
import type { GitHub } from "../services/GitHub.ts";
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
import type { Store } from "../services/Store.ts";
import type { Workspace } from "../services/Workspace.ts";
export type Services = Agents | GitHub | Media | Notifier | Project | WorkQueue | Worktrees | Prompts | Reviewer | Scheduler | Sessions | Settings | Store | Workspace;
type Provides<Service> = Layer.Layer<Service, unknown>;
/** A layer to use in place of the default, or a function that builds one from the default. */
export type Override<Service> = Provides<Service> | ((base: Provides<Service>) => Provides<Service>);
export interface Layers {
    readonly agents?: Override<Agents>;
    readonly github?: Override<GitHub>;
    readonly media?: Override<Media>;
    readonly project?: Override<Project>;
    readonly prompts?: Override<Prompts>;
    readonly reviewer?: Override<Reviewer>;
    readonly scheduler?: Override<Scheduler>;
    readonly sessions?: Override<Sessions>;
    readonly settings?: Override<Settings>;
    readonly store?: Override<Store>;
    readonly workQueue?: Override<WorkQueue>;
    readonly workspace?: Override<Workspace>;
    readonly worktrees?: Override<Worktrees>;
}
/** What differs from one host to the next. */
export interface HostLayers {
    readonly options: unknown;
    readonly sessions: Provides<Sessions>;
    readonly reviewer: Provides<Reviewer>;
    readonly agents: Provides<Agents>;
}
export declare const composeLayers: (host: HostLayers, layers: Layers) => Provides<Services>;
export {};
