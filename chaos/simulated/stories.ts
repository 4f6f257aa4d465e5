import { SECOND } from "../../src/domain/time.ts"
import { Dice } from "./Dice.ts"
import { type Fault, FAULTS, NO_FAULTS } from "./Faults.ts"
import type { Quirk } from "./worker.ts"
import type { Schedule } from "./World.ts"

type SessionDeed = "chat" | "queue" | "edit" | "pause" | "resume" | "escape" | "clear"
/** In the checkout: a commit, one that conflicts, an edit in a landing's way, and a new step. */
type CheckoutDeed = "commit" | "clash" | "obstruct" | "extend"
export type Deed =
  | "start"
  | "write"
  | SessionDeed
  | "stop"
  | "feedback"
  | CheckoutDeed
  | "land"
  | "discard"

export interface Timed {
  readonly deed: Deed
  /** Since the deed before it. */
  readonly after: number
}

/** What people and the worker mean to do, before any fault. */
export interface Story {
  readonly kind: "goal" | "alarm" | "bot" | "worktree" | "plan" | "week"
  readonly deeds: ReadonlyArray<Timed>
  readonly quirks: ReadonlyArray<Quirk>
  /** Whether triage has a question about the issue. */
  readonly isVague?: boolean
}

export interface Actor {
  /** Called often, to act on what can be seen. */
  look(): void
  /** Whether all that they set out to get has happened. */
  isContent(): boolean
  /** Tells the judge what they are still waiting for. */
  complain(): void
}

const at = (seconds: number, deed: Deed): Timed => ({ deed, after: seconds * SECOND })

/** The stories whose every crash point is tried. */
export const STORIES: Readonly<Record<string, Story>> = {
  goal: {
    kind: "goal",
    deeds: [at(0, "start"), at(0, "queue"), at(1, "pause"), at(8, "resume"), at(2, "write")],
    quirks: ["claim", "rest", "permission", "once"],
  },
  steering: {
    kind: "goal",
    deeds: [
      at(0, "start"),
      at(1, "escape"),
      at(4, "edit"),
      at(1, "resume"),
      at(1, "start"),
      at(1, "clear"),
    ],
    quirks: [],
  },
  alarm: { kind: "alarm", deeds: [at(0, "chat")], quirks: ["once", "until", "cron"] },
  bot: {
    kind: "bot",
    deeds: [at(0, "start"), at(0, "feedback")],
    quirks: ["claim", "question", "once"],
    isVague: true,
  },
  stop: { kind: "bot", deeds: [at(0, "start"), at(2, "stop")], quirks: ["rest", "claim", "rest"] },
  worktree: {
    kind: "worktree",
    deeds: [at(1, "pause"), at(1, "commit"), at(0, "obstruct"), at(1, "discard")],
    quirks: ["claim"],
  },
  plan: {
    kind: "plan",
    deeds: [at(1, "extend"), at(0, "commit"), at(4, "land"), at(0, "clash")],
    quirks: ["tick"],
  },
}

/** A story with no fault, or with one crash. */
export const plainSchedule = (
  name: string,
  crashAt?: number,
  resumesSessions = false,
): Schedule => ({
  seed: name,
  story: STORIES[name]!,
  faults: { ...NO_FAULTS, crashAt },
  resumesSessions,
  holdsLastStep: true,
  opsBeforeYield: 2048,
})

const randomStory = (dice: Dice): Story => {
  const some = (most: number, seconds: number, choices: ReadonlyArray<Deed>) =>
    dice.several(most, () => ({
      deed: dice.pick(choices),
      after: dice.between(0, seconds * SECOND),
    }))
  const quirks = (most: number, choices: ReadonlyArray<Quirk>) =>
    dice.several(most, () => dice.pick(choices))

  const ofJobs = [
    "commit",
    "commit",
    "clash",
    "obstruct",
    "land",
    "pause",
    "resume",
    "discard",
  ] as const
  const kind = dice.pick([
    "goal",
    "goal",
    "goal",
    "alarm",
    "alarm",
    "bot",
    "worktree",
    "plan",
  ] as const)
  switch (kind) {
    case "worktree":
      return {
        kind,
        deeds: some(4, 3, ofJobs),
        quirks: quirks(2, ["claim", "rest", "permission", "once"]),
      }
    case "plan":
      return {
        kind,
        deeds: some(5, 4, [...ofJobs, "land", "extend"]),
        quirks: quirks(3, ["claim", "rest", "tick", "once"]),
      }
    case "goal":
      return {
        kind: "goal",
        deeds: [
          at(0, "start"),
          ...some(4, 4, [
            "pause",
            "pause",
            "resume",
            "escape",
            "write",
            "edit",
            "queue",
            "start",
            "clear",
          ]),
        ],
        quirks: quirks(4, ["claim", "rest", "permission", "once", "once", "until"]),
      }
    case "alarm":
      return {
        kind: "alarm",
        deeds: [at(0, "chat"), ...some(2, 8, ["chat", "escape"])],
        quirks: ["once", ...quirks(3, ["once", "once", "until", "cron"])],
      }
    case "bot":
      return {
        kind: "bot",
        deeds: [at(0, "start"), ...some(2, 8, ["write", "stop", "feedback"])],
        quirks: quirks(3, ["claim", "rest", "question", "question", "once"]),
        isVague: dice.chance(0.2),
      }
  }
}

/** Rates per chance, set by how many chances each fault gets in a run. */
const USUAL_RATES: Readonly<Record<Fault, number>> = {
  crash: 0.015,
  "duplicate event": 0.1,
  "late event": 0.1,
  "lost event": 0.08,
  "lost request": 0.04,
  "lost reply": 0.04,
  "slow call": 0.015,
  "provider outage": 0.04,
  "clock jump": 0.01,
}

/** Each schedule leaves some kinds of fault out, so that the rest get to pile up. */
export const randomSchedule = (seed: number): Schedule => {
  const dice = new Dice(`plan ${seed}`)
  const story = randomStory(dice)
  // A job's story is several times as long, and its faults should reach the end of it.
  const scale = dice.pick([0.5, 1, 3]) / (story.kind === "goal" || story.kind === "alarm" ? 1 : 3)
  const kinds = FAULTS.filter(() => dice.chance(0.6))
  const rates = Object.fromEntries(kinds.map((fault) => [fault, USUAL_RATES[fault] * scale]))
  return {
    seed: String(seed),
    story,
    faults: { rates, most: dice.between(3, 16) },
    resumesSessions: dice.chance(0.5),
    opsBeforeYield: dice.pick([2048, 2048, dice.between(40, 400)]),
    holdsLastStep: dice.chance(0.5),
  }
}
