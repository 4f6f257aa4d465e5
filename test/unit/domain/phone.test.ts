import { expect, it } from "vitest"
import {
  afterHearing,
  fitToSend,
  questionMessage,
  whyNoGrant,
} from "../../../src/domain/phone/messages.ts"
import type { Question } from "../../../src/domain/question/Question.ts"
import { byteLength } from "../../../src/domain/text.ts"

const SECRET = "correct-horse-battery"
const PROTECTED = { mayRead: false, mayWrite: false }
const OPEN = { mayRead: true, mayWrite: true }

const question = (fields: Partial<Question>) =>
  ({ id: "bk7q", kind: "question", title: "Aim", text: "?", options: [], ...fields }) as Question

it.each([
  [`Is ${SECRET} right?`, "Is [redacted] right?"],
  ["Cut at correct-hor… earlier", "Cut at [redacted] earlier"],
  [`Use sk-${"a".repeat(30)}`, "Use [redacted]"],
  [
    "curl -H 'Authorization: Bearer abcdef123456' x",
    "curl -H 'Authorization: Bearer [redacted]' x",
  ],
  ["DB_PASSWORD=hunter22 npm test", "DB_PASSWORD=[redacted] npm test"],
  ["postgres://me:pw@db/app", "postgres://[redacted]@db/app"],
  ["Like so?\ndiff --git a/a b/a\n+secret", "Like so?\n[a diff was left out]"],
  ["Like so? @@ -1,2 +1,2 @@ -a +b", "Like so? [a diff was left out]"],
  ["Which token should I use?", "Which token should I use?"],
])("makes %j fit to send", (text, sent) => expect(fitToSend(text, [SECRET], 2000)).toBe(sent))

it("keeps the longest question within what a server takes", () => {
  const long = "語😀".repeat(5000)
  const asked = question({ text: long, title: long, options: Array(30).fill(long) })
  const { text, buttons } = questionMessage(asked, OPEN, [])
  expect([byteLength(text) < 4096, text.isWellFormed(), buttons]).toEqual([true, true, []])
  expect(text).toMatch(/Reply "bk7q" and your answer\.$/)
})

it.each([
  ["shell: ls", PROTECTED, true],
  ["shell: ls", { mayRead: true, mayWrite: false }, false],
  ["shell: ls", { mayRead: false, mayWrite: true }, false],
  [`shell: ls ${" ".repeat(2000)}; rm x`, PROTECTED, false],
  ["shell: echo diff --git ; rm x", PROTECTED, false],
])("lets a permission be granted only as shown, on a protected topic: %#", (text, anyone, may) => {
  expect(whyNoGrant(question({ kind: "permission", text }), anyone, []) === undefined).toBe(may)
})

it("hears each reply once, though the server replays them", () => {
  let line = { host: "", owner: "", topic: "", heardAt: 0, heard: [] as ReadonlyArray<string> }
  const heard = ["a1", "b2", "c2", "a1", "b2", "c2", "d2"].filter((id) => {
    const next = afterHearing(line, { id, at: Number(id[1]), text: "" })
    line = next ?? line
    return next
  })
  expect(heard).toEqual(["a1", "b2", "c2", "d2"])
})
