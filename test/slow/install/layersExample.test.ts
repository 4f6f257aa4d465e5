import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { CHECKOUT } from "../../support/host.ts"
import { claim, say, steps, write } from "../../support/model.ts"
import { npm, pack } from "../../support/package.ts"
import { Repository } from "../../support/repository.ts"
import { Stage } from "../../support/stage.ts"

test("the plugin in docs/layers.md runs with its own layers", { timeout: 5 * 60_000 }, async () => {
  const page = readFileSync(join(CHECKOUT, "docs/layers.md"), "utf8")
  const example = /```ts\n([^]*?)```/.exec(page)?.[1] ?? ""
  await using stage = await new Stage().start({ config: { plugins: [] } })
  const { home } = stage.host
  const plugin = new Repository(home, { "index.ts": example, "package.json": "{}" }, { git: false })
  await npm(plugin.directory, "install", "--prefer-offline", "--no-audit", await pack(home))
  await stage.host.stop()
  stage.host.configure({ config: { plugins: [plugin.directory] } })
  await stage.host.start()

  const session = await stage.session({
    worker: steps(
      write("a.txt", "TODO\n"),
      claim(),
      write("a.txt", "finished\n"),
      claim(),
      say("Done."),
    ),
  })
  await session.goal(`Write a.txt --check 'test "$CI" = true'`)
  await session.settles("complete")

  const receipt = await session.ask("goal", "report")
  expect(receipt).toMatch(/rejected: the diff adds a TODO[^]*approved: /)
  expect(receipt).toContain('test "$CI" = true: exit 0')
  expect(session.requests("reviewer")).toEqual([])
  expect(stage.sql("SELECT name FROM sqlite_master")).toEqual([])
})
