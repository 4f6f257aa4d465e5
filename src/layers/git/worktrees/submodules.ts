import { join } from "node:path"
import { Effect, FileSystem } from "effect"
import { quotePath } from "../../../domain/review/Review.ts"
import type { Span } from "../../../services/Workspace.ts"
import type { Remote } from "../../../services/Worktrees.ts"
import { localGit, splitZ } from "../git.ts"
import {
  type Files,
  holdsAnything,
  installIndex,
  openFiles,
  readFiles,
  readGitFile,
  refreshIndex,
  workersGit,
} from "./checkout.ts"
import { smudgeStored } from "./conversion.ts"
import { pinForSubmodule, valueOf } from "./pin.ts"
import { connectFrom, TRANSFER_TIME } from "./remote.ts"
import { commitAt, openRepository, refused } from "./repository.ts"
import type { Step } from "./runner.ts"
import { GITLINK } from "../indexFile.ts"
import { diffTrees, listEntries } from "../trees.ts"

// `git submodule` would read each submodule's own config, which a worker can write. So every one is
// handled as the worktree is: through a private git directory over its files.

type Steps<A> = Effect.fn.Return<A, Effect.Error<Step<A>>, Effect.Services<Step<A>>>

interface Submodule {
  readonly path: string
  readonly commit: string
  readonly name: string
  readonly url: string | undefined
  readonly isWanted: boolean
}

/** In a submodule's git directory: the commit that Steward last checked out there. */
const PLACED = "steward-commit"
const FETCH = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"]
/** As for `git submodule`: an address from a commit may not lead to this machine's files. */
const UNTRUSTED_ADDRESS = { GIT_PROTOCOL_FROM_USER: "0" }

/** Git lists them among the folders. */
const gitlinksIn = Effect.fnUntraced(function* ({ own }: Files, tree: string) {
  return (yield* listEntries(own.git, "-r", "-d", tree)).filter(({ mode }) => mode === GITLINK)
})

const submodulesIn = Effect.fnUntraced(function* (files: Files, tree: string) {
  const links = yield* gitlinksIn(files, tree)
  if (links.length === 0) return []
  const listed = yield* Effect.orElseSucceed(
    files.own.git(["config", "-z", "--list", "--no-includes", `--blob=${tree}:.gitmodules`]),
    () => "",
  )
  const settings = new Map(splitZ(listed).map((line) => line.split("\n", 2) as [string, string]))
  return links.map(({ path, id }): Submodule => {
    const key = [...settings].find(([it, value]) => it.endsWith(".path") && value === path)?.[0]
    const name = key?.slice("submodule.".length, -".path".length) ?? path
    const urlKey = `submodule.${name}.url`
    const url = valueOf(files.project.pin, urlKey) ?? settings.get(urlKey)
    const isWanted = url !== undefined && settings.get(`submodule.${name}.update`) !== "none"
    return { path, commit: id, name, url, isWanted }
  })
})

