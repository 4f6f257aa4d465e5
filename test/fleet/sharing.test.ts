import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { scannerAmong } from "../../src/domain/bot/fleet.ts"
import { withJob } from "../../src/domain/bot/moves.ts"
import { listTasks } from "../../src/programs/bot/commands.ts"
import { runEngine } from "../../src/programs/bot/engine.ts"
import { Fleet } from "../../src/programs/bot/Fleet.ts"
import { GitHubError } from "../../src/services/GitHub.ts"
import { Sessions } from "../../src/services/Sessions.ts"
import { StoreError } from "../../src/services/store/Database.ts"
import { TaskStore } from "../../src/services/store/tasks.ts"
import { botInProcess, eventually } from "../support/botInProcess.ts"
import { acceptedTask, publishedTask } from "../support/tasks.ts"
import { useScratch } from "../support/workspace.ts"
import { useGitHub } from "../unit/github/useGitHub.ts"
import { usePostgres } from "./postgres.ts"
import { newDirectory } from "./stores.ts"

const scratch = useScratch()
const postgres = usePostgres()
const world = useGitHub()

const machineOn = (url: string) =>
  botInProcess({
    data: newDirectory(scratch),
    repository: world.repo.fullName,
    env: { STEWARD_DATABASE_URL: url, STEWARD_TAKEOVER_SECONDS: "5" },
  })

/** The heartbeat, the handing out and the taking, with no steps. */
const share = Fleet.use(({ join }) => Effect.andThen(join, Effect.never)).pipe(Effect.scoped)

it.live("passes the scans on while a machine cannot reach GitHub, and back afterwards", () =>
  Effect.gen(function* () {
    const url = postgres.database()
    const [first, second] = [yield* machineOn(url), yield* machineOn(url)]
    const { forge } = first.bot
    let isCutOff = true
    const changes: typeof forge.changes = (cursor) =>
      isCutOff
        ? new GitHubError({ reason: "passing", message: "No route." })
        : forge.changes(cursor)
    const scannerIs = ({ holder, store }: typeof first) =>
      store.fleet!.machinesOf(holder.forgeKey).pipe(
        Effect.map((machines) => scannerAmong(machines, 60_000)?.machine === holder.machine),
        eventually,
      )
    yield* Effect.forkScoped(first.run(Effect.scoped(runEngine), { forge: { ...forge, changes } }))
    yield* scannerIs(first)
    yield* Effect.forkScoped(second.run(Effect.scoped(runEngine)))

    const issue = world.repo.openIssue("@opencodebot go")
    const machine = Effect.map(
      first.tasks.about(first.holder.forgeKey, issue),
      (row) => row?.machine,
    )
    expect(yield* eventually(machine)).toBe(second.holder.machine)
    isCutOff = false
    yield* scannerIs(first)
  }),
)

it.live("takes over the other tasks when one row is unreadable, without the old sessions", () =>
  Effect.gen(function* () {
    const url = postgres.database()
    const { run, holder, tasks, log } = yield* machineOn(url)
    const gone = { ...holder, machine: "gone" }
    const task = withJob(publishedTask(2, gone), { _tag: "SessionOpened", sessionID: "ses_theirs" })
    yield* Effect.forEach([acceptedTask(1, gone), task], tasks.insert)
    postgres.query(url, "UPDATE steward.tasks SET phase = 'unheard-of' WHERE issue = 1")

    yield* Effect.forkScoped(run(share))
    yield* eventually(Effect.map(tasks.get(task.id), (row) => row?.machine === holder.machine))
    expect((yield* tasks.get(task.id))?.job.sessions).toEqual([])
    expect(log.filter((line) => line.includes("unreadable"))).toHaveLength(1)
  }),
)

it.live("takes a task whose first claim failed", () =>
  Effect.gen(function* () {
    const { run, holder, tasks } = yield* machineOn(postgres.database())
    const task = { ...acceptedTask(1, holder), machine: null }
    yield* tasks.insert(task)
    let claims = 0
    const update: typeof tasks.update = (before, after) =>
      ++claims === 1 ? new StoreError({ message: "Not now." }) : tasks.update(before, after)

    const flaky = Effect.provideService(share, TaskStore, { ...tasks, update })
    yield* Effect.forkScoped(run(flaky))
    yield* eventually(Effect.map(tasks.get(task.id), (row) => row?.machine === holder.machine))
    expect(claims).toBe(2)
  }),
)

it.live("lists the tasks of a project with no bot while the database is away", () =>
  Effect.gen(function* () {
    const { run } = yield* machineOn(postgres.database())
    yield* Effect.acquireRelease(
      Effect.sync(() => postgres.stop()),
      () => Effect.sync(() => postgres.start()),
    )
    expect((yield* Effect.flip(run(listTasks))).message).toContain("PostgreSQL")
    const elsewhere = Effect.updateService(listTasks, Sessions, (base) => ({
      ...base,
      directory: "/b",
    }))
    expect(yield* run(elsewhere)).toEqual([])
  }),
)
