import { symlinkSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { Effect, FileSystem } from "effect"
import { type NewCommit, WorktreeError } from "../../../services/Worktrees.ts"
import { type Environment, type Git, gitIn } from "../git.ts"
import { asConfig, DISK_SETTING, makePrivateDirectory, readSettings } from "../privateDirectory.ts"
import { keyFolderOf, type Pin, settingsFor, usableFilters, valueOf } from "./pin.ts"
import { failed, type Repository } from "./repository.ts"

/**
 * A git directory that lasts for one operation. It shares the project's objects, and has the
 * pinned settings for config, so no filter, merge driver, helper or address that a worker wrote
 * in the project's applies.
 */
export interface PrivateGit {
  readonly path: string
  /** A folder with nothing of a worker's in it, for a command that needs a work tree. */
  readonly pinnedFiles: string
  readonly git: Git
  readonly gitWith: (env: Environment, cwd?: string) => Git
}

const PINNED_FILES = "pinned-files"

const linkFolder = (target: string, link: string) =>
  Effect.try({
    // The one kind of link that Windows lets anybody make.
    try: () => symlinkSync(target, link, "junction"),
    catch: (cause) => failed(`Cannot link to ${target}: ${String(cause)}`),
  })

/** git-crypt looks for its keys in the git directory that it runs under, even a worktree's. */
export const shareKeys = Effect.fnUntraced(function* (project: Repository, gitDirectory: string) {
  const fs = yield* FileSystem.FileSystem
  const link = join(gitDirectory, "git-crypt")
  if (!(yield* fs.exists(keyFolderOf(project))) || (yield* fs.exists(link))) return
  yield* fs.remove(link, { force: true })
  yield* linkFolder(keyFolderOf(project), link)
})

/** By a link, since git-lfs would apply the setting `lfs.storage` to a remote on this disk too. */
const shareLfsObjects = Effect.fnUntraced(function* (project: Repository, gitDirectory: string) {
  const fs = yield* FileSystem.FileSystem
  if (!(yield* usableFilters(project)).has("lfs")) return
  const storage = resolve(project.common, valueOf(project.pin, "lfs.storage") ?? "lfs")
  yield* fs.makeDirectory(storage, { recursive: true })
  yield* linkFolder(storage, join(gitDirectory, "lfs"))
})

/** Gives the environment under which git reads these files, and none of the machine's. */
const layOutPin = Effect.fnUntraced(function* (project: Repository, pin: Pin, path: string) {
  const fs = yield* FileSystem.FileSystem
  const config = join(path, "pinned-config")
  const attributes = join(path, "attributes")
  const files = join(path, PINNED_FILES)
  const settings = yield* settingsFor(project, pin)
  yield* fs.writeFileString(config, asConfig([...settings, ["core.attributesFile", attributes]]))
  yield* fs.writeFileString(attributes, pin.globalAttributes)
  yield* fs.writeFileString(join(path, "info", "attributes"), pin.cloneAttributes)
  for (const [name, content] of Object.entries(pin.files)) {
    yield* fs.makeDirectory(dirname(join(files, name)), { recursive: true })
    yield* fs.writeFile(join(files, name), Buffer.from(content, "base64"), { mode: 0o700 })
  }
  yield* shareKeys(project, path)
  yield* shareLfsObjects(project, path)
  return { GIT_CONFIG_GLOBAL: config, GIT_CONFIG_NOSYSTEM: "1", STEWARD_PINNED_FILES: files }
})

export const openPrivateGit = Effect.fnUntraced(function* (project: Repository) {
  const fs = yield* FileSystem.FileSystem
  const path = yield* fs.makeTempDirectoryScoped({ prefix: "steward-git-" })
  // A pin has these too.
  const disk = project.pin ? [] : yield* readSettings(project.git, DISK_SETTING)
  yield* makePrivateDirectory(path, project.objectFormat, disk)
  const pinnedFiles = join(path, PINNED_FILES)
  yield* fs.makeDirectory(pinnedFiles)
  for (const file of ["shallow", "info/exclude"]) {
    const source = join(project.common, file)
    if (yield* fs.exists(source)) yield* fs.copyFile(source, join(path, file))
  }
  const pinned = project.pin && (yield* layOutPin(project, project.pin, path))
  const gitWith = (env: Environment, cwd = path): Git =>
    gitIn(cwd, {
      GIT_DIR: path,
      GIT_OBJECT_DIRECTORY: join(project.common, "objects"),
      GIT_LFS_SKIP_SMUDGE: "1",
      ...pinned,
      ...env,
    })
  return { path, pinnedFiles, git: gitWith({}), gitWith } satisfies PrivateGit
})

/** The author of commits that are on no branch. */
export const STEWARD: NewCommit["author"] = { name: "Steward", email: "steward@localhost" }

const SIGNING_TIME = "1 minute"

const cannotSign = (cause: string): WorktreeError =>
  new WorktreeError({
    reason: "refused",
    message: `This repository requires signed commits, and git cannot sign here. Set user.name, user.email, user.signingKey and, for an SSH key, gpg.format in git's config, and run /bot resume.\n${cause}`,
  })

export const writeCommit = Effect.fnUntraced(function* (
  { gitWith }: PrivateGit,
  { tree, parents, message, author, at, isSigned }: NewCommit,
) {
  const date = `@${Math.floor(at / 1000)} +0000`
  const git = gitWith({
    GIT_AUTHOR_NAME: author.name,
    GIT_AUTHOR_EMAIL: author.email,
    GIT_AUTHOR_DATE: date,
    // A forge verifies a signature against the committer, who has to be the key's owner.
    ...(!isSigned && { GIT_COMMITTER_NAME: author.name, GIT_COMMITTER_EMAIL: author.email }),
    GIT_COMMITTER_DATE: date,
  })
  const places = [...parents.flatMap((parent) => ["-p", parent]), tree]
  const input = `${message.replaceAll("\0", "").trimEnd()}\n`
  if (!isSigned) return (yield* git(["commit-tree", "--no-gpg-sign", ...places], { input })).trim()
  const signing = ["-c", "user.useConfigOnly=true", "commit-tree", "--gpg-sign"]
  return yield* git([...signing, ...places], { input }).pipe(
    Effect.mapBoth({ onSuccess: (id) => id.trim(), onFailure: (it) => cannotSign(it.message) }),
    Effect.timeoutOrElse({
      duration: SIGNING_TIME,
      orElse: () => cannotSign(`No signature within ${SIGNING_TIME}. Is the key locked?`),
    }),
  )
})
