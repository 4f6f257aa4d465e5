import { execFileSync } from "node:child_process"
import { randomBytes } from "node:crypto"
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs"
import { dirname, join } from "node:path"
import { Effect } from "effect"
import { describe, expect, it, onTestFinished } from "vitest"
import * as GitWorkspace from "../../../src/layers/GitWorkspace.ts"
import { Workspace } from "../../../src/services/Workspace.ts"
import { type Files, Repository } from "../../support/repository.ts"
import { cloned, failure, gitAt, run, writeScript } from "../../support/clone.ts"

type Clone = Awaited<ReturnType<typeof cloned>>

const put = (directory: string, files: Files) => {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true })
    writeFileSync(join(directory, path), content)
  }
}

/** The person commits and pushes in the project's checkout, with their own git. */
const share = ({ directory, project }: Clone, files: Files) => {
  put(directory, files)
  project("add", "--all")
  project("commit", "--message=Change")
  project("push", "origin", "HEAD:main")
}

/** Takes the bot's steps up to the worker's turn, and gives those that follow it. */
const beginRound = async (clone: Clone, snapshots = join(clone.root, "data")) => {
  const { worktree, directory, path, origin } = clone
  const worktrees = clone.worktrees as Required<Clone["worktrees"]>
  const remote = { ...clone.remote, url: `file://${origin}` }
  const workspace = await run(
    Effect.provide(Effect.service(Workspace), GitWorkspace.layer(snapshots)),
  )
  await run(worktrees.pin(directory, "before-work"))
  const parent = (await run(worktrees.fetch(remote, "main")))!
  await run(worktrees.ensure(worktree, parent))
  await run(worktrees.fill(worktree, remote, parent))
  const site = { id: crypto.randomUUID(), directory: path }
  const from = (await run(workspace.begin(site, await run(worktrees.asFiles(remote, parent)))))!
  const span = Effect.map(workspace.snapshot(site), (to) => ({ from, to }))
  const toCommit = (base?: string) =>
    span.pipe(
      Effect.tap((trees) => workspace.keep(site, trees)),
      Effect.flatMap(({ to }) =>
        worktrees.treeToCommit(worktree, remote, { tree: to, parents: [parent], base }),
      ),
    )
  return {
    toCommit,
    refusal: async (base?: string) => {
      const { reason, message } = await failure(toCommit(base))
      expect(reason).toBe("refused")
      return message
    },
    reviewed: async () =>
      (await run(workspace.changes(site, await run(span)))).map((file) => file.path),
    publish: async () => {
      const { tree } = await run(toCommit())
      const author = { name: "Bot", email: "bot@example.test" }
      const commit = await run(
        worktrees.commit(directory, { tree, parents: [parent], message: "Work", author, at: 0 }),
      )
      await run(worktrees.push(remote, commit, "work"))
      await run(worktrees.settle(worktree, commit))
      return { tree, commit }
    },
  }
}

/** The tree that the person's own git makes of these files. */
const ownTree = ({ directory, project }: Clone, files: Files) => {
  put(directory, files)
  project("add", "--all")
  return project("write-tree")
}

const pushed = ({ origin }: Clone, path: string) =>
  execFileSync("git", ["cat-file", "blob", `work:${path}`], { cwd: origin, encoding: "latin1" })

const manyFiles = Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`${n}.txt`, `${n}\n`]))

it.for([
  ["a small change", { "a.txt": "one\n", "deep/b.bin": randomBytes(1000) }, 0],
  ["many files", manyFiles, 1],
  ["a large file", { "large.bin": randomBytes(3_000_000) }, 1],
] as const)("leaves a pack in the repository only for much work: %s", async ([, files, added]) => {
  const clone = await cloned()
  const round = await beginRound(clone)
  const packs = () => Number(/^packs: (\d+)/m.exec(clone.project("count-objects", "-v"))![1])
  const before = packs()
  put(clone.path, files)
  const { tree } = await round.publish()
  expect(packs() - before).toBe(added)
  expect(tree).toBe(ownTree(clone, files))
})

