import { expect, it } from "vitest"
import { readComment } from "../../../src/domain/bot/reading.ts"
import { readBody } from "../../../src/layers/github/markdown.ts"
import { AUDIENCE } from "../../support/tasks.ts"

const autoMerge = { ...AUDIENCE.config.autoMerge, comments: ["/merge", "/stop", "/allow p1"] }
const audience = { ...AUDIENCE, mentions: ["@bot"], config: { ...AUDIENCE.config, autoMerge } }
const read = (text: string) => readComment(readBody(text), audience)

it.each([
  ["@Bot, /STOP", { _tag: "Control", command: "stop" }],
  ["@bot stop", { _tag: "Control", command: "stop" }],
  ["/stop please", { _tag: "Control", command: "stop" }],
  ["/stop\n\nThis is the wrong file", { _tag: "Control", command: "stop" }],
  ["/allow p1\r\n", { _tag: "Permission", id: "p1", allowed: true }],
  ["/deny p1\n\nOn Tue, bot wrote:\n> /allow p1", { _tag: "Permission", id: "p1", allowed: false }],
  ["/retry.", { _tag: "Control", command: "retry" }],
  ["/allow p1.", { _tag: "Permission", id: "p1", allowed: true }],
  ["`/merge`", { _tag: "Nearly", meant: "/merge" }],
  ["/merge 🚀", { _tag: "Nearly", meant: "/merge" }],
  ["@bot please **/status**", { _tag: "Nearly", meant: "/status" }],
  ["@bot status?", { _tag: "Nearly", meant: "/status" }],
  ["@bot merge it please", { _tag: "Nearly", meant: "/merge" }],
  ["Looks good, thanks!\n\n/merge", { _tag: "Words", meant: "/merge" }],
  ["/merge when CI is green", { _tag: "Words", meant: "/merge" }],
  ["/merge ![not yet](/a.png)", { _tag: "Words", meant: "/merge" }],
  ["/restart, with a map", { _tag: "Words", meant: "/restart" }],
  ["> Ready.\n\n/merge", { _tag: "Merge" }],
  ["> /merge", { _tag: "Nothing" }],
])("reads %j as one thing only, a command before a merge phrase", (text, reading) => {
  expect(read(text)).toEqual(reading)
})

it.each([
  "/allow p1 if the tests pass",
  "/allow p2 <if the tests pass>",
  "/status returns 500",
  "merge it",
  "@bot merge the two functions",
  "stop",
  "👍",
  "/stop the server from crashing",
])("takes %j for words, since the command is not all of it", (text) => {
  expect(read(text)).toEqual({ _tag: "Words" })
})
