// With STEWARD_SCREENSHOTS set to a folder, each page is also saved there as a picture.
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { Effect } from "effect"
import { TestClock } from "effect/testing"
import type { Browser, BrowserContextOptions } from "playwright-core"
import { afterAll, beforeAll, expect, it } from "vitest"
import { drawPage, readStyles } from "../../src/cli/page/page.ts"
import type { Story } from "../../src/domain/report/Story.ts"
import * as Node from "../../src/layers/node.ts"
import { storyOfGoal } from "../../src/programs/stories.ts"
import { launchChromium } from "../support/chromium.ts"
import { byStep, useJobs, writes } from "../support/jobs.ts"
import { approve, reject } from "../support/model.ts"
import { night, SUMMARY } from "../support/night.ts"
import { blocked } from "../support/scripts.ts"
import { currentGoal } from "../support/simulation.ts"
import { useScratch } from "../support/workspace.ts"

const scratch = useScratch()
const { project } = useJobs()

const SCREENSHOTS = process.env.STEWARD_SCREENSHOTS
const DESK = { viewport: { width: 1100, height: 800 } }
const PHONE = {
  viewport: { width: 360, height: 740 },
  isMobile: true,
  colorScheme: "dark",
} as const
const MARKUP = `</noscript></pre></title>"'><img src=x onerror=alert(1)><script>alert(1)</script>`

let browser: Browser
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(() => browser.close())

/** Opens the story's page with no network, and notes all that it should never do. */
async function open(name: string, story: Story, options: BrowserContextOptions) {
  const file = join(scratch, `${name}.html`)
  writeFileSync(
    file,
    drawPage(story, await Effect.runPromise(Effect.provide(readStyles, Node.layer))),
  )
  const { href } = pathToFileURL(file)
  const page = await browser.newPage({ ...options, offline: true })
  const faults: string[] = []
  page.on("request", (request) => request.url() !== href && faults.push(request.url()))
  page.on("console", (message) => faults.push(message.text()))
  page.on("pageerror", ({ message }) => faults.push(message))
  await page.goto(href)
  const expectSound = async () => {
    if (SCREENSHOTS)
      await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true })
    const width = await page.evaluate("document.documentElement.scrollWidth")
    expect([faults, width]).toEqual([[], options.viewport?.width])
  }
  return { page, expectSound }
}

it("shows a goal's night at a desk, and in the dark on a phone", async () => {
  const { simulation, evening, rest } = night(scratch)
  const lived = Effect.andThen(
    Effect.all([evening, rest]),
    Effect.flatMap(currentGoal, storyOfGoal),
  )
  const story = await Effect.runPromise(
    Effect.provide(simulation.provide(lived), TestClock.layer()),
  )

  const { page, expectSound } = await open("goal", story, DESK)
  expect(await page.innerText("h1")).toBe("Goal complete.")
  expect(await page.innerText("blockquote")).toBe(SUMMARY)
  expect(await page.locator(".lane .axis").allInnerTexts()).toEqual([
    "Working\n2h",
    "Asleep\n1h 30m",
    "Waiting for you\n25m",
  ])
  expect(await page.innerText(".cost .scale")).toBe("$2.20\n$0.00")
  expect(await page.innerText(".step")).toMatch(
    /split\.mjs:3[^]*rejected before review[^]*CRLF gave[^]*lone CR is not handled[^]*approved[^]*text\.split\(/,
  )
  await expectSound()

  const phone = await open("goal-phone", story, PHONE)
  const background = await phone.page.evaluate("getComputedStyle(document.body).backgroundColor")
  expect(background).toBe("rgb(13, 17, 23)")
  await phone.expectSound()
})

it("plots a measure, and has each try's own diff, a reverted one's too", async () => {
  const sets = (size: number, idea: string) => writes("size", `${size}\n`, `Subject: ${idea}`)
  const work = await project({
    files: { size: "100\n" },
    worker: byStep({ Shrink: [sets(80, "Trim"), sets(120, "Grow"), sets(40, "Halve")] }),
  })
  const job = await work.pursue('Shrink it --minimize "cat size" --target 50')
  await work.steer(job, "land")
  const { page, expectSound } = await open(
    "measure",
    await work.rpc("story", { jobID: job.id }),
    DESK,
  )

  expect(await page.locator("circle.kept").allTextContents()).toEqual([
    "The start: 100",
    "Trim: 80",
    "Halve: 40",
  ])
  expect(await page.locator("circle.reverted").allTextContents()).toEqual(["Grow: 120"])
  await page.getByText("2. Grow").click()
  await page.waitForSelector(".d2h-wrapper")
  expect(await page.locator(".d2h-code-line-ctn").allInnerTexts()).toEqual(["80", "120"])
  await expectSound()
})

it("keeps every text as text, with scripts on or off", async () => {
  const path = `"><img src=x onerror=alert(1)>.<b>`
  const work = await project({
    files: { "PLAN.md": `- [ ] First \`${MARKUP}\`\n- [ ] Second\n` },
    worker: byStep({
      First: [
        ...writes(path, `${MARKUP}\n${"long".repeat(900)}\n`, MARKUP),
        ...writes("b", "b\n", MARKUP),
      ],
      Second: [blocked(MARKUP)],
    }),
    reviewer: ({ text }) =>
      /added b\b|blocked/.test(text) && work.reviews().length > 1
        ? approve
        : reject(MARKUP, MARKUP),
  })
  const job = await work.pursue("--plan PLAN.md", "blocked")
  const story: Story = await work.rpc("story", { jobID: job.id })

  for (const javaScriptEnabled of [true, false]) {
    const { page, expectSound } = await open(
      "markup",
      { ...story, objective: MARKUP },
      { ...PHONE, javaScriptEnabled },
    )
    await page.locator("summary").first().click()
    await page.locator(".d2h-wrapper").waitFor()
    expect([await page.locator("img").count(), await page.locator("script").count()]).toEqual([
      0, 1,
    ])
    expect(await page.locator(".badge").allInnerTexts()).toEqual(["done", "blocked"])
    expect(await page.innerText(".needs blockquote")).toBe(MARKUP)
    for (const part of [".objective", ".title", ".claim", ".d2h-wrapper"]) {
      expect(await page.innerText(part)).toContain(MARKUP)
    }
    expect(await page.innerText(".step")).toContain("This is cut short")
    await expectSound()
  }
})

it("draws no diff of 200 steps until its step is opened", async () => {
  const text = Array.from({ length: 300 }, (_, at) => `export const value${at} = compute(${at})\n`)
  const work = await project({ worker: byStep({ Add: writes("a.js", text.join("")) }) })
  const story: Story = await work.rpc("story", {
    jobID: (await work.pursue("--worktree Add it")).id,
  })
  const chapters = Array.from({ length: 200 }, () => story.chapters[0]!)
  const { page } = await open("long", { ...story, chapters }, DESK)

  expect([await page.locator(".step").count(), await page.locator("table").count()]).toEqual([
    200, 0,
  ])
  await page.locator("summary").last().click()
  await page.getByText("compute(150)").waitFor()
  expect(await page.locator("table").count()).toBe(1)
})