it.skipIf(process.platform === "win32")("lets the group write in a shared repository", async () => {
  const clone = await cloned()
  clone.project("config", "core.sharedRepository", "group")
  const round = await beginRound(clone)
  const objects = join(clone.directory, ".git/objects")
  const before = readdirSync(objects)
  put(clone.path, { "a.txt": "one\n", "deep/b.txt": "two\n" })
  await round.publish()
  const added = readdirSync(objects).filter((name) => !before.includes(name))
  expect(added).not.toEqual([])
  expect(added.filter((name) => (statSync(join(objects, name)).mode & 0o020) === 0)).toEqual([])
})

describe("git-crypt", () => {
  const ATTRIBUTES = "secrets/** filter=git-crypt diff=git-crypt\n"
  const encrypted = async () => {
    const clone = await cloned()
    clone.project("crypt", "init")
    share(clone, { ".gitattributes": ATTRIBUTES, "secrets/old": "old\n", "secrets/same": "same\n" })
    return clone
  }

  it("shows plain text to the worker and the reviewer, and pushes it encrypted", async () => {
    const clone = await encrypted()
    const round = await beginRound(clone)
    expect([clone.read("secrets/old"), await round.reviewed()]).toEqual(["old\n", []])
    const files = { "secrets/old": "hunter1\n", "secrets/né w": "hunter2\n", "a.txt": "open\n" }
    put(clone.path, files)
    expect(await round.reviewed()).toEqual(Object.keys(files).toSorted())
    const { tree, commit } = await round.publish()
    expect(tree).toBe(ownTree(clone, files))
    expect(pushed(clone, "secrets/né w")).toMatch(/^\0GITCRYPT\0/)
    expect(clone.worker("status", "--short")).toBe("")
    expect(await run(clone.worktrees.removeIfClean(clone.worktree, commit))).toBe(true)
    expect(existsSync(join(clone.directory, ".git/git-crypt/keys/default"))).toBe(true)
  })

  it.runIf(process.platform === "linux")("encrypts a file whose name is not UTF-8", async () => {
    const clone = await encrypted()
    const round = await beginRound(clone)
    for (const top of [clone.path, clone.directory]) {
      writeFileSync(Buffer.from(`${top}/secrets/caf\xe9`, "latin1"), "hunter2\n")
    }
    expect((await run(round.toCommit())).tree).toBe(ownTree(clone, {}))
  })

  it("refuses a secret while the checkout is locked, but no other work", async () => {
    const clone = await encrypted()
    clone.project("crypt", "lock")
    const round = await beginRound(clone)
    put(clone.path, { "a.txt": "open\n" })
    expect((await run(round.toCommit())).tree).toBe(ownTree(clone, { "a.txt": "open\n" }))
    put(clone.path, { "secrets/new": "hunter2\n" })
    expect(await round.refusal()).toMatch(/secrets\/new.*git-crypt unlock/)
  })

  it("refuses a secret that has lost its filter, or was moved from under it", async () => {
    const clone = await encrypted()
    const round = await beginRound(clone)
    put(clone.path, { "secrets/.gitattributes": "new !filter\n", "secrets/new": "hunter2\n" })
    expect(await round.refusal()).toContain("takes the filter off secrets/new")
    rmSync(join(clone.path, "secrets/.gitattributes"))
    put(clone.path, { ".gitattributes": "" })
    expect(await round.refusal()).toContain("secrets/same")
    put(clone.path, { ".gitattributes": ATTRIBUTES })
    renameSync(join(clone.path, "secrets/old"), join(clone.path, "open"))
    expect(await round.refusal()).toContain("moved or copied to open")
  })

  it("refuses a secret whose filter an earlier round took off", async () => {
    const clone = await cloned()
    clone.project("crypt", "init")
    share(clone, { ".gitattributes": ATTRIBUTES })
    const base = clone.project("rev-parse", "HEAD")
    share(clone, { ".gitattributes": "" })
    const round = await beginRound(clone)
    put(clone.path, { "secrets/new": "hunter2\n" })
    expect(await round.refusal(base)).toContain("takes the filter off secrets/new")
  })
})

