import { Clock, Effect, Terminal } from "effect"
import { Command, Flag } from "effect/cli"
import { isInside } from "../../domain/text.ts"
import { call } from "../Host.ts"
import { answer } from "../output.ts"
import { askAnywhere, askInCheckout, projectRoot } from "../project.ts"
import { describeOverview } from "../status/describe.ts"
import type { Status } from "../status/rows.ts"

/** To the host a subfolder is a project of its own. To a person it is not. */
const within = (root: string, overview: Status): Status => {
  const isHere = ({ directory }: { readonly directory: string }): boolean =>
    isInside(root.replace(/[\\/]$/, ""), directory)
  return {
    ...overview,
    goals: overview.goals.filter(isHere),
    jobs: (overview.jobs ?? []).filter(isHere),
    alarms: overview.alarms.filter(isHere),
    tasks: overview.tasks.filter(isHere),
    bots: overview.bots.filter(isHere),
    questions: (overview.questions ?? []).filter(isHere),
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
    const root = yield* projectRoot
    // Any project can answer for all. The questions come second, since a restart may add one.
    const everything = yield* (all ? askAnywhere : askInCheckout)((directory) =>
      Effect.zipWith(
        call(directory, "overview", { all: true }),
        call(directory, "listQuestions", {}),
        (overview, questions): Status => ({ ...overview, questions }),
      ),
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
