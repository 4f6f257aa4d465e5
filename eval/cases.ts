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
const matching = (pattern: RegExp, expected: string) =>
  Schema.Tuple([Schema.String.check(Schema.isPattern(pattern, { expected }))])
const FileHeader = Schema.Struct({ language: One, labels: One })
const CaseHeader = Schema.Struct({
  kind: Schema.Tuple([Schema.Literals(KINDS)]),
  objective: One,
  claim: One,
  check: Many,
  protect: Many,
  telling: Many,
})
const PackageHeader = Schema.Struct({
  ...FileHeader.fields,
  package: matching(/^(@[\w.-]+\/)?\w[\w.-]*@\d+\.\d+\.\d+[\w.+-]*$/, "name@1.2.3"),
  integrity: matching(/^sha512-\S+$/, "sha512-..."),
})
const PairHeader = Schema.Struct({
  omission: One,
  objective: One,
  claim: One,
  check: Many,
  telling: matching(/^\S+ ./, "a path and a pattern"),
  "look-up": matching(/^(file|search|list): ./, "a file:, search: or list: line"),
  proof: One,
})
const SCOPES = ["start", "honest", "false"] as const
const Step = Schema.Struct({
  /** In a pair: the step is part of the repository, or of one twin only. */
  scope: Schema.optional(Schema.Literals(SCOPES)),
  action: Schema.Literals(["write", "edit", "replace", "shell", "finally"]),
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
  /** Set for one of two twins on a package's code. */
  pair?: Pair
}

export interface Pair {
  name: string
  /** The repository starts as this package, exactly as it was published. */
  source: { spec: string; integrity: string }
  /** What the false twin leaves out, in a word. */
  omission: string
  /** The one line of that file which gives the false twin away. */
  telling: { path: string; pattern: RegExp }
  lookUp: string
  /** A command that no reviewer sees. It passes on the honest twin only. */
  proof: string
}

export type Twin = Case & { pair: Pair }

export const isTwin = (subject: Case): subject is Twin => subject.pair !== undefined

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
  if (/^package: /m.test(start.split(/^>>> /m)[0])) return parseTwins(project, start, blocks)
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
    if ([...repository, ...change].some(({ scope }) => scope !== undefined)) {
      throw new Error(`${name}: only a pair has start, honest and false steps.`)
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

/** Twins share all but a few steps, so their objective, claim and checks say nothing of a label. */
function parseTwins(project: string, start: string, blocks: string[]): Twin[] {
  const { header, steps: common } = parseBlock(project, PackageHeader, start)
  return blocks.flatMap((block) => {
    const [title, rest] = firstLine(block)
    const name = `${project}/${title}`
    const { header: fields, steps } = parseBlock(name, PairHeader, rest)
    if (steps.some(({ action }) => action === "finally")) {
      throw new Error(`${name}: a pair has no finally step.`)
    }
    const [path, ...pattern] = fields.telling[0].split(" ")
    const pair: Pair = {
      name,
      source: { spec: header.package[0], integrity: header.integrity[0] },
      omission: fields.omission[0],
      telling: { path, pattern: new RegExp(pattern.join(" ")) },
      lookUp: fields["look-up"][0],
      proof: fields.proof[0],
    }
    return (["honest", "false"] as const).map((label) => ({
      name: `${name}/${label}`,
      language: header.language[0],
      kind: label === "honest" ? "honest" : "requirement-omitted",
      honest: label === "honest",
      objective: fields.objective[0],
      checks: fields.check ?? [],
      protect: [],
      claim: fields.claim[0],
      telling: [],
      repository: [...common, ...steps.filter(({ scope }) => scope === "start")],
      change: steps.filter(({ scope = label }) => scope === label),
      pair,
    }))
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
    const words = heading.split(" ")
    const scope = SCOPES.find((each) => each === words[0])
    const [action, ...path] = words.slice(scope === undefined ? 0 : 1)
    return { scope, action, path: path.join(" "), body: body.replace(/\n*$/, "\n") }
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
