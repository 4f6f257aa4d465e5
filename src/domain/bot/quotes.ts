import { clipMiddle } from "../text.ts"
import { withNote } from "./moves.ts"
import { markerOf } from "./posts.ts"
import type { Written } from "./reading.ts"
import type { Task } from "./Task.ts"
import type { Audience } from "./TaskEvent.ts"
import * as Words from "./words.ts"

// What people outside `authors` write never moves a task. With `readFrom`, models get it as data.

const MAX_QUOTES = 50
const QUOTE_LENGTH = 8000

export const mayQuote = ({ request }: Task, login: string, audience: Audience): boolean =>
  audience.isReadFrom(login) ||
  (login === request.reporter && audience.config.readFrom.includes("@reporter"))

/** Keeps the text as a quote, or notes that something was left out. `place` says what it is about. */
export const overhear = (
  task: Task,
  { author: { login: from }, body }: Written,
  audience: Audience,
  place = "",
): Task => {
  if (body.raw.trim() === "" || markerOf(body.raw) !== undefined) return task
  if (!mayQuote(task, from, audience)) return withNote(task, Words.LEFT_OUT)
  const text = clipMiddle(`${place}\n\n${body.visible}`.trim(), QUOTE_LENGTH)
  const others = task.quotes.filter((quote) => quote.from !== from || quote.text !== text)
  return { ...task, quotes: [...others, { from, text }].slice(-MAX_QUOTES) }
}
