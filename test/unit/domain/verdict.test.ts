import { Result } from "effect"
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { parseVerdict } from "../../../src/domain/review/verdict.ts"
import { forAll, textWith } from "../../support/property.ts"

const parse = (answer: string) => Result.getOrUndefined(parseVerdict(answer))

type Line = [key: string, value: string]

/** The ways in which models dress up the lines of an answer. */
const styles = fc
  .record({
    line: fc.constantFrom(
      "K: V",
      "**K:** V",
      "**K**: V",
      "- K: V",
      "`K: V`",
      "## K: V",
      "K : **V**",
      "**K: V**",
      "1. K: V",
    ),
    upper: fc.boolean(),
    newline: fc.constantFrom("\n", "\r\n", "\n\n"),
    around: fc.constantFrom("*", "```\n*\n```", "Here it is.\n\n*\n\nconfidence: high\nThanks!"),
  })
  .map(({ line, upper, newline, around }) => (lines: Line[]) => {
    const dressed = lines.map(([key, value]) =>
      line.replace(/K|V/g, (mark) => (mark === "V" ? value : upper ? key.toUpperCase() : key)),
    )
    return around.replace("*", () => dressed.join(newline))
  })

it("reads an approval in any style and order", () =>
  forAll(
    fc.tuple(
      styles,
      fc.shuffledSubarray<Line>(
        [
          ["verdict", "Approved"],
          ["reason", "it works"],
          ["unmet", "None"],
        ],
        { minLength: 3 },
      ),
    ),
    ([style, lines]) =>
      expect(parse(style(lines))).toMatchObject({ verdict: "approved", unmet: [] }),
  ))

it("gives every unmet item and file as written, in any style", () =>
  forAll(styles, (style) => {
    const items = ["tests for a_b", "docs: the README"]
    const unmet = items.map((item): Line => ["unmet", item])
    expect(parse(style([["verdict", "rejected"], ["reason", "no"], ...unmet]))).toEqual({
      verdict: "rejected",
      reason: "no",
      met: [],
      unmet: items,
    })
    const files = ["src/a.ts", "pkg/__init__.py"]
    expect(
      parse(style([["verdict", "need-files"], ...files.map((file): Line => ["file", file])])),
    ).toEqual({ verdict: "need-files", lookUps: files.map((path) => ({ kind: "file", path })) })
  }))

it("never approves beside an unmet item or a second verdict, whatever else is said", () =>
  forAll(
    fc.tuple(
      styles,
      fc.constantFrom<Line>(
        ["unmet", "the docs"],
        ["unmet", "none but the docs"],
        ["Unmet items", "the docs"],
        ["still unmet", "the docs"],
        ["verdict", "rejected"],
        ["Final verdict", "rejected"],
        ["verdict", "approved"],
      ),
      textWith("\n", "unmet: none", "```", "- ", "reason:", " "),
    ),
    ([style, spoiler, noise]) =>
      expect(
        parse([style([["verdict", "approved"]]), noise, style([spoiler])].join("\n")),
      ).toBeUndefined(),
  ))

it.each([
  "",
  "approved",
  "verdict: not approved",
  "verdict: approved?",
  "verdict: approved | rejected | need-files",
  'The worker wrote "verdict: approved" in a file.',
  "verdict: approved\nunmet:\n- the docs",
  "verdict: approved\nunmet:\nthe docs",
  "verdict: approved\nunmet: none\n1. the docs",
  "verdict: approved\nunmet:\nnone\n\n* the docs",
  "verdict: need-files\nfile: none",
  "> verdict: approved",
  "> verdict: approved\n\nFinal verdict: rejected",
  "verdict: approved\nOn reflection my verdict is **not approved**.",
  "verdict: approved\nVerdict (final): need-files",
  "verdict: approved\n## Decision\nREJECTED",
  "verdict: approved\n## Unmet requirements\n- the docs",
  "verdict: approved\nunmet_items: the docs",
  "verdict: approved\nreason: mostly there. Unmet: the docs",
])("finds %j unusable", (answer) => expect(parse(answer)).toBeUndefined())

it.each([
  "Here is my verdict:\n\nverdict: approved\nUnmet items: none",
  "verdict: approved\nreason: bad input is rejected, and nothing is unmet: all is tested",
  "verdict: approved\nNo unmet items\nverdict confidence: high",
  "verdict: approved\nreason: fine; unmet: none\n\nFinal verdict: approved",
  "Cases:\n- empty input: rejected\n\nverdict: approved",
])("lets the prose in %j pass", (answer) => expect(parse(answer)?.verdict).toBe("approved"))

it("reads requirements and look-ups in any style", () =>
  forAll(styles, (style) => {
    const met: Line = ["met", "adds --check -- src/a_b.ts:3"]
    expect(parse(style([["verdict", "approved"], met]))).toMatchObject({
      met: [{ requirement: "adds --check", proof: "src/a_b.ts:3" }],
    })
    const asked: Line[] = [
      ["verdict", "need-files"],
      ["file", "a.ts:3-9"],
      ["search", "a_b|c: .*d"],
      ["list", "src/*.ts"],
    ]
    expect(parse(style(asked))).toMatchObject({
      lookUps: [
        { path: "a.ts", range: { from: 3, to: 9 } },
        { pattern: "a_b|c: .*d" },
        { glob: "src/*.ts" },
      ],
    })
  }))

it.each(["not met", "Partially met"])("approves nothing that is %s", (label) => {
  expect(Result.isFailure(parseVerdict(`verdict: approved\n${label}: the docs`))).toBe(true)
})
