import { Schema, String as Str } from "effect"
import { failed, type Finding, ok, warning } from "./Finding.ts"
import { grouped } from "./text.ts"

export const ModelRef = Schema.Struct({
  providerID: Schema.String,
  modelID: Schema.String,
  variant: Schema.optional(Schema.String),
})
export type ModelRef = typeof ModelRef.Type

export interface CatalogModel {
  readonly providerID: string
  readonly modelID: string
  readonly variants: ReadonlyArray<string>
  /** How many tokens of input a request may hold. */
  readonly inputTokens: number
  /** True if the catalog gives it no price. */
  readonly isFree?: boolean
}

export const ReviewerModel = Schema.Struct({
  providerID: Schema.String,
  modelID: Schema.String,
  variant: Schema.optionalKey(Schema.String),
  inputTokens: Schema.Finite,
})
export type ReviewerModel = typeof ReviewerModel.Type

export interface ReviewerCandidates {
  readonly catalog: ReadonlyArray<CatalogModel>
  /** The model pinned on the reviewer agent. */
  readonly pinned: ModelRef | undefined
  /** The model of the session under review. */
  readonly parent: ModelRef | undefined
}

export interface ReviewerChoice {
  readonly model: ReviewerModel | null
  /** What the person should be told about the choice. */
  readonly notices: ReadonlyArray<string>
  /** A sentence for each model that was asked for and is not in the catalog. */
  readonly missing: ReadonlyArray<string>
  /** Why this model cannot review at all, and the fix. */
  readonly problem: string | undefined
}

export const modelName = ({ providerID, modelID, variant }: ModelRef): string =>
  `${providerID}/${modelID}${variant === undefined ? "" : `#${variant}`}`

/** Model ids may hold slashes, so only the first one separates. */
export const parseModel = (name: string): ModelRef => {
  const [providerID = "", ...rest] = name.split("/")
  return { providerID, modelID: rest.join("/") }
}

const ZEN = "opencode"

/** The reviewer and the bot's questions have no tools, and not every provider serves that. */
export const problemWithoutTools = (
  model: ModelRef,
  catalog: ReadonlyArray<CatalogModel>,
): string | undefined =>
  model.providerID === ZEN && entryFor(model, catalog)?.isFree
    ? `${modelName(model)} is one of OpenCode Zen's free models, which refuse a request that has no tools.`
    : undefined

const entryFor = (
  { providerID, modelID }: ModelRef,
  catalog: ReadonlyArray<CatalogModel>,
): CatalogModel | undefined =>
  catalog.find((it) => it.providerID === providerID && it.modelID === modelID)

export const CHOOSE_ANOTHER_REVIEWER =
  "The reviewer has none, so set the plugin's option reviewer.model to a paid model or another provider's."

const isOllama = ({ providerID }: ModelRef): boolean => /ollama(?!.cloud)/i.test(providerID)

export const FIT_THE_CONTEXT =
  "Give the server a longer context (for Ollama, OLLAMA_CONTEXT_LENGTH), and set the model's limit.context in opencode.json to the same number."

/** What may go wrong with a model, though nothing shows it before a request. */
export const cautionAbout = (model: ReviewerModel): string | undefined =>
  isOllama(model)
    ? `Steward may send ${modelName(model)} up to ${grouped(model.inputTokens)} tokens. Ollama often serves fewer, and a review that it cuts fails.`
    : undefined

/** Tokenizers split text into these pieces first, and each takes a token or more. */
const PIECE = /[^\s\p{L}\p{N}]?\p{L}+|\p{N}+|[^\s\p{L}\p{N}]+/gu
const CHARACTERS_PER_TOKEN = 4
const MARGIN = 0.75
/** No server's context is this small. Some gateways count only the few tokens that were not cached. */
const SMALLEST_CONTEXT = 1000

/** Some servers drop what does not fit, with no error. Only the count of tokens read shows it. */
export const cutPrompt = (model: ModelRef, prompt: string, read: number): string | undefined => {
  if (read < (isOllama(model) ? 1 : SMALLEST_CONTEXT)) return undefined
  const pieces = prompt.match(PIECE)?.length ?? 0
  const fewest = Math.floor(MARGIN * Math.min(pieces, prompt.length / CHARACTERS_PER_TOKEN))
  return read < fewest
    ? `${modelName(model)} read only ${grouped(read)} tokens of a prompt of at least ${grouped(fewest)}, so its server cut the rest. ${FIT_THE_CONTEXT}`
    : undefined
}

export const chooseReviewer = (
  wanted: { readonly model?: string; readonly variant?: string },
  { catalog, pinned, parent }: ReviewerCandidates,
): ReviewerChoice => {
  const missing: Array<string> = []
  const resolve = (source: string, ref: ModelRef | undefined): ReviewerModel | undefined => {
    if (ref === undefined) return undefined
    const { providerID, modelID, variant } = ref
    const entry = entryFor(ref, catalog)
    if (entry === undefined || (variant !== undefined && !entry.variants.includes(variant))) {
      missing.push(`${source} ${modelName(ref)} is not in the model catalog.`)
      return undefined
    }
    const model = { providerID, modelID, inputTokens: entry.inputTokens }
    return variant === undefined ? model : { ...model, variant }
  }

  const choose = (model: ReviewerModel | undefined, ...notes: Array<string>): ReviewerChoice => {
    const notices = [...missing.map((text) => `Warning: ${text}`), ...notes]
    const caution = model && cautionAbout(model)
    if (caution !== undefined) notices.push(`Note: ${caution} ${FIT_THE_CONTEXT}`)
    const cause = model && problemWithoutTools(model, catalog)
    return {
      model: model ?? null,
      notices,
      missing,
      problem: cause && `${cause} ${CHOOSE_ANOTHER_REVIEWER}`,
    }
  }

  const configured =
    wanted.model === undefined
      ? undefined
      : { ...parseModel(wanted.model), variant: wanted.variant }
  const chosen =
    resolve("the configured reviewer", configured) ?? resolve("the reviewer agent's model", pinned)
  if (chosen !== undefined) return choose(chosen)

  const inherited = resolve("the session's model", parent && { ...parent, variant: undefined })
  if (inherited === undefined) return choose(undefined)
  const why = "parent session: no configured reviewer and no lane pin"
  return choose(inherited, `goal reviewer - ${modelName(inherited)} (${why})`)
}

const CHOOSE_MODEL = "Set the plugin's option reviewer.model to one that `opencode models` lists."

/** What `doctor` says of the choice. */
export const examineChoice = (
  { model, notices, missing }: ReviewerChoice,
  catalog: ReadonlyArray<CatalogModel>,
): Finding => {
  const causes = missing.map((text) => ` ${Str.capitalize(text)}`).join("")
  if (model === null) return failed("reviewer", `No model can review.${causes}`, CHOOSE_MODEL)
  const problem = problemWithoutTools(model, catalog)
  if (problem !== undefined) return failed("reviewer", problem + causes, CHOOSE_ANOTHER_REVIEWER)
  if (causes !== "")
    return failed("reviewer", `Falls back to ${modelName(model)}.${causes}`, CHOOSE_MODEL)
  const caution = cautionAbout(model)
  if (caution !== undefined) return warning("reviewer", caution, FIT_THE_CONTEXT)
  return ok(
    "reviewer",
    modelName(model) + (notices.length > 0 ? ", or whichever model does the work" : ""),
  )
}
