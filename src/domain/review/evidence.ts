import { Result } from "effect"
import type { ReviewerModel } from "../model.ts"
import type { Attachment } from "../session.ts"
import { byteLength, grouped } from "../text.ts"
import { describeIgnored, isSensitive } from "./paths.ts"
import { type CheckResult, describeCheck } from "./checks.ts"
import { describeChange, type FileDiff, type RecordedCall } from "./Review.ts"

export const MAX_PARTS = 8

export interface Evidence {
  readonly objective: string
  readonly amendments: ReadonlyArray<string>
  /** Why the goal was blocked, when the worker asks to go on. */
  readonly blocker: string | undefined
  /** What the forge's failing checks printed, when the goal is to repair them. */
  readonly ciOutput?: string | undefined
  /** What the last review of such a claim found unmet. */
  readonly lastUnmet?: ReadonlyArray<string>
  readonly checkCommands: ReadonlyArray<string>
  readonly checks: ReadonlyArray<CheckResult>
  /** Undefined outside a git repository. */
  readonly diff: ReadonlyArray<FileDiff> | undefined
  readonly ignored: ReadonlyArray<string>
  /** Untracked files that a check or the setup made, which are left out of the diff. */
  readonly checkOutput?: ReadonlyArray<string>
  /** Commits that were made elsewhere, whose changes are left out of the diff. */
  readonly upstream?: ReadonlyArray<string>
  /** Oldest first. */
  readonly calls: ReadonlyArray<RecordedCall>
  readonly claim: string | undefined
}

/** How many bytes fit in a review's first request, and in each answer to `need-files`. */
export interface Room {
  readonly request: number
  readonly files: number
  /** For the first request and all the answers together. */
  readonly conversation: number
}

export type TooLarge = "brief" | "diff"

/** Code and CJK text both come to about three bytes a token. */
const BYTES_PER_TOKEN = 3
/** Models read worse long before their largest windows are full. */
const MAX_INPUT_TOKENS = 200_000
const BYTES_PER_IMAGE = 6000
/** For the delimiters and notices around the diff and the calls. */
const FRAME_BYTES = 300
const SMALLEST_DIFF_ROOM = 2000
const CALL_BYTES_BESIDE_A_DIFF = 24_000

/** An image costs about the same number of tokens whatever its size; text is sent whole. */
const weightOf = ({ uri }: Attachment): number => {
  const data = /^data:[^,]*;base64,([\w+/]{64})/.exec(uri)?.[1]
  const isBinary = data !== undefined && atob(data.replaceAll("_", "/")).includes("\0")
  return isBinary ? BYTES_PER_IMAGE : Math.ceil(uri.length * 0.75)
}

export const roomFor = (model: ReviewerModel, files: ReadonlyArray<Attachment>): Room => {
  const attachmentBytes = files.reduce((sum, file) => sum + weightOf(file), 0)
  const window = Math.min(model.inputTokens, MAX_INPUT_TOKENS) * BYTES_PER_TOKEN
  return {
    request: Math.floor(window * 0.6) - attachmentBytes,
    files: Math.floor(window * 0.1),
    conversation: Math.floor(window * 0.9) - attachmentBytes,
  }
}

/** `tag` is random and drawn after the content was gathered, so no content can close it. */
export const section = (tag: string, name: string, content: string): string =>
  `<${name}-${tag}>\n${content}\n</${name}-${tag}>`

