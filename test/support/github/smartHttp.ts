import { spawn } from "node:child_process"
import type { IncomingMessage, ServerResponse } from "node:http"
import { buffer } from "node:stream/consumers"
import { GIT_ENVIRONMENT } from "./bare.ts"
import { canWrite } from "./records.ts"
import type { GitHubStandIn } from "./server.ts"
import { mayUse } from "./tokens.ts"

export const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?(\/info\/refs|\/git-(?:upload|receive)-pack)$/

/** Fetching needs a token, and pushing one with write access. */
export async function serveGit(
  github: GitHubStandIn,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
) {
  const [, name = "", rest] = GIT_PATH.exec(url.pathname) ?? []
  const input = await buffer(request)
  const user = github.authenticate(request.headers.authorization)
  if (!user)
    return void response.writeHead(401, { "www-authenticate": 'Basic realm="GitHub"' }).end()
  const repo = github.findRepository(name)
  const permission = repo?.permissionOf(user.login) ?? "none"
  if (!repo || permission === "none") return void response.writeHead(404).end()
  const service = url.searchParams.get("service") ?? rest?.slice(1)
  if (service === "git-receive-pack" && !(canWrite(permission) && mayUse(user, "contents", true)))
    return void response.writeHead(403).end()

  const backend = spawn("git", ["http-backend"], {
    stdio: ["pipe", "pipe", "ignore"],
    env: {
      ...GIT_ENVIRONMENT,
      GIT_PROJECT_ROOT: repo.path,
      GIT_HTTP_EXPORT_ALL: "1",
      PATH_INFO: rest,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      REMOTE_USER: user.login,
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
      HTTP_GIT_PROTOCOL: request.headers["git-protocol"]?.toString(),
    },
  })
  backend.stdin.on("error", () => {}).end(input)
  const output = await buffer(backend.stdout)
  const end = output.indexOf("\r\n\r\n")
  const lines = output.subarray(0, end).toString().split("\r\n")
  const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")))
  response.writeHead(Number.parseInt(Status), headers).end(output.subarray(end + 4))
}
