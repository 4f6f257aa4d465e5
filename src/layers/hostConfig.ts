import { dirname, resolve } from "node:path"
import { Predicate } from "effect"
import { applyEdits, type Edit, parse, visit } from "jsonc-parser"

const RELATIVE_FILE = /\{file:([^~}][^}]*)\}/g
const RELATIVE_PATH = /^\.\.?(?:[\\/]|$)/
/** Where an entry names its plugin: by itself, first in a pair, or as `package`. */
const PLUGIN_SOURCE = /^plugins?\/\d+(?:\/0|\/package)?$/

/** The text of an OpenCode config, changed to mean anywhere what it means at `file`. */
export const withAbsolutePaths = (file: string, text: string): string => {
  const absolute = (path: string): string => JSON.stringify(resolve(dirname(file), path))
  const edits: Array<Edit> = []
  visit(text, {
    onLiteralValue: (value: unknown, offset, length, _line, _column, pathOf) => {
      if (typeof value !== "string" || !RELATIVE_PATH.test(value)) return
      if (PLUGIN_SOURCE.test(pathOf().join("/"))) {
        edits.push({ offset, length, content: absolute(value) })
      }
    },
  })
  return applyEdits(text, edits).replace(
    RELATIVE_FILE,
    (_, path: string) => `{file:${absolute(path).slice(1, -1)}}`,
  )
}

export const readSettings = (file: string, text: string): Readonly<Record<string, unknown>> => {
  const settings: unknown = parse(withAbsolutePaths(file, text))
  return Predicate.isObject(settings) ? settings : {}
}
