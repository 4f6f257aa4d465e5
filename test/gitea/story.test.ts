import { expect, it, onTestFailed } from "vitest"
import {
  askFirst,
  botRoleOf,
  type BotScript,
  branch,
  CONFIG_FILE,
  delivers,
  intent,
  proceed,
  runs,
} from "../support/botStage.ts"
import { claim, say, steps } from "../support/model.ts"
import { Repository } from "../support/repository.ts"
import { Stage } from "../support/stage.ts"
import { startAdapter } from "./adapter.ts"
import { Gitea } from "./server.ts"

const REPO = "/repos/maintainer/greeter"
const PATIENTLY = { timeout: 120_000, interval: 250 }

const script: BotScript = {
  triage: steps(askFirst("Formal or casual?"), proceed("I will add a casual greeting.")),
  base: () => branch(null),
  intent: () => intent("work"),
  title: () => say('{"title": "Add a greeting"}'),
  worker: runs(
    delivers("greeting.txt", "hej\n", "Added the greeting."),
    delivers("greeting.txt", "hej!\n", "Added the exclamation mark."),
    [claim("Merged main in."), say("Done.")],
  ),
}

// The bot scans by itself, and the maintainer sees and does everything through Gitea's own API.
it("takes an issue through a question, a review and an approval to its merge into a protected branch", async () => {
  await using gitea = new Gitea()
  await gitea.start()
  const maintainer = await gitea.addUser("maintainer")
  const bot = await gitea.addUser("steward-bot")
  const colleague = await gitea.addUser("colleague")
  const { api } = maintainer
  await api("POST", "/user/repos", { name: "greeter", private: true, auto_init: true })
  // Gitea shows other people's permissions only to an admin.
  await api("PUT", `${REPO}/collaborators/steward-bot`, { permission: "admin" })
  await api("PUT", `${REPO}/collaborators/colleague`, { permission: "write" })
  await api("POST", `${REPO}/branch_protections`, {
    rule_name: "main",
    required_approvals: 2,
    enable_status_check: true,
    status_check_contexts: ["ci"],
    block_on_outdated_branch: true,
    block_on_rejected_reviews: true,
    enable_push: true,
    enable_push_whitelist: true,
    push_whitelist_usernames: ["maintainer"],
  })

  using adapter = await startAdapter(gitea.origin)
  await using stage = await new Stage().start({
    env: { GITHUB_API_URL: adapter.url, GITHUB_TOKEN: bot.token },
  })
  stage.fallback = { worker: (request) => script[botRoleOf(request)]!(request) }
  const clone = new Repository(stage.host.home, {}, { git: false })
  const asMaintainer = ["-c", `http.extraHeader=Authorization: token ${maintainer.token}`]
  clone.git(...asMaintainer, "clone", "--quiet", `${gitea.origin}/maintainer/greeter.git`, ".")
  const config = {
    model: "fake/main",
    authors: ["maintainer"],
    everySeconds: 1,
    check: ["grep", "hej", "greeting.txt"],
  }
  clone.write({ [CONFIG_FILE]: JSON.stringify(config) })
  await stage.host.load(clone.directory)

  let log = ""
  onTestFailed(() => console.error(log))
  const posts = async (thread: number): Promise<string[]> => {
    log = stage.log()
    const comments: { body: string; user: { login: string } }[] = await api(
      "GET",
      `${REPO}/issues/${thread}/comments`,
    )
    return comments.filter(({ user }) => user.login === "steward-bot").map(({ body }) => body)
  }
  const botSays = (thread: number, ...texts: string[]) =>
    expect
      .poll(() => posts(thread), PATIENTLY)
      .toEqual(texts.map((text) => expect.stringContaining(text)))
  const pull = () => api("GET", `${REPO}/pulls/2`)
  const mergeBlocker = async () => {
    const [task] = stage.sql("SELECT pull ->> 'mergeBlocker' AS mergeBlocker FROM tasks")
    return task?.mergeBlocker
  }

  await api("POST", `${REPO}/issues`, { title: "Greet", body: "@opencodebot propose a greeting" })
  await botSays(1, "Formal or casual?")
  expect(await api("GET", `${REPO}/branches`)).toHaveLength(1)

  await api("POST", `${REPO}/issues/1/comments`, { body: "Casual." })
  await botSays(1, "Formal or casual?", "casual greeting", "Added the greeting.")
  const opened = await pull()
  expect(opened).toMatchObject({ title: "Add a greeting", base: { ref: "main" } })
  expect(opened.body).toMatch(/grep hej greeting.txt.*exit 0[^]*approved[^]*Closes #1/)

  await api("POST", `${REPO}/pulls/2/reviews`, {
    event: "REQUEST_CHANGES",
    commit_id: opened.head.sha,
    body: "Nearly",
    comments: [{ path: "greeting.txt", new_position: 1, body: "More cheer, please" }],
  })
  await expect.poll(() => posts(2), PATIENTLY).toContainEqual(expect.stringMatching(/exclamation/))
  const lastWorker = stage.model.requests.findLast((request) => botRoleOf(request) === "worker")
  expect(lastWorker?.system).toMatch(/Nearly[^]*greeting\.txt:1\n[^]*\+hej[^]*More cheer, please/)
  await expect.poll(mergeBlocker, PATIENTLY).toBe("changes-requested")
  await expect.poll(async () => (await pull()).head.sha, PATIENTLY).not.toBe(opened.head.sha)

  expect((await pull()).body).toContain("Added the exclamation mark.")

  // The base moves on, and takes only what is up to date.
  const { commit } = await api("POST", `${REPO}/contents/other.txt`, { content: btoa("other\n") })
  const outdated = (await pull()).head.sha
  await api("POST", `${REPO}/pulls/2/reviews`, { event: "APPROVED", commit_id: outdated })
  await expect.poll(async () => (await pull()).merge_base, PATIENTLY).toBe(commit.sha)
  await expect.poll(() => posts(2), PATIENTLY).toContainEqual(expect.stringContaining("main in."))

  const { head } = await pull()
  const setStatus = (state: string) =>
    api("POST", `${REPO}/statuses/${head.sha}`, { context: "ci", state })
  await setStatus("pending")
  await api("POST", `${REPO}/pulls/2/reviews`, { event: "APPROVED", commit_id: head.sha })
  await expect.poll(mergeBlocker, PATIENTLY).toBe("checks-pending")
  await setStatus("success")

  // The bot is an admin, and still waits for the second approval.
  await expect.poll(() => posts(2), PATIENTLY).toContainEqual(expect.stringMatching(/enough appr/))
  expect(await pull()).toMatchObject({ merged: false })
  await colleague.api("POST", `${REPO}/pulls/2/reviews`, { event: "APPROVED", commit_id: head.sha })

  await expect.poll(pull, PATIENTLY).toMatchObject({ merged_by: { login: "steward-bot" } })
  await expect
    .poll(() => api("GET", `${REPO}/issues/1`), PATIENTLY)
    .toMatchObject({ state: "closed" })
  await expect.poll(() => clone.git("worktree", "list"), PATIENTLY).not.toContain("issue-1")
  expect(clone.read(".git/config") + stage.log()).not.toContain(bot.token)
  clone.git(...asMaintainer, "pull", "--quiet", "--ff-only")
  expect(clone.read("greeting.txt")).toBe("hej!\n")
  expect(clone.git("log", "--format=%s")).toMatch(
    /^Add a greeting \(#2\)\n.*other.txt\nInitial commit\n$/,
  )
  expect(await api("GET", `${REPO}/pulls?state=all`)).toHaveLength(1)
})
