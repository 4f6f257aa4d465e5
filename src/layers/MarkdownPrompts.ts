import { fileURLToPath } from "node:url"
import { Array as Arr, Effect, FileSystem, Layer } from "effect"
import { REVIEWER_AGENT } from "../domain/session.ts"
import { Prompts } from "../services/Prompts.ts"
import * as Files from "./files.ts"

const FILES = ["goal", "gate", "review", "alarm", "bot", "round", "job"] as const

const sectionsOf = (file: string, markdown: string): ReadonlyArray<[string, string]> =>
  Array.from(markdown.matchAll(/^## (\S+)$([^]*?)(?=^## |(?![^]))/gm), ([, name, body = ""]) => [
    `${file}/${name}`,
    body.trim(),
  ])

/** Read once at load, so that a prompt stays byte-identical while a goal runs. */
const make = Effect.gen(function* () {
  const fs = yield* FileSystem.FileSystem
  const read = (path: string): Effect.Effect<string> =>
    Effect.orDie(fs.readFileString(fileURLToPath(new URL(`../../${path}.md`, import.meta.url))))

  const [reviewer = "", ...texts] = yield* Effect.forEach(
    [`agents/${REVIEWER_AGENT}`, ...FILES.map((file) => `prompts/${file}`)],
    read,
    { concurrency: "unbounded" },
  )
  const templates = new Map([["reviewer/system", reviewer.trim()]])
  for (const [file, markdown] of Arr.zip(FILES, texts)) {
    templates.set(`${file}/all`, markdown.trim())
    for (const [name, body] of sectionsOf(file, markdown)) templates.set(name, body)
  }

  return Prompts.of({
    render: (name, values: Readonly<Record<string, string | number>>) => {
      const template = templates.get(name)
      if (template === undefined) throw new Error(`The prompt ${name} is missing.`)
      return template.replace(/\{\{(\w+)\}\}/g, (_, key: string) => String(values[key]))
    },
  })
})

export const layer: Layer.Layer<Prompts> = Layer.provide(Layer.effect(Prompts, make), Files.layer)
