import { PROJECT, tickOf, wishesIn } from "./Files.ts"
import type { Session } from "./Session.ts"
import type { World } from "./World.ts"

/** What a worker does before its plain work, one a step. */
export type Quirk =
  | "tick"
  | "claim"
  | "rest"
  | "permission"
  | "question"
  | "once"
  | "until"
  | "cron"

export interface Action {
  /** `none` ends the turn. */
  readonly tool: string
  readonly input: Readonly<Record<string, unknown>>
}

export const STOP: Action = { tool: "none", input: {} }
const CLAIM: Action = {
  tool: "update_goal",
  input: { status: "complete", evidence: "It is done." },
}
const CRON_WAKES = 2

const actOut = (world: World, quirk: Quirk): Action => {
  const alarm = (input: object): Action => ({
    tool: "set_alarm",
    input: { ...input, note: world.newName(quirk) },
  })
  switch (quirk) {
    case "claim":
      return CLAIM
    case "tick":
      return { tool: "write", input: { wish: tickOf(world.files.plan.at(-1)!) } }
    case "rest":
      return STOP
    case "permission":
      return { tool: "shell", input: {} }
    case "question":
      return { tool: "ask_issue", input: { question: "Which way?" } }
    case "once":
      return alarm({ duration_seconds: world.dice.between(1, 12) })
    case "until":
      return alarm({ until: "ready", duration_seconds: 20 })
    case "cron":
      return alarm({ cron: "* * * * *" })
  }
}

/** A recurring alarm is cancelled at its second wake. */
const cronToCancel = ({ transcript }: Session): number | undefined => {
  const ids = transcript.flatMap(({ kind, text }) =>
    kind === "message" && text.includes("cron-") ? [/id=(\d+)/.exec(text)?.[1]] : [],
  )
  const isCancelled = (id?: string) =>
    transcript.some(({ kind, text }) => kind === "tool" && text.includes(`Alarm ${id} `))
  const isWornOut = (id?: string) => ids.filter((other) => other === id).length >= CRON_WAKES
  const id = ids.find((candidate) => isWornOut(candidate) && !isCancelled(candidate))
  return id === undefined ? undefined : Number(id)
}

/** The scripted model. It knows only its request and its files, and fulfils one wish a step. */
export const nextAction = (world: World, session: Session, brief: string | undefined): Action => {
  const { transcript, directory } = session
  const told = transcript.filter(({ kind }) => kind === "message").map(({ text }) => text)
  world.judge.workerRead([brief, ...told].join("\n"))

  const scripted = world.script(session)
  if (scripted !== undefined) return scripted
  const id = cronToCancel(session)
  if (id !== undefined) return { tool: "cancel_alarm", input: { id } }
  const last = transcript.at(-1)!
  const isAlarmStory = world.schedule.story.kind === "alarm"
  if (isAlarmStory) return world.quirks.length > 0 ? actOut(world, world.quirks.shift()!) : STOP

  const mustStop = last.kind === "tool" && /^(Alarm set|Approved|Error)|Stop now/.test(last.text)
  // In a task's worktree it goes on with its work for as long as it is let.
  if (mustStop || (brief === undefined && directory === PROJECT)) return STOP
  if (world.quirks.length > 0) return actOut(world, world.quirks.shift()!)
  const wishes = wishesIn([brief, ...transcript.map(({ text }) => text)].join("\n"))
  const wish = wishes.find((it) => !world.files.at(directory).includes(it))
  return wish === undefined ? CLAIM : { tool: "write", input: { wish } }
}
