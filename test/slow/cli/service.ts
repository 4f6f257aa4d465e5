import { once } from "node:events"
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs"
import { type AddressInfo, createServer } from "node:net"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import manifest from "../../../package.json" with { type: "json" }
import type { InstalledCli } from "../../support/installedCli.ts"
import { call, say, steps } from "../../support/model.ts"
import type { Stage } from "../../support/stage.ts"
import { until } from "../../support/wait.ts"

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address() as AddressInfo
  await once(server.close(), "close")
  return port
}

export function serviceSuite(cli: InstalledCli, stage: Stage) {
  const steward = (args: string[], env?: Record<string, string>) =>
    cli.run(stage.host, stage.host.home, args, env)

  it("needs none for its version, completions or a mistake in its use", async () => {
    const results = await Promise.all([
      steward(["--version"]),
      steward(["--completions", "bash"]),
      steward(["stauts"]),
      steward(["run", "the aim", "--max-turns", "0"]),
      steward(["status", "--server", "no-address"]),
    ])
    expect(results).toMatchObject([
      { code: 0, out: expect.stringContaining(manifest.version) },
      { code: 0, out: expect.stringContaining("--max-cost") },
      { code: 2, err: expect.stringContaining("status") },
      { code: 2, err: expect.stringContaining("--max-turns needs a whole number above 0") },
      { code: 2, err: expect.stringContaining("--server") },
    ])
  })

  it("takes --server, with the password from the environment", async () => {
    const args = ["status", "--all", "--server", stage.host.url]
    const [right, wrong] = await Promise.all([
      steward(args),
      steward(args, { OPENCODE_PASSWORD: "wrong" }),
    ])
    expect(right).toMatchObject({ code: 0, err: "" })
    expect(wrong).toMatchObject({ code: 1, out: "", err: expect.stringMatching(/PASSWORD/) })
  })

  // Last, since it replaces the shared service.
  it("up starts the service after a crash, and wakes only the projects with work", async () => {
    const alarm = call("set_alarm", { duration_seconds: 3600, note: "look again" })
    const sleepy = () => stage.session({ worker: steps(alarm, say("Waiting.")) })
    const [sleeper, gone, unused] = await Promise.all([sleepy(), sleepy(), stage.session()])
    await sleeper.pursue("the aim", "waiting", "alarm")
    await gone.prompt("Remind me.")
    const isListed = ({ directory }: { directory: string }) =>
      listedProjects(stage).includes(directory)
    await until("the list", () => isListed(sleeper.repository) && isListed(gone.repository))
    await gone.idle()

    await stage.host.stop("SIGKILL")
    for (const directory of listedProjects(stage)) {
      if (directory !== sleeper.repository.directory) rmSync(directory, { recursive: true })
    }
    stage.sql("UPDATE alarms SET dueAt = ? WHERE sessionID = ?", Date.now(), sleeper.id)
    await stage.host.cli("service", "set", "port", String(await freePort()))
    onTestFinished(async () => {
      await stage.host.cli("service", "stop")
    })

    const { code, out, err } = await steward(["up", "--json"])
    expect({ code, err }).toEqual({ code: 0, err: "Starting OpenCode's service.\n" })
    const { projects } = JSON.parse(out)
    expect(projects).toContainEqual(entry(sleeper.repository, "loaded"))
    expect(projects).toContainEqual(entry(gone.repository, "missing"))
    expect(out).not.toContain(unused.repository.directory)
    expect((await sleeper.request(3)).text).toContain("look again")
  })
}

const entry = ({ directory }: { directory: string }, status: string) => ({
  directory,
  status,
  problem: null,
})

function listedProjects({ host }: Stage): string[] {
  const folder = join(host.dataDirectory, "projects/opencode2")
  const names = existsSync(folder) ? readdirSync(folder) : []
  return names.map((name) => readFileSync(join(folder, name), "utf8"))
}
