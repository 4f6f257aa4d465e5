import { Option, Schema } from "effect"
import { byteLength, count, grouped, hasGap } from "../text.ts"
import type { Answer } from "./lookUps.ts"
import type { RecordedCall } from "./Review.ts"

const FILE_TOOLS: ReadonlySet<string> = new Set(["write", "edit", "multiedit", "read"])
const PATCH_TOOLS: ReadonlySet<string> = new Set(["patch", "apply_patch"])
const SHELLS: ReadonlySet<string> = new Set(["shell", "bash"])

const PATCHED = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm
const REPORTED = /^[AMD] (.+)$/gm
/** With any other option or revision, it may say something that the diff does not. */
const SHOWS_FILES =
  /^(?:git (?:--no-pager )?diff(?: (?:--(?:stat|cached|staged|name-only|no-color)|-U\d+|HEAD|--|\.)(?= |$))*|cat(?: -n)?(?= ))((?: [\w@./][\w@./-]*)*)$/

const decodeString = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.String))

/** A long input was stored without its middle, so it cannot be parsed whole. */
const field = (input: string, key: string): string | undefined => {
  const found = new RegExp(String.raw`[{,]"(?:${key})":("(?:[^"\\\n]|\\.)*")`).exec(input)
  return Option.getOrUndefined(decodeString(found?.[1]))
}

const captured = (text: string, pattern: RegExp): ReadonlyArray<string> | undefined => {
  const found = Array.from(text.matchAll(pattern), ([, path = ""]) => path.trim())
  return found.length === 0 ? undefined : found
}

/** The files that a call wrote or showed, if that is known to be all that it did. */
const filesOf = ({ tool, input, output }: RecordedCall): ReadonlyArray<string> | undefined => {
  if (FILE_TOOLS.has(tool)) {
    const path = field(input, "path|filePath")
    return path === undefined ? undefined : [path]
  }
  if (PATCH_TOOLS.has(tool)) {
    const patch = field(input, "patchText")
    if (patch !== undefined) return captured(patch, PATCHED)
    return hasGap(output) ? undefined : captured(output, REPORTED)
  }
  if (!SHELLS.has(tool) || field(input, "workdir|cwd") !== undefined) return undefined
  return SHOWS_FILES.exec(field(input, "command")?.trim() ?? "")?.[1]
    ?.split(" ")
    .slice(1)
}

/** Whether a call only wrote or showed files that are in the diff. */
export const repeatsDiff = (call: RecordedCall, isInDiff: (path: string) => boolean): boolean =>
  !call.failed && (filesOf(call)?.every(isInDiff) ?? false)

const describeCall = ({ tool, input, output, failed }: RecordedCall): string =>
  `${tool} ${input}\n${failed ? "failed" : "result"}: ${JSON.stringify(output)}`

/** The newest calls that fit. `repeats` is the number left out for repeating the diff. */
export const showCalls = (calls: ReadonlyArray<RecordedCall>, repeats: number): Answer => {
  const entries = calls.map(describeCall)
  return (room) => {
    let used = 0
    const omitted = entries.findLastIndex((entry) => (used += byteLength(entry) + 1) > room) + 1
    return [
      ...(repeats === 0 ? [] : [`(Left out: ${count(repeats, "call")} that the diff repeats.)`]),
      ...(omitted === 0 ? [] : [`(${grouped(omitted)} earlier calls are left out.)`]),
      ...entries.slice(omitted),
    ].join("\n")
  }
}
