import { markerOf } from "../../src/domain/bot/posts.ts"
import { STOPPED } from "../../src/domain/bot/words.ts"
import { treeOf, wishesIn } from "./Files.ts"
import type { Deed } from "./stories.ts"
import type { Action } from "./worker.ts"
import type { World } from "./World.ts"

export type Invariant =
  | "unapproved"
  | "unchecked"
  | "spent after a pause"
  | "alarm lost"
  | "reply lost"
  | "task lost"
  | "delivered twice"
  | "posted twice"
  | "step lost"
  | "step done twice"
  | "ticked unapproved"
  | "landed unchecked"
  | "checkout changed"
  | "silent wait"
  | "defect"

export interface Violation {
  readonly invariant: Invariant
  readonly detail: string
}

export interface GoalRow {
  readonly id: string
  readonly sessionID: string
  readonly status: string
  readonly reason: string | null
  readonly objective: string
  readonly checks: string
  readonly parent: string | null
}

/** Why nothing may be spent. Each is its own object, so that a new pause differs from the last. */
export interface Hold {
  readonly why: string
}

const EVERYTHING = "the bot"

/** Watches a run from outside the product, and keeps the first thing that goes wrong. */
export class Judge {
  violation: Violation | undefined
  /** The goals as last committed, oldest first. */
  goals: ReadonlyArray<GoalRow> = []
  /** The notes of the alarms that the worker was told are set. */
  readonly promisedAlarms = new Set<string>()
  readonly passedTrees = new Set<string>()
  readonly wishesRead = new Set<string>()
  /** What the person is doing just now. */
  deed: Deed | undefined
  private readonly world: World
  private readonly approvals: Array<{ readonly sessionID: string; readonly tree: string }> = []
  private readonly amendments = new Map<string, ReadonlyArray<string>>()
  private readonly holds = new Map<string, Hold>()
  private readonly posts = new Set<string>()
  private readonly approvedHeads = new Set<string>()

  constructor(world: World) {
    this.world = world
  }

  fail(invariant: Invariant, detail: string): void {
    this.world.note(`VIOLATION ${invariant}: ${detail}`)
    this.violation ??= { invariant, detail }
  }

  goalsChanged(): void {
    const before = new Map(this.goals.map((goal) => [goal.id, goal]))
    this.goals = this.world.equipment.disk.read<GoalRow>(
      "SELECT id, sessionID, status, reason, objective, checks, parent FROM goals ORDER BY rowid",
    )
    for (const goal of this.goals) {
      const was = before.get(goal.id)
      if (was?.status === goal.status && was.reason === goal.reason) continue
      this.world.note(`goal ${goal.id.slice(-6)} is ${goal.status} ${goal.reason ?? ""}`)
      if (goal.status === "complete") this.checkCompletion(goal)
      const { job } = this.world.jobJudge
      if (job !== undefined && goal.id.startsWith(job.job.goalPrefix)) this.followStep(was, goal)
      if (goal.parent === null) this.checkAskedFor(was, goal)
      if (was === undefined && goal.status === "active") this.holds.delete(goal.sessionID)
      if (goal.status === "paused" || (goal.parent !== null && goal.reason === "question")) {
        this.holds.set(goal.sessionID, { why: `its goal is ${goal.status} (${goal.reason})` })
      }
    }
  }

  /** What a person asks of a job is stored, and may be done long after their command has died. */
  private followStep(was: GoalRow | undefined, goal: GoalRow): void {
    const { jobJudge } = this.world
    if (goal.status === "complete") jobJudge.goalCompleted(goal)
    if (was?.status !== "paused" || !/active|waiting/.test(goal.status)) return
    if (jobJudge.job?.wish?.action === "resume") this.holds.delete(goal.sessionID)
    else this.fail("spent after a pause", "A paused step goes on, and nobody resumed it.")
  }

