import { existsSync, writeFileSync } from "node:fs"
import { createServer, type RequestListener } from "node:http"
import type { AddressInfo } from "node:net"
import { join } from "node:path"
import { Effect } from "effect"
import { TestClock } from "effect/testing"
import { describe, expect, it, onTestFinished } from "vitest"
import { cloned, failure, gitAt, run, TOKEN, writeScript } from "../../support/clone.ts"

const serve = async (listener: RequestListener) => {
  const seen: Array<string | undefined> = []
  const server = createServer((request, response) => {
    seen.push(request.headers.authorization)
    listener(request, response)
  })
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve))
  onTestFinished(() => server.close().closeAllConnections())
  const forgeHost = `127.0.0.1:${(server.address() as AddressInfo).port}`
  return { seen, at: { forgeHost, url: `http://${forgeHost}/acme/app.git` } }
}

describe("origin", () => {
  it("has no credentials, and is named when it is missing", async () => {
    const { worktrees, project, directory } = await cloned()
    for (const [written, expected] of [
      ["https://me:p@ss@github.test/a/b.git", "https://github.test/a/b.git"],
      ["ssh://git:pass@github.test/a/b", "ssh://git@github.test/a/b"],
      ["git@github.test:a/b.git", "git@github.test:a/b.git"],
    ] as const) {
      project("remote", "set-url", "origin", written)
      expect(await run(worktrees.origin(directory))).toBe(expected)
    }
    project("remote", "remove", "origin")
    expect((await failure(worktrees.origin(directory))).message).toContain("no remote named origin")
  })
})

describe("fetch", () => {
  it.each([
    [503, true],
    [404, false],
  ])("tells from a status of %i whether the remote has an outage", async (status, isOutage) => {
    const { worktrees, remote } = await cloned()
    const { at } = await serve((_, response) => response.writeHead(status).end())
    expect(await failure(worktrees.fetch({ ...remote, ...at }, "main"))).toMatchObject({ isOutage })
  })

  it("keeps commits from gc, also one that a forced push replaced, with one ref a line of history", async () => {
    const { fetched, person, project, base } = await cloned()
    await fetched({ "a.txt": "1" })
    const replaced = await fetched({ "a.txt": "2" })
    person.git("reset", "--quiet", "--hard", base)
    const tip = await fetched({ "a.txt": "3" })
    project("gc", "--prune=now")
    expect([replaced, tip].map((id) => project("show", `${id}:a.txt`))).toEqual(["2", "3"])
    expect(project("for-each-ref", "refs/steward").split("\n")).toHaveLength(2)
    expect(project("rev-parse", "origin/main")).toBe(base)
  })

  it("finds no branch for a name that is absent, invalid, or like an option or a glob", async () => {
    const { worktrees, remote, publish, person, origin } = await cloned()
    const tip = publish({}, "release/né$xt")
    person.git("push", "--quiet", origin, "HEAD:refs/tags/v1")
    for (const name of [
      "nope",
      "--all",
      "ma*",
      "main:x",
      "main^",
      "",
      "a\0b",
      "/main",
      "v1",
      "HEAD",
      "né$xt",
      "release",
    ]) {
      expect(await run(worktrees.fetch(remote, name)), name).toBeUndefined()
    }
    expect(await run(worktrees.fetch(remote, "release/né$xt"))).toBe(tip)
  })

  it("fails when the remote cannot be reached", async () => {
    const { worktrees, remote, root } = await cloned()
    const error = await failure(worktrees.fetch({ ...remote, url: join(root, "gone") }, "main"))
    expect(error.reason).toBe("failed")
  })

  it("gives up on a remote that never answers", async () => {
    const { worktrees, remote } = await cloned()
    const asked = Promise.withResolvers<void>()
    const { at } = await serve(() => asked.resolve())
    const wait = Effect.andThen(
      Effect.promise(() => asked.promise),
      TestClock.adjust("1 hour"),
    )
    const both = Effect.all([Effect.flip(worktrees.fetch({ ...remote, ...at }, "main")), wait], {
      concurrency: 2,
    })
    const [error] = await run(Effect.provide(both, TestClock.layer()))
    expect(error).toMatchObject({
      reason: "failed",
      message: expect.stringContaining("did not end"),
    })
  })

  it.each([["--depth=1"], ["--filter=blob:none", "--no-checkout"], ["--sparse"]])(
    "leads to a whole worktree in a clone made with %s",
    async (...options) => {
      const { worktrees, worktree, fetched, read, worker } = await cloned(...options)
      await run(worktrees.ensure(worktree, await fetched({ "deep/c.txt": "c" })))
      expect([read("a.txt"), read("deep/c.txt"), worker("status", "--short")]).toEqual([
        "a\n",
        "c",
        "",
      ])
    },
  )
})