describe("LFS", () => {
  it("gives the worker the content, and pushes a pointer with its object", async () => {
    const clone = await cloned()
    clone.project("lfs", "install", "--local")
    share(clone, { ".gitattributes": "*.bin filter=lfs -text\n", "old.bin": "old\0" })
    rmSync(join(clone.directory, ".git/lfs/objects"), { recursive: true })
    const round = await beginRound(clone)
    expect([clone.read("old.bin"), await round.reviewed()]).toEqual(["old\0", []])
    expect(clone.worker("status", "--short")).toBe("")
    put(clone.path, { "new.bin": "new\0" })
    const { tree } = await round.publish()
    const [, id = ""] = /oid sha256:(\w+)/.exec(pushed(clone, "new.bin")) ?? []
    const object = join(clone.origin, "lfs/objects", id.slice(0, 2), id.slice(2, 4), id)
    expect(readFileSync(object, "utf8")).toBe("new\0")
    expect(tree).toBe(ownTree(clone, { "new.bin": "new\0" }))
  })

  it("refuses where git-lfs is not set up", async () => {
    const clone = await cloned()
    share(clone, { ".gitattributes": "*.bin filter=lfs -text\n" })
    const round = await beginRound(clone)
    put(clone.path, { "new.bin": "new\0" })
    expect(await round.refusal()).toMatch(/new\.bin.*git lfs install/)
  })
})

it("stores encodings and line ends as the person's git does", async () => {
  const clone = await cloned()
  const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")
  put(clone.directory, { ".git/info/attributes": "*.cmd text eol=crlf\n" })
  share(clone, {
    ".gitattributes":
      "*.ps1 text working-tree-encoding=UTF-16LE-BOM eol=crlf\n*.bat text eol=crlf\n",
    "same.ps1": utf16("same\r\n"),
    "same.bat": "same\r\n",
    "same.cmd": "same\r\n",
  })
  const round = await beginRound(clone)
  expect([clone.read("same.bat"), await round.reviewed()]).toEqual(["same\r\n", []])
  const files = { "new.ps1": utf16("new\r\n"), "new.bat": "new\r\n", "new.cmd": "new\r\n" }
  put(clone.path, files)
  expect((await round.publish()).tree).toBe(ownTree(clone, files))
  expect(Object.keys(files).map((path) => pushed(clone, path))).toEqual(["new\n", "new\n", "new\n"])
  put(clone.path, { "new.ps1": "odd" })
  expect(await round.refusal()).toContain("new.ps1")
})

describe("the person's settings", () => {
  it("count as they stood before the work, scripts included", async () => {
    const clone = await cloned()
    const { directory, path, project, worktrees } = clone
    writeScript(join(directory, "upper.sh"), "tr a-z A-Z")
    project("config", "filter.upper.clean", "./upper.sh")
    share(clone, { ".gitattributes": "*.up filter=upper\n" })
    const round = await beginRound(clone)
    for (const top of [path, directory]) writeScript(join(top, "upper.sh"), "echo script")
    project("config", "filter.upper.clean", "echo local")
    project("config", "--global", "filter.upper.process", "false")
    await run(worktrees.pin!(directory, "before-work"))
    put(path, { "new.up": "quiet\n" })
    await round.publish()
    expect(pushed(clone, "new.up")).toBe("QUIET\n")
  })

  it("are taken again at their word, and until then new attributes stop the commit", async () => {
    const clone = await cloned()
    const round = await beginRound(clone)
    clone.project("config", "filter.upper.clean", "tr a-z A-Z")
    put(clone.directory, { ".git/info/attributes": "*.up filter=upper\n" })
    put(clone.path, { "new.up": "quiet\n" })
    expect(await round.refusal()).toMatch(/attributes[^]*\/bot resume/)
    await run(clone.worktrees.pin!(clone.directory, "now"))
    await round.publish()
    expect(pushed(clone, "new.up")).toBe("QUIET\n")
  })

  it("reach fetch and push from an includeIf", async () => {
    const { root, origin, directory, project, worktrees, remote, base, commitOn } = await cloned()
    // Stands in for ssh, and runs the remote's command here.
    writeScript(join(root, "tunnel"), 'exec sh -c "$2"')
    put(root, { work: `[core]\nsshCommand = ${root}/tunnel\n[ssh]\nvariant = simple\n` })
    project("config", "--global", `includeIf.gitdir:${directory}/.path`, join(root, "work"))
    await run(worktrees.pin!(directory, "before-work"))
    const overSsh = { ...remote, url: `forge.invalid:${origin}` }
    expect(await run(worktrees.fetch(overSsh, "main"))).toBe(base)
    const commit = await commitOn(base)
    await run(worktrees.push(overSsh, commit, "work"))
    expect(gitAt(origin)("rev-parse", "work")).toBe(commit)
  })
})

