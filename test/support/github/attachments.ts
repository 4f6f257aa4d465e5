import { randomUUID } from "node:crypto"
import type { IncomingMessage, ServerResponse } from "node:http"
import type { Site } from "./records.ts"

const SIGNED_FOR_MILLIS = 5 * 60_000

const escaped = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;")

/** Uploads as a private repository has them: only the signed address in `body_html` works. */
export class Attachments {
  readonly downloads: { url: string; headers: IncomingMessage["headers"] }[] = []
  readonly #site: Site
  readonly #files = new Map<string, { content: Uint8Array; type: string }>()
  readonly #signed = new Map<string, { id: string; until: number }>()

  constructor(site: Site) {
    this.#site = site
  }

  /** Gives the address that a person's Markdown would have. */
  upload(content: Uint8Array, type = "image/png"): string {
    const id = randomUUID()
    this.#files.set(id, { content, type })
    return `${this.#site.origin}/user-attachments/assets/${id}`
  }

  signedUpload(content: Uint8Array, type: string): string {
    return this.#sign(this.upload(content, type).slice(-36))
  }

  #sign(id: string): string {
    const path = `/user-images/1-${id}.png?jwt=${randomUUID()}&v=4`
    this.#signed.set(path, { id, until: this.#site.now() + SIGNED_FOR_MILLIS })
    return this.#site.origin + path
  }

  render(body: string): string {
    const images = [...this.#files.keys()]
      .filter((id) => body.includes(`/user-attachments/assets/${id}`))
      .map((id) => `<img src="${escaped(this.#sign(id))}">`)
    return `<p>${escaped(body)}${images.join("")}</p>`
  }

  serve({ url = "", headers }: IncomingMessage, response: ServerResponse) {
    this.downloads.push({ url, headers })
    const signed = this.#signed.get(url)
    const file = signed && signed.until > this.#site.now() && this.#files.get(signed.id)
    if (file) response.writeHead(200, { "content-type": file.type }).end(file.content)
    else response.writeHead(404).end()
  }
}
