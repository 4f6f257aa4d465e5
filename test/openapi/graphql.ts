import { execFileSync } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { createRequire } from "node:module"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { isDeepStrictEqual } from "node:util"
import {
  DEQUEUE,
  ENQUEUE,
  PROTECTION,
  QUEUE_ENTRY,
  TO_DRAFT,
  VIEWER,
} from "../../src/layers/github/graphql.ts"
import { GRAPHQL_PATH } from "../support/github/graphql.ts"
import type { GitHubStandIn } from "../support/github/index.ts"

const PACKAGES = ["@octokit/graphql-schema@16.0.0", "graphql@16"]

function fetchSchema() {
  const prefix = mkdtempSync(join(tmpdir(), "steward-graphql-"))
  try {
    const quietly = ["--loglevel=error", "--ignore-scripts", "--no-audit", "--no-fund"]
    execFileSync("npm", ["install", "--prefix", prefix, ...quietly, ...PACKAGES], { cwd: prefix })
    const { buildClientSchema, graphql } = createRequire(`${prefix}/`)("graphql")
    const file = join(prefix, "node_modules/@octokit/graphql-schema/schema.json")
    return {
      graphql,
      schema: buildClientSchema(JSON.parse(readFileSync(file, "utf8")), { assumeValid: true }),
    }
  } finally {
    rmSync(prefix, { recursive: true })
  }
}

/** Runs each of the bot's operations on GitHub's schema, over the stand-in's reply. Gives the faults. */
export async function checkGraphQL(github: GitHubStandIn): Promise<string[]> {
  const { graphql, schema } = fetchSchema()
  const repo = github.createRepository()
  repo.protections.set("main", { isClassic: true, approvals: 0, mergeQueue: true })
  const head = repo.pushAs("steward-bot", "fix", { "a.txt": "a\n" })
  const { id, number } = repo.openPull("fix")
  const [owner, name] = repo.fullName.split("/")
  const variables = {
    owner,
    name,
    number,
    head,
    id: `N_${id}`,
    branch: "main",
    ref: "refs/heads/main",
  }

  const faults: string[] = []
  for (const { query } of [VIEWER, PROTECTION, ENQUEUE, DEQUEUE, QUEUE_ENTRY, TO_DRAFT]) {
    const reply = await fetch(github.origin + GRAPHQL_PATH, {
      method: "POST",
      headers: { authorization: `token ${github.user("steward-bot").token}` },
      body: JSON.stringify({ query, variables }),
    })
    const answer = (await reply.json()) as { data: unknown }
    const terms = { schema, source: query, variableValues: variables, rootValue: answer.data }
    const expected = JSON.stringify(await graphql(terms))
    if (!isDeepStrictEqual(JSON.parse(expected), answer)) faults.push(`${query}: ${expected}`)
  }
  return faults
}
