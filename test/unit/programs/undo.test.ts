import * as fs from "node:fs"
import { join } from "node:path"
import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { diffInSession } from "../../../src/domain/diff.ts"
import { DAY } from "../../../src/domain/time.ts"
import { followBranch } from "../../../src/programs/goal/ledger.ts"
import { discardIfDue } from "../../../src/programs/goal/sweep.ts"
import type { Files, Repository } from "../../support/repository.ts"
import { claim, reviewing } from "../../support/reviewing.ts"
import { currentGoal, goalCommand, state } from "../../support/simulation.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()

const diff = goalCommand("diff")
const undo = goalCommand("undo")
const refusalOf = (text: string) =>
  Effect.map(Effect.flip(goalCommand(text)), ({ message }) => message)

/** Every file, link and folder but git's own, with its mode and its bytes. */
const onDisk = ({ directory }: Repository, folder = ""): Record<string, string> =>
  Object.fromEntries(
    fs.readdirSync(join(directory, folder), "latin1").flatMap((name) => {
      if (name === ".git") return []
      const path = Buffer.from(join(directory, folder, name), "latin1")
      const stat = fs.lstatSync(path)
      if (stat.isDirectory()) {
        const inside = onDisk({ directory } as Repository, join(folder, name))
        return [[join(folder, name), "folder"], ...Object.entries(inside)]
      }
      const read = stat.isSymbolicLink() ? fs.readlinkSync : fs.readFileSync
      return [[join(folder, name), `${stat.mode.toString(8)} ${String(read(path, "latin1"))}`]]
    }),
  )

const gitState = (project: Repository) => [
  fs.readFileSync(project.path(".git/index"), "hex"),
  project.git("for-each-ref"),
  project.git("count-objects", "-v"),
]

/** A test with real git, in a project that starts with these files committed. */
const story = <E, R>(
  name: string,
  files: Files,
  body: (
    project: Repository,
    world: ReturnType<typeof reviewing>,
  ) => Generator<Effect.Effect<unknown, E, R>, void>,
) =>
  it.effect(name, () => {
    const world = reviewing(scratch, files)
    return world.simulation.provide(
      Effect.gen(() => body(world.repository, world)),
    ) as Effect.Effect<void>
  })

