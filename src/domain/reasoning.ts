/** A model's text, split by the tags that some servers leave around its thinking. */
export interface Reply {
  /** All that is outside the tags. */
  readonly answer: string
  /** Thinking that came after the answer, or never ended. */
  readonly afterthought: string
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

export const splitReasoning = (text: string): Reply => {
  let answer = ""
  let thought = ""
  let open: string | undefined
  let from = 0
  for (const { 0: tag, index, groups } of text.matchAll(TAG)) {
    const before = text.slice(from, index)
    const opens = groups?.["opens"] !== undefined
    if (open !== undefined) {
      if (opens || kindOf(tag) !== open || isOdd(lastLine(before), "`")) continue
      open = undefined
      thought = before
    } else if (opens && opensBlock(before)) {
      open = kindOf(tag)
      answer += `${before}\n`
    } else if (opens || from > 0 || !closesUnopenedBlock(before)) continue
    from = index + tag.length
  }
  const rest = text.slice(from)
  if (open !== undefined) return { answer, afterthought: rest }
  return { answer: answer + rest, afterthought: rest.trim() === "" ? thought : "" }
}
