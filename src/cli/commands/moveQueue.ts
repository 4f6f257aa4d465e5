import { Effect } from "effect"
import { Command } from "effect/cli"
import { count } from "../../domain/text.ts"
import { EXIT, Exited } from "../exit.ts"
import type { Output } from "../../rpcMethods.ts"
import { Host } from "../Host.ts"
import { answer } from "../output.ts"
import { projectRoot } from "../project.ts"

const describe = ({ moved, left }: Output<"moveQueue">): string =>
  [
    moved.length === 0
      ? "No task to move."
      : `Moved ${count(moved.length, "task")} into PostgreSQL.`,
    ...left.map((key) => `${key} stays in SQLite: PostgreSQL has another task for that issue.`),
  ].join("\n")

export const moveQueue = Command.make(
  "move-queue",
  {},
  Effect.fnUntraced(function* () {
    const host = yield* Host
    const report = yield* host.call(yield* projectRoot, "moveQueue", {})
    yield* answer(report, describe(report))
    if (report.left.length > 0) return yield* new Exited({ code: EXIT.error })
  }),
).pipe(Command.withDescription("Move this machine's tasks from SQLite into PostgreSQL"))
