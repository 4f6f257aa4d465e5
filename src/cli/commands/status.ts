import { sep } from "node:path"
import { Clock, Effect, Terminal } from "effect"
import { Command, Flag } from "effect/cli"
import type { Overview } from "../../rpc.ts"
import { Project } from "../../services/Project.ts"
import { Host } from "../Host.ts"
import { answer } from "../output.ts"
import { askAround, projectRoot } from "../project.ts"
import { describeOverview } from "../status/describe.ts"

/** To the host a subfolder is a project of its own. To a person it is not. */
const within = (root: string, overview: Overview): Overview => {
  const isInside = ({ directory }: { readonly directory: string }): boolean =>
    (directory + sep).startsWith(root.endsWith(sep) ? root : root + sep)
  return {
    ...overview,
    goals: overview.goals.filter(isInside),
    jobs: (overview.jobs ?? []).filter(isInside),
    alarms: overview.alarms.filter(isInside),
    tasks: overview.tasks.filter(isInside),
    bots: overview.bots.filter(isInside),
  }
}

export const status = Command.make(
  "status",
  {
    all: Flag.Boolean("all").pipe(
      Flag.withDefault(false),
      Flag.withDescription("Show every project"),
    ),
  },
  Effect.fnUntraced(function* ({ all }) {
    const host = yield* Host
    const root = yield* projectRoot
    // The plugin may be set up for some projects only, and any of them can answer for all.
    const others = all ? yield* Project.use(({ listed }) => listed(host.family)) : []
    const everything = yield* askAround([root, process.cwd(), ...others], (directory) =>
      host.call(directory, "overview", { all: true }),
    )
    // A job's worktree stands for the project that the job came from.
    const here = everything.jobs?.find(({ worktree }) => worktree === root)?.directory ?? root
    const overview = all ? everything : within(here, everything)
    const text = describeOverview(overview, {
      now: yield* Clock.currentTimeMillis,
      columns: (yield* (yield* Terminal.Terminal).columns) || 80,
      here: all ? undefined : here,
    })
    yield* answer(overview, text)
  }),
).pipe(Command.withDescription("Show what needs you, what finished and what it cost"))
