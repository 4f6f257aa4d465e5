import { rmSync } from "node:fs"
import { join as joinPath } from "node:path"
import { expect, it } from "@effect/vitest"
import { Effect, Fiber, Schedule } from "effect"
import { isGone, scannerAmong } from "../../src/domain/bot/fleet.ts"
import { ask } from "../../src/domain/bot/moves.ts"
import { Fleet } from "../../src/programs/bot/Fleet.ts"
import { partsOf } from "../../src/services/Store.ts"
import { startedGoal } from "../support/goals.ts"
import { acceptedTask, publishedTask, workingTask } from "../support/tasks.ts"
import { useScratch } from "../support/workspace.ts"
import { startLossyLink } from "./lossyLink.ts"
import { usePostgres } from "./postgres.ts"
import { newDirectory, openStorage } from "./stores.ts"

const scratch = useScratch()
const postgres = usePostgres()
const TAKEOVER = 300_000

const machineOn = (url: string, env = {}) =>
  openStorage(newDirectory(scratch), { STEWARD_DATABASE_URL: url, ...env })

const examine = ({ store, holder }: Effect.Success<ReturnType<typeof openStorage>>) =>
  Fleet.use((fleet) => fleet.examine(holder.host, holder.directory)).pipe(
    Effect.provide(Fleet.layer),
    Effect.provide(partsOf(store)),
  )

it.live("lets many machines create the tables at the same moment", () =>
  Effect.gen(function* () {
    const url = postgres.database()
    // A process shares one pool for each URL.
    const join = (nth: number) =>
      Effect.flatMap(machineOn(`${url}?application_name=m${nth}`), ({ beat }) => beat)
    yield* Effect.forEach([1, 2, 3, 4, 5, 6], join, { concurrency: "unbounded" })
    expect(yield* join(7)).toHaveLength(7)
  }),
)

it.live(
  "passes the scans to the next in line, and gives everyone the full time after an outage",
  () =>
    Effect.gen(function* () {
      const url = postgres.database()
      const [first, second] = [yield* machineOn(url), yield* machineOn(url)]
      yield* first.beat
      expect(scannerAmong(yield* second.beat, TAKEOVER)?.machine).toBe(first.holder.machine)

      postgres.query(url, `UPDATE steward.machines SET "presentSince" = now() - interval '1 hour'`)
      postgres.query(
        url,
        `UPDATE steward.machines SET "seenAt" = now() - interval '1 hour' WHERE machine = '${first.holder.machine}'`,
      )
      postgres.stop()
      postgres.start()
      const [silent, listener] = yield* second.beat
      expect(scannerAmong([silent!, listener!], TAKEOVER)).toBe(listener)
      expect(silent!.silentFor).toBeGreaterThan(TAKEOVER)
      expect(isGone(silent, listener!, TAKEOVER)).toBe(false)
      expect(isGone(silent, { ...listener!, presentFor: TAKEOVER }, TAKEOVER)).toBe(true)
    }),
)

it.live("waits through an outage and says so, while goals are stored as ever", () =>
  Effect.gen(function* () {
    const { store, tasks, holder } = yield* machineOn(postgres.database())
    yield* tasks.insert(acceptedTask(1, holder))
    postgres.stop()
    const waiting = yield* Effect.forkChild(
      tasks.transaction(tasks.insert(acceptedTask(2, holder))),
    )
    const { message } = yield* Effect.flip(store.fleet!.outage)
    expect(message).toContain("waiting for its PostgreSQL database")
    expect(message).not.toContain(postgres.password)
    yield* store.goals.insert(startedGoal())

    postgres.start()
    yield* Fiber.join(waiting)
    expect(yield* tasks.live(holder.forgeKey)).toHaveLength(2)
  }),
)

it.live.each([
  [
    "a wrong password",
    (url: string) => ({ STEWARD_DATABASE_URL: url.replace("pw-", "pw-pw-") }),
    "password authentication",
  ],
  [
    "a broken URL",
    (url: string) => ({ STEWARD_DATABASE_URL: url.replace("@", "/#@") }),
    "STEWARD_DATABASE_URL",
  ],
  ["a wrong takeover", () => ({ STEWARD_TAKEOVER_SECONDS: "5m" }), "STEWARD_TAKEOVER_SECONDS"],
] as const)("names %s without the password", ([, spoil, cause]) =>
  Effect.gen(function* () {
    const url = postgres.database()
    const machine = yield* machineOn(url, spoil(url))
    const { store, tasks } = machine
    const findings = yield* examine(machine)
    const { message } = yield* Effect.flip(Effect.raceFirst(tasks.get("any"), store.fleet!.outage))
    expect(message).toContain(cause)
    expect(message).not.toContain(postgres.password)
    expect(findings).toMatchObject([{ status: "failed", detail: message }])
  }),
)

