import { defineConfig } from "vitest/config"
import { BaseSequencer, type TestSpecification } from "vitest/node"
import { NO_GIT_CONFIG } from "./test/support/noGitConfig.ts"

const MINUTE = 60_000

/** Vitest starts the largest files first, and these are short for the time that they take. */
const LONGEST = /slow\/(cli\/|eviction|install\/)/

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (LONGEST.test(moduleId) ? 0 : 1)
    // oxlint-disable-next-line unicorn/no-array-sort -- a method of the sequencer, not of an array
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b))
  }
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    env: NO_GIT_CONFIG,
    expect: { poll: { timeout: MINUTE } },
    sequence: { sequencer: LongestFirst },
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/unit/**/*.test.ts"],
          testTimeout: MINUTE,
          // Loading Effect and the sources again takes longer than most of these files' tests.
          isolate: false,
        },
      },
      {
        test: {
          name: "host",
          include: ["test/host/**/*.test.ts"],
          testTimeout: 2 * MINUTE,
          hookTimeout: 2 * MINUTE,
        },
      },
      ...["slow", "gitea", "fleet", "away"].map((name) => ({
        test: {
          name,
          include: [`test/${name}/**/*.test.ts`],
          testTimeout: 10 * MINUTE,
          hookTimeout: 5 * MINUTE,
        },
      })),
    ],
  },
})
