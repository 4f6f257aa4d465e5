import { execFile, spawnSync } from "node:child_process"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"

const TRIALS = join(import.meta.dirname, "storage/main.ts")
/** What is mounted in here is seen by no other process, and needs no privilege. */
const NAMESPACE = ["--user", "--map-root-user", "--mount"]

/** Breaks the real host's data directory in each way, and gives what held. */
export async function storage(): Promise<string[]> {
  const probe = spawnSync("unshare", [...NAMESPACE, "mount", "-t", "tmpfs", "tmpfs", tmpdir()])
  const run = promisify(execFile)
  const { stdout } = await (probe.status === 0
    ? run("unshare", [...NAMESPACE, process.execPath, TRIALS, "--mount"])
    : run(process.execPath, [TRIALS]))
  return stdout.trim().split("\n")
}
