import { Result } from "effect"
import { describe, expect, it } from "vitest"
import { BaseAnswer, readAnswer, TitleAnswer } from "../../../src/domain/bot/answers.ts"
import { parseVerdict } from "../../../src/domain/review/verdict.ts"
import { BOT_TOOLS } from "../../../src/hosts/botGuards.ts"
import { TOOLS, withoutPlaceholders } from "../../../src/hosts/tools.ts"

const verdictOf = (answer: string) => Result.getOrUndefined(parseVerdict(answer))?.verdict

const YES = "verdict: approved\nreason: it works\nunmet: none"
const NO = "verdict: rejected\nreason: it fails\nunmet: the tests"

describe("a verdict", () => {
  it.each([
    ["<think>\n", "\n</think>\n"],
    ["<think>", "</think>"],
    ["Let me see.\n<think>", "</think>"],
    ["<THINKING>\r\n", "\r\n</THINKING>\r\n"],
    ["<reasoning>\n", "\n</reasoning>\n\n"],
    ["<seed:think>", "</seed:think>"],
    ["[THINK]", "[/THINK]"],
    ["◁think▷", "◁/think▷"],
    ["<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"],
    ["", "\n</think>\n"],
  ])("counts, and not the draft between %j and %j", (opens, closes) => {
    expect(verdictOf(opens + NO + closes + YES)).toBe("approved")
    expect(verdictOf(opens + YES + closes + NO)).toBe("rejected")
  })

  it.each([
    `<think>\n${YES}\n</think>`,
    `<think>\n${YES}`,
    `<think>\nHm.\n</think>\n<think>\n${YES}`,
    `<think>\nThe diff has <reasoning>x</reasoning>\n${YES}`,
    `${YES}\n<think>\nOn second thought:\n${NO}\n</think>`,
    `${YES}\n<think>\n${NO}\n</think>\nThanks.`,
    `${YES}\n<think>\n${NO}\n</think>\n<think>\nHm.\n</think>`,
    `${YES}\n<think>\n${NO}`,
    `${NO}\n<think>\nHm.\n</think>\n${YES}`,
    `${NO}\nThe file says \`</think>\`\n${YES}`,
    `${NO}\n\`\`\`\n</think>\n${YES}\n\`\`\``,
    `<think>\nHm.\n</think>\n${NO}\n</think>\n${YES}`,
    `<think>\nHm.\n</think>\nverdict: approved\nunmet: the tests`,
    "verdict: approve?",
    "verdict: not approved",
    "verdict: disapproved",
    "verdict: approve with changes",
    "verdict: approval pending",
    "verdict: approved | rejected",
    "verdict: ❌ approved",
    "verdict: approve\nDecision: reject",
  ])("is no approval in %j", (answer) => {
    expect(verdictOf(answer)).not.toBe("approved")
  })

  it("may speak of a reasoning tag", () => {
    const answer = "verdict: rejected\nunmet: strip <think> blocks\nunmet: and </think> too"
    expect(Result.getOrThrow(parseVerdict(answer))).toMatchObject({
      unmet: ["strip <think> blocks", "and </think> too"],
    })
  })

  it.each([
    ["approve", "approved"],
    ["APPROVE.", "approved"],
    ['"approved"', "approved"],
    ["✅ Approved", "approved"],
    ["Reject", "rejected"],
    ["rejection", "rejected"],
    ["need_files", "need-files"],
    ["needs files", "need-files"],
  ])("reads %j as %s", (word, verdict) => {
    expect(verdictOf(`verdict: ${word}\nfile: a.js`)).toBe(verdict)
  })
})

describe("an answer to the bot", () => {
  it("is read from outside the reasoning", () => {
    const draft = '<think>Perhaps {"title": "Draft"}</think>'
    expect(readAnswer(TitleAnswer, `${draft}{"title": "Real"}`)).toEqual(
      Result.succeed({ title: "Real" }),
    )
    expect(Result.isFailure(readAnswer(TitleAnswer, draft))).toBe(true)
  })

  it("may give a blank for no branch", () => {
    expect(readAnswer(BaseAnswer, '{"branch": "", "ambiguous": false}')).toEqual(
      Result.succeed({ branch: null, ambiguous: false }),
    )
  })
})

describe("a tool's arguments", () => {
  const given = (name: string, input: unknown) =>
    withoutPlaceholders(
      [...TOOLS, ...BOT_TOOLS].find((tool) => tool.name === name)!,
      input,
    )

  it.each(["", " ", 0, [], [""], null])("are not given if they are optional and %j", (blank) => {
    const blanks = (...keys: string[]) => Object.fromEntries(keys.map((key) => [key, blank]))
    const limits = blanks("checks", "max_turns", "max_tokens", "max_minutes")
    expect(given("set_goal", { ...limits, objective: "Aim" })).toEqual({ objective: "Aim" })
    const times = blanks("duration_seconds", "at", "until", "note")
    expect(given("set_alarm", { ...times, cron: "@daily" })).toEqual({ cron: "@daily" })
    expect(given("update_goal", { ...blanks("reason"), status: "x" })).toEqual({ status: "x" })
  })

  it.each([
    ["set_goal", { objective: "" }],
    ["set_goal", { objective: "Aim", max_turns: -1 }],
    ["set_alarm", { duration_seconds: 0 }],
    ["cancel_alarm", { id: 0 }],
    ["inspect_media", { sources: [], question: "" }],
  ])("stay for their own error in %s %j", (name, input) => {
    expect(given(name, input)).toEqual(input)
  })

  it("may be missing altogether", () => {
    expect(given("get_goal", null)).toEqual({})
  })
})
