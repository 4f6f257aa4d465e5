import { expect, test } from "vitest"
import { readBody } from "../../../src/layers/github/markdown.ts"

test.each([
  ["/base dev\r\n\r\ntext", "/base dev\n\ntext", true],
  [
    "@OpenCodeBot, use feature/a_b_c and __init__",
    "@OpenCodeBot, use feature/a_b_c and __init__",
    true,
  ],
  ["> /merge\n\nnot yet", "not yet", true],
  ["> <!-- opencode2:a/b#1:ask -->\n> Which `one`?\n\nBlue", "Blue", true],
  ["/deny q1\n\nOn Tue, 2 Jan, bot <\nbot@example.test> wrote:\n\n> /allow q1", "/deny q1", true],
  ["/deny q1\n\nOn Tue, 2 Jan, bot wrote:\n/allow q1", "/deny q1", true],
  ["On Tue, 2 Jan, bot wrote:\n> Which?\n\nBlue", "Blue", true],
  ["/stop\n\nAm 2. Jan. um 10:00 Uhr schrieb bot ***@***.***>:\n\n> Hi", "/stop", true],
  ["/stop\n\nLe 2 janv. à 10:00, bot <\n***@***.***> a écrit :\n\n> Hi", "/stop", true],
  ["/stop\n\n1月2日 10:00 bot ***@***.***>\n写道：\n> Hi", "/stop", true],
  ["/merge\n\nBut only after 10:00:\n> Hi", "/merge\n\nBut only after 10:00:", true],
  ["/stop\r\n\r\n-- \r\nAnna\r\nhttps://example.test\r\n\r\n> Hi", "/stop", true],
  ["/stop\n\nSent from my iPhone\n\n> Hi", "/stop", true],
  ["/stop\n\nGet Outlook for iOS<https://example.test>\nFrom: bot\nSent: Tue", "/stop", true],
  ["/merge\n\n--\nnot yet", "/merge\n\n--\nnot yet", true],
  ["/merge <!-- @bot -->", "/merge", true],
  ["/merge `@bot`", "/merge", false],
  ["```\n@bot\n```", "", false],
  ["see https://example.test/@bot", "see", false],
  ["[see](https://example.test/@bot)", "see", false],
  ["a <code>@bot</code>", "a", false],
])("the writer's own words in %j are %j", (text, prose, isOnlyProse) => {
  expect(readBody(text)).toMatchObject({ prose, isOnlyProse })
})

test.each([
  ["a<!-- x\ny -->b", "ab"],
  ["\uFEFF`<!-- kept -->`<!-- x -->", "`<!-- kept -->`"],
  ["[//]: # (secret)\n\n[a]\n\n[a]: /used", "\n\n[a]\n\n[a]: /used"],
  ["![secret](https://a.test/b.png?c=1&d)", "![](https://a.test/b.png?c=1&d)"],
  ['![secret [x](/y) `](` secret](/a.png "secret")', "![](/a.png)"],
  ["[![secret](/a.png 'secret')](/b (secret))", "[![](/a.png)](/b)"],
  ['[shown](/a?b&amp;c "secret") [](<a secret>)', "[shown](/a?b&amp;c) []()"],
  [
    '![secret][a] [b][a secret]\n\n[a]: /a "secret"\n[a secret]: /b',
    "![][a] [b][]\n\n[a]: /a\n[]: /b",
  ],
  ['<img width=9 alt="a > secret" src="/a.png" title=\'secret\'>', '<img src="/a.png">'],
  ['a <a href="a secret" secret>b</a> <secret words>', "a <a>b</a> <>"],
  ["<details open a secret>\n<summary>Log</summary a secret>", "<details>\n<summary>Log</summary>"],
  ['> <img\n> alt="secret"> a', "> <img> a"],
  ["<div title='\n\nsecret\n\n'>a", "<div>a"],
  ["```js a secret\n<b c>![d](e)\n```", "```js\n<b c>![d](e)\n```"],
  ["a[^1]\n\n[^1]: a note\n\n[^2]: a secret", "a[^1]\n\n[^1]: a note\n\n"],
  ["a\u200B\u202E\u{E0041}&#x200B;b 👩‍💻", "ab 👩‍💻"],
])("a reader of %j sees %j", (text, visible) => {
  expect(readBody(text).visible).toBe(visible)
})

test.each(["- ", ">", "![[]()"])("65,000 characters of %j leave the opening readable", (unit) => {
  const body = readBody(
    `@bot go\n\n${unit.repeat(65_000 / unit.length)}a ![secret](b) <!-- secret -->`,
  )
  expect(body.prose).toMatch(/^@bot go/)
  expect(body.visible).not.toContain("secret")
})

test("a mention after a long log counts", () => {
  expect(readBody(`~~~\n${"[x] <y> failed\n".repeat(500)}~~~\n@bot fix`).prose).toBe("@bot fix")
})
