import { Effect, Layer, Result } from "effect"
import { decodeConfig } from "../../../src/domain/bot/config.ts"
import { Project } from "../../../src/services/Project.ts"
import { type Span, Workspace } from "../../../src/services/Workspace.ts"
import { WorktreeError, Worktrees } from "../../../src/services/Worktrees.ts"
import { fakeWorkspace, withMethods } from "../../../src/testing/index.ts"
import { FIRST_COMMIT, PROJECT, treeOf, wishesIn } from "../Files.ts"
import { MAINTAINER } from "../Forge.ts"
import type { Process } from "../Process.ts"
import type { Story } from "../stories.ts"
import { planMethods } from "./plan.ts"

const CONFIG = {
  model: "scripted/worker",
  authors: [MAINTAINER],
  everySeconds: 5,
  check: ["check"],
  repository: "owner/repo",
}
const CONFIGS: Partial<Record<Story["kind"], object>> = {
  bot: CONFIG,
  week: { ...CONFIG, everySeconds: 300 },
}

export const projectLayer = (process: Process): Layer.Layer<Project> => {
  const { world } = process
  const config = CONFIGS[world.schedule.story.kind]
  const text = config && JSON.stringify(config)
  return Layer.mock(Project, {
    configText: (directory) => Effect.succeed(directory === PROJECT ? text : undefined),
    isMainCheckout: (directory) => Effect.succeed(directory === PROJECT),
    isConfigTracked: () => Effect.succeed(false),
    hasWorkflow: () => Effect.succeed(false),
    parseConfig: () => Effect.sync(() => Result.getOrThrow(decodeConfig(config))),
    testCommand: () => Effect.undefined,
    listed: () => Effect.succeed([PROJECT]),
    setListed: () => Effect.void,
    ...planMethods(process),
  })
}

export const workspaceLayer = (process: Process): Layer.Layer<Workspace> => {
  const { dice, files, judge } = process.world
  const diff = ({ from, to }: Span) =>
    from === to ? [] : [{ path: "work.txt", change: "modified", patch: "+work" } as const]
  const isTask = process.world.schedule.story.kind === "bot"
  const snapshot = (directory: string) => treeOf(files.at(directory))
  return withMethods(Workspace, () => ({
    begin: ({ directory }, from) =>
      process.write("a baseline", () =>
        Effect.succeed(from ? files.treeAt(from) : snapshot(directory)),
      ),
    snapshot: ({ directory }) =>
      process.read("a snapshot", () => Effect.succeed(snapshot(directory))),
    changes: (_, span) => Effect.succeed(diff(span)),
    diff: (_, span) => process.read("a diff", () => Effect.succeed(diff(span))),
    keep: () => process.write("keeping a tree", () => Effect.void),
    discard: () => process.write("discarding snapshots", () => Effect.void),
    run: (directory, command) =>
      process.write(`running ${command}`, () => {
        const isUnderFaults = process.world.schedule.faults.most > 0
        const fails = command === "ready" ? dice.chance(0.5) : isUnderFaults && dice.chance(0.1)
        if (!fails && command === "check") judge.checkPassed(snapshot(directory))
        // A formatter or a person writes a file, too late for this run of the check to see it.
        if (isUnderFaults && command === "check" && !isTask && dice.chance(0.2)) {
          files.write(directory, process.world.newName("edit"))
        }
        const exitCode = Number(fails)
        const gains = files.at(directory).filter((name) => name.startsWith("gain-"))
        const output = command === "measure" ? String(100 - gains.length) : ""
        return Effect.succeed({ command, exitCode, timedOut: false, output })
      }),
  }))(fakeWorkspace)
}

export const worktreesLayer = (process: Process): Layer.Layer<Worktrees> => {
  const { files, judge } = process.world
  const lost = () => new WorktreeError({ reason: "failed", message: "git was cut off." })
  const write = <A>(name: string, act: () => A) => process.write(name, () => Effect.sync(act), lost)
  return Layer.mock(Worktrees, {
    homeOf: () => "/worktrees",
    pin: () => Effect.void,
    fill: () => Effect.void,
    asFiles: (_, revision) => Effect.succeed(revision),
    treeToCommit: (_, __, { tree }) => Effect.succeed({ tree, inSubmodules: [] }),
    origin: () => Effect.succeed("https://forge.invalid/owner/repo.git"),
    fetch: (_, branch) =>
      process.read("a fetch", () => Effect.succeed(files.remote.get(branch)), lost),
    ensure: ({ path }, commit) =>
      write("making a worktree", () => {
        if (files.folders.has(path)) return false
        files.replace(path, files.namesAt(commit))
        return true
      }),
    setAside: ({ path }) => write("setting files aside", () => void files.folders.delete(path)),
    carry: ({ path }, _, onto) =>
      write("carrying files over", () => {
        for (const wish of wishesIn(files.treeAt(onto))) files.write(path, wish)
        return []
      }),
    forkPoint: () => Effect.succeed(FIRST_COMMIT),
    commit: (_, commit) => write("a git commit", () => files.store(commit)),
    contains: (_, tip, commit) => Effect.sync(() => files.contains(tip, commit)),
    push: (_, commit, branch) =>
      process.write(
        "a push",
        () => {
          if (!files.contains(commit, files.remote.get(branch) ?? FIRST_COMMIT)) {
            return Effect.fail(new WorktreeError({ reason: "moved", message: "It has moved." }))
          }
          judge.pushing(files.treeAt(commit))
          return Effect.sync(() => void files.remote.set(branch, commit))
        },
        lost,
      ),
    settle: () => write("moving the branch", () => {}),
    removeIfClean: ({ path }) =>
      write("removing a worktree", () => files.folders.delete(path) || true),
  })
}
