// Checks the stand-in's reply on every route against GitHub's OpenAPI description and GraphQL schema.
import { execFileSync } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createAppAuth } from "@octokit/auth-app"
import { Ajv } from "ajv"
import formats from "ajv-formats"
import { GitHubStandIn } from "../support/github/index.ts"
import { ROUTES } from "../support/github/routes.ts"
import { APP_ROUTES } from "../support/github/tokens.ts"
import { checkGraphQL } from "./graphql.ts"

const FILE = "package/generated/api.github.com.json"

const EYES = { content: "eyes" }

function fetchDescription() {
  const cwd = mkdtempSync(join(tmpdir(), "steward-openapi-"))
  try {
    execFileSync("npm", ["pack", "--loglevel=error", "@octokit/openapi@24.0.0"], { cwd })
    execFileSync("tar", ["-xzf", "octokit-openapi-24.0.0.tgz", FILE], { cwd })
    // ajv takes `nullable` only beside `type`, and not as a further value of an `enum`.
    return JSON.parse(readFileSync(join(cwd, FILE), "utf8"), (_key, value) =>
      value?.nullable === true && (!value.type || value.enum)
        ? { anyOf: [{ type: "null" }, { ...value, nullable: undefined }] }
        : value,
    )
  } finally {
    rmSync(cwd, { recursive: true })
  }
}

const { paths, components } = fetchDescription()
const ajv = new Ajv({ strict: false, allErrors: true, logger: false })
formats.default(ajv)

const github = await GitHubStandIn.start()
const repo = github.createRepository()
const unchecked = new Set(["GET /user", ...APP_ROUTES, ...ROUTES.map(({ name }) => name)])
const faults: string[] = []
let authorization = `token ${github.user("steward-bot").token}`

async function check(status: number, method: string, path: string, body?: object) {
  const root = path === "/user" || path.startsWith("/app/") ? "" : `/repos/${repo.fullName}`
  const reply = await fetch(github.url + root + path, {
    method,
    headers: {
      authorization,
      accept: "application/vnd.github.full+json",
    },
    body: body && JSON.stringify(body),
    redirect: "manual",
  })
  const route = github.log.at(-1)?.route ?? ""
  unchecked.delete(route)
  const listed = paths[route.split(" ")[1] ?? ""]?.[method.toLowerCase()]?.responses[status]
  const described = listed?.$ref ? components.responses[listed.$ref.split("/").at(-1)] : listed
  const schema = described?.content?.["application/json"]?.schema
  const isBodiless = described && !described.content && (await reply.clone().text()) === ""
  if (reply.status !== status || !(schema || isBodiless))
    faults.push(`${route}: unexpected ${reply.status}`)
  else if (schema && !ajv.validate({ ...schema, components }, await reply.json()))
    faults.push(`${route} ${status}: ${ajv.errorsText()}`)
}

try {
  repo.comment(repo.openIssue(""), "Hello", { as: "helper[bot]" })
  const head = repo.pushAs("steward-bot", "fix", { "a.txt": "a\n" })
  const draft = { head: "fix", base: "main", title: "Fix", body: "Closes #1" }
  await check(201, "POST", "/pulls", draft)
  await check(422, "POST", "/pulls", draft)
  await check(201, "POST", "/issues/1/comments", { body: "Hi" })
  await check(422, "POST", "/issues/1/comments", { body: "" })
  const own = `/issues/comments/${repo.comments(1).at(-1)?.id}`
  await check(200, "PATCH", own, { body: "Hello" })
  for (const status of [201, 200]) await check(status, "POST", `${own}/reactions`, EYES)
  await check(201, "POST", "/issues/1/reactions", EYES)
  for (const number of [1, 2])
    await check(200, "POST", `/issues/${number}/labels`, { labels: ["a"] })
  repo.assign(1, "steward-bot")
  await check(201, "POST", "/pulls/2/requested_reviewers", { reviewers: ["colleague"] })
  await check(204, "DELETE", own)
  await check(200, "PATCH", "/pulls/2", { body: "New" })
  await check(200, "PATCH", "/issues/1", { state: "closed" })
  repo.commentInline(2, "a.txt", 1, "Why?")
  const inline = repo.inlineComments(2)[0]?.id
  await check(201, "POST", `/pulls/2/comments/${inline}/replies`, { body: "Because." })
  await check(201, "POST", `/pulls/comments/${inline}/reactions`, EYES)
  repo.setCheck(2, "test", "failure", { annotations: [{ path: "a.txt", line: 1, message: "No" }] })
  repo.setCheck(2, "lint", "pending")
  repo.setCheck(2, "build", "failure", { log: "No" })
  await check(302, "GET", `/actions/jobs/${repo.checkRuns(head)[2]?.id}/logs`)
  repo.setStatus(2, "deploy", "success")
  repo.runWorkflow(2, "CI", "failure", { unit: "failure" })
  repo.pushAs("maintainer", "release", {})
  repo.protections.set("release", { checks: ["unit"], signatures: true, mergeQueue: true })
  await check(200, "GET", "/rules/branches/release")
  await check(200, "GET", `/actions/runs?head_sha=${head}`)
  await check(200, "GET", `/actions/runs/${repo.workflowRuns[0]?.id}/jobs`)
  await check(422, "POST", "/issues", {})
  await check(422, "POST", "/git/refs", {})
  await check(201, "POST", "/git/trees", { tree: [] })
  const reads = `/user /collaborators/stranger/permission /issues?state=all /issues/comments
    /issues/1 /issues/1/comments /pulls /pulls/2 /pulls/2/reviews /pulls/2/comments
    /issues/1/events /pulls/comments /branches/main
    /commits/${head}/check-runs /commits/${head}/status
    /check-runs/${repo.checkRuns(head)[0]?.id}/annotations`
  for (const path of ["", ...reads.split(/\s+/)]) await check(200, "GET", path)
  await check(409, "PUT", "/pulls/2/merge", { sha: repo.head() })
  await check(200, "PUT", "/pulls/2/merge", { sha: head })
  await check(405, "PUT", "/pulls/2/merge", { sha: head })
  await check(200, "GET", "/pulls/2")
  repo.deleteIssue(repo.openIssue("Goes"))
  repo.transferIssue(repo.openIssue("Moves"), github.createRepository())
  await check(410, "GET", "/issues/3")
  await check(301, "GET", "/issues/4")
  await check(404, "GET", "/issues/5")

  const { app, environment } = github.tokens.addApp("steward")
  const auth = createAppAuth({ appId: app.id, privateKey: environment.GITHUB_APP_PRIVATE_KEY })
  authorization = `bearer ${(await auth({ type: "app" })).token}`
  await check(200, "GET", "/installation")
  await check(201, "POST", `/app/installations/${app.id + 1}/access_tokens`)
  authorization = `token ${github.tokens.installation("steward", { contents: "write" })}`
  await check(403, "GET", "/user")
  await check(403, "POST", "/git/trees", { tree: [{ path: ".github/workflows/ci.yml" }] })
  faults.push(...(await checkGraphQL(github)))
} finally {
  await github.stop()
}

faults.push(...[...unchecked].map((route) => `${route}: not checked`))
console.log(faults.join("\n") || `${github.log.length} replies match the description.`)
process.exitCode = faults.length > 0 ? 1 : 0
