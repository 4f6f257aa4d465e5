import { createHash } from "node:crypto"
import { describe, expect, it } from "vitest"
import { plainLine } from "../../../src/domain/bot/claims.ts"
import { type BodyTerms, pullBodyOf } from "../../../src/domain/bot/pullBody.ts"
import type { Task } from "../../../src/domain/bot/Task.ts"
import { publishedTask } from "../../support/tasks.ts"

const terms: BodyTerms = {
  template: undefined,
  isUnverified: false,
  signature: "bot[Steward]",
  redact: (text) => text,
  digest: (text) => createHash("sha256").update(text).digest("hex").slice(0, 6),
}
const saying = (text: string): Task => ({
  ...publishedTask(),
  description: { run: 1, text, setsTitle: false },
  summaries: [
    { commit: "h1", text: "Old summary.", met: [], proof: "- Checks: none", failing: "" },
  ],
})
const first = saying("## What\n\nOne.\n\n- [ ] Tried\n\nBoring.")
const opened = pullBodyOf(publishedTask(), first, terms)
const rewritten = (body: string, text = "## What\n\nTwo.\n\n- [ ] Tried\n\nBoring.") =>
  pullBodyOf(first, saying(text), terms, body)

describe("a pull request's body", () => {
  it("keeps what people added, changed and deleted in the bot's part, round after round", () => {
    const edited = opened
      .replace("- [ ] Tried", "- [x] Tried")
      .replace("Boring.", "Mind the cache.")
      .replace("Closes #1", "Part of #1")
    const body = rewritten(edited.replaceAll("\n", "\r\n"))
    expect(body).toMatch(/## What\n\nTwo\.\n\n- \[x\] Tried\n\nMind the cache\.\n\n<details>/)
    expect(body).toMatch(/<\/details>\n\nPart of #1\n\nbot\[Steward\]/)
    expect(body).not.toMatch(/One\.|Boring|Closes|\[ \]/)
    expect(rewritten(body)).toBe(body)
  })

  it("gets no second copy of a checklist that a person has ticked, whatever the model writes", () => {
    const lists = ["- [ ] Tried\n- [x] Docs", "- [x] Tried", "- [ ] Tried"]
    let body = opened.replace("- [ ] Tried", "- [x] Tried")
    for (const list of lists) {
      body = rewritten(body, `## What\n\nTwo.\n\n${list}`)
      expect(body.match(/- \[.\] Tried/g)).toEqual(["- [x] Tried"])
    }
  })

  it("stays as it is once a person has replaced all of it", () => {
    expect(rewritten("Part of #1")).toBe("Part of #1")
  })

  it("tells people's edits from what an earlier release wrote", () => {
    const released = [
      "<!-- opencode2:example/project#1:pr -->",
      "Old summary.",
      "**Receipt**\n- Checks: none ran",
      "Part of #1",
      "bot[Steward]",
      "<!-- opencode2:end -->",
    ].join("\n\n")
    const body = rewritten(released)
    expect(body).toMatch(/Two\.[^]*<\/details>\n\nPart of #1/)
    expect(body).not.toMatch(/Old summary|Receipt|Closes/)
  })

  it("puts the summaries into the template when no model has filled it in", () => {
    const template = "## Why\n<!-- Say why -->\n\n## Checklist\n- [ ] Docs"
    const body = pullBodyOf(publishedTask(), saying(""), { ...terms, template })
    expect(body).toContain("## Why\n\nOld summary.\n\n## Checklist\n- [ ] Docs")
  })

  it("fits GitHub's limit with its digests", () => {
    const long = Array.from({ length: 20_000 }, (_, at) => `Line ${at}`).join("\n\n")
    expect(pullBodyOf(publishedTask(), saying(long), terms).length).toBeLessThan(65_536)
  })
})

it.each([
  ["Thank @octo\u200Bcat", "Thank octocat"],
  ["Fixes #12 and mail a@b.c", "Fixes issue #12 and mail a@b.c"],
  ["Tidy [skip ci]\n\u202Eup", "Tidy (skip ci) up"],
])("makes a title or a subject of %j with no invisible character", (text, line) => {
  expect(plainLine(text, 72)).toBe(line)
})
