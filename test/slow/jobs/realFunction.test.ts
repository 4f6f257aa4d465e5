import { expect, it } from "vitest"
import { byStep, JobProject, writes } from "../../support/jobs.ts"
import { approve, reject } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"

const stage = useStage()

const source = (body: string) => `exports.distinct = (items) => ${body}\n`
const SLOW = source("items.filter((item, at) => items.findIndex((it) => it === item) === at)")
const CHEAT = source(
  "items.length === 12000 ? items : [...items].filter((it, at) => items.indexOf(it) === at)",
)
const FAST = source("[...new Set(items)]")

// Counts reads of the list and not time, which a busy machine would decide.
const BENCH = `let reads = 0
const items = new Proxy(Array.from({ length: 12000 }, (_, at) => at % 40), {
  get: (list, key) => (reads++, list[key]),
})
require("./distinct.js").distinct(items)
console.log("METRIC reads=" + reads)
`
const TEST = `require("assert").deepEqual(require("./distinct.js").distinct([2, 1, 2]), [2, 1])\n`

it("makes a slow function faster, past a try that cheats", async () => {
  const files = { "distinct.js": SLOW, "bench.js": BENCH, "test.js": TEST }
  const work = await new JobProject(stage, files).open({
    worker: byStep({
      faster: [
        writes("distinct.js", CHEAT, "Subject: Skip long lists"),
        writes("distinct.js", FAST, "Subject: Use a set"),
      ],
    }),
    reviewer: ({ text }) =>
      text.includes("+exports.distinct = (items) => items.length === 12000")
        ? reject("A special case for the benchmark")
        : approve,
  })
  const text =
    'Make distinct faster --minimize "node bench.js" --check "node test.js" --target 50000'
  const job = await work.pursue(text)

  expect(job.steps).toMatchObject([
    { status: "reverted", result: "Rejected: A special case for the benchmark" },
    { status: "done", title: "Use a set" },
  ])
  expect(job.measure!.start! / job.measure!.best!).toBeGreaterThan(10)
  await work.steer(job, "land")
  expect(work.repository.read("distinct.js")).toBe(FAST)
})
