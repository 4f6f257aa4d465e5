import assert from "node:assert/strict"
import { execSync, fork } from "node:child_process"
import { on } from "node:events"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { OPENCODE } from "../test/support/host.ts"
import { NO_GIT_CONFIG } from "../test/support/noGitConfig.ts"
import { Repository } from "../test/support/repository.ts"
import { type Figure, median } from "./figures.ts"
import type { Measurement } from "./gate/claim.ts"
import { BY_BYTES, BY_FILES, type Workload } from "./gate/workloads.ts"
import { cpuWithChildren } from "./process.ts"

const SAMPLE_MILLIS = 5
/** Less growth than this is lost in the garbage collector's noise. */
const NOISE_MEGABYTES = 5

/** With this variable, OpenCode's binary runs a script as the Bun inside it would. */
const ON_THE_HOSTS_RUNTIME = { execPath: OPENCODE, env: { ...process.env, BUN_BE_BUN: "1" } }

type Run = Measurement & { gitMegabytes: number; floorMillis: number }

const SNAPSHOT = [["add", "--all"], ["write-tree"]]
const UNTRACKED = ["ls-files", "--others", "--exclude-standard"]

/** What a start and a claim cannot do without. */
const ESSENTIAL_GIT = [
  // The baseline.
  ...SNAPSHOT,
  [...UNTRACKED, "--ignored"],
  // Before the checks and after, for their output and for files that changed meanwhile.
  ...[1, 2].flatMap(() => [UNTRACKED, ...SNAPSHOT]),
  ["diff", "--cached", "HEAD"],
  // After the review.
  ...SNAPSHOT,
]

function cpuOfEssentialGit(repository: Repository): number {
  const before = cpuWithChildren()
  // From one shell, since starting a program costs this large process more than it costs the host.
  const script = ESSENTIAL_GIT.map((args) => `git ${args.join(" ")}`).join(" && ")
  execSync(script, { cwd: repository.directory, env: { ...process.env, ...NO_GIT_CONFIG } })
  return cpuWithChildren() - before
}

/** The largest peak among the git processes that `pid` is running now. */
function gitMegabytesUnder(pid: number | undefined): number {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? []
    const peaks = children.map((child) => {
      const status = readFileSync(`/proc/${child}/status`, "utf8")
      return Number(/^Name:\tgit\n[^]*VmHWM:\s+(\d+)/.exec(status)?.[1] ?? 0) / 1000
    })
    return Math.max(0, ...peaks)
  } catch {
    // The process ended between two reads.
    return 0
  }
}

/** With several rounds, each is followed by the floor's commands, and git's memory is not sampled. */
async function run({ before, after, check }: Workload, size: number, rounds = 1): Promise<Run[]> {
  const scratch = mkdtempSync(join(tmpdir(), "steward-"))
  using cleanup = new DisposableStack()
  cleanup.defer(() => rmSync(scratch, { recursive: true, force: true }))
  const files = { ".gitignore": "deps/\n", ...before?.(size) }
  const repository = new Repository(scratch, files, { git: false })
  repository.git("init", "--quiet")
  // A commit this large would start a collection that competes with what is measured.
  repository.git("config", "gc.auto", "0")
  repository.commit("Start")
  // As a clone is.
  repository.git("gc", "--quiet")

  const args = [join(scratch, "data"), repository.directory, check?.(size) ?? "true", `${rounds}`]
  const child = fork(join(import.meta.dirname, "gate/claim.ts"), args, ON_THE_HOSTS_RUNTIME)
  let gitMegabytes = 0
  const sample = () => (gitMegabytes = Math.max(gitMegabytes, gitMegabytesUnder(child.pid)))
  if (rounds === 1) cleanup.adopt(setInterval(sample, SAMPLE_MILLIS), clearInterval)
  const runs: Run[] = []
  for await (const [message] of on(child, "message", { close: ["close"] })) {
    if (message === "started") repository.write(after?.(size) ?? {})
    else {
      const floorMillis = rounds === 1 ? NaN : cpuOfEssentialGit(repository)
      runs.push({ ...(message as Measurement), gitMegabytes, floorMillis })
      if (rounds > 1) repository.git("reset", "--quiet", "--hard")
    }
    child.send("go on")
  }
  assert.equal(runs.length, rounds, "The measured process ended without a result.")
  return runs
}

async function compare(workloads: Record<string, Workload>, sizes: Record<string, number>) {
  const [[small, smallSize], [large, largeSize]] = Object.entries(sizes)
  const figures: Figure[] = []
  for (const [name, workload] of Object.entries(workloads)) {
    const runs = [...(await run(workload, smallSize)), ...(await run(workload, largeSize))]
    const row = (what: string, key: keyof Run): Figure => ({
      name: `${name}: ${what}`,
      values: { [small]: runs[0][key], [large]: runs[1][key] },
    })
    const linear = (what: string, key: keyof Run, floor = 0): Figure => ({
      ...row(what, key),
      target: {
        text: "growth",
        result: runs[1][key] / Math.max(runs[0][key], floor),
        limit: largeSize / smallSize,
      },
    })
    figures.push(
      ...(workload.before ? [linear("start, ms", "startMillis")] : []),
      linear("claim, ms", "claimMillis"),
      linear("added memory, MB", "megabytes", NOISE_MEGABYTES),
      linear("git's memory, MB", "gitMegabytes", NOISE_MEGABYTES),
      row("parts (0 is refused)", "parts"),
    )
  }
  return figures
}

export const files = (): Promise<Figure[]> =>
  compare(BY_FILES, { "10,000 files": 10_000, "100,000 files": 100_000 })

export const diffs = (): Promise<Figure[]> => compare(BY_BYTES, { "1 MB": 1e6, "10 MB": 1e7 })

const CPU_ROUNDS = 7

export async function cpu(): Promise<Figure[]> {
  const runs = await run(BY_FILES["tracked files"], 100_000, CPU_ROUNDS)
  const of = (measure: (run: Run) => number) => median(runs.map(measure))
  return [
    {
      name: "A start and a claim at 100,000 files, ms of CPU",
      values: { Steward: of((it) => it.cpuMillis), Git: of((it) => it.floorMillis) },
      target: {
        text: "Steward / Git",
        result: of((it) => it.cpuMillis / it.floorMillis),
        limit: 2,
      },
    },
  ]
}