story(
  "gives back bytes, modes, links and folders, and a second undo puts the work back",
  {
    "edited.txt": "old\n",
    "run.sh": "echo\n",
    "gone/deep/a.txt": "a\n",
    file: "f\n",
    "folder/a": "a\n",
    "moved.txt": "m\n",
  },
  function* (project) {
    const latin = Buffer.from(project.path("caf\u00E9"), "latin1")
    fs.symlinkSync("edited.txt", project.path("link"))
    project.write({
      "edited.txt": "staged\n",
      "key.pem": "k\n",
      "a.bin": Buffer.of(0, 255, 13, 10),
    })
    project.git("add", "edited.txt")
    project.write({ "edited.txt": "uncommitted\n" })
    fs.chmodSync(project.path("key.pem"), 0o600)
    fs.writeFileSync(latin, "old\n")
    const [before, git] = [onDisk(project), gitState(project)]

    yield* goalCommand("Change everything")
    for (const path of ["gone", "key.pem", "link", "file", "folder"]) {
      fs.rmSync(project.path(path), { recursive: true })
    }
    project.write({
      "edited.txt": "new\n",
      "new/deep/b": "b\n",
      "a.bin": Buffer.of(0),
      "file/a": "a\n",
    })
    fs.symlinkSync("new", project.path("folder"))
    fs.symlinkSync("nowhere", project.path("link"))
    fs.renameSync(project.path("moved.txt"), project.path("there.txt"))
    fs.chmodSync(project.path("run.sh"), 0o755)
    fs.writeFileSync(latin, "new\n")
    const after = onDisk(project)
    yield* claim
    expect(yield* state).toBe("complete")

    expect(yield* diff).toContain("-uncommitted\n+new\n")
    for (let round = 0; round < 2; round++) {
      expect(yield* undo).toMatch(/^Took back the goal's changes to 14 files/)
      expect(onDisk(project)).toEqual(before)
      expect(yield* diff).toMatch(/^This was undone/)
      expect(yield* undo).toMatch(/^Put back/)
      expect(onDisk(project)).toEqual(after)
    }
    expect(gitState(project)).toEqual(git)
  },
)

story("gives back what git stores in another form", {}, function* (project) {
  project.git("config", "core.safecrlf", "false")
  project.git("config", "filter.rot.clean", "tr a-z n-za-m")
  project.git("config", "filter.rot.smudge", "tr a-z n-za-m")
  project.write({
    ".gitattributes":
      "*.txt text=auto\n*.rot filter=rot\n*.ps1 text working-tree-encoding=UTF-16LE-BOM\n",
    "windows.txt": "a\r\nb\r\n",
    "unix.txt": "a\nb\n",
    "secret.rot": "hello\n",
    "wide.ps1": Buffer.from("\uFEFFecho\n", "utf16le"),
  })
  const names = ["windows.txt", "unix.txt", "secret.rot", "wide.ps1"]
  // Git trusts its index only for files that are older than it.
  for (const name of names) fs.utimesSync(project.path(name), 1000, 1000)
  project.commit("Add them")
  project.write({ "untracked.rot": "plain\n", "untracked.txt": "c\r\n" })
  const before = onDisk(project)

  yield* goalCommand("Remove them")
  for (const name of [...names, "untracked.rot", "untracked.txt"]) fs.rmSync(project.path(name))
  yield* goalCommand("clear")
  yield* undo
  expect(onDisk(project)).toEqual(before)
})

story(
  "names the files that it has no exact copy of, and runs no filter that is new",
  {},
  function* (project) {
    project.git("config", "filter.rot.clean", "tr a-z n-za-m")
    project.write({ ".gitattributes": "*.txt text\n*.rot filter=rot\n", "a.rot": "hello\n" })
    project.commit("Add them")
    project.write({ "mixed.txt": "a\r\nb\n", "large.bin": Buffer.alloc(8_000_001) })

    yield* goalCommand("Change them")
    project.git("config", "filter.rot.smudge", "touch ran; cat")
    project.write({ "mixed.txt": "c\n", "a.rot": "bye\n" })
    fs.renameSync(project.path("large.bin"), project.path("moved.bin"))
    yield* goalCommand("clear")
    expect((yield* undo)?.split("\n")).toEqual([
      "Nothing was taken back.",
      "Skipped 4 files:",
      "  a.rot: no exact copy of it was kept",
      "  large.bin: no exact copy of it was kept",
      "  mixed.txt: no exact copy of it was kept",
      "  moved.bin: it is the only copy of a file that was moved",
    ])
    expect(fs.readdirSync(project.directory)).toEqual([
      ".git",
      ".gitattributes",
      "a.rot",
      "mixed.txt",
      "moved.bin",
    ])
  },
)

for (const ending of ["pause", "clear"]) {
  story(
    `leaves what the person did after a ${ending} with no claim`,
    { a: "1\n", b: "1\n", c: "1\n", d: "1\n" },
    function* (project) {
      yield* goalCommand("Change them")
      project.write({ a: "2\n", b: "2\n", added: "2\n" })
      fs.rmSync(project.path("d"))
      yield* goalCommand(ending)
      project.write({ b: "mine\n", c: "mine\n", d: "mine\n", own: "mine\n" })
      if (ending === "pause") yield* goalCommand("clear")

      expect(yield* diff).not.toContain("mine")
      expect(yield* goalCommand("report")).toMatch(/## Files changed\n- modified a \(\+1 −1\)\n/)
      expect(yield* undo).toContain("Skipped 2 files:\n  b: edited since\n  d: edited since")
      expect(["a", "b", "c", "d", "own"].map((name) => project.read(name)).join("")).toBe(
        `1\n${"mine\n".repeat(4)}`,
      )

      project.write({ a: "mine too\n" })
      const answer = (yield* undo) ?? ""
      expect(answer).toContain("a: edited since")
      expect([project.read("a"), project.read("added")]).toEqual(["mine too\n", "2\n"])
      const copies = /versions are in (.*)/.exec(answer)?.[1] ?? ""
      expect(fs.readFileSync(join(copies, "1/work/a"), "utf8")).toBe("2\n")
    },
  )
}

story(
  "leaves upstream's commits, the worker's commit, and a check's output",
  { a: "1\n", b: "1\n" },
  function* (project) {
    const remote = join(scratch, crypto.randomUUID())
    project.git("clone", "--quiet", ".", remote)
    project.git("remote", "add", "origin", remote)
    project.git("fetch", "--quiet", "origin")
    const pull = (name: string) => {
      fs.writeFileSync(join(remote, name), "theirs\n")
      project.git("-C", remote, "add", name)
      project.git("-C", remote, "commit", "--quiet", "--message", name)
      project.git("pull", "--quiet", "--no-rebase", "--no-edit", "origin", "main")
    }
    yield* goalCommand('Change a --check "echo ok > junit.xml"')
    pull("b")
    project.write({ a: "2\n", b: "theirs\nours\n" })
    project.commit("The worker's")
    yield* claim
    pull("later")
    const head = project.git("rev-parse", "HEAD")

    expect(yield* diff).not.toMatch(/\+theirs|later|junit/)
    expect(yield* undo).toMatch(/^Took back the goal's changes to 2 files/)
    expect(["a", "b", "later", "junit.xml"].map((name) => project.read(name))).toEqual([
      "1\n",
      "theirs\n",
      "theirs\n",
      "ok\n",
    ])
    expect(project.git("rev-parse", "HEAD")).toBe(head)
  },
)

story(
  "keeps a file that the goal only stopped ignoring",
  { ".gitignore": ".env\n" },
  function* (project) {
    project.write({ ".env": "mine\n" })
    yield* goalCommand("Tidy up")
    project.write({ ".gitignore": "" })
    yield* goalCommand("clear")
    expect(yield* undo).toContain(".env: it was ignored when the goal began")
    expect([project.read(".gitignore"), project.read(".env")]).toEqual([".env\n", "mine\n"])
  },
)

story(
  "writes through no link that has taken a folder's place",
  { "lib/a": "1\n" },
  function* (project) {
    const elsewhere = fs.mkdtempSync(join(scratch, "elsewhere-"))
    yield* goalCommand("Remove lib")
    fs.rmSync(project.path("lib"), { recursive: true })
    yield* goalCommand("clear")
    fs.symlinkSync(elsewhere, project.path("lib"))
    expect(yield* undo).toContain("lib/a: a file or folder is in its way")
    expect(fs.readdirSync(elsewhere)).toEqual([])
  },
)

story(
  "shows a goal at work, but neither undoes nor replaces it",
  { a: "1\n" },
  function* (project) {
    expect(yield* refusalOf("diff")).toBe("This session has no goal.")
    yield* goalCommand("undo the migration")
    expect(yield* diff).toBe("The goal has changed no file.")
    project.write({ a: "2\n" })
    expect(yield* diff).toContain("-1\n+2")
    expect(yield* refusalOf("undo")).toContain("Pause or clear it first")
    expect(yield* refusalOf("diff the two files")).toContain("can be read in two ways")
    expect([project.read("a"), (yield* currentGoal).objective]).toEqual([
      "2\n",
      "undo the migration",
    ])

    yield* goalCommand("pause")
    yield* goalCommand("resume")
    project.write({ a: "3\n" })
    yield* goalCommand("pause")
    expect(yield* diff).toContain("-1\n+3")
  },
)

for (const [words, command] of [
  ["redo", "/goal undo"],
  ["retry", "/goal resume"],
  ["retry please", "/goal resume"],
  ["land", "/jobs land"],
  ["What is the status?", "/goal status"],
]) {
  story(
    `takes "${words}" for an objective only if it replaces no goal`,
    { a: "1\n" },
    function* () {
      yield* goalCommand(words)
      expect((yield* currentGoal).objective).toBe(words)
      expect(yield* refusalOf(words)).toContain(`As a command:\n${command}\n`)
    },
  )
}

story("takes no other branch's files for the goal's work", { a: "1\n" }, function* (project) {
  project.git("switch", "--quiet", "--create", "other")
  project.write({ a: "other\n" })
  project.commit("Elsewhere")
  project.git("switch", "--quiet", "main")
  yield* goalCommand("Change nothing")
  yield* followBranch(yield* currentGoal, "other")
  project.git("switch", "--quiet", "other")
  yield* followBranch(yield* currentGoal, "other")
  expect(yield* state).toBe("paused moved")
  expect(yield* refusalOf("undo")).toContain("Switch back first")
  yield* goalCommand("clear")
  expect(yield* refusalOf("undo")).toContain("were not recorded")
  expect(project.read("a")).toBe("other\n")
})

story(
  "keeps the work for keepDays after the goal's end or its undo",
  { a: "1\n" },
  function* (project, { simulation }) {
    yield* goalCommand("Change a")
    project.write({ a: "2\n" })
    yield* claim
    const { id } = yield* currentGoal
    const after = (days: number) =>
      Effect.suspend(() => (simulation.jump(days * DAY), discardIfDue(id)))
    yield* after(29)
    expect(yield* undo).toMatch(/^Took back/)
    yield* after(29)
    expect(yield* undo).toMatch(/^Put back/)
    yield* after(1)
    expect(yield* refusalOf("undo")).toContain("snapshots are gone")
    expect(fs.existsSync(join(scratch, "data/snapshots", id))).toBe(false)
  },
)

it.effect("says that nothing is recorded outside git", () =>
  reviewing(scratch, { a: "" }, [], { git: false }).simulation.provide(
    Effect.gen(function* () {
      yield* goalCommand("Change a")
      expect(yield* refusalOf("diff")).toContain("outside a git repository")
    }),
  ),
)

it("cuts a long diff at a line, and says how to see the rest", () => {
  const lines = diffInSession(`${"+".repeat(99)}\n`.repeat(500), "show it").split("\n")
  expect(lines).toHaveLength(201)
  expect(lines.at(-1)).toBe("[… 300 more lines. For all of it, run: show it]")
})
