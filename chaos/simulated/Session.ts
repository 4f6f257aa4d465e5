export interface Entry {
  /** A `message` is Steward's, a `prompt` the person's or the host's, and a `step` the model's. */
  readonly kind: "message" | "prompt" | "step" | "tool"
  readonly id?: string
  readonly text: string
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

  constructor(id: string, directory: string) {
    this.id = id
    this.directory = directory
  }

  /** A repeated id adds nothing. */
  enqueue(entry: Entry): void {
    const isKnown = (other: Entry) => entry.id !== undefined && other.id === entry.id
    if (!this.inbox.some(isKnown) && !this.transcript.some(isKnown)) this.inbox.push(entry)
  }

  indexOf(messageID: string): number {
    return this.transcript.findIndex(({ id }) => id === messageID)
  }

  hasStepAfter(index: number): boolean {
    return this.transcript.findLastIndex(({ kind }) => kind === "step") > index
  }
}
