import { createHash } from "node:crypto"
import type { IncomingMessage, ServerResponse } from "node:http"
import { text as readText } from "node:stream/consumers"
import { answerGraphQL, GRAPHQL_PATH } from "./graphql.ts"
import { found, Refusal } from "./records.ts"
import type { HostedRepository } from "./repository.ts"
import { ROUTES } from "./routes.ts"
import type { GitHubStandIn } from "./server.ts"
import { profile } from "./shapes.ts"
import { APP_ROUTES, notAccessible, requireGrant } from "./tokens.ts"
import type { LoggedRequest, Reply } from "./traffic.ts"

export const API_PREFIX = "/api/v3"

interface Place {
  repo: HostedRepository | undefined
  rest: string
  isFormerName: boolean
}

function locate(github: GitHubStandIn, path: string): Place {
  const [, name, id, rest = ""] =
    /^\/(?:repos\/([^/]+\/[^/]+)|repositories\/(\d+))(.*)$/.exec(path) ?? []
  const repo = name
    ? github.findRepository(name)
    : github.repositories.find((one) => one.id === Number(id))
  const isFormerName = name !== undefined && name.toLowerCase() !== repo?.fullName.toLowerCase()
  return { repo, rest, isFormerName }
}

const routeOf = (method: string, rest: string) =>
  ROUTES.find(({ pattern }) => pattern.test(`${method} ${rest}`))

function nameOf(method: string, path: string, { repo, rest }: Place): string | undefined {
  if (path === "/user" || path === "/graphql") return `${method} ${path}`
  if (path.startsWith("/app/installations/")) return APP_ROUTES[1]
  return rest === "/installation" ? APP_ROUTES[0] : repo && routeOf(method, rest)?.name
}

function moved(
  github: GitHubStandIn,
  { method, query }: LoggedRequest,
  id: number,
  rest: string,
): Reply {
  const search = new URLSearchParams(query).toString()
  const url = `${github.url}/repositories/${id}${rest}${search && `?${search}`}`
  const json = { message: "Moved Permanently", url }
  return {
    status: method === "GET" ? 301 : github.movedWriteStatus,
    headers: { location: url },
    json,
  }
}

function route(github: GitHubStandIn, request: LoggedRequest, place: Place): Reply {
  const { method, query, body } = request
  if (APP_ROUTES.some((name) => name === request.route)) {
    return place.repo && place.isFormerName
      ? moved(github, request, place.repo.id, place.rest)
      : github.tokens.answerApp(request, place.repo)
  }
  const bearer = github.authenticate(String(request.headers["authorization"]))
  if (bearer === undefined) throw new Refusal(401, "Bad credentials")
  const { login } = bearer
  if (github.quota.isSpent(login)) throw new Refusal(403, `API rate limit exceeded for ${login}.`)
  if (request.route === "POST /graphql") return answerGraphQL(github, request, login)
  if (request.route === "GET /user" && bearer.isInstallation) throw notAccessible(bearer)
  if (request.route === "GET /user")
    return { status: 200, json: profile(github, github.user(login)) }

  const { rest } = place
  const repo = found(place.repo?.permissionOf(login) === "none" ? undefined : place.repo)
  if (place.isFormerName) return moved(github, request, repo.id, rest)
  const { pattern, handle, name: routeName } = found(routeOf(method, rest))
  requireGrant(bearer, routeName)
  const name = decodeURIComponent(pattern.exec(`${method} ${rest}`)?.[1] ?? "")
  const left = routeName.includes("{issue_number}") ? repo.issue(Number(name)).left : undefined
  if (left === "deleted") throw new Refusal(410, "This issue was deleted")
  if (left)
    return moved(github, request, left.repositoryID, rest.replace(name, String(left.number)))

  repo.followBranches()
  const wantsHtml = /\.(?:full|html)\+json/.test(String(request.headers["accept"]))
  const render = wantsHtml ? (text: string) => github.attachments.render(text) : undefined
  return handle({ repo, login, bearer, rest, name, number: Number(name), query, body, render })
}

function answer(github: GitHubStandIn, request: LoggedRequest, place: Place): Reply {
  try {
    return route(github, request, place)
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const { status, message, detail } = error
    const errors = detail === undefined ? undefined : [{ code: "custom", message: detail }]
    const documentation_url = `${github.origin}/docs`
    return { status, json: { message, errors, documentation_url, status: String(status) } }
  }
}

/** The ETag covers the token and the body, but not `Link`, which a 304 leaves out. */
function conditional({ method, headers }: LoggedRequest, reply: Reply): Reply {
  if (method !== "GET" || reply.status !== 200) return reply
  const hash = createHash("sha256").update(JSON.stringify([headers["authorization"], reply.json]))
  const etag = `W/"${hash.digest("hex")}"`
  if (headers["if-none-match"] === etag) return { status: 304, headers: { etag } }
  return { ...reply, headers: { ...reply.headers, etag } }
}

export async function serveApi(
  github: GitHubStandIn,
  url: URL,
  incoming: IncomingMessage,
  response: ServerResponse,
) {
  const { method = "GET", headers } = incoming
  const path = url.pathname === GRAPHQL_PATH ? "/graphql" : url.pathname.slice(API_PREFIX.length)
  const body = JSON.parse((await readText(incoming)) || "{}")
  const place = locate(github, path)
  const { repo } = place
  const request: LoggedRequest = {
    method,
    path,
    query: Object.fromEntries(url.searchParams),
    route: nameOf(method, path, place),
    login: github.authenticate(headers.authorization)?.login,
    headers,
    body,
    status: 0,
  }
  github.log.push(request)
  repo?.log.push(request)

  const fault = repo?.takeFault(request) ?? github.takeFault(request)
  if (fault?.kind === "before") await fault.action()
  const reply =
    fault?.kind === "reply"
      ? fault.reply
      : conditional(request, answer(github, request, locate(github, path)))
  const cost = reply.status === 304 ? 0 : 1
  const quota = request.login === undefined ? {} : github.quota.charge(request.login, cost)
  const date = new Date(github.now()).toUTCString()
  if (fault?.kind === "after") await fault.action()
  request.status = reply.status
  if (fault?.kind === "lose") return void response.destroy()

  const bytes = Buffer.from(JSON.stringify(reply.json) ?? "")
  response.writeHead(reply.status, {
    date,
    ...(bytes.length > 0 && {
      "content-type": "application/json; charset=utf-8",
      "content-length": bytes.length,
    }),
    ...quota,
    ...reply.headers,
  })
  if (fault?.kind === "cut")
    response.write(bytes.subarray(0, bytes.length / 2), () => response.destroy())
  else response.end(bytes)
}