describe("a submodule", () => {
  const withSubmodule = async () => {
    const clone = await cloned()
    const library = new Repository(clone.root, { "lib.txt": "lib\n" })
    clone.project("config", "--global", "protocol.file.allow", "always")
    clone.project("submodule", "add", library.directory, "vendor/lib")
    share(clone, {})
    return { clone, inside: gitAt(join(clone.path, "vendor/lib")) }
  }

  it("is there, even if the person never checked it out, and stays one", async () => {
    const { clone } = await withSubmodule()
    rmSync(join(clone.directory, ".git/modules"), { recursive: true })
    rmSync(join(clone.directory, "vendor"), { recursive: true })
    const round = await beginRound(clone)
    expect([clone.read("vendor/lib/lib.txt"), await round.reviewed()]).toEqual(["lib\n", []])
    put(clone.path, { "a.txt": "work\n" })
    const { commit } = await round.publish()
    expect(gitAt(clone.origin)("diff", "--name-only", "main", "work")).toBe("a.txt")
    expect(await run(clone.worktrees.removeIfClean(clone.worktree, commit))).toBe(true)
  })

  it("has a new file named, an edit or an unpublished commit refused, and all of it kept", async () => {
    const { clone, inside } = await withSubmodule()
    const round = await beginRound(clone)
    put(clone.path, { "vendor/lib/new.txt": "new\n" })
    expect((await run(round.toCommit())).inSubmodules).toEqual(["vendor/lib/new.txt"])
    put(clone.path, { "vendor/lib/lib.txt": "edited\n" })
    expect(await round.refusal()).toMatch(/inside a submodule.*vendor\/lib\/lib\.txt/)
    const head = clone.project("rev-parse", "HEAD")
    expect(await run(clone.worktrees.removeIfClean(clone.worktree, head))).toBe(false)
    inside("commit", "--all", "--message=Edit")
    expect(await round.refusal()).toContain("its own repository does not give")
  })
})

it("takes no output of a command for work when it carries or removes files", async () => {
  const { worktrees, worktree, base, path, fetched, worker } = await cloned()
  await run(worktrees.ensure(worktree, base))
  put(path, { "junit.xml": "", "coverage/a.html": "" })
  const withOutput = { ...worktree, output: ["junit.xml", "coverage/"] }
  const tip = await fetched({ "b.txt": "theirs\n" })
  await run(worktrees.carry(withOutput, base, tip))
  expect(worker("status", "--short")).toBe("?? coverage/\n?? junit.xml")
  expect(await run(worktrees.removeIfClean(withOutput, tip))).toBe(true)
})

it.runIf(existsSync("/dev/shm"))("commits from a data directory on another disk", async () => {
  const snapshots = mkdtempSync("/dev/shm/steward-test-")
  onTestFinished(() => rmSync(snapshots, { recursive: true }))
  const clone = await cloned()
  const round = await beginRound(clone, snapshots)
  put(clone.path, { "a.txt": "work\n" })
  await round.publish()
  expect(pushed(clone, "a.txt")).toBe("work\n")
})
