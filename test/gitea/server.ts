import { type ChildProcess, execFile, spawn } from "node:child_process"
import { once } from "node:events"
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"
import { freePort } from "../support/freePort.ts"
import { until } from "../support/wait.ts"

const NOBODY = 65_534
/** Gitea does not run as root. */
const IDENTITY = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined

const NOT_INSTALLED = `This test needs \`gitea\` on PATH, in a folder that every user may read:
  micromamba create -y -p /tmp/steward-gitea -c conda-forge gitea=1.25
  PATH="$PATH:/tmp/steward-gitea/bin" npm run test:gitea`

const settings = (port: number) => `[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[api]
MAX_RESPONSE_ITEMS = 100
`

/** The real Gitea on loopback, in a temporary folder. */
export class Gitea {
  origin = ""
  readonly #directory = mkdtempSync(join(tmpdir(), "steward-gitea-"))
  readonly #config = join(this.#directory, "app.ini")
  readonly #place = ["--work-path", this.#directory, "--config", this.#config]
  readonly #options = {
    cwd: this.#directory,
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", HOME: this.#directory },
    ...IDENTITY,
  }
  #process: ChildProcess | undefined

  async start() {
    const port = await freePort()
    this.origin = `http://127.0.0.1:${port}`
    writeFileSync(this.#config, settings(port))
    for (const path of IDENTITY ? [this.#directory, this.#config] : [])
      chownSync(path, NOBODY, NOBODY)
    await this.#run("migrate")

    const child = spawn("gitea", [...this.#place, "web"], this.#options)
    this.#process = child
    let output = ""
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (chunk) => (output += chunk))
    const isHealthy = async () => {
      if (child.exitCode !== null) throw new Error(`Gitea exited: ${output}`)
      return (await fetch(`${this.origin}/api/healthz`).catch(() => undefined))?.ok
    }
    await until("Gitea to listen", isHealthy, 120_000)
  }

  async [Symbol.asyncDispose]() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit")
    rmSync(this.#directory, { recursive: true, force: true, maxRetries: 5 })
  }

  /** A new account, with a way to call Gitea's own API as that person. */
  async addUser(login: string) {
    const name = ["--username", login]
    const password = ["--random-password", "--must-change-password=false"]
    const email = ["--email", `${login}@example.test`]
    await this.#run("admin", "user", "create", ...name, ...email, ...password)
    const token = await this.#run("admin", "user", "generate-access-token", ...name, "--raw")

    const api = async (method: string, path: string, body?: object) => {
      const response = await fetch(`${this.origin}/api/v1${path}`, {
        method,
        headers: { authorization: `token ${token}`, "content-type": "application/json" },
        ...(body && { body: JSON.stringify(body) }),
      })
      const text = await response.text()
      if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`)
      return text ? JSON.parse(text) : undefined
    }
    return { token, api }
  }

  async #run(...args: string[]): Promise<string> {
    try {
      const run = promisify(execFile)
      return (await run("gitea", [...this.#place, ...args], this.#options)).stdout.trim()
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException
      throw code === "ENOENT" || code === "EACCES" ? new Error(NOT_INSTALLED, { cause }) : cause
    }
  }
}