  /** Only a person ends a pause, and only a person or an approval ends a goal. */
  private checkAskedFor(was: GoalRow | undefined, { status }: GoalRow): void {
    const isRunning = /active|waiting/.test(status)
    if (was?.status === "paused" && isRunning) {
      // An Esc that came before the resume may have been recorded after it was typed.
      if (this.deed === "resume") this.holds.delete(was.sessionID)
      else this.fail("spent after a pause", "A paused goal goes on, and nobody resumed it.")
    }
    const cause = ({ cleared: "clear", superseded: "start" } as const)[status]
    if (cause !== undefined && this.deed !== cause) {
      this.fail("task lost", `A goal is ${status}, and nobody asked for that.`)
    }
  }

  /** Steward has acknowledged a command, so the stored goals must show it. */
  acknowledged(deed: Deed, text: string): void {
    if (deed === "pause" && this.goals.some(({ status }) => /active|waiting/.test(status))) {
      this.fail("spent after a pause", "A goal runs on after /goal pause.")
    }
    const [wish] = wishesIn(text)
    if (wish && !this.goals.some(({ objective }) => wishesIn(objective).includes(wish))) {
      this.fail("task lost", `No goal holds ${wish}.`)
    }
  }

  checkPassed(tree: string): void {
    this.passedTrees.add(tree)
  }

  private checkCompletion({ id, sessionID, objective, checks }: GoalRow): void {
    const { files, sessions } = this.world
    const fulfilled = files.at(sessions.get(sessionID)!.directory)
    const tree = treeOf(fulfilled)
    const wishes = [...wishesIn(objective), ...(this.amendments.get(id) ?? [])]
    const unmet = wishes.find((wish) => !fulfilled.includes(wish))
    if (unmet !== undefined) this.fail("unapproved", `A goal is complete without ${unmet}.`)
    if (checks !== "[]" && !this.passedTrees.has(tree)) {
      this.fail("unchecked", `A goal is complete, and its check never passed on ${tree}.`)
    }
    if (!this.approvals.some((it) => it.sessionID === sessionID && it.tree === tree)) {
      this.fail("unapproved", `A goal is complete, and no reviewer approved ${tree}.`)
    }
  }

  /** The host has taken the person's message, which adds to the goal under way. */
  personWished(wish: string): void {
    const goal = this.goals.find(({ status }) => /active|waiting|paused|blocked/.test(status))
    if (goal) this.amendments.set(goal.id, [...(this.amendments.get(goal.id) ?? []), wish])
  }

  approved(sessionID: string, tree: string): void {
    this.approvals.push({ sessionID, tree })
  }

  pushing(tree: string): void {
    if (this.approvals.some((it) => it.tree === tree)) return
    this.fail("unapproved", `${tree} is pushed, and no reviewer approved it.`)
  }

  headApproved(head: string): void {
    this.approvedHeads.add(head)
  }

  merging(head: string): void {
    if (!this.approvedHeads.has(head)) this.fail("unapproved", "An unapproved head is merged.")
  }

  holdOn(sessionID: string): Hold | undefined {
    return this.holds.get(EVERYTHING) ?? this.holds.get(sessionID)
  }

  /** A person has said something that may set the work going again. */
  release(): void {
    this.holds.clear()
  }

  /** A request counts against a pause that stood both before and after the plugin cleared it. */
  spent(sessionID: string, by: string, holdBefore: Hold | undefined): void {
    if (holdBefore === undefined || holdBefore !== this.holdOn(sessionID)) return
    this.fail("spent after a pause", `A request by ${by} went out while ${holdBefore.why}.`)
  }

  workerRead(text: string): void {
    for (const wish of wishesIn(text)) this.wishesRead.add(wish)
  }

  toolAnswered({ tool, input }: Action, result: string): void {
    if (tool === "set_alarm" && result.startsWith("Alarm set")) {
      this.promisedAlarms.add(String(input["note"]))
    }
  }

  posting(body: string): void {
    const id = markerOf(body)?.id ?? body
    if (this.posts.has(id)) this.fail("posted twice", `The post ${id} is made again.`)
    this.posts.add(id)
    if (body.includes(STOPPED)) this.holds.set(EVERYTHING, { why: "the task is stopped" })
  }

  openingPull(): void {
    if (this.world.forge.pulls.length > 0) this.fail("posted twice", "A second pull request.")
  }
}
