/** A request of the agent loop, as hooks may change it on either host. */
export interface Request {
  readonly sessionID: string
  readonly agent: string
  readonly providerID: string
  readonly instruct: (text: string) => void
  /** Puts data before the conversation, where it has no instruction's standing. */
  readonly inform: (text: string) => void
  readonly hide: (tool: string) => void
  /** Replaces the whole system prompt. The worker can write AGENTS.md, and the host would add it. */
  readonly isolate: (system: string) => void
}
