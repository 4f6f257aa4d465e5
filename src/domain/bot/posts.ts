import { openFence, withoutOpenSpan } from "./markdown.ts"

export { codeBlock, codeSpan, inert } from "./markdown.ts"

/** In UTF-16 units, which meets both GitHub's limit in characters and its limit in bytes. */
const MAX_LENGTH = 65_535
const CUT_NOTICE = "_Cut to fit GitHub's size limit._"
const REDACTED = "[redacted]"

const MARKER = /^<!-- opencode2:([^\s:]+#\d+):([^\s:]+)(?::(\S*))? -->/
const PART_END = "<!-- opencode2:end -->"
/** How opencode2-automation marks its part of a pull request, with its signature after it. */
const EARLIER_PART =
  /^<!-- opencode2:pr-body:(\w+):start -->[^]*?<!-- opencode2:pr-body:\1:end -->(\s*\n\S+\[OpenCode2\]$)?/m

export interface Marker {
  readonly key: string
  readonly kind: string
  readonly id: string | undefined
}

export interface PostParts {
  readonly marker: string
  /** Whatever in it comes from elsewhere must be inert already. */
  readonly text: string
  readonly closing?: string
  readonly signature: string
}

const encodeId = (id: string): string =>
  id.replace(/[\s%>]/g, (it) => `%${it.charCodeAt(0).toString(16).padStart(4, "0")}`)

const decodeId = (id: string): string =>
  id.replace(/%([\da-f]{4})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))

export const markerFor = (key: string, kind: string, id?: string): string =>
  `<!-- opencode2:${key.toLowerCase()}:${kind}${id === undefined ? "" : `:${encodeId(id)}`} -->`

/** The marker that a body opens with. One that is quoted or comes later does not count. */
export const markerOf = (raw: string): Marker | undefined => {
  const [, key, kind, id] = MARKER.exec(raw) ?? []
  if (key === undefined || kind === undefined) return undefined
  return { key: key.toLowerCase(), kind, id: id === undefined ? undefined : decodeId(id) }
}

export const redact = (text: string, secrets: ReadonlyArray<string>): string =>
  secrets
    .filter((secret) => secret.trim() !== "")
    .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed())])
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text)
    .replace(/(?:gh[pousr]|github_pat)_\w{20,}(?:[.-]\w+)*/g, REDACTED)
    .replace(
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\]*(?:-----END [A-Z ]+-----)?/g,
      REDACTED,
    )
    .replace(/:\/\/(?!git@)[^\s/?#"]+@/g, `://${REDACTED}@`)

const paragraphs = (...parts: ReadonlyArray<string | undefined>): string =>
  parts.filter(Boolean).join("\n\n")

const closed = (text: string): string => {
  const fence = openFence(text)
  return fence === undefined ? text : `${text}\n${fence.indent}${fence.run}`
}

const cutAt = (text: string, length: number): string => {
  const kept = text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "")
  const whole = kept.slice(0, kept.lastIndexOf("\n") + 1)
  if (openFence(whole) !== undefined) return closed(kept)
  return closed(whole + withoutOpenSpan(kept.slice(whole.length)))
}

const fit = (text: string, room: number): string => {
  const whole = closed(text)
  if (whole.length <= room) return whole
  for (let length = room; length > 0;) {
    const cut = paragraphs(cutAt(text, length), CUT_NOTICE)
    if (cut.length <= room) return cut
    length -= cut.length - room
  }
  return ""
}

const compose = ({ marker, text, closing, signature }: PostParts, room: number): string => {
  const ending = paragraphs(closing, signature)
  const left = room - paragraphs(marker, ending).length - "\n\n".length
  return paragraphs(marker, fit(text.replace(/^\n+/, "").trimEnd().toWellFormed(), left), ending)
}

export const composePost = (parts: PostParts): string => compose(parts, MAX_LENGTH)

/** What people wrote before and after the bot's part of a body. */
const around = (body: string, { marker, signature }: PostParts): readonly [string, string] => {
  const own = markerOf(marker)
  const start = [...body.matchAll(/^<!-- opencode2:.*?-->/gm)].find(([line]) => {
    const found = markerOf(line)
    return found !== undefined && found.kind === own?.kind
  })
  if (start !== undefined) {
    const rest = body.slice(start.index + start[0].length)
    // With its end deleted, the part is known only as far as the signature.
    const end = [PART_END, `\n${signature}`].find((it) => rest.includes(it))
    const after = end === undefined ? rest : rest.slice(rest.indexOf(end) + end.length)
    return [body.slice(0, start.index), after]
  }
  const earlier = EARLIER_PART.exec(body)
  if (earlier === null) return ["", body.trim() === "" ? "" : `\n\n${body}`]
  const after = body.slice(earlier.index + earlier[0].length)
  const isSigned = after.trimStart().split(/\r?\n/, 1)[0] === signature
  return [
    body.slice(0, earlier.index),
    isSigned ? after.trimStart().slice(signature.length) : after,
  ]
}

/** The bot's part of a body as it stands, with its markers, if it has one. */
export const pullPartIn = (body: string, parts: PostParts): string | undefined => {
  const [before, after] = around(body, parts)
  const part = body.slice(before.length, body.length - after.length)
  return markerOf(part)?.kind === markerOf(parts.marker)?.kind ? part : undefined
}

/**
 * People's words are never cut: when they leave no room, the body stays as it is. `revise` may add
 * to the bot's part.
 */
export const composePullBody = (
  parts: PostParts,
  existing = "",
  revise = (part: string): string => part,
): string => {
  const [before, after] = around(existing, parts)
  const ending = `\n\n${PART_END}${after}`
  const within = (room: number): string => before + revise(compose(parts, room)) + ending
  const room = MAX_LENGTH - before.length - ending.length
  const first = within(room)
  const body = first.length > MAX_LENGTH ? within(room - 2 * (first.length - MAX_LENGTH)) : first
  return body.length > MAX_LENGTH && existing !== "" ? existing : body
}
