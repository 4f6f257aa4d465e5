import { randomUUID } from "node:crypto"
import { Context, Effect } from "effect"
import type { Plan } from "../../src/domain/plan/Plan.ts"
import type { Services } from "../../src/hosts/runtime.ts"
import { type Connection, GitHub, GitHubError } from "../../src/services/GitHub.ts"
import { JobGit } from "../../src/services/JobGit.ts"
import { Project } from "../../src/services/Project.ts"
import { Reviewer } from "../../src/services/Reviewer.ts"
import { Sessions } from "../../src/services/Sessions.ts"
import { WakeStore } from "../../src/services/store/alarms.ts"
import { GoalStore, Journal } from "../../src/services/store/goals.ts"
import { LocalJobStore } from "../../src/services/store/localJobs.ts"
import { Workspace } from "../../src/services/Workspace.ts"
import { BOT } from "./Forge.ts"
import type { Invariant } from "./Judge.ts"
import type { Story } from "./stories.ts"

type Plant = (sound: Context.Context<Services>) => Context.Context<Services>

/** A mistake that the product could have made, put in by wrapping one of its services. */
export interface Bug {
  readonly name: string
  readonly breaks: Invariant
  readonly story: Story["kind"]
  /** A seed that has caught it, from which a short run searches. */
  readonly seed: number
  readonly plant: Plant
}

const wrap =
  <Identifier extends Services, Service>(
    tag: Context.Key<Identifier, Service>,
    replace: (sound: Service) => Partial<NoInfer<Service>>,
  ): Plant =>
  (services) => {
    const sound = Context.getUnsafe(services, tag)
    return Context.add(services, tag, { ...sound, ...replace(sound) })
  }

const wrapForge = (replace: (sound: Connection) => Partial<Connection>): Plant =>
  wrap(GitHub, ({ connect }) => ({
    connect: (...target) =>
      Effect.map(connect(...target), (sound) => ({ ...sound, ...replace(sound) })),
  }))

export const BUGS: ReadonlyArray<Bug> = [
  {
    name: "a review that fails counts as an approval",
    breaks: "unapproved",
    story: "goal",
    seed: 619,
    plant: wrap(Reviewer, ({ open }) => ({
      open: (...terms) =>
        Effect.map(open(...terms), (review) => ({
          ...review,
          ask: (...request) =>
            Effect.orElseSucceed(
              review.ask(...request),
              () => "verdict: approved\nreason: No objection.\nunmet: none",
            ),
        })),
    })),
  },
  {
    name: "a file that changes while the checks run goes unnoticed",
    breaks: "unchecked",
    story: "goal",
    seed: 12,
    plant: wrap(Workspace, () => ({ changes: () => Effect.succeed([]) })),
  },
  {
    name: "a paused goal brakes no request",
    breaks: "spent after a pause",
    story: "goal",
    seed: 140,
    plant: wrap(GoalStore, ({ current }) => ({
      current: (sessionID) =>
        Effect.map(current(sessionID), (goal) =>
          goal?.status === "paused" ? { ...goal, governsSession: false } : goal,
        ),
    })),
  },
  {
    name: "a wake is not stored before it is sent",
    breaks: "alarm lost",
    story: "alarm",
    seed: 19,
    plant: wrap(WakeStore, () => ({ add: () => Effect.void })),
  },
  {
    name: "a reply is not stored with its goal",
    breaks: "reply lost",
    story: "bot",
    seed: 5,
    plant: wrap(Journal, () => ({ addNote: () => Effect.void })),
  },
  {
    name: "an issue that cannot be read is taken to be deleted",
    breaks: "task lost",
    story: "bot",
    seed: 1929,
    plant: wrapForge(({ issue }) => ({
      issue: (number) =>
        Effect.mapError(
          issue(number),
          ({ message }) => new GitHubError({ reason: "gone", message }),
        ),
    })),
  },
  {
    name: "a message gets a new id at each try",
    breaks: "delivered twice",
    story: "alarm",
    seed: 29,
    plant: wrap(Sessions, ({ send }) => ({
      send: (sessionID, message) => send(sessionID, { ...message, id: message.id + randomUUID() }),
    })),
  },
  {
    name: "the bot does not look for its own comment",
    breaks: "posted twice",
    story: "bot",
    seed: 205,
    plant: wrapForge(({ comments }) => ({
      comments: (number) =>
        Effect.map(comments(number), (all) => all.filter(({ author }) => author.login !== BOT)),
    })),
  },
  {
    name: "nothing looks for goals that were left standing",
    breaks: "silent wait",
    story: "goal",
    seed: 1,
    plant: wrap(GoalStore, () => ({ open: () => Effect.succeed([]) })),
  },
  {
    name: "the plan is read only once",
    breaks: "step lost",
    story: "plan",
    seed: 66,
    plant: wrap(Project, ({ readPlan }) => {
      let first: Plan | undefined
      return { readPlan: (path) => Effect.map(readPlan(path), (plan) => (first ??= plan)) }
    }),
  },
  {
    name: "a step gets a new key each time that the plan is read",
    breaks: "step done twice",
    story: "plan",
    seed: 2,
    plant: wrap(Project, ({ readPlan }) => ({
      readPlan: (path) =>
        Effect.map(readPlan(path), (plan) => ({
          ...plan,
          steps: plan.steps.map((step) => ({ ...step, key: randomUUID() })),
        })),
    })),
  },
  {
    name: "a box that the worker ticked stays ticked",
    breaks: "ticked unapproved",
    story: "plan",
    seed: 76,
    plant: wrap(JobGit, ({ editFile }) => ({
      editFile: (directory, where, edit) =>
        editFile(directory, { ...where, parent: where.tree }, edit),
    })),
  },
  {
    name: "a rebased commit still counts as checked",
    breaks: "landed unchecked",
    story: "worktree",
    seed: 23,
    plant: wrap(LocalJobStore, ({ update }) => ({
      update: (before, after) => update(before, { ...after, isChecked: true }),
    })),
  },
  {
    name: "a landing that is refused resets the checkout",
    breaks: "checkout changed",
    story: "worktree",
    seed: 23,
    plant: wrap(JobGit, ({ fastForward, reset }) => ({
      fastForward: (directory, branch, span, plan) =>
        Effect.tapError(fastForward(directory, branch, span, plan), () =>
          reset({ directory, path: directory, branch }, span.from, false),
        ),
    })),
  },
]
