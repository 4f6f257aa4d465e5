import { mkdirSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { beforeAll, expect, it } from "vitest"
import { needsPermissionToPublish, type Policy, rule } from "../../../src/domain/bot/guards.ts"
import { isWorkFile } from "../../../src/layers/git/worktrees/workFile.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()
const worktree = join(scratch, "worktree")
beforeAll(() => {
  for (const folder of ["worktree/.git", "main"])
    mkdirSync(join(scratch, folder), { recursive: true })
  symlinkSync("../main", join(worktree, "out"))
  symlinkSync("../main/new", join(worktree, "dangling"))
  symlinkSync(".git", join(worktree, "meta"))
})

const ruling = (action: string, resources: string[], grants: Policy["grants"] = []) =>
  rule({ action, resources }, "ask", {
    grants,
    autoApproveFiles: true,
    isWorkFile: (path) => isWorkFile(worktree, path),
  })

it.each(["a.md", "new/deep/a.md", ".gitignore", "..a", join(worktree, "a.md")])(
  "approves an edit of %s unasked",
  (path) => expect(ruling("edit", [path])).toBe("allow"),
)

it.each([
  "../main/.env",
  join(scratch, "main/a.md"),
  ".git",
  ".GIT/config",
  "vendor/.git/hooks/pre-commit",
  "meta/config",
  "out/a.md",
  "dangling",
  "~/a.md",
  "",
])("asks about %j, even beside a file of the worktree", (path) => {
  for (const action of ["read", "edit"]) expect(ruling(action, ["a.md", path])).toBe("ask")
})

it.each(["edit", "webfetch"])("asks about a request to %s that names nothing", (action) => {
  expect(ruling(action, [])).toBe("ask")
  expect(ruling(action, [], [{ action, resources: ["a"], allowed: true }])).toBe("ask")
  expect(ruling(action, [], [{ action, resources: [], allowed: true }])).toBe("allow")
  expect(ruling(action, [], [{ action, resources: [], allowed: false }])).toBe("denied")
  expect(ruling(action, ["/a"], [{ action, resources: [], allowed: false }])).toBe("ask")
})

it.each([
  ["git push", "forbidden"],
  ["env A=1 /usr/bin/git -c a=b -C . 'push' origin", "forbidden"],
  ["timeout 5 gh pr merge", "forbidden"],
  ["git commit -m push", "ask"],
  ["ghc Main.hs", "ask"],
])("rules %j to be %s", (command, expected) => {
  expect(ruling("shell", [command])).toBe(expected)
})

it.each([
  [".github/workflows/ci.yml", true],
  [".github/actions/setup/action.yml", true],
  [".opencode/automation.json", true],
  ["app/opencode.jsonc", true],
  ["docs/AGENTS.md", true],
  [".github/ISSUE_TEMPLATE/bug.md", false],
  ["src/opencode.ts", false],
])("whether publishing %s needs an /allow is %s", (path, expected) => {
  expect(needsPermissionToPublish(path)).toBe(expected)
})
