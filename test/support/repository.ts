import { execFileSync } from "node:child_process"
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { NO_GIT_CONFIG } from "./noGitConfig.ts"

export type Files = Record<string, string | Uint8Array>

/** A project directory under `parent`; a git repository with one commit unless `git` is false. */
export class Repository {
  readonly directory: string

  constructor(parent: string, files: Files = { "README.md": "# Sample\n" }, { git = true } = {}) {
    this.directory = mkdtempSync(join(parent, "project-"))
    this.write(files)
    if (!git) return
    this.git("init", "--quiet", "--initial-branch=main")
    this.commit("Start")
  }

  write(files: Files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(path)), { recursive: true })
      writeFileSync(this.path(path), content)
    }
  }

  path(relative: string): string {
    return join(this.directory, relative)
  }

  read(relative: string): string {
    return readFileSync(this.path(relative), "utf8")
  }

  commit(message: string) {
    this.git("add", "--all")
    this.git("commit", "--quiet", "--allow-empty", "--message", message)
  }

  git(...args: string[]): string {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.test"]
    // Benchmarks and the demo run outside vitest, whose environment has these already.
    const env = { ...NO_GIT_CONFIG, ...process.env }
    return execFileSync("git", [...identity, ...args], {
      cwd: this.directory,
      env,
      encoding: "utf8",
    })
  }
}
