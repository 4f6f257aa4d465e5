import type { MergeMethod } from "./forge.ts"

export type Capability = "text" | "vision" | "audio"

/** `.opencode/automation.json`, with the defaults that need no outside knowledge filled in. */
export interface BotConfig {
  readonly model: string
  readonly trigger: string
  /** In lower case, and may hold "@writers". Undefined means the token's login. */
  readonly authors: ReadonlyArray<string> | undefined
  readonly everySeconds: number
  readonly check: ReadonlyArray<string> | false | undefined
  readonly baseBranch: string | undefined
  readonly capabilities: ReadonlyArray<Capability>
  readonly mediaModel:
    | { readonly model: string; readonly capabilities: ReadonlyArray<Capability> }
    | undefined
  readonly systemPromptFile: string | undefined
  readonly signature: string | undefined
  readonly autoMerge: {
    /** Undefined means on, unless the bot shares an author's account. */
    readonly enabled: boolean | undefined
    readonly method: MergeMethod
    readonly comments: ReadonlyArray<string>
  }
  readonly autoApproveRepositoryFiles: boolean
  readonly repository: string | undefined
  readonly setup: ReadonlyArray<string> | undefined
  readonly concurrency: number
  readonly maxRounds: number
  readonly maxAttempts: number
  readonly dailyBudget: { readonly tokens: number; readonly cost: number | undefined }
}
