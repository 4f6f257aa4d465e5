import { expect, it } from "vitest"
import { previewCommand } from "../../../src/domain/text.ts"

it.each([
  ['grep "a  b" log', 'grep "a  b" log'],
  ["  npm ci &&\r\n\t  npm test\n", "npm ci && npm test"],
  ["echo \u001B[2J", "echo \uFFFD[2J"],
  [`echo${" ".repeat(1_000_000)}done`, `echo${" ".repeat(25)}…`],
])("shows a command on one line, with its own spaces (%#)", (command, shown) =>
  expect(previewCommand(command, 30)).toBe(shown),
)
