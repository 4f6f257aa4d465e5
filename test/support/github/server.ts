import { once } from "node:events"
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { API_PREFIX, serveApi } from "./api.ts"
import { Attachments } from "./attachments.ts"
import type { Changes } from "./bare.ts"
import { GRAPHQL_PATH } from "./graphql.ts"
import { Quota } from "./quota.ts"
import { type Bearer, found, type Permission, type Site, type User } from "./records.ts"
import { HostedRepository } from "./repository.ts"
import { GIT_PATH, serveGit } from "./smartHttp.ts"
import { Tokens } from "./tokens.ts"
import type { Settings } from "./tracker.ts"
import { Traffic } from "./traffic.ts"

export interface NewRepository extends Partial<Settings> {
  /** The first commit. Null leaves the repository empty, for a test to push its own. */
  files?: Changes | null
}

/**
 * GitHub on loopback. It starts with the users `maintainer` (admin), `colleague` and `steward-bot`
 * (write), `stranger` (no access of their own) and `helper[bot]` (a Bot account with write access).
 * Its log and scripted trouble cover every repository, and each repository has its own as well.
 */
export class GitHubStandIn extends Traffic implements Site {
  readonly directory = realpathSync(mkdtempSync(join(tmpdir(), "steward-github-")))
  readonly repositories: HostedRepository[] = []
  readonly quota = new Quota(() => this.now())
  readonly attachments: Attachments = new Attachments(this)
  readonly tokens: Tokens = new Tokens(this)
  origin = ""
  /** For GITHUB_API_URL. */
  url = ""
  /** How a write to something that has moved is answered. Forges have been seen to use both. */
  movedWriteStatus: 301 | 307 = 307
  readonly #users = new Map<string, User>()
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch((error: unknown) => {
      response.writeHead(500, { "content-type": "application/json" })
      response.end(JSON.stringify({ message: `The stand-in failed: ${String(error)}` }))
    })
  })
  #lastID = 1000
  #skewMillis = 0

  static async start(): Promise<GitHubStandIn> {
    const github = new GitHubStandIn()
    github.addUser("maintainer", "admin")
    github.addUser("colleague", "write")
    github.addUser("steward-bot", "write")
    github.addUser("stranger", "none")
    github.addUser("helper[bot]", "write")
    // Closing an idle connection races with a client that is about to use it.
    github.#server.keepAliveTimeout = 0
    await once(github.#server.listen(0, "127.0.0.1"), "listening")
    github.origin = `http://127.0.0.1:${(github.#server.address() as AddressInfo).port}`
    github.url = github.origin + API_PREFIX
    return github
  }

  async stop() {
    const closed = once(this.#server.close(), "close")
    this.#server.closeAllConnections()
    await closed
    rmSync(this.directory, { recursive: true, force: true })
  }

  /** The environment of a program that is to use this server as `login`. */
  environment(login = "steward-bot") {
    return { GITHUB_API_URL: this.url, GITHUB_TOKEN: this.user(login).token }
  }

  addUser(login: string, permission: Permission = "none"): User {
    const id = this.nextID()
    const type = login.endsWith("[bot]") ? "Bot" : "User"
    const user: User = { id, login, type, permission, token: `fake-token-${id}-of-the-stand-in` }
    this.#users.set(login.toLowerCase(), user)
    return user
  }

  user(login: string): User {
    return found(this.#users.get(login.toLowerCase()))
  }

  hasUser(login: string): boolean {
    return this.#users.has(login.toLowerCase())
  }

  authenticate(authorization = ""): Bearer | undefined {
    const [scheme = "", value = ""] = authorization.split(" ")
    const secrets = /^basic$/i.test(scheme)
      ? Buffer.from(value, "base64").toString().split(":")
      : [value]
    return (
      [...this.#users.values()].find((user) => secrets.includes(user.token)) ??
      secrets.map((secret) => this.tokens.find(secret)).find(Boolean)
    )
  }

  createRepository({
    fullName = `example/project-${this.repositories.length + 1}`,
    defaultBranch = "main",
    isPrivate = false,
    files = { "README.md": "# Sample\n" },
  }: NewRepository = {}): HostedRepository {
    const repo = new HostedRepository(this, { fullName, defaultBranch, isPrivate })
    if (files) repo.pushAs("maintainer", defaultBranch, files, { message: "Start" })
    this.repositories.push(repo)
    return repo
  }

  /** By its name, or else by one that it had. */
  findRepository(fullName: string): HostedRepository | undefined {
    const isSame = (name: string) => name.toLowerCase() === fullName.toLowerCase()
    return (
      this.repositories.find((repo) => isSame(repo.fullName)) ??
      this.repositories.find((repo) => repo.formerNames.some(isSame))
    )
  }

  /** The server's time, in the whole seconds that GitHub keeps. */
  now(): number {
    return Math.floor((Date.now() + this.#skewMillis) / 1000) * 1000
  }

  /** Puts the server's clock forward. */
  advance(seconds: number) {
    this.#skewMillis += seconds * 1000
  }

  nextID(): number {
    return (this.#lastID += 1)
  }

  async #serve(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url ?? "/", this.origin)
    if (url.pathname.startsWith(`${API_PREFIX}/`) || url.pathname === GRAPHQL_PATH)
      await serveApi(this, url, request, response)
    else if (GIT_PATH.test(url.pathname)) await serveGit(this, url, request, response)
    else this.attachments.serve(request, response)
  }
}
