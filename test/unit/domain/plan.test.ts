import { execFileSync } from "node:child_process"
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { Effect } from "effect"
import { afterEach, beforeEach, describe, expect, it } from "vitest"
import { describePlan, type Plan } from "../../../src/domain/plan/Plan.ts"
import * as FileProject from "../../../src/layers/FileProject.ts"
import { Project, type ProjectError } from "../../../src/services/Project.ts"

let root: string
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "steward-plan-"))
})
afterEach(() => rmSync(root, { recursive: true }))

const write = (name: string, content: string | Uint8Array): string => {
  const path = join(root, name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

const run = <A, E>(effect: Effect.Effect<A, E, Project>): Promise<A> =>
  Effect.runPromise(Effect.provide(effect, FileProject.layer))

const reading = (path: string) => Project.use((project) => project.readPlan(path))
const read = (text: string, name = "plan.md"): Promise<Plan> => run(reading(write(name, text)))
const refusalOf = (path: string): Promise<ProjectError> => run(Effect.flip(reading(path)))
const stepsOf = ({ steps }: Plan) => steps.map(({ status, title }) => `${status} ${title}`)
const keysOf = async (text: string) => (await read(text)).steps.map(({ key }) => key)

/** The file after the steps at `places` of `before` are done, and somebody has made `after` of it. */
const tick = async (before: string, places: ReadonlyArray<number>, after = before) => {
  const done = (await keysOf(before)).filter((_, at) => places.includes(at))
  const path = write("plan.md", after)
  await run(Project.use((project) => project.tickPlan(path, { before, done })))
  return readFileSync(path, "utf8")
}

const NUMBERED = `# Export

## 1. Parser
- [x] 1.1 Read cells
- [X] 1.2 Read quotes

## 2. Command
- [x] 2.1 Add the flag
- [ ] 2.2 Print totals

## 3. Acceptance criteria
- [ ] Totals match the ledger
`

const WITH_DESIGN = `# Export

## Design
### 1. Streams
Rows are streamed.
### 2. Errors
Errors name the line.

## Success Criteria
- A file of 1 GB is read
  in constant memory

### Task 1: Parser
- [ ] Read cells

\`\`\`md
### Task 9: Only an example
- [ ] not a box
\`\`\`

### Task 2: Verify acceptance criteria
- [ ] Run everything

## Post-Completion
- [ ] Tell the team
`

const PHASES = `---
description: Tasks
tags:
  - [ ] no box
---

## Format
Ids run through the file.

## Phase 1: Setup
- [X] T001 Make the package

---

## Phase 2: Reading
### Tests for reading (OPTIONAL - only if asked)
- [ ] T002 [P] Test cells,
  and quotes too
### Implementation for reading
- [ ] T003 Read cells

## Final Phase: Polish
- [ ] T004 Write the manual
`

const NESTED = `# Plan

## Tasks

- [ ] 1. Parser
  - [x] 1.1 Read cells
  - [ ]* 1.2 Property test
- [-] 2. Command
  - Add the flag
- [ ] 3. Totals
- [x] 3.1 Sum

- [ ] 3.2 Round
- [ ]* 3.3 Fuzz
- [ ]* 4. Benchmark
  - [ ] 4.1 Time it

## Notes
Stars are optional.
`

const SHAPES: Record<string, readonly [text: string, steps: ReadonlyArray<string>]> = {
  "numbered sections": [NUMBERED, ["skipped 1. Parser", "pending 2. Command"]],
  "tasks below a numbered design": [
    WITH_DESIGN,
    ["pending Task 1: Parser", "pending Task 2: Verify acceptance criteria"],
  ],
  "phases under front matter": [
    PHASES,
    ["skipped Phase 1: Setup", "pending Phase 2: Reading", "pending Final Phase: Polish"],
  ],
  "nested and optional boxes": [
    NESTED,
    ["skipped 1. Parser", "pending 2. Command", "pending 3. Totals", "skipped 4. Benchmark"],
  ],
  "tasks without boxes, above a checklist": [
    "## **Task 1:** Parser\nRead it.\n## Task 2: Totals (optional)\nSum.\n## Checklist\n- [ ] Tidy\n",
    ["pending Task 1: Parser", "skipped Task 2: Totals (optional)"],
  ],
  "one task": ["### Task 1: Parser\n- [ ] Test\n- [ ] Write\n", ["pending Task 1: Parser"]],
  "boxes below numbered phases that have none": [
    "## Phase 1\nThink.\n## Phase 2\nThink.\n## Work\n- [ ] Parser\n- [ ] Totals\n",
    ["pending Parser", "pending Totals"],
  ],
  "sections that hold boxes": [
    "# Plan\n## Why\nSpeed.\n## Server\n- [ ] Route\n## Client\n- [x] Page\n",
    ["pending Server", "skipped Client"],
  ],
  "boxes in headings": [
    "## [x] Task 1: Parser\n## [ ] Task 2: Totals\n",
    ["skipped Task 1: Parser", "pending Task 2: Totals"],
  ],
  "a flat list": [
    "* [ ] Parser\n* [] Totals\n* [x](a.md) is a link\n\n> - [ ] quoted\n\n<!--\n- [ ] hidden\n-->\n\n**Done when:**\n- [ ] It sums\n",
    ["pending Parser", "pending Totals"],
  ],
  "numbered headings, with boxes to verify the whole": [
    "## Steps\n### 1. Parser\n### 2. Totals\n## Files to modify\n1. a.ts\n## Verification\n- [ ] It sums\n",
    ["pending 1. Parser", "pending 2. Totals"],
  ],
  "a numbered section that verifies": [
    "## 1. Parser\n- [ ] Read\n## 2. Verification\n- [ ] Run it\n",
    ["pending 1. Parser", "pending 2. Verification"],
  ],
  "sections of what is not to be done": [
    "## Now\n- [ ] Parser\n- [ ] Totals\n## Someday / maybe\n- [ ] Rust\n## Won’t do\n- [ ] Drop it\n",
    ["pending Parser", "pending Totals"],
  ],
  "bold lines": [
    "**Step 1: Parser**\nRead it.\n\n**Step 2:** Totals\n1. Sum\n2. Round\n",
    ["pending Step 1: Parser", "pending Step 2: Totals"],
  ],
  "a design with one list of work": [
    "# Overview\n## 1. Background\n## 2. Plan\n1. Parser\n2. Totals\n## 3. Risks\n1. Slow\n",
    ["pending Parser", "pending Totals"],
  ],
  "headings that say they are over": [
    "## Phase 1: Parser (DONE)\n## ~~Phase 2: XML~~\n## Phase 3: Totals (done)\n- [ ] Round\n",
    [
      "skipped Phase 1: Parser (DONE)",
      "skipped ~~Phase 2: XML~~",
      "pending Phase 3: Totals (done)",
    ],
  ],
  "a list, with boxes to verify the whole": [
    "1. Parser\n2. Totals\n\n## Verification\n- [ ] It sums\n",
    ["pending Parser", "pending Totals"],
  ],
  "a test plan": [
    "## Test plan\n- [ ] Parser\n- [ ] Totals\n",
    ["pending Parser", "pending Totals"],
  ],
  "a feature named Validation": [
    "## Form\n- [ ] a\n## Validation\n- [ ] b\n## Storage\n- [ ] c\n",
    ["pending Form", "pending Validation", "pending Storage"],
  ],
  "a step named Context": [
    "### 1. Types\n### 2. Context\n### 3. Hook\n",
    ["pending 1. Types", "pending 2. Context", "pending 3. Hook"],
  ],
  "a list with a correction and remarks in bold": [
    "# Goals\n1. ~~Redis~~ SQLite\n2. Totals\n\n**Step 2** needs a key.\n\n**Step 4** is gone.\n",
    ["pending ~~Redis~~ SQLite", "pending Totals"],
  ],
  "a numbered list that code cuts in two": [
    "1. Parser\n\n```\nx\n```\n\n2. Totals\n\n## Definition of done\n1. It sums\n",
    ["pending Parser", "pending Totals"],
  ],
}

describe.for(Object.entries(SHAPES))("%s", ([, [text, steps]]) => {
  it("gives its steps", async () => {
    expect(stepsOf(await read(text))).toEqual(steps)
  })

  it("reads the same as Windows saves it, and with trailing spaces", async () => {
    const saved = await read(`\uFEFF${text.replaceAll("\n", " \r\n")}`)
    expect(stepsOf(saved)).toEqual(steps)
    expect(saved.steps.map(({ key }) => key)).toEqual(await keysOf(text))
  })

  it("reads the same when pasted with no-break spaces", async () => {
    expect(await keysOf(text.replaceAll(" ", "\u00A0"))).toEqual(await keysOf(text))
  })

  it("keeps its keys when every step is ticked", async () => {
    expect(await keysOf(await tick(text, [0, 1, 2, 3]))).toEqual(await keysOf(text))
  })
})

it("knows a bold step under another number", async () => {
  const before = await keysOf("**Step 1: Parser**\n\n**Step 2: Totals**\n")
  const after = await keysOf("**Step 1: Types**\n\n**Step 2: Parser**\n\n**Step 3: Totals**\n")
  expect(after.slice(1)).toEqual(before)
})

describe("the parts of a plan", () => {
  it("parts steps, prose and criteria", async () => {
    const plan = await read(WITH_DESIGN)
    expect(plan.steps[1]?.text).toBe("### Task 2: Verify acceptance criteria\n- [ ] Run everything")
    expect(plan.steps[0]?.text).toContain("Task 9")
    expect(plan.criteria).toEqual(["A file of 1 GB is read\n  in constant memory"])
    expect(plan.prose).toMatch(/^# Export[^]*Rows are streamed[^]*Tell the team$/)
    expect(plan.prose).not.toContain("Read cells")
    expect((await read(NUMBERED)).criteria).toEqual(["Totals match the ledger"])
  })

  it("leaves a step its own criteria", async () => {
    const plan = await read("## Task 1: A\n### Acceptance\n- [ ] a\n## Task 2: B\n- [x] b\n")
    expect(stepsOf(plan)).toEqual(["pending Task 1: A", "skipped Task 2: B"])
    expect(plan.criteria).toEqual([])
  })

  it("is described in a line, with the boxes that nobody will do", async () => {
    expect(describePlan(await read(NUMBERED))).toBe(
      "2 steps, 1 of them ticked or optional. First to do: 2. Command",
    )
    expect(describePlan(await read(WITH_DESIGN))).toBe(
      "2 steps. 1 open box is in no step. First to do: Task 1: Parser",
    )
    expect(describePlan(await read("- [x] Parser"))).toBe("1 step, all ticked or optional.")
  })

  it("links only files that are in the checkout", async () => {
    execFileSync("git", ["init", "--quiet", join(root, "repo")])
    for (const name of ["specs/spec.md", "specs/design.md", "specs/data model.md", "docs/api.md"]) {
      write(`repo/${name}`, "text")
    }
    symlinkSync(write("outside.md", "text"), join(root, "repo/specs/link.md"))
    const plan = await read(
      [
        "From `spec.md`, [the API](../docs/api.md#errors), gone.md, link.md and tasks.md.",
        "Not [this](../../outside.md), [this](../.git/config) or [this](https://example.com/spec.md).",
        "- [ ] Follow [the model](./data%20model.md)",
        "- [ ] Test",
      ].join("\n"),
      "repo/specs/tasks.md",
    )
    expect(plan.links).toEqual(["spec.md", "../docs/api.md", "design.md"])
    expect(plan.steps.map(({ links }) => links)).toEqual([["data model.md"], []])
  })
})

describe("a step's key", () => {
  it.for([
    [
      "## 1. A\n- [ ] 1.1 a\n## 2. B\n- [ ] 2.1 b\n",
      "## 1. N\n- [ ] 1.1 n\n## 2. A\n- [ ] 2.1 a\n## 3. B\n- [ ] 3.1 b\n",
    ],
    [
      "## Phase 1: A\n- [ ] T001 a\n## Phase 2: B\n- [ ] T002 b",
      "## Phase 1: N\n- [ ] T001 n\n## Phase 2: A\n- [ ] T002 a\n\n---\n\n## Phase 3: B\n- [ ] T003 b\n",
    ],
    ["8. A\n9. B\n   more\n", "8. N\n9. A\n10. B\n    more\n"],
    ["- [ ] Task 2\n- [ ] Task 3\n", "- [ ] Task 1\n- [ ] Task 2\n- [ ] Task 3\n"],
  ] as const)("outlasts a new step above it: %j", async ([before, after]) => {
    expect((await keysOf(after)).slice(1)).toEqual(await keysOf(before))
  })

  it("differs for other words, other amounts and a repeated text", async () => {
    const keys = await keysOf("- [ ] 100 users\n- [ ] 200 users\n- [ ] Test\n- [ ] Test\n")
    expect(new Set(keys).size).toBe(4)
    expect(await keysOf("- [ ] 200 users\n")).toEqual([keys[1]])
  })
})

describe("ticking", () => {
  it("changes only the required boxes of the steps that are done", async () => {
    const saved = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`
    const ticked = NESTED.replace("[-] 2.", "[x] 2.").replace(/\[ \] (3\.2? )/g, "[x] $1")
    expect(await tick(saved(NESTED), [1, 2])).toBe(saved(ticked))
    expect(await tick(WITH_DESIGN, [0])).toBe(WITH_DESIGN.replace("[ ] Read", "[x] Read"))
  })

  it("ticks one of two steps that read the same", async () => {
    expect(await tick("- [] Test\n- [] Test\n", [1])).toBe("- [] Test\n- [x] Test\n")
  })

  it("takes back a worker's ticks, and keeps its words", async () => {
    const before =
      "## 1. A\n- [X] old\n- [ ] a\n## 2. B\n- [-] b\n- [ ] c\n## Acceptance\n- [ ] d\n"
    const worked =
      "## 1. A\n- [ ] old\n- [x] a (in a.ts)\n## 2. B (done)\n- [x] b\n- [x] c\n- [x] new\n## Acceptance\n- [x] d\n"
    expect(await tick(before, [0], worked)).toBe(
      "## 1. A\n- [X] old\n- [x] a (in a.ts)\n## 2. B (done)\n- [-] b\n- [ ] c\n- [ ] new\n## Acceptance\n- [ ] d\n",
    )
  })
})

describe("a file that gives no plan", () => {
  it("is told apart when it is missing", async () => {
    expect(await refusalOf(join(root, "none.md"))).toMatchObject({ reason: "missing" })
  })

  it.for(["", "# Ideas\n\n- faster\n", "1. A\n2. B\n\nOr:\n\n1. C\n", "```\n- [ ] a\n```\n"])(
    "gets an example that is a plan: %j",
    async (text) => {
      const { reason, message } = await refusalOf(write("ideas.md", text))
      expect(reason).toBe("no-steps")
      expect((await read(message)).steps).toHaveLength(2)
    },
  )

  it.for([
    ["a".repeat(500_001), "has 501 kB, and a plan may have 500 kB"],
    ["- [ ] a\n".repeat(1001), "has 1,001 steps, and a plan may have 1,000"],
    ["- [ ] a\n".repeat(10_001), "has over 10,000 list items"],
    [Buffer.from("\uFEFF- [ ] a", "utf16le"), "is not UTF-8 text"],
  ] as const)("is refused with the cause (%#)", async ([content, cause]) => {
    expect((await refusalOf(write("plan.md", content))).message).toContain(cause)
  })

  it("may be a folder", async () => {
    expect((await refusalOf(root)).message).toContain("is not a file")
  })
})
