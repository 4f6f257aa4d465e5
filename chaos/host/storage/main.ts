// Runs in a process of its own, which may have been given a mount namespace.
import { FAULTS } from "./faults.ts"
import { trial } from "./trial.ts"

const canMount = process.argv.includes("--mount")

for (const fault of FAULTS) {
  if (fault.needsMount && !canMount) {
    console.log(`${fault.name}: SKIPPED, since this system gives no mount namespace`)
    continue
  }
  console.log(await trial(fault, "at the start"))
  if (fault.strikesWhileRunning) console.log(await trial(fault, "while running"))
}
