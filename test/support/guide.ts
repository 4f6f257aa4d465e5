import { readFileSync } from "node:fs"
import { join } from "node:path"
import { CHECKOUT } from "./host.ts"

/** A page of the manual, whose commands a test types in their order. */
export class Guide {
  /** The commands that have not been taken yet. */
  readonly commands: string[]
  private readonly blocks: { language: string; text: string }[]

  constructor(page: string) {
    const source = readFileSync(join(CHECKOUT, page), "utf8")
    this.blocks = [...source.matchAll(/^ *```(\w*)\n([^]*?)^ *```/gm)].map(
      ([, language, text]) => ({ language, text }),
    )
    this.commands = this.blocks
      .flatMap(({ text }) => text.split("\n"))
      .map((line) => line.replace(/ +# .*/, "").trim())
      .filter((line) => /^(\/(goal|jobs)|opencode-steward)\b/.test(line))
  }

  /** The first example in that language. */
  file(language: string): string {
    return this.blocks.find((block) => block.language === language)!.text
  }

  /** The words of the next command, which has to start as the test expects. */
  take(start: string): string {
    const command = this.commands.shift() ?? ""
    if (!command.startsWith(start)) throw new Error(`The page has "${command}", not "${start}".`)
    return command
  }
}
