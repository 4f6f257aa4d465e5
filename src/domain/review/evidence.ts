import { Array as Arr, Result } from "effect"
import type { ReviewerModel } from "../model.ts"
import type { Attachment } from "../session.ts"
import { byteLength } from "../text.ts"
import { repeatsDiff, showCalls } from "./calls.ts"
import { type CheckResult, describeCheck } from "./checks.ts"
import { enclosingRows, findFolds } from "./reshape.ts"
import { type Leftovers, showLeftovers } from "./leftovers.ts"
import { shareRoom } from "./lookUps.ts"
import { type NamedFile, showNamedFile } from "./namedFiles.ts"
import { type Hunk, type ParsedFile, showPatch } from "./patches.ts"
import { describeIgnored } from "./paths.ts"
import { describeChange, type FileDiff, pathsOf, type RecordedCall, MAX_PARTS } from "./Review.ts"
import { whySensitive } from "./sensitive.ts"

export interface Evidence {
  readonly objective: string
  readonly amendments: ReadonlyArray<string>
  /** Why the goal was blocked, when the worker asks to go on. */
  readonly blocker: string | undefined
  /** What the forge's failing checks printed, when the goal is to repair them. */
  readonly ciOutput?: string | undefined
  /** What people wrote whose words are no instruction, such as a stranger's issue. */
  readonly quoted?: string | undefined
  /** What a plan says beyond the step that is judged, or what Steward measured. */
  readonly background?: string | undefined
  /** What the last review of such a claim found unmet. */
  readonly lastUnmet?: ReadonlyArray<string>
  readonly checkCommands: ReadonlyArray<string>
  readonly checks: ReadonlyArray<CheckResult>
  /** Undefined outside a git repository. */
  readonly diff: ReadonlyArray<ParsedFile> | undefined
  /** From a path as a tool call has it to one as the diff has it. */
  readonly locate?: (path: string) => string
  readonly namedFiles?: ReadonlyArray<NamedFile>
  /** Files that the person's words name too, which are too many or too large to give. */
  readonly namedOnly?: ReadonlyArray<string>
  readonly leftovers?: Leftovers | undefined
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
/** For the named files, the leftovers and the calls together. */
const BYTES_BESIDE_A_DIFF = 24_000
/** A file's share below this would hold little but the notice that it was cut. */
const SMALLEST_SHARE = 1000
/** The functions around the hunks fill a request up to this, or add half as much as the diff. */
const SMALL_REQUEST_BYTES = 32_000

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
    listedUnder(tag, name, items)
  const brief = [
    section(tag, "objective", evidence.objective),
    ...evidence.amendments.map((text) => section(tag, "amendment", text)),
    ...listed("background", evidence.background ? [evidence.background] : []),
    ...listed("blocker", evidence.blocker === undefined ? [] : [evidence.blocker]),
    ...listed("untrusted-ci-output", evidence.ciOutput ? [evidence.ciOutput] : []),
    ...listed("untrusted-quotes", evidence.quoted ? [evidence.quoted] : []),
    ...listed("unmet-at-last-review", evidence.lastUnmet ?? []),
    section(tag, "checks", evidence.checks.map(describeCheck).join("\n\n") || "None ran."),
  ].join("\n")
  const claim = listed("untrusted-claim", evidence.claim === undefined ? [] : [evidence.claim])
  const left = room.request - FRAME_BYTES - byteLength([brief, ...claim].join("\n"))
  if (left < 2 * SMALLEST_DIFF_ROOM) return Result.fail("brief")

  if (evidence.diff === undefined) {
    const diff = section(tag, "diff", "There is no diff: this is not a git repository.")
    const calls = listed("tool-calls", [showCalls(evidence.calls, 0)(left)])
    return Result.succeed([[brief, diff, ...calls, ...claim].join("\n")])
  }

