import { symlinkSync, truncateSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { Readable } from "node:stream"
import { pathToFileURL } from "node:url"
import { Effect } from "effect"
import { TestClock } from "effect/testing"
import { describe, expect, it } from "vitest"
import { layerOver } from "../../../src/layers/HttpsMedia.ts"
import type { Reply } from "../../../src/layers/media/network.ts"
import { Media } from "../../../src/services/Media.ts"
import { Repository } from "../../support/repository.ts"
import { failure, run, scratch } from "../../support/clone.ts"

const PNG = Buffer.from("\x89PNG\r\n\x1A\n\0", "latin1")
const PUBLIC = "93.184.216.34"
const SOURCE = "https://files.test/shot.txt?jwt=secret"

/** The service over a network that opens no socket. */
const faked = async (
  answer: (url: URL) => Partial<Reply> | Promise<never> = () => ({}),
  names: Record<string, string[]> = {},
) => {
  const asked: Array<{ address: string; signal: AbortSignal }> = []
  const layer = layerOver({
    resolve: async (name) => names[name] ?? [PUBLIC],
    get: async (url, address, signal) => {
      asked.push({ address, signal })
      return {
        status: 200,
        location: undefined,
        length: undefined,
        body: Readable.from([PNG]),
        ...(await answer(url)),
      }
    },
  })
  return { asked, media: await run(Effect.provide(Effect.service(Media), layer)) }
}

describe("download", () => {
  it("follows a redirect to the checked address, and takes the type from the bytes", async () => {
    const { media, asked } = await faked(
      (url) => (url.host === "files.test" ? { status: 302, location: "//cdn.test/x" } : {}),
      { "cdn.test": ["2606:4700::1"] },
    )
    expect(await run(media.download(SOURCE))).toEqual({
      needs: "vision",
      attachment: { name: "shot.txt", uri: `data:image/png;base64,${PNG.toString("base64")}` },
    })
    expect(asked.map(({ address, signal }) => [address, signal.aborted])).toEqual([
      [PUBLIC, true],
      ["2606:4700::1", true],
    ])
  })

  it.each([
    ["http://files.test/a", "Only HTTPS"],
    ["file:///a", "Only HTTPS"],
    ["https://me:pass@files.test/a", "credentials"],
    ["https://mixed.test/a", "not a public"],
    ...[
      "127.0.0.1",
      "0x7f.1",
      "0.0.0.0",
      "10.0.0.1",
      "100.64.0.1",
      "169.254.0.1",
      "[::1]",
      "[fe80::1]",
      "[fd00::1]",
      `[::ffff:${PUBLIC}]`,
      "[::10.0.0.1]",
      "[64:ff9b::a00:1]",
      "[2002:a00:1::]",
    ].map((host) => [`https://${host}/a`, "not a public"]),
  ])("never asks %s, directly or after a redirect", async (location, why) => {
    const { media, asked } = await faked(() => ({ status: 307, location }), {
      "mixed.test": [PUBLIC, "192.168.0.1"],
    })
    for (const url of [location, SOURCE])
      expect((await failure(media.download(url))).message).toContain(why)
    expect(asked).toHaveLength(1)
  })

  function* endless() {
    while (true) yield Buffer.alloc(1 << 20)
  }
  it.each<[string, Partial<Reply>]>([
    ["redirects more than 5 times", { status: 301, location: "/again" }],
    ["HTTP 404", { status: 404 }],
    ["larger than 20 MB", { length: 21 << 20 }],
    ["larger than 20 MB", { length: 1, body: Readable.from(endless()) }],
    ["is not an image", { body: Readable.from([Buffer.from("PK\x03\x04\0")]) }],
  ])("says %s, without the signed query", async (why, reply) => {
    const { message } = await failure((await faked(() => reply)).media.download(SOURCE))
    expect(message).toContain(why)
    expect(message).not.toContain("secret")
  })

  it("hangs up on a server that never answers", async () => {
    const reached = Promise.withResolvers<void>()
    const { media, asked } = await faked(() => new Promise<never>(() => reached.resolve()))
    const wait = Effect.andThen(
      Effect.promise(() => reached.promise),
      TestClock.adjust("1 minute"),
    )
    const both = Effect.all([Effect.flip(media.download(SOURCE)), wait], { concurrency: 2 })
    const [error] = await run(Effect.provide(both, TestClock.layer()))
    expect([error.message, asked[0]?.signal.aborted]).toEqual([
      expect.stringContaining("did not end"),
      true,
    ])
  })
})

describe("read", () => {
  const files = {
    "..a b.png": PNG,
    "note.png": "<svg>é</svg>",
    sound: "RIFF\0\0\0\0WAVEfmt ",
    big: "",
  }

  it("takes paths and file URLs, and tells what each needs", async () => {
    const { media } = await faked()
    const { directory } = new Repository(scratch(), files, { git: false })
    const sources = [
      pathToFileURL(join(directory, "..a b.png")).href,
      "note.png",
      join(directory, "sound"),
    ]
    const found = await run(Effect.forEach(sources, (source) => media.read(directory, source)))
    expect(found.map(({ needs }) => needs)).toEqual(["vision", "text", "audio"])
  })

  it("refuses what is outside, not a file or too large", async () => {
    const { media } = await faked()
    const { directory } = new Repository(scratch(), files, { git: false })
    const outside = `${directory}-secret`
    writeFileSync(outside, "secret")
    symlinkSync(outside, join(directory, "link"))
    truncateSync(join(directory, "big"), 21 << 20)
    for (const source of [
      outside,
      pathToFileURL(outside).href,
      "link",
      "..",
      ".",
      "absent",
      "a\0",
    ]) {
      expect((await failure(media.read(directory, source))).message).toContain("not a file inside")
    }
    expect((await failure(media.read(directory, "big"))).message).toContain("20 MB")
  })
})
