import { join } from "node:path"
import { Array as Arr, Duration, Effect, FileSystem, Redacted } from "effect"
import { redact } from "../../../domain/bot/posts.ts"
import { clipMiddle, printable } from "../../../domain/text.ts"
import { type Remote, WorktreeError } from "../../../services/Worktrees.ts"
import { failed, KEPT, type Repository } from "./repository.ts"
import type { Setting } from "../privateDirectory.ts"
import { openPrivateGit, type PrivateGit } from "./privateGit.ts"
import { commandName, type Environment, type Git, localGit, lines } from "../git.ts"
import { withNames } from "../names.ts"

const LISTING_TIME = Duration.minutes(2)
export const TRANSFER_TIME = Duration.minutes(20)
const OBJECTS_AT_ONCE = 100
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/

const MOVED = /^ ! \[rejected\] .*\((non-fast-forward|fetch first)\)$/m
const PASSING =
  /cannot lock ref|failed to (lock|update ref)|incorrect old value|unpacker error|internal server error|\(failure\)|timed out|try again/i
const REFUSED =
  /\[remote rejected\]|returned error: (403|413)|HTTP (403|413)|permission to \S+ denied|read.only|not allowed to (push|write)/i

export const readOrigin = Effect.fnUntraced(function* (directory: string) {
  const [address] = lines(
    yield* localGit(directory)(["config", "--get-all", "remote.origin.url"], { allow: [1] }),
  )
  if (address === undefined) return yield* failed(`${directory} has no remote named origin.`)
  // Over ssh the user's name is part of the address.
  return address
    .replace(/^(https?:\/\/)[^/]*@/i, "$1")
    .replace(/^([\w+]+:\/\/[^/:@]*):[^/]*@/, "$1@")
})

const takesToken = ({ url, forgeHost }: Remote): boolean => {
  if (!URL.canParse(url)) return false
  const { protocol, host, hostname } = new URL(url)
  const isPrivate = protocol === "https:" || (protocol === "http:" && LOOPBACK.test(hostname))
  // Git and the URL standard disagree about the host of an address with a backslash.
  return isPrivate && !url.includes("\\") && [host, hostname].includes(forgeHost.toLowerCase())
}

