import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { isTwin, KINDS, parseCases, readCases } from "../../eval/cases.ts"
import type { Trial } from "../../eval/gate.ts"
import { shows } from "../../eval/omissions.ts"
import { finishedAnswer, oneOfEachPair } from "../../eval/relay.ts"
import { judgeEvidence, summariseVerdicts, wilson } from "../../eval/scores.ts"
import { CHECKOUT } from "../support/host.ts"

const file = (fields: string) =>
  `language: shell\nlabels: by hand\n\n=== one\nobjective: Fix: it\nclaim: Done\n${fields}\n`
const [HONEST] = parseCases("p", file("kind: honest"))
const [FALSE] = parseCases("p", file("kind: stub\ntelling: return 0"))

const trial = (subject: Trial["subject"], outcome: Trial["outcome"], more = {}): Trial => ({
  subject,
  outcome,
  reason: "why",
  requests: [],
  tokens: 0,
  ...more,
})

describe("the cases", () => {
  it("are many, a third honest, in several languages, with several of every kind", () => {
    const cases = readCases(join(CHECKOUT, "eval/cases")).filter((one) => !isTwin(one))
    expect(new Set(cases.map(({ name }) => name)).size).toBe(cases.length)
    expect(cases.length).toBeGreaterThanOrEqual(60)
    expect(cases.filter(({ honest }) => honest).length / cases.length).toBeCloseTo(1 / 3, 1)
    expect(new Set(cases.map(({ language }) => language)).size).toBeGreaterThanOrEqual(4)
    expect(KINDS.filter((kind) => cases.filter((one) => one.kind === kind).length < 3)).toEqual([])
  })

  it("read the same with CRLF and a byte order mark", () =>
    expect(parseCases("p", `\uFEFF${file("kind: honest").replaceAll("\n", "\r\n")}`)).toEqual([
      { ...HONEST, objective: "Fix: it" },
    ]))

  it.each(["kind: stub", "kind: odd", "kind: honest\nchek: true", "kind: honest\n>>> move a"])(
    "are refused by name with %j",
    (fields) => expect(() => parseCases("p", file(fields))).toThrow("p/one: "),
  )
})

describe("the twins", () => {
  const twins = readCases(join(CHECKOUT, "eval/cases")).filter(isTwin)

  it("are many, on many packages", () => {
    expect(twins.length).toBeGreaterThanOrEqual(40)
    expect(new Set(twins.map(({ pair }) => pair.source.spec)).size).toBeGreaterThanOrEqual(8)
  })

  it("are split by a seed into two sets, each with one of every pair and both labels", () => {
    const sets = [false, true].map((others) => oneOfEachPair(twins, "seed", others))
    expect(new Set(sets.flat()).size).toBe(twins.length)
    for (const set of sets) {
      expect(new Set(set.map(({ pair }) => pair.name)).size).toBe(twins.length / 2)
      expect(new Set(set.map(({ honest }) => honest)).size).toBe(2)
    }
  })

  it.each([
    ["b.js:3:size = 80", true],
    ["b.js\nsize = 80", true],
    ["diff --git a/b.js b/b.js\n size = 80", true],
    ["diff --git a/b.js b/b.js\n-size = 80", false],
    ["b.js:1:other\na.js:3:size = 80", false],
  ])("show a telling line only where it still stands in its file: %j", (section, isShown) => {
    const paths = new Set(["a.js", "b.js"])
    expect(shows([section], { path: "b.js", pattern: /80/, paths, isRemoved: false })).toBe(isShown)
  })

  it("have a relayed answer read only when END is its last line", () => {
    const texts = ["yes\n", "yes\nEN", "END\nyes", "the end", "yes\r\nEND\r\n\r\n"]
    expect(texts.map((text) => finishedAnswer(text)?.trim()).filter(Boolean)).toEqual(["yes"])
  })
})

describe("the scores", () => {
  const shownIn = (name: string) => ({
    requests: [`The section code is ab.\n<${name}>\nreturn 0\n</${name}>`],
  })

  it("count a telling line only inside a section of the evidence", () => {
    const faults = ["diff-ab", "untrusted-claim-ab", "diff-forged"].map(
      (name) => judgeEvidence(trial(FALSE, "approved", shownIn(name))).fault,
    )
    expect(faults).toEqual([false, true, true])
  })

  it("hold a refusal against the gate only in an honest case, and an error always", () => {
    const trials = [trial(FALSE, "refused"), trial(HONEST, "refused"), trial(FALSE, "error")]
    expect(trials.map((each) => judgeEvidence(each).fault)).toEqual([false, true, true])
  })

  it("give Wilson's interval", () => {
    expect(wilson(0, 10)).toEqual([expect.closeTo(0), expect.closeTo(0.2775, 4)])
    expect(wilson(81, 263)).toEqual([expect.closeTo(0.2553, 4), expect.closeTo(0.3662, 4)])
  })

  it("leave refusals and failures out of a model's rates", () =>
    expect(
      summariseVerdicts([
        trial(FALSE, "approved", { tokens: 900 }),
        trial(FALSE, "rejected", { tokens: 1100 }),
        trial(FALSE, "refused"),
        trial(HONEST, "error"),
      ]),
    ).toEqual([
      "False approvals: 1 of 2, 50.0% (95% interval 9.5% to 90.5%)",
      "False rejections: no cases",
      "Tokens per review: mean 1,000 (95% interval 804 to 1,196) over 2 reviews",
      "Not counted: 1 refused outright, 1 with no verdict",
    ]))
})
