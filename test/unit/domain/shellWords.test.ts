import * as fc from "fast-check"
import { expect, it } from "vitest"
import { readWord, simpleCommands } from "../../../src/domain/shellWords.ts"
import { forAll, shellQuote, textWith } from "../../support/property.ts"

const text = textWith(" ", "'", '"', "\\", "$x", "`", ";", "&", "|", "\n", "#", "(", "a")

it("reads back any text that was quoted or escaped as in a shell", () =>
  forAll(text, (value) => {
    const forms = [
      shellQuote(value),
      `"${value.replace(/["\\$`]/g, "\\$&")}"`,
      `''${value.replace(/[^]/g, (one) => (one === "\n" ? "'\n'" : `\\${one}`))}`,
    ]
    for (const form of forms) {
      expect(readWord(`${form}  next`, 0)).toEqual({
        value,
        next: form.length + 2,
        unclosed: false,
      })
    }
  }))

it.each(["'a", 'a"b', "a\\"])("finds %j unclosed", (word) =>
  expect(readWord(word, 0).unclosed).toBe(true),
)

it("never lets a command hide behind another, whatever that one's arguments", () =>
  forAll(
    fc.tuple(
      text,
      fc.constantFrom(
        "; X",
        " && X",
        " || X",
        " | X",
        " & X",
        "\nX",
        " $(X)",
        " `X`",
        ' "$(X)"',
        " <(X)",
        "; (X)",
        " 2>&1; X",
        "; if X; then true; fi",
        "; { X; }",
        " # '\nX\n# '",
        " \\>& X",
        " $(true) \\>& X",
        " \\\\; X",
      ),
    ),
    ([argument, tail]) =>
      expect(
        simpleCommands(`echo ${shellQuote(argument)}${tail.replace("X", "touch b")}`),
      ).toContain("touch b"),
    2000,
  ))

it.each([
  "npm test",
  "grep -q 'a;b|c' log",
  'echo "a && b"',
  "make 2>&1",
  "make &>log",
  "echo a\\;b",
])("leaves %j whole", (line) => expect(simpleCommands(line)).toEqual([line]))