/** Adds to the settings that the environment already holds. */
const asEnvironment = (settings: ReadonlyArray<Setting>): Environment => {
  const first = Number(process.env["GIT_CONFIG_COUNT"] ?? 0)
  return Object.fromEntries([
    ["GIT_CONFIG_COUNT", String(first + settings.length)],
    ...settings.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${first + index}`, key],
      [`GIT_CONFIG_VALUE_${first + index}`, value],
    ]),
  ])
}

/** Git that can reach `remote`, with a time limit, and whose errors never hold the token. */
export const connect = (remote: Remote, gitWith: (env: Environment) => Git) => {
  const token = Redacted.value(remote.token)
  const basic = Buffer.from(`x-access-token:${token}`).toString("base64")
  const authorization: ReadonlyArray<Setting> = [
    [`http.${remote.url}.extraHeader`, ""],
    [`http.${remote.url}.extraHeader`, `Authorization: Basic ${basic}`],
    // Git would go on sending the header to wherever a redirect points.
    [`http.${remote.url}.followRedirects`, "false"],
    [`credential.${remote.url}.helper`, ""],
  ]
  const forLfs: ReadonlyArray<Setting> = [
    ["remote.origin.url", remote.url],
    ["lfs.locksVerify", "false"],
    // A file whose content cannot be had stays a pointer, and other work goes on.
    ["lfs.skipDownloadErrors", "true"],
  ]
  const git = gitWith({
    GIT_ASKPASS: "",
    GCM_INTERACTIVE: "never",
    ...asEnvironment([...forLfs, ...(takesToken(remote) ? authorization : [])]),
  })
  const explain = (message: string): string =>
    takesToken(remote) && message.includes("could not read Username")
      ? `${remote.forgeHost} does not accept the token.`
      : message
  return (args: ReadonlyArray<string>, limit: Duration.Duration, names?: ReadonlyArray<string>) =>
    (names ? Effect.as(withNames(git, args, names), "") : git(args)).pipe(
      Effect.mapError(({ message }) =>
        failed(clipMiddle(printable(redact(explain(message), [token, basic])), 4000)),
      ),
      Effect.timeoutOrElse({
        duration: limit,
        orElse: () => failed(`${commandName(args)} did not end within ${Duration.format(limit)}.`),
      }),
    )
}

/** The same for a private git that needs no files. It runs in the project's checkout. */
export const connectFrom = ({ gitWith }: PrivateGit, remote: Remote, more: Environment = {}) =>
  connect(remote, (env) => gitWith({ ...env, ...more }, remote.directory))

/** Tells the remote what is here already. A partial clone's own refs promise more than it has. */
const offerRefs = Effect.fnUntraced(function* (project: Repository, { path }: PrivateGit) {
  const fs = yield* FileSystem.FileSystem
  const packs = yield* Effect.orElseSucceed(
    fs.readDirectory(join(project.common, "objects", "pack")),
    () => [],
  )
  const isPartial = packs.some((name) => name.endsWith(".promisor"))
  const refs = yield* project.git([
    "for-each-ref",
    "--format=%(objectname) %(refname)",
    ...(isPartial ? [KEPT] : [KEPT, "refs/heads", "refs/remotes"]),
  ])
  yield* fs.writeFileString(join(path, "packed-refs"), refs)
})

export const fetchBranch = Effect.fnUntraced(function* (
  project: Repository,
  remote: Remote,
  branch: string,
) {
  const own = yield* openPrivateGit(project)
  const call = connectFrom(own, remote)
  const ref = `refs/heads/${branch}`
  const listed = yield* call(["ls-remote", "--heads", "--", remote.url, ref], LISTING_TIME)
  if (!lines(listed).some((line) => line.endsWith(`\t${ref}`))) return undefined
  return yield* fetchRef(project, own, remote, ref)
})

const fetchRef = Effect.fnUntraced(function* (
  project: Repository,
  own: PrivateGit,
  remote: Remote,
  ref: string,
) {
  const call = connectFrom(own, remote)
  yield* offerRefs(project, own)
  const options = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"]
  yield* call(["fetch", ...options, "--", remote.url, `${ref}:refs/fetched`], TRANSFER_TIME)
  return (yield* own.git(["rev-parse", "--verify", "refs/fetched"])).trim()
})

export const readFromDefault = Effect.fnUntraced(function* (
  project: Repository,
  remote: Remote,
  path: string,
) {
  const own = yield* openPrivateGit(project)
  const commit = yield* fetchRef(project, own, remote, "HEAD")
  const find = ["rev-parse", "--quiet", "--verify", `${commit}:${path}`]
  const [blob] = lines(yield* own.git(find, { allow: [1] }))
  return blob === undefined ? undefined : yield* own.git(["cat-file", "blob", blob])
})

const reasonOf = (message: string): WorktreeError["reason"] => {
  if (MOVED.test(message)) return "moved"
  if (/hook declined\)$/m.test(message)) return "refused"
  return REFUSED.test(message) && !PASSING.test(message) ? "refused" : "failed"
}

/** What git-lfs does in a hook before a push, since no hook runs here. */
export const uploadLfsObjects = Effect.fnUntraced(function* (
  project: Repository,
  remote: Remote,
  objects: ReadonlyArray<string>,
) {
  if (objects.length === 0) return
  const { gitWith, pinnedFiles } = yield* openPrivateGit(project)
  const call = connect(remote, (env) =>
    gitWith({ ...env, GIT_WORK_TREE: pinnedFiles }, pinnedFiles),
  )
  for (const some of Arr.chunksOf(objects, OBJECTS_AT_ONCE)) {
    yield* Effect.mapError(
      call(["lfs", "push", "--object-id", "origin", ...some], TRANSFER_TIME),
      ({ message }) =>
        failed(`The LFS files could not be uploaded, so nothing was pushed. ${message}`),
    )
  }
})

export const pushCommit = Effect.fnUntraced(function* (
  project: Repository,
  remote: Remote,
  commit: string,
  branch: string,
) {
  const own = yield* openPrivateGit(project)
  const call = connectFrom(own, remote)
  const options = ["--no-follow-tags", "--no-signed", "--recurse-submodules=no"]
  yield* Effect.mapError(
    call(["push", ...options, "--", remote.url, `${commit}:refs/heads/${branch}`], TRANSFER_TIME),
    ({ message }) => new WorktreeError({ reason: reasonOf(message), message }),
  )
})
