import { mkdirSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { Ajv2020 } from "ajv/dist/2020.js"
import { Effect, Schema } from "effect"
import { describe, expect, it } from "vitest"
import { ConfigFile } from "../../../src/domain/bot/config.ts"
import { CONFIG_PATH } from "../../../src/domain/bot/paths.ts"
import * as FileProject from "../../../src/layers/FileProject.ts"
import { Project } from "../../../src/services/Project.ts"
import { Repository } from "../../support/repository.ts"
import { failure, run, scratch } from "../../support/clone.ts"

const project = await run(Effect.provide(Effect.service(Project), FileProject.layer))
const parse = (config: object) => project.parseConfig(JSON.stringify({ model: "a/b", ...config }))

describe("the config", () => {
  it("needs only a model", async () => {
    expect(await run(parse({ $schema: "schema.json" }))).toEqual({
      model: "a/b",
      trigger: "@opencodebot",
      readFrom: [],
      branchPrefix: "automation/",
      holdLabels: ["do-not-merge", "hold"],
      pullRequest: { draft: false, labels: [], reviewers: [], signOff: false },
      everySeconds: 60,
      capabilities: ["text"],
      autoMerge: { method: "squash", comments: ["/merge", "lgtm, merge", "approved, merge"] },
      autoApproveRepositoryFiles: false,
      concurrency: 2,
      maxRounds: 20,
      maxAttempts: 5,
      dailyBudget: { tokens: 50_000_000 },
    })
  })

  it("takes every key of opencode2-automation", async () => {
    const same = {
      model: "router/vendor/model",
      trigger: "@Fix_it-2",
      everySeconds: 1,
      check: false,
      baseBranch: "release/1.x",
      capabilities: ["vision", "text"],
      mediaModel: { model: "a/b", capabilities: ["text", "audio"] },
      systemPromptFile: "bot.md",
      autoApproveRepositoryFiles: true,
    }
    const autoMerge = { enabled: false, method: "rebase", comments: [" można "] }
    expect(
      await run(parse({ ...same, authors: ["Octo.cat"], signature: " Bot ", autoMerge })),
    ).toMatchObject({
      ...same,
      authors: ["octo.cat"],
      signature: "Bot",
      autoMerge: { ...autoMerge, comments: ["można"] },
    })
  })

  it.each([
    [{ modle: "a/b" }, /"modle": There is no such key\./],
    [{ model: "sonnet" }, /"model": .*provider\/model/],
    [{ check: "npm test" }, /"check"/],
    [{ check: [] }, /"check/],
    [{ check: ["npm test"] }, /"check\[0\]": .*each argument apart/],
    [{ setup: ["pip install ./app"] }, /"setup\[0\]": .*each argument apart/],
    [{ authors: ["@octo"] }, /"authors\[0\]": .*without the @/],
    [{ capabilities: ["vision"] }, /includes "text"/],
    [{ autoMerge: { method: "fast" } }, /"autoMerge\.method"/],
    [{ signature: "two\nlines" }, /one line/],
    [{ everySeconds: 0 }, /"everySeconds"/],
  ])("names what is wrong in %j", async (config, message) => {
    expect((await failure(parse(config))).message).toMatch(message)
  })

  it("reads comments, trailing commas, CRLF and a byte-order mark like a clean file", async () => {
    const text = '\uFEFF// Bot\r\n{\r\n"model": "a/b", /* c */ "setup": ["x//y",],\r\n}\r\n'
    expect(await run(project.parseConfig(text))).toEqual(await run(parse({ setup: ["x//y"] })))
  })

  it("names the line and column of a syntax error", async () => {
    const { message } = await failure(
      project.parseConfig('{\r\n  "model": "a/b"\r\n  "check": false }'),
    )
    expect(message).toContain("line 3, column 3: comma expected")
  })

  it("gives a JSON Schema that describes every key and agrees with it", () => {
    const { schema } = Schema.toJsonSchemaDocument(ConfigFile)
    for (const property of Object.values(schema["properties"] as object)) {
      expect(JSON.stringify(property)).toContain('"description"')
    }
    const validate = new Ajv2020({ strict: false }).compile(schema)
    const configs = [{ authors: ["@writers"] }, { capabilities: ["audio"] }, { trigger: "bot" }]
    expect(configs.map((config) => validate({ model: "a/b", ...config }))).toEqual([
      true,
      false,
      false,
    ])
  })
})

describe("a checkout", () => {
  it("has a config only when the file is there", async () => {
    const texts = [{}, { ".opencode": "a file" }, { [CONFIG_PATH]: "{}" }].map((files) =>
      run(project.configText(new Repository(scratch(), files, { git: false }).directory)),
    )
    expect(await Promise.all(texts)).toEqual([undefined, undefined, "{}"])
  })

  it("is the main one only at its top, also through a link", async () => {
    const root = scratch()
    const repository = new Repository(root, { "sub/a": "" })
    repository.git("worktree", "add", "--quiet", join(root, "linked"))
    symlinkSync(repository.directory, join(root, "alias"))
    const places = [
      repository.directory,
      join(root, "alias"),
      repository.path("sub"),
      join(root, "linked"),
      root,
    ]
    expect(await run(Effect.forEach(places, project.isMainCheckout))).toEqual([
      true,
      true,
      false,
      false,
      false,
    ])
  })

  const link = (repository: Repository) => {
    mkdirSync(repository.path(".opencode"))
    symlinkSync("../real/automation.json", repository.path(CONFIG_PATH))
  }
  it.each<[string, boolean, (repository: Repository) => unknown]>([
    [
      "a file of the user's own",
      false,
      (repo) => [
        repo.write({ ".opencode/a": "" }),
        repo.commit("Add"),
        repo.write({ [CONFIG_PATH]: "{}" }),
      ],
    ],
    ["a committed file", true, (repo) => [repo.write({ [CONFIG_PATH]: "{}" }), repo.commit("Add")]],
    [
      "another letter case",
      true,
      (repo) => [repo.write({ ".OpenCode/Automation.JSON": "{}" }), repo.commit("Add")],
    ],
    ["a committed link", true, (repo) => [link(repo), repo.commit("Add")]],
    ["the user's link to a committed file", true, link],
    [
      "a linked folder",
      true,
      (repo) => [symlinkSync("..", repo.path(".opencode")), repo.commit("Add")],
    ],
    [
      "a submodule",
      true,
      (repo) =>
        repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},.opencode`),
    ],
  ])("with %s has a tracked config: %s", async (_, tracked, arrange) => {
    const repository = new Repository(scratch(), { "real/automation.json": "{}" })
    arrange(repository)
    expect(await run(project.isConfigTracked(repository.directory))).toBe(tracked)
  })

  it.each([
    ["vitest", "package-lock.json", ["npm", "test"]],
    ["vitest", "pnpm-lock.yaml", ["pnpm", "test"]],
    ["vitest", "yarn.lock", ["yarn", "test"]],
    ["vitest", "bun.lock", ["bun", "run", "test"]],
    ['echo "Error: no test specified" && exit 1', "yarn.lock", undefined],
    [undefined, "yarn.lock", undefined],
  ])("with the test script %s and %s runs %j", async (test, lock, command) => {
    const files = { "package.json": `\uFEFF${JSON.stringify({ scripts: { test } })}`, [lock]: "" }
    const { directory } = new Repository(scratch(), files, { git: false })
    expect(await run(project.testCommand(directory))).toEqual(command)
  })

  it("gives its prompt file, and names one that is missing or empty", async () => {
    const { directory } = new Repository(
      scratch(),
      { "a.md": "Be brief.", "b.md": " \n" },
      { git: false },
    )
    for (const file of ["a.md", join(directory, "a.md")])
      expect(await run(project.readPrompt(directory, file))).toBe("Be brief.")
    expect((await failure(project.readPrompt(directory, "b.md"))).message).toContain(
      "b.md is empty",
    )
    expect((await failure(project.readPrompt(directory, "c.md"))).message).toContain(
      "c.md does not exist",
    )
  })
})
