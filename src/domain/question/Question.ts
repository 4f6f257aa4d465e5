import { Result, Schema } from "effect"
import { applyRule, type Event, isSameRow, type Rules } from "../event.ts"
import { count } from "../text.ts"

const Text = Schema.NullOr(Schema.String)

export const MAX_ANSWER_LENGTH = 20_000

/** What the answer is for. */
const Target = Schema.Union([
  /** A goal or a job that has stopped. */
  Schema.TaggedStruct("Goal", {}),
  Schema.TaggedStruct("Job", {}),
  /** A request of the host's, in a goal's session or a subagent's. It has no id after a restart. */
  Schema.TaggedStruct("Request", { askedIn: Schema.String, requestID: Text }),
  Schema.TaggedStruct("ParkedStep", { key: Schema.String }),
  Schema.TaggedStruct("Task", { epoch: Schema.Int }),
])

/** Something that a goal, a job or a task cannot go on without. `needs.ts` finds them. */
export const Need = Schema.Struct({
  /** Tells it from the other needs of its row. While the key stays, so does the code. */
  key: Schema.String,
  kind: Schema.Literals(["question", "permission", "blocked", "paused"]),
  /** The worker's own words, the exact operation, or why the work stopped. */
  text: Schema.String,
  options: Schema.Array(Schema.String),
  since: Schema.Finite,
  target: Target,
  /** The goal, job or task that a person knows it by: for a step's goal, its job. */
  about: Schema.String,
  title: Schema.String,
  /** The project, as a person knows it. */
  directory: Schema.String,
  /** Where the answer is delivered, which may be a worktree, and a session that loads that place. */
  place: Schema.String,
  sessionID: Text,
  host: Schema.String,
})
export type Need = typeof Need.Type

/** A need as it is stored. The row stays when it is closed, so that no code is ever used twice. */
export const Question = Schema.Struct({
  /** Its code. */
  id: Schema.String,
  revision: Schema.Int,
  /** The id of the row that has the need. */
  source: Schema.String,
  ...Need.fields,
  /** An `answered` one has yet to be delivered. */
  status: Schema.Literals(["open", "answered", "closed"]),
  /** Null if it was settled in some other way, as in the session or on the issue. */
  answer: Text,
  closedAt: Schema.NullOr(Schema.Finite),
})
export type Question = typeof Question.Type

/** With no vowels a code is never a word, and none of these is mistaken for another. */
export const CODE_ALPHABET = "bcdfghjkmnpqrstvwxz23456789"
export const CODE_LENGTH = 4

export const newQuestion = (id: string, source: string, need: Need): Question => ({
  ...need,
  id,
  revision: 0,
  source,
  status: "open",
  answer: null,
  closedAt: null,
})

export type QuestionEvent =
  | Event<"Seen", { need: Need }>
  | Event<"Answered", { text: string }>
  /** The answer could not be delivered, so another is wanted. */
  | Event<"Reopened">
  | Event<"Closed">

/** The question after `event`. Its revision grows unless the event means nothing to it. */
export const transition = (row: Question, event: QuestionEvent, now: number): Question => {
  const next = row.status === "closed" ? row : applyRule(RULES, row, event, now)
  return isSameRow(next, row) ? row : { ...next, revision: row.revision + 1 }
}

const RULES: Rules<Question, QuestionEvent> = {
  Seen: (row, { need }) => ({ ...row, text: need.text, title: need.title, target: need.target }),
  Answered: (row, { text }) =>
    row.status === "open" ? { ...row, status: "answered", answer: text } : row,
  Reopened: (row) => ({ ...row, status: "open", answer: null }),
  Closed: (row, _, now) => ({ ...row, status: "closed", closedAt: now }),
}

export const [YES, NO, RESUME] = ["yes", "no", "resume"] as const

const SAYS_YES = /^(?:y|yes|allow)[.!]?$/i
const SAYS_NO = /^(?:n|no|deny)[.!]?$/i
const SAYS_GO_ON = /^(?:resume|retry|continue|go on)[.!]?$/i
const SAYS_STOP = /^(?:stop|pause|wait|cancel)[.!]?$/i

/** The answer as it is stored, or why the words are none. */
export const readAnswer = ({ kind }: Need, typed: string): Result.Result<string, string> => {
  const text = typed.trim()
  if (text === "") return Result.fail("The answer is empty.")
  if (text.length > MAX_ANSWER_LENGTH) {
    return Result.fail(`An answer may have up to ${count(MAX_ANSWER_LENGTH, "character")}.`)
  }
  if (kind === "permission") {
    if (SAYS_YES.test(text)) return Result.succeed(YES)
    return SAYS_NO.test(text) ? Result.succeed(NO) : Result.fail("A permission takes yes or no.")
  }
  // Any answer resumes, and may grant a budget again, which is the last thing that these mean.
  if (kind === "paused" && (SAYS_NO.test(text) || SAYS_STOP.test(text))) {
    return Result.fail("It stays paused. Any other answer resumes it.")
  }
  // A "no" may be what a blocked worker has asked for.
  if (kind === "blocked" && SAYS_STOP.test(text)) {
    return Result.fail("It stays blocked. Any other answer resumes it.")
  }
  const onlyResumes = SAYS_GO_ON.test(text) || (kind === "paused" && SAYS_YES.test(text))
  return Result.succeed(kind !== "question" && onlyResumes ? RESUME : text)
}

/** `<code> <text>`, as a phone's keyboard may leave it. */
export const readReply = (message: string): { code: string; text: string } | undefined => {
  const [, code, text] = /^\s*(\w+)[\s:,]+(\S[^]*)$/.exec(message) ?? []
  return code?.length === CODE_LENGTH && text !== undefined ? { code, text } : undefined
}
