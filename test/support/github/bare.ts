import { execFileSync, spawnSync } from "node:child_process"
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs"
import { dirname, join } from "node:path"
import { globSync } from "tinyglobby"
import { NO_GIT_CONFIG } from "../noGitConfig.ts"
import type { MergeMethod } from "./records.ts"

/** Null deletes the file. */
export type Changes = Record<string, string | Uint8Array | null>

export const GIT_ENVIRONMENT = {
  PATH: process.env["PATH"],
  ...NO_GIT_CONFIG,
  GIT_DEFAULT_REF_FORMAT: "files",
}

const gitAs =
  (cwd: string, login: string) =>
  (...args: string[]): string =>
    execFileSync(
      "git",
      ["-c", `user.name=${login}`, "-c", "user.email=test@example.test", ...args],
      {
        cwd,
        env: GIT_ENVIRONMENT,
        encoding: "utf8",
        stdio: "pipe",
      },
    )

type Git = ReturnType<typeof gitAs>

/** The git side of a hosted repository. */
export class Bare {
  readonly path: string
  readonly git: Git
  readonly #mergeable = new Map<string, boolean>()

  constructor(path: string, defaultBranch: string) {
    this.path = path
    this.git = gitAs(path, "forge")
    mkdirSync(path, { recursive: true })
    this.git("init", "--quiet", "--bare", `--initial-branch=${defaultBranch}`)
    // Housekeeping would pack the files that `branches` reads.
    appendFileSync(join(path, "config"), "[receive]\nautogc = false\n")
  }

  /** Each branch's commit, from git's own files. Nearly every request asks, and a run of git is slow. */
  branches(): Map<string, string> {
    const cwd = join(this.path, "refs/heads")
    const names = globSync("**", { cwd, ignore: "**/*.lock" }).toSorted()
    return new Map(names.map((name) => [name, readFileSync(join(cwd, name), "utf8").trim()]))
  }

  /** The messages of the commits that `head` has and `base` lacks. */
  messagesBetween(base: string, head: string): string[] {
    return this.git("log", "-z", "--format=%B", `${base}..${head}`).split("\0").slice(0, -1)
  }

  canMerge(base: string, head: string): boolean {
    const key = `${base} ${head}`
    const options = { cwd: this.path, env: GIT_ENVIRONMENT }
    const answer =
      this.#mergeable.get(key) ??
      spawnSync("git", ["merge-tree", "--write-tree", base, head], options).status === 0
    this.#mergeable.set(key, answer)
    return answer
  }

  /** The part of the diff that ends at a line of the new file, as a review comment shows it. */
  hunk(base: string, head: string, path: string, line: number): string {
    const diff = this.git("diff", `${base}...${head}`, "--", path)
    for (const hunk of diff.split(/^(?=@@ )/m).slice(1)) {
      const lines = hunk.split("\n")
      let at = Number(/\+(\d+)/.exec(hunk)?.[1]) - 1
      const end = lines.findIndex((text) => /^[ +]/.test(text) && (at += 1) === line)
      if (end >= 0) return lines.slice(0, end + 1).join("\n")
    }
    return `@@ -${line} +${line} @@`
  }

  commit(
    login: string,
    branch: string,
    start: string | undefined,
    files: Changes,
    message: string,
  ) {
    return this.#pushFromClone(login, branch, start, (git, directory) => {
      for (const [name, content] of Object.entries(files)) {
        const path = join(directory, name)
        mkdirSync(dirname(path), { recursive: true })
        if (content === null) rmSync(path)
        else writeFileSync(path, content)
      }
      git("add", "--all", "--force")
      git("commit", "--allow-empty", "--message", message)
    })
  }

  merge(login: string, base: string, head: string, method: MergeMethod, message: string): string {
    return this.#pushFromClone(login, base, `origin/${base}`, (git) => {
      if (method === "merge") git("merge", "--no-ff", "--message", message, head)
      else if (method === "rebase") git("rebase", "--force-rebase", `origin/${base}`, head)
      else {
        git("merge", "--squash", head)
        git("commit", "--allow-empty", "--message", message)
      }
    })
  }

  #pushFromClone(
    login: string,
    branch: string,
    start: string | undefined,
    work: (git: Git, directory: string) => void,
  ): string {
    const directory = mkdtempSync(`${this.path}-clone-`)
    const git = gitAs(directory, login)
    try {
      git("clone", "--shared", "--no-checkout", this.path, ".")
      if (start !== undefined) git("checkout", "--force", "--detach", start)
      work(git, directory)
      git("push", "origin", `HEAD:refs/heads/${branch}`)
      return git("rev-parse", "HEAD").trim()
    } finally {
      rmSync(directory, { recursive: true, force: true })
    }
  }
}