it.live("passes doctor only once a machine's tasks have moved", () =>
  Effect.gen(function* () {
    const directory = newDirectory(scratch)
    const alone = yield* openStorage(directory)
    yield* alone.tasks.insert(acceptedTask(1, alone.holder))
    expect(yield* examine(alone)).toEqual([])

    const joined = yield* openStorage(directory, { STEWARD_DATABASE_URL: postgres.database() })
    expect(yield* examine(joined)).toMatchObject([
      { status: "failed", fix: expect.stringContaining("move-queue") },
    ])
    yield* joined.store.fleet!.moveIn
    expect(yield* examine(joined)).toMatchObject([{ status: "ok" }])
  }),
)

it.live("leaves a newer database untouched, and goes on by itself once it can", () =>
  Effect.gen(function* () {
    const url = postgres.database()
    yield* Effect.scoped(Effect.flatMap(machineOn(url), ({ beat }) => beat))
    postgres.query(url, "INSERT INTO steward.migrations (migration_id, name) VALUES (99, 'later')")
    const { store, beat } = yield* machineOn(url)
    const impatient = Effect.raceFirst(beat, store.fleet!.outage)
    expect((yield* Effect.flip(impatient)).message).toContain("format 99")
    expect(postgres.query(url, "SELECT count(*) FROM steward.machines")).toEqual([["1"]])

    postgres.query(url, "DELETE FROM steward.migrations WHERE migration_id = 99")
    expect(yield* Effect.retry(impatient, Schedule.spaced("100 millis"))).toHaveLength(2)
  }),
)

it.live(
  "moves a machine's tasks over whole, twice if asked, and overwrites none of the fleet's",
  () =>
    Effect.gen(function* () {
      const [url, directory] = [postgres.database(), newDirectory(scratch)]
      const alone = yield* openStorage(directory)
      const own = [
        ask(workingTask(1, alone.holder), "work", "Which?", ""),
        publishedTask(2, alone.holder),
      ]
      yield* Effect.forEach([...own, acceptedTask(3, alone.holder)], alone.tasks.insert)
      const other = yield* machineOn(url)
      const theirs = workingTask(3, other.holder)
      yield* other.tasks.insert(theirs)

      const { store, tasks, holder } = yield* openStorage(directory, { STEWARD_DATABASE_URL: url })
      const { moveIn, unmoved } = store.fleet!
      expect(yield* unmoved(holder.host, holder.directory)).toBe(2)
      const left = ["example/project#3"]
      expect(yield* moveIn).toEqual({ moved: own.map(({ key }) => key), left })
      expect(yield* moveIn).toEqual({ moved: [], left })
      // As after a crash between the copy and the removal.
      yield* alone.tasks.insert(own[0]!)
      expect(yield* moveIn).toEqual({ moved: [own[0]!.key], left })

      expect(yield* tasks.all(holder.host, holder.directory)).toEqual([...own, theirs])
      expect(yield* unmoved(holder.host, holder.directory)).toBe(0)
    }),
)

it.live.each(["request", "reply"] as const)("writes once when a COMMIT's %s is lost", (part) =>
  Effect.gen(function* () {
    const link = yield* Effect.acquireRelease(
      Effect.promise(() => startLossyLink(postgres.database())),
      ({ close }) => Effect.sync(close),
    )
    const { tasks, holder, beat } = yield* machineOn(link.url)
    const task = acceptedTask(1, holder)
    yield* beat
    link.loseNextCommit(part)
    yield* tasks.insert(task)
    expect(link.hasLost()).toBe(true)

    link.loseNextCommit(part)
    const counted = yield* tasks.transaction(
      Effect.gen(function* () {
        const before = (yield* tasks.lock(task.id))!
        const after = { ...before, revision: before.revision + 1, posts: before.posts + 1 }
        return yield* Effect.as(tasks.update(before, after), after.posts)
      }),
    )
    expect([link.hasLost(), counted, (yield* tasks.get(task.id))?.posts]).toEqual([true, 1, 1])
  }),
)

it.live("holds the bot of a machine that has lost its URL, until a person lets it work alone", () =>
  Effect.gen(function* () {
    const directory = newDirectory(scratch)
    yield* (yield* openStorage(directory, { STEWARD_DATABASE_URL: postgres.database() })).beat
    const restarted = yield* openStorage(directory)
    expect(yield* examine(restarted)).toMatchObject([
      { status: "failed", detail: expect.stringContaining("without STEWARD_DATABASE_URL") },
    ])
    yield* restarted.store.goals.insert(startedGoal())

    rmSync(joinPath(directory, "shares-tasks"))
    expect((yield* openStorage(directory)).store.fleet).toBeUndefined()
  }),
)
