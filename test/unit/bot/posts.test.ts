import * as fc from "fast-check"
import { fromMarkdown } from "mdast-util-from-markdown"
import { describe, expect, it } from "vitest"
import {
  codeBlock,
  codeSpan,
  composePost,
  composePullBody,
  inert,
  markerFor,
  markerOf,
  redact,
} from "../../../src/domain/bot/posts.ts"

interface Node {
  type: string
  value?: string
  children?: Node[]
}
const flatten = (node: Node): Node[] => [node, ...(node.children ?? []).flatMap(flatten)]
const nodesOf = (markdown: string) => flatten(fromMarkdown(markdown))
const visible = (text: string) => text.replaceAll("\u200B", "")

const marker = markerFor("acme/app#7", "pull")
const parts = { marker, closing: "Closes #7", signature: "bot[Steward]" }
const PIECES = [
  [
    "`",
    "``",
    "```",
    "````",
    "~~~",
    "~",
    "\\",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "  ",
    "    ",
    "\t",
  ],
  [
    "> ",
    "- ",
    "1. ",
    "# ",
    "|",
    "---",
    "*",
    "_",
    "[",
    "]",
    "(",
    ")",
    "](",
    "]: ",
    '"',
    "!",
    "<",
    ">",
    "x",
    "😀",
  ],
  [
    "@octo",
    "@acme/team",
    "&#64;octo",
    "&commat;octo",
    "&",
    "<!--",
    "<details>",
    "<img src=x>",
    marker,
  ],
  ["![a](https://example.test/a.png)", "<https://example.test/", "fixes #1", "Closes: acme/app#2"],
].flat()
const markdown = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 30, size: "max" })
  .map((item) => item.join(""))
const RUNS = { numRuns: 2000 }