/** A submodule's address may be relative to its parent's. */
const remoteOf = (parent: Remote, { url = "" }: Submodule): Remote => {
  const [dots = ""] = /^(\.\.?\/)+/.exec(url) ?? []
  if (dots === "") return { ...parent, url }
  const start = (dots.match(/\.\./g) ?? []).reduce(
    (address) => address.replace(/[^/:]*\/?$/, ""),
    parent.url.replace(/\/*$/, "/"),
  )
  return { ...parent, url: start + url.slice(dots.length) }
}

/** Undefined if the folder is no repository. */
const openSubmodule = Effect.fnUntraced(function* ({ project }: Files, folder: string) {
  const fs = yield* FileSystem.FileSystem
  if (!(yield* fs.exists(join(folder, ".git")))) return undefined
  const repository = yield* openRepository(folder, project.pin && pinForSubmodule(project.pin))
  if (repository.common === project.common) return undefined
  return yield* openFiles(repository, folder, repository.common)
})

/** What the files change against `commit`. */
const changesIn = Effect.fnUntraced(function* (files: Files, commit: string) {
  const { tree, clones } = yield* readFiles(files, commit)
  const changed = yield* diffTrees(files.own.git, { from: commit, to: tree }, [])
  const changes = changed.map(({ path, status }) => ({ path, isNew: status === "A" }))
  return [...changes, ...clones.map((path) => ({ path, isNew: true }))]
})

/** Takes the commit from the person's own copy of the submodule, or else from its remote. */
const moveTo = Effect.fnUntraced(function* (
  files: Files,
  remote: Remote,
  copy: string,
  commit: string,
) {
  const fs = yield* FileSystem.FileSystem
  const { own, entry } = files
  const download = connectFrom(own, remote, UNTRUSTED_ADDRESS)
  yield* Effect.catch(own.git([...FETCH, "--", copy, commit]), () =>
    download([...FETCH, "--", remote.url, commit], TRANSFER_TIME),
  )
  yield* files.withIndex("files")(["read-tree", "--reset", "-u", commit])
  yield* installIndex(files, "files")
  yield* fs.writeFileString(join(entry, "HEAD"), `${commit}\n`)
})

interface Source {
  readonly remote: Remote
  /** The git directory of the person's own copy of these files. */
  readonly copy: string
  /** Where a submodule is made, so that a kill leaves none half made. */
  readonly draft: string
}

const create = Effect.fnUntraced(function* (
  parent: Files,
  { remote, copy, draft }: Source,
  { path, commit }: Submodule,
) {
  const fs = yield* FileSystem.FileSystem
  yield* fs.remove(draft, { recursive: true, force: true })
  yield* Effect.acquireRelease(fs.makeDirectory(draft), () =>
    Effect.ignore(fs.remove(draft, { recursive: true, force: true })),
  )
  const git = localGit(draft)
  yield* git(["init", "--quiet", "--template=", `--object-format=${parent.project.objectFormat}`])
  yield* git(["remote", "add", "--", "origin", remote.url])
  const files = yield* openSubmodule(parent, draft)
  if (files !== undefined) yield* moveTo(files, remote, copy, commit)
  yield* fs.remove(join(parent.path, path), { recursive: true })
  yield* fs.rename(draft, join(parent.path, path))
}, Effect.scoped)

const fillSubmodule = Effect.fnUntraced(function* (
  parent: Files,
  source: Source,
  submodule: Submodule,
) {
  const fs = yield* FileSystem.FileSystem
  const { commit } = submodule
  const folder = join(parent.path, submodule.path)
  const real = yield* Effect.orElseSucceed(fs.realPath(folder), () => undefined)
  if (real !== join(yield* fs.realPath(parent.path), submodule.path)) return
  if (submodule.isWanted && !(yield* holdsAnything(folder))) {
    // Work that does not need this submodule can go on without it.
    yield* Effect.catch(create(parent, source, submodule), ({ message }) =>
      Effect.logWarning(`The submodule ${folder} stays empty: ${message}`),
    )
  }
  const files = yield* openSubmodule(parent, folder)
  const head = files && (yield* commitAt(workersGit(files), "HEAD"))
  if (files === undefined || head === undefined) return
  if (head !== commit) {
    // Whatever a worker did there stays.
    if (head !== (yield* readGitFile(join(files.entry, PLACED)))) return
    if ((yield* changesIn(files, head)).some(({ isNew }) => !isNew)) return
    yield* files.withIndex("files")(["read-tree", "--reset", head])
    yield* moveTo(files, source.remote, source.copy, commit)
  }
  yield* fs.writeFileString(join(files.entry, PLACED), commit)
  yield* fillFrom(files, source, commit)
})

const fillFrom = Effect.fnUntraced(function* (
  files: Files,
  source: Source,
  tree: string,
): Steps<void> {
  yield* refreshIndex(files, yield* smudgeStored(files, source.remote, tree))
  for (const submodule of yield* submodulesIn(files, tree)) {
    const remote = remoteOf(source.remote, submodule)
    const copy = join(source.copy, "modules", submodule.name)
    yield* fillSubmodule(files, { ...source, remote, copy }, submodule)
  }
})

/** Adds what a plain checkout of `tree` lacks: the content of LFS files, and submodules. */
export const fill = (files: Files, remote: Remote, tree: string): Step<void> =>
  fillFrom(files, { remote, copy: files.project.common, draft: `${files.path}.submodule` }, tree)

export interface SubmoduleEdit {
  /** From the top of the worktree. */
  readonly path: string
  /** A new file may be a build's output. Any other change is somebody's work. */
  readonly isNew: boolean
}

/** Where the submodules' files differ from the commits that `tree` names for them. */
export const submoduleEdits = Effect.fnUntraced(function* (
  parent: Files,
  tree: string,
): Steps<ReadonlyArray<SubmoduleEdit>> {
  const edits: Array<SubmoduleEdit> = []
  for (const { path, id } of yield* gitlinksIn(parent, tree)) {
    const folder = join(parent.path, path)
    const files = yield* openSubmodule(parent, folder)
    if (files === undefined || (yield* commitAt(files.own.git, id)) === undefined) {
      if (yield* holdsAnything(folder)) edits.push({ path: `${path}/`, isNew: false })
      continue
    }
    const inside = [...(yield* changesIn(files, id)), ...(yield* submoduleEdits(files, id))]
    edits.push(...inside.map((edit) => ({ ...edit, path: `${path}/${edit.path}` })))
  }
  return edits
})

/** Refuses a submodule that was moved to a commit which nobody else could check out. */
export const requirePublished = Effect.fnUntraced(function* (
  files: Files,
  parent: Remote,
  { from, to }: Span,
) {
  const fs = yield* FileSystem.FileSystem
  const submodules = yield* submodulesIn(files, to)
  if (submodules.length === 0) return
  const known = new Set((yield* gitlinksIn(files, from)).map(({ id }) => id))
  for (const submodule of submodules) {
    if (known.has(submodule.commit)) continue
    const remote = remoteOf(parent, submodule)
    // With no objects at hand, git has to ask the remote.
    const empty = { GIT_OBJECT_DIRECTORY: yield* fs.makeTempDirectoryScoped() }
    const call = connectFrom(files.own, remote, { ...UNTRUSTED_ADDRESS, ...empty })
    yield* Effect.mapError(
      call([...FETCH, "--depth=1", "--", remote.url, submodule.commit], TRANSFER_TIME),
      ({ message }) =>
        refused(
          `The submodule ${quotePath(submodule.path)} was moved to commit ${submodule.commit}, which its own repository does not give. A change inside a submodule has to be made there first.\n${message}`,
        ),
    )
  }
})
