import type { Session } from "./Session.ts"
import type { World } from "./World.ts"

interface AlarmRow {
  readonly id: number
  readonly sessionID: string
  readonly status: string
  readonly note: string
  readonly firings: number
  readonly goalID: string | null
}

const NAMES = /\b(?:wish|once|until)-\d+/g

const messagesOf = ({ transcript, inbox }: Session) =>
  [...transcript, ...inbox].flatMap(({ kind, text, sentAt }, index) =>
    kind === "message" ? [{ text, index, sentAt }] : [],
  )

/** No objective, reply or one-time alarm is in two of a session's messages. */
const auditMessages = ({ judge }: World, session: Session): void => {
  const seen = new Set<string>()
  for (const { text } of messagesOf(session)) {
    for (const name of new Set(text.match(NAMES))) {
      if (seen.has(name)) judge.fail("delivered twice", `Two messages hold ${name}.`)
      seen.add(name)
    }
  }
}

const auditAlarm = ({ judge, sessions }: World, alarm: AlarmRow): void => {
  const { id, note, status, firings } = alarm
  const session = sessions.get(alarm.sessionID)!
  const messages = messagesOf(session)
  const wakes = messages.filter(({ text }) => new RegExp(`${note}\\b`).test(text))
  const goal = judge.goals.find((it) => it.id === alarm.goalID)
  const isGoalOver = goal !== undefined && /complete|cleared|superseded/.test(goal.status)

  if (wakes.length > firings) judge.fail("delivered twice", `${note} has a wake too many.`)
  if (wakes.length < firings && !isGoalOver)
    judge.fail("alarm lost", `A wake of ${note} never came.`)
  if (firings === 0 && !(status === "cancelled" && isGoalOver) && goal?.status !== "paused") {
    judge.fail("alarm lost", `${note} is ${status}, and never fired.`)
  }
  // A wake that met Esc, a stop or a provider's error is there for the person to see.
  const isUnanswered = wakes.some(
    ({ index }) => index >= session.cutShortAt && !session.hasStepAfter(index),
  )
  if (isUnanswered && !isGoalOver) judge.fail("alarm lost", `No model answered ${note}.`)
  for (const reminder of messages.filter(({ text }) => text.includes(`Alarm ${id} fired and`))) {
    const wake = wakes.findLast(({ index }) => index < reminder.index)
    // A reminder that is already on its way cannot be called back.
    const between = session.transcript.slice(wake?.index, reminder.sentAt)
    if (wakes.length === 1 && between.some(({ kind }) => kind === "step")) {
      judge.fail("delivered twice", `${note} was answered, and a reminder followed.`)
    }
  }
}

/** The checks that can be made only once a run is over. */
export const audit = (world: World): void => {
  const alarms = world.equipment.disk.read<AlarmRow>("SELECT * FROM alarms")
  for (const session of world.sessions.values()) auditMessages(world, session)
  for (const alarm of alarms) auditAlarm(world, alarm)
  for (const note of world.judge.promisedAlarms) {
    if (!alarms.some((it) => it.note === note))
      world.judge.fail("alarm lost", `${note} has no row.`)
  }
}