const expectHarmless = (nodes: Node[]) => {
  expect(nodes.filter(({ type }) => /html|image|definition/.test(type))).toEqual([])
  for (const { value } of nodes.filter(({ type }) => type === "text")) {
    expect(value).not.toMatch(/(?<![a-z\d])@[a-z]|\b(fixes|closes):? \S*#[12]/i)
  }
}

/** Checks that marker, closing and signature render, and gives what is between them. */
const middleOf = (post: string): Node[] => {
  const blocks: Node[] = fromMarkdown(post).children
  expect(post.length).toBeLessThan(65_536)
  expect(post.isWellFormed()).toBe(true)
  expect(blocks[0]).toMatchObject({ type: "html", value: marker })
  expect(blocks.slice(-2).map((item) => item.children?.[0]?.value)).toEqual([
    parts.closing,
    parts.signature,
  ])
  return blocks.slice(1, -2).flatMap(flatten)
}

describe("markers", () => {
  it("give back any id", async () => {
    await fc.assert(
      fc.property(fc.option(fc.string(), { nil: undefined }), (id) => {
        expect(markerOf(`${markerFor("Acme/App#7", "question", id)}\r\nText`)).toEqual({
          key: "acme/app#7",
          kind: "question",
          id,
        })
      }),
    )
  })

  it("are read as opencode2-automation wrote them", () => {
    expect(markerOf("<!-- opencode2:owner/repo#1:analysis:v1 --> Hi")).toEqual({
      key: "owner/repo#1",
      kind: "analysis",
      id: "v1",
    })
  })

  it.each([`> ${marker}\nYes`, `Yes\n${marker}`, `\`${marker}\``])("do not count in %j", (body) => {
    expect(markerOf(body)).toBeUndefined()
  })
})

describe("inert", () => {
  it("lets no link definition end inside a code span", () => {
    expectHarmless(nodesOf(inert("[`]: hidden`")))
  })

  it("leaves no marker, HTML, image, mention or closing keyword, and nothing open", async () => {
    await fc.assert(
      fc.property(markdown, fc.constantFrom("", "- Verdict: "), (text, lead) => {
        expect(inert(text)).not.toContain("<!-- opencode2:")
        expectHarmless(middleOf(composePost({ ...parts, text: lead + inert(text) })))
      }),
      RUNS,
    )
  })

  it.each([
    "## Done\n\n- **Fixed** the `Array<@T>` case, see #12 and [docs](https://example.test/a?b=1&c=2).",
    "Run:\n```ts\n@Injectable()\nclass A<T> {} // ![x](y) &#64;\n```\nMail a@example.test if 1 < 2.",
  ])("leaves ordinary prose and code as they are: %j", (text) => {
    expect(inert(text)).toBe(text)
  })

  it.each([
    "Thanks @octo",
    "Use <details> here",
    "This resolves GH-4",
    "**Fixes** https://github.com/a/b/issues/1",
  ])("disarms %j without changing how it reads", (text) => {
    expect(inert(text)).not.toBe(text)
    expect(visible(inert(text))).toBe(text)
  })

  it.each(["a | b\n-|-\n`x | @octo` | y", "https://example.test/`@octo ` `"])(
    "does not trust a span that GitHub's extensions would break: %j",
    (text) => {
      expect(inert(text)).not.toContain("@octo")
    },
  )
})

describe("code", () => {
  it("stays one block with the same text", async () => {
    await fc.assert(
      fc.property(markdown, (text) => {
        const [, block, ...rest] = nodesOf(`${codeBlock(text)}\nAfter`)
        expect(visible(block?.value ?? "")).toBe(text.replace(/\r\n?/g, "\n"))
        expect(rest.map(({ type }) => type)).toEqual(["paragraph", "text"])
      }),
      RUNS,
    )
  })

  it("stays one span with the same text", async () => {
    await fc.assert(
      fc.property(markdown, (text) => {
        const [, , span, ...rest] = nodesOf(codeSpan(text))
        expect([span?.type, rest]).toEqual(["inlineCode", []])
        expect(visible(span?.value ?? "")).toBe(text.replace(/\r\n?|\n/g, " ") || " ")
      }),
      RUNS,
    )
  })
})

describe("redact", () => {
  it("removes a secret wherever it stands, also inside a longer one", async () => {
    await fc.assert(
      fc.property(fc.string(), fc.stringMatching(/^[A-Z$&.*]{8,20}$/), (text, secret) => {
        expect(redact(`${text} ${secret}-long ${secret}`, ["", secret, `${secret}-long`])).toMatch(
          / \[redacted\] \[redacted\]$/,
        )
      }),
    )
  })

  it.each([
    [`x=ghp_${"a".repeat(36)}.`, "x=[redacted]."],
    [`github_pat_${"A1_".repeat(27)}`, "[redacted]"],
    ["https://me:p@ss@example.test/a@b", "https://[redacted]@example.test/a@b"],
    ["ssh://git@example.test/a ghp_short", "ssh://git@example.test/a ghp_short"],
  ])("turns %s into %s", (text, expected) => {
    expect(redact(text, [])).toBe(expected)
  })
})

describe("composePost", () => {
  it("cuts a 200 KB report with emoji and an open fence to fit", () => {
    const post = composePost({ ...parts, text: `Report\n\`\`\`\`\n${"😀".repeat(100_000)}` })
    expect(middleOf(post).find(({ type }) => type === "code")?.value?.length).toBeGreaterThan(
      65_000,
    )
    expect(post).toContain("Cut to fit")
  })

  it("closes a fence in a text that fits", () => {
    expect(middleOf(composePost({ ...parts, text: "~~~\nopen" }))).toMatchObject([
      { value: "open" },
    ])
  })

  it("wakes nothing, wherever the cut falls", async () => {
    await fc.assert(
      fc.property(markdown, fc.nat(150), (text, shift) => {
        const long = `${"x".repeat(65_280 + shift)}\n\n${inert(`\`a @octo <b>\` ${text}`)}\n\n${"y".repeat(300)}`
        expectHarmless(middleOf(composePost({ ...parts, text: long })))
      }),
    )
  })
})

describe("composePullBody", () => {
  const first = composePullBody({ ...parts, text: "First" })
  const second = composePullBody({ ...parts, text: "Second $&" })
  const update = (existing: string) => composePullBody({ ...parts, text: "Second $&" }, existing)

  it("replaces only its own part, also after a save with CRLF, and is safe to repeat", async () => {
    await fc.assert(
      fc.property(
        fc.string(),
        fc.string(),
        markdown,
        fc.constantFrom("\n", "\r\n"),
        (before, after, text, eol) => {
          const own = composePullBody({ ...parts, text: inert(text) }).replaceAll("\n", eol)
          const body = update(`${before}${eol}${own}${eol}${after}`)
          expect(body).toBe(`${before}${eol}${second}${eol}${after}`)
          expect(update(body)).toBe(body)
        },
      ),
    )
  })

  it.each(["bot[OpenCode2]", parts.signature])(
    "takes over from opencode2-automation, signed %s",
    (signature) => {
      const old = `<!-- opencode2:pr-body:0a1b:start -->\r\nOld\r\n<!-- opencode2:pr-body:0a1b:end -->\r\n\r\n${signature}`
      expect(update(`Above\r\n${old}\r\nBelow`)).toBe(`Above\r\n${second}\r\nBelow`)
    },
  )

  it("keeps a body with no marker, and notes after a deleted end", () => {
    expect(update("By hand")).toBe(`${second}\n\nBy hand`)
    expect(update(first.replace("\n\n<!-- opencode2:end -->", "\nNote"))).toBe(`${second}\nNote`)
  })

  it("makes room for people's words by cutting its own", () => {
    const notes = `\n${"n".repeat(60_000)}`
    const body = composePullBody({ ...parts, text: "t".repeat(60_000) }, first + notes)
    expect(body.length).toBeLessThan(65_536)
    expect(body.endsWith(`Closes #7\n\nbot[Steward]\n\n<!-- opencode2:end -->${notes}`)).toBe(true)
    expect(update("n".repeat(65_530))).toHaveLength(65_530)
  })
})
