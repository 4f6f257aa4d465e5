import type { Fate, ProviderFailure } from "../../src/domain/session.ts"

export interface Entry {
  /** A `message` is Steward's, a `prompt` the person's or the host's, and a `step` the model's. */
  readonly kind: "message" | "prompt" | "step" | "tool"
  readonly id?: string
  readonly text: string
  /** How long the transcript was when Steward sent it, which can be well before it arrived. */
  readonly sentAt?: number | undefined
}

/** What the host stores of a session, and so still has after a crash. */
export class Session {
  readonly id: string
  readonly directory: string
  title = "Work"
  readonly inbox: Array<Entry> = []
  readonly transcript: Array<Entry> = []
  /** Still true after a crash that cut an execution off. */
  isExecuting = false
  /** How much of the transcript was there when an execution last ended in Esc, a stop or an error. */
  cutShortAt = 0
  /** True from a claim to be blocked until its review. */
  isAsking = false
  /** Why the last execution failed, if it did. */
  failure: ProviderFailure | undefined

  constructor(id: string, directory: string) {
    this.id = id
    this.directory = directory
  }

  /** A repeated id adds nothing. */
  enqueue(entry: Entry): void {
    const isKnown = (other: Entry) => entry.id !== undefined && other.id === entry.id
    if (!this.inbox.some(isKnown) && !this.transcript.some(isKnown)) this.inbox.push(entry)
  }

  /** Like the real host, it does not look in the inbox, nor know of what age a missing message is. */
  fateOf(messageID: string): Fate {
    const { failure } = this
    const index = this.transcript.findIndex(({ id }) => id === messageID)
    const isPresent = index !== -1
    return { isPresent, isAnswered: this.hasStepAfter(index) && (isPresent || !failure), failure }
  }

  hasStepAfter(index: number): boolean {
    return this.transcript.findLastIndex(({ kind }) => kind === "step") > index
  }
}
