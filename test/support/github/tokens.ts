import { generateKeyPairSync, type KeyObject, verify } from "node:crypto"
import { type Bearer, found, type Grant, type Grants, Refusal } from "./records.ts"
import type { HostedRepository } from "./repository.ts"
import type { GitHubStandIn } from "./server.ts"
import { fill, links, time } from "./shapes.ts"
import type { LoggedRequest, Reply } from "./traffic.ts"

export const ALL_GRANTS: Grants = {
  ...fill("contents issues pull_requests workflows", "write"),
  ...fill("checks statuses actions", "read"),
}

interface App {
  id: number
  slug: string
  grants: Grants
  isInstalled: boolean
  /** How long its tokens last. */
  seconds: number
}

export const APP_ROUTES = [
  "GET /repos/{owner}/{repo}/installation",
  "POST /app/installations/{installation_id}/access_tokens",
] as const

const NEEDS: Array<[RegExp, Grant]> = [
  [/check-runs/, "checks"],
  [/\/status$/, "statuses"],
  [/\/actions\//, "actions"],
  [/\/git\/|\/merge$/, "contents"],
  [/\/pulls/, "pull_requests"],
  [/\/issues/, "issues"],
]

export const mayUse = ({ grants }: Bearer, grant: Grant, isWrite: boolean) =>
  grants === undefined || grants[grant] === "write" || (!isWrite && grants[grant] === "read")

export const notAccessible = ({ isInstallation }: Bearer) =>
  new Refusal(
    403,
    `Resource not accessible by ${isInstallation ? "integration" : "personal access token"}`,
  )

export function requireGrant(bearer: Bearer, route: string) {
  const grant = NEEDS.find(([pattern]) => pattern.test(route))?.[1]
  if (grant && !mayUse(bearer, grant, !route.startsWith("GET"))) throw notAccessible(bearer)
}

/** Making one takes a while, so all Apps have the same. */
let keys: { publicKey: KeyObject; privateKey: KeyObject } | undefined
const appKeys = () => (keys ??= generateKeyPairSync("rsa", { modulusLength: 2048 }))

/** GitHub Apps, and every token that is not an account's classic one. */
export class Tokens {
  readonly issued = new Map<string, Bearer>()
  readonly #apps: App[] = []
  readonly #github: GitHubStandIn

  constructor(github: GitHubStandIn) {
    this.#github = github
  }

  fineGrained(login: string, grants: Grants): string {
    return this.#issue("github_pat", { login, grants })
  }

  /** With the slug `github-actions`, this is the token of Actions. */
  installation(slug: string, grants = ALL_GRANTS, seconds = 3600): string {
    const login = `${slug}[bot]`
    if (!this.#github.hasUser(login)) this.#github.addUser(login, "write")
    const expiresAt = this.#github.now() + seconds * 1000
    return this.#issue("ghs", { login, grants, expiresAt, isInstallation: true })
  }

  /** An App that is installed on every repository, and the environment that names it. */
  addApp(slug: string, grants = ALL_GRANTS) {
    const app: App = { id: this.#github.nextID(), slug, grants, isInstalled: true, seconds: 3600 }
    this.#apps.push(app)
    const key = appKeys().privateKey.export({ type: "pkcs1", format: "pem" }).toString()
    return { app, environment: { GITHUB_APP_ID: String(app.id), GITHUB_APP_PRIVATE_KEY: key } }
  }

  find(token: string): Bearer | undefined {
    const bearer = this.issued.get(token)
    return (bearer?.expiresAt ?? Infinity) > this.#github.now() ? bearer : undefined
  }

  /** The routes that take an App's JSON Web Token. */
  answerApp(request: LoggedRequest, repo: HostedRepository | undefined): Reply {
    const app = this.#signerOf(String(request.headers["authorization"]))
    if (!app.isInstalled) throw new Refusal(404, "Not Found")
    if (request.route === APP_ROUTES[0])
      return { status: 200, json: this.#installation(app, found(repo)) }
    if (request.path !== `/app/installations/${app.id + 1}/access_tokens`)
      throw new Refusal(404, "Not Found")
    const token = this.installation(app.slug, app.grants, app.seconds)
    const expires_at = time(this.#github.now() + app.seconds * 1000)
    return { status: 201, json: { token, expires_at, permissions: app.grants } }
  }

  #issue(prefix: string, bearer: Bearer): string {
    const token = `${prefix}_fakeTokenOfTheStandIn${this.#github.nextID()}`
    this.issued.set(token, bearer)
    return token
  }

  #signerOf(authorization: string): App {
    const [, signed = "", claims = "", signature = ""] =
      /^bearer ([\w-]+\.([\w-]+))\.([\w-]+)$/i.exec(authorization) ?? []
    const proof = Buffer.from(signature, "base64url")
    const { iss, exp } = verify("sha256", Buffer.from(signed), appKeys().publicKey, proof)
      ? JSON.parse(Buffer.from(claims, "base64url").toString())
      : { iss: undefined, exp: 0 }
    const app = this.#apps.find(({ id }) => id === Number(iss))
    // By the real clock, since a test that moves the server's does not move the client's.
    if (app && exp * 1000 > Date.now()) return app
    throw new Refusal(401, "A JSON web token could not be decoded")
  }

  #installation({ id, slug, grants }: App, repo: HostedRepository) {
    return {
      id: id + 1,
      app_id: id,
      app_slug: slug,
      target_id: 1,
      target_type: "Organization",
      repository_selection: "all",
      permissions: grants,
      events: [],
      ...links(`${repo.site.url}/app/installations/${id + 1}`, "access_tokens repositories html"),
      ...fill("created_at updated_at", time(0)),
      ...fill("account single_file_name suspended_by suspended_at", null),
    }
  }
}
