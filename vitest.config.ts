import { defineConfig } from "vitest/config"
import { NO_GIT_CONFIG } from "./test/support/noGitConfig.ts"

const MINUTE = 60_000

export default defineConfig({
  test: {
    maxWorkers: 2,
    env: NO_GIT_CONFIG,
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
