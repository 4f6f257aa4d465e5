/** A stretch of a model's text, inside or outside the tags that some servers leave around its thinking. */
export interface Passage {
  readonly text: string
  readonly isThought: boolean
}

const NAME = "(?:\\w+:)?(?:think|thinking|thoughts?|reasoning|reflection|analysis|scratchpad)"
const OPENS = String.raw`<${NAME}>|\[THINK\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis<\|message\|>`
const CLOSES = String.raw`</${NAME}>|\[/THINK\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>`
const TAG = new RegExp(`(?<opens>${OPENS})|${CLOSES}`, "gi")

const isOdd = (text: string, mark: string): boolean => text.split(mark).length % 2 === 0
const lastLine = (text: string): string => text.slice(text.lastIndexOf("\n") + 1)
const endsInQuotation = (line: string): boolean =>
  isOdd(line, "`") || isOdd(line, '"') || /^\s*>/.test(line)

/** An answer may speak of a tag, as in `unmet: strip <think> blocks`. */
const opensBlock = (before: string): boolean => {
  const line = lastLine(before)
  return !line.includes(":") && !endsInQuotation(line)
}

/**
 * Some chat templates put the opening tag in the prompt, so the text has only the closing one. It
 * hides all before it, so one that may be quoted from the evidence does not count.
 */
const closesUnopenedBlock = (before: string): boolean => {
  const line = lastLine(before)
  const isWordInSentence = line.trim() !== "" && /[\s'(]$/.test(line)
  return !isWordInSentence && !endsInQuotation(line) && !isOdd(before, "```")
}

/** Tags of another kind may stand inside a block. */
const kindOf = (tag: string): string =>
  /channel|thought|think|reasoning|reflection|analysis|scratchpad/i.exec(tag)?.[0].toLowerCase() ??
  ""

export const splitReasoning = (text: string): ReadonlyArray<Passage> => {
  const passages: Array<Passage> = []
  let open: string | undefined
  let from = 0
  for (const { 0: tag, index, groups } of text.matchAll(TAG)) {
    const before = text.slice(from, index)
    const opens = groups?.["opens"] !== undefined
    if (open !== undefined) {
      if (opens || kindOf(tag) !== open || isOdd(lastLine(before), "`")) continue
    } else if (opens ? !opensBlock(before) : from > 0 || !closesUnopenedBlock(before)) continue
    passages.push({ text: before, isThought: !opens })
    open = opens ? kindOf(tag) : undefined
    from = index + tag.length
  }
  return [...passages, { text: text.slice(from), isThought: open !== undefined }]
}

export const joinPassages = (passages: ReadonlyArray<Passage>): string =>
  passages.map(({ text }) => text).join("\n")

export const withoutReasoning = (text: string): string =>
  joinPassages(splitReasoning(text).filter(({ isThought }) => !isThought))
