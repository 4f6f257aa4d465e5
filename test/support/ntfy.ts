import { type ChildProcess, execFile, spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"
import { freePort } from "./freePort.ts"
import { until } from "./wait.ts"

const NOT_INSTALLED = `This test needs \`ntfy\` on PATH:
  micromamba create -y -p /tmp/steward-ntfy -c conda-forge ntfy
  PATH="$PATH:/tmp/steward-ntfy/bin" npm run test:away`

export interface NtfyMessage {
  title?: string
  message: string
  actions?: { label: string; url: string; body: string; headers?: object }[]
}

/** The real ntfy on loopback. Topics that start with `open` are open, and `drop` takes anyone's writes. */
export class Ntfy {
  readonly token = `tk_${crypto.randomUUID().replaceAll("-", "").slice(0, 29)}`
  origin = ""
  readonly #directory = mkdtempSync(join(tmpdir(), "steward-ntfy-"))
  readonly #config = join(this.#directory, "server.yml")
  #process: ChildProcess | undefined

  /** After a `stop`, it comes back at the same address with the same messages. */
  async start() {
    if (this.origin === "") await this.#configure()
    this.#process = spawn("ntfy", ["serve", "--config", this.#config], { stdio: "ignore" })
    const isHealthy = () =>
      fetch(`${this.origin}/v1/health`).then(
        ({ ok }) => ok,
        () => false,
      )
    await until("ntfy to listen", isHealthy)
  }

  async stop() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit")
    this.#process = undefined
  }

  async dispose() {
    await this.stop()
    rmSync(this.#directory, { recursive: true, force: true })
  }

  /** A topic, as the person's phone has it. */
  topic(name: string) {
    const url = `${this.origin}/${name}`
    const headers = { authorization: `Bearer ${this.token}` }
    const messages = async (): Promise<NtfyMessage[]> => {
      const lines = await (await fetch(`${url}/json?poll=1`, { headers })).text()
      return lines.split("\n").flatMap((line) => (line === "" ? [] : [JSON.parse(line)]))
    }
    return {
      env: { STEWARD_NTFY_URL: url, STEWARD_NTFY_TOKEN: this.token },
      messages,
      reply: (body: string) => fetch(url, { method: "POST", headers, body }),
      /** Waits for a message of Steward's whose title starts so. */
      gets: (title: string) =>
        until(`the message "${title}"`, async () =>
          (await messages()).findLast((message) => message.title?.startsWith(title)),
        ),
    }
  }

  async #configure() {
    const hashing = promisify(execFile)("ntfy", ["user", "hash"])
    hashing.child.stdin?.on("error", () => {}).end("secret\nsecret\n")
    const { stdout } = await hashing.catch((cause) => {
      throw new Error(NOT_INSTALLED, { cause })
    })
    const address = `127.0.0.1:${await freePort()}`
    this.origin = `http://${address}`
    const settings = {
      "listen-http": address,
      "base-url": this.origin,
      "cache-file": join(this.#directory, "cache.db"),
      "auth-file": join(this.#directory, "auth.db"),
      "auth-default-access": "deny-all",
      "auth-users": [`owner:${stdout.trim()}:admin`],
      "auth-tokens": [`owner:${this.token}`],
      "auth-access": ["*:open*:read-write", "*:drop*:write-only"],
      "visitor-request-limit-burst": 100_000,
    }
    writeFileSync(this.#config, JSON.stringify(settings))
  }
}

/** The code in the title of a message that asks. */
export const codeOf = ({ title = "" }: NtfyMessage): string => /^\w+ (\w+):/.exec(title)?.[1] ?? ""
