import { Effect, Layer } from "effect"
import { ADDED_SETTINGS, parseOptions } from "../domain/options.ts"
import * as CommandNotifier from "../layers/CommandNotifier.ts"
import { dataDirectory } from "../layers/dataDirectory.ts"
import * as FileLogger from "../layers/FileLogger.ts"
import * as GitWorkspace from "../layers/GitWorkspace.ts"
import { type ModelLayers } from "../layers/hosting.ts"
import * as MarkdownPrompts from "../layers/MarkdownPrompts.ts"
import * as ProcessScheduler from "../layers/ProcessScheduler.ts"
import * as FileProject from "../layers/FileProject.ts"
import * as GitWorktrees from "../layers/GitWorktrees.ts"
import * as HttpsMedia from "../layers/HttpsMedia.ts"
import * as LocalJobGit from "../layers/LocalJobGit.ts"
import * as NtfyPhone from "../layers/NtfyPhone.ts"
import * as OctokitGitHub from "../layers/OctokitGitHub.ts"
import { storageFor } from "../layers/storage.ts"
import { withDefaults } from "../layers/withMethods.ts"
import { Fleet } from "../programs/bot/Fleet.ts"
import { trialLayer } from "../programs/localJob/watch.ts"
import type { Agents } from "../services/Agents.ts"
import type { GitHub } from "../services/GitHub.ts"
import type { JobGit } from "../services/JobGit.ts"
import type { Media } from "../services/Media.ts"
import type { Notifier } from "../services/Notifier.ts"
import type { Project } from "../services/Project.ts"
import type { WorkQueue } from "../services/WorkQueue.ts"
import type { Worktrees } from "../services/Worktrees.ts"
import type { Prompts } from "../services/Prompts.ts"
import type { Reviewer } from "../services/Reviewer.ts"
import type { Scheduler } from "../services/Scheduler.ts"
import type { Sessions } from "../services/Sessions.ts"
import { Settings } from "../services/Settings.ts"
import { type Store, type StoreParts, withParts } from "../services/Store.ts"
import type { Workspace } from "../services/Workspace.ts"

/** The services that a program may replace, by the names that it gives them. */
interface Replaceable {
  agents: Agents
  github: GitHub
  media: Media
  project: Project
  prompts: Prompts
  reviewer: Reviewer
  scheduler: Scheduler
  sessions: Sessions
  settings: Settings
  store: Store
  workQueue: WorkQueue
  workspace: Workspace
  worktrees: Worktrees
}

export type Services = Replaceable[keyof Replaceable] | Fleet | JobGit | Notifier | StoreParts

type Provides<Service> = Layer.Layer<Service, unknown>

/** A layer to use in place of the default, or a function that builds one from the default. */
export type Override<Service> = Provides<Service> | ((base: Provides<Service>) => Provides<Service>)

export type Layers = { readonly [Name in keyof Replaceable]?: Override<Replaceable[Name]> }

/** What differs from one host to the next. */
interface HostLayers extends ModelLayers {
  readonly options: unknown
  readonly sessions: Provides<Sessions>
}

const choose = <Service>(
  override: Override<Service> | undefined,
  base: Provides<Service>,
): Provides<Service> => (typeof override === "function" ? override(base) : (override ?? base))

export const composeLayers = (host: HostLayers, layers: Layers): Provides<Services> => {
  const directory = dataDirectory()
  const storage = storageFor(directory, process.env)
  const settings = Layer.effect(Settings, Effect.fromResult(parseOptions(host.options)))
  return Layer.mergeAll(
    choose(layers.agents, host.agents),
    choose(layers.github, OctokitGitHub.layer),
    choose(layers.media, HttpsMedia.layer),
    Fleet.layer,
    LocalJobGit.layer(directory),
    CommandNotifier.layer,
    NtfyPhone.layer(process.env),
    FileProject.withAddedMethods(choose(layers.project, FileProject.layer)),
    choose(layers.workQueue, storage.workQueue),
    choose(layers.worktrees, GitWorktrees.layer(directory)),
    choose(layers.prompts, MarkdownPrompts.layer),
    choose(layers.reviewer, host.reviewer),
    choose(layers.scheduler, ProcessScheduler.layer(directory)),
    GitWorkspace.withAddedMethods(choose(layers.workspace, GitWorkspace.layer(directory))),
  ).pipe(
    (services) => Layer.provideMerge(trialLayer, services),
    Layer.provideMerge(choose(layers.sessions, host.sessions)),
    // Built first, so that they close last and wrong options touch nothing.
    Layer.provideMerge(withParts(choose(layers.store, storage.store))),
    Layer.provideMerge(withDefaults(Settings, ADDED_SETTINGS)(choose(layers.settings, settings))),
    Layer.provideMerge(FileLogger.layer(directory)),
  )
}
