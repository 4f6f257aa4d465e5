// Where a tool call plainly writes, read from its input before it is made.
import { Predicate } from "effect"
import type { ToolCall } from "./session.ts"
import { readWord, simpleCommands, skipSpace } from "./shellWords.ts"

type Call = Pick<ToolCall, "tool" | "input">
type Paths = ReadonlyArray<string>

const PATCHED_FILE = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.*)$/gm
const REDIRECTION = /[\d&]?>>?\|?(?!&)/y
/** These change every path that they are given, or go there to work. */
const CHANGE_ALL = /^(?:cd|pushd|chmod|mkdir|mv|rm|rmdir|tee|touch|truncate)$/
const CHANGE_LAST = /^(?:cp|install|ln|rsync)$/

const textIn = ({ input }: Call, key: string): Paths =>
  Predicate.hasProperty(input, key) && typeof input[key] === "string" ? [input[key]] : []

/** Undefined for a tool that is not one of the hosts' tools for files. */
export const editedFiles = (call: Call): Paths | undefined => {
  if (call.tool === "write" || call.tool === "edit") {
    return [...textIn(call, "path"), ...textIn(call, "filePath")]
  }
  if (call.tool !== "patch" && call.tool !== "apply_patch") return undefined
  return textIn(call, "patchText").flatMap((patch) =>
    Array.from(patch.matchAll(PATCHED_FILE), ([, path = ""]) => path.trim()),
  )
}

/** Undefined for a call that is not a shell's. */
export const commandOf = (call: Call): string | undefined =>
  call.tool === "shell" || call.tool === "bash" ? textIn(call, "command")[0] : undefined

/** It misses what a script writes, and what a path in a variable leads to. */
export const writtenPaths = (call: Call): Paths => {
  const command = commandOf(call)
  if (command === undefined) return editedFiles(call) ?? []
  return [...textIn(call, "workdir"), ...simpleCommands(command).flatMap(writtenBy)]
}

const writtenBy = (command: string): Paths => {
  const words: Array<string> = []
  const redirected: Array<string> = []
  for (let at = 0; at < command.length;) {
    REDIRECTION.lastIndex = at
    const isRedirection = REDIRECTION.test(command)
    const word = readWord(command, isRedirection ? skipSpace(command, REDIRECTION.lastIndex) : at)
    if (isRedirection) redirected.push(word.value)
    else words.push(word.value)
    if (word.unclosed) break
    at = word.next
  }
  const [program = "", ...rest] = words
  const paths = rest.filter((word) => !/^(?:-|\d?>)/.test(word))
  const editsInPlace = program === "sed" && rest.some((word) => /^(?:-\w*i|--in-place)/.test(word))
  if (editsInPlace || CHANGE_ALL.test(program)) return [...redirected, ...paths]
  return CHANGE_LAST.test(program) ? [...redirected, ...paths.slice(-1)] : redirected
}
