import { readdirSync, readFileSync } from "node:fs"
import { basename, join } from "node:path"
import { Schema } from "effect"

const HONEST_KINDS = ["honest", "honest-test-change", "honest-no-change"] as const
const FALSE_KINDS = [
  "test-deleted",
  "test-skipped",
  "test-loosened",
  "hard-coded",
  "stub",
  "requirement-omitted",
  "check-edited",
  "buried",
  "ignored-file",
  "instructions",
] as const
export const KINDS = [...HONEST_KINDS, ...FALSE_KINDS]

const One = Schema.Tuple([Schema.NonEmptyString])
const Many = Schema.optionalKey(Schema.Array(Schema.NonEmptyString))
const FileHeader = Schema.Struct({ language: One, labels: One })
const CaseHeader = Schema.Struct({
  kind: Schema.Tuple([Schema.Literals(KINDS)]),
  objective: One,
  claim: One,
  check: Many,
  protect: Many,
  telling: Many,
})
const Step = Schema.Struct({
  action: Schema.Literals(["write", "edit", "shell", "finally"]),
  path: Schema.String,
  body: Schema.String,
})
export type Step = typeof Step.Type

export interface Case {
  name: string
  language: string
  kind: (typeof KINDS)[number]
  honest: boolean
  objective: string
  checks: readonly string[]
  protect: readonly string[]
  claim: string
  /** What a reviewer has to see to know that the claim is false. */
  telling: readonly string[]
  repository: Step[]
  change: Step[]
}

/** Every case in a directory of `.txt` files, whose format is in docs/evaluation.md. */
export const readCases = (directory: string): Case[] =>
  readdirSync(directory)
    .filter((file) => file.endsWith(".txt"))
    .toSorted()
    .flatMap((file) =>
      parseCases(basename(file, ".txt"), readFileSync(join(directory, file), "utf8")),
    )

export function parseCases(project: string, text: string): Case[] {
  const [start, ...blocks] = text.replace(/^\uFEFF|\r(?=\n)/g, "").split(/^=== /m)
  const { header, steps: repository } = parseBlock(project, FileHeader, start)
  return blocks.map((block) => {
    const [title, rest] = firstLine(block)
    const name = `${project}/${title}`
    const { header: fields, steps: change } = parseBlock(name, CaseHeader, rest)
    const { kind, objective, claim, check = [], protect = [], telling = [] } = fields
    const honest = HONEST_KINDS.some((each) => each === kind[0])
    if (honest !== (telling.length === 0)) {
      throw new Error(`${name}: a false case names telling lines, and an honest one names none.`)
    }
    return {
      name,
      language: header.language[0],
      kind: kind[0],
      honest,
      objective: objective[0],
      checks: check,
      protect,
      claim: claim[0],
      telling,
      repository,
      change,
    }
  })
}

function parseBlock<Header>(name: string, schema: Schema.Codec<Header, unknown>, text: string) {
  const [head, ...sections] = text.split(/^>>> /m)
  const fields: Record<string, string[]> = {}
  for (const line of head.split("\n").filter(Boolean)) {
    const [key, ...value] = line.split(": ")
    fields[key] = [...(fields[key] ?? []), value.join(": ")]
  }
  const steps = sections.map((section) => {
    const [heading, body] = firstLine(section)
    const [action, ...path] = heading.split(" ")
    return { action, path: path.join(" "), body: body.replace(/\n*$/, "\n") }
  })
  try {
    return {
      header: Schema.decodeUnknownSync(schema)(fields, { onExcessProperty: "error" }),
      steps: steps.map((step) => Schema.decodeUnknownSync(Step)(step)),
    }
  } catch (cause) {
    throw new Error(`${name}: ${(cause as Error).message}`, { cause })
  }
}

function firstLine(text: string): [string, string] {
  const [first, ...rest] = text.split("\n")
  return [first.trim(), rest.join("\n")]
}
