import { mkdirSync, symlinkSync, writeFileSync } from "node:fs"
import { join, win32 } from "node:path"
import { Effect } from "effect"
import { afterEach, expect, it, vi } from "vitest"
import { shellCommand } from "../../src/domain/shellWords.ts"
import * as Node from "../../src/layers/node.ts"
import { runShell } from "../../src/layers/shell.ts"
import { shellOf } from "../../src/layers/workerShells.ts"
import { useScratch } from "../support/workspace.ts"

const scratch = useScratch()

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
  vi.doUnmock("node:path")
  // The next file in this worker must not get a module that was loaded with Windows' paths.
  vi.resetModules()
})

const WORDS = ["it's", "a b", "$HOME %PATH%", 'x"&y']
const echoWords = () =>
  runShell(
    scratch,
    `${shellCommand(["printf", "[%s]", ...WORDS])}; exit 3`,
    50_000,
    shellOf(undefined),
  ).pipe(Effect.provide(Node.layer), Effect.runPromise)
const ECHOED = { exitCode: 3, output: WORDS.map((word) => `[${word}]`).join("") }

it("runs a quoted command in this system's shell", async () => {
  expect(await echoWords()).toMatchObject(ECHOED)
})

it.skipIf(process.platform === "win32").each(["cmd", "mingw64/bin"])(
  "runs a command as on Windows, in the bash beside the git in %s",
  async (folder) => {
    const top = join(scratch, `Git ${folder.length}`)
    for (const name of [folder, "bin"]) mkdirSync(join(top, name), { recursive: true })
    writeFileSync(join(top, folder, "git.exe"), "")
    symlinkSync("/bin/bash", join(top, "bin/bash.exe"))
    vi.stubEnv("PATH", join(top, folder))
    vi.stubEnv("SHELL", "powershell.exe")
    vi.spyOn(process, "platform", "get").mockReturnValue("win32")
    expect(shellOf(undefined).program).toBe(join(top, "bin/bash.exe"))
    expect(await echoWords()).toMatchObject(ECHOED)
  },
)

it("knows the bot's worktree however Windows spells it", async () => {
  vi.resetModules()
  vi.doMock("node:path", () => win32)
  const { isBotWorktree } = await import("../../src/layers/environment.ts")
  const places = {
    "C:\\Data\\worktrees\\app\\issue-1": true,
    "c:/data/worktrees/app/issue-1": true,
    "C:\\Data\\worktrees-old\\app": false,
    "D:\\Data\\worktrees\\app": false,
  }
  for (const [directory, expected] of Object.entries(places)) {
    expect(isBotWorktree("C:\\Data", directory), directory).toBe(expected)
  }
})