  const sensitive = new Map(
    evidence.diff.flatMap((file) => {
      const why = whySensitive(file, evidence.checkCommands)
      return why === undefined ? [] : [[file, `${describeFile(file)}: ${why}`] as const]
    }),
  )
  const others = evidence.diff.filter((file) => !sensitive.has(file))
  const files = [...sensitive.keys(), ...others]
  const names = [
    ...listed("sensitive-changes", [...sensitive.values()]),
    ...listed("other-changes", others.map(describeFile)),
    ...listed("ignored-files-written", describeIgnored(evidence.ignored)),
    ...listed("check-output", describeIgnored(evidence.checkOutput ?? [])),
    ...listed("upstream-commits", evidence.upstream ?? []),
  ]
  const beside = besideDiff(evidence, files, tag, Math.min(left / 4, BYTES_BESIDE_A_DIFF))
  const diffRoom = left - byteLength([...names, ...beside].join("\n"))
  if (diffRoom < SMALLEST_DIFF_ROOM) return Result.fail("diff")

  // A file that is given whole needs no more lines around its hunks.
  const isGivenWhole = ({ texts }: FileDiff): boolean =>
    texts !== undefined && beside.some((text) => text.includes(texts.before))
  const widened = files.filter((file) => !isGivenWhole(file))
  const parts = pack(
    shownPatches(files, widened, diffRoom, room.request - diffRoom).flatMap((file) =>
      splitPatch(file, diffRoom),
    ),
    diffRoom,
  )
  if (parts.length > MAX_PARTS) return Result.fail("diff")
  const empty = files.length === 0 ? "No file changed." : "Only the files named above changed."
  return Result.succeed(
    parts.map((diff) =>
      [brief, ...names, section(tag, "diff", diff || empty), ...beside, ...claim].join("\n"),
    ),
  )
}

const listedUnder = (
  tag: string,
  name: string,
  items: ReadonlyArray<string>,
): ReadonlyArray<string> => (items.join("") === "" ? [] : [section(tag, name, items.join("\n"))])

const describeFile = (file: FileDiff): string =>
  describeChange(file) + (file.patch === undefined ? " (lock file, not shown)" : "")

/** The sections that say what the diff cannot. They share `room`. */
const besideDiff = (
  { calls, leftovers, namedFiles = [], namedOnly = [], locate = (path) => path }: Evidence,
  files: ReadonlyArray<ParsedFile>,
  tag: string,
  room: number,
): ReadonlyArray<string> => {
  const inDiff = new Set(files.filter(({ hunks }) => hunks.length > 0).flatMap(pathsOf))
  const telling = calls.filter((call) => !repeatsDiff(call, (path) => inDiff.has(locate(path))))
  const [given, crowdedOut] = Arr.splitAt(namedFiles, Math.floor(room / SMALLEST_SHARE / 2))
  const [callsText = "", leftoversText = "", ...named] = shareRoom(
    [
      showCalls(telling, calls.length - telling.length),
      leftovers === undefined ? () => "" : showLeftovers(leftovers, files),
      ...given.flatMap((file) => showNamedFile(file, files)),
    ],
    room,
  )
  const notGiven = [...crowdedOut.map(({ path }) => path), ...namedOnly]
  return [
    ...named.map((text) => section(tag, "named-file-at-start", text)),
    ...listedUnder(tag, "named-files-not-shown", describeIgnored(notGiven)),
    ...listedUnder(tag, "leftovers", [leftoversText]),
    ...listedUnder(tag, "tool-calls", [callsText]),
  ]
}

/** Folds what changes nothing, and adds the function around each hunk while one request has room. */
const shownPatches = (
  files: ReadonlyArray<ParsedFile>,
  widened: ReadonlyArray<ParsedFile>,
  room: number,
  otherBytes: number,
): ReadonlyArray<FileDiff> => {
  const folds = findFolds(files)
  const shown = (context: ReadonlyMap<ParsedFile, Hunk>): ReadonlyArray<FileDiff> =>
    files.map((file) => ({ ...file, patch: showPatch(file, context.get(file) ?? [], folds) }))
  const bytesOf = (diff: ReadonlyArray<FileDiff>): number =>
    diff.reduce((sum, { patch = "" }) => sum + byteLength(patch), 0)

  const plain = shown(new Map())
  const bytes = bytesOf(plain)
  const wanted = Math.max(SMALL_REQUEST_BYTES - otherBytes - bytes, bytes / 2)
  const wide = shown(enclosingRows(widened, folds, Math.min(wanted, room - bytes)))
  return bytesOf(wide) <= room ? wide : plain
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
