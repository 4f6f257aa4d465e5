import { execFile } from "node:child_process"
import { createHash } from "node:crypto"
import { once } from "node:events"
import { readFileSync } from "node:fs"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { join } from "node:path"
import { promisify } from "node:util"
import { CHECKOUT } from "./host.ts"

export const npm = async (cwd: string, ...args: string[]): Promise<string> =>
  (await promisify(execFile)("npm", args, { cwd })).stdout

/** Packs the checkout, or another package, into `directory`, and gives the tarball's path. */
export async function pack(directory: string, source = CHECKOUT): Promise<string> {
  const printed = await npm(source, "pack", "--pack-destination", directory)
  return join(directory, printed.trim())
}

/** A registry on loopback that holds one tarball, under `name`. */
export async function startRegistry(name: string, tarball: string) {
  const bytes = readFileSync(tarball)
  const manifest = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"))
  const server = createServer()
  await once(server.listen(0, "127.0.0.1"), "listening")
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
  const integrity = `sha512-${createHash("sha512").update(bytes).digest("base64")}`
  const packument = JSON.stringify({
    name,
    "dist-tags": { latest: manifest.version },
    versions: {
      [manifest.version]: { ...manifest, name, dist: { tarball: `${url}package.tgz`, integrity } },
    },
  })
  server.on("request", (request, response) => {
    if (request.url === "/package.tgz") response.end(bytes)
    else response.setHeader("content-type", "application/json").end(packument)
  })
  return { url, [Symbol.dispose]: () => server.close().closeAllConnections() }
}
