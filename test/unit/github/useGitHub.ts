import { Effect } from "effect"
import { afterEach, beforeEach, vi } from "vitest"
import * as OctokitGitHub from "../../../src/layers/OctokitGitHub.ts"
import { GitHub } from "../../../src/services/GitHub.ts"
import { GitHubStandIn, type HostedRepository } from "../../support/github/index.ts"

export const run = Effect.runPromise

export const failure = <A, E>(effect: Effect.Effect<A, E>): Promise<E> => run(Effect.flip(effect))

/** The service as a new process would have it. */
export const freshService = () =>
  run(Effect.provide(GitHub.use(Effect.succeed), OctokitGitHub.layer))

/** A stand-in with one repository for each test, and the environment pointed at it. */
export function useGitHub() {
  const world = {
    github: undefined as unknown as GitHubStandIn,
    repo: undefined as unknown as HostedRepository,
    connect: async (repo?: HostedRepository) =>
      run((await freshService()).connect((repo ?? world.repo).fullName)),
    /** The statuses of the requests made during `act`. */
    statuses: async (act: () => Promise<unknown>): Promise<number[]> => {
      const before = world.github.log.length
      await act()
      return world.github.log.slice(before).map((request) => request.status)
    },
  }
  beforeEach(async () => {
    world.github = await GitHubStandIn.start()
    world.repo = world.github.createRepository()
    for (const [name, value] of Object.entries(world.github.environment())) vi.stubEnv(name, value)
    vi.stubEnv("GH_TOKEN", undefined)
  })
  afterEach(async () => {
    vi.unstubAllEnvs()
    await world.github.stop()
  })
  return world
}
