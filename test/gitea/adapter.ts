import { once } from "node:events"
import { createServer, type IncomingMessage } from "node:http"
import type { AddressInfo } from "node:net"
import { text as readText } from "node:stream/consumers"

type Fields = Record<string, unknown>

interface Reply {
  status: number
  json: unknown
}

type Forward = (method: string, path: string, body?: Fields) => Promise<Reply>

const REVIEW_STATES: Record<string, string> = {
  REQUEST_CHANGES: "CHANGES_REQUESTED",
  COMMENT: "COMMENTED",
}

/** Gives any object in a reply GitHub's names for what it holds. */
function inGitHubsWords(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value
  const fields = value as Fields
  return {
    ...fields,
    ...(fields.issue_url === "" && { issue_url: fields.pull_request_url }),
    ...(fields.permission === "owner" && { permission: "admin" }),
    // Gitea also says false while it is still finding out.
    ...(fields.mergeable === false && { mergeable: null }),
    ...("submitted_at" in fields && { state: REVIEW_STATES[String(fields.state)] ?? fields.state }),
    ...("diff_hunk" in fields && { line: fields.position }),
    ...("context" in fields && { state: fields.status }),
  }
}

/** Gitea has no `mergeable_state`. Of its rules this tells one, and Gitea enforces the others. */
async function withMergeState(forward: Forward, path: string): Promise<Reply> {
  const reply = await forward("GET", path)
  const pull = reply.json as { merge_base: string; base: { ref: string; sha: string } }
  const rules = path.replace(/pulls\/\d+$/, `branch_protections/${pull.base.ref}`)
  const { block_on_outdated_branch } = (await forward("GET", rules)).json as Fields
  const isBehind = block_on_outdated_branch === true && pull.merge_base !== pull.base.sha
  return { ...reply, json: { ...pull, ...(isBehind && { mergeable_state: "behind" }) } }
}

async function translate(forward: Forward, method: string, url: URL, body?: Fields) {
  const path = url.pathname
  if (path.endsWith("/check-runs")) return { status: 200, json: { check_runs: [] } }
  if (/^\/graphql$|\/rules\/|\/replies$/.test(path)) return { status: 404, json: {} }
  if (method === "GET" && /\/pulls\/\d+$/.test(path)) return withMergeState(forward, path)
  if (path.endsWith("/merge")) {
    const reply = await forward("POST", path, { Do: body?.merge_method, head_commit_id: body?.sha })
    return reply.status === 200 ? { ...reply, json: { merged: true } } : reply
  }
  if (/\/pulls\/\d+\/comments$/.test(path)) {
    const reviews = path.replace(/comments$/, "reviews")
    const lists = ((await forward("GET", reviews)).json as { id: number }[]).map(
      async ({ id }) => (await forward("GET", `${reviews}/${id}/comments`)).json,
    )
    return { status: 200, json: (await Promise.all(lists)).flat() }
  }
  return forward(method, path + url.search.replace("per_page=", "limit="), body)
}

/**
 * Lets a GitHub client call Gitea, as far as one short story needs. It renames fields and routes,
 * keeps no state and decides nothing. Git goes to Gitea directly.
 */
export async function startAdapter(origin: string) {
  const answer = async (request: IncomingMessage): Promise<Reply> => {
    const { authorization = "" } = request.headers
    const forward: Forward = async (method, path, body) => {
      const response = await fetch(`${origin}/api/v1${path}`, {
        method,
        headers: { authorization, "content-type": "application/json" },
        ...(body && { body: JSON.stringify(body) }),
      })
      const text = await response.text()
      return { status: response.status, json: text && JSON.parse(text, inGitHubsWords) }
    }
    const text = await readText(request)
    const url = new URL(request.url ?? "/", origin)
    return translate(forward, request.method ?? "GET", url, text ? JSON.parse(text) : undefined)
  }
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    void answer(request)
      .catch((error: unknown) => ({ status: 502, json: { message: String(error) } }))
      .then(({ status, json }) =>
        response
          .writeHead(status, { "content-type": "application/json" })
          .end(JSON.stringify(json)),
      )
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  }
}
