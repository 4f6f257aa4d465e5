import { stripVTControlCharacters, styleText } from "node:util"

const SPEAKER_WIDTH = 10
const COLOURS = {
  you: "green",
  worker: "cyan",
  steward: "yellow",
  result: "gray",
} as const

export const heading = (text: string) => console.log(`\n${styleText("bold", text)}\n`)

export const narrate = (...lines: string[]) => console.log(styleText("italic", lines.join("\n")))

export function speak(speaker: keyof typeof COLOURS, text: string) {
  const [first, ...rest] = stripVTControlCharacters(text).trim().split("\n")
  console.log(styleText(COLOURS[speaker], speaker.padEnd(SPEAKER_WIDTH)) + first)
  for (const line of rest.filter(Boolean)) console.log(" ".repeat(SPEAKER_WIDTH) + line)
}
