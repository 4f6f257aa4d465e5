import { defineConfig } from "vitest/config"
import { NO_GIT_CONFIG } from "../support/noGitConfig.ts"
import { type Release, RELEASES } from "./releases.ts"

const MINUTE = 60_000

const project = (release: Release) => ({
  test: {
    name: `v${release}`,
    root: import.meta.dirname,
    include: ["everywhere/*.test.ts", ...(release === "1.19" ? ["opencode1/*.test.ts"] : [])],
    env: NO_GIT_CONFIG,
    expect: { poll: { timeout: MINUTE } },
    provide: { release },
    testTimeout: 8 * MINUTE,
    hookTimeout: 8 * MINUTE,
  },
})

export default defineConfig({
  test: { maxWorkers: 2, projects: (Object.keys(RELEASES) as Release[]).map(project) },
})
