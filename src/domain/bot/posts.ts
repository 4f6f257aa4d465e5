const MARKER = /^<!-- opencode2:([^\s:]+#\d+):([^\s:]+)(?::(\S+))? -->/

export interface Marker {
  readonly key: string
  readonly kind: string
  readonly id: string | undefined
}

export interface PostParts {
  readonly marker: string
  readonly text: string
  readonly closing?: string
  readonly signature: string
}

export const markerFor = (key: string, kind: string, id?: string): string =>
  `<!-- opencode2:${key.toLowerCase()}:${kind}${id === undefined ? "" : `:${id}`} -->`

export const markerOf = (raw: string): Marker | undefined => {
  const [, key, kind, id] = MARKER.exec(raw) ?? []
  return key === undefined || kind === undefined ? undefined : { key, kind, id }
}

export const inert = (text: string): string => text.replace(/[<@]/g, "$&\u200B")

export const codeBlock = (text: string): string => text.replace(/^/gm, "    ")

export const codeSpan = (text: string): string => `\`${text.replace(/[`\r\n]/g, " ")}\``

export const redact = (text: string, secrets: ReadonlyArray<string>): string =>
  secrets.filter(Boolean).reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text)

export const composePost = ({ marker, text, closing, signature }: PostParts): string =>
  [marker, text, closing, signature].filter(Boolean).join("\n\n")

export const composePullBody = (parts: PostParts, _existing?: string): string => composePost(parts)
