import { type Schema, SchemaIssue } from "effect"

const format = SchemaIssue.makeFormatterStandardSchemaV1({
  leafHook: (issue) =>
    issue._tag === "UnexpectedKey" ? "There is no such key" : SchemaIssue.defaultLeafHook(issue),
})

const nameOf = (path: ReadonlyArray<unknown>): string =>
  path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("")
    .replace(/^\./, "")

/** A sentence for each wrong key or value in a person's settings, which starts with the key. */
export const describeMistakes = ({ issue }: Schema.SchemaError): string =>
  format(issue)
    .issues.map(({ path = [], message }) =>
      path.length === 0 ? `${message}.` : `"${nameOf(path)}": ${message}.`,
    )
    .join("\n")