/** The evidence as one text for each review request. All of the diff is in them, or this fails. */
export const layOut = (
  evidence: Evidence,
  tag: string,
  room: Room,
): Result.Result<ReadonlyArray<string>, TooLarge> => {
  const listed = (name: string, items: ReadonlyArray<string>): ReadonlyArray<string> =>
    items.length === 0 ? [] : [section(tag, name, items.join("\n"))]
  const changed = evidence.diff ?? []
  const sensitive = new Set(changed.filter((file) => isSensitive(file, evidence.checkCommands)))
  const others = changed.filter((file) => !sensitive.has(file))
  const files = [...sensitive, ...others]

  const brief = [
    section(tag, "objective", evidence.objective),
    ...evidence.amendments.map((text) => section(tag, "amendment", text)),
    ...listed("blocker", evidence.blocker === undefined ? [] : [evidence.blocker]),
    ...listed("untrusted-ci-output", evidence.ciOutput ? [evidence.ciOutput] : []),
    ...listed("unmet-at-last-review", evidence.lastUnmet ?? []),
    section(tag, "checks", evidence.checks.map(describeCheck).join("\n\n") || "None ran."),
  ].join("\n")
  const claim = listed("untrusted-claim", evidence.claim === undefined ? [] : [evidence.claim])
  const left = room.request - FRAME_BYTES - byteLength([brief, ...claim].join("\n"))
  if (left < 2 * SMALLEST_DIFF_ROOM) return Result.fail("brief")

  const callRoom = evidence.diff === undefined ? left : Math.min(left / 4, CALL_BYTES_BESIDE_A_DIFF)
  const calls = listed("tool-calls", newestThatFit(evidence.calls.map(describeCall), callRoom))
  if (evidence.diff === undefined) {
    const diff = section(tag, "diff", "There is no diff: this is not a git repository.")
    return Result.succeed([[brief, diff, ...calls, ...claim].join("\n")])
  }

  const names = [
    ...listed("sensitive-changes", Array.from(sensitive, describeFile)),
    ...listed("other-changes", others.map(describeFile)),
    ...listed("ignored-files-written", describeIgnored(evidence.ignored)),
    ...listed("check-output", describeIgnored(evidence.checkOutput ?? [])),
    ...listed("upstream-commits", evidence.upstream ?? []),
  ]
  const diffRoom = left - byteLength([...names, ...calls].join("\n"))
  if (diffRoom < SMALLEST_DIFF_ROOM) return Result.fail("diff")
  const parts = pack(
    files.flatMap((file) => splitPatch(file, diffRoom)),
    diffRoom,
  )
  if (parts.length > MAX_PARTS) return Result.fail("diff")
  const empty = files.length === 0 ? "No file changed." : "Only the files named above changed."
  return Result.succeed(
    parts.map((diff) =>
      [brief, ...names, section(tag, "diff", diff || empty), ...calls, ...claim].join("\n"),
    ),
  )
}

const describeFile = (file: FileDiff): string =>
  describeChange(file) + (file.patch === undefined ? " (lock file, not shown)" : "")

const describeCall = ({ tool, input, output, failed }: RecordedCall): string =>
  `${tool} ${input}\n${failed ? "failed" : "result"}: ${JSON.stringify(output)}`

const newestThatFit = (entries: ReadonlyArray<string>, room: number): ReadonlyArray<string> => {
  let used = 0
  const omitted = entries.findLastIndex((entry) => (used += byteLength(entry) + 1) > room) + 1
  const notice = omitted === 0 ? [] : [`(${grouped(omitted)} earlier calls are left out.)`]
  return [...notice, ...entries.slice(omitted)]
}

/** Cuts a patch that fits no request at line ends, and a line that fits none anywhere. */
const splitPatch = (file: FileDiff, room: number): ReadonlyArray<string> => {
  if (file.patch === undefined) return []
  if (byteLength(file.patch) <= room) return [file.patch]
  const header = `(continued) ${describeChange(file)}\n`
  const pieceRoom = Math.max(room - byteLength(header), SMALLEST_DIFF_ROOM / 2)
  const lineOrSlice = new RegExp(`[^\\n]{1,${Math.floor(pieceRoom / 4) - 1}}\\n?|\\n`, "gu")
  const pieces = pack(file.patch.match(lineOrSlice) ?? [], pieceRoom)
  return pieces.map((piece, index) => (index === 0 ? piece : header + piece))
}

/** Joins pieces, in order, into as few texts as fit. There is always at least one. */
const pack = (pieces: ReadonlyArray<string>, room: number): ReadonlyArray<string> => {
  const full: Array<string> = []
  let current = ""
  let used = 0
  for (const piece of pieces) {
    const size = byteLength(piece)
    if (used > 0 && used + size > room) {
      full.push(current)
      current = ""
      used = 0
    }
    current += piece
    used += size
  }
  return [...full, current]
}