describe("push", () => {
  it("can be repeated, and never overwrites a person's commit", async () => {
    const { worktrees, remote, base, commitOn, origin, publish } = await cloned()
    const commit = await commitOn(base)
    expect(await commitOn(base)).toBe(commit)
    await run(Effect.repeat(worktrees.push(remote, commit, "work"), { times: 1 }))
    expect(gitAt(origin)("log", "-1", "--format=%H %an %s", "work")).toBe(`${commit} Bot Work`)

    const theirs = publish({ "a.txt": "theirs" }, "work")
    expect((await failure(worktrees.push(remote, commit, "work"))).reason).toBe("moved")
    await run(worktrees.fetch(remote, "work"))
    expect((await failure(worktrees.push(remote, commit, "work"))).reason).toBe("moved")
    for (const id of ["", `+${commit}`]) await failure(worktrees.push(remote, id, "work"))
    expect(gitAt(origin)("rev-parse", "work")).toBe(theirs)
    const contains = (tip: string, id: string) => run(worktrees.contains(remote.directory, tip, id))
    expect([
      await contains(theirs, base),
      await contains(theirs, commit),
      await contains(theirs, "1".repeat(40)),
    ]).toEqual([true, false, false])
  })

  it("is refused in the remote's words, but only fails on the remote's lock", async () => {
    const { worktrees, remote, base, commitOn, origin } = await cloned()
    const push = worktrees.push(remote, await commitOn(base), "work")
    writeFileSync(join(origin, "refs/heads/work.lock"), "")
    expect((await failure(push)).reason).toBe("failed")
    const words = "refusing to update workflow ci.yml without workflow scope"
    writeScript(join(origin, "hooks/pre-receive"), `echo ${words}; exit 1`)
    expect(await failure(push)).toMatchObject({
      reason: "refused",
      message: expect.stringContaining(words),
    })
  })

  it.each([
    [403, "refused"],
    [401, "failed"],
    [502, "failed"],
  ])("takes HTTP %i as %s, and keeps the token out of the error", async (status, reason) => {
    const { worktrees, remote, base } = await cloned()
    const { at, seen } = await serve((request, response) =>
      response
        .writeHead(status, { "content-type": "text/plain" })
        .end(`No ${TOKEN} ${request.headers.authorization}`),
    )
    const error = await failure(worktrees.push({ ...remote, ...at }, base, "work"))
    const basic = btoa(`x-access-token:${TOKEN}`)
    expect(error.reason).toBe(reason)
    expect(error.message).toContain(
      status === 401 ? "does not accept the token" : "No [redacted] Basic [redacted]",
    )
    expect(seen[0]).toBe(`Basic ${basic}`)
  })
})

describe("the token", () => {
  it("goes to no other host, directly or by a redirect", async () => {
    const { worktrees, remote } = await cloned()
    const other = await serve((_, response) => response.writeHead(404).end())
    const forge = await serve((request, response) =>
      response.writeHead(301, { location: `http://${other.at.forgeHost}${request.url}` }).end(),
    )
    await failure(worktrees.fetch({ ...remote, ...forge.at, url: other.at.url }, "main"))
    await failure(worktrees.fetch({ ...remote, ...forge.at }, "main"))
    expect(other.seen).toEqual([undefined])
  })
})

describe("what a worker plants in the repository", () => {
  it("neither runs nor changes where commits go", async () => {
    const {
      worktrees,
      worktree,
      remote,
      root,
      project,
      directory,
      origin,
      base,
      fetched,
      write,
      commitOn,
    } = await cloned()
    const trap = join(root, "trap")
    writeScript(trap, `touch ${root}/ran`)
    for (const hook of [
      "pre-push",
      "post-checkout",
      "reference-transaction",
      "post-index-change",
    ]) {
      writeScript(join(directory, ".git/hooks", hook), trap)
    }
    for (const key of [
      "core.fsmonitor",
      "filter.x.clean",
      "filter.x.smudge",
      "merge.x.driver",
      "gpg.program",
    ])
      project("config", key, trap)
    for (const key of ["insteadOf", "pushInsteadOf"])
      project("config", `url.${root}/elsewhere.${key}`, origin)
    project("config", "commit.gpgSign", "true")
    const attributes = "* filter=x merge=x\n"
    writeFileSync(join(directory, ".git/info/attributes"), attributes)

    await run(worktrees.ensure(worktree, base))
    write("a.txt", "mine\n")
    const tip = await fetched({ "a.txt": "theirs\n", ".gitattributes": attributes })
    await run(worktrees.carry(worktree, base, tip))
    await run(worktrees.mergeIn(worktree, tip, await fetched({ "b.txt": "2" })))
    const commit = await commitOn(tip)
    await run(worktrees.push(remote, commit, "work"))
    await run(worktrees.settle(worktree, commit))
    await run(worktrees.removeIfClean(worktree, commit))
    expect(gitAt(origin)("rev-parse", "work")).toBe(commit)
    expect(existsSync(join(root, "ran"))).toBe(false)
  })
})
