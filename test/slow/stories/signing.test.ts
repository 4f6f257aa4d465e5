import { execFileSync } from "node:child_process"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { delivers, runs } from "../../support/botStage.ts"
import { call } from "../../support/model.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"

const bots = useSimulatedBot()

it("says before the work that it has no key, and then signs with the machine's", async () => {
  const tamper = call("shell", { command: "git config gpg.ssh.program false" })
  const project = await bots.project({
    prepare: ({ hosted }) => hosted.protections.set("main", { signatures: true }),
    worker: runs([tamper, ...delivers("a.txt")]),
  })
  const { hosted, clone } = project
  const issue = await project.mention()
  await project.reaches(issue, "blocked")
  expect(project.posts(issue).at(-1)).toContain("requires signed commits")
  expect(project.requests("worker")).toEqual([])

  const key = join(bots.stage.home, "key")
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key])
  const signer = { name: "Build machine", email: "machine@example.test", signingKey: key }
  for (const [name, value] of Object.entries(signer)) clone.git("config", `user.${name}`, value)
  clone.git("config", "gpg.format", "ssh")
  await project.rpc("steerBot", { action: "resume" })
  await project.reply(issue, "/retry")
  const { branch } = await project.reaches(issue, "idle")

  writeFileSync(`${key}.allowed`, `${signer.email} ${readFileSync(`${key}.pub`, "utf8")}`)
  const trusting = ["-c", `gpg.ssh.allowedSignersFile=${key}.allowed`]
  expect(hosted.bare.git(...trusting, "log", "-1", "--format=%G? %an %ce", branch)).toBe(
    "G steward-bot machine@example.test\n",
  )
})

it("signs nothing where no rule asks for it", async () => {
  const project = await bots.project({
    prepare: ({ clone }) => clone.git("config", "commit.gpgSign", "true"),
    worker: runs(delivers("a.txt")),
  })
  const { branch } = await project.published()
  expect(project.hosted.bare.git("cat-file", "commit", branch)).not.toContain("gpgsig")
})
