import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { chooseReviewer, cutPrompt, parseModel } from "../../../src/domain/model.ts"

const choose = (name: string, isFree: boolean) => {
  const parent = parseModel(name)
  const catalog = [{ ...parent, variants: [], inputTokens: 128_000, isFree }]
  return chooseReviewer({}, { catalog, pinned: undefined, parent })
}

it("finds that only Zen's free models cannot review, and gives the fix", () => {
  expect(choose("opencode/pickle", true).problem).toMatch(/opencode\/pickle.*reviewer\.model/)
  expect(choose("opencode/paid", false).problem).toBeUndefined()
  expect(choose("lmstudio/local", true).problem).toBeUndefined()
})

it("warns that Ollama may serve a shorter context", () => {
  expect(choose("ollama/qwen", true).notices.join()).toContain("OLLAMA_CONTEXT_LENGTH")
  expect(choose("ollama-cloud/qwen", true).notices.join()).not.toContain("OLLAMA_CONTEXT_LENGTH")
})

const source = readFileSync(import.meta.filename, "utf8").repeat(40)

it.each([
  ["ollama/qwen", 4096],
  ["ollama/qwen", 500],
  ["local/qwen", 2048],
])("sees that %s cut a prompt to %i tokens", (name, read) => {
  expect(cutPrompt(parseModel(name), source, read)).toContain("its server cut the rest")
})

it.each([
  ["all was read", source, Math.round(source.length / 4.5)],
  ["no usage is reported", source, 0],
  ["long runs take few tokens", `${" ".repeat(80)}${"=".repeat(80)}\n`.repeat(1000), 3000],
])("sees no cut when %s", (_, prompt, read) => {
  expect(cutPrompt(parseModel("ollama/qwen"), prompt, read)).toBeUndefined()
})
